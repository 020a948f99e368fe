#include "report/explain/overdraw.hpp"

#include <algorithm>
#include <numeric>

namespace framegate {
namespace {

OverdrawBasis basisOf(const DrawDetail& draw) {
  if (draw.items.empty()) return OverdrawBasis::Changes;
  const auto hasQuads = [](const DrawnItem& item) { return !item.quads.empty(); };
  return std::ranges::all_of(draw.items, hasQuads) ? OverdrawBasis::Quads : OverdrawBasis::Bounds;
}

}  // namespace

Overdraw overdrawOf(const LoggedFrame& frame, std::size_t surface) {
  const std::size_t pixels = frame.surfaces[surface].picture.pixels.size();
  Overdraw overdraw;
  if (pixels == 0) return overdraw;

  // Each run marks its two ends, and a running sum fills in between.
  std::vector<std::uint32_t>& layers = overdraw.layers;
  layers.resize(pixels + 1);
  std::int64_t area = 0;
  for (const LoggedDraw& draw : frame.draws) {
    if (draw.surface != surface) continue;
    overdraw.basis = std::max(overdraw.basis, basisOf(draw.detail));
    for (const Footprint& footprint : draw.footprints) {
      area += areaOf(footprint);
      for (const PixelRun& run : footprint) {
        ++layers[run.start];
        --layers[run.start + run.count];
      }
    }
  }
  layers.pop_back();
  std::partial_sum(layers.begin(), layers.end(), layers.begin());
  overdraw.mean = static_cast<double>(area) / static_cast<double>(pixels);
  overdraw.most = *std::ranges::max_element(layers);
  return overdraw;
}

}  // namespace framegate

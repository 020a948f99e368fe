#include "report/explain/footprint.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace framegate {
namespace {

using Corners = std::array<float, 8>;

/// Columns `left` to `right` and rows `top` to `bottom`, without the ends.
struct Window {
  int left, top, right, bottom;
};

Window windowOf(Size surface, const std::optional<PixelRect>& clip) {
  if (!clip) return {0, 0, surface.width, surface.height};
  const int left = std::clamp(clip->x, 0, surface.width);
  const int top = std::clamp(clip->y, 0, surface.height);
  return {left, top, std::clamp(clip->x + clip->width, left, surface.width),
          std::clamp(clip->y + clip->height, top, surface.height)};
}

/// The first pixel from `lowest` to `highest` whose centre is not before `edge`.
int firstCentreFrom(double edge, int lowest, int highest) {
  return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), lowest, highest));
}

PixelRun runOf(int width, int y, int from, int to) {
  return {static_cast<std::uint32_t>(y * width + from), static_cast<std::uint32_t>(to - from)};
}

void addQuad(const Corners& quad, int width, const Window& window, Footprint& footprint) {
  if (!std::ranges::all_of(quad, [](float value) { return std::isfinite(value); })) return;
  const auto [top, bottom] = std::minmax({quad[1], quad[3], quad[5], quad[7]});
  const int endRow = firstCentreFrom(bottom, window.top, window.bottom);
  for (int y = firstCentreFrom(top, window.top, window.bottom); y < endRow; ++y) {
    const double centre = y + 0.5;
    double left = std::numeric_limits<double>::infinity();
    double right = -left;
    for (std::size_t from = 0; from < quad.size(); from += 2) {
      const std::size_t to = (from + 2) % quad.size();
      const double x0 = quad[from], y0 = quad[from + 1], x1 = quad[to], y1 = quad[to + 1];
      if ((y0 <= centre) == (y1 <= centre)) continue;
      const double crossing = x0 + (x1 - x0) * (centre - y0) / (y1 - y0);
      left = std::min(left, crossing);
      right = std::max(right, crossing);
    }
    const int first = firstCentreFrom(left, window.left, window.right);
    const int end = firstCentreFrom(right, window.left, window.right);
    if (first < end) footprint.push_back(runOf(width, y, first, end));
  }
}

}  // namespace

Footprint footprintOf(const DrawnItem& item, Size surface, const std::optional<PixelRect>& clip) {
  const Window window = windowOf(surface, clip);
  Footprint footprint;
  for (const Corners& quad : item.quads) addQuad(quad, surface.width, window, footprint);
  if (item.quads.empty()) {
    const auto [x, y, width, height] = item.bounds;
    addQuad({x, y, x + width, y, x + width, y + height, x, y + height}, surface.width, window, footprint);
  }
  return footprint;
}

Footprint differingPixels(const Image& before, const Image& after) {
  Footprint footprint;
  const int width = after.size.width;
  for (int y = 0; width > 0 && y < after.size.height; ++y) {
    const auto old = before.row(y);
    const auto now = after.row(y);
    if (std::memcmp(old.data(), now.data(), now.size_bytes()) == 0) continue;
    for (int x = 0; x < width; ++x) {
      const int first = x;
      while (x < width && old[x] != now[x]) ++x;
      if (x > first) footprint.push_back(runOf(width, y, first, x));
    }
  }
  return footprint;
}

std::int64_t areaOf(const Footprint& footprint) {
  std::int64_t area = 0;
  for (const PixelRun& run : footprint) area += run.count;
  return area;
}

PixelRect boundsOf(const Footprint& footprint, Size surface) {
  if (footprint.empty()) return {};
  Window box{surface.width, surface.height, 0, 0};
  for (const PixelRun& run : footprint) {
    const int x = static_cast<int>(run.start) % surface.width;
    const int y = static_cast<int>(run.start) / surface.width;
    box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + static_cast<int>(run.count)),
           std::max(box.bottom, y + 1)};
  }
  return {box.left, box.top, box.right - box.left, box.bottom - box.top};
}

}  // namespace framegate

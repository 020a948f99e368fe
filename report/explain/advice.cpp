#include "report/explain/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "report/explain/batch_model.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

using Units = std::vector<BatchUnit>;
/// Indices of units, in a new order.
using Order = std::vector<int>;

struct Grouping {
  BreakReason by;
  std::string_view noun;
};

constexpr auto kGroupings = std::to_array<Grouping>({
    {BreakReason::Batcher, "kind of geometry"},
    {BreakReason::Shader, "shader"},
    {BreakReason::Blend, "blend mode"},
    {BreakReason::Clip, "clip rectangle"},
    {BreakReason::Textures, "image"},
    {BreakReason::Uniforms, "uniform values"},
});

constexpr std::string_view kSameOrder = "The order stays, and so does the picture.";

int groupOf(const BatchUnit& unit, BreakReason by) {
  const bool pooled = by == BreakReason::Textures && unit.maxImages > 0;
  return pooled ? unit.image : unit.state[static_cast<std::size_t>(by)];
}

/// Groups stand where their first member stood, and members keep their order.
Order groupedOrder(const Units& units, std::span<const Grouping> groupings) {
  Order order(units.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, [&](int first, int second) {
    const BatchUnit& a = units[first];
    const BatchUnit& b = units[second];
    if (a.stretch != b.stretch) return a.stretch < b.stretch;
    for (const Grouping& grouping : groupings) {
      const int difference = groupOf(a, grouping.by) - groupOf(b, grouping.by);
      if (difference != 0) return difference < 0;
    }
    return false;
  });
  return order;
}

int drawsIn(const Units& units, const Order& order) {
  Units reordered;
  reordered.reserve(units.size());
  for (const int index : order) reordered.push_back(units[index]);
  return countDraws(reordered);
}

/// Paints each unit's old position in the new order, and counts the pixels where one lands on a later one.
std::int64_t reorderedPixels(const LoggedFrame& frame, const Units& units, const Order& order) {
  constexpr int kCounted = -1;
  std::vector<std::vector<int>> latest(frame.surfaces.size());
  std::int64_t pixels = 0;
  for (const int index : order) {
    const std::size_t surface = units[index].draw->surface;
    latest[surface].resize(frame.surfaces[surface].picture.pixels.size());
    for (const PixelRun& run : *units[index].footprint) {
      for (int& beneath : std::span(latest[surface]).subspan(run.start, run.count)) {
        if (beneath == kCounted) continue;
        pixels += beneath > index;
        beneath = beneath > index ? kCounted : index;
      }
    }
  }
  return pixels;
}

std::string describeEffect(const LoggedFrame& frame, std::int64_t pixels) {
  if (pixels > 0) {
    return fmt::format("This reorders things that overlap: {} may change.", counted(pixels, "pixel"));
  }
  const bool geometryKnown =
      std::ranges::none_of(frame.draws, [](const LoggedDraw& draw) { return draw.detail.items.empty(); });
  return geometryKnown ? "Nothing that overlaps changes order, so the picture stays the same."
                       : "No two draws that changed the same pixel change order.";
}

std::string listNouns(std::span<const Grouping> groupings) {
  std::string list;
  for (const Grouping& grouping : groupings) {
    if (!list.empty()) list += &grouping == &groupings.back() ? " and " : ", ";
    list += grouping.noun;
  }
  return list;
}

/// Each single grouping that beats `draws`, then the fewest together that beat all of those.
void adviseGrouping(const LoggedFrame& frame, const Units& units, int draws, std::vector<Advice>& advice) {
  int best = draws;
  const auto offer = [&](std::span<const Grouping> groupings, int toBeat) {
    const Order order = groupedOrder(units, groupings);
    const int after = drawsIn(units, order);
    if (after >= toBeat) return;
    const std::int64_t pixels = reorderedPixels(frame, units, order);
    advice.push_back(
        {"grouping these by " + listNouns(groupings), after, pixels, describeEffect(frame, pixels)});
    best = std::min(best, after);
  };
  for (const Grouping& grouping : kGroupings) offer({&grouping, 1}, draws);

  std::vector<Grouping> needed(kGroupings.begin(), kGroupings.end());
  const int fewest = drawsIn(units, groupedOrder(units, needed));
  if (fewest >= best) return;
  for (std::size_t index = needed.size(); index-- > 0;) {
    std::vector<Grouping> without = needed;
    without.erase(without.begin() + static_cast<std::ptrdiff_t>(index));
    if (drawsIn(units, groupedOrder(units, without)) <= fewest) needed = std::move(without);
  }
  offer(needed, best);
}

void adviseAtlas(Units units, int draws, std::vector<Advice>& advice) {
  std::set<std::string_view> images;
  for (BatchUnit& unit : units) {
    if (unit.draw->detail.alone) continue;
    if (!unit.pooledImage.empty()) images.insert(unit.pooledImage);
    unit.image = 0;
    unit.state[std::to_underlying(BreakReason::Textures)] = 0;
  }
  const int after = countDraws(units);
  if (after >= draws) return;
  const std::string what = images.empty() ? "the textures" : fmt::format("these {} images", images.size());
  advice.push_back({fmt::format("packing {} into one atlas", what), after, 0, std::string(kSameOrder)});
}

void adviseVertexData(Units units, int draws, std::vector<Advice>& advice) {
  for (BatchUnit& unit : units) unit.state[std::to_underlying(BreakReason::Uniforms)] = 0;
  const int after = countDraws(units);
  if (after >= draws) return;
  advice.push_back({"moving the uniforms that change into vertex data", after, 0, std::string(kSameOrder)});
}

}  // namespace

std::vector<Advice> adviseOn(const LoggedFrame& frame) {
  const Units units = unitsOf(frame);
  const int drawn = static_cast<int>(frame.draws.size());
  const int merged = std::min(drawn, countDraws(units));

  std::vector<Advice> advice;
  if (merged < drawn) {
    advice.push_back({"merging neighbours that have the same state", merged, 0, std::string(kSameOrder)});
  }
  adviseGrouping(frame, units, merged, advice);
  adviseAtlas(units, merged, advice);
  adviseVertexData(units, merged, advice);
  std::ranges::stable_sort(advice, [](const Advice& a, const Advice& b) {
    return std::pair(a.drawsAfter, a.reorderedPixels) < std::pair(b.drawsAfter, b.reorderedPixels);
  });
  return advice;
}

}  // namespace framegate

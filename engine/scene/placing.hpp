#pragma once

// Where nodes lie. Inline, because the update and draw passes run it for every node.

#include <algorithm>
#include <cmath>

#include "engine/batch/bounds.hpp"
#include "engine/core/seeded_fault.hpp"
#include "engine/scene/node.hpp"

namespace framegate {

/// `inner`, and then `outer`.
inline Placement compose(const Placement& outer, const Placement& inner) {
  return {outer.apply(inner.origin.x, inner.origin.y),
          outer.xAxis * inner.xAxis.x + outer.yAxis * inner.xAxis.y,
          outer.xAxis * inner.yAxis.x + outer.yAxis * inner.yAxis.y};
}

/// Cuts toward zero. A sum of steps may fall just short of a pixel, so 4.999999999 counts as 5.
inline float wholePixel(double value) {
  if (FRAMEGATE_FAULT("round-positions")) return static_cast<float>(std::round(value));
  if (FRAMEGATE_FAULT("floor-positions")) return static_cast<float>(std::floor(value));
  constexpr double kRounding = 1e-6;
  constexpr double kAlreadyWhole = 0x1p24;
  if (!(std::abs(value) < kAlreadyWhole)) return static_cast<float>(value);
  return static_cast<float>(static_cast<int>(value + std::copysign(kRounding, value)));
}

inline glm::vec2 wholePixels(glm::dvec2 point) {
  return {wholePixel(point.x), wholePixel(point.y)};
}

/// Where a node's own origin lies in its parent, if its anchor lies `toAnchor` from that origin.
inline glm::vec2 originOf(const Node& node, glm::vec2 toAnchor, bool subPixel) {
  return subPixel ? glm::vec2(node.position) - toAnchor : wholePixels(node.position) - wholePixels(toAnchor);
}

/// From a node's own coordinates to its parent's.
inline Placement placementOf(const Node& node, glm::vec2 size, bool subPixel) {
  const glm::vec2 xAxis = node.transform.xAxis();
  const glm::vec2 yAxis = node.transform.yAxis();
  const glm::vec2 toAnchor = xAxis * (node.anchor.x * size.x) + yAxis * (node.anchor.y * size.y);
  return {originOf(node, toAnchor, subPixel), xAxis, yAxis};
}

}  // namespace framegate

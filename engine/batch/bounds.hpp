#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "engine/batch/placement.hpp"

namespace framegate {

/// An upright box.
struct Bounds {
  glm::vec2 low{0, 0};
  glm::vec2 high{0, 0};

  /// Overlaps nothing, and becomes the first thing that it includes.
  static Bounds nothing() {
    return {glm::vec2(std::numeric_limits<float>::max()), glm::vec2(std::numeric_limits<float>::lowest())};
  }

  void include(glm::vec2 point) { include(Bounds{point, point}); }
  void include(const Bounds& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }

  /// Touching counts, so a node that waits right at the view's edge still updates.
  bool overlaps(const Bounds& other) const {
    return high.x >= other.low.x && low.x <= other.high.x && high.y >= other.low.y && low.y <= other.high.y;
  }
  Area area() const { return {low.x, low.y, high.x - low.x, high.y - low.y}; }
};

inline Bounds boundsOf(std::span<const glm::vec2> points) {
  Bounds bounds = Bounds::nothing();
  for (const glm::vec2 point : points) bounds.include(point);
  return bounds;
}

/// The smallest upright box around a placed area.
inline Bounds boundsOf(const Area& area, const Placement& placement) {
  const glm::vec2 corner = placement.apply(area.x, area.y);
  const glm::vec2 across = placement.xAxis * area.width;
  const glm::vec2 down = placement.yAxis * area.height;
  return {corner + glm::vec2(std::min(across.x, 0.0F) + std::min(down.x, 0.0F),
                             std::min(across.y, 0.0F) + std::min(down.y, 0.0F)),
          corner + glm::vec2(std::max(across.x, 0.0F) + std::max(down.x, 0.0F),
                             std::max(across.y, 0.0F) + std::max(down.y, 0.0F))};
}

}  // namespace framegate

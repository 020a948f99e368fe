#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/batch/bounds.hpp"
#include "engine/core/geometry.hpp"

namespace framegate {

/// The part that both cover. It is empty, at the origin, if there is none.
inline PixelRect intersect(const PixelRect& a, const PixelRect& b) {
  const auto end = [](int start, int length) { return std::int64_t{start} + length; };
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const std::int64_t width = std::min(end(a.x, a.width), end(b.x, b.width)) - x;
  const std::int64_t height = std::min(end(a.y, a.height), end(b.y, b.height)) - y;
  if (width <= 0 || height <= 0) return {};
  return {x, y, static_cast<int>(width), static_cast<int>(height)};
}

/// The pixels of `clip` that the box touches.
PixelRect touchedPixels(const Bounds& bounds, const PixelRect& clip);

/// The area, in pixels, of the part of a triangle or parallelogram that lies inside `clip`.
double coveredArea(std::span<const glm::vec2> corners, const PixelRect& clip);

}  // namespace framegate

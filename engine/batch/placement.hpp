#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "engine/core/geometry.hpp"

namespace framegate {

/// An affine map from an item's own coordinates to pixels of the surface, whose y runs down.
struct Placement {
  glm::vec2 origin{0, 0};
  glm::vec2 xAxis{1, 0};
  glm::vec2 yAxis{0, 1};

  glm::vec2 apply(float x, float y) const {
    return {xAxis.x * x + yAxis.x * y + origin.x, xAxis.y * x + yAxis.y * y + origin.y};
  }
};

/// A rectangle in an item's own coordinates.
struct Area {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

inline Area areaOf(const PixelRect& rect) {
  return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.width),
          static_cast<float>(rect.height)};
}

/// Top left, top right, bottom right and bottom left, as named before the placement.
using Corners = std::array<glm::vec2, 4>;

/// How a picture lies in its area, in Tiled's terms: the diagonal flip comes first.
/// A frame that an atlas stores turned clockwise is put right by `diagonal` and `vertical`.
struct Flips {
  bool horizontal = false;
  bool vertical = false;
  bool diagonal = false;
};

inline Corners cornersOf(const Area& area, const Placement& placement = {}) {
  const float right = area.x + area.width;
  const float bottom = area.y + area.height;
  return {placement.apply(area.x, area.y), placement.apply(right, area.y), placement.apply(right, bottom),
          placement.apply(area.x, bottom)};
}

/// The placement that shows content of this size flipped in place.
inline Placement mirrored(Placement placement, Flips flips, glm::vec2 size) {
  placement.origin = placement.apply(flips.horizontal ? size.x : 0, flips.vertical ? size.y : 0);
  if (flips.horizontal) placement.xAxis = -placement.xAxis;
  if (flips.vertical) placement.yAxis = -placement.yAxis;
  return placement;
}

/// Positive if `b` points clockwise of `a`.
inline float cross(glm::vec2 a, glm::vec2 b) {
  return a.x * b.y - a.y * b.x;
}

/// The x axis turned clockwise. Quarter turns are exact, so that they keep pixels on the grid.
glm::dvec2 directionOf(double degrees);

/// `vector` turned by what takes the x axis to `direction`.
inline glm::dvec2 turned(glm::dvec2 vector, glm::dvec2 direction) {
  return {vector.x * direction.x - vector.y * direction.y, vector.x * direction.y + vector.y * direction.x};
}

inline glm::dvec2 turned(glm::dvec2 vector, double degrees) {
  return turned(vector, directionOf(degrees));
}

}  // namespace framegate

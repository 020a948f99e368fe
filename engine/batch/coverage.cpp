#include "engine/batch/coverage.hpp"

#include <algorithm>
#include <cmath>

namespace framegate {
namespace {

/// Each side of a rectangle adds at most one corner to a convex shape; the rest is room for rounding.
struct Polygon {
  std::array<glm::dvec2, 16> points;
  std::size_t count = 0;

  void add(glm::dvec2 point) {
    if (count < points.size()) points[count++] = point;
  }
};

/// Keeps the part where side * (point[axis] - edge) >= 0.
Polygon cut(const Polygon& polygon, int axis, double edge, double side) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const glm::dvec2 from = polygon.points[i];
    const glm::dvec2 to = polygon.points[(i + 1) % polygon.count];
    const double fromDepth = side * (from[axis] - edge);
    const double toDepth = side * (to[axis] - edge);
    if (fromDepth >= 0) kept.add(from);
    if ((fromDepth >= 0) != (toDepth >= 0))
      kept.add(from + (to - from) * (fromDepth / (fromDepth - toDepth)));
  }
  return kept;
}

template <typename Point>
double polygonArea(std::span<const Point> points) {
  double twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    const glm::dvec2 a = points[i - 1] - points[0];
    const glm::dvec2 b = points[i] - points[0];
    twice += a.x * b.y - a.y * b.x;
  }
  return std::isfinite(twice) ? std::abs(twice) / 2 : 0;
}

/// What is not a number becomes `low`.
int clampToInt(float value, int low, int high) {
  return value > static_cast<float>(low) ? static_cast<int>(std::min(value, static_cast<float>(high))) : low;
}

}  // namespace

PixelRect touchedPixels(const Bounds& bounds, const PixelRect& clip) {
  const int left = clampToInt(std::floor(bounds.low.x), clip.x, clip.x + clip.width);
  const int top = clampToInt(std::floor(bounds.low.y), clip.y, clip.y + clip.height);
  const int right = clampToInt(std::ceil(bounds.high.x), left, clip.x + clip.width);
  const int bottom = clampToInt(std::ceil(bounds.high.y), top, clip.y + clip.height);
  return {left, top, right - left, bottom - top};
}

double coveredArea(std::span<const glm::vec2> corners, const PixelRect& clip) {
  const glm::vec2 low(clip.x, clip.y);
  const glm::vec2 high(clip.x + clip.width, clip.y + clip.height);
  const auto inside = [&](glm::vec2 p) {
    return p.x >= low.x && p.y >= low.y && p.x <= high.x && p.y <= high.y;
  };
  if (std::ranges::all_of(corners, inside)) return polygonArea(corners);

  Polygon polygon;
  for (const glm::vec2 corner : corners) polygon.add(corner);
  for (const int axis : {0, 1}) polygon = cut(cut(polygon, axis, low[axis], 1), axis, high[axis], -1);
  return polygonArea<glm::dvec2>({polygon.points.data(), polygon.count});
}

}  // namespace framegate

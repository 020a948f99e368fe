#include "engine/batch/tessellation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <optional>

namespace framegate {
namespace {

constexpr double kEllipseTolerance = 0.05;
constexpr double kMostQuarterSegments = kMostEllipsePoints / 4.0;
constexpr float kMitreLimit = 4;

float signedArea(std::span<const glm::vec2> outline) {
  float twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    twice += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
  }
  return twice / 2;
}

/// The outline runs clockwise.
bool isEar(std::span<const glm::vec2> outline, glm::vec2 a, glm::vec2 b, glm::vec2 c) {
  if (cross(b - a, c - b) < 0) return false;
  return std::ranges::none_of(outline, [&](glm::vec2 p) {
    return p != a && p != b && p != c && cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 &&
           cross(a - c, p - c) >= 0;
  });
}

glm::vec2 normalOf(glm::vec2 from, glm::vec2 to) {
  const glm::vec2 along = glm::normalize(to - from);
  return {-along.y, along.x};
}

/// Where the edges of two segments meet, for a half width of 1. Absent if the corner is too sharp.
std::optional<glm::vec2> mitreOf(glm::vec2 before, glm::vec2 after) {
  const float onePlusCosine = 1 + glm::dot(before, after);
  if (onePlusCosine < 2 / (kMitreLimit * kMitreLimit)) return std::nullopt;
  return (before + after) / onePlusCosine;
}

/// The nearest point in that direction that differs from points[index].
std::optional<glm::vec2> neighbour(std::span<const glm::vec2> points, int index, int step, Outline outline) {
  const int count = static_cast<int>(points.size());
  for (int distance = 1; distance < count; ++distance) {
    const int other = index + step * distance;
    if (outline == Outline::Open && (other < 0 || other >= count)) break;
    const glm::vec2 point = points[(other + count) % count];
    if (point != points[index]) return point;
  }
  return std::nullopt;
}

}  // namespace

std::size_t ellipsePoints(double radius) {
  // A chord over the angle a strays r * a * a / 8 from its arc.
  const double perQuarter = std::ceil(std::numbers::pi / 2 * std::sqrt(radius / (8 * kEllipseTolerance)));
  return 4 * static_cast<std::size_t>(perQuarter >= 2 ? std::min(perQuarter, kMostQuarterSegments) : 2);
}

std::size_t mostShapeItems(std::size_t points, bool stroked) {
  // A stroke has two triangles a side and a third at a bevel. An item is two triangles.
  const std::size_t triangles = stroked ? 3 * points : std::max<std::size_t>(points, 3) - 2;
  return (triangles + 1) / 2;
}

void outlineEllipse(const Area& area, const Placement& placement, std::vector<glm::vec2>& outline) {
  const glm::vec2 radii{area.width / 2, area.height / 2};
  const glm::vec2 centre = glm::vec2(area.x, area.y) + radii;
  const double radius =
      std::max(glm::length(placement.xAxis * radii.x), glm::length(placement.yAxis * radii.y));
  const auto segments = static_cast<int>(ellipsePoints(radius));
  outline.clear();
  for (int i = 0; i < segments; ++i) {
    const double angle = 2 * std::numbers::pi * i / segments;
    outline.push_back(centre + radii * glm::vec2(std::cos(angle), std::sin(angle)));
  }
}

void triangulateConvex(std::span<const glm::vec2> outline, std::vector<glm::vec2>& triangles) {
  for (std::size_t i = 2; i < outline.size(); ++i) {
    triangles.insert(triangles.end(), {outline[0], outline[i - 1], outline[i]});
  }
}

void triangulatePolygon(std::vector<glm::vec2>& outline, std::vector<glm::vec2>& triangles) {
  if (signedArea(outline) < 0) std::ranges::reverse(outline);
  std::size_t index = 0;
  // A polygon that crosses itself can run out of ears, so a full lap without one ends the search.
  for (std::size_t misses = 0; outline.size() >= 3 && misses < outline.size();) {
    const std::size_t count = outline.size();
    index %= count;
    const glm::vec2 a = outline[(index + count - 1) % count];
    const glm::vec2 b = outline[index];
    const glm::vec2 c = outline[(index + 1) % count];
    const bool flat = cross(b - a, c - b) == 0;
    if (flat || isEar(outline, a, b, c)) {
      if (!flat) triangles.insert(triangles.end(), {a, b, c});
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(index));
      misses = 0;
    } else {
      ++index;
      ++misses;
    }
  }
  triangulateConvex(outline, triangles);
}

void triangulateStroke(std::span<const glm::vec2> points, float width, Outline outline,
                       std::vector<glm::vec2>& triangles) {
  const int count = static_cast<int>(points.size());
  const float half = width / 2;
  for (int i = 0; i < (outline == Outline::Closed ? count : count - 1); ++i) {
    const int next = (i + 1) % count;
    const glm::vec2 from = points[i];
    const glm::vec2 to = points[next];
    if (from == to) continue;
    const glm::vec2 normal = normalOf(from, to);
    glm::vec2 start = normal;
    glm::vec2 end = normal;
    if (const auto before = neighbour(points, i, -1, outline)) {
      start = mitreOf(normalOf(*before, from), normal).value_or(normal);
    }
    if (const auto after = neighbour(points, next, 1, outline)) {
      const glm::vec2 nextNormal = normalOf(to, *after);
      if (const auto mitre = mitreOf(normal, nextNormal)) {
        end = *mitre;
      } else {
        const float outside = cross(normal, nextNormal) > 0 ? -half : half;
        triangles.insert(triangles.end(), {to, to + normal * outside, to + nextNormal * outside});
      }
    }
    triangulateConvex(Corners{from + start * half, to + end * half, to - end * half, from - start * half},
                      triangles);
  }
}

}  // namespace framegate

#pragma once

#include <span>
#include <vector>

#include "engine/batch/placement.hpp"

namespace framegate {

enum class Outline { Open, Closed };

inline constexpr std::size_t kMostEllipsePoints = 1024;

/// How many points the outline of an ellipse has, by its longer radius in pixels.
std::size_t ellipsePoints(double radius);
/// No fill or stroke of an outline needs more room than this many items of a draw list.
std::size_t mostShapeItems(std::size_t points, bool stroked);

/// Replaces `outline` with a polygon that stays within a twentieth of a pixel of the placed ellipse.
void outlineEllipse(const Area& area, const Placement& placement, std::vector<glm::vec2>& outline);

// Each of these appends three points a triangle. The triangles of a fill do not overlap.

void triangulateConvex(std::span<const glm::vec2> outline, std::vector<glm::vec2>& triangles);

/// Clips ears off `outline`, which is used up.
void triangulatePolygon(std::vector<glm::vec2>& outline, std::vector<glm::vec2>& triangles);

/// Ends are butt. Joins are mitred, and bevelled past SVG's default limit of 4 widths.
void triangulateStroke(std::span<const glm::vec2> points, float width, Outline outline,
                       std::vector<glm::vec2>& triangles);

}  // namespace framegate

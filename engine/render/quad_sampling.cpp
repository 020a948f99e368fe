#include "engine/render/quad_sampling.hpp"

#include <glm/geometric.hpp>

namespace framegate {
namespace {

/// In pixels: half the precision of a corner.
constexpr float kTieBreak = 1.0F / 512;
constexpr float kDeepestLevel = 15;

/// How far through the frame one pixel to the right goes, and one pixel down.
struct TexelSteps {
  glm::vec2 right{0, 0};
  glm::vec2 down{0, 0};
};

TexelSteps stepsOf(const DrawList::PlacedQuad& quad) {
  const glm::vec2 top = quad.corners[1] - quad.corners[0];
  const glm::vec2 side = quad.corners[3] - quad.corners[0];
  const float area = cross(top, side);
  if (!std::isnormal(area)) return {};
  const Corners texels = texelsOf(quad);
  const glm::vec2 alongTop = (texels[1] - texels[0]) / area;
  const glm::vec2 alongSide = (texels[3] - texels[0]) / area;
  return {alongTop * side.y - alongSide * top.y, alongSide * top.x - alongTop * side.x};
}

}  // namespace

glm::vec2 tieBreakOf(const DrawList::PlacedQuad& quad) {
  const TexelSteps steps = stepsOf(quad);
  return (steps.right + steps.down) * kTieBreak;
}

float mipmapLevelOf(const DrawList::PlacedQuad& quad) {
  const TexelSteps steps = stepsOf(quad);
  const float longest = std::max(glm::length(steps.right), glm::length(steps.down));
  return longest > 1 ? std::min(std::log2(longest), kDeepestLevel) : 0;
}

}  // namespace framegate

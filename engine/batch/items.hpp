#pragma once

#include <cstdint>

#include "engine/batch/paint.hpp"
#include "engine/batch/placement.hpp"
#include "engine/core/geometry.hpp"

namespace framegate {

inline constexpr std::uint32_t kQuadVertices = 4;
/// Shapes are drawn as triangles, and their room is counted in rectangles.
inline constexpr std::uint32_t kRectangleVertices = 6;

/// Part of an image, stretched over an area. Quads whose areas touch under one placement leave no seam.
struct Quad {
  ImageId image = ImageId::None;
  PixelRect source;
  Area area;
  Placement placement;
  Flips flips;
  bool repeat = false;  ///< A pattern: `source` may reach outside the image, which wraps.
};

/// All of an image of that size, a texel to a unit.
inline Quad wholeImage(ImageId image, glm::vec2 size, const Placement& placement, Flips flips) {
  return {image,
          {0, 0, static_cast<int>(size.x), static_cast<int>(size.y)},
          {0, 0, size.x, size.y},
          placement,
          flips};
}

struct MeshDraw;

/// One draw call of the mesh pass.
struct MeshItem {
  const MeshDraw* draw = nullptr;  ///< Not copied: see DrawList.
  std::uint32_t variant = 0;       ///< Equal for meshes that share a program.
  ImageId image = ImageId::None;
  Placement placement;  ///< From the pixels of the mesh's own view to the surface.
};

/// Items drawn off screen and then passed through effects together.
enum class GroupKind : std::uint8_t {
  Node,    ///< Always 8 bits a channel.
  Camera,  ///< Half-float under `hdr`, and multisampled under `antiAlias`.
};

}  // namespace framegate

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/batch/draw_list.hpp"
#include "engine/core/break_reason.hpp"

namespace framegate {

/// Something to draw into.
struct SurfaceId {
  enum class Role : std::uint8_t { Canvas, Bake, NodePair, CameraPair };
  Role role = Role::Canvas;
  bool second = false;      ///< Which half of a pair.
  std::uint32_t index = 0;  ///< A bake's image, or how many groups of this kind enclose a pair's.
  Size size;
  bool operator==(const SurfaceId&) const = default;
};

enum class Batcher : std::uint8_t { Sprites, Primitives, Tiles, Meshes };

/// What all items of a batch share.
struct BatchState {
  SurfaceId target;
  Batcher batcher = Batcher::Sprites;
  EffectId effect = EffectId::None;
  std::uint32_t meshVariant = 0;
  BlendMode blend = BlendMode::Normal;
  PixelRect clip;
};

/// What takes up a texture unit. A pattern wraps, so it cannot share one with a sprite of its image.
struct PooledImage {
  ImageId image = ImageId::None;
  bool repeat = false;
  bool operator==(const PooledImage&) const = default;
};

/// One thing for the renderer to do.
struct Step {
  enum class Kind : std::uint8_t {
    Batch,    ///< Draw the items among the commands [firstCommand, endCommand).
    Pass,     ///< Draw `source` over the clip rectangle, tinted with `color`.
    Clear,    ///< Make the target transparent.
    Inherit,  ///< Copy `source` into the target.
  };

  Kind kind = Kind::Batch;
  BatchState state;
  std::optional<BreakReason> reason;  ///< Every draw but the first has one.
  NodeTag tag = 0;                    ///< Of the first item.
  std::uint32_t firstCommand = 0;
  std::uint32_t endCommand = 0;
  std::uint32_t vertices = 0;
  std::uint32_t firstImage = 0;
  std::uint32_t imageCount = 0;
  SurfaceId source;
  Color color = kWhite;

  bool draws() const { return kind == Kind::Batch || kind == Kind::Pass; }
};

/// A frame's draw calls, in order.
struct Plan {
  std::vector<Step> steps;
  std::vector<PooledImage> images;
  std::vector<std::uint8_t> poolIndex;  ///< By command: which of its batch's images a quad uses.

  std::span<const PooledImage> imagesOf(const Step& step) const {
    return std::span(images).subspan(step.firstImage, step.imageCount);
  }
};

}  // namespace framegate

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "engine/core/color.hpp"

namespace framegate {

/// Handed out by the Renderer.
enum class ImageId : std::uint32_t { None };
enum class EffectId : std::uint32_t { None };

/// Says which node an item came from. It means nothing to the renderer, which only hands it back.
using NodeTag = std::uint32_t;

enum class BlendMode : std::uint8_t {
  Normal,
  Additive,
  Multiply,
  Screen,
  Exclusion,
  Overlay,
  Difference,
  HardLight,
  SoftLight,
  ColorDodge,
  ColorBurn,
  Darken,
  Lighten,
};

inline constexpr std::array<std::string_view, 13> kBlendModeNames{
    "normal",     "additive",   "multiply",    "screen",     "exclusion", "overlay", "difference",
    "hard-light", "soft-light", "color-dodge", "color-burn", "darken",    "lighten"};

constexpr std::string_view nameOf(BlendMode mode) {
  return kBlendModeNames[std::to_underlying(mode)];
}

/// Fixed-function blending cannot express it, so it needs a copy of what lies beneath.
constexpr bool isAdvanced(BlendMode mode) {
  return mode >= BlendMode::Overlay;
}

/// How an item is coloured and composited.
struct Paint {
  Color color = kWhite;  ///< A sprite's tint or a shape's colour. Its alpha is the item's opacity.
  BlendMode blend = BlendMode::Normal;
  std::span<const EffectId> effects;  ///< Applied in order. The draw list copies them.
  NodeTag tag = 0;
};

}  // namespace framegate

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace framegate {

/// Why a draw was not part of the one before it. The first that applies counts.
enum class BreakReason : std::uint8_t {
  Target,
  Batcher,
  Shader,
  Blend,
  Clip,
  Textures,
  Uniforms,
  Capacity,
  Other,
  None,  ///< Nothing changed: the two could have been one draw.
};

inline constexpr std::array<std::string_view, 10> kBreakReasonNames{
    "target", "batcher", "shader", "blend", "clip", "textures", "uniforms", "capacity", "other", "none"};

constexpr std::string_view nameOf(BreakReason reason) {
  return kBreakReasonNames[std::to_underlying(reason)];
}

}  // namespace framegate

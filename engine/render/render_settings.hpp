#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/core/color.hpp"
#include "engine/core/geometry.hpp"

namespace framegate {

/// Whose limits to keep. `webgpu` has 8 texture units; `canvas` has no GPU tile path.
enum class Profile { WebGl, WebGpu, Canvas };
inline constexpr std::array<std::string_view, 3> kProfileNames{"webgl", "webgpu", "canvas"};

enum class TextureFilter { Auto, Nearest, Linear, LinearMipmap };
inline constexpr std::array<std::string_view, 4> kTextureFilterNames{"auto", "nearest", "linear",
                                                                     "linear-mipmap"};

inline constexpr int kMaxTextureUnits = 32;
inline constexpr int kMaxBatchQuads = 1 << 20;

struct RenderSettings {
  Size canvas{800, 600};
  Color background = kBlack;
  Profile profile = Profile::WebGl;
  std::optional<int> maxTextures;  ///< Absent is "auto". Never more than the profile and the device allow.
  int batchQuads = 1024;
  bool antiAlias = false;
  TextureFilter textureFilter = TextureFilter::Auto;
  bool hdr = false;
  bool fastPaths = true;  ///< Off keeps every draw on the general path, which gives the same pixels.

  /// `textureFilter`, but never Auto.
  TextureFilter chosenFilter() const {
    if (textureFilter != TextureFilter::Auto) return textureFilter;
    return antiAlias ? TextureFilter::Linear : TextureFilter::Nearest;
  }
};

}  // namespace framegate

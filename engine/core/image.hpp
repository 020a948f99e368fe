#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/core/color.hpp"
#include "engine/core/geometry.hpp"

namespace framegate {

inline constexpr int kMaxImageSide = 16384;

/// 8-bit RGBA with straight alpha; rows run from the top and have no padding.
struct Image {
  Image() = default;
  explicit Image(Size extent, Color fill = kTransparent);

  auto& at(this auto&& self, int x, int y) {
    return self.pixels[static_cast<std::size_t>(y) * self.size.width + x];
  }
  auto row(this auto&& self, int y) { return std::span(&self.at(0, y), self.size.width); }
  bool operator==(const Image&) const = default;

  Size size;
  std::vector<Color> pixels;
};

}  // namespace framegate

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/geometry.hpp"

namespace framegate {

/// A chunk with its length and CRC.
std::string pngChunk(std::string_view type, std::string_view content);

/// The bit depth and colour type, as the header has them.
struct PngFormat {
  char depth;
  char colorType;
};
inline constexpr PngFormat kRgbaPng{8, 6};
inline constexpr PngFormat kSixteenColorPng{4, 3};

/// A whole file. Each row of `filtered` starts with its filter byte. `leadingChunks` go
/// between the header and the pixels.
std::string assemblePng(Size size, PngFormat format, std::span<const std::uint8_t> filtered,
                        std::string_view leadingChunks = {});
/// The same for rows that are a zlib stream already.
std::string assembleCompressedPng(Size size, PngFormat format, std::string_view compressed,
                                  std::string_view leadingChunks);

}  // namespace framegate

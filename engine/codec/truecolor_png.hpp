#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/core/image.hpp"

// Captures, goldens and screenshots are 8-bit RGB or RGBA without interlacing. PNG libraries stream such a
// file through zlib row by row; libdeflate takes it in one call, several times faster.
namespace framegate {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";
inline constexpr std::size_t kLargestDeflateRatio = 1032;

/// Such a file with its chunks checked, and its pixels still filtered and compressed.
struct TruecolorPng {
  Size size;
  std::size_t channels = 0;
  std::string compressed;

  std::size_t filteredRowBytes() const { return 1 + size.width * channels; }
};

// These two give no value for any other kind of file, or a damaged one: those are for the general decoder.
std::optional<TruecolorPng> openTruecolorPng(std::string_view bytes);
std::optional<Image> decodeTruecolorPng(std::string_view bytes);

std::string encodeTruecolorPng(const Image& image);

}  // namespace framegate

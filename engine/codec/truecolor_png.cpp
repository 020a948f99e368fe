#include "engine/codec/truecolor_png.hpp"

#include <endian.h>
#include <libdeflate.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "engine/codec/png_filters.hpp"
#include "engine/codec/png_writing.hpp"

namespace framegate {
namespace {

constexpr std::size_t kChunkOverhead = 12;  // length, type and CRC
constexpr std::size_t kHeaderBytes = 13;
// What follows the size in the header: depth, colour type, compression, filter method, interlacing.
constexpr std::string_view kRgbFormat{"\x08\x02\0\0\0", 5};
constexpr std::string_view kRgbaFormat{"\x08\x06\0\0\0", 5};

std::uint32_t readWord(std::string_view bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data(), sizeof word);
  return be32toh(word);
}

std::uint32_t crcOf(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

struct Chunks {
  std::string_view header;
  std::string compressed;
};

std::optional<Chunks> readChunks(std::string_view rest) {
  Chunks chunks;
  while (rest.size() >= kChunkOverhead && readWord(rest) <= rest.size() - kChunkOverhead) {
    const std::size_t length = readWord(rest);
    const std::string_view type = rest.substr(4, 4);
    const std::string_view content = rest.substr(8, length);
    if (crcOf(rest.substr(4, length + 4)) != readWord(rest.substr(length + 8))) break;
    rest.remove_prefix(length + kChunkOverhead);

    if (chunks.header.empty()) {
      if (type != "IHDR" || length != kHeaderBytes) break;
      if (!content.ends_with(kRgbFormat) && !content.ends_with(kRgbaFormat)) break;
      chunks.header = content;
    } else if (type == "IDAT") {
      chunks.compressed.append(content);
    } else if (type == "IEND") {
      return chunks;
    } else if (const bool ancillary = type[0] >= 'a'; !ancillary || type == "tRNS") {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<TruecolorPng> openTruecolorPng(std::string_view bytes) {
  if (!bytes.starts_with(kPngSignature)) return std::nullopt;
  auto chunks = readChunks(bytes.substr(kPngSignature.size()));
  if (!chunks) return std::nullopt;
  const std::uint32_t width = readWord(chunks->header);
  const std::uint32_t height = readWord(chunks->header.substr(4));
  if (std::min(width, height) == 0 || std::max(width, height) > kMaxImageSide) return std::nullopt;
  TruecolorPng png{{static_cast<int>(width), static_cast<int>(height)},
                   chunks->header.ends_with(kRgbaFormat) ? 4U : 3U,
                   std::move(chunks->compressed)};
  if (png.filteredRowBytes() * height / kLargestDeflateRatio > png.compressed.size()) return std::nullopt;
  return png;
}

std::optional<Image> decodeTruecolorPng(std::string_view bytes) {
  const auto png = openTruecolorPng(bytes);
  if (!png) return std::nullopt;
  const std::size_t width = png->size.width;
  const std::size_t height = png->size.height;
  const std::size_t filteredBytes = png->filteredRowBytes() * height;

  // The filtered rows are inflated into the end of the picture's own memory, and unfiltered toward its start.
  // The slack keeps each row behind the bytes that are still to be read.
  const auto slackRows = static_cast<int>(height / width) + 3;
  Image image({png->size.width, png->size.height + slackRows});
  auto* const memory = reinterpret_cast<std::uint8_t*>(image.pixels.data());
  std::uint8_t* filtered = memory + (image.pixels.size() - 1) * sizeof(Color) - filteredBytes;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), &libdeflate_free_decompressor);
  if (libdeflate_zlib_decompress(inflater.get(), png->compressed.data(), png->compressed.size(), filtered,
                                 filteredBytes, nullptr) != LIBDEFLATE_SUCCESS) {
    return std::nullopt;
  }

  image.size = png->size;
  const std::vector<Color> aboveFirstRow(width, kTransparent);
  for (int y = 0; y < image.size.height; ++y, filtered += png->filteredRowBytes()) {
    if (!unfilterRow(filtered, png->channels, y == 0 ? aboveFirstRow.data() : &image.at(0, y - 1),
                     image.row(y))) {
      return std::nullopt;
    }
  }
  image.pixels.resize(width * height);
  return image;
}

std::string encodeTruecolorPng(const Image& image) {
  const std::size_t rowBytes = 1 + image.size.width * sizeof(Color);
  std::vector<std::uint8_t> filtered(rowBytes * image.size.height);
  for (int y = 0; y < image.size.height; ++y) {
    filterRow(image.row(y), y == 0 ? nullptr : &image.at(0, y - 1), &filtered[y * rowBytes]);
  }
  return assemblePng(image.size, kRgbaPng, filtered);
}

}  // namespace framegate

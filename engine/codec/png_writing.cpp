#include "engine/codec/png_writing.hpp"

#include <endian.h>
#include <libdeflate.h>

#include <memory>

#include "engine/codec/truecolor_png.hpp"

namespace framegate {
namespace {

std::string bigEndian(std::size_t value) {
  const std::uint32_t word = htobe32(static_cast<std::uint32_t>(value));
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

}  // namespace

std::string pngChunk(std::string_view type, std::string_view content) {
  std::string chunk = bigEndian(content.size()).append(type).append(content);
  const std::string_view checked = std::string_view(chunk).substr(sizeof(std::uint32_t));
  chunk += bigEndian(libdeflate_crc32(0, checked.data(), checked.size()));
  return chunk;
}

std::string assemblePng(Size size, PngFormat format, std::span<const std::uint8_t> filtered,
                        std::string_view leadingChunks) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(/*compression_level=*/1), &libdeflate_free_compressor);
  const std::size_t bound = libdeflate_zlib_compress_bound(deflater.get(), filtered.size());
  const auto compressed = std::make_unique_for_overwrite<char[]>(bound);
  const std::size_t length =
      libdeflate_zlib_compress(deflater.get(), filtered.data(), filtered.size(), compressed.get(), bound);
  return assembleCompressedPng(size, format, {compressed.get(), length}, leadingChunks);
}

std::string assembleCompressedPng(Size size, PngFormat format, std::string_view compressed,
                                  std::string_view leadingChunks) {
  // The zeros are the only compression and filter methods that exist, and no interlacing.
  const std::string layout{format.depth, format.colorType, 0, 0, 0};
  return std::string(kPngSignature)
      .append(pngChunk("IHDR", bigEndian(size.width) + bigEndian(size.height) + layout))
      .append(leadingChunks)
      .append(pngChunk("IDAT", compressed))
      .append(pngChunk("IEND", ""));
}

}  // namespace framegate

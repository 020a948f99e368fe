#include "engine/codec/image_file.hpp"

#include <spng.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "engine/codec/png_decoder.hpp"
#include "engine/codec/truecolor_png.hpp"
#include "engine/core/error.hpp"
#include "engine/core/file_start.hpp"

namespace framegate {
namespace {

using JpegDecoder = std::unique_ptr<void, decltype(&tjDestroy)>;

/// Returns TurboJPEG's status.
int readJpegSize(const JpegDecoder& decoder, std::string_view bytes, Size& size) {
  int subsampling = 0;
  int colorSpace = 0;
  return tjDecompressHeader3(decoder.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                             bytes.size(), &size.width, &size.height, &subsampling, &colorSpace);
}

Image makeImage(std::int64_t width, std::int64_t height, const Path& origin) {
  if (width > kMaxImageSide || height > kMaxImageSide) {
    fail("{}: {}x{} pixels is past the limit of {} a side", origin.string(), width, height, kMaxImageSide);
  }
  return Image({static_cast<int>(width), static_cast<int>(height)});
}

Image decodePng(std::string_view bytes, const Path& origin) {
  if (auto image = decodeTruecolorPng(bytes)) return std::move(*image);

  const auto check = [&](int status) {
    if (status != SPNG_OK) fail("{}: damaged PNG: {}", origin.string(), spng_strerror(status));
  };
  const PngDecoder decoder = pngDecoderFor(bytes);
  check(spng_set_chunk_limits(decoder.get(), 64 * kMebibyte, 256 * kMebibyte));
  spng_ihdr header{};
  check(spng_get_ihdr(decoder.get(), &header));
  // Checked before the picture's memory is taken, which for a false header may be a gigabyte.
  const std::size_t fewestBytes = std::size_t{header.width} * header.height / 8 * header.bit_depth;
  if (std::max(header.width, header.height) <= kMaxImageSide &&
      fewestBytes / kLargestDeflateRatio > bytes.size()) {
    fail("{}: damaged PNG: {} bytes cannot hold {}x{} pixels", origin.string(), bytes.size(), header.width,
         header.height);
  }
  Image image = makeImage(header.width, header.height, origin);
  check(spng_decode_image(decoder.get(), image.pixels.data(), image.pixels.size() * sizeof(Color),
                          SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  check(spng_decode_chunks(decoder.get()));
  return image;
}

Image decodeJpeg(std::string_view bytes, const Path& origin) {
  const JpegDecoder decoder(tjInitDecompress(), &tjDestroy);
  const auto check = [&](int status) {
    if (status != 0) fail("{}: cannot decode this JPEG: {}", origin.string(), tjGetErrorStr2(decoder.get()));
  };
  const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
  Size size;
  check(readJpegSize(decoder, bytes, size));
  Image image = makeImage(size.width, size.height, origin);
  check(tjDecompress2(decoder.get(), data, bytes.size(),
                      reinterpret_cast<unsigned char*>(image.pixels.data()), size.width, 0, size.height,
                      TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
  return image;
}

}  // namespace

Image decodeImage(std::string_view bytes, const Path& origin) {
  if (bytes.starts_with(kPngSignature)) return decodePng(bytes, origin);
  if (bytes.starts_with("\xFF\xD8\xFF")) return decodeJpeg(bytes, origin);
  if (bytes.starts_with("version https://git-lfs")) {
    fail("{}: a Git LFS pointer, not the picture: run `git lfs pull`", origin.string());
  }
  fail("{}: not a PNG or JPEG file", origin.string());
}

Image readImage(const Path& file) {
  return decodeImage(readFile(file), file);
}

std::optional<Size> peekImageSize(const Path& file) {
  // A JPEG's size may come after a thumbnail and a colour profile.
  const std::string start = readFileStart(file, kMebibyte / 4);
  Size size;
  if (const auto header = pngHeaderOf(start)) {
    size = {static_cast<int>(header->width), static_cast<int>(header->height)};
  } else if (readJpegSize(JpegDecoder(tjInitDecompress(), &tjDestroy), start, size) != 0) {
    return std::nullopt;
  }
  if (std::max(size.width, size.height) > kMaxImageSide) return std::nullopt;
  return size;
}

std::string encodePng(const Image& image) {
  return encodeTruecolorPng(image);
}

void writePng(const Path& file, const Image& image) {
  writeFileAtomically(file, encodePng(image));
}

}  // namespace framegate

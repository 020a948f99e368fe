#include "harness/golden/picture_file.hpp"

#include <spng.h>

#include <algorithm>
#include <array>

#include "engine/codec/image_file.hpp"
#include "engine/codec/png_decoder.hpp"
#include "engine/core/error.hpp"

namespace framegate {
namespace {

using DeepColor = std::array<std::uint16_t, 4>;

bool isDeep(std::string_view png) {
  constexpr int kDeepBits = 16;
  const auto header = pngHeaderOf(png);
  return header && header->bit_depth == kDeepBits;
}

std::vector<DeepColor> deepPixels(std::string_view png, std::size_t count, const Path& origin) {
  std::vector<DeepColor> pixels(count);
  const int status = spng_decode_image(pngDecoderFor(png).get(), pixels.data(), count * sizeof(DeepColor),
                                       SPNG_FMT_RGBA16, SPNG_DECODE_TRNS);
  if (status != SPNG_OK) fail("{}: damaged PNG: {}", origin.string(), spng_strerror(status));
  return pixels;
}

}  // namespace

PictureFile::PictureFile(const Path& file) : file_(file), bytes_(readFile(file)) {
  if (auto png = openTruecolorPng(bytes_)) {
    strips_.emplace(std::move(*png));
  } else {
    whole_ = decodeImage(bytes_, file_);
  }
}

const Color* PictureFile::readRows(int count) {
  const int first = rowsRead_;
  rowsRead_ = std::min(first + count, size().height);
  if (rowsRead_ == first) return nullptr;
  if (whole_.pixels.empty()) {
    if (const Color* rows = strips_->read(rowsRead_ - first)) return rows;
    // The general decoder names the damage, or finds it harmless.
    whole_ = decodeImage(bytes_, file_);
  }
  return &whole_.at(0, first);
}

void PictureFile::keepFineDifferencesFrom(const PictureFile& other) {
  if (size() != other.size() || !isDeep(bytes_) || !isDeep(other.bytes_)) return;
  const std::size_t count = whole_.pixels.size();
  const std::vector<DeepColor> ours = deepPixels(bytes_, count, file_);
  const std::vector<DeepColor> theirs = deepPixels(other.bytes_, count, other.file_);
  for (std::size_t index = 0; index < count; ++index) {
    Color& color = whole_.pixels[index];
    if (ours[index] != theirs[index] && color == other.whole_.pixels[index]) color.r ^= 1;
  }
}

}  // namespace framegate

#include "harness/golden/difference_picture.hpp"

#include <algorithm>
#include <cstring>

#include "engine/codec/png_writing.hpp"
#include "engine/core/wide_vectors.hpp"
#include "report/verdict/picture_difference.hpp"

namespace framegate {
namespace {

// The picture has two pixels in a byte, which leaves an eighth of the bytes to compress.
constexpr std::uint8_t kGreys = 8;
constexpr std::uint8_t kDiffering = kGreys;
constexpr std::uint8_t kTolerated = kGreys + 1;

std::string paletteChunk() {
  constexpr int kDarkest = 180;
  std::string colors;
  for (int grey = 0; grey < kGreys; ++grey) {
    colors.append(3, static_cast<char>(kDarkest + (kMaxLevels - kDarkest) * grey / (kGreys - 1)));
  }
  constexpr std::string_view kRedThenYellow{"\xFF\x00\x00\xFF\xC8\x00", 6};
  return pngChunk("PLTE", colors.append(kRedThenYellow));
}

FRAMEGATE_WIDE_VECTORS void paintGreys(const Color* __restrict expected, int width,
                                       std::uint8_t* __restrict indexes) {
  // Green stands for brightness. It is taken from whole words, so that the loop vectorises.
  for (int x = 0; x < width; ++x) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, expected + x, sizeof pixel);
    indexes[x] = static_cast<std::uint8_t>((pixel >> 13) % kGreys);
  }
}

FRAMEGATE_WIDE_VECTORS void paintChanges(std::span<const std::uint8_t> levels, std::uint8_t tolerated,
                                         std::uint8_t* __restrict indexes) {
  for (std::size_t x = 0; x < levels.size(); ++x) {
    const std::uint8_t changed = levels[x] > tolerated ? kDiffering : kTolerated;
    indexes[x] = levels[x] == 0 ? indexes[x] : changed;
  }
}

FRAMEGATE_WIDE_VECTORS void packPairs(const std::uint8_t* __restrict indexes, std::size_t pairs,
                                      std::uint8_t* __restrict packed) {
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    packed[pair] = static_cast<std::uint8_t>(indexes[2 * pair] << 4 | indexes[2 * pair + 1]);
  }
}

}  // namespace

DifferencePainter::DifferencePainter(Size expected, Size actual, int toleratedLevels)
    : whole_{std::max(expected.width, actual.width), std::max(expected.height, actual.height)},
      overlapWidth_(std::min(expected.width, actual.width)),
      toleratedLevels_(static_cast<std::uint8_t>(toleratedLevels)),
      indexes_(whole_.width + whole_.width % 2, kDiffering),
      packed_(1 + indexes_.size() / 2) {}

void DifferencePainter::addRow(const Color* expected, std::span<const std::uint8_t> levels) {
  paintGreys(expected, overlapWidth_, indexes_.data());
  paintChanges(levels, toleratedLevels_, indexes_.data());
  appendIndexes();
}

std::string DifferencePainter::finishPng() {
  std::ranges::fill(indexes_, kDiffering);
  while (rows_ < whole_.height) appendIndexes();
  return assembleCompressedPng(whole_, kSixteenColorPng, compressed_.finish(), paletteChunk());
}

void DifferencePainter::appendIndexes() {
  // Each row starts with a 0, for no filter.
  packPairs(indexes_.data(), indexes_.size() / 2, &packed_[1]);
  compressed_.write(packed_);
  ++rows_;
}

std::string differencePng(const Image& expected, const Image& actual, int toleratedLevels) {
  DifferenceMeter meter(expected.size, actual.size, toleratedLevels);
  DifferencePainter painter(expected.size, actual.size, toleratedLevels);
  for (int y = 0; y < meter.overlap().height; ++y) {
    painter.addRow(&expected.at(0, y), meter.addRow(&expected.at(0, y), &actual.at(0, y)));
  }
  return painter.finishPng();
}

}  // namespace framegate

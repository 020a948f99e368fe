#include "report/verdict/picture_difference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "engine/core/wide_vectors.hpp"

namespace framegate {
namespace {

std::int64_t areaOf(Size size) {
  return std::int64_t{size.width} * size.height;
}

struct RowDifference {
  std::uint8_t largest = 0;
  std::uint16_t pixels = 0;  ///< Those past the tolerated levels.
};

/// Kept free of branches, so that it vectorises.
FRAMEGATE_WIDE_VECTORS RowDifference measureRow(const Color* __restrict expected,
                                                const Color* __restrict actual, int width,
                                                std::uint8_t tolerated, std::uint8_t* __restrict levels) {
  static_assert(kMaxImageSide <= UINT16_MAX);
  std::uint8_t largest = 0;
  std::uint16_t pixels = 0;
  for (int x = 0; x < width; ++x) {
    const auto apart = static_cast<std::uint8_t>(levelsBetween(expected[x], actual[x]));
    levels[x] = apart;
    largest = std::max(largest, apart);
    pixels += apart > tolerated ? 1 : 0;
  }
  return {largest, pixels};
}

}  // namespace

std::int64_t Tolerance::pixelsIn(Size picture) const {
  return std::max(pixels, static_cast<std::int64_t>(percent * static_cast<double>(areaOf(picture)) / 100));
}

Tolerance Tolerance::widenedBy(const Tolerance& other) const {
  return {std::max(levels, other.levels), std::max(pixels, other.pixels), std::max(percent, other.percent)};
}

int levelsBetween(Color a, Color b) {
  const auto apart = [](std::uint8_t one, std::uint8_t other) {
    return static_cast<std::uint8_t>(std::max(one, other) - std::min(one, other));
  };
  return std::max(std::max(apart(a.r, b.r), apart(a.g, b.g)), std::max(apart(a.b, b.b), apart(a.a, b.a)));
}

DifferenceMeter::DifferenceMeter(Size expected, Size actual, int toleratedLevels)
    : overlap_{std::min(expected.width, actual.width), std::min(expected.height, actual.height)},
      toleratedLevels_(static_cast<std::uint8_t>(toleratedLevels)),
      levels_(overlap_.width),
      total_{expected, actual, areaOf(expected) + areaOf(actual) - 2 * areaOf(overlap_)} {}

std::span<const std::uint8_t> DifferenceMeter::addRow(const Color* expected, const Color* actual) {
  const int y = rows_++;
  if (std::memcmp(expected, actual, levels_.size() * sizeof(Color)) == 0) return {};
  const RowDifference row = measureRow(expected, actual, overlap_.width, toleratedLevels_, levels_.data());
  total_.largest = std::max<int>(total_.largest, row.largest);
  total_.pixels += row.pixels;
  if (row.pixels == 0) return levels_;

  const auto counts = [tolerated = toleratedLevels_](std::uint8_t levels) { return levels > tolerated; };
  const auto left = static_cast<int>(std::ranges::find_if(levels_, counts) - levels_.begin());
  const auto right =
      static_cast<int>(levels_.rend() - std::find_if(levels_.rbegin(), levels_.rend(), counts));
  PixelRect& box = total_.bounds;
  if (box.width == 0) box = {left, y, 0, 0};
  const int leftmost = std::min(box.x, left);
  box = {leftmost, box.y, std::max(box.x + box.width, right) - leftmost, y + 1 - box.y};
  return levels_;
}

PictureDifference measureDifference(const Image& expected, const Image& actual, int toleratedLevels) {
  DifferenceMeter meter(expected.size, actual.size, toleratedLevels);
  for (int y = 0; y < meter.overlap().height; ++y) meter.addRow(&expected.at(0, y), &actual.at(0, y));
  return meter.total();
}

std::string describe(const PictureDifference& difference, const Tolerance& tolerance) {
  if (difference.expectedSize != difference.actualSize) {
    return fmt::format("the picture is {}x{}, expected {}x{}", difference.actualSize.width,
                       difference.actualSize.height, difference.expectedSize.width,
                       difference.expectedSize.height);
  }
  if (difference.largest == 0) return "the pictures are identical";
  if (difference.pixels == 0) return fmt::format("no pixel differs by more than {}", difference.largest);
  const PixelRect& box = difference.bounds;
  std::string text =
      fmt::format("{} {} by up to {} {}, within {}x{} at ({}, {})", difference.pixels,
                  difference.pixels == 1 ? "pixel differs" : "pixels differ", difference.largest,
                  difference.largest == 1 ? "level" : "levels", box.width, box.height, box.x, box.y);
  const std::int64_t allowed = tolerance.pixelsIn(difference.expectedSize);
  if (tolerance.levels > 0 || allowed > 0) {
    text += fmt::format("; {} may differ by more than {}", allowed, tolerance.levels);
  }
  return text;
}

}  // namespace framegate

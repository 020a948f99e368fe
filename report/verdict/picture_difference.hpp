#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/core/image.hpp"

namespace framegate {

inline constexpr int kMaxLevels = 255;

/// At most `pixels` pixels, or `percent` of them, may differ by more than `levels` in a channel.
struct Tolerance {
  int levels = 0;
  std::int64_t pixels = 0;
  double percent = 0;

  std::int64_t pixelsIn(Size picture) const;
  /// Allows what either allows.
  Tolerance widenedBy(const Tolerance& other) const;
};

struct PictureDifference {
  Size expectedSize;
  Size actualSize;
  std::int64_t pixels = 0;  ///< Those past the tolerated levels, and those that only one picture has.
  int largest = 0;          ///< In levels of one channel.
  PixelRect bounds;         ///< Of the pixels counted, where the pictures overlap.

  bool isWithin(const Tolerance& tolerance) const {
    return expectedSize == actualSize && pixels <= tolerance.pixelsIn(expectedSize);
  }
};

/// The largest difference in any channel.
int levelsBetween(Color a, Color b);

/// Adds up the difference of two pictures row by row, so that neither need be in memory whole.
class DifferenceMeter {
 public:
  DifferenceMeter(Size expected, Size actual, int toleratedLevels);

  /// The part from the top left that both pictures cover.
  Size overlap() const { return overlap_; }
  /// Takes the next row of the overlap. Returns by how many levels each pixel differs, or nothing if none
  /// does.
  std::span<const std::uint8_t> addRow(const Color* expected, const Color* actual);
  const PictureDifference& total() const { return total_; }

 private:
  Size overlap_;
  std::uint8_t toleratedLevels_;
  int rows_ = 0;
  std::vector<std::uint8_t> levels_;
  PictureDifference total_;
};

PictureDifference measureDifference(const Image& expected, const Image& actual, int toleratedLevels);

/// "12 pixels differ by up to 255 levels, within 4x3 at (16, 8)".
std::string describe(const PictureDifference& difference, const Tolerance& tolerance);

}  // namespace framegate

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/core/image.hpp"
#include "harness/golden/zlib_stream.hpp"

namespace framegate {

/// Paints the expected picture in pale grey, with tolerated differences in yellow and the others in red. It
/// covers both pictures if their sizes differ.
class DifferencePainter {
 public:
  DifferencePainter(Size expected, Size actual, int toleratedLevels);

  /// Takes the next row of the overlap, with what a DifferenceMeter returned for it.
  void addRow(const Color* expected, std::span<const std::uint8_t> levels);
  std::string finishPng();

 private:
  void appendIndexes();

  Size whole_;
  int overlapWidth_;
  std::uint8_t toleratedLevels_;
  std::vector<std::uint8_t> indexes_;  ///< The row being painted, an even number of palette entries.
  std::vector<std::uint8_t> packed_;
  int rows_ = 0;
  ZlibStream compressed_;
};

std::string differencePng(const Image& expected, const Image& actual, int toleratedLevels);

}  // namespace framegate

#include "harness/golden/file_difference.hpp"

#include <algorithm>
#include <future>

#include "harness/golden/difference_picture.hpp"
#include "harness/golden/picture_file.hpp"

namespace framegate {
namespace {

/// Small enough for a core's own cache, and large enough to be worth a thread.
constexpr int kStripPixels = 1 << 16;

}  // namespace

FileDifference compareFiles(const Path& expected, const Path& actual, int toleratedLevels, bool paint) {
  auto opening = std::async(std::launch::async, [&] { return std::make_unique<PictureFile>(actual); });
  PictureFile first(expected);
  const std::unique_ptr<PictureFile> second = opening.get();
  second->keepFineDifferencesFrom(first);

  const Size firstSize = first.size();
  const Size secondSize = second->size();
  DifferenceMeter meter(firstSize, secondSize, toleratedLevels);
  DifferencePainter painter(firstSize, secondSize, toleratedLevels);
  const int stripRows = kStripPixels / std::max(firstSize.width, secondSize.width);
  const auto readAhead = [stripRows](PictureFile& file) {
    return std::async(std::launch::async, &PictureFile::readRows, &file, stripRows);
  };
  auto firstStrip = readAhead(first);
  auto secondStrip = readAhead(*second);
  // The taller picture is read to its end too, where damage may show.
  for (int top = 0; top < std::max(firstSize.height, secondSize.height); top += stripRows) {
    const Color* firstRow = firstStrip.get();
    firstStrip = readAhead(first);
    const Color* secondRow = secondStrip.get();
    secondStrip = readAhead(*second);
    for (int y = top; y < std::min(top + stripRows, meter.overlap().height); ++y) {
      const auto levels = meter.addRow(firstRow, secondRow);
      if (paint) painter.addRow(firstRow, levels);
      firstRow += firstSize.width;
      secondRow += secondSize.width;
    }
  }
  return {meter.total(), paint ? painter.finishPng() : ""};
}

}  // namespace framegate

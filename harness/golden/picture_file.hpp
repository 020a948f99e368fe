#pragma once

#include <optional>
#include <string>

#include "engine/core/files.hpp"
#include "harness/golden/png_strips.hpp"

namespace framegate {

/// A picture that is read from top to bottom. The usual kinds of PNG are never in memory whole.
class PictureFile {
 public:
  explicit PictureFile(const Path& file);

  Size size() const { return strips_ ? strips_->size() : whole_.size; }
  /// Up to `count` more rows, one after another, which stay valid through one more call. Null once all have
  /// been read.
  const Color* readRows(int count);

  /// Where two 16-bit PNGs differ by less than an 8-bit level, moves this one by a level, so that the
  /// difference is not lost.
  void keepFineDifferencesFrom(const PictureFile& other);

 private:
  Path file_;
  std::string bytes_;
  std::optional<PngStrips> strips_;
  Image whole_;  ///< Empty while the strips serve.
  int rowsRead_ = 0;
};

}  // namespace framegate

#pragma once

#include <string>

#include "engine/core/files.hpp"
#include "report/verdict/picture_difference.hpp"

namespace framegate {

struct FileDifference {
  PictureDifference measured;
  std::string png;  ///< Empty unless it was asked for.
};

/// Compares two picture files in one pass over both.
FileDifference compareFiles(const Path& expected, const Path& actual, int toleratedLevels, bool paint);

}  // namespace framegate

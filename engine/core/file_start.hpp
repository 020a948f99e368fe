#pragma once

#include "engine/core/files.hpp"

namespace framegate {

/// At most the first `count` bytes, to tell whose file it is. Empty unless it is a regular, readable file.
std::string readFileStart(const Path& file, std::size_t count);

}  // namespace framegate

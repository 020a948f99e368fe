#pragma once

#include <string>

#include "engine/core/files.hpp"

namespace framegate {

/// The path as one word of a shell, so that a suggested command can be pasted.
std::string shellWord(const Path& path);

}  // namespace framegate

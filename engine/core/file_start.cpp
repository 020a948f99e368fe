#include "engine/core/file_start.hpp"

#include <fstream>

namespace framegate {

std::string readFileStart(const Path& file, std::size_t count) {
  if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) return {};
  std::string start(count, '\0');
  std::ifstream input(file, std::ios::binary);
  start.resize(static_cast<std::size_t>(input.read(start.data(), std::ssize(start)).gcount()));
  return start;
}

}  // namespace framegate

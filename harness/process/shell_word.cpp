#include "harness/process/shell_word.hpp"

#include <algorithm>
#include <cctype>

namespace framegate {

std::string shellWord(const Path& path) {
  const std::string& text = path.native();
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("/._-").contains(static_cast<char>(letter));
  };
  if (std::ranges::all_of(text, isPlain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return word + "'";
}

}  // namespace framegate

#include "harness/scene/name_range.hpp"

#include "engine/core/error.hpp"
#include "engine/core/parse_number.hpp"

namespace framegate {
namespace {

constexpr int kLongestRange = 4096;

}  // namespace

std::optional<std::vector<NumberedName>> expandNameRange(std::string_view text) {
  const std::size_t open = text.find('{');
  const std::size_t dots = text.find("..", open);
  const std::size_t close = text.find('}', dots);
  if (close == std::string_view::npos) return std::nullopt;
  const auto first = parseNumber<int>(text.substr(open + 1, dots - open - 1));
  const auto last = parseNumber<int>(text.substr(dots + 2, close - dots - 2));
  if (!first || !last || *first < 0 || *last < 0) return std::nullopt;
  if (*last < *first || *last - *first >= kLongestRange) {
    fail("a range of names must rise, and holds at most {}", kLongestRange);
  }

  std::vector<NumberedName> names;
  for (int offset = 0; offset <= *last - *first; ++offset) {
    const int number = *first + offset;
    names.push_back({fmt::format("{}{}{}", text.substr(0, open), number, text.substr(close + 1)), number});
  }
  return names;
}

}  // namespace framegate

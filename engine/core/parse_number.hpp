#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace framegate {

/// The number that is all of `text`, in any locale. No value if it is something else, or out of range.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace framegate

#include "report/model/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/core/json.hpp"

namespace framegate {
namespace {

constexpr double kLargestExactInteger = 0x1p53;

bool needsNoEscape(char letter) {
  return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  afterValue_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (!std::ranges::all_of(text, needsNoEscape)) return literal(toJsonText(Json(text)));
  literal("\"");
  text_.append(text) += '"';
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  std::array<char, 32> digits;
  const bool whole = std::abs(number) <= kLargestExactInteger && number == std::trunc(number);
  const auto written = whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(number))
                             : std::to_chars(digits.begin(), digits.end(), number);
  return literal({digits.data(), written.ptr});
}

JsonWriter& JsonWriter::value(std::span<const double> numbers) {
  beginList();
  for (const double number : numbers) value(number);
  return endList();
}

JsonWriter& JsonWriter::value(std::span<const std::string> texts) {
  beginList();
  for (const std::string& text : texts) value(text);
  return endList();
}

JsonWriter& JsonWriter::newLine() {
  lineWanted_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  literal({&bracket, 1});
  ++depth_;
  afterValue_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  --depth_;
  afterValue_ = true;
  return *this;
}

JsonWriter& JsonWriter::literal(std::string_view text) {
  if (afterValue_) text_ += ',';
  if (std::exchange(lineWanted_, false)) text_.append(1, '\n').append(depth_, ' ');
  text_ += text;
  afterValue_ = true;
  return *this;
}

}  // namespace framegate

#include "engine/core/base64.hpp"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

namespace framegate {

namespace iterators = boost::archive::iterators;

std::string encodeBase64(std::string_view bytes) {
  using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  std::string text(Digits(bytes.data()), Digits(bytes.data() + bytes.size()));
  text.append((3 - bytes.size() % 3) % 3, '=');
  return text;
}

std::optional<std::string> decodeBase64(std::string_view text) {
  using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::string digits(text);
  std::erase_if(digits, [](char letter) {
    return letter == '=' || letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
  });
  if (digits.size() % 4 == 1) return std::nullopt;
  std::string bytes(digits.size() * 3 / 4, '\0');
  try {
    std::copy_n(Bytes(digits.data()), bytes.size(), bytes.begin());
  } catch (const iterators::dataflow_exception&) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace framegate

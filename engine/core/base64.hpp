#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace framegate {

/// RFC 4648, with padding.
std::string encodeBase64(std::string_view bytes);

/// White space and padding are passed over; any other stray character, or a lone last digit, gives no value.
std::optional<std::string> decodeBase64(std::string_view text);

}  // namespace framegate

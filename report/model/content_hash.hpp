#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framegate {

/// 32 hexadecimal digits of XXH3-128.
std::string contentHash(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace framegate

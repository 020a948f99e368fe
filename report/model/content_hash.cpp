#include "report/model/content_hash.hpp"

#include <fmt/core.h>

// Inlined, so that the program has one library fewer to load.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace framegate {

std::string contentHash(std::string_view bytes, std::uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace framegate

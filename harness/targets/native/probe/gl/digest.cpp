#include "harness/targets/native/probe/gl/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace framegate::probe {

std::uint64_t digestOfBytes(const void* bytes, std::size_t count, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, count, seed);
}

}  // namespace framegate::probe

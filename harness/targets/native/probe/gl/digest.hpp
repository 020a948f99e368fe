#pragma once

#include <bit>
#include <cstdint>
#include <iterator>

namespace framegate::probe {

std::uint64_t digestOfBytes(const void* bytes, std::size_t count, std::uint64_t seed);

template <typename Range>
std::uint64_t digestOf(const Range& range, std::uint64_t seed = 0) {
  return digestOfBytes(std::data(range), std::size(range) * sizeof *std::data(range), seed);
}

/// Adds two words to a digest with one wide multiplication. It is for words that are in registers at each
/// draw: storing them for xxHash to read back costs several times as much.
inline std::uint64_t mix(std::uint64_t digest, std::uint64_t first, std::uint64_t second) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  constexpr std::uint64_t kRootOfTwo = 0x6A09E667F3BCC909;
  const __uint128_t product = __uint128_t{first ^ kGoldenRatio} * (second ^ kRootOfTwo ^ digest);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

inline std::uint64_t wordOf(float low, float high) {
  return std::bit_cast<std::uint32_t>(low) | std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32;
}

}  // namespace framegate::probe

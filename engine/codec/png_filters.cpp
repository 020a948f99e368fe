#include "engine/codec/png_filters.hpp"

#include <cstring>

#include "engine/core/wide_vectors.hpp"

namespace framegate {
namespace {

enum Filter : std::uint8_t { kNone, kSub, kUp, kAverage, kPaeth };

// A pixel's four channels are worked on at once, in the low lanes of a vector register.
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using Words = std::int16_t __attribute__((vector_size(16)));
using Pixels = std::uint32_t __attribute__((vector_size(16)));

Bytes loadPixel(const void* from) {
  std::uint32_t pixel = 0;
  std::memcpy(&pixel, from, sizeof pixel);
  return reinterpret_cast<Bytes>(Pixels{pixel, 0, 0, 0});
}

void storePixel(void* to, Bytes pixel) {
  std::memcpy(to, &pixel, sizeof(Color));
}

/// Whichever of the three neighbours is nearest to left + above - corner. Each lane holds one channel.
/// Every pixel waits for the one on its left, so this is arranged to have few steps after `left`: the corner
/// wins only in the middle third between the other two, and on either side of that the farther of them wins.
Words paeth(Words left, Words above, Words corner) {
  const Words low = left < above ? left : above;
  const Words high = left < above ? above : left;
  const Words place = (3 * corner - above) - left;
  const Words unlessLow = high > place ? corner : low;
  return place > low ? unlessLow : high;
}

/// Even channels go to lanes 0 and 1, odd ones to lanes 2 and 3, which needs no byte shuffle.
Words widen(Bytes pixel) {
  const auto pairs = reinterpret_cast<Pixels>(pixel);
  return reinterpret_cast<Words>(__builtin_shufflevector(pairs, pairs >> 8, 0, 4, 1, 5)) & 0xFF;
}

Bytes narrow(Words channels) {
  const auto pairs = reinterpret_cast<Pixels>(channels);
  return reinterpret_cast<Bytes>(pairs | __builtin_shufflevector(pairs, pairs, 1, 1, 1, 1) << 8);
}

template <Filter kFilter>
FRAMEGATE_WIDE_VECTORS void unfilter(const std::uint8_t* filtered, std::size_t channels, const Color* above,
                                     std::span<Color> row) {
  // Without an alpha channel, the fourth lane holds the next pixel's red until it is overwritten here.
  const Bytes opaque = loadPixel(channels == 3 ? &kBlack : &kTransparent);
  Bytes left{};
  Words wideLeft{};
  Words corner{};
  for (std::size_t x = 0; x < row.size(); ++x, filtered += channels) {
    Bytes pixel = loadPixel(filtered);
    const Bytes up = loadPixel(above + x);
    if constexpr (kFilter == kSub) pixel += left;
    if constexpr (kFilter == kUp) pixel += up;
    if constexpr (kFilter == kAverage) pixel += (left & up) + ((left ^ up) >> 1);
    if constexpr (kFilter == kPaeth) {
      // Adding bytes wraps at 256 by itself.
      const Words predicted = paeth(wideLeft, widen(up), corner);
      wideLeft =
          reinterpret_cast<Words>(reinterpret_cast<Bytes>(widen(pixel)) + reinterpret_cast<Bytes>(predicted));
      corner = widen(up);
      pixel = narrow(wideLeft);
    }
    left = pixel;
    storePixel(&row[x], pixel | opaque);
  }
}

}  // namespace

bool unfilterRow(const std::uint8_t* filtered, std::size_t channels, const Color* above,
                 std::span<Color> row) {
  const std::uint8_t* const bytes = filtered + 1;
  // Scaled and flat pictures repeat most rows: all of such a row's bytes are zero.
  if (*filtered == kUp && bytes[0] == 0 && std::memcmp(bytes, bytes + 1, row.size() * channels - 1) == 0 &&
      (channels == 4 || above->a == 255)) {
    std::memcpy(row.data(), above, row.size_bytes());
    return true;
  }
  if (*filtered == kNone && channels == sizeof(Color)) {
    std::memmove(row.data(), bytes, row.size_bytes());
    return true;
  }
  switch (*filtered) {
    case kNone: unfilter<kNone>(bytes, channels, above, row); return true;
    case kSub: unfilter<kSub>(bytes, channels, above, row); return true;
    case kUp: unfilter<kUp>(bytes, channels, above, row); return true;
    case kAverage: unfilter<kAverage>(bytes, channels, above, row); return true;
    case kPaeth: unfilter<kPaeth>(bytes, channels, above, row); return true;
    default: return false;
  }
}

void filterRow(std::span<const Color> row, const Color* above, std::uint8_t* filtered) {
  // Game art repeats whole pixels, which deflate finds best unfiltered.
  const bool repeats = above != nullptr && std::memcmp(row.data(), above, row.size_bytes()) == 0;
  *filtered = repeats ? kUp : kNone;
  if (!repeats) std::memcpy(filtered + 1, row.data(), row.size_bytes());
}

}  // namespace framegate

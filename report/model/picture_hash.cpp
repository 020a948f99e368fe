#include "report/model/picture_hash.hpp"

#include "report/model/content_hash.hpp"

namespace framegate {

std::string hashImage(const Image& image) {
  const std::uint64_t seed = static_cast<std::uint64_t>(image.size.width) << 32 | image.size.height;
  return contentHash(
      {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color)}, seed);
}

}  // namespace framegate

#include "engine/core/image.hpp"

namespace framegate {

Image::Image(Size extent, Color fill) : size(extent) {
  // Filling stores a struct of bytes one byte at a time, ten times slower than copying rows.
  const std::vector<Color> row(extent.width, fill);
  pixels.reserve(row.size() * extent.height);
  for (int y = 0; y < extent.height; ++y) pixels.insert(pixels.end(), row.begin(), row.end());
}

}  // namespace framegate

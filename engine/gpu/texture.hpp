#pragma once

#include "engine/core/image.hpp"
#include "engine/gpu/gl_object.hpp"

namespace framegate {

class Device;

enum class PixelFormat { Bgra8, HalfFloat };

constexpr int bytesPerPixel(PixelFormat format) {
  return format == PixelFormat::HalfFloat ? 8 : 4;
}

/// Refers to a texture without owning it.
struct TextureView {
  unsigned name = 0;
  Size size;
  bool operator==(const TextureView&) const = default;
};

/// Row 0 is the top of the picture.
class Texture {
 public:
  /// The contents start undefined.
  Texture(Device& device, Size size, PixelFormat format = PixelFormat::Bgra8);

  /// One counted upload, which premultiplies the image. Its top left goes to (x, y).
  void upload(const Image& image, int x = 0, int y = 0);
  /// Fills the whole texture from part of another, on the GPU.
  void copyFrom(TextureView source, int x, int y);
  void generateMipmaps();

  TextureView view() const { return {object_.name(), size_}; }

 private:
  void bind() const;

  Device* device_;
  GlObject object_{GlObject::Kind::Texture};
  Size size_;
};

}  // namespace framegate

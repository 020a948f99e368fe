#include "engine/gpu/texture.hpp"

#include <algorithm>
#include <array>

#include "engine/core/seeded_fault.hpp"
#include "engine/gpu/device.hpp"
#include "engine/gpu/gl.hpp"

namespace framegate {
namespace {

/// Premultiplied, in the order that llvmpipe's rectangle path needs.
struct Texel {
  std::uint8_t b;
  std::uint8_t g;
  std::uint8_t r;
  std::uint8_t a;
};

Texel premultiply(Color color) {
  const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
  if (color.a == 255 || FRAMEGATE_FAULT("straight-alpha-upload")) return {color.b, color.g, color.r, color.a};
  return {scaled(color.b), scaled(color.g), scaled(color.r), color.a};
}

}  // namespace

Texture::Texture(Device& device, Size size, PixelFormat format) : device_(&device), size_(size) {
  const DriverScope driver;
  const Stopwatch stopwatch(device.counters().uploadMs);
  bind();
  // Given an unsized format, Mesa stores the channels in the order of the data.
  const GLint storage = format == PixelFormat::HalfFloat ? GL_RGBA16F : GL_RGBA;
  glTexImage2D(GL_TEXTURE_2D, 0, storage, size.width, size.height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
  device.throwIfFailed();
}

void Texture::bind() const {
  const DriverScope driver;
  glBindTexture(GL_TEXTURE_2D, object_.name());
  // Without this, Mesa sets memory aside for mipmaps. Draws take their filter from a sampler object.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

void Texture::upload(const Image& image, int x, int y) {
  const DriverScope driver;
  GpuCounters& counters = device_->counters();
  const Stopwatch stopwatch(counters.uploadMs);
  bind();
  // In strips, so that a large image is never in memory a third time.
  std::array<Texel, kMaxImageSide> strip;
  const int width = image.size.width;
  const int stripRows = kMaxImageSide / width;
  for (int row = 0; row < image.size.height; row += stripRows) {
    const int rows = std::min(stripRows, image.size.height - row);
    const std::span pixels(&image.at(0, row), static_cast<std::size_t>(rows) * width);
    std::transform(pixels.begin(), pixels.end(), strip.begin(), premultiply);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y + row, width, rows, GL_BGRA, GL_UNSIGNED_BYTE, strip.data());
  }
  ++counters.textureUploads;
  counters.textureUploadBytes += std::ssize(image.pixels) * bytesPerPixel(PixelFormat::Bgra8);
}

void Texture::copyFrom(TextureView source, int x, int y) {
  const DriverScope driver;
  const Stopwatch stopwatch(device_->counters().uploadMs);
  const GlObject framebuffer(GlObject::Kind::Framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.name());
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source.name, 0);
  bind();
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, x, y, size_.width, size_.height);
}

void Texture::generateMipmaps() {
  const DriverScope driver;
  const Stopwatch stopwatch(device_->counters().uploadMs);
  bind();
  // On Mesa 22, mipmaps that are made while llvmpipe's threads have other work sometimes round another way.
  glFinish();
  glGenerateMipmap(GL_TEXTURE_2D);
  glFinish();
}

}  // namespace framegate

#include "engine/gpu/render_target.hpp"

#include <algorithm>

#include "engine/gpu/device.hpp"
#include "engine/gpu/gl.hpp"

namespace framegate {
namespace {

void blit(GLuint from, GLuint to, const PixelRect& area) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glDisable(GL_SCISSOR_TEST);
  const int right = area.x + area.width;
  const int bottom = area.y + area.height;
  glBlitFramebuffer(area.x, area.y, right, bottom, area.x, area.y, right, bottom, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

Color straighten(Color premultiplied) {
  const int alpha = premultiplied.a;
  if (alpha == 0) return kTransparent;
  const auto channel = [&](int value) {
    return static_cast<std::uint8_t>(std::min((value * 255 + alpha / 2) / alpha, 255));
  };
  return {channel(premultiplied.r), channel(premultiplied.g), channel(premultiplied.b), premultiplied.a};
}

}  // namespace

RenderTarget::RenderTarget(Device& device, const TargetDescription& description)
    : description_(description), texture_(device, description.size, description.format) {
  const DriverScope driver;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture().name, 0);
  if (description.multisampled) {
    samples_ = makeRenderbuffer(description.format == PixelFormat::HalfFloat ? GL_RGBA16F : GL_RGBA8);
    samplesFramebuffer_ = GlObject(GlObject::Kind::Framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, samplesFramebuffer_.name());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples_.name());
  }
  device.throwIfFailed();
}

GlObject RenderTarget::makeRenderbuffer(unsigned format) const {
  const DriverScope driver;
  GlObject renderbuffer(GlObject::Kind::Renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, description_.multisampled ? kSamples : 0, format,
                                   description_.size.width, description_.size.height);
  return renderbuffer;
}

unsigned RenderTarget::drawnFramebuffer() const {
  return description_.multisampled ? samplesFramebuffer_.name() : framebuffer_.name();
}

void RenderTarget::bind(const PixelRect& clip) const {
  const DriverScope driver;
  glBindFramebuffer(GL_FRAMEBUFFER, drawnFramebuffer());
  if (clip == whole()) {
    glDisable(GL_SCISSOR_TEST);
  } else {
    glEnable(GL_SCISSOR_TEST);
    glScissor(clip.x, clip.y, clip.width, clip.height);
  }
}

void RenderTarget::clear(Color color) const {
  const DriverScope driver;
  bind(whole());
  const auto unit = [](int channel) { return static_cast<float>(channel) / 255; };
  const float alpha = unit(color.a);
  glClearColor(unit(color.r) * alpha, unit(color.g) * alpha, unit(color.b) * alpha, alpha);
  glClear(GL_COLOR_BUFFER_BIT);
}

void RenderTarget::clearDepth() const {
  const DriverScope driver;
  bind(whole());
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void RenderTarget::setDepth(bool attached) {
  const DriverScope driver;
  if (attached == depthAttached_) return;
  if (!depth_) depth_ = makeRenderbuffer(GL_DEPTH_COMPONENT24);
  glBindFramebuffer(GL_FRAMEBUFFER, drawnFramebuffer());
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                            attached ? depth_.name() : 0);
  depthAttached_ = attached;
}

void RenderTarget::copyTo(const RenderTarget& other, const PixelRect& area) const {
  const DriverScope driver;
  blit(drawnFramebuffer(), other.drawnFramebuffer(), area);
}

void RenderTarget::resolve() const {
  const DriverScope driver;
  if (description_.multisampled) blit(samplesFramebuffer_.name(), framebuffer_.name(), whole());
}

Image RenderTarget::read(bool opaque) const {
  const DriverScope driver;
  resolve();
  Image image(description_.size);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  // In the stored order the driver copies rows; in any other it compiles a conversion.
  glReadPixels(0, 0, image.size.width, image.size.height, GL_BGRA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (Color& pixel : image.pixels) {
    pixel = {pixel.b, pixel.g, pixel.r, opaque ? std::uint8_t{255} : pixel.a};
    if (pixel.a != 255) pixel = straighten(pixel);
  }
  return image;
}

std::int64_t RenderTarget::bytes() const {
  const int surfaces = 1 + (description_.multisampled ? kSamples : 0);
  return std::int64_t{description_.size.width} * description_.size.height *
         bytesPerPixel(description_.format) * surfaces;
}

}  // namespace framegate

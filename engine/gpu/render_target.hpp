#pragma once

#include <cstdint>

#include "engine/core/image.hpp"
#include "engine/gpu/texture.hpp"

namespace framegate {

struct TargetDescription {
  Size size;
  PixelFormat format = PixelFormat::Bgra8;
  bool multisampled = false;
};

/// A surface to draw into and then sample. Row 0 is the top, so clip space's y = -1 is too.
/// Each operation changes which framebuffer is bound and the scissor rectangle: `bind` before drawing.
class RenderTarget {
 public:
  static constexpr int kSamples = 4;

  RenderTarget(Device& device, const TargetDescription& description);

  /// Later draws go here, inside `clip`.
  void bind(const PixelRect& clip) const;
  void clear(Color color) const;
  void clearDepth() const;
  /// A depth buffer keeps llvmpipe off its rectangle path, so attach one only while it is needed.
  void setDepth(bool attached);

  /// Copies an area to the same place in `other`, averaging the samples if only this one has several.
  void copyTo(const RenderTarget& other, const PixelRect& area) const;
  /// Brings the texture up to date with the multisampled surface, if there is one.
  void resolve() const;
  /// With straight alpha; or, if `opaque`, as it would look over black.
  Image read(bool opaque) const;

  TextureView texture() const { return texture_.view(); }
  const TargetDescription& description() const { return description_; }
  PixelRect whole() const { return {0, 0, description_.size.width, description_.size.height}; }
  /// Of its colour surfaces.
  std::int64_t bytes() const;

 private:
  unsigned drawnFramebuffer() const;
  GlObject makeRenderbuffer(unsigned format) const;

  TargetDescription description_;
  Texture texture_;
  GlObject framebuffer_{GlObject::Kind::Framebuffer};
  GlObject samples_;
  GlObject samplesFramebuffer_;
  GlObject depth_;
  bool depthAttached_ = false;
};

}  // namespace framegate

#pragma once

#include "engine/scene/content.hpp"

namespace framegate {

/// A sprite that shows a rectangle of its image.
class ImagePart : public CopyableContent<ImagePart> {
 public:
  ImagePart(ImageId image, const PixelRect& source) : image_(image), source_(source) {}

  Area bounds() const override { return areaOf({0, 0, source_.width, source_.height}); }
  void emit(const Emission& emission, DrawList& list) override {
    list.addQuad({image_, source_, bounds(), emission.placement, emission.flips}, emission.paint);
  }

 private:
  ImageId image_;
  PixelRect source_;
};

}  // namespace framegate

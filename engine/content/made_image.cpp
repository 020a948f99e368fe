#include "engine/content/made_image.hpp"

#include <utility>

#include "engine/core/error.hpp"

namespace framegate {

MadeImage::MadeImage(std::shared_ptr<const Image> original, std::string name, Resources& resources)
    : original_(std::move(original)), name_(std::move(name)), resources_(resources) {}

MadeImage::~MadeImage() {
  forget();
}

void MadeImage::forget() {
  if (image_ != ImageId::None) resources_.removeImage(std::exchange(image_, ImageId::None));
}

std::unique_ptr<Content> MadeImage::clone() const {
  return std::make_unique<MadeImage>(original_, name_, resources_);
}

void MadeImage::resetTo(const Content& /*fresh*/) {
  if (std::exchange(fill_, std::nullopt)) forget();
}

Area MadeImage::bounds() const {
  return areaOf({0, 0, original_->size.width, original_->size.height});
}

void MadeImage::emit(const Emission& emission, DrawList& list) {
  if (image_ == ImageId::None) {
    image_ = resources_.addImage(fill_ ? std::make_shared<const Image>(original_->size, *fill_) : original_,
                                 name_);
  }
  list.addQuad(wholeImage(image_, size(), emission.placement, emission.flips), emission.paint);
}

std::span<const std::string_view> MadeImage::properties() const {
  static constexpr std::array<std::string_view, 1> kNames{"fill"};
  return kNames;
}

PropertyValue MadeImage::get(std::string_view /*property*/) const {
  return fill_ ? toHex(*fill_) : PropertyValue{};
}

void MadeImage::set(std::string_view /*property*/, const PropertyValue& value) {
  fill_ = parseColor(asText(value));
  if (!fill_) fail("expected a colour such as \"#ff8040\"");
  forget();
}

}  // namespace framegate

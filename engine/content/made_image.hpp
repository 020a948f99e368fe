#pragma once

#include "engine/scene/content.hpp"

namespace framegate {

/// A sprite whose image is derived at run time. Each node built makes a new one, and frees it when it is
/// destroyed. The texture cache goes by identity, so each is uploaded, however like the last it looks.
class MadeImage final : public Content {
 public:
  MadeImage(std::shared_ptr<const Image> original, std::string name, Resources& resources);
  ~MadeImage() override;
  MadeImage(const MadeImage&) = delete;
  MadeImage& operator=(const MadeImage&) = delete;

  std::unique_ptr<Content> clone() const override;
  void resetTo(const Content& fresh) override;
  Area bounds() const override;
  void emit(const Emission& emission, DrawList& list) override;

  /// "fill" paints the whole image in one colour.
  std::span<const std::string_view> properties() const override;
  PropertyValue get(std::string_view property) const override;
  void set(std::string_view property, const PropertyValue& value) override;

  const std::string& name() const { return name_; }
  std::size_t bytes() const { return original_->pixels.size() * sizeof(Color); }

 private:
  void forget();

  std::shared_ptr<const Image> original_;
  std::string name_;
  Resources& resources_;
  std::optional<Color> fill_;
  ImageId image_ = ImageId::None;  ///< Made by the first draw.
};

}  // namespace framegate

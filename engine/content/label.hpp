#pragma once

#include <optional>

#include "engine/assets/font/text_layout.hpp"
#include "engine/scene/content.hpp"

namespace framegate {

inline constexpr std::size_t kMaxLabelBytes = 65536;
inline constexpr double kLargestLabelValue = 1e15;

/// A font whose pages the renderer knows.
struct LoadedFont {
  LoadedFont(Font source, bool fromOutlines, const std::string& name, Resources& resources);

  Font font;  ///< Its pages have moved to `pages`.
  std::vector<ImageId> pages;
  bool isVector;               ///< Rasterized from outlines with soft edges.
  int partialAlphaLevels = 0;  ///< The distinct alphas between clear and opaque on its pages.
};

/// Text, a quad a glyph. The first "{}" in it shows `value` as a whole number.
class Label : public CopyableContent<Label> {
 public:
  struct Desc {
    std::string text;
    double size = 1;  ///< A ratio to the font's own.
    TextAlign align = TextAlign::Left;
    std::optional<double> value;
    double countPerSecond = 0;  ///< How fast `value` rises.
  };

  /// The font must outlive the label and its clones. Throws Error if it lacks a character.
  Label(const LoadedFont& font, Desc desc);
  const Desc& desc() const { return desc_; }
  const LoadedFont& font() const { return *font_; }

  std::unique_ptr<Content> clone() const override;
  Area bounds() const override;
  glm::vec2 size() const override;
  bool advance(const UpdateStep& step) override;
  void emit(const Emission& emission, DrawList& list) override;
  std::size_t mostItems() const override;
  std::span<const std::string_view> properties() const override;
  PropertyValue get(std::string_view property) const override;
  void set(std::string_view property, const PropertyValue& value) override;
  void observe(const Emission& emission, Observer& observer) const override;

 private:
  std::int64_t shownValue() const;
  void arrange();

  const LoadedFont* font_;
  Desc desc_;
  std::string shown_;
  TextLayout layout_;
};

}  // namespace framegate

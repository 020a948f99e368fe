#include "engine/content/label.hpp"

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>

#include "engine/content/pages.hpp"
#include "engine/core/error.hpp"

namespace framegate {
namespace {

constexpr std::array<std::string_view, 4> kProperties{"text", "value", "size", "partialAlphaLevels"};
constexpr std::string_view kValueMark = "{}";
/// Room for a number, or for a text to grow a little, without allocating.
constexpr std::size_t kSpareBytes = 24;

int countPartialAlphas(const std::vector<Image>& pages) {
  std::bitset<256> seen;
  for (const Image& page : pages) {
    for (const Color pixel : page.pixels) seen[pixel.a] = true;
  }
  return static_cast<int>(seen.reset(0).reset(255).count());
}

}  // namespace

LoadedFont::LoadedFont(Font source, bool fromOutlines, const std::string& name, Resources& resources)
    : font(std::move(source)), isVector(fromOutlines), partialAlphaLevels(countPartialAlphas(font.pages)) {
  pages = addPages(std::move(font.pages), name, resources);
}

Label::Label(const LoadedFont& font, Desc desc) : font_(&font), desc_(std::move(desc)) {
  arrange();
}

std::unique_ptr<Content> Label::clone() const {
  auto copy = std::make_unique<Label>(*this);
  copy->desc_.text.reserve(mostItems());
  copy->shown_.reserve(mostItems());
  copy->layout_.glyphs.reserve(mostItems());
  return copy;
}

std::int64_t Label::shownValue() const {
  return std::llround(desc_.value.value_or(0));
}

void Label::arrange() {
  if (desc_.text.size() > kMaxLabelBytes) fail("the text is past the limit of {} bytes", kMaxLabelBytes);
  shown_ = desc_.text;
  if (const std::size_t mark = shown_.find(kValueMark); desc_.value && mark != std::string::npos) {
    std::array<char, kSpareBytes> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), shownValue()).ptr;
    shown_.replace(mark, kValueMark.size(), std::string_view(digits.data(), end));
  }
  layout_.arrange(font_->font, shown_, desc_.align);
}

Area Label::bounds() const {
  // The same overhang on opposite sides, so that it holds when the label is flipped.
  const PixelRect& ink = layout_.ink;
  const int overX = std::max({0, -ink.x, ink.x + ink.width - layout_.size.width});
  const int overY = std::max({0, -ink.y, ink.y + ink.height - layout_.size.height});
  const glm::vec2 overhang = glm::vec2(overX, overY) * static_cast<float>(desc_.size);
  return {-overhang.x, -overhang.y, size().x + 2 * overhang.x, size().y + 2 * overhang.y};
}

glm::vec2 Label::size() const {
  return glm::dvec2(layout_.size.width, layout_.size.height) * desc_.size;
}

bool Label::advance(const UpdateStep& step) {
  if (desc_.countPerSecond == 0) return false;
  const std::int64_t before = shownValue();
  desc_.value = desc_.value.value_or(0) + desc_.countPerSecond * step.seconds;
  if (shownValue() == before) return false;
  arrange();
  return true;
}

void Label::emit(const Emission& emission, DrawList& list) {
  Quad quad{.placement = mirrored(emission.placement, emission.flips, size())};
  quad.placement.xAxis *= desc_.size;
  quad.placement.yAxis *= desc_.size;
  for (const PlacedGlyph& glyph : layout_.glyphs) {
    quad.image = font_->pages[glyph.page];
    quad.source = glyph.area;
    quad.area = areaOf({glyph.x, glyph.y, glyph.area.width, glyph.area.height});
    list.addQuad(quad, emission.paint);
  }
}

std::size_t Label::mostItems() const {
  return desc_.text.size() + kSpareBytes;
}

std::span<const std::string_view> Label::properties() const {
  return kProperties;
}

PropertyValue Label::get(std::string_view property) const {
  if (property == "text") return shown_;
  if (property == "value") return desc_.value.value_or(0);
  if (property == "size") return desc_.size;
  return static_cast<double>(font_->partialAlphaLevels);
}

void Label::set(std::string_view property, const PropertyValue& value) {
  if (property == "text") {
    desc_.text = asText(value);
  } else if (property == "value") {
    desc_.value = asNumber(value, -kLargestLabelValue, kLargestLabelValue);
  } else if (property == "size") {
    desc_.size = asNumber(value, 0, kMaxImageSide);
  } else {
    Content::set(property, value);
  }
  arrange();
}

void Label::observe(const Emission& /*emission*/, Observer& observer) const {
  if (!font_->isVector) {
    if (desc_.size < 1 || desc_.size != std::floor(desc_.size))
      observer.note("bitmap-text-size", {{"size", desc_.size}});
  } else if (observer.upscale > 1 && observer.settings.textureFilter == TextureFilter::Nearest &&
             !observer.settings.antiAlias && font_->partialAlphaLevels > 0) {
    observer.note("soft-text", {{"levels", static_cast<double>(font_->partialAlphaLevels)}});
  }
}

}  // namespace framegate

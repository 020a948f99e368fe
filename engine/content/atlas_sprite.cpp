#include "engine/content/atlas_sprite.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <utility>

#include "engine/content/pages.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {
namespace {

constexpr std::array<std::string_view, 2> kProperties{"frame", "animation"};

/// Whether another frame lies less than `reach` texels from this one.
bool hasNeighbour(const Atlas& atlas, const AtlasFrame& frame, int reach) {
  const PixelRect& own = frame.area;
  return std::ranges::any_of(atlas.frames, [&](const AtlasFrame& other) {
    const PixelRect& area = other.area;
    return other.page == frame.page && area != own && area.x < own.x + own.width + reach &&
           own.x < area.x + area.width + reach && area.y < own.y + own.height + reach &&
           own.y < area.y + area.height + reach;
  });
}

}  // namespace

LoadedAtlas::LoadedAtlas(Atlas source, const std::string& name, Resources& resources)
    : atlas(std::move(source)) {
  pages = addPages(std::move(atlas.pages), name, resources);
}

void AtlasSprite::show(int frame) {
  playing_ = nullptr;
  frame_ = frame;
}

void AtlasSprite::play(std::string_view animation) {
  const auto& entry = findNamed(sheet_->atlas.animations, "animation", animation);
  if (playing_ == &entry) return;
  playing_ = &entry;
  elapsedMs_ = 0;
  frame_ = entry.second.frameAt(0);
}

Area AtlasSprite::bounds() const {
  return areaOf({0, 0, frame().original.width, frame().original.height});
}

bool AtlasSprite::advance(const UpdateStep& step) {
  if (playing_ == nullptr) return false;
  elapsedMs_ += step.seconds * 1000;
  const int shown = std::exchange(frame_, playing_->second.frameAt(elapsedMs_));
  return shown != frame_;
}

void AtlasSprite::emit(const Emission& emission, DrawList& list) {
  const AtlasFrame& shown = frame();
  if (shown.area.width == 0 || shown.area.height == 0) return;
  // A flip mirrors the whole original picture, so the trimmed part moves to the other side.
  PixelRect place = shown.trimmed;
  if (emission.flips.horizontal) place.x = shown.original.width - place.x - place.width;
  if (emission.flips.vertical) place.y = shown.original.height - place.y - place.height;
  const Flips flips{emission.flips.horizontal, emission.flips.vertical != shown.rotated, shown.rotated};
  list.addQuad({sheet_->pages[shown.page], shown.area, areaOf(place), emission.placement, flips},
               emission.paint);
}

std::span<const std::string_view> AtlasSprite::properties() const {
  return kProperties;
}

PropertyValue AtlasSprite::get(std::string_view property) const {
  if (property == "frame") return static_cast<double>(frame_);
  return playing_ != nullptr ? playing_->first : std::string();
}

void AtlasSprite::set(std::string_view property, const PropertyValue& value) {
  if (property == "animation") {
    asText(value).empty() ? show(frame_) : play(asText(value));
  } else if (std::holds_alternative<std::string>(value)) {
    show(findNamed(sheet_->atlas.frameNames, "frame", asText(value)).second);
  } else {
    show(static_cast<int>(asNumber(value, 0, static_cast<double>(sheet_->atlas.frames.size() - 1))));
  }
}

void AtlasSprite::observe(const Emission& emission, Observer& observer) const {
  const float scale = std::min(glm::length(emission.placement.xAxis), glm::length(emission.placement.yAxis));
  if (observer.settings.textureFilter != TextureFilter::LinearMipmap || scale >= 1 || scale <= 0) return;
  // One texel of the smaller of the two levels read spans this many of the art's.
  const int span =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(std::min(1 / scale, 1e4F)))));
  const PixelRect& area = frame().area;
  const bool underEffect = !emission.paint.effects.empty();
  const bool offGrid = ((area.x | area.y | area.width | area.height) & (span - 1)) != 0;
  if ((underEffect || offGrid) && hasNeighbour(sheet_->atlas, frame(), span - 1)) {
    observer.note("atlas-bleed", {{"cause", std::string(underEffect ? "effect" : "grid")}});
  }
}

}  // namespace framegate

#include "engine/codec/image_file.hpp"
#include "engine/content/atlas_sprite.hpp"
#include "engine/content/pattern.hpp"
#include "harness/scene/kinds.hpp"
#include "harness/scene/scene_spec.hpp"

namespace framegate {
namespace {

constexpr double kLargestOffset = 1e9;
constexpr int kLargestPatternSide = 1 << 20;

struct AtlasAsset : Asset {
  explicit AtlasAsset(LoadedAtlas loaded) : sheet(std::move(loaded)) {}
  LoadedAtlas sheet;
};

Atlas readGrid(const JsonValue& entry, const JsonValue& grid) {
  const auto sides = grid.items(2);
  const GridDesc desc{.cell = {sides[0].integer(1, kMaxImageSide), sides[1].integer(1, kMaxImageSide)},
                      .margin = entry.integerOr("margin", 0, 0, kMaxImageSide),
                      .spacing = entry.integerOr("spacing", 0, 0, kMaxImageSide)};
  return entry.at("atlas").readNamedFile(
      [&](const Path& file) { return makeGridAtlas(readImage(file), desc, file); });
}

Animation readAnimation(const JsonValue& entry, const Atlas& atlas) {
  entry.allowKeys({"frames", "frameMs", "loop"});
  Animation animation{.loops = entry.booleanOr("loop", true)};
  for (const JsonValue& name : entry.at("frames").items()) {
    const int frame = findFrame(atlas, name);
    animation.append(frame, entry.numberOr("frameMs", atlas.frames[frame].durationMs, 1, kLongestFrameMs));
  }
  if (animation.steps.empty()) entry.at("frames").fail("an animation needs a frame");
  return animation;
}

std::unique_ptr<Asset> readAtlasAsset(const JsonValue& entry, SceneReading& reading) {
  const JsonValue file = entry.at("atlas");
  const auto grid = entry.find("grid");
  if (!grid && (entry.find("margin") || entry.find("spacing"))) entry.fail("margin and spacing need a grid");
  Atlas atlas =
      grid ? readGrid(entry, *grid) : file.readNamedFile([](const Path& named) { return readAtlas(named); });
  if (const auto animations = entry.find("animations")) {
    for (const auto& [name, animation] : animations->members()) {
      atlas.animations[std::string(name)] = readAnimation(animation, atlas);
    }
  }
  return std::make_unique<AtlasAsset>(
      LoadedAtlas(std::move(atlas), reading.assetName(), reading.resources()));
}

bool showsAtlas(const NodeKeys& node, SceneReading& reading) {
  const JsonValue image = node.at("image");
  if (node.find("frame") || node.find("animation")) return true;
  const auto asset =
      image.isString() ? reading.spec().assets.find(image.string()) : reading.spec().assets.end();
  return asset != reading.spec().assets.end() && asset->second->kind == "atlas";
}

void readAtlasSprite(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  const LoadedAtlas& sheet = reading.asset<AtlasAsset>(node.at("image"), "atlas").sheet;
  auto sprite = std::make_shared<AtlasSprite>(sheet);
  const auto frame = node.find("frame");
  if (frame) sprite->show(findFrame(sheet.atlas, *frame));
  if (const auto animation = node.find("animation")) {
    if (frame) frame->fail("a sprite has a frame or an animation, not both");
    animation->attribute([&] { sprite->play(animation->string()); });
  }
  prefab.content = std::move(sprite);
}

glm::dvec2 pairOrZero(const std::optional<JsonValue>& value) {
  return value ? readPair(*value, -kLargestOffset, kLargestOffset) : glm::dvec2(0);
}

void readPattern(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  const LoadedImage& image = reading.asset<ImageAsset>(node.at("image"), "image").image;
  prefab.content =
      std::make_shared<Pattern>(Pattern::Desc{.image = image.id,
                                              .tile = image.pixels->size,
                                              .size = {node.at("width").integer(1, kLargestPatternSide),
                                                       node.at("height").integer(1, kLargestPatternSide)},
                                              .offset = pairOrZero(node.find("offset")),
                                              .scroll = pairOrZero(node.find("scroll"))});
}

}  // namespace

AssetKind atlasAssetKind() {
  return {"atlas", {"grid", "margin", "spacing", "animations"}, readAtlasAsset};
}

NodeKind atlasSpriteNodeKind() {
  return {"sprite", {"image", "frame", "animation"}, readAtlasSprite, showsAtlas};
}

NodeKind patternNodeKind() {
  return {"pattern", {"image", "width", "height", "offset", "scroll"}, readPattern};
}

}  // namespace framegate

#include "engine/content/image_part.hpp"
#include "engine/content/made_image.hpp"
#include "engine/content/outline_shape.hpp"
#include "engine/content/particle_emitter.hpp"
#include "harness/scene/fields.hpp"
#include "harness/scene/kinds.hpp"

namespace framegate {
namespace {

/// Filling a concave polygon takes time that grows faster than its points.
constexpr std::size_t kMaxPoints = 1024;
constexpr int kMaxMadeImageSide = 4096;

void readOutline(const NodeKeys& node, bool closed, Prefab& prefab) {
  const JsonValue list = node.at("points");
  std::vector<glm::vec2> points;
  for (const JsonValue& point : list.items()) {
    point.items(2);
    points.emplace_back(readPair(point, -kMaxCoordinate, kMaxCoordinate));
  }
  const std::size_t fewest = closed ? 3 : 2;
  if (points.size() < fewest || points.size() > kMaxPoints) {
    list.fail(fmt::format("expected {} to {} points, found {}", fewest, kMaxPoints, points.size()));
  }
  const auto stroke = node.find("stroke");
  const double width = stroke ? stroke->number(0, kMaxCoordinate) : (closed ? 0 : 1);
  if (const auto color = node.find("color")) prefab.node.color = readColor(*color);
  prefab.content = std::make_shared<OutlineShape>(std::move(points), closed, static_cast<float>(width));
}

void readEmitter(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  EmitterSettings settings;
  const JsonValue image = node.at("image");
  settings.image = spriteImageNamed(image.string(), image, reading);
  if (const auto capacity = node.find("capacity")) settings.capacity = capacity->integer(1, kMaxParticles);
  if (const auto rate = node.find("rate")) settings.rate = rate->number(0, kMaxCoordinate);
  if (const auto life = node.find("particleMs")) settings.lifeMs = readPair(*life, 1, kMaxCoordinate);
  if (const auto speed = node.find("speed")) settings.speed = readPair(*speed, 0, kMaxCoordinate);
  if (const auto angle = node.find("angle"))
    settings.angle = readPair(*angle, -kMaxCoordinate, kMaxCoordinate);
  if (const auto gravity = node.find("gravity"))
    settings.gravity = readPair(*gravity, -kMaxCoordinate, kMaxCoordinate);
  if (const auto fade = node.find("fade")) settings.fade = fade->boolean();
  const auto seed = node.find("seed");
  settings.seed = seed ? static_cast<std::uint64_t>(seed->integer(0)) : reading.seedOf(node.json());
  prefab.content = std::make_shared<ParticleEmitter>(settings);
}

void readImagePart(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  const LoadedImage& image = reading.asset<ImageAsset>(node.at("image"), "image").image;
  const Size size = image.pixels->size;
  const std::vector<JsonValue> items = node.at("source").items(4);
  const int x = items[0].integer(0, size.width - 1);
  const int y = items[1].integer(0, size.height - 1);
  prefab.content = std::make_shared<ImagePart>(
      image.id, PixelRect{x, y, items[2].integer(1, size.width - x), items[3].integer(1, size.height - y)});
}

void readMadeImage(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  const JsonValue recipe = node.at("makeImage");
  if (const auto original = recipe.find("copyOf")) {
    recipe.allowKeys({"copyOf"});
    const auto& asset = reading.asset<ImageAsset>(*original, "image");
    prefab.content =
        std::make_shared<MadeImage>(asset.image.pixels, "copy of " + asset.name, reading.resources());
    return;
  }
  recipe.allowKeys({"copyOf", "width", "height", "fill"});
  const Size size{recipe.at("width").integer(1, kMaxMadeImageSide),
                  recipe.at("height").integer(1, kMaxMadeImageSide)};
  const auto fill = recipe.find("fill");
  prefab.content =
      std::make_shared<MadeImage>(std::make_shared<const Image>(size, fill ? readColor(*fill) : kWhite),
                                  "made image", reading.resources());
}

}  // namespace

NodeKind polygonNodeKind() {
  return {"polygon", {"points", "stroke", "color"}, [](const NodeKeys& node, SceneReading&, Prefab& prefab) {
            readOutline(node, true, prefab);
          }};
}

NodeKind lineNodeKind() {
  return {"line", {"points", "stroke", "color"}, [](const NodeKeys& node, SceneReading&, Prefab& prefab) {
            readOutline(node, false, prefab);
          }};
}

NodeKind emitterNodeKind() {
  return {"emitter",
          {"image", "capacity", "rate", "particleMs", "speed", "angle", "gravity", "fade", "seed"},
          readEmitter};
}

NodeKind imagePartNodeKind() {
  return {"sprite", {"image", "source"}, readImagePart, [](const NodeKeys& node, SceneReading&) {
            return node.find("source").has_value();
          }};
}

NodeKind madeImageNodeKind() {
  return {"sprite", {"makeImage"}, readMadeImage, [](const NodeKeys& node, SceneReading&) {
            return node.find("makeImage").has_value();
          }};
}

}  // namespace framegate

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/color_space.hpp>

#include "engine/content/model_view.hpp"
#include "engine/core/error.hpp"
#include "harness/scene/kinds.hpp"

namespace framegate {
namespace {

constexpr double kFarthest = 1e7;
constexpr int kMaxInstances = 1'000'000;

struct ModelAsset : Asset {
  explicit ModelAsset(LoadedModel source) : loaded(std::move(source)) {}

  void observe(Observer& observer) const override {
    for (const std::string& feature : loaded.model->notDrawn) {
      observer.note("not-drawn", {{"feature", feature}}, name + ": " + feature);
    }
  }

  LoadedModel loaded;
};

float readLength(const JsonValue& value) {
  return static_cast<float>(value.number(-kFarthest, kFarthest));
}

glm::vec3 readVector(const JsonValue& value) {
  const auto items = value.items(3);
  return {readLength(items[0]), readLength(items[1]), readLength(items[2])};
}

glm::vec3 readScale(const JsonValue& value) {
  return value.isNumber() ? glm::vec3(readLength(value)) : readVector(value);
}

glm::vec4 readDisplayedColor(const JsonValue& value) {
  const Color color = readColor(value);
  return glm::vec4(color.r, color.g, color.b, color.a) / 255.0F;
}

glm::vec4 readLinearColor(const JsonValue& value) {
  return glm::convertSRGBToLinear(readDisplayedColor(value));
}

PerspectiveCamera readCamera(const JsonValue& entry) {
  entry.allowKeys({"position", "target", "fov", "near", "far"});
  PerspectiveCamera camera{.position = readVector(entry.at("position"))};
  if (const auto target = entry.find("target")) camera.target = readVector(*target);
  camera.fovDegrees = static_cast<float>(entry.numberOr("fov", camera.fovDegrees, 1, 179));
  camera.nearPlane = static_cast<float>(entry.numberOr("near", camera.nearPlane, 1 / kFarthest, kFarthest));
  camera.farPlane = static_cast<float>(entry.numberOr("far", camera.farPlane, 0, kFarthest));
  if (camera.farPlane <= camera.nearPlane) entry.fail("far must lie beyond near");
  const glm::vec3 forward = camera.target - camera.position;
  if (forward == glm::vec3(0)) entry.fail("the camera stands on its target");
  if (forward.x == 0 && forward.z == 0) camera.up = {0, 0, -1};
  return camera;
}

DirectionalLight readLight(const JsonValue& entry) {
  entry.allowKeys({"direction", "color", "ambient"});
  DirectionalLight light;
  if (const auto direction = entry.find("direction")) light.direction = readVector(*direction);
  if (light.direction == glm::vec3(0)) entry.fail("the light has no direction");
  if (const auto color = entry.find("color")) light.color = readLinearColor(*color);
  light.ambient = static_cast<float>(entry.numberOr("ambient", light.ambient, 0, 1));
  return light;
}

Fog readFog(const JsonValue& entry) {
  entry.allowKeys({"color", "near", "far"});
  const Fog fog{readDisplayedColor(entry.at("color")), readLength(entry.at("near")),
                readLength(entry.at("far"))};
  if (fog.end <= fog.start) entry.fail("far must lie beyond near");
  return fog;
}

MeshInstance readInstance(const NodeKeys& keys, glm::vec3 place, ModelView::Desc& desc) {
  if (const auto position = keys.find("position")) place += readVector(*position);
  MeshInstance instance{.transform = glm::translate(glm::mat4(1), place)};
  if (const auto yaw = keys.find("yaw")) {
    instance.transform = glm::rotate(instance.transform, glm::radians(readLength(*yaw)), {0, 1, 0});
  }
  if (const auto size = keys.find("size"))
    instance.transform = glm::scale(instance.transform, readScale(*size));
  if (const auto color = keys.find("color")) {
    instance.color = readLinearColor(*color);
    desc.instanceColors = true;
  }
  if (const auto data = keys.find("data")) {
    const auto items = data->items(4);
    for (int i = 0; i < 4; ++i) instance.data[i] = readLength(items[i]);
    desc.instanceData = true;
  }
  return instance;
}

/// One instance, or `count` of them in rows on the ground, around `position`.
void readInstances(const JsonValue& entry, ModelView::Desc& desc) {
  entry.allowKeys({"count", "columns", "spacing", "position", "yaw", "size", "color", "data"});
  const int count = entry.integerOr("count", 1, 1, kMaxInstances);
  if (std::ssize(desc.instances) + count > kMaxInstances) {
    entry.fail(fmt::format("past the limit of {} instances", kMaxInstances));
  }
  const int columns = entry.integerOr("columns", static_cast<int>(std::ceil(std::sqrt(count))), 1, count);
  const int rows = (count + columns - 1) / columns;
  const auto spacing = static_cast<float>(entry.numberOr("spacing", 2, 0, kFarthest));
  const glm::vec3 middle = glm::vec3(columns - 1, 0, rows - 1) / 2.0F;
  NodeKeys keys(entry);
  for (int copy = 0; copy < count; ++copy) {
    keys.moveToCopy(copy);
    const glm::vec3 cell(copy % columns, 0, copy / columns);
    desc.instances.push_back(readInstance(keys, (cell - middle) * spacing, desc));
  }
}

void readMesh(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  const LoadedModel& model = reading.asset<ModelAsset>(node.at("model"), "model").loaded;
  const Size design = reading.app().scaling.design;
  ModelView::Desc desc{.view = {design.width, design.height}};
  if (const auto width = node.find("width"))
    desc.view.x = static_cast<float>(width->integer(1, kMaxImageSide));
  if (const auto height = node.find("height"))
    desc.view.y = static_cast<float>(height->integer(1, kMaxImageSide));
  if (const auto camera = node.find("camera")) desc.camera = readCamera(*camera);
  if (const auto light = node.find("light")) desc.light = readLight(*light);
  if (const auto lit = node.find("lit")) desc.lit = lit->boolean();
  if (const auto fog = node.find("fog")) desc.fog = readFog(*fog);
  if (const auto shadow = node.find("shadow")) desc.groundShadow = shadow->boolean();
  if (const auto position = node.find("position")) desc.position = readVector(*position);
  if (const auto size = node.find("size")) desc.scale = readScale(*size);
  if (const auto yaw = node.find("yaw")) desc.yaw = readLength(*yaw);
  if (const auto turn = node.find("turn")) desc.turn = readLength(*turn);
  if (const auto color = node.find("surface")) desc.color = readLinearColor(*color);
  if (const auto instances = node.find("instances")) {
    for (const JsonValue& entry : instances->items()) readInstances(entry, desc);
    if (desc.instances.empty()) instances->fail("the list is empty");
  }
  prefab.content = node.json().attribute([&] { return std::make_shared<ModelView>(model, std::move(desc)); });
}

std::unique_ptr<Asset> readModelAsset(const JsonValue& entry, SceneReading& reading) {
  const JsonValue file = entry.at("model");
  return std::make_unique<ModelAsset>(
      LoadedModel(file.readNamedFile(readModel), reading.assetName(), reading.resources()));
}

}  // namespace

AssetKind modelAssetKind() {
  return {"model", {}, readModelAsset};
}

NodeKind meshNodeKind() {
  return {"mesh",
          {"model", "width", "height", "camera", "light", "lit", "fog", "shadow", "position", "size", "yaw",
           "turn", "surface", "instances"},
          readMesh};
}

}  // namespace framegate

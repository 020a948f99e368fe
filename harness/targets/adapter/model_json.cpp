#include "harness/targets/adapter/model_json.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "engine/assets/model/model.hpp"

namespace framegate {
namespace {

template <typename Floats>
Json numbersOf(const Floats& value) {
  const float* first = glm::value_ptr(value);
  return std::vector<float>(first, first + sizeof(Floats) / sizeof(float));
}

Json instancesOf(const ModelPart& part) {
  Json list = Json::array();
  for (const MeshInstance& instance : part.instances) {
    Json& json = list.emplace_back(Json{{"matrix", numbersOf(instance.transform)}});
    if (part.instanceColors) json["color"] = numbersOf(instance.color);
    if (part.instanceData) json["data"] = numbersOf(instance.data);
  }
  return list;
}

}  // namespace

Json stagingJson(const Path& modelFile) {
  const Model model = readModel(modelFile);
  Json json{{"instances", Json::array()}};
  for (const ModelPart& part : model.parts) json["instances"].push_back(instancesOf(part));
  if (const auto& camera = model.camera) {
    json["camera"] = {{"position", numbersOf(camera->position)},
                      {"target", numbersOf(camera->target)},
                      {"fov", camera->fovDegrees},
                      {"near", camera->nearPlane},
                      {"far", camera->farPlane}};
  }
  if (const auto& light = model.light) {
    json["light"] = {{"direction", numbersOf(light->direction)},
                     {"color", numbersOf(light->color)},
                     {"ambient", light->ambient}};
  }
  return json;
}

}  // namespace framegate

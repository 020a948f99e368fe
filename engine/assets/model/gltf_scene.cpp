#include <algorithm>
#include <array>
#include <glm/gtc/quaternion.hpp>

#include "engine/assets/model/gltf_mesh.hpp"

namespace framegate {
namespace {

constexpr std::size_t kMaxParts = 1 << 20;
constexpr std::array<std::string_view, 5> kKnownExtensions{"EXT_mesh_gpu_instancing", "KHR_lights_punctual",
                                                           "KHR_materials_unlit", "KHR_mesh_quantization",
                                                           "KHR_texture_transform"};
constexpr glm::dvec4 kNoRotation{0, 0, 0, 1};

glm::mat4 compose(glm::vec3 translation, glm::vec4 rotation, glm::vec3 scale) {
  glm::mat4 matrix =
      glm::mat4_cast(glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z)));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
  matrix[3] = glm::vec4(translation, 1);
  return matrix;
}

glm::mat4 transformOf(const tinygltf::Node& node) {
  if (node.matrix.size() != 16) {
    return compose(numbersOr(node.translation, {}), numbersOr(node.rotation, kNoRotation),
                   numbersOr(node.scale, glm::dvec4(1)));
  }
  glm::mat4 matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = static_cast<float>(node.matrix[i]);
  return matrix;
}

class SceneReader {
 public:
  explicit SceneReader(const Path& file) : file_(file), meshes_(file_, model_) {}

  Model read() {
    checkExtensions();
    if (!file_->animations.empty()) model_.notDrawn.insert("animations");
    if (!file_->skins.empty()) model_.notDrawn.insert("skinning");

    // A stack of our own, since a chain of nodes may be as long as the file.
    std::vector<std::pair<int, glm::mat4>> pending;
    const auto enqueue = [&](const std::vector<int>& nodes, const glm::mat4& parent) {
      for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) pending.emplace_back(*node, parent);
    };
    enqueue(file_.at(file_->scenes, "scenes", std::max(0, file_->defaultScene)).nodes, glm::mat4(1));
    std::vector<bool> visited(file_->nodes.size());
    while (!pending.empty()) {
      const int index = pending.back().first;
      const tinygltf::Node& node = file_.at(file_->nodes, "nodes", index);
      if (visited[index]) file_.refuse("nodes", index, "it has two parents, or is its own ancestor");
      visited[index] = true;
      const glm::mat4 transform = pending.back().second * transformOf(node);
      pending.pop_back();
      if (node.mesh >= 0) readParts(index, transform);
      if (node.camera >= 0) readCamera(node.camera, transform);
      if (const auto* light = findExtension(node.extensions, "KHR_lights_punctual"))
        readLight(*light, transform);
      enqueue(node.children, transform);
    }
    return std::move(model_);
  }

 private:
  void checkExtensions() {
    const auto isKnown = [](const std::string& name) {
      return std::ranges::contains(kKnownExtensions, name);
    };
    for (int i = 0; i < std::ssize(file_->extensionsRequired); ++i) {
      const std::string& name = file_->extensionsRequired[i];
      if (!isKnown(name)) file_.refuse("extensionsRequired", i, name + " is not supported");
    }
    for (const std::string& name : file_->extensionsUsed) {
      if (!isKnown(name)) model_.notDrawn.insert(name);
    }
  }

  void readParts(int index, const glm::mat4& transform) {
    const tinygltf::Node& node = file_->nodes[index];
    ModelPart part{.transform = transform};
    const auto* instancing = findExtension(node.extensions, "EXT_mesh_gpu_instancing");
    if (instancing != nullptr && instancing->Has("attributes")) {
      readInstances(index, instancing->Get("attributes"), part);
    }
    for (const int mesh : meshes_.meshesOf(node.mesh)) {
      instanceCount_ += part.instances.size();
      if (instanceCount_ > kMaxModelElements || model_.parts.size() == kMaxParts) {
        file_.refuse("nodes", index,
                     fmt::format("past the limit of {} instances or {} parts", kMaxModelElements, kMaxParts));
      }
      part.mesh = mesh;
      model_.parts.push_back(part);
    }
  }

  void readInstances(int node, const tinygltf::Value& attributes, ModelPart& part) const {
    const auto accessorOf = [&](const std::string& name) { return attributes.Get(name).GetNumberAsInt(); };
    if (attributes.Keys().empty()) return;
    const std::size_t count = file_.elements(accessorOf(attributes.Keys().front())).size();
    const auto read = [&](const std::string& name, glm::dvec4 absent) {
      if (!attributes.Has(name)) return std::vector<glm::dvec4>(count, absent);
      std::vector<glm::dvec4> values = file_.elements(accessorOf(name), absent);
      if (values.size() != count) file_.refuse("nodes", node, "its instance attributes differ in length");
      return values;
    };
    const auto translations = read("TRANSLATION", {});
    const auto rotations = read("ROTATION", kNoRotation);
    const auto scales = read("SCALE", glm::dvec4(1));
    const auto colors = read("_COLOR_0", glm::dvec4(1));
    const auto data = read("_DATA_0", {});
    part.instanceColors = attributes.Has("_COLOR_0");
    part.instanceData = attributes.Has("_DATA_0");
    part.instances.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      part.instances.push_back({compose(translations[i], rotations[i], scales[i]), colors[i], data[i]});
    }
  }

  /// Cameras and lights point along their node's -Z.
  void readCamera(int index, const glm::mat4& transform) {
    const tinygltf::Camera& camera = file_.at(file_->cameras, "cameras", index);
    if (camera.type != "perspective") model_.notDrawn.insert("orthographic cameras");
    if (camera.type != "perspective" || model_.camera) return;
    const tinygltf::PerspectiveCamera& lens = camera.perspective;
    constexpr double kEndlessDepthRatio = 1e5;
    model_.camera = {
        .position = transform[3],
        .target = transform[3] - transform[2],
        .up = transform[1],
        .fovDegrees = static_cast<float>(glm::degrees(lens.yfov)),
        .nearPlane = static_cast<float>(lens.znear),
        .farPlane = static_cast<float>(lens.zfar > 0 ? lens.zfar : lens.znear * kEndlessDepthRatio)};
  }

  void readLight(const tinygltf::Value& reference, const glm::mat4& transform) {
    const int index = reference.Has("light") ? reference.Get("light").GetNumberAsInt() : -1;
    const tinygltf::Light& light = file_.at(file_->lights, "lights", index);
    if (light.type != "directional" || model_.light) {
      model_.notDrawn.insert("lights other than the first directional one");
      return;
    }
    model_.light = {.direction = -transform[2], .color = numbersOr(light.color, glm::dvec4(1))};
  }

  GltfFile file_;
  Model model_;
  GltfMeshReader meshes_;
  std::size_t instanceCount_ = 0;
};

}  // namespace

Model readModel(const Path& file) {
  return SceneReader(file).read();
}

}  // namespace framegate

#include "engine/content/model_view.hpp"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <utility>

#include "engine/content/pages.hpp"
#include "engine/core/error.hpp"

namespace framegate {
namespace {

constexpr std::array<std::string_view, 4> kProperties{"yaw", "turn", "instances", "removeInstance"};
constexpr double kLargestAngle = 1e9;
const glm::mat4 kIdentity(1);

/// Looks at the whole box from the front, a little from above and from the right.
PerspectiveCamera frameCamera(const Box& box, glm::vec2 view) {
  PerspectiveCamera camera;
  if (box.empty()) return camera;
  const float radius = std::max(glm::length(box.extent()) / 2, 1e-6F);
  const float halfAngle =
      std::atan(std::tan(glm::radians(camera.fovDegrees / 2)) * std::min(1.0F, view.x / view.y));
  const float distance = radius / std::sin(halfAngle);
  camera.target = box.center();
  camera.position = camera.target + glm::normalize(glm::vec3(1, 1, 2)) * distance;
  camera.nearPlane = distance / 100;
  camera.farPlane = distance * 100;
  return camera;
}

/// Ends in pixels of the view, whose y runs down.
glm::mat4 projectionOf(const PerspectiveCamera& camera, glm::vec2 view) {
  const glm::mat4 toPixels =
      glm::scale(glm::translate(kIdentity, glm::vec3(view / 2.0F, 0)), glm::vec3(view.x / 2, -view.y / 2, 1));
  return toPixels * glm::perspective(glm::radians(camera.fovDegrees), view.x / view.y, camera.nearPlane,
                                     camera.farPlane);
}

/// A square on the ground from -1 to 1, in which the shader draws a soft disc.
std::shared_ptr<const Mesh> makeShadowMesh() {
  Mesh square{.indices = {0, 1, 2, 2, 1, 3},
              .material = {.color = {0, 0, 0, 0.5F}, .lit = false, .doubleSided = true, .blended = true}};
  for (const glm::vec2 corner : {glm::vec2(-1, -1), glm::vec2(1, -1), glm::vec2(-1, 1), glm::vec2(1, 1)}) {
    square.vertices.push_back({.position = {corner.x, 0, corner.y}, .uv = corner});
  }
  return std::make_shared<const Mesh>(std::move(square));
}

bool overlap(const Area& a, const Area& b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

}  // namespace

LoadedModel::LoadedModel(Model source, const std::string& name, Resources& resources)
    : images(addPages(std::move(source.images), name, resources)) {
  for (const Mesh& mesh : source.meshes) {
    Box& box = meshBounds.emplace_back();
    for (const MeshVertex& vertex : mesh.vertices) box.add(vertex.position);
  }
  model = std::make_shared<const Model>(std::move(source));
}

ModelView::ModelView(const LoadedModel& loaded, Desc desc) : desc_(std::move(desc)) {
  std::size_t total = 0;
  for (const ModelPart& part : loaded.model->parts) {
    total += std::max<std::size_t>(1, part.instances.size()) * desc_.instances.size();
  }
  if (total > kMaxModelElements)
    fail("{} instances of parts is past the limit of {}", total, kMaxModelElements);

  for (const ModelPart& part : loaded.model->parts) {
    parts_.push_back(makePart(loaded, part));
    bounds_.add(parts_.back().bounds, kIdentity);
  }
  desc_.instances = std::vector<MeshInstance>();
  Box inWorld;
  inWorld.add(bounds_, toWorld());
  // What can be seen through comes last, since it writes no depth.
  std::stable_partition(parts_.begin(), parts_.end(),
                        [](const Part& part) { return !part.draw.mesh->material.blended; });
  if (desc_.groundShadow && !bounds_.empty()) {
    parts_.insert(parts_.begin(), makeShadow());
    bounds_.add(parts_.front().bounds, kIdentity);
  }

  const PerspectiveCamera camera =
      desc_.camera.value_or(loaded.model->camera.value_or(frameCamera(inWorld, desc_.view)));
  toCamera_ = glm::lookAt(camera.position, camera.target, camera.up);
  projection_ = projectionOf(camera, desc_.view);
  DirectionalLight light = desc_.light.value_or(loaded.model->light.value_or(DirectionalLight{}));
  light.direction = glm::normalize(glm::mat3(toCamera_) * light.direction);
  for (Part& part : parts_) {
    part.draw.projection = projection_;
    part.draw.light = light;
    part.draw.fog = desc_.fog.value_or(Fog{});
    if (desc_.fog) part.variant |= kMeshFog;
  }
}

ModelView::Part ModelView::makePart(const LoadedModel& loaded, const ModelPart& source) const {
  const Mesh& mesh = loaded.model->meshes[source.mesh];
  Part part{.draw = {.mesh = {loaded.model, &mesh}, .color = desc_.color},
            .variant = desc_.lit && mesh.material.lit ? kMeshLit : 0U,
            .image = mesh.material.image < 0 ? ImageId::None : loaded.images[mesh.material.image]};
  if (source.instances.empty() && desc_.instances.empty()) {
    part.transform = source.transform;
    part.bounds.add(loaded.meshBounds[source.mesh], source.transform);
    return part;
  }

  part.variant |= kMeshInstanced;
  if (source.instanceColors || desc_.instanceColors) part.variant |= kMeshInstanceColors;
  if (source.instanceData || desc_.instanceData) part.variant |= kMeshInstanceData;
  const std::vector<MeshInstance> once(1);
  const std::vector<MeshInstance>& inFile = source.instances.empty() ? once : source.instances;
  if (!desc_.instances.empty()) part.instancesPerCopy = inFile.size();
  part.instances = std::make_shared<InstanceSet>();
  for (const MeshInstance& copy : desc_.instances.empty() ? once : desc_.instances) {
    for (const MeshInstance& inner : inFile) {
      const glm::mat4 transform = copy.transform * source.transform * inner.transform;
      part.instances->instances.push_back({transform, copy.color * inner.color, copy.data + inner.data});
      part.bounds.add(loaded.meshBounds[source.mesh], transform);
      part.draw.mirroredInstances |= glm::determinant(glm::mat3(transform)) < 0;
    }
  }
  part.draw.instances = part.instances;
  return part;
}

ModelView::Part ModelView::makeShadow() const {
  constexpr float kLift =
      0.01F;  // Of the model's height, which keeps the disc from fighting the ground for depth.
  const glm::vec3 foot(bounds_.center().x, bounds_.low.y + bounds_.extent().y * kLift, bounds_.center().z);
  Part shadow{.draw = {.mesh = makeShadowMesh()},
              .variant = kMeshGroundShadow,
              .transform = glm::scale(glm::translate(kIdentity, foot), bounds_.extent())};
  shadow.bounds.add({{-1, 0, -1}, {1, 0, 1}}, shadow.transform);
  return shadow;
}

glm::mat4 ModelView::toWorld() const {
  const auto yaw = static_cast<float>(glm::radians(std::fmod(desc_.yaw, 360)));
  return glm::scale(glm::rotate(glm::translate(kIdentity, desc_.position), yaw, {0, 1, 0}), desc_.scale);
}

std::size_t ModelView::instanceCount() const {
  std::size_t most = 0;
  for (const Part& part : parts_) {
    if (part.instances) most = std::max(most, part.instances->instances.size() / part.instancesPerCopy);
  }
  return most;
}

void ModelView::removeInstance(std::size_t index) {
  for (Part& part : parts_) {
    const std::size_t first = index * part.instancesPerCopy;
    if (!part.instances || first >= part.instances->instances.size()) continue;
    part.draw.instances.reset();
    if (part.instances.use_count() > 1) part.instances = std::make_shared<InstanceSet>(*part.instances);
    std::vector<MeshInstance>& all = part.instances->instances;
    const std::size_t last = all.size() - part.instancesPerCopy;
    if (first != last) std::copy_n(&all[last], part.instancesPerCopy, &all[first]);
    all.resize(last);
    ++part.instances->revision;
    part.draw.instances = part.instances;
  }
}

Area ModelView::bounds() const {
  const auto seen = bounds_.project(projection_ * toCamera_ * toWorld());
  if (!seen) return {0, 0, desc_.view.x, desc_.view.y};
  // With its mirror image, so that it holds when the node is flipped. `emit` culls exactly.
  const glm::vec2 low = glm::min(glm::vec2(seen->x, seen->y),
                                 desc_.view - glm::vec2(seen->x + seen->width, seen->y + seen->height));
  return {low.x, low.y, desc_.view.x - 2 * low.x, desc_.view.y - 2 * low.y};
}

bool ModelView::advance(const UpdateStep& step) {
  desc_.yaw += desc_.turn * step.seconds;
  return desc_.turn != 0;
}

void ModelView::emit(const Emission& emission, DrawList& list) {
  Emission flipped = emission;
  flipped.placement = mirrored(emission.placement, emission.flips, desc_.view);
  const Area visible = flipped.visibleArea();
  const glm::mat4 modelToCamera = toCamera_ * toWorld();
  // The parts go through an effect or an advanced blend mode together, so that they still hide each other.
  const Paint& whole = emission.paint;
  const bool grouped = needsOwnPipeline(whole);
  const Paint paint = grouped ? Paint{.color = whole.color, .tag = whole.tag} : whole;
  bool groupOpen = false;
  for (Part& part : parts_) {
    const auto seen = part.bounds.project(projection_ * modelToCamera);
    if (!seen || !overlap(*seen, visible) || (part.instances && part.instances->instances.empty())) continue;
    if (grouped && !std::exchange(groupOpen, true)) {
      list.beginGroup(GroupKind::Node, {kWhite, whole.blend, whole.effects, whole.tag});
    }
    part.draw.bounds = *seen;
    part.draw.toCamera = modelToCamera * part.transform;
    list.addMesh(
        {.draw = &part.draw, .variant = part.variant, .image = part.image, .placement = flipped.placement},
        paint);
  }
  if (groupOpen) list.endGroup();
}

void ModelView::warm(const Paint& paint, Resources& resources) const {
  for (const Part& part : parts_) resources.warmMesh({.variant = part.variant});
  if (needsOwnPipeline(paint)) resources.warm(DrawList::Kind::BeginGroup, paint, GroupKind::Node);
}

std::span<const std::string_view> ModelView::properties() const {
  return kProperties;
}

PropertyValue ModelView::get(std::string_view property) const {
  if (property == "yaw") return desc_.yaw;
  if (property == "turn") return desc_.turn;
  if (property == "instances") return static_cast<double>(instanceCount());
  return {};
}

void ModelView::set(std::string_view property, const PropertyValue& value) {
  if (property == "yaw" || property == "turn") {
    (property == "yaw" ? desc_.yaw : desc_.turn) = asNumber(value, -kLargestAngle, kLargestAngle);
  } else if (property == "removeInstance") {
    if (instanceCount() == 0) fail("the mesh has no instances");
    removeInstance(static_cast<std::size_t>(asNumber(value, 0, static_cast<double>(instanceCount() - 1))));
  } else {
    Content::set(property, value);
  }
}

void ModelView::observe(const Emission& /*emission*/, Observer& observer) const {
  // Hard edges suit a scene of hard pixels; they stand out once textures are smoothed.
  if (!observer.settings.antiAlias && observer.settings.textureFilter != TextureFilter::Nearest) {
    observer.note("jagged-mesh");
  }
}

}  // namespace framegate

#pragma once

#include "engine/batch/mesh_draw.hpp"
#include "engine/content/box.hpp"
#include "engine/scene/content.hpp"

namespace framegate {

/// A model whose images the renderer knows.
struct LoadedModel {
  LoadedModel(Model source, const std::string& name, Resources& resources);

  std::shared_ptr<const Model> model;  ///< Its images have moved to `images`.
  std::vector<ImageId> images;
  std::vector<Box> meshBounds;
};

/// A model seen through a perspective camera. Views with the same camera hide each other by depth.
class ModelView : public CopyableContent<ModelView> {
 public:
  struct Desc {
    glm::vec2 view{0};                        ///< The pixels that the camera's field of view spans.
    std::optional<PerspectiveCamera> camera;  ///< By default the file's, or else one that frames the model.
    std::optional<DirectionalLight> light;    ///< By default the file's, or else one from above.
    bool lit = true;
    std::optional<Fog> fog;
    bool groundShadow = false;

    glm::vec3 position{0};
    glm::vec3 scale{1};
    double yaw = 0;   ///< Degrees about the vertical axis.
    double turn = 0;  ///< Degrees a second.
    glm::vec4 color{1};

    std::vector<MeshInstance> instances;  ///< Copies of the whole model. Empty if it is not instanced here.
    bool instanceColors = false;
    bool instanceData = false;
  };

  /// Throws Error if the instances pass kMaxModelElements.
  ModelView(const LoadedModel& loaded, Desc desc);

  /// batch.instancing: the last instance takes the index. The bounds stay as they were.
  void removeInstance(std::size_t index);
  std::size_t instanceCount() const;

  Area bounds() const override;
  glm::vec2 size() const override { return desc_.view; }
  bool advance(const UpdateStep& step) override;
  void emit(const Emission& emission, DrawList& list) override;
  std::size_t mostItems() const override { return parts_.size() + kScopeItems; }
  void warm(const Paint& paint, Resources& resources) const override;
  std::span<const std::string_view> properties() const override;
  PropertyValue get(std::string_view property) const override;
  void set(std::string_view property, const PropertyValue& value) override;
  void observe(const Emission& emission, Observer& observer) const override;

 private:
  struct Part {
    MeshDraw draw;
    std::uint32_t variant = 0;
    ImageId image = ImageId::None;
    glm::mat4 transform{1};
    Box bounds;                              ///< Of all its instances, in the model's space.
    std::shared_ptr<InstanceSet> instances;  ///< Shared with clones until one of them changes it.
    std::size_t instancesPerCopy = 1;
  };

  Part makePart(const LoadedModel& loaded, const ModelPart& source) const;
  Part makeShadow() const;
  glm::mat4 toWorld() const;

  Desc desc_;
  std::vector<Part> parts_;
  Box bounds_;
  glm::mat4 toCamera_{1};
  glm::mat4 projection_{1};
};

}  // namespace framegate

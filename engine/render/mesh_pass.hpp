#pragma once

#include <map>
#include <memory>
#include <optional>

#include "engine/batch/items.hpp"
#include "engine/gpu/buffer.hpp"
#include "engine/gpu/device.hpp"

namespace framegate {

struct InstanceSet;
struct Mesh;

/// Draws meshes, plain or instanced, one call each.
class MeshPass {
 public:
  explicit MeshPass(Device& device) : device_(device) {}

  void warm(const MeshItem& item) { programFor(item.variant); }
  /// The caller has bound the target, set blending, and bound the item's image (premultiplied and repeating;
  /// white if it has none) to unit 0.
  void draw(const MeshItem& item, Color tint, Size surface);
  int programs() const { return static_cast<int>(programs_.size()); }

 private:
  /// What the GPU holds of something that may end at any time, and whose address may then be used again.
  struct Resident {
    std::weak_ptr<const void> owner;
    Buffer elements;
    std::optional<Buffer> indices;
    int revision = -1;
  };

  const Program& programFor(std::uint32_t variant);
  Resident& residentFor(const std::shared_ptr<const void>& owner);
  void attachMesh(const std::shared_ptr<const Mesh>& mesh, VertexArray& layout);
  void attachInstances(const std::shared_ptr<const InstanceSet>& set, VertexArray& layout);

  Device& device_;
  std::map<std::uint32_t, Program> programs_;
  std::map<const void*, Resident> residents_;
  std::optional<VertexArray> plainLayout_;
  std::optional<VertexArray> instancedLayout_;
};

}  // namespace framegate

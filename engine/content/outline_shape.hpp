#pragma once

#include <vector>

#include "engine/batch/bounds.hpp"
#include "engine/scene/content.hpp"

namespace framegate {

/// A polygon, filled or stroked, or an open line, in the node's colour. It flips inside the box of its
/// points.
class OutlineShape : public CopyableContent<OutlineShape> {
 public:
  /// A closed shape with no stroke is filled. There is at least one point.
  OutlineShape(std::vector<glm::vec2> points, bool closed, float stroke);

  Area bounds() const override;
  glm::vec2 size() const override { return box_.high - box_.low; }
  std::size_t mostItems() const override;
  void emit(const Emission& emission, DrawList& list) override;
  void warm(const Paint& paint, Resources& resources) const override;

 private:
  /// Worked out once for all clones, since filling a concave polygon costs far more than drawing it.
  std::shared_ptr<const std::vector<glm::vec2>> triangles_;
  Bounds box_;
  float stroke_;
};

}  // namespace framegate

#include "engine/content/outline_shape.hpp"

#include "engine/batch/tessellation.hpp"

namespace framegate {

OutlineShape::OutlineShape(std::vector<glm::vec2> points, bool closed, float stroke)
    : box_(boundsOf(points)), stroke_(stroke) {
  std::vector<glm::vec2> triangles;
  if (closed && stroke <= 0) {
    triangulatePolygon(points, triangles);
  } else {
    triangulateStroke(points, stroke, closed ? Outline::Closed : Outline::Open, triangles);
  }
  triangles_ = std::make_shared<const std::vector<glm::vec2>>(std::move(triangles));
}

Area OutlineShape::bounds() const {
  // A mitred corner reaches up to two widths past its point.
  return Bounds{box_.low - 2 * stroke_, box_.high + 2 * stroke_}.area();
}

std::size_t OutlineShape::mostItems() const {
  return (triangles_->size() + kRectangleVertices - 1) / kRectangleVertices;
}

void OutlineShape::emit(const Emission& emission, DrawList& list) {
  list.fillTriangles(*triangles_, mirrored(emission.placement, emission.flips, box_.low + box_.high),
                     emission.paint);
}

void OutlineShape::warm(const Paint& paint, Resources& resources) const {
  if (needsOwnPipeline(paint)) resources.warm(DrawList::Kind::Shape, paint, GroupKind::Node);
}

}  // namespace framegate

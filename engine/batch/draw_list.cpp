#include "engine/batch/draw_list.hpp"

#include "engine/batch/tessellation.hpp"

namespace framegate {

void DrawList::clear() {
  commands_.clear();
  effects_.clear();
  quads_.clear();
  triangles_.clear();
  meshes_.clear();
  rects_.clear();
  quadKind_ = Kind::Quad;
  view_ = 0;
}

void DrawList::reserve(std::size_t items) {
  commands_.reserve(items);
  effects_.reserve(items);
  quads_.reserve(items);
  triangles_.reserve(items * kRectangleVertices);
  meshes_.reserve(items);
  rects_.reserve(items);
  outline_.reserve(kMostEllipsePoints);
}

inline DrawList::Command& DrawList::add(Kind kind, const Paint& paint, std::size_t first) {
  Command& command = commands_.emplace_back();
  command.kind = kind;
  command.blend = paint.blend;
  command.color = paint.color;
  command.tag = paint.tag;
  command.first = static_cast<std::uint32_t>(first);
  if (!paint.effects.empty()) {
    command.firstEffect = static_cast<std::uint32_t>(effects_.size());
    command.effectCount = static_cast<std::uint32_t>(paint.effects.size());
    effects_.append_range(paint.effects);
  }
  return command;
}

void DrawList::addQuad(const Quad& quad, const Paint& paint) {
  add(quadKind_, paint, quads_.size()).image = quad.image;
  quads_.push_back({cornersOf(quad.area, quad.placement), quad.source, quad.flips, quad.repeat});
}

void DrawList::beginTileRun() {
  add(Kind::BeginTileRun, {}, 0);
  quadKind_ = Kind::Tile;
}

void DrawList::endTileRun() {
  quadKind_ = Kind::Quad;
}

void DrawList::addMesh(const MeshItem& mesh, const Paint& paint) {
  Command& command = add(Kind::Mesh, paint, meshes_.size());
  command.image = mesh.image;
  command.count = view_;
  meshes_.push_back(mesh);
}

void DrawList::addShape(std::size_t firstVertex, const Placement& placement, const Paint& paint) {
  const std::span added = std::span(triangles_).subspan(firstVertex);
  if (added.empty()) return;
  for (glm::vec2& point : added) point = placement.apply(point.x, point.y);
  add(Kind::Shape, paint, firstVertex).count = static_cast<std::uint32_t>(added.size());
}

void DrawList::fillTriangles(std::span<const glm::vec2> corners, const Placement& placement,
                             const Paint& paint) {
  const std::size_t first = triangles_.size();
  triangles_.append_range(corners);
  addShape(first, placement, paint);
}

void DrawList::fillRect(const Area& area, const Placement& placement, const Paint& paint) {
  const std::size_t first = triangles_.size();
  triangulateConvex(cornersOf(area), triangles_);
  addShape(first, placement, paint);
}

void DrawList::strokeRect(const Area& area, float width, const Placement& placement, const Paint& paint) {
  if (width >= area.width || width >= area.height) {
    fillRect({area.x - width / 2, area.y - width / 2, area.width + width, area.height + width}, placement,
             paint);
  } else {
    strokePolygon(cornersOf(area), width, placement, paint);
  }
}

void DrawList::fillEllipse(const Area& area, const Placement& placement, const Paint& paint) {
  const std::size_t first = triangles_.size();
  outlineEllipse(area, placement, outline_);
  triangulateConvex(outline_, triangles_);
  addShape(first, placement, paint);
}

void DrawList::strokeEllipse(const Area& area, float width, const Placement& placement, const Paint& paint) {
  outlineEllipse(area, placement, outline_);
  strokePolygon(outline_, width, placement, paint);
}

void DrawList::fillPolygon(std::span<const glm::vec2> points, const Placement& placement,
                           const Paint& paint) {
  const std::size_t first = triangles_.size();
  outline_.assign_range(points);
  triangulatePolygon(outline_, triangles_);
  addShape(first, placement, paint);
}

void DrawList::strokePolygon(std::span<const glm::vec2> points, float width, const Placement& placement,
                             const Paint& paint) {
  const std::size_t first = triangles_.size();
  triangulateStroke(points, width, Outline::Closed, triangles_);
  addShape(first, placement, paint);
}

void DrawList::strokeLine(std::span<const glm::vec2> points, float width, const Placement& placement,
                          const Paint& paint) {
  const std::size_t first = triangles_.size();
  triangulateStroke(points, width, Outline::Open, triangles_);
  addShape(first, placement, paint);
}

void DrawList::pushClip(const PixelRect& clip) {
  add(Kind::PushClip, {}, rects_.size());
  rects_.push_back(clip);
}

void DrawList::popClip() {
  add(Kind::PopClip, {}, 0);
}

void DrawList::beginGroup(GroupKind kind, const Paint& paint) {
  add(Kind::BeginGroup, paint, 0).group = kind;
}

void DrawList::endGroup() {
  add(Kind::EndGroup, {}, 0);
}

void DrawList::beginBake(ImageId target, Size size, NodeTag tag) {
  add(Kind::BeginBake, {.tag = tag}, rects_.size()).image = target;
  rects_.push_back({0, 0, size.width, size.height});
}

void DrawList::endBake() {
  add(Kind::EndBake, {}, 0);
}

}  // namespace framegate

#pragma once

#include <algorithm>

#include "engine/batch/planner.hpp"
#include "engine/tilemap/map_painter.hpp"

namespace framegate::test {

/// A whole map under a painter, with no GL.
class PaintedMap {
 public:
  explicit PaintedMap(TileMap map, MapBatching batching = {16, 1024, true})
      : painter_(painterOf(std::move(map), batching)) {}

  const MapPainter& painter() const { return painter_; }

  const DrawList& paint(const MapView& view) {
    std::vector<const LayerPlan*> layers;
    for (const LayerPlan& layer : painter_.plan().layers) layers.push_back(&layer);
    list_.clear();
    painter_.paint(layers, view, list_);
    return list_;
  }

  /// The corners of each quad.
  std::vector<Corners> quadsIn(const MapView& view) {
    std::vector<Corners> quads;
    for (const DrawList::Command& command : paint(view).commands()) {
      if (command.image != ImageId::None) quads.push_back(list_.quadOf(command).corners);
    }
    return quads;
  }

  /// By the renderer's own planner.
  int drawsIn(const MapView& view) {
    Planner planner({painter_.tally().limits().images, painter_.tally().limits().quads});
    const auto& steps = planner.plan(paint(view), {kMaxImageSide, kMaxImageSide}).steps;
    return static_cast<int>(std::ranges::count_if(steps, [](const auto& step) { return step.draws(); }));
  }

 private:
  static MapPainter painterOf(TileMap map, MapBatching batching) {
    std::vector<ImageId> ids;
    for (std::uint32_t image = 0; image < map.images.size(); ++image) ids.push_back(ImageId{image + 1});
    return {std::make_shared<const TileMap>(std::move(map)), ids, spawnsNothing, batching};
  }

  MapPainter painter_;
  DrawList list_;
};

inline MapView viewFrom(glm::vec2 camera, glm::vec2 size) {
  return {.placement = {.origin = -camera}, .surface = {0, 0, size.x, size.y}};
}

}  // namespace framegate::test

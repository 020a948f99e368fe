#include "engine/tilemap/map_content.hpp"

#include <algorithm>

#include "engine/assets/map/map_limits.hpp"
#include "engine/tilemap/tile_shape.hpp"

namespace framegate {
namespace {

/// Along an axis on which a layer repeats or follows the view, it can be seen anywhere.
MapBox reachOf(const LayerPlan& layer, ParallaxMode parallax) {
  if (layer.bounds.empty()) return {};
  MapBox box = layer.bounds.movedBy(layer.offset);
  const auto* const image = std::get_if<ImageLayer>(&layer.layer->content);
  const glm::bvec2 repeats(image != nullptr && image->repeatX, image != nullptr && image->repeatY);
  for (const int axis : {0, 1}) {
    if (repeats[axis] || (parallax != ParallaxMode::Off && layer.layer->look.parallax[axis] != 1)) {
      box.low[axis] = std::min(box.low[axis], -kMaxMapPixels);
      box.high[axis] = std::max(box.high[axis], kMaxMapPixels);
    }
  }
  return box;
}

}  // namespace

MapContent::MapContent(MapPainter& painter, std::vector<const LayerPlan*> layers, ParallaxMode parallax,
                       glm::dvec2 largestView)
    : painter_(&painter),
      layers_(std::make_shared<const std::vector<const LayerPlan*>>(std::move(layers))),
      parallax_(parallax) {
  const glm::dvec2 picture = painter.map().picture.size();
  MapBox box{{0, 0}, picture};
  for (const LayerPlan* layer : *layers_) {
    box.include(reachOf(*layer, parallax));
    mostItems_ += painter.mostItems(*layer, largestView);
  }
  // A flip of the node mirrors it inside the picture, and with it whatever sticks out.
  box.include(MapBox{picture - box.high, picture - box.low});
  bounds_ = areaOf(box);
}

bool MapContent::advance(const UpdateStep& step) {
  const double before = elapsedMs_;
  elapsedMs_ += step.seconds * 1000;
  const std::vector<std::uint32_t>& used = painter_->plan().animations;
  return std::ranges::any_of(used, [&](std::uint32_t index) {
    const Animation& animation = painter_->map().animations[index];
    return animation.frameAt(before) != animation.frameAt(elapsedMs_);
  });
}

void MapContent::emit(const Emission& emission, DrawList& list) {
  const Placement placement = mirrored(emission.placement, emission.flips, size());
  painter_->paint(*layers_,
                  {placement, emission.surface, emission.paint, parallax_, emission.subPixel, elapsedMs_},
                  list);
}

void MapContent::warm(const Paint& paint, Resources& resources) const {
  for (const LayerPlan* layer : *layers_) {
    if (layer->bounds.empty()) continue;
    const Paint own = paintOfLayer(*layer, paint);
    resources.warm(painter_->drawsAsRuns(*layer, own.blend) ? DrawList::Kind::Tile : DrawList::Kind::Quad,
                   own, GroupKind::Node);
  }
}

std::vector<PlacedObject> MapContent::spawnedObjects(const SpawnsClass& spawns) const {
  std::vector<PlacedObject> placed;
  for (const LayerPlan* layer : *layers_) {
    const auto* const group = std::get_if<ObjectLayer>(&layer->layer->content);
    if (group == nullptr) continue;
    for (const MapObject& object : group->objects) {
      if (!object.visible || object.className.empty() || !spawns(object.className)) continue;
      const glm::dvec2 corner = object.position - turned(object.anchor * object.size, object.rotation);
      placed.push_back({object.className, layer->offset + corner});
    }
  }
  return placed;
}

}  // namespace framegate

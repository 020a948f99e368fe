#pragma once

#include <memory>
#include <vector>

#include "engine/scene/content.hpp"
#include "engine/scene/prefab.hpp"
#include "engine/tilemap/map_painter.hpp"

namespace framegate {

/// A node that shows layers of a map. Its origin is the top left of the picture that Tiled exports.
class MapContent : public CopyableContent<MapContent> {
 public:
  /// `painter` must outlive every copy, and `layers` point into its plan. Room is made for views of up to
  /// `largestView`, in the map's pixels.
  MapContent(MapPainter& painter, std::vector<const LayerPlan*> layers, ParallaxMode parallax,
             glm::dvec2 largestView);

  Area bounds() const override { return bounds_; }
  glm::vec2 size() const override { return painter_->map().picture.size(); }
  bool advance(const UpdateStep& step) override;
  void emit(const Emission& emission, DrawList& list) override;
  std::size_t mostItems() const override { return mostItems_; }
  void warm(const Paint& paint, Resources& resources) const override;

  /// The shown objects of its layers that become nodes, each at its box's top left.
  std::vector<PlacedObject> spawnedObjects(const SpawnsClass& spawns) const;

 private:
  MapPainter* painter_;
  /// Shared, so that a copy allocates nothing.
  std::shared_ptr<const std::vector<const LayerPlan*>> layers_;
  ParallaxMode parallax_;
  Area bounds_;
  std::size_t mostItems_ = 0;
  double elapsedMs_ = 0;
};

}  // namespace framegate

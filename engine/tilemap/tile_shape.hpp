#pragma once

#include "engine/assets/map/tile_map.hpp"
#include "engine/batch/placement.hpp"

namespace framegate {

/// Where a tile's picture lies: stretched over `area` with `flips`, then turned about its centre.
struct TileShape {
  MapBox area;
  Flips flips;
  double degrees = 0;  ///< Clockwise.

  MapBox bounds() const;
};

/// The shape of a layer's tile, from its cell's foot. `shown` is the tile itself or a frame of its animation.
TileShape shapeOfCell(const TileMap& map, Cell cell, const Tile& shown);

/// The shape of a tile object, from the whole pixel nearest to its layer's offset.
TileShape shapeOfObject(const TileMap& map, const LayerLook& layer, const MapObject& object,
                        const Tile& shown);

inline Area areaOf(const MapBox& box) {
  const glm::vec2 low = box.low;
  const glm::vec2 size = box.size();
  return {low.x, low.y, size.x, size.y};
}

/// The nearest whole pixel, with halves going right and down as they do in Tiled.
inline glm::dvec2 nearestPixel(glm::dvec2 point) {
  return glm::floor(point + 0.5);
}

}  // namespace framegate

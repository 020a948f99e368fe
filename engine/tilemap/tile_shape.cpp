#include "engine/tilemap/tile_shape.hpp"

#include <algorithm>

#include "engine/core/seeded_fault.hpp"

namespace framegate {
namespace {

constexpr double kHexTurn = 60;

glm::dvec2 sizeOf(const Tile& tile) {
  return {tile.source.width, tile.source.height};
}

/// `shown` in a box of `size` that stands on (0, 0).
TileShape fit(const TileMap& map, Cell cell, const Tile& shown, glm::dvec2 size) {
  const Tileset& tileset = map.tilesets[shown.tileset];
  glm::dvec2 drawn = size;
  glm::dvec2 offset = tileset.offset;
  if (size != sizeOf(shown)) {
    glm::dvec2 scale = size / sizeOf(shown);
    if (tileset.keepsAspect) {
      scale = glm::dvec2(std::min(scale.x, scale.y));
      drawn = sizeOf(shown) * scale;
    }
    offset *= scale;
  }

  TileShape shape{.flips = {.horizontal = cell.has(Cell::kFlipX), .vertical = cell.has(Cell::kFlipY)}};
  if (map.grid.desc().orientation == MapOrientation::Hexagonal) {
    shape.degrees =
        (cell.has(Cell::kDiagonal) ? kHexTurn : 0) + (cell.has(Cell::kTurn120) ? 2 * kHexTurn : 0);
  } else if (cell.has(Cell::kDiagonal) && !FRAMEGATE_FAULT("tiles-ignore-diagonal-flip")) {
    // A tile that is not square still stands on the same corner.
    shape.flips.diagonal = true;
    std::swap(size.x, size.y);
    std::swap(drawn.x, drawn.y);
  }
  const glm::dvec2 centre = offset + glm::dvec2(size.x, -size.y) / 2.0;
  shape.area = {centre - drawn / 2.0, centre + drawn / 2.0};
  return shape;
}

}  // namespace

MapBox TileShape::bounds() const {
  const glm::dvec2 half = glm::abs(area.size()) / 2.0;
  const glm::dvec2 reach =
      degrees == 0 ? half : glm::abs(turned({half.x, 0}, degrees)) + glm::abs(turned({0, half.y}, degrees));
  return {area.centre() - reach, area.centre() + reach};
}

TileShape shapeOfCell(const TileMap& map, Cell cell, const Tile& shown) {
  const Tile& tile = map.tiles[cell.tile()];
  const Size grid = map.grid.desc().cellSize;
  return fit(map, cell, shown,
             map.tilesets[tile.tileset].fitsGrid ? glm::dvec2(grid.width, grid.height) : sizeOf(tile));
}

TileShape shapeOfObject(const TileMap& map, const LayerLook& layer, const MapObject& object,
                        const Tile& shown) {
  TileShape shape = fit(map, object.cell, shown, object.size);
  // The object turns about its position, which carries the tile's centre round; the tile then turns there.
  const glm::dvec2 foot = object.size * (glm::dvec2(0, 1) - object.anchor);
  const glm::dvec2 position = object.position + layer.offset - nearestPixel(layer.offset);
  const glm::dvec2 centre = position + turned(foot + shape.area.centre(), object.rotation);
  shape.area = shape.area.movedBy(centre - shape.area.centre());
  shape.degrees += object.rotation;
  if (shape.degrees == 0 && object.size == sizeOf(shown)) {
    shape.area = shape.area.movedBy(nearestPixel(shape.area.low) - shape.area.low);
  }
  return shape;
}

}  // namespace framegate

#include "engine/tilemap/layer_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/tilemap/tile_shape.hpp"

namespace framegate {
namespace {

void keepDistinct(std::vector<std::uint32_t>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

bool hasCellSize(const TileMap& map, const Tile& tile) {
  return Size{tile.source.width, tile.source.height} == map.grid.desc().cellSize;
}

std::string quadCauseOf(const TileMap& map, const CellLayer& layer, const LayerPlan& plan) {
  const MapGridDesc& grid = map.grid.desc();
  if (grid.orientation != MapOrientation::Orthogonal) {
    return fmt::format("the map is {}", kMapOrientationNames[static_cast<std::size_t>(grid.orientation)]);
  }
  for (const Cell cell : layer.used) {
    const Tile& tile = map.tiles[cell.tile()];
    const Tileset& tileset = map.tilesets[tile.tileset];
    if (tileset.isCollection) return fmt::format("tileset \"{}\" is an image collection", tileset.name);
    if (!hasCellSize(map, tile)) {
      return fmt::format("tileset \"{}\" has {}x{} tiles on a {}x{} grid", tileset.name, tile.source.width,
                         tile.source.height, grid.cellSize.width, grid.cellSize.height);
    }
  }
  // Drawing tileset by tileset changes the order of tiles, which shows only where they overlap.
  return plan.tilesets.size() > 1 && plan.tilesOverlap ? "tiles of several tilesets can overlap" : "";
}

class MapPlanner {
 public:
  MapPlanner(const TileMap& map, const SpawnsClass& spawns) : map_(map), spawns_(spawns) {}

  MapPlan run() && {
    result_.undrawn = map_.undrawn;
    for (const MapLayer& layer : map_.layers) {
      if (!layer.look.visible) continue;
      LayerPlan plan{.layer = &layer, .offset = nearestPixel(layer.look.offset) - map_.picture.low};
      const auto* const mode = std::ranges::find(kBlendModeNames, layer.look.blend);
      if (mode == kBlendModeNames.end()) {
        note("unknown blend modes", plan);
      } else {
        plan.blend = static_cast<BlendMode>(mode - kBlendModeNames.begin());
      }
      std::visit([&](const auto& content) { fill(content, plan); }, layer.content);
      result_.layers.push_back(std::move(plan));
    }
    keepDistinct(result_.animations);
    return std::move(result_);
  }

 private:
  void note(std::string_view feature, const LayerPlan& plan) {
    noteUndrawn(result_.undrawn, feature, fmt::format("layer \"{}\"", plan.layer->look.name));
  }

  /// A box around the shape of every tile that `cell` comes to show. It records the animation as used.
  template <typename ShapeOf>
  MapBox sweep(Cell cell, ShapeOf shapeOf) {
    const Tile& tile = map_.tiles[cell.tile()];
    MapBox box = shapeOf(tile).bounds();
    if (tile.animation == Tile::kNone) return box;
    result_.animations.push_back(tile.animation);
    for (const Animation::Step& step : map_.animations[tile.animation].steps) {
      box.include(shapeOf(map_.tiles[step.frame]).bounds());
    }
    return box;
  }

  void fill(const CellLayer& layer, LayerPlan& plan) {
    if (layer.used.empty()) return;
    plan.plainTiles = true;
    for (const Cell cell : layer.used) {
      const Tile& tile = map_.tiles[cell.tile()];
      plan.reach.include(sweep(cell, [&](const Tile& shown) { return shapeOfCell(map_, cell, shown); }));
      plan.tilesets.push_back(tile.tileset);
      plan.plainTiles = plan.plainTiles && isPlainTile(map_, tile);
    }
    keepDistinct(plan.tilesets);
    const Size grid = map_.grid.desc().cellSize;
    plan.tilesOverlap = plan.reach.size() != glm::dvec2(grid.width, grid.height);
    plan.quadCause = quadCauseOf(map_, layer, plan);
    const MapBox feet = map_.grid.feetOf(layer.cells.bounds());
    plan.bounds = {feet.low + plan.reach.low, feet.high + plan.reach.high};
  }

  void fill(const ImageLayer& layer, LayerPlan& plan) const {
    if (!layer.image) return;
    const Size size = map_.images[*layer.image].pixels->size;
    plan.bounds = {{0, 0}, {size.width, size.height}};
  }

  void fill(const ObjectLayer& layer, LayerPlan& plan) {
    std::vector<BoxTree::Entry> drawn;
    for (std::uint32_t index = 0; index < layer.objects.size(); ++index) {
      const MapObject& object = layer.objects[index];
      if (!object.visible || spawns_(object.className)) continue;
      if (object.kind == MapObject::Kind::Tile) {
        const auto shapeOf = [&](const Tile& shown) {
          return shapeOfObject(map_, plan.layer->look, object, shown);
        };
        drawn.push_back({sweep(object.cell, shapeOf), index});
      } else if (object.kind == MapObject::Kind::Text) {
        note("text objects", plan);
      } else {
        note(object.className.empty() ? "shape objects" : "shape objects of a class that no pool spawns",
             plan);
      }
    }
    plan.objects = BoxTree(std::move(drawn));
    plan.bounds = plan.objects.bounds();
  }

  const TileMap& map_;
  const SpawnsClass& spawns_;
  MapPlan result_;
};

}  // namespace

MapPlan planMap(const TileMap& map, const SpawnsClass& spawns) {
  return MapPlanner(map, spawns).run();
}

bool isPlainTile(const TileMap& map, const Tile& tile) {
  return hasCellSize(map, tile) && map.tilesets[tile.tileset].offset == glm::ivec2(0);
}

}  // namespace framegate

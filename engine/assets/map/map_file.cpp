#include "engine/assets/map/map_file.hpp"

#include <algorithm>
#include <array>

#include "engine/assets/map/cell_layer_reader.hpp"
#include "engine/assets/map/map_limits.hpp"
#include "engine/assets/map/map_survey.hpp"
#include "engine/assets/map/object_reader.hpp"
#include "engine/assets/map/tileset_reader.hpp"

namespace framegate {
namespace {

constexpr std::array<std::string_view, 4> kRenderOrderNames{"right-down", "right-up", "left-down", "left-up"};
constexpr std::array<std::string_view, 2> kStaggerAxisNames{"y", "x"};
constexpr std::array<std::string_view, 2> kStaggerIndexNames{"odd", "even"};
/// What lies among the layers in XML without being one.
constexpr std::array<std::string_view, 3> kNotLayers{"tileset", "properties", "editorsettings"};
constexpr double kMaxParallax = 1e4;

MapGrid readGrid(const TiledNode& root) {
  MapGridDesc desc;
  if (!root.has("orientation")) root.fail("not a Tiled map: it has no \"orientation\"");
  desc.orientation = static_cast<MapOrientation>(root.choice("orientation", kMapOrientationNames));
  const bool staggered =
      desc.orientation == MapOrientation::Staggered || desc.orientation == MapOrientation::Hexagonal;
  const int leastSide = staggered ? 2 : 1;
  desc.cells = {root.integer("width", 0, kMaxCellIndex), root.integer("height", 0, kMaxCellIndex)};
  desc.cellSize = {root.integer("tilewidth", leastSide, kMaxImageSide),
                   root.integer("tileheight", leastSide, kMaxImageSide)};
  if (desc.orientation == MapOrientation::Hexagonal)
    desc.hexSide = root.integer("hexsidelength", 0, kMaxImageSide, 0);
  if (staggered) {
    desc.staggerX = root.choice("staggeraxis", kStaggerAxisNames) == 1;
    desc.staggerEven = root.choice("staggerindex", kStaggerIndexNames) == 1;
  }
  return MapGrid(desc);
}

glm::dvec2 readPair(const TiledNode& node, const std::string& prefix, double limit, double absent) {
  return {node.number(prefix + "x", -limit, limit, absent), node.number(prefix + "y", -limit, limit, absent)};
}

/// Walks the tree of layers and lists its leaves in the map.
class LayerReader {
 public:
  LayerReader(TileMap& map, TilesetReader& tilesets, const TileIds& ids)
      : map_(map), tilesets_(tilesets), tiles_(map, ids), objects_(map, tilesets, ids) {}

  void readGroup(const TiledNode& group, const LayerLook& look) {
    for (const TiledNode& node : group.children({}, "layers")) {
      const std::string_view kind = node.kind();
      if (std::ranges::contains(kNotLayers, kind)) continue;
      LayerLook own = lookOf(node, look);
      if (kind == "group") {
        if (own.blend != look.blend) note("blend modes of groups", own);
        readGroup(node, own);
      } else if (kind == "layer") {
        map_.layers.push_back({std::move(own), tiles_.read(node)});
      } else if (kind == "objectgroup") {
        map_.layers.push_back({std::move(own), objects_.readLayer(node)});
      } else if (kind == "imagelayer") {
        const ImageLayer layer{tilesets_.readImageOf(node), node.flag("repeatx", false),
                               node.flag("repeaty", false)};
        map_.layers.push_back({std::move(own), layer});
      } else {
        noteUndrawn(map_.undrawn, "layers of an unknown type",
                    fmt::format("\"{}\" of type \"{}\"", own.name, kind));
      }
    }
  }

  CellRange occupied() const { return tiles_.occupied(); }

 private:
  void note(std::string_view feature, const LayerLook& layer) {
    noteUndrawn(map_.undrawn, feature, fmt::format("layer \"{}\"", layer.name));
  }

  LayerLook lookOf(const TiledNode& node, const LayerLook& group) {
    LayerLook look = group;
    look.name += (group.name.empty() ? "" : "/") + std::string(node.text("name"));
    requireShortName(look.name, node);
    look.visible = group.visible && node.flag("visible", true);
    // Before Tiled 0.15, an image layer's x and y were its offset. Tiled tells by "offsetx" alone.
    const bool placedByXY = node.xml() && node.kind() == "imagelayer" && !node.has("offsetx");
    look.offset += readPair(node, placedByXY ? "" : "offset", kMaxMapPixels, 0);
    look.parallax =
        glm::clamp(group.parallax * readPair(node, "parallax", kMaxParallax, 1), -kMaxParallax, kMaxParallax);
    look.tint.a *= node.number("opacity", 0, 1, 1);
    if (const auto tint = node.color("tintcolor")) {
      if (node.text("tintcolor").starts_with('#')) {
        look.tint *= glm::dvec4(tint->r, tint->g, tint->b, tint->a) / 255.0;
      } else {
        note("tint colours without a #, which Tiled ignores too", look);
      }
    }
    const std::string_view mode = node.text("mode", "normal");
    look.blend = mode == "add" ? "additive" : mode;
    return look;
  }

  TileMap& map_;
  TilesetReader& tilesets_;
  CellLayerReader tiles_;
  ObjectReader objects_;
};

/// Tiled makes room on each side for the farthest that any layer, shown or not, is offset towards it.
MapBox pictureOf(const TileMap& map, const CellRange& occupied) {
  const Size declared = map.grid.desc().cells;
  const CellRange cells = !map.infinite      ? CellRange{0, 0, declared.width - 1, declared.height - 1}
                          : occupied.empty() ? CellRange{0, 0, 0, 0}
                                             : occupied;
  MapBox offsets{{0, 0}, {0, 0}};
  for (const MapLayer& layer : map.layers) offsets.include(layer.look.offset);
  const MapBox grid = map.grid.exportBox(cells);
  return {grid.low + glm::floor(offsets.low), grid.high + glm::ceil(offsets.high)};
}

}  // namespace

TileMap readMap(const Path& file) {
  return parseMap(readText(file), file);
}

TileMap parseMap(std::string text, const Path& file, const MapSources& sources) {
  const TiledDocument document(std::move(text), file, "map");
  const TiledNode root = document.root();
  TileMap map{.file = file, .grid = readGrid(root), .infinite = root.flag("infinite", false)};
  if (map.grid.desc().orientation == MapOrientation::Orthogonal) {
    const std::string_view order = kRenderOrderNames[root.choice("renderorder", kRenderOrderNames)];
    map.renderOrder = {.leftward = order.starts_with("left"), .upward = order.ends_with("up")};
  }
  map.background = root.color("backgroundcolor");
  map.parallaxOrigin = readPair(root, "parallaxorigin", kMaxMapPixels, 0);

  TilesetReader tilesets(map, sources);
  surveyMap(root, tilesets);
  const TileIds ids = tilesets.readAll(root.children("tileset", "tilesets"));
  LayerReader layers(map, tilesets, ids);
  layers.readGroup(root, {});
  map.picture = pictureOf(map, layers.occupied());
  return map;
}

}  // namespace framegate

#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/assets/animation/animation.hpp"
#include "engine/assets/map/cell_grid.hpp"
#include "engine/assets/map/map_grid.hpp"
#include "engine/core/files.hpp"
#include "engine/core/image.hpp"

namespace framegate {

/// A picture that a map uses, with its colour key applied. Each is held once.
struct MapImage {
  std::string name;
  std::shared_ptr<const Image> pixels;
};

struct Tileset {
  std::string name;
  bool isCollection = false;  ///< Each tile has an image of its own.
  glm::ivec2 offset{0, 0};
  bool fitsGrid = false;     ///< On tile layers, tiles are scaled to the map's cell size.
  bool keepsAspect = false;  ///< A scaled tile is centred in its box, not stretched.
  /// The point of a tile object that its position names, with (0, 0) at the top left and (1, 1) opposite.
  std::optional<glm::dvec2> objectAnchor;
};

/// Its indexes are into the lists of TileMap.
struct Tile {
  static constexpr std::uint32_t kNone = ~0U;
  std::uint32_t tileset = 0;
  std::uint32_t image = 0;
  PixelRect source;
  std::uint32_t animation = kNone;
};

struct CellLayer {
  CellGrid cells;  ///< By MapGrid::screenCell.
  /// Each tile that occurs, once for each way it is turned. Mirroring moves no tile, so it is left out.
  std::vector<Cell> used;
};

struct ImageLayer {
  std::optional<std::uint32_t> image;
  bool repeatX = false;
  bool repeatY = false;
};

struct MapObject {
  enum class Kind { Shape, Tile, Text };
  Kind kind = Kind::Shape;
  std::string className;
  glm::dvec2 position{0, 0};  ///< Of its anchor, from the layer's offset.
  glm::dvec2 size{0, 0};
  glm::dvec2 anchor{0, 0};
  double rotation = 0;  ///< In degrees, clockwise about the anchor.
  double opacity = 1;
  bool visible = true;
  Cell cell;
};

struct ObjectLayer {
  std::vector<MapObject> objects;  ///< In drawing order.
};

/// How a layer is shown, with all its groups folded in.
struct LayerLook {
  std::string name;  ///< "group/layer".
  bool visible = true;
  glm::dvec2 offset{0, 0};
  glm::dvec2 parallax{1, 1};
  glm::dvec4 tint{1, 1, 1, 1};  ///< Its alpha includes the opacity.
  std::string blend = "normal";
};

struct MapLayer {
  LayerLook look;
  std::variant<CellLayer, ImageLayer, ObjectLayer> content;
};

/// Something in the file that has no part in the picture.
struct UndrawnFeature {
  std::string feature;  ///< "text objects".
  std::string where;    ///< Its first occurrence: `layer "signs"`.
  int count = 1;
};

/// Adds an occurrence of `feature` to the list.
void noteUndrawn(std::vector<UndrawnFeature>& list, std::string_view feature, std::string_view where);

/// A Tiled map with everything that it refers to. Positions are in Tiled's pixel space.
struct TileMap {
  Path file;
  MapGrid grid;
  bool infinite = false;
  WalkOrder renderOrder;
  MapBox picture;  ///< What Tiled exports. Its top left is a map node's origin.
  std::optional<Color> background;
  glm::dvec2 parallaxOrigin{0, 0};

  std::vector<MapImage> images;
  std::vector<Tileset> tilesets;
  std::vector<Tile> tiles;
  std::vector<Animation> animations;  ///< Their frames are tiles.
  std::vector<MapLayer> layers;       ///< From the bottom up.
  std::vector<UndrawnFeature> undrawn;
};

}  // namespace framegate

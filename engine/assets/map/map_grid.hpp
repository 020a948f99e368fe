#pragma once

#include <array>
#include <cmath>
#include <glm/vec2.hpp>
#include <string_view>

#include "engine/assets/map/cell_grid.hpp"
#include "engine/assets/map/map_box.hpp"
#include "engine/core/geometry.hpp"

namespace framegate {

enum class MapOrientation { Orthogonal, Isometric, Staggered, Hexagonal };
inline constexpr std::array<std::string_view, 4> kMapOrientationNames{"orthogonal", "isometric", "staggered",
                                                                      "hexagonal"};

struct MapGridDesc {
  MapOrientation orientation = MapOrientation::Orthogonal;
  Size cells;  ///< The map's declared size.
  Size cellSize;
  int hexSide = 0;        ///< This and what follows keep their defaults unless the orientation uses them.
  bool staggerX = false;  ///< Columns are shifted, not rows.
  bool staggerEven = false;
};

/// Where cells lie in Tiled's pixel space.
///
/// On screen, the cells of every orientation form level rows, of which every other may be shifted sideways,
/// and Tiled paints those rows in turn. Layers store their cells by screen row, so that one walk over a
/// rectangle culls and orders all four orientations.
class MapGrid {
 public:
  MapGrid() = default;
  explicit MapGrid(const MapGridDesc& desc);

  const MapGridDesc& desc() const { return desc_; }

  /// The screen column and row of the cell that the file calls (x, y).
  glm::ivec2 screenCell(int x, int y) const {
    if (desc_.orientation == MapOrientation::Isometric) return {(x - y) >> 1, x + y};
    if (desc_.staggerX) return {x >> 1, 2 * y + ((x & 1) ^ int{desc_.staggerEven})};
    return {x, y};
  }

  /// The bottom left of a screen cell's box, on which its tile stands. It is a whole pixel.
  glm::dvec2 foot(int column, int row) const {
    return {column * step_.x + rowStart_[row & 1], std::floor(row * step_.y) + firstFootY_};
  }

  /// Every screen cell whose foot is in `area`, and perhaps a few more.
  CellRange cellsWithFootIn(const MapBox& area) const;
  /// A box around the feet of these screen cells.
  MapBox feetOf(const CellRange& cells) const;

  /// Where an object that the file places at `position` stands.
  glm::dvec2 objectPoint(glm::dvec2 position) const;

  /// The box that Tiled 1.8 exports for these of the file's cells, before it adds room for layer offsets.
  MapBox exportBox(const CellRange& cells) const;

 private:
  void layOutStaggered();
  double isometricTopX() const;

  MapGridDesc desc_;
  glm::dvec2 step_{1, 1};
  std::array<double, 2> rowStart_{};  ///< The foot of column 0 in even and in odd rows.
  double firstFootY_ = 0;
};

}  // namespace framegate

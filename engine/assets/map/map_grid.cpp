#include "engine/assets/map/map_grid.hpp"

#include <algorithm>

namespace framegate {
namespace {

/// Past any cell that a map may have, and far enough from the ends of int for sums.
constexpr double kFarthestIndex = 1 << 28;

/// A row that falls between two pixels stands on the upper one.
constexpr double kMostRounding = 0.5;

int toIndex(double value) {
  return static_cast<int>(std::clamp(value, -kFarthestIndex, kFarthestIndex));
}

/// Tiled lays staggered maps out on even sizes.
glm::ivec2 evenSize(Size size) {
  return {size.width & ~1, size.height & ~1};
}

}  // namespace

MapGrid::MapGrid(const MapGridDesc& desc) : desc_(desc) {
  const glm::dvec2 cell(desc.cellSize.width, desc.cellSize.height);
  if (desc.orientation == MapOrientation::Staggered || desc.orientation == MapOrientation::Hexagonal) {
    layOutStaggered();
    return;
  }
  step_ = cell;
  firstFootY_ = cell.y;
  if (desc.orientation == MapOrientation::Isometric) {
    step_.y /= 2;
    // In its export, Tiled lowers rows of an odd height by half a pixel, and a row between pixels by half
    // more.
    firstFootY_ += desc.cellSize.height % 2;
    rowStart_ = {isometricTopX() - std::floor(cell.x / 2), isometricTopX()};
  }
}

void MapGrid::layOutStaggered() {
  const glm::ivec2 cell = evenSize(desc_.cellSize);
  const int along = desc_.staggerX ? cell.x : cell.y;
  const int pitch = (along - desc_.hexSide) / 2 + desc_.hexSide;
  step_ = desc_.staggerX ? glm::ivec2(2 * pitch, cell.y / 2) : glm::ivec2(cell.x, pitch);
  rowStart_[desc_.staggerEven ? 0 : 1] = step_.x / 2;
  firstFootY_ = cell.y;
}

double MapGrid::isometricTopX() const {
  return std::floor(desc_.cells.height * 0.5 * desc_.cellSize.width);
}

CellRange MapGrid::cellsWithFootIn(const MapBox& area) const {
  if (area.empty()) return {};
  const auto [leftmost, rightmost] = std::minmax(rowStart_[0], rowStart_[1]);
  return {toIndex(std::floor((area.low.x - rightmost) / step_.x)),
          toIndex(std::floor((area.low.y - firstFootY_) / step_.y) - 1),
          toIndex(std::floor((area.high.x - leftmost) / step_.x)),
          toIndex(std::floor((area.high.y + kMostRounding - firstFootY_) / step_.y))};
}

MapBox MapGrid::feetOf(const CellRange& cells) const {
  if (cells.empty()) return {};
  const auto [leftmost, rightmost] = std::minmax(rowStart_[0], rowStart_[1]);
  return {{cells.left * step_.x + leftmost, foot(0, cells.top).y},
          {cells.right * step_.x + rightmost, foot(0, cells.bottom).y}};
}

glm::dvec2 MapGrid::objectPoint(glm::dvec2 position) const {
  if (desc_.orientation != MapOrientation::Isometric) return position;
  // Both of an isometric object's coordinates are measured in cell heights along the grid's axes.
  const double widthPerHeight = static_cast<double>(desc_.cellSize.width) / desc_.cellSize.height;
  return {isometricTopX() + (position.x - position.y) * widthPerHeight / 2, (position.x + position.y) / 2};
}

MapBox MapGrid::exportBox(const CellRange& cells) const {
  const glm::dvec2 first(cells.left, cells.top);
  const glm::dvec2 count(cells.right - cells.left + 1, cells.bottom - cells.top + 1);
  if (desc_.orientation == MapOrientation::Orthogonal) return {first * step_, (first + count) * step_};
  if (desc_.orientation == MapOrientation::Isometric) {
    const glm::dvec2 half(step_.x / 2, step_.y);
    const glm::dvec2 low = glm::trunc((first.x + first.y) * half);
    return {low, low + glm::trunc((count.x + count.y) * half)};
  }

  const int along = desc_.staggerX ? 0 : 1;
  const int across = 1 - along;
  const glm::dvec2 pitch = desc_.staggerX ? glm::dvec2(step_.x / 2, step_.y * 2) : step_;
  glm::dvec2 size = count * pitch;
  size[along] += pitch[along] - desc_.hexSide;
  if (count[along] > 1) size[across] += pitch[across] / 2;
  return {first * pitch, first * pitch + size};
}

}  // namespace framegate

#include "engine/assets/atlas/atlas.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {

Atlas makeGridAtlas(Image sheet, const GridDesc& grid, const Path& origin) {
  const auto cellsIn = [&](int length, int cell) {
    return std::max(0, (length - grid.margin + grid.spacing) / (cell + grid.spacing));
  };
  const int columns = cellsIn(sheet.size.width, grid.cell.width);
  const int count = columns * cellsIn(sheet.size.height, grid.cell.height);
  if (count == 0 || count > kMaxAtlasFrames) {
    fail("{}: {}x{} pixels hold {} cells of {}x{}; an atlas has 1 to {}", origin.string(), sheet.size.width,
         sheet.size.height, count, grid.cell.width, grid.cell.height, kMaxAtlasFrames);
  }
  Atlas atlas;
  for (int index = 0; index < count; ++index) {
    const int x = grid.margin + index % columns * (grid.cell.width + grid.spacing);
    const int y = grid.margin + index / columns * (grid.cell.height + grid.spacing);
    atlas.frames.push_back({.area = {x, y, grid.cell.width, grid.cell.height},
                            .trimmed = {0, 0, grid.cell.width, grid.cell.height},
                            .original = grid.cell});
  }
  atlas.pages.push_back(std::move(sheet));
  return atlas;
}

int findFrame(const Atlas& atlas, const JsonValue& nameOrIndex) {
  if (nameOrIndex.isNumber()) return nameOrIndex.integer(0, static_cast<int>(atlas.frames.size()) - 1);
  return nameOrIndex.attribute(
      [&] { return findNamed(atlas.frameNames, "frame", nameOrIndex.string()).second; });
}

}  // namespace framegate

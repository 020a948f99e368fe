#include "engine/assets/map/cell_layer_reader.hpp"

#include <fmt/core.h>

#include "engine/assets/map/map_limits.hpp"

namespace framegate {
namespace {

constexpr std::uint32_t kTurnFlags = Cell::kDiagonal | Cell::kTurn120;

glm::ivec2 readCell(const TiledNode& node, std::string_view xKey, std::string_view yKey) {
  return {node.integer(xKey, -kMaxCellIndex, kMaxCellIndex, 0),
          node.integer(yKey, -kMaxCellIndex, kMaxCellIndex, 0)};
}

glm::ivec2 readSize(const TiledNode& node) {
  return {node.integer("width", 0, kMaxCellIndex), node.integer("height", 0, kMaxCellIndex)};
}

/// What says how a layer's cells are encoded.
std::optional<TiledNode> formatOf(const TiledNode& layer) {
  return layer.xml() ? layer.child("data") : layer;
}

CellRange inWholeChunks(const CellRange& cells) {
  constexpr int kWithin = CellGrid::kChunkSide - 1;
  if (cells.empty()) return {};
  return {cells.left & ~kWithin, cells.top & ~kWithin, cells.right | kWithin, cells.bottom | kWithin};
}

}  // namespace

std::vector<CellLayerReader::Block> CellLayerReader::blocksOf(const TiledNode& layer,
                                                              const TiledNode& format) {
  std::vector<Block> blocks;
  for (const TiledNode& chunk : format.children("chunk", "chunks")) {
    blocks.push_back({chunk, readCell(chunk, "x", "y"), readSize(chunk)});
  }
  if (!blocks.empty()) return blocks;
  // An empty layer of an infinite map has neither chunks nor data.
  const bool hasData =
      format.xml() ? !format.xml()->text().empty() || format.child("tile") : format.has("data");
  if (hasData) blocks.push_back({format, readCell(layer, "startx", "starty"), readSize(layer)});
  return blocks;
}

CellLayer CellLayerReader::read(const TiledNode& node) {
  const std::optional<TiledNode> format = formatOf(node);
  const std::vector<Block> blocks = format ? blocksOf(node, *format) : std::vector<Block>{};
  if (blocks.empty() && !map_.infinite && readSize(node) != glm::ivec2(0))
    node.fail("the tile layer has no data");

  const glm::ivec2 position = readCell(node, "x", "y");
  CellLayer layer;
  CellGrid::Builder cells;
  for (const Block& block : blocks) {
    const auto gids =
        decoder_.decode(*format, block.holder, static_cast<std::size_t>(block.size.x) * block.size.y);
    const CellRange filled = inWholeChunks(store(block, gids, position, cells, layer.used));
    occupied_.include({filled.left + position.x, filled.top + position.y, filled.right + position.x,
                       filled.bottom + position.y});
  }
  layer.cells = std::move(cells).finish();
  for (const Cell cell : layer.used) turnsSeen_[cell.tile()] = 0;
  return layer;
}

void CellLayerReader::charge(std::int64_t& cells, const TiledNode& layer) {
  const std::optional<TiledNode> format = formatOf(layer);
  if (!format) return;
  for (const Block& block : blocksOf(layer, *format)) {
    const glm::ivec2 last = block.first + block.size - 1;
    const CellRange chunks = inWholeChunks({block.first.x, block.first.y, last.x, last.y});
    cells += std::int64_t{chunks.right - chunks.left + 1} * (chunks.bottom - chunks.top + 1);
    if (cells > kMaxMapCells) {
      block.holder.fail(fmt::format("{} x {} more cells take the map past the limit of {} cells",
                                    block.size.x, block.size.y, kMaxMapCells));
    }
  }
}

CellRange CellLayerReader::store(const Block& block, std::span<const std::uint32_t> gids,
                                 glm::ivec2 layerPosition, CellGrid::Builder& cells,
                                 std::vector<Cell>& used) {
  CellRange filled;
  if (gids.empty()) return filled;
  const glm::ivec2 end = block.first + block.size;
  auto gid = gids.begin();
  for (int y = block.first.y; y < end.y; ++y) {
    CellRange row{end.x, y, block.first.x - 1, y};
    for (int x = block.first.x; x < end.x; ++x, ++gid) {
      const std::uint32_t id = *gid & ~Cell::kFlags;
      if (id == 0) continue;
      const auto tile = ids_.find(id);
      if (!tile) block.holder.fail(fmt::format("cell ({}, {}): {}", x, y, ids_.explainMissing(id, map_)));

      const glm::ivec2 at = map_.grid.screenCell(x + layerPosition.x, y + layerPosition.y);
      cells.set(at.x, at.y, Cell::of(*tile, *gid & Cell::kFlags));
      row.left = std::min(row.left, x);
      row.right = x;
      const std::uint32_t turn = 1U << (*gid & kTurnFlags) / Cell::kTurn120;
      if ((turnsSeen_[*tile] & turn) == 0) {
        turnsSeen_[*tile] |= turn;
        used.push_back(Cell::of(*tile, *gid & kTurnFlags));
      }
    }
    filled.include(row);
  }
  return filled;
}

}  // namespace framegate

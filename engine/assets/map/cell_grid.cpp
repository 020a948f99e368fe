#include "engine/assets/map/cell_grid.hpp"

#include <algorithm>
#include <tuple>

namespace framegate {

void CellRange::include(const CellRange& other) {
  if (other.empty()) return;
  *this = empty() ? other
                  : CellRange{std::min(left, other.left), std::min(top, other.top),
                              std::max(right, other.right), std::max(bottom, other.bottom)};
}

CellGrid::Chunk& CellGrid::Builder::chunkAt(int column, int row) {
  const std::uint64_t key =
      std::uint64_t{static_cast<std::uint32_t>(row)} << 32 | static_cast<std::uint32_t>(column);
  Chunk& chunk = chunks_[key];
  if (!chunk.cells) chunk = {column, row, std::make_unique<Cells>()};
  return chunk;
}

CellGrid CellGrid::Builder::finish() && {
  CellGrid grid;
  grid.chunks_.reserve(chunks_.size());
  for (auto& [key, chunk] : chunks_) grid.chunks_.push_back(std::move(chunk));
  std::ranges::sort(grid.chunks_, [](const Chunk& a, const Chunk& b) {
    return std::tie(a.row, a.column) < std::tie(b.row, b.column);
  });

  for (const Chunk& chunk : grid.chunks_) {
    if (grid.bands_.empty() || grid.bands_.back().row != chunk.row)
      grid.bands_.push_back({chunk.row, {&chunk, &chunk}});
    std::span<const Chunk>& band = grid.bands_.back().chunks;
    band = {band.data(), band.size() + 1};
    const int left = chunk.column * kChunkSide;
    const int top = chunk.row * kChunkSide;
    grid.bounds_.include({left, top, left + kChunkSide - 1, top + kChunkSide - 1});
  }
  return grid;
}

}  // namespace framegate

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace framegate {

/// A tile of TileMap::tiles with Tiled's four flags.
struct Cell {
  static constexpr std::uint32_t kFlipX = 1U << 31;
  static constexpr std::uint32_t kFlipY = 1U << 30;
  static constexpr std::uint32_t kDiagonal = 1U << 29;  ///< A turn of 60 degrees on a hexagonal map.
  static constexpr std::uint32_t kTurn120 = 1U << 28;   ///< Only on a hexagonal map.
  static constexpr std::uint32_t kFlags = kFlipX | kFlipY | kDiagonal | kTurn120;

  static constexpr Cell of(std::uint32_t tile, std::uint32_t flags = 0) { return {(tile + 1) | flags}; }
  constexpr bool empty() const { return bits == 0; }
  constexpr std::uint32_t tile() const { return (bits & ~kFlags) - 1; }
  constexpr std::uint32_t flags() const { return bits & kFlags; }
  constexpr bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
  bool operator==(const Cell&) const = default;

  std::uint32_t bits = 0;
};

/// Columns and rows, with both ends included.
struct CellRange {
  int left = 0;
  int top = 0;
  int right = -1;
  int bottom = -1;

  bool empty() const { return right < left || bottom < top; }
  void include(const CellRange& other);
  bool operator==(const CellRange&) const = default;
};

struct WalkOrder {
  bool leftward = false;
  bool upward = false;
};

/// An unbounded grid. Only chunks that hold a tile are stored, so empty space costs neither memory nor time.
class CellGrid {
 public:
  static constexpr int kChunkShift = 4;
  static constexpr int kChunkSide = 1 << kChunkShift;
  static constexpr int kChunkCells = kChunkSide * kChunkSide;
  class Builder;

  /// Whole chunks around every tile.
  CellRange bounds() const { return bounds_; }
  /// The cells of the stored chunks: no fewer than there are tiles.
  std::size_t capacity() const { return chunks_.size() * kChunkCells; }

  /// Calls `visit(column, row, cell)` for each tile in `range`, row by row.
  template <typename Visit>
  void walk(const CellRange& range, WalkOrder order, Visit&& visit) const;

 private:
  using Cells = std::array<Cell, kChunkCells>;
  struct Chunk {
    int column = 0;  ///< In chunks, as is `row`.
    int row = 0;
    std::unique_ptr<Cells> cells;
  };
  /// The chunks of one row.
  struct Band {
    int row = 0;
    std::span<const Chunk> chunks;
  };

  static constexpr int indexInChunk(int column, int row) {
    return (row & (kChunkSide - 1)) * kChunkSide + (column & (kChunkSide - 1));
  }

  /// The items of a sorted list whose chunk coordinate `key` covers some of the cells `first` to `last`.
  template <typename Item>
  static std::span<const Item> covering(std::span<const Item> items, int Item::* key, int first, int last) {
    const auto begin = std::ranges::partition_point(
        items, [&](const Item& item) { return item.*key < first >> kChunkShift; });
    const auto end = std::partition_point(begin, items.end(),
                                          [&](const Item& item) { return item.*key <= last >> kChunkShift; });
    return {begin, end};
  }

  template <typename Step>
  static void count(int first, int last, bool backward, Step&& step) {
    for (int offset = 0; offset <= last - first; ++offset) step(backward ? last - offset : first + offset);
  }

  /// Counts through those of the cells `first` to `last` that lie in the chunk at `chunk`.
  template <typename Step>
  static void countInChunk(int chunk, int first, int last, bool backward, Step&& step) {
    const int start = chunk * kChunkSide;
    count(std::max(first, start), std::min(last, start + kChunkSide - 1), backward, step);
  }

  std::vector<Chunk> chunks_;  ///< By row, then column.
  std::vector<Band> bands_;
  CellRange bounds_;
};

class CellGrid::Builder {
 public:
  void set(int column, int row, Cell cell) {
    const int chunkColumn = column >> kChunkShift;
    const int chunkRow = row >> kChunkShift;
    if (latest_ == nullptr || latest_->column != chunkColumn || latest_->row != chunkRow) {
      latest_ = &chunkAt(chunkColumn, chunkRow);
    }
    (*latest_->cells)[indexInChunk(column, row)] = cell;
  }

  CellGrid finish() &&;

 private:
  Chunk& chunkAt(int column, int row);

  std::unordered_map<std::uint64_t, Chunk> chunks_;
  Chunk* latest_ = nullptr;
};

template <typename Visit>
void CellGrid::walk(const CellRange& range, WalkOrder order, Visit&& visit) const {
  const auto bands = covering<Band>(bands_, &Band::row, range.top, range.bottom);
  count(0, static_cast<int>(bands.size()) - 1, order.upward, [&](int band) {
    const auto chunks = covering(bands[band].chunks, &Chunk::column, range.left, range.right);
    countInChunk(bands[band].row, range.top, range.bottom, order.upward, [&](int row) {
      count(0, static_cast<int>(chunks.size()) - 1, order.leftward, [&](int index) {
        const Chunk& chunk = chunks[index];
        countInChunk(chunk.column, range.left, range.right, order.leftward, [&](int column) {
          const Cell cell = (*chunk.cells)[indexInChunk(column, row)];
          if (!cell.empty()) visit(column, row, cell);
        });
      });
    });
  });
}

}  // namespace framegate

#pragma once

#include "engine/assets/map/layer_data.hpp"
#include "engine/assets/map/tile_ids.hpp"

namespace framegate {

/// Reads a map's tile layers, whole or in chunks.
class CellLayerReader {
 public:
  CellLayerReader(const TileMap& map, const TileIds& ids)
      : map_(map), ids_(ids), turnsSeen_(map.tiles.size()) {}

  /// Adds what a layer declares to a map's `cells`, and refuses it past the limit. Only then may it be read.
  static void charge(std::int64_t& cells, const TiledNode& layer);
  CellLayer read(const TiledNode& node);

  /// Around every tile read so far, in the file's cells and in Tiled's whole chunks.
  CellRange occupied() const { return occupied_; }

 private:
  /// A layer's data or one chunk of it.
  struct Block {
    TiledNode holder;
    glm::ivec2 first;  ///< Its top left cell in the layer.
    glm::ivec2 size;
  };

  static std::vector<Block> blocksOf(const TiledNode& layer, const TiledNode& format);
  /// Returns the cells of the layer that got a tile.
  CellRange store(const Block& block, std::span<const std::uint32_t> gids, glm::ivec2 layerPosition,
                  CellGrid::Builder& cells, std::vector<Cell>& used);

  const TileMap& map_;
  const TileIds& ids_;
  LayerDataDecoder decoder_;
  std::vector<std::uint8_t> turnsSeen_;  ///< By tile, a bit for each turn in the layer being read.
  CellRange occupied_;
};

}  // namespace framegate

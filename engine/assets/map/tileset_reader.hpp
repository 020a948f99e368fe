#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/assets/map/map_file.hpp"
#include "engine/assets/map/tile_ids.hpp"
#include "engine/assets/map/tiled_node.hpp"
#include "engine/core/error.hpp"

namespace framegate {

/// Adds tilesets and images to a map. A file that is named many times is read once.
class TilesetReader {
 public:
  TilesetReader(TileMap& map, const MapSources& sources) : map_(map), sources_(sources) {}

  /// Reads the tilesets that a map or a template lists, and gives the global ids that it may use.
  TileIds readAll(const std::vector<TiledNode>& entries);

  /// The image of a tileset, a tile or an image layer, if it has one.
  std::optional<std::uint32_t> readImageOf(const TiledNode& owner);

  /// The file of the given kind that `key` names.
  TiledDocument open(const TiledNode& referrer, std::string_view key, std::string_view kind) const;

  /// What a tile object without a class of its own inherits.
  std::string classOf(std::uint32_t tile) const;

  struct TileEntry {
    std::uint32_t id = 0;
    TiledNode node;
  };
  /// The tiles that a tileset says something about, by id.
  static std::vector<TileEntry> entriesOf(const TiledNode& tileset);

 private:
  std::uint32_t readExternal(const TiledNode& entry);
  std::uint32_t readTileset(const TiledNode& node);
  TileIds cutSheet(const TiledNode& node, std::uint32_t image);
  TileIds collectImages(const std::vector<TileEntry>& entries);
  void readAnimation(const TiledNode& node, std::uint32_t tile, const TileIds& ids);
  void requireRoomFor(std::int64_t tiles, const TiledNode& place) const;

  TileMap& map_;
  const MapSources& sources_;
  std::vector<TileIds> localIds_;  ///< By tileset.
  std::map<Path, std::uint32_t> externalTilesets_;
  std::map<std::string, std::uint32_t> images_;
  std::int64_t imagePixels_ = 0;
  std::unordered_map<std::uint32_t, std::string> classes_;
};

/// Where a tileset, a tile or an image layer names its image, or holds it.
struct ImageSource {
  TiledNode node;
  std::string_view key;
  std::optional<TiledNode> embedded;
};
std::optional<ImageSource> imageSourceOf(const TiledNode& owner);

/// Adds an image to a map's `pixels`, and refuses it past the limit.
void chargeImage(std::int64_t& pixels, Size image, const TiledNode& place);

void requireShortName(std::string_view name, const TiledNode& place);

/// The class of an object or a tile: "class" in Tiled 1.9, and "type" before and since.
std::string_view classNameOf(const TiledNode& node);

}  // namespace framegate

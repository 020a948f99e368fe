#include "engine/assets/map/map_survey.hpp"

#include <set>

#include "engine/assets/map/cell_layer_reader.hpp"
#include "engine/assets/map/map_limits.hpp"

namespace framegate {
namespace {

class Survey {
 public:
  void addImageOf(const TiledNode& owner) {
    const auto source = imageSourceOf(owner);
    if (!source || source->embedded) return;
    const Path file = source->node.path(source->key).lexically_normal();
    // What cannot be read is reported when it is decoded.
    if (images_.insert(file).second) chargeImage(pixels_, peekImageSize(file).value_or(Size{}), source->node);
  }

  void addTileset(const TiledNode& tileset) {
    addImageOf(tileset);
    for (const auto& tile : TilesetReader::entriesOf(tileset)) addImageOf(tile.node);
  }

  void addGroup(const TiledNode& group, int depth) {
    if (depth > kMaxGroupDepth)
      group.fail(fmt::format("groups nest past the limit of {} levels", kMaxGroupDepth));
    for (const TiledNode& node : group.children({}, "layers")) {
      if (node.kind() == "group") addGroup(node, depth + 1);
      if (node.kind() == "imagelayer") addImageOf(node);
      if (node.kind() == "layer") CellLayerReader::charge(cells_, node);
    }
  }

 private:
  std::set<Path> images_;
  std::int64_t pixels_ = 0;
  std::int64_t cells_ = 0;
};

}  // namespace

void surveyMap(const TiledNode& root, const TilesetReader& tilesets) {
  Survey survey;
  std::set<Path> opened;
  for (const TiledNode& entry : root.children("tileset", "tilesets")) {
    if (!entry.has("source")) {
      survey.addTileset(entry);
    } else if (opened.insert(entry.path("source").lexically_normal()).second) {
      survey.addTileset(tilesets.open(entry, "source", "tileset").root());
    }
  }
  survey.addGroup(root, 0);
}

}  // namespace framegate

#include "engine/tilemap/draw_tally.hpp"

#include <algorithm>
#include <utility>

namespace framegate {

DrawTally::DrawTally(const TileMap& map, MapBatching limits)
    : map_(map),
      limits_(limits),
      mergedImage_(static_cast<std::uint32_t>(map.images.size())),
      plainTilesets_(map.tilesets.size()),
      quadImages_(map.images.size()) {
  for (const bool oneAtlas : {false, true}) {
    for (const bool oneTileset : {false, true}) {
      const ArtChange change{oneTileset, oneAtlas};
      variants_[indexOf(change)] = {.change = change, .heldBy = std::vector<std::uint64_t>(mergedImage_ + 2)};
    }
  }
}

void DrawTally::beginView() {
  for (Variant& variant : variants_) variant.draws = variant.batchQuads = 0;
}

void DrawTally::beginLayer(const LayerPlan& layer, const Paint& paint) {
  const bool couldBeOneRun = limits_.gpuTiles && layer.plainTiles && blendsAsRun(layer, paint.blend) &&
                             map_.grid.desc().orientation == MapOrientation::Orthogonal;
  layerBlend_ = paint.blend;
  layerUnits_ = paint.effects.empty() ? limits_.images : 1;
  for (Variant& variant : variants_) {
    variant.layerIsOneRun = couldBeOneRun && variant.change.oneTileset;
    variant.layerStarted = false;
  }
}

void DrawTally::countRun(Variant& variant) {
  if (!variant.layerIsOneRun || !variant.layerStarted) ++variant.draws;
  variant.layerStarted = true;
  variant.batchQuads = 0;
}

void DrawTally::countQuad(Variant& variant, std::uint32_t image) const {
  const bool needsUnit = variant.heldBy[image] != variant.batch;
  if (variant.batchQuads == 0 || variant.batchQuads == limits_.quads || variant.batchBlend != layerBlend_ ||
      isAdvanced(layerBlend_) || (needsUnit && variant.batchImages == layerUnits_)) {
    ++variant.draws;
    ++variant.batch;
    variant.batchBlend = layerBlend_;
    variant.batchImages = variant.batchQuads = 0;
  }
  if (std::exchange(variant.heldBy[image], variant.batch) != variant.batch) ++variant.batchImages;
  ++variant.batchQuads;
}

void DrawTally::addRun(const Tile& tile) {
  if (isPlainTile(map_, tile)) plainTilesets_[tile.tileset] = true;
  for (Variant& variant : variants_) countRun(variant);
}

void DrawTally::addTileQuad(const Tile& tile) {
  const bool plain = isPlainTile(map_, tile);
  if (plain) plainTilesets_[tile.tileset] = true;
  quadImages_[tile.image] = true;
  for (Variant& variant : variants_) {
    if (variant.layerIsOneRun) {
      countRun(variant);
    } else if (variant.change.oneTileset && plain) {
      countQuad(variant, mergedImage_);
    } else {
      countQuad(variant, variant.change.oneAtlas ? mergedImage_ + 1 : tile.image);
    }
  }
}

void DrawTally::addImageQuad(std::uint32_t image) {
  for (Variant& variant : variants_) countQuad(variant, image);
}

void DrawTally::endView() {
  for (Variant& variant : variants_) variant.peak = std::max(variant.peak, variant.draws);
}

std::vector<std::uint32_t> DrawTally::plainTilesets() const {
  std::vector<std::uint32_t> seen;
  for (std::uint32_t tileset = 0; tileset < plainTilesets_.size(); ++tileset) {
    if (plainTilesets_[tileset]) seen.push_back(tileset);
  }
  return seen;
}

int DrawTally::quadImages() const {
  return static_cast<int>(std::ranges::count(quadImages_, true));
}

}  // namespace framegate

#include "engine/assets/map/tile_ids.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace framegate {

void TileIds::add(std::uint32_t firstId, std::uint32_t firstTile, std::uint32_t count) {
  if (count == 0) return;
  if (!runs_.empty()) {
    Run& last = runs_.back();
    if (last.firstId + last.count == firstId && last.firstTile + last.count == firstTile) {
      last.count += count;
      return;
    }
  }
  runs_.push_back({firstId, firstTile, count});
}

void TileIds::addTileset(std::uint32_t firstId, const TileIds& local) {
  while (!runs_.empty() && runs_.back().firstId >= firstId) runs_.pop_back();
  if (!runs_.empty()) runs_.back().count = std::min(runs_.back().count, firstId - runs_.back().firstId);
  for (const Run& run : local.runs_) add(firstId + run.firstId, run.firstTile, run.count);
}

const TileIds::Run* TileIds::runAtOrBefore(std::uint32_t id) const {
  const auto after = std::ranges::partition_point(runs_, [&](const Run& run) { return run.firstId <= id; });
  return after == runs_.begin() ? nullptr : &*(after - 1);
}

bool TileIds::seek(std::uint32_t id) const {
  const Run* run = runAtOrBefore(id);
  if (run == nullptr || id - run->firstId >= run->count) return false;
  latest_ = *run;
  return true;
}

std::string TileIds::explainMissing(std::uint32_t id, const TileMap& map) const {
  const Run* run = runAtOrBefore(id);
  if (run == nullptr) return fmt::format("tile id {} is out of range: no tileset has an id that low", id);
  const Tile& nearest = map.tiles[run->firstTile + run->count - 1];
  return fmt::format("tile id {} is out of range: the nearest below it is {}, in tileset \"{}\"", id,
                     run->firstId + run->count - 1, map.tilesets[nearest.tileset].name);
}

}  // namespace framegate

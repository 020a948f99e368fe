#pragma once

#include "engine/assets/map/tileset_reader.hpp"

namespace framegate {

/// Adds up the cells that a map's layers declare and the pixels that its images' headers do, and refuses the
/// map if either is past its limit. It decodes nothing, so a refusal is quick.
void surveyMap(const TiledNode& root, const TilesetReader& tilesets);

}  // namespace framegate

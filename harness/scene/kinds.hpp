#pragma once

// The kinds that kinds.cpp lists, by the file that reads them.

#include "harness/scene/extension.hpp"

namespace framegate {

// asset_reader.cpp
AssetKind imageAssetKind();
AssetKind effectAssetKind();

// atlas_kinds.cpp
AssetKind atlasAssetKind();
NodeKind atlasSpriteNodeKind();  ///< A sprite whose image is an atlas.
NodeKind patternNodeKind();

// audio_kinds.cpp
AssetKind audioAssetKind();
ActionKind playActionKind();
ActionKind stopActionKind();

// drawing_kinds.cpp
NodeKind polygonNodeKind();
NodeKind lineNodeKind();
NodeKind emitterNodeKind();
NodeKind imagePartNodeKind();  ///< A sprite with a `source` rectangle.
NodeKind madeImageNodeKind();  ///< A sprite with `makeImage`.

// map_kinds.cpp
AssetKind mapAssetKind();
NodeKind mapNodeKind();

// mesh_kinds.cpp
AssetKind modelAssetKind();
NodeKind meshNodeKind();

// text_kinds.cpp
AssetKind fontAssetKind();
NodeKind textNodeKind();

}  // namespace framegate

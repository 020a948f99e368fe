// Every kind of asset, node and action that a scene can hold.

#include "harness/scene/kinds.hpp"

#include "harness/scene/actions.hpp"

namespace framegate {

std::span<const AssetKind> assetKinds() {
  static const std::vector<AssetKind> kinds{imageAssetKind(), effectAssetKind(), mapAssetKind(),
                                            atlasAssetKind(), fontAssetKind(),   modelAssetKind(),
                                            audioAssetKind()};
  return kinds;
}

std::span<const NodeKind> nodeKinds() {
  // Of several kinds of one type, the first that claims a node has it.
  static const std::vector<NodeKind> kinds{
      madeImageNodeKind(), imagePartNodeKind(),   polygonNodeKind(), lineNodeKind(), emitterNodeKind(),
      mapNodeKind(),       atlasSpriteNodeKind(), patternNodeKind(), textNodeKind(), meshNodeKind()};
  return kinds;
}

std::span<const ActionKind> actionKinds() {
  static const std::vector<ActionKind> kinds = [] {
    std::vector<ActionKind> all{playActionKind(), stopActionKind()};
    for (const auto& some : {lifecycleActionKinds(), nodeActionKinds(), appActionKinds()}) {
      all.append_range(some);
    }
    return all;
  }();
  return kinds;
}

}  // namespace framegate

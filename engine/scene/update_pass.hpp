#pragma once

#include <optional>
#include <vector>

#include "engine/scene/cameras.hpp"
#include "engine/scene/physics.hpp"
#include "engine/scene/scene_settings.hpp"

namespace framegate {

/// One fixed step over the tree: culls each node, and moves those that pass the gate.
struct UpdatePass {
  NodeTree& tree;
  std::span<const View> views;
  const SceneSettings& settings;
  double seconds;
  bool paused;
  SceneStats& stats;
  Collisions& collisions;
  std::vector<NodeId>& expired;           ///< Gets the nodes whose life ran out.
  std::optional<NodeTag>& alwaysRedraws;  ///< Gets a node that asked for a draw, changed or not.

  /// True if any node changed.
  bool run();

 private:
  bool updateChildren(NodeIndex parent, const Space& space);
  bool update(NodeIndex index, const Space& parent, const Space& own);
  bool advanceContent(NodeIndex index);
  bool skip(NodeIndex index, const Space& parent, const Space& own);
  bool move(NodeIndex index, const Space& parent);
  void age(NodeIndex index);
};

}  // namespace framegate

#pragma once

#include "engine/scene/node.hpp"

namespace framegate {

/// Hears of each node's lifecycle. It may read the scene but not change it.
class SceneListener {
 public:
  virtual ~SceneListener() = default;

  /// It entered the world.
  virtual void onActivate(NodeId /*node*/) {}
  /// It left the world, whatever happens to it next.
  virtual void onDeactivate(NodeId /*node*/) {}
  /// No pool took it.
  virtual void onDestroy(NodeId /*node*/) {}
  /// A pool lent it while its removal was still queued, so it will vanish when the frame ends.
  virtual void onLentBeforeRemoval(NodeId /*node*/) {}
};

}  // namespace framegate

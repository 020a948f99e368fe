#pragma once

#include <limits>
#include <vector>

#include "engine/scene/scene.hpp"
#include "harness/scene/observation_log.hpp"

namespace framegate {

/// Knows which nodes of each name are in the world, and what has happened to them.
class Roster final : public SceneListener {
 public:
  struct Events {
    int activations = 0;
    int deactivations = 0;
    int destroys = 0;
    int handlers = 0;
    int removalErrors = 0;
  };

  /// What the script has of one name.
  struct Group {
    Events events;
    int count = 0;
    std::vector<NodeId> held;  ///< Obtained, and never added to the world.
    std::vector<NodeId> lent;  ///< Lent while their removal was queued: the script still thinks them its own.
    NodeIndex oldest = kNoNode;
    NodeIndex newest = kNoNode;
    NodeTag firstTag = 0;  ///< Of the label that was built last.
  };

  Roster(Scene& scene, const NodeLabels& labels, ObservationLog& log);
  ~Roster() override { scene_.setListener(nullptr); }

  Group& group(const Selection& selection) { return groups_[selection.group]; }
  /// The one that entered the world last.
  std::optional<NodeId> newest(const Selection& selection) const;
  /// Oldest first. The result lasts until the next call, whatever happens to the nodes.
  std::span<const NodeId> nodes(const Selection& selection,
                                std::size_t most = std::numeric_limits<std::size_t>::max());
  void forgetEvents();

  void onActivate(NodeId node) override;
  void onDeactivate(NodeId node) override;
  void onDestroy(NodeId node) override;
  void onLentBeforeRemoval(NodeId node) override;

 private:
  struct Member {
    NodeId id;
    NodeIndex older = kNoNode;
    NodeIndex newer = kNoNode;
  };

  const NodeLabel& labelOf(NodeId node) const { return labels_.labelOf(scene_.node(node).tag); }

  Scene& scene_;
  const NodeLabels& labels_;
  ObservationLog& log_;
  std::vector<Group> groups_;    ///< By the index of a name's first label.
  std::vector<Member> members_;  ///< By node index.
  std::vector<NodeId> byTag_;
  std::vector<NodeId> selected_;
};

}  // namespace framegate

#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/scene/placing.hpp"
#include "engine/scene/pool_settings.hpp"

namespace framegate {

inline constexpr std::size_t kMaxNodes = 500'000;
inline constexpr int kMaxNodeDepth = 128;

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kRootNode = 0;
inline constexpr NodeIndex kNoNode = std::numeric_limits<NodeIndex>::max();

/// The part of a node that lies on the heap. Building it is the cost that a pool saves.
struct NodeObject {
  std::unique_ptr<Content> content;
  const Prefab* resetTo = nullptr;  ///< Set throughout the subtree of a pooled node.
  PoolId pool = PoolId::None;       ///< Set on the top of that subtree.
  std::uint32_t instance = 0;       ///< Counts the objects built, from 1.
  std::uint32_t life = 0;           ///< Changes each time that it leaves the world.
  std::uint32_t collisions = 0;
  std::uint32_t extraItems = 0;  ///< Its share of the room in a draw list, beyond one item and its content.
  std::optional<std::uint32_t> warmedIn;  ///< The last frame that warmed it before drawing.
  bool active = false;
  bool inPool = false;
  bool removalQueued = false;

  ImageId baked = ImageId::None;
  Size bakedSize;
  bool bakeStale = true;
};

/// A node's place among the others. Children form a linked list, so adding and removing never allocate.
struct NodeLinks {
  NodeIndex next = kNoNode;
  NodeIndex firstChild = kNoNode;
  NodeIndex lastChild = kNoNode;
  NodeIndex previous = kNoNode;
  NodeIndex parent = kNoNode;
  std::uint32_t generation = 1;
  std::uint32_t updates = 0;  ///< Since it entered the world.
  bool unsorted = false;      ///< Its children may be out of order.
  std::uint64_t order = 0;    ///< Rises with each attachment, to break ties in z.
};

/// The coordinates that a node's children lie in.
struct Space {
  Placement placement;  ///< To the world, or to the screen.
  bool screen = false;
  bool onlyMoved = true;  ///< Neither scaled nor turned.
};

struct Located {
  Space space;
  Bounds bounds;
  bool bounded = true;  ///< If not, no camera culls it.
};

/// Nodes in flat arrays that grow to their peak and stay. It knows parents and order, and no lifecycle.
class NodeTree {
 public:
  NodeTree();

  /// Throws Error past kMaxNodes. References to other nodes do not survive it.
  NodeIndex create(const Node& node, std::unique_ptr<Content> content);
  /// For a node with no parent and no children.
  void erase(NodeIndex index);

  /// Throws Error past kMaxNodeDepth, or if `parent` lies below `child`.
  void checkRoomBelow(NodeIndex parent, NodeIndex child) const;
  void attach(NodeIndex child, NodeIndex parent);
  void detach(NodeIndex child);
  /// Notes that a node's values changed: its siblings may need sorting, and a bake above it is stale.
  void touch(NodeIndex index);
  /// Those of this node and of all above it.
  void markBakesStale(NodeIndex from);
  /// By rising z, ties in the order of attachment.
  NodeIndex firstChildInOrder(NodeIndex parent);

  bool holds(NodeId id) const {
    return id.index < links_.size() && links_[id.index].generation == id.generation;
  }
  NodeId idOf(NodeIndex index) const { return {index, links_[index].generation}; }
  std::size_t capacity() const { return nodes_.capacity(); }

  Node& node(NodeIndex index) { return nodes_[index]; }
  const Node& node(NodeIndex index) const { return nodes_[index]; }
  NodeLinks& links(NodeIndex index) { return links_[index]; }
  const NodeLinks& links(NodeIndex index) const { return links_[index]; }
  NodeObject& object(NodeIndex index) const { return *objects_[index]; }

  [[gnu::always_inline]] Located locate(NodeIndex index, const Space& parent, bool subPixel) const {
    const Node& located = nodes_[index];
    if (located.look != Look::Sprite || located.floating || !parent.onlyMoved ||
        !located.transform.isIdentity()) {
      return locateAny(index, parent, subPixel);
    }
    // Most nodes are such sprites, and adding gives them the very same numbers as the matrices would.
    const glm::vec2 corner =
        originOf(located, located.anchor * located.size, subPixel) + parent.placement.origin;
    return {{{corner}, parent.screen}, {corner, corner + located.size}};
  }

 private:
  Located locateAny(NodeIndex index, const Space& parent, bool subPixel) const;
  void append(NodeIndex child, NodeIndex parent);

  std::vector<Node> nodes_;
  std::vector<NodeLinks> links_;
  std::vector<std::unique_ptr<NodeObject>> objects_;
  std::vector<NodeIndex> sorting_;
  NodeIndex firstFree_ = kNoNode;
  std::uint32_t built_ = 0;
  std::uint64_t attachments_ = 0;
};

}  // namespace framegate

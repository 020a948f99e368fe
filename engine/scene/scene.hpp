#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "engine/scene/cameras.hpp"
#include "engine/scene/node_property.hpp"
#include "engine/scene/physics.hpp"
#include "engine/scene/scene_listener.hpp"
#include "engine/scene/scene_settings.hpp"

namespace framegate {

/// The most items that the content of all nodes may draw together.
inline constexpr std::size_t kMaxContentItems = 4'000'000;

/// A node as the cameras find it.
struct SurveyedNode {
  NodeId id;
  bool reached = true;  ///< All above it pass the update gate, so an update tests it.
  bool inView = false;  ///< Of any camera.
  bool drawn = false;   ///< It and all above it are visible and in view.
  Emission emission;    ///< For the first camera that sees it, or else the main one.
};

/// The world: its nodes, cameras and pools. It updates them and fills a draw list, and calls no GL.
/// Any call that takes the id of a destroyed node throws Error.
class Scene {
 public:
  Scene(Resources& resources, Size canvas, const SceneSettings& settings = {});

  NodeId root() const { return tree_.idOf(kRootNode); }
  NodeId mainCamera() const { return tree_.idOf(mainCamera_); }

  // Building and removing.

  /// Builds a node that is not yet in the world.
  NodeId create(const Prefab& prefab);
  /// Makes it the last child of `parent`, moving it if it has another.
  void add(NodeId node, NodeId parent);
  NodeId spawn(const Prefab& prefab, NodeId parent);
  NodeId spawn(const Prefab& prefab) { return spawn(prefab, root()); }
  /// Removes it when the frame ends. False if it is no child of anything: the caller did not own it.
  bool remove(NodeId node);
  /// Removes it at once. It returns to its pool or is destroyed, unless `keepAlive` leaves it to the caller.
  void removeNow(NodeId node, bool keepAlive = false);
  /// Removes all of the root's children but the persistent ones, unless told to take those too.
  void clear(bool evenPersistent = false);

  // Pools.

  PoolId addPool(PoolSettings settings);
  /// A name resolves with or without the prefix "me.".
  PoolId findPool(std::string_view name) const;
  /// A node as the pool's prefab describes it, not yet in the world.
  NodeId obtain(PoolId pool);
  /// Gives back a node that the caller owns: to the pool that built it, or else to be destroyed.
  void release(NodeId node);

  // Reading and changing.

  bool exists(NodeId node) const { return tree_.holds(node); }
  const Node& node(NodeId node) const { return tree_.node(indexOf(node)); }
  const NodeObject& object(NodeId node) const { return tree_.object(indexOf(node)); }
  std::uint32_t updatesOf(NodeId node) const { return tree_.links(indexOf(node)).updates; }
  /// Whether any camera sees it where it is now.
  bool inView(NodeId node);
  /// Marks the scene as changed. The reference lasts until a node is next built.
  Node& edit(NodeId node);
  /// Likewise for a node's content, which it must have.
  Content& editContent(NodeId node);
  /// Changes the scene only if the value differs, and warms what the new one needs.
  void set(NodeId node, const NodeProperty& property, const Field& value);
  void follow(NodeId camera, const Follow& follow);

  // The frame.

  void beginFrame();
  /// One fixed step.
  void update(double seconds, bool paused);
  /// Finds `culledNodes` afresh, for a frame that has no step.
  void countCulled();
  /// Something changed since the last draw, or a node asked for one regardless.
  bool needsDraw() const { return changed_ || alwaysRedraws_; }
  /// The node that asks for a draw although nothing changed.
  std::optional<NodeTag> idleRedraw() const { return changed_ ? std::nullopt : alwaysRedraws_; }
  void draw(DrawList& list);
  /// For the end of a frame: those that `remove` deferred.
  void carryOutRemovals();
  /// What was done since the frame began. `culledNodes` is as the latest step found it.
  SceneStats& stats() { return stats_; }

  void resize(Size canvas);
  void markChanged() { changed_ = true; }
  /// Whether entering the world links what a node needs, ahead of its first draw.
  void setWarming(bool warming) { warming_ = warming; }
  /// Whether the present frame has warmed nodes, and drew none of them.
  bool warmedAhead();
  void setListener(SceneListener* listener) { listener_ = listener ? listener : &nobody_; }
  /// Above the index of every node that has been built.
  std::size_t capacity() const { return tree_.capacity(); }
  /// The room that a draw list needs if every camera sees every node, those in pools included.
  std::size_t mostItems();
  /// Visits each node in the world, parents first, without changing any.
  void survey(const std::function<void(const SurveyedNode&)>& visit);

 private:
  struct Pool {
    PoolSettings settings;
    std::vector<NodeIndex> free;
    std::size_t built = 0;
    bool placing = false;  ///< The objects of a map that it lends are being spawned.
  };

  NodeIndex indexOf(NodeId node) const;
  Pool& poolAt(PoolId pool) { return pools_.at(static_cast<std::size_t>(pool) - 1); }
  std::span<const View> views() { return cameras_.views(canvas_, settings_.subPixel, tree_); }

  Located locate(NodeIndex index) const;
  NodeIndex build(const Prefab& prefab, bool pooled);
  void buildChildren(NodeIndex index, const Prefab& prefab, bool pooled);
  void placeObjects(NodeIndex index, const Prefab& prefab);
  void placePooledObjects(NodeIndex index);
  NodeIndex buildForPool(PoolId pool);
  NodeIndex takeFromPool(PoolId pool);
  void reset(NodeIndex index);
  void resetForgetting(NodeIndex index, const std::vector<std::string>& forgotten);
  void activate(NodeIndex index);
  void deactivate(NodeIndex index);
  void dispose(NodeIndex index);
  void disposeChildren(NodeIndex index);
  BlendMode blendOf(NodeIndex index) const;
  void warm(NodeIndex index);
  void warmChildren(NodeIndex parent);
  void surveyChildren(NodeIndex parent, const Space& space, bool reached, bool drawn,
                      std::span<const View> all, const std::function<void(const SurveyedNode&)>& visit);

  Resources& resources_;
  Size canvas_;
  SceneSettings settings_;
  NodeTree tree_;
  Cameras cameras_;
  NodeIndex mainCamera_;
  Collisions collisions_;
  std::deque<Pool> pools_;  ///< Nodes point at their prefabs, which a deque never moves.
  std::vector<NodeId> removals_;
  std::vector<NodeId> expired_;
  /// The content of destroyed nodes. The last draw list may point into it, so it lasts until the next draw.
  std::vector<std::unique_ptr<Content>> retired_;
  SceneListener nobody_;
  SceneListener* listener_ = &nobody_;
  SceneStats stats_;
  std::size_t contentItems_ = 0;
  std::size_t extraItems_ = 0;
  std::optional<NodeTag> alwaysRedraws_;
  std::uint32_t frame_ = 0;
  std::optional<std::uint32_t> lastWarmedIn_;
  bool drawingOver_ = false;  ///< Nothing that is added now will be drawn in this frame.
  bool changed_ = true;
  bool warming_ = false;
};

}  // namespace framegate

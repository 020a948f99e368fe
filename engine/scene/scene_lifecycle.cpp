// How nodes are built, enter the world and leave it.

#include "engine/batch/tessellation.hpp"
#include "engine/core/error.hpp"
#include "engine/scene/scene.hpp"

namespace framegate {
namespace {

/// An ellipse has more points when a parent or a camera enlarges it.
constexpr float kRoomyZoom = 4;

std::uint32_t extraItemsOf(const Node& node) {
  std::size_t items = node.effects.view().size() * kScopeItems;
  if (node.clip.z > 0) items += kScopeItems;
  if (node.bake) items += kScopeItems;
  if (node.look == Look::Rect && node.stroke > 0) items += mostShapeItems(Corners{}.size(), true);
  if (node.look == Look::Ellipse) {
    const glm::vec2 radii = node.size * node.transform.scale() * (kRoomyZoom / 2);
    items += mostShapeItems(ellipsePoints(std::max(std::abs(radii.x), std::abs(radii.y))), node.stroke > 0);
  }
  return static_cast<std::uint32_t>(items);
}

}  // namespace

NodeId Scene::create(const Prefab& prefab) {
  return tree_.idOf(build(prefab, false));
}

NodeIndex Scene::build(const Prefab& prefab, bool pooled) {
  const NodeIndex index = tree_.create(prefab.node, prefab.content ? prefab.content->clone() : nullptr);
  if (pooled) tree_.object(index).resetTo = &prefab;
  tree_.object(index).extraItems = extraItemsOf(prefab.node);
  extraItems_ += tree_.object(index).extraItems;
  if (prefab.content) contentItems_ += prefab.content->mostItems();
  if (contentItems_ > kMaxContentItems) {
    fail("the scene could draw more than the limit of {} particles, glyphs and tiles", kMaxContentItems);
  }
  // Room for the worst frame is made now, so that a warm pool's first busy frame allocates nothing.
  removals_.reserve(tree_.capacity());
  expired_.reserve(tree_.capacity());
  if (prefab.content) retired_.reserve(tree_.capacity());
  if (prefab.node.body != Body::None) collisions_.reserve(tree_.capacity());
  buildChildren(index, prefab, pooled);
  return index;
}

void Scene::buildChildren(NodeIndex index, const Prefab& prefab, bool pooled) {
  for (const Prefab& child : prefab.children) tree_.attach(build(child, pooled), index);
  // A pooled map gets its objects each time that it is lent.
  if (!pooled) placeObjects(index, prefab);
}

void Scene::placePooledObjects(NodeIndex index) {
  for (NodeIndex child = tree_.links(index).firstChild; child != kNoNode; child = tree_.links(child).next) {
    placePooledObjects(child);
  }
  placeObjects(index, *tree_.object(index).resetTo);
}

void Scene::placeObjects(NodeIndex index, const Prefab& prefab) {
  for (const PlacedObject& placed : prefab.objects) {
    const PoolId pool = findPool(placed.className);
    if (pool == PoolId::None) continue;
    const NodeIndex child = obtain(pool).index;
    tree_.node(child).position = placed.position;
    tree_.attach(child, index);
  }
}

void Scene::add(NodeId node, NodeId parent) {
  const NodeIndex index = indexOf(node);
  const Look parentLook = tree_.node(indexOf(parent)).look;
  if (parentLook != Look::Container && parentLook != Look::Content) fail("only a container holds children");
  if (tree_.object(index).inPool) fail("the node lies in its pool: obtain it first");
  if (index == mainCamera_) fail("the main camera is no node's child");

  tree_.checkRoomBelow(parent.index, index);
  deactivate(index);
  tree_.detach(index);
  tree_.attach(index, parent.index);
  if (tree_.object(parent.index).active) activate(index);
}

NodeId Scene::spawn(const Prefab& prefab, NodeId parent) {
  const NodeId node = create(prefab);
  add(node, parent);
  return node;
}

void Scene::activate(NodeIndex index) {
  NodeObject& object = tree_.object(index);
  object.active = true;
  object.collisions = 0;
  tree_.links(index).updates = 0;
  changed_ = true;
  if (tree_.node(index).look == Look::Camera) cameras_.add(index);
  warm(index);
  listener_->onActivate(tree_.idOf(index));
  for (NodeIndex child = tree_.links(index).firstChild; child != kNoNode; child = tree_.links(child).next) {
    activate(child);
  }
}

void Scene::deactivate(NodeIndex index) {
  NodeObject& object = tree_.object(index);
  if (!std::exchange(object.active, false)) return;
  ++object.life;
  changed_ = true;
  if (tree_.node(index).look == Look::Camera) cameras_.remove(index);
  for (NodeIndex child = tree_.links(index).firstChild; child != kNoNode; child = tree_.links(child).next) {
    deactivate(child);
  }
  listener_->onDeactivate(tree_.idOf(index));
}

bool Scene::remove(NodeId node) {
  if (!tree_.holds(node) || tree_.links(node.index).parent == kNoNode) return false;
  if (FRAMEGATE_FAULT("removal-not-deferred")) {
    removeNow(node);
  } else if (!std::exchange(tree_.object(node.index).removalQueued, true)) {
    removals_.push_back(node);
  }
  return true;
}

void Scene::removeNow(NodeId node, bool keepAlive) {
  const NodeIndex index = indexOf(node);
  if (tree_.links(index).parent == kNoNode) fail("the node is no child of anything");
  tree_.object(index).removalQueued = false;
  deactivate(index);
  tree_.detach(index);
  if (!keepAlive) dispose(index);
}

void Scene::carryOutRemovals() {
  drawingOver_ = true;
  for (const NodeId node : removals_) {
    // It may have gone with its parent since.
    if (tree_.holds(node) && tree_.object(node.index).removalQueued) removeNow(node);
  }
  removals_.clear();
}

void Scene::clear(bool evenPersistent) {
  for (NodeIndex child = tree_.links(kRootNode).firstChild; child != kNoNode;) {
    const NodeIndex next = tree_.links(child).next;
    if (evenPersistent || !tree_.node(child).persistent) removeNow(tree_.idOf(child));
    child = next;
  }
}

/// For a node that has left the world and its parent.
void Scene::dispose(NodeIndex index) {
  NodeObject& object = tree_.object(index);
  object.removalQueued = false;
  if (object.pool != PoolId::None && !FRAMEGATE_FAULT("removal-skips-pool")) {
    if (FRAMEGATE_FAULT("destroy-on-recycle")) listener_->onDestroy(tree_.idOf(index));
    if (!std::exchange(object.inPool, true)) poolAt(object.pool).free.push_back(index);
    return;
  }
  disposeChildren(index);
  listener_->onDestroy(tree_.idOf(index));
  extraItems_ -= object.extraItems;
  if (object.content) {
    contentItems_ -= std::min(contentItems_, object.content->mostItems());
    retired_.push_back(std::move(object.content));
  }
  if (object.baked != ImageId::None) resources_.removeImage(object.baked);
  tree_.erase(index);
}

void Scene::disposeChildren(NodeIndex index) {
  while (tree_.links(index).firstChild != kNoNode) removeNow(tree_.idOf(tree_.links(index).firstChild));
}

}  // namespace framegate

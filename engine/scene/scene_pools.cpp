// How pools lend nodes and take them back.

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/scene/scene.hpp"

namespace framegate {
namespace {

std::string_view withoutPrefix(std::string_view name) {
  constexpr std::string_view kPrefix = "me.";
  return name.starts_with(kPrefix) && !FRAMEGATE_FAULT("no-me-prefix") ? name.substr(kPrefix.size()) : name;
}

}  // namespace

bool samePoolName(std::string_view a, std::string_view b) {
  return withoutPrefix(a) == withoutPrefix(b);
}

PoolId Scene::addPool(PoolSettings settings) {
  pools_.push_back({std::move(settings)});
  const auto id = static_cast<PoolId>(pools_.size());
  Pool& pool = pools_.back();
  const int size = pool.settings.legacy ? 0 : pool.settings.size;
  for (int built = 0; built < size; ++built) dispose(buildForPool(id));
  std::ranges::reverse(pool.free);
  return id;
}

PoolId Scene::findPool(std::string_view name) const {
  for (std::size_t index = 0; index < pools_.size(); ++index) {
    if (samePoolName(pools_[index].settings.name, name)) return static_cast<PoolId>(index + 1);
  }
  return PoolId::None;
}

NodeIndex Scene::buildForPool(PoolId id) {
  Pool& pool = poolAt(id);
  const NodeIndex index = build(pool.settings.prefab, true);
  if (pool.settings.legacy && !FRAMEGATE_FAULT("legacy-pool-recycles")) return index;
  tree_.object(index).pool = id;
  if (++pool.built > pool.free.capacity()) pool.free.reserve(pool.built * 2);
  return index;
}

NodeId Scene::obtain(PoolId id) {
  Pool& pool = poolAt(id);
  if (pool.placing)
    fail("the pool \"{}\" holds a map whose objects spawn that pool again", pool.settings.name);
  const NodeIndex index = takeFromPool(id);
  pool.placing = true;
  try {
    placePooledObjects(index);
  } catch (...) {
    pool.placing = false;
    throw;
  }
  pool.placing = false;
  return tree_.idOf(index);
}

NodeIndex Scene::takeFromPool(PoolId id) {
  Pool& pool = poolAt(id);
  if (pool.free.empty()) {
    ++stats_.poolMisses;
    return buildForPool(id);
  }
  ++stats_.poolHits;
  const NodeIndex index = pool.free.back();
  pool.free.pop_back();
  NodeObject& object = tree_.object(index);
  object.inPool = false;
  if (object.removalQueued) listener_->onLentBeforeRemoval(tree_.idOf(index));
  deactivate(index);
  resetForgetting(index, pool.settings.forget);
  return index;
}

void Scene::release(NodeId node) {
  const NodeIndex index = indexOf(node);
  NodeObject& object = tree_.object(index);
  if (index == kRootNode || index == mainCamera_) fail("the root and the main camera cannot be released");
  if (tree_.links(index).parent == kNoNode) return dispose(index);
  if (!object.removalQueued) fail("a node in the world is removed, not released");
  // Nothing stops a game from doing this before the deferred removal has happened.
  if (object.pool != PoolId::None && !std::exchange(object.inPool, true))
    poolAt(object.pool).free.push_back(index);
}

void Scene::resetForgetting(NodeIndex index, const std::vector<std::string>& forgotten) {
  if (forgotten.empty() && !FRAMEGATE_FAULT("leaky-reset")) return reset(index);
  const Node used = tree_.node(index);
  reset(index);
  if (FRAMEGATE_FAULT("leaky-reset")) tree_.node(index).alpha = used.alpha;
  for (const std::string& name : forgotten) {
    const NodeProperty* property = findNodeProperty(used.look, name);
    if (!property) fail("a pool cannot forget \"{}\", which its nodes do not have", name);
    property->set(tree_.node(index), property->get(used));
  }
}

void Scene::reset(NodeIndex index) {
  NodeObject& object = tree_.object(index);
  const Prefab& prefab = *object.resetTo;
  tree_.node(index) = prefab.node;
  object.bakeStale = true;
  if (prefab.content) {
    tree_.node(index).look = Look::Content;
    if (!FRAMEGATE_FAULT("content-not-reset")) object.content->resetTo(*prefab.content);
  }

  // Children that it gained in its last life go. If it lost any of its own, all are built again.
  std::size_t kept = 0;
  for (NodeIndex child = tree_.links(index).firstChild; child != kNoNode;) {
    const NodeIndex next = tree_.links(child).next;
    const Prefab* origin = tree_.object(child).resetTo;
    const bool own = std::less_equal()(prefab.children.data(), origin) &&
                     std::less()(origin, prefab.children.data() + prefab.children.size());
    if (own) {
      reset(child);
      tree_.touch(child);
      ++kept;
    } else {
      removeNow(tree_.idOf(child));
    }
    child = next;
  }
  if (kept == prefab.children.size()) return;
  disposeChildren(index);
  buildChildren(index, prefab, true);
}

}  // namespace framegate

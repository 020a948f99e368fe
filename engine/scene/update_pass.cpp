#include "engine/scene/update_pass.hpp"

#include "engine/scene/node_error.hpp"

namespace framegate {
namespace {

/// Forgives the rounding in counting a life down by steps such as 1000/60 ms.
constexpr double kLifeSlackMs = 1e-3;

}  // namespace

bool UpdatePass::run() {
  stats.culledNodes = 0;
  const bool changed = updateChildren(kRootNode, {});
  return collisions.resolve(tree) || changed;
}

bool UpdatePass::updateChildren(NodeIndex parent, const Space& space) {
  bool changed = false;
  for (NodeIndex index = tree.firstChildInOrder(parent); index != kNoNode; index = tree.links(index).next) {
    const Node& node = tree.node(index);
    if (node.look == Look::Camera) continue;
    const Located located = tree.locate(index, space, settings.subPixel);
    const bool inView = !node.isRenderable || anySees(views, located) ||
                        (node.floating && FRAMEGATE_FAULT("floating-never-gated"));
    stats.culledNodes += inView ? 0 : 1;
    if (paused && (!node.updateWhenPaused || FRAMEGATE_FAULT("pause-stops-everything"))) continue;

    if (node.lifeMs > 0) age(index);
    const bool passes = inView || (node.alwaysUpdate && !FRAMEGATE_FAULT("always-update-ignored")) ||
                        FRAMEGATE_FAULT("no-update-gate");
    changed |= passes ? update(index, space, located.space) : skip(index, space, located.space);
  }
  return changed;
}

bool UpdatePass::update(NodeIndex index, const Space& parent, const Space& own) {
  Node& node = tree.node(index);
  NodeLinks& links = tree.links(index);
  ++stats.updatedNodes;
  ++links.updates;
  if (node.alwaysRedraw) alwaysRedraws = node.tag;

  bool changed = move(index, parent);
  if (node.spin != 0) {
    node.transform.setRotation(
        static_cast<float>(std::fmod(node.transform.rotation() + node.spin * seconds, 360)));
    changed = true;
  }
  if (node.look == Look::Content) changed |= advanceContent(index);
  if (links.firstChild != kNoNode && updateChildren(index, own)) {
    tree.object(index).bakeStale = true;
    changed = true;
  }
  return changed;
}

bool UpdatePass::advanceContent(NodeIndex index) {
  Node& node = tree.node(index);
  const float z = node.z;
  try {
    const bool changed = tree.object(index).content->advance({seconds, node, stats});
    if (node.z != z) tree.touch(index);
    return changed;
  } catch (const Error& error) {
    throw NodeError(node.tag, error.what());
  }
}

/// A gated node's static bodies still stop others, and whole-world physics still steps its dynamic ones.
bool UpdatePass::skip(NodeIndex index, const Space& parent, const Space& own) {
  const Body body = tree.node(index).body;
  const bool wholeWorld =
      settings.physics == PhysicsMode::WholeWorld || FRAMEGATE_FAULT("physics-never-gated");
  bool changed = false;
  if (body == Body::Static || (body == Body::Dynamic && wholeWorld)) changed = move(index, parent);
  for (NodeIndex child = tree.links(index).firstChild; child != kNoNode; child = tree.links(child).next) {
    if (tree.node(child).lifeMs > 0) age(child);
    if (!skip(child, own, tree.locate(child, own, settings.subPixel).space)) continue;
    tree.object(index).bakeStale = true;
    changed = true;
  }
  return changed;
}

bool UpdatePass::move(NodeIndex index, const Space& parent) {
  Node& node = tree.node(index);
  if (node.body == Body::Dynamic) node.velocity += settings.gravity * seconds;
  const bool moves = node.body != Body::Static && (node.velocity.x != 0 || node.velocity.y != 0);
  if (moves) node.position += node.velocity * (FRAMEGATE_FAULT("assumes-60-hz") ? 1.0 / 60 : seconds);
  if (node.body != Body::None) {
    collisions.add(index, node.body, tree.locate(index, parent, true).bounds,
                   node.floating ? Placement{} : parent.placement);
  }
  if (FRAMEGATE_FAULT("small-steps-unreported")) return std::abs(node.velocity.x * seconds) >= 1;
  return moves;
}

void UpdatePass::age(NodeIndex index) {
  double& lifeMs = tree.node(index).lifeMs;
  lifeMs -= seconds * 1000;
  if (lifeMs > kLifeSlackMs) return;
  lifeMs = 0;
  expired.push_back(tree.idOf(index));
}

}  // namespace framegate

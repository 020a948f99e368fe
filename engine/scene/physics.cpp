#include "engine/scene/physics.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <tuple>

namespace framegate {
namespace {

/// How far `moving` must go along one axis to leave `fixed` by its nearer side; 0 if they are apart.
float wayOut(const Bounds& moving, const Bounds& fixed, int axis) {
  const float forward = fixed.high[axis] - moving.low[axis];
  const float back = fixed.low[axis] - moving.high[axis];
  if (forward <= 0 || back >= 0) return 0;
  return forward < -back ? forward : back;
}

}  // namespace

void Collisions::reserve(std::size_t bodies) {
  movers_.reserve(bodies);
  obstacles_.reserve(bodies);
}

void Collisions::add(NodeIndex index, Body body, const Bounds& bounds, const Placement& parent) {
  if (!std::isfinite(bounds.low.x)) return;
  if (body == Body::Static) {
    obstacles_.push_back({index, bounds});
  } else if (std::isnormal(cross(parent.xAxis, parent.yAxis))) {
    movers_.push_back({index, bounds, {parent.xAxis, parent.yAxis}});
  }
}

bool Collisions::resolve(NodeTree& tree) {
  std::ranges::sort(obstacles_, [](const Obstacle& a, const Obstacle& b) {
    return std::tie(a.bounds.low.x, a.node) < std::tie(b.bounds.low.x, b.node);
  });
  enclose(obstacles_);
  bool moved = false;
  for (Mover& mover : movers_) moved |= collide(mover, obstacles_, tree);
  movers_.clear();
  obstacles_.clear();
  return moved;
}

Bounds Collisions::enclose(std::span<Obstacle> obstacles) {
  Bounds all = Bounds::nothing();
  if (obstacles.empty()) return all;
  const std::size_t middle = obstacles.size() / 2;
  all.include(enclose(obstacles.first(middle)));
  all.include(obstacles[middle].bounds);
  all.include(enclose(obstacles.subspan(middle + 1)));
  return obstacles[middle].subtree = all;
}

bool Collisions::collide(Mover& mover, std::span<const Obstacle> obstacles, NodeTree& tree) {
  const std::size_t middle = obstacles.size() / 2;
  if (obstacles.empty() || !obstacles[middle].subtree.overlaps(mover.bounds)) return false;
  bool moved = collide(mover, obstacles.first(middle), tree);
  if (pushOut(mover, obstacles[middle].bounds, tree.node(mover.node))) {
    ++tree.object(mover.node).collisions;
    ++tree.object(obstacles[middle].node).collisions;
    tree.markBakesStale(tree.links(mover.node).parent);
    moved = true;
  }
  return collide(mover, obstacles.subspan(middle + 1), tree) || moved;
}

bool Collisions::pushOut(Mover& mover, const Bounds& fixed, Node& node) {
  glm::vec2 way(wayOut(mover.bounds, fixed, 0), wayOut(mover.bounds, fixed, 1));
  if (way.x == 0 || way.y == 0) return false;
  const int axis = std::abs(way.x) < std::abs(way.y) ? 0 : 1;
  way[1 - axis] = 0;
  mover.bounds = {mover.bounds.low + way, mover.bounds.high + way};

  const glm::mat2 toNode = glm::inverse(mover.toWorld);
  const glm::vec2 step = toNode * way;
  for (const int own : {0, 1}) {
    // Narrowed as the bounds were, so that a body at rest lies exactly on what holds it.
    if (step[own] != 0) node.position[own] = static_cast<float>(node.position[own]) + step[own];
  }
  glm::dvec2 velocity = glm::dmat2(mover.toWorld) * node.velocity;
  if (velocity[axis] * way[axis] < 0) {
    velocity[axis] = 0;
    node.velocity = glm::dmat2(toNode) * velocity;
  }
  return true;
}

}  // namespace framegate

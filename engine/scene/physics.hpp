#pragma once

#include <glm/mat2x2.hpp>
#include <vector>

#include "engine/scene/node_tree.hpp"

namespace framegate {

/// Stops dynamic bodies at static ones. A body is the upright box around its node.
class Collisions {
 public:
  void reserve(std::size_t bodies);
  /// For each body that takes part in this step. `parent` places the space that its node moves in.
  void add(NodeIndex index, Body body, const Bounds& bounds, const Placement& parent);
  /// Pushes each dynamic body out of the static ones, from left to right and by the shortest way, and forgets
  /// them all. True if any moved.
  bool resolve(NodeTree& tree);

 private:
  struct Mover {
    NodeIndex node;
    Bounds bounds;
    glm::mat2 toWorld;  ///< For a step or a velocity of its node.
  };

  /// Sorted, obstacles form a tree: the middle one of a range is its root, and each half is a subtree.
  struct Obstacle {
    NodeIndex node;
    Bounds bounds;
    Bounds subtree;
  };

  static Bounds enclose(std::span<Obstacle> obstacles);
  static bool collide(Mover& mover, std::span<const Obstacle> obstacles, NodeTree& tree);
  static bool pushOut(Mover& mover, const Bounds& fixed, Node& node);

  std::vector<Mover> movers_;
  std::vector<Obstacle> obstacles_;
};

}  // namespace framegate

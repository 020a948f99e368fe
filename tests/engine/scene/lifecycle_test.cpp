#include <set>

#include "engine/core/random.hpp"
#include "tests/engine/scene/test_scene.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

/// Holds each node to the order: activate, deactivate, and then destroy or activate again.
struct StrictListener : SceneListener {
  void onActivate(NodeId node) override { REQUIRE(active.insert(node.index).second); }
  void onDeactivate(NodeId node) override { REQUIRE(active.erase(node.index) == 1); }
  void onDestroy(NodeId node) override {
    REQUIRE_FALSE(active.contains(node.index));
    ++destroys;
  }

  std::set<NodeIndex> active;
  int destroys = 0;
};

struct Different {
  Field operator()(bool value) const { return !value; }
  Field operator()(double value) const { return value + 0.5; }
  Field operator()(glm::dvec2 value) const { return value + 2.0; }
  Field operator()(glm::vec4 value) const { return value + 2.0F; }
  Field operator()(Color /*value*/) const { return Color{1, 2, 3, 4}; }
  Field operator()(BlendMode /*value*/) const { return BlendMode::Screen; }
  Field operator()(Body /*value*/) const { return Body::Static; }
  Field operator()(const SpriteImage& /*value*/) const { return SpriteImage{ImageId{9}, {3, 3}}; }
  Field operator()(EffectChain chain) const {
    chain.attach(EffectId{1});
    return chain;
  }
};

TEST_CASE("a recycled node equals a fresh one after every property of it was changed") {
  const Look look =
      GENERATE(Look::Container, Look::Sprite, Look::Rect, Look::Ellipse, Look::ColorLayer, Look::Camera);
  TestScene test;
  const Node fresh{.position = {3, 4}, .look = look};
  const PoolId pool = test.scene.addPool({"pool", {fresh}});
  const NodeId node = test.scene.obtain(pool);
  test.scene.add(node, test.scene.root());
  for (const NodeProperty& property : nodeProperties(look)) {
    const Field other = std::visit(Different{}, property.get(test.scene.node(node)));
    test.scene.set(node, property, other);
    INFO(property.name);
    REQUIRE(property.get(test.scene.node(node)) == other);
  }
  test.scene.removeNow(node);
  REQUIRE(test.scene.obtain(pool) == node);
  CHECK(test.scene.node(node) == fresh);
}

TEST_CASE(
    "under random use of pools and containers, events pair up and exactly the active sprites are drawn") {
  Random random(GENERATE(1, 2, 3, 4, 5));
  TestScene test;
  Scene& scene = test.scene;
  StrictListener listener;
  scene.setListener(&listener);
  const std::array pools{scene.addPool({"sprites", sprite(), 4}),
                         scene.addPool({"pairs", {.children = {sprite(), sprite()}}, 2})};

  for (int turn = 0; turn < 600; ++turn) {
    std::vector<NodeId> nodes;
    std::vector<NodeId> containers{scene.root()};
    scene.survey([&](const SurveyedNode& found) {
      nodes.push_back(found.id);
      if (scene.node(found.id).look == Look::Container) containers.push_back(found.id);
    });
    REQUIRE(nodes.size() == listener.active.size());
    REQUIRE(test.draw().size() == nodes.size() + 1 - containers.size());

    const auto anyOf = [&](const auto& items) { return items[random.next() % items.size()]; };
    const int choice = nodes.empty() ? 0 : random.between(0, 7);
    if (choice < 3) scene.add(scene.obtain(anyOf(pools)), anyOf(containers));
    if (choice == 3) scene.spawn(random.next() % 2 == 0 ? sprite() : Prefab{}, anyOf(containers));
    if (choice == 4) scene.removeNow(anyOf(nodes));
    if (choice == 5) REQUIRE(scene.remove(anyOf(nodes)));
    if (choice == 6) scene.add(anyOf(nodes), scene.root());
    if (choice == 7) scene.carryOutRemovals();
  }
  scene.clear();
  CHECK(listener.active.empty());
  CHECK(listener.destroys > 0);
}

TEST_CASE("the id of a destroyed node names nothing, even once its place is used again") {
  TestScene test;
  const NodeId old = test.scene.spawn(sprite());
  test.scene.removeNow(old);
  const NodeId next = test.scene.spawn(sprite());
  REQUIRE(next.index == old.index);
  CHECK_FALSE(test.scene.exists(old));
  CHECK_FALSE(test.scene.remove(old));
  CHECK_THROWS_WITH(test.scene.edit(old), ContainsSubstring("destroyed"));
}

TEST_CASE("a node kept alive on removal can be added again as it was") {
  TestScene test;
  const NodeId node = test.scene.spawn(sprite(5));
  test.scene.edit(node).position.x = 30;
  test.scene.remove(node);
  test.scene.removeNow(node, /*keepAlive=*/true);
  test.scene.add(node, test.scene.root());
  test.scene.carryOutRemovals();
  REQUIRE(test.draw() == std::vector<NodeTag>{5});
  CHECK(test.cornersOf(0)[0].x == 30);
}

TEST_CASE("the tree refuses a cycle and nesting past the limit") {
  TestScene test;
  const NodeId outer = test.scene.spawn({});
  NodeId inner = test.scene.spawn({}, outer);
  CHECK_THROWS_WITH(test.scene.add(outer, inner), ContainsSubstring("below itself"));
  CHECK(test.scene.object(inner).active);
  for (int depth = 3; depth <= kMaxNodeDepth; ++depth) inner = test.scene.spawn({}, inner);
  CHECK_THROWS_WITH(test.scene.spawn({}, inner), ContainsSubstring("nested past the limit"));
}

TEST_CASE("a scene holds exactly the limit of nodes") {
  TestScene test;
  const Prefab prefab;
  for (std::size_t built = 0; built < kMaxNodes; ++built) test.scene.create(prefab);
  CHECK_THROWS_WITH(test.scene.create(prefab), ContainsSubstring("past the limit"));
}

TEST_CASE("a life runs out on its step, in view or inside a culled container") {
  const double ms = GENERATE(50, 500, 60'000);
  TestScene test;
  Prefab shot = sprite();
  shot.node.lifeMs = ms;
  const NodeId seen = test.scene.spawn(shot);
  const NodeId unseen = test.scene.spawn(shot, test.scene.spawn({{.position = {500, 0}, .size = {10, 10}}}));
  int steps = 0;
  for (; test.scene.exists(seen); ++steps) {
    test.step();
    test.scene.carryOutRemovals();
  }
  CHECK(steps == ms * 60 / 1000);
  CHECK_FALSE(test.scene.exists(unseen));
}

TEST_CASE("falling bodies come to rest on whichever platform is below them") {
  TestScene test({.physics = PhysicsMode::WholeWorld, .gravity = {0, 300}});
  Random random(3);
  std::vector<std::pair<NodeId, double>> resting;
  test.scene.spawn({{.position = {0, 200}, .size = {2000, 50}, .look = Look::Rect, .body = Body::Static}});
  for (int column = 0; column < 40; ++column) {
    const double top = column % 3 == 0 ? 200 : random.between(30, 150);
    if (top < 200)
      test.scene.spawn(
          {{.position = {column * 50, top}, .size = {30, 40}, .look = Look::Rect, .body = Body::Static}});
    Prefab box = sprite(0, {column * 50 + 10, 0});
    box.node.body = Body::Dynamic;
    resting.emplace_back(test.scene.spawn(box), top - 10);
  }
  for (int step = 0; step < 120; ++step) test.step();
  for (const auto& [box, y] : resting) CHECK(test.scene.node(box).position.y == Approx(y).margin(1e-3));
}

TEST_CASE("a pooled map whose objects spawn its own pool is refused") {
  TestScene world;
  Prefab map = sprite();
  map.objects.push_back({"room"});
  const PoolId pool = world.scene.addPool({.name = "room", .prefab = map});
  CHECK_THROWS_WITH(world.scene.obtain(pool), ContainsSubstring("\"room\" holds a map whose objects spawn"));
}

TEST_CASE("a body stops at a wall whatever the scale and turn of the container that it moves in") {
  TestScene test;
  Prefab wall = sprite(0, {60, 0});
  wall.node.size = {10, 100};
  wall.node.body = Body::Static;
  test.scene.spawn(wall);

  // Either way the body moves right on the screen, by 4 pixels a step.
  const bool quarterTurn = GENERATE(false, true);
  Prefab container{{.position = {20, 20}}};
  container.node.transform.setScale({2, 2});
  container.node.transform.setRotation(quarterTurn ? 90 : 0);
  Prefab body = sprite();
  body.node.body = Body::Dynamic;
  body.node.velocity = quarterTurn ? glm::dvec2(0, -120) : glm::dvec2(120, 0);
  const NodeId node = test.scene.spawn(body, test.scene.spawn(container));
  for (int step = 0; step < 30; ++step) test.step();

  CHECK(test.scene.node(node).position == (quarterTurn ? glm::dvec2(0, -20) : glm::dvec2(10, 0)));
  CHECK(test.scene.node(node).velocity == glm::dvec2(0, 0));
}

TEST_CASE("a bake is drawn again when a collision moves a body in it") {
  TestScene test;
  Prefab body = sprite(1);
  body.node.body = Body::Dynamic;
  test.scene.spawn({.node = {.size = {50, 50}, .bake = true}, .children = {body}});
  test.draw();
  Prefab wall = sprite(2, {-8, 0});
  wall.node.body = Body::Static;
  test.scene.spawn(wall);
  test.step();
  CHECK(test.draw() == std::vector<NodeTag>{1, 0, 2});
}

}  // namespace
}  // namespace framegate::test

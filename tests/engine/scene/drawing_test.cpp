#include <algorithm>
#include <complex>
#include <numbers>

#include "engine/core/random.hpp"
#include "tests/engine/scene/test_scene.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

using Point = std::complex<double>;

/// Where a node puts one of its own points, worked out with complex numbers instead of matrices.
Point placed(const Node& node, Point point) {
  const glm::vec2 scale = node.transform.scale();
  const Point scaled((point.real() - node.anchor.x * node.size.x) * scale.x,
                     (point.imag() - node.anchor.y * node.size.y) * scale.y);
  return scaled * std::polar(1.0, node.transform.rotation() * std::numbers::pi / 180) +
         Point(node.position.x, node.position.y);
}

/// Every other node is only moved, which takes a shorter way through the engine.
void scatter(Node& node, Random& random) {
  node.position = {random.uniform(-40, 100), random.uniform(-40, 100)};
  node.anchor = {random.uniform(), random.uniform()};
  if (random.next() % 2 == 0) return;
  node.transform.setScale({random.uniform(-2, 2), random.uniform(-2, 2)});
  node.transform.setRotation(static_cast<float>(random.uniform(-400, 400)));
}

TEST_CASE("after any run of spawns, removals and changes of z, nodes are drawn as a stable sort has them") {
  struct Entry {
    NodeId id;
    NodeTag tag;
    int z;
  };
  Random random(GENERATE(1, 2, 3, 4));
  TestScene test;
  std::vector<Entry> added;
  for (NodeTag tag = 0; tag < 400; ++tag) {
    const int choice = random.between(0, 9);
    const int z = random.between(-2, 2);
    if (choice < 5 || added.empty()) {
      Prefab prefab = sprite(tag);
      prefab.node.z = static_cast<float>(z);
      added.push_back({test.scene.spawn(prefab), tag, z});
    } else if (const auto chosen = added.begin() + random.between(0, static_cast<int>(added.size()) - 1);
               choice < 8) {
      chosen->z = z;
      test.scene.edit(chosen->id).z = static_cast<float>(z);
    } else {
      test.scene.removeNow(chosen->id);
      added.erase(chosen);
    }
    if (tag % 7 != 0) continue;

    std::vector<Entry> sorted = added;
    std::ranges::stable_sort(sorted, [](const Entry& a, const Entry& b) { return a.z < b.z; });
    std::vector<NodeTag> expected;
    for (const Entry& entry : sorted) expected.push_back(entry.tag);
    REQUIRE(test.draw() == expected);
  }
}

TEST_CASE(
    "a sprite under any parent and camera lands on its corners, and is culled just when they miss the view") {
  Random random(7);
  int drawn = 0;
  constexpr int kTrials = 500;
  for (int trial = 0; trial < kTrials; ++trial) {
    Prefab parent{.children = {sprite()}};
    scatter(parent.node, random);
    scatter(parent.children[0].node, random);
    const Point camera(random.uniform(-20, 20), random.uniform(-20, 20));
    const double zoom = random.uniform(0.3, 1.5);

    TestScene test({.subPixel = true});
    test.scene.spawn(parent);
    test.scene.edit(test.scene.mainCamera()).position = {camera.real(), camera.imag()};
    test.scene.edit(test.scene.mainCamera()).transform.setScale(glm::dvec2(zoom));

    std::vector<double> xs;
    std::vector<double> ys;
    for (const Point corner : {Point(0, 0), Point(10, 0), Point(10, 10), Point(0, 10)}) {
      const Point onCanvas = (placed(parent.node, placed(parent.children[0].node, corner)) - camera) * zoom;
      xs.push_back(onCanvas.real());
      ys.push_back(onCanvas.imag());
    }
    const auto reaches = [](const std::vector<double>& values) {
      return *std::ranges::max_element(values) >= 0 && *std::ranges::min_element(values) <= 100;
    };
    const bool visible = reaches(xs) && reaches(ys);
    test.step();
    REQUIRE(test.scene.stats().culledNodes == (visible ? 0 : 1));
    REQUIRE(test.draw().size() == (visible ? 1 : 0));
    drawn += visible ? 1 : 0;
    for (std::size_t corner = 0; visible && corner < 4; ++corner) {
      REQUIRE(test.cornersOf(0)[corner].x == Approx(xs[corner]).margin(1e-3));
      REQUIRE(test.cornersOf(0)[corner].y == Approx(ys[corner]).margin(1e-3));
    }
  }
  CHECK(drawn > kTrials / 10);
  CHECK(drawn < kTrials * 9 / 10);
}

TEST_CASE("steps that sum to a whole pixel reach it, whatever the rounding on the way") {
  const int speed = GENERATE(7, 10, 33, 50, 70);
  TestScene test;
  Prefab mover = sprite();
  mover.node.velocity.x = speed;
  test.scene.spawn(mover);
  for (int step = 0; step < 60; ++step) test.step();
  test.draw();
  CHECK(test.cornersOf(0)[0].x == speed);
}

TEST_CASE("an odd-sized sprite anchored in its middle stays on whole pixels") {
  TestScene test;
  Prefab odd = sprite(0, {40, 40});
  odd.node.size = {27, 37};
  odd.node.anchor = {0.5, 0.5};
  test.scene.spawn(odd);
  test.draw();
  CHECK(test.cornersOf(0)[0] == glm::vec2(27, 22));
}

TEST_CASE("alpha multiplies down through containers, and a node at 0 is still submitted") {
  TestScene test;
  Prefab parent{.node = {.alpha = 0.5F}, .children = {sprite(), sprite()}};
  parent.children[0].node.alpha = 0.4F;
  parent.children[1].node.alpha = 0;
  test.scene.spawn(parent);
  REQUIRE(test.draw().size() == 2);
  CHECK(test.list.commands()[0].color.a == 51);
  CHECK(test.list.commands()[1].color.a == 0);
}

TEST_CASE("a scale that compounds for ever stays finite") {
  Transform transform;
  transform.rotateBy(30);
  for (int frame = 0; frame < 1000; ++frame) transform.scaleBy({2, 2});
  CHECK(std::isfinite(transform.xAxis().x));
  CHECK(std::isfinite(transform.shear()));
}

TEST_CASE("the visible area of an emission is the surface seen from the content") {
  const Emission emission{.placement = {{10, 20}, {0, 2}, {-2, 0}}, .surface = {0, 0, 100, 50}};
  const Area area = emission.visibleArea();
  CHECK(area.x == -10);
  CHECK(area.y == -45);
  CHECK(area.width == 25);
  CHECK(area.height == 50);
}

}  // namespace
}  // namespace framegate::test

#include <set>

#include "harness/scene/scene_spec.hpp"
#include "tests/harness/scene/scene_text.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

std::vector<Node> nodesOf(const std::string& world) {
  Resources resources;
  const Scenario scenario = scenarioWith(R"("world": [)" + world + "]");
  std::vector<Node> nodes;
  for (const Prefab& prefab : readScene(scenario, resources).top.world) nodes.push_back(prefab.node);
  return nodes;
}

std::string errorOf(const std::string& keys) {
  Resources resources;
  try {
    readScene(scenarioWith(keys), resources);
  } catch (const Error& error) {
    const std::string message = error.what();
    const std::string file = sourcePath("scenarios/art/test.json").string() + ": ";
    REQUIRE(message.starts_with(file));
    return message.substr(file.size());
  }
  return "no error";
}

TEST_CASE("a grid fills row by row, and values cycle and step along it") {
  const auto nodes =
      nodesOf(R"({"type": "sprite", "image": {"cycle": "t{1..3}"}, "x": 5, "z": {"from": 9, "step": -2},
      "flipX": {"cycle": [false, true], "each": 2}, "repeat": {"grid": [4, 2], "spacing": [10, 20]}})");
  REQUIRE(nodes.size() == 8);
  CHECK(nodes[3].position == glm::dvec2(35, 0));
  CHECK(nodes[5].position == glm::dvec2(15, 20));
  CHECK(nodes[7].z == -5);
  for (std::size_t copy = 0; copy < nodes.size(); ++copy) {
    CHECK((nodes[copy].image == nodes[0].image) == (copy % 3 == 0));
    CHECK(nodes[copy].flipX == (copy % 4 >= 2));
  }
}

TEST_CASE("random values stay in range, fill it, and follow the seed alone") {
  const auto crowd = [](int seed) {
    return R"({"type": "sprite", "image": "t0", "x": {"random": [10, 20], "whole": true}, "scale": {"random": [1, 2]},
        "velocity": {"random": [-5, 5]}, "repeat": {"count": 200, "seed": )" +
           std::to_string(seed) + "}}";
  };
  const auto nodes = nodesOf(crowd(1));
  std::set<double> xs;
  for (const Node& node : nodes) {
    xs.insert(node.position.x);
    REQUIRE(node.transform.scale().x == node.transform.scale().y);
    REQUIRE(node.velocity.x != node.velocity.y);
  }
  CHECK(xs == std::set<double>{10, 11, 12, 13, 14, 15, 16, 17, 18, 19});
  CHECK(nodesOf(crowd(2) + "," + crowd(1))[200].velocity == nodes[0].velocity);
  CHECK(nodesOf(crowd(2))[0].velocity != nodes[0].velocity);
}

TEST_CASE("two repeats without a seed do not lie on top of each other") {
  const std::string crowd = R"({"type": "sprite", "image": "t0", "x": {"random": [0, 100]}, "repeat": 1})";
  const auto nodes = nodesOf(crowd + "," + crowd);
  CHECK(nodes[0].position.x != nodes[1].position.x);
}

TEST_CASE("a tag leads back to its place, name and copy") {
  Resources resources;
  const Scenario scenario = scenarioWith(R"("world": [{"type": "container", "children": [
      {"type": "sprite", "image": "t0"}, {"type": "sprite", "name": "crowd", "image": "t0", "repeat": 3}]}])");
  const SceneSpec spec = readScene(scenario, resources);
  CHECK(spec.labels.describe(spec.top.world[0].children[0].node.tag) == "world[0].children[0]");
  CHECK(spec.labels.describe(spec.top.world[0].children[3].node.tag) == "crowd#2 (world[0].children[1])");
}

TEST_CASE("scaling is automatic only when the scenario asks for it") {
  const auto method = [](const std::string& keys) {
    return readAppSettings(scenarioWith(R"("world": [], "app": {)" + keys + "}")).scaling.method;
  };
  CHECK(method("") == ScaleMethod::Manual);
  CHECK(method(R"("scale": "auto")") == ScaleMethod::Fit);
  CHECK(method(R"("scaleMethod": "flex")") == ScaleMethod::Flex);
}

TEST_CASE("a bad node is refused with its place and the cause") {
  const auto [node, message] = GENERATE(table<std::string, std::string>({
      {R"({"type": "sprit"})", R"(world[0].type: unknown node type "sprit" (did you mean "sprite"?))"},
      {R"({"type": "sprite"})", R"(world[0]: the key "image" is missing)"},
      {R"({"type": "sprite", "image": "t0", "alpah": 1})",
       R"(world[0]: unknown key "alpah" (did you mean "alpha"?))"},
      {R"({"type": "sprite", "image": "t0", "children": []})", R"(world[0]: unknown key "children")"},
      {R"({"type": "sprite", "image": "hero"})", R"(world[0].image: "assets" has no image named "hero")"},
      {R"({"type": "sprite", "image": "invert"})",
       R"(world[0].image: the asset "invert" is of the kind "effect")"},
      {R"({"type": "sprite", "image": "t0", "alpha": 2})", "world[0].alpha: 2 is past the limit of 1"},
      {R"({"type": "sprite", "image": "t0", "blend": "add"})", R"(world[0].blend: unknown blend mode "add")"},
      {R"({"type": "sprite", "image": {"cycle": []}})", "world[0].image.cycle: the list is empty"},
      {R"({"type": "sprite", "image": {"cycle": "t{0..9}"}})",
       R"(world[0].image.cycle: "assets" has no image named "t4")"},
      {R"({"type": "sprite", "image": {"random": ["t0", "t1"]}})",
       "world[0].image: only numbers have a range"},
      {R"({"type": "sprite", "image": "t0", "source": [8, 0, 9, 4]})",
       "world[0].source[2]: 9 is past the limit of 8"},
      {R"({"type": "line", "points": [[0, 0]]})", "world[0].points: expected 2 to 1024 points, found 1"},
      {R"({"type": "container", "bake": true})", R"(world[0]: the key "width" is missing)"},
      {R"({"type": "container", "name": "camera"})", R"(world[0]: the name "camera" is taken)"},
      {R"({"type": "container", "repeat": {"grid": [500000, 500000], "spacing": 1}})",
       "world[0].repeat: this makes 250000000000 nodes"},
      {R"({"type": "container", "repeat": 1000, "children": [{"type": "container", "repeat": 1000}]})",
       "world[0].repeat: this makes 1001000 nodes"},
      {R"({"type": "emitter", "image": "t0", "capacity": 100000, "rate": {"cycle": [1, 2]}, "repeat": 100000})",
       "world[0]: the copies could draw more"},
  }));
  CHECK(errorOf(R"("world": [)" + node + "]").substr(0, message.size()) == message);
}

TEST_CASE("a bad script entry is refused with its place and the cause") {
  const auto [entry, message] = GENERATE(table<std::string, std::string>({
      {R"({"at": 1, "spwan": "shots"})", R"(script[0]: unknown action "spwan" (did you mean "spawn"?))"},
      {R"({"pause": true})", "script[0]: the entry needs a time"},
      {R"({"at": 11, "pause": true})", "script[0].at: frame 11 is outside the run of 10 frames"},
      {R"({"at": 1, "afterMs": 5, "pause": true})", "script[0].at: an entry counts frames or milliseconds"},
      {R"({"at": 1, "until": 5, "pause": true})", R"(script[0].until: this needs "every")"},
      {R"({"at": 1, "do": [{"at": 2, "pause": true}]})", R"(script[0].do[0].at: the actions under "do")"},
      {R"({"at": 1, "pause": true, "remove": "hero"})", R"(script[0]: unknown key "remove")"},
      {R"({"at": 1, "set": "heor", "x": 1})",
       R"(script[0].set: no node is named "heor" (did you mean "hero"?))"},
      {R"({"at": 1, "set": "hero#1", "x": 1})", R"(script[0].set: "hero#1" names no copy)"},
      {R"({"at": 1, "set": "hero", "zoom": 1})", R"(script[0]: unknown property of a sprite "zoom")"},
      {R"({"at": 1, "tween": "hero", "to": {"visible": false}, "ms": 1})",
       R"(script[0].to: unknown property to tween "visible")"},
      {R"({"at": 1, "spawn": "shots"})", R"(script[0].spawn: no pool is named "shots")"},
      {R"({"at": 1, "spawn": {"type": "container"}, "into": "hero"})",
       "script[0].into: only a container holds children"},
      {R"({"at": 1, "emit": "hero", "count": 1})", "script[0].emit: the node is no emitter"},
      {R"({"at": 1, "remove": "camera"})", "script[0].remove: the main camera cannot be removed"},
      {R"({"at": 1, "state": "play"})", R"(script[0].state: no stage is named "play")"},
  }));
  const std::string keys =
      R"("frames": 10, "world": [{"type": "sprite", "name": "hero", "image": "t0"}], "script": [)";
  CHECK(errorOf(keys + entry + "]").substr(0, message.size()) == message);
}

TEST_CASE("the objects that copies of a map would spawn count toward the limit of nodes") {
  CHECK_THAT(errorOf(R"("assets": {"level": {"map": "maps/classes.tmx"}},
      "pools": {"Coin": {"node": {"type": "container"}}}, "world": [{"type": "map", "map": "level", "repeat": 200000}])"),
             ContainsSubstring("world[0].repeat: this makes"));
}

TEST_CASE("a missing or misdeclared asset names its entry") {
  CHECK_THAT(errorOf(R"("world": [], "assets": {"hero": {"image": "nowhere.png"}})"),
             ContainsSubstring("assets.hero: ") && ContainsSubstring("nowhere.png"));
  CHECK_THAT(errorOf(R"("world": [], "assets": {"hero": {"imgae": "t0.png"}})"),
             ContainsSubstring(R"(did you mean "image")"));
  CHECK_THAT(
      errorOf(R"("world": [], "assets": {"t1": {"image": "t0.png"}, "t{0..1}": {"image": "t{}.png"}})"),
      ContainsSubstring(R"(two assets are named "t1")"));
}

}  // namespace
}  // namespace framegate::test

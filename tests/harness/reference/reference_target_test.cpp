#include "engine/codec/image_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "harness/process/temporary_folder.hpp"
#include "report/model/metrics.hpp"
#include "tests/harness/reference/recording.hpp"
#include "tests/harness/scene/scene_text.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

/// One moving sprite for 4 frames, with `action` on frame 3.
Scenario movingSpriteThat(const std::string& action) {
  return scenarioWith(R"("app": {"width": 64, "height": 32}, "frames": 4,
      "pools": {"warm": {"size": 1, "node": {"type": "sprite", "image": "t0"}}, "cold": {"node": {"type": "sprite", "image": "t0"}}},
      "world": [{"type": "sprite", "name": "hero", "image": "t0", "velocity": [60, 0]}],
      "script": [{"at": 3, )" +
                      action + "}]");
}

const std::string kBusyScene = R"("app": {"width": 64, "height": 32}, "frames": 6,
    "world": [{"type": "sprite", "name": "hero", "image": {"cycle": "t{0..3}"}, "velocity": [60, 0],
               "blend": {"cycle": ["normal", "additive", "overlay"]}, "repeat": {"count": 6, "spacing": [8, 2]}},
              {"type": "ellipse", "width": 9, "height": 9}],
    "script": [{"at": 2, "attach": "invert", "to": "hero#0"}, {"at": 4, "spawn": {"type": "sprite", "image": "t0"}}])";

ByName<Series> countsOf(const Recording& recording) {
  ByName<Series> counts = recording.metrics;
  std::erase_if(counts, [](const auto& entry) { return findMetric(entry.first)->kind == MetricKind::Time; });
  return counts;
}

TEST_CASE("each counter moves by the work that is added, on the frame that adds it") {
  const std::string second = R"("spawn": {"type": "sprite", "image": "t1"})";
  const auto [action, metric, added] = GENERATE_COPY(table<std::string, std::string, double>({
      {R"("spawn": {"type": "rect", "width": 4, "height": 4})", "drawCalls", 1},
      {second, "quads", 1},
      {second, "textureUploads", 1},
      {second, "textureUploadBytes", 16 * 16 * 4},
      {second, "textureBytes", 16 * 16 * 4},
      {second, "overdraw", 16.0 * 16 / (64 * 32)},
      {second, "updatedNodes", 1},
      {R"("spawn": {"type": "sprite", "image": "t0", "x": 500})", "culledNodes", 1},
      {R"("attach": "invert", "to": "hero")", "programLinks", 1},
      {R"("attach": "invert", "to": "hero")", "programs", 1},
      {R"("attach": "invert", "to": "camera")", "renderTargets", 2},
      {R"("attach": "invert", "to": "camera")", "renderTargetBytes", 2 * 64 * 32 * 4},
      {R"("spawn": "warm")", "poolHits", 1},
      {R"("spawn": "warm")", "allocations", 0},
      {R"("spawn": "cold")", "poolMisses", 1},
  }));
  const Series series = record(movingSpriteThat(action)).metrics.at(metric);
  INFO(metric << " after " << action);
  CHECK(series[2] - series[1] == added);
}

TEST_CASE("allocations, uploads and times grow with the work") {
  const Recording few = record(movingSpriteThat(R"("spawn": "cold", "count": 10)"));
  const Recording many = record(movingSpriteThat(R"("spawn": "cold", "count": 1010)"));
  CHECK(few.metrics.at("allocations")[1] == 0);
  CHECK(many.metrics.at("allocations")[2] >= few.metrics.at("allocations")[2] + 1000);
  CHECK(many.metrics.at("allocatedBytes")[2] > few.metrics.at("allocatedBytes")[2]);
  CHECK(many.metrics.at("bufferUploadBytes")[2] > few.metrics.at("bufferUploadBytes")[2]);
  CHECK(record(movingSpriteThat(R"("sleepMs": 20)")).metrics.at("wallMs")[2] >= 20);
}

TEST_CASE("counts and pixels do not depend on what the worker ran before") {
  const RecordRequest request{.pictures = {{6}}};
  const Recorded first = record(scenarioWith(kBusyScene), request);
  record(movingSpriteThat(R"("attach": "invert", "to": "camera")"));
  CHECK_THROWS(record(movingSpriteThat(R"("attach": {"glsl": "nonsense"}, "to": "hero")")));
  const Recorded again = record(scenarioWith(kBusyScene), request);
  CHECK(countsOf(again) == countsOf(first));
  CHECK(again.breaks == first.breaks);
  CHECK(again.pictures == first.pictures);
}

TEST_CASE("counters only: the same counts and pictures, and no times") {
  RecordRequest request{.pictures = {{5}, {2, Surface::Display}}};
  const Recorded full = record(scenarioWith(kBusyScene), request);
  request.countersOnly = true;
  const Recorded quick = record(scenarioWith(kBusyScene), request);
  CHECK(quick.metrics == countsOf(full));
  CHECK(quick.pictures == full.pictures);
  CHECK_FALSE(quick.firstFrame);
}

TEST_CASE("counters only: a node destroyed as its frame ends is still in that frame's picture") {
  const Scenario scenario = scenarioWith(R"("app": {"width": 64, "height": 32}, "frames": 2,
      "assets": {"cube": {"model": "cube.gltf"}},
      "world": [{"type": "mesh", "name": "cube", "model": "cube", "turn": 90}],
      "script": [{"at": 2, "remove": "cube"}])");
  const Recorded full = record(scenario, {.pictures = {{2}}});
  CHECK(full.pictures[0].at(32, 16) != kBlack);
  CHECK(record(scenario, {.pictures = {{2}}, .countersOnly = true}).pictures == full.pictures);
}

TEST_CASE("the first frame's parts add up to its time") {
  const Recording recording = record(scenarioWith(kBusyScene));
  REQUIRE(recording.firstFrame);
  const FirstFrame& first = *recording.firstFrame;
  CHECK(first.linkMs + first.uploadMs + first.submitMs == Approx(recording.metrics.at("wallMs")[0]));
  CHECK(first.uploadMs > 0);
  CHECK(first.buildMs);
  CHECK(first.steadyMs);
}

TEST_CASE("a steady break has one example, which names the node and the change") {
  const Recording recording = record(scenarioWith(R"("frames": 5, "world": [
      {"type": "sprite", "image": "t0", "velocity": 1}, {"type": "sprite", "image": "t0", "blend": "additive"}])"));
  CHECK(recording.breaks.at(BreakReason::Blend) == Series(5, 1));
  REQUIRE(recording.breakExamples.size() == 1);
  CHECK(recording.breakExamples[0].where == "world[1]");
  CHECK(recording.breakExamples[0].change == "normal -> additive");
}

TEST_CASE("the explained frame gives each of its draws, with the nodes in it") {
  std::vector<DrawDetail> draws;
  const Recording recording =
      record(scenarioWith(kBusyScene),
             {.explainFrame = 3, .onDraw = [&](DrawDetail draw) { draws.push_back(std::move(draw)); }});
  REQUIRE(draws.size() == recording.metrics.at("drawCalls")[2]);
  CHECK(draws[0].items.at(0).name == "hero#0 (world[0])");
  CHECK(draws[0].items[0].bounds == std::array<float, 4>{3, 0, 16, 16});
  CHECK(draws.back().reason == BreakReason::Batcher);
}

TEST_CASE("an error in mid-run names its entry, and leaves the frames before it") {
  const Scenario scenario = movingSpriteThat(R"("spawn": {"type": "camera"}, "count": 20)");
  Recording recording;
  CHECK_THROWS_WITH(target().record(scenario, {}, recording),
                    ContainsSubstring("script[0]: a scene has at most 16 cameras"));
  CHECK(recording.frames == 2);
  CHECK(recording.metrics.at("drawCalls").size() == 2);
}

TEST_CASE("an effect that does not compile is an error even if no frame draws it") {
  const Scenario scenario = scenarioWith(R"("app": {"prewarm": false}, "world": [
      {"type": "rect", "x": 9000, "width": 1, "height": 1, "effects": [{"glsl": "nonsense"}]}])");
  CHECK_THROWS_WITH(record(scenario), ContainsSubstring("does not compile"));
}

TEST_CASE("a watch of an unknown node or property is refused with the nearest right one") {
  const Scenario scenario = movingSpriteThat(R"("pause": true)");
  CHECK_THROWS_WITH(record(scenario, {.watches = {{"heor", "x"}}}),
                    ContainsSubstring(R"(did you mean "hero")"));
  CHECK_THROWS_WITH(record(scenario, {.watches = {{"hero", "alpah"}}}),
                    ContainsSubstring(R"(did you mean "alpha")"));
}

TEST_CASE("an error outside any action names its effect, node or expectation") {
  const auto [keys, message] = GENERATE(table<std::string, std::string>({
      {R"("world": [], "assets": {"bad": {"effect": "blocks.fnt"}})",
       "assets.bad: " + sourcePath("scenarios/art/blocks.fnt").string() +
           ": line 1: the shader does not compile"},
      {R"("world": [{"type": "sprite", "image": "t0", "effects": ["invert", {"glsl": "\nnonsense;"}]}])",
       "world[0].effects[1].glsl: line 2: the shader does not compile"},
      {R"("world": [{"type": "container"}, {"type": "camera", "repeat": 16}])",
       "world[1]: a scene has at most 16"},
      {R"("stages": {"a": {"script": [{"at": 1, "state": "b"}]}, "b": {"world": [{"type": "camera", "repeat": 16}]}})",
       "stages.b.world[0]: a scene has at most 16"},
      {R"("world": [], "pools": {"p": {"size": 41, "node": {"type": "emitter", "image": "t0", "capacity": 100000}}})",
       "pools.p.node: the scene could draw more"},
      {R"("world": [{"type": "container", "children": [{"type": "container", "bake": true, "width": 0, "height": 1}]}])",
       "world[0].children[0]: a baked container needs"},
  }));
  const Scenario scenario = scenarioWith(keys);
  CHECK_THROWS_WITH(record(scenario), ContainsSubstring("test.json: " + message));
}

TEST_CASE("an error in a node's update names the node") {
  const TemporaryFolder folder;
  std::filesystem::copy(sourcePath("scenarios/art/t0.png"), folder / "t0.png");
  writeFileAtomically(folder / "zero.fnt",
                      "common lineHeight=8\npage id=0 file=t0.png\n"
                      "char id=48 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8");
  const Scenario scenario =
      scenarioWith(R"("assets": {"f": {"font": ")" + (folder / "zero.fnt").string() +
                   R"("}}, "world": [{"type": "text", "font": "f", "text": "{}", "countPerSecond": 60}])");
  CHECK_THROWS_WITH(record(scenario),
                    ContainsSubstring("test.json: world[0]: the font has no glyph for \"1\""));
}

TEST_CASE("a wrong watch is blamed on its expectation") {
  const Scenario scenario = scenarioWith(R"("world": [], "expect": [{"metric": "drawCalls", "equals": 0},
      {"node": "app", "property": "pased", "equals": true}])");
  CHECK_THROWS_WITH(record(scenario, {.watches = {{"app", "pased"}}}),
                    ContainsSubstring("test.json: expect[1]: "));
}

TEST_CASE("call sites are the actions that allocate or link after frame 1, and tracing changes no count") {
  const Scenario scenario = scenarioWith(R"("frames": 4,
      "world": [{"type": "sprite", "name": "hero", "image": "t0"}],
      "script": [{"at": 1, "spawn": {"type": "container"}, "count": 50},
                 {"every": 1, "spawn": {"type": "sprite", "image": "t0"}, "count": 2},
                 {"at": 3, "do": [{"set": "hero", "image": "t1"}, {"attach": "invert", "to": "hero"}]}])");
  const Recording plain = record(scenario);
  const Recording traced = record(scenario, {.callSites = true});
  CHECK(plain.callSites.empty());
  CHECK(countsOf(traced) == countsOf(plain));

  ByName<double> counts;
  for (const CallSite& site : traced.callSites) counts[site.metric + " in " + site.stack.at(0)] = site.count;
  CHECK_FALSE(counts.contains("allocations in script[0] (test.json)"));
  CHECK(counts["allocations in script[1] (test.json)"] >= 2 * 3);
  CHECK(counts["programLinks in script[2].do[1] (test.json)"] == 1);
  CHECK(counts["textureUploads in the engine's update and draw"] == 1);
}

TEST_CASE("a map spawns the objects of a pool that is written after its own, and does not draw them too") {
  const std::string level = R"("level": {"node": {"type": "map", "map": "level"}})";
  const std::string rock = R"("Rock": {"node": {"type": "container"}})";
  const auto quadsWith = [](const std::string& pools) {
    return record(scenarioWith(R"("assets": {"level": {"map": "maps/classes.tmx"}}, "world": [],
        "script": [{"at": 1, "spawn": "level"}], "pools": {)" +
                               pools + "}"))
        .metrics.at("quads")[0];
  };
  // Eight tiles of floor and two tile objects, of which one is a Rock.
  CHECK(quadsWith(level) == 10);
  CHECK(quadsWith(rock + "," + level) == 9);
  CHECK(quadsWith(level + "," + rock) == 9);
}

TEST_CASE("an effect is warmed for the blend mode that its node inherits") {
  const auto [blend, script] = GENERATE(table<std::string, std::string>(
      {{"overlay", ""}, {"normal", R"({"at": 1, "set": "group", "blend": "overlay"},)"}}));
  const Recording recording = record(scenarioWith(R"("frames": 2, "script": [)" + script +
                                                  R"({"at": 2, "set": "hero", "visible": true}],
      "world": [{"type": "container", "name": "group", "blend": ")" +
                                                  blend + R"(", "children": [
        {"type": "sprite", "name": "hero", "image": "t0", "effects": ["invert"], "visible": false}]}])"));
  CHECK(recording.metrics.at("drawCalls")[1] == 1);
  CHECK(recording.metrics.at("programLinks")[1] == 0);
}

TEST_CASE("an image of many strips is uploaded whole, and counts once") {
  // One shares a page, and the other is too wide for that.
  const Size size = GENERATE(Size{301, 203}, Size{1100, 47});
  Image noise(size);
  Random random(1);
  for (Color& pixel : noise.pixels) pixel = {static_cast<std::uint8_t>(random.next()), 1, 2};
  const TemporaryFolder folder;
  writePng(folder / "noise.png", noise);
  const Recorded recorded =
      record(scenarioWith(fmt::format(R"("app": {{"width": {}, "height": {}}},
      "assets": {{"noise": {{"image": "{}"}}}}, "world": [{{"type": "sprite", "image": "noise"}}])",
                                      size.width, size.height, (folder / "noise.png").string())),
             {.pictures = {{1}}});
  CHECK(recorded.pictures[0] == noise);
  CHECK(recorded.metrics.at("textureUploads")[0] == 1);
}

TEST_CASE("a polygon flips inside the box of its points") {
  const auto pictureOf = [](const std::string& keys) {
    return record(scenarioWith(R"("app": {"width": 32, "height": 32}, "world": [{"type": "polygon", )" +
                               keys + "}]"),
                  {.pictures = {{1}}})
        .pictures;
  };
  const std::string points = R"("points": [[4, 4], [24, 4], [24, 8], [8, 8], [8, 20], [4, 20]])";
  CHECK(pictureOf(points + R"(, "flipX": true)") ==
        pictureOf(R"("points": [[24, 4], [4, 4], [4, 8], [20, 8], [20, 20], [24, 20]])"));
  CHECK(pictureOf(points + R"(, "flipY": true)") ==
        pictureOf(R"("points": [[4, 20], [24, 20], [24, 16], [8, 16], [8, 4], [4, 4]])"));
}

}  // namespace
}  // namespace framegate::test

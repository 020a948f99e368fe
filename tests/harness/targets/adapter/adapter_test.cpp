#include "report/verdict/picture_difference.hpp"
#include "tests/harness/targets/adapter/engine_fixture.hpp"

using namespace framegate;
using test::EngineFixture;

namespace {

constexpr std::string_view kOneRect = R"({"scenario": 1, "app": {"width": 16, "height": 16},
  "world": [{"type": "rect", "width": 4, "height": 4, "repeat": 3}], "expect": [{"metric": "drawCalls", "equals": 3}]})";

/// Draws a point for each node, with no engine at all.
constexpr std::string_view kBareAdapter = R"(
  export const supports = { nodes: { rect: ["width", "height"] } };
  export async function build({ scene, mount }) {
    const gl = mount.appendChild(document.createElement("canvas")).getContext("webgl");
    requestAnimationFrame(() => scene.world.forEach(() => gl.drawArrays(gl.POINTS, 0, 1)));
  })";

}  // namespace

TEST_CASE_METHOD(EngineFixture, "melonJS counts and draws what was observed of it") {
  const auto cases = test::sharedPath("cases");
  if (!cases || !engine("melonjs")) return;
  const Json runs = run({"run", *cases / "scenarios", "--target", "melonjs"}, 1);
  CHECK(runs.size() == 50);
  for (const Json& ran : runs) {
    const std::string name = ran.at("name");
    INFO(name);
    const Json observed = Json::parse(readFile(*cases / "observed" / (name + ".melonjs.json")));
    CHECK(ran.at("metrics").at("drawCalls") == observed.at("drawCalls"));
    CHECK(ran.at("canvas") == observed.at("canvas"));
    for (const char* side : {"width", "height"}) {
      CHECK(ran["presented"][side].get<double>() ==
            Approx(observed["presented"][side].get<double>()).margin(0.5));
    }
    // Those were drawn by another rasterizer, and scaled by a compositor that breaks ties its own way.
    const Image picture = pictureOf(ran);
    const Image expected = readImage(*cases / "observed" / (name + ".melonjs.png"));
    REQUIRE(picture.size == expected.size);
    const std::int64_t ties = name.ends_with("@2") ? std::ssize(picture.pixels) / 500 : 0;
    CHECK(measureDifference(expected, picture, name.starts_with("mode-") ? 1 : 0).pixels <= ties);
  }
}

TEST_CASE_METHOD(EngineFixture, "a user's adapter is run, and what it does not support is named") {
  write("my engine é/bare.js", kBareAdapter);
  write("scenarios/plain.json", kOneRect);
  write("scenarios/fancy.json", R"({"scenario": 1, "app": {"hdr": true, "antiAlias": false},
    "world": [{"type": "rect", "name": "a", "width": 4, "height": 4, "spin": 5}, {"type": "container"}],
    "script": [{"at": 1, "set": "a", "blend": "screen"}]})");
  write("scenarios/watched.json",
        R"({"scenario": 1, "world": [{"type": "rect", "name": "a", "width": 4, "height": 4}],
    "expect": [{"node": "a", "property": "x", "equals": 0}]})");
  const Json runs = run({"run", "scenarios", "--adapter", "my engine é/bare.js"}, 0);
  CHECK(runs.at(0).at("status") == "unsupported");
  CHECK(runs.at(0).at("message") ==
        "the engine or its adapter lacks the setting hdr, spin in rect nodes, container nodes, "
        "set actions, blend in rect nodes, the blend mode screen");
  CHECK(runs.at(1).at("status") == "pass");
  CHECK(runs.at(2).at("status") == "unsupported");
}

TEST_CASE_METHOD(EngineFixture,
                 "an adapter's gauges and symptoms are judged, and it may give up in an action") {
  write("watchful.js", R"(
    export const supports = { actions: { unload: [] }, observes: ["idle-redraw", "sheared-transform"] };
    export async function build({ mount, note, unsupported }) {
      mount.appendChild(document.createElement("canvas")).getContext("webgl");
      let frame = 0;
      return {
        inspect: () => ++frame >= 2 && note("idle-redraw", "clock", { frames: 7 }),
        gauges: () => ({ culledNodes: 5 }),
        act: () => unsupported("it has no loader"),
      };
    })");
  const auto writeScene = [&](const std::string& name, std::string_view rest) {
    write("scenarios/" + name + ".json",
          fmt::format(R"({{"scenario": 1, "world": [], "frames": 3, {}}})", rest));
  };
  writeScene("a", R"("expect": [{"metric": "culledNodes", "equals": 5}, {"diagnosis": "idle-redraw"},
    {"diagnosis": "sheared-transform", "present": false}])");
  writeScene("b", R"("expect": [{"diagnosis": "sheared-transform"}])");
  writeScene("c", R"("expect": [{"diagnosis": "stopped-offscreen", "present": false}])");
  writeScene("d", R"("script": [{"at": 2, "unload": "all"}])");
  const Json runs = run({"run", "scenarios", "--adapter", "watchful.js"}, 1);
  CHECK(runs.at(0).at("status") == "pass");
  REQUIRE(runs.at(0).at("observations").size() == 1);
  CHECK(runs.at(0).at("observations").at(0).at("frame") == 2);
  CHECK(runs.at(1).at("status") == "fail");
  CHECK(runs.at(2).at("status") == "unsupported");
  CHECK(runs.at(3).at("status") == "unsupported");
  CHECK(runs.at(3).at("message") == "it has no loader");
}

TEST_CASE_METHOD(EngineFixture, "a module that is not the adapter's engine is named as such") {
  const std::string target = GENERATE("melonjs", "pixijs");
  write("scene.json", kOneRect);
  write("other.js", "export class Application {}\nexport const version = '18.0.0', VERSION = '7.4.0';");
  const std::string message =
      run({"run", "scene.json", "--target", target, "--engine", "other.js"}, 2).at(0).at("message");
  CHECK_THAT(message, ContainsSubstring("the engine's module is not"));
}

TEST_CASE_METHOD(EngineFixture, "an adapter's own error is reported with its place") {
  write("broken.js",
        "export const supports = { nodes: { rect: ['width', 'height'] } };\nexport const build = () => "
        "missing();");
  write("scene.json", kOneRect);
  const std::string message = run({"run", "scene.json", "--adapter", "broken.js"}, 2).at(0).at("message");
  CHECK_THAT(message, ContainsSubstring("missing is not defined") && ContainsSubstring("broken.js:2"));
}

TEST_CASE_METHOD(EngineFixture, "a missing engine or browser is named with its remedy") {
  write("scene.json", kOneRect);
  write("bare.js", kBareAdapter);
  const ProcessOutput noEngine =
      framegate({"run", "scene.json", "--target", "melonjs"}, {{"FRAMEGATE_ENGINES", path()}});
  CHECK(noEngine.status.code == 2);
  CHECK_THAT(noEngine.out + noEngine.err, ContainsSubstring("ci/fetch-engines"));
  const ProcessOutput noBrowser =
      framegate({"run", "scene.json", "--adapter", "bare.js"}, {{"FRAMEGATE_CHROMIUM", "false"}});
  CHECK(noBrowser.status.code == 2);
  CHECK_THAT(noBrowser.out + noBrowser.err, ContainsSubstring("did not start"));
}

TEST_CASE_METHOD(EngineFixture, "the user's own copy of an engine is the one that runs") {
  const auto module = engine("melonjs");
  if (!module) return;
  write("scene.json", kOneRect);
  write("melonjs/build/index.js", "throw new Error('my copy');\n" + readFile(*module));
  const std::string message =
      run({"run", "scene.json", "--target", "melonjs", "--engine", "melonjs"}, 2).at(0).at("message");
  CHECK_THAT(message, ContainsSubstring("my copy"));
}

TEST_CASE_METHOD(EngineFixture, "an estimate of allocations does not hide the few that follow many") {
  write("busy.js", R"(
    export const supports = {};
    export async function build({ mount }) {
      mount.appendChild(document.createElement("canvas")).getContext("webgl");
      const kept = new Array(5000).fill(null);
      let frame = 0;
      requestAnimationFrame(function next() {
        requestAnimationFrame(next);
        for (let left = ++frame <= 8 ? kept.length : 1; left > 0; left--) kept[left - 1] = { x: left, y: left };
      });
    })");
  write("scene.json", R"({"scenario": 1, "world": [], "frames": 9, "expect": [
    {"metric": "allocations", "frame": 8, "equals": 5000, "within": 100},
    {"metric": "allocations", "frame": 9, "atLeast": 1, "atMost": 100}]})");
  CHECK(run({"run", "scene.json", "--adapter", "busy.js"}, 0).at(0).at("status") == "pass");
}

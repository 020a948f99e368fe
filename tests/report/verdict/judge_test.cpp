#include "report/verdict/judge.hpp"

#include "report/verdict/judge_pictures.hpp"
#include "tests/support/catch.hpp"

using namespace framegate;

namespace {

Expectations read(const std::string& text) {
  Expectations expectations;
  readExpectation(JsonDocument::parse(text, "test.json").root(), 4, expectations);
  return expectations;
}

Run sampleRun() {
  Run run;
  Recording& recording = run.recording;
  recording.frames = 4;
  recording.canvas = {320, 180};
  recording.metrics = {
      {"drawCalls", {1, 12, 12, 0}}, {"wallMs", {30, 1, 2, 90}}, {"textureBytes", {8e6, 8e6, 8e6, 8e6}}};
  run.repetitions = {{{"wallMs", {20, 1, 2, 3}}}, {{"wallMs", {10, 1, 2, 3}}}};
  recording.breaks[BreakReason::Blend] = {0, 11, 11, 0};
  recording.breakExamples = {{2, BreakReason::Blend, "world[3]", "normal -> additive"}};
  recording.watched["hero.x"] = {double{0.1F}, 4.0, 9.0, Value{}};
  recording.watched["hero.blend"] = std::vector<Value>(4, std::string("normal"));
  recording.facts["hdrGranted"] = true;
  recording.facts["observes"] = std::string("idle-redraw soft-text");
  recording.observations = {
      {"not-measured", 1, "quads and vertices", {{"cause", std::string("it is indirect")}}}};
  run.diagnoses = {{"mid-play-link", "frame 2 links"}};
  return run;
}

}  // namespace

TEST_CASE("expectations on a recording") {
  // An empty message is a pass.
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {R"({"metric": "drawCalls", "atMost": 12})", ""},
      {R"({"metric": "drawCalls", "equals": [1, 12, 12, 0]})", ""},
      {R"({"metric": "drawCalls", "frames": [1, 2], "equals": 1})",
       "12 draws, expected 1: 11 x blend, first at world[3] (normal -> additive)"},
      {R"({"metric": "drawCalls", "frame": 1, "atLeast": 3, "atMost": 5})", "1 draw, expected 3 to 5"},
      {R"({"metric": "drawCalls", "atLeast": 13})", "1 draw, expected at least 13 (4 of 4 frames fail)"},
      {R"({"metric": "textureBytes", "frame": 1, "equals": 8000001})",
       "8000000 texture bytes, expected 8000001"},
      {R"({"metric": "allocations", "atMost": 0})", "allocations was not measured in this run"},
      {R"({"metric": "drawCalls", "over": "sum", "equals": 25})", ""},
      {R"({"metric": "drawCalls", "over": "mean", "equals": 6.25})", ""},
      {R"({"metric": "drawCalls", "over": "median", "equals": 6.5})", ""},
      {R"({"metric": "drawCalls", "over": "p50", "equals": 1})", ""},
      {R"({"metric": "drawCalls", "over": "p51", "equals": 12})", ""},
      {R"({"metric": "drawCalls", "over": "distinct", "equals": 3})", ""},
      {R"({"metric": "drawCalls", "over": "min", "atLeast": 1})",
       "min of drawCalls over frames 1-4 is 0, expected at least 1"},
      {R"({"metric": "wallMs", "equals": [20, 1, 2, 3]})", ""},
      {R"({"metric": "wallMs", "frame": 1, "dividedBy": {"frames": [2, 4], "over": "median"}, "atMost": 9})",
       "the ratio is 20 / 2 = 10, expected at most 9"},
      {R"({"metric": "drawCalls", "frame": 4, "dividedBy": {"breaks": "clip"}, "atMost": 9})",
       "the ratio is 0 / 0, which has no value"},
      {R"({"metric": "drawCalls", "frame": 1, "dividedBy": {"frame": 4}, "atLeast": 9})",
       "the ratio is 1 / 0, which has no value"},
      {R"({"breaks": "clip", "equals": 0})", ""},
      {R"({"breaks": "blend", "frame": 3, "equals": 0})",
       "11 blend breaks, expected 0, first at world[3] (normal -> additive)"},
      {R"({"node": "hero", "property": "x", "equals": [0.1, 4, 9, null]})", ""},
      {R"({"node": "hero", "property": "x", "frame": 3, "change": true, "equals": 5})", ""},
      {R"({"node": "hero", "property": "x", "frame": 2, "equals": 5, "within": 0.5})",
       "hero.x is 4, expected 5 within 0.5"},
      {R"({"node": "hero", "property": "x", "atMost": 9})", "hero.x is null, expected at most 9"},
      {R"({"node": "hero", "property": "blend", "equals": "normal"})", ""},
      {R"({"node": "hero", "property": "y", "equals": null})", "hero.y was not measured in this run"},
      {R"({"canvas": {"height": 181}})", "canvas.height is 180, expected 181"},
      {R"({"fact": "hdrGranted", "equals": true})", ""},
      {R"({"fact": "hdrGranted", "equals": 1})", "hdrGranted is true, expected 1"},
      {R"({"fact": "firstFrame.linkMs", "equals": 0})", "firstFrame.linkMs was not measured in this run"},
      {R"({"diagnosis": "mid-play-link"})", ""},
      {R"({"diagnosis": "any", "present": false})", "diagnosed mid-play-link: frame 2 links"},
      {R"({"diagnosis": "unbatched-draws"})", "the diagnosis unbatched-draws was not made"},
      {R"({"diagnosis": "unbatched-draws", "present": false})", ""},
      {R"({"diagnosis": "soft-text", "present": false})", ""},
      {R"({"metric": "vertices", "atMost": 0})", "vertices was not measured in this run: it is indirect"},
      {R"({"diagnosis": "steady-allocation", "present": false})",
       "what steady-allocation is diagnosed from was not measured in this run"},
  }));
  INFO(text);
  const Check check = judge(read(text).recorded.at(0), sampleRun()).check;
  CHECK(check.message == message);
  CHECK(check.passed == message.empty());
}

TEST_CASE("expectations on pixels") {
  Image picture({4, 2}, kBlack);
  picture.at(2, 1) = {255, 0, 3, 255};
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {R"({"pixel": [2, 1], "equals": "#f00", "within": 3})", ""},
      {R"({"pixel": [2, 1], "equals": "#f00", "within": 2})",
       "pixel (2, 1) is #ff0003, expected #ff0000 within 2"},
      {R"({"pixel": [1, 0, 3, 2], "equals": "#000"})", "pixel (2, 1) is #ff0003, expected #000000"},
      {R"({"pixel": [0, 0, 4, 2], "channel": "g", "equals": 0})", ""},
      {R"({"pixel": [0, 0, 4, 2], "channel": "b", "atMost": 2})",
       "pixel (2, 1) is #ff0003, expected b at most 2"},
      {R"({"pixel": [0, 0, 4, 2], "count": "#000", "equals": 7})", ""},
      {R"({"pixel": [0, 0, 4, 2], "count": "colors", "equals": 3})",
       "4x2 at (0, 0) has 2 colours, expected 3"},
      {R"({"pixel": [4, 0], "equals": "#000"})", "pixel (4, 0) lies outside the 4x2 picture"},
  }));
  const Check check = judge(read(text).pixels.at(0), picture);
  CHECK(check.message == message);
  CHECK(check.passed == message.empty());
}

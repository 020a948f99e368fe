#include "report/model/report_json.hpp"

#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "tests/report/builders/builders.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace framegate {
namespace {

constexpr std::string_view kMinimal = R"({ "report": 1,
  "environment": { "renderer": "llvmpipe", "commit": "..." },
  "runs": [ {
    "name": "blend-grouped", "target": "reference", "status": "pass",
    "canvas": { "width": 320, "height": 180 },
    "presented": { "x": 0, "y": 0, "width": 320, "height": 180 },
    "metrics": { "drawCalls": [2, 0], "updates": [1, 1], "wallMs": [6.1, 0.01] },
    "breaks": { "blend": [1, 0] },
    "captures": [ { "frame": 1, "surface": "canvas", "path": "captures/a.png" } ] } ] })";

Report readChanged(std::string_view from, std::string_view to) {
  std::string text(kMinimal);
  return reportFromText(text.replace(text.find(from), from.size(), to), "r.json");
}

TEST_CASE("a report with no optional field reads") {
  const Report report = reportFromText(kMinimal, "r.json");
  const Run& run = report.runs.at(0);
  CHECK(run.recording.frames == 2);
  CHECK(run.recording.canvas == Size{320, 180});
  CHECK(run.recording.metrics.at("wallMs") == Series{6.1, 0.01});
  CHECK(run.recording.breaks.at(BreakReason::Blend) == Series{1, 0});
  CHECK(run.captures.at(0).path == "captures/a.png");
}

TEST_CASE("every field is written and read back") {
  const std::string text = reportToText(test::fullReport());
  for (const std::string_view expected :
       {R"("drawCalls":[3,1])", R"("textureBytes":[8000000000,8000000000])", R"("wallMs":[6.125,0.01])",
        R"("known":true,"unstable":true)", R"("shard":{"index":2,"count":3,"selection":"selected"})",
        R"("presented":{"x":-4,"y":2,"width":640,"height":360})", R"("hero.x":[1.5,null])",
        R"("steadyMs":0.01,"coldShaderCache":false)", R"("differingPixels":12,"largestDifference":255)"}) {
    CHECK_THAT(text, ContainsSubstring(std::string(expected)));
  }
  const Report again = reportFromText(text, "r.json");
  CHECK(again.runs.at(0).name == test::kMarkup);
  CHECK(reportToText(again) == text);
  CHECK(runToText(runFromText(runToText(again.runs[0]), "worker")) == runToText(again.runs[0]));
}

TEST_CASE("numbers survive exactly, and times to the nanosecond") {
  Random random(1);
  Series series;
  for (int index = 0; index < 2000; ++index)
    series.push_back(std::ldexp(random.uniform(), random.between(-30, 58)));
  const Run again = runFromText(runToText(test::runWith("a", {{"overdraw", series}})), "worker");
  CHECK(again.recording.metrics.at("overdraw") == series);
  CHECK_THAT(runToText(test::runWith("a", {{"wallMs", {0.1 + 0.2}}})), ContainsSubstring("[0.3]"));
}

TEST_CASE("a report cut at any byte is refused") {
  for (std::size_t length = 0; length < kMinimal.size(); ++length) {
    REQUIRE_THROWS_AS(reportFromText(kMinimal.substr(0, length), "r.json"), Error);
  }
}

TEST_CASE("a foreign, newer or inconsistent report is refused with its place and cause") {
  CHECK_THROWS_WITH(reportFromText("[1]", "r.json"), ContainsSubstring("r.json: not a framegate report"));
  CHECK_THROWS_WITH(reportFromText(R"({"scenario": 1})", "r.json"), ContainsSubstring("it is a scenario"));
  CHECK_THROWS_WITH(readChanged(R"("report": 1)", R"("report": 2)"), ContainsSubstring("version 2 is newer"));
  CHECK_THROWS_WITH(readChanged("[1, 1]", "[1]"),
                    ContainsSubstring("runs[0].metrics.updates: 1 value, but the run has 2 frames"));
  CHECK_THROWS_WITH(readChanged("[1, 0]", "[1, 0, 0]"), ContainsSubstring("runs[0].breaks.blend: 3 values"));
  CHECK_THROWS_WITH(readChanged("[2, 0]", "[2, -1]"), ContainsSubstring("drawCalls[1]: -1 is below"));
  CHECK_THROWS_WITH(readChanged("[2, 0]", "[2, null]"), ContainsSubstring("drawCalls[1]: expected a number"));
  CHECK_THROWS_WITH(readChanged(R"("pass")", R"("fine")"), ContainsSubstring("unknown status"));
  CHECK_THROWS_WITH(readChanged("[ {", R"([ {"name": "blend-grouped", "status": "pass"}, {)"),
                    ContainsSubstring("two runs are named \"blend-grouped\""));
  CHECK_THROWS_WITH(
      reportFromText(R"({"report": 1, "runs": [{"name": "a", "status": "pass", "frames": 2000000000}]})",
                     "r.json"),
      ContainsSubstring("runs[0].frames"));
}

TEST_CASE("runs are read one by one, whatever stands around them") {
  const Report report = reportFromText(R"({"notes": [{"runs": [1]}], "other": {"runs": [2]}, "runs": [
    {"name": "b", "status": "fail", "runs": [3]},
    {"name": "a", "status": "pass", "repetitions": [{"wallMs": [1, 2]}]}], "report": 1})",
                                       "r.json");
  REQUIRE(report.runs.size() == 2);
  CHECK(report.runs[0].recording.frames == 2);
  CHECK(report.runs[1].status == Status::Fail);

  CHECK_THROWS_WITH(reportFromText(R"({"runs": [{"id": 7}], "report": 2})", "r.json"),
                    ContainsSubstring("is newer"));
  CHECK_THROWS_WITH(readChanged("} ] } ] }", "} ] }, 7 ] }"), "r.json: runs[1]: expected an object, found 7");
  CHECK_THROWS_WITH(reportFromText(R"({"report": 1, "runs": {"a": {}}})", "r.json"),
                    "r.json: runs: expected a list");
}

TEST_CASE("a picture cannot lie outside the report's folder") {
  for (const char* path : {"/a.png", "../a.png", "captures/../../a.png"}) {
    CHECK_THROWS_WITH(readChanged("captures/a.png", path),
                      ContainsSubstring("does not lie in the report's folder"));
  }
  CHECK_THROWS_WITH(readChanged("captures/a.png", "index.html"), ContainsSubstring("is not a PNG file"));

  const test::Workspace workspace;
  workspace.write("out/report.json", kMinimal);
  const Report report = readReport(workspace / "out");
  CHECK_FALSE(findPicture(report, "a.png"));
  workspace.write("out/a.png", "picture");
  CHECK(findPicture(report, "a.png"));
  std::filesystem::create_symlink(workspace.write("out-private/key", "secret"), workspace / "out/b.png");
  CHECK_THROWS_WITH(findPicture(report, "b.png"), ContainsSubstring("leaves the report's folder"));
}

}  // namespace
}  // namespace framegate

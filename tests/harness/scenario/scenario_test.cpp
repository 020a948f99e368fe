#include <nlohmann/json.hpp>

#include "harness/scenario/budgets.hpp"
#include "harness/scenario/probed_game.hpp"
#include "harness/scenario/selection.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

using namespace framegate;

namespace {

constexpr const char* kEmpty = R"({"scenario": 1})";

std::vector<Entry> entriesWith(const std::string& members) {
  const test::Workspace folder;
  return findScenarios(
      std::vector{folder.write("s.json", R"({"scenario": 1, "frames": 9, )" + members + "}")});
}

std::vector<std::string> namesOf(const std::vector<Entry>& entries) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) names.push_back(entry.name());
  return names;
}

}  // namespace

TEST_CASE("a name does not depend on how the scenario was selected") {
  const test::Workspace folder;
  folder.write("scenarios/outer/scenarios/lé vel/a.b.json", kEmpty);
  std::filesystem::create_directory_symlink(folder / "scenarios/outer", folder / "link");
  const std::string path =
      GENERATE(".", "scenarios/outer/scenarios/lé vel/", "link/scenarios/lé vel/../lé vel/a.b.json");
  const auto entries = findScenarios(std::vector{folder / path, folder / path});
  CHECK(namesOf(entries) == std::vector<std::string>{"lé vel/a.b"});
  CHECK(entries.at(0).goldenFolder == std::filesystem::canonical(folder.path()) / "scenarios/outer/golden");
}

TEST_CASE("a search takes scenarios, reports broken JSON and passes over the rest") {
  const test::Workspace folder;
  folder.write("deep/a.JSON", std::string("\xEF\xBB\xBF// note\r\n") + kEmpty);
  folder.write("atlas.json", "[1]");
  folder.write("careless-atlas.json", R"({"hero": 1, "hero": 2})");
  folder.write("node_modules/x.json", "{");
  folder.write("broken.json", "{");
  std::filesystem::create_directory_symlink("..", folder / "deep/loop");
  const auto entries = findScenarios(std::vector{folder.path()});
  REQUIRE(namesOf(entries) == std::vector<std::string>{"a", "broken"});
  CHECK(entries[0].error.empty());
  CHECK(entries[0].goldenFolder.parent_path().filename() == "deep");
  CHECK_THAT(entries[1].error, ContainsSubstring("broken.json"));

  folder.write("a.json", kEmpty);
  CHECK_THROWS_WITH(findScenarios(std::vector{folder.path()}),
                    ContainsSubstring(R"(two runs are named "a")"));
}

TEST_CASE("bad input names the place and the cause") {
  const auto [members, message] = GENERATE(table<std::string, std::string>({
      {R"("expects": [])", R"(unknown key "expects" (did you mean "expect"?))"},
      {R"("expect": [{"metric": "drawcall", "equals": 1}])",
       R"(expect[0].metric: unknown metric "drawcall" (did you mean "drawCalls"?))"},
      {R"("expect": [{"metrik": "drawCalls", "equals": 1}])", R"(did you mean "metric")"},
      {R"("expect": [{"metric": "drawCalls"}])", "expect[0]: nothing is expected"},
      {R"("expect": [{"metric": "quads", "frames": [1, 10], "equals": 1}])",
       "expect[0].frames[1]: frame 10 is outside the run"},
      {R"("expect": [{"metric": "quads", "frames": [3, 2], "equals": 1}])", "ends before it starts"},
      {R"("expect": [{"metric": "quads", "equals": [1, 2]}])", "expected 9 items"},
      {R"("expect": [{"metric": "quads", "over": "p101", "equals": 1}])", "a percentile"},
      {R"("expect": [{"metric": "quads", "frame": 1, "dividedBy": {"frames": [2, 3]}, "equals": 1}])",
       R"(needs "over")"},
      {R"("expect": [{"diagnosis": "fractional-scal", "present": false}])", "did you mean"},
      {R"("expect": [{"frame": 1, "sameAs": {}}])", "with itself"},
      {R"("expect": [{"canvas": {}}])", "nothing is expected"},
      {R"("capture": [{"frame": 0}])", "capture[0].frame: frame 0 is outside"},
      {R"("display": {"width": 9000, "pixelRatio": 2})", "display.width: 9000 is past the limit"},
      {R"("program": {}, "world": [])", "world: this belongs to a scene"},
      {R"("page": {}, "input": [{"frame": 1}])", "input[0]: give one of"},
      {R"("matrix": {"app.a": []})", "would run nothing"},
      {R"("matrix": {"app.a": [1, 1]})", "twice"},
      {R"("matrix": {"world[0].x": [1]})", "names an item that is not there"},
      {R"("matrix": {"frames.x": [1]})", "not an object"},
      {R"("matrix": {"app.a": [1]}, "capture": [{"when": {"app.a": 2}}])",
       "capture[0].when.app.a: the axis \"app.a\" has no such value"},
      {R"("capture": [{"when": {"app.a": 2}}])", R"(needs a "matrix")"},
  }));
  const auto entries = entriesWith(members);
  CHECK_THAT(entries.at(0).error, ContainsSubstring("s.json: ") && ContainsSubstring(message));
}

TEST_CASE("a matrix past the limit is refused before it is expanded") {
  std::string axes = R"("app.last": [1, 2])";
  for (int axis = 0; axis < 70; ++axis) axes += R"(, "app.)" + std::to_string(axis) + R"(": [1, 2])";
  CHECK_THAT(entriesWith(R"("matrix": {)" + axes + "}").at(0).error, ContainsSubstring("limit of 10000"));
}

TEST_CASE("a matrix makes a run of each combination") {
  const auto entries = entriesWith(
      R"("world": [{"x": 0}], "capture": [{"frame": 1}, {"when": {"app.hdr": true, "screen": ["hd"]}}],
    "matrix": {"app.hdr": [true, false], "screen": {"hd": {"display": {"width": 1280}},
      "phone": {"display.width": 390, "world[0].x": 8, "capture": [{"frame": 2}]}}})");
  REQUIRE(namesOf(entries) == std::vector<std::string>{"s/hdr=false,hd", "s/hdr=false,phone", "s/hdr=true,hd",
                                                       "s/hdr=true,phone"});
  CHECK(entries[0].captures.size() == 1);
  CHECK(entries[1].captures.at(1).shot.frame == 2);
  CHECK(entries[2].captures.at(1).shot.frame == 9);
  const Scenario last = loadScenario(entries[3].source);
  CHECK(last.display.width == 390);
  CHECK(last.document.root().at("app").at("hdr").boolean());
  CHECK(last.document.root().at("world").items()[0].at("x").integer() == 8);
}

TEST_CASE("a condition names a case or a value as it was written") {
  const auto entries = entriesWith(R"("matrix": {"shape": {"16/9": {}, "4/3": {}}, "app.scale": [1, 2]},
    "capture": [{"when": {"shape": "16/9", "app.scale": 2.0}}])");
  REQUIRE(entries.size() == 4);
  for (const Entry& entry : entries) {
    CHECK(entry.error.empty());
    CHECK(entry.captures.size() == (entry.name() == "s/16_9,scale=2" ? 1 : 0));
  }
}

TEST_CASE("presses and clicks become events in frame order") {
  using Kind = InputEvent::Kind;
  const auto entries = entriesWith(R"("page": {}, "input": [{"frame": 8, "press": "KeyA"},
    {"frame": 1, "press": "Enter", "hold": 5}, {"frame": 2, "click": [3, 4], "button": "right"}])");
  const Scenario scenario = loadScenario(entries.at(0).source);
  std::vector<std::pair<int, Kind>> events;
  for (const InputEvent& event : scenario.input) events.emplace_back(event.frame, event.kind);
  CHECK(events == decltype(events){{1, Kind::KeyDown},
                                   {2, Kind::PointerMove},
                                   {3, Kind::PointerDown},
                                   {5, Kind::PointerUp},
                                   {6, Kind::KeyUp},
                                   {8, Kind::KeyDown}});
  CHECK(scenario.input.at(3).y == 4);
  CHECK(scenario.input.at(3).button == 2);
}

TEST_CASE("a command line tells a page from a program") {
  CHECK(ProbedGame{{"dist/Index.HTML?level=2"}}.toScenario()["page"] ==
        Json{{"path", "dist/Index.HTML"}, {"query", "level=2"}});
  CHECK(ProbedGame{{"http://localhost:8080/"}}.fileName() == "localhost-8080.json");
  CHECK(ProbedGame{{"./viewer", "a.html"}}.toScenario()["program"] ==
        Json{{"command", {"./viewer", "a.html"}}});
  CHECK(ProbedGame{.words = {"game"}, .captures = {300}}.toScenario()["frames"] == 300);
}

TEST_CASE("a page's path may have the marks that begin a query") {
  const test::Workspace folder;
  const std::string page = folder.write("why?/level#2.html", "").string();
  CHECK(ProbedGame{{page}}.toScenario()["page"] == Json{{"path", page}});
  CHECK(ProbedGame{{page + "?a=1#b"}}.toScenario()["page"] == Json{{"path", page}, {"query", "a=1#b"}});
  CHECK(ProbedGame{{page + "#b"}}.toScenario()["page"] == Json{{"path", page}, {"query", "#b"}});
  CHECK(ProbedGame{{page + "#b"}}.fileName() == "level#2.json");

  CHECK_THROWS_WITH(ProbedGame{{"file://" + page}}.toScenario(), ContainsSubstring("by its path"));
  CHECK_THROWS_WITH(ProbedGame{{"localhost:5173/game"}}.toScenario(),
                    ContainsSubstring("http://localhost:5173/game"));
}

TEST_CASE("budgets are exact for counts and leave a band for the heap") {
  Run run;
  run.recording.metrics = {{"drawCalls", {9, 5, 2}}, {"allocations", {100, 7, 7}}};
  run.repetitions = {{{"allocations", {104, 8, 8}}}};
  CHECK(budgetsFrom(run) == Json::parse(R"([
    {"metric": "drawCalls", "frames": [1, 1], "atMost": 9},
    {"metric": "drawCalls", "frames": [2, 3], "atMost": 5},
    {"metric": "drawCalls", "frames": [2, 3], "over": "sum", "atMost": 7},
    {"metric": "allocations", "frames": [1, 1], "atMost": 112},
    {"metric": "allocations", "frames": [2, 3], "atMost": 10}])"));
}

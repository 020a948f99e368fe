#include <fcntl.h>

#include <set>

#include "tests/harness/pipeline/project.hpp"

using namespace framegate;
using test::Project;

TEST_CASE("the exit status and the last line follow the worst run") {
  Project project;
  project.scenario("good", R"("app": {}, "expect": [{"metric": "drawCalls", "equals": 1}])");
  project.scenario("odd", R"("app": {"act": "unsupported"})");
  auto output = project.run();
  CHECK(output.status.code == 0);
  CHECK(output.out.ends_with("\n1 passed, 0 failed, 1 unsupported\n"));
  CHECK(project.run({"run", "scenarios/odd.json"}).status.code == 2);

  project.scenario("bad", R"("app": {"draws": 12}, "expect": [{"metric": "drawCalls", "equals": 1}])");
  output = project.run();
  CHECK(output.status.code == 1);
  CHECK_THAT(output.out, ContainsSubstring("frame 1: 12 draws, expected 1"));

  project.write("scenarios/broken.json", "{");
  output = project.run();
  CHECK(output.status.code == 2);
  CHECK_THAT(output.err, ContainsSubstring("broken.json"));
  CHECK(output.out.ends_with("\n1 passed, 2 failed (1 could not run), 1 unsupported\n"));
}

TEST_CASE("nothing to run is no pass") {
  Project project;
  project.write("scenarios/atlas.json", R"({"frames": {}})");
  CHECK(project.run().status.code == 2);
  CHECK(project.run({"run", "scenarios/atlas.json"}).status.code == 2);
  project.scenario("level", R"("app": {})");
  const auto output = project.run({"run", "scenarios", "--only", "levle"});
  CHECK(output.status.code == 2);
  CHECK_THAT(output.err, ContainsSubstring(R"(did you mean "level")"));
}

TEST_CASE("a crash, a hang or an error costs one scenario") {
  Project project;
  for (const char* name : {"a", "c", "e", "g"}) project.scenario(name, R"("app": {})");
  project.scenario("b", R"("app": {"act": "crash"})");
  project.scenario("d", R"("app": {"act": "hang"}, "timeout": 0.3)");
  project.scenario(
      "f", R"("app": {"act": "error", "on": 3}, "frames": 5, "capture": [{"frame": 1, "golden": false}])");
  CHECK(project.run({"run", "scenarios", "-j", GENERATE("1", "3")}).status.code == 2);

  for (const char* name : {"a", "c", "e", "g"}) CHECK(project.runNamed(name).status == Status::Pass);
  CHECK_THAT(project.runNamed("b").message, ContainsSubstring("SIGKILL") && ContainsSubstring("last words"));
  CHECK_THAT(project.runNamed("d").message, ContainsSubstring("timed out after 0.3 s"));
  const Run partial = project.runNamed("f");
  CHECK(partial.status == Status::Error);
  CHECK(partial.recording.metrics.at("drawCalls") == Series{1, 1});
  CHECK(partial.captures.size() == 1);
}

TEST_CASE("a figure that no report can hold costs one scenario") {
  Project project;
  project.scenario("a", R"("app": {"draws": -1})");
  CHECK(project.run().status.code == 2);
  CHECK_THAT(project.runNamed("a").message,
             ContainsSubstring("a.json: the target gave -1 as drawCalls on frame 1"));
}

TEST_CASE("what stops every run alike is said once, and last") {
  Project project;
  for (const char* name : {"a", "b"})
    project.scenario(name, R"("rules": ["batch.blend"], "app": {"act": "error"})");
  const auto output = project.run({"run", "scenarios", "--target", "melonjs"});
  CHECK(output.err == "ERROR  a\nERROR  b\n       the game left early\n");
  CHECK_THAT(output.out, !ContainsSubstring("batch.blend"));
}

TEST_CASE("a picture that never comes is an error") {
  Project project;
  project.scenario("a", R"("app": {"blind": true}, "expect": [{"pixel": [0, 0], "equals": "#000"}])");
  CHECK(project.run().status.code == 2);
}

TEST_CASE("workers live long, except for a cold start") {
  Project project;
  project.scenario("a", R"("app": {}, "expect": [{"fact": "emptyCache", "equals": false}])");
  for (const char* name : {"b", "c"}) {
    project.scenario(name, R"("app": {}, "coldStart": true, "expect": [{"fact": "earlierJobs", "equals": 0},
      {"fact": "emptyCache", "equals": true}, {"fact": "firstFrame.coldShaderCache", "equals": true}])");
  }
  project.scenario("d", R"("app": {}, "expect": [{"fact": "earlierJobs", "equals": 1},
    {"fact": "firstFrame.coldShaderCache", "equals": false}])");
  const auto output = project.run({"run", "scenarios", "-j", "1"});
  INFO(output.out);
  CHECK(output.status.code == 0);
}

TEST_CASE("repetitions run in fresh processes and must agree") {
  Project project;
  project.scenario("steady", R"("app": {})");
  project.scenario("counts", R"("app": {"flaky": "draws"}, "frames": 3)");
  project.scenario("picture", R"("app": {"flaky": "picture"}, "capture": [{"golden": false}])");
  CHECK(project.run().status.code == 0);
  const auto output = project.run({"run", "scenarios", "--repeat", "3"});
  CHECK(output.status.code == 1);
  CHECK_THAT(output.out, ContainsSubstring("frame 2: repetitions 1 and 2 differ: drawCalls"));
  CHECK_THAT(output.out, ContainsSubstring("the canvas picture of frame 1 is not the same"));

  const Run steady = project.runNamed("steady");
  CHECK(steady.status == Status::Pass);
  REQUIRE(steady.repetitions.size() == 2);
  const std::set processes{steady.recording.metrics.at("wallMs"), steady.repetitions[0].at("wallMs"),
                           steady.repetitions[1].at("wallMs")};
  CHECK(processes.size() == 3);
}

TEST_CASE("an expectation on what was not measured does not pass") {
  Project project;
  project.scenario("a", R"("app": {}, "expect": [{"metric": "wallMs", "atLeast": 0}])");
  project.scenario("b", R"("app": {})");
  CHECK(project.run().status.code == 0);
  CHECK(project.run({"run", "scenarios", "--counters-only"}).status.code == 1);
  project.run({"run", "scenarios", "--counters-only", "--target", "melonjs"});
  CHECK(project.runNamed("a").status == Status::Unsupported);
  CHECK(project.runNamed("a").target == "melonjs");
}

TEST_CASE("no target can pass by being blind to a symptom") {
  Project project;
  project.scenario("a", R"("app": {}, "expect": [{"diagnosis": "soft-text", "present": false}])");
  CHECK(project.run().status.code == 0);
  project.run({"run", "scenarios", "--target", "melonjs"});
  CHECK(project.runNamed("a").status == Status::Unsupported);

  for (const std::string id :
       {"soft-text", "map-draws", "blocked-request", "steady-allocation", "more-world"}) {
    project.scenario("a", R"("program": {}, "expect": [{"present": false, "diagnosis": ")" + id + "\"}]");
    CHECK_THAT(project.run().out, ContainsSubstring(id + " is diagnosed from was not measured"));
    CHECK(project.runNamed("a").status == Status::Fail);
  }
}

TEST_CASE("a known failure passes until it is mended") {
  Project project;
  project.write("golden/known-failures.reference.json", R"({"failures": {"batch/*": "not batched yet"}})");
  project.scenario("batch/a", R"("app": {"draws": 2}, "expect": [{"metric": "drawCalls", "equals": 1}])");
  CHECK(project.run().status.code == 0);
  CHECK(project.runNamed("batch/a").status == Status::Fail);
  CHECK(project.runNamed("batch/a").known);
  CHECK(project.run({"run", "scenarios", "--target", "pixijs"}).status.code == 1);

  project.scenario("batch/a", R"("app": {})");
  const auto output = project.run();
  CHECK(output.status.code == 1);
  CHECK_THAT(output.out, ContainsSubstring("listed as a known failure"));
  project.scenario("batch/a", R"("app": {"act": "crash"})");
  CHECK(project.run().status.code == 2);
}

TEST_CASE("shards split the runs without gap or overlap") {
  Project project;
  project.scenario("m", R"("app": {}, "matrix": {"app.draws": [1, 2, 3, 4, 5]})");
  std::multiset<std::string> names;
  std::set<std::string> selections;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    CHECK(project.run({"run", "scenarios", "--shard", shard}).status.code == 0);
    for (const Run& run : project.report().runs) names.insert(run.name);
    selections.insert(project.report().shard->selection);
  }
  CHECK(names == std::multiset<std::string>{"m/draws=1", "m/draws=2", "m/draws=3", "m/draws=4", "m/draws=5"});
  CHECK(selections.size() == 1);
  for (const char* shard : {"0/3", "4/3", "1", "1/3x"})
    CHECK(project.run({"run", "scenarios", "--shard", shard}).status.code == 2);
}

TEST_CASE("pictures are compared with other frames, settings, scenarios and files") {
  Project project;
  project.scenario("other",
                   R"("app": {"moves": true}, "frames": 2, "capture": [{"frame": 1, "golden": false}])");
  REQUIRE(project.run({"run", "scenarios", "--out", "earlier"}).status.code == 0);
  const auto [other, same] = GENERATE(table<std::string, bool>({
      {R"({"frame": 3})", true},
      {R"({"frame": 2})", false},
      {R"({"with": {"app.draws": 7}})", true},
      {R"({"with": {"app.width": 9}})", false},
      {R"({"scenario": "other.json"})", true},
      {R"({"scenario": "other.json", "frame": 2})", false},
      {R"({"image": "../earlier/captures/other.1.canvas.png"})", true},
  }));
  for (const std::string key : {"sameAs", "differsFrom"}) {
    project.scenario("a", R"("app": {"moves": true}, "frames": 3, "expect": [{"frame": 1, ")" + key +
                              "\": " + other + "}]");
    CHECK(project.run().status.code == (same == (key == "sameAs") ? 0 : 1));
  }
}

TEST_CASE("init writes a scenario that passes, and never over another") {
  Project project;
  const std::vector<std::string> init{"init",      "--frames", "4",  "--press", "2:Enter",
                                      "--capture", "3",        "--", "./game",  "-x"};
  REQUIRE(project.run(init).status.code == 0);
  const std::string text = project.read("scenarios/game.json");
  CHECK_THAT(text, ContainsSubstring(R"("command": ["../game", "-x"])"));
  CHECK_THAT(text, ContainsSubstring(R"({"metric": "drawCalls", "frames": [2, 4], "atMost": 1})"));
  CHECK(project.run({"approve"}).status.code == 0);
  CHECK(project.run().status.code == 0);
  CHECK(project.run(init).status.code == 2);
}

TEST_CASE("a terminal gets colour and progress, and a pipe neither") {
  Project project;
  project.scenario("a\x1b[2Jb", R"("app": {})");
  CHECK(!project.run().out.contains('\x1b'));

  const bool noColor = GENERATE(false, true);
  const Descriptor master(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  REQUIRE(::unlockpt(master.get()) == 0);
  const Descriptor terminal(::open(::ptsname(master.get()), O_WRONLY | O_NOCTTY | O_CLOEXEC));
  ProcessDesc desc = project.command({"run", "scenarios"});
  desc.descriptors[1] = terminal.get();
  desc.environment = {{"TERM", "xterm"}, {"NO_COLOR", noColor ? "1" : ""}};
  runProcess(desc, 60);
  std::string shown;
  for (char letter = 0; !shown.ends_with("0 failed") && waitReadable(master.get(), deadlineAfter(5));
       shown += letter) {
    REQUIRE(master.readAll({&letter, 1}));
  }
  CHECK_THAT(shown, ContainsSubstring("] 0/1 "));
  CHECK(shown.contains("\x1b[32mpass") != noColor);
  CHECK(!shown.contains("\x1b[2J"));
}

TEST_CASE("rules fails for a rule without a scenario") {
  Project project;
  project.scenario("a", R"("rules": ["batch.units", "batch.unit"])");
  const auto output = project.run({"rules", "scenarios"});
  CHECK(output.status.code == 1);
  CHECK_THAT(output.out, ContainsSubstring("batch.units             a\n"));
  CHECK_THAT(output.out, ContainsSubstring("text.bake               NO SCENARIO\n"));
  CHECK_THAT(output.out, ContainsSubstring(R"(a: unknown rule "batch.unit" (did you mean "batch.units"?))"));
}

TEST_CASE("an adapter's rule table adds up the draws of a rule's scenarios") {
  Project project;
  project.scenario("a", R"("rules": ["batch.blend"], "app": {"draws": 3})");
  project.scenario("b", R"("rules": ["batch.blend"], "app": {"draws": 4})");
  CHECK_THAT(project.run({"run", "scenarios", "--target", "melonjs"}).out,
             ContainsSubstring("2/2            0       7          7  a"));
}

#include "engine/core/random.hpp"
#include "tests/report/compare/compared.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

Run drawing(Series draws) {
  return runWith("level-1", {{"drawCalls", std::move(draws)}});
}

TEST_CASE("a gate that is for no scenario is pointed out") {
  const Compared compared(drawing({1}), drawing({1}), {"levle-*:times=2%", "level-*:drawCalls=1"});
  const std::vector<std::string>& notes = compared.comparison.notes;
  CHECK(std::ranges::count(notes, R"(a gate is for "levle-*", which matches no scenario)") == 1);
  CHECK(std::ranges::count(notes, R"(a gate is for "level-*", which matches no scenario)") == 0);
}

TEST_CASE("added draws are explained by their cause") {
  Run base = drawing(Series(60, 14));
  base.recording.breaks = {{BreakReason::Textures, Series(60, 13)}};
  Run head = base;
  Series& blend = head.recording.breaks[BreakReason::Blend] = Series(60, 0);
  std::fill(blend.begin() + 29, blend.end(), 12);
  std::fill_n(head.recording.metrics["drawCalls"].begin() + 29, 31, 26);

  CHECK(Compared(base, head).text() == "14 -> 26 draws from frame 30: +12 blend");
  CHECK(Compared(base, head).exitCode() == ExitCode::Failed);
  CHECK(Compared(head, base).text() == "26 -> 14 draws from frame 30: -12 blend");
  CHECK(Compared(head, base).effect() == Effect::Improved);
  CHECK(Compared(head, base).exitCode() == ExitCode::Passed);
  CHECK(Compared(base, base).effect() == Effect::Unchanged);

  head.recording.breakExamples = {{30, BreakReason::Blend, "world[3]", "normal -> additive"},
                                  {40, BreakReason::Blend, "world[9]", "normal -> screen"}};
  CHECK_THAT(Compared(base, head).text(),
             ContainsSubstring("+12 blend, first at world[3] (normal -> additive)"));
}

TEST_CASE("reasons that one side did not record are no change") {
  Run explained = drawing({3, 3});
  explained.recording.breaks = {{BreakReason::Blend, {2, 2}}};
  CHECK(Compared(explained, drawing({3, 3})).effect() == Effect::Unchanged);
  CHECK(Compared(drawing({3, 3}), explained).effect() == Effect::Unchanged);
}

TEST_CASE("another size or place of the canvas is shown") {
  Run base = drawing({1});
  base.recording.canvas = {320, 180};
  base.recording.presented = {0, 0, 320, 180};
  Run wider = base;
  wider.recording.canvas.width = 400;
  CHECK(Compared(base, wider).text() == "canvas 320x180 -> 400x180");
  CHECK(Compared(base, wider).effect() == Effect::Changed);
  Run moved = base;
  moved.recording.presented.x = 5;
  CHECK(Compared(base, moved).text() == "presented 320x180 at (0, 0) -> 320x180 at (5, 0)");
}

TEST_CASE("work that moves to another frame is not hidden in the sum") {
  const Compared moved(runWith("a", {{"programLinks", {2, 0, 0}}}),
                       runWith("a", {{"programLinks", {0, 0, 1}}}));
  CHECK(moved.exitCode() == ExitCode::Failed);
  CHECK(moved.text() == "0 -> 1 program links in frame 3; fewer in frame 1");
}

TEST_CASE("the text names the frames, and the worst of them") {
  const Run base = drawing({1, 1, 1, 1});
  CHECK(Compared(base, drawing({1, 2, 2, 1})).text() == "1 -> 2 draws in frames 2-3");
  CHECK(Compared(base, drawing({2, 1, 9, 1})).text() ==
        "1 -> 2 draws from frame 1, in 2 of 4 frames; most in frame 3, 1 -> 9");
}

TEST_CASE("a comparison fails exactly when some frame's count rose") {
  Random random(3);
  for (int trial = 0; trial < 500; ++trial) {
    Series before;
    Series after;
    bool rose = false;
    for (int frame = random.between(1, 4); frame > 0; --frame) {
      before.push_back(random.between(0, 2));
      after.push_back(random.between(0, 2));
      rose |= after.back() > before.back();
    }
    const Compared compared(drawing(before), drawing(after));
    REQUIRE((compared.exitCode() == ExitCode::Failed) == rose);
    REQUIRE((compared.effect() == Effect::Unchanged) == (before == after));
  }
}

TEST_CASE("changes for which more is not worse are shown and pass") {
  const Run base = runWith("a", {{"updates", {1}}});
  const Run head = runWith("a", {{"updates", {2}}});
  CHECK(Compared(base, head).effect() == Effect::Changed);
  CHECK(Compared(base, head, {"updates=on"}).effect() == Effect::Regressed);

  Run blend = drawing({2});
  Run shader = blend;
  blend.recording.breaks[BreakReason::Blend] = {1};
  shader.recording.breaks[BreakReason::Shader] = {1};
  CHECK(Compared(blend, shader).text() == "as many draws for other reasons in frame 1: +1 shader; -1 blend");
}

TEST_CASE("gates choose what fails, and the last rule counts") {
  const auto effectWith = [](const std::vector<std::string>& rules) {
    return Compared(drawing({100}), drawing({105}), rules).effect();
  };
  for (const char* rule :
       {"drawCalls=off", "counts=5", "drawCalls=5%", "drawCalls=1%,5", "level-*:drawCalls=+9"}) {
    CHECK(effectWith({rule}) == Effect::Changed);
  }
  for (const char* rule : {"drawCalls=4", "drawCalls=4.9%", "quads=off", "times=off", "menu:drawCalls=off"}) {
    CHECK(effectWith({rule}) == Effect::Regressed);
  }
  CHECK(effectWith({"counts=off", "level-1:drawCalls=on"}) == Effect::Regressed);

  CHECK_THROWS_WITH(effectWith({"drawcalls=1"}), ContainsSubstring("did you mean \"drawCalls\""));
  for (const char* rule :
       {"drawCalls", "drawCalls=", "drawCalls=-1", "drawCalls=nan", "drawCalls=5x", "removed=2"}) {
    CHECK_THROWS_WITH(effectWith({rule}), ContainsSubstring(rule));
  }
}

TEST_CASE("nothing vanishes silently") {
  const Run whole = runWith("a", {{"drawCalls", {1, 1}}, {"allocations", {0, 0}}});
  Run unsupported = runWith("a", {});
  unsupported.status = Status::Unsupported;
  const Run other = drawing({1});
  for (const Run& less : {runWith("a", {{"drawCalls", {1, 1}}}), runWith("b", {}), unsupported,
                          runWith("a", {{"drawCalls", {1}}, {"allocations", {0}}})}) {
    const Report base = reportWith({whole, other});
    const Report head = reportWith({less, other});
    CHECK(Compared(base, head).effect() == Effect::Removed);
    CHECK(Compared(base, head).exitCode() == ExitCode::Failed);
    CHECK(Compared(base, head, {"removed=off"}).exitCode() == ExitCode::Passed);
  }
  CHECK(Compared(reportWith({other}), reportWith({whole, other})).effect() == Effect::Added);
  CHECK(Compared(reportWith({}), reportWith({})).exitCode() == ExitCode::CouldNotRun);
}

TEST_CASE("a run's own status counts") {
  const Run passed = drawing({1});
  Run failed = passed;
  failed.status = Status::Fail;
  failed.checks = {{"drawCalls equals 2", false, 1, "1 draw"}};
  Run crashed = runWith(passed.name, {});
  crashed.status = Status::Error;
  crashed.message = "killed by SIGSEGV";

  CHECK(Compared(passed, failed).text() == "pass -> fail: drawCalls equals 2: 1 draw");
  CHECK(Compared(passed, failed).exitCode() == ExitCode::Failed);
  CHECK(Compared(reportWith({}), reportWith({failed})).exitCode() == ExitCode::Failed);
  CHECK(Compared(failed, failed).effect() == Effect::Changed);
  CHECK(Compared(failed, passed).effect() == Effect::Improved);
  CHECK(Compared(passed, crashed).text() == "pass -> error: killed by SIGSEGV");
  CHECK(Compared(passed, crashed).exitCode() == ExitCode::CouldNotRun);
  CHECK(Compared(crashed, passed).exitCode() == ExitCode::Passed);
  CHECK_THAT(Compared(crashed, passed).text(), ContainsSubstring("nothing was compared"));
  Run worse = failed;
  worse.checks.push_back({"canvas", false, 0, "8x8"});
  CHECK(Compared(failed, worse).text() == "now also fails: canvas: 8x8");
  CHECK(Compared(failed, worse).exitCode() == ExitCode::Failed);
  failed.known = true;
  CHECK(Compared(passed, failed).exitCode() == ExitCode::Passed);
}

/// 100 frames of a probed game, with the given allocations a frame in each repetition.
Run allocating(const std::vector<double>& perFrame) {
  Run run = runWith("game", {{"allocations", Series(100, perFrame.front())}});
  run.target = "native";
  for (std::size_t index = 1; index < perFrame.size(); ++index) {
    run.repetitions.push_back({{"allocations", Series(100, perFrame[index])}});
  }
  return run;
}

TEST_CASE("a probed game's heap gates outside its band") {
  CHECK(Compared(allocating({7, 7, 7}), allocating({8, 8, 8})).effect() == Effect::Regressed);
  CHECK(Compared(allocating({8, 8, 8}), allocating({7, 7, 7})).effect() == Effect::Improved);
  CHECK(Compared(allocating({7, 9, 8}), allocating({9, 8, 9})).effect() == Effect::Unchanged);
  CHECK(Compared(allocating({7, 9, 8}), allocating({19, 18, 19})).effect() == Effect::Regressed);
  CHECK(Compared(allocating({7, 7, 7}), allocating({8, 8, 8}), {"heap=20%"}).effect() == Effect::Changed);

  CHECK(Compared(allocating({7}), allocating({9})).exitCode() == ExitCode::Passed);
  CHECK_THAT(Compared(allocating({7}), allocating({9})).text(), ContainsSubstring("not comparable"));
  Run leaky = allocating({107});
  leaky.recording.callSites = {{"allocations", {"spawn (game.c:12)"}, 10000}};
  CHECK(Compared(allocating({7}), leaky).effect() == Effect::Regressed);
  CHECK_THAT(Compared(allocating({7}), leaky).text(), ContainsSubstring("+10000 in spawn (game.c:12)"));

  CHECK(Compared(runWith("a", {{"allocations", {7}}}), runWith("a", {{"allocations", {8}}})).effect() ==
        Effect::Regressed);
}

}  // namespace
}  // namespace framegate::test

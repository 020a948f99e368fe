#include <algorithm>
#include <sstream>

#include "engine/core/error.hpp"
#include "tests/harness/targets/native/probing.hpp"
#include "tests/support/paths.hpp"

namespace framegate::test {
namespace {

constexpr Color kRed{255, 0, 0};
constexpr Color kBlue{0, 0, 255};

std::map<std::string, int> breaksOn(const Recording& recording, int frame) {
  std::map<std::string, int> counts;
  for (const auto& [reason, series] : recording.breaks) {
    if (series[frame - 1] > 0) counts[std::string(nameOf(reason))] = static_cast<int>(series[frame - 1]);
  }
  return counts;
}

std::string changeOn(const Recording& recording, int frame, std::string_view reason) {
  std::string change = "no example";
  for (const BreakExample& example : recording.breakExamples) {
    if (example.frame <= frame && nameOf(example.reason) == reason) change = example.change;
  }
  return change;
}

TEST_CASE_METHOD(Probing, "a break has the reason and the words of what really changed") {
  scenarioKeys = R"(, "timeout": 600)";
  run({programPath("breaks_game")}, 1);
  const std::vector<std::string> expected = lines("expected.txt");
  run({programPath("breaks_game")}, static_cast<int>(expected.size() / 3));
  for (int frame = 1; frame <= recording.frames; ++frame) {
    const auto row = std::span(expected).subspan(3 * (frame - 1));
    const auto counts = breaksOn(recording, frame);
    INFO(row[0]);
    REQUIRE(metric("drawCalls")[frame - 1] == 2);
    CHECK(counts.begin()->first == row[1]);
    CHECK(changeOn(recording, frame, counts.begin()->first) == row[2]);
  }
}

TEST_CASE_METHOD(Probing, "reasons agree with the driver's own state after random calls") {
  const auto [game, reasons] = GENERATE(table<std::string, std::size_t>(
      {{"random_states_game", kBreakReasonNames.size() - 1}, {"random_matrices_game", 4}}));
  run({programPath(game)}, 30);
  const std::vector<std::string> frames = lines("expected.txt");
  for (int frame = 1; frame <= recording.frames; ++frame) {
    std::map<std::string, int> expected;
    std::istringstream words(frames.at(frame - 1));
    for (std::string reason; words >> reason;) ++expected[reason];
    CHECK(breaksOn(recording, frame) == expected);
  }
  CHECK(recording.breaks.size() == reasons);
}

TEST_CASE_METHOD(Probing, "every kind of draw, upload and link is counted") {
  run({programPath("counts_game"), "work"}, 10);
  // A function's first call takes another path through the probe than its later ones.
  const auto twice = [](const Series& once) {
    Series both = once;
    both.append_range(once);
    return both;
  };
  CHECK(metric("drawCalls") == twice({0, 7, 9, 0, 1}));
  CHECK(metric("vertices") == twice({0, 87, 28, 0, 12}));
  CHECK(metric("instances") == twice({0, 16, 0, 0, 3}));
  CHECK(metric("textureUploads") == twice({0, 0, 0, 3, 3}));
  CHECK(metric("textureUploadBytes") == twice({0, 0, 0, 26, 28}));
  CHECK(metric("bufferUploads") == twice({2, 0, 0, 3, 2}));
  CHECK(metric("bufferUploadBytes") == twice({1040, 0, 0, 130, 52}));
  CHECK(metric("programLinks") == twice({0, 0, 0, 1, 0}));
}

TEST_CASE_METHOD(Probing, "a persistent mapping is counted at its flushes") {
  run({programPath("counts_game"), "flushed"}, 3);
  CHECK(metric("bufferUploadBytes") == Series{0, 8, 8});
  CHECK(recording.observations.empty());
}

TEST_CASE_METHOD(Probing, "work that cannot be counted leaves its metrics absent, with the cause") {
  const auto [mode, frames, first, second] = GENERATE(table<std::string, int, std::string, std::string>(
      {{"coherent", 2, "bufferUploads", "bufferUploadBytes"}, {"feedback", 1, "vertices", "instances"}}));
  run({programPath("counts_game"), mode}, frames);
  CHECK_FALSE(recording.metrics.contains(first));
  CHECK_FALSE(recording.metrics.contains(second));
  CHECK(recording.metrics.contains("drawCalls"));
  REQUIRE(recording.observations.size() == 1);
  CHECK(recording.observations[0].kind == "not-measured");
  CHECK(recording.observations[0].frame == frames);
}

TEST_CASE_METHOD(Probing, "a capture shows the window and leaves the game's state alone") {
  const std::string mode = GENERATE("gl-picture", "gles-picture");
  if (mode == "gles-picture" &&
      !runProcess({.command = {programPath("counts_game"), "has-gles"}}, 60).status.succeeded()) {
    WARN("this Mesa has no OpenGL ES: skipped");
    return;
  }
  request.pictures = {{2}};
  run({programPath("counts_game"), mode}, 3);
  CHECK(recording.canvas == Size{32, 32});
  Image expected({32, 32}, kBlue);
  std::fill_n(expected.pixels.begin(), expected.pixels.size() / 2, kRed);
  CHECK(pictures[0] == expected);

  const FirstFrame first = recording.firstFrame.value();
  CHECK(first.linkMs > 0);
  CHECK(first.uploadMs > 0);
  CHECK(*first.buildMs + first.linkMs + first.uploadMs + first.submitMs == Approx(metric("wallMs")[0]));
}

TEST_CASE_METHOD(Probing, "each picture is of its own frame, though the game runs ahead between them") {
  request.pictures = {{9}, {1}, {4}, {5}, {12}};
  run({programPath("counts_game"), "frame-colors"}, 12);
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    CHECK(pictures[index].at(0, 0).r == request.pictures[index].frame);
  }
}

TEST_CASE_METHOD(Probing, "a run for counters alone has no times") {
  request.countersOnly = true;
  run({programPath("counts_game"), "gl-picture"}, 2);
  CHECK(metric("drawCalls") == Series{2, 2});
  CHECK_FALSE(recording.metrics.contains("wallMs"));
  CHECK_FALSE(recording.firstFrame);
}

TEST_CASE_METHOD(Probing, "an explained frame has each draw's state and picture") {
  std::vector<DrawDetail> draws;
  request.explainFrame = GENERATE(1, 2);
  request.onDraw = [&](DrawDetail draw) { draws.push_back(std::move(draw)); };
  run({programPath("counts_game"), "gl-picture"}, 3);
  REQUIRE(draws.size() == 2);
  CHECK_FALSE(draws[0].reason);
  CHECK(draws[0].call == "glDrawArrays");
  CHECK(draws[0].state.at("blend") == "off");
  CHECK(draws[0].after.at(31, 0) == kBlue);
  CHECK(draws[1].reason == BreakReason::Blend);
  CHECK(draws[1].change == "off -> replace");
  CHECK(draws[1].after.at(31, 0) == kRed);
}

TEST_CASE_METHOD(Probing, "GL is found however the program loads it") {
  const std::string way =
      GENERATE(std::string("dlsym"), "get-proc-address", programPath("libgame_plugin.so"));
  run({programPath("loader_game"), way}, 3);
  CHECK(metric("drawCalls") == Series{2, 2, 2});
}

TEST_CASE_METHOD(Probing, "the reference engine shows the probe the work that it reports itself") {
  if (!std::filesystem::exists(programPath("engine_game"))) {
    WARN("not built with sanitizers: skipped");
    return;
  }
  std::filesystem::copy(sourcePath("scenarios/art"), path());
  write(
      "scene.json",
      R"({"scenario": 1, "frames": 3, "app": {"width": 64, "height": 64, "maxTextures": 2, "prewarm": false},
    "assets": {"a": {"image": "t0.png"}, "b": {"image": "t1.png"}, "c": {"image": "bunny.png"}, "invert": {"effect": "invert.glsl"}},
    "world": [{"type": "sprite", "image": "a", "velocity": [60, 0]}, {"type": "sprite", "image": "b"},
              {"type": "sprite", "image": "c"}, {"type": "sprite", "image": "a", "blend": "additive"},
              {"type": "rect", "width": 4, "height": 4, "color": "#f00"}, {"type": "sprite", "image": "a", "blend": "overlay"},
              {"type": "sprite", "image": "b", "effects": ["invert", "invert"]}]})");
  run({programPath("engine_game"), "scene.json"}, 4);
  const std::vector<std::string> own = lines("log.txt");
  for (const char* name : {"drawCalls", "vertices", "programLinks", "textureUploads", "textureUploadBytes",
                           "bufferUploads", "bufferUploadBytes"}) {
    const Series& seen = metric(name);
    const std::string line = fmt::format("{} {} {} {}", name, seen[1], seen[2], seen[3]);
    INFO(line << " is not among\n" << read("log.txt"));
    CHECK(seen[1] > 0);
    CHECK(std::ranges::count(own, line) == 1);
  }
}

}  // namespace
}  // namespace framegate::test

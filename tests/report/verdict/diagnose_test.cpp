#include "report/diagnose/diagnose.hpp"

#include <functional>

#include "engine/core/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

using namespace framegate;
using namespace std::string_literals;

namespace {

constexpr int kFrames = 20;

/// It loads on its first frame, and then draws the same three batches.
Recording healthyGame() {
  Recording game{.frames = kFrames, .canvas = {480, 270}, .presented = {0, 0, 960, 540}};
  for (const char* metric : {"allocations", "programLinks", "textureUploads"}) {
    game.metrics[metric] = Series(kFrames, 0);
    game.metrics[metric][0] = 14;
  }
  game.metrics["drawCalls"] = Series(kFrames, 3);
  game.breaks[BreakReason::Blend] = Series(kFrames, 2);
  return game;
}

Recording healthyScene() {
  Recording scene = healthyGame();
  scene.metrics["programLinks"][0] = 0;
  scene.metrics["updates"] = Series(kFrames, 1);
  scene.metrics["quads"] = Series(kFrames, 512);
  scene.facts = {{"prewarm", true},      {"maxTextures", 16.0},      {"scaleMethod", "fit"s},
                 {"antiAlias", false},   {"textureFilter", "auto"s}, {"designWidth", 480.0},
                 {"designHeight", 270.0}};
  return scene;
}

void addBreaks(Recording& recording, BreakReason reason, double count) {
  recording.breaks = {{reason, Series(kFrames, count)}};
  recording.metrics["drawCalls"] = Series(kFrames, count + 1);
}

/// "id: symptom; cause; remedy" of the one diagnosis.
std::string onlyDiagnosis(Recording recording, const std::function<void(Recording&)>& spoil) {
  spoil(recording);
  const std::vector<Diagnosis> all = diagnose(recording);
  REQUIRE(all.size() == 1);
  return all[0].id + ": " + all[0].symptom + "; " + all[0].cause + "; " + all[0].remedy;
}

}  // namespace

TEST_CASE("a healthy or empty run gets no diagnosis") {
  CHECK(diagnose(healthyGame()).empty());
  CHECK(diagnose(healthyScene()).empty());
  CHECK(diagnose({}).empty());
  Recording baked = healthyScene();
  baked.metrics["drawCalls"][0] = 100;
  baked.breaks[BreakReason::Blend][0] = 99;
  CHECK(diagnose(baked).empty());
  Recording fastDisplay = healthyScene();
  for (int frame = 0; frame < kFrames; frame += 2) fastDisplay.metrics["updates"][frame] = 0;
  CHECK(diagnose(fastDisplay).empty());
}

TEST_CASE("many draws are blamed on their reason") {
  const auto [reason, id] =
      GENERATE(table<BreakReason, std::string>({{BreakReason::Textures, "texture-overflow"},
                                                {BreakReason::Batcher, "interleaved-batchers"},
                                                {BreakReason::Blend, "interleaved-blends"},
                                                {BreakReason::Shader, "effect-breaks-batching"},
                                                {BreakReason::Uniforms, "unbatched-draws"},
                                                {BreakReason::None, "unbatched-draws"}}));
  for (const Recording& healthy : {healthyGame(), healthyScene()}) {
    CHECK_THAT(onlyDiagnosis(healthy, [&](Recording& r) { addBreaks(r, reason, 31); }),
               ContainsSubstring(id + ": 31 of 32 draws on frame 2"));
  }
}

TEST_CASE("a bake is no symptom, unless it is done on frame after frame") {
  const auto bake = [](Recording& recording, int index) {
    for (const auto& [reason, count] : {std::pair(BreakReason::Batcher, 39), {BreakReason::Target, 1}}) {
      recording.breaks.try_emplace(reason, kFrames, 0).first->second[index] = count;
    }
    recording.metrics["drawCalls"][index] = 41;
  };
  Recording still = healthyScene();
  still.metrics["drawCalls"] = Series(kFrames, 0);
  still.breaks.clear();
  bake(still, 0);
  CHECK(diagnose(still).empty());

  Recording playing = healthyScene();
  bake(playing, 9);
  CHECK(diagnose(playing).empty());
  CHECK_THAT(onlyDiagnosis(playing, [&](Recording& r) { bake(r, 10); }),
             ContainsSubstring("interleaved-batchers: 39 of 41 draws on frame 10"));
}

TEST_CASE("grouping is not advised for a blend mode that costs a draw wherever it stands") {
  const auto [change, advice] = GENERATE(table<std::string, std::string>(
      {{"normal -> additive", "a depth of its own"},
       {"normal -> overlay", "a fixed-function mode"},
       {"darken -> normal", "a fixed-function mode"},
       {"each lighten item is composited by itself", "a fixed-function mode"}}));
  Recording scene = healthyScene();
  scene.breakExamples = {{1, BreakReason::Blend, "overlay-layer", change}};
  CHECK_THAT(onlyDiagnosis(scene, [](Recording& r) { addBreaks(r, BreakReason::Blend, 31); }),
             ContainsSubstring(advice));
}

TEST_CASE("batches that end before the pool is full are blamed on an effect") {
  CHECK_THAT(onlyDiagnosis(healthyScene(), [](Recording& r) { addBreaks(r, BreakReason::Textures, 511); }),
             ContainsSubstring("effect-breaks-batching"));
}

TEST_CASE("work that recurs or comes late is named with its figures") {
  CHECK_THAT(onlyDiagnosis(healthyGame(),
                           [](Recording& r) {
                             r.metrics["allocations"] = Series(kFrames, 7);
                             r.callSites = {{"allocations", {"rare"}, 1},
                                            {"allocations", {"spawn (game.cpp:9)"}, 99}};
                           }),
             ContainsSubstring("7 allocations a frame") && ContainsSubstring("most from spawn (game.cpp:9)"));
  CHECK_THAT(onlyDiagnosis(healthyGame(), [](Recording& r) { r.metrics["programLinks"][9] = 2; }),
             ContainsSubstring("mid-play-link: frame 10 links 2 programs"));
  CHECK_THAT(onlyDiagnosis(healthyScene(),
                           [](Recording& r) {
                             r.metrics["programLinks"][9] = 1;
                             r.observations = {{"stage-entered", 10, "PLAY"}};
                           }),
             ContainsSubstring("first-frame-links: frame 10 links 1 program"));
  CHECK_THAT(
      onlyDiagnosis(healthyGame(), [](Recording& r) { r.metrics["textureUploads"] = Series(kFrames, 2); }),
      ContainsSubstring("repeated-upload: 10 of the 10 frames from frame 11"));
  CHECK_THAT(onlyDiagnosis(healthyScene(),
                           [](Recording& r) {
                             r.metrics["updates"][4] = 0;
                             r.metrics["updates"][5] = 2;
                           }),
             ContainsSubstring("syncToDisplay: true"));
}

TEST_CASE("display settings are read as an expert would") {
  CHECK_THAT(onlyDiagnosis(healthyScene(), [](Recording& r) { r.presented = {0, 0, 1280, 720}; }),
             ContainsSubstring("2.667 times") && ContainsSubstring(R"(set scaleRounding: "integer")"));
  CHECK_THAT(onlyDiagnosis(healthyScene(),
                           [](Recording& r) {
                             r.facts["antiAlias"] = true;
                             r.facts["textureFilter"] = "nearest"s;
                           }),
             ContainsSubstring("smoothed-upscale"));
  CHECK_THAT(onlyDiagnosis(healthyScene(),
                           [](Recording& r) {
                             r.facts["antiAlias"] = true;
                             r.presented = {0, 0, 480, 270};
                           }),
             ContainsSubstring("smoothed-textures"));
  CHECK_THAT(onlyDiagnosis(healthyScene(),
                           [](Recording& r) {
                             r.facts["scaleMethod"] = "stretch"s;
                             r.facts["scaleRounding"] = "integer"s;
                           }),
             ContainsSubstring("rounding-ignored"));
  CHECK_THAT(onlyDiagnosis(healthyScene(), [](Recording& r) { r.canvas = {960, 540}; }),
             ContainsSubstring("300% more world"));
}

TEST_CASE("an observation's figures are filled in, and its own braces left alone") {
  CHECK_THAT(onlyDiagnosis(healthyScene(),
                           [](Recording& r) {
                             r.observations = {{"stale-pooled-property",
                                                5,
                                                "{frame}",
                                                {{"property", "alpha"s}, {"value", 0.5}, {"fresh", 1.0}}}};
                           }),
             ContainsSubstring("{frame} left its pool on frame 5 with alpha 0.5, where a fresh one has 1"));
}

TEST_CASE("every diagnosis is documented") {
  const std::string page = readFile(test::sourcePath("docs/diagnoses.md"));
  for (const std::string_view id : diagnosisIds())
    CHECK_THAT(page, ContainsSubstring("| `" + std::string(id) + "` |"));
}

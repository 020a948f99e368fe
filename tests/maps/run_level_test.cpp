#include <fmt/core.h>

#include <algorithm>

#include "engine/codec/image_file.hpp"
#include "engine/core/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/tiled/map_text.hpp"
#include "tests/support/workspace.hpp"

namespace framegate::test {
namespace {

constexpr int kImages = 40;
constexpr Size kCells{100, 1};

/// A level of two screens whose tiles cycle through kImages ids. Only the second screen has them all.
std::string levelWith(const std::string& tilesets, std::string_view more = "") {
  std::vector<std::uint32_t> gids(kCells.width, 1);
  for (int id = 0; id < kImages; ++id) gids[kCells.width - kImages + id] = id + 1;
  return fmt::format(
      R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="16" tileheight="16">{}{}{}</map>)",
      kCells.width, kCells.height, tilesets, layerXml(kCells, gids), more);
}

std::string sheet(int firstGid, std::string_view image) {
  return fmt::format(
      R"(<tileset firstgid="{0}" name="set{0}" tilewidth="16" tileheight="16"><image source="{1}"/></tileset>)",
      firstGid, image);
}

struct LevelRun {
  std::string console;
  double mostDraws = 0;
};

LevelRun runLevel(const Workspace& workspace, const std::string& name, const std::string& text) {
  workspace.write(name, text);
  const ProcessOutput output = workspace.framegate({"run", name, "--out", "out"});
  INFO(output.out << output.err);
  REQUIRE(output.status.succeeded());
  const auto report = JsonDocument::read(workspace / "out/report.json");
  const std::vector<double> draws =
      report.root().at("runs").items(1)[0].at("metrics").at("drawCalls").numbers();
  return {output.out, *std::ranges::max_element(draws)};
}

}  // namespace

TEST_CASE("Merging tilesets lowers a level's draws as the advice said") {
  const Workspace workspace;
  writePng(workspace / "ten.png", Image({160, 16}, kWhite));
  writePng(workspace / "all.png", Image({640, 16}, kWhite));
  const LevelRun before = runLevel(
      workspace, "Forêt noire.TMX",
      levelWith(sheet(1, "ten.png") + sheet(11, "ten.png") + sheet(21, "ten.png") + sheet(31, "ten.png")));
  CHECK(before.mostDraws == 4);
  CHECK_THAT(
      before.console,
      ContainsSubstring(R"("set1", "set11", "set21", "set31" into one single-image tileset: 4 -> 1 draw)"));

  const LevelRun after = runLevel(workspace, "merged.tmx", levelWith(sheet(1, "all.png")));
  CHECK(after.mostDraws == 1);
  CHECK_THAT(after.console, ContainsSubstring("would save no draw"));
}

TEST_CASE("Packing a collection into an atlas lowers a level's draws as the advice said") {
  const Workspace workspace;
  std::string loose;
  std::string packed;
  writePng(workspace / "atlas.png", Image({kImages * 10, 20}, kWhite));
  for (int id = 0; id < kImages; ++id) {
    writePng(workspace / fmt::format("{}.png", id), Image({10, 20}, kWhite));
    loose += fmt::format(R"(<tile id="{0}"><image source="{0}.png"/></tile>)", id);
    packed +=
        fmt::format(R"(<tile id="{}" x="{}" width="10"><image source="atlas.png"/></tile>)", id, id * 10);
  }
  const auto collection = [](const std::string& tiles) {
    return R"(<tileset firstgid="1" name="props">)" + tiles + "</tileset>";
  };
  const LevelRun before = runLevel(workspace, "loose.tmx", levelWith(collection(loose)));
  CHECK(before.mostDraws > 1);
  CHECK_THAT(before.console, ContainsSubstring(R"(tileset "props" is an image collection)") &&
                                 ContainsSubstring("pack the 40 images") &&
                                 ContainsSubstring(fmt::format("{} -> 1 draw", before.mostDraws)));
  CHECK(runLevel(workspace, "packed.tmx", levelWith(collection(packed))).mostDraws == 1);
}

TEST_CASE("A pan reaches chunks that are millions of cells apart") {
  const Workspace workspace;
  writePng(workspace / "one.png", Image({16, 16}, kWhite));
  const std::string chunks = R"(<layer><data encoding="csv">
    <chunk x="-3000000" y="-3000000" width="1" height="1">1</chunk>
    <chunk x="3000000" y="3000000" width="2" height="1">1,2</chunk></data></layer>)";
  const std::string level = fmt::format(
      R"(<map orientation="orthogonal" infinite="1" width="1" height="1" tilewidth="16" tileheight="16">{}{}{}</map>)",
      sheet(1, "one.png"), sheet(2, "one.png"), chunks);
  CHECK(runLevel(workspace, "far.tmx", level).mostDraws == 2);
}

TEST_CASE("A JSON level runs, and what is not drawn is named") {
  const Workspace workspace;
  const LevelRun run = runLevel(workspace, "level.json",
                                "\xEF\xBB\xBF"
                                R"({"type": "map", "orientation": "isometric", "width": 2,
    "height": 2, "tilewidth": 8, "tileheight": 4, "layers": [{"type": "objectgroup", "name": "signs", "mode": "glow",
    "objects": [{"text": {"text": "a"}}, {"text": {"text": "b"}}, {"ellipse": true}]}]})");
  CHECK_THAT(run.console, ContainsSubstring(R"(text objects (2, first in layer "signs"))") &&
                              ContainsSubstring(R"(shape objects (1, in layer "signs"))") &&
                              ContainsSubstring("unknown blend modes"));
}

TEST_CASE("A map that cannot be read ends the run with status 2, by itself or in a scenario") {
  const Workspace workspace;
  workspace.write("town.tsx", "<tileset/>");
  workspace.write("level.tmx", levelWith(R"(<tileset firstgid="1" source="Town.tsx"/>)"));
  workspace.write("scene.json", R"({"scenario": 1, "assets": {"m": {"map": "level.tmx"}}, "world": []})");
  for (const char* file : {"level.tmx", "scene.json"}) {
    const ProcessOutput output = workspace.framegate({"run", file});
    CHECK(output.status.code == 2);
    CHECK_THAT(output.out + output.err,
               ContainsSubstring("level.tmx: line 1, <tileset>: cannot load the tileset") &&
                   ContainsSubstring(R"(did you mean "town.tsx"?)"));
  }
}

TEST_CASE("A map node refuses a layer that the map does not have") {
  const Workspace workspace;
  writePng(workspace / "all.png", Image({640, 16}, kWhite));
  workspace.write("level.tmx",
                  levelWith(sheet(1, "all.png"), R"(<group name="sky"><imagelayer name="clouds"/></group>)"));
  workspace.write("scene.json", R"({"scenario": 1, "assets": {"m": {"map": "level.tmx"}},
    "world": [{"type": "map", "map": "m", "layers": ["sky", "sky/cloud"]}]})");
  const ProcessOutput output = workspace.framegate({"run", "scene.json"});
  CHECK(output.status.code == 2);
  CHECK_THAT(
      output.out + output.err,
      ContainsSubstring(R"(world[0].layers[1]: unknown layer "sky/cloud" (did you mean "sky/clouds"?))"));
}

}  // namespace framegate::test

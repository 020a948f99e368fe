#include <fmt/core.h>

#include <algorithm>

#include "engine/assets/map/map_file.hpp"
#include "engine/core/random.hpp"
#include "tests/maps/tiled_oracle.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/tiled/map_text.hpp"
#include "tests/support/tiled/random_map.hpp"

namespace framegate::test {
namespace {

/// Qt and OpenGL each round after every blend, and Tiled also keeps straight alpha between layers.
constexpr int kBlendLevels = 3;

std::vector<Path> mapsBelow(const Path& folder) {
  std::vector<Path> maps;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const Path extension = entry.path().extension();
    const bool isJsonMap = extension == ".json" && readText(entry.path()).contains("\"layers\"");
    if (extension == ".tmx" || extension == ".tmj" || isJsonMap) maps.push_back(entry.path());
  }
  std::ranges::sort(maps);
  return maps;
}

std::vector<std::string> tileLayersOf(const Path& file) {
  std::vector<std::string> names;
  for (const MapLayer& layer : readMap(file).layers) {
    if (std::holds_alternative<CellLayer>(layer.content)) names.push_back(layer.look.name);
  }
  return names;
}

}  // namespace

TEST_CASE("Random maps of every orientation have exactly Tiled's pixels") {
  TiledOracle oracle;
  for (std::uint64_t seed = 0; seed < 96; ++seed) {
    const std::string name = fmt::format("seed-{}", seed);
    const Path map = writeRandomMap(oracle.workspace() / name, {.seed = seed});
    oracle.add({.name = name, .map = map, .asJson = seed % 5 == 0});
  }
  oracle.run();
}

TEST_CASE("Random maps with opacity and tint have Tiled's pixels but for rounding") {
  TiledOracle oracle;
  for (std::uint64_t seed = 1000; seed < 1016; ++seed) {
    const std::string name = fmt::format("seed-{}", seed);
    const Path map = writeRandomMap(oracle.workspace() / name, {.seed = seed, .translucent = true});
    oracle.add({.name = name, .map = map, .levels = kBlendLevels});
  }
  oracle.run();
}

TEST_CASE("Isometric maps with tiles of an odd size have exactly Tiled's pixels") {
  TiledOracle oracle;
  Random random(1);
  for (const Size tile : {Size{9, 6}, Size{8, 5}, Size{13, 7}, Size{31, 15}}) {
    for (const Size cells : {Size{1, 1}, Size{4, 4}, Size{3, 6}, Size{9, 5}}) {
      std::vector<std::uint32_t> gids(static_cast<std::size_t>(cells.width) * cells.height);
      for (std::uint32_t& gid : gids) gid = random.between(1, 4);
      const std::string name =
          fmt::format("{}x{}-of-{}x{}", cells.width, cells.height, tile.width, tile.height);
      const std::string text = fmt::format(
          R"(<map orientation="isometric" width="{0}" height="{1}" tilewidth="{2}" tileheight="{3}">
          <tileset firstgid="1" tilewidth="{2}" tileheight="{3}"><image source="{4}"/></tileset>{5}</map>)",
          cells.width, cells.height, tile.width, tile.height,
          sourcePath("scenarios/art/maps/ground.png").string(), layerXml(cells, gids));
      oracle.add({name, oracle.workspace().write(name + ".tmx", text)});
    }
  }
  oracle.run();
}

TEST_CASE("The suite's own maps have Tiled's pixels") {
  TiledOracle oracle;
  const Path art = sourcePath("scenarios/art/maps");
  for (const std::string name :
       {"town", "scroll", "forest", "isometric", "staggered", "flips", "oversized", "turned"}) {
    oracle.add({name, art / (name + ".tmx")});
  }
  // Tiled 1.8 loses an image layer's repeat when it detaches templates.
  oracle.add({"clouds", art / "layers.tmx", {"clouds"}});
  oracle.add({.name = "layers",
              .map = art / "layers.tmx",
              .layers = {"far/hills", "floor", "hidden", "things"},
              .levels = kBlendLevels,
              .hasTemplates = true});
  // Turned by 60 degrees, a texel's edge can fall either side of a pixel's centre.
  oracle.add({.name = "hexagonal", .map = art / "hexagonal.tmx", .pixelShare = 0.005});
  for (const int timeMs : {50, 150, 250, 350}) {
    oracle.add({.name = fmt::format("pond-{}", timeMs), .map = art / "pond.tmx", .timeMs = timeMs});
  }
  oracle.run();
}

TEST_CASE("The tile layers of published maps have Tiled's pixels", "[shared]") {
  const auto folder = sharedPath("data/tiled");
  if (!folder) return;
  TiledOracle oracle;
  for (const Path& map : mapsBelow(*folder)) {
    const std::vector<std::string> layers = tileLayersOf(map);
    if (layers.empty()) continue;  // It has loaded, and has nothing to compare.
    const std::string name = map.parent_path().filename().string() + "-" + map.filename().string();
    oracle.add({.name = name, .map = map, .layers = layers, .levels = kBlendLevels});
  }
  oracle.run();
}

TEST_CASE("The encodings of one published map give one picture", "[shared]") {
  const auto folder = sharedPath("data/tiled");
  if (!folder) return;
  const std::vector<std::vector<std::string>> groups{
      {"rs-tiled/tiled_", "csv.tmx", "base64.tmx", "base64_external.tmx", "base64_gzip.tmx",
       "base64_zlib.tmx", "base64_zstandard.tmx"},
      {"excalibur/example-city", ".json", "-base64.tmx", "-external-tsx.tmx", "-gzip.tmx", "-zlib.tmx",
       "-zstd.tmx"},
      {"excalibur/test-", "gzip.json", "zlib.json"},
      {"melonjs-platformer/map/map1", ".tmx", ".json"}};
  TiledOracle oracle;
  for (const std::vector<std::string>& group : groups) {
    const Path first = *folder / (group[0] + group[1]);
    for (std::size_t index = 2; index < group.size(); ++index) {
      const Path other = *folder / (group[0] + group[index]);
      oracle.addTwins({other.filename(), other, tileLayersOf(first)}, first);
    }
  }
  oracle.run();
}

}  // namespace framegate::test

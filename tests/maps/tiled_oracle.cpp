#include "tests/maps/tiled_oracle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/assets/map/map_file.hpp"
#include "engine/core/json.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

constexpr Color kBackground{32, 48, 64};
constexpr double kTimeoutSeconds = 300;
constexpr int kFramesASecond = 60;

std::string runTiled(std::vector<std::string> command) {
  // Tiled's editor keeps settings and sessions, which must not be the user's.
  const TemporaryFolder home;
  ProcessDesc desc{.command = std::move(command), .environment = {{"QT_QPA_PLATFORM", "offscreen"}}};
  for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
    desc.environment[name] = home.path();
  const ProcessOutput output = runProcess(desc, kTimeoutSeconds);
  INFO(output.err);
  REQUIRE(output.status.succeeded());
  return output.out;
}

/// We frame a map as Tiled 1.8 exports it. Later ones make other room for image and object layers, and put an
/// infinite isometric map elsewhere.
bool isFramedOtherwise(const TileMap& map) {
  static const bool later = !runTiled({"tiled", "--version"}).starts_with("Tiled 1.8");
  const auto takesOtherRoom = [](const MapLayer& layer) {
    return std::holds_alternative<ImageLayer>(layer.content) ||
           (!std::holds_alternative<CellLayer>(layer.content) && layer.look.offset != glm::dvec2(0));
  };
  return later && ((map.infinite && map.grid.desc().orientation == MapOrientation::Isometric) ||
                   std::ranges::any_of(map.layers, takesOtherRoom));
}

/// Tiled leaves the background clear, and a canvas is opaque.
Image overBackground(Image picture) {
  for (Color& pixel : picture.pixels) {
    const auto mix = [&](int over, int under) {
      return static_cast<std::uint8_t>((over * pixel.a + under * (255 - pixel.a) + 127) / 255);
    };
    pixel = {mix(pixel.r, kBackground.r), mix(pixel.g, kBackground.g), mix(pixel.b, kBackground.b)};
  }
  return picture;
}

}  // namespace

void TiledOracle::add(const OracleCase& entry) {
  INFO(entry.map.string());
  if (isFramedOtherwise(readMap(entry.map))) {
    fmt::print("skipped: {} needs Tiled 1.8\n", entry.name);
    return;
  }
  const Path expected = workspace_ / (entry.name + ".png");
  std::vector<std::string> command{"tmxrasterizer", "--no-smoothing", "--advance-animations",
                                   std::to_string(entry.timeMs)};
  for (const std::string& layer : entry.layers)
    command.insert(command.end(), {"--show-layer", layer.substr(layer.rfind('/') + 1)});
  // Tiled 1.8 reads templates in its editor, but not in its rasterizer.
  const Path drawn = entry.hasTemplates ? workspace_ / (entry.name + ".tmx") : entry.map;
  if (entry.hasTemplates) runTiled({"tiled", "--detach-templates", "--export-map", "tmx", entry.map, drawn});
  command.insert(command.end(), {drawn, expected});
  runTiled(command);
  const Image picture = overBackground(readImage(expected));
  writePng(expected, picture);
  const Path map = entry.asJson ? workspace_ / (entry.name + ".tmj") : entry.map;
  if (entry.asJson) runTiled({"tiled", "--export-map", "json", entry.map, map});
  const glm::ivec2 size = readMap(map).picture.size();
  CHECK(std::vector{size.x, size.y} == std::vector{picture.size.width, picture.size.height});

  const Json tolerance{
      {"levels", entry.levels},
      {"pixels", static_cast<int>(entry.pixelShare * static_cast<double>(picture.pixels.size()))}};
  writeScenario(entry, map, picture.size,
                Json::array({{{"sameAs", {{"image", expected.string()}}}, {"tolerance", tolerance}},
                             {{"sameAs", {{"with", {{"app.profile", "canvas"}}}}}}}));
}

void TiledOracle::addTwins(const OracleCase& entry, const Path& twin) {
  const glm::ivec2 size = readMap(twin).picture.size();
  writeScenario(entry, entry.map, {size.x, size.y},
                Json::array({{{"sameAs", {{"with", {{"assets.level.map", twin.string()}}}}}}}));
}

void TiledOracle::writeScenario(const OracleCase& entry, const Path& map, Size canvas, const Json& expect) {
  Json node{{"type", "map"}, {"map", "level"}};
  if (!entry.layers.empty()) node["layers"] = entry.layers;
  const Json scenario{
      {"scenario", 1},
      {"app", {{"width", canvas.width}, {"height", canvas.height}, {"background", toHex(kBackground)}}},
      {"assets", {{"level", {{"map", map.string()}}}}},
      {"world", Json::array({node})},
      {"frames", std::max(1, entry.timeMs * kFramesASecond / 1000)},
      {"expect", expect}};
  workspace_.write("scenarios/" + entry.name + ".json", toJsonText(scenario));
}

void TiledOracle::run() const {
  const ProcessOutput output = workspace_.framegate({"run", "scenarios"});
  INFO(output.out << output.err);
  CHECK(output.status.succeeded());
}

}  // namespace framegate::test

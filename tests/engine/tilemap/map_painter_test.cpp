#include <fmt/core.h>

#include <algorithm>

#include "engine/assets/map/map_file.hpp"
#include "engine/core/random.hpp"
#include "engine/tilemap/tile_shape.hpp"
#include "harness/process/temporary_folder.hpp"
#include "tests/engine/assets/map/map_samples.hpp"
#include "tests/engine/tilemap/painted_map.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/tiled/random_map.hpp"

namespace framegate::test {
namespace {

MapBox boxOf(const Corners& corners) {
  MapBox box;
  for (const glm::vec2 corner : corners) box.include(glm::dvec2(corner));
  return box;
}

glm::vec2 firstCornerOf(const std::string& level, const MapView& view) {
  return PaintedMap(parseLevel(level)).quadsIn(view).at(0)[0];
}

}  // namespace

TEST_CASE("A view has exactly the quads of the whole map that reach into it, in the same order") {
  const TemporaryFolder folder;
  Random random(3);
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    CAPTURE(seed);
    TileMap map = readMap(writeRandomMap(folder.path(), {.seed = seed}));
    // A pattern is cut to the view, so it differs from one to the next.
    std::erase_if(map.layers,
                  [](const MapLayer& layer) { return std::holds_alternative<ImageLayer>(layer.content); });
    PaintedMap painted(std::move(map));
    const std::vector<Corners> all = painted.quadsIn({.surface = {-4000, -4000, 8000, 8000}});

    for (int round = 0; round < 20; ++round) {
      const glm::dvec2 low{random.between(-50, 300), random.between(-50, 300)};
      const glm::dvec2 size{random.between(1, 90), random.between(1, 90)};
      std::vector<Corners> expected;
      std::ranges::copy_if(all, std::back_inserter(expected),
                           [&](const Corners& quad) { return boxOf(quad).overlaps({low, low + size}); });
      const MapView view{.surface = areaOf({low, low + size})};
      REQUIRE(painted.quadsIn(view) == expected);

      std::size_t room = 0;
      for (const LayerPlan& layer : painted.painter().plan().layers)
        room += painted.painter().mostItems(layer, size);
      REQUIRE(painted.paint(view).commands().size() <= room);
    }
  }
}

TEST_CASE("A map that is squashed flat draws nothing") {
  PaintedMap painted(parseLevel(mapXml(layerXml({2, 2}, {1, 2, 3, 4}))));
  CHECK(painted.quadsIn({.placement = {.xAxis = {0, 0}}, .surface = {0, 0, 99, 99}}).empty());
  CHECK(
      painted.quadsIn({.placement = {.xAxis = {1e-15F, 0}, .yAxis = {0, 1e-15F}}, .surface = {0, 0, 99, 99}})
          .size() == 4);
}

TEST_CASE("Parallax is measured from the view's corner, or as in Tiled's editor") {
  const std::string level = mapXml(layerXml({1, 1}, {1}, "csv", R"(parallaxx="0.25" parallaxy="2")"),
                                   R"(parallaxoriginx="20" parallaxoriginy="30")");
  CHECK(firstCornerOf(level, viewFrom({0, 0}, {100, 60})) == glm::vec2(0, 0));
  MapView view = viewFrom({-40, -8}, {100, 60});
  CHECK(firstCornerOf(level, view) == glm::vec2(40 * 0.25, 8 * 2));
  // The view's centre is at (10, 22): the layer moves by that less the origin, times one less the factor.
  view.parallax = ParallaxMode::Center;
  view.subPixel = true;
  CHECK(firstCornerOf(level, view) == glm::vec2(40 - 10 * 0.75, 8 + 8));
  view.subPixel = false;
  CHECK(firstCornerOf(level, view) == glm::vec2(40 - 7, 8 + 8));
  view.parallax = ParallaxMode::Off;
  CHECK(firstCornerOf(level, view) == glm::vec2(40, 8));
}

TEST_CASE("A tile object's position and its layer's offset are rounded as one") {
  const std::string level =
      mapXml(R"(<objectgroup offsetx="0.4" offsety="0.6"><object gid="1" x="0.4" y="8.6"/></objectgroup>)");
  CHECK(firstCornerOf(level, viewFrom({0, 0}, {16, 16})) == glm::vec2(1, 1));
}

TEST_CASE("Tiles can be scaled to the grid, stretched or keeping their aspect") {
  const auto boxWith = [](std::string_view attributes) {
    const std::string tileset = fmt::format(
        R"(<tileset firstgid="9" {}><tile id="0"><image source="32x16.png"/></tile></tileset>)", attributes);
    return boxOf(PaintedMap(parseLevel(mapXml(tileset + layerXml({1, 1}, {9}))))
                     .quadsIn(viewFrom({0, 0}, {16, 16}))
                     .at(0));
  };
  CHECK(boxWith("") == MapBox{{0, -8}, {32, 8}});
  CHECK(boxWith(R"(tilerendersize="grid")") == MapBox{{0, 0}, {8, 8}});
  CHECK(boxWith(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")") == MapBox{{0, 2}, {8, 6}});
}

TEST_CASE("Tilesets whose tiles could overlap are not drawn one after the other") {
  const std::string shifted = R"(<tileset firstgid="9" tilewidth="8" tileheight="8"><tileoffset x="1"/>
    <image source="8x8.png"/></tileset>)";
  CHECK(suitsGpuTiles(
      PaintedMap(parseLevel(mapXml(shifted + layerXml({2, 1}, {9, 9})))).painter().plan().layers.at(0)));
  CHECK_FALSE(suitsGpuTiles(
      PaintedMap(parseLevel(mapXml(shifted + layerXml({2, 1}, {9, 1})))).painter().plan().layers.at(0)));
}

}  // namespace framegate::test

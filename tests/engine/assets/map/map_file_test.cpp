#include <tuple>

#include "engine/codec/image_file.hpp"
#include "engine/core/base64.hpp"
#include "tests/engine/assets/map/map_samples.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

/// Column, row, and the tile's index with its flags.
using Placed = std::tuple<int, int, std::uint32_t>;

std::vector<Placed> tilesOf(const TileMap& map) {
  std::vector<Placed> tiles;
  const CellGrid& cells = std::get<CellLayer>(map.layers.at(0).content).cells;
  cells.walk(cells.bounds(), {}, [&](int column, int row, Cell cell) {
    tiles.emplace_back(column, row, cell.tile() | cell.flags());
  });
  return tiles;
}

const std::vector<MapObject>& objectsOf(const TileMap& map) {
  return std::get<ObjectLayer>(map.layers.at(0).content).objects;
}

}  // namespace

TEST_CASE("Every encoding of XML and JSON gives the same tiles") {
  // Flags without a tile are an empty cell.
  const std::vector<std::uint32_t> gids{1, 0x80000000, 0xF0000008, 3};
  const std::vector<Placed> expected{{0, 0, 0}, {0, 1, 0xF0000007}, {1, 1, 2}};
  for (const std::string_view encoding : kTileEncodings) {
    CAPTURE(encoding);
    CHECK(tilesOf(parseLevel(mapXml(layerXml({2, 2}, gids, encoding)))) == expected);
    if (encoding == "xml") continue;
    const std::string data =
        encoding == "csv" ? fmt::format(R"("data": [{}])", encodeTiles(gids, encoding))
                          : fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")",
                                        encoding == "base64" ? "" : encoding, encodeTiles(gids, encoding));
    CHECK(tilesOf(parseLevel(mapJson(R"({"type": "tilelayer", "width": 2, "height": 2, )" + data + "}"))) ==
          expected);
  }
}

TEST_CASE("Chunks far apart cost only themselves") {
  const TileMap map = parseLevel(mapXml(R"(<layer width="2" height="2"><data encoding="csv">
    <chunk x="-16000000" y="-3" width="2" height="1">0,2</chunk>
    <chunk x="16000000" y="16000000" width="1" height="1">3</chunk></data></layer>
    <layer width="2" height="2"><data encoding="csv"/></layer>)",
                                        R"(infinite="1")"));
  CHECK(tilesOf(map) == std::vector<Placed>{{-15999999, -3, 1}, {16000000, 16000000, 2}});
  CHECK(std::get<CellLayer>(map.layers[0].content).cells.capacity() == 2 * 256);
  CHECK(map.picture == MapBox{{-16000000.0 * 8, -16 * 8}, {16000016.0 * 8, 16000016.0 * 8}});
}

TEST_CASE("A sheet is cut by its margin and spacing, whatever count it declares") {
  const TileMap map =
      parseLevel(mapXml(R"(<tileset firstgid="200000000" tilewidth="4" tileheight="6" margin="1"
    spacing="2" tilecount="99" columns="9"><image source="11x20.png"/></tileset>)" +
                        layerXml({1, 1}, {200000003})));
  REQUIRE(map.tiles.size() == 8 + 4);
  CHECK(map.tiles[std::get<2>(tilesOf(map).at(0))].source == PixelRect{7, 9, 4, 6});
}

TEST_CASE("A collection may have gaps, any order and parts of one image") {
  const TileMap map =
      parseLevel(mapJson(R"({"type": "tilelayer", "width": 2, "height": 1, "data": [79, 12]})",
                         R"(, {"firstgid": 9, "tilerendersize": "grid", "tiles": [
      {"id": 70, "image": "32x16.png", "x": 3, "y": 4, "width": 5, "height": 6}, {"id": 3, "image": "5x7.png"}]})"));
  const std::vector<Placed> tiles = tilesOf(map);
  CHECK(map.tiles[std::get<2>(tiles.at(0))].source == PixelRect{3, 4, 5, 6});
  CHECK(map.tiles[std::get<2>(tiles.at(1))].source == PixelRect{0, 0, 5, 7});
  CHECK(map.images.size() == 2);
  CHECK(map.tilesets.at(1).isCollection);
  CHECK(map.tilesets.at(1).fitsGrid);
}

TEST_CASE("An embedded image is read, and its colour key cleared") {
  Image pixels({2, 1}, Color{255, 0, 255});
  pixels.at(1, 0) = Color{255, 0, 254};
  const TileMap map = parseLevel(mapXml(fmt::format(
      R"(<imagelayer><image format="png" trans="FF00ff"><data encoding="base64">{}</data></image></imagelayer>)",
      encodeBase64(encodePng(pixels)))));
  CHECK(map.images.at(1).pixels->pixels == std::vector<Color>{kTransparent, {255, 0, 254}});
}

TEST_CASE("Animations loop, and stop on a frame without a duration") {
  const TileMap map =
      parseLevel(mapJson("", R"(, {"firstgid": 9, "tilewidth": 8, "tileheight": 8, "image": "24x8.png",
    "tiles": {"0": {"animation": [{"tileid": 2, "duration": 100}, {"tileid": 1, "duration": 50}]},
              "1": {"animation": [{"tileid": 0, "duration": 10}, {"tileid": 1, "duration": 0}, {"tileid": 2, "duration": 5}]}}})"));
  const Animation& loop = map.animations.at(map.tiles.at(8).animation);
  CHECK(std::vector{loop.frameAt(0), loop.frameAt(99), loop.frameAt(100), loop.frameAt(150),
                    loop.frameAt(1620)} == std::vector{10, 10, 9, 10, 9});
  CHECK(map.animations.at(map.tiles.at(9).animation).frameAt(1e9) == 9);
}

TEST_CASE("Groups fold into their layers") {
  const TileMap map = parseLevel(mapXml(R"(
    <group name="far" offsetx="3" offsety="-1.5" opacity="0.5" parallaxx="0.5" tintcolor="#33ff6600">
      <imagelayer name="sky" offsetx="4" opacity="0.5" parallaxx="0.5" parallaxy="2" mode="add" tintcolor="#0066ff"/>
      <group visible="0"><objectgroup/></group></group><imagelayer x="-5" y="1"/>)"));
  const LayerLook& sky = map.layers.at(0).look;
  CHECK(sky.name == "far/sky");
  CHECK(sky.offset == glm::dvec2(7, -1.5));
  CHECK(sky.parallax == glm::dvec2(0.25, 2));
  CHECK(sky.blend == "additive");
  CHECK(glm::round(sky.tint * 100.0) == glm::dvec4(0, 16, 0, 5));
  CHECK_FALSE(map.layers.at(1).look.visible);
  CHECK(map.picture == MapBox{{-5, -2}, {16 + 7, 16 + 1}});
}

TEST_CASE("An object takes from its template and its tile what it does not say itself") {
  const TileMap map = parseMapFrom({
      {"level", mapXml(R"(<objectgroup draworder="index"><object template="t/coin.tj" x="1" y="9"/>
         <object template="t/coin.tj" class="Gem" width="20" rotation="0" gid="2147483650"/>
         <object template="t/coin.tj" visible="0"/></objectgroup>)")},
      {"t/coin.tj", R"({"type": "template", "tileset": {"firstgid": 5, "source": "..\\things.tsx"},
         "object": {"gid": 6, "name": "coin", "rotation": 90}})"},
      {"things.tsx",
       R"(<tileset objectalignment="right"><tile id="1" type="Coin"><image source="3x4.png"/></tile></tileset>)"},
  });
  const std::vector<MapObject>& objects = objectsOf(map);
  REQUIRE(objects.size() == 3);
  CHECK(std::tie(objects[0].className, objects[0].rotation) == std::tuple("Coin", 90));
  CHECK(objects[0].size == glm::dvec2(3, 4));
  CHECK(objects[0].anchor == glm::dvec2(1, 0.5));
  CHECK(std::tie(objects[1].className, objects[1].rotation) == std::tuple("Gem", 0));
  CHECK(objects[1].cell == Cell::of(1, Cell::kFlipX));
  CHECK(objects[1].size == glm::dvec2(20, 8));
  CHECK_FALSE(objects[2].visible);
  CHECK(map.tilesets.size() == 2);
}

TEST_CASE("Objects are drawn from the top down, ties in the file's order") {
  const TileMap map = parseLevel(mapXml(R"(<objectgroup><object type="c" y="5"/><object type="a" y="1"/>
    <object type="b" y="1"/></objectgroup>)"));
  std::string order;
  for (const MapObject& object : objectsOf(map)) order += object.className;
  CHECK(order == "abc");
}

TEST_CASE("What the reader passes over is named") {
  const TileMap map = parseLevel(mapXml(R"(<meshlayer name="m"/><meshlayer/><group name="g" mode="screen"/>
    <imagelayer name="i" tintcolor="123456"/>)"));
  REQUIRE(map.undrawn.size() == 3);
  CHECK(std::tie(map.undrawn[0].where, map.undrawn[0].count) == std::tuple(R"("m" of type "meshlayer")", 2));
  CHECK(map.undrawn[1].feature == "blend modes of groups");
  CHECK(map.undrawn[2].where == R"(layer "i")");
  CHECK(map.layers.at(0).look.tint == glm::dvec4(1));
}

}  // namespace framegate::test

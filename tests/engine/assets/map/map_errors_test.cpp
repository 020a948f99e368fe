#include "engine/assets/map/map_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "tests/engine/assets/map/map_samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace framegate::test {
namespace {

std::string errorOf(const std::map<std::string, std::string>& files) {
  try {
    parseMapFrom(files);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string errorInLevel(const std::string& level) {
  return errorOf({{"level", level}});
}

std::string withData(std::string_view encoding, std::string_view data) {
  return mapXml(fmt::format(R"(<layer width="2" height="2"><data {}>{}</data></layer>)",
                            dataAttributes(encoding), data));
}

}  // namespace

TEST_CASE("Layer data must have its declared size") {
  for (const std::string_view encoding : kTileEncodings) {
    CAPTURE(encoding);
    for (const std::size_t count : {3, 5}) {
      CHECK_THAT(
          errorInLevel(withData(encoding, encodeTiles(std::vector<std::uint32_t>(count, 1), encoding))),
          ContainsSubstring("level: line 3, <data>: ") && ContainsSubstring("its declared size"));
    }
  }
  CHECK_THAT(errorInLevel(withData("csv", "")),
             ContainsSubstring("line 3, <layer>: the tile layer has no data"));
}

TEST_CASE("Compressed data that inflates too far, or is cut, is refused") {
  for (const std::string_view method : {"zlib", "gzip", "zstd"}) {
    const std::string large = encodeTiles(std::vector<std::uint32_t>(100000), method);
    CHECK(errorInLevel(withData(method, large)) ==
          fmt::format(
              "level: line 3, <data>: the {} data inflates past its declared size of 4 tiles (16 bytes)",
              method));
    const std::string whole = encodeTiles({1, 2, 3, 4}, method);
    for (std::size_t length = 4; length < whole.size(); length += 4) {
      CAPTURE(method, length);
      CHECK_THAT(errorInLevel(withData(method, whole.substr(0, length))), ContainsSubstring("truncated"));
    }
  }
}

TEST_CASE("Bad values in layer data are named") {
  CHECK_THAT(errorInLevel(withData("csv", "1,2,-3,4")),
             ContainsSubstring(R"(value 3 of the data, "-3", is not a tile id)"));
  CHECK_THAT(errorInLevel(withData("csv", "1,4294967296,3,4")), ContainsSubstring("value 2 of the data"));
  CHECK_THAT(errorInLevel(withData("csv", "1,2 3,4")), ContainsSubstring("value 2 of the data"));
  CHECK_THAT(errorInLevel(withData("base64", "AQ*A")), ContainsSubstring("a character that is not base64"));
  CHECK_THAT(errorInLevel(withData("lzma", "AAAA")), ContainsSubstring(R"(unknown compression "lzma")"));
  CHECK(errorInLevel(mapJson(R"({"type": "tilelayer", "width": 2, "height": 1, "data": [1, 1.5]})")) ==
        "level: layers[0].data: item 1: 1.5 is not a tile id");
}

TEST_CASE("A tile id out of range is refused wherever it stands") {
  const std::string cause = R"(tile id 9 is out of range: the nearest below it is 8, in tileset "sheet")";
  CHECK(errorInLevel(withData("csv", "1,2,9,4")) == "level: line 3, <data>: cell (0, 1): " + cause);
  CHECK(errorInLevel(mapXml(R"(<objectgroup><object gid="9"/></objectgroup>)")) ==
        "level: line 3, <object>: " + cause);
  CHECK_THAT(
      errorInLevel(mapXml(R"(<tileset firstgid="9" name="t"><tile id="0"><image source="1x1.png"/></tile>
    <tile id="2"><image source="1x1.png"/></tile></tileset>)" +
                          layerXml({1, 1}, {10}))),
      ContainsSubstring(R"(tile id 10 is out of range: the nearest below it is 9, in tileset "t")"));
  CHECK_THAT(errorInLevel(mapXml(R"(<tileset firstgid="9"><tile id="0"><image source="1x1.png"/>
    <animation><frame tileid="1" duration="5"/></animation></tile></tileset>)")),
             ContainsSubstring("line 4, <frame>: tile id 1 is out of range"));
}

TEST_CASE("A file that is missing or wrong is named with the place that refers to it") {
  const std::string level = mapXml(R"(<tileset firstgid="9" source="a.tsx"/>)");
  CHECK(errorInLevel(level) == "level: line 3, <tileset>: cannot load the tileset: a.tsx: no such file");
  CHECK(errorOf({{"level", level}, {"a.tsx", R"(<tileset><image source="art/gone.png"/></tileset>)"}}) ==
        "a.tsx: line 1, <image>: cannot load the image: art/gone.png: no such file");
  CHECK_THAT(errorOf({{"level", level}, {"a.tsx", "<tileset><ima"}}),
             ContainsSubstring("a.tsx: line 1") && ContainsSubstring("truncated"));
  CHECK_THAT(errorInLevel(mapXml(R"(<objectgroup><object template="b.tx"/></objectgroup>)")),
             ContainsSubstring("cannot load the template: b.tx"));
  CHECK_THAT(errorInLevel("<tileset/>"), ContainsSubstring(R"(expected a Tiled map, found "tileset")"));
  CHECK_THAT(errorInLevel(R"({"frames": {}})"), ContainsSubstring("not a Tiled map"));
  CHECK_THAT(errorInLevel(R"(<map orientation="oblique"/>)"),
             ContainsSubstring(R"(unknown orientation "oblique")"));
}

TEST_CASE("References cannot form a cycle") {
  CHECK_THAT(errorInLevel(mapXml(R"(<tileset firstgid="9" source="level"/>)")),
             ContainsSubstring("expected a Tiled tileset"));
  CHECK_THAT(errorOf({{"level", mapXml(R"(<tileset firstgid="9" source="a.tsx"/>)")},
                      {"a.tsx", R"(<tileset source="a.tsx"/>)"}}),
             ContainsSubstring("a.tsx: line 1") && ContainsSubstring("cycle"));
  CHECK_THAT(errorOf({{"level", mapXml(R"(<objectgroup><object template="a.tx"/></objectgroup>)")},
                      {"a.tx", R"(<template><object template="a.tx"/></template>)"}}),
             ContainsSubstring("a.tx: line 1") && ContainsSubstring("cycle"));
}

TEST_CASE("Input past a limit is refused before it is decoded") {
  CHECK_THAT(errorInLevel(mapXml(layerXml({16000000, 16000000}, {1}, "zlib"))),
             ContainsSubstring("past the limit of 134217728 cells"));
  CHECK_THAT(
      errorInLevel(mapXml(
          R"(<tileset firstgid="9" tilewidth="1" tileheight="1"><image source="2049x2048.png"/></tileset>)")),
      ContainsSubstring("past the limit of 4194304 tiles"));
  CHECK_THAT(errorInLevel(mapXml(
                 fmt::format(R"(<group name="{0}"><group name="{0}"/></group>)", std::string(512, 'a')))),
             ContainsSubstring("past the limit of 1024 bytes"));
  std::string nested;
  for (int depth = 0; depth < 65; ++depth) nested = "<group>" + nested + "</group>";
  CHECK_THAT(errorInLevel(mapXml(nested)), ContainsSubstring("past the limit of 64 levels"));
}

TEST_CASE("Layers and images that only together are past a limit are refused before the first is decoded") {
  // Decoding any of these would fail, for want of data.
  std::string layers;
  for (int count = 0; count < 9; ++count) layers += layerXml({4096, 4096}, {1}, "zlib");
  CHECK_THAT(errorInLevel(mapXml(layers)), ContainsSubstring("past the limit of 134217728 cells"));

  const test::Workspace folder;
  const auto errorWith = [&](int images) -> std::string {
    std::string tiles;
    for (int id = 0; id < images; ++id) {
      folder.write(fmt::format("{}.png", id),
                   readFile(test::sourcePath("tests/fuzz/findings/image/false-size.png")));
      tiles += fmt::format(R"(<tile id="{0}"><image source="{0}.png"/></tile>)", id);
    }
    folder.write("large.tsx", "<tileset>" + tiles + "</tileset>");
    try {
      readMap(folder.write("level.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1"
        tileheight="1"><tileset firstgid="1" source="large.tsx"/></map>)"));
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  };
  CHECK_THAT(errorWith(4), ContainsSubstring("cannot hold 16384x16384"));
  CHECK_THAT(errorWith(5), ContainsSubstring("past the limit of 1073741824 pixels"));
}

TEST_CASE("A damaged map either loads or gives an error that names the file") {
  const std::string object = R"(<objectgroup><object gid="2" x="3" rotation="45"/></objectgroup>)";
  const std::vector<std::string> samples{
      mapXml(layerXml({2, 2}, {1, 2, 3, 4}, "zlib") + object),
      mapJson(R"({"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]})")};
  Random random(11);
  for (const std::string& whole : samples) {
    for (std::size_t length = 0; length < whole.size(); ++length)
      REQUIRE(errorInLevel(whole.substr(0, length)).starts_with("level: "));
    for (int round = 0; round < 1000; ++round) {
      std::string damaged = whole;
      damaged[random.between(0, static_cast<int>(whole.size()) - 1)] =
          static_cast<char>(random.between(' ', '~'));
      const std::string error = errorInLevel(damaged);
      REQUIRE((error == "no error" || error.starts_with("level: ")));
    }
  }
}

}  // namespace framegate::test

#include <set>

#include "engine/assets/font/bmfont.hpp"
#include "engine/assets/font/outline_font.hpp"
#include "engine/assets/font/text_layout.hpp"
#include "engine/codec/image_file.hpp"
#include "engine/core/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

using namespace framegate;

namespace {

const std::string kTextFont =
    "info face=\"a b\" size=8 charset= unicode=1\r\ncommon lineHeight=10 base=8\r\n"
    "page id=0 file=\"p 0.png\"\r\npage id=1 file=p1.png\r\n"
    "char id=65 letter=\"\"\" x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2   xadvance=6 page=0 chnl=15\r\n"
    "char id=937 x=0 y=0 width=5 height=5 xoffset=0 yoffset=0 xadvance=8 page=1 chnl=15\r\n"
    "kerning first=65 second=937 amount=-2\r\n";

const std::string kXmlFont = R"(<?xml version="1.0"?><font><common lineHeight="10" base="8"/>
  <pages><page id="0" file="p 0.png"/><page id="1" file="p1.png"/></pages><chars>
  <char id="65" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="2" xadvance="6" page="0"/>
  <char id="937" x="0" y="0" width="5" height="5" xoffset="0" yoffset="0" xadvance="8" page="1"/></chars>
  <kernings><kerning first="65" second="937" amount="-2"/></kernings></font>)";

Font readFont(const std::string& text) {
  const test::Workspace folder;
  for (const char* page : {"p 0.png", "p1.png"}) writePng(folder / page, Image({8, 8}));
  return readBmFont(folder.write("f.fnt", text));
}

TextLayout layOut(const Font& font, std::string_view text, TextAlign align = TextAlign::Left) {
  TextLayout layout;
  layout.arrange(font, text, align);
  return layout;
}

/// Rows of '#' for ink, hardened and written back as '#' fill, 'o' outline and '.' clear.
std::vector<std::string> harden(const std::vector<std::string>& rows, int outline = 1) {
  Image soft({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
  for (int y = 0; y < soft.size.height; ++y) {
    for (int x = 0; x < soft.size.width; ++x) soft.at(x, y).a = rows[y][x] == '#' ? 128 : 127;
  }
  const Image hard = hardenGlyph(soft, {.outline = outline});
  std::vector<std::string> result(hard.size.height);
  for (int y = 0; y < hard.size.height; ++y) {
    for (const Color pixel : hard.row(y)) result[y] += pixel == kWhite ? '#' : pixel == kBlack ? 'o' : '.';
  }
  return result;
}

std::set<int> alphaLevelsOf(const Font& font) {
  std::set<int> levels;
  for (const Color pixel : font.pages.at(0).pixels) levels.insert(pixel.a);
  return levels;
}

}  // namespace

TEST_CASE("text and XML fonts place glyphs alike, with kerning, pages and UTF-8") {
  const Font font =
      readFont(GENERATE(std::string(kTextFont), std::string(kXmlFont), "\xEF\xBB\xBF" + kTextFont));
  const TextLayout layout = layOut(font, "AΩ\nA", TextAlign::Right);
  REQUIRE(layout.glyphs.size() == 3);
  CHECK(layout.size == Size{12, 20});
  CHECK(layout.glyphs[0].area == PixelRect{1, 2, 3, 4});
  CHECK(layout.glyphs[1].page == 1);
  CHECK(layout.glyphs[1].x == 4);
  CHECK(layout.glyphs[2].x == 5);
  CHECK(layout.glyphs[2].y == 12);
  CHECK(layout.ink == PixelRect{-1, 0, 10, 16});
  CHECK_THROWS_WITH(layOut(font, "é"), ContainsSubstring("U+00E9"));
}

TEST_CASE("a bad font is refused with its line") {
  CHECK_THROWS_WITH(readFont(kTextFont.substr(0, kTextFont.find("yoffset"))),
                    ContainsSubstring("f.fnt: line 5: \"yoffset\" is missing"));
  CHECK_THROWS_WITH(
      readFont(kTextFont + "char id=66 x=7 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=1"),
      ContainsSubstring("line 8: the glyph reaches outside"));
  CHECK_THROWS_WITH(readFont("hello"), ContainsSubstring("not a BMFont"));
  CHECK_THROWS_WITH(rasterizeFont(test::sourcePath("LICENSE"), {}), ContainsSubstring("not a TrueType"));
}

TEST_CASE("an outline grows outward, but into the fill around a hole") {
  CHECK(harden({"#####", "#####", "##.##", "#####", "#####"}) ==
        std::vector<std::string>{".........", ".ooooooo.", ".o#####o.", ".o#ooo#o.", ".o#o.o#o.", ".o#ooo#o.",
                                 ".o#####o.", ".ooooooo.", "........."});
}

TEST_CASE("hardening a random glyph keeps its ink, wraps its fill and leaves its border clear") {
  Random random(7);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> rows(8, std::string(8, '.'));
    for (std::string& row : rows) {
      for (char& pixel : row) pixel = random.between(0, 3) > 0 ? '#' : '.';
    }
    const int padding = random.between(1, 3) + 1;
    const auto hard = harden(rows, padding - 1);
    bool holds = hard.front() == std::string(hard.size(), '.') && hard.back() == hard.front();
    for (const std::string& row : hard) {
      holds = holds && row.front() == '.' && row.back() == '.' && !row.contains("#.") && !row.contains(".#");
    }
    for (int i = 0; i < 64; ++i) {
      const char result = hard[i / 8 + padding][i % 8 + padding];
      holds = holds && result != (rows[i / 8][i % 8] == '#' ? '.' : '#');
    }
    CAPTURE(rows, hard);
    CHECK(holds);
  }
}

TEST_CASE("an outline font has soft edges and the metrics of its tables") {
  // The face has 1000 units to the em: advance 700, ascent 1000, descent 250, and A V kerned by -150.
  const Font font =
      rasterizeFont(test::sourcePath("scenarios/art/stroke.ttf"), {.size = 20, .characters = U"Ω"});
  CHECK(layOut(font, "AVΩ").size == Size{14 - 3 + 14 + 14, 25});
  CHECK(alphaLevelsOf(font).size() > 50);
}

TEST_CASE("bake-font writes a hard font for each size, which reads back") {
  const test::Workspace folder;
  const std::string face = test::sourcePath("scenarios/art/stroke.ttf");
  REQUIRE(
      folder.framegate({"bake-font", face, "--size", "20", "--size", "12:0.3", "--out", "a b"}).status.code ==
      0);
  const Font font = readBmFont(folder / "a b/stroke-20.fnt");
  CHECK(alphaLevelsOf(font) == std::set{0, 255});
  CHECK(font.kerning('A', 'V') == -3);
  CHECK(readBmFont(folder / "a b/stroke-12.fnt").size == 12);
  CHECK(folder.framegate({"bake-font", face, "--size", "12:2"}).status.code == 2);
  CHECK_THAT(folder.framegate({"bake-font", face, "--size", "9", "--characters", "字"}).err,
             ContainsSubstring("U+5B57"));
}

TEST_CASE("public fonts load, and kerning places glyphs") {
  const auto data = test::sharedPath("data");
  if (!data) return;
  for (const char* file : {"bmfont/pixijs-xml/font.fnt", "bmfont/pixijs-xml/font-text.fnt"}) {
    CHECK(layOut(readBmFont(*data / file), "A A").glyphs.at(1).x == 21);
  }
  CHECK(readBmFont(*data / "bmfont/pixijs-xml/split_font.fnt").pages.size() == 2);
  CHECK(readBmFont(*data / "bmfont/press-start-2p/PressStart2P.fnt").glyphs.size() == 95);
  const Font anton = readBmFont(*data / "bmfont/anton/anton_latin.fnt");
  CHECK(anton.glyphs.size() == 97);
  CHECK(anton.kernings.size() == 3);
  CHECK(anton.pages[0].at(255, 255).a == 0);
  for (const char* file : {"ttf/press-start-2p/PressStart2P.ttf", "ttf/pixelify-sans/PixelifySans.ttf"}) {
    CHECK(rasterizeFont(*data / file, {}).glyphs.size() == 95);
  }
}

TEST_CASE("a line too long to measure is refused") {
  const Font font{.lineHeight = 1,
                  .glyphs = {{'a', {.advance = kMaxImageSide}}},
                  .kernings = {{Font::pairOf('a', 'a'), kMaxImageSide}}};
  TextLayout layout;
  CHECK_THROWS_WITH(layout.arrange(font, std::string(65536, 'a'), TextAlign::Left),
                    ContainsSubstring("past the limit"));
}

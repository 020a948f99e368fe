#include "engine/assets/font/text_layout.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/core/error.hpp"

namespace framegate {
namespace {

/// Far enough from the ends of int for the sums that align a line and measure its ink.
constexpr int kLongestLine = 1 << 28;

/// Calls `place` with each glyph of a line and its pen's position. Returns where the pen ends. Measuring and
/// placing share this walk, so they cannot disagree about kerning.
template <typename Place>
int walkLine(const Font& font, std::string_view line, Place place) {
  int pen = 0;
  char32_t previous = 0;
  for (auto next = line.begin(); next != line.end();) {
    const char32_t character = utf8::next(next, line.end());
    if (character == '\r') continue;
    const auto found = font.glyphs.find(character);
    if (found == font.glyphs.end()) fail("the font has no glyph for {}", describeCharacter(character));
    pen += font.kerning(std::exchange(previous, character), character);
    place(found->second, pen);
    pen += found->second.advance;
    if (std::abs(pen) > kLongestLine) fail("a line of the text is past the limit of {} pixels", kLongestLine);
  }
  return pen;
}

template <typename Visit>
void forEachLine(std::string_view text, Visit visit) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    visit(line);
    start += line.size() + 1;
  }
}

PixelRect inkOf(const std::vector<PlacedGlyph>& glyphs) {
  if (glyphs.empty()) return {};
  int left = glyphs[0].x;
  int top = glyphs[0].y;
  int right = left;
  int bottom = top;
  for (const PlacedGlyph& glyph : glyphs) {
    left = std::min(left, glyph.x);
    top = std::min(top, glyph.y);
    right = std::max(right, glyph.x + glyph.area.width);
    bottom = std::max(bottom, glyph.y + glyph.area.height);
  }
  return {left, top, right - left, bottom - top};
}

}  // namespace

void TextLayout::arrange(const Font& font, std::string_view text, TextAlign align) {
  const auto widthOf = [&](std::string_view line) { return walkLine(font, line, [](const Glyph&, int) {}); };
  glyphs.clear();
  size = {};
  forEachLine(text, [&](std::string_view line) { size.width = std::max(size.width, widthOf(line)); });
  forEachLine(text, [&](std::string_view line) {
    const int spare = align == TextAlign::Left ? 0 : size.width - widthOf(line);
    const int indent = align == TextAlign::Center ? spare / 2 : spare;
    walkLine(font, line, [&](const Glyph& glyph, int pen) {
      if (glyph.area.width == 0 || glyph.area.height == 0) return;
      glyphs.push_back({glyph.page, glyph.area, indent + pen + glyph.offsetX, size.height + glyph.offsetY});
    });
    size.height += font.lineHeight;
  });
  ink = inkOf(glyphs);
}

}  // namespace framegate

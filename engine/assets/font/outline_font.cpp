#include "engine/assets/font/outline_font.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/shelf_packer.hpp"

namespace framegate {
namespace {

constexpr int kLargestPageSide = 2048;
/// Clear pixels between cells, so that linear sampling does not reach a neighbour.
constexpr int kGap = 2;

int roundToPixels(FT_Pos sixtyFourths) {
  return static_cast<int>((sixtyFourths + 32) >> 6);
}

class Face {
 public:
  Face(const Path& file, int size) : file_(file), bytes_(readFile(file)) {
    FT_Library library = nullptr;
    check(FT_Init_FreeType(&library), "cannot start FreeType");
    library_.reset(library);
    check(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                             static_cast<FT_Long>(bytes_.size()), 0, &face_),
          "not a TrueType or OpenType font, or a damaged one");
    check(FT_Set_Pixel_Sizes(face_, 0, size), "the font has no outlines at this size");
  }

  FT_Face operator->() const { return face_; }
  FT_UInt indexOf(char32_t character) const { return FT_Get_Char_Index(face_, character); }

  /// Unhinted, since hinting changes between FreeType versions and goldens must not.
  Image draw(FT_UInt index) const {
    check(FT_Load_Glyph(face_, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP), "a glyph is damaged");
    const FT_Bitmap& bitmap = face_->glyph->bitmap;
    if (std::max(bitmap.width, bitmap.rows) > kLargestPageSide - 4 * kMaxFontOutline) {
      fail("{}: a glyph of {}x{} pixels does not fit a page", file_.string(), bitmap.width, bitmap.rows);
    }
    check(FT_Render_Glyph(face_->glyph, FT_RENDER_MODE_NORMAL), "a glyph is damaged");
    Image image({static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)});
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = 0; x < image.size.width; ++x) {
        image.at(x, y) = {255, 255, 255, bitmap.buffer[y * bitmap.pitch + x]};
      }
    }
    return image;
  }

  int kerning(FT_UInt first, FT_UInt second) const {
    FT_Vector amount{};
    FT_Get_Kerning(face_, first, second, FT_KERNING_UNFITTED, &amount);
    return roundToPixels(amount.x);
  }

 private:
  void check(FT_Error error, std::string_view cause) const {
    if (error != 0) fail("{}: {} (FreeType error {})", file_.string(), cause, error);
  }

  const Path& file_;
  std::string bytes_;
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, &FT_Done_FreeType};
  FT_Face face_ = nullptr;  ///< Ends with the library.
};

struct Cell {
  Glyph* glyph;
  Image picture;
};

/// Returns how many pages that took. Each cell fits an empty page.
int placeCells(std::vector<Cell>& cells, int side) {
  const ShelfPacker emptyPage({side - kGap, side - kGap});
  ShelfPacker packer = emptyPage;
  int page = 0;
  for (const auto& [glyph, picture] : cells) {
    const Size spaced{picture.size.width + kGap, picture.size.height + kGap};
    auto slot = packer.place(spaced);
    if (!slot) {
      ++page;
      packer = emptyPage;
      slot = packer.place(spaced);
    }
    glyph->page = page;
    glyph->area = {slot.value().x + kGap, slot.value().y + kGap, picture.size.width, picture.size.height};
  }
  return page + 1;
}

std::vector<Image> packCells(std::vector<Cell> cells) {
  std::ranges::stable_sort(
      cells, [](const Cell& a, const Cell& b) { return a.picture.size.height > b.picture.size.height; });
  int longest = 0;
  for (const Cell& cell : cells)
    longest = std::max({longest, cell.picture.size.width, cell.picture.size.height});
  int side = static_cast<int>(std::bit_ceil(static_cast<unsigned>(longest + 2 * kGap)));
  while (side < kLargestPageSide && placeCells(cells, side) > 1) side *= 2;

  std::vector<Image> pages(placeCells(cells, side), Image({side, side}));
  for (const auto& [glyph, picture] : cells) {
    for (int y = 0; y < picture.size.height; ++y) {
      std::ranges::copy(picture.row(y), &pages[glyph->page].at(glyph->area.x, glyph->area.y + y));
    }
  }
  return pages;
}

std::map<char32_t, FT_UInt> findGlyphs(const Face& face, std::u32string characters) {
  for (char32_t character = ' '; character <= '~'; ++character) characters += character;
  std::map<char32_t, FT_UInt> indices;
  for (const char32_t character : characters) {
    if (character >= ' ' && face.indexOf(character) != 0) indices[character] = face.indexOf(character);
  }
  return indices;
}

}  // namespace

bool isOutlineFont(const Path& file) {
  using namespace std::string_view_literals;
  const std::string bytes = readFile(file);
  return std::ranges::any_of(std::array{"\0\1\0\0"sv, "true"sv, "OTTO"sv, "ttcf"sv, "wOFF"sv, "wOF2"sv},
                             [&](std::string_view signature) { return bytes.starts_with(signature); });
}

Font rasterizeFont(const Path& file, const RasterDesc& desc) {
  const Face face(file, desc.size);
  const std::map<char32_t, FT_UInt> indices = findGlyphs(face, desc.characters);
  if (indices.empty()) fail("{}: the font has none of the characters", file.string());
  const std::size_t most = std::min(kMaxRasterizedGlyphs, std::size_t{1 << 27} / (desc.size * desc.size));
  if (indices.size() > most) {
    fail("{}: {} glyphs is past the limit of {} at size {}", file.string(), indices.size(), most, desc.size);
  }

  // An outline widens every glyph and line, or neighbours would cover each other's fill.
  const int outline = desc.hard ? desc.hard->outline : 0;
  Font font{.face = face->family_name != nullptr ? face->family_name : "",
            .size = desc.size,
            .lineHeight = roundToPixels(face->size->metrics.height) + 2 * outline,
            .base = roundToPixels(face->size->metrics.ascender) + outline};
  std::vector<Cell> cells;
  for (const auto& [character, index] : indices) {
    Image picture = face.draw(index);
    const int padding = desc.hard ? outline + 1 : 0;
    Glyph& glyph = font.glyphs[character];
    glyph = {.offsetX = face->glyph->bitmap_left + outline - padding,
             .offsetY = font.base - face->glyph->bitmap_top - padding,
             .advance = roundToPixels(face->glyph->advance.x) + outline};
    if (picture.pixels.empty()) continue;
    cells.push_back({&glyph, desc.hard ? hardenGlyph(picture, *desc.hard) : std::move(picture)});
  }
  font.pages = packCells(std::move(cells));

  if (!FT_HAS_KERNING(face)) return font;
  for (const auto& [first, firstIndex] : indices) {
    for (const auto& [second, secondIndex] : indices) {
      if (const int amount = face.kerning(firstIndex, secondIndex)) {
        font.kernings[Font::pairOf(first, second)] = amount;
      }
    }
  }
  return font;
}

}  // namespace framegate

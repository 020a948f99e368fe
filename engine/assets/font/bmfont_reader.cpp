#include <algorithm>
#include <functional>
#include <map>

#include "engine/assets/font/bmfont.hpp"
#include "engine/assets/xml/xml.hpp"
#include "engine/codec/image_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/parse_number.hpp"

namespace framegate {
namespace {

constexpr int kLastCodePoint = 0x10FFFF;
constexpr int kAllChannels = 15;

/// One line of the text format, or one element of the XML.
struct Record {
  std::string_view tag;
  std::function<std::optional<std::string_view>(std::string_view key)> find;
  std::function<std::string()> place;

  [[noreturn]] void refuse(std::string_view cause) const { fail("{}: {}", place(), cause); }

  std::string_view text(std::string_view key) const {
    const auto value = find(key);
    if (!value) refuse(fmt::format("\"{}\" is missing", key));
    return *value;
  }

  /// Some generators write fractions; the format has whole pixels.
  int integer(std::string_view key, int lowest = -kMaxImageSide, int highest = kMaxImageSide) const {
    const std::string_view digits = text(key);
    const auto value = parseNumber<double>(digits);
    if (!value || !(*value >= lowest && *value <= highest)) {
      refuse(fmt::format("{} is \"{}\", not a number from {} to {}", key, digits, lowest, highest));
    }
    return static_cast<int>(*value);
  }

  int integerOr(std::string_view key, int absent) const { return find(key) ? integer(key) : absent; }
};

class FontBuilder {
 public:
  explicit FontBuilder(const Path& file) : file_(file) {}

  void add(const Record& record) {
    if (record.tag == "char") return addGlyph(record);
    if (record.tag == "page") return addPage(record);
    if (record.tag == "kerning") {
      const auto pair = Font::pairOf(record.integer("first", -1, kLastCodePoint),
                                     record.integer("second", -1, kLastCodePoint));
      font_.kernings[pair] = record.integer("amount");
    } else if (record.tag == "info") {
      font_.face = record.find("face").value_or("");
      font_.size = std::abs(record.integerOr("size", 0));
    } else if (record.tag == "common") {
      font_.lineHeight = record.integer("lineHeight", 1);
      font_.base = record.integerOr("base", font_.lineHeight);
      glyphsInColor_ = record.integerOr("alphaChnl", 0) != 0 && record.integerOr("redChnl", 0) == 0;
    } else if (record.tag == "distanceField") {
      record.refuse("distance-field fonts are not drawn");
    }
  }

  Font finish() {
    if (font_.lineHeight == 0) fail("{}: not a BMFont: it has no \"common\" line", file_.string());
    if (font_.glyphs.empty()) fail("{}: the font has no glyphs", file_.string());
    return std::move(font_);
  }

 private:
  void addPage(const Record& record) {
    const int id = record.integer("id", 0, kMaxFontPages - 1);
    if (!pageIndices_.emplace(id, static_cast<int>(font_.pages.size())).second) {
      record.refuse(fmt::format("page {} stands twice", id));
    }
    const Path image = resolveBeside(file_, record.text("file"));
    try {
      font_.pages.push_back(readImage(image));
    } catch (const Error& error) {
      record.refuse(error.what());
    }
    // BMFont's 8-bit export is a grey picture of the coverage, with no alpha channel.
    std::vector<Color>& pixels = font_.pages.back().pixels;
    const auto isOpaqueGrey = [](Color c) { return c.a == 255 && c.r == c.g && c.g == c.b; };
    if (glyphsInColor_ && std::ranges::all_of(pixels, isOpaqueGrey)) {
      for (Color& pixel : pixels) pixel = {255, 255, 255, pixel.r};
    }
  }

  void addGlyph(const Record& record) {
    const int channels = record.integerOr("chnl", kAllChannels);
    if (channels != 0 && channels != kAllChannels) {
      record.refuse("glyphs packed into single channels are not drawn: export without packing");
    }
    const auto page = pageIndices_.find(record.integerOr("page", 0));
    if (page == pageIndices_.end()) record.refuse("its page is not declared above it");
    const Glyph glyph{.page = page->second,
                      .area = {record.integer("x"), record.integer("y"), record.integer("width", 0),
                               record.integer("height", 0)},
                      .offsetX = record.integer("xoffset"),
                      .offsetY = record.integer("yoffset"),
                      .advance = record.integer("xadvance")};
    const Size size = font_.pages[glyph.page].size;
    if (glyph.area.width * glyph.area.height > 0 && !glyph.area.liesIn(size)) {
      record.refuse(fmt::format("the glyph reaches outside its {}x{} page", size.width, size.height));
    }
    font_.glyphs[record.integer("id", -1, kLastCodePoint)] = glyph;
  }

  const Path& file_;
  Font font_;
  std::map<int, int> pageIndices_;
  bool glyphsInColor_ = false;
};

/// Removes and returns `text` up to the first of `delimiters`, which is dropped.
std::string_view takeUntil(std::string_view& text, std::string_view delimiters) {
  const std::string_view taken = text.substr(0, text.find_first_of(delimiters));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

constexpr std::string_view kBlanks = " \t\r";

void skipBlanks(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
}

/// The value of `key` in `key=value key="a value" ...`.
std::optional<std::string_view> findValue(std::string_view fields, std::string_view key) {
  for (skipBlanks(fields); !fields.empty(); skipBlanks(fields)) {
    const std::string_view name = takeUntil(fields, "=");
    const bool quoted = fields.starts_with('"');
    fields.remove_prefix(quoted ? 1 : 0);
    const std::string_view value = takeUntil(fields, quoted ? "\"" : kBlanks);
    // Some generators add letter=""", whose stray quote ends up in front of the next name.
    if (name.substr(name.find_last_of(kBlanks) + 1) == key) return value;
  }
  return std::nullopt;
}

void readLines(std::string_view text, const Path& file, FontBuilder& builder) {
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = takeUntil(text, "\n");
    skipBlanks(line);
    const std::string_view tag = takeUntil(line, kBlanks);
    builder.add({tag, [&](std::string_view key) { return findValue(line, key); },
                 [&] { return fmt::format("{}: line {}", file.string(), number); }});
  }
}

void readElements(const XmlElement& root, FontBuilder& builder) {
  const auto add = [&](const XmlElement& element) {
    builder.add({element.name(), [&](std::string_view key) { return element.find(key); },
                 [&] { return fmt::format("{}: {}", element.file().string(), element.place()); }});
  };
  for (const XmlElement& section : root.children()) {
    add(section);
    for (const XmlElement& entry : section.children()) add(entry);
  }
}

}  // namespace

Font parseBmFont(std::string text, const Path& file) {
  if (text.starts_with("BMF")) fail("{}: binary BMFont is not read: export as text or XML", file.string());
  FontBuilder builder(file);
  if (looksLikeXml(text)) {
    readElements(XmlDocument::parse(std::move(text), file).root(), builder);
  } else {
    readLines(text, file, builder);
  }
  return builder.finish();
}

Font readBmFont(const Path& file) {
  return parseBmFont(readText(file), file);
}

}  // namespace framegate

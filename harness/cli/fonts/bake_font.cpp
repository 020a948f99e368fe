#include "engine/assets/font/bmfont.hpp"
#include "engine/assets/font/outline_font.hpp"
#include "engine/core/error.hpp"
#include "harness/cli/command.hpp"
#include "report/console/terminal.hpp"

namespace framegate {
namespace {

struct BakeOptions {
  Path font;
  Path out = ".";
  std::vector<std::string> sizes;
  std::string characters;
  int outline = 1;
  std::string fill = "#ffffff";
  std::string outlineColor = "#000000";
};

Color colorOption(std::string_view option, const std::string& text) {
  const auto color = parseColor(text);
  if (!color || color->a != 255) fail("{}: \"{}\" is not an opaque colour such as \"#203040\"", option, text);
  return *color;
}

/// Reads "16" or "16:0.4" into the size and the threshold.
void readSize(const std::string& text, RasterDesc& desc) {
  char* rest = nullptr;
  const long size = std::strtol(text.c_str(), &rest, 10);
  if (*rest == ':') desc.hard->threshold = std::strtod(rest + 1, &rest);
  if (*rest != '\0' || size < 1 || size > kMaxFontSize ||
      !(desc.hard->threshold > 0 && desc.hard->threshold <= 1)) {
    fail("--size: \"{}\" is not PIXELS[:THRESHOLD], with 1 to {} pixels and a threshold above 0 and up to 1",
         text, kMaxFontSize);
  }
  desc.size = static_cast<int>(size);
}

ExitCode bake(const BakeOptions& options) {
  const HardStyle style{.outline = options.outline,
                        .fill = colorOption("--fill", options.fill),
                        .outlineColor = colorOption("--outline-color", options.outlineColor)};
  // Nothing is written until every size has baked.
  std::vector<Font> fonts;
  for (const std::string& size : options.sizes) {
    RasterDesc desc{.characters = decodeUtf8(options.characters), .hard = style};
    readSize(size, desc);
    fonts.push_back(rasterizeFont(options.font, desc));
    for (const char32_t character : desc.characters) {
      if (character >= ' ' && !fonts.back().glyphs.contains(character)) {
        fail("{}: the font has no glyph for {}", options.font.string(), describeCharacter(character));
      }
    }
  }
  Terminal out(stdout);
  for (const Font& font : fonts) {
    const Path file = options.out / fmt::format("{}-{}.fnt", options.font.stem().string(), font.size);
    writeBmFont(font, file);
    out.line(fmt::format("{}: {} glyphs on {} x {}x{}", out.styled(Style::Plain, file.string()),
                         font.glyphs.size(), font.pages.size(), font.pages[0].size.width,
                         font.pages[0].size.height));
  }
  return ExitCode::Passed;
}

void declare(Command& command) {
  const auto options = std::make_shared<BakeOptions>();
  command.option("font", options->font, "A TrueType or OpenType font").required();
  command
      .option("--size", options->sizes, "Pixels to the em, and the coverage from which a pixel is ink (0.5)")
      .shownAs("PIXELS[:THRESHOLD]")
      .required();
  command.option("--out", options->out, "Where NAME-SIZE.fnt and its pages go (.)").shownAs("DIR");
  command.option("--characters", options->characters, "What to bake beyond printable ASCII");
  command.option("--outline", options->outline, "The outline's width in pixels (1)")
      .between(0, kMaxFontOutline);
  command.option("--fill", options->fill, "The fill's colour (#ffffff)").shownAs("COLOR");
  command.option("--outline-color", options->outlineColor, "The outline's colour (#000000)").shownAs("COLOR");
  command.onRun([options] { return bake(*options); });
}

const CommandRegistration kRegistration("bake-font",
                                        "Bake a hard-edged, outlined BMFont from an outline font",
                                        "framegate bake-font title.ttf --size 12:0.6 --size 24 --out fonts",
                                        declare);

}  // namespace
}  // namespace framegate

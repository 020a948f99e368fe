#include "engine/assets/font/bmfont.hpp"
#include "engine/assets/font/outline_font.hpp"
#include "engine/content/label.hpp"
#include "harness/scene/kinds.hpp"

namespace framegate {
namespace {

constexpr double kFastestCount = 1e9;

struct FontAsset : Asset {
  explicit FontAsset(LoadedFont loaded) : font(std::move(loaded)) {}
  LoadedFont font;
};

HardStyle readHardStyle(const JsonValue& bake) {
  bake.allowKeys({"threshold", "outline", "fill", "outlineColor"});
  HardStyle style;
  style.threshold = bake.numberOr("threshold", style.threshold, 1.0 / 255, 1);
  style.outline = bake.integerOr("outline", style.outline, 0, kMaxFontOutline);
  if (const auto fill = bake.find("fill")) style.fill = readColor(*fill);
  if (const auto outline = bake.find("outlineColor")) style.outlineColor = readColor(*outline);
  return style;
}

Font readOutlineFont(const JsonValue& entry) {
  // Whatever the scenario will show is written somewhere in it.
  RasterDesc desc{.size = entry.at("size").integer(1, kMaxFontSize),
                  .characters = decodeUtf8(toJsonText(entry.root().raw()))};
  std::erase_if(desc.characters, [](char32_t character) { return character <= '~'; });
  if (const auto bake = entry.find("bake")) desc.hard = readHardStyle(*bake);
  return entry.at("font").readNamedFile(rasterizeFont, desc);
}

std::unique_ptr<Asset> readFontAsset(const JsonValue& entry, SceneReading& reading) {
  const JsonValue file = entry.at("font");
  const bool outlines = file.readNamedFile(isOutlineFont);
  if (!outlines && (entry.find("size") || entry.find("bake"))) {
    entry.fail("only an outline font takes size and bake; a text node's size scales a bitmap font");
  }
  Font font = outlines ? readOutlineFont(entry) : file.readNamedFile(readBmFont);
  return std::make_unique<FontAsset>(
      LoadedFont(std::move(font), outlines && !entry.find("bake"), reading.assetName(), reading.resources()));
}

void readLabel(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  const LoadedFont& font = reading.asset<FontAsset>(node.at("font"), "font").font;
  const JsonValue text = node.at("text");
  Label::Desc desc{.text = text.string()};
  if (const auto size = node.find("size")) desc.size = size->number(0, kMaxImageSide);
  if (const auto align = node.find("align"))
    desc.align = align->choice<TextAlign>("alignment", kTextAlignNames);
  if (const auto rate = node.find("countPerSecond")) {
    desc.countPerSecond = rate->number(-kFastestCount, kFastestCount);
    desc.value = 0;
  }
  if (const auto value = node.find("value"))
    desc.value = value->number(-kLargestLabelValue, kLargestLabelValue);
  prefab.content = text.attribute([&] { return std::make_shared<Label>(font, desc); });
}

}  // namespace

AssetKind fontAssetKind() {
  return {"font", {"size", "bake"}, readFontAsset};
}

NodeKind textNodeKind() {
  return {"text", {"font", "text", "size", "align", "value", "countPerSecond"}, readLabel};
}

}  // namespace framegate

#include "harness/scene/fields.hpp"

#include <charconv>

#include "harness/scene/scene_spec.hpp"

namespace framegate {
namespace {

glm::vec4 readRectangle(const JsonValue& value) {
  if (value.isNull()) return {0, 0, 0, 0};
  const std::vector<JsonValue> items = value.items(4);
  return {items[0].number(-kMaxCoordinate, kMaxCoordinate), items[1].number(-kMaxCoordinate, kMaxCoordinate),
          items[2].number(1, kMaxCoordinate), items[3].number(1, kMaxCoordinate)};
}

EffectChain readEffects(const JsonValue& value, SceneReading& reading) {
  EffectChain chain;
  for (const JsonValue& item : value.items())
    item.attribute([&] { chain.attach(readEffect(item, reading)); });
  return chain;
}

/// The name of the asset of that kind which `matches`.
template <typename Kind, typename Matches>
std::string assetName(const SceneSpec& spec, std::string_view kind, Matches matches) {
  for (const auto& entry : spec.assets) {
    if (entry.second->kind == kind && matches(static_cast<const Kind&>(*entry.second))) return entry.first;
  }
  return "inline";
}

/// A number that was stored as a float reads as it was written: 0.1, not 0.100000001.
double asWritten(double number) {
  const auto narrow = static_cast<float>(number);
  if (narrow != number) return number;
  std::array<char, 32> text{};
  std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), narrow).ptr, number);
  return number;
}

struct ToPropertyValue {
  const SceneSpec& spec;

  PropertyValue operator()(bool value) const { return value; }
  PropertyValue operator()(double value) const { return asWritten(value); }
  PropertyValue operator()(glm::dvec2 pair) const { return fmt::format("{:g},{:g}", pair.x, pair.y); }
  PropertyValue operator()(glm::vec4 box) const {
    if (box.z <= 0) return {};
    return fmt::format("{:g},{:g},{:g},{:g}", box.x, box.y, box.z, box.w);
  }
  PropertyValue operator()(Color color) const { return toHex(color); }
  PropertyValue operator()(BlendMode mode) const { return std::string(nameOf(mode)); }
  PropertyValue operator()(Body body) const {
    return std::string(kBodyNames[static_cast<std::size_t>(body)]);
  }
  PropertyValue operator()(const SpriteImage& image) const {
    return assetName<ImageAsset>(spec, "image",
                                 [&](const ImageAsset& asset) { return asset.image.id == image.id; });
  }
  PropertyValue operator()(const EffectChain& chain) const {
    std::string names;
    for (const EffectId effect : chain.view()) {
      if (!names.empty()) names += ',';
      names += assetName<EffectAsset>(spec, "effect",
                                      [&](const EffectAsset& asset) { return asset.id == effect; });
    }
    return names;
  }
};

}  // namespace

Field readField(const NodeProperty& property, const JsonValue& value, SceneReading& reading) {
  const Field kind = property.get(Node{});
  if (std::holds_alternative<double>(kind)) return value.number(property.lowest, property.highest);
  if (std::holds_alternative<bool>(kind)) return value.boolean();
  if (std::holds_alternative<glm::dvec2>(kind)) return readPair(value, property.lowest, property.highest);
  if (std::holds_alternative<glm::vec4>(kind)) return readRectangle(value);
  if (std::holds_alternative<Color>(kind)) return readColor(value);
  if (std::holds_alternative<BlendMode>(kind)) return value.choice<BlendMode>("blend mode", kBlendModeNames);
  if (std::holds_alternative<Body>(kind)) return value.choice<Body>("body", kBodyNames);
  if (std::holds_alternative<SpriteImage>(kind)) return spriteImageNamed(value.string(), value, reading);
  return readEffects(value, reading);
}

SpriteImage spriteImageNamed(std::string_view name, const JsonValue& blame, SceneReading& reading) {
  const LoadedImage& image = static_cast<ImageAsset&>(reading.findAsset(name, {"image"}, blame)).image;
  return {image.id, {image.pixels->size.width, image.pixels->size.height}};
}

EffectId readEffect(const JsonValue& value, SceneReading& reading) {
  if (!value.isObject()) return reading.asset<EffectAsset>(value, "effect").id;
  value.allowKeys({"effect", "glsl"});
  if (const auto text = value.find("glsl")) {
    value.allowKeys({"glsl"});
    return reading.addEffect(text->string(), "inline effect", *text);
  }
  const Path file = value.at("effect").path();
  const std::string source = value.attribute([&] { return readText(file, kMaxEffectBytes); });
  return reading.addEffect(source, "inline " + file.stem().string(), value, file);
}

PropertyValue toPropertyValue(const Field& field, const SceneSpec& spec) {
  return std::visit(ToPropertyValue{spec}, field);
}

}  // namespace framegate

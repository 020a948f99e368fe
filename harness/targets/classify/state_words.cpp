#include "harness/targets/classify/state_words.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <vector>

namespace framegate {
namespace {

constexpr std::string_view kAlphaSeparator = " with alpha ";

enum Enumerant : std::uint32_t {
  Zero = 0,
  One = 1,
  SourceColor = 0x300,
  OneMinusSourceColor,
  SourceAlpha,
  OneMinusSourceAlpha,
  DestinationAlpha,
  OneMinusDestinationAlpha,
  DestinationColor,
  OneMinusDestinationColor,
  Add = 0x8006,
};

std::string enumerantWords(std::uint32_t value) {
  static constexpr auto kNames = std::to_array<std::pair<std::uint32_t, std::string_view>>({
      {Zero, "ZERO"},
      {One, "ONE"},
      {SourceColor, "SRC_COLOR"},
      {OneMinusSourceColor, "ONE_MINUS_SRC_COLOR"},
      {SourceAlpha, "SRC_ALPHA"},
      {OneMinusSourceAlpha, "ONE_MINUS_SRC_ALPHA"},
      {DestinationAlpha, "DST_ALPHA"},
      {OneMinusDestinationAlpha, "ONE_MINUS_DST_ALPHA"},
      {DestinationColor, "DST_COLOR"},
      {OneMinusDestinationColor, "ONE_MINUS_DST_COLOR"},
      {0x308, "SRC_ALPHA_SATURATE"},
      {0x8001, "CONSTANT_COLOR"},
      {0x8002, "ONE_MINUS_CONSTANT_COLOR"},
      {0x8003, "CONSTANT_ALPHA"},
      {0x8004, "ONE_MINUS_CONSTANT_ALPHA"},
      {0x8007, "MIN"},
      {0x8008, "MAX"},
      {0x800A, "SUBTRACT"},
      {0x800B, "REVERSE_SUBTRACT"},
  });
  for (const auto& [enumerant, name] : kNames) {
    if (enumerant == value) return std::string(name);
  }
  return std::to_string(value);
}

struct Formula {
  std::uint32_t source;
  std::uint32_t destination;
  std::uint32_t equation = Add;
  bool operator==(const Formula&) const = default;
};

std::string formulaWords(const Formula& formula) {
  static constexpr auto kModes = std::to_array<std::pair<Formula, std::string_view>>({
      {{One, OneMinusSourceAlpha}, "normal"},
      {{SourceAlpha, OneMinusSourceAlpha}, "normal (straight alpha)"},
      {{One, One}, "additive"},
      {{SourceAlpha, One}, "additive (straight alpha)"},
      {{DestinationColor, OneMinusSourceAlpha}, "multiply"},
      {{DestinationColor, Zero}, "modulate"},
      {{One, OneMinusSourceColor}, "screen"},
      {{OneMinusDestinationColor, OneMinusSourceColor}, "exclusion"},
      {{Zero, OneMinusSourceAlpha}, "erase"},
      {{One, Zero}, "replace"},
  });
  for (const auto& [known, name] : kModes) {
    if (known == formula) return std::string(name);
  }
  return (formula.equation == Add ? "" : enumerantWords(formula.equation)) + "(" +
         enumerantWords(formula.source) + ", " + enumerantWords(formula.destination) + ")";
}

struct Difference {
  std::string_view label;
  std::string_view before = "none";
  std::string_view after = "none";
};

/// In the order in which the labels first appear.
std::vector<Difference> differences(std::string_view before, std::string_view after) {
  std::vector<Difference> parts;
  std::map<std::string_view, std::size_t> indexByLabel;
  const auto read = [&](std::string_view words, std::string_view Difference::* side) {
    while (!words.empty()) {
      const std::string_view part = words.substr(0, words.find(kPartSeparator));
      words.remove_prefix(std::min(words.size(), part.size() + kPartSeparator.size()));
      const std::size_t colon = part.find(": ");
      const std::string_view label = colon == std::string_view::npos ? "" : part.substr(0, colon);
      const auto [entry, isNew] = indexByLabel.try_emplace(label, parts.size());
      if (isNew) parts.push_back({label});
      parts[entry->second].*side = colon == std::string_view::npos ? part : part.substr(colon + 2);
    }
  };
  read(before, &Difference::before);
  read(after, &Difference::after);
  std::erase_if(parts, [](const Difference& part) { return part.before == part.after; });
  return parts;
}

/// "7" for "texture 7" after "texture 3".
std::string_view withoutRepeatedNoun(std::string_view before, std::string_view after) {
  const std::size_t number = after.find_last_not_of("0123456789") + 1;
  const bool isNumbered = number > 0 && number < after.size() && after[number - 1] == ' ';
  return isNumbered && before.starts_with(after.substr(0, number)) ? after.substr(number) : after;
}

std::string valueWords(const Difference& part) {
  std::string_view before = part.before.substr(0, part.before.find(kAlphaSeparator));
  std::string_view after = part.after.substr(0, part.after.find(kAlphaSeparator));
  // How alpha is blended is worth the words only when nothing else differs.
  if (before == after) std::tie(before, after) = std::tie(part.before, part.after);
  return (part.label.empty() ? "" : std::string(part.label) + ": ") + std::string(before) + " -> " +
         std::string(withoutRepeatedNoun(before, after));
}

std::string labelWords(const Difference& part) {
  return part.label.empty() ? valueWords(part) : std::string(part.label);
}

std::string list(const std::vector<Difference>& parts, std::string (*wordsOf)(const Difference&)) {
  constexpr std::size_t kMostListed = 3;
  std::string words;
  for (std::size_t index = 0; index < std::min(parts.size(), kMostListed); ++index) {
    words += (index == 0 ? "" : ", ") + wordsOf(parts[index]);
  }
  if (parts.size() > kMostListed) words += " and " + std::to_string(parts.size() - kMostListed) + " more";
  return words;
}

}  // namespace

std::string blendWords(const GlBlend& blend) {
  const Formula color{blend.sourceColor, blend.destinationColor, blend.colorEquation};
  const Formula alpha{blend.sourceAlpha, blend.destinationAlpha, blend.alphaEquation};
  return formulaWords(color) + (alpha == color ? "" : std::string(kAlphaSeparator) + formulaWords(alpha));
}

std::string_view primitiveWords(std::uint32_t mode) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"points", "lines", "line loop", "line strip", "triangles", "triangle strip", "triangle fan", "quads",
       "quad strip", "polygon", "lines with adjacency", "line strip with adjacency",
       "triangles with adjacency", "triangle strip with adjacency", "patches"});
  return mode < kNames.size() ? kNames[mode] : "pixels";
}

std::string changeWords(std::string_view before, std::string_view after) {
  return list(differences(before, after), valueWords);
}

std::string changedLabels(std::string_view before, std::string_view after) {
  return list(differences(before, after), labelWords);
}

std::string capacityWords(std::int64_t vertices) {
  return "full at " + std::to_string(vertices) + " vertices";
}

}  // namespace framegate

#include "harness/targets/native/probe/gl/facts.hpp"

#include <charconv>
#include <set>

#include "harness/targets/classify/state_words.hpp"
#include "harness/targets/native/probe/gl/api.hpp"

namespace framegate::probe {
namespace {

template <typename... Arguments>
std::string toChars(Arguments... arguments) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), arguments...).ptr};
}

constexpr int kHexadecimal = 16;

}  // namespace

const char* intern(const std::string& text) {
  static auto& texts = *new std::set<std::string>;
  return texts.insert(text).first->c_str();
}

std::string wordsOf(std::span<const Fact> facts) {
  std::string words;
  for (const Fact& fact : facts) {
    if (!words.empty()) words += kPartSeparator;
    words += fact.label;
    if (fact.index >= 0) words += " " + std::to_string(fact.index);
    if (*fact.label != '\0') words += ": ";
    words += fact.words(fact);
  }
  return words;
}

std::string valueWords(const Fact& fact, std::string_view kinds) {
  std::string words;
  for (std::size_t position = 0; position < kinds.size(); ++position) {
    if (position > 0) words += ", ";
    switch (kinds[position]) {
      case 'e': words += enumerantWords(fact.integer(position)); break;
      case 'b': words += fact.values[position] != 0 ? "on" : "off"; break;
      default: words += toChars(fact.values[position]);
    }
  }
  return kinds.size() > 1 ? "(" + words + ")" : words;
}

std::string digestWords(const Fact& fact) {
  return "#" + toChars(static_cast<std::uint32_t>(fact.digest), kHexadecimal);
}

std::string enumerantWords(unsigned enumerant) {
  static constexpr auto kNames = std::to_array<std::pair<unsigned, std::string_view>>({
      {GL_ZERO, "zero"},
      {GL_NEVER, "never"},
      {GL_LESS, "less"},
      {GL_EQUAL, "equal"},
      {GL_LEQUAL, "less or equal"},
      {GL_GREATER, "greater"},
      {GL_NOTEQUAL, "not equal"},
      {GL_GEQUAL, "greater or equal"},
      {GL_ALWAYS, "always"},
      {GL_KEEP, "keep"},
      {GL_REPLACE, "replace"},
      {GL_INCR, "increment"},
      {GL_DECR, "decrement"},
      {GL_INCR_WRAP, "increment and wrap"},
      {GL_DECR_WRAP, "decrement and wrap"},
      {GL_INVERT, "invert"},
      {GL_FRONT, "front"},
      {GL_BACK, "back"},
      {GL_FRONT_AND_BACK, "both"},
      {GL_CW, "clockwise"},
      {GL_CCW, "anticlockwise"},
      {GL_POINT, "point"},
      {GL_LINE, "line"},
      {GL_FILL, "fill"},
      {GL_FLAT, "flat"},
      {GL_SMOOTH, "smooth"},
      {GL_COPY, "copy"},
      {GL_XOR, "xor"},
      {GL_MODULATE, "modulate"},
      {GL_DECAL, "decal"},
      {GL_BLEND, "blend"},
      {GL_ADD, "add"},
      {GL_COMBINE, "combine"},
      {GL_NEAREST, "nearest"},
      {GL_LINEAR, "linear"},
      {GL_NEAREST_MIPMAP_NEAREST, "nearest-mipmap-nearest"},
      {GL_LINEAR_MIPMAP_NEAREST, "linear-mipmap-nearest"},
      {GL_NEAREST_MIPMAP_LINEAR, "nearest-mipmap-linear"},
      {GL_LINEAR_MIPMAP_LINEAR, "linear-mipmap-linear"},
      {GL_REPEAT, "repeat"},
      {GL_MIRRORED_REPEAT, "mirror"},
      {GL_CLAMP, "clamp"},
      {GL_CLAMP_TO_EDGE, "edge"},
      {GL_CLAMP_TO_BORDER, "border"},
      {GL_BYTE, "byte"},
      {GL_UNSIGNED_BYTE, "ubyte"},
      {GL_SHORT, "short"},
      {GL_UNSIGNED_SHORT, "ushort"},
      {GL_INT, "int"},
      {GL_UNSIGNED_INT, "uint"},
      {GL_FLOAT, "float"},
      {GL_DOUBLE, "double"},
      {GL_HALF_FLOAT, "half"},
      {GL_TEXTURE, "texture"},
      {GL_RENDERBUFFER, "renderbuffer"},
  });
  for (const auto& [value, name] : kNames) {
    if (value == enumerant) return std::string(name);
  }
  return "0x" + toChars(enumerant, kHexadecimal);
}

}  // namespace framegate::probe

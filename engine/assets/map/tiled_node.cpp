#include "engine/assets/map/tiled_node.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {
namespace {

std::variant<XmlDocument, JsonDocument> parseEither(std::string text, const Path& file) {
  if (looksLikeXml(text)) return XmlDocument::parse(std::move(text), file);
  if (text.empty()) fail("{}: the file is empty", file.string());
  return JsonDocument::parse(text, file);
}

}  // namespace

std::optional<JsonValue> TiledNode::member(std::string_view key) const {
  const auto found = json()->find(key);
  return found && !found->isNull() ? found : std::nullopt;
}

std::string_view TiledNode::kind() const {
  if (xml()) return xml()->name();
  const std::string_view type = text("type");
  return type == "tilelayer" ? "layer" : type;
}

bool TiledNode::has(std::string_view key) const {
  return xml() ? xml()->find(key).has_value() : member(key).has_value();
}

std::string_view TiledNode::text(std::string_view key, std::string_view absent) const {
  if (xml()) return xml()->find(key).value_or(absent);
  const auto found = member(key);
  return found ? found->string() : absent;
}

bool TiledNode::flag(std::string_view key, bool absent) const {
  if (xml()) return xml()->booleanOr(key, absent);
  const auto found = member(key);
  if (!found) return absent;
  return found->isNumber() ? found->integer(0, 1) == 1 : found->boolean();
}

double TiledNode::number(std::string_view key, double lowest, double highest,
                         std::optional<double> absent) const {
  if (absent && !has(key)) return *absent;
  return xml() ? xml()->number(key, lowest, highest) : json()->at(key).number(lowest, highest);
}

int TiledNode::integer(std::string_view key, int lowest, int highest, std::optional<int> absent) const {
  if (absent && !has(key)) return *absent;
  return xml() ? xml()->integer(key, lowest, highest) : json()->at(key).integer(lowest, highest);
}

std::uint32_t TiledNode::gid() const {
  const double value = number("gid", -JsonValue::kLargest, JsonValue::kLargest, 0);
  const auto id = toGid(value);
  if (!id) fail(fmt::format("gid: {} is not a tile id", value));
  return *id;
}

Path TiledNode::path(std::string_view key) const {
  return xml() ? xml()->path(key) : json()->at(key).path();
}

std::size_t TiledNode::choice(std::string_view key, std::span<const std::string_view> names) const {
  const std::string_view written = text(key);
  if (written.empty()) return 0;
  const auto found = std::ranges::find(names, written);
  if (found == names.end()) fail(unknownWord(key, written, names));
  return static_cast<std::size_t>(found - names.begin());
}

std::optional<Color> TiledNode::color(std::string_view key) const {
  const std::string_view written = text(key);
  if (written.empty()) return std::nullopt;
  std::string digits(written.substr(written.starts_with('#') ? 1 : 0));
  const bool alphaFirst = digits.size() == std::string_view("AARRGGBB").size();
  if (alphaFirst) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
  const auto parsed = parseColor("#" + digits);
  if (!parsed) fail(fmt::format("{}: \"{}\" is not a colour such as \"#203040\"", key, written));
  return parsed;
}

std::optional<TiledNode> TiledNode::child(std::string_view name) const {
  if (xml()) {
    if (const auto found = xml()->findChild(name)) return TiledNode(*found);
  } else if (const auto found = member(name)) {
    return TiledNode(*found);
  }
  return std::nullopt;
}

std::vector<TiledNode> TiledNode::children(std::string_view element, std::string_view list) const {
  const auto wrap = [](const auto& nodes) { return std::vector<TiledNode>(nodes.begin(), nodes.end()); };
  if (xml()) return wrap(xml()->children(element));
  const auto found = member(list);
  return found ? wrap(found->items()) : std::vector<TiledNode>{};
}

void TiledNode::fail(std::string_view cause) const {
  if (xml()) xml()->fail(cause);
  json()->fail(cause);
}

TiledDocument::TiledDocument(std::string text, const Path& file, std::string_view kind)
    : document_(parseEither(std::move(text), file)) {
  const std::string_view found = root().kind();
  if (!found.empty() && found != kind)
    root().fail(fmt::format("expected a Tiled {}, found \"{}\"", kind, found));
}

TiledNode TiledDocument::root() const {
  return std::visit([](const auto& document) { return TiledNode(document.root()); }, document_);
}

std::optional<std::uint32_t> toGid(double value) {
  if (!(value >= 0 && value <= std::numeric_limits<std::uint32_t>::max())) return std::nullopt;
  const auto id = static_cast<std::uint32_t>(value);
  return id == value ? std::optional(id) : std::nullopt;
}

}  // namespace framegate

#include "engine/core/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {

struct JsonValue::Source {
  Json content;
  Path file;
};

namespace {

/// Extends `place` to the path from `from` to `wanted`, if it lies there.
bool locate(const Json& from, const Json* wanted, std::string& place) {
  if (&from == wanted) return true;
  if (!from.is_structured()) return false;
  const std::size_t length = place.size();
  std::size_t index = 0;
  for (auto child = from.begin(); child != from.end(); ++child, ++index) {
    if (&*child != wanted && !child->is_structured()) continue;
    place += from.is_array() ? fmt::format("[{}]", index) : (length == 0 ? "" : ".") + child.key();
    if (locate(*child, wanted, place)) return true;
    place.resize(length);
  }
  return false;
}

}  // namespace

bool JsonValue::isNull() const {
  return value_->is_null();
}
bool JsonValue::isBoolean() const {
  return value_->is_boolean();
}
bool JsonValue::isNumber() const {
  return value_->is_number();
}
bool JsonValue::isString() const {
  return value_->is_string();
}
bool JsonValue::isArray() const {
  return value_->is_array();
}
bool JsonValue::isObject() const {
  return value_->is_object();
}

void JsonValue::require(bool holds, std::string_view expected) const {
  if (holds) return;
  const std::string found = isArray()    ? "a list"
                            : isObject() ? "an object"
                                         : toJsonText(*value_).substr(0, 60);
  fail(fmt::format("expected {}, found {}", expected, found));
}

bool JsonValue::boolean() const {
  require(isBoolean(), "true or false");
  return value_->get<bool>();
}

double JsonValue::number(double lowest, double highest) const {
  require(isNumber(), "a number");
  const auto value = value_->get<double>();
  if (value < lowest) fail(fmt::format("{} is below the limit of {}", value, lowest));
  if (value > highest) fail(fmt::format("{} is past the limit of {}", value, highest));
  return value;
}

int JsonValue::integer(int lowest, int highest) const {
  const double value = number(lowest, highest);
  require(value == std::trunc(value), "a whole number");
  return static_cast<int>(value);
}

const std::string& JsonValue::string() const {
  require(isString(), "a string");
  return value_->get_ref<const std::string&>();
}

Path JsonValue::path() const {
  require(!string().empty() && !string().contains('\0'), "a path");
  return resolveBeside(file(), string());
}

std::size_t JsonValue::indexIn(std::string_view kind, std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, string());
  if (found == names.end()) fail(unknownWord(kind, string(), names));
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<JsonValue> JsonValue::items() const {
  require(isArray(), "a list");
  std::vector<JsonValue> all;
  all.reserve(value_->size());
  for (const Json& item : value_->get_ref<const Json::array_t&>()) all.emplace_back(*source_, item);
  return all;
}

std::vector<JsonValue> JsonValue::items(std::size_t exactCount) const {
  std::vector<JsonValue> all = items();
  if (all.size() != exactCount) fail(fmt::format("expected {} items, found {}", exactCount, all.size()));
  return all;
}

std::vector<double> JsonValue::numbers() const {
  require(isArray(), "a list of numbers");
  std::vector<double> all;
  all.reserve(value_->size());
  for (const Json& item : value_->get_ref<const Json::array_t&>()) {
    all.push_back(JsonValue(*source_, item).number());
  }
  return all;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
  require(isObject(), "an object");
  std::vector<std::pair<std::string_view, JsonValue>> all;
  all.reserve(value_->size());
  for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
    all.emplace_back(key, JsonValue(*source_, value));
  }
  return all;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  require(isObject(), "an object");
  for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
    if (name == key) return JsonValue(*source_, value);
  }
  return std::nullopt;
}

JsonValue JsonValue::at(std::string_view key) const {
  const auto found = find(key);
  if (!found) fail(fmt::format("the key \"{}\" is missing", key));
  return *found;
}

void JsonValue::allowKeys(std::span<const std::string_view> keys) const {
  require(isObject(), "an object");
  for (const auto& member : value_->get_ref<const Json::object_t&>()) {
    if (!std::ranges::contains(keys, member.first)) {
      fail(unknownWord("key", member.first, keys));
    }
  }
}

bool JsonValue::booleanOr(std::string_view key, bool absent) const {
  const auto found = find(key);
  return found ? found->boolean() : absent;
}

double JsonValue::numberOr(std::string_view key, double absent, double lowest, double highest) const {
  const auto found = find(key);
  return found ? found->number(lowest, highest) : absent;
}

int JsonValue::integerOr(std::string_view key, int absent, int lowest, int highest) const {
  const auto found = find(key);
  return found ? found->integer(lowest, highest) : absent;
}

std::string JsonValue::stringOr(std::string_view key, std::string_view absent) const {
  const auto found = find(key);
  return found ? found->string() : std::string(absent);
}

std::vector<JsonValue> JsonValue::itemsOf(std::string_view key) const {
  const auto found = find(key);
  return found ? found->items() : std::vector<JsonValue>{};
}

JsonValue JsonValue::root() const {
  return {*source_, source_->content};
}

const Path& JsonValue::file() const {
  return source_->file;
}

std::string JsonValue::place() const {
  std::string found;
  locate(source_->content, value_, found);
  return found;
}

void JsonValue::fail(std::string_view cause) const {
  const std::string where = place();
  framegate::fail("{}: {}: {}", file().string(), where.empty() ? "top level" : where, cause);
}

JsonDocument::JsonDocument(Json content, Path file)
    : source_(std::make_shared<JsonValue::Source>(JsonValue::Source{std::move(content), std::move(file)})) {}

JsonDocument JsonDocument::read(const Path& file, std::size_t maxBytes) {
  return parse(readText(file, maxBytes), file);
}

JsonValue JsonDocument::root() const {
  return {*source_, source_->content};
}

std::string toJsonText(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace framegate

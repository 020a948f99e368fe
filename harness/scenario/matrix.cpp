#include "harness/scenario/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/parse_number.hpp"
#include "engine/core/spelling.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

constexpr auto kCheckLists = std::to_array<const char*>({"expect", "capture"});

/// Follows "world[2].x" from `root`, making the objects that are missing. `blame` is for messages.
Json& follow(Json& root, std::string_view path, const JsonValue& blame) {
  const auto refuse = [&](std::string_view cause) {
    blame.fail(fmt::format("the path \"{}\" {}", path, cause));
  };
  if (path.size() > kMaxJsonDepth) refuse(fmt::format("is past the limit of {} characters", kMaxJsonDepth));
  Json* place = &root;
  for (std::string_view rest = path; !rest.empty() || place == &root;) {
    if (rest.starts_with('[')) {
      const std::size_t close = rest.find(']');
      const auto index = parseNumber<std::size_t>(rest.substr(1, close - 1));
      if (!index || close == std::string_view::npos) refuse("has a bracket without a number in it");
      if (!place->is_array() || *index >= place->size()) refuse("names an item that is not there");
      place = &(*place)[*index];
      rest.remove_prefix(close + 1);
      continue;
    }
    if (place != &root && rest.starts_with('.')) rest.remove_prefix(1);
    const std::string_view key = rest.substr(0, rest.find_first_of(".["));
    if (key.empty()) refuse("has an empty key");
    if (!place->is_object() && !place->is_null()) refuse("passes through something that is not an object");
    place = &(*place)[std::string(key)];
    rest.remove_prefix(key.size());
  }
  return *place;
}

void applySettings(const JsonValue& settings, Json& content) {
  for (const auto& [path, value] : settings.members()) {
    Json& place = follow(content, path, value);
    if (!std::ranges::contains(kCheckLists, path) || !place.is_array()) {
      place = value.raw();
      continue;
    }
    for (const JsonValue& item : value.items()) place.push_back(item.raw());
  }
}

/// A label is part of a file's name.
std::string withoutSlashes(std::string label) {
  std::ranges::replace(label, '/', '_');
  return label;
}

std::string labelOf(std::string_view path, const JsonValue& value) {
  if (value.isString()) return withoutSlashes(value.string());
  if (value.isObject() || value.isArray()) {
    value.fail(R"(a run cannot be named after this; use labelled cases: "axis": {"label": {"path": value}})");
  }
  return withoutSlashes(fmt::format("{}={}", path.substr(path.rfind('.') + 1), toJsonText(value.raw())));
}

}  // namespace

Matrix::Matrix(JsonDocument document) : document_(std::move(document)) {
  const auto matrix = document_.root().find("matrix");
  if (!matrix) return;
  for (const auto& [name, values] : matrix->members()) {
    Axis& axis = axes_.emplace_back(Axis{name, !values.isObject()});
    if (axis.isPath) {
      for (const JsonValue& value : values.items()) axis.choices.push_back({labelOf(name, value), value});
    } else {
      for (const auto& [label, settings] : values.members())
        axis.choices.push_back({withoutSlashes(std::string(label)), settings});
    }
    if (axis.choices.empty()) values.fail("an axis with no values would run nothing");
    size_ *= axis.choices.size();
    if (size_ > kMaxMatrixCells) matrix->fail(fmt::format("more runs than the limit of {}", kMaxMatrixCells));

    for (const Choice& choice : axis.choices) {
      if (choice.label.empty()) choice.value.fail("a run cannot have an empty label");
      if (!axis.byLabel.emplace(choice.label, axis.byLabel.size()).second) {
        choice.value.fail("this value is in the axis twice");
      }
    }
  }
}

const Matrix::Choice& Matrix::Axis::choiceFor(const JsonValue& value) const {
  const auto labelled = byLabel.find(isPath ? labelOf(name, value) : withoutSlashes(value.string()));
  if (labelled != byLabel.end()) return choices[labelled->second];
  // 2.0 is the value 2 under another label.
  const auto equal =
      std::ranges::find_if(choices, [&](const Choice& one) { return one.value.raw() == value.raw(); });
  // A condition that never holds would switch its check off unnoticed.
  if (equal == choices.end()) value.fail(fmt::format("the axis \"{}\" has no such value", name));
  return *equal;
}

std::vector<const Matrix::Choice*> Matrix::choicesOf(std::size_t index) const {
  std::vector<const Choice*> chosen;
  for (const Axis& axis : axes_) {
    chosen.push_back(&axis.choices[index % axis.choices.size()]);
    index /= axis.choices.size();
  }
  return chosen;
}

std::string Matrix::label(std::size_t index) const {
  std::vector<std::string> labels;
  for (const Choice* choice : choicesOf(index)) labels.push_back(choice->label);
  return joined(labels, ",");
}

bool Matrix::applies(const JsonValue& when, const std::vector<const Choice*>& chosen) const {
  std::vector<std::string_view> names;
  for (const Axis& axis : axes_) names.push_back(axis.name);
  bool all = true;
  for (const auto& [name, wanted] : when.members()) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) when.fail(unknownWord("axis", name, names));
    bool any = false;
    for (const JsonValue& value : wanted.isArray() ? wanted.items() : std::vector{wanted}) {
      any |= &axes_[index].choiceFor(value) == chosen[index];
    }
    all &= any;
  }
  return all;
}

void Matrix::resolveConditions(const JsonValue& list, const std::vector<const Choice*>& chosen,
                               Json& copy) const {
  const std::vector<JsonValue> items = list.items();
  for (std::size_t index = 0; index < items.size(); ++index) {
    const auto when = items[index].find("when");
    if (when && !when->isBoolean()) copy[index]["when"] = applies(*when, chosen);
  }
}

JsonDocument Matrix::cell(std::size_t index) const {
  if (axes_.empty()) return document_;
  const JsonValue root = document_.root();
  Json content = Json::object();
  for (const auto& [key, value] : root.members()) {
    if (key != "matrix") content[std::string(key)] = value.raw();
  }
  const std::vector<const Choice*> chosen = choicesOf(index);
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    const JsonValue& value = chosen[axis]->value;
    if (axes_[axis].isPath) {
      follow(content, axes_[axis].name, value) = value.raw();
    } else {
      applySettings(value, content);
    }
  }
  for (const char* key : kCheckLists) {
    if (!content.contains(key)) continue;
    const JsonDocument list(Json{{key, content[key]}}, root.file());
    resolveConditions(list.root().at(key), chosen, content[key]);
  }
  return {std::move(content), root.file()};
}

JsonDocument withSettings(const JsonDocument& document, const JsonValue& settings) {
  Json content = document.root().raw();
  applySettings(settings, content);
  return {std::move(content), document.root().file()};
}

}  // namespace framegate

#include "harness/scene/assignment.hpp"

#include <algorithm>
#include <cmath>

#include "harness/scene/fields.hpp"
#include "harness/scene/name_range.hpp"

namespace framegate {
namespace {

PropertyValue readPropertyValue(const JsonValue& value) {
  if (value.isBoolean()) return value.boolean();
  if (value.isNumber()) return value.number();
  if (value.isNull()) return {};
  return value.string();
}

}  // namespace

Assignment::Assignment(const NodeProperty& property, const JsonValue& value, SceneReading& reading)
    : name_(property.name), property_(&property) {
  const std::vector<JsonValue> items = readMode(value);
  const bool listed = mode_ == Mode::Cycle || mode_ == Mode::Pick;
  for (const JsonValue& item : items) {
    if (listed && name_ == "image") {
      if (const auto range = item.attribute([&] { return expandNameRange(item.string()); })) {
        for (const NumberedName& each : *range)
          fields_.emplace_back(spriteImageNamed(each.name, item, reading));
        continue;
      }
    }
    // A step may be negative where the value itself may not.
    NodeProperty limits = property;
    if (mode_ == Mode::Step && !fields_.empty()) limits.lowest = -limits.highest;
    fields_.push_back(readField(limits, item, reading));
  }
  even_ = name_ == "scale" && items.front().isNumber() && items.back().isNumber();
  const bool numeric =
      std::holds_alternative<double>(fields_[0]) || std::holds_alternative<glm::dvec2>(fields_[0]);
  if (varies() && !listed && !numeric) value.fail("only numbers have a range; use \"cycle\" or \"pick\"");
}

Assignment::Assignment(std::string_view property, const Content& prototype, const JsonValue& value)
    : name_(property) {
  const std::unique_ptr<Content> trial = prototype.clone();
  for (const JsonValue& item : readMode(value)) {
    const bool ranged = mode_ == Mode::Random || mode_ == Mode::Step;
    values_.push_back(ranged ? item.number() : readPropertyValue(item));
    if (mode_ != Mode::Step || values_.size() == 1)
      item.attribute([&] { trial->set(name_, values_.back()); });
  }
}

std::vector<JsonValue> Assignment::readMode(const JsonValue& value) {
  if (!value.isObject()) return {value};
  if (const auto range = value.find("random")) {
    value.allowKeys({"random", "whole"});
    mode_ = Mode::Random;
    whole_ = value.booleanOr("whole", false);
    return range->items(2);
  }
  if (const auto step = value.find("step")) {
    value.allowKeys({"from", "step", "each"});
    mode_ = Mode::Step;
    each_ = static_cast<std::size_t>(value.integerOr("each", 1, 1));
    return {value.at("from"), *step};
  }
  value.allowKeys({"cycle", "each", "pick", "random", "from", "step"});
  mode_ = value.find("pick") ? Mode::Pick : Mode::Cycle;
  const std::string_view key = mode_ == Mode::Pick ? "pick" : "cycle";
  const JsonValue list = value.at(key);
  value.allowKeys({key, "each"});
  each_ = static_cast<std::size_t>(value.integerOr("each", 1, 1));
  std::vector<JsonValue> items = list.isString() ? std::vector{list} : list.items();
  if (items.empty()) list.fail("the list is empty");
  return items;
}

std::size_t Assignment::itemFor(std::size_t index, std::size_t count, Random& random) const {
  return mode_ == Mode::Pick ? random.next() % count : index / each_ % count;
}

double Assignment::numberFor(double first, double second, std::size_t index, Random& random) const {
  if (mode_ == Mode::Step) {
    const std::size_t steps = index / each_;
    const double stepped = first + second * static_cast<double>(steps);
    return property_ ? std::clamp(stepped, property_->lowest, property_->highest) : stepped;
  }
  const double drawn = random.uniform(first, second);
  return whole_ ? std::floor(drawn) : drawn;
}

Field Assignment::field(std::size_t index, Random& random) const {
  if (mode_ == Mode::Constant) return fields_[0];
  if (mode_ == Mode::Cycle || mode_ == Mode::Pick) return fields_[itemFor(index, fields_.size(), random)];
  if (const auto* number = std::get_if<double>(fields_.data())) {
    return numberFor(*number, std::get<double>(fields_[1]), index, random);
  }
  const auto first = std::get<glm::dvec2>(fields_[0]);
  const auto second = std::get<glm::dvec2>(fields_[1]);
  const double x = numberFor(first.x, second.x, index, random);
  return glm::dvec2(x, even_ ? x : numberFor(first.y, second.y, index, random));
}

void Assignment::applyTo(Content& content, std::size_t index, Random& random) const {
  if (mode_ == Mode::Random || mode_ == Mode::Step) {
    content.set(name_, numberFor(std::get<double>(values_[0]), std::get<double>(values_[1]), index, random));
  } else {
    content.set(name_, values_[itemFor(index, values_.size(), random)]);
  }
}

}  // namespace framegate

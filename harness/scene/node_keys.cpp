#include "harness/scene/node_keys.hpp"

namespace framegate {
namespace {

bool isCycle(const JsonValue& value) {
  return value.isObject() && value.find("cycle") && value.at("cycle").isArray();
}

}  // namespace

bool NodeKeys::cycles(std::string_view key) const {
  const auto value = node_.find(key);
  return value && isCycle(*value);
}

const NodeKeys::Cycle& NodeKeys::cycleOf(const JsonValue& value) const {
  if (const auto known = cycles_.find(&value.raw()); known != cycles_.end()) return known->second;
  value.allowKeys({"cycle", "each"});
  Cycle cycle{value.at("cycle").items(), static_cast<std::size_t>(value.integerOr("each", 1, 1))};
  if (cycle.items.empty()) value.at("cycle").fail("the list is empty");
  return cycles_[&value.raw()] = std::move(cycle);
}

std::optional<JsonValue> NodeKeys::find(std::string_view key) const {
  const auto value = node_.find(key);
  if (!value || !isCycle(*value)) return value;
  const Cycle& cycle = cycleOf(*value);
  return cycle.items[copy_ / cycle.each % cycle.items.size()];
}

JsonValue NodeKeys::at(std::string_view key) const {
  const auto value = find(key);
  return value ? *value : node_.at(key);
}

}  // namespace framegate

#pragma once

#include <map>

#include "engine/core/json.hpp"

namespace framegate {

/// The keys of one copy of a node. Where a key holds `{"cycle": [...], "each": n}`, this gives the copy's
/// item.
class NodeKeys {
 public:
  explicit NodeKeys(const JsonValue& node, std::size_t copy = 0) : node_(node), copy_(copy) {}

  /// Cheaper than new keys for each copy, since a cycle is read only once.
  void moveToCopy(std::size_t copy) { copy_ = copy; }

  bool cycles(std::string_view key) const;
  std::optional<JsonValue> find(std::string_view key) const;
  JsonValue at(std::string_view key) const;
  /// The node as written.
  const JsonValue& json() const { return node_; }

 private:
  struct Cycle {
    std::vector<JsonValue> items;
    std::size_t each = 1;
  };

  const Cycle& cycleOf(const JsonValue& value) const;

  JsonValue node_;
  std::size_t copy_;
  mutable std::map<const Json*, Cycle> cycles_;
};

}  // namespace framegate

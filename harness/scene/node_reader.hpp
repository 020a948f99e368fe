#pragma once

#include "harness/scene/scene_spec.hpp"

namespace framegate {

/// Reads nodes, expands their repeats and labels them.
class NodeReader {
 public:
  explicit NodeReader(SceneReading& reading) : reading_(reading) {}

  /// `place` is where the list lies in the file, such as "world".
  std::vector<Prefab> readList(const JsonValue& list, const std::string& place);
  /// One node without a repeat, to be spawned any number of times.
  Blueprint readBlueprint(const JsonValue& node, const std::string& place, std::string_view defaultName);
  /// The `camera` key, on top of `camera`.
  Node readMainCamera(const JsonValue& keys, Node camera);

  /// The cameras with a `follow` key that were read since the last call, each with its label.
  std::vector<std::pair<JsonValue, std::uint32_t>> takeFollowers() { return std::exchange(followers_, {}); }

 private:
  struct Kind;

  Kind kindOf(const JsonValue& node);
  void readCopies(const JsonValue& node, const std::string& place, std::vector<Prefab>& into);
  Blueprint read(const JsonValue& node, const Kind& kind, NodeLabel label);
  std::vector<Assignment> readProperties(const JsonValue& node, const Kind& kind, Node& into);
  /// For a copy whose content differs from the first's, since a key of it cycles.
  void readOwnContent(const NodeKeys& copy, const Kind& kind, Prefab& into);
  void count(std::size_t nodes, const JsonValue& blame);

  SceneReading& reading_;
  std::vector<std::pair<JsonValue, std::uint32_t>> followers_;
  std::size_t nodes_ = 0;
  std::size_t contentItems_ = 0;
};

}  // namespace framegate

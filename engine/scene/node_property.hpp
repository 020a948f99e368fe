#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/scene/node.hpp"

namespace framegate {

/// Coordinates and sizes stay where a float still tells one pixel from the next.
inline constexpr double kMaxCoordinate = 1e7;

struct SpriteImage {
  ImageId id = ImageId::None;
  glm::vec2 size{0, 0};
  bool operator==(const SpriteImage&) const = default;
};

using Field =
    std::variant<bool, double, glm::dvec2, glm::vec4, Color, BlendMode, Body, SpriteImage, EffectChain>;

/// A field of Node by name, for files, tweens and pools. `set` takes the alternative that `get` gives.
struct NodeProperty {
  std::string_view name;
  Field (*get)(const Node& node);
  void (*set)(Node& node, const Field& value);
  double lowest = -kMaxCoordinate;
  double highest = kMaxCoordinate;
};

/// The properties that a node of this look has.
std::span<const NodeProperty> nodeProperties(Look look);
std::vector<std::string_view> nodePropertyNames(Look look);
const NodeProperty* findNodeProperty(Look look, std::string_view name);

/// Numbers, pairs and colours have values in between.
bool canInterpolate(const Field& value);
Field interpolate(const Field& from, const Field& to, double share);

}  // namespace framegate

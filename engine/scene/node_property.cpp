#include "engine/scene/node_property.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <vector>

namespace framegate {
namespace {

using Properties = std::vector<NodeProperty>;

/// An infinite map can lie this far out, although a float no longer holds every pixel there.
constexpr double kMaxPosition = 1e9;
constexpr double kMaxScale = 1e4;
constexpr double kMinZoom = 1e-3;
constexpr double kMaxLifeMs = 1e7;

/// The alternative of Field that holds a T.
template <typename T>
using FieldFor = std::conditional_t<std::is_same_v<T, float>, double,
                                    std::conditional_t<std::is_same_v<T, glm::vec2>, glm::dvec2, T>>;

template <auto Member>
NodeProperty whole(std::string_view name, double lowest = -kMaxCoordinate, double highest = kMaxCoordinate) {
  using T = std::remove_cvref_t<decltype(Node{}.*Member)>;
  return {name, [](const Node& node) -> Field { return FieldFor<T>(node.*Member); },
          [](Node& node, const Field& value) { node.*Member = T(std::get<FieldFor<T>>(value)); }, lowest,
          highest};
}

template <auto Member, int Axis>
NodeProperty component(std::string_view name, double lowest = -kMaxCoordinate,
                       double highest = kMaxCoordinate) {
  using T = std::remove_cvref_t<decltype((Node{}.*Member).x)>;
  return {name, [](const Node& node) -> Field { return double{(node.*Member)[Axis]}; },
          [](Node& node, const Field& value) { (node.*Member)[Axis] = T(std::get<double>(value)); }, lowest,
          highest};
}

template <int Axis>
NodeProperty scaleComponent(std::string_view name) {
  return {name, [](const Node& node) -> Field { return double{node.transform.scale()[Axis]}; },
          [](Node& node, const Field& value) {
            glm::vec2 scale = node.transform.scale();
            scale[Axis] = static_cast<float>(std::get<double>(value));
            node.transform.setScale(scale);
          },
          -kMaxScale, kMaxScale};
}

Properties joined(Properties first, const Properties& second) {
  first.append_range(second);
  return first;
}

Properties ofAnyNode() {
  return {component<&Node::position, 0>("x", -kMaxPosition, kMaxPosition),
          component<&Node::position, 1>("y", -kMaxPosition, kMaxPosition),
          whole<&Node::z>("z"),
          whole<&Node::velocity>("velocity"),
          component<&Node::velocity, 0>("velocityX"),
          component<&Node::velocity, 1>("velocityY"),
          whole<&Node::effects>("effects"),
          whole<&Node::visible>("visible"),
          whole<&Node::updateWhenPaused>("updateWhenPaused"),
          whole<&Node::persistent>("persistent")};
}

Properties ofDrawnNode() {
  return joined(
      ofAnyNode(),
      {whole<&Node::anchor>("anchor", -kMaxScale, kMaxScale),
       {"scale", [](const Node& node) -> Field { return glm::dvec2(node.transform.scale()); },
        [](Node& node, const Field& value) { node.transform.setScale(std::get<glm::dvec2>(value)); },
        -kMaxScale, kMaxScale},
       scaleComponent<0>("scaleX"),
       scaleComponent<1>("scaleY"),
       {"rotation", [](const Node& node) -> Field { return double{node.transform.rotation()}; },
        [](Node& node, const Field& value) {
          node.transform.setRotation(static_cast<float>(std::get<double>(value)));
        }},
       whole<&Node::spin>("spin"),
       whole<&Node::alpha>("alpha", 0, 1),
       whole<&Node::blend>("blend"),
       whole<&Node::clip>("clip"),
       whole<&Node::floating>("floating"),
       whole<&Node::isRenderable>("isRenderable"),
       whole<&Node::alwaysUpdate>("alwaysUpdate"),
       whole<&Node::alwaysRedraw>("alwaysRedraw"),
       whole<&Node::lifeMs>("lifeMs", 0, kMaxLifeMs),
       whole<&Node::body>("body")});
}

Properties ofSizedNode() {
  return joined(ofDrawnNode(),
                {component<&Node::size, 0>("width", 0), component<&Node::size, 1>("height", 0)});
}

Properties ofPicture() {
  return joined(ofDrawnNode(),
                {whole<&Node::color>("tint"), whole<&Node::flipX>("flipX"), whole<&Node::flipY>("flipY")});
}

Properties propertiesOf(Look look) {
  switch (look) {
    case Look::Container: return joined(ofSizedNode(), {whole<&Node::bake>("bake")});
    case Look::Sprite:
      return joined(ofPicture(),
                    {{"image", [](const Node& node) -> Field { return SpriteImage{node.image, node.size}; },
                      [](Node& node, const Field& value) {
                        node.image = std::get<SpriteImage>(value).id;
                        node.size = std::get<SpriteImage>(value).size;
                      }}});
    case Look::Rect:
    case Look::Ellipse:
      return joined(ofSizedNode(), {whole<&Node::color>("color"), whole<&Node::stroke>("stroke", 0)});
    case Look::ColorLayer: return joined(ofDrawnNode(), {whole<&Node::color>("color")});
    case Look::Camera:
      return joined(ofAnyNode(),
                    {{"zoom", [](const Node& node) -> Field { return double{node.transform.scale().x}; },
                      [](Node& node, const Field& value) {
                        node.transform.setScale(glm::dvec2(std::get<double>(value)));
                      },
                      kMinZoom, kMaxScale},
                     whole<&Node::clip>("viewport"),
                     whole<&Node::color>("background")});
    case Look::Content: break;
  }
  return ofPicture();
}

}  // namespace

std::span<const NodeProperty> nodeProperties(Look look) {
  static const auto byLook = [] {
    std::array<Properties, static_cast<std::size_t>(Look::Content) + 1> all;
    for (std::size_t index = 0; index < all.size(); ++index)
      all[index] = propertiesOf(static_cast<Look>(index));
    return all;
  }();
  return byLook[static_cast<std::size_t>(look)];
}

std::vector<std::string_view> nodePropertyNames(Look look) {
  std::vector<std::string_view> names;
  for (const NodeProperty& property : nodeProperties(look)) names.push_back(property.name);
  return names;
}

const NodeProperty* findNodeProperty(Look look, std::string_view name) {
  for (const NodeProperty& property : nodeProperties(look)) {
    if (property.name == name) return &property;
  }
  return nullptr;
}

bool canInterpolate(const Field& value) {
  return std::holds_alternative<double>(value) || std::holds_alternative<glm::dvec2>(value) ||
         std::holds_alternative<Color>(value);
}

Field interpolate(const Field& from, const Field& to, double share) {
  if (const auto* number = std::get_if<double>(&from)) return std::lerp(*number, std::get<double>(to), share);
  if (const auto* pair = std::get_if<glm::dvec2>(&from)) {
    const auto end = std::get<glm::dvec2>(to);
    return glm::dvec2(std::lerp(pair->x, end.x, share), std::lerp(pair->y, end.y, share));
  }
  const auto channel = [&](std::uint8_t Color::* member) {
    const double level = std::lerp(std::get<Color>(from).*member, std::get<Color>(to).*member, share);
    return static_cast<std::uint8_t>(std::lround(std::clamp(level, 0.0, 255.0)));
  };
  return Color{channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

}  // namespace framegate

#include "harness/scene/node_reader.hpp"

#include <algorithm>

#include "engine/core/spelling.hpp"
#include "engine/scene/scene.hpp"
#include "harness/scene/fields.hpp"

namespace framegate {

struct NodeReader::Kind {
  std::string_view type;
  Look look = Look::Content;
  const NodeKind* content = nullptr;

  /// Keys that are no property, and so are read one by one.
  std::vector<std::string_view> ownKeys() const {
    std::vector<std::string_view> keys{"type", "name", "repeat", "unsubscribeOn"};
    if (look == Look::Container) keys.emplace_back("children");
    if (look == Look::Camera) keys.insert(keys.end(), {"follow", "damping", "wholePixels"});
    if (content) keys.append_range(content->keys);
    return keys;
  }
};

namespace {

/// By Look.
constexpr std::array<std::string_view, 6> kPlainTypes{"container", "sprite",     "rect",
                                                      "ellipse",   "colorLayer", "camera"};
constexpr std::array<std::string_view, 3> kUnsubscribeNames{"never", "deactivate", "destroy"};
constexpr std::size_t kMaxInlineEffectCopies = 1024;

struct Repeat {
  std::size_t count = 1;
  std::size_t columns = 0;  ///< 0 is a single row.
  glm::dvec2 spacing{0, 0};

  glm::dvec2 offsetOf(std::size_t copy) const {
    return columns == 0 ? spacing * static_cast<double>(copy)
                        : spacing * glm::dvec2(copy % columns, copy / columns);
  }
};

Repeat readRepeat(const JsonValue& value) {
  const auto readCount = [](const JsonValue& count, int lowest) {
    return static_cast<std::size_t>(count.integer(lowest, kMaxNodes));
  };
  if (!value.isObject()) return {readCount(value, 0)};
  value.allowKeys({"count", "columns", "grid", "spacing", "seed"});
  Repeat repeat;
  if (const auto grid = value.find("grid")) {
    if (value.find("count") || value.find("columns"))
      grid->fail("a grid sets both the count and the columns");
    const std::vector<JsonValue> sides = grid->items(2);
    repeat.columns = readCount(sides[0], 1);
    repeat.count = repeat.columns * readCount(sides[1], 1);
  } else {
    repeat.count = readCount(value.at("count"), 0);
    if (const auto columns = value.find("columns")) repeat.columns = readCount(*columns, 1);
  }
  if (repeat.columns > 0 || value.find("spacing")) {
    repeat.spacing = readPair(value.at("spacing"), -kMaxCoordinate, kMaxCoordinate);
  }
  return repeat;
}

std::size_t nodesIn(const Prefab& prefab) {
  std::size_t nodes = 1 + prefab.objects.size();
  for (const Prefab& child : prefab.children) nodes += nodesIn(child);
  return nodes;
}

std::optional<JsonValue> cyclingKey(const JsonValue& node, const NodeKind* kind) {
  if (!kind) return std::nullopt;
  for (const std::string_view key : kind->keys) {
    if (NodeKeys(node).cycles(key)) return node.at(key);
  }
  return std::nullopt;
}

bool hasInlineEffects(const JsonValue& node) {
  const auto effects = node.find("effects");
  if (!effects || !effects->isArray()) return false;
  const std::vector<JsonValue> items = effects->items();
  return std::ranges::any_of(items, [](const JsonValue& item) { return item.isObject(); });
}

void requireKeys(const JsonValue& node, Look look, bool baked) {
  if (look == Look::Sprite) node.at("image");
  if (look == Look::Rect || look == Look::Ellipse || baked) {
    node.at("width");
    node.at("height");
  }
}

}  // namespace

NodeReader::Kind NodeReader::kindOf(const JsonValue& node) {
  const JsonValue type = node.at("type");
  for (const NodeKind& kind : nodeKinds()) {
    if (kind.type == type.string() && (!kind.claims || kind.claims(NodeKeys(node), reading_))) {
      return {kind.type, Look::Content, &kind};
    }
  }
  const auto plain = std::ranges::find(kPlainTypes, type.string());
  if (plain != kPlainTypes.end()) return {*plain, static_cast<Look>(plain - kPlainTypes.begin())};

  std::vector<std::string_view> types(kPlainTypes.begin(), kPlainTypes.end());
  for (const NodeKind& kind : nodeKinds()) {
    if (!std::ranges::contains(types, kind.type)) types.push_back(kind.type);
  }
  type.fail(unknownWord("node type", type.string(), types));
}

std::vector<Prefab> NodeReader::readList(const JsonValue& list, const std::string& place) {
  const std::vector<JsonValue> items = list.items();
  std::vector<Prefab> prefabs;
  prefabs.reserve(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    items[index].attribute([&] { readCopies(items[index], fmt::format("{}[{}]", place, index), prefabs); });
  }
  return prefabs;
}

void NodeReader::readCopies(const JsonValue& node, const std::string& place, std::vector<Prefab>& into) {
  const auto repeatKey = node.find("repeat");
  const Repeat repeat = repeatKey ? readRepeat(*repeatKey) : Repeat{};
  count(repeat.count, repeatKey.value_or(node));
  const Kind kind = kindOf(node);
  const auto tags = static_cast<std::uint32_t>(std::max<std::size_t>(repeat.count, 1));
  const Blueprint first = read(node, kind, {.place = place, .name = node.stringOr("name"), .copies = tags});
  count((tags - 1) * (nodesIn(first.prefab) - 1), repeatKey.value_or(node));

  const bool contentCycles = cyclingKey(node, kind.content).has_value();
  const bool ownEffects = hasInlineEffects(node);
  if (ownEffects && repeat.count > kMaxInlineEffectCopies) {
    fail("each copy links its own inline effects, so the limit is {} copies", kMaxInlineEffectCopies);
  }
  Random random(repeatKey || !first.varying.empty() ? reading_.seedOf(repeatKey.value_or(node)) : 0);
  if (into.size() + repeat.count > into.capacity())
    into.reserve(std::max(into.size() + repeat.count, into.size() * 2));
  NodeKeys keys(node);
  for (std::size_t copy = 0; copy < repeat.count; ++copy) {
    Prefab& prefab = into.emplace_back(first.prefab);
    if (copy > 0 && contentCycles) {
      keys.moveToCopy(copy);
      readOwnContent(keys, kind, prefab);
    }
    if (copy > 0 && ownEffects) {
      const NodeProperty& effects = *findNodeProperty(kind.look, "effects");
      effects.set(prefab.node, readField(effects, node.at("effects"), reading_));
    }
    for (const Assignment& assignment : first.varying) assignment.applyTo(prefab.node, copy, random);
    prefab.node.position += repeat.offsetOf(copy);
    prefab.node.tag += static_cast<NodeTag>(copy);
  }
}

Blueprint NodeReader::readBlueprint(const JsonValue& node, const std::string& place,
                                    std::string_view defaultName) {
  if (const auto repeat = node.find("repeat")) repeat->fail("a spawn has a \"count\" instead");
  if (const auto follow = node.find("follow"))
    follow->fail("a spawned camera follows through the action \"follow\"");
  return node.attribute([&] {
    const Kind kind = kindOf(node);
    if (const auto cycle = cyclingKey(node, kind.content))
      cycle->fail("vary this key in the spawn action instead");
    return read(node, kind, {.place = place, .name = node.stringOr("name", defaultName)});
  });
}

Blueprint NodeReader::read(const JsonValue& node, const Kind& kind, NodeLabel label) {
  Blueprint blueprint;
  Prefab& prefab = blueprint.prefab;
  prefab.node = kind.look == Look::Camera ? cameraNode() : Node{.look = kind.look};
  blueprint.varying = readProperties(node, kind, prefab.node);
  requireKeys(node, kind.look, prefab.node.bake);
  if (kind.content) kind.content->read(NodeKeys(node), reading_, prefab);

  label.type = kind.type;
  label.look = kind.look;
  label.source = node;
  label.content = prefab.content;
  if (const auto event = node.find("unsubscribeOn")) {
    label.unsubscribe = event->choice<Unsubscribe>("event", kUnsubscribeNames);
  }
  const std::string place = label.place;
  NodeLabels& labels = reading_.spec().labels;
  blueprint.label = labels.add(std::move(label));
  prefab.node.tag = labels[blueprint.label].firstTag;
  if (kind.look == Look::Camera && node.find("follow")) followers_.emplace_back(node, blueprint.label);
  if (const auto children = node.find("children")) prefab.children = readList(*children, place + ".children");
  return blueprint;
}

std::vector<Assignment> NodeReader::readProperties(const JsonValue& node, const Kind& kind, Node& into) {
  std::vector<std::string_view> keys = kind.ownKeys();
  std::vector<Assignment> varying;
  for (const auto& [key, value] : node.members()) {
    if (std::ranges::contains(keys, key)) continue;
    const NodeProperty* property = findNodeProperty(kind.look, key);
    if (!property) {
      std::ranges::copy(nodePropertyNames(kind.look), std::back_inserter(keys));
      node.fail(unknownWord("key", key, keys));
    }
    if (value.isObject()) {
      varying.emplace_back(*property, value, reading_);
    } else {
      property->set(into, readField(*property, value, reading_));
    }
  }
  return varying;
}

void NodeReader::readOwnContent(const NodeKeys& copy, const Kind& kind, Prefab& into) {
  into.objects.clear();
  kind.content->read(copy, reading_, into);
  // The scene checks this too, but only after every copy has a prototype in memory.
  contentItems_ += into.content->mostItems();
  if (contentItems_ > kMaxContentItems) {
    fail("the copies could draw more than the limit of {} particles, glyphs and tiles", kMaxContentItems);
  }
}

Node NodeReader::readMainCamera(const JsonValue& keys, Node camera) {
  for (const std::string_view key : {"type", "name", "repeat", "unsubscribeOn"}) {
    if (const auto value = keys.find(key)) value->fail("the main camera has no such key");
  }
  if (!readProperties(keys, {"camera", Look::Camera}, camera).empty())
    keys.fail("the camera's keys cannot vary");
  if (keys.find("follow")) followers_.emplace_back(keys, 0);
  return camera;
}

void NodeReader::count(std::size_t nodes, const JsonValue& blame) {
  nodes_ += nodes;
  if (nodes_ > kMaxNodes)
    blame.fail(fmt::format("this makes {} nodes, past the limit of {}", nodes_, kMaxNodes));
}

}  // namespace framegate

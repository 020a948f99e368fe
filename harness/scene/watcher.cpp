#include "harness/scene/watcher.hpp"

#include "engine/core/spelling.hpp"
#include "harness/scene/fields.hpp"

namespace framegate {
namespace {

using Watchers = std::vector<std::pair<std::string_view, Watcher>>;

template <typename Number>
PropertyValue number(Number value) {
  return static_cast<double>(value);
}

Watchers ofApp(Playback& playback) {
  GameLoop& loop = playback.loop();
  return {{"state", [&] { return loop.state() ? number(static_cast<int>(*loop.state())) : PropertyValue{}; }},
          {"stage", [&] { return playback.stage() ? playback.stage()->name : PropertyValue{}; }},
          {"paused", [&] { return loop.paused(); }},
          {"displayHz", [&] { return loop.pacer().displayHz(); }},
          {"canvasWidth", [&] { return number(loop.layout().layout.canvas.width); }},
          {"canvasHeight", [&] { return number(loop.layout().layout.canvas.height); }},
          {"presentedWidth", [&] { return number(loop.layout().layout.presented.width); }},
          {"presentedHeight", [&] { return number(loop.layout().layout.presented.height); }}};
}

Watchers ofNodes(const Selection& selection, Playback& playback) {
  Scene& scene = playback.scene();
  const Roster::Group& group = playback.roster().group(selection);
  const auto ofNewest = [&](auto read) -> Watcher {
    return [&playback, selection, read]() -> PropertyValue {
      const auto node = playback.roster().newest(selection);
      return node ? read(*node) : PropertyValue{};
    };
  };

  Watchers watchers;
  const NodeLabel& label = playback.spec().labels[selection.group];
  for (const std::string_view name : label.contentProperties()) {
    watchers.emplace_back(
        name, ofNewest([&scene, name](NodeId node) { return scene.object(node).content->get(name); }));
  }
  for (const NodeProperty& property : nodeProperties(label.look)) {
    watchers.emplace_back(property.name, ofNewest([&](NodeId node) {
                            return toPropertyValue(property.get(scene.node(node)), playback.spec());
                          }));
  }
  const Watchers others{
      {"updates", ofNewest([&](NodeId node) { return number(scene.updatesOf(node)); })},
      {"inView", ofNewest([&](NodeId node) { return PropertyValue(scene.inView(node)); })},
      {"shear", ofNewest([&](NodeId node) { return number(scene.node(node).transform.shear()); })},
      {"instance", ofNewest([&](NodeId node) { return number(scene.object(node).instance); })},
      {"collisions", ofNewest([&](NodeId node) { return number(scene.object(node).collisions); })},
      {"count",
       [&, selection] {
         return number(selection.copy ? playback.roster().newest(selection).has_value() : group.count);
       }},
      {"activations", [&] { return number(group.events.activations); }},
      {"deactivations", [&] { return number(group.events.deactivations); }},
      {"destroys", [&] { return number(group.events.destroys); }},
      {"handlers", [&] { return number(group.events.handlers); }},
      {"removalErrors", [&] { return number(group.events.removalErrors); }}};
  watchers.append_range(others);
  return watchers;
}

}  // namespace

Watcher watcherFor(std::string_view node, std::string_view property, Playback& playback) {
  std::vector<std::string_view> names;
  for (auto& [name, watcher] :
       node == kAppName ? ofApp(playback) : ofNodes(playback.spec().labels.select(node), playback)) {
    if (name == property) return std::move(watcher);
    names.push_back(name);
  }
  throw Error(unknownWord(fmt::format("property of \"{}\"", node), property, names));
}

}  // namespace framegate

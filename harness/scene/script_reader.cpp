#include "harness/scene/script_reader.hpp"

#include <algorithm>

#include "engine/core/spelling.hpp"
#include "harness/scene/playback.hpp"

namespace framegate {
namespace {

constexpr std::array<std::string_view, 7> kTimingKeys{"at",      "every", "until", "afterMs",
                                                      "everyMs", "clock", "times"};
constexpr std::array<std::string_view, 2> kClockNames{"game", "wall"};
constexpr double kMaxMs = 1e9;

const ActionKind& kindOf(const JsonValue& entry) {
  std::vector<std::string_view> verbs;
  std::string_view stranger;
  for (const auto& member : entry.members()) {
    for (const ActionKind& kind : actionKinds()) {
      if (kind.verb == member.first) return kind;
    }
    if (stranger.empty() && !std::ranges::contains(kTimingKeys, member.first)) stranger = member.first;
  }
  for (const ActionKind& kind : actionKinds()) verbs.push_back(kind.verb);
  verbs.emplace_back("do");
  entry.fail(stranger.empty() ? "the entry has no action" : unknownWord("action", stranger, verbs));
}

std::vector<std::string_view> keysOf(const ActionKind& kind) {
  std::vector<std::string_view> keys = kind.options;
  keys.push_back(kind.verb);
  keys.append_range(kTimingKeys);
  return keys;
}

/// The entry itself, or the list under its `do`.
std::vector<JsonValue> actionsIn(const JsonValue& entry) {
  const auto list = entry.find("do");
  if (!list) return {entry};
  std::vector<std::string_view> keys(kTimingKeys.begin(), kTimingKeys.end());
  keys.emplace_back("do");
  entry.allowKeys(keys);
  for (const JsonValue& action : list->items()) {
    for (const std::string_view key : keys) {
      if (const auto nested = action.find(key))
        nested->fail("the actions under \"do\" run at their entry's time");
    }
  }
  return list->items();
}

void refuse(const JsonValue& entry, std::initializer_list<std::string_view> keys, std::string_view cause) {
  for (const std::string_view key : keys) {
    if (const auto value = entry.find(key)) value->fail(cause);
  }
}

ScriptEntry readTiming(const JsonValue& entry, int frames) {
  ScriptEntry timing;
  if (entry.find("afterMs") || entry.find("everyMs")) {
    refuse(entry, {"at", "every", "until"}, "an entry counts frames or milliseconds, not both");
    const auto clock = entry.find("clock");
    timing.clock =
        clock && clock->choice<int>("clock", kClockNames) == 1 ? ScriptClock::Wall : ScriptClock::Game;
    timing.interval = entry.numberOr("everyMs", 0, 1, kMaxMs);
    timing.first = entry.numberOr("afterMs", timing.interval, 0, kMaxMs);
  } else {
    refuse(entry, {"clock"}, "only \"afterMs\" and \"everyMs\" have a clock");
    if (!entry.find("at") && !entry.find("every")) {
      entry.fail("the entry needs a time: \"at\", \"every\", \"afterMs\" or \"everyMs\"");
    }
    const int first = entry.integerOr("at", 1, 1);
    if (first > frames)
      entry.at("at").fail(fmt::format("frame {} is outside the run of {} frames", first, frames));
    const int interval = entry.integerOr("every", 0, 1);
    timing.first = first;
    timing.interval = interval;
    if (const auto until = entry.find("until"); until && interval > 0) {
      refuse(entry, {"times"}, "an entry ends by \"until\" or by \"times\", not both");
      timing.times = (until->integer(first) - first) / interval + 1;
    }
  }
  if (timing.interval == 0) refuse(entry, {"until", "times"}, "this needs \"every\" or \"everyMs\"");
  if (const auto times = entry.find("times")) timing.times = times->integer(1);
  return timing;
}

Action readAction(const JsonValue& entry, SceneReading& reading) {
  const ActionKind& kind = kindOf(entry);
  if (!kind.takesProperties) entry.allowKeys(keysOf(kind));
  return [entry, action = entry.attribute([&] { return kind.read(entry, reading); })](Playback& playback) {
    playback.perform(entry, [&] { action(playback); });
  };
}

}  // namespace

void readSpawnedNodes(const JsonValue& script, const std::string& place, NodeReader& nodes, SceneSpec& spec) {
  const std::vector<JsonValue> entries = script.items();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const std::vector<JsonValue> actions = actionsIn(entries[index]);
    for (std::size_t step = 0; step < actions.size(); ++step) {
      const auto node = actions[step].find("spawn");
      if (!node || !node->isObject()) continue;
      const std::string within = entries[index].find("do") ? fmt::format(".do[{}]", step) : "";
      spec.blueprints[&node->raw()] =
          nodes.readBlueprint(*node, fmt::format("{}[{}]{}.spawn", place, index, within), "");
    }
  }
}

std::vector<ScriptEntry> readScript(const JsonValue& script, int frames, SceneReading& reading) {
  std::vector<ScriptEntry> entries;
  for (const JsonValue& entry : script.items()) {
    std::vector<Action> actions;
    for (const JsonValue& action : actionsIn(entry)) actions.push_back(readAction(action, reading));
    entries.push_back(readTiming(entry, frames));
    entries.back().actions = std::move(actions);
  }
  return entries;
}

Selection readSelection(const JsonValue& name, SceneReading& reading) {
  return name.attribute([&] { return reading.spec().labels.select(name.string()); });
}

std::vector<Assignment> readAssignments(const JsonValue& entry, const NodeLabel& label,
                                        SceneReading& reading) {
  std::vector<std::string_view> keys = keysOf(kindOf(entry));
  const auto ofContent = label.contentProperties();
  std::vector<Assignment> assignments;
  for (const auto& [key, value] : entry.members()) {
    if (std::ranges::contains(keys, key)) continue;
    if (const auto own = std::ranges::find(ofContent, key); own != ofContent.end()) {
      assignments.emplace_back(*own, *label.content, value);
    } else if (const NodeProperty* property = findNodeProperty(label.look, key)) {
      assignments.emplace_back(*property, value, reading);
    } else {
      keys.append_range(ofContent);
      std::ranges::copy(nodePropertyNames(label.look), std::back_inserter(keys));
      entry.fail(unknownWord(fmt::format("property of a {}", label.type), key, keys));
    }
  }
  return assignments;
}

}  // namespace framegate

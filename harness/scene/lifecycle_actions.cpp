#include <algorithm>

#include "engine/core/spelling.hpp"
#include "engine/core/uncounted.hpp"
#include "harness/scene/actions.hpp"
#include "harness/scene/assigner.hpp"
#include "harness/scene/fields.hpp"
#include "harness/scene/playback.hpp"
#include "harness/scene/script_reader.hpp"

namespace framegate {
namespace {

struct Spawn {
  const Blueprint* blueprint;
  PoolId pool;
  Assigner assigner;
  int count;
  std::optional<Selection> parent;
  bool adds;
  /// What the pool's reset leaves out and this action does not set either.
  std::vector<const NodeProperty*> inherited;

  void operator()(Playback& playback) {
    Scene& scene = playback.scene();
    const std::optional<NodeId> into = parent ? playback.roster().newest(*parent) : scene.root();
    if (!into) fail("the container to spawn into is not in the world");
    for (int spawned = 0; spawned < count; ++spawned) {
      const NodeId node = pool == PoolId::None ? scene.create(blueprint->prefab) : scene.obtain(pool);
      if (!inherited.empty()) noteStale(scene.node(node), playback);
      assigner.applyTo(node, scene);
      if (adds) {
        scene.add(node, *into);
      } else {
        const Uncounted uncounted;
        playback.roster().group({playback.spec().labels[blueprint->label].group}).held.push_back(node);
      }
    }
  }

  void noteStale(const Node& node, Playback& playback) const {
    const Uncounted uncounted;
    for (const NodeProperty* property : inherited) {
      const Field value = property->get(node);
      const Field fresh = property->get(blueprint->prefab.node);
      if (value == fresh) continue;
      const SceneSpec& spec = playback.spec();
      playback.log().note("stale-pooled-property",
                          {{"property", std::string(property->name)},
                           {"value", toPropertyValue(value, spec)},
                           {"fresh", toPropertyValue(fresh, spec)}},
                          spec.labels.describe(node.tag));
    }
  }
};

std::size_t findPool(const JsonValue& name, const SceneSpec& spec) {
  std::vector<std::string_view> known;
  for (const PoolSettings& pool : spec.pools) {
    if (samePoolName(pool.name, name.string())) return known.size();
    known.emplace_back(pool.name);
  }
  name.fail(fmt::format("no pool is named \"{}\"{}", name.string(), didYouMean(name.string(), known)));
}

Action readSpawn(const JsonValue& entry, SceneReading& reading) {
  const SceneSpec& spec = reading.spec();
  JsonValue node = entry.at("spawn");
  PoolId pool = PoolId::None;
  std::span<const std::string> forgotten;
  if (!node.isObject()) {
    const std::size_t index = findPool(node, spec);
    pool = static_cast<PoolId>(index + 1);
    forgotten = spec.pools[index].forget;
    node = *spec.labels.labelOf(spec.pools[index].prefab.node.tag).source;
  }
  const Blueprint& blueprint = spec.blueprints.at(&node.raw());
  const NodeLabel& label = spec.labels[blueprint.label];

  std::vector<Assignment> assignments = blueprint.varying;
  for (Assignment& own : readAssignments(entry, label, reading)) assignments.push_back(std::move(own));
  std::vector<const NodeProperty*> inherited;
  for (const std::string& name : forgotten) {
    const auto sets = [&](const Assignment& assignment) { return assignment.name() == name; };
    if (std::ranges::none_of(assignments, sets)) inherited.push_back(findNodeProperty(label.look, name));
  }

  std::optional<Selection> parent;
  if (const auto into = entry.find("into")) {
    parent = readSelection(*into, reading);
    if (spec.labels[parent->group].look != Look::Container) into->fail("only a container holds children");
  }
  return Spawn{&blueprint,
               pool,
               Assigner(std::move(assignments), reading.seedOf(entry)),
               entry.integerOr("count", 1, 0, kMaxNodes),
               parent,
               entry.booleanOr("add", true),
               std::move(inherited)};
}

Action readRemove(const JsonValue& entry, SceneReading& reading) {
  const Selection selection = readSelection(entry.at("remove"), reading);
  if (selection.group == 0) entry.at("remove").fail("the main camera cannot be removed");
  const auto most = static_cast<std::size_t>(entry.integerOr("count", kMaxNodes, 0, kMaxNodes));
  const bool now = entry.booleanOr("now", false);
  const bool reuse = entry.booleanOr("reuse", false);
  return [=](Playback& playback) {
    Scene& scene = playback.scene();
    Roster::Group& group = playback.roster().group(selection);
    for (const NodeId lent : group.lent) {
      if (!scene.exists(lent) || !scene.object(lent).active)
        group.events.removalErrors += scene.remove(lent) ? 0 : 1;
    }
    group.lent.clear();

    for (const NodeId node : playback.roster().nodes(selection, most)) {
      // It may have gone with a parent of the same name.
      if (!scene.exists(node) || !scene.object(node).active) continue;
      if (now) {
        scene.removeNow(node, reuse);
      } else {
        scene.remove(node);
      }
      if (reuse) scene.release(node);
    }
  };
}

Action readRelease(const JsonValue& entry, SceneReading& reading) {
  return [selection = readSelection(entry.at("release"), reading)](Playback& playback) {
    std::vector<NodeId>& held = playback.roster().group(selection).held;
    for (const NodeId node : held) {
      if (playback.scene().exists(node)) playback.scene().release(node);
    }
    held.clear();
  };
}

}  // namespace

std::vector<ActionKind> lifecycleActionKinds() {
  return {{"spawn", {"count", "into", "add", "seed"}, readSpawn, true},
          {"remove", {"count", "now", "reuse"}, readRemove},
          {"release", {}, readRelease}};
}

}  // namespace framegate

#include "harness/scene/scene_spec.hpp"

#include "engine/core/spelling.hpp"
#include "engine/scene/cameras.hpp"
#include "harness/scene/actions.hpp"
#include "harness/scene/asset_reader.hpp"
#include "harness/scene/script_reader.hpp"

namespace framegate {
namespace {

constexpr double kMaxWarmMs = 1e6;
constexpr std::size_t kMaxPoolsOrStages = 1024;

std::vector<std::pair<std::string_view, JsonValue>> membersOf(const JsonValue& root, std::string_view key) {
  const auto object = root.find(key);
  if (!object) return {};
  auto members = object->members();
  if (members.size() > kMaxPoolsOrStages)
    object->fail(fmt::format("the limit is {} {}", kMaxPoolsOrStages, key));
  return members;
}

void readPool(std::string_view name, const JsonValue& entry, NodeReader& nodes, SceneSpec& spec) {
  entry.allowKeys({"node", "size", "legacy", "forget"});
  for (const PoolSettings& other : spec.pools) {
    if (samePoolName(other.name, name)) entry.fail(fmt::format("\"{}\" names the same pool", other.name));
  }
  const JsonValue node = entry.at("node");
  const Blueprint& blueprint = spec.blueprints[&node.raw()] =
      nodes.readBlueprint(node, fmt::format("pools.{}", name), name);
  PoolSettings pool{std::string(name), blueprint.prefab, entry.integerOr("size", 0, 0, kMaxNodes),
                    entry.booleanOr("legacy", false)};
  // A map's objects come from the pool with no spawn action, so the prefab needs a value for each key.
  Random random(0);
  for (const Assignment& assignment : blueprint.varying) assignment.applyTo(pool.prefab.node, 0, random);

  const std::vector<std::string_view> properties = nodePropertyNames(pool.prefab.node.look);
  for (const JsonValue& forgotten : entry.itemsOf("forget")) {
    pool.forget.emplace_back(properties[forgotten.choice<std::size_t>("property", properties)]);
  }
  spec.pools.push_back(std::move(pool));
}

State stateNamed(std::string_view name, const SceneSpec& spec) {
  for (std::size_t index = 0; index < kStateNames.size(); ++index) {
    if (lowerCase(kStateNames[index]) == lowerCase(name)) return static_cast<State>(index);
  }
  int state = static_cast<int>(State::User);
  for (const StageSpec& earlier : spec.stages) state += earlier.state >= State::User ? 1 : 0;
  return static_cast<State>(state);
}

/// A stage whose nodes have been read. Its actions wait until every name is known.
struct PendingStage {
  JsonValue keys;
  std::vector<std::pair<JsonValue, std::uint32_t>> followers;
};

PendingStage readNodes(const JsonValue& keys, const std::string& prefix, StageSpec& stage, NodeReader& nodes,
                       SceneSpec& spec) {
  if (const auto camera = keys.find("camera")) stage.camera = nodes.readMainCamera(*camera, stage.camera);
  if (const auto world = keys.find("world")) stage.world = nodes.readList(*world, prefix + "world");
  if (const auto script = keys.find("script")) readSpawnedNodes(*script, prefix + "script", nodes, spec);
  return {keys, nodes.takeFollowers()};
}

void readActions(const PendingStage& pending, int frames, StageSpec& stage, SceneReading& reading) {
  for (const auto& [keys, label] : pending.followers) {
    const NodeLabel& camera = reading.spec().labels[label];
    if (camera.name.empty()) keys.fail("a camera that follows needs a \"name\"");
    stage.follows.push_back(readFollow(keys, {camera.group}, reading));
  }
  if (const auto script = pending.keys.find("script")) stage.script = readScript(*script, frames, reading);
}

}  // namespace

SceneSpec readScene(const Scenario& scenario, Resources& resources) {
  const JsonValue root = scenario.document.root();
  SceneSpec spec;
  spec.app = readAppSettings(scenario);
  if (const auto app = root.find("app")) {
    spec.preload = app->booleanOr("preload", true);
    spec.warmUpDraw = app->booleanOr("warmUpDraw", false);
  }
  SceneReading reading(spec, resources);
  NodeReader nodes(reading);
  spec.labels.add(
      {std::string(kCameraName), std::string(kCameraName), kCameraName, Look::Camera, root.find("camera")});
  if (const auto assets = root.find("assets")) readAssets(*assets, reading);
  for (const auto& [name, entry] : membersOf(root, "pools")) readPool(name, entry, nodes, spec);

  spec.top.camera = cameraNode();
  const PendingStage top = readNodes(root, "", spec.top, nodes, spec);
  std::vector<PendingStage> stages;
  for (const auto& [name, entry] : membersOf(root, "stages")) {
    entry.allowKeys({"camera", "world", "script", "warmMs"});
    for (const StageSpec& other : spec.stages) {
      if (lowerCase(other.name) == lowerCase(name))
        entry.fail(fmt::format("\"{}\" names the same stage", other.name));
    }
    StageSpec stage{std::string(name), stateNamed(name, spec), spec.top.camera};
    stage.warmMs = entry.numberOr("warmMs", 0, 0, kMaxWarmMs);
    stages.push_back(readNodes(entry, fmt::format("stages.{}.", name), stage, nodes, spec));
    spec.stages.push_back(std::move(stage));
  }
  for (Prefab& prefab : spec.top.world) prefab.node.persistent |= !spec.stages.empty();

  readActions(top, scenario.frames, spec.top, reading);
  for (std::size_t index = 0; index < stages.size(); ++index) {
    readActions(stages[index], scenario.frames, spec.stages[index], reading);
  }
  return spec;
}

}  // namespace framegate

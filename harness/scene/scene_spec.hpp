#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/loop/app_settings.hpp"
#include "engine/loop/stage.hpp"
#include "engine/scene/pool_settings.hpp"
#include "harness/scenario/scenario.hpp"
#include "harness/scene/assignment.hpp"
#include "harness/scene/extension.hpp"
#include "harness/scene/node_labels.hpp"

namespace framegate {

/// What a script entry's times count.
enum class ScriptClock { Frames, Game, Wall };

struct ScriptEntry {
  ScriptClock clock = ScriptClock::Frames;
  double first = 1;     ///< A frame, or milliseconds.
  double interval = 0;  ///< 0 runs it once.
  std::optional<int> times;
  std::vector<Action> actions;
};

/// A node that the script spawns.
struct Blueprint {
  Prefab prefab;
  std::uint32_t label = 0;
  std::vector<Assignment> varying;  ///< Its keys that differ from one spawn to the next.
};

/// A world with its camera and script: the scenario's own, or a stage's.
struct StageSpec {
  std::string name;
  State state = State::Play;
  Node camera;
  std::vector<Action> follows;  ///< What the `follow` keys of its cameras ask for.
  std::vector<Prefab> world;    ///< With every `repeat` expanded.
  std::vector<ScriptEntry> script;
  double warmMs = 0;
};

/// The scene keys of a scenario, checked and typed. It points into the scenario's document.
/// `labels.labelOf(node.tag)` has a node's `type`, place and keys as written; an ImageAsset or
/// EffectAsset has the id that a node holds.
struct SceneSpec {
  AppSettings app;
  bool preload = true;      ///< Off skips the preloader.
  bool warmUpDraw = false;  ///< Draw each stage once while loading.
  std::map<std::string, std::unique_ptr<Asset>, std::less<>> assets;
  StageSpec top;
  std::vector<StageSpec> stages;                ///< The run starts in the first.
  std::vector<PoolSettings> pools;              ///< Read before any other node.
  std::map<const Json*, Blueprint> blueprints;  ///< Of the pools and of the nodes written into a `spawn`.
  NodeLabels labels;
  std::map<const Json*, std::uint64_t> seeds;  ///< Of each action, repeat and emitter, written or not.
};

/// Reads `app` and `display.mount`. Throws Error for bad input.
AppSettings readAppSettings(const Scenario& scenario);

/// Reads the assets' files and registers them with `resources`, which must outlive the result. A plain
/// Resources will do where nothing is drawn. Throws Error for bad input.
SceneSpec readScene(const Scenario& scenario, Resources& resources);

}  // namespace framegate

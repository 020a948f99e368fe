#pragma once

// How a kind of asset, node or action joins the scene format: a reader in a file of its own, and a line in
// each of kinds.hpp and kinds.cpp. A reader reports bad input through JsonValue::fail, or throws Error with
// the cause.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/loop/app_settings.hpp"
#include "engine/scene/prefab.hpp"
#include "harness/scene/asset.hpp"
#include "harness/scene/node_keys.hpp"

namespace framegate {

class Playback;
struct SceneSpec;

/// `[x, y]`, or one number for both.
glm::dvec2 readPair(const JsonValue& value, double lowest, double highest);

/// What a reader may use.
class SceneReading {
 public:
  SceneReading(SceneSpec& spec, Resources& resources) : spec_(spec), resources_(resources) {}

  /// It outlives the run, so content may keep a pointer to it, and to any asset.
  Resources& resources() { return resources_; }
  const AppSettings& app() const;
  SceneSpec& spec() { return spec_; }

  /// Decodes and registers a picture that another file names. One file is one image.
  const LoadedImage& loadImage(const Path& file);

  /// Registers an effect, whose compile errors will name `place` and then the `file` that holds it, if any.
  EffectId addEffect(const std::string& source, const std::string& name, const JsonValue& place,
                     const Path& file = {});

  /// The asset of that name, which must be of one of the kinds. An error points at `blame`.
  Asset& findAsset(std::string_view name, std::initializer_list<std::string_view> kinds,
                   const JsonValue& blame);
  /// `reading.asset<MapAsset>(node.at("map"), "map")`.
  template <typename Kind>
  Kind& asset(const JsonValue& name, std::string_view kind) {
    return static_cast<Kind&>(findAsset(name.string(), {kind}, name));
  }

  /// The name of the asset that is being read.
  const std::string& assetName() const { return assetName_; }
  void setAssetName(std::string_view name) { assetName_ = name; }

  /// The `seed` of `owner`, or else one that no other part of the file has.
  std::uint64_t seedOf(const JsonValue& owner);

 private:
  SceneSpec& spec_;
  Resources& resources_;
  std::map<Path, LoadedImage> images_;
  std::string assetName_;
  std::uint64_t unseeded_ = 0;
};

struct AssetKind {
  std::string_view key;                   ///< `{"map": path}`.
  std::vector<std::string_view> options;  ///< Its other keys.
  /// Gets the whole entry. Assets are read in the order written, so it can refer to earlier ones.
  std::unique_ptr<Asset> (*read)(const JsonValue& entry, SceneReading& reading);
};

struct NodeKind {
  std::string_view type;
  /// The keys that `read` reads. Those that every node has, and `tint`, `flipX` and `flipY`, are read for it.
  std::vector<std::string_view> keys;
  /// Sets `prefab.content`, and `prefab.objects` if it has any.
  void (*read)(const NodeKeys& node, SceneReading& reading, Prefab& prefab);
  /// For a further kind of one type, such as a sprite with a `frame`: whether this node is one.
  bool (*claims)(const NodeKeys& node, SceneReading& reading) = nullptr;
};

/// One step of a script. It runs inside the measured frame.
using Action = std::function<void(Playback& playback)>;

struct ActionKind {
  std::string_view verb;                  ///< `{"at": 5, "play": "music"}`.
  std::vector<std::string_view> options;  ///< Its other keys.
  Action (*read)(const JsonValue& entry, SceneReading& reading);
  bool takesProperties = false;  ///< Any other key is a node's property, which `read` checks.
};

std::span<const AssetKind> assetKinds();
std::span<const NodeKind> nodeKinds();
std::span<const ActionKind> actionKinds();

}  // namespace framegate

#include "harness/scene/asset_reader.hpp"

#include <algorithm>

#include "engine/codec/image_file.hpp"
#include "engine/core/spelling.hpp"
#include "harness/scene/kinds.hpp"
#include "harness/scene/name_range.hpp"
#include "harness/scene/scene_spec.hpp"

namespace framegate {
namespace {

/// Two assets of one file are two images, as they are in a browser.
std::unique_ptr<Asset> loadImageAsset(const Path& file, SceneReading& reading) {
  auto asset = std::make_unique<ImageAsset>();
  asset->image.pixels = std::make_shared<const Image>(readImage(file));
  asset->image.id = reading.resources().addImage(asset->image.pixels, reading.assetName());
  return asset;
}

std::unique_ptr<Asset> readImageAsset(const JsonValue& entry, SceneReading& reading) {
  return loadImageAsset(entry.at("image").path(), reading);
}

std::unique_ptr<Asset> readEffectAsset(const JsonValue& entry, SceneReading& reading) {
  const Path file = entry.at("effect").path();
  auto asset = std::make_unique<EffectAsset>();
  asset->source = readText(file, kMaxEffectBytes);
  asset->id = reading.addEffect(asset->source, reading.assetName(), entry, file);
  return asset;
}

/// A kind's option may be another's key, as an atlas's `image` is, so the kind that explains more keys wins.
const AssetKind& kindOf(const JsonValue& entry) {
  const AssetKind* found = nullptr;
  std::vector<std::string_view> keys;
  for (const AssetKind& kind : assetKinds()) {
    keys.push_back(kind.key);
    const bool explains = found && std::ranges::contains(kind.options, found->key);
    if (entry.find(kind.key) && (!found || explains)) found = &kind;
  }
  if (!found) {
    const auto members = entry.members();
    entry.fail(unknownWord("kind of asset", members.empty() ? "" : members.front().first, keys));
  }
  keys = found->options;
  keys.push_back(found->key);
  entry.allowKeys(keys);
  return *found;
}

void keep(std::unique_ptr<Asset> asset, std::string_view kind, const Path& file, SceneReading& reading) {
  asset->name = reading.assetName();
  asset->kind = kind;
  asset->file = file;
  if (!reading.spec().assets.emplace(reading.assetName(), std::move(asset)).second) {
    fail("two assets are named \"{}\"", reading.assetName());
  }
}

void readAsset(std::string_view name, const JsonValue& entry, SceneReading& reading) {
  const AssetKind& kind = kindOf(entry);
  const JsonValue path = entry.at(kind.key);
  const auto range = expandNameRange(name);
  if (!range) {
    reading.setAssetName(name);
    return keep(kind.read(entry, reading), kind.key, path.path(), reading);
  }

  const std::size_t gap = path.string().find("{}");
  if (kind.key != "image" || gap == std::string::npos) {
    fail("a range of names needs an \"image\" whose path has {{}} for the number");
  }
  for (const NumberedName& each : *range) {
    const Path file =
        resolveBeside(entry.file(), std::string(path.string()).replace(gap, 2, std::to_string(each.number)));
    reading.setAssetName(each.name);
    keep(loadImageAsset(file, reading), kind.key, file, reading);
  }
}

}  // namespace

AssetKind imageAssetKind() {
  return {"image", {}, readImageAsset};
}

AssetKind effectAssetKind() {
  return {"effect", {}, readEffectAsset};
}

void readAssets(const JsonValue& assets, SceneReading& reading) {
  for (const auto& member : assets.members()) {
    member.second.attribute([&] { readAsset(member.first, member.second, reading); });
  }
}

}  // namespace framegate

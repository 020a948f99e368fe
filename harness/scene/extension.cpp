#include "harness/scene/extension.hpp"

#include <algorithm>

#include "engine/codec/image_file.hpp"
#include "engine/core/spelling.hpp"
#include "harness/scene/scene_spec.hpp"

namespace framegate {

glm::dvec2 readPair(const JsonValue& value, double lowest, double highest) {
  if (value.isNumber()) return glm::dvec2(value.number(lowest, highest));
  const std::vector<JsonValue> items = value.items(2);
  return {items[0].number(lowest, highest), items[1].number(lowest, highest)};
}

const AppSettings& SceneReading::app() const {
  return spec_.app;
}

const LoadedImage& SceneReading::loadImage(const Path& file) {
  const Path normal = file.lexically_normal();
  if (const auto known = images_.find(normal); known != images_.end()) return known->second;
  const auto pixels = std::make_shared<const Image>(readImage(file));
  return images_[normal] = {pixels, resources_.addImage(pixels, file.filename().string())};
}

EffectId SceneReading::addEffect(const std::string& source, const std::string& name, const JsonValue& place,
                                 const Path& file) {
  std::string origin = fmt::format("{}: {}", place.file().string(), place.place());
  if (!file.empty()) origin += ": " + file.string();
  return resources_.addEffect(source, name, origin);
}

Asset& SceneReading::findAsset(std::string_view name, std::initializer_list<std::string_view> kinds,
                               const JsonValue& blame) {
  const auto fits = [&](const Asset& asset) { return std::ranges::contains(kinds, asset.kind); };
  const auto found = spec_.assets.find(name);
  if (found != spec_.assets.end()) {
    if (fits(*found->second)) return *found->second;
    blame.fail(fmt::format("the asset \"{}\" is of the kind \"{}\", not \"{}\"", name, found->second->kind,
                           *kinds.begin()));
  }
  std::vector<std::string_view> known;
  for (const auto& entry : spec_.assets) {
    if (fits(*entry.second)) known.emplace_back(entry.first);
  }
  blame.fail(
      fmt::format("\"assets\" has no {} named \"{}\"{}", *kinds.begin(), name, didYouMean(name, known)));
}

std::uint64_t SceneReading::seedOf(const JsonValue& owner) {
  constexpr std::uint64_t kAboveWrittenSeeds = std::uint64_t{1} << 32;
  const auto seed = owner.isObject() ? owner.find("seed") : std::nullopt;
  return spec_.seeds[&owner.raw()] =
             seed ? static_cast<std::uint64_t>(seed->integer(0)) : kAboveWrittenSeeds + unseeded_++;
}

}  // namespace framegate

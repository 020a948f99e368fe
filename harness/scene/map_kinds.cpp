#include <algorithm>

#include "engine/assets/map/map_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"
#include "engine/tilemap/map_content.hpp"
#include "engine/tilemap/map_findings.hpp"
#include "harness/scene/kinds.hpp"
#include "harness/scene/scene_spec.hpp"

namespace framegate {
namespace {

/// Room is made before the first frame for a camera that zooms out this far.
constexpr double kWidestZoom = 0.5;

struct MapAsset : Asset {
  void conclude(Observer& observer) const override {
    if (shown) noteMapFindings(*painter, use, observer);
  }

  SpawnsClass spawns;
  std::unique_ptr<MapPainter> painter;
  MapUse use;
  bool shown = false;  ///< Some node has it.
};

/// Goes by the file, since a map in one pool is read before the pools that are written after it.
SpawnsClass spawnsFromPoolsOf(const JsonValue& scenario) {
  const auto pools = scenario.find("pools");
  if (!pools) return spawnsNothing;
  return [members = pools->members()](const std::string& className) {
    return std::ranges::any_of(members,
                               [&](const auto& pool) { return samePoolName(pool.first, className); });
  };
}

std::unique_ptr<Asset> readMapAsset(const JsonValue& entry, SceneReading& reading) {
  // Images come through the scene, so that a sprite or another map with the same file shares the texture.
  std::map<const Image*, ImageId> loaded;
  MapSources sources;
  sources.image = [&](const Path& file) {
    const LoadedImage& image = reading.loadImage(file);
    loaded[image.pixels.get()] = image.id;
    return image.pixels;
  };

  const Path file = entry.at("map").path();
  auto map = std::make_shared<const TileMap>(parseMap(readText(file), file, sources));
  Resources& resources = reading.resources();
  std::vector<ImageId> images;
  for (const MapImage& image : map->images) {
    const auto known = loaded.find(image.pixels.get());
    images.push_back(known != loaded.end() ? known->second : resources.addImage(image.pixels, image.name));
  }

  auto asset = std::make_unique<MapAsset>();
  asset->spawns = spawnsFromPoolsOf(entry.root());
  const MapBatching limits{resources.textureUnits(), reading.app().render.batchQuads,
                           resources.hasGpuTiles()};
  asset->painter = std::make_unique<MapPainter>(std::move(map), std::move(images), asset->spawns, limits);
  asset->use.explain = entry.booleanOr("explain", false);
  return asset;
}

bool liesIn(std::string_view layer, std::string_view layerOrGroup) {
  return layer.starts_with(layerOrGroup) &&
         (layer.size() == layerOrGroup.size() || layer[layerOrGroup.size()] == '/');
}

std::vector<const LayerPlan*> chooseLayers(const MapPainter& painter, const std::optional<JsonValue>& list) {
  const std::vector<JsonValue> wanted = list ? list->items() : std::vector<JsonValue>{};
  if (list && wanted.empty()) list->fail("name at least one layer");
  std::vector<std::string_view> names;
  for (const MapLayer& layer : painter.map().layers) names.push_back(layer.look.name);
  for (const JsonValue& name : wanted) {
    if (std::ranges::none_of(names, [&](std::string_view layer) { return liesIn(layer, name.string()); })) {
      name.fail(unknownWord("layer", name.string(), names));
    }
  }

  std::vector<const LayerPlan*> chosen;
  for (const LayerPlan& layer : painter.plan().layers) {
    const auto namesIt = [&](const JsonValue& name) { return liesIn(layer.layer->look.name, name.string()); };
    if (!list || std::ranges::any_of(wanted, namesIt)) chosen.push_back(&layer);
  }
  return chosen;
}

/// The canvas has the design size or, under the flexible methods, up to that of its container.
glm::dvec2 largestView(const AppSettings& app) {
  glm::dvec2 view(app.scaling.design.width, app.scaling.design.height);
  if (const auto& container = app.window.container)
    view = glm::max(view, glm::dvec2(container->width, container->height));
  return view / kWidestZoom;
}

void readMapNode(const NodeKeys& node, SceneReading& reading, Prefab& prefab) {
  auto& asset = reading.asset<MapAsset>(node.at("map"), "map");
  MapPainter& painter = *asset.painter;
  asset.shown = true;
  const auto mode = node.find("parallax");
  const auto parallax =
      mode ? mode->choice<ParallaxMode>("parallax", kParallaxModeNames) : ParallaxMode::Corner;
  if (!mode) asset.use.ignoresParallaxOrigin = true;

  auto content = std::make_shared<MapContent>(painter, chooseLayers(painter, node.find("layers")), parallax,
                                              largestView(reading.app()));
  prefab.objects = content->spawnedObjects(asset.spawns);
  prefab.content = std::move(content);
}

}  // namespace

AssetKind mapAssetKind() {
  return {"map", {"explain"}, readMapAsset};
}

NodeKind mapNodeKind() {
  return {"map", {"map", "layers", "parallax"}, readMapNode};
}

}  // namespace framegate

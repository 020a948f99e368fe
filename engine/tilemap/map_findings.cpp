#include "engine/tilemap/map_findings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace framegate {
namespace {

std::string subjectOf(const TileMap& map) {
  return map.file.filename().string();
}

void noteUndrawnFeatures(const MapPainter& painter, const MapUse& use, Observer& observer) {
  const TileMap& map = painter.map();
  std::string list;
  const auto add = [&](const std::string& item) { list += (list.empty() ? "" : "; ") + item; };
  for (const auto& [feature, where, count] : painter.plan().undrawn) {
    add(fmt::format("{} ({}, {}{})", feature, count, count == 1 ? "in " : "first in ", where));
  }
  if (map.background && map.background->a != 0 && *map.background != observer.settings.background) {
    add(fmt::format("the background colour {} (set it as app.background)", toHex(*map.background)));
  }
  if (use.ignoresParallaxOrigin && map.parallaxOrigin != glm::dvec2(0)) {
    add(R"(the parallax origin (it applies under "parallax": "center"))");
  }
  if (!list.empty()) observer.note("not-drawn", {{"feature", list}}, subjectOf(map) + ": " + list);
}

std::string namesOf(const TileMap& map, const std::vector<std::uint32_t>& tilesets) {
  constexpr std::size_t kMostNamed = 4;
  std::string names;
  for (std::size_t index = 0; index < std::min(tilesets.size(), kMostNamed); ++index) {
    names += fmt::format("{}\"{}\"", index == 0 ? "" : ", ", map.tilesets[tilesets[index]].name);
  }
  return tilesets.size() > kMostNamed ? fmt::format("{} and {} more", names, tilesets.size() - kMostNamed)
                                      : names;
}

void noteDraws(const MapPainter& painter, const MapUse& use, Observer& observer) {
  const TileMap& map = painter.map();
  const DrawTally& tally = painter.tally();
  const auto peak = [&](ArtChange change) { return static_cast<double>(tally.peak(change)); };
  const double withTileset = peak({.oneTileset = true});
  const double withAtlas = peak({.oneAtlas = true});
  const double withBoth = peak({.oneTileset = true, .oneAtlas = true});
  if (!use.explain && std::min({withTileset, withAtlas, withBoth}) >= peak({})) return;

  double runLayers = 0;
  double quadLayers = 0;
  std::string firstQuadLayer;
  for (const LayerPlan& layer : painter.plan().layers) {
    if (layer.bounds.empty()) continue;
    ++(painter.drawsAsRuns(layer, layer.blend) ? runLayers : quadLayers);
    if (firstQuadLayer.empty() && !layer.quadCause.empty()) {
      firstQuadLayer = fmt::format("\"{}\" because {}", layer.layer->look.name, layer.quadCause);
    }
  }
  const Size cell = map.grid.desc().cellSize;
  const std::vector<std::uint32_t> plain = tally.plainTilesets();
  observer.note("map-draws",
                {{"draws", peak({})},
                 {"withOneTileset", withTileset},
                 {"withOneAtlas", withAtlas},
                 {"withBoth", withBoth},
                 {"runLayers", runLayers},
                 {"quadLayers", quadLayers},
                 {"firstQuadLayer", firstQuadLayer},
                 {"batchImages", static_cast<double>(tally.limits().images)},
                 {"batchQuads", static_cast<double>(tally.limits().quads)},
                 {"tileSize", fmt::format("{}x{}", cell.width, cell.height)},
                 {"tilesets", namesOf(map, plain)},
                 {"quadImages", static_cast<double>(tally.quadImages())}},
                subjectOf(map));
}

}  // namespace

void noteMapFindings(const MapPainter& painter, const MapUse& use, Observer& observer) {
  noteUndrawnFeatures(painter, use, observer);
  noteDraws(painter, use, observer);
  const std::vector<LayerPlan>& layers = painter.plan().layers;
  if (!painter.tally().limits().gpuTiles && std::ranges::any_of(layers, suitsGpuTiles)) {
    observer.note("canvas-fallback", {}, subjectOf(painter.map()));
  }
}

}  // namespace framegate

#include <fmt/core.h>

#include <algorithm>

#include "report/diagnose/symptoms.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

template <typename T>
T figureIn(const Observation& observation, std::string_view name) {
  return valueNamed<T>(observation.figures, name).value_or(T{});
}

std::string causeOfMapDraws(const Observation& map) {
  const auto number = [&](std::string_view name) { return figureIn<double>(map, name); };
  std::vector<std::string> causes;
  if (number("runLayers") > 0) {
    causes.push_back(
        fmt::format("{} on the GPU tile path, at one draw a layer for each of its tilesets in view",
                    counted(number("runLayers"), "layer")));
  }
  if (number("quadLayers") > 0) {
    const auto first = figureIn<std::string>(map, "firstQuadLayer");
    causes.push_back(
        fmt::format("{} drawn as quads{}, in batches of up to {} and {}",
                    counted(number("quadLayers"), "layer"), first.empty() ? "" : " (" + first + ")",
                    counted(number("batchImages"), "image"), counted(number("batchQuads"), "quad")));
  }
  return causes.empty() ? "no layer has anything to draw" : joined(causes, "; ");
}

std::string remedyForMapDraws(const Observation& map) {
  const auto number = [&](std::string_view name) { return figureIn<double>(map, name); };
  const auto effectOf = [&](std::string_view change) {
    return fmt::format("{} -> {}", number("draws"), counted(number(change), "draw"));
  };
  const std::string tileset =
      fmt::format("put the {} tiles of {} into one single-image tileset",
                  figureIn<std::string>(map, "tileSize"), figureIn<std::string>(map, "tilesets"));
  const std::string atlas = fmt::format(
      "pack the {} of the tiles drawn as quads into one atlas, with a sub-rectangle for each tile",
      counted(number("quadImages"), "image"));

  std::vector<std::string> remedies;
  if (number("withOneTileset") < number("draws"))
    remedies.push_back(tileset + ": " + effectOf("withOneTileset"));
  if (number("withOneAtlas") < number("draws")) remedies.push_back(atlas + ": " + effectOf("withOneAtlas"));
  if (number("withBoth") < std::min({number("draws"), number("withOneTileset"), number("withOneAtlas")})) {
    remedies.push_back(
        fmt::format("{}, and pack the other tiles into one atlas: {}", tileset, effectOf("withBoth")));
  }
  return remedies.empty()
             ? "none in the art: merging tilesets, or packing the tiles drawn as quads, would save no draw"
             : joined(remedies, "; or ");
}

/// Speaks of the map with the most draws.
std::optional<Assessment> findMapDraws(const Recording& recording) {
  const Observation* worst = nullptr;
  for (const Observation& map : recording.observations) {
    if (map.kind != "map-draws") continue;
    if (worst == nullptr || figureIn<double>(map, "draws") > figureIn<double>(*worst, "draws")) worst = &map;
  }
  if (worst == nullptr) return std::nullopt;
  return Assessment{fmt::format("{} costs {} in its busiest view", worst->subject,
                                counted(figureIn<double>(*worst, "draws"), "draw")),
                    causeOfMapDraws(*worst), remedyForMapDraws(*worst)};
}

constexpr std::array kSymptoms{Symptom{.id = "map-draws", .find = findMapDraws, .observer = "reference"}};

}  // namespace

std::span<const Symptom> mapSymptoms() {
  return kSymptoms;
}

}  // namespace framegate

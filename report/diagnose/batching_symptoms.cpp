#include <fmt/core.h>

#include <algorithm>

#include "report/diagnose/symptoms.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

/// A reason is a symptom when it ends at least this many batches of a frame, and this share of them all.
constexpr double kManyBreaks = 8;
constexpr double kLargeShare = 0.25;
/// The smallest texture pool that `maxTextures: "auto"` can stand for.
constexpr double kSmallestAutomaticPool = 8;
/// The blend modes that fixed-function blending cannot express.
constexpr auto kAdvancedModes = std::to_array<std::string_view>(
    {"overlay", "difference", "hard-light", "soft-light", "color-dodge", "color-burn", "darken", "lighten"});

/// The frame on which one reason cost the most.
struct Excess {
  int frame = 0;
  double breaks = 0;
  double draws = 0;
  std::string symptom;
};

/// As indices.
std::vector<std::size_t> framesThatDrew(const Series& draws) {
  std::vector<std::size_t> frames;
  for (std::size_t index = 0; index < draws.size(); ++index) {
    if (draws[index] > 0) frames.push_back(index);
  }
  return frames;
}

bool drawsOffScreen(const Recording& recording, std::size_t index) {
  const auto changes = recording.breaks.find(BreakReason::Target);
  return changes != recording.breaks.end() && changes->second[index] > 0;
}

std::optional<Excess> excessOf(const Recording& recording, BreakReason reason, std::string_view why) {
  const Series* draws = seriesOf(recording, "drawCalls");
  const auto series = recording.breaks.find(reason);
  if (draws == nullptr || series == recording.breaks.end()) return std::nullopt;
  const Series& breaks = series->second;
  const std::vector<std::size_t> drawn = framesThatDrew(*draws);
  const auto isExcessive = [&](std::size_t place) {
    return place < drawn.size() &&
           breaks[drawn[place]] >= std::max(kManyBreaks, kLargeShare * (*draws)[drawn[place]]);
  };
  std::vector<std::size_t> frames;
  // The first frame that draws may load, so it is judged only if it is the only one.
  for (std::size_t place = drawn.size() > 1 ? 1 : 0; place < drawn.size(); ++place) {
    const bool recurs = isExcessive(place + 1) || (place > 0 && isExcessive(place - 1));
    // What is drawn off screen on one frame alone is a bake: the remedy, not the fault.
    const bool bakes = drawsOffScreen(recording, drawn[place]) && !recurs;
    if (isExcessive(place) && !bakes) frames.push_back(drawn[place]);
  }
  if (frames.empty()) return std::nullopt;
  const std::size_t worst = std::ranges::max(frames, {}, [&](std::size_t index) { return breaks[index]; });
  const int frame = static_cast<int>(worst) + 1;
  return Excess{
      frame, breaks[worst], (*draws)[worst],
      fmt::format("{} of {} draws on frame {} begin {}{}", figureText(breaks[worst]),
                  figureText((*draws)[worst]), frame, why, firstBreakText(recording, reason, frame))};
}

std::string savingOf(const Excess& excess) {
  return fmt::format("that could save up to {} of the {} draws", figureText(excess.breaks),
                     figureText(excess.draws));
}

std::optional<Excess> textureExcess(const Recording& recording) {
  return excessOf(recording, BreakReason::Textures, "because the textures changed");
}

/// A pool of N images overflows after N quads at the soonest. Shorter batches were held to one image.
bool endsBeforePoolIsFull(const Recording& recording, const Excess& excess) {
  const Series* quads = seriesOf(recording, "quads");
  if (quads == nullptr || !recording.facts.contains("maxTextures")) return false;
  const double pool = factOf<double>(recording, "maxTextures").value_or(kSmallestAutomaticPool);
  return (*quads)[excess.frame - 1] < excess.breaks * pool;
}

std::optional<Assessment> textureOverflow(const Recording& recording) {
  const auto excess = textureExcess(recording);
  if (!excess || endsBeforePoolIsFull(recording, *excess)) return std::nullopt;
  const auto pool = factOf<double>(recording, "maxTextures");
  return Assessment{
      excess->symptom,
      pool ? fmt::format("neighbouring sprites use more images than the {} that a batch holds", *pool)
           : "neighbouring sprites use more textures than a batch holds",
      "pack the images into an atlas, or draw sprites that share an image together; " + savingOf(*excess)};
}

std::optional<Assessment> effectBreaksBatching(const Recording& recording) {
  if (const auto excess = textureExcess(recording); excess && endsBeforePoolIsFull(recording, *excess)) {
    return Assessment{
        excess->symptom, "under an effect a batch holds one image, so each change of image ends it",
        "put the images under that effect into one atlas, or apply the effect once to the camera; " +
            savingOf(*excess)};
  }
  const auto excess = excessOf(recording, BreakReason::Shader, "at a change of shader");
  if (!excess) return std::nullopt;
  return Assessment{excess->symptom, "sprites with different effects or shaders alternate in the draw order",
                    "share one effect between them and give them neighbouring depths; " + savingOf(*excess)};
}

std::optional<Assessment> interleavedBatchers(const Recording& recording) {
  const auto excess = excessOf(recording, BreakReason::Batcher, "at a change of primitive or vertex format");
  if (!excess) return std::nullopt;
  return Assessment{
      excess->symptom, "shapes, lines or meshes are interleaved with sprites",
      "give each kind a depth of its own, or bake the shapes into an image; " + savingOf(*excess)};
}

/// Whether the frame's first blend break, such as "normal -> overlay", names a mode that copies its backdrop.
bool beginsWithAdvancedMode(const Recording& recording, int frame) {
  const BreakExample* example = breakExampleOn(recording, BreakReason::Blend, frame);
  const std::string_view change = example != nullptr ? example->change : std::string_view();
  return std::ranges::any_of(kAdvancedModes, [&](std::string_view mode) { return change.contains(mode); });
}

std::optional<Assessment> interleavedBlends(const Recording& recording) {
  const auto excess = excessOf(recording, BreakReason::Blend, "because of the blend mode");
  if (!excess) return std::nullopt;
  if (beginsWithAdvancedMode(recording, excess->frame)) {
    return Assessment{excess->symptom,
                      "a sprite in an advanced blend mode needs its own draw and a copy of its backdrop",
                      "use a fixed-function mode such as multiply or screen, or bake the sprites and blend "
                      "the result once; " +
                          savingOf(*excess)};
  }
  return Assessment{excess->symptom, "sprites with different blend modes alternate in the draw order",
                    "give each blend mode a depth of its own; " + savingOf(*excess)};
}

std::optional<Assessment> unbatchedDraws(const Recording& recording) {
  if (const auto excess = excessOf(recording, BreakReason::None, "with no change of state")) {
    return Assessment{excess->symptom, "objects are submitted one by one although nothing separates them",
                      "collect their vertices in one buffer and draw it once; " + savingOf(*excess)};
  }
  const auto excess = excessOf(recording, BreakReason::Uniforms, "only because a uniform changed");
  if (!excess) return std::nullopt;
  return Assessment{excess->symptom, "each object's transform or colour is set between draws",
                    "move those values into vertex or instance attributes; " + savingOf(*excess)};
}

constexpr auto kSymptoms = std::to_array<Symptom>({
    {"texture-overflow", textureOverflow},
    {"interleaved-batchers", interleavedBatchers},
    {"interleaved-blends", interleavedBlends},
    {"effect-breaks-batching", effectBreaksBatching},
    {"unbatched-draws", unbatchedDraws},
});

}  // namespace

std::span<const Symptom> batchingSymptoms() {
  return kSymptoms;
}

}  // namespace framegate

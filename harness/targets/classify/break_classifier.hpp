#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "engine/core/break_reason.hpp"

namespace framegate {

/// The reasons that stand for a part of the state, in the order in which they apply.
inline constexpr std::array kStateReasons{BreakReason::Target,   BreakReason::Batcher, BreakReason::Shader,
                                          BreakReason::Blend,    BreakReason::Clip,    BreakReason::Textures,
                                          BreakReason::Uniforms, BreakReason::Other};

/// A bit for each reason.
using ReasonSet = unsigned;

template <typename... Reasons>
constexpr ReasonSet setOf(Reasons... reasons) {
  return ((1U << static_cast<unsigned>(reasons)) | ...);
}

/// Of a set that is not empty.
constexpr BreakReason firstOf(ReasonSet reasons) {
  return static_cast<BreakReason>(std::countr_zero(reasons));
}

template <typename T>
struct ByReason {
  auto& operator[](this auto& self, BreakReason reason) { return self.values[std::to_underlying(reason)]; }
  std::array<T, kBreakReasonNames.size()> values{};
};

/// A draw, as seen from outside the engine that made it.
struct ProbedDraw {
  /// For each of kStateReasons, a number that is equal for two draws exactly when that part of the state is
  /// equal as far as it affects them. `Batcher` covers the primitive type and the vertex format.
  ByReason<std::uint64_t> fingerprints;
  std::int64_t vertices = 0;  ///< Or indices, over all instances.
};

/// Says why each draw of a probed game was not part of the one before. It never allocates.
class BreakClassifier {
 public:
  /// 128 quads. Engines' batches hold 1,000 quads or more, so a smaller draw did not end for lack of room.
  static constexpr std::int64_t kSmallestFullBatch = 512;

  void beginFrame() { previousVertices_ = kNoDraw; }

  /// No value for a frame's first draw.
  std::optional<BreakReason> classify(const ProbedDraw& draw) {
    ReasonSet changed = 0;
    for (const BreakReason reason : kStateReasons) {
      if (draw.fingerprints[reason] != previousFingerprints_[reason]) changed |= setOf(reason);
    }
    previousFingerprints_ = draw.fingerprints;
    return classify(changed, draw.fingerprints[BreakReason::Batcher], draw.vertices);
  }

  /// The same for a caller that knows which parts of the state differ from those of the draw before.
  std::optional<BreakReason> classify(ReasonSet changed, std::uint64_t batcher, std::int64_t vertices) {
    const std::int64_t before = std::exchange(previousVertices_, vertices);
    if (vertices >= kSmallestFullBatch) largestDrawOf(batcher) = std::max(largestDrawOf(batcher), vertices);
    if (before == kNoDraw) return std::nullopt;
    if (changed != 0) return firstOf(changed);
    // A batch counts as full if it is large and the same batcher has never made a larger one.
    const bool wasFull = before >= kSmallestFullBatch && before >= largestDrawOf(batcher);
    return wasFull ? BreakReason::Capacity : BreakReason::None;
  }

 private:
  struct Batcher {
    std::uint64_t fingerprint = 0;
    std::int64_t largestDraw = 0;
  };

  /// When all places are taken, the last is given to each newcomer.
  std::int64_t& largestDrawOf(std::uint64_t fingerprint) {
    Batcher& known = *std::find_if(batchers_.begin(), batchers_.end() - 1, [&](const Batcher& batcher) {
      return batcher.fingerprint == fingerprint || batcher.largestDraw == 0;
    });
    if (known.fingerprint != fingerprint) known = {fingerprint, 0};
    return known.largestDraw;
  }

  static constexpr std::int64_t kNoDraw = INT64_MIN;
  std::int64_t previousVertices_ = kNoDraw;
  ByReason<std::uint64_t> previousFingerprints_;
  std::array<Batcher, 64> batchers_{};
};

}  // namespace framegate

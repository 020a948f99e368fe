#include "report/compare/time_samples.hpp"

#include <algorithm>

#include "report/model/summary.hpp"

namespace framegate {
namespace {

using Repetitions = std::vector<const Series*>;
using Frames = std::span<const double>;

/// Other processes only ever add time, and to some frames only, so the quickest frames tell the truth.
constexpr double kQuietShare = 0.1;
/// Each stretch of about this many frames has a pace of its own, so that a slowdown in part of a run counts.
constexpr std::size_t kStretchFrames = 16;

constexpr double kLeastWaitingShare = 0.05;
constexpr double kMostWaitingSpread = 0.02;

Frames laterFrames(const Series& times, std::size_t frames) {
  return Frames(times).subspan(1, frames - 1);
}

/// What each frame after the first costs at best. It takes both sides alike, and so favours neither.
Series leastTimes(const Repetitions& base, const Repetitions& head, std::size_t frames) {
  const Frames first = laterFrames(*base.front(), frames);
  Series least(first.begin(), first.end());
  for (const Repetitions* side : {&base, &head}) {
    for (const Series* times : *side) {
      std::ranges::transform(least, laterFrames(*times, frames), least.begin(), std::ranges::min);
    }
  }
  return least;
}

/// What a stretch would have taken at the pace of its quiet frames. A frame's pace is its time over its
/// least, and weighs as much as that, so that idle frames cannot outvote those that draw.
double quietTotal(Frames times, Frames least) {
  std::vector<std::pair<double, double>> paces;
  paces.reserve(least.size());
  for (std::size_t index = 0; index < least.size(); ++index) {
    if (least[index] > 0) paces.emplace_back(times[index] / least[index], least[index]);
  }
  std::ranges::sort(paces);
  const double total = fold(least, Fold::Total);
  double weightLeft = kQuietShare * total;
  for (const auto& [pace, weight] : paces) {
    weightLeft -= weight;
    if (weightLeft <= 0) return pace * total;
  }
  return 0;
}

double quietMean(Frames times, Frames least) {
  const std::size_t stretches = std::max<std::size_t>(1, times.size() / kStretchFrames);
  double total = 0;
  for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
    const std::size_t begin = times.size() * stretch / stretches;
    const std::size_t length = times.size() * (stretch + 1) / stretches - begin;
    total += quietTotal(times.subspan(begin, length), least.subspan(begin, length));
  }
  return total / static_cast<double>(times.size());
}

}  // namespace

TimeSamples sampleTimes(const Run& base, const Run& head, std::string_view metric, TimeAspect aspect) {
  const Repetitions before = repetitionsOf(base, metric);
  const Repetitions after = repetitionsOf(head, metric);
  const auto frames = static_cast<std::size_t>(std::min(base.recording.frames, head.recording.frames));
  if (before.empty() || after.empty() || (frames < 2 && aspect != TimeAspect::FirstFrame)) return {};

  const Series least = aspect == TimeAspect::Quiet ? leastTimes(before, after, frames) : Series();
  const auto figureOf = [&](const Series* times) {
    if (aspect == TimeAspect::FirstFrame) return times->front();
    const Frames later = laterFrames(*times, frames);
    return aspect == TimeAspect::Quiet ? quietMean(later, least) : fold(later, Fold::Mean);
  };
  TimeSamples samples;
  std::ranges::transform(before, std::back_inserter(samples.base), figureOf);
  std::ranges::transform(after, std::back_inserter(samples.head), figureOf);
  return samples;
}

bool waitsRegularly(const Run& run) {
  const Repetitions wall = repetitionsOf(run, "wallMs");
  const Repetitions processor = repetitionsOf(run, "cpuMs");
  Series ratios;
  for (std::size_t repetition = 0; repetition < std::min(wall.size(), processor.size()); ++repetition) {
    for (std::size_t index = 1; index < wall[repetition]->size(); ++index) {
      const double working = (*processor[repetition])[index];
      if (working > 0) ratios.push_back((*wall[repetition])[index] / working);
    }
  }
  if (ratios.empty()) return false;
  const double quiet = quantile(ratios, kQuietShare);
  return quiet > 1 + kLeastWaitingShare && median(std::move(ratios)) < quiet * (1 + kMostWaitingSpread);
}

}  // namespace framegate

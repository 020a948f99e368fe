#include "harness/run/repetitions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/model/metrics.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

struct Disagreement {
  int frame = 0;
  std::string what;
};

bool varies(std::string_view metric) {
  const MetricKind kind = describeMetric(metric).kind;
  return kind == MetricKind::Time || kind == MetricKind::Heap;
}

template <typename T>
void compareSeries(std::string_view name, const std::vector<T>& first, std::vector<T> again,
                   std::vector<Disagreement>& found) {
  again.resize(first.size());
  const auto [one, other] = std::ranges::mismatch(first, again);
  if (one == first.end()) return;
  const int frame = static_cast<int>(one - first.begin()) + 1;
  found.push_back({frame, fmt::format("{} is {}, then {}, on frame {}", name, valueText(*one),
                                      valueText(*other), frame)});
}

/// Earliest first.
std::vector<Disagreement> disagreements(const Run& run, Run& again) {
  std::vector<Disagreement> found;
  for (const Capture& capture : run.captures) {
    if (again.captures.at(&capture - run.captures.data()).hash == capture.hash) continue;
    found.push_back({capture.frame, fmt::format("the {} picture of frame {} is not the same",
                                                nameOf(capture.surface), capture.frame)});
  }
  for (const auto& [name, series] : run.recording.metrics) {
    if (!varies(name)) compareSeries(name, series, again.recording.metrics[name], found);
  }
  for (const auto& [reason, series] : run.recording.breaks) {
    compareSeries(fmt::format("breaks.{}", nameOf(reason)), series, again.recording.breaks[reason], found);
  }
  for (const auto& [name, values] : run.recording.watched) {
    compareSeries(name, values, again.recording.watched[name], found);
  }
  std::ranges::stable_sort(found, {}, &Disagreement::frame);
  return found;
}

Check checkOf(const std::vector<Disagreement>& found, std::size_t repetition) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < std::min(found.size(), kMostNamed); ++index)
    parts.push_back(found[index].what);
  if (found.size() > kMostNamed) parts.push_back(fmt::format("and {} more", found.size() - kMostNamed));
  return {"repetitions agree", false, found.front().frame,
          fmt::format("repetitions 1 and {} differ: {}", repetition, joined(parts, "; "))};
}

}  // namespace

void addRepetition(Run& run, Run again) {
  const std::size_t repetition = run.repetitions.size() + 2;
  if (again.status != Status::Pass) {
    run.status = Status::Error;
    run.message = fmt::format("{} (in repetition {})", again.message, repetition);
    return;
  }
  if (const auto found = disagreements(run, again); !found.empty() && !run.unstable) {
    run.unstable = true;
    run.checks.push_back(checkOf(found, repetition));
  }
  std::erase_if(again.recording.metrics, [](const auto& metric) { return !varies(metric.first); });
  run.repetitions.push_back(std::move(again.recording.metrics));
}

}  // namespace framegate

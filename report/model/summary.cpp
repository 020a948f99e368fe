#include "report/model/summary.hpp"

#include <algorithm>
#include <numeric>

namespace framegate {
namespace {

double typicalFrameTime(const Series& times, const Recording& recording) {
  const Series* draws = seriesOf(recording, "drawCalls");
  Series steady;
  for (std::size_t index = 1; index < times.size(); ++index) {
    if (draws == nullptr || (*draws)[index] > 0) steady.push_back(times[index]);
  }
  return steady.empty() ? times.front() : median(std::move(steady));
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), below, values.end());
  if (below + 1 == values.end()) return *below;
  const double above = *std::min_element(below + 1, values.end());
  return *below + (above - *below) * (rank - static_cast<double>(below - values.begin()));
}

const Series* seriesOf(const Recording& recording, std::string_view metric) {
  const auto found = recording.metrics.find(metric);
  return found != recording.metrics.end() && !found->second.empty() ? &found->second : nullptr;
}

std::size_t rankOfMetric(std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(kMetrics, name, &Metric::name) - kMetrics.begin());
}

std::vector<const Series*> repetitionsOf(const Run& run, std::string_view metric) {
  std::vector<const Series*> all;
  const auto collect = [&](const ByName<Series>& metrics) {
    const auto found = metrics.find(metric);
    if (found != metrics.end() && !found->second.empty()) all.push_back(&found->second);
  };
  collect(run.recording.metrics);
  for (const auto& repetition : run.repetitions) collect(repetition);
  return all;
}

double fold(std::span<const double> series, Fold how) {
  if (how == Fold::Peak) return *std::ranges::max_element(series);
  const double total = std::accumulate(series.begin(), series.end(), 0.0);
  return how == Fold::Total ? total : total / static_cast<double>(series.size());
}

std::string_view wordsFor(Fold how) {
  return how == Fold::Mean ? "per frame" : how == Fold::Total ? "in all" : "at most";
}

std::vector<double> figuresOf(const Run& run, std::string_view metric) {
  const Metric described = describeMetric(metric);
  const bool isFrameTime = described.kind == MetricKind::Time && described.fold == Fold::Mean;
  std::vector<double> figures;
  for (const Series* series : repetitionsOf(run, metric)) {
    figures.push_back(isFrameTime ? typicalFrameTime(*series, run.recording) : fold(*series, described.fold));
  }
  return figures;
}

ByName<double> summarize(const Run& run) {
  ByName<double> summary;
  for (const auto& [name, series] : run.recording.metrics) {
    if (!series.empty()) summary.emplace(name, median(figuresOf(run, name)));
  }
  return summary;
}

}  // namespace framegate

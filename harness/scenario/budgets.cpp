#include "harness/scenario/budgets.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "report/model/metrics.hpp"
#include "report/model/summary.hpp"

namespace framegate {
namespace {

constexpr auto kBudgetedMetrics = std::to_array<std::string_view>(
    {"drawCalls", "programLinks", "textureUploads", "bufferUploads", "allocations", "allocatedBytes"});
constexpr double kSpreadsOfSlack = 2;
/// Even where repetitions agree, another machine has other paths and names to allocate for.
constexpr double kLeastHeapSlack = 0.01;

using Repetitions = std::vector<const Series*>;

/// The lowest and highest of the figures that `measure` takes from the repetitions.
template <typename Measure>
std::pair<double, double> extremesOf(const Repetitions& repetitions, Measure measure) {
  Series figures;
  for (const Series* series : repetitions) figures.push_back(measure(*series));
  return {std::ranges::min(figures), std::ranges::max(figures)};
}

void addBudgets(std::string_view metric, const Repetitions& repetitions, Json& budgets) {
  const double leastShare = findMetric(metric)->kind == MetricKind::Heap ? kLeastHeapSlack : 0;
  const auto limitAbove = [&](double highest, double spread) {
    return std::llround(highest +
                        std::max(std::ceil(kSpreadsOfSlack * spread), std::floor(leastShare * highest)));
  };
  const auto onFrame = [&](std::size_t index) {
    return extremesOf(repetitions, [&](const Series& series) { return series[index]; });
  };
  const std::size_t frames = repetitions.front()->size();
  double peak = 0;
  double laterSpread = 0;
  for (std::size_t index = 1; index < frames; ++index) {
    const auto [lowest, highest] = onFrame(index);
    peak = std::max(peak, highest);
    laterSpread = std::max(laterSpread, highest - lowest);
  }
  const auto [firstLowest, firstHighest] = onFrame(0);
  budgets.push_back(
      {{"metric", metric},
       {"frames", {1, 1}},
       {"atMost", limitAbove(firstHighest, std::max(laterSpread, firstHighest - firstLowest))}});
  if (frames == 1) return;
  budgets.push_back({{"metric", metric}, {"frames", {2, frames}}, {"atMost", limitAbove(peak, laterSpread)}});

  // One busy frame would otherwise excuse a rise on all the others.
  const auto [least, most] = extremesOf(
      repetitions, [](const Series& series) { return fold(std::span(series).subspan(1), Fold::Total); });
  if (most == peak * static_cast<double>(frames - 1)) return;
  const double spread = std::max(most - least, laterSpread * std::sqrt(frames));
  budgets.push_back(
      {{"metric", metric}, {"frames", {2, frames}}, {"over", "sum"}, {"atMost", limitAbove(most, spread)}});
}

}  // namespace

Json budgetsFrom(const Run& run) {
  Json budgets = Json::array();
  for (const std::string_view metric : kBudgetedMetrics) {
    const Repetitions repetitions = repetitionsOf(run, metric);
    if (!repetitions.empty()) addBudgets(metric, repetitions, budgets);
  }
  return budgets;
}

}  // namespace framegate

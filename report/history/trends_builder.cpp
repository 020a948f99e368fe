#include "report/history/trends_builder.hpp"

#include <limits>

#include "report/model/summary.hpp"

namespace framegate {
namespace {

constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

}  // namespace

RunTrend& TrendsBuilder::run(const std::string& name, const std::string& target) {
  const auto [entry, isNew] = runs_.try_emplace({name, target});
  if (isNew) entry->second = {name, target, std::vector<std::optional<Status>>(commits_.size())};
  return entry->second;
}

std::vector<double>& TrendsBuilder::figures(RunTrend& run, std::string_view metric) const {
  return run.figures.try_emplace(std::string(metric), commits_.size(), kAbsent).first->second;
}

void TrendsBuilder::begin(RunTrend& run, std::size_t commit, Status status) {
  if (!std::exchange(run.statuses[commit], status)) return;
  for (auto& entry : run.figures) entry.second[commit] = kAbsent;
}

Trends TrendsBuilder::finish() {
  Trends trends{std::move(commits_)};
  for (auto& entry : runs_) trends.runs.push_back(std::move(entry.second));
  return trends;
}

std::array<int, kStatusNames.size()> Trends::statusCounts(std::size_t commit) const {
  std::array<int, kStatusNames.size()> counts{};
  for (const RunTrend& run : runs) {
    if (const auto& status = run.statuses[commit]) ++counts[static_cast<std::size_t>(*status)];
  }
  return counts;
}

ByName<double> trendFiguresOf(const Run& run) {
  return ranToItsEnd(run) ? summarize(run) : ByName<double>();
}

Trends trendsOf(std::span<const Report> reports) {
  std::vector<Commit> commits;
  for (const Report& report : reports) {
    commits.push_back({report.environment.commit, report.environment.branch, report.environment.date});
  }
  TrendsBuilder builder(std::move(commits));
  for (std::size_t commit = 0; commit < reports.size(); ++commit) {
    for (const Run& run : reports[commit].runs) {
      RunTrend& trend = builder.run(run.name, run.target);
      TrendsBuilder::begin(trend, commit, run.status);
      for (const auto& [metric, figure] : trendFiguresOf(run))
        builder.figures(trend, metric)[commit] = figure;
    }
  }
  return builder.finish();
}

}  // namespace framegate

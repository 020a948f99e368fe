#include "report/dashboard/sources.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "engine/core/error.hpp"
#include "engine/core/parallel.hpp"
#include "report/history/history.hpp"
#include "report/history/trends_builder.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

/// How many of the last files stay in memory after their figures are taken, to save reading them again.
constexpr std::size_t kKeptReports = 4;

/// From one commit's place in some trends to its place in others.
struct Move {
  std::size_t from = 0;
  std::size_t to = 0;
};

/// Where moves meet, the later one's runs count.
void copyCommits(const Trends& source, std::span<const Move> moves, TrendsBuilder& builder) {
  for (const RunTrend& run : source.runs) {
    RunTrend& copy = builder.run(run.name, run.target);
    for (const Move& move : moves) {
      if (run.statuses[move.from]) TrendsBuilder::begin(copy, move.to, *run.statuses[move.from]);
    }
    for (const auto& [metric, figures] : run.figures) {
      std::vector<double>& copied = builder.figures(copy, metric);
      for (const Move& move : moves) {
        if (run.statuses[move.from]) copied[move.to] = figures[move.from];
      }
    }
  }
}

/// Takes each file as a commit.
Trends readTrends(std::span<const Path> files, std::vector<std::optional<Report>>& kept) {
  std::vector<Commit> commits(files.size());
  TrendsBuilder builder(commits);
  std::mutex building;
  forEachInParallel(files.size(), [&](std::size_t index) {
    Report report = readReport(files[index]);
    const Trends single = trendsOf({&report, 1});
    commits[index] = single.commits.front();
    if (index + kKeptReports >= files.size()) kept[index] = std::move(report);
    const std::scoped_lock lock(building);
    copyCommits(single, std::array{Move{0, index}}, builder);
  });
  Trends trends = builder.finish();
  trends.commits = std::move(commits);
  return trends;
}

std::vector<std::size_t> oldestFirst(std::span<const Commit> commits) {
  std::vector<std::size_t> order(commits.size());
  std::ranges::iota(order, 0);
  const auto undated = [](const Commit& commit) { return commit.date.empty(); };
  // A pair is a base and a head, as for `compare`, and CI often runs the base second.
  if (commits.size() > 2 && std::ranges::none_of(commits, undated)) {
    std::ranges::stable_sort(order,
                             [&](std::size_t a, std::size_t b) { return commits[a].date < commits[b].date; });
  }
  return order;
}

bool shareARun(const Trends& trends, std::size_t first, std::size_t second) {
  return std::ranges::any_of(
      trends.runs, [&](const RunTrend& run) { return run.statuses[first] && run.statuses[second]; });
}

/// The files of each commit.
std::vector<std::vector<std::size_t>> groupByCommit(const Trends& byFile) {
  std::vector<std::vector<std::size_t>> groups;
  ByName<std::size_t> lastGroupOf;
  for (const std::size_t file : oldestFirst(byFile.commits)) {
    auto [entry, isNew] = lastGroupOf.try_emplace(byFile.commits[file].id, groups.size());
    const auto repeats = [&](std::size_t other) { return shareARun(byFile, other, file); };
    if (isNew || std::any_of(groups[entry->second].begin(), groups[entry->second].end(), repeats)) {
      entry->second = groups.size();
      groups.emplace_back();
    }
    groups[entry->second].push_back(file);
  }
  return groups;
}

/// `stored` with all of `reports` as its last commit, which it may already have.
Trends withReports(const Trends& stored, std::span<const Report> reports, bool hasTheirCommit) {
  const Trends added = trendsOf(reports);
  std::vector<Commit> commits = stored.commits;
  if (!hasTheirCommit) commits.push_back(added.commits.front());
  std::vector<Move> staying;
  for (std::size_t index = 0; index < stored.commits.size(); ++index) staying.push_back({index, index});
  std::vector<Move> joining;
  for (std::size_t index = 0; index < reports.size(); ++index) joining.push_back({index, commits.size() - 1});

  TrendsBuilder builder(std::move(commits));
  copyCommits(stored, staying, builder);
  copyCommits(added, joining, builder);
  return builder.finish();
}

}  // namespace

DashboardSources sourcesFromReports(std::span<const Path> files) {
  std::vector<std::optional<Report>> kept(files.size());
  const Trends byFile = readTrends(files, kept);
  const auto groups = groupByCommit(byFile);

  DashboardSources sources;
  std::vector<Commit> commits;
  std::vector<Move> moves;
  for (const auto& group : groups) {
    const std::size_t fromTheEnd = groups.size() - commits.size();
    for (const std::size_t file : group) {
      moves.push_back({file, commits.size()});
      if (fromTheEnd > 2) continue;
      auto& reports = fromTheEnd == 1 ? sources.latest : sources.previous;
      reports.push_back(kept[file] ? std::move(*kept[file]) : readReport(files[file]));
    }
    commits.push_back(byFile.commits[group.front()]);
  }
  TrendsBuilder builder(std::move(commits));
  copyCommits(byFile, moves, builder);
  sources.trends = builder.finish();
  return sources;
}

DashboardSources sourcesFromHistory(const Path& history, const std::string& branch, std::size_t mostCommits,
                                    std::span<const Path> newer) {
  std::vector<Report> reports;
  for (const Path& file : newer) {
    reports.push_back(readReport(file));
    if (reports.back().environment.commit != reports.front().environment.commit) {
      fail("{}: its commit is not that of {}; beside a history, give the reports of one commit",
           file.string(), newer.front().string());
    }
  }

  const History store(history);
  DashboardSources sources{.trends = store.trends(branch, mostCommits)};
  const std::vector<Commit>& commits = sources.trends.commits;
  if (commits.empty() && reports.empty()) fail("{}: the history holds no report", history.string());
  const bool endsInHistory =
      !commits.empty() && (reports.empty() || reports.front().environment.commit == commits.back().id);
  if (endsInHistory) sources.latest = store.reports(commits.back().id);
  if (!reports.empty()) sources.trends = withReports(sources.trends, reports, endsInHistory);
  if (commits.size() > 1) sources.previous = store.reports(commits[commits.size() - 2].id);
  std::move(reports.begin(), reports.end(), std::back_inserter(sources.latest));
  return sources;
}

}  // namespace framegate

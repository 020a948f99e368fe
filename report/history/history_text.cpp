#include "report/history/history_text.hpp"

#include "engine/core/error.hpp"
#include "report/compare/gates.hpp"
#include "report/model/summary.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

std::string headingOf(const Commit& commit) {
  return printable(fmt::format("{}  {}{}{}", shortCommit(commit.id), commit.date,
                               commit.subject.empty() ? "" : "  ", commit.subject));
}

}  // namespace

std::string commitsText(const Trends& trends) {
  std::string text;
  for (std::size_t commit = 0; commit < trends.commits.size(); ++commit) {
    const auto counts = trends.statusCounts(commit);
    std::string tally;
    for (std::size_t status = 0; status < counts.size(); ++status) {
      if (counts[status] == 0) continue;
      tally += fmt::format("{}{} {}", tally.empty() ? "" : ", ", counts[status], kStatusNames[status]);
    }
    text += fmt::format("{}  ({})\n", headingOf(trends.commits[commit]), tally.empty() ? "no runs" : tally);
  }
  if (trends.commits.empty()) return "no commits\n";
  return text + fmt::format("{} on {}\n", counted(trends.commits.size(), "commit"),
                            printable(trends.commits.front().branch));
}

std::string shiftsText(const Trends& trends, const ShiftFilter& filter) {
  std::map<std::size_t, std::string> linesByCommit;
  std::size_t searched = 0;
  std::size_t shifts = 0;
  for (const RunTrend& run : trends.runs) {
    if (!matchesPattern(filter.scenarios, run.name)) continue;
    const std::string title =
        run.target == "reference" ? run.name : fmt::format("{} ({})", run.name, run.target);
    for (const auto& [name, figures] : run.figures) {
      if (!filter.metric.empty() && name != filter.metric) continue;
      ++searched;
      const Metric metric = describeMetric(name);
      for (const ChangePoint& point : findChangePoints(figures, kindOn(run.target, name))) {
        ++shifts;
        const std::string line =
            fmt::format("  {}: {} {} {} ({})", title, stepText(point.before, point.after), metric.noun,
                        wordsFor(metric.fold), percentChange(point.before, point.after));
        linesByCommit[point.index] += printable(line) + '\n';
      }
    }
  }
  if (searched == 0) {
    fail("the history has no {} for scenarios matching \"{}\"",
         filter.metric.empty() ? "figures" : fmt::format("metric \"{}\"", filter.metric), filter.scenarios);
  }
  std::string text;
  for (const auto& [commit, lines] : linesByCommit) text += headingOf(trends.commits[commit]) + '\n' + lines;
  return text + fmt::format("{} in {} over {}\n", counted(shifts, "shift"), counted(searched, "trend"),
                            counted(trends.commits.size(), "commit"));
}

}  // namespace framegate

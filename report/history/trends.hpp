#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/model/metrics.hpp"
#include "report/model/report.hpp"

namespace framegate {

struct Commit {
  std::string id;
  std::string branch;
  std::string date;     ///< ISO 8601, UTC.
  std::string subject;  ///< The first line of its message, if git knew it.
};

/// One scenario on one target. Each list has an item for each commit.
struct RunTrend {
  std::string name;
  std::string target;
  std::vector<std::optional<Status>> statuses;  ///< Absent where it did not run.
  ByName<std::vector<double>> figures;          ///< By metric, as `summarize` gives them; NaN where absent.
};

struct Trends {
  std::vector<Commit> commits;  ///< Oldest first.
  std::vector<RunTrend> runs;   ///< By name, then target.

  /// How many of a commit's runs had each Status.
  std::array<int, kStatusNames.size()> statusCounts(std::size_t commit) const;
};

/// The trends of plain reports, taken as one commit each in the order given.
Trends trendsOf(std::span<const Report> reports);

/// A lasting shift in a trend.
struct ChangePoint {
  std::size_t index = 0;  ///< Of the first commit at the new level.
  double before = 0;
  double after = 0;
};

/// Every step of an exact metric; of a noisy one, the shifts that stand clear of its noise. NaN is passed
/// over.
std::vector<ChangePoint> findChangePoints(std::span<const double> figures, MetricKind kind);

}  // namespace framegate

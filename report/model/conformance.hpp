#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "report/model/report.hpp"

namespace framegate {

/// How one target stands with one rule. A later value outweighs an earlier one. Only a rule can be Partial:
/// some of its runs passed, and the others were unsupported.
enum class Standing { NotChecked, Pass, Unsupported, Partial, KnownFailure, Error, Fail };
inline constexpr auto kStandingNames = std::to_array<std::string_view>(
    {"not checked", "pass", "unsupported", "partial", "known failure", "error", "fail"});
constexpr std::string_view nameOf(Standing standing) {
  return kStandingNames[static_cast<std::size_t>(standing)];
}
Standing standingOf(const Run& run);

struct ConformanceCell {
  Standing standing = Standing::NotChecked;  ///< The weightiest of its runs, or Partial.
  int passed = 0;
  std::vector<const Run*> runs;  ///< Those that name the rule, by name.
};

/// Rules by targets. It points into the reports that it was made from.
struct ConformanceTable {
  std::vector<std::string> targets;            ///< "reference" first, then by name.
  ByName<std::vector<ConformanceCell>> rules;  ///< A cell for each target.
};

/// Of two runs with one name and target, the later report's counts.
ConformanceTable tabulateConformance(std::span<const Report> reports);

}  // namespace framegate

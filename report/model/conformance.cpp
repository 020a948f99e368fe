#include "report/model/conformance.hpp"

#include <algorithm>
#include <set>

namespace framegate {

Standing standingOf(const Run& run) {
  switch (run.status) {
    case Status::Pass: return run.known ? Standing::Fail : Standing::Pass;
    case Status::Fail: return run.known ? Standing::KnownFailure : Standing::Fail;
    case Status::Unsupported: return Standing::Unsupported;
    case Status::Error: break;
  }
  return Standing::Error;
}

ConformanceTable tabulateConformance(std::span<const Report> reports) {
  ByName<ByName<const Run*>> latest;
  for (const Report& report : reports) {
    for (const Run& run : report.runs) {
      if (!run.rules.empty()) latest[run.target][run.name] = &run;
    }
  }

  ConformanceTable table;
  for (const auto& entry : latest) table.targets.push_back(entry.first);
  std::stable_partition(table.targets.begin(), table.targets.end(),
                        [](const std::string& target) { return target == "reference"; });
  for (std::size_t column = 0; column < table.targets.size(); ++column) {
    for (const auto& [name, run] : latest[table.targets[column]]) {
      for (const std::string& rule : std::set(run->rules.begin(), run->rules.end())) {
        ConformanceCell& cell = table.rules.try_emplace(rule, table.targets.size()).first->second[column];
        cell.standing = std::max(cell.standing, standingOf(*run));
        cell.passed += standingOf(*run) == Standing::Pass ? 1 : 0;
        if (cell.standing == Standing::Unsupported && cell.passed > 0) cell.standing = Standing::Partial;
        cell.runs.push_back(run);
      }
    }
  }
  return table;
}

}  // namespace framegate

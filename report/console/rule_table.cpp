#include "report/console/rule_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/model/conformance.hpp"
#include "report/model/summary.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

std::optional<double> mostDraws(const Run* run) {
  if (run == nullptr) return std::nullopt;
  const auto draws = repetitionsOf(*run, "drawCalls");
  return draws.empty() ? std::nullopt : std::optional(fold(*draws.front(), Fold::Peak));
}

/// The engine's draws and the reference's, over the scenarios that both drew if there are any.
std::pair<std::string, std::string> drawsOf(const ConformanceCell& cell, const Report& reference) {
  Series all;
  Series paired;
  Series beside;
  for (const Run* run : cell.runs) {
    const auto own = mostDraws(run);
    if (!own) continue;
    all.push_back(*own);
    if (const auto theirs = mostDraws(findRun(reference, run->name))) {
      paired.push_back(*own);
      beside.push_back(*theirs);
    }
  }
  const auto total = [](const Series& draws) {
    return draws.empty() ? "-" : figureText(fold(draws, Fold::Total));
  };
  return {total(paired.empty() ? all : paired), total(beside)};
}

Style styleOf(Standing standing) {
  return standing == Standing::Pass ? Style::Green : standing >= Standing::Error ? Style::Red : Style::Yellow;
}

void printRow(const std::string& rule, const ConformanceCell& cell, const Report& reference, Terminal& out) {
  const Run& shown =
      **std::ranges::max_element(cell.runs, {}, [](const Run* run) { return standingOf(*run); });
  const auto [own, beside] = drawsOf(cell, reference);
  const auto unsupported = std::ranges::count(cell.runs, Status::Unsupported, &Run::status);
  out.line(fmt::format("{}{}{:>7}{:>13}{:>8}{:>11}  {}",
                       out.styled(Style::Plain, fmt::format("{:<24}", rule)),
                       out.styled(styleOf(cell.standing), fmt::format("{:<14}", nameOf(cell.standing))),
                       fmt::format("{}/{}", cell.passed, cell.runs.size()), unsupported, own, beside,
                       out.styled(Style::Dim, shown.name)));
}

}  // namespace

void printRuleTable(const Report& engine, const Report& reference, Terminal& out) {
  const ConformanceTable table = tabulateConformance({&engine, 1});
  if (table.rules.empty()) return;
  for (std::size_t column = 0; column < table.targets.size(); ++column) {
    out.line();
    out.line(out.styled(Style::Bold,
                        fmt::format("{:<24}{:<14}{:>7}{:>13}{:>8}{:>11}  {}", "rule", table.targets[column],
                                    "passed", "unsupported", "draws", "reference", "see")));
    for (const auto& [rule, cells] : table.rules) {
      if (!cells[column].runs.empty()) printRow(rule, cells[column], reference, out);
    }
  }
}

}  // namespace framegate

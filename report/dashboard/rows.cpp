#include "report/dashboard/rows.hpp"

#include <algorithm>
#include <set>

#include "engine/core/parallel.hpp"

namespace framegate {
namespace {

/// By name and target.
using RowMap = std::map<std::pair<std::string, std::string>, DashboardRow>;

void place(std::span<const Report> reports, PlacedRun DashboardRow::* side, RowMap& rows) {
  for (const Report& report : reports) {
    for (const Run& run : report.runs) rows[{run.name, run.target}].*side = {&report, &run};
  }
}

/// Compares each pair of reports that has a run in common, and keeps what it says of those runs.
std::vector<std::string> compare(RowMap& rows, const Gates& gates) {
  std::set<std::pair<const Report*, const Report*>> pairs;
  for (const auto& [key, row] : rows) {
    if (row.previous.run && row.latest.run) pairs.emplace(row.previous.report, row.latest.report);
  }
  std::set<std::string> notes;
  for (const auto& [base, head] : pairs) {
    Comparison comparison = compareReports(*base, *head, gates);
    notes.insert(comparison.notes.begin(), comparison.notes.end());
    for (RunComparison& compared : comparison.runs) {
      if (!compared.head) continue;
      DashboardRow& row = rows.at({compared.name, compared.head->target});
      if (!compared.base || row.previous.run != compared.base || row.latest.run != compared.head) continue;
      row.effect = compared.effect;
      row.changes = std::move(compared.changes);
    }
  }
  return {notes.begin(), notes.end()};
}

void findShifts(DashboardRow& row) {
  if (!row.trend) return;
  for (const auto& [metric, figures] : row.trend->figures) {
    row.changePoints[metric] = findChangePoints(figures, kindOn(row.trend->target, metric));
  }
}

}  // namespace

DashboardRows rowsOf(const DashboardSources& sources, const Gates& gates) {
  RowMap byKey;
  place(sources.previous, &DashboardRow::previous, byKey);
  place(sources.latest, &DashboardRow::latest, byKey);
  for (const RunTrend& trend : sources.trends.runs) {
    const auto found = byKey.find({trend.name, trend.target});
    if (found != byKey.end()) found->second.trend = &trend;
  }

  DashboardRows table{.notes = compare(byKey, gates)};
  for (auto& [key, row] : byKey) {
    if (!row.latest.run) {
      row.effect = gates.find(key.first, kRemovedSubject).enabled ? Effect::Removed : Effect::Changed;
    }
    if (!row.previous.run && !sources.previous.empty()) row.effect = Effect::Added;
    table.rows.push_back(std::move(row));
  }
  forEachInParallel(table.rows.size(), [&](std::size_t index) { findShifts(table.rows[index]); });
  return table;
}

}  // namespace framegate

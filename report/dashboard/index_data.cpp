#include "report/dashboard/index_data.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "report/history/trends_builder.hpp"
#include "report/model/conformance.hpp"
#include "report/model/json_writer.hpp"
#include "report/model/summary.hpp"

namespace framegate {
namespace {

constexpr std::size_t kSparklineCommits = 30;
constexpr std::size_t kListedFailures = 3;
/// A run's own page has all of its change points.
constexpr std::size_t kListedChangePoints = 5000;
constexpr std::array<std::string_view, 4> kKindNames{"count", "heap", "time", "info"};

void writeCommits(JsonWriter& json, const Trends& trends) {
  json.key("commits").beginList();
  for (std::size_t index = 0; index < trends.commits.size(); ++index) {
    const Commit& commit = trends.commits[index];
    json.beginObject().member("id", commit.id).memberUnlessEmpty("branch", commit.branch);
    json.memberUnlessEmpty("date", commit.date).memberUnlessEmpty("subject", commit.subject);
    const auto counts = trends.statusCounts(index);
    for (std::size_t status = 0; status < counts.size(); ++status)
      json.member(kStatusNames[status], counts[status]);
    json.endObject();
  }
  json.endList();
}

void writeEnvironment(JsonWriter& json, std::span<const Report> reports) {
  std::set<std::string> renderers;
  for (const Report& report : reports) renderers.insert(report.environment.renderer);
  renderers.erase("");
  json.key("environment").beginObject().member("renderers", std::vector(renderers.begin(), renderers.end()));
  const Environment& environment = reports.back().environment;
  json.member("processor", environment.processor).member("cores", environment.cores);
  json.member("version", environment.version).endObject();
}

/// The known metrics in their usual order, then any others that the runs have.
void writeMetrics(JsonWriter& json, const Trends& trends) {
  std::vector<Metric> metrics(kMetrics.begin(), kMetrics.end());
  std::set<std::string_view> others;
  for (const RunTrend& run : trends.runs) {
    for (const auto& [name, figures] : run.figures) {
      if (!findMetric(name) && others.insert(name).second) metrics.push_back(describeMetric(name));
    }
  }
  json.key("metrics").beginList();
  for (const Metric& metric : metrics) {
    json.beginObject().member("name", metric.name).member("noun", metric.noun);
    json.member("kind", kKindNames[static_cast<std::size_t>(metric.kind)]);
    json.member("fold", wordsFor(metric.fold)).endObject();
  }
  json.endList();
}

/// Whether a failed check has already said it.
bool repeatsACheck(const Change& change, int failedChecks) {
  if (change.headCapture && change.headCapture->golden == GoldenOutcome::Differs) return true;
  return change.subject == kStatusSubject && change.effect == Effect::Regressed && failedChecks > 0;
}

void writeFindings(JsonWriter& json, const DashboardRow& row) {
  const Run& run = *row.latest.run;
  std::vector<std::string> failures;
  int failed = 0;
  for (const Check& check : run.checks) {
    if (check.passed) continue;
    ++failed;
    if (failures.size() < kListedFailures)
      failures.push_back(check.message.empty() ? check.subject : check.message);
  }
  json.memberUnlessEmpty("message", run.message).member("failed", failed).member("failures", failures);
  json.key("changes").beginList();
  for (const Change& change : row.changes) {
    if (repeatsACheck(change, failed)) continue;
    json.beginObject().member("effect", nameOf(change.effect));
    json.member("text", change.text).endObject();
  }
  json.endList().key("diagnoses").beginList();
  for (const Diagnosis& diagnosis : run.diagnoses) {
    json.beginObject().member("id", diagnosis.id).member("symptom", diagnosis.symptom).endObject();
  }
  json.endList();
}

void writeFigures(JsonWriter& json, const DashboardRow& row) {
  const Run& run = *row.latest.run;
  json.key("figures").beginObject();
  for (const auto& [metric, figure] : trendFiguresOf(run)) json.member(metric, figure);
  json.endObject();

  const Series* draws = seriesOf(run.recording, "drawCalls");
  if (draws == nullptr) return;
  const auto busiest = std::ranges::max_element(*draws);
  const auto frame = static_cast<std::size_t>(busiest - draws->begin());
  json.key("busiest").beginObject().member("frame", static_cast<double>(frame + 1)).member("draws", *busiest);
  json.key("breaks").beginObject();
  for (const auto& [reason, series] : run.recording.breaks) json.member(nameOf(reason), series.at(frame));
  json.endObject().endObject();

  if (!row.trend || !row.trend->figures.contains("drawCalls")) return;
  const std::span<const double> trend = row.trend->figures.at("drawCalls");
  json.member("recentDraws", trend.last(std::min(trend.size(), kSparklineCommits)));
}

/// The mask of a golden that differs, or else the first capture.
std::string thumbnailOf(const PlacedRun& placed, PictureStore& pictures) {
  const std::vector<Capture>& captures = placed.run->captures;
  for (const Capture& capture : captures) {
    if (!capture.diffPath.empty()) return pictures.copy(*placed.report, capture.diffPath);
  }
  return captures.empty() ? "" : pictures.copy(*placed.report, captures.front().path);
}

void writeRow(JsonWriter& json, const DashboardRow& row, PictureStore& pictures) {
  const Run& run = row.run();
  json.beginObject().member("name", run.name).member("target", run.target);
  json.member("description", run.description).member("rules", run.rules).member("effect", nameOf(row.effect));
  if (row.latest.run) {
    json.member("standing", nameOf(standingOf(run)));
    json.memberUnlessEmpty("thumbnail", thumbnailOf(row.latest, pictures));
    writeFindings(json, row);
    writeFigures(json, row);
  }
  json.endObject();
}

void writeChangePoints(JsonWriter& json, std::span<const DashboardRow> rows) {
  struct Listed {
    std::size_t row;
    std::string_view metric;
    ChangePoint point;
  };
  std::vector<Listed> all;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const auto& [metric, points] : rows[row].changePoints) {
      for (const ChangePoint& point : points) all.push_back({row, metric, point});
    }
  }
  const auto rankOf = [](const Listed& listed) {
    const auto newestFirst = -static_cast<std::ptrdiff_t>(listed.point.index);
    return std::tuple(newestFirst, listed.row, rankOfMetric(listed.metric));
  };
  std::ranges::stable_sort(all, {}, rankOf);
  json.member("changePointCount", static_cast<double>(all.size())).key("changePoints").beginList();
  for (const Listed& listed : std::span(all).first(std::min(all.size(), kListedChangePoints))) {
    json.beginObject().member("row", static_cast<double>(listed.row)).member("metric", listed.metric);
    json.member("commit", static_cast<double>(listed.point.index));
    json.member("before", listed.point.before).member("after", listed.point.after).endObject();
  }
  json.endList();
}

void writeConformance(JsonWriter& json, const ConformanceTable& table, std::span<const DashboardRow> rows,
                      const ByName<std::string>& wordings) {
  std::map<const Run*, std::size_t> rowOf;
  for (std::size_t row = 0; row < rows.size(); ++row) rowOf[rows[row].latest.run] = row;
  json.key("conformance").beginObject().member("targets", table.targets).key("rules").beginList();
  for (const auto& [rule, cells] : table.rules) {
    json.beginObject().member("id", rule);
    if (const auto wording = wordings.find(rule); wording != wordings.end())
      json.member("text", wording->second);
    json.key("cells").beginList();
    for (const ConformanceCell& cell : cells) {
      json.beginObject().member("standing", nameOf(cell.standing)).member("passed", cell.passed);
      json.key("rows").beginList();
      for (const Run* run : cell.runs) json.value(static_cast<double>(rowOf.at(run)));
      json.endList().endObject();
    }
    json.endList().endObject();
  }
  json.endList().endObject();
}

}  // namespace

std::string indexJson(const DashboardSources& sources, const DashboardRows& table,
                      std::span<const DashboardPart> parts, const ByName<std::string>& rules,
                      PictureStore& pictures) {
  JsonWriter json;
  json.beginObject().member("notes", table.notes);
  writeEnvironment(json, sources.latest);
  writeCommits(json, sources.trends);
  writeMetrics(json, sources.trends);
  writeChangePoints(json, table.rows);
  writeConformance(json, tabulateConformance(sources.latest), table.rows, rules);
  json.key("rows").beginList();
  for (const DashboardRow& row : table.rows) writeRow(json, row, pictures);
  json.endList().key("parts").beginList();
  for (const DashboardPart& part : parts) {
    json.beginObject().member("address", part.address).member("stamp", part.stamp);
    json.member("rows", static_cast<double>(part.rows)).endObject();
  }
  return json.endList().endObject().take();
}

}  // namespace framegate

#include "report/dashboard/run_detail.hpp"

#include <algorithm>
#include <cmath>

#include "report/model/json_writer.hpp"
#include "report/model/report_json.hpp"
#include "report/model/summary.hpp"

namespace framegate {
namespace {

/// Figures are shown to fewer digits than this, and the rest would be most of a long trend's size.
double shorten(double figure) {
  constexpr double kSteps = 1e4;
  return std::round(figure * kSteps) / kSteps;
}

/// As pairs of a figure and the number of commits that it lasts.
void writeSteps(JsonWriter& json, std::span<const double> figures) {
  json.beginList();
  for (auto first = figures.begin(); first != figures.end();) {
    const auto end = std::find_if(first + 1, figures.end(), [&](double figure) {
      return figure != *first && !(std::isnan(figure) && std::isnan(*first));
    });
    json.value(shorten(*first)).value(static_cast<double>(end - first));
    first = end;
  }
  json.endList();
}

void writeTrends(JsonWriter& json, const DashboardRow& row) {
  json.key("trends").beginList();
  for (const auto& [metric, points] : row.changePoints) {
    json.beginObject().member("metric", metric);
    writeSteps(json.key("steps"), row.trend->figures.at(metric));
    json.key("changePoints").beginList();
    for (const ChangePoint& point : points) {
      json.beginObject().member("commit", static_cast<double>(point.index));
      json.member("before", point.before).member("after", point.after).endObject();
    }
    json.endList().endObject();
  }
  json.endList();
}

void beginDifference(JsonWriter& json, std::string_view against, const Report& report,
                     const Capture& capture) {
  json.beginObject().member("against", against).member("frame", capture.frame);
  json.member("surface", nameOf(capture.surface)).member("after", PictureStore::embed(report, capture.path));
}

void writeDifferences(JsonWriter& json, const DashboardRow& row, PictureStore& pictures) {
  const Report& report = *row.latest.report;
  json.key("differences").beginList();
  for (const Capture& capture : row.latest.run->captures) {
    if (capture.golden != GoldenOutcome::Differs) continue;
    beginDifference(json, "golden", report, capture);
    json.member("before", PictureStore::embed(report, capture.expectedPath));
    json.member("mask", pictures.copy(report, capture.diffPath)).endObject();
  }
  for (const Change& change : row.changes) {
    // A history keeps only hashes.
    if (row.previous.report->file.empty()) break;
    if (!change.baseCapture || !change.headCapture || change.headCapture->golden == GoldenOutcome::Differs)
      continue;
    beginDifference(json, "previous", report, *change.headCapture);
    json.member("before", PictureStore::embed(*row.previous.report, change.baseCapture->path)).endObject();
  }
  json.endList();
}

}  // namespace

std::string detailJson(const DashboardRow& row, PictureStore& pictures) {
  JsonWriter json;
  json.beginObject();
  writeTrends(json, row);
  if (!row.latest.run) return json.endObject().take();

  writeDifferences(json, row, pictures);
  json.key("pictures").beginList();
  for (const Capture& capture : row.latest.run->captures) {
    json.value(pictures.copy(*row.latest.report, capture.path));
  }
  json.endList();
  const Series* draws = row.previous.run ? seriesOf(row.previous.run->recording, "drawCalls") : nullptr;
  if (draws != nullptr) json.member("previousDraws", *draws);
  // The run goes in as the report has it.
  return json.key("run").take() + runToText(*row.latest.run) + '}';
}

}  // namespace framegate

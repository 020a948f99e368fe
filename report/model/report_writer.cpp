#include <cmath>

#include "engine/core/error.hpp"
#include "report/model/json_writer.hpp"
#include "report/model/metrics.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

void write(JsonWriter& json, const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) {
    json.value(*truth);
  } else if (const auto* number = std::get_if<double>(&value)) {
    json.value(*number);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    json.value(*text);
  } else {
    json.null();
  }
}

void write(JsonWriter& json, const std::vector<Value>& values) {
  json.beginList();
  for (const Value& value : values) write(json, value);
  json.endList();
}

template <typename T>
void write(JsonWriter& json, const ByName<T>& entries) {
  json.beginObject();
  for (const auto& [name, entry] : entries) write(json.newLine().key(name), entry);
  json.endObject();
}

/// Times are kept to the nanosecond: the digits below are no measurement, and would double a report's size.
void write(JsonWriter& json, const ByName<Series>& metrics) {
  constexpr double kNanosecondsPerMs = 1e6;
  json.beginObject();
  for (const auto& [name, series] : metrics) {
    const bool isTime = describeMetric(name).kind == MetricKind::Time;
    json.newLine().key(name).beginList();
    for (const double value : series) {
      json.value(isTime ? std::round(value * kNanosecondsPerMs) / kNanosecondsPerMs : value);
    }
    json.endList();
  }
  json.endObject();
}

void write(JsonWriter& json, const BreakExample& example) {
  json.beginObject().member("frame", example.frame).member("reason", nameOf(example.reason));
  json.memberUnlessEmpty("where", example.where).memberUnlessEmpty("change", example.change).endObject();
}

void write(JsonWriter& json, const FirstFrame& first) {
  json.beginObject();
  if (first.buildMs) json.member("buildMs", *first.buildMs);
  json.member("linkMs", first.linkMs).member("uploadMs", first.uploadMs).member("submitMs", first.submitMs);
  if (first.steadyMs) json.member("steadyMs", *first.steadyMs);
  if (first.coldShaderCache) json.member("coldShaderCache", *first.coldShaderCache);
  json.endObject();
}

void write(JsonWriter& json, const CallSite& site) {
  json.beginObject().member("metric", site.metric).member("count", site.count).member("bytes", site.bytes);
  json.member("stack", site.stack).endObject();
}

void write(JsonWriter& json, const Observation& observation) {
  json.beginObject().member("kind", observation.kind).member("frame", observation.frame);
  json.memberUnlessEmpty("subject", observation.subject);
  write(json.key("figures"), observation.figures);
  json.endObject();
}

void write(JsonWriter& json, const Check& check) {
  json.beginObject().member("subject", check.subject).member("passed", check.passed);
  if (check.frame != 0) json.member("frame", check.frame);
  json.memberUnlessEmpty("message", check.message).endObject();
}

void write(JsonWriter& json, const Capture& capture) {
  json.beginObject().member("frame", capture.frame).member("surface", nameOf(capture.surface));
  json.memberUnlessEmpty("path", capture.path).memberUnlessEmpty("hash", capture.hash);
  if (capture.golden != GoldenOutcome::NotCompared) json.member("golden", nameOf(capture.golden));
  json.memberUnlessEmpty("expectedPath", capture.expectedPath)
      .memberUnlessEmpty("diffPath", capture.diffPath);
  if (capture.differingPixels != 0) json.member("differingPixels", capture.differingPixels);
  if (capture.largestDifference != 0) json.member("largestDifference", capture.largestDifference);
  json.endObject();
}

void write(JsonWriter& json, const Diagnosis& diagnosis) {
  json.beginObject().member("id", diagnosis.id).member("symptom", diagnosis.symptom);
  json.member("cause", diagnosis.cause).member("remedy", diagnosis.remedy).endObject();
}

template <typename T>
void writeList(JsonWriter& json, std::string_view key, const std::vector<T>& items) {
  json.newLine().key(key).beginList();
  for (const T& item : items) write(json.newLine(), item);
  json.endList();
}

template <typename T>
void writeListUnlessEmpty(JsonWriter& json, std::string_view key, const std::vector<T>& items) {
  if (!items.empty()) writeList(json, key, items);
}

void writeRecording(JsonWriter& json, const Recording& recording) {
  json.newLine().member("frames", recording.frames).memberUnlessEmpty("renderer", recording.renderer);
  json.newLine().key("canvas").beginObject();
  json.member("width", recording.canvas.width).member("height", recording.canvas.height).endObject();
  const PixelRect& presented = recording.presented;
  json.key("presented").beginObject().member("x", presented.x).member("y", presented.y);
  json.member("width", presented.width).member("height", presented.height).endObject();

  write(json.newLine().key("metrics"), recording.metrics);
  json.newLine().key("breaks").beginObject();
  for (const auto& [reason, series] : recording.breaks) json.newLine().member(nameOf(reason), series);
  json.endObject();

  writeListUnlessEmpty(json, "breakExamples", recording.breakExamples);
  if (recording.firstFrame) write(json.newLine().key("firstFrame"), *recording.firstFrame);
  writeListUnlessEmpty(json, "callSites", recording.callSites);
  if (!recording.watched.empty()) write(json.newLine().key("watched"), recording.watched);
  if (!recording.facts.empty()) write(json.newLine().key("facts"), recording.facts);
  writeListUnlessEmpty(json, "observations", recording.observations);
}

void write(JsonWriter& json, const Run& run) {
  json.beginObject()
      .member("name", run.name)
      .member("target", run.target)
      .member("status", nameOf(run.status));
  if (run.known) json.member("known", true);
  if (run.unstable) json.member("unstable", true);
  json.memberUnlessEmpty("message", run.message).memberUnlessEmpty("description", run.description);
  json.memberUnlessEmpty("rules", run.rules).memberUnlessEmpty("goldenFolder", run.goldenFolder);
  writeRecording(json, run.recording);
  writeListUnlessEmpty(json, "repetitions", run.repetitions);
  writeListUnlessEmpty(json, "checks", run.checks);
  writeList(json, "captures", run.captures);
  writeListUnlessEmpty(json, "diagnoses", run.diagnoses);
  json.endObject();
}

void write(JsonWriter& json, const Environment& environment) {
  json.beginObject().member("renderer", environment.renderer).member("commit", environment.commit);
  json.memberUnlessEmpty("branch", environment.branch).memberUnlessEmpty("processor", environment.processor);
  if (environment.cores != 0) json.member("cores", environment.cores);
  if (environment.jobs != 0) json.member("jobs", environment.jobs);
  json.memberUnlessEmpty("version", environment.version).memberUnlessEmpty("date", environment.date);
  json.memberUnlessEmpty("interleaved", environment.interleaved);
  json.endObject();
}

}  // namespace

std::string reportToText(const Report& report) {
  JsonWriter json;
  json.beginObject().member("report", kReportVersion);
  write(json.newLine().key("environment"), report.environment);
  if (const auto& shard = report.shard) {
    json.newLine().key("shard").beginObject().member("index", shard->index).member("count", shard->count);
    json.member("selection", shard->selection).endObject();
  }
  json.newLine().key("runs").beginList();
  for (const Run& run : report.runs) write(json.newLine(), run);
  return json.endList().endObject().take() + '\n';
}

void writeReport(const Path& file, const Report& report) {
  const std::string text = reportToText(report);
  if (text.size() > kMaxReportBytes) {
    fail("{}: {} bytes is past the limit of {} for a report; run fewer frames, repetitions or scenarios",
         file.string(), text.size(), kMaxReportBytes);
  }
  writeFileAtomically(file, text);
}

std::string runToText(const Run& run) {
  JsonWriter json;
  write(json, run);
  return json.take();
}

}  // namespace framegate

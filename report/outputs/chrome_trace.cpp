#include <algorithm>
#include <cmath>

#include "report/model/json_writer.hpp"
#include "report/model/summary.hpp"
#include "report/outputs/outputs.hpp"

namespace framegate {
namespace {

/// A run without times shows its frames as if at 60 Hz.
constexpr double kNominalFrameMs = 1000.0 / 60;

/// Whole, so that sums are exact and neighbours never overlap.
double nanoseconds(double milliseconds) {
  return std::round(milliseconds * 1e6);
}

/// Writes the events of one run. Its frames stand back to back, since a report keeps no idle time.
class RunTrace {
 public:
  RunTrace(JsonWriter& json, const Run& run, int process) : json_(json), run_(run), process_(process) {
    const Series* times = seriesOf(run.recording, "wallMs");
    timed_ = times != nullptr;
    // Frames with no figures would fill the trace with nothing to see.
    const bool measured = !run.recording.metrics.empty() || !run.recording.breaks.empty();
    for (int index = 0; measured && index < run.recording.frames; ++index) {
      starts_.push_back(starts_.back() + nanoseconds(timed_ ? (*times)[index] : kNominalFrameMs));
    }
  }

  void write(const std::string& title) {
    writeName("process_name", title);
    writeName("thread_name", timed_ ? "frames" : "frames (not timed)");
    for (std::size_t frame = 1; frame < starts_.size(); ++frame) {
      begin("X", "frame", starts_[frame - 1]).member("dur", (starts_[frame] - starts_[frame - 1]) / 1000);
      json_.key("args").beginObject().member("frame", frame).endObject().endObject();
    }
    writeFirstFrame();
    for (const auto& [name, series] : run_.recording.metrics) writeCounter(name, series);
    for (const auto& [reason, series] : run_.recording.breaks) {
      writeCounter("breaks." + std::string(nameOf(reason)), series);
    }
    for (const Check& check : run_.checks) {
      if (check.passed) continue;
      const auto frame = std::clamp<std::size_t>(static_cast<std::size_t>(check.frame), 1, starts_.size());
      begin("i", "failed: " + check.subject, starts_[frame - 1]).member("s", "p");
      json_.key("args").beginObject().member("message", check.message).endObject().endObject();
    }
  }

 private:
  JsonWriter& begin(std::string_view phase, std::string_view name, double startNs) {
    json_.newLine().beginObject().member("name", name).member("ph", phase);
    return json_.member("pid", process_).member("tid", process_).member("ts", startNs / 1000);
  }

  void writeName(std::string_view kind, std::string_view name) {
    begin("M", kind, 0).key("args").beginObject().member("name", name).endObject().endObject();
  }

  /// A counter holds its value until the next event, so only changes are written, and the end.
  void writeCounter(const std::string& name, const Series& series) {
    for (std::size_t index = 0; index < series.size(); ++index) {
      if (index > 0 && index + 1 < series.size() && series[index] == series[index - 1]) continue;
      begin("C", name, starts_[index]).key("args").beginObject().member("value", series[index]);
      json_.endObject().endObject();
    }
  }

  void writeFirstFrame() {
    const auto& first = run_.recording.firstFrame;
    if (!first || !timed_) return;
    double start = 0;
    for (const auto& [name, milliseconds] :
         {std::pair("build", first->buildMs.value_or(0)), std::pair("compile and link", first->linkMs),
          std::pair("upload", first->uploadMs), std::pair("submit", first->submitMs)}) {
      const double length = std::min(nanoseconds(milliseconds), starts_[1] - start);
      if (length <= 0) continue;
      begin("X", name, start).member("dur", length / 1000).endObject();
      start += length;
    }
  }

  JsonWriter& json_;
  const Run& run_;
  int process_;
  bool timed_ = false;
  std::vector<double> starts_{0};  ///< In nanoseconds; the last is the run's end.
};

}  // namespace

std::string toChromeTrace(const Findings& findings) {
  JsonWriter json;
  json.beginObject().member("displayTimeUnit", "ms").key("traceEvents").beginList();
  int process = 0;
  for (const Run& run : findings.head->runs) {
    const Run* base = findings.base == nullptr ? nullptr : findRun(*findings.base, run.name);
    if (base != nullptr) RunTrace(json, *base, ++process).write(run.name + " (base)");
    RunTrace(json, run, ++process).write(run.name);
  }
  return json.endList().endObject().take() + '\n';
}

}  // namespace framegate

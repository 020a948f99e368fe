#include <algorithm>
#include <exception>
#include <set>

#include "engine/core/error.hpp"
#include "engine/core/json_items.hpp"
#include "engine/core/spelling.hpp"
#include "report/model/json_reading.hpp"
#include "report/model/report_json.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

constexpr int kMostFrames = 10'000'000;

template <typename Read>
auto readList(const JsonValue& parent, std::string_view key, Read read) {
  std::vector<std::invoke_result_t<Read, const JsonValue&>> all;
  const std::vector<JsonValue> items = parent.itemsOf(key);
  all.reserve(items.size());
  for (const JsonValue& item : items) all.push_back(read(item));
  return all;
}

template <typename Read>
auto readByName(const std::optional<JsonValue>& object, Read read) {
  ByName<std::invoke_result_t<Read, const JsonValue&>> all;
  if (!object) return all;
  for (const auto& [name, member] : object->members()) all.emplace(name, read(member));
  return all;
}

std::string readString(const JsonValue& json) {
  return json.string();
}

std::vector<Value> readValues(const JsonValue& json) {
  std::vector<Value> values;
  for (const JsonValue& item : json.items()) values.push_back(readValue(item));
  return values;
}

/// Reads the series of one run, which must all be of one length.
class SeriesReader {
 public:
  explicit SeriesReader(const JsonValue& run) {
    if (const auto stated = run.find("frames"))
      frames_ = static_cast<std::size_t>(stated->integer(0, kMostFrames));
  }

  int frames() const { return static_cast<int>(frames_.value_or(0)); }

  Series read(const JsonValue& json) {
    Series series = json.numbers();
    if (series.size() > kMostFrames) json.fail(fmt::format("past the limit of {} frames", kMostFrames));
    if (!frames_) frames_ = series.size();
    if (series.size() != *frames_) {
      json.fail(
          fmt::format("{}, but the run has {}", counted(series.size(), "value"), counted(*frames_, "frame")));
    }
    for (std::size_t index = 0; index < series.size(); ++index) {
      if (series[index] < 0 || series[index] > kLargestFigure) json.items()[index].number(0, kLargestFigure);
    }
    return series;
  }

  ByName<Series> readAll(const std::optional<JsonValue>& object) {
    return readByName(object, [this](const JsonValue& json) { return read(json); });
  }

 private:
  std::optional<std::size_t> frames_;
};

std::map<BreakReason, Series> readBreaks(const JsonValue& json, SeriesReader& series) {
  json.allowKeys(kBreakReasonNames);
  std::map<BreakReason, Series> breaks;
  for (std::size_t reason = 0; reason < kBreakReasonNames.size(); ++reason) {
    if (const auto found = json.find(kBreakReasonNames[reason])) {
      breaks.emplace(static_cast<BreakReason>(reason), series.read(*found));
    }
  }
  return breaks;
}

BreakExample readBreakExample(const JsonValue& json) {
  return {json.at("frame").integer(0), json.at("reason").choice<BreakReason>("reason", kBreakReasonNames),
          json.stringOr("where"), json.stringOr("change")};
}

FirstFrame readFirstFrame(const JsonValue& json) {
  FirstFrame first{.linkMs = json.numberOr("linkMs", 0),
                   .uploadMs = json.numberOr("uploadMs", 0),
                   .submitMs = json.numberOr("submitMs", 0)};
  if (const auto build = json.find("buildMs")) first.buildMs = build->number();
  if (const auto steady = json.find("steadyMs")) first.steadyMs = steady->number();
  if (const auto cold = json.find("coldShaderCache")) first.coldShaderCache = cold->boolean();
  return first;
}

CallSite readCallSite(const JsonValue& json) {
  return {json.at("metric").string(), readList(json, "stack", readString), json.numberOr("count", 0),
          json.numberOr("bytes", 0)};
}

Observation readObservation(const JsonValue& json) {
  return {json.at("kind").string(), json.integerOr("frame", 0, 0), json.stringOr("subject"),
          readByName(json.find("figures"), readValue)};
}

Recording readRecording(const JsonValue& json, SeriesReader& series) {
  Recording recording;
  recording.renderer = json.stringOr("renderer");
  if (const auto canvas = json.find("canvas")) {
    recording.canvas = {canvas->at("width").integer(0), canvas->at("height").integer(0)};
  }
  if (const auto presented = json.find("presented")) {
    recording.presented = {presented->integerOr("x", 0), presented->integerOr("y", 0),
                           presented->at("width").integer(0), presented->at("height").integer(0)};
  }
  recording.metrics = series.readAll(json.find("metrics"));
  if (const auto breaks = json.find("breaks")) recording.breaks = readBreaks(*breaks, series);
  recording.breakExamples = readList(json, "breakExamples", readBreakExample);
  if (const auto first = json.find("firstFrame")) recording.firstFrame = readFirstFrame(*first);
  recording.callSites = readList(json, "callSites", readCallSite);
  recording.watched = readByName(json.find("watched"), readValues);
  recording.facts = readByName(json.find("facts"), readValue);
  recording.observations = readList(json, "observations", readObservation);
  return recording;
}

Check readCheck(const JsonValue& json) {
  return {json.at("subject").string(), json.at("passed").boolean(), json.integerOr("frame", 0, 0),
          json.stringOr("message")};
}

/// Commands copy and publish pictures, so a report must not be able to name any file on the machine.
std::string readPicturePath(const JsonValue& capture, std::string_view key) {
  std::string text = capture.stringOr(key);
  const Path path = text;
  if (path.is_absolute() || text.contains('\0') || std::ranges::contains(path, "..")) {
    capture.at(key).fail(fmt::format("\"{}\" does not lie in the report's folder", text));
  }
  if (!text.empty() && !lowerCase(text).ends_with(".png")) {
    capture.at(key).fail(fmt::format("\"{}\" is not a PNG file", text));
  }
  return text;
}

Capture readCapture(const JsonValue& json) {
  Capture capture;
  capture.frame = json.at("frame").integer(0);
  capture.surface = readSurface(json).value_or(Surface::Canvas);
  capture.path = readPicturePath(json, "path");
  capture.hash = json.stringOr("hash");
  if (const auto golden = json.find("golden")) {
    capture.golden = golden->choice<GoldenOutcome>("golden outcome", kGoldenOutcomeNames);
  }
  capture.expectedPath = readPicturePath(json, "expectedPath");
  capture.diffPath = readPicturePath(json, "diffPath");
  capture.differingPixels = static_cast<std::int64_t>(json.numberOr("differingPixels", 0, 0, kLargestFigure));
  capture.largestDifference = json.integerOr("largestDifference", 0, 0);
  return capture;
}

Diagnosis readDiagnosis(const JsonValue& json) {
  return {json.at("id").string(), json.stringOr("symptom"), json.stringOr("cause"), json.stringOr("remedy")};
}

Run readRun(const JsonValue& json) {
  Run run;
  run.name = json.at("name").string();
  run.target = json.stringOr("target", "reference");
  run.description = json.stringOr("description");
  run.rules = readList(json, "rules", readString);
  run.goldenFolder = json.stringOr("goldenFolder");
  run.status = json.at("status").choice<Status>("status", kStatusNames);
  run.known = json.booleanOr("known", false);
  run.unstable = json.booleanOr("unstable", false);
  run.message = json.stringOr("message");
  SeriesReader series(json);
  run.recording = readRecording(json, series);
  run.repetitions =
      readList(json, "repetitions", [&](const JsonValue& item) { return series.readAll(item); });
  run.recording.frames = series.frames();
  run.checks = readList(json, "checks", readCheck);
  run.captures = readList(json, "captures", readCapture);
  run.diagnoses = readList(json, "diagnoses", readDiagnosis);
  return run;
}

Environment readEnvironment(const JsonValue& json) {
  // Outside a repository a script may well write a null commit.
  const auto text = [&](std::string_view key) {
    const auto found = json.find(key);
    return found && !found->isNull() ? found->string() : std::string();
  };
  return {.renderer = text("renderer"),
          .commit = text("commit"),
          .branch = text("branch"),
          .processor = text("processor"),
          .cores = json.integerOr("cores", 0, 0),
          .jobs = json.integerOr("jobs", 0, 0),
          .version = text("version"),
          .date = text("date"),
          .interleaved = text("interleaved")};
}

Shard readShard(const JsonValue& json) {
  const int count = json.at("count").integer(1);
  return {json.at("index").integer(1, count), count, json.stringOr("selection")};
}

void requireKnownVersion(const JsonValue& root) {
  if (!root.isObject() || !root.find("report")) {
    const bool isScenario = root.isObject() && root.find("scenario");
    fail(
        "{}: not a framegate report: {}", root.file().string(),
        isScenario ? "it is a scenario; `framegate run` makes a report from it" : "it has no \"report\" key");
  }
  const int version = root.at("report").integer(1);
  if (version > kReportVersion) {
    fail("{}: report version {} is newer than this framegate, which reads version {}; update framegate",
         root.file().string(), version, kReportVersion);
  }
}

/// Takes a report's runs as they are parsed.
class RunGatherer {
 public:
  void add(const JsonValue& json) {
    if (firstFault_) return;
    try {
      const JsonValue name = json.at("name");
      if (name.string().empty()) name.fail("a run needs a name");
      if (!names_.insert(name.string()).second) {
        name.fail(fmt::format("two runs are named \"{}\"", name.string()));
      }
      runs_.push_back(readRun(json));
    } catch (const Error&) {
      // It waits, since a file that proves foreign or newer should be refused as that.
      firstFault_ = std::current_exception();
    }
  }

  std::vector<Run> finish() {
    if (firstFault_) std::rethrow_exception(firstFault_);
    sortByName(runs_);
    return std::move(runs_);
  }

 private:
  std::set<std::string> names_;
  std::vector<Run> runs_;
  std::exception_ptr firstFault_;
};

}  // namespace

Report readReport(const Path& fileOrFolder) {
  std::error_code unreadable;
  const bool isFolder = std::filesystem::is_directory(fileOrFolder, unreadable);
  const Path file = isFolder ? fileOrFolder / kReportFileName : fileOrFolder;
  return reportFromText(readText(file, kMaxReportBytes), file);
}

std::optional<Report> requireReplaceable(const Path& file) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent) || std::filesystem::is_empty(file)) return std::nullopt;
  try {
    return readReport(file);
  } catch (const Error& error) {
    fail("{}; it is left as it is: move it, or choose another --out", error.what());
  }
}

Report reportFromText(std::string_view text, const Path& origin) {
  RunGatherer runs;
  const JsonDocument document =
      parseJsonByItem(text, origin, "runs", [&](const JsonValue& run) { runs.add(run); });
  const JsonValue root = document.root();
  requireKnownVersion(root);
  if (!root.at("runs").isArray()) root.at("runs").fail("expected a list");
  Report report{.runs = runs.finish(), .file = origin};
  if (const auto environment = root.find("environment")) report.environment = readEnvironment(*environment);
  if (const auto shard = root.find("shard")) report.shard = readShard(*shard);
  return report;
}

Run runFromText(std::string_view text, const Path& origin) {
  return readRun(JsonDocument::parse(text, origin).root());
}

}  // namespace framegate

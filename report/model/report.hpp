#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/files.hpp"
#include "report/model/recording.hpp"

namespace framegate {

inline constexpr int kReportVersion = 1;

enum class Status { Pass, Fail, Error, Unsupported };
inline constexpr std::array<std::string_view, 4> kStatusNames{"pass", "fail", "error", "unsupported"};
constexpr std::string_view nameOf(Status status) {
  return kStatusNames[std::to_underlying(status)];
}

enum class ExitCode { Passed = 0, Failed = 1, CouldNotRun = 2 };

/// The outcome of one expectation or golden.
struct Check {
  std::string subject;  ///< "drawCalls atMost 1, frames 1-2".
  bool passed = true;
  int frame = 0;        ///< The first that failed.
  std::string message;  ///< On failure: "12 draws, expected 1: 11 x blend, first at world[3] (...)".
};

enum class GoldenOutcome { NotCompared, Match, Differs, Missing };
inline constexpr std::array<std::string_view, 4> kGoldenOutcomeNames{"none", "match", "differs", "missing"};
constexpr std::string_view nameOf(GoldenOutcome outcome) {
  return kGoldenOutcomeNames[static_cast<std::size_t>(outcome)];
}

/// A saved picture. All paths are relative to the report, and stay inside its folder.
struct Capture {
  int frame = 0;
  Surface surface = Surface::Canvas;
  std::string path;
  std::string hash;  ///< Of the size and pixels.
  GoldenOutcome golden = GoldenOutcome::NotCompared;
  std::string expectedPath;  ///< With `diffPath`, set when the golden differs.
  std::string diffPath;
  std::int64_t differingPixels = 0;
  int largestDifference = 0;  ///< In levels of one channel.
};

/// A likely cause and its remedy, in this run's figures. It never fails a run.
struct Diagnosis {
  std::string id;
  std::string symptom;
  std::string cause;
  std::string remedy;
};

struct Run {
  std::string name;
  std::string target;  ///< "reference", "native", "web" or an adapter's name.
  std::string description;
  std::vector<std::string> rules;
  std::string goldenFolder;  ///< Relative to the report.
  Status status = Status::Pass;
  bool known = false;     ///< Listed as a known failure.
  bool unstable = false;  ///< Its repetitions differed, so approve refuses its pictures.
  std::string message;    ///< Why the status is error or unsupported, or why a pass was unexpected.
  Recording recording;    ///< Of the first repetition.
  /// The time and heap series of each further repetition.
  std::vector<ByName<Series>> repetitions;
  std::vector<Check> checks;
  std::vector<Capture> captures;
  std::vector<Diagnosis> diagnoses;
};

/// The processor of a report merged from unlike machines, whose times compare with nothing.
inline constexpr std::string_view kMixedProcessors = "mixed";

struct Environment {
  std::string renderer;
  std::string commit;
  std::string branch;
  std::string processor;
  int cores = 0;
  int jobs = 0;             ///< Workers that shared those cores.
  std::string version;      ///< Of framegate.
  std::string date;         ///< ISO 8601, UTC.
  std::string interleaved;  ///< The same in two reports whose repetitions took turns on one machine.
};

/// Part `index` of `count`, from 1. `selection` identifies the whole set of runs that was split.
struct Shard {
  int index = 1;
  int count = 1;
  std::string selection;
};

struct Report {
  Environment environment;
  std::optional<Shard> shard;
  std::vector<Run> runs;  ///< By name.
  Path file;              ///< Where it was read from, which is not written; empty if it has no pictures.
};

/// Whether its figures are whole.
constexpr bool ranToItsEnd(const Run& run) {
  return run.status == Status::Pass || run.status == Status::Fail;
}

/// A known failure passes, and a known failure that passed fails.
ExitCode exitCodeOf(const Run& run);
/// The worst of its runs. With nothing run or everything unsupported the job was not done, unless the report
/// is one shard of several.
ExitCode exitCodeOf(const Report& report);

void sortByName(std::vector<Run>& runs);
const Run* findRun(const Report& report, std::string_view name);

/// The file that a path of a Capture names, if it exists. Throws Error for a link out of the report's folder.
std::optional<Path> findPicture(const Report& report, std::string_view relativePath);

}  // namespace framegate

#pragma once

#include <functional>
#include <span>

#include "harness/scenario/selection.hpp"
#include "harness/worker/job.hpp"

namespace framegate {

inline constexpr int kMostRepetitions = 1000;
inline constexpr int kMostJobs = 256;

struct RunOptions {
  RecordOptions record;
  Path outFolder;      ///< For pictures. If it is empty, none is saved or judged.
  Path goldenFolder;   ///< Replaces each scenario's own.
  Path knownFailures;  ///< Replaces the file in the golden folder.
  Path workerProgram;  ///< Replaces the installed worker, as a build with seeded faults does.
  int repeat = 1;
  int jobs = 0;  ///< 0 is one for each core, but only one browser.
  /// Called as each recording ends, with how many have ended and how many are planned so far.
  std::function<void(std::size_t done, std::size_t planned, const std::string& name)> onProgress;
};

/// Runs and judges every entry. Repetitions go round by round, each round in fresh processes. A program or
/// page with a picture that awaits approval is run twice even if `repeat` is 1. Throws Error on Ctrl-C.
Report runScenarios(std::span<const Entry> entries, const RunOptions& options);

/// Records the entry with one frame draw by draw. The run is not judged. Throws Error if it cannot be
/// recorded.
JobResult explainScenario(const Entry& entry, int frame, const RecordOptions& options = {});

/// "reference", "native", "web" or the adapter's name.
std::string targetOf(const Entry& entry, const RecordOptions& options);

}  // namespace framegate

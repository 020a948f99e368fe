#pragma once

#include <array>

#include "harness/scenario/scenario_file.hpp"
#include "report/model/report.hpp"
#include "report/verdict/picture_difference.hpp"

namespace framegate {

/// How scenarios are recorded; see RecordRequest.
struct RecordOptions {
  bool countersOnly = false;
  bool callSites = false;
  std::string adapter;
  Path engineModule;
};

/// One scenario for a worker to run once.
struct Job {
  ScenarioSource source;
  RecordOptions options;
  /// If this is empty, captures are only hashed and no picture is judged.
  Path outFolder;
  Path goldenFolder;
  std::array<Tolerance, kSurfaceNames.size()> allowances{};  ///< The target's own, for each surface.
  int explainFrame = 0;
};

/// The run has its recording, captures and the checks on its pictures. Its status is Pass unless it could not
/// be recorded: the verdict is the parent's, who has all repetitions.
struct JobResult {
  Run run;
  std::string explanation;  ///< FrameExplainer's JSON.
};

std::string encodeJob(const Job& job);
Job decodeJob(std::string_view message);
std::string encodeResult(JobResult result);
/// Throws Error for a run that no report could hold.
JobResult decodeResult(std::string_view message);

}  // namespace framegate

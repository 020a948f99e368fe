#include "harness/run/runner.hpp"

#include <algorithm>
#include <future>

#include "engine/core/error.hpp"
#include "harness/golden/golden.hpp"
#include "harness/process/installation.hpp"
#include "harness/run/environment.hpp"
#include "harness/run/interruption.hpp"
#include "harness/run/known_failures.hpp"
#include "harness/run/repetitions.hpp"
#include "harness/run/worker_pool.hpp"
#include "harness/targets/adapter_timeout.hpp"
#include "report/diagnose/diagnose.hpp"
#include "report/verdict/judge.hpp"

namespace framegate {
namespace {

/// Workers that run other processes keep their own time, and can say more about a hang than we can.
constexpr double kGraceSeconds = 10;

bool usesAdapter(const Entry& entry, const RecordOptions& options) {
  return entry.subject == Subject::Scene && !options.adapter.empty();
}

/// Asking git takes as long as starting a worker. The thread inherits blocked signals: if it took one,
/// framegate would leave before its workers had ended.
std::future<Environment> describeEnvironmentMeanwhile() {
  const Interruption blocked;
  return std::async(std::launch::async, describeEnvironment);
}

class Planner {
 public:
  Task taskFor(const Entry& entry, const RecordOptions& options) {
    const std::string kind = usesAdapter(entry, options) ? "web" : targetOf(entry, options);
    const auto [program, isNew] = programs_.try_emplace(kind);
    if (isNew) program->second = libexecPath("framegate-worker-" + kind);
    Task task{{entry.source, options},
              program->second,
              entry.coldStart,
              entry.timeoutSeconds * (usesAdapter(entry, options) ? kAdapterTimeoutFactor : 1) +
                  (kind == "reference" ? 0 : kGraceSeconds)};
    if (!usesAdapter(entry, options)) task.job.options.adapter.clear();
    return task;
  }

 private:
  ByName<Path> programs_;
};

/// Judges what the worker did not, and sets the status.
void conclude(Run& run, const Entry& entry, bool isAdapter) {
  bool failed = !std::ranges::all_of(run.checks, &Check::passed);
  std::string unmeasured;
  std::vector<Check> checks;
  for (const RecordedExpectation& expectation : entry.expectations) {
    Judgement judgement = judge(expectation, run);
    // What an adapter cannot see is no fault of its engine's, though it is no pass either.
    if (!judgement.measured && isAdapter) unmeasured = judgement.check.message;
    failed |= !judgement.check.passed && (judgement.measured || !isAdapter);
    checks.push_back(std::move(judgement.check));
  }
  run.checks.insert(run.checks.begin(), checks.begin(), checks.end());
  run.status = failed ? Status::Fail : unmeasured.empty() ? Status::Pass : Status::Unsupported;
  if (run.status == Status::Unsupported) run.message = unmeasured;
}

class Suite {
 public:
  Suite(std::span<const Entry> entries, const RunOptions& options)
      : entries_(entries),
        options_(options),
        workers_(options.jobs > 0 ? options.jobs : usableCores()),
        runs_(entries.size()) {}

  Report run() {
    std::future<Environment> environment = describeEnvironmentMeanwhile();
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      if (entries_[index].error.empty()) continue;
      runs_[index].status = Status::Error;
      runs_[index].message = entries_[index].error;
    }
    for (int round = 1; round <= std::max(options_.repeat, 2); ++round) runRound(round);
    for (std::size_t index = 0; index < entries_.size(); ++index) finish(entries_[index], runs_[index]);

    Report report{environment.get()};
    report.environment.jobs = static_cast<int>(std::clamp<std::size_t>(entries_.size(), 1, workers_));
    const auto drawn =
        std::ranges::find_if(runs_, [](const Run& run) { return !run.recording.renderer.empty(); });
    if (drawn != runs_.end()) report.environment.renderer = drawn->recording.renderer;
    report.runs = std::move(runs_);
    return report;
  }

 private:
  const Path& goldenFolderOf(const Entry& entry) const {
    return options_.goldenFolder.empty() ? entry.goldenFolder : options_.goldenFolder;
  }

  const KnownFailures& knownFailuresOf(const Entry& entry) {
    const bool named = !options_.knownFailures.empty();
    const Path file =
        named ? options_.knownFailures
              : KnownFailures::defaultFile(goldenFolderOf(entry), targetOf(entry, options_.record));
    const auto [found, isNew] = knownFailures_.try_emplace(file.string());
    if (std::error_code absent; isNew && (named || std::filesystem::exists(file, absent))) {
      found->second = KnownFailures(file);
    }
    return found->second;
  }

  bool takesPart(std::size_t index, int round) const {
    if (runs_[index].status != Status::Pass) return false;
    return round <= options_.repeat ||
           (entries_[index].subject != Subject::Scene && awaitsApproval(runs_[index]));
  }

  Task taskFor(const Entry& entry, int round) {
    Task task = planner_.taskFor(entry, options_.record);
    if (!options_.workerProgram.empty()) task.workerProgram = options_.workerProgram;
    // One browser fills the cores by itself.
    task.solitary =
        options_.jobs == 0 && (entry.subject == Subject::Page || usesAdapter(entry, options_.record));
    if (round > 1) return task;
    task.job.outFolder = options_.outFolder;
    task.job.goldenFolder = goldenFolderOf(entry);
    const KnownFailures& known = knownFailuresOf(entry);
    task.job.allowances = {known.allowanceFor(entry.name(), Surface::Canvas),
                           known.allowanceFor(entry.name(), Surface::Display)};
    return task;
  }

  void runRound(int round) {
    std::vector<Task> tasks;
    std::vector<Run*> runs;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      if (!takesPart(index, round)) continue;
      tasks.push_back(taskFor(entries_[index], round));
      runs.push_back(&runs_[index]);
    }
    if (tasks.empty()) return;
    const std::size_t planned = done_ + tasks.size() * std::max(1, options_.repeat - round + 1);
    const auto tell = [&](const Task& task) {
      if (options_.onProgress) options_.onProgress(done_, planned, task.job.source.name);
    };
    tell(tasks.front());
    runTasks(tasks, workers_, [&](std::size_t index, JobResult result) {
      if (round == 1) *runs[index] = std::move(result.run);
      if (round > 1) addRepetition(*runs[index], std::move(result.run));
      ++done_;
      tell(tasks[index]);
    });
  }

  void finish(const Entry& entry, Run& run) {
    run.name = entry.name();
    run.target = targetOf(entry, options_.record);
    run.description = entry.description;
    run.rules = entry.rules;
    if (!options_.outFolder.empty()) {
      const auto [folder, isNew] = fromOutFolder_.try_emplace(goldenFolderOf(entry).string());
      if (isNew)
        folder->second =
            std::filesystem::relative(std::filesystem::absolute(folder->first), options_.outFolder).string();
      run.goldenFolder = folder->second;
    }
    run.diagnoses = diagnose(run.recording);
    if (run.status != Status::Pass) return;
    conclude(run, entry, usesAdapter(entry, options_.record));
    knownFailuresOf(entry).mark(run);
  }

  std::span<const Entry> entries_;
  const RunOptions& options_;
  int workers_;
  std::vector<Run> runs_;  ///< One for each entry. Until `finish`, Pass means only that it was recorded.
  std::size_t done_ = 0;
  Planner planner_;
  ByName<KnownFailures> knownFailures_;
  ByName<std::string> fromOutFolder_;
};

}  // namespace

std::string targetOf(const Entry& entry, const RecordOptions& options) {
  if (usesAdapter(entry, options)) return Path(options.adapter).stem().string();
  return entry.subject == Subject::Program ? "native" : entry.subject == Subject::Page ? "web" : "reference";
}

Report runScenarios(std::span<const Entry> entries, const RunOptions& options) {
  return Suite(entries, options).run();
}

JobResult explainScenario(const Entry& entry, int frame, const RecordOptions& options) {
  if (!entry.error.empty()) throw Error(entry.error);
  Task task = Planner().taskFor(entry, options);
  task.job.explainFrame = frame;
  JobResult explained;
  runTasks({&task, 1}, 1, [&](std::size_t, JobResult result) { explained = std::move(result); });
  Run& run = explained.run;
  if (run.status != Status::Pass) throw Error(run.message);
  run.target = targetOf(entry, options);
  run.description = entry.description;
  run.captures.clear();
  run.diagnoses = diagnose(run.recording);
  return explained;
}

}  // namespace framegate

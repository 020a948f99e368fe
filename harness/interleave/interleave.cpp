#include "harness/interleave/interleave.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <set>

#include "engine/core/error.hpp"
#include "harness/process/child_process.hpp"
#include "harness/process/temporary_folder.hpp"
#include "harness/run/interruption.hpp"
#include "harness/run/output_folder.hpp"
#include "harness/run/repetitions.hpp"
#include "report/model/report_json.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

constexpr double kSecondsToLeave = 30;

/// Has no time limit, since `run` times each scenario out by itself.
ExitStatus runUnlessInterrupted(const ProcessDesc& process, const Interruption& interruption) {
  ChildProcess child(process);
  std::array<pollfd, 2> events{{{child.exitDescriptor(), POLLIN, 0}, {interruption.descriptor(), POLLIN, 0}}};
  TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), -1));
  const bool interrupted = events[1].revents != 0;
  if (interrupted) child.signalGroup(SIGTERM);
  const std::optional<ExitStatus> status = child.wait(deadlineAfter(kSecondsToLeave));
  if (interrupted) interruption.raise();
  return status.value();
}

/// One checkout, and the report that its rounds add up to.
class Side {
 public:
  /// The first round leaves its pictures in `out`. Its report is taken away again until all rounds are done.
  Side(const InterleaveDesc& desc, const Checkout& checkout, const Path& out,
       const Interruption& interruption)
      : desc_(desc),
        checkout_(checkout),
        interruption_(interruption),
        report_(runOnce(out, {})),
        folder_(out) {
    // Repetitions of one number must be of one round, and `run` repeats some games of its own accord.
    for (Run& run : report_.runs) run.repetitions.clear();
  }

  Report& report() { return report_; }
  void save() { folder_.save(report_); }

  /// Of the named scenarios, or of all.
  void addRound(const Names& only) {
    const TemporaryFolder scratch;
    Report round = runOnce(scratch / "out", only);
    for (Run& run : report_.runs) {
      if (!ranToItsEnd(run) || (!only.empty() && !only.contains(run.name))) continue;
      const Run* found = findRun(round, run.name);
      if (found == nullptr || (ranToItsEnd(*found) && (found->recording.frames != run.recording.frames ||
                                                       found->captures.size() != run.captures.size()))) {
        fail("{}: the scenario {} changed between rounds", checkout_.folder.string(), run.name);
      }
      Run again = *found;
      if (ranToItsEnd(again)) again.status = Status::Pass;
      addRepetition(run, std::move(again));
      if (run.unstable && run.status == Status::Pass) run.status = Status::Fail;
    }
  }

 private:
  Report runOnce(const Path& out, const Names& only) const {
    const Path file = fs::absolute(out) / kReportFileName;
    ProcessDesc process{.command = {checkout_.program, "run", "--out", file.parent_path()},
                        .workingFolder = checkout_.folder};
    for (const std::string& name : only) process.command.push_back("--only=" + name);
    process.command.append_range(desc_.runArguments);

    const TemporaryFolder scratch;
    const Path log = scratch / "errors";
    const Descriptor errors(::open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    const Descriptor nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
    process.descriptors = {{STDOUT_FILENO, nowhere.get()}, {STDERR_FILENO, errors.get()}};
    const ExitStatus status = runUnlessInterrupted(process, interruption_);
    // Status 2 stands both for an errored scenario, which is in the report, and for no report at all.
    if (!fs::exists(file)) {
      const std::string cause = readFile(log);
      fail("in {}, `framegate run` {} and wrote no report: {}", checkout_.folder.string(), status.describe(),
           cause.substr(0, cause.find_last_not_of('\n') + 1));
    }
    return readReport(file);
  }

  const InterleaveDesc& desc_;
  const Checkout& checkout_;
  const Interruption& interruption_;
  Report report_;
  OutputFolder folder_;
};

Names suspectsIn(const Comparison& comparison) {
  Names names;
  for (const RunComparison& runs : comparison.runs) {
    if (std::ranges::any_of(runs.changes,
                            [](const Change& change) { return change.effect == Effect::Suspect; })) {
      names.insert(runs.name);
    }
  }
  return names;
}

}  // namespace

InterleavedReports interleave(const InterleaveDesc& desc) {
  const Interruption interruption;
  const Path baseOut = desc.outFolder / "base";
  const Path headOut = desc.outFolder / "head";
  for (const Path& out : {baseOut, headOut}) const OutputFolder withoutEarlierReport(out);
  for (const Checkout* checkout : {&desc.base, &desc.head}) {
    if (!fs::is_directory(checkout->folder)) fail("{}: no such folder", checkout->folder.string());
  }
  desc.onProgress(
      fmt::format("running {} of each checkout", counted(static_cast<std::size_t>(desc.repeat), "round")));
  Side base(desc, desc.base, baseOut, interruption);
  Side head(desc, desc.head, headOut, interruption);
  base.report().environment.interleaved = head.report().environment.interleaved =
      head.report().environment.date;

  // The order A B, B A, A B gives neither side the earlier turn of a load that is rising.
  Side* first = &base;
  Side* second = &head;
  const auto addRounds = [&](int count, const Names& only) {
    for (int round = 0; round < count; ++round) {
      std::swap(first, second);
      first->addRound(only);
      second->addRound(only);
    }
  };
  addRounds(desc.repeat - 1, {});
  for (int recheck = 0; recheck < desc.rechecks; ++recheck) {
    const Names suspects = suspectsIn(compareReports(base.report(), head.report(), desc.gates));
    if (suspects.empty()) break;
    desc.onProgress(fmt::format("running {} again", counted(suspects.size(), "suspect")));
    addRounds(desc.repeat, suspects);
  }

  for (Side* side : {&base, &head}) side->save();
  return {std::move(base.report()), std::move(head.report())};
}

}  // namespace framegate

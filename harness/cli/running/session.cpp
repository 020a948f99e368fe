#include "harness/cli/running/session.hpp"

#include <algorithm>

#include "harness/golden/golden.hpp"
#include "harness/process/shell_word.hpp"
#include "report/console/run_summary.hpp"

namespace framegate {
namespace {

/// No earlier verdict may stay, even if the folder is then refused.
OutputFolder claimOutputs(const SessionFlags& flags) {
  flags.outputs.prepare();
  return OutputFolder(flags.run.outFolder);
}

std::string approveCommand(const RunOptions& options) {
  std::string command = "framegate approve";
  if (options.outFolder != kDefaultOutputFolder) command += " --out " + shellWord(options.outFolder);
  if (!options.goldenFolder.empty()) command += " --golden " + shellWord(options.goldenFolder);
  return command;
}

}  // namespace

void SessionFlags::declare(Command& command) {
  command.option("--out", run.outFolder, "Where the report and pictures go (framegate-out)").shownAs("DIR");
  command
      .option("--repeat", run.repeat, "Independent repetitions: they must agree, and give times their spread")
      .between(1, kMostRepetitions)
      .shownAs("N");
  command.flag("--counters-only", run.record.countersOnly,
               "Rasterize only what a picture needs; report no times");
  command.flag("--call-sites", run.record.callSites,
               "Record the code that allocates, links or uploads in mid-play");
  command.option("--commit", commit, "The commit to record, if not the checkout's").shownAs("ID");
  command.option("--branch", branch, "The branch to record, if not the checkout's").shownAs("NAME");
  outputs.declare(command);
}

Session::Session(const SessionFlags& flags)
    : flags_(flags),
      folder_(claimOutputs(flags)),
      out_(flags.outputs.usesStandardOutput() ? stderr : stdout),
      errors_(stderr) {}

Report Session::run(std::span<const Entry> entries, std::optional<Shard> shard) {
  RunOptions options = flags_.run;
  options.onProgress = [&](std::size_t done, std::size_t planned, const std::string& name) {
    out_.showProgress(done, planned, name);
  };
  Report report = runScenarios(entries, options);
  out_.clearProgress();
  report.shard = std::move(shard);
  if (!flags_.commit.empty()) report.environment.commit = flags_.commit;
  if (!flags_.branch.empty()) report.environment.branch = flags_.branch;
  folder_.save(report);
  return report;
}

void Session::suggestApproval(const Report& report) {
  const auto isApprovable = [](const Run& run) {
    return run.status == Status::Fail && !run.known && !run.unstable && awaitsApproval(run);
  };
  if (flags_.run.record.adapter.empty() && std::ranges::any_of(report.runs, isApprovable)) {
    out_.line(out_.styled(Style::Plain, "If the new pictures are right: " + approveCommand(flags_.run)));
  }
}

ExitCode Session::conclude(const Report& report) {
  flags_.outputs.write(report);
  const ExitCode verdict = exitCodeOf(report);
  out_.line();
  suggestApproval(report);
  if (verdict == ExitCode::CouldNotRun &&
      std::ranges::all_of(report.runs, [](const Run& run) { return run.status == Status::Unsupported; })) {
    errors_.line("framegate: nothing was run: the target supports none of these scenarios");
  }
  out_.line(out_.styled(Style::Dim, "Report: " + report.file.string()));
  out_.line(tallyLine(report));
  return verdict;
}

}  // namespace framegate

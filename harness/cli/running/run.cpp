#include <algorithm>

#include "engine/core/error.hpp"
#include "harness/cli/running/game_flags.hpp"
#include "harness/cli/running/session.hpp"
#include "harness/run/sharding.hpp"
#include "report/console/digest.hpp"
#include "report/console/rule_table.hpp"
#include "report/console/run_summary.hpp"

namespace framegate {
namespace {

struct RunFlags : SessionFlags {
  std::vector<Path> paths;
  std::vector<std::string> only;
  TargetFlags target;
  std::string shard;
  bool quiet = false;
};

/// What the scenes that name a rule cost in the reference engine.
Report countReference(std::vector<Entry> entries, int jobs) {
  std::erase_if(entries,
                [](const Entry& entry) { return entry.rules.empty() || entry.subject != Subject::Scene; });
  return runScenarios(entries, {.record = {.countersOnly = true}, .jobs = jobs});
}

ExitCode runSuite(RunFlags& flags) {
  Session session(flags);
  flags.target.applyTo(flags.run.record);
  std::vector<Entry> entries = findScenarios(flags.paths);
  if (entries.empty()) fail("{}: nothing to run: no scenario was found", flags.paths.front().string());
  keepNamed(entries, flags.only);
  std::optional<Shard> shard;
  if (!flags.shard.empty()) shard = keepShard(entries, flags.shard, flags.run.record);

  const Report report = session.run(entries, shard);
  for (std::size_t index = 0; index < entries.size() && !flags.quiet; ++index) {
    if (!entries[index].isLevel && !flags.run.record.callSites) continue;
    printDigest(report.runs[index], flags.run.outFolder, session.out());
  }
  printRuns(report, flags.quiet, session.out(), session.errors());
  const bool anyRan =
      std::ranges::any_of(report.runs, [](const Run& run) { return run.status != Status::Error; });
  if (!flags.quiet && !flags.run.record.adapter.empty() && anyRan) {
    printRuleTable(report, countReference(std::move(entries), flags.run.jobs), session.out());
  }
  return session.conclude(report);
}

void declare(Command& command) {
  const auto flags = std::make_shared<RunFlags>();
  RunOptions& run = flags->run;
  command.option("paths", flags->paths, "Scenario files, folders of them, or a Tiled map").required();
  command.option("--only", flags->only, "Run only this name, folder of names or pattern; may be repeated")
      .shownAs("NAME");
  command.option("--golden", run.goldenFolder, "The goldens (golden/ beside the scenarios)").shownAs("DIR");
  flags->target.declare(command);
  command.option("--known-failures", run.knownFailures, "The target's known failures and tolerances")
      .shownAs("FILE");
  command.option("--shard", flags->shard, "Run part I of N, for `merge`").shownAs("I/N");
  command.option("-j,--jobs", run.jobs, "Workers at a time (one for each core)")
      .between(1, kMostJobs)
      .shownAs("N");
  command.flag("-q,--quiet", flags->quiet, "Print only what needs attention");
  flags->declare(command);
  command.onRun([flags] { return runSuite(*flags); });
}

const CommandRegistration kRegistration("run", "Run scenarios, check them and write a report",
                                        "framegate run scenarios --out results", declare);

}  // namespace
}  // namespace framegate

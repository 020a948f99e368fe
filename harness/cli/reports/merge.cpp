#include "report/merge/merge.hpp"

#include "engine/core/parallel.hpp"
#include "harness/cli/output_flags/output_flags.hpp"
#include "harness/run/output_folder.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

struct Options {
  std::vector<Path> shards;
  Path out = kDefaultOutputFolder;
  OutputFlags outputs;
};

/// An earlier merge's report would read as this one's verdict if this one were killed or refused. A shard,
/// and a report that is named as one by mistake, are inputs.
void discardEarlierReport(const Options& options) {
  const Path file = options.out / kReportFileName;
  std::error_code absent;
  for (const Path& shard : options.shards) {
    if (std::filesystem::equivalent(shard, file, absent) ||
        std::filesystem::equivalent(shard, options.out, absent))
      return;
  }
  const std::optional<Report> earlier = requireReplaceable(file);
  if (earlier && !earlier->shard) std::filesystem::remove(file);
}

ExitCode merge(const Options& options) {
  options.outputs.prepare();
  // A merge that is refused creates no folder.
  const Descriptor lock = std::filesystem::exists(options.out) ? lockOutputFolder(options.out) : Descriptor();
  discardEarlierReport(options);
  std::vector<Report> shards(options.shards.size());
  forEachInParallel(shards.size(),
                    [&](std::size_t index) { shards[index] = readReport(options.shards[index]); });
  const Report merged = mergeShards(std::move(shards), options.out);
  return options.outputs.conclude(findingsOf(merged));
}

void declare(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("shards", options->shards, "The report or folder of each `run --shard I/N`").required();
  command.option("--out", options->out, "For report.json and the pictures (default: framegate-out)")
      .shownAs("DIR");
  options->outputs.declare(command);
  command.onRun([options] { return merge(*options); });
}

const CommandRegistration kRegistration("merge", "Join the shards of a run into one report, and judge it",
                                        "framegate merge shards/* --out results", declare);

}  // namespace
}  // namespace framegate

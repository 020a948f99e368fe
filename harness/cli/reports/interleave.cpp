
#include "harness/interleave/interleave.hpp"

#include "harness/cli/output_flags/output_flags.hpp"
#include "harness/cli/reports/gate_flags.hpp"
#include "harness/run/output_folder.hpp"
#include "harness/run/runner.hpp"
#include "report/console/terminal.hpp"

namespace framegate {
namespace {

struct Options {
  InterleaveDesc desc{.outFolder = kDefaultOutputFolder};
  std::vector<std::string> paths;
  std::string target;
  int jobs = 1;
  GateFlags gates;
  OutputFlags outputs;
};

ExitCode compareInterleaved(const Options& options) {
  options.outputs.prepare();
  InterleaveDesc desc = options.desc;
  desc.gates = options.gates.read();
  for (Path* program : {&desc.base.program, &desc.head.program}) {
    *program =
        program->empty() ? std::filesystem::canonical("/proc/self/exe") : std::filesystem::absolute(*program);
  }
  desc.runArguments = {"-j", std::to_string(options.jobs)};
  if (!options.target.empty()) desc.runArguments.push_back("--target=" + options.target);
  desc.runArguments.emplace_back("--");
  desc.runArguments.append_range(options.paths);
  if (options.paths.empty()) desc.runArguments.emplace_back("scenarios");
  desc.onProgress = [](const std::string& line) { Terminal(stderr).line(line); };

  const InterleavedReports reports = interleave(desc);
  return options.outputs.conclude(findingsOf(compareReports(reports.base, reports.head, desc.gates)));
}

void declare(Command& command) {
  const auto options = std::make_shared<Options>();
  InterleaveDesc& desc = options->desc;
  command.option("base", desc.base.folder, "The earlier checkout").required();
  command.option("head", desc.head.folder, "The checkout to judge").required();
  command.option("paths", options->paths, "Scenarios, relative to each checkout (default: scenarios)");
  command.option("--out", desc.outFolder, "For base/ and head/ (default: framegate-out)").shownAs("DIR");
  command.option("--repeat", desc.repeat, "Rounds of each checkout (default: 7)")
      .between(1, kMostRepetitions)
      .shownAs("N");
  command
      .option("--rechecks", desc.rechecks,
              "How often suspects get as many rounds again, at most (default: 3)")
      .between(0, 10)
      .shownAs("N");
  command.option("--target", options->target, "As for run");
  command.option("-j,--jobs", options->jobs, "Scenarios at once (default: 1)")
      .between(1, kMostJobs)
      .shownAs("N");
  command.option("--base-program", desc.base.program,
                 "The base's own build of framegate (default: this one)");
  command.option("--head-program", desc.head.program,
                 "The head's own build of framegate (default: this one)");
  options->gates.declare(command);
  options->outputs.declare(command);
  command.onRun([options] { return compareInterleaved(*options); });
}

const CommandRegistration kRegistration("interleave",
                                        "Run two checkouts in turn on this machine, and compare them",
                                        "framegate interleave ../main . scenarios --markdown summary.md",
                                        declare);

}  // namespace
}  // namespace framegate

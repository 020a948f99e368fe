#include "report/dashboard/dashboard.hpp"

#include "engine/core/error.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/reports/gate_flags.hpp"
#include "harness/run/output_folder.hpp"
#include "harness/scenario/rule_book.hpp"
#include "report/console/terminal.hpp"
#include "report/history/history.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

struct Options {
  std::vector<Path> reports;
  Path history;
  std::string branch;
  int last = 0;
  Path out = Path(kDefaultOutputFolder) / "dashboard";
  GateFlags gates;
};

DashboardSources readSources(const Options& options) {
  Path history = options.history;
  std::vector<Path> reports;
  for (const Path& file : options.reports) {
    if (history.empty() && History::isDatabase(file)) {
      history = file;
    } else {
      reports.push_back(file);
    }
  }
  if (!history.empty()) {
    return sourcesFromHistory(history, options.branch, static_cast<std::size_t>(options.last), reports);
  }
  if (reports.empty()) fail("give one or more reports, or --history");
  if (!options.branch.empty() || options.last > 0)
    fail("--branch and --last choose from a history; give --history");
  return sourcesFromReports(reports);
}

ExitCode run(const Options& options) {
  DashboardOptions settings{.gates = options.gates.read()};
  for (const Rule& rule : ruleBook()) settings.rules.emplace(rule.id, rule.text);
  const DashboardSources sources = readSources(options);
  const Path page = writeDashboard(sources, options.out, settings);
  Terminal(stdout).line(fmt::format("wrote {}: {} over {}", printable(page.string()),
                                    counted(sources.trends.runs.size(), "scenario"),
                                    counted(sources.trends.commits.size(), "commit")));
  return ExitCode::Passed;
}

void declare(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("reports", options->reports, "Reports or their folders, oldest first");
  command.option("--history,--db", options->history, "A history, which comes before any reports")
      .shownAs("FILE");
  command.option("--branch", options->branch, "Of the history (default: the one with most commits)");
  command.option("--last", options->last, "Only the history's last N commits").between(1, 1e9).shownAs("N");
  command.option("--out", options->out, "Where index.html goes (default: framegate-out/dashboard)")
      .shownAs("DIR");
  options->gates.declare(command);
  command.onRun([options] { return run(*options); });
}

const CommandRegistration kRegistration("dashboard", "Write a site that shows reports or a history",
                                        "framegate dashboard base/report.json head/report.json --out site",
                                        declare);

}  // namespace
}  // namespace framegate

#include <nlohmann/json.hpp>

#include "engine/core/error.hpp"
#include "harness/cli/running/game_flags.hpp"
#include "harness/cli/running/session.hpp"
#include "harness/process/shell_word.hpp"
#include "harness/scenario/budgets.hpp"
#include "harness/scenario/naming.hpp"
#include "harness/scenario/scenario_text.hpp"
#include "report/console/digest.hpp"
#include "report/console/run_summary.hpp"

namespace framegate {
namespace {

/// Enough to show the band of a game's allocations.
constexpr int kDefaultRepetitions = 5;

struct InitFlags : SessionFlags {
  ProbedGame game;
  Path file;
};

Json scenarioWithGoldens(const ProbedGame& game, const Path& folder) {
  Json scenario = game.toScenario(folder);
  if (!scenario.contains("capture")) return scenario;
  for (Json& capture : scenario["capture"]) capture.erase("golden");
  return scenario;
}

ExitCode init(const InitFlags& flags) {
  const Path file = flags.file.empty() ? kScenarioFolderName / flags.game.fileName() : flags.file;
  if (std::filesystem::exists(std::filesystem::symlink_status(file))) {
    fail("{}: already exists; choose another file with --to", file.string());
  }
  const Path folder = file.has_parent_path() ? file.parent_path() : ".";
  Json scenario = scenarioWithGoldens(flags.game, folder);
  Session session(flags);
  // The scenario's paths lead through its folder.
  std::filesystem::create_directories(folder);
  const Report report = session.run(entriesOf(scenario, file));
  const Run& run = report.runs.front();
  Terminal& out = session.out();
  printDigest(run, flags.run.outFolder, out);
  if (run.unstable || (run.status != Status::Pass && run.status != Status::Fail)) {
    printRuns(report, /*quiet=*/false, out, session.errors());
    session.errors().line("framegate: no scenario was written, since it would not pass");
    return session.conclude(report);
  }

  scenario["expect"] = budgetsFrom(run);
  writeFileAtomically(file, scenarioText(scenario));
  flags.outputs.write(report);
  out.line(out.styled(Style::Plain,
                      fmt::format("Wrote {} with {} budgets.", file.string(), scenario["expect"].size())));
  session.suggestApproval(report);
  out.line(out.styled(Style::Plain, "To check the game against it: framegate run " + shellWord(file)));
  return ExitCode::Passed;
}

void declare(Command& command) {
  const auto flags = std::make_shared<InitFlags>();
  flags->run.repeat = kDefaultRepetitions;
  declareGame(command, flags->game);
  command.option("--to", flags->file, "The scenario file to write (scenarios/NAME.json)").shownAs("FILE");
  flags->declare(command);
  command.onRun([flags] { return init(*flags); });
}

const CommandRegistration kRegistration("init",
                                        "Probe a game and write a scenario with its figures as budgets",
                                        "framegate init --press 30:Enter --capture 120 -- ./game", declare);

}  // namespace
}  // namespace framegate

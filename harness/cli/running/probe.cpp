#include <nlohmann/json.hpp>

#include "harness/cli/running/game_flags.hpp"
#include "harness/cli/running/session.hpp"
#include "report/console/digest.hpp"
#include "report/console/run_summary.hpp"

namespace framegate {
namespace {

struct ProbeFlags : SessionFlags {
  ProbedGame game;
};

ExitCode probe(const ProbeFlags& flags) {
  Session session(flags);
  const Report report = session.run(entriesOf(flags.game.toScenario(), flags.game.fileName()));
  printDigest(report.runs.front(), flags.run.outFolder, session.out());
  printRuns(report, /*quiet=*/false, session.out(), session.errors());
  return session.conclude(report);
}

void declare(Command& command) {
  const auto flags = std::make_shared<ProbeFlags>();
  declareGame(command, flags->game);
  flags->declare(command);
  command.onRun([flags] { return probe(*flags); });
}

const CommandRegistration kRegistration("probe", "Measure an unmodified OpenGL program or WebGL page",
                                        "framegate probe --frames 120 --capture 120 -- ./game\n"
                                        "  framegate probe --capture 60 --press 30:Enter dist/index.html",
                                        declare);

}  // namespace
}  // namespace framegate

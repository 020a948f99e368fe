#include <limits>
#include <nlohmann/json.hpp>

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"
#include "harness/cli/running/game_flags.hpp"
#include "harness/level/level_scenario.hpp"
#include "harness/run/output_folder.hpp"
#include "harness/run/runner.hpp"
#include "report/console/terminal.hpp"
#include "report/explain/explanation.hpp"
#include "report/model/wording.hpp"
#include "report/page/page.hpp"

namespace framegate {
namespace {

constexpr std::size_t kListedDraws = 50;
/// A scenario's time-out does not allow for reading back a picture after every draw.
constexpr double kPatience = 10;

struct Options {
  ProbedGame game;
  std::string only;
  int frame = 1;
  bool all = false;
  Path out = kDefaultOutputFolder;
  Path json;
  TargetFlags target;
};

/// A folder is a page if it has an index.html, and else holds scenarios.
bool namesScenario(const ProbedGame& game) {
  if (game.words.size() != 1 || game.isPage()) return false;
  const Path path = game.words.front();
  std::error_code missing;
  return lowerCase(path.extension().string()) == ".json" || hasMapExtension(path) ||
         std::filesystem::is_directory(path, missing);
}

Entry entryOf(const Options& options) {
  ProbedGame game = options.game;
  if (namesScenario(game)) {
    if (game != ProbedGame{.words = game.words}) {
      fail("{}: a scenario file says how it is played; only a program or page takes those options",
           game.words.front());
    }
    Entry entry = findOneScenario(game.words.front(), options.only);
    entry.timeoutSeconds *= kPatience;
    return entry;
  }
  if (game.frames == 0) game.frames = options.frame;
  return entriesOf(game.toScenario(), game.fileName()).front();
}

ExitCode explain(const Options& options) {
  const Path page = options.out / "explain.html";
  refuseForeignPage(page);
  const Entry entry = entryOf(options);
  if (std::error_code absent; std::filesystem::equivalent(entry.source.file, options.json, absent)) {
    fail("{}: --json would replace the scenario that is explained", options.json.string());
  }
  RecordOptions record;
  options.target.applyTo(record);
  JobResult result = explainScenario(entry, options.frame, record);
  const Explanation explanation{entry.name(), result.run.target, options.frame,
                                std::move(result.explanation)};

  writeExplanationPage(explanation, page);
  if (!options.json.empty()) writeFileAtomically(options.json, explanationJson(explanation));
  const std::size_t listed = options.all ? std::numeric_limits<std::size_t>::max() : kListedDraws;
  Terminal(stdout).line(fmt::format("{}\nPictures, overdraw and bounds: {}",
                                    explanationText(explanation, listed), printable(page.string())));
  return ExitCode::Passed;
}

void declare(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("--frame", options->frame, "The frame to explain (1)").between(1, kMaxFrames).shownAs("N");
  command.option("--only", options->only, "Which run of a folder or matrix").shownAs("NAME");
  command.option("--out", options->out, "Where explain.html goes (framegate-out)").shownAs("DIR");
  command.option("--json", options->json, "Also write the page's data").shownAs("FILE");
  command.flag("--all", options->all, "List every draw, not only the first 50");
  options->target.declare(command);
  declareGame(command, options->game, "SCENARIO.json, a Tiled map, PAGE.html, a URL, or -- COMMAND [ARG...]");
  command.onRun([options] { return explain(*options); });
}

const CommandRegistration kRegistration("explain",
                                        "Show one frame of a scenario, program or page draw by draw",
                                        "framegate explain scenarios/level-1.json --frame 30\n"
                                        "  framegate explain --frame 120 -- ./game",
                                        declare);

}  // namespace
}  // namespace framegate

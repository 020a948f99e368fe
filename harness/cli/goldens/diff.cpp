#include "engine/core/error.hpp"
#include "harness/cli/command.hpp"
#include "harness/golden/file_difference.hpp"
#include "report/console/terminal.hpp"

namespace framegate {
namespace {

struct DiffFlags {
  Path first;
  Path second;
  Path picture;
  int levels = 0;
  int pixels = 0;
};

ExitCode diff(const DiffFlags& flags) {
  for (const Path* input : {&flags.first, &flags.second}) {
    if (std::error_code absent; std::filesystem::equivalent(*input, flags.picture, absent)) {
      fail("{}: the picture of the difference would replace one that is compared", flags.picture.string());
    }
  }
  const Tolerance tolerance{flags.levels, flags.pixels};
  const bool paint = !flags.picture.empty();
  const FileDifference difference = compareFiles(flags.first, flags.second, tolerance.levels, paint);
  if (paint) writeFileAtomically(flags.picture, difference.png);
  Terminal(stdout).line(describe(difference.measured, tolerance));
  return difference.measured.isWithin(tolerance) ? ExitCode::Passed : ExitCode::Failed;
}

void declare(Command& command) {
  const auto flags = std::make_shared<DiffFlags>();
  command.option("a", flags->first, "The expected picture").required();
  command.option("b", flags->second, "The actual picture").required();
  command.option("diff", flags->picture, "Where to write a picture of the difference");
  command.option("--levels", flags->levels, "Pass over differences of up to this many levels of a channel")
      .between(0, kMaxLevels)
      .shownAs("N");
  command.option("--pixels", flags->pixels, "Allow this many pixels to differ by more")
      .between(0, double{kMaxImageSide} * kMaxImageSide)
      .shownAs("N");
  command.onRun([flags] { return diff(*flags); });
}

const CommandRegistration kRegistration("diff", "Compare two pictures, pixel by pixel",
                                        "framegate diff before.png after.png difference.png", declare);

}  // namespace
}  // namespace framegate

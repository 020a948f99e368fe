#include "harness/cli/running/game_flags.hpp"

#include <algorithm>

#include "engine/core/spelling.hpp"

namespace framegate {
namespace {

constexpr auto kTargetNames = std::to_array<std::string_view>({"reference", "melonjs", "pixijs"});

}  // namespace

void TargetFlags::declare(Command& command) {
  command
      .option("--target,--adapter", target,
              "What runs scenes: reference, melonjs, pixijs or an adapter's module")
      .shownAs("NAME");
  command.option("--engine", engine, "Your own copy of the adapter's engine").shownAs("FILE");
}

void TargetFlags::applyTo(RecordOptions& options) const {
  if (target.empty() || target == kTargetNames.front()) {
    if (!engine.empty()) fail("--engine needs a --target other than the reference");
    return;
  }
  // A missing file is refused once here, and not for each scenario.
  const auto existing = [](const Path& file) {
    if (!std::filesystem::exists(file)) requireFile(file);
    return std::filesystem::absolute(file);
  };
  if (!engine.empty()) options.engineModule = existing(engine);
  const bool builtIn = std::ranges::contains(kTargetNames, target);
  if (!builtIn && !Path(target).has_extension()) throw Error(unknownWord("target", target, kTargetNames));
  options.adapter = builtIn ? target : existing(target).string();
}

void declareGame(Command& command, ProbedGame& game, const std::string& help) {
  command.option("game", game.words, help).required();
  command.option("--frames", game.frames, "How many frames to run (120)").between(1, kMaxFrames).shownAs("N");
  command.option("--capture", game.captures, "Save this frame's picture; may be repeated")
      .between(1, kMaxFrames)
      .shownAs("N");
  command.option("--name", game.name, "The run's name (that of the program or page)").shownAs("NAME");
  command.option("--size", game.size, "The window or screen").shownAs("WxH");
  command.option("--pixel-ratio", game.pixelRatio, "Device pixels for each CSS pixel of a page")
      .between(kSmallestPixelRatio, kLargestPixelRatio)
      .shownAs("R");
  command.option("--press", game.presses, "Press a key, as in 30:Enter; may be repeated")
      .shownAs("FRAME:KEY");
  command.option("--click", game.clicks, "Click, as in 30:320,240; may be repeated").shownAs("FRAME:X,Y");
  command.option("--env", game.environment, "Set a variable for the program").shownAs("NAME=VALUE");
  command.option("--allow-origin", game.allowedOrigins, "Let the page reach this origin").shownAs("URL");
  command.option("--root", game.root, "The top folder of the page's site").shownAs("DIR");
  command.option("--ready", game.ready, "Count the page's frames from when this JavaScript is true")
      .shownAs("EXPR");
  command.option("--timeout", game.timeoutSeconds, "Seconds of real time before giving up (60)")
      .between(kShortestTimeoutSeconds, kLongestTimeoutSeconds)
      .shownAs("S");
}

}  // namespace framegate

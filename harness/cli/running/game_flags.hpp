#pragma once

#include "harness/cli/command.hpp"
#include "harness/scenario/probed_game.hpp"
#include "harness/worker/job.hpp"

namespace framegate {

/// The options that choose the engine for scenes.
struct TargetFlags {
  std::string target;
  Path engine;

  void declare(Command& command);
  void applyTo(RecordOptions& options) const;
};

/// The options that name a game and say how to play it.
void declareGame(Command& command, ProbedGame& game,
                 const std::string& help = "PAGE.html, a URL, or -- COMMAND [ARG...]");

}  // namespace framegate

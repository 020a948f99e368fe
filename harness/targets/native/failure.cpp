#include "harness/targets/native/failure.hpp"

#include <fmt/core.h>

#include <csignal>

#include "harness/targets/native/program_spec.hpp"

namespace framegate::native {
namespace {

/// A shell exits with this plus the number of the signal that killed its command.
constexpr int kShellSignalBase = 128;

std::string whatHappened(const Failure& failure) {
  const std::string when = failure.framesDone == 0 ? "before its first frame"
                                                   : fmt::format("after {} of {} frames", failure.framesDone,
                                                                 failure.framesWanted);
  if (!failure.ending) return fmt::format("timed out at {} s, {}", failure.timeoutSeconds, when);
  const ExitStatus& ending = *failure.ending;
  if (ending.signal != 0) return fmt::format("crashed {}: it {}", when, ending.describe());
  if (const int signal = ending.code - kShellSignalBase; signal > 0 && signal <= SIGSYS) {
    return fmt::format("crashed {}: it {}, as a launcher does whose program {}", when, ending.describe(),
                       ExitStatus{.signal = signal}.describe());
  }
  return fmt::format("exited early, with status {}, {}", ending.code, when);
}

std::string causeOfNoFrames(const Board& board) {
  if (board.drew) return "it drew but never swapped buffers, so it made no frames";
  if (board.madeContext) return "it made an OpenGL context but never swapped buffers, so it made no frames";
  const std::string launched(board.lastProgram.data(),
                             ::strnlen(board.lastProgram.data(), board.lastProgram.size()));
  const auto program = findProgram(launched);
  if (const auto obstacle = program ? obstacleIn(*program) : std::nullopt) {
    return fmt::format("it ran {}, which {}", launched, *obstacle);
  }
  return "it used no OpenGL, so it made no frames (no GL context was made current through GLX or EGL)";
}

}  // namespace

std::string describe(const Failure& failure, const Board& board) {
  if (board.lostChannel) {
    return fmt::format("closed the probe's connection after {} frames, and is not allowed to open another",
                       failure.framesDone);
  }
  const std::string happened = whatHappened(failure);
  if (failure.ending && failure.ending->signal != 0) return happened;
  if (failure.framesDone == 0) return happened + ": " + causeOfNoFrames(board);
  if (failure.ending) return happened;
  return happened + (board.waitsForEvents ? ": it waits for events and draws only when one comes; script "
                                            "input for every frame, or run it in a mode that animates"
                                          : ": it hangs, or needs a longer time-out");
}

}  // namespace framegate::native

#pragma once

#include "harness/targets/native/probe/system/virtual_clock.hpp"

/// Other threads' waits end when the frames bring their time. But the frame thread may itself be waiting for
/// one of them, and then real time has to take over.
namespace framegate::probe {

/// Bracket the pause at a swap, during which no other thread's time passes.
void beginFramePause();
void endFramePause();

/// Watches the frame thread for the length of one wait.
class StallWatch {
 public:
  /// Ask every few milliseconds.
  bool framesHaveStalled();

 private:
  std::optional<Time> cpuAtProgress_;  ///< The frame thread's, when it was last seen to do more than spin.
};

}  // namespace framegate::probe

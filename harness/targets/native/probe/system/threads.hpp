#pragma once

#include <pthread.h>

#include "harness/targets/native/probe/system/virtual_clock.hpp"

namespace framegate::probe {

/// Waits until the game's other threads have nothing left to do at the present virtual time, so that what
/// they load or compute lands on the same frame in every run. A thread that never rests is waited for once.
/// It is for the frame thread, and returns if another takes that role.
void settleThreads();

struct Activity {
  bool isRunnable = false;  ///< False while it waits for something.
  bool isInDriver = false;  ///< Where it waits for the driver's threads or the X server, never for the game.
  Time cpu{};
};
Activity frameThreadActivity();

/// Marks a wait that ends at a virtual time. Once that time has come, `settleThreads` counts the thread as
/// busy, and wakes it through `condition` if there is one.
class TimedWait {
 public:
  explicit TimedWait(Time deadline, pthread_cond_t* condition = nullptr);
  TimedWait(const TimedWait&) = delete;
  TimedWait& operator=(const TimedWait&) = delete;
  ~TimedWait();
};

}  // namespace framegate::probe

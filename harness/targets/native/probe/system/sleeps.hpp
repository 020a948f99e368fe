#pragma once

#include <functional>

#include "harness/targets/native/probe/system/virtual_clock.hpp"

namespace framegate::probe {

/// Until a process has a GL context its sleeps also take real time, since it may be a launcher that waits for
/// another program.
void beginSkippingSleeps();

/// A frame has ended, so the game was not just polling for an event.
void forgetIdleSleeps();

/// Whether this thread's waits follow the frames rather than real time.
bool waitsFollowFrames();

void sleepUntil(Time deadline);

/// For such a thread: calls `attempt` with real time-outs until it returns true or the deadline has come.
bool waitWithFrames(Time deadline, const std::function<bool(Time)>& attempt);

}  // namespace framegate::probe

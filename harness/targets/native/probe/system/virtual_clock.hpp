#pragma once

#include <chrono>
#include <ctime>
#include <optional>

/// The time that the game sees. It is driven by the thread that ends frames (the main thread until then), and
/// every thread has its own reading, which only ever catches up with that thread's. So no reading depends on
/// how often another thread has looked.
namespace framegate::probe {

/// Since the start of the process.
using Time = std::chrono::nanoseconds;

/// Saturates, since programs write "never" as the largest time there is.
Time toTime(const timespec& value);
timespec toTimespec(Time time);

Time realNow(clockid_t clock = CLOCK_MONOTONIC);

/// What `clock` shows when the process starts.
Time originOf(clockid_t clock);

Time virtualNow();
/// How far the frame thread has got.
Time sharedNow();

/// Moves this thread's reading forward, and on the frame thread everyone's.
void advanceTo(Time time);

void becomeFrameThread();
/// Ends the frame as a display would: `period` after the last one, or
/// at once if it is late.
void endVirtualFrame(Time period);

bool isFrameThread();
pid_t frameThreadId();

/// Waits until the shared time differs from `seen`, for at most `realTime`.
void awaitSharedTime(Time seen, Time realTime);

}  // namespace framegate::probe

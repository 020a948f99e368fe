#include "harness/targets/native/probe/system/sleeps.hpp"

#include <pthread.h>
#include <threads.h>
#include <unistd.h>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/interpose.hpp"
#include "harness/targets/native/probe/system/stalls.hpp"
#include "harness/targets/native/probe/system/threads.hpp"

namespace framegate::probe {
namespace {

using namespace std::chrono_literals;

constexpr Time kRecheckInterval = 2ms;
/// With this many sleeps in one frame the game is polling for an event.
constexpr int kIdleSleeps = 10'000;

constinit std::atomic<bool> skippingSleeps = false;
constinit std::atomic<int> sleepsInFrame = 0;

void sleepForReal(Time duration) {
  timespec left = toTimespec(std::max(duration, Time{}));
  TEMP_FAILURE_RETRY(FRAMEGATE_NEXT(nanosleep)(&left, &left));
}

int sleepFor(Time duration) {
  sleepUntil(virtualNow() + duration);
  return 0;
}

bool isValid(const timespec* duration) {
  return duration != nullptr && duration->tv_sec >= 0 && duration->tv_nsec >= 0 &&
         Time(duration->tv_nsec) < 1s;
}

}  // namespace

void beginSkippingSleeps() {
  skippingSleeps = true;
}

void forgetIdleSleeps() {
  sleepsInFrame = 0;
  board().waitsForEvents = false;
}

bool waitsFollowFrames() {
  return skippingSleeps && !isFrameThread();
}

bool waitWithFrames(Time deadline, const std::function<bool(Time)>& attempt) {
  const Time realDeadline = realNow() + (deadline - virtualNow());
  const TimedWait wait(deadline);
  StallWatch watch;
  do {
    if (attempt(std::max(realDeadline - realNow(), kRecheckInterval))) return true;
  } while (sharedNow() < deadline && !(realNow() >= realDeadline && watch.framesHaveStalled()));
  advanceTo(deadline);
  return false;
}

void sleepUntil(Time deadline) {
  ::pthread_testcancel();
  if (waitsFollowFrames()) {
    waitWithFrames(deadline, [&deadline](Time realTime) {
      if (const Time now = sharedNow(); now < deadline) awaitSharedTime(now, realTime);
      return false;
    });
    return;
  }
  if (!skippingSleeps) sleepForReal(deadline - virtualNow());
  advanceTo(deadline);
  if (!isFrameThread()) return;
  settleThreads();
  if (skippingSleeps && ++sleepsInFrame > kIdleSleeps) {
    board().waitsForEvents = true;
    sleepForReal(kRecheckInterval);
  }
}

FRAMEGATE_HOOK(int, nanosleep, (const timespec* duration, timespec* left)) {
  if (outsideGame || !isValid(duration)) return FRAMEGATE_NEXT(nanosleep)(duration, left);
  return sleepFor(toTime(*duration));
}

FRAMEGATE_HOOK(int, thrd_sleep, (const timespec* duration, timespec* left)) {
  if (outsideGame || !isValid(duration)) return FRAMEGATE_NEXT(thrd_sleep)(duration, left);
  return sleepFor(toTime(*duration));
}

FRAMEGATE_HOOK(int, clock_nanosleep, (clockid_t clock, int flags, const timespec* time, timespec* left)) {
  if (outsideGame || !isValid(time)) return FRAMEGATE_NEXT(clock_nanosleep)(clock, flags, time, left);
  return sleepFor(toTime(*time) - ((flags & TIMER_ABSTIME) != 0 ? originOf(clock) + virtualNow() : Time{}));
}

FRAMEGATE_HOOK(int, usleep, (useconds_t microseconds)) {
  return outsideGame ? FRAMEGATE_NEXT(usleep)(microseconds) : sleepFor(microseconds * 1us);
}

FRAMEGATE_HOOK(unsigned, sleep, (unsigned seconds)) {
  return outsideGame ? FRAMEGATE_NEXT(sleep)(seconds) : sleepFor(seconds * 1s);
}

}  // namespace framegate::probe

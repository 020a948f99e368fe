#include "harness/targets/native/probe/system/virtual_clock.hpp"

#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "harness/targets/native/probe/interpose.hpp"
#include "harness/targets/native/probe/system/sleeps.hpp"

namespace framegate::probe {
namespace {

using namespace std::chrono_literals;

constexpr Time kCalendarOrigin = 1'704'110'400s;  // 2024-01-01 12:00 UTC
constexpr Time kUptimeOrigin = 1000s;
constexpr Time kStepPerRead = 1us;
/// Another thread that gets this far ahead is in a busy-wait, and must wait for the frames as a sleeper does.
constexpr std::uint64_t kBusyWaitReadings = 10'000;
constexpr std::chrono::seconds kFarthest = 4'000'000'000s;

constinit thread_local Time threadTime{};
constinit thread_local std::uint64_t readingsAhead = 0;  ///< Of the frames, and with no wait between them.
constinit std::atomic<Time> sharedTime{};
constinit std::atomic<std::uint32_t> sharedTimeChanges = 0;
constinit std::atomic<pid_t> frameThread = 0;
constinit Time frameStart{};

/// Each reading takes a small step, which lets a busy-wait end.
Time readClock(clockid_t clock) {
  if (threadTime <= sharedNow()) readingsAhead = 0;
  threadTime = virtualNow() + kStepPerRead;
  if (++readingsAhead == kBusyWaitReadings && waitsFollowFrames()) {
    // A game does not expect to be cancelled as it reads a clock.
    int before = 0;
    ::pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before);
    sleepUntil(threadTime);
    ::pthread_setcancelstate(before, nullptr);
  }
  return originOf(clock) + threadTime;
}

}  // namespace

Time toTime(const timespec& value) {
  return std::clamp(std::chrono::seconds(value.tv_sec), -kFarthest, kFarthest) + Time(value.tv_nsec);
}

timespec toTimespec(Time time) {
  return {time / 1s, (time % 1s).count()};
}

Time realNow(clockid_t clock) {
  timespec now{};
  FRAMEGATE_NEXT(clock_gettime)(clock, &now);
  return toTime(now);
}

Time originOf(clockid_t clock) {
  switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_REALTIME_ALARM:
    case CLOCK_TAI: return kCalendarOrigin;
    case CLOCK_PROCESS_CPUTIME_ID:
    case CLOCK_THREAD_CPUTIME_ID: return {};
    default: return kUptimeOrigin;
  }
}

Time sharedNow() {
  return sharedTime.load();
}

Time virtualNow() {
  return threadTime = std::max(threadTime, sharedNow());
}

void advanceTo(Time time) {
  threadTime = std::max(virtualNow(), time);
  readingsAhead = 0;
  if (!isFrameThread()) return;
  sharedTime = threadTime;
  ++sharedTimeChanges;
  FRAMEGATE_NEXT(syscall)(SYS_futex, &sharedTimeChanges, FUTEX_WAKE_PRIVATE, INT_MAX);
}

void becomeFrameThread() {
  frameThread = ::gettid();
}

void endVirtualFrame(Time period) {
  // Rounding a late frame up hides small differences in how often the clock was read.
  const bool isLate = virtualNow() > frameStart + period;
  frameStart = isLate ? std::chrono::ceil<std::chrono::milliseconds>(virtualNow()) : frameStart + period;
  advanceTo(frameStart);
}

pid_t frameThreadId() {
  const pid_t chosen = frameThread;
  return chosen != 0 ? chosen : ::getpid();
}

bool isFrameThread() {
  return ::gettid() == frameThreadId();
}

void awaitSharedTime(Time seen, Time realTime) {
  const std::uint32_t changes = sharedTimeChanges;
  if (sharedNow() != seen) return;
  const timespec timeout = toTimespec(realTime);
  const auto systemCall = FRAMEGATE_NEXT(syscall);
  // It stands for a sleep, in which a thread can be cancelled.
  int before = 0;
  ::pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &before);
  systemCall(SYS_futex, &sharedTimeChanges, FUTEX_WAIT_PRIVATE, changes, &timeout);
  ::pthread_setcanceltype(before, nullptr);
}

FRAMEGATE_HOOK(int, clock_gettime, (clockid_t clock, timespec* now)) {
  if (outsideGame) return FRAMEGATE_NEXT(clock_gettime)(clock, now);
  *now = toTimespec(readClock(clock));
  return 0;
}

FRAMEGATE_HOOK(int, timespec_get, (timespec * now, int base)) {
  if (outsideGame || base != TIME_UTC) return FRAMEGATE_NEXT(timespec_get)(now, base);
  *now = toTimespec(readClock(CLOCK_REALTIME));
  return base;
}

FRAMEGATE_HOOK(int, gettimeofday, (timeval * now, void* zone)) {
  const int result = FRAMEGATE_NEXT(gettimeofday)(now, zone);
  if (!outsideGame && now != nullptr) {
    const Time time = readClock(CLOCK_REALTIME);
    *now = {time / 1s, time % 1s / 1us};
  }
  return result;
}

FRAMEGATE_HOOK(std::time_t, time, (std::time_t* copy)) {
  if (outsideGame) return FRAMEGATE_NEXT(time)(copy);
  const std::time_t now = readClock(CLOCK_REALTIME) / 1s;
  if (copy != nullptr) *copy = now;
  return now;
}

FRAMEGATE_HOOK(std::clock_t, clock, ()) {
  static_assert(CLOCKS_PER_SEC == 1s / 1us);
  return outsideGame ? FRAMEGATE_NEXT(clock)() : readClock(CLOCK_PROCESS_CPUTIME_ID) / 1us;
}

FRAMEGATE_HOOK(std::clock_t, times, (tms * used)) {
  if (outsideGame) return FRAMEGATE_NEXT(times)(used);
  const Time tick = Time(1s) / ::sysconf(_SC_CLK_TCK);
  if (used != nullptr) *used = {.tms_utime = virtualNow() / tick};
  return readClock(CLOCK_MONOTONIC) / tick;
}

}  // namespace framegate::probe

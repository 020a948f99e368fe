// A deadline that the game worked out from the virtual clock means nothing to the kernel. These hooks give it
// the same distance on the real clock, and let virtual time pass when a wait runs out.

#include <linux/futex.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

#include <array>
#include <cstdarg>

#include "harness/targets/native/probe/interpose.hpp"
#include "harness/targets/native/probe/system/randomness.hpp"
#include "harness/targets/native/probe/system/sleeps.hpp"
#include "harness/targets/native/probe/system/threads.hpp"

namespace framegate::probe {
namespace {

using namespace std::chrono_literals;

/// A condition or timer does not tell which clock it uses, but the two virtual clocks lie decades apart.
clockid_t clockOf(const timespec& deadline) {
  return toTime(deadline) > originOf(CLOCK_REALTIME) / 2 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
}

struct Deadline {
  Deadline(clockid_t id, const timespec& written) : clock(id), time(toTime(written) - originOf(id)) {}
  explicit Deadline(const timespec& written) : Deadline(clockOf(written), written) {}

  Time left() const { return std::max(time - virtualNow(), Time{}); }
  timespec after(Time realTime) const { return toTimespec(realNow(clock) + realTime); }
  timespec real() const { return after(left()); }

  clockid_t clock;
  Time time;
};

/// `wait` takes a real deadline, and returns `timedOut` if it passed.
template <typename Wait>
int waitUntil(clockid_t clock, const timespec* written, int timedOut, Wait wait) {
  if (outsideGame || written == nullptr) return wait(written);
  const Deadline deadline(clock, *written);
  const timespec real = deadline.real();
  const int result = wait(&real);
  if (result == timedOut) advanceTo(deadline.time);
  return result;
}

/// A condition cannot be waited on in slices without losing signals. So the frame thread wakes the waiter
/// when its time has come, and the real deadline is only a fallback, set late enough for slow frames.
template <typename Wait>
int waitForCondition(pthread_cond_t* condition, clockid_t clock, const timespec* written, Wait wait) {
  constexpr int kSlowestPace = 20;
  constexpr Time kLongestSlack = 500ms;
  if (outsideGame || !waitsFollowFrames()) return waitUntil(clock, written, ETIMEDOUT, wait);
  const Deadline deadline(clock, *written);
  const Time left = deadline.left();
  const timespec real = deadline.after(left + std::min(left, kLongestSlack / kSlowestPace) * kSlowestPace);
  const TimedWait marker(deadline.time, condition);
  const int result = wait(&real);
  if (result == ETIMEDOUT) advanceTo(deadline.time);
  return result == 0 && sharedNow() >= deadline.time ? ETIMEDOUT : result;
}

int waitForSemaphore(sem_t* semaphore, clockid_t clock, const timespec* written) {
  constexpr Time kSlice = 1ms;
  const auto wait = [&](const timespec* real) {
    return FRAMEGATE_NEXT(sem_clockwait)(semaphore, clock, real) == 0 ? 0 : errno;
  };
  int error = ETIMEDOUT;
  if (outsideGame || !waitsFollowFrames()) {
    error = waitUntil(clock, written, ETIMEDOUT, wait);
  } else {
    const Deadline deadline(clock, *written);
    const auto attempt = [&](Time) {
      const timespec real = deadline.after(std::min(kSlice, deadline.left()));
      return (error = wait(&real)) != ETIMEDOUT;
    };
    waitWithFrames(deadline.time, std::ref(attempt));
  }
  errno = error;
  return error == 0 ? 0 : -1;
}

template <typename Set>
int setTimer(bool isAbsolute, const itimerspec* setting, Set set) {
  if (outsideGame || !isAbsolute || setting == nullptr || toTime(setting->it_value) == Time{}) {
    return set(setting);
  }
  const itimerspec real{setting->it_interval, Deadline(setting->it_value).real()};
  return set(&real);
}

}  // namespace

FRAMEGATE_HOOK(int, pthread_cond_timedwait,
               (pthread_cond_t * condition, pthread_mutex_t* mutex, const timespec* time)) {
  return waitForCondition(condition, clockOf(*time), time, [&](const timespec* real) {
    return FRAMEGATE_NEXT(pthread_cond_timedwait)(condition, mutex, real);
  });
}

FRAMEGATE_HOOK(int, pthread_cond_clockwait,
               (pthread_cond_t * condition, pthread_mutex_t* mutex, clockid_t clock, const timespec* time)) {
  return waitForCondition(condition, clock, time, [&](const timespec* real) {
    return FRAMEGATE_NEXT(pthread_cond_clockwait)(condition, mutex, clock, real);
  });
}

FRAMEGATE_HOOK(int, sem_timedwait, (sem_t * semaphore, const timespec* time)) {
  return waitForSemaphore(semaphore, CLOCK_REALTIME, time);
}

FRAMEGATE_HOOK(int, sem_clockwait, (sem_t * semaphore, clockid_t clock, const timespec* time)) {
  return waitForSemaphore(semaphore, clock, time);
}

/// Hooks `timed(object, deadline)` and `clocked(object, clock, deadline)`.
#define FRAMEGATE_HOOK_LOCK(Object, timed, clocked)                                                       \
  FRAMEGATE_HOOK(int, clocked, (Object * object, clockid_t clock, const timespec* time)) {                \
    return waitUntil(clock, time, ETIMEDOUT,                                                              \
                     [&](const timespec* real) { return FRAMEGATE_NEXT(clocked)(object, clock, real); }); \
  }                                                                                                       \
  FRAMEGATE_HOOK(int, timed, (Object * object, const timespec* time)) {                                   \
    return framegate_##clocked(object, CLOCK_REALTIME, time);                                             \
  }

FRAMEGATE_HOOK_LOCK(pthread_mutex_t, pthread_mutex_timedlock, pthread_mutex_clocklock)
FRAMEGATE_HOOK_LOCK(pthread_rwlock_t, pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock)
FRAMEGATE_HOOK_LOCK(pthread_rwlock_t, pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock)

FRAMEGATE_HOOK(int, pthread_clockjoin_np,
               (pthread_t thread, void** result, clockid_t clock, const timespec* time)) {
  return waitUntil(clock, time, ETIMEDOUT, [&](const timespec* real) {
    return FRAMEGATE_NEXT(pthread_clockjoin_np)(thread, result, clock, real);
  });
}

FRAMEGATE_HOOK(int, pthread_timedjoin_np, (pthread_t thread, void** result, const timespec* time)) {
  return framegate_pthread_clockjoin_np(thread, result, CLOCK_REALTIME, time);
}

FRAMEGATE_HOOK(int, cnd_timedwait, (cnd_t * condition, mtx_t* mutex, const timespec* time)) {
  return waitUntil(CLOCK_REALTIME, time, thrd_timedout, [&](const timespec* real) {
    return FRAMEGATE_NEXT(cnd_timedwait)(condition, mutex, real);
  });
}

FRAMEGATE_HOOK(int, mtx_timedlock, (mtx_t * mutex, const timespec* time)) {
  return waitUntil(CLOCK_REALTIME, time, thrd_timedout,
                   [&](const timespec* real) { return FRAMEGATE_NEXT(mtx_timedlock)(mutex, real); });
}

FRAMEGATE_HOOK(int, timerfd_settime, (int timer, int flags, const itimerspec* setting, itimerspec* old)) {
  return setTimer((flags & TFD_TIMER_ABSTIME) != 0, setting, [&](const itimerspec* real) {
    return FRAMEGATE_NEXT(timerfd_settime)(timer, flags, real, old);
  });
}

FRAMEGATE_HOOK(int, timer_settime, (timer_t timer, int flags, const itimerspec* setting, itimerspec* old)) {
  return setTimer((flags & TIMER_ABSTIME) != 0, setting, [&](const itimerspec* real) {
    return FRAMEGATE_NEXT(timer_settime)(timer, flags, real, old);
  });
}

// libstdc++'s futures, GLib and Rust make their system calls through this function.
FRAMEGATE_HOOK(long, syscall, (long number, ...)) {
  std::array<long, 6> arguments{};
  std::va_list list;
  va_start(list, number);
  for (long& argument : arguments) argument = va_arg(list, long);
  va_end(list);
  const auto call = [&](long fourth) {
    return FRAMEGATE_NEXT(syscall)(number, arguments[0], arguments[1], arguments[2], fourth, arguments[4],
                                   arguments[5]);
  };
  if (outsideGame) return call(arguments[3]);
  if (number == SYS_getrandom) return fillRandom(reinterpret_cast<void*>(arguments[0]), arguments[1]);
  if (number == SYS_clock_gettime) {
    return ::clock_gettime(static_cast<clockid_t>(arguments[0]), reinterpret_cast<timespec*>(arguments[1]));
  }

  const int operation = static_cast<int>(arguments[1]) & FUTEX_CMD_MASK;
  const auto* time = reinterpret_cast<const timespec*>(arguments[3]);
  const bool isWait = number == SYS_futex && (operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET);
  if (!isWait || time == nullptr) return call(arguments[3]);
  const Deadline deadline((arguments[1] & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                          *time);
  const bool isRelative = operation == FUTEX_WAIT;
  const Time end = isRelative ? virtualNow() + toTime(*time) : deadline.time;
  const timespec real = isRelative ? *time : deadline.real();
  const long result = call(reinterpret_cast<long>(&real));
  if (result < 0 && errno == ETIMEDOUT) advanceTo(end);
  return result;
}

}  // namespace framegate::probe

#include "harness/targets/native/probe/system/threads.hpp"

#include <fcntl.h>
#include <threads.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "engine/core/descriptor.hpp"
#include "harness/targets/native/probe/interpose.hpp"
#include "harness/targets/native/probe/system/randomness.hpp"

namespace framegate::probe {
namespace {

using namespace std::chrono_literals;

/// The CPU time that a thread may use without resting before frames stop waiting for it.
constexpr Time kLongestWork = 1s;
/// The same in real time, for a thread that is due but held up by a lock.
constexpr Time kLongestWakeUp = 250ms;
/// And for one that waits inside the driver, where it may be waiting for a later frame's fence.
constexpr Time kLongestDriverWait = 2s;
constexpr Time kPollInterval = 50us;
constexpr pid_t kFree = 0;
constexpr pid_t kStarting = -1;

struct GameThread {
  std::atomic<pid_t> id = kFree;
  bool neverRests = false;
  bool restsInDriver = false;
  std::optional<Time> cpuAtRest;

  std::mutex mutex;               ///< Guards the rest.
  bool* isOutsideGame = nullptr;  ///< Its `outsideGame`, while it lives.
  std::optional<Time> deadline;
  pthread_cond_t* condition = nullptr;
};

/// Threads beyond these run unwatched.
constinit std::array<GameThread, 256> gameThreads;
constinit std::atomic<bool> hasThreads = false;
constinit thread_local GameThread* self = nullptr;

/// No value if the thread has ended.
std::optional<Activity> activityOf(pid_t thread, bool isInDriver) {
  std::array<char, 512> text{};
  std::snprintf(text.data(), text.size(), "/proc/self/task/%d/stat", thread);
  const Descriptor file(::open(text.data(), O_RDONLY | O_CLOEXEC));
  if (::read(file.get(), text.data(), text.size() - 1) <= 0) return std::nullopt;
  const char* afterName = std::strrchr(text.data(), ')');
  char state = 0;
  long user = 0;
  long system = 0;
  std::sscanf(afterName, ") %c %*d %*d %*d %*d %*d %*u %*u %*u %*u %*u %ld %ld", &state, &user, &system);
  return Activity{state == 'R' || state == 'D', isInDriver,
                  (user + system) * Time(1s) / ::sysconf(_SC_CLK_TCK)};
}

/// It never waits, since in a child of fork the mutex may be held for ever.
bool isInDriver(GameThread& thread) {
  const std::unique_lock lock(thread.mutex, std::try_to_lock);
  return lock && thread.isOutsideGame != nullptr &&
         std::atomic_ref(*thread.isOutsideGame).load(std::memory_order_relaxed);
}

bool wakeIfDue(GameThread& thread) {
  const std::lock_guard lock(thread.mutex);
  if (!thread.deadline || *thread.deadline > sharedNow()) return false;
  if (thread.condition != nullptr) ::pthread_cond_broadcast(thread.condition);
  return true;
}

bool isBusy(GameThread& thread, Time waited) {
  const pid_t id = thread.id;
  if (id == kFree || &thread == self) return false;
  if (id == kStarting) return true;
  const bool isDue = wakeIfDue(thread);
  const auto activity = activityOf(id, isInDriver(thread));
  if (!activity) {
    thread.id = kFree;
    return false;
  }
  if (activity->isRunnable) {
    thread.cpuAtRest = thread.cpuAtRest.value_or(activity->cpu);
    thread.neverRests |= activity->cpu - *thread.cpuAtRest > kLongestWork;
    return !thread.neverRests;
  }
  if (activity->isInDriver && !thread.restsInDriver) {
    thread.restsInDriver = waited > kLongestDriverWait;
    return !thread.neverRests;
  }
  thread.cpuAtRest = activity->cpu;
  thread.neverRests |= isDue && waited > kLongestWakeUp;
  return isDue && !thread.neverRests;
}

GameThread* reserveThread() {
  for (GameThread& thread : gameThreads) {
    if (pid_t expected = kFree; thread.id.compare_exchange_strong(expected, kStarting)) {
      thread.neverRests = thread.restsInDriver = false;
      thread.cpuAtRest.reset();
      return &thread;
    }
  }
  return nullptr;
}

/// A thread that is cancelled leaves its wait without running our destructors.
void leave(void* record) {
  GameThread& thread = *static_cast<GameThread*>(record);
  const std::lock_guard lock(thread.mutex);
  thread.isOutsideGame = nullptr;
  thread.deadline.reset();
}

/// Makes `thread` the record of the calling thread.
void enter(GameThread* thread) {
  static const pthread_key_t leaving = [] {
    pthread_key_t key{};
    ::pthread_key_create(&key, leave);
    return key;
  }();
  self = thread;
  if (thread == nullptr) return;
  ::pthread_setspecific(leaving, thread);
  const std::lock_guard lock(thread->mutex);
  thread->isOutsideGame = &outsideGame;
  thread->id = ::gettid();
}

/// It is one of the other threads in a game that draws on a thread of its own.
[[gnu::constructor]] void enterMainThread() {
  const OutsideGame scope;
  enter(reserveThread());
  // A child of fork has only the thread that called it.
  ::pthread_atfork(nullptr, nullptr, [] {
    hasThreads = false;
    for (GameThread& thread : gameThreads) {
      if (thread.id != kFree) thread.id = &thread == self ? ::gettid() : kFree;
    }
  });
}

/// What a new thread inherits from the one that starts it.
template <typename Result>
struct Launch {
  Result (*function)(void*);
  void* argument;
  bool isDrivers = outsideGame;
  GameThread* thread = nullptr;
  Time time{};
  std::uint64_t seed = 0;

  static Result run(void* owned) {
    outsideGame = true;
    const Launch launch = *static_cast<Launch*>(owned);
    delete static_cast<Launch*>(owned);
    enter(launch.thread);
    advanceTo(launch.time);
    seedThread(launch.seed);
    outsideGame = launch.isDrivers;
    return launch.function(launch.argument);
  }
};

template <typename Result, typename Create>
int launchThread(Result (*function)(void*), void* argument, Create create) {
  Launch<Result> launch{function, argument};
  const OutsideGame scope;
  if (!launch.isDrivers) {
    hasThreads = true;
    launch.thread = reserveThread();
    launch.time = virtualNow();
    launch.seed = nextRandom();
  }
  auto* owned = new Launch<Result>(launch);
  const int error = create(Launch<Result>::run, owned);
  if (error != 0) {
    if (launch.thread != nullptr) launch.thread->id = kFree;
    delete owned;
  }
  return error;
}

}  // namespace

void settleThreads() {
  if (!hasThreads) return;
  const OutsideGame scope;
  const Time start = realNow();
  // One thread can wake another that was just seen at rest, so it takes two quiet passes in a row.
  for (int quietPasses = 0; quietPasses < 2 && isFrameThread();) {
    const Time waited = realNow() - start;
    bool busy = false;
    for (GameThread& thread : gameThreads) busy |= isBusy(thread, waited);
    quietPasses = busy ? 0 : quietPasses + 1;
    if (busy) ::usleep(kPollInterval / 1us);
  }
}

Activity frameThreadActivity() {
  const OutsideGame scope;
  const pid_t id = frameThreadId();
  const auto record =
      std::ranges::find_if(gameThreads, [id](const GameThread& thread) { return thread.id == id; });
  return activityOf(id, record != gameThreads.end() && isInDriver(*record)).value_or(Activity{});
}

TimedWait::TimedWait(Time deadline, pthread_cond_t* condition) {
  if (self == nullptr) return;
  const std::lock_guard lock(self->mutex);
  self->deadline = deadline;
  self->condition = condition;
}

TimedWait::~TimedWait() {
  if (self == nullptr) return;
  const std::lock_guard lock(self->mutex);
  self->deadline.reset();
}

FRAMEGATE_HOOK(int, pthread_create,
               (pthread_t * thread, const pthread_attr_t* attributes, void* (*function)(void*),
                void* argument)) {
  return launchThread(function, argument, [&](auto run, void* launch) {
    return FRAMEGATE_NEXT(pthread_create)(thread, attributes, run, launch);
  });
}

FRAMEGATE_HOOK(int, thrd_create, (thrd_t * thread, thrd_start_t function, void* argument)) {
  return launchThread(function, argument, [&](auto run, void* launch) {
    return FRAMEGATE_NEXT(thrd_create)(thread, run, launch);
  });
}

}  // namespace framegate::probe

#include "harness/targets/native/probe/system/stalls.hpp"

#include <atomic>

#include "harness/targets/native/probe/system/threads.hpp"

namespace framegate::probe {
namespace {

using namespace std::chrono_literals;

/// A blocked frame thread must be seen so this often in a row; once may be a round trip to the X server.
constexpr int kBlockedChecks = 10;
/// After this much real time in one frame, the frame thread may be spinning on a sleeper.
constexpr Time kLongestFrame = 1s;
/// A game that has had to be helped in this many frames spins by habit, and cannot be left a second each
/// time.
constexpr int kHabitFrames = 2;
/// It is then taken to spin once it has used this much CPU time away from the driver,
constexpr Time kShortSpin = 30ms;
/// until this many frames in a row have needed no help.
constexpr int kCalmFrames = 10;

constinit std::atomic<bool> paused = false;
constinit std::atomic<Time> frameBegan{};
constinit std::atomic<int> blockedChecks = 0;
constinit std::atomic<bool> spunInFrame = false;
constinit std::atomic<int> spinningFrames = 0;
constinit int calmFrames = 0;

}  // namespace

void beginFramePause() {
  paused = true;
}

void endFramePause() {
  calmFrames = spunInFrame.exchange(false) ? 0 : calmFrames + 1;
  if (calmFrames == 0) ++spinningFrames;
  if (calmFrames == kCalmFrames) spinningFrames = 0;
  frameBegan = realNow();
  blockedChecks = 0;
  paused = false;
}

bool StallWatch::framesHaveStalled() {
  const Activity activity = frameThreadActivity();
  const bool isWorking = paused || activity.isInDriver;
  if (isWorking || !cpuAtProgress_) cpuAtProgress_ = activity.cpu;
  if (isWorking || activity.isRunnable) blockedChecks = 0;
  if (isWorking) return false;

  Time began{};
  frameBegan.compare_exchange_strong(began, realNow());  // In the first frame, nobody has set it.
  const bool isLong = realNow() - frameBegan.load() > kLongestFrame;
  if (activity.cpu - *cpuAtProgress_ >= kShortSpin && (isLong || spinningFrames >= kHabitFrames)) {
    spunInFrame = true;
    return true;
  }
  return isLong || ++blockedChecks > kBlockedChecks;
}

}  // namespace framegate::probe

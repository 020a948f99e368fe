#include "harness/targets/native/probe/gl/gl_lock.hpp"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <mutex>

namespace framegate::probe {
namespace {

/// The favoured context may be pausing between two frames, so a waiter sleeps.
constexpr useconds_t kRetryMicroseconds = 50;

constinit std::mutex mutex;

/// This is quick only while the process has one thread.
[[gnu::constructor]] void registerForBarriers() {
  ::syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0);
}

bool runBarrierOnEveryThread() {
  return ::syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) == 0;
}

}  // namespace

void GlLock::favour(Claim& claim) const {
  static const bool hasBarrier = runBarrierOnEveryThread();
  if (hasBarrier && claim_ == nullptr) favoured = &claim;
}

void GlLock::lockMutex() {
  mutex.lock();
  const Claim* claim = favoured.load();
  if (claim == nullptr) return;
  favoured = nullptr;
  // After this its thread either has seen that the favour is over, or we see its claim.
  runBarrierOnEveryThread();
  while (claim->load()) ::usleep(kRetryMicroseconds);
}

void GlLock::unlockMutex() {
  mutex.unlock();
}

}  // namespace framegate::probe

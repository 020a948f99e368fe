#pragma once

#include <atomic>

namespace framegate::probe {

/// Holds the lock that guards all contexts and the frame's tally.
///
/// Every observed GL call takes it, nearly always for the context that ends frames, and an atomic exchange
/// there would wait for all that the driver has just written. So that context is favoured: it takes the lock
/// with plain stores. Anyone else takes a mutex, and ends the favour with a barrier on every thread.
class GlLock {
 public:
  /// Set while its context holds the lock by favour. A context is current on one thread at a time.
  using Claim = std::atomic<bool>;

  GlLock() { lockMutex(); }

  [[gnu::always_inline]] explicit GlLock(Claim& claim) : claim_(&claim) {
    claim.store(true, std::memory_order_relaxed);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if (favoured.load(std::memory_order_acquire) == &claim) [[likely]]
      return;
    claim.store(false, std::memory_order_relaxed);
    claim_ = nullptr;
    lockMutex();
  }

  GlLock(const GlLock&) = delete;
  GlLock& operator=(const GlLock&) = delete;

  [[gnu::always_inline]] ~GlLock() {
    if (claim_ != nullptr) [[likely]] {
      claim_->store(false, std::memory_order_release);
    } else {
      unlockMutex();
    }
  }

  /// Until someone else takes the lock. It does nothing on a system without the barrier.
  void favour(Claim& claim) const;

 private:
  [[gnu::cold]] static void lockMutex();
  [[gnu::cold]] static void unlockMutex();

  static inline constinit std::atomic<Claim*> favoured = nullptr;
  Claim* claim_ = nullptr;  ///< Null if the mutex is held.
};

}  // namespace framegate::probe

#pragma once

namespace framegate {

/// While one lives, this thread's allocations are the GL driver's or the harness's, and no part of the
/// frame's count. The driver's own threads are never marked: count on the thread that renders only.
class Uncounted {
 public:
  Uncounted() { depth_ = depth_ + 1; }
  ~Uncounted() { depth_ = depth_ - 1; }
  Uncounted(const Uncounted&) = delete;
  Uncounted& operator=(const Uncounted&) = delete;

  /// Safe to call from inside an allocator.
  static bool active() { return depth_ > 0; }

 private:
  // The compiler assumes that malloc reads none of our variables, and would drop the writes around it.
  [[gnu::tls_model("initial-exec")]] static inline thread_local volatile int depth_ = 0;
};

}  // namespace framegate

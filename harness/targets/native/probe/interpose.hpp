#pragma once

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <utility>

#define FRAMEGATE_EXPORT extern "C" __attribute__((visibility("default")))

/// Defines the replacement for a C library function. Inside C++ it has another name, so that it need not
/// repeat the attributes of the library's declaration.
#define FRAMEGATE_HOOK(result, name, parameters)                      \
  FRAMEGATE_EXPORT result framegate_##name parameters __asm__(#name); \
  result framegate_##name parameters

/// The function that ours replaces.
#define FRAMEGATE_NEXT(name)                                                            \
  ([] {                                                                                 \
    static constinit std::atomic<void*> cache;                                          \
    void* symbol = cache.load(std::memory_order_relaxed);                               \
    if (symbol == nullptr) cache.store(symbol = ::framegate::probe::nextSymbol(#name)); \
    return reinterpret_cast<decltype(&::name)>(symbol);                                 \
  }())

/// The library that runs inside the game. Hooks can be called before any constructor has run and after the
/// destructors, so its state is constant-initialised or made on first use, and never destroyed.
namespace framegate::probe {

/// Set while a thread runs the driver or the probe, and for life on the threads that those start. Such code
/// gets real clocks and real randomness, and its allocations are not counted.
inline constinit thread_local bool outsideGame = false;

class OutsideGame {
 public:
  OutsideGame() : before_(std::exchange(outsideGame, true)) {}
  OutsideGame(const OutsideGame&) = delete;
  OutsideGame& operator=(const OutsideGame&) = delete;
  ~OutsideGame() { outsideGame = before_; }

 private:
  bool before_;
};

/// The C library's dlsym, unhooked.
void* realDlsym(void* library, const char* name);
void* nextSymbol(const char* name);
bool isProbeCode(const void* address);

}  // namespace framegate::probe

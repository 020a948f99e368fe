#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "harness/targets/native/probe/interpose.hpp"

/// Every GL, GLX and EGL function has a generated wrapper, which marks the thread as outside the game and
/// calls the observers of that function. The generated file includes this header and no GL header.
namespace framegate::probe {

/// Any argument that travels in an integer register.
using Word = std::uintptr_t;

struct EntryName {
  const char* name;
  const char* family;  ///< The core function that it is a spelling of.
  void* wrapper;
};

/// What happens around each call of a function.
struct Observers {
  /// Both take the function's arguments, or the first few of them.
  void* before = nullptr;
  void* after = nullptr;
  bool usesCall = false;  ///< Whether `after` needs `currentCall`.
  bool isTimed = false;   ///< As a part of the first frame.
};

struct EntryPoint {
  std::atomic<void*> real = nullptr;
  /// The same, once it is known, for a function that needs nothing but its `after` observer.
  std::atomic<void*> shortcut = nullptr;
  Observers observers;
};

/// In the same order, by name.
extern constinit const std::span<const EntryName> kEntryNames;
[[gnu::visibility("hidden")]] extern constinit EntryPoint entryPoints[];

/// The call in progress on this thread, for observers that ask for it, and for all in a run that explains a
/// frame.
struct Call {
  std::size_t entry = 0;
  Word result = 0;  ///< An `after` observer may change it.
};
inline constinit thread_local Call currentCall;

std::optional<std::size_t> findEntryPoint(std::string_view name);

/// Looks for the real function in the GL libraries that the game has loaded.
void* locateEntryPoint(std::size_t entry);

/// What the game should get in place of the function that it has just looked up.
void* wrapEntryPoint(std::size_t entry, void* found);

/// When the timed call in progress began.
inline constinit thread_local std::chrono::nanoseconds timingStart{};
void startTiming();
/// Lets the timed functions take the shortcut.
void stopTimingCalls();

template <typename Result, typename... Arguments>
struct Forward {
  using Function = Result (*)(Arguments...);
  using Observer = void (*)(Arguments...);

  /// It does as little as it can: most calls need keep neither their arguments nor a record of themselves.
  [[gnu::noinline]] static Result call(Arguments... arguments, EntryPoint& entry) {
    const auto real = reinterpret_cast<Function>(entry.shortcut.load(std::memory_order_acquire));
    if (real == nullptr || outsideGame) [[unlikely]]
      return callInFull(arguments..., entry);
    if (entry.observers.after != nullptr) return callAndObserve(arguments..., entry);
    outsideGame = true;
    const Result result = real(arguments...);
    outsideGame = false;
    return result;
  }

  [[gnu::noinline]] static Result callAndObserve(Arguments... arguments, EntryPoint& entry) {
    outsideGame = true;
    const Result result =
        reinterpret_cast<Function>(entry.real.load(std::memory_order_relaxed))(arguments...);
    reinterpret_cast<Observer>(entry.observers.after)(arguments...);
    outsideGame = false;
    return result;
  }

  [[gnu::noinline]] static Result callInFull(Arguments... arguments, EntryPoint& entry) {
    const std::size_t index = &entry - entryPoints;
    void* address = entry.real.load(std::memory_order_acquire);
    if (address == nullptr && (address = locateEntryPoint(index)) == nullptr) return {};
    const auto real = reinterpret_cast<Function>(address);
    if (outsideGame) return real(arguments...);

    outsideGame = true;
    if (entry.observers.before != nullptr) reinterpret_cast<Observer>(entry.observers.before)(arguments...);
    if (entry.observers.isTimed) startTiming();
    Result result = real(arguments...);
    if (entry.observers.after != nullptr) {
      currentCall = {index, static_cast<Word>(result)};
      reinterpret_cast<Observer>(entry.observers.after)(arguments...);
      result = static_cast<Result>(currentCall.result);
    }
    outsideGame = false;
    return result;
  }
};

}  // namespace framegate::probe

#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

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

/// Its address stands for the type.
template <typename Function>
inline constinit char typeTag = 0;

/// What happens around each call of a function.
struct Observers {
  /// Both take the function's arguments, or the first few of them.
  void* before = nullptr;
  void* after = nullptr;
  /// Calls the function and does the work of `after`, in one. It serves only a function of its own type.
  void* shortcut = nullptr;
  const void* shortcutType = nullptr;
  bool isTimed = false;  ///< As a part of the first frame.
};

/// Plain data, which the loader fills in before any code runs. Threads use it through std::atomic_ref.
struct EntryPoint {
  /// Takes the game's call, with the entry point as a last argument: `callInFull`, until a shortcut will do.
  void* route;
  void* real = nullptr;  ///< Set once, and before any shortcut.
  const Observers* observers = nullptr;
};

/// In the same order, by name.
extern constinit const std::span<const EntryName> kEntryNames;
[[gnu::visibility("hidden")]] extern EntryPoint entryPoints[];

/// The observed call in progress on this thread, unless it took a shortcut.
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
/// Lets the timed functions take their shortcuts.
void stopTimingCalls();
/// Whether a call needs nothing but the function and its `after` observer.
bool allowsShortcut(const Observers& observers);

template <typename Result, typename... Arguments>
struct Forward {
  using Function = Result (*)(Arguments...);
  using Route = Result (*)(Arguments..., EntryPoint&);
  using Observer = void (*)(Arguments...);

  /// All of a wrapper. It only jumps, so a call that takes a shortcut adds one stack frame to the driver's.
  [[gnu::always_inline]] static Result call(Arguments... arguments, EntryPoint& entry) {
    return reinterpret_cast<Route>(std::atomic_ref(entry.route).load(std::memory_order_acquire))(arguments...,
                                                                                                 entry);
  }

  static Result callInFull(Arguments... arguments, EntryPoint& entry) {
    const std::size_t index = &entry - entryPoints;
    void* real = std::atomic_ref(entry.real).load();
    if (real == nullptr && (real = locateEntryPoint(index)) == nullptr) return Result();
    if (outsideGame) return reinterpret_cast<Function>(real)(arguments...);

    outsideGame = true;
    const Observers& observers = *std::atomic_ref(entry.observers).load();
    if (void* shortcut = shortcutFor(observers); shortcut != nullptr && allowsShortcut(observers))
      std::atomic_ref(entry.route) = shortcut;
    if (observers.before != nullptr) reinterpret_cast<Observer>(observers.before)(arguments...);
    if (observers.isTimed) startTiming();
    auto result = resultOf(real, arguments...);
    if (observers.after != nullptr) {
      currentCall = {index, static_cast<Word>(result)};
      reinterpret_cast<Observer>(observers.after)(arguments...);
      result = static_cast<decltype(result)>(currentCall.result);
    }
    outsideGame = false;
    return static_cast<Result>(result);
  }

 private:
  static auto resultOf(void* function, Arguments... arguments) {
    if constexpr (std::is_void_v<Result>) {
      reinterpret_cast<Function>(function)(arguments...);
      return Word{};
    } else {
      return reinterpret_cast<Function>(function)(arguments...);
    }
  }

  static Result callUnobserved(Arguments... arguments, EntryPoint& entry) {
    if (outsideGame) [[unlikely]]
      return reinterpret_cast<Function>(entry.real)(arguments...);
    outsideGame = true;
    const auto result = resultOf(entry.real, arguments...);
    outsideGame = false;
    return static_cast<Result>(result);
  }

  static void* shortcutFor(const Observers& observers) {
    if (observers.after == nullptr) return reinterpret_cast<void*>(callUnobserved);
    return observers.shortcutType == &typeTag<Function> ? observers.shortcut : nullptr;
  }
};

}  // namespace framegate::probe

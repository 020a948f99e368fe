#pragma once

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

struct EntryPoint {
  std::atomic<void*> real = nullptr;
  /// Both take the function's arguments, or the first few of them.
  void* before = nullptr;
  void* after = nullptr;
};

/// In the same order, by name.
extern constinit const std::span<const EntryName> kEntryNames;
extern constinit EntryPoint entryPoints[];

/// The observed call in progress on this thread.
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

template <typename Result, typename... Arguments>
struct Forward {
  [[gnu::noinline]] static Result call(Arguments... arguments, std::size_t index) {
    const EntryPoint& entry = entryPoints[index];
    void* address = entry.real.load(std::memory_order_acquire);
    if (address == nullptr && (address = locateEntryPoint(index)) == nullptr) return {};
    const auto real = reinterpret_cast<Result (*)(Arguments...)>(address);
    if (outsideGame) return real(arguments...);

    outsideGame = true;
    if (entry.before != nullptr) reinterpret_cast<void (*)(Arguments...)>(entry.before)(arguments...);
    Result result = real(arguments...);
    if (entry.after != nullptr) {
      currentCall = {index, static_cast<Word>(result)};
      reinterpret_cast<void (*)(Arguments...)>(entry.after)(arguments...);
      result = static_cast<Result>(currentCall.result);
    }
    outsideGame = false;
    return result;
  }
};

}  // namespace framegate::probe

#pragma once

#include <initializer_list>

#include "harness/targets/native/probe/gl/entry_points.hpp"

/// Attaches plain functions to entry points.
namespace framegate::probe {

/// What the entry points of every spelling of a function will get.
Observers& observersOf(std::string_view family);

template <typename... Arguments>
void observeAfter(std::string_view family, void (*observer)(Arguments...)) {
  observersOf(family).after = reinterpret_cast<void*>(observer);
}

template <typename... Arguments>
void observeBefore(std::string_view family, void (*observer)(Arguments...)) {
  observersOf(family).before = reinterpret_cast<void*>(observer);
}

/// Makes an `after` observer and its shortcut from one copy of `Observer`.
template <auto Observer, bool MayLead, typename... Arguments>
class Thunks {
 public:
  static void observe(std::initializer_list<std::string_view> families) {
    for (const std::string_view family : families) {
      observeAfter(family, after);
      observersOf(family).shortcut = reinterpret_cast<void*>(shortcut);
      observersOf(family).shortcutType = &typeTag<Function>;
    }
  }

 private:
  /// The driver gets each argument whole, whatever type the observer reads it as.
  template <typename Argument>
  using Passed = std::conditional_t<std::is_floating_point_v<Argument>, Argument, Word>;
  using Function = void (*)(Passed<Arguments>...);

  template <typename Argument>
  static Argument read(Passed<Argument> passed) {
    if constexpr (std::is_pointer_v<Argument>) {
      return reinterpret_cast<Argument>(passed);
    } else {
      return static_cast<Argument>(passed);
    }
  }

  [[gnu::noinline]] static void shortcut(Passed<Arguments>... arguments, EntryPoint& entry) {
    const auto real = reinterpret_cast<Function>(entry.real);
    if (outsideGame) [[unlikely]]
      return real(arguments...);
    outsideGame = true;
    if (!MayLead) real(arguments...);
    Observer(read<Arguments>(arguments)...);
    if (MayLead) real(arguments...);
    outsideGame = false;
  }

  /// Runs the shortcut as the game would, around a function that does nothing.
  static void after(Passed<Arguments>... arguments) {
    EntryPoint nothing{.real = reinterpret_cast<void*>(+[](Passed<Arguments>...) {})};
    outsideGame = false;
    shortcut(arguments..., nothing);
  }
};

}  // namespace framegate::probe

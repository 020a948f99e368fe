#pragma once

#include <string_view>

#include "harness/targets/native/probe/gl/context.hpp"
#include "harness/targets/native/probe/gl/entry_points.hpp"

namespace framegate::probe {

// Each registers the observers of one part of GL.
void observeContexts();
void observeSwaps();
void observeDraws();
void observeDisplayLists();
void observeSettings();
void observeFixedFunction();
void observeMatrices();
void observeFramebuffers();
void observeVertexFormats();
void observePrograms();
void observeUniforms();
void observeTextures();
void observeTextureUploads();
void observeBuffers();

/// What the entry points of every spelling of a function will get.
Observers& observersOf(std::string_view family);

template <typename... Arguments>
void observeAfter(std::string_view family, void (*observer)(Arguments...)) {
  observersOf(family).after = reinterpret_cast<void*>(observer);
}

/// The same for an observer that uses `currentCall`.
template <typename... Arguments>
void observeWithResult(std::string_view family, void (*observer)(Arguments...)) {
  observeAfter(family, observer);
  observersOf(family).usesCall = true;
}

template <typename... Arguments>
void observeBefore(std::string_view family, void (*observer)(Arguments...)) {
  observersOf(family).before = reinterpret_cast<void*>(observer);
}

/// Apart, so that its code does not lie in the way of every call.
template <typename Change>
[[gnu::noinline]] void compile(Context& context, Change change) {
  context.compiling->commands.emplace_back(change);
}

/// Applies a change that a display list can hold: now, when the list is called, or both.
template <typename Change>
void applyOrCompile(Context& context, const Change& change) {
  if (context.compiling) [[unlikely]] {
    compile(context, change);
    if (!context.compiling->executes) return;
  }
  change(context);
}

namespace detail {

template <typename Observer, typename Method = decltype(&Observer::operator())>
struct Thunks;

template <typename Observer, typename... Arguments>
struct Thunks<Observer, void (Observer::*)(Context&, Arguments...) const> {
  static void immediate(Arguments... arguments) {
    Context* context = currentContext;
    if (context == nullptr) return;
    const GlLock lock(context->claim);
    Observer{}(*context, arguments...);
  }

  static void listable(Arguments... arguments) {
    static_assert(!(std::is_pointer_v<Arguments> || ...), "a list must hold a copy of what is pointed to");
    Context* context = currentContext;
    if (context == nullptr) return;
    const GlLock lock(context->claim);
    applyOrCompile(*context, [=](Context& later) { Observer{}(later, arguments...); });
  }
};

}  // namespace detail

/// Calls `Observer`, a lambda without captures, after each of these functions in any of its spellings. It
/// takes the current context and then as many of the function's arguments as it needs.
template <typename Observer>
void on(std::initializer_list<std::string_view> families, Observer) {
  for (const std::string_view family : families) observeAfter(family, detail::Thunks<Observer>::immediate);
}

/// The same for functions that display lists record.
template <typename Observer>
void onListable(std::initializer_list<std::string_view> families, Observer) {
  for (const std::string_view family : families) observeAfter(family, detail::Thunks<Observer>::listable);
}

}  // namespace framegate::probe

#pragma once

#include <string_view>

#include "harness/targets/native/probe/gl/context.hpp"
#include "harness/targets/native/probe/gl/thunks.hpp"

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

/// Apart, so that its code does not lie in the way of every call.
template <typename Change>
[[gnu::noinline, gnu::cold]] void compile(Context& context, Change change) {
  context.compiling->commands.emplace_back(change);
  if (context.compiling->executes) change(context);
}

/// Applies a change that a display list can hold: now, when the list is called, or both.
template <typename Change>
[[gnu::always_inline]] inline void applyOrCompile(Context& context, const Change& change) {
  context.compiling ? compile(context, change) : change(context);
}

/// How an observer is run.
struct Manner {
  /// Whether display lists record its functions.
  bool isListable = false;
  /// False if it touches nothing but its own context, and invalidates nothing.
  bool needsLock = true;
  /// Whether it may as well run before the function. What it reads is then still in the cache from the calls
  /// that set it, and its misses overlap with the driver's work.
  bool mayLead = false;
};

namespace detail {

template <Manner How, typename Observer, typename Method = decltype(&Observer::operator())>
struct InContext;

template <Manner How, typename Observer, typename... Arguments>
struct InContext<How, Observer, void (Observer::*)(Context&, Arguments...) const> {
  [[gnu::always_inline]] static void apply(Context& context, Arguments... arguments) {
    if constexpr (How.isListable) {
      static_assert(!(std::is_pointer_v<Arguments> || ...), "a list must hold a copy of what is pointed to");
      applyOrCompile(context, [=](Context& later) { Observer{}(later, arguments...); });
    } else {
      Observer{}(context, arguments...);
    }
  }

  [[gnu::always_inline]] static void run(Arguments... arguments) {
    Context* context = currentContext;
    if (context == nullptr) [[unlikely]]
      return;
    if constexpr (How.needsLock) {
      const GlLock lock(context->claim);
      apply(*context, arguments...);
    } else {
      apply(*context, arguments...);
    }
  }

  using Made = Thunks<run, How.mayLead, Arguments...>;
};

}  // namespace detail

/// Calls `Observer`, a lambda without captures, after each of these functions in any of its spellings. It
/// takes the current context and then as many of the function's arguments as it needs. One that takes them
/// all gets a shortcut, which is for functions that games call at every draw.
template <Manner How = Manner{}, typename Observer>
void on(std::initializer_list<std::string_view> families, Observer) {
  detail::InContext<How, Observer>::Made::observe(families);
}

template <typename Observer>
void onListable(std::initializer_list<std::string_view> families, Observer observer) {
  on<Manner{.isListable = true}>(families, observer);
}

}  // namespace framegate::probe

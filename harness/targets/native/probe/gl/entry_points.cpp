#include "harness/targets/native/probe/gl/entry_points.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {

namespace {

constinit std::atomic<bool> timesCalls = true;

std::map<std::string, Observers, std::less<>>& observersByFamily() {
  static auto& observers = *new std::map<std::string, Observers, std::less<>>;
  return observers;
}

void wrapProcAddress(const char* name) {
  if (const auto entry = name != nullptr ? findEntryPoint(name) : std::nullopt) {
    void* found = reinterpret_cast<void*>(currentCall.result);
    currentCall.result = reinterpret_cast<Word>(wrapEntryPoint(*entry, found));
  }
}

void installObservers() {
  FrameTally::create();
  observeAfter("glXGetProcAddress", wrapProcAddress);
  observeAfter("eglGetProcAddress", wrapProcAddress);
  observeContexts();
  observeSwaps();
  observeDraws();
  observeDisplayLists();
  observeSettings();
  observeFixedFunction();
  observeMatrices();
  observeFramebuffers();
  observeVertexFormats();
  observePrograms();
  observeUniforms();
  observeTextures();
  observeTextureUploads();
  observeBuffers();
}

/// No entry point becomes callable before its observers are in place.
void setReal(std::size_t index, void* address) {
  static constinit std::once_flag installed;
  std::call_once(installed, installObservers);
  static constexpr Observers kNone;
  const auto found = observersByFamily().find(kEntryNames[index].family);
  EntryPoint& entry = entryPoints[index];
  std::atomic_ref(entry.observers) = found != observersByFamily().end() ? &found->second : &kNone;
  void* unset = nullptr;
  std::atomic_ref(entry.real).compare_exchange_strong(unset, address);
}

/// A plug-in that links GL calls our wrappers, though its GL is not in the global scope.
void* findInLoadedLibraries(const char* name) {
  if (void* found = realDlsym(RTLD_NEXT, name)) return found;
  for (const char* file : {"libGL.so.1", "libOpenGL.so.0", "libGLX.so.0", "libEGL.so.1", "libGLESv2.so.2",
                           "libGLESv1_CM.so.1"}) {
    void* library = ::dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
    if (void* found = library != nullptr ? realDlsym(library, name) : nullptr) return found;
  }
  return nullptr;
}

void* askLoader(const char* loaderName, const char* name) {
  void* loader = std::atomic_ref(entryPoints[*findEntryPoint(loaderName)].real);
  if (loader == nullptr) loader = findInLoadedLibraries(loaderName);
  return loader != nullptr ? reinterpret_cast<void* (*)(const char*)>(loader)(name) : nullptr;
}

}  // namespace

Observers& observersOf(std::string_view family) {
  return observersByFamily()[std::string(family)];
}

void startTiming() {
  if (timesCalls.load(std::memory_order_relaxed)) timingStart = realNow();
}

void stopTimingCalls() {
  timesCalls = false;
}

bool allowsShortcut(const Observers& observers) {
  return observers.before == nullptr && !(observers.isTimed && timesCalls) && !board().explains;
}

std::optional<std::size_t> findEntryPoint(std::string_view name) {
  if (!name.starts_with("gl") && !name.starts_with("egl")) return std::nullopt;
  const auto found =
      std::ranges::partition_point(kEntryNames, [&](const EntryName& entry) { return entry.name < name; });
  if (found == kEntryNames.end() || found->name != name) return std::nullopt;
  return found - kEntryNames.begin();
}

void* locateEntryPoint(std::size_t entry) {
  const OutsideGame scope;
  const char* name = kEntryNames[entry].name;
  void* found = findInLoadedLibraries(name);
  if (found == nullptr && !std::string_view(name).starts_with("glX"))
    found = askLoader("eglGetProcAddress", name);
  if (found == nullptr && !std::string_view(name).starts_with("egl"))
    found = askLoader("glXGetProcAddressARB", name);
  ::dlerror();
  if (found != nullptr && !isProbeCode(found)) setReal(entry, found);
  return std::atomic_ref(entryPoints[entry].real);
}

void* wrapEntryPoint(std::size_t entry, void* found) {
  if (found == nullptr || isProbeCode(found)) return found;
  setReal(entry, found);
  return kEntryNames[entry].wrapper;
}

}  // namespace framegate::probe

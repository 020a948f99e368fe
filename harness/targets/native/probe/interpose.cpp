#include "harness/targets/native/probe/interpose.hpp"

#include <dlfcn.h>

#include <string_view>

#include "harness/targets/native/probe/gl/entry_points.hpp"

// The linker marks where this library starts and where its code ends.
extern "C" __attribute__((visibility("hidden"))) const char __ehdr_start[];
extern "C" __attribute__((visibility("hidden"))) const char __etext[];

namespace framegate::probe {

namespace {

auto libraryDlsym() {
  static constinit std::atomic<void*> cache;
  if (cache == nullptr) cache = ::dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
  return reinterpret_cast<decltype(&::dlsym)>(cache.load());
}

/// The look-up that was asked for comes last, so that dlerror speaks of it.
[[gnu::noinline]] void* lookUpForGame(void* library, const char* name) {
  const OutsideGame scope;
  if (const auto entry = findEntryPoint(name)) {
    // A tracer that was loaded before us calls us next, so wrapping its function would make a loop.
    void* first = realDlsym(RTLD_DEFAULT, name);
    void* found = realDlsym(library, name);
    if (!isProbeCode(found)) return found == first ? found : wrapEntryPoint(*entry, found);
    // Our own export must not make a missing function seem present.
    const bool exists = locateEntryPoint(*entry) != nullptr;
    return realDlsym(exists ? library : RTLD_NEXT, name);
  }
  // Runtimes such as .NET open the C library by name, which would get round the hooks.
  void* hook = realDlsym(RTLD_DEFAULT, name);
  void* replaced = isProbeCode(hook) ? realDlsym(RTLD_NEXT, name) : nullptr;
  void* found = realDlsym(library, name);
  return found != nullptr && found == replaced ? hook : found;
}

[[gnu::noinline]] bool dependsOnCaller(void* library, const char* name) {
  return library == RTLD_NEXT || (library == RTLD_DEFAULT && !findEntryPoint(name));
}

}  // namespace

void* realDlsym(void* library, const char* name) {
  return libraryDlsym()(library, name);
}

void* nextSymbol(const char* name) {
  const OutsideGame scope;
  // Before glibc 2.36 dlsym gave the oldest version of this, which has another layout.
  const bool isVersioned = std::string_view(name) == "pthread_cond_timedwait";
  void* versioned = isVersioned ? ::dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2") : nullptr;
  return versioned != nullptr ? versioned : realDlsym(RTLD_NEXT, name);
}

bool isProbeCode(const void* address) {
  return address >= __ehdr_start && address < __etext;
}

FRAMEGATE_HOOK(void*, dlsym, (void* library, const char* name)) {
  // dlsym finds its caller by the return address, so this must be a tail call.
  if (outsideGame || dependsOnCaller(library, name)) return libraryDlsym()(library, name);
  return lookUpForGame(library, name);
}

}  // namespace framegate::probe

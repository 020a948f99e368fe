#include "harness/targets/native/probe/system/allocations.hpp"

#include <dlfcn.h>
#include <malloc.h>

#include <cstdlib>

#include "harness/targets/native/probe/call_sites.hpp"
#include "harness/targets/native/probe/interpose.hpp"

namespace framegate::probe {
namespace {

constinit std::atomic<std::int64_t> allocations = 0;
constinit std::atomic<std::int64_t> allocatedBytes = 0;

/// The allocator runs outside the game, so that one built on its own functions counts once.
template <typename Allocate, typename... Arguments>
[[gnu::noinline]] auto allocateForGame(std::size_t bytes, Allocate allocate, Arguments... arguments) {
  const OutsideGame scope;
  allocations.fetch_add(1, std::memory_order_relaxed);
  allocatedBytes.fetch_add(static_cast<std::int64_t>(bytes), std::memory_order_relaxed);
  noteCallSite(native::SiteMetric::Allocations, static_cast<std::int64_t>(bytes));
  return allocate(arguments...);
}

/// The driver allocates at most draws, and passes straight through.
template <typename Allocate, typename... Arguments>
auto counted(std::size_t bytes, Allocate allocate, Arguments... arguments) {
  return outsideGame ? allocate(arguments...) : allocateForGame(bytes, allocate, arguments...);
}

void* libraryOf(void* symbol) {
  Dl_info info{};
  return ::dladdr(symbol, &info) != 0 ? info.dli_fbase : nullptr;
}

/// A malloc inside the program wins over ours, and jemalloc and its like serve `new` without calling malloc.
bool allocatorPassesThroughProbe() {
  void* winner = realDlsym(RTLD_DEFAULT, "malloc");
  return isProbeCode(winner) &&
         libraryOf(realDlsym(RTLD_DEFAULT, "_Znwm")) != libraryOf(nextSymbol("malloc"));
}

}  // namespace

void takeAllocations(native::FrameCounts& counts) {
  static const bool seen = allocatorPassesThroughProbe();
  if (!seen) counts.blindSpots.set(static_cast<std::size_t>(native::BlindSpot::OwnAllocator));
  counts.allocations = allocations.exchange(0);
  counts.allocatedBytes = allocatedBytes.exchange(0);
}

// `new`, strdup, reallocarray and the rest all end in one of these.

FRAMEGATE_HOOK(void*, malloc, (std::size_t bytes)) {
  return counted(bytes, FRAMEGATE_NEXT(malloc), bytes);
}

FRAMEGATE_HOOK(void*, calloc, (std::size_t count, std::size_t each)) {
  return counted(count * each, FRAMEGATE_NEXT(calloc), count, each);
}

FRAMEGATE_HOOK(void*, realloc, (void* block, std::size_t bytes)) {
  const auto next = FRAMEGATE_NEXT(realloc);
  const bool onlyFrees = block != nullptr && bytes == 0;
  return onlyFrees ? next(block, bytes) : counted(bytes, next, block, bytes);
}

FRAMEGATE_HOOK(void*, aligned_alloc, (std::size_t alignment, std::size_t bytes)) {
  return counted(bytes, FRAMEGATE_NEXT(aligned_alloc), alignment, bytes);
}

FRAMEGATE_HOOK(void*, memalign, (std::size_t alignment, std::size_t bytes)) {
  return counted(bytes, FRAMEGATE_NEXT(memalign), alignment, bytes);
}

FRAMEGATE_HOOK(int, posix_memalign, (void** block, std::size_t alignment, std::size_t bytes)) {
  return counted(bytes, FRAMEGATE_NEXT(posix_memalign), block, alignment, bytes);
}

FRAMEGATE_HOOK(void*, valloc, (std::size_t bytes)) {
  return counted(bytes, FRAMEGATE_NEXT(valloc), bytes);
}

FRAMEGATE_HOOK(void*, pvalloc, (std::size_t bytes)) {
  return counted(bytes, FRAMEGATE_NEXT(pvalloc), bytes);
}

}  // namespace framegate::probe

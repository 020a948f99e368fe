#include "harness/targets/reference/allocation_counter.hpp"

#include <cerrno>
#include <cstddef>

#include "engine/core/uncounted.hpp"

namespace framegate {
namespace {

// The default model can allocate a thread's variables on first use, which would recurse.
[[gnu::tls_model("initial-exec")]] constinit thread_local Allocations total;

void count(std::size_t bytes) {
  if (Uncounted::active()) return;
  ++total.count;
  total.bytes += static_cast<std::int64_t>(bytes);
}

}  // namespace

Allocations allocationsSoFar() {
  return total;
}

}  // namespace framegate

extern "C" {

#if __has_feature(address_sanitizer)

// The sanitizer is the allocator, and calls this after each allocation.
void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t bytes) {
  framegate::count(bytes);
}

#else

// glibc lets a program replace its allocator, and keeps the original under these names. Its `free` stays.
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t items, std::size_t bytes);
void* __libc_realloc(void* memory, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);

void* malloc(std::size_t bytes) noexcept {
  framegate::count(bytes);
  return __libc_malloc(bytes);
}

void* calloc(std::size_t items, std::size_t bytes) noexcept {
  framegate::count(items * bytes);
  return __libc_calloc(items, bytes);
}

void* realloc(void* memory, std::size_t bytes) noexcept {
  if (bytes > 0) framegate::count(bytes);
  return __libc_realloc(memory, bytes);
}

void* memalign(std::size_t alignment, std::size_t bytes) noexcept {
  framegate::count(bytes);
  return __libc_memalign(alignment, bytes);
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return memalign(alignment, bytes);
}

int posix_memalign(void** memory, std::size_t alignment, std::size_t bytes) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* const found = memalign(alignment, bytes);
  if (!found) return ENOMEM;
  *memory = found;
  return 0;
}

#endif
}

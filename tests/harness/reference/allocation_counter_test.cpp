#include "harness/targets/reference/allocation_counter.hpp"

#include <cstdlib>
#include <thread>

#include "engine/core/uncounted.hpp"
#include "tests/support/catch.hpp"

namespace framegate {
namespace {

template <typename Work>
Allocations during(Work work) {
  const Allocations before = allocationsSoFar();
  work();
  const Allocations after = allocationsSoFar();
  return {after.count - before.count, after.bytes - before.bytes};
}

/// The volatile keeps the compiler from dropping the pair.
void allocateAndFree(std::size_t bytes) {
  void* volatile memory = std::malloc(bytes);
  std::free(memory);
}

TEST_CASE("each way to allocate counts once, with its bytes") {
  struct alignas(128) Wide {
    char bytes[256];
  };
  const Allocations counted = during([] {
    allocateAndFree(1);
    void* volatile memory = std::calloc(2, 4);
    memory = std::realloc(memory, 32);
    std::free(memory);
    char* volatile array = new char[64];
    delete[] array;
    Wide* volatile wide = new Wide;
    delete wide;
  });
  CHECK(counted.count == 5);
  CHECK(counted.bytes == 1 + 8 + 32 + 64 + 256);
}

TEST_CASE("the driver's and the harness's allocations are left out") {
  const Allocations counted = during([] {
    {
      const Uncounted harness;
      {
        const Uncounted driver;
        allocateAndFree(100);
      }
      allocateAndFree(100);
    }
    allocateAndFree(7);
  });
  CHECK(counted.count == 1);
  CHECK(counted.bytes == 7);
}

TEST_CASE("another thread's allocations are its own") {
  constexpr std::int64_t kBytes = 1'000'000;
  Allocations other;
  const Allocations own =
      during([&] { std::thread([&] { other = during([] { allocateAndFree(kBytes); }); }).join(); });
  CHECK(other.bytes == kBytes);
  CHECK(own.bytes < kBytes);
}

}  // namespace
}  // namespace framegate

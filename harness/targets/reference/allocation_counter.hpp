#pragma once

#include <cstdint>

namespace framegate {

struct Allocations {
  std::int64_t count = 0;
  std::int64_t bytes = 0;
};

/// What this thread has asked of malloc and its kin, and so of `new`, since it began. Calls from inside an
/// Uncounted are left out. Linking this in puts the program's allocator under the count.
Allocations allocationsSoFar();

}  // namespace framegate

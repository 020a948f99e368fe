#pragma once

#include "harness/process/child_process.hpp"

namespace framegate {

/// Makes a child draw with Mesa's software renderer even where there is a GPU, so that a golden is the same
/// on a desk as in CI. A variable that `child` already names is kept.
void chooseSoftwareGl(ProcessDesc& child);

}  // namespace framegate

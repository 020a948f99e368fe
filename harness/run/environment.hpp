#pragma once

#include "report/model/report.hpp"

namespace framegate {

/// The cores that this process may use.
int usableCores();

/// As a report has its date.
std::string utcNow();

/// All but the renderer and the jobs. The commit and branch are those of the current folder's checkout, or
/// else those that the CI system names.
Environment describeEnvironment();

}  // namespace framegate

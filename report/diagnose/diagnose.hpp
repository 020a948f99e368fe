#pragma once

#include <string_view>
#include <vector>

#include "report/model/report.hpp"

namespace framegate {

/// The symptoms that a recording shows, each with its likely cause and remedy. A healthy run has none.
std::vector<Diagnosis> diagnose(const Recording& recording);

/// Whether the run lacks what that diagnosis is made from, so that its absence says nothing.
bool isBlindTo(const Run& run, std::string_view id);

/// Whether an adapter says, in its fact "observes", that it looks out for that symptom.
bool adapterObserves(const Recording& recording, std::string_view id);

/// Why the target left a metric out, if it said.
std::optional<std::string> whyNotMeasured(const Recording& recording, std::string_view metric);

/// Every id that `diagnose` can give.
std::vector<std::string_view> diagnosisIds();

}  // namespace framegate

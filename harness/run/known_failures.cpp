#include "harness/run/known_failures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/scenario/naming.hpp"
#include "report/model/json_reading.hpp"
#include "report/verdict/expectation.hpp"

namespace framegate {

KnownFailures::KnownFailures(const Path& file) : file_(file) {
  const JsonDocument document = JsonDocument::read(file);
  const JsonValue root = document.root();
  root.allowKeys({"failures", "tolerances"});
  if (const auto failures = root.find("failures")) {
    for (const auto& [runs, reason] : failures->members())
      failures_.push_back({std::string(runs), reason.string()});
  }
  for (const JsonValue& item : root.itemsOf("tolerances")) {
    item.allowKeys({"runs", "surface", "tolerance"});
    if (item.at("tolerance").at("reason").string().empty()) item.fail("a tolerance needs a reason");
    allowances_.push_back({item.at("runs").string(), readSurface(item), readTolerance(item)});
  }
}

Path KnownFailures::defaultFile(const Path& goldenFolder, std::string_view target) {
  return goldenFolder / fmt::format("known-failures.{}.json", target);
}

void KnownFailures::mark(Run& run) const {
  if (run.status != Status::Pass && run.status != Status::Fail) return;
  const auto listed = std::ranges::find_if(
      failures_, [&](const Failure& failure) { return namesRun(failure.runs, run.name); });
  if (listed == failures_.end()) return;
  run.known = true;
  run.message = run.status == Status::Fail
                    ? listed->reason
                    : fmt::format("it passed, but is listed as a known failure: remove \"{}\" from {}",
                                  listed->runs, file_.filename().string());
}

Tolerance KnownFailures::allowanceFor(const std::string& runName, Surface surface) const {
  Tolerance widest;
  for (const Allowance& allowance : allowances_) {
    if (allowance.surface.value_or(surface) == surface && namesRun(allowance.runs, runName)) {
      widest = widest.widenedBy(allowance.tolerance);
    }
  }
  return widest;
}

}  // namespace framegate

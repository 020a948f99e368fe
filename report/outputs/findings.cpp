#include "report/outputs/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/model/conformance.hpp"
#include "report/model/summary.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

Finding identify(const Run& run) {
  Finding finding{printable(run.name), printable(run.target)};
  if (const Series* times = seriesOf(run.recording, "wallMs"))
    finding.seconds = fold(*times, Fold::Total) / 1000;
  return finding;
}

Finding findingOf(const Run& run) {
  Finding finding = identify(run);
  finding.exitCode = exitCodeOf(run);
  finding.skipped = finding.exitCode == ExitCode::Passed && run.status != Status::Pass;
  finding.label = run.known && run.status == Status::Pass ? "unexpected pass" : nameOf(standingOf(run));
  if (!run.message.empty()) finding.lines.push_back(printable(run.message));
  for (const Check& check : run.checks) {
    if (!check.passed) finding.lines.push_back(printable(check.subject + ": " + check.message));
  }
  for (const Diagnosis& diagnosis : run.diagnoses) {
    if (finding.exitCode == ExitCode::Passed) break;
    finding.lines.push_back(
        printable(fmt::format("hint: {} {} {}", diagnosis.symptom, diagnosis.cause, diagnosis.remedy)));
  }
  return finding;
}

Finding findingOf(const RunComparison& runs) {
  Finding finding = identify(runs.head != nullptr ? *runs.head : *runs.base);
  finding.exitCode = exitCodeOf(runs.effect);
  finding.label = nameOf(runs.effect);
  for (const Change& change : runs.changes) {
    const std::string ownLabel =
        change.effect == runs.effect ? "" : fmt::format(" [{}]", nameOf(change.effect));
    finding.lines.push_back(printable(change.text) + ownLabel);
  }
  return finding;
}

/// Equal labels must be neighbours.
std::string tallyOf(const std::vector<Finding>& scenarios) {
  std::string tally;
  for (auto first = scenarios.begin(); first != scenarios.end();) {
    const auto next = std::find_if(first, scenarios.end(),
                                   [&](const Finding& finding) { return finding.label != first->label; });
    tally += fmt::format("{}{} {}", tally.empty() ? "" : ", ", next - first, first->label);
    first = next;
  }
  return tally.empty() ? "no scenarios" : tally;
}

void conclude(Findings& findings) {
  findings.tally = tallyOf(findings.scenarios);
  if (findings.exitCode != ExitCode::Passed && !findings.blamesScenario()) {
    findings.notes.emplace_back("no scenario ran to its end");
  }
}

}  // namespace

bool Findings::blamesScenario() const {
  return !scenarios.empty() && scenarios.front().exitCode != ExitCode::Passed;
}

Findings findingsOf(const Report& report) {
  Findings findings{.title = "framegate run", .exitCode = exitCodeOf(report), .head = &report};
  for (const Run& run : report.runs) findings.scenarios.push_back(findingOf(run));
  std::ranges::stable_sort(findings.scenarios, [](const Finding& left, const Finding& right) {
    return std::tie(right.exitCode, right.skipped, left.label) <
           std::tie(left.exitCode, left.skipped, right.label);
  });
  conclude(findings);
  return findings;
}

Findings findingsOf(const Comparison& comparison) {
  Findings findings{.title = "framegate compare",
                    .exitCode = exitCodeOf(comparison),
                    .base = comparison.base,
                    .head = comparison.head};
  for (const RunComparison& runs : comparison.runs) findings.scenarios.push_back(findingOf(runs));
  for (const std::string& note : comparison.notes) findings.notes.push_back(printable(note));
  conclude(findings);
  return findings;
}

std::string_view wordsFor(ExitCode code) {
  return code == ExitCode::Passed ? "passed" : code == ExitCode::Failed ? "failed" : "could not finish";
}

}  // namespace framegate

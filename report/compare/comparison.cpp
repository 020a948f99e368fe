#include "report/compare/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "report/compare/counters.hpp"
#include "report/compare/heap.hpp"
#include "report/compare/pictures.hpp"
#include "report/compare/times.hpp"
#include "report/model/summary.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

/// The chance, over a whole comparison, that some probed game leaves its band for no reason.
constexpr double kHeapRisk = 0.003;

bool ran(const Run* run) {
  return run != nullptr && ranToItsEnd(*run);
}

bool varies(const Run& run, const Metric& metric) {
  return kindOn(run.target, metric.name) == MetricKind::Heap;
}

std::string becauseOf(const Run& run) {
  for (const Check& check : run.checks) {
    if (!check.passed) return fmt::format(": {}: {}", check.subject, check.message);
  }
  return run.message.empty() ? "" : ": " + run.message;
}

Change statusChange(Effect effect, std::string text) {
  return {std::string(kStatusSubject), effect, std::move(text)};
}

/// A scenario that already failed must not hide a further failure.
std::optional<Change> compareFailures(const Run& base, const Run& head) {
  if (head.known) return std::nullopt;
  std::set<std::string_view> failedBefore;
  for (const Check& check : base.checks) {
    if (!check.passed) failedBefore.insert(check.subject);
  }
  for (const Check& check : head.checks) {
    if (check.passed || failedBefore.contains(check.subject)) continue;
    return statusChange(Effect::Regressed,
                        fmt::format("now also fails: {}: {}", check.subject, check.message));
  }
  return statusChange(Effect::Changed, "fails, as in the base" + becauseOf(head));
}

std::optional<Change> compareStatus(const Run* base, const Run* head) {
  if (head == nullptr) return Change{"scenario", Effect::Removed, "removed: the head has no such scenario"};
  const std::string_view before = base == nullptr ? "added" : nameOf(base->status);
  const std::string step = fmt::format("{} -> {}", before, nameOf(head->status));
  if (head->status == Status::Error) return statusChange(Effect::Errored, step + becauseOf(*head));
  if (head->status == Status::Fail) {
    if (base != nullptr && base->status == Status::Fail) return compareFailures(*base, *head);
    if (!head->known) return statusChange(Effect::Regressed, step + becauseOf(*head));
    return statusChange(base == nullptr ? Effect::Added : Effect::Changed, step + " (known)");
  }
  if (base == nullptr) return Change{"scenario", Effect::Added, "added: the base has no such scenario"};
  if (base->status == head->status) return std::nullopt;
  if (base->status == Status::Error) {
    return statusChange(Effect::Changed, step + ", so nothing was compared with the base" + becauseOf(*base));
  }
  if (head->status == Status::Pass) return statusChange(Effect::Improved, step);
  return statusChange(ran(base) ? Effect::Removed : Effect::Changed, step + becauseOf(*head));
}

/// The metrics of `one` that `other` lacks, apart from times.
std::string metricsOnlyIn(const Recording& one, const Recording& other) {
  std::vector<std::string> names;
  for (const auto& [name, series] : one.metrics) {
    if (!other.metrics.contains(name) && describeMetric(name).kind != MetricKind::Time) names.push_back(name);
  }
  return joined(names, ", ");
}

/// What one side measured and the other did not.
void compareCoverage(const Recording& base, const Recording& head, std::vector<Change>& changes) {
  if (base.frames != head.frames) {
    changes.push_back(
        {.subject = "frames",
         .effect = head.frames < base.frames ? Effect::Removed : Effect::Added,
         .text = fmt::format("{} -> {} frames; those that both have are compared", base.frames, head.frames),
         .base = static_cast<double>(base.frames),
         .head = static_cast<double>(head.frames)});
  }
  if (const std::string gone = metricsOnlyIn(base, head); !gone.empty()) {
    changes.push_back({"metrics", Effect::Removed, "no longer measured: " + gone});
  }
  if (const std::string fresh = metricsOnlyIn(head, base); !fresh.empty()) {
    changes.push_back({"metrics", Effect::Added, "newly measured: " + fresh});
  }
}

/// Without a capture, nothing else would show that the game is drawn at another size or place.
void compareLayout(const Recording& base, const Recording& head, std::vector<Change>& changes) {
  const auto note = [&](const char* subject, const std::string& before, const std::string& after) {
    if (before == after) return;
    changes.push_back({subject, Effect::Changed, fmt::format("{} {} -> {}", subject, before, after)});
  };
  const auto sizeText = [](Size size) { return fmt::format("{}x{}", size.width, size.height); };
  if (base.canvas.width > 0 && head.canvas.width > 0)
    note("canvas", sizeText(base.canvas), sizeText(head.canvas));
  if (base.presented.width > 0 && head.presented.width > 0) {
    note("presented", rectText(base.presented), rectText(head.presented));
  }
}

void compareMetrics(RunComparison& runs, const Gates& gates, double heapRisk) {
  const Recording& base = runs.base->recording;
  const Recording& head = runs.head->recording;
  bool drawsChanged = false;
  for (const auto& [name, series] : head.metrics) {
    const Metric metric = describeMetric(name);
    if (metric.kind == MetricKind::Time || !base.metrics.contains(name)) continue;
    const Gate gate = gates.find(runs.name, name);
    auto change = varies(*runs.base, metric) || varies(*runs.head, metric)
                      ? compareHeap(*runs.base, *runs.head, metric, gate, heapRisk)
                      : compareCounter(base, head, metric, gate);
    if (!change) continue;
    drawsChanged |= name == "drawCalls";
    runs.changes.push_back(std::move(*change));
  }
  if (drawsChanged) return;
  if (auto change = compareBreaks(base, head)) runs.changes.push_back(std::move(*change));
}

std::vector<RunComparison> pairByName(const Report& base, const Report& head) {
  std::map<std::string_view, RunComparison> byName;
  for (const Run& run : base.runs) byName[run.name].base = &run;
  for (const Run& run : head.runs) byName[run.name].head = &run;
  std::vector<RunComparison> pairs;
  for (auto& [name, pair] : byName) {
    pair.name = name;
    pairs.push_back(std::move(pair));
  }
  return pairs;
}

double riskPerHeapMetric(const Report& head) {
  double tests = 0;
  for (const Run& run : head.runs) {
    for (const auto& entry : run.recording.metrics) tests += varies(run, describeMetric(entry.first)) ? 1 : 0;
  }
  return kHeapRisk / std::max(tests, 1.0);
}

/// Applies the gates that are only on or off, and puts the changes in order.
void conclude(RunComparison& runs, const Gates& gates) {
  for (Change& change : runs.changes) {
    const bool removed = change.effect == Effect::Removed;
    const bool switchable =
        removed || (change.subject == kStatusSubject && change.effect <= Effect::Regressed);
    if (switchable && !gates.find(runs.name, removed ? kRemovedSubject : kStatusSubject).enabled) {
      change.effect = Effect::Changed;
    }
  }
  std::ranges::stable_sort(runs.changes, [](const Change& left, const Change& right) {
    return std::pair(left.effect, rankOfMetric(left.subject)) <
           std::pair(right.effect, rankOfMetric(right.subject));
  });
  const bool differs = !runs.changes.empty() && runs.changes.front().effect != Effect::NotComparable;
  runs.effect = differs ? runs.changes.front().effect : Effect::Unchanged;
}

void noteDifferentSettings(Comparison& comparison) {
  const std::string& before = comparison.base->environment.renderer;
  const std::string& after = comparison.head->environment.renderer;
  if (before != after) {
    comparison.notes.push_back(
        fmt::format("the renderer changed, which alone can change pictures: {} -> {}", before, after));
  }
  for (const RunComparison& runs : comparison.runs) {
    if (!runs.measuredTwice() || runs.base->target == runs.head->target) continue;
    comparison.notes.push_back(
        fmt::format("the target changed: {} -> {}", runs.base->target, runs.head->target));
    return;
  }
}

/// A misspelt gate would otherwise leave its scenarios to the defaults unnoticed.
void noteIdleGates(Comparison& comparison, const Gates& gates) {
  for (const std::string& pattern : gates.scenarioPatterns()) {
    const auto matches = [&](const RunComparison& runs) { return matchesPattern(pattern, runs.name); };
    if (std::ranges::any_of(comparison.runs, matches)) continue;
    comparison.notes.push_back(fmt::format("a gate is for \"{}\", which matches no scenario", pattern));
  }
}

}  // namespace

bool RunComparison::measuredTwice() const {
  return ran(base) && ran(head);
}

Comparison compareReports(const Report& base, const Report& head, const Gates& gates) {
  Comparison comparison{&base, &head, pairByName(base, head)};
  const double heapRisk = riskPerHeapMetric(head);
  for (RunComparison& runs : comparison.runs) {
    if (auto change = compareStatus(runs.base, runs.head)) runs.changes.push_back(std::move(*change));
    if (!runs.measuredTwice()) continue;
    compareCoverage(runs.base->recording, runs.head->recording, runs.changes);
    compareLayout(runs.base->recording, runs.head->recording, runs.changes);
    compareMetrics(runs, gates, heapRisk);
    for (Change& change : comparePictures(comparison, runs, gates)) runs.changes.push_back(std::move(change));
  }
  noteDifferentSettings(comparison);
  noteIdleGates(comparison, gates);
  compareTimes(comparison, gates);

  for (RunComparison& runs : comparison.runs) conclude(runs, gates);
  std::ranges::stable_sort(comparison.runs, [](const RunComparison& left, const RunComparison& right) {
    return left.effect < right.effect;
  });
  return comparison;
}

ExitCode exitCodeOf(Effect effect) {
  if (effect == Effect::Errored) return ExitCode::CouldNotRun;
  return effect == Effect::Regressed || effect == Effect::Removed ? ExitCode::Failed : ExitCode::Passed;
}

ExitCode exitCodeOf(const Comparison& comparison) {
  const ExitCode worst =
      comparison.runs.empty() ? ExitCode::Passed : exitCodeOf(comparison.runs.front().effect);
  const bool headRan =
      std::ranges::any_of(comparison.runs, [](const RunComparison& runs) { return ran(runs.head); });
  return worst == ExitCode::Passed && !headRan ? ExitCode::CouldNotRun : worst;
}

}  // namespace framegate

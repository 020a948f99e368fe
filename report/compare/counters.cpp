#include "report/compare/counters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/model/summary.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

/// The frames in which a series moved one way, as indices.
struct Moves {
  std::size_t count = 0;
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t largest = 0;
  double largestSize = 0;

  void add(std::size_t index, double size) {
    if (count++ == 0) first = index;
    last = index;
    if (size > largestSize) {
      largest = index;
      largestSize = size;
    }
  }
};

std::string whenText(const Moves& moves, std::size_t frames) {
  if (moves.count == 1) return fmt::format("in frame {}", moves.first + 1);
  if (moves.count != moves.last - moves.first + 1) {
    return fmt::format("from frame {}, in {} of {} frames", moves.first + 1, moves.count, frames);
  }
  if (moves.last + 1 == frames) return fmt::format("from frame {}", moves.first + 1);
  return fmt::format("in frames {}-{}", moves.first + 1, moves.last + 1);
}

double breaksAt(const Recording& recording, BreakReason reason, std::size_t index) {
  const auto found = recording.breaks.find(reason);
  return found == recording.breaks.end() ? 0 : found->second[index];
}

/// Every draw after a frame's first has a reason, so a report that gives none for them did not record any.
bool lacksReasons(const Recording& recording) {
  const Series* draws = seriesOf(recording, "drawCalls");
  return recording.breaks.empty() && draws != nullptr && std::ranges::max(*draws) > 1;
}

struct Cause {
  BreakReason reason;
  double rise;
};

/// The reasons whose count differs in a frame, largest rise first.
std::vector<Cause> causesAt(const Recording& base, const Recording& head, std::size_t index) {
  std::vector<Cause> causes;
  for (std::size_t number = 0; number < kBreakReasonNames.size(); ++number) {
    const auto reason = static_cast<BreakReason>(number);
    const double rise = breaksAt(head, reason, index) - breaksAt(base, reason, index);
    if (rise != 0) causes.push_back({reason, rise});
  }
  std::ranges::stable_sort(causes, [](Cause left, Cause right) { return left.rise > right.rise; });
  return causes;
}

/// ": +12 blend, first at world[3] (normal -> additive); -1 textures".
std::string causesText(const Recording& base, const Recording& head, std::size_t index) {
  std::string text;
  for (const Cause& cause : causesAt(base, head, index)) {
    const bool leads = text.empty();
    text += fmt::format("{} {:+.0f} {}", leads ? ":" : ";", cause.rise, nameOf(cause.reason));
    if (leads && cause.rise > 0) text += firstBreakText(head, cause.reason, static_cast<int>(index) + 1);
  }
  return text;
}

}  // namespace

std::optional<Change> compareCounter(const Recording& base, const Recording& head, const Metric& metric,
                                     const Gate& gate) {
  const Series& before = base.metrics.find(metric.name)->second;
  const Series& after = head.metrics.find(metric.name)->second;
  const std::size_t frames = std::min(before.size(), after.size());
  Moves failing;
  Moves rises;
  Moves falls;
  for (std::size_t index = 0; index < frames; ++index) {
    const double rise = after[index] - before[index];
    if (rise == 0) continue;
    (rise > 0 ? rises : falls).add(index, std::abs(rise));
    if (gate.enabled && rise > gate.allowance(before[index])) failing.add(index, rise);
  }
  if (rises.count + falls.count == 0) return std::nullopt;

  const Moves& shown = failing.count > 0 ? failing : rises.count > 0 ? rises : falls;
  const bool improved = rises.count == 0 && metric.kind != MetricKind::Info;
  Change change{.subject = std::string(metric.name),
                .effect = failing.count > 0 ? Effect::Regressed
                          : improved        ? Effect::Improved
                                            : Effect::Changed,
                .frame = static_cast<int>(shown.first) + 1,
                .base = before[shown.first],
                .head = after[shown.first]};
  const auto explain = [&](std::size_t index) {
    return metric.name == "drawCalls" ? causesText(base, head, index) : "";
  };
  change.text = fmt::format("{} {} {}{}", stepText(change.base, change.head), metric.noun,
                            whenText(shown, frames), explain(shown.first));
  if (rises.count > 0) change.text += blameCallSite(base, head, metric.name);
  if (shown.largest != shown.first) {
    change.text += fmt::format("; most in frame {}, {}{}", shown.largest + 1,
                               stepText(before[shown.largest], after[shown.largest]), explain(shown.largest));
  }
  if (rises.count > 0 && falls.count > 0) change.text += "; fewer " + whenText(falls, frames);
  return change;
}

std::optional<Change> compareBreaks(const Recording& base, const Recording& head) {
  if (base.breaks == head.breaks || lacksReasons(base) || lacksReasons(head)) return std::nullopt;
  for (int index = 0; index < std::min(base.frames, head.frames); ++index) {
    const std::string causes = causesText(base, head, static_cast<std::size_t>(index));
    if (causes.empty()) continue;
    return Change{.subject = "breaks",
                  .text = fmt::format("as many draws for other reasons in frame {}{}", index + 1, causes),
                  .frame = index + 1};
  }
  return std::nullopt;
}

std::string blameCallSite(const Recording& base, const Recording& head, std::string_view metric) {
  const bool byBytes = metric == "allocatedBytes";
  // Keyed by function, since any edit moves the lines below it.
  struct Growth {
    std::string_view place;
    double rise = 0;
  };
  std::map<std::string_view, Growth> byFunction;
  for (const Recording* side : {&base, &head}) {
    for (const CallSite& site : side->callSites) {
      if (site.stack.empty() || (site.metric != metric && !(byBytes && site.metric == "allocations")))
        continue;
      const std::string_view place = site.stack.front();
      Growth& growth = byFunction[place.substr(0, place.rfind(" ("))];
      growth.place = place;
      growth.rise += (byBytes ? site.bytes : site.count) * (side == &head ? 1 : -1);
    }
  }
  Growth most;
  for (const auto& entry : byFunction) {
    if (entry.second.rise > most.rise) most = entry.second;
  }
  return most.rise > 0 ? fmt::format(": +{} in {}", figureText(most.rise), most.place) : "";
}

}  // namespace framegate

#include "report/sentences/sentences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/model/metrics.hpp"

namespace framegate {

std::string exactFigure(double number) {
  return fmt::format("{}", number);
}

std::string byteSize(double bytes) {
  if (bytes < 1e3) return fmt::format("{:.0f} B", bytes);
  if (bytes < 1e6) return fmt::format("{:.1f} kB", bytes / 1e3);
  return bytes < 1e9 ? fmt::format("{:.1f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string measured(double value, std::string_view metric) {
  const Metric* known = findMetric(metric);
  std::string_view noun = known != nullptr ? known->noun : metric;
  const bool regularPlural = known != nullptr && known->kind != MetricKind::Time && noun.ends_with('s');
  if (value == 1 && regularPlural) {
    noun = noun == "vertices" ? "vertex" : noun.substr(0, noun.size() - (noun.ends_with("sses") ? 2 : 1));
  }
  return fmt::format("{} {}", figureText(value), noun);
}

std::string valueText(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{:.9g}", *number);
  if (const auto* text = std::get_if<std::string>(&value)) return fmt::format("\"{}\"", *text);
  return "null";
}

std::string framesText(int first, int last) {
  return first == last ? fmt::format("frame {}", first) : fmt::format("frames {}-{}", first, last);
}

std::string rectText(const PixelRect& rect) {
  return fmt::format("{}x{} at ({}, {})", rect.width, rect.height, rect.x, rect.y);
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

const BreakExample* breakExampleOn(const Recording& recording, BreakReason reason, int frame) {
  const BreakExample* latest = nullptr;
  for (const BreakExample& example : recording.breakExamples) {
    if (example.reason == reason && example.frame <= frame) latest = &example;
  }
  return latest;
}

std::string firstBreakText(const Recording& recording, BreakReason reason, int frame) {
  const BreakExample* latest = breakExampleOn(recording, reason, frame);
  if (latest == nullptr) return {};
  return fmt::format(", first at {}{}", latest->where,
                     latest->change.empty() ? "" : fmt::format(" ({})", latest->change));
}

std::vector<std::pair<double, BreakReason>> breaksOn(const Recording& recording, int frame) {
  std::vector<std::pair<double, BreakReason>> counts;
  for (const auto& [reason, series] : recording.breaks) {
    if (series[frame - 1] > 0) counts.emplace_back(series[frame - 1], reason);
  }
  std::ranges::stable_sort(counts, [](const auto& a, const auto& b) { return a.first > b.first; });
  return counts;
}

std::string causeOfDraws(const Recording& recording, int frame) {
  std::vector<std::string> parts;
  for (const auto& [count, reason] : breaksOn(recording, frame)) {
    parts.push_back(fmt::format("{} x {}{}", figureText(count), nameOf(reason),
                                firstBreakText(recording, reason, frame)));
  }
  return joined(parts, "; ");
}

std::string causeFromCallSites(const Recording& recording, std::string_view metric) {
  const CallSite* busiest = nullptr;
  for (const CallSite& site : recording.callSites) {
    if (site.metric != metric || site.stack.empty()) continue;
    if (busiest == nullptr || site.count > busiest->count) busiest = &site;
  }
  return busiest != nullptr ? "most from " + busiest->stack.front() : "";
}

}  // namespace framegate

#include "report/compare/gates.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>

#include "engine/core/error.hpp"
#include "engine/core/parse_number.hpp"
#include "engine/core/spelling.hpp"
#include "report/model/metrics.hpp"

namespace framegate {
namespace {

bool isMetric(std::string_view subject) {
  return subject != kPictureSubject && subject != kRemovedSubject && subject != kStatusSubject;
}

/// The word that stands for all metrics of the subject's kind.
std::string_view groupOf(std::string_view subject) {
  if (!isMetric(subject)) return {};
  switch (describeMetric(subject).kind) {
    case MetricKind::Count: return "counts";
    case MetricKind::Heap: return "heap";
    case MetricKind::Time: return "times";
    case MetricKind::Info: break;
  }
  return {};
}

void requireKnownSubject(std::string_view subject) {
  std::vector<std::string_view> known{"counts",        "heap",          "times",
                                      kPictureSubject, kRemovedSubject, kStatusSubject};
  for (const Metric& metric : kMetrics) known.push_back(metric.name);
  if (!std::ranges::contains(known, subject)) {
    throw Error(unknownWord("subject", subject, known));
  }
}

double readSize(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const double size = parseNumber<double>(text).value_or(-1);
  if (size < 0 || !std::isfinite(size)) {
    fail("the limit must be off, on, an amount such as 2, a share such as 5%, or both as in 5%,2");
  }
  return size;
}

Gate readLimit(std::string_view subject, std::string_view limit) {
  Gate gate = subject == "times" || groupOf(subject) == "times" ? kDefaultTimeGate : Gate{};
  gate.enabled = limit != "off";
  if (limit == "off" || limit == "on") return gate;
  if (subject == kRemovedSubject || subject == kStatusSubject) fail("{} can only be on or off", subject);

  if (const std::size_t percent = limit.find('%'); percent != std::string_view::npos) {
    gate.share = readSize(limit.substr(0, percent)) / 100;
    limit.remove_prefix(percent + 1);
    if (limit.empty()) return gate;
    if (limit.starts_with(',')) limit.remove_prefix(1);
  } else {
    gate.share = 0;
  }
  gate.amount = readSize(limit);
  return gate;
}

}  // namespace

void Gates::add(std::string_view rule) {
  try {
    const std::size_t equals = rule.rfind('=');
    if (equals == std::string_view::npos) fail("expected [SCENARIOS:]SUBJECT=LIMIT, such as drawCalls=5%");
    const std::size_t colon = rule.rfind(':', equals);
    const bool scoped = colon != std::string_view::npos;
    const std::string_view subject =
        scoped ? rule.substr(colon + 1, equals - colon - 1) : rule.substr(0, equals);
    requireKnownSubject(subject);
    rules_.push_back({std::string(scoped ? rule.substr(0, colon) : "*"), std::string(subject),
                      readLimit(subject, rule.substr(equals + 1))});
  } catch (const Error& error) {
    fail("gate \"{}\": {}", rule, error.what());
  }
}

Gate Gates::find(const std::string& scenario, std::string_view subject) const {
  const std::string_view group = groupOf(subject);
  for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) {
    const bool applies = rule->subject == subject || rule->subject == group;
    if (applies && matchesPattern(rule->scenarios, scenario)) return rule->gate;
  }
  if (group == "times") return kDefaultTimeGate;
  return {.enabled = !isMetric(subject) || !group.empty()};
}

std::set<std::string> Gates::scenarioPatterns() const {
  std::set<std::string> patterns;
  for (const Rule& rule : rules_) patterns.insert(rule.scenarios);
  patterns.erase("*");
  return patterns;
}

bool matchesPattern(const std::string& pattern, const std::string& name) {
  return pattern == name || ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace framegate

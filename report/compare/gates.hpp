#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace framegate {

/// What can be gated besides metrics.
inline constexpr std::string_view kPictureSubject = "picture";
inline constexpr std::string_view kRemovedSubject = "removed";
inline constexpr std::string_view kStatusSubject = "status";

/// How far a figure may rise before it fails a comparison.
struct Gate {
  bool enabled = true;
  double share = 0;   ///< Of the base's figure.
  double amount = 0;  ///< In the metric's unit.

  /// A rise must pass both.
  double allowance(double base) const { return std::max(share * base, amount); }
};

/// Below a tenth, code layout and caches move a time as much as a change of the work does. Below 2
/// microseconds a frame, reading the clock does.
inline constexpr Gate kDefaultTimeGate{.share = 0.10, .amount = 0.002};

/// The user's choices of what gates and by how much, over the defaults.
class Gates {
 public:
  /// `rule` is `[SCENARIOS:]SUBJECT=LIMIT`, as docs/comparing.md has it. Throws Error if it is not.
  void add(std::string_view rule);
  /// The last rule that applies, or else the default.
  Gate find(const std::string& scenario, std::string_view subject) const;
  /// Those of the rules that are not for all scenarios.
  std::set<std::string> scenarioPatterns() const;

 private:
  struct Rule {
    std::string scenarios;
    std::string subject;
    Gate gate;
  };
  std::vector<Rule> rules_;
};

/// Whether a name equals the pattern or matches its shell wildcards, in which `*` crosses slashes.
bool matchesPattern(const std::string& pattern, const std::string& name);

}  // namespace framegate

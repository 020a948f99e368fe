#pragma once

#include <array>

#include "harness/cli/command.hpp"
#include "report/outputs/findings.hpp"

namespace framegate {

/// --junit, --markdown, --trace, --bencher and --benchmark-json, for every command that reaches a verdict.
class OutputFlags {
 public:
  static constexpr std::size_t kFormatCount = 5;

  /// This object must stay where it is until the command has run.
  void declare(Command& command);

  bool any() const;
  /// Whether an output goes to "-", so that nothing else should go to standard output.
  bool usesStandardOutput() const;

  /// Removes an earlier JUnit or Markdown file, which would read as this one's verdict if this one were
  /// killed or refused. Throws Error, before any work is done, for outputs that cannot be what was meant.
  void prepare() const;
  /// Writes the files that were asked for. Throws Error rather than replace a report that the verdict came
  /// from.
  void write(const Findings& findings) const;
  void write(const Report& report) const;
  /// Also prints the verdict, and returns its exit status.
  ExitCode conclude(const Findings& findings) const;

 private:
  void discardEarlier() const;

  std::array<Path, kFormatCount> files_;
};

}  // namespace framegate

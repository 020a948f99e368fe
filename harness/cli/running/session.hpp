#pragma once

#include "harness/cli/output_flags/output_flags.hpp"
#include "harness/run/output_folder.hpp"
#include "harness/run/runner.hpp"
#include "report/console/terminal.hpp"

namespace framegate {

/// The options of every command that runs scenarios.
struct SessionFlags {
  RunOptions run{.outFolder = kDefaultOutputFolder};
  std::string commit;
  std::string branch;
  OutputFlags outputs;

  void declare(Command& command);
};

/// One command's use of an output folder and the console.
class Session {
 public:
  explicit Session(const SessionFlags& flags);

  /// Runs the entries with progress shown, and saves the report.
  Report run(std::span<const Entry> entries, std::optional<Shard> shard = {});
  /// Prints the command that approves the pictures, if any await it.
  void suggestApproval(const Report& report);
  /// Writes the other outputs, prints the last lines and gives the exit status.
  ExitCode conclude(const Report& report);

  Terminal& out() { return out_; }
  Terminal& errors() { return errors_; }

 private:
  const SessionFlags& flags_;
  OutputFolder folder_;
  Terminal out_;
  Terminal errors_;
};

}  // namespace framegate

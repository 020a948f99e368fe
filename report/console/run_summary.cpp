#include "report/console/run_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "report/model/wording.hpp"

namespace framegate {
namespace {

constexpr std::string_view kIndent = "       ";

struct Badge {
  std::string_view word;
  Style style;
};

Badge badgeOf(const Run& run) {
  if (run.status == Status::Error) return {"ERROR", Style::Red};
  if (run.status == Status::Unsupported) return {"skip", Style::Yellow};
  if (exitCodeOf(run) == ExitCode::Failed) return {"FAIL", Style::Red};
  return run.known ? Badge{"known", Style::Yellow} : Badge{"pass", Style::Green};
}

class RunPrinter {
 public:
  explicit RunPrinter(const Report& report) : folder_(report.file.parent_path()) {}

  /// `next` is the run that is printed after it, if any.
  void print(const Run& run, const Run* next, Terminal& out) {
    const Badge badge = badgeOf(run);
    const bool needsAttention = exitCodeOf(run) != ExitCode::Passed;
    out.line(fmt::format("{}{}{}", out.styled(badge.style, badge.word), kIndent.substr(badge.word.size()),
                         out.styled(needsAttention ? Style::Bold : Style::Plain, run.name)));
    // What stops every run alike, such as a missing engine, is said once, below the last of them.
    if (run.status == Status::Error && next != nullptr && next->message == run.message) return;
    std::istringstream message((run.status == Status::Unsupported ? "unsupported: " : "") + run.message);
    for (std::string line; std::getline(message, line);) detail(out, Style::Plain, line);
    if (run.status == Status::Fail) printFailures(run, out);
    for (const Diagnosis& diagnosis : run.diagnoses) printDiagnosis(diagnosis, out);
  }

 private:
  static void detail(Terminal& out, Style style, std::string_view text) {
    out.line(std::string(kIndent) + out.styled(style, text));
  }

  void printFailures(const Run& run, Terminal& out) const {
    for (const Check& check : run.checks) {
      if (check.passed) continue;
      const std::string place = check.frame > 0 ? fmt::format("frame {}: ", check.frame) : "";
      out.line(fmt::format("{}{}  {}", kIndent, out.styled(Style::Plain, place + check.message),
                           out.styled(Style::Dim, fmt::format("[{}]", check.subject))));
    }
    for (const Capture& capture : run.captures) {
      if (capture.golden != GoldenOutcome::Differs && capture.golden != GoldenOutcome::Missing) continue;
      const auto show = [&](std::string_view role, const std::string& path) {
        if (!path.empty()) detail(out, Style::Dim, fmt::format("{:<9}{}", role, (folder_ / path).string()));
      };
      show("expected", capture.expectedPath);
      show("actual", capture.path);
      show("diff", capture.diffPath);
    }
  }

  void printDiagnosis(const Diagnosis& diagnosis, Terminal& out) {
    out.line(fmt::format("{}{} {}", kIndent, out.styled(Style::Cyan, diagnosis.id + ":"),
                         out.styled(Style::Plain, diagnosis.symptom)));
    if (!explained_.insert(diagnosis.cause + diagnosis.remedy).second) return;
    detail(out, Style::Dim, "  cause:  " + diagnosis.cause);
    detail(out, Style::Dim, "  remedy: " + diagnosis.remedy);
  }

  Path folder_;
  std::set<std::string> explained_;  ///< The same advice is given once.
};

}  // namespace

void printRuns(const Report& report, bool quiet, Terminal& out, Terminal& errors) {
  RunPrinter printer(report);
  for (const ExitCode group : {ExitCode::Passed, ExitCode::Failed, ExitCode::CouldNotRun}) {
    if (quiet && group == ExitCode::Passed) continue;
    std::vector<const Run*> runs;
    for (const Run& run : report.runs) {
      if (exitCodeOf(run) == group) runs.push_back(&run);
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
      printer.print(*runs[index], index + 1 < runs.size() ? runs[index + 1] : nullptr,
                    group == ExitCode::CouldNotRun ? errors : out);
    }
  }
}

std::string tallyLine(const Report& report) {
  const auto count = [&](std::string_view word) {
    return std::ranges::count_if(report.runs, [&](const Run& run) { return badgeOf(run).word == word; });
  };
  const auto errors = count("ERROR");
  std::string line = fmt::format("{} passed, {} failed", count("pass"), count("FAIL") + errors);
  if (errors > 0) line += fmt::format(" ({} could not run)", errors);
  if (const auto known = count("known"); known > 0) line += ", " + counted(known, "known failure");
  if (const auto unsupported = count("skip"); unsupported > 0)
    line += fmt::format(", {} unsupported", unsupported);
  return line;
}

}  // namespace framegate

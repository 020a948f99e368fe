
#include "report/history/history.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "harness/cli/command.hpp"
#include "harness/cli/reports/git.hpp"
#include "harness/run/environment.hpp"
#include "report/console/terminal.hpp"
#include "report/history/history_text.hpp"
#include "report/model/report_json.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

struct Options {
  Path file = "framegate-history.db";
  std::vector<Path> reports;
  std::string commit;
  std::string branch;
  std::string target;
  std::string into = "main";
  Path out;
  bool nearest = false;
  int last = 0;
  ShiftFilter filter;
};

void say(std::string_view sentence, std::FILE* stream = stdout) {
  Terminal(stream).line(printable(sentence));
}

GitCommit commitFor(const Report& report, const Options& options) {
  const Environment& environment = report.environment;
  const std::string& name = options.commit.empty() ? environment.commit : options.commit;
  if (name.empty()) fail("{}: the report names no commit; give --commit", report.file.string());
  GitCommit found = findGitCommit(name).value_or(
      GitCommit{{.id = name, .date = environment.date.empty() ? utcNow() : environment.date}});
  found.commit.branch = options.branch.empty() ? environment.branch : options.branch;
  if (found.commit.branch.empty()) found.commit.branch = "detached";
  return found;
}

void add(const Options& options) {
  for (const Path& file : options.reports) {
    Report report = readReport(file);
    const GitCommit found = commitFor(report, options);
    const std::string runs = counted(report.runs.size(), "run");
    History(options.file, History::Access::Write).add(std::move(report), found.commit, found.depth);
    say(fmt::format("added {} of {} on {}", runs, found.commit.id, found.commit.branch));
  }
}

void list(const Options& options) {
  const History history(options.file);
  Terminal(stdout).write(commitsText(history.trends(options.branch, static_cast<std::size_t>(options.last))));
  if (!options.branch.empty()) return;
  const std::vector<std::string> branches = history.branches();
  for (std::size_t other = 1; other < branches.size(); ++other) say("also: --branch " + branches[other]);
}

void changes(const Options& options) {
  const Trends trends = History(options.file).trends(options.branch, static_cast<std::size_t>(options.last));
  Terminal(stdout).write(shiftsText(trends, options.filter));
}

void writeStoredReport(const History& history, const std::string& commit, const Options& options) {
  requireReplaceable(options.out);
  const Report report = history.report(commit, options.target);
  writeReport(options.out, report);
  say(fmt::format("wrote {} of {} to {}", counted(report.runs.size(), "run"), commit, options.out.string()));
}

bool holds(const History& history, const std::string& commit) {
  const std::vector<std::string> matches = history.commitsStartingWith(commit);
  return !matches.empty() && matches.front() == commit;
}

void get(const Options& options) {
  const History history(options.file);
  if (holds(history, options.commit)) return writeStoredReport(history, options.commit, options);
  const auto known = findGitCommit(options.commit);
  const std::vector<std::string> matches =
      history.commitsStartingWith(known ? known->commit.id : options.commit);
  if (matches.size() != 1) {
    fail("{}: {} match \"{}\"", options.file.string(), counted(matches.size(), "commit"), options.commit);
  }
  writeStoredReport(history, matches.front(), options);
}

void baseline(const Options& options) {
  const History history(options.file);
  const std::string base = mergeBase(options.commit.empty() ? "HEAD" : options.commit, options.into);
  if (holds(history, base)) return writeStoredReport(history, base, options);

  const std::vector<std::string> ancestors = firstParents(base);
  const auto kept =
      std::ranges::find_if(ancestors, [&](const std::string& commit) { return holds(history, commit); });
  const std::string lack = fmt::format("{}: no report of the merge base {}", options.file.string(), base);
  if (kept == ancestors.end()) fail("{} or of any commit before it", lack);
  const std::string distance = counted(static_cast<std::size_t>(kept - ancestors.begin()), "commit");
  if (!options.nearest) fail("{}; --nearest takes that of {}, {} earlier", lack, *kept, distance);
  say(fmt::format("{}, so the comparison will include the {} before it", lack, distance), stderr);
  writeStoredReport(history, *kept, options);
}

void declare(Command& history) {
  const auto options = std::make_shared<Options>();
  const auto subcommand = [&](const char* name, const char* summary, const char* example,
                              void (*action)(const Options&)) {
    Command command = history.subcommand(name, summary, example);
    command.option("--db", options->file, "The history (default: framegate-history.db)").shownAs("FILE");
    command.onRun([options, action] {
      action(*options);
      return ExitCode::Passed;
    });
    return command;
  };

  Command adding = subcommand("add", "Keep reports under their commit", "framegate history add results", add);
  adding.option("reports", options->reports, "Reports, or their folders").required();
  adding.option("--commit", options->commit, "In place of the report's");
  adding.option("--branch", options->branch, "In place of the report's");

  Command listing = subcommand("list", "List a branch's commits", "framegate history list --last 20", list);
  Command shifts = subcommand("changes", "Find the commits at which metrics shifted",
                              "framegate history changes --metric drawCalls --scenario 'level-*'", changes);
  for (Command* command : {&listing, &shifts}) {
    command->option("--branch", options->branch, "Default: the one with most commits");
    command->option("--last", options->last, "Only the last N commits").between(1, 1e9).shownAs("N");
  }
  shifts.option("--metric", options->filter.metric, "Only this metric");
  shifts.option("--scenario", options->filter.scenarios, "Only these scenarios").shownAs("PATTERN");

  Command getting =
      subcommand("get", "Write a commit's report", "framegate history get 1a2b3c --out old.json", get);
  getting.option("commit", options->commit, "A git revision, or the start of a kept commit's name")
      .required();
  Command basing = subcommand("baseline", "Write the merge base's report, for compare",
                              "framegate history baseline origin/main --out base.json", baseline);
  basing.option("branch", options->into, "What the change is to be merged into (default: main)");
  basing.option("--head", options->commit, "The change (default: HEAD)");
  basing.flag("--nearest", options->nearest, "If the merge base has no report, take its nearest ancestor's");
  for (Command* command : {&getting, &basing}) {
    command->option("--out", options->out, "The report to write").required().shownAs("FILE");
    command->option("--target", options->target, "Only the runs on this target");
  }
}

const CommandRegistration kRegistration("history", "Keep reports by commit, and find where metrics shifted",
                                        "framegate history add results && framegate history changes",
                                        declare);

}  // namespace
}  // namespace framegate

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"
#include "harness/cli/command.hpp"
#include "harness/process/installation.hpp"
#include "harness/scenario/naming.hpp"
#include "harness/scenario/rule_book.hpp"
#include "harness/scenario/selection.hpp"
#include "report/console/terminal.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

struct RulesFlags {
  std::vector<Path> paths;
  bool text = false;
};

/// Rule -> its scenarios by name, with a matrix standing as one.
ByName<std::vector<std::string>> scenariosByRule(const std::vector<Entry>& entries) {
  ByName<std::vector<std::string>> byRule;
  for (const Entry& entry : entries) {
    if (!entry.error.empty()) throw Error(entry.error);
    for (const std::string& rule : entry.rules) {
      std::vector<std::string>& names = byRule[rule];
      if (!std::ranges::contains(names, entry.familyName)) names.push_back(entry.familyName);
    }
  }
  return byRule;
}

ExitCode listRules(const RulesFlags& flags) {
  auto byRule = scenariosByRule(
      findScenarios(flags.paths.empty() ? std::vector{dataPath(kScenarioFolderName)} : flags.paths));
  Terminal out(stdout);
  std::vector<std::string_view> ids;
  std::size_t bare = 0;
  for (const Rule& rule : ruleBook()) {
    ids.push_back(rule.id);
    const auto held = byRule.extract(std::string(rule.id));
    bare += held.empty() ? 1 : 0;
    out.line(out.styled(Style::Bold, fmt::format("{:<24}", rule.id)) +
             (held.empty() ? out.styled(Style::Red, "NO SCENARIO")
                           : out.styled(Style::Plain, joined(held.mapped(), ", "))));
    if (flags.text) out.line("  " + out.styled(Style::Dim, rule.text));
  }
  for (const auto& [id, names] : byRule) {
    out.line(out.styled(
        Style::Red, fmt::format("{}: unknown rule \"{}\"{}", joined(names, ", "), id, didYouMean(id, ids))));
  }
  out.line(fmt::format("\n{} rules, {} without a scenario", ids.size(), bare));
  return bare == 0 && byRule.empty() ? ExitCode::Passed : ExitCode::Failed;
}

void declare(Command& command) {
  const auto flags = std::make_shared<RulesFlags>();
  command.option("paths", flags->paths, "Scenario files or folders (the suite that comes with framegate)");
  command.flag("--text", flags->text, "Also print what each rule says");
  command.onRun([flags] { return listRules(*flags); });
}

const CommandRegistration kRegistration("rules",
                                        "List each rule with its scenarios, and fail if one has none",
                                        "framegate rules --text", declare);

}  // namespace
}  // namespace framegate

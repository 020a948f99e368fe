#include <fmt/core.h>

#include "report/model/wording.hpp"
#include "report/outputs/outputs.hpp"

namespace framegate {
namespace {

/// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t kMostTableBytes = 56'000;
constexpr std::size_t kMostTextBytes = 500;
constexpr std::size_t kMostLinesInRow = 8;

/// Text that stays text: no tag, emphasis, link, formula, mention or table cell can begin in it.
std::string escaped(std::string_view whole) {
  constexpr std::string_view kPunctuation = "\\`*_[]|~$";
  constexpr std::string_view kZeroWidthSpace = "&#8203;";
  std::size_t kept = std::min(whole.size(), kMostTextBytes);
  const auto continuesCharacter = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (kept > 0 && kept < whole.size() && continuesCharacter(whole[kept])) --kept;
  const std::string text = printable(whole.substr(0, kept));
  std::string safe;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    const std::string_view rest = std::string_view(text).substr(index);
    const bool endsArrow = index > 0 && text[index - 1] == '-';
    if (letter == '&' || letter == '<' || (letter == '>' && !endsArrow)) {
      safe += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : "&gt;";
      continue;
    }
    if (kPunctuation.contains(letter)) safe += '\\';
    safe += letter;
    // Hosts link these after rendering, when escapes are gone.
    const bool beginsReference =
        std::string_view("@#!:").contains(letter) && rest.size() > 1 && rest[1] != ' ';
    if (beginsReference || rest.starts_with("www.")) safe += kZeroWidthSpace;
  }
  return whole.size() > kMostTextBytes ? safe + "..." : safe;
}

std::string_view symbolOf(ExitCode code) {
  return code == ExitCode::Passed ? "✅" : code == ExitCode::Failed ? "❌" : "⚠️";
}

std::string rowOf(const Finding& finding) {
  std::string details;
  for (std::size_t line = 0; line < std::min(finding.lines.size(), kMostLinesInRow); ++line) {
    details += (line == 0 ? "" : "<br>") + escaped(finding.lines[line]);
  }
  if (finding.lines.size() > kMostLinesInRow) {
    details += fmt::format("<br>and {} more", finding.lines.size() - kMostLinesInRow);
  }
  const std::string_view stress = finding.exitCode == ExitCode::Passed ? "" : "**";
  return fmt::format("| {} | {}{}{} | {} |\n", escaped(finding.name), stress, finding.label, stress, details);
}

std::string tableOf(const Findings& findings) {
  std::string rows;
  std::size_t leftOut = 0;
  for (const Finding& finding : findings.scenarios) {
    if (finding.lines.empty() && finding.exitCode == ExitCode::Passed && !finding.skipped) continue;
    const std::string row = leftOut == 0 ? rowOf(finding) : "";
    if (leftOut > 0 || rows.size() + row.size() > kMostTableBytes) {
      ++leftOut;
    } else {
      rows += row;
    }
  }
  if (!rows.empty()) rows = "\n| Scenario | Result | Details |\n|---|---|---|\n" + rows;
  return leftOut == 0 ? rows : rows + fmt::format("\nThe log has {} more.\n", counted(leftOut, "scenario"));
}

std::string footerOf(const Findings& findings) {
  std::string footer;
  const auto add = [&](std::string_view label, std::string_view fact) {
    if (!fact.empty()) footer += fmt::format("{}{} {}", footer.empty() ? "" : " · ", label, escaped(fact));
  };
  add("commit", shortCommit(findings.head->environment.commit));
  if (findings.base != nullptr) add("base", shortCommit(findings.base->environment.commit));
  add("renderer", findings.head->environment.renderer);
  return footer.empty() ? "" : fmt::format("\n<sub>{}</sub>\n", footer);
}

}  // namespace

std::string toMarkdown(const Findings& findings) {
  std::string text = fmt::format("### {} {} {}\n\n{}.\n", symbolOf(findings.exitCode), findings.title,
                                 wordsFor(findings.exitCode), findings.tally);
  text += tableOf(findings);
  for (const std::string& note : findings.notes) text += fmt::format("\nNote: {}.\n", escaped(note));
  return text + footerOf(findings);
}

}  // namespace framegate

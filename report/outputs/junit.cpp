#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "report/outputs/outputs.hpp"
#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

/// The element that marks a test case which did not pass, or null.
const char* markOf(const Finding& finding) {
  if (finding.exitCode == ExitCode::CouldNotRun) return "error";
  if (finding.exitCode == ExitCode::Failed) return "failure";
  return finding.skipped ? "skipped" : nullptr;
}

void appendCase(pugi::xml_node suite, const Finding& finding) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("name") = finding.name.c_str();
  test.append_attribute("classname") =
      fmt::format("{}.{}", suite.attribute("name").value(), finding.target).c_str();
  test.append_attribute("time") = fmt::format("{:.3f}", finding.seconds).c_str();
  if (const char* mark = markOf(finding)) {
    pugi::xml_node marked = test.append_child(mark);
    marked.append_attribute("message") =
        (finding.lines.empty() ? finding.label : finding.lines.front()).c_str();
    if (!finding.skipped) marked.append_attribute("type") = finding.label.c_str();
    marked.text() = joined(finding.lines, "\n").c_str();
  } else if (!finding.lines.empty()) {
    test.append_child("system-out").text() = joined(finding.lines, "\n").c_str();
  }
}

void setCounts(pugi::xml_node node, const std::vector<Finding>& cases) {
  const auto marked = [&](std::string_view mark) {
    return std::ranges::count_if(
        cases, [&](const Finding& finding) { return markOf(finding) != nullptr && markOf(finding) == mark; });
  };
  node.append_attribute("tests") = cases.size();
  node.append_attribute("failures") = marked("failure");
  node.append_attribute("errors") = marked("error");
  if (node.name() == std::string_view("testsuite")) node.append_attribute("skipped") = marked("skipped");
}

}  // namespace

std::string toJUnit(const Findings& findings) {
  std::vector<Finding> cases = findings.scenarios;
  // A CI system that reads only this file must not show a pass when nothing ran.
  if (findings.exitCode != ExitCode::Passed && !findings.blamesScenario()) {
    cases.push_back({findings.title, "suite", findings.exitCode, false, "error", findings.notes});
  }

  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  suite.append_attribute("name") = findings.base == nullptr ? "framegate" : "framegate.compare";
  setCounts(suites, cases);
  setCounts(suite, cases);
  for (const Finding& finding : cases) appendCase(suite, finding);
  if (!findings.notes.empty()) suite.append_child("system-out").text() = joined(findings.notes, "\n").c_str();

  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace framegate

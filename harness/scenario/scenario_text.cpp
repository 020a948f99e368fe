#include "harness/scenario/scenario_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/sentences/sentences.hpp"

namespace framegate {
namespace {

std::string oneLine(const Json& value) {
  if (!value.is_structured()) return toJsonText(value);
  std::vector<std::string> parts;
  for (const auto& member : value.items()) {
    parts.push_back((value.is_object() ? toJsonText(member.key()) + ": " : "") + oneLine(member.value()));
  }
  return value.is_object() ? "{" + joined(parts, ", ") + "}" : "[" + joined(parts, ", ") + "]";
}

}  // namespace

std::string scenarioText(const Json& scenario) {
  std::vector<std::string> lines;
  for (const auto& member : scenario.items()) {
    const Json& value = member.value();
    std::vector<std::string> items;
    if (value.is_array()) std::ranges::transform(value, std::back_inserter(items), oneLine);
    lines.push_back(
        fmt::format("  {}: {}", toJsonText(member.key()),
                    items.empty() ? oneLine(value) : "[\n    " + joined(items, ",\n    ") + "\n  ]"));
  }
  return "{\n" + joined(lines, ",\n") + "\n}\n";
}

}  // namespace framegate

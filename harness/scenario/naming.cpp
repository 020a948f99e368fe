#include "harness/scenario/naming.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/spelling.hpp"
#include "harness/level/level_scenario.hpp"

namespace framegate {

ScenarioPlace placeScenario(const Path& folder, const Path& fileName) {
  const bool dropsExtension =
      lowerCase(fileName.extension().string()) == ".json" || hasMapExtension(fileName);
  const Path stem = dropsExtension ? fileName.stem() : fileName;
  for (Path suite = folder; suite.has_relative_path(); suite = suite.parent_path()) {
    if (suite.filename() == kScenarioFolderName) {
      return {(folder / stem).string().substr(suite.string().size() + 1),
              suite.parent_path() / kGoldenFolderName};
    }
  }
  return {stem.string(), folder / kGoldenFolderName};
}

void checkRunName(std::string_view name, const Path& origin) {
  const Path path(name);
  const auto leaves = [](const Path& part) { return part.empty() || part == "." || part == ".."; };
  if (name.empty() || path.is_absolute() || std::ranges::any_of(path, leaves) || name.contains('\0')) {
    fail("{}: \"{}\" cannot be the name of a run: its pictures would leave their folder", origin.string(),
         name);
  }
  if (Json::parse(toJsonText(name)).get_ref<const std::string&>() != name) {
    fail("{}: the name of a run must be UTF-8; rename the file", origin.string());
  }
}

bool namesRun(const std::string& pattern, std::string_view name) {
  if (name.starts_with(pattern)) {
    const std::string_view rest = name.substr(pattern.size());
    if (rest.empty() || rest.starts_with('/') || pattern.ends_with('/')) return true;
  }
  return pattern.find_first_of("*?") != std::string::npos &&
         ::fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
}

std::vector<bool> whichAreNamed(std::span<const std::string_view> names,
                                std::span<const std::string> patterns) {
  std::vector<bool> named(names.size(), patterns.empty());
  for (const std::string& pattern : patterns) {
    bool any = false;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (namesRun(pattern, names[index])) named[index] = any = true;
    }
    if (!any) fail("no run is named \"{}\"{}", pattern, didYouMean(pattern, names));
  }
  return named;
}

}  // namespace framegate

#include "harness/targets/adapter/engines/engines.hpp"

#include <sstream>

#include "harness/process/installation.hpp"
#include "harness/process/shell_word.hpp"
#include "harness/targets/web/devtools/browser.hpp"

namespace framegate {
namespace {

namespace fs = std::filesystem;

struct Pin {
  std::string name;
  std::string package;
  std::string version;
  std::string module;
};

std::optional<Pin> findPin(std::string_view name) {
  std::istringstream lines(readText(dataPath("adapters") / "engines.txt"));
  for (std::string line; std::getline(lines, line);) {
    Pin pin;
    std::istringstream(line) >> pin.name >> pin.package >> pin.version >> pin.module;
    if (pin.name == name) return pin;
  }
  return std::nullopt;
}

Path enginesFolder() {
  const char* setting = std::getenv("FRAMEGATE_ENGINES");
  return setting != nullptr && *setting != '\0' ? fs::absolute(setting)
                                                : userCacheFolder() / "framegate/engines";
}

}  // namespace

Path findEngine(std::string_view name) {
  const std::optional<Pin> pin = findPin(name);
  if (!pin) fail("no engine is named \"{}\"", name);
  Path module = enginesFolder() / (pin->package + "-" + pin->version) / pin->module;
  if (fs::is_regular_file(module)) return module;
  const Path script = fs::canonical(dataPath("adapters")).parent_path() / "ci/fetch-engines";
  fail("{} {} has not been fetched: run {} {} (it needs npm), or name your own copy with --engine",
       pin->package, pin->version, shellWord(script), name);
}

Path engineModuleAt(const Path& named, std::string_view engine) {
  const std::optional<Pin> pin = findPin(engine);
  const Path module = pin && fs::is_directory(named) ? named / pin->module : named;
  if (!fs::is_regular_file(module))
    fail("{}: no such file; --engine names the engine's ES module", module.string());
  return fs::canonical(module);
}

}  // namespace framegate

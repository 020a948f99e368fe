#include "harness/cli/reports/gate_flags.hpp"

#include "engine/core/json.hpp"

namespace framegate {

void GateFlags::declare(Command& command) {
  command
      .option(
          "--gate", rules_,
          "What gates and by how much, as in drawCalls=2, times=20%, 'menus/*:picture=off' or removed=off")
      .shownAs("[SCENARIOS:]SUBJECT=LIMIT");
  command.option("--gates", file_, "A JSON list of such rules").shownAs("FILE");
}

Gates GateFlags::read() const {
  Gates gates;
  if (!file_.empty()) {
    const JsonDocument document = JsonDocument::read(file_, kMebibyte);
    for (const JsonValue& item : document.root().items()) {
      item.attribute([&] { gates.add(item.string()); });
    }
  }
  for (const std::string& rule : rules_) gates.add(rule);
  return gates;
}

}  // namespace framegate

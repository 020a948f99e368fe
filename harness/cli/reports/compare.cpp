#include <future>

#include "harness/cli/output_flags/output_flags.hpp"
#include "harness/cli/reports/gate_flags.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

struct Options {
  Path base;
  Path head;
  GateFlags gates;
  OutputFlags outputs;
};

ExitCode compare(const Options& options) {
  options.outputs.prepare();
  const Gates gates = options.gates.read();
  auto readingHead = std::async(std::launch::async, readReport, options.head);
  const Report base = readReport(options.base);
  const Report head = readingHead.get();
  return options.outputs.conclude(findingsOf(compareReports(base, head, gates)));
}

void declare(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("base", options->base, "The earlier report, or its folder").required();
  command.option("head", options->head, "The report to judge, or its folder").required();
  options->gates.declare(command);
  options->outputs.declare(command);
  command.onRun([options] { return compare(*options); });
}

const CommandRegistration kRegistration(
    "compare", "Say what got worse between two reports, and why",
    "framegate compare base/report.json head/report.json --markdown summary.md", declare);

}  // namespace
}  // namespace framegate

#include "engine/core/error.hpp"
#include "harness/cli/output_flags/output_flags.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

struct Options {
  Path report;
  OutputFlags outputs;
};

ExitCode exportReport(const Options& options) {
  options.outputs.prepare();
  if (!options.outputs.any())
    fail("name an output: --junit, --markdown, --trace, --bencher or --benchmark-json");
  options.outputs.write(readReport(options.report));
  return ExitCode::Passed;
}

void declare(Command& command) {
  const auto options = std::make_shared<Options>();
  command.option("report", options->report, "A report, or its folder").required();
  options->outputs.declare(command);
  command.onRun([options] { return exportReport(*options); });
}

const CommandRegistration kRegistration("export", "Write a saved report in the formats that CI systems read",
                                        "framegate export results --junit junit.xml --markdown -", declare);

}  // namespace
}  // namespace framegate

// The limits of docs/limits.md, just within and just past, under caps on memory and processor time.

#include <fmt/core.h>

#include "engine/core/json.hpp"
#include "harness/scenario/matrix.hpp"
#include "harness/scenario/scenario_file.hpp"
#include "report/model/report_json.hpp"
#include "tests/harness/pipeline/project.hpp"

using namespace framegate;
using test::Project;

namespace {

ProcessOutput runCapped(const Project& project, std::vector<std::string> arguments) {
  ProcessDesc desc = project.command(std::move(arguments));
  // AddressSanitizer reserves terabytes of addresses, and slows everything.
  const char* caps = SANITIZED ? "" : "ulimit -v 1000000 && ulimit -t 30 &&";
  desc.command.insert(desc.command.begin(), {"sh", "-c", fmt::format(R"({} exec "$@")", caps), "sh"});
  return runProcess(desc, 900);
}

void checkRefused(const ProcessOutput& output, const std::string& cause) {
  CHECK(output.status.code == 2);
  CHECK_THAT(output.err, ContainsSubstring(cause));
}

std::string matrixOf(std::size_t cells) {
  std::string values = "0";
  for (std::size_t value = 1; value < cells; ++value) values += fmt::format(",{}", value);
  return fmt::format(R"("app": {{}}, "matrix": {{"app.draws": [{}]}})", values);
}

/// With the scenario's own object and its "app".
std::string nestedTo(std::size_t levels) {
  return fmt::format(R"("app": {{"deep": {}{}}})", std::string(levels - 2, '['),
                     std::string(levels - 2, ']'));
}

}  // namespace

TEST_CASE("a scenario runs at each limit, and is refused just past it") {
  const auto display = [](const char* members) {
    return fmt::format(R"("app": {{}}, "display": {{{}}})", members);
  };
  const auto [within, past, cause] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {nestedTo(kMaxJsonDepth), nestedTo(kMaxJsonDepth + 1), "nesting is past the limit of 256"},
      {R"("app": {}, "frames": 1000000)", R"("frames": 1000001)", "frames: 1000001 is past the limit"},
      {matrixOf(kMaxMatrixCells), matrixOf(kMaxMatrixCells + 1), "matrix: more runs than the limit of 10000"},
      {display(R"("width": 16384)"), display(R"("width": 16385)"), "display.width: 16385 is past"},
      {display(R"("height": 1024, "pixelRatio": 16)"), display(R"("height": 1025, "pixelRatio": 16)"),
       "display.height: 1025 is past"},
      {display(R"("pixelRatio": 16)"), display(R"("pixelRatio": 16.1)"), "display.pixelRatio: 16.1 is past"},
      {display(R"("pixelRatio": 0.1)"), display(R"("pixelRatio": 0.09)"),
       "display.pixelRatio: 0.09 is below"},
      {display(R"("refreshHz": 1000)"), display(R"("refreshHz": 1001)"), "display.refreshHz: 1001 is past"},
      {display(R"("refreshHz": 1)"), display(R"("refreshHz": 0.9)"), "display.refreshHz: 0.9 is below"},
      {R"("app": {}, "timeout": 86400)", R"("timeout": 86401)", "timeout: 86401 is past"},
  }));
  INFO(cause);
  Project project;
  project.scenario("a", within);
  CHECK(runCapped(project, {"run", "scenarios", "-q", "-j", "1"}).status.code == 0);
  project.scenario("a", past);
  checkRefused(runCapped(project, {"run", "scenarios"}), "scenarios/a.json: " + cause);
}

TEST_CASE("a scenario file may have 64 MiB") {
  Project project;
  std::string text = R"({"scenario": 1, "app": {}})";
  text.resize(kMaxScenarioBytes, ' ');
  project.write("scenarios/a.json", text);
  CHECK(runCapped(project, {"run", "scenarios"}).status.code == 0);
  project.write("scenarios/a.json", text + ' ');
  checkRefused(runCapped(project, {"run", "scenarios"}), "a.json: 67108865 bytes is past the limit");
}

TEST_CASE("repetitions, workers and a report's size are limited") {
  Project project;
  project.scenario("a", R"("app": {})");
  CHECK(runCapped(project, {"run", "scenarios", "-j", "256"}).status.code == 0);
  checkRefused(runCapped(project, {"run", "scenarios", "-j", "257"}), "257 is outside 1 to 256");
  checkRefused(runCapped(project, {"interleave", ".", ".", "-j", "257"}), "257 is outside 1 to 256");
  checkRefused(runCapped(project, {"run", "scenarios", "--repeat", "1001"}), "1001 is outside 1 to 1000");

  std::filesystem::resize_file(project.write("large.json", ""), kMaxReportBytes + 1);
  checkRefused(runCapped(project, {"compare", "large.json", "large.json"}),
               "large.json: 1073741825 bytes is past");
}

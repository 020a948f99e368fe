#include "tests/harness/reports/game.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace framegate::test {
namespace {

TEST_CASE("framegate_add_scenarios gives each scenario a CTest test with its own verdict") {
  const Workspace workspace;
  writeLevel(workspace, "my game", "level one");
  workspace.write("my game/scenarios/atlas.json", R"({"frames": {}})");
  workspace.write(
      "my game/scenarios/menus/costly.json",
      R"({"scenario": 1, "app": {"width": 8, "height": 8}, "expect": [{"metric": "drawCalls", "equals": 9}]})");
  workspace.write("my game/CMakeLists.txt", fmt::format(R"(
    cmake_minimum_required(VERSION 4.4)
    project(game NONE)
    enable_testing()
    add_executable(framegate::framegate IMPORTED)
    set_target_properties(framegate::framegate PROPERTIES IMPORTED_LOCATION "{}")
    include("{}")
    framegate_add_scenarios(scenarios LABELS rendering OPTIONS --counters-only)
  )",
                                                        buildPath("framegate").string(),
                                                        sourcePath("cmake/FramegateTests.cmake").string()));
  const auto run = [&](std::vector<std::string> command) {
    return runProcess({.command = std::move(command), .workingFolder = workspace.path()}, 120);
  };
  REQUIRE(run({CMAKE_PROGRAM, "-S", "my game", "-B", "build", "-G", CMAKE_GENERATOR}).status.succeeded());

  const ProcessOutput tested = run({CTEST_PROGRAM, "--test-dir", "build", "-L", "rendering"});
  CHECK_THAT(tested.out, ContainsSubstring("1 tests failed out of 2"));
  CHECK_THAT(tested.out, ContainsSubstring("framegate/menus/costly (Failed)"));
  CHECK(std::filesystem::exists(workspace / "build/framegate-out/framegate/level one/report.json"));
}

}  // namespace
}  // namespace framegate::test

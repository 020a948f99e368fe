#pragma once

#include "harness/scenario/scenario_file.hpp"
#include "tests/support/paths.hpp"

namespace framegate::test {

/// A scenario of these keys, with the images t0 to t3 and the effect `invert`, as if it lay among the art.
inline Scenario scenarioWith(const std::string& keys) {
  const std::string assets =
      !keys.contains("\"assets\"")
          ? R"("assets": {"t{0..3}": {"image": "t{}.png"}, "invert": {"effect": "invert.glsl"}}, )"
          : "";
  return readScenario(
      JsonDocument::parse(R"({"scenario": 1, )" + assets + keys + "}", sourcePath("scenarios/art/test.json")),
      "test");
}

}  // namespace framegate::test

// Where an engine and the rules agree, a difference from the reference engine is the adapter's fault.

#include <map>

#include "harness/scenario/naming.hpp"
#include "report/verdict/picture_difference.hpp"
#include "tests/harness/targets/adapter/engine_fixture.hpp"

using namespace framegate;
using test::EngineFixture;

namespace {

Image shifted(const Image& picture, int right, int down) {
  Image moved(picture.size, kBlack);
  for (int y = std::max(0, down); y < picture.size.height + std::min(0, down); ++y) {
    for (int x = std::max(0, right); x < picture.size.width + std::min(0, right); ++x)
      moved.at(x, y) = picture.at(x - right, y - down);
  }
  return moved;
}

}  // namespace

TEST_CASE_METHOD(EngineFixture, "an adapter draws what the reference engine draws") {
  const std::string target = GENERATE("melonjs", "pixijs");
  if (!engine(target)) return;
  const Path scenes = test::sourcePath("tests/harness/targets/adapter/scenarios");
  const std::string only = target == "melonjs" ? "*" : "both";
  run({"run", scenes, "--only", only, "--golden", "golden"}, 1);
  REQUIRE(framegate({"approve", "--out", "out", "--golden", "golden"}).status.code == 0);
  for (const Json& ran : run({"run", scenes, "--only", only, "--golden", "golden", "--target", target}, 0)) {
    INFO(ran.at("name") << ": " << ran.value("message", ""));
    CHECK(ran.at("status") == "pass");
  }
}

TEST_CASE_METHOD(EngineFixture, "no tolerance of melonJS's lets a display pass that is one pixel off") {
  if (!engine("melonjs")) return;
  std::vector<std::string> arguments{"run", test::sourcePath("scenarios/scale"), "--target", "melonjs"};
  std::map<std::string, int> allowed;
  const Json listed = Json::parse(readFile(test::sourcePath("golden/known-failures.melonjs.json")));
  for (const Json& entry : listed.at("tolerances")) {
    if (entry.value("surface", "") != "display") continue;
    allowed[entry.at("runs")] = entry.at("tolerance").at("pixels");
    arguments.insert(arguments.end(), {"--only", entry.at("runs")});
  }
  for (const Json& ran : run(arguments, 0)) {
    const std::string name = ran.at("name");
    const Image golden = readImage(test::sourcePath("golden") / (name + ".1.display.png"));
    for (const auto& [right, down] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      INFO(name << " moved by " << right << ", " << down);
      const auto differing = measureDifference(golden, shifted(pictureOf(ran), right, down), 0).pixels;
      for (const auto& [runs, pixels] : allowed) {
        if (namesRun(runs, name)) CHECK(differing > pixels);
      }
    }
  }
}

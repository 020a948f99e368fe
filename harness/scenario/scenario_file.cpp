#include "harness/scenario/scenario_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/image.hpp"
#include "harness/scenario/input.hpp"
#include "harness/scenario/matrix.hpp"

namespace framegate {
namespace {

constexpr auto kSharedKeys = std::to_array<std::string_view>(
    {"scenario", "$schema", "description", "rules", "frames", "display", "input", "expect", "capture",
     "matrix", "timeout", "coldStart", "program", "page"});
constexpr auto kSceneKeys =
    std::to_array<std::string_view>({"app", "camera", "assets", "world", "stages", "script", "pools"});

/// Long runs get more than the default time.
constexpr double kSlowestUsualFrameRate = 20;
constexpr double kHighestRefreshHz = 1000;
constexpr double kLargestJitterMs = 1000;

void checkVersion(const JsonValue& root) {
  const JsonValue version = root.at("scenario");
  if (version.integer(1) > kScenarioVersion) {
    version.fail(fmt::format("version {} needs a newer framegate; this one reads version {}",
                             version.integer(), kScenarioVersion));
  }
}

Subject readSubject(const JsonValue& root) {
  std::vector<std::string_view> keys(kSharedKeys.begin(), kSharedKeys.end());
  keys.append_range(kSceneKeys);
  root.allowKeys(keys);

  const bool program = root.find("program").has_value();
  const bool page = root.find("page").has_value();
  if (program && page) root.fail(R"(give "program" or "page", not both)");
  if (!program && !page) {
    if (const auto input = root.find("input"))
      input->fail(R"(input is for a program or page; a scene has a "script")");
    return Subject::Scene;
  }
  for (const std::string_view key : kSceneKeys) {
    if (const auto value = root.find(key)) value->fail("this belongs to a scene, not to a program or page");
  }
  return program ? Subject::Program : Subject::Page;
}

DisplaySpec readDisplay(const JsonValue& value) {
  value.allowKeys({"width", "height", "pixelRatio", "refreshHz", "jitterMs", "mount"});
  DisplaySpec display;
  display.pixelRatio = value.numberOr("pixelRatio", 1, kSmallestPixelRatio, kLargestPixelRatio);
  display.refreshHz = value.numberOr("refreshHz", display.refreshHz, 1, kHighestRefreshHz);
  display.jitterMs = value.numberOr("jitterMs", 0, 0, kLargestJitterMs);
  const double longestSide = kMaxImageSide / std::max(1.0, display.pixelRatio);
  if (const auto width = value.find("width")) display.width = width->number(1, longestSide);
  if (const auto height = value.find("height")) display.height = height->number(1, longestSide);
  return display;
}

}  // namespace

Scenario readScenario(JsonDocument document, std::string name) {
  Scenario scenario{std::move(document), std::move(name)};
  const JsonValue root = scenario.document.root();
  checkVersion(root);
  scenario.subject = readSubject(root);
  scenario.description = root.stringOr("description");
  for (const JsonValue& rule : root.itemsOf("rules")) scenario.rules.push_back(rule.string());
  scenario.frames = root.integerOr("frames", 1, 1, kMaxFrames);
  if (const auto display = root.find("display")) scenario.display = readDisplay(*display);
  scenario.input = readInput(root.itemsOf("input"), scenario.frames);
  const double usualTimeout = std::max(scenario.timeoutSeconds, scenario.frames / kSlowestUsualFrameRate);
  scenario.timeoutSeconds =
      root.numberOr("timeout", usualTimeout, kShortestTimeoutSeconds, kLongestTimeoutSeconds);
  scenario.coldStart = root.booleanOr("coldStart", false);
  return scenario;
}

std::string textOf(const ScenarioSource& source) {
  return source.matrix ? toJsonText(source.matrix->cell(source.cell).root().raw()) : *source.text;
}

Scenario loadScenario(const ScenarioSource& source) {
  return readScenario(
      source.matrix ? source.matrix->cell(source.cell) : JsonDocument::parse(*source.text, source.file),
      source.name);
}

}  // namespace framegate

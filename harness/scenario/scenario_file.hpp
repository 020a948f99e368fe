#pragma once

#include <memory>
#include <string>

#include "harness/scenario/scenario.hpp"

namespace framegate {

inline constexpr std::size_t kMaxScenarioBytes = 64 * kMebibyte;
inline constexpr int kMaxFrames = 1'000'000;
inline constexpr double kShortestTimeoutSeconds = 0.001;
inline constexpr double kLongestTimeoutSeconds = 24 * 60 * 60;
inline constexpr double kSmallestPixelRatio = 0.1;
inline constexpr double kLargestPixelRatio = 16;

class Matrix;

/// All that it takes to load one Scenario. The file is read once, so that every repetition runs the same
/// scenario even if it is edited meanwhile.
struct ScenarioSource {
  Path file;  ///< Paths in the text are relative to it. It need not exist.
  std::string name;
  std::shared_ptr<const std::string> text;  ///< Of a scenario that is one run.
  std::shared_ptr<const Matrix> matrix;     ///< Otherwise, with `cell`.
  std::size_t cell = 0;
};

/// The run as a scenario of its own.
std::string textOf(const ScenarioSource& source);

/// Checks the keys that all subjects share. `document` has no matrix left in it.
Scenario readScenario(JsonDocument document, std::string name);

Scenario loadScenario(const ScenarioSource& source);

}  // namespace framegate

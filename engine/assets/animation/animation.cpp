#include "engine/assets/animation/animation.hpp"

#include <algorithm>
#include <cmath>

namespace framegate {

void Animation::append(int frame, double durationMs) {
  steps.push_back({frame, (steps.empty() ? 0 : steps.back().endMs) + durationMs});
}

int Animation::frameAt(double elapsedMs) const {
  // Six steps of 1000/60 ms must reach 100 ms, though their sum falls just short of it.
  constexpr double kRoundingMs = 1e-4;
  double time = elapsedMs + kRoundingMs;
  if (loops) time = std::fmod(time, steps.back().endMs);
  const auto hasEnded = [time](const Step& step) { return step.endMs <= time; };
  return std::partition_point(steps.begin(), steps.end() - 1, hasEnded)->frame;
}

}  // namespace framegate

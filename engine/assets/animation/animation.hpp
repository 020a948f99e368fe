#pragma once

#include <vector>

namespace framegate {

/// Frames of an atlas or tiles of a map, in the order that they are shown. It has at least one step.
struct Animation {
  struct Step {
    int frame = 0;
    double endMs = 0;  ///< From the animation's start.
  };
  std::vector<Step> steps;
  bool loops = true;  ///< Otherwise the last frame stays.

  /// So does a frame whose duration is infinite.
  void append(int frame, double durationMs);
  int frameAt(double elapsedMs) const;
};

}  // namespace framegate

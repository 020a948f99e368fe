#pragma once

// For the .cpp files of this folder only: no other code calls GL. Each call is made inside a DriverScope.
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <chrono>

#include "engine/core/uncounted.hpp"

namespace framegate {

/// What the driver allocates is not the game's.
using DriverScope = Uncounted;

/// Adds the milliseconds of its own lifetime to a total.
class Stopwatch {
 public:
  explicit Stopwatch(double& totalMs) : totalMs_(totalMs) {}
  ~Stopwatch() { totalMs_ += std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

 private:
  using Clock = std::chrono::steady_clock;
  double& totalMs_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace framegate

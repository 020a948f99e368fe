#pragma once

// For games that change state at random between draws. Each draw's reason is found by asking the driver for
// the state, rather than by following the calls as the probe does, and is written to expected.txt.

#include <array>
#include <fstream>
#include <optional>
#include <vector>

#include "engine/core/random.hpp"
#include "tests/harness/targets/native/programs/tiny_gl.hpp"

namespace tiny {

inline constexpr std::array kReasons{"target", "batcher",  "shader",   "blend",
                                     "clip",   "textures", "uniforms", "other"};
using State = std::array<std::vector<float>, kReasons.size()>;

inline std::vector<float> query(std::initializer_list<GLenum> names) {
  std::vector<float> values;
  for (const GLenum name : names) {
    std::array<float, 16> some{};
    glGetFloatv(name, some.data());
    values.append_range(some);
  }
  return values;
}

inline std::vector<float> queryIfOn(GLenum capability, std::initializer_list<GLenum> names) {
  return glIsEnabled(capability) ? query(names) : std::vector<float>();
}

template <typename Change, typename Query, typename Draw>
[[noreturn]] void playAtRandom(const Window& window, Change changeSomething, Query queryState, Draw draw) {
  constexpr int kDrawsPerFrame = 100;
  framegate::Random random(7);
  for (std::ofstream expected("expected.txt");; window.swap()) {
    std::optional<State> before;
    for (int number = 0; number < kDrawsPerFrame; ++number) {
      for (int changes = random.between(0, 4); changes > 0; --changes) changeSomething(random);
      const State state = queryState();
      std::size_t part = 0;
      while (before && part < state.size() && state[part] == (*before)[part]) ++part;
      if (before) expected << (part < state.size() ? kReasons[part] : "none") << ' ';
      draw();
      before = state;
    }
    expected << std::endl;
  }
}

}  // namespace tiny

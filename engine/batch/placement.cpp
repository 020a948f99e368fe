#include "engine/batch/placement.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

namespace framegate {

glm::dvec2 directionOf(double degrees) {
  const double withinTurn = std::fmod(degrees, 360);
  if (std::fmod(withinTurn, 90) == 0) {
    static const std::array<glm::dvec2, 4> quarters{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return quarters[static_cast<std::size_t>(withinTurn / 90 + 4) % 4];
  }
  return {std::cos(glm::radians(withinTurn)), std::sin(glm::radians(withinTurn))};
}

}  // namespace framegate

#include "engine/content/pattern.hpp"

#include <glm/common.hpp>

namespace framegate {

Area Pattern::bounds() const {
  return areaOf({0, 0, desc_.size.width, desc_.size.height});
}

bool Pattern::advance(const UpdateStep& step) {
  desc_.offset += desc_.scroll * step.seconds;
  return desc_.scroll != glm::dvec2(0);
}

void Pattern::emit(const Emission& emission, DrawList& list) {
  // Sums of steps fall just short of whole pixels.
  constexpr double kRounding = 1e-6;
  const glm::ivec2 start(glm::mod(desc_.offset + kRounding, glm::dvec2(desc_.tile.width, desc_.tile.height)));
  list.addQuad({.image = desc_.image,
                .source = {start.x, start.y, desc_.size.width, desc_.size.height},
                .area = bounds(),
                .placement = emission.placement,
                .flips = emission.flips,
                .repeat = true},
               emission.paint);
}

}  // namespace framegate

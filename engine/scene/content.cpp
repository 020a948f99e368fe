#include "engine/scene/content.hpp"

#include "engine/batch/bounds.hpp"
#include "engine/core/error.hpp"

namespace framegate {

Area Emission::visibleArea() const {
  const glm::vec2 x = placement.xAxis;
  const glm::vec2 y = placement.yAxis;
  const float determinant = cross(x, y);
  if (determinant == 0) return {};
  const Placement inverse{{0, 0}, glm::vec2(y.y, -x.y) / determinant, glm::vec2(-y.x, x.x) / determinant};
  const Area shifted{surface.x - placement.origin.x, surface.y - placement.origin.y, surface.width,
                     surface.height};
  return boundsOf(shifted, inverse).area();
}

void Content::warm(const Paint& paint, Resources& resources) const {
  if (needsOwnPipeline(paint)) resources.warm(DrawList::Kind::Quad, paint, GroupKind::Node);
}

void Content::set(std::string_view property, const PropertyValue& /*value*/) {
  fail("\"{}\" can be read but not set", property);
}

bool asBoolean(const PropertyValue& value) {
  if (const auto* boolean = std::get_if<bool>(&value)) return *boolean;
  fail("expected true or false");
}

double asNumber(const PropertyValue& value, double lowest, double highest) {
  const auto* number = std::get_if<double>(&value);
  if (!number || *number < lowest || *number > highest)
    fail("expected a number from {} to {}", lowest, highest);
  return *number;
}

const std::string& asText(const PropertyValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  fail("expected a string");
}

}  // namespace framegate

#include "engine/scene/transform.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "engine/batch/placement.hpp"
#include "engine/core/seeded_fault.hpp"

namespace framegate {
namespace {

/// A scale that compounds on every frame stops here, well short of infinity.
constexpr float kLargestAxis = 1e6F;

glm::vec2 limited(glm::vec2 value) {
  return {std::clamp(value.x, -kLargestAxis, kLargestAxis), std::clamp(value.y, -kLargestAxis, kLargestAxis)};
}

}  // namespace

void Transform::setScale(glm::vec2 scale) {
  scale_ = scale;
  rebuild();
}

void Transform::setRotation(float degrees) {
  rotation_ = degrees;
  rebuild();
}

void Transform::scaleBy(glm::vec2 factor) {
  if (FRAMEGATE_FAULT("scale-is-absolute")) return setScale(factor);
  if (FRAMEGATE_FAULT("scale-before-rotation")) return setScale(scale_ * factor);
  scale_ = limited(scale_ * factor);
  xAxis_ = limited(xAxis_ * factor);
  yAxis_ = limited(yAxis_ * factor);
}

void Transform::rotateBy(float degrees) {
  rotation_ += degrees;
  turnAxes(degrees);
}

float Transform::shear() const {
  const double lengths = std::hypot(xAxis_.x, xAxis_.y) * std::hypot(yAxis_.x, yAxis_.y);
  if (lengths == 0) return 0;
  const double cosine = (xAxis_.x * yAxis_.x + xAxis_.y * yAxis_.y) / lengths;
  return static_cast<float>(glm::degrees(std::asin(std::min(std::abs(cosine), 1.0))));
}

void Transform::rebuild() {
  xAxis_ = {scale_.x, 0};
  yAxis_ = {0, scale_.y};
  if (rotation_ != 0) turnAxes(rotation_);
}

void Transform::turnAxes(float degrees) {
  const glm::dvec2 direction = directionOf(degrees);
  xAxis_ = turned(xAxis_, direction);
  yAxis_ = turned(yAxis_, direction);
}

}  // namespace framegate

#include "engine/content/particle_emitter.hpp"

#include <numbers>
#include <utility>

namespace framegate {
namespace {

constexpr std::array<std::string_view, 2> kProperties{"rate", "particles"};
constexpr double kRoundingSlack = 1e-3;

}  // namespace

ParticleEmitter::ParticleEmitter(const EmitterSettings& settings)
    : settings_(settings), random_(settings.seed), particles_(static_cast<std::size_t>(settings.capacity)) {}

Area ParticleEmitter::bounds() const {
  const glm::vec2 half = settings_.image.size / 2.0F;
  return Bounds{centres_.low - half, centres_.high + half}.area();
}

ParticleEmitter::Particle ParticleEmitter::born() {
  const double angle = random_.uniform(settings_.angle.x, settings_.angle.y) * std::numbers::pi / 180;
  const double speed = random_.uniform(settings_.speed.x, settings_.speed.y);
  const double lifeMs = random_.uniform(settings_.lifeMs.x, settings_.lifeMs.y);
  return {.velocity = {std::cos(angle) * speed, std::sin(angle) * speed},
          .lifeMs = static_cast<float>(lifeMs)};
}

bool ParticleEmitter::advance(const UpdateStep& step) {
  const auto seconds = static_cast<float>(step.seconds);
  const std::size_t before = std::exchange(living_, 0);
  centres_ = {};
  for (Particle particle : std::span(particles_).first(before)) {
    particle.ageMs += seconds * 1000;
    if (particle.ageMs + kRoundingSlack >= particle.lifeMs) continue;
    particle.velocity += settings_.gravity * seconds;
    particle.position += particle.velocity * seconds;
    centres_.include(particle.position);
    particles_[living_++] = particle;
  }

  due_ += settings_.rate * step.seconds;
  const double births = std::floor(due_ + kRoundingSlack);
  due_ -= births;
  for (double count = 0; count < births && living_ < particles_.size(); ++count) {
    particles_[living_++] = born();
    ++step.stats.poolHits;
  }
  return before > 0 || living_ > 0;
}

void ParticleEmitter::emit(const Emission& emission, DrawList& list) {
  const glm::vec2 size = settings_.image.size;
  Quad quad = wholeImage(settings_.image.id, size, emission.placement, emission.flips);
  Paint paint = emission.paint;
  for (const Particle& particle : std::span(particles_).first(living_)) {
    const glm::vec2 corner = emission.subPixel ? particle.position - size / 2.0F
                                               : wholePixels(particle.position) - wholePixels(size / 2.0F);
    quad.area.x = corner.x;
    quad.area.y = corner.y;
    if (settings_.fade && particle.ageMs > 0) {
      paint.color.a = static_cast<std::uint8_t>(
          std::lround(emission.paint.color.a * (1 - particle.ageMs / particle.lifeMs)));
    } else {
      paint.color.a = emission.paint.color.a;
    }
    list.addQuad(quad, paint);
  }
}

std::span<const std::string_view> ParticleEmitter::properties() const {
  return kProperties;
}

PropertyValue ParticleEmitter::get(std::string_view property) const {
  return property == "rate" ? settings_.rate : static_cast<double>(living_);
}

void ParticleEmitter::set(std::string_view property, const PropertyValue& value) {
  if (property != "rate") return Content::set(property, value);
  settings_.rate = asNumber(value, 0, kMaxCoordinate);
}

}  // namespace framegate

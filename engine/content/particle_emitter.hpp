#pragma once

#include <vector>

#include "engine/core/random.hpp"
#include "engine/scene/content.hpp"
#include "engine/scene/node_property.hpp"
#include "engine/scene/placing.hpp"

namespace framegate {

inline constexpr int kMaxParticles = 100'000;

/// Each pair is a range that a particle's value is drawn from.
struct EmitterSettings {
  SpriteImage image;
  int capacity = 100;  ///< While this many live, no more are born.
  double rate = 0;     ///< Particles a second.
  glm::dvec2 lifeMs{1000, 1000};
  glm::dvec2 speed{60, 60};
  glm::dvec2 angle{0, 360};
  glm::vec2 gravity{0, 0};
  bool fade = false;
  std::uint64_t seed = 1;
};

/// Particles that fly out from a node's position, in its coordinates. They come from a pool of its own.
class ParticleEmitter : public CopyableContent<ParticleEmitter> {
 public:
  explicit ParticleEmitter(const EmitterSettings& settings);

  /// They are born in the next update.
  void burst(int count) { due_ += count; }

  Area bounds() const override;
  glm::vec2 size() const override { return {0, 0}; }
  bool advance(const UpdateStep& step) override;
  void emit(const Emission& emission, DrawList& list) override;
  std::size_t mostItems() const override { return particles_.size(); }

  std::span<const std::string_view> properties() const override;
  PropertyValue get(std::string_view property) const override;
  void set(std::string_view property, const PropertyValue& value) override;

 private:
  struct Particle {
    glm::vec2 position{0, 0};
    glm::vec2 velocity{0, 0};
    float ageMs = 0;
    float lifeMs = 0;
  };

  Particle born();

  EmitterSettings settings_;
  Random random_;
  std::vector<Particle> particles_;  ///< The living come first, oldest first.
  std::size_t living_ = 0;
  double due_ = 0;
  Bounds centres_;
};

}  // namespace framegate

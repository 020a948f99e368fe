#pragma once

#include <optional>
#include <string>

#include "engine/batch/planner.hpp"
#include "engine/render/frame_stats.hpp"
#include "engine/render/image_cache.hpp"
#include "engine/render/program_cache.hpp"

namespace framegate {

/// Puts a plan's draws into words.
class DrawDescriber {
 public:
  DrawDescriber(const Plan& plan, const BatchLimits& limits, const ImageCache& images,
                const ProgramCache& programs)
      : plan_(plan), limits_(limits), images_(images), programs_(programs) {}

  std::optional<FirstBreak> firstBreak(BreakReason reason) const;
  /// All but the picture and the count of vertices.
  ObservedDraw describe(const DrawList& list, std::size_t index) const;

 private:
  std::string change(std::size_t index) const;
  std::string state(const Step& step, BreakReason reason) const;
  std::string surface(const SurfaceId& id) const;
  std::string imageNames(const Step& step) const;
  ObservedDraw::Item item(const DrawList& list, const DrawList::Command& command) const;

  const Plan& plan_;
  BatchLimits limits_;
  const ImageCache& images_;
  const ProgramCache& programs_;
};

}  // namespace framegate

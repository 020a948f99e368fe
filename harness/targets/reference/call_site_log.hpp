#pragma once

#include <array>
#include <map>

#include "engine/gpu/counters.hpp"
#include "harness/scene/playback.hpp"
#include "report/model/recording.hpp"

namespace framegate {

/// Finds what allocates, links and uploads after the first frame. A scene has no code, so its call sites are
/// its actions and the nodes that its stages build.
class CallSiteLog final : public WorkListener {
 public:
  /// `gpu` is what the device is counting into.
  explicit CallSiteLog(const GpuCounters& gpu) : gpu_(gpu) {}

  void onBegin() override;
  void onEnd(const JsonValue& source) override;

  /// The busiest sites of each metric. What the recording has beyond them is the engine's own.
  std::vector<CallSite> busiest(const Recording& recording) const;

 private:
  struct Cost {
    std::int64_t count = 0;
    std::int64_t bytes = 0;
  };
  /// Allocations, links, texture uploads and buffer uploads.
  using Costs = std::array<Cost, 4>;

  struct Site {
    JsonValue source;
    Costs costs{};
  };

  Costs soFar() const;
  std::vector<CallSite> busiestOf(std::size_t metric, const Recording& recording) const;

  const GpuCounters& gpu_;
  Costs atBegin_{};
  std::vector<Site> sites_;  ///< In the order that they first ran.
  std::map<const Json*, std::size_t> siteIndex_;
};

}  // namespace framegate

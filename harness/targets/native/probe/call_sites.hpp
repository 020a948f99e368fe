#pragma once

#include "harness/targets/native/protocol.hpp"

namespace framegate::probe {

/// Set once the first frame is over, if the run asks for call sites.
inline constinit std::atomic<bool> tracingCallSites = false;

void recordCallSite(native::SiteMetric metric, std::int64_t bytes);

inline void noteCallSite(native::SiteMetric metric, std::int64_t bytes) {
  if (tracingCallSites.load(std::memory_order_relaxed)) recordCallSite(metric, bytes);
}

/// Sends the sites noted since the last call.
void sendCallSites();

}  // namespace framegate::probe

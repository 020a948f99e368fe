#include "harness/targets/native/probe/call_sites.hpp"

#include <pthread.h>
#include <unwind.h>

#include <map>
#include <mutex>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/interpose.hpp"

namespace framegate::probe {

namespace {

using Sites = std::map<std::pair<native::SiteMetric, native::Stack>, native::SiteCounts>;
constinit std::mutex sitesMutex;

Sites& sites() {
  static Sites& instance = []() -> Sites& {
    // A child must not wait for a mutex that another thread held at the fork.
    ::pthread_atfork(nullptr, nullptr, [] { tracingCallSites = false; });
    return *new Sites;
  }();
  return instance;
}

native::Stack gameStack() {
  struct Walk {
    native::Stack stack{};
    std::size_t depth = 0;
  } result;
  ::_Unwind_Backtrace(
      [](_Unwind_Context* frame, void* state) {
        Walk& walk = *static_cast<Walk*>(state);
        const std::uintptr_t address = ::_Unwind_GetIP(frame);
        if (!isProbeCode(reinterpret_cast<void*>(address))) walk.stack[walk.depth++] = address;
        return walk.depth < walk.stack.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &result);
  return result.stack;
}

}  // namespace

void recordCallSite(native::SiteMetric metric, std::int64_t bytes) {
  const OutsideGame scope;
  const native::Stack stack = gameStack();
  const std::lock_guard lock(sitesMutex);
  auto& site = sites().try_emplace({metric, stack}, native::SiteCounts{metric, stack}).first->second;
  site.count += 1;
  site.bytes += bytes;
}

void sendCallSites() {
  const std::lock_guard lock(sitesMutex);
  for (const auto& [key, site] : sites()) send(native::MessageKind::CallSite, native::bytesOf(site));
  sites().clear();
}

}  // namespace framegate::probe

#include "harness/targets/native/call_site_table.hpp"

#include <algorithm>

namespace framegate::native {
namespace {

constexpr std::size_t kShownFrames = 6;
constexpr int kShownSites = 10;

}  // namespace

/// From the game's own code outward: nobody is helped by `operator new` or the inside of a vector.
std::vector<std::string> CallSiteTable::nameStack(const Stack& stack, pid_t game) {
  std::vector<std::string> names;
  for (const std::uintptr_t address : stack) {
    if (address == 0) break;
    for (const SourceFrame& frame : symbolizer_.callAt(address, game)) {
      if (!frame.isRuntime && names.size() < kShownFrames) names.push_back(frame.text);
      if (frame.function == "main") return names;
    }
  }
  if (names.empty()) names.emplace_back("the C or C++ runtime");
  return names;
}

void CallSiteTable::add(const SiteCounts& counts, pid_t game) {
  CallSite*& site = byAddress_[{counts.metric, counts.stack}];
  if (site == nullptr) {
    const std::vector<std::string> names = nameStack(counts.stack, game);
    const std::string metric(kSiteMetricNames.at(static_cast<std::size_t>(counts.metric)));
    site = &sites_.try_emplace({counts.metric, names}, CallSite{metric, names}).first->second;
  }
  site->count += static_cast<double>(counts.count);
  site->bytes += static_cast<double>(counts.bytes);
}

std::vector<CallSite> CallSiteTable::busiest() const {
  std::vector<CallSite> sites;
  for (const auto& [key, site] : sites_) sites.push_back(site);
  std::ranges::stable_sort(sites, [](const CallSite& left, const CallSite& right) {
    return std::tie(left.metric, right.count) < std::tie(right.metric, left.count);
  });
  ByName<int> shown;
  std::erase_if(sites, [&](const CallSite& site) { return ++shown[site.metric] > kShownSites; });
  return sites;
}

}  // namespace framegate::native

#include "harness/targets/reference/call_site_log.hpp"

#include <algorithm>
#include <numeric>

#include "engine/core/uncounted.hpp"
#include "harness/targets/reference/allocation_counter.hpp"

namespace framegate {
namespace {

constexpr std::size_t kMostSites = 10;

struct MetricNames {
  std::string_view count;
  std::string_view bytes;
};
constexpr std::array<MetricNames, 4> kTraced{{{"allocations", "allocatedBytes"},
                                              {"programLinks", {}},
                                              {"textureUploads", "textureUploadBytes"},
                                              {"bufferUploads", "bufferUploadBytes"}}};

double sumAfterFirstFrame(const Recording& recording, std::string_view metric) {
  const auto series = recording.metrics.find(metric);
  if (series == recording.metrics.end()) return 0;
  return std::accumulate(series->second.begin() + 1, series->second.end(), 0.0);
}

}  // namespace

CallSiteLog::Costs CallSiteLog::soFar() const {
  const Allocations allocations = allocationsSoFar();
  return {{{allocations.count, allocations.bytes},
           {gpu_.programLinks, 0},
           {gpu_.textureUploads, gpu_.textureUploadBytes},
           {gpu_.bufferUploads, gpu_.bufferUploadBytes}}};
}

void CallSiteLog::onBegin() {
  atBegin_ = soFar();
}

void CallSiteLog::onEnd(const JsonValue& source) {
  const Uncounted uncounted;
  const auto [known, isNew] = siteIndex_.try_emplace(&source.raw(), sites_.size());
  if (isNew) sites_.push_back({source});
  const Costs atEnd = soFar();
  for (std::size_t metric = 0; metric < kTraced.size(); ++metric) {
    Cost& cost = sites_[known->second].costs[metric];
    cost.count += atEnd[metric].count - atBegin_[metric].count;
    cost.bytes += atEnd[metric].bytes - atBegin_[metric].bytes;
  }
}

std::vector<CallSite> CallSiteLog::busiestOf(std::size_t metric, const Recording& recording) const {
  struct Ranked {
    const JsonValue* source;  ///< Null for the engine.
    double count;
    double bytes;
  };
  std::vector<Ranked> ranked;
  Ranked engine{nullptr, sumAfterFirstFrame(recording, kTraced[metric].count),
                sumAfterFirstFrame(recording, kTraced[metric].bytes)};
  for (const Site& site : sites_) {
    const Cost& cost = site.costs[metric];
    ranked.push_back({&site.source, static_cast<double>(cost.count), static_cast<double>(cost.bytes)});
    engine.count -= ranked.back().count;
    engine.bytes -= ranked.back().bytes;
  }
  ranked.push_back(engine);
  std::ranges::stable_sort(ranked, [](const Ranked& a, const Ranked& b) { return a.count > b.count; });

  std::vector<CallSite> found;
  for (const auto& [source, count, bytes] : ranked) {
    if (count <= 0 || found.size() == kMostSites) break;
    const std::string name = source
                                 ? fmt::format("{} ({})", source->place(), source->file().filename().string())
                                 : "the engine's update and draw";
    found.push_back({std::string(kTraced[metric].count), {name}, count, bytes});
  }
  return found;
}

std::vector<CallSite> CallSiteLog::busiest(const Recording& recording) const {
  std::vector<CallSite> all;
  for (std::size_t metric = 0; metric < kTraced.size(); ++metric) {
    std::ranges::move(busiestOf(metric, recording), std::back_inserter(all));
  }
  return all;
}

}  // namespace framegate

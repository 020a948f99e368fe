#include "harness/targets/web/allocation_log.hpp"

#include <algorithm>
#include <utility>

namespace framegate {
namespace {

// These only spare a pass whose answer is plain. A frame that is not run again keeps the higher figure.
/// A page that makes more in every frame is no candidate for reading as nothing.
constexpr double kMostInQuietFrame = 10;
/// After the first frame, which compiles the game, so many objects are not V8's alone.
constexpr double kMostInDoubt = 1000;
/// V8 does each piece of its work once, so a figure that comes frame after frame is the page's.
constexpr int kMostRepeats = 1;

}  // namespace

AllocationLog::Amount AllocationLog::totalOf(const Amounts& amounts) {
  Amount total;
  for (const auto& [site, amount] : amounts) total += amount;
  return total;
}

AllocationLog::Amounts AllocationLog::numbered(const std::vector<CallSite>& sites) {
  Amounts amounts;
  for (const CallSite& site : sites) {
    const auto entry = siteNumbers_.try_emplace({site.metric, site.stack}, siteNumbers_.size()).first;
    amounts.emplace_back(entry->second, Amount{site.count, site.bytes});
  }
  return amounts;
}

void AllocationLog::add(const FrameAllocations& frame) {
  frames_.push_back({numbered(frame.objects), numbered(frame.numbers), numbered(frame.noted)});
}

std::vector<int> AllocationLog::framesInDoubt() const {
  std::vector<int> inDoubt;
  bool isQuiet = frames_.size() == 1;
  int repeats = 0;
  Amount before;
  for (int number = 1; const Frame& frame : frames_) {
    Amount total = totalOf(frame.objects);
    total += totalOf(frame.numbers);
    repeats = std::exchange(before, total) == total ? repeats + 1 : 0;
    isQuiet = isQuiet || total.count <= kMostInQuietFrame;
    const bool mayBeV8s = number == 1 || (total.count <= kMostInDoubt && repeats <= kMostRepeats);
    if (total.count > 0 && mayBeV8s) inDoubt.push_back(number);
    ++number;
  }
  return isQuiet ? inDoubt : std::vector<int>{};
}

void AllocationLog::lowerTo(int frame, const FrameAllocations& interpreted) {
  const auto lower = [](Amounts& amounts, Amounts other) {
    if (totalOf(other).bytes < totalOf(amounts).bytes) amounts = std::move(other);
  };
  lower(frames_.at(frame - 1).objects, numbered(interpreted.objects));
  lower(frames_.at(frame - 1).numbers, numbered(interpreted.numbers));
}

void AllocationLog::store(Recording& recording) const {
  std::vector<CallSite> sites(siteNumbers_.size());
  for (const auto& [key, number] : siteNumbers_) sites[number] = {key.first, key.second};

  Series counts;
  Series bytes;
  for (const Frame& frame : frames_) {
    const bool isListed = !counts.empty() || frames_.size() == 1;  // Everything is new in a first frame.
    Amount total;
    for (const Amounts* amounts : {&frame.objects, &frame.numbers, &frame.noted}) {
      for (const auto& [number, amount] : *amounts) {
        if (sites[number].metric == kAllocationsMetric) total += amount;
        if (!isListed) continue;
        sites[number].count += amount.count;
        sites[number].bytes += amount.bytes;
      }
    }
    counts.push_back(total.count);
    bytes.push_back(total.bytes);
  }
  recording.metrics[std::string(kAllocationsMetric)] = std::move(counts);
  recording.metrics["allocatedBytes"] = std::move(bytes);

  std::ranges::stable_sort(sites, std::greater{},
                           [](const CallSite& site) { return std::pair(site.bytes, site.count); });
  ByName<std::size_t> listed;
  for (CallSite& site : sites) {
    if (site.count > 0 && ++listed[site.metric] <= kMostSites) recording.callSites.push_back(std::move(site));
  }
}

}  // namespace framegate

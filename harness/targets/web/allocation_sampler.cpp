#include "harness/targets/web/allocation_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace framegate {
namespace {

/// Ends the names of the probe's functions that allocate on the page's behalf; see page/hooks.js.
constexpr std::string_view kOnBehalfOfPage = "ForPage";
constexpr std::string_view kBuiltInScriptId = "0";
/// Leaves room for built-ins and the probe among the frames of a call site. Each frame costs time.
constexpr int kSampledDepth = 3 * AllocationSampler::kStackDepth;
/// A compressed pointer to its map, and a double.
constexpr double kBoxedNumberBytes = 12;

/// The probe's function that marks a frame's start, with an object larger than any that V8 makes for it.
constexpr std::string_view kMarkFunction = "markFrame";
constexpr double kLeastMarkBytes = 4000;
constexpr std::size_t kMostBatchFrames = 16;
constexpr std::size_t kWantedBatchSamples = 100'000;

/// Estimating starts after so many frames in a row with so many objects, and aims at so many samples.
constexpr int kBusyFrames = 3;
constexpr double kManyObjects = 1000;
constexpr double kWantedSamples = 200;
constexpr double kFewestSamples = 20;

/// The profile knows a script that came from no address by its id alone.
std::string findProbeScriptId(Tab& tab) {
  const Json function = tab.call("Runtime.evaluate", {{"expression", "framegateProbe.frame"}})["result"];
  const Json properties =
      tab.call("Runtime.getProperties", {{"objectId", function.at("objectId")}, {"ownProperties", true}});
  for (const Json& property : properties.at("internalProperties")) {
    if (property["name"] == "[[FunctionLocation]]") return property["value"]["value"]["scriptId"];
  }
  fail("the browser does not say which script is the probe's");
}

}  // namespace

void AllocationSampler::beginFrame() {
  batch_.emplace_back();
  if (std::exchange(isSampling_, true)) {
    tab_.evaluate("framegateProbe.markFrame()");
    return;
  }
  if (probeScriptId_.empty()) probeScriptId_ = findProbeScriptId(tab_);
  tab_.call("HeapProfiler.startSampling", {{"samplingInterval", interval_},
                                           {"stackDepth", kSampledDepth},
                                           {"includeObjectsCollectedByMajorGC", true},
                                           {"includeObjectsCollectedByMinorGC", true}});
}

void AllocationSampler::endFrame(bool endsBatch) {
  // An estimate's interval is chosen frame by frame, and could miss a mark.
  if (!endsBatch && !mayEstimate_ && batch_.size() < batchLength_) return;
  isSampling_ = false;
  readProfile(tab_.call("HeapProfiler.stopSampling", {}).at("profile"));
}

void AllocationSampler::keepFrame(int frame, const Json& notedSites) {
  batch_.back().number = frame;
  for (const Json& site : notedSites) {
    Stack stack;
    for (const Json& caller : site["stack"]) {
      if (stack.size() < kStackDepth) stack.push_back(frameWords(caller[0], caller[1], caller[2]));
    }
    batch_.back().allocations.noted.push_back(
        {site["metric"], std::move(stack), site["count"], site["bytes"]});
  }
  deliverBatch();
}

void AllocationSampler::dropFrame() {
  deliverBatch();
}

void AllocationSampler::deliverBatch() {
  if (isSampling_) return;
  for (const Frame& frame : std::exchange(batch_, {})) {
    if (frame.number == 0) continue;
    chooseInterval(frame.allocations);
    listener_(frame.number, frame.allocations);
  }
}

void AllocationSampler::readProfile(const Json& profile) {
  Callers callers;
  findCallers(profile.at("head"), {}, false, callers);
  const Json& samples = profile.at("samples");
  std::vector<double> marks;
  for (const Json& sample : samples) {
    if (callers.marks.contains(sample["nodeId"]) && sample["size"] >= kLeastMarkBytes)
      marks.push_back(sample["ordinal"]);
  }
  if (marks.size() + 1 != batch_.size()) fail("the browser's allocation profile does not show each frame");
  std::ranges::sort(marks);

  std::map<std::tuple<std::ptrdiff_t, int, bool>, std::pair<double, double>> amounts;
  for (const Json& sample : samples) {
    const int node = sample["nodeId"];
    if (!callers.pages.contains(node)) continue;
    const double size = sample["size"];
    const auto index = std::ranges::upper_bound(marks, sample["ordinal"].get<double>()) - marks.begin();
    auto& [count, bytes] = amounts[{index, node, size == kBoxedNumberBytes}];
    ++count;
    bytes += size;
  }
  for (const auto& [key, amount] : amounts) {
    const auto& [index, node, isNumber] = key;
    const auto& [count, bytes] = amount;
    FrameAllocations& frame = batch_[index].allocations;
    (isNumber ? frame.numbers : frame.objects)
        .push_back({std::string(kAllocationsMetric), callers.pages.at(node),
                    interval_ == 1 ? count : std::ceil(bytes / meanObjectBytes_), bytes});
  }
  batchLength_ = std::min(kMostBatchFrames, kWantedBatchSamples * batch_.size() / (samples.size() + 1));
}

/// What a built-in function allocates belongs to whoever called it.
void AllocationSampler::findCallers(const Json& node, Stack stack, bool isPages, Callers& callers) const {
  const Json& call = node["callFrame"];
  const std::string url = call["url"];
  const std::string function = call["functionName"];
  const bool isOurExpression =
      stack.empty() && url.empty() && call["lineNumber"] == 0 && call["columnNumber"] == 0;
  if (call["scriptId"] == probeScriptId_) {
    isPages = function.ends_with(kOnBehalfOfPage) && !stack.empty();
    if (function == kMarkFunction) callers.marks.insert(node["id"].get<int>());
  } else if (call["scriptId"] != kBuiltInScriptId && !isOurExpression) {
    isPages = true;
    stack.insert(stack.begin(), frameWords(function, url, call["lineNumber"].get<int>() + 1));
    stack.resize(std::min(stack.size(), kStackDepth));
  }
  if (isPages && node["selfSize"] > 0) callers.pages.emplace(node["id"], stack);
  for (const Json& child : node["children"]) findCallers(child, stack, isPages, callers);
}

void AllocationSampler::chooseInterval(const FrameAllocations& frame) {
  double count = 0;
  double bytes = 0;
  for (const auto* sites : {&frame.objects, &frame.numbers}) {
    for (const CallSite& site : *sites) {
      count += site.count;
      bytes += site.bytes;
    }
  }
  if (interval_ == 1) meanObjectBytes_ = bytes / std::max(1.0, count);
  if (interval_ > 1 && bytes < kFewestSamples * interval_) isSound_ = false;
  busyFrames_ = count > kManyObjects ? busyFrames_ + 1 : 0;
  interval_ = mayEstimate_ && busyFrames_ >= kBusyFrames ? std::ceil(bytes / kWantedSamples) : 1;
}

std::string AllocationSampler::frameWords(const std::string& function, const std::string& url,
                                          int line) const {
  return fmt::format("{} ({}:{})", function.empty() ? "(anonymous)" : function,
                     url.empty() ? "evaluated code" : tab_.traffic().site().describe(url), line);
}

}  // namespace framegate

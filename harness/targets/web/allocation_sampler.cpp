#include "harness/targets/web/allocation_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace framegate {
namespace {

/// Ends the names of the probe's functions that allocate on the page's behalf; see page/hooks.js.
constexpr std::string_view kOnBehalfOfPage = "ForPage";
constexpr std::string_view kBuiltInScriptId = "0";
/// A compressed pointer to its map, and a double.
constexpr double kBoxedNumberBytes = 12;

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
  if (probeScriptId_.empty()) probeScriptId_ = findProbeScriptId(tab_);
  tab_.call("HeapProfiler.startSampling", {{"samplingInterval", interval_},
                                           {"includeObjectsCollectedByMajorGC", true},
                                           {"includeObjectsCollectedByMinorGC", true}});
}

void AllocationSampler::endFrame() {
  Json profile = std::move(tab_.call("HeapProfiler.stopSampling", {})["profile"]);
  samples_.clear();
  for (const Json& sample : profile.at("samples")) {
    NodeSamples& ofNode = samples_[sample["nodeId"]];
    ++ofNode.all;
    if (sample["size"] == kBoxedNumberBytes) ++ofNode.numbers;
  }
  callTree_ = std::make_shared<Json>(std::move(profile.at("head")));
}

FrameAllocations AllocationSampler::takeFrame(const Json& notedSites) {
  FrameAllocations frame;
  addNode(*callTree_, {}, false, frame);
  chooseInterval(frame);
  for (const Json& site : notedSites) {
    Stack stack;
    for (const Json& caller : site["stack"]) {
      if (stack.size() < kStackDepth) stack.push_back(frameWords(caller[0], caller[1], caller[2]));
    }
    frame.noted.push_back({site["metric"], std::move(stack), site["count"], site["bytes"]});
  }
  return frame;
}

/// What a built-in function allocates belongs to whoever called it.
void AllocationSampler::addNode(const Json& node, Stack stack, bool isPages, FrameAllocations& frame) const {
  const Json& call = node["callFrame"];
  const std::string url = call["url"];
  const std::string function = call["functionName"];
  const bool isOurExpression =
      stack.empty() && url.empty() && call["lineNumber"] == 0 && call["columnNumber"] == 0;
  if (call["scriptId"] == probeScriptId_) {
    isPages = function.ends_with(kOnBehalfOfPage) && !stack.empty();
  } else if (call["scriptId"] != kBuiltInScriptId && !isOurExpression) {
    isPages = true;
    stack.insert(stack.begin(), frameWords(function, url, call["lineNumber"].get<int>() + 1));
    stack.resize(std::min(stack.size(), kStackDepth));
  }
  if (const auto found = samples_.find(node["id"]); isPages && found != samples_.end()) {
    const auto add = [&](std::vector<CallSite>& sites, double count, double bytes) {
      if (count > 0) sites.push_back({std::string(kAllocationsMetric), stack, count, bytes});
    };
    const auto [all, numbers] = found->second;
    const double bytes = node["selfSize"];
    if (interval_ == 1) {
      add(frame.numbers, numbers, numbers * kBoxedNumberBytes);
      add(frame.objects, all - numbers, bytes - numbers * kBoxedNumberBytes);
    } else {
      add(frame.objects, std::ceil(bytes / meanObjectBytes_), bytes);
    }
  }
  for (const Json& child : node["children"]) addNode(child, stack, isPages, frame);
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

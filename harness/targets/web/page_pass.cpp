#include "harness/targets/web/page_pass.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "harness/targets/web/allocation_sampler.hpp"
#include "harness/targets/web/draw_log.hpp"
#include "harness/targets/web/frame_trace.hpp"
#include "harness/targets/web/input.hpp"
#include "harness/targets/web/page_findings.hpp"

namespace framegate {
namespace {

/// START_MS in page/clock.js is the same.
constexpr double kStartMs = 1000;
/// Makes each interval a hair long. One that rounding left short of 1000 / 60 would cost a game an update.
constexpr double kStretch = 1 + 1e-9;
/// In virtual time.
constexpr double kLongestLoadingSeconds = 10;
constexpr double kLoadingTickMs = 1000.0 / 60;

struct PassPlan {
  int frames = 0;
  bool records = true;  ///< Off for a pass that only adds allocations.
  bool traces = false;
  std::vector<int> sampledFrames;  ///< In order.
  bool estimates = false;
  std::function<void(int frame, const FrameAllocations& allocations)> onSampled;
};

/// One run through the frames, from a newly loaded page.
class Pass {
 public:
  Pass(PageDriver& driver, Tab& tab, const Scenario& scenario, const RecordRequest& request, PassPlan plan,
       Recording& recording)
      : driver_(driver),
        scenario_(scenario),
        request_(request),
        plan_(std::move(plan)),
        recording_(recording),
        builder_(recording),
        clock_(scenario.display.refreshHz, scenario.display.jitterMs),
        input_(scenario.input),
        tab_(tab),
        sampler_(tab, plan_.estimates) {}

  void run();
  bool hasSoundAllocations() const { return sampler_.isSound(); }
  /// The first frame whose draws are not those of the recording.
  std::optional<int> firstDifference() const;

 private:
  void load();
  void runFrames();
  bool tryFrame(int frame);
  void addToLoading(const Json& report);
  void recordFrame(int frame, const Json& report, double wallMs);
  void recordLayout(const Json& layout);
  void takePictures(int frame);
  void finishRecording();

  PageDriver& driver_;
  const Scenario& scenario_;
  const RecordRequest& request_;
  PassPlan plan_;
  Recording& recording_;
  RecordingBuilder builder_;
  BreakClassifier classifier_;
  VirtualClock clock_;
  InputPlayer input_;
  Tab& tab_;
  AllocationSampler sampler_;

  double originMs_ = kStartMs;
  double nowMs_ = kStartMs;
  bool hasContext_ = false;
  ByName<double> loading_;
  FirstFrame firstFrame_;
  Series drawCalls_;
};

void Pass::run() {
  try {
    load();
    runFrames();
    if (plan_.records) finishRecording();
  } catch (const BrowserLost&) {
    throw;
  } catch (const Error& error) {
    if (plan_.records) storeRefusals(tab_.traffic(), recording_);
    // A page that needs WebGPU fails in a way of its own when it gets none.
    const std::string cause =
        tab_.errors().firstUncaught() && drawCalls_.empty() ? otherDrawingWords(tab_) : "";
    fail("{}{}{}{}", error.what(), cause.empty() ? "" : "; ", cause, refusalWords(tab_.traffic()));
  }
}

void Pass::load() {
  driver_.open(tab_, !plan_.sampledFrames.empty());
  for (double tickMs = kStartMs; !driver_.isReady(tab_);) {
    if (originMs_ > kStartMs + 1000 * kLongestLoadingSeconds) {
      fail("{} within {} s of virtual time", driver_.unreadyWords(), kLongestLoadingSeconds);
    }
    if (nowMs_ >= tickMs) tickMs += kLoadingTickMs * kStretch;
    nowMs_ = originMs_ = tab_.evaluate(fmt::format("framegateProbe.stepLoading({})", tickMs));
    tab_.settle();
  }
  addToLoading(tab_.evaluate("framegateProbe.endLoading(), framegateProbe.report()"));
}

void Pass::runFrames() {
  if (plan_.traces) startFrameTrace(tab_);
  while (!tryFrame(1)) {
    if (nowMs_ > originMs_ + 1000 * kLongestLoadingSeconds) {
      throw Error(noDrawsMessage(tab_, fmt::format("{} s of virtual time", kLongestLoadingSeconds),
                                 loading_["drawCalls"]));
    }
  }
  for (int frame = 2; frame <= plan_.frames; ++frame) tryFrame(frame);
  tab_.settle();  // An error in the last frame counts too.
}

/// False if the game has not started yet, so that this was still loading.
bool Pass::tryFrame(int frame) {
  const bool isExplained = plan_.records && frame == request_.explainFrame && request_.onDraw;
  if (isExplained) tab_.evaluate("framegateProbe.sendPictures()");
  const bool isSampled = std::ranges::binary_search(plan_.sampledFrames, frame);
  if (isSampled) sampler_.beginFrame();
  if (!driver_.settlesInFrame()) tab_.settle();
  driver_.beforeFrame(tab_, frame, clock_);
  if (hasContext_ && input_.playUntil(tab_, frame)) tab_.settle();
  nowMs_ = originMs_ + clock_.tick() * kStretch;
  const Json timing = tab_.evaluate(fmt::format("framegateProbe.frame({})", nowMs_));
  if (driver_.settlesInFrame()) {
    takePictures(frame);  // What was put off may clear the canvas.
    tab_.settle();
  }
  if (isSampled) sampler_.endFrame();

  const Json report = tab_.evaluate(fmt::format("framegateProbe.report({})", plan_.records));
  const double draws = report["metrics"]["drawCalls"];
  const bool isLooping = timing["animated"] == true && !report["layout"].is_null();
  if (frame == 1 && draws == 0 && !isLooping && !driver_.mayDrawNothing()) {
    addToLoading(report);
    return false;
  }
  if (frame > 1 && report["drewInWorker"] == true) throw Error(otherDrawingWords(tab_));
  hasContext_ = true;
  drawCalls_.push_back(draws);
  if (isSampled) plan_.onSampled(frame, sampler_.takeFrame(report["sites"]));
  if (plan_.records) recordFrame(frame, report, timing["wallMs"]);
  return true;
}

void Pass::addToLoading(const Json& report) {
  for (const char* name : {"drawCalls", "programLinks", "textureUploads"})
    loading_[name] += report["metrics"][name].get<double>();
  hasContext_ = !report["layout"].is_null();
  tab_.takePictures();
}

void Pass::recordFrame(int frame, const Json& report, double wallMs) {
  const DrawLog draws(report, classifier_);
  ProbedFrame probed{.breaks = draws.breaks()};
  for (const auto& metric : report["metrics"].items()) probed.metrics[metric.key()] = metric.value();
  if (!request_.countersOnly) probed.metrics["wallMs"] = wallMs;
  driver_.afterFrame(tab_, probed, recording_);
  builder_.add(probed);
  if (frame == 1) firstFrame_ = {.linkMs = report["linkMs"], .uploadMs = report["uploadMs"]};
  recordLayout(report["layout"]);

  const std::vector<std::string> pictures = tab_.takePictures();
  for (std::size_t index = 0; index < std::min(draws.size(), pictures.size()); ++index) {
    DrawDetail detail = draws.detail(index);
    detail.after = decodePicture(pictures[index]);
    request_.onDraw(std::move(detail));
  }
  if (!driver_.settlesInFrame()) takePictures(frame);
}

void Pass::recordLayout(const Json& layout) {
  if (layout.is_null()) return;
  const auto devicePixels = [&](int index) {
    return static_cast<int>(
        std::floor(layout["box"][index].get<double>() * tab_.viewport().pixelRatio + 0.5));
  };
  recording_.canvas = {layout["width"], layout["height"]};
  recording_.presented = {devicePixels(0), devicePixels(1), devicePixels(2), devicePixels(3)};
}

void Pass::takePictures(int frame) {
  for (std::size_t index = 0; plan_.records && index < request_.pictures.size(); ++index) {
    if (request_.pictures[index].frame != frame) continue;
    if (request_.pictures[index].surface == Surface::Display) {
      request_.onPicture(index, driver_.displayPicture(tab_));
    } else if (const Json picture = tab_.evaluate("framegateProbe.canvasPicture()"); picture.is_string()) {
      request_.onPicture(index, decodePicture(picture.get<std::string>()));
    } else {
      throw Error(noDrawsMessage(tab_, fmt::format("frame {}", frame), 0));
    }
  }
}

void Pass::finishRecording() {
  const bool drew = std::ranges::any_of(drawCalls_, [](double draws) { return draws > 0; });
  if (!drew && !(driver_.mayDrawNothing() && recording_.canvas.width > 0)) {
    throw Error(noDrawsMessage(tab_, fmt::format("{} frames", scenario_.frames), loading_["drawCalls"]));
  }
  if (plan_.traces) storeFrameTrace(tab_, recording_);
  if (scenario_.coldStart) firstFrame_.coldShaderCache = true;
  builder_.setFirstFrame(firstFrame_);
  recording_.facts["loadingLinks"] = loading_["programLinks"];
  recording_.facts["loadingUploads"] = loading_["textureUploads"];
  storeFindings(tab_, recording_);
  storeRefusals(tab_.traffic(), recording_);
}

std::optional<int> Pass::firstDifference() const {
  const auto differs = std::ranges::mismatch(drawCalls_, recording_.metrics.at("drawCalls")).in1;
  if (differs == drawCalls_.end()) return std::nullopt;
  return static_cast<int>(differs - drawCalls_.begin()) + 1;
}

void leaveOutV8sObjects(PageDriver& driver, const Scenario& scenario, const RecordRequest& request,
                        AllocationLog& log, Recording& recording) {
  const std::vector<int> inDoubt = log.framesInDoubt();
  Tab* tab = inDoubt.empty() ? nullptr : driver.interpretingTab();
  if (tab == nullptr) return;
  AllocationLog lowered = log;
  PassPlan plan{.frames = inDoubt.back(), .records = false, .sampledFrames = inDoubt};
  plan.onSampled = [&](int frame, const FrameAllocations& allocations) {
    lowered.lowerTo(frame, allocations);
  };
  Pass pass(driver, *tab, scenario, request, std::move(plan), recording);
  pass.run();
  if (!pass.firstDifference()) log = std::move(lowered);  // Another game's figures say nothing of this one.
}

/// Only an allocation starts a collection, so one in a frame where the page made none was the probe's.
void dropProbesCollections(Recording& recording) {
  if (!recording.metrics.contains("collections")) return;
  const Series& bytes = recording.metrics.at("allocatedBytes");
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    if (bytes[index] == 0)
      recording.metrics["collections"][index] = recording.metrics["collectionMs"][index] = 0;
  }
}

}  // namespace

void recordPage(PageDriver& driver, const Scenario& scenario, const RecordRequest& request, bool measuresHeap,
                Recording& recording) {
  const bool isSingle = !measuresHeap || request.countersOnly;
  if (!measuresHeap || !isSingle) {
    Pass(driver, driver.tab(), scenario, request, {.frames = scenario.frames, .traces = measuresHeap},
         recording)
        .run();
  }
  if (!measuresHeap) return;

  AllocationLog log;
  PassPlan plan{.frames = scenario.frames, .records = isSingle, .estimates = driver.mayEstimate()};
  for (int frame = 1; frame <= scenario.frames; ++frame) plan.sampledFrames.push_back(frame);
  plan.onSampled = [&](int, const FrameAllocations& allocations) { log.add(allocations); };
  Pass pass(driver, driver.tab(), scenario, request, plan, recording);
  pass.run();
  const std::optional<int> differs = pass.firstDifference();
  if (differs) recording.observations.push_back({.kind = "runs-differ", .frame = *differs});
  if (!pass.hasSoundAllocations()) {
    log = {};
    plan.records = plan.estimates = false;
    Pass(driver, driver.tab(), scenario, request, plan, recording).run();
  }
  if (!differs) leaveOutV8sObjects(driver, scenario, request, log, recording);
  log.store(recording);
  dropProbesCollections(recording);
}

}  // namespace framegate

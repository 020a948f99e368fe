#include "harness/targets/web/pass.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "harness/targets/web/draw_log.hpp"
#include "harness/targets/web/frame_trace.hpp"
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

}  // namespace

Pass::Pass(const PageRun& run, Tab& tab, PassPlan plan)
    : driver_(run.driver),
      scenario_(run.scenario),
      request_(run.request),
      plan_(std::move(plan)),
      recording_(run.recording),
      builder_(recording_),
      clock_(scenario_.display.refreshHz, scenario_.display.jitterMs),
      input_(scenario_.input),
      tab_(tab),
      sampler_(tab, plan_.estimates, plan_.onSampled),
      originMs_(kStartMs),
      nowMs_(kStartMs) {}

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
  if (!plan_.rasterizes) tab_.evaluate("framegateProbe.stopRasterizing()");
  while (!tryFrame(1)) {
    if (nowMs_ > originMs_ + 1000 * kLongestLoadingSeconds) {
      throw Error(noDrawsMessage(tab_, fmt::format("{} s of virtual time", kLongestLoadingSeconds),
                                 loading_["drawCalls"]));
    }
  }
  for (int frame = 2; frame <= plan_.frames && !plan_.endsEarly(); ++frame) tryFrame(frame);
  tab_.settle();  // An error in the last frame counts too.
}

/// False if the game has not started yet, so that this was still loading.
bool Pass::tryFrame(int frame) {
  const bool isExplained = plan_.records && frame == request_.explainFrame && request_.onDraw;
  if (isExplained) tab_.evaluate("framegateProbe.sendPictures()");
  if (isSampled(frame)) sampler_.beginFrame();
  if (!driver_.settlesInFrame()) tab_.settle();
  driver_.beforeFrame(tab_, frame, clock_);
  if (hasContext_ && input_.playUntil(tab_, frame)) tab_.settle();
  nowMs_ = originMs_ + clock_.tick() * kStretch;
  const Json timing = tab_.evaluate(fmt::format("framegateProbe.frame({})", nowMs_));
  if (driver_.settlesInFrame()) {
    takePictures(frame);  // What was put off may clear the canvas.
    tab_.settle();
  }
  if (isSampled(frame)) sampler_.endFrame(plan_.records || !isSampled(frame + 1));

  const Json report = tab_.evaluate(plan_.records ? "framegateProbe.report(true)" : "framegateProbe.skim()");
  const double draws = report["metrics"]["drawCalls"];
  const bool isLooping = timing["animated"] == true && !report["layout"].is_null();
  if (frame == 1 && draws == 0 && !isLooping && !driver_.mayDrawNothing()) {
    addToLoading(report);
    if (isSampled(frame)) sampler_.dropFrame();
    return false;
  }
  if (frame > 1 && report.value("drewInWorker", false)) throw Error(otherDrawingWords(tab_));
  hasContext_ = true;
  drawCalls_.push_back(draws);
  if (isSampled(frame)) sampler_.keepFrame(frame, report["sites"]);
  if (plan_.records) recordFrame(frame, report, timing["wallMs"]);
  return true;
}

void Pass::addToLoading(const Json& report) {
  for (const char* name : {"drawCalls", "programLinks", "textureUploads"})
    loading_[name] += report["metrics"].value(name, 0.0);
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

bool Pass::readsBack() {
  return tab_.evaluate("framegateProbe.readsBack()");
}

bool Pass::isSampled(int frame) const {
  return std::ranges::binary_search(plan_.sampledFrames, frame);
}

}  // namespace framegate

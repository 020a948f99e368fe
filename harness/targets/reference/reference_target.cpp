#include "harness/targets/reference/reference_target.hpp"

#include <chrono>
#include <map>

#include "engine/core/uncounted.hpp"
#include "engine/gpu/device.hpp"
#include "engine/scene/node_error.hpp"
#include "harness/scene/setting_facts.hpp"
#include "harness/scene/symptoms.hpp"
#include "harness/scene/watcher.hpp"
#include "harness/targets/reference/call_site_log.hpp"
#include "harness/targets/reference/frame_recorder.hpp"

namespace framegate {
namespace {

DrawDetail toDrawDetail(ObservedDraw draw, const NodeLabels& labels) {
  DrawDetail detail{.reason = draw.reason,
                    .change = std::move(draw.change),
                    .call = std::move(draw.call),
                    .vertices = draw.vertices,
                    .offscreen = draw.offscreen,
                    .after = std::move(draw.after),
                    .maxImages = draw.maxImages,
                    .maxQuads = draw.maxQuads,
                    .alone = draw.alone,
                    .clip = draw.clip};
  for (std::size_t reason = 0; reason < draw.state.size(); ++reason) {
    if (!draw.state[reason].empty())
      detail.state.emplace(kBreakReasonNames[reason], std::move(draw.state[reason]));
  }
  for (ObservedDraw::Item& item : draw.items) {
    const Area& box = item.bounds;
    detail.items.push_back(
        {labels.describe(item.tag), std::move(item.image), {box.x, box.y, box.width, box.height}});
    if (!item.corners) continue;
    const Corners& at = *item.corners;
    detail.items.back().quads.push_back(
        {at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y, at[3].x, at[3].y});
  }
  return detail;
}

ByName<Value> factsOf(Application& app) {
  const MountedLayout& mounted = app.loop().layout();
  ByName<Value> facts = settingFacts(app.loop().settings());
  facts["scaleFactor"] = mounted.layout.factorX;
  facts["cropped"] = mounted.cropped;
  facts["grew"] = mounted.grew;
  facts["maxTextures"] = static_cast<double>(app.renderer().textureUnits());
  facts["hdrGranted"] = app.renderer().hdrGranted();
  facts["syncToDisplay"] = app.loop().pacer().syncToDisplay();
  return facts;
}

/// The expectation that asks for a watch, or else the scenario.
JsonValue sourceOf(const Watch& watch, const JsonValue& root) {
  for (const JsonValue& expectation : root.itemsOf("expect")) {
    const JsonValue divisor = expectation.find("dividedBy").value_or(expectation);
    for (const JsonValue& subject : {expectation, divisor}) {
      if (subject.stringOr("node") == watch.node && subject.stringOr("property") == watch.property)
        return subject;
    }
  }
  return root;
}

/// One scenario, from loading to its last frame.
class Run {
 public:
  Run(GpuContext& context, const AppSettings& settings, const Scenario& scenario,
      const RecordRequest& request, Recording& recording)
      : request_(request),
        recording_(recording),
        root_(scenario.document.root()),
        frames_(scenario.frames),
        app_(context, settings),
        spec_(readScene(scenario, app_.resources())),
        playback_(spec_, app_.loop(), scenario.display),
        recorder_(app_, playback_, recording, !request.countersOnly),
        symptoms_(playback_),
        callSites_(context.device().counters()) {
    for (const Watch& watch : request.watches) {
      const auto series = recording.watched.try_emplace(watch.node + "." + watch.property);
      if (!series.second) continue;
      try {
        watchers_.emplace_back(watcherFor(watch.node, watch.property, playback_), &series.first->second);
      } catch (const Error& error) {
        sourceOf(watch, root_).fail(error.what());
      }
    }
    for (std::size_t index = 0; index < request.pictures.size(); ++index) {
      picturesByFrame_.emplace(request.pictures[index].frame, index);
    }
  }

  /// Gives each error its place: a node, or failing that the frame.
  void play() {
    try {
      playFrames();
    } catch (const NodeError& error) {
      spec_.labels.labelOf(error.tag()).source.value().fail(error.what());
    } catch (const Error& error) {
      const std::string file = root_.file().string();
      if (std::string_view(error.what()).starts_with(file + ": ")) throw;
      fail("{}: {}: {}", file, frame_ == 0 ? "loading" : fmt::format("frame {}", frame_), error.what());
    }
  }

 private:
  void playFrames() {
    const double buildMs = load();
    while (frame_ < frames_) {
      if (++frame_ == 2 && request_.callSites) playback_.setListener(&callSites_);
      const FrameResult result = recorder_.runFrame(optionsForFrame());
      for (const auto& [watcher, series] : watchers_) series->push_back(watcher());
      symptoms_.afterFrame(result.update, result.render.gpu.programLinks > 0, frame_ == frames_);
      takePictures();
    }
    // Only now, since linking ahead would hide the stall of a first draw.
    app_.renderer().checkEffects();
    recorder_.finish(buildMs);
    recording_.facts = factsOf(app_);
    recording_.observations = playback_.log().take();
    if (request_.callSites) recording_.callSites = callSites_.busiest(recording_);
  }

  /// Returns how long building the scene took, without the links and uploads that it set off.
  double load() {
    if (spec_.preload) app_.preload();
    app_.renderer().takeStats();
    const auto start = std::chrono::steady_clock::now();
    std::chrono::steady_clock::duration drawing{};
    playback_.load([&] {
      const auto before = std::chrono::steady_clock::now();
      app_.warmUpDraw();
      drawing += std::chrono::steady_clock::now() - before;
    });
    const std::chrono::duration<double, std::milli> building =
        std::chrono::steady_clock::now() - start - drawing;
    const double linkMs = spec_.warmUpDraw ? 0 : app_.renderer().takeStats().gpu.linkMs;
    app_.finishLoading();
    return std::max(building.count() - linkMs, 0.0);
  }

  RenderOptions optionsForFrame() {
    if (frame_ != request_.explainFrame || !request_.onDraw) return {.rasterize = !request_.countersOnly};
    return {.onDraw = [this](ObservedDraw draw) {
      const Uncounted uncounted;
      request_.onDraw(toDrawDetail(std::move(draw), spec_.labels));
    }};
  }

  void takePictures() {
    const auto due = picturesByFrame_.equal_range(frame_);
    for (auto picture = due.first; picture != due.second; ++picture) {
      const bool canvas = request_.pictures[picture->second].surface == Surface::Canvas;
      request_.onPicture(picture->second, canvas ? app_.readCanvas() : app_.readDisplay());
    }
  }

  const RecordRequest& request_;
  Recording& recording_;
  JsonValue root_;
  int frames_;
  int frame_ = 0;  ///< 0 while loading.
  Application app_;
  SceneSpec spec_;
  Playback playback_;
  FrameRecorder recorder_;
  SymptomSearch symptoms_;
  CallSiteLog callSites_;
  std::vector<std::pair<Watcher, std::vector<Value>*>> watchers_;
  std::multimap<int, std::size_t> picturesByFrame_;
};

}  // namespace

void ReferenceTarget::record(const Scenario& scenario, const RecordRequest& request, Recording& recording) {
  const AppSettings settings = readAppSettings(scenario);
  if (!context_) context_ = std::make_unique<GpuContext>();
  recording.renderer = context_->rendererName();
  Run(*context_, settings, scenario, request, recording).play();
}

}  // namespace framegate

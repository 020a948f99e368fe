#include "harness/scene/symptoms.hpp"

#include <bit>
#include <glm/geometric.hpp>

#include "engine/content/made_image.hpp"

namespace framegate {
namespace {

constexpr float kNoticeableShear = 0.5F;
/// Linear sampling reads four texels, which stops being enough below half size.
constexpr float kSmallestSmoothScale = 0.5F;
constexpr int kIdleFramesWorthNoting = 3;
constexpr int kFramesAtRest = 3;

bool betweenPixels(glm::vec2 point) {
  return point != wholePixels(point);
}

bool moves(const Node& node) {
  return node.velocity != glm::dvec2(0, 0);
}

}  // namespace

SymptomSearch::SymptomSearch(Playback& playback)
    : playback_(playback),
      log_(playback.log()),
      presentedHeight_(playback.loop().layout().layout.presented.height) {
  log_.settings = playback.spec().app.render;
  log_.settings.textureFilter = log_.settings.chosenFilter();
}

void SymptomSearch::afterFrame(const FrameUpdate& update, bool linked, bool last) {
  if (linked && playback_.scene().warmedAhead()) log_.noteEvent("linked-ahead", {});
  stageEntries_ += update.stageStarted ? 1 : 0;
  stageFrames_ = update.stageStarted ? 1 : stageFrames_ + 1;
  if (update.idleRedraw) {
    ++idleFrames_;
    idleNode_ = *update.idleRedraw;
  }
  watchLayout();
  watchCamera(update.updates > 0, last);

  // Looking at every node is slow, so it happens ever more rarely: on a stage's frames 1, 2, 3, 5, 9, ...
  if (last || stageFrames_ == 1 || std::has_single_bit(static_cast<unsigned>(stageFrames_ - 1))) inspectAll();
  if (!last) return;
  if (idleFrames_ >= kIdleFramesWorthNoting) {
    log_.noteAbout(idleNode_, "idle-redraw", {{"frames", static_cast<double>(idleFrames_)}});
  }
  for (const auto& asset : playback_.spec().assets) asset.second->conclude(log_);
}

void SymptomSearch::watchLayout() {
  const MountedLayout& mounted = playback_.loop().layout();
  const DisplayLayout& layout = mounted.layout;
  const Mount& mount = playback_.spec().app.window.mount;
  const std::string_view measured = mount.scaleTarget                   ? "the scale target"
                                    : mount.parent == MountParent::Body ? "the window"
                                                                        : "the mount's parent";
  const double height = layout.presented.height;
  if (mounted.cropped) {
    log_.note("canvas-cropped",
              {{"canvasHeight", height}, {"visibleHeight", static_cast<double>(layout.display.height)}},
              measured);
  }
  if (mounted.grew)
    log_.note("canvas-grows", {{"from", static_cast<double>(presentedHeight_)}, {"to", height}}, measured);
  presentedHeight_ = layout.presented.height;
  log_.settings.canvas = layout.canvas;
  log_.upscale = height / layout.canvas.height;
}

void SymptomSearch::watchCamera(bool updated, bool last) {
  const glm::dvec2 position = playback_.scene().node(playback_.scene().mainCamera()).position;
  if (updated) cameraRestFrames_ = std::exchange(camera_, position) == position ? cameraRestFrames_ + 1 : 0;
  const bool rests = cameraRestFrames_ == kFramesAtRest || (last && cameraRestFrames_ > 0);
  if (rests && playback_.spec().app.scene.subPixel && log_.settings.textureFilter != TextureFilter::Nearest &&
      betweenPixels(position)) {
    log_.note("camera-between-pixels", {{"x", position.x}, {"y", position.y}}, kCameraName);
  }
}

void SymptomSearch::inspectAll() {
  Scene& scene = playback_.scene();
  const bool wholeWorld = playback_.spec().app.scene.physics == PhysicsMode::WholeWorld;
  int stopped = 0;
  NodeTag firstStopped = 0;
  scene.survey([&](const SurveyedNode& surveyed) {
    const Node& node = scene.node(surveyed.id);
    if (surveyed.drawn) return inspectDrawn(surveyed);
    if (surveyed.inView || !node.visible) return;
    if (node.floating) {
      log_.noteAbout(node.tag, "floating-offscreen", {{"x", node.position.x}, {"y", node.position.y}});
      return;
    }
    // One with a lifetime is meant to fly off and go.
    const bool runsOn = node.alwaysUpdate || (wholeWorld && node.body == Body::Dynamic);
    if (moves(node) && !runsOn && node.lifeMs == 0 && stopped++ == 0) firstStopped = node.tag;
  });
  if (stopped > 0 && !std::exchange(notedStopped_, true)) {
    log_.noteAbout(firstStopped, "stopped-offscreen", {{"nodes", static_cast<double>(stopped)}});
  }
  for (const auto& asset : playback_.spec().assets) asset.second->observe(log_);
}

void SymptomSearch::inspectDrawn(const SurveyedNode& surveyed) {
  const Node& node = playback_.scene().node(surveyed.id);
  const Placement& placement = surveyed.emission.placement;
  log_.lookAt(node.tag);
  const bool turned = node.transform.xAxis().y != 0;
  if (turned && node.transform.shear() > kNoticeableShear) log_.note("sheared-transform");

  if (node.look == Look::Content) {
    playback_.scene().object(surveyed.id).content->observe(surveyed.emission, log_);
    inspectMadeImage(surveyed.id);
  } else if (node.look != Look::Sprite) {
    return;
  }
  const TextureFilter filter = log_.settings.textureFilter;
  const bool inMotion = moves(node) || (cameraRestFrames_ == 0 && stageFrames_ > 1 && !node.floating);
  if (filter == TextureFilter::Nearest && surveyed.emission.subPixel && inMotion &&
      betweenPixels(placement.origin)) {
    log_.note("subpixel-nearest");
  }
  if (filter == TextureFilter::Linear) {
    const float scale = std::max(glm::length(placement.xAxis), glm::length(placement.yAxis));
    if (scale > 0 && scale < kSmallestSmoothScale) log_.note("minified-without-mipmaps", {{"scale", scale}});
  }
}

void SymptomSearch::inspectMadeImage(NodeId node) {
  const NodeObject& object = playback_.scene().object(node);
  const auto* made = dynamic_cast<const MadeImage*>(object.content.get());
  if (!made || stageFrames_ != 1) return;
  const auto first =
      firstMadeImage_.try_emplace(playback_.scene().node(node).tag, stageEntries_, object.instance).first;
  if (first->second.first != stageEntries_ && first->second.second != object.instance) {
    log_.note("rebuilt-texture", {{"bytes", static_cast<double>(made->bytes())}}, made->name());
  }
}

}  // namespace framegate

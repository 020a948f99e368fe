#include "engine/render/renderer.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/seeded_fault.hpp"
#include "engine/render/draw_describer.hpp"
#include "engine/render/frame_player.hpp"

namespace framegate {
namespace {

constexpr int kWebGpuTextureUnits = 8;
/// An item that is composited by itself takes a clear, a draw and a pass.
constexpr std::size_t kStepsPerItem = 3;
constexpr std::size_t kMostReservedSteps = 1 << 16;

Filter filterOf(const RenderSettings& settings) {
  switch (settings.chosenFilter()) {
    case TextureFilter::Linear: return Filter::Linear;
    case TextureFilter::LinearMipmap: return Filter::Trilinear;
    default:
      return settings.antiAlias && FRAMEGATE_FAULT("anti-alias-overrides-filter") ? Filter::Linear
                                                                                  : Filter::Nearest;
  }
}

/// Only nearest sampling can be made independent of where an image lies in its texture.
ImageCache::Storage storageOf(const RenderSettings& settings) {
  const Filter filter = filterOf(settings);
  if (filter == Filter::Trilinear) return ImageCache::Storage::Mipmapped;
  return filter == Filter::Nearest && settings.fastPaths ? ImageCache::Storage::Pages
                                                         : ImageCache::Storage::Separate;
}

int unitsOf(const RenderSettings& settings, const Device& device) {
  const int profile = settings.profile == Profile::WebGpu ? kWebGpuTextureUnits : kMaxTextureUnits;
  return std::clamp(settings.maxTextures.value_or(profile), 1, std::min(profile, device.textureUnits()));
}

}  // namespace

struct Renderer::Parts {
  Parts(Device& gpu, const RenderSettings& chosen) : device(gpu), settings(chosen) {}

  DrawDescriber describer() const { return {planner.last(), limits, images, programs}; }
  ReadyFrame frame(const DrawList& list) const { return {list, planner.last(), encoder.last()}; }

  Device& device;
  RenderSettings settings;
  BatchLimits limits{unitsOf(settings, device), std::clamp(settings.batchQuads, 1, kMaxBatchQuads)};
  bool hdr = settings.hdr && device.hasHalfFloatTargets();
  ImageCache images{device, storageOf(settings)};
  ProgramCache programs{device, filterOf(settings), limits.textureUnits};
  Surfaces surfaces{device, images, checkedTextureSize(settings.canvas, "the canvas"), settings.antiAlias,
                    hdr};
  Planner planner{limits};
  FrameEncoder encoder{images, programs, surfaces, filterOf(settings), settings.fastPaths};
  MeshPass meshes{device};
  FramePlayer player{device, surfaces, programs, meshes, settings.background};
  FrameStats stats;
  bool stale = false;  ///< The last list was not rasterized.
};

Renderer::Renderer(GpuContext& context, const RenderSettings& settings)
    : parts_(std::make_unique<Parts>(context.device(), settings)) {
  parts_->device.setRasterizing(true);
  parts_->surfaces.canvas().clear(settings.background);
  parts_->device.counters() = {};
}

Renderer::~Renderer() = default;

ImageId Renderer::addImage(std::shared_ptr<const Image> image, std::string name) {
  return parts_->images.add(std::move(image), std::move(name));
}

void Renderer::imageChanged(ImageId image) {
  parts_->images.markChanged(image);
}

ImageId Renderer::addTargetImage(Size size, std::string name) {
  return parts_->images.addTarget(size, std::move(name));
}

void Renderer::removeImage(ImageId image) {
  parts_->images.remove(image);
}

EffectId Renderer::addEffect(std::string source, std::string name, std::string origin) {
  return parts_->programs.addEffect(std::move(source), std::move(name), std::move(origin));
}

void Renderer::unloadEffect(EffectId effect) {
  parts_->programs.unloadEffect(effect);
}

void Renderer::checkEffects() {
  parts_->programs.checkEffects();
}

void Renderer::prewarm() {
  parts_->programs.prewarm();
}

void Renderer::warm(DrawList::Kind kind, const Paint& paint, GroupKind group) {
  ProgramCache& programs = parts_->programs;
  const Size canvas = parts_->settings.canvas;
  const bool advanced = isAdvanced(paint.blend);
  if (kind == DrawList::Kind::BeginGroup || needsGroup(kind, paint.blend, paint.effects.size())) {
    const auto role = group == GroupKind::Camera ? SurfaceId::Role::CameraPair : SurfaceId::Role::NodePair;
    parts_->surfaces.get({.role = role, .size = canvas});
  }
  if (advanced) parts_->surfaces.backdrop(canvas);
  for (std::size_t i = 0; i < paint.effects.size(); ++i) {
    programs.custom(paint.effects[i], i + 1 == paint.effects.size() ? paint.blend : BlendMode::Normal);
  }
  if (advanced && paint.effects.empty()) programs.custom(EffectId::None, paint.blend);

  const bool builtIn = paint.effects.size() > 1 || (paint.effects.empty() && !advanced);
  if (!builtIn || kind == DrawList::Kind::Mesh) return;
  if (kind == DrawList::Kind::Shape) {
    programs.shapes();
  } else {
    programs.sprites({});
  }
}

void Renderer::warm(const MeshItem& mesh) {
  parts_->meshes.warm(mesh);
}

void Renderer::reserve(std::size_t items) {
  const std::size_t draws = std::min(items * kStepsPerItem, kMostReservedSteps);
  parts_->planner.reserve(items, draws);
  parts_->encoder.reserve(items, draws);
}

void Renderer::resize(Size canvas) {
  if (canvas == parts_->settings.canvas) return;
  parts_->surfaces.resize(checkedTextureSize(canvas, "the canvas"));
  parts_->surfaces.canvas().clear(parts_->settings.background);
  parts_->settings.canvas = canvas;
  parts_->stale = false;
}

void Renderer::render(const DrawList& list, const RenderOptions& options) {
  Parts& parts = *parts_;
  const Size canvas = parts.settings.canvas;
  parts.stale = false;
  parts.images.collect();
  parts.programs.collect();
  const Plan& plan = parts.planner.plan(list, canvas);
  const EncodedFrame& encoded = parts.encoder.encode(list, plan);
  parts.player.upload(encoded);

  const bool rasterize = options.rasterize || options.onDraw;
  std::function<void(std::size_t)> observe;
  if (options.onDraw) {
    observe = [&, verticesBefore = parts.device.counters().vertices](std::size_t index) mutable {
      const SurfaceId& target = plan.steps[index].state.target;
      ObservedDraw draw = parts.describer().describe(list, index);
      const std::int64_t vertices = parts.device.counters().vertices;
      draw.vertices = vertices - std::exchange(verticesBefore, vertices);
      draw.after = draw.offscreen ? parts.surfaces.get(target).read(false) : readCanvas();
      options.onDraw(std::move(draw));
    };
  }
  parts.player.play(parts.frame(list), rasterize, observe);
  parts.stale = !rasterize;

  for (const Step& step : plan.steps) {
    if (step.reason) ++parts.stats.breaks[static_cast<std::size_t>(*step.reason)];
  }
  parts.stats.overdraw += encoded.coveredPixels / (static_cast<double>(canvas.width) * canvas.height);
}

void Renderer::repaint(const DrawList& list) {
  if (!std::exchange(parts_->stale, false)) return;
  const GpuCounters counted = parts_->device.counters();
  parts_->player.play(parts_->frame(list), true, {});
  parts_->device.counters() = counted;
}

void Renderer::finish() {
  parts_->device.finish();
}

Image Renderer::readCanvas() {
  return parts_->surfaces.canvas().read(parts_->settings.background.a == 255);
}

FrameStats Renderer::takeStats() {
  FrameStats stats = std::exchange(parts_->stats, {});
  stats.gpu = std::exchange(parts_->device.counters(), {});
  stats.renderTargets = parts_->surfaces.count() + parts_->images.targetCount();
  stats.renderTargetBytes = parts_->surfaces.bytes() + parts_->images.targetBytes();
  stats.textureBytes = parts_->images.textureBytes();
  stats.programs = parts_->programs.count() + parts_->meshes.programs();
  return stats;
}

std::optional<FirstBreak> Renderer::firstBreak(BreakReason reason) const {
  return parts_->describer().firstBreak(reason);
}

const RenderSettings& Renderer::settings() const {
  return parts_->settings;
}

int Renderer::textureUnits() const {
  return parts_->limits.textureUnits;
}

bool Renderer::hasGpuTiles() const {
  return parts_->settings.profile != Profile::Canvas;
}

bool Renderer::hdrGranted() const {
  return parts_->hdr;
}

}  // namespace framegate

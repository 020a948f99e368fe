#include "engine/render/frame_player.hpp"

#include <algorithm>

#include "engine/core/seeded_fault.hpp"

namespace framegate {
namespace {

constexpr std::size_t kUsualSurfaces = 64;

BlendState blendStateOf(const BatchState& state) {
  using enum BlendFactor;
  switch (state.blend) {
    case BlendMode::Additive:
      // Light adds no coverage to a bake, so it still adds to whatever the bake is later drawn over.
      if (state.target.role == SurfaceId::Role::Bake) return {One, One, Zero, One};
      return {One, One};
    case BlendMode::Multiply:
      return {DestinationColor, FRAMEGATE_FAULT("multiply-ignores-alpha") ? Zero : OneMinusSourceAlpha};
    case BlendMode::Screen: return {One, OneMinusSourceColor};
    case BlendMode::Exclusion: return {OneMinusDestinationColor, OneMinusSourceColor};
    default: return {};
  }
}

bool bakes(const Plan& plan) {
  return std::ranges::any_of(
      plan.steps, [](const Step& step) { return step.state.target.role == SurfaceId::Role::Bake; });
}

}  // namespace

FramePlayer::FramePlayer(Device& device, Surfaces& surfaces, const ProgramCache& programs, MeshPass& meshes,
                         Color background)
    : device_(device),
      surfaces_(surfaces),
      programs_(programs),
      meshes_(meshes),
      background_(background),
      vertices_(device) {
  describeSpriteVertex(vertexArray_, vertices_);
  depthsInUse_.reserve(kUsualSurfaces);
}

void FramePlayer::upload(const EncodedFrame& frame) {
  if (frame.vertexCount > 0)
    vertices_.upload(std::as_bytes(std::span(frame.vertices).first(frame.vertexCount)));
}

void FramePlayer::play(const ReadyFrame& frame, bool rasterize,
                       const std::function<void(std::size_t)>& afterDraw) {
  // Later frames show what this one bakes.
  rasterize = rasterize || bakes(frame.plan);
  device_.setRasterizing(rasterize);
  surfaces_.canvas().clear(background_);
  depthsInUse_.clear();
  bool canvasIsBlank = true;
  for (std::size_t index = 0; index < frame.plan.steps.size(); ++index) {
    const Step& step = frame.plan.steps[index];
    const EncodedStep& encoded = frame.encoded.steps[index];
    if (!step.draws()) {
      if (rasterize) prepareSurface(step, canvasIsBlank);
      continue;
    }
    if (rasterize && step.kind == Step::Kind::Pass) surfaces_.get(step.source).resolve();
    if (rasterize && isAdvanced(step.state.blend)) {
      surfaces_.get(step.state.target).copyTo(surfaces_.backdrop(step.state.target.size), encoded.backdrop);
    }
    const auto textures = frame.encoded.texturesOf(encoded);
    setState(step, textures);
    if (encoded.program) {
      drawVertices(step, encoded, textures);
    } else {
      drawMesh(frame.list, step);
    }
    canvasIsBlank = canvasIsBlank && step.state.target.role != SurfaceId::Role::Canvas;
    if (afterDraw) afterDraw(index);
  }
  device_.setRasterizing(true);
  device_.throwIfFailed();
}

void FramePlayer::prepareSurface(const Step& step, bool canvasIsBlank) {
  const RenderTarget& target = surfaces_.get(step.state.target);
  forgetDepth(step.state.target);
  if (step.kind == Step::Kind::Clear) {
    target.clear(kTransparent);
  } else if (canvasIsBlank && step.source.role == SurfaceId::Role::Canvas) {
    target.clear(background_);
  } else {
    surfaces_.get(step.source).copyTo(target, target.whole());
  }
}

void FramePlayer::setState(const Step& step, std::span<const BoundTexture> textures) {
  const BatchState& state = step.state;
  surfaces_.get(state.target).bind(state.clip);
  // Spare samplers repeat the first texture: llvmpipe compiles again for each new mix of sampler states.
  const int samplers = programs_.samplersFor(static_cast<int>(textures.size()));
  for (int unit = 0; unit < samplers; ++unit) {
    const BoundTexture& bound = textures[unit < std::ssize(textures) ? unit : 0];
    device_.bindTexture(unit, bound.texture, bound.sampling);
  }
  if (isAdvanced(state.blend)) {
    device_.bindTexture(ProgramCache::kBackdropUnit, surfaces_.backdrop(state.target.size).texture(), {});
    device_.disableBlend();
  } else {
    device_.setBlend(blendStateOf(state));
  }
}

void FramePlayer::drawVertices(const Step& step, const EncodedStep& encoded,
                               std::span<const BoundTexture> textures) {
  std::array<glm::vec2, kMaxTextureUnits> texelSizes;
  for (std::size_t unit = 0; unit < textures.size(); ++unit) {
    const Size size = textures[unit].texture.size;
    texelSizes[unit] = 1.0F / glm::vec2(size.width, size.height);
  }
  encoded.program->use();
  const glm::ivec2 centre(step.state.target.size.width / 2, step.state.target.size.height / 2);
  encoded.program->set("uCentre", glm::vec2(centre));
  device_.setViewport(
      {centre.x - kViewportReach, centre.y - kViewportReach, 2 * kViewportReach, 2 * kViewportReach});
  encoded.program->set("uTexelSize", std::span<const glm::vec2>(texelSizes).first(textures.size()));
  device_.setDepth(Depth::Off);
  device_.setCull(Cull::None);
  vertexArray_.bind();
  device_.draw(step.state.batcher == Batcher::Primitives ? Primitive::Triangles : Primitive::Quads,
               encoded.firstVertex, static_cast<int>(step.vertices));
}

void FramePlayer::forgetDepth(const SurfaceId& surface) {
  std::erase_if(depthsInUse_, [&](const DepthInUse& depth) { return depth.surface == surface; });
}

void FramePlayer::drawMesh(const DrawList& list, const Step& step) {
  const SurfaceId& surface = step.state.target;
  const DrawList::Command& command = list.commands()[step.firstCommand];
  const DepthInUse depth{surface, DrawList::viewOf(command)};
  const RenderTarget& target = surfaces_.get(surface);
  if (!std::ranges::contains(depthsInUse_, depth)) {
    forgetDepth(surface);
    depthsInUse_.push_back(depth);
    target.clearDepth();
    target.bind(step.state.clip);
  }
  meshes_.draw(list.meshOf(command), command.color, surface.size);
}

}  // namespace framegate

#include "engine/render/frame_encoder.hpp"

#include "engine/batch/coverage.hpp"
#include "engine/batch/mesh_draw.hpp"
#include "engine/core/seeded_fault.hpp"
#include "engine/render/quad_sampling.hpp"

namespace framegate {
namespace {

/// llvmpipe steps through a texture in 16.16 fixed point, which holds well past this magnification.
constexpr int kLargestAlignedScale = 32;
constexpr std::size_t kTriangleVertices = 3;

bool isCustom(const BatchState& state) {
  return state.effect != EffectId::None || isAdvanced(state.blend);
}

int wrap(int value, int length) {
  return (value % length + length) % length;
}

}  // namespace

FrameEncoder::FrameEncoder(ImageCache& images, ProgramCache& programs, Surfaces& surfaces, Filter filter,
                           bool fastPaths)
    : images_(images), programs_(programs), surfaces_(surfaces), filter_(filter), fastPaths_(fastPaths) {}

void FrameEncoder::reserve(std::size_t items, std::size_t draws) {
  frame_.steps.reserve(draws);
  frame_.textures.reserve(draws + kMaxTextureUnits);
  frame_.vertices.reserve(items * kRectangleVertices);
}

const EncodedFrame& FrameEncoder::encode(const DrawList& list, const Plan& plan) {
  frame_.steps.clear();
  frame_.textures.clear();
  frame_.vertexCount = 0;
  frame_.coveredPixels = 0;
  std::size_t vertices = 0;
  for (const Step& step : plan.steps) vertices += step.vertices;
  if (vertices > frame_.vertices.size()) frame_.vertices.resize(vertices);

  for (const Step& step : plan.steps) {
    surfaces_.get(step.state.target).setDepth(list.hasMeshes());
    EncodedStep encoded{.firstVertex = static_cast<int>(frame_.vertexCount),
                        .firstTexture = frame_.textures.size()};
    if (step.kind == Step::Kind::Pass) {
      encodePass(step, encoded);
    } else if (step.kind == Step::Kind::Batch) {
      switch (step.state.batcher) {
        case Batcher::Primitives: encodeShapes(list, step, encoded); break;
        case Batcher::Meshes: encodeMesh(list, plan, step, encoded); break;
        default: encodeQuads(list, plan, step, encoded);
      }
    }
    if (isAdvanced(step.state.blend)) {
      surfaces_.backdrop(step.state.target.size);
      encoded.backdrop = touchedBy(step, encoded);
    }
    frame_.steps.push_back(encoded);
  }
  return frame_;
}

std::uint16_t FrameEncoder::bind(const BoundTexture& texture, EncodedStep& encoded) {
  const auto bound = frame_.texturesOf(encoded);
  for (std::size_t unit = 0; unit < bound.size(); ++unit) {
    if (bound[unit].texture == texture.texture && bound[unit].sampling.repeat == texture.sampling.repeat) {
      return static_cast<std::uint16_t>(unit);
    }
  }
  frame_.textures.push_back(texture);
  return static_cast<std::uint16_t>(encoded.textureCount++);
}

std::span<const FrameEncoder::Source> FrameEncoder::bindImages(std::span<const PooledImage> images,
                                                               bool alone, EncodedStep& encoded) {
  for (std::size_t i = 0; i < images.size(); ++i) {
    const Residence residence = images_.reside(images[i].image, alone || images[i].repeat);
    const Filter filter = filter_ == Filter::Trilinear && !residence.mipmapped ? Filter::Linear : filter_;
    sources_[i] = {residence, bind({residence.texture, {filter, images[i].repeat}}, encoded)};
  }
  return std::span(sources_).first(images.size());
}

inline void FrameEncoder::writeQuad(const DrawList::PlacedQuad& quad, Color color, const Source& source,
                                    glm::vec2 shift) {
  const Residence& residence = source.residence;
  PixelRect frame{quad.source.x + residence.x, quad.source.y + residence.y, quad.source.width,
                  quad.source.height};
  if (quad.repeat) {
    frame = {wrap(frame.x, residence.texture.size.width), wrap(frame.y, residence.texture.size.height), 0, 0};
  } else if (residence.mipmapped && FRAMEGATE_FAULT("no-frame-clamp")) {
    frame.width = 0;
  }
  const auto narrow = [](auto value) { return static_cast<std::uint16_t>(value); };
  const std::array packedFrame{narrow(frame.x), narrow(frame.y), narrow(frame.width), narrow(frame.height)};
  const auto level = residence.mipmapped ? std::lround(mipmapLevelOf(quad) * SpriteVertex::kLevelSteps) : 0;
  const Corners texels = texelsOf(quad);
  SpriteVertex* vertex = &frame_.vertices[frame_.vertexCount];
  for (std::size_t i = 0; i < kQuadVertices; ++i) {
    vertex[i] = {quad.corners[i], texels[i] + shift, color, packedFrame, source.unit, narrow(level)};
  }
  frame_.vertexCount += kQuadVertices;
}

void FrameEncoder::encodeQuads(const DrawList& list, const Plan& plan, const Step& step,
                               EncodedStep& encoded) {
  // An effect is given coordinates in its image, and may sample it anywhere.
  const auto sources = bindImages(plan.imagesOf(step), step.state.effect != EffectId::None, encoded);
  // Linear sampling gives what nearest does only at full size.
  const int largestScale = filter_ == Filter::Nearest ? kLargestAlignedScale : 1;
  SpriteNeeds needs{encoded.textureCount, fastPaths_ && encoded.textureCount == 1 && !isCustom(step.state),
                    false};
  double covered = 0;
  for (std::uint32_t index = step.firstCommand; index < step.endCommand; ++index) {
    const DrawList::Command& command = list.commands()[index];
    if (!command.draws()) continue;
    const DrawList::PlacedQuad& quad = list.quadOf(command);
    glm::vec2 shift(0, 0);
    if (const auto pixels = alignedPixelsOf(quad, largestScale)) {
      const PixelRect shown = intersect(*pixels, step.state.clip);
      covered += shown.width * shown.height;
    } else {
      needs.aligned = false;
      covered += coveredArea(quad.corners, step.state.clip);
      if (filter_ == Filter::Nearest) shift = tieBreakOf(quad);
    }
    needs.tinted = needs.tinted || command.color != kWhite;
    writeQuad(quad, command.color, sources[plan.poolIndex[index]], shift);
  }
  frame_.coveredPixels += covered;
  if (needs.aligned) frame_.textures.back().sampling.filter = Filter::Nearest;
  chooseProgram(step.state, needs, encoded);
}

void FrameEncoder::encodeShapes(const DrawList& list, const Step& step, EncodedStep& encoded) {
  const glm::vec2 surface(step.state.target.size.width, step.state.target.size.height);
  for (const DrawList::Command& command :
       list.commands().subspan(step.firstCommand, step.endCommand - step.firstCommand)) {
    if (!command.draws()) continue;
    const auto points = list.trianglesOf(command);
    // Its texture is one white texel, so an effect's `uv` runs from 0 to 1 across the surface.
    for (const glm::vec2 point : points) {
      frame_.vertices[frame_.vertexCount++] = {point, point / surface, command.color, {0, 0, 1, 1}, 0, 0};
    }
    for (std::size_t i = 0; i < points.size(); i += kTriangleVertices) {
      frame_.coveredPixels += coveredArea(points.subspan(i, kTriangleVertices), step.state.clip);
    }
  }
  bind({images_.white()}, encoded);
  encoded.program =
      isCustom(step.state) ? &programs_.custom(step.state.effect, step.state.blend) : &programs_.shapes();
}

void FrameEncoder::encodeMesh(const DrawList& list, const Plan& plan, const Step& step,
                              EncodedStep& encoded) {
  const MeshItem& mesh = list.meshOf(list.commands()[step.firstCommand]);
  frame_.coveredPixels += coveredArea(cornersOf(mesh.draw->bounds, mesh.placement), step.state.clip);
  if (bindImages(plan.imagesOf(step), true, encoded).empty()) bind({images_.white()}, encoded);
  frame_.textures.back().sampling.repeat = true;
}

void FrameEncoder::encodePass(const Step& step, EncodedStep& encoded) {
  const PixelRect& clip = step.state.clip;
  const glm::vec2 low(clip.x, clip.y);
  const glm::vec2 high(clip.x + clip.width, clip.y + clip.height);
  const TextureView texture = surfaces_.get(step.source).texture();
  bind({texture, {filter_ == Filter::Nearest ? Filter::Nearest : Filter::Linear}}, encoded);
  writeQuad({{low, {high.x, low.y}, high, {low.x, high.y}}, clip}, step.color, {{texture}}, {0, 0});
  frame_.coveredPixels += static_cast<double>(clip.width) * clip.height;
  chooseProgram(step.state, {}, encoded);
}

void FrameEncoder::chooseProgram(const BatchState& state, SpriteNeeds needs, EncodedStep& encoded) {
  encoded.program =
      isCustom(state) ? &programs_.custom(state.effect, state.blend) : &programs_.sprites(needs);
}

PixelRect FrameEncoder::touchedBy(const Step& step, const EncodedStep& encoded) const {
  Bounds bounds = Bounds::nothing();
  for (const SpriteVertex& vertex : std::span(frame_.vertices).subspan(encoded.firstVertex, step.vertices)) {
    bounds.include(vertex.position);
  }
  return touchedPixels(bounds, step.state.clip);
}

}  // namespace framegate

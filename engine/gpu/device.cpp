#include "engine/gpu/device.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/gpu/gl.hpp"

namespace framegate {
namespace {

GLenum toGl(BlendFactor factor) {
  constexpr std::array<GLenum, 6> kFactors{
      GL_ZERO, GL_ONE, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA};
  return kFactors[static_cast<int>(factor)];
}

void setEnabled(GLenum capability, bool enabled) {
  enabled ? glEnable(capability) : glDisable(capability);
}

GlObject makeSampler(Filter filter, GLint wrap) {
  constexpr std::array<GLint, 3> kMinifiers{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  GlObject sampler(GlObject::Kind::Sampler);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, kMinifiers[static_cast<int>(filter)]);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER,
                      filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, wrap);
  glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, wrap);
  return sampler;
}

}  // namespace

Device::Device() {
  const DriverScope driver;
  glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &textureUnits_);
  glDisable(GL_DITHER);
  glDepthFunc(GL_LEQUAL);
  for (const Filter filter : {Filter::Nearest, Filter::Linear, Filter::Trilinear}) {
    samplers_[static_cast<int>(filter)] = {makeSampler(filter, GL_CLAMP_TO_EDGE),
                                           makeSampler(filter, GL_REPEAT)};
  }
}

bool Device::hasHalfFloatTargets() const {
  const DriverScope driver;
  const GlObject renderbuffer(GlObject::Kind::Renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA16F, 1, 1);
  GLint redBits = 0;
  glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_RED_SIZE, &redBits);
  return redBits >= 16;
}

void Device::setViewport(const PixelRect& viewport) {
  const DriverScope driver;
  glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
}

void Device::setBlend(const BlendState& blend) {
  const DriverScope driver;
  glEnable(GL_BLEND);
  glBlendFuncSeparate(toGl(blend.source), toGl(blend.destination), toGl(blend.sourceAlpha),
                      toGl(blend.destinationAlpha));
}

void Device::disableBlend() {
  const DriverScope driver;
  glDisable(GL_BLEND);
}

void Device::setDepth(Depth depth) {
  const DriverScope driver;
  setEnabled(GL_DEPTH_TEST, depth != Depth::Off);
  glDepthMask(depth == Depth::TestAndWrite);
}

void Device::setCull(Cull cull) {
  const DriverScope driver;
  setEnabled(GL_CULL_FACE, cull != Cull::None);
  // GL's front faces turn counter-clockwise with y up, which is clockwise in a picture whose row 0 is the
  // top.
  glCullFace(cull == Cull::Clockwise ? GL_FRONT : GL_BACK);
}

void Device::setRasterizing(bool rasterizing) {
  const DriverScope driver;
  setEnabled(GL_RASTERIZER_DISCARD, !rasterizing);
}

void Device::bindTexture(int unit, TextureView texture, Sampling sampling) {
  const DriverScope driver;
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture.name);
  glBindSampler(unit, samplers_[static_cast<int>(sampling.filter)][sampling.repeat].name());
}

void Device::draw(Primitive primitive, int firstVertex, int vertices) {
  const DriverScope driver;
  glDrawArrays(primitive == Primitive::Quads ? GL_QUADS : GL_TRIANGLES, firstVertex, vertices);
  ++counters_.drawCalls;
  counters_.vertices += vertices;
  if (primitive == Primitive::Quads) counters_.quads += vertices / 4;
}

void Device::drawIndexed(int indices, int instances) {
  const DriverScope driver;
  const int copies = std::max(instances, 1);
  glDrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_INT, nullptr, copies);
  ++counters_.drawCalls;
  counters_.vertices += std::int64_t{indices} * copies;
  counters_.instances += instances;
}

void Device::finish() {
  const DriverScope driver;
  glFinish();
}

void Device::throwIfFailed() {
  const DriverScope driver;
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) fail("OpenGL ran out of memory");
  if (error != GL_NO_ERROR) fail("OpenGL reported error {:#x}", error);
}

std::shared_ptr<const Program> Device::sharedProgram(const ProgramSource& source) {
  auto& program = sharedPrograms_[fmt::format("{}{}{}", source.defines, source.vertex, source.fragment)];
  if (!program) program = std::make_shared<const Program>(*this, source);
  return program;
}

}  // namespace framegate

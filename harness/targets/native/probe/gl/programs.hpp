#pragma once

#include <map>
#include <optional>
#include <span>

#include "harness/targets/native/probe/gl/buffers.hpp"

namespace framegate::probe {

struct Uniform {
  const char* label = "";
  std::uint64_t digest = 0;  ///< The sum of its values' terms, so that a write updates only its own.
  std::uint32_t first = 0;   ///< In Program::values.
  std::uint32_t components = 1;
  std::uint32_t elements = 1;
  bool isBoolean = false;
  bool isSampler = false;
};

/// One element of a sampler uniform. A program's only sampler goes unnamed.
struct Sampler {
  void setName(const std::string& name) {
    label = intern(name);
    samplingLabel = intern(name + " sampling");
  }

  const char* label = "";
  const char* samplingLabel = "sampling";
  std::size_t target = 0;  ///< In kTextureTargets.
  std::size_t value = 0;   ///< In Program::values: its unit.
};

struct UniformBlock {
  const char* label = "";
  GLuint binding = 0;
  GLint bytes = 0;
};

/// What a linked program reads, and the values of its uniforms.
struct Program {
  struct Location {
    std::uint32_t uniform = 0;
    std::uint32_t element = 0;
  };

  /// Asks the driver.
  static Program reflect(const Context& context, GLuint name);

  /// What the value at `position` adds to a digest.
  static std::uint64_t termOf(std::size_t position, double value) {
    return mix(0, mix(0, std::bit_cast<std::uint64_t>(value), position), 0);
  }

  std::uint64_t digest = 0;         ///< The sum of those of the uniforms that are no samplers.
  bool readsFixedUniforms = false;  ///< Such as gl_ModelViewMatrix.
  bool readsFixedColor = false;
  GLuint name = 0;
  int link = 0;  ///< Tells a program from an earlier one of the same name.
  std::vector<double> values;
  std::vector<Uniform> uniforms;
  std::vector<std::optional<Location>> locations;
  std::vector<Sampler> samplers;
  std::vector<UniformBlock> blocks;
  std::vector<std::pair<GLuint, const char*>> attributes;  ///< Location and label.
};

struct Pipeline {
  std::map<GLbitfield, GLuint> stages;
  GLuint active = 0;
};

struct ProgramState {
  GLuint used = 0;
  GLuint boundPipeline = 0;
  std::map<GLuint, Pipeline> pipelines;
  std::vector<Program*> drawing;  ///< What drawingPrograms last found,
  std::uint64_t drawingAsOf = 0;  ///< and when.
};

/// Grows whenever any context's programs may have become others.
inline constinit std::uint64_t programChanges = 1;

Program& programNamed(Context& context, GLuint name);
void findDrawingPrograms(Context& context);

void addShaderFacts(Context& context, Facts& facts);
void addUniformFacts(Context& context, const Draw& draw, Facts& facts);

}  // namespace framegate::probe

#pragma once

#include <map>
#include <span>

#include "harness/targets/native/probe/gl/buffers.hpp"

namespace framegate::probe {

/// Any but a sampler.
struct Uniform {
  const char* label = "";
  std::size_t first = 0;  ///< In Program::values.
  std::size_t count = 0;
  std::uint64_t digest = 0;  ///< The sum of its values' terms, so that a write updates only its own.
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
  /// All that a write needs, in one place.
  struct Location {
    std::uint32_t first = 0;  ///< In `values`.
    std::uint32_t room =
        0;  ///< How many values there are from there to the uniform's end. 0 if it is unused.
    std::uint32_t uniform = 0;  ///< Unless it is a sampler.
    std::uint8_t components = 1;
    bool isBoolean = false;
    bool isSampler = false;
  };

  /// Asks the driver.
  static Program reflect(const Context& context, GLuint name);

  /// What the value at `position` adds to a digest.
  static std::uint64_t termOf(std::size_t position, double value) {
    return mix(0, mix(0, std::bit_cast<std::uint64_t>(value), position), 0);
  }

  std::uint64_t digest = 0;  ///< The sum of those of `uniforms`.
  std::vector<Location> locations;
  std::vector<double> values;
  std::uint64_t attributesRead = 0;  ///< A bit for each location in `attributes`.
  bool readsFixedUniforms = false;   ///< Such as gl_ModelViewMatrix.
  bool readsFixedColor = false;
  std::vector<UniformBlock> blocks;
  std::vector<Sampler> samplers;
  std::vector<Uniform> uniforms;
  std::vector<std::pair<GLuint, const char*>> attributes;  ///< Location and label.
  GLuint name = 0;
  int link = 0;  ///< Tells a program from an earlier one of the same name.
};

struct Pipeline {
  std::map<GLbitfield, GLuint> stages;
  GLuint active = 0;
};

struct ProgramState {
  static constexpr std::size_t kStages = 5;

  std::uint64_t drawingAsOf = 0;  ///< When findDrawingPrograms last filled these two.
  std::size_t drawingCount = 0;
  std::array<Program*, kStages> drawing{};
  GLuint used = 0;
  GLuint boundPipeline = 0;
  std::map<GLuint, Pipeline> pipelines;
};

/// Grows whenever any context's programs may have become others.
inline constinit std::uint64_t programChanges = 1;

Program& programNamed(Context& context, GLuint name);
void findDrawingPrograms(Context& context);

void addShaderFacts(Context& context, Facts& facts);
void addUniformFacts(Context& context, const Draw& draw, Facts& facts);

}  // namespace framegate::probe

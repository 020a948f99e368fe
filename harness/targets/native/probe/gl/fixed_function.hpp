#pragma once

#include <optional>

#include "harness/targets/native/probe/gl/settings.hpp"
#include "harness/targets/native/probe/gl/textures.hpp"

namespace framegate::probe {

/// The state of GL 1.x that shaders replaced, apart from its matrices.
struct FixedFunctionState {
  /// Lights, materials, fog and texture environments: large and seldom changed, so read from the driver.
  struct Parameters {
    Facts uniforms;
    Facts other;
  };

  struct SavedAttributes {
    GLbitfield groups = 0;
    Settings settings;
    TextureState textures;
    GLenum matrixMode = GL_MODELVIEW;
  };

  bool hasEnvironments = false;          ///< Whether the game has ever set a texture environment.
  std::optional<Parameters> parameters;  ///< Absent when they must be read again.
  std::vector<SavedAttributes> saved;
};

void forgetFixedFunctionParameters(Context& context);

void addFixedFunctionUniforms(Context& context, Facts& facts);
/// What selects the fixed-function pipeline's behaviour, for a draw without a program.
void addFixedFunctionModes(Context& context, Facts& facts);

}  // namespace framegate::probe

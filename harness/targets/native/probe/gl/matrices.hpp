#pragma once

#include <glm/mat4x4.hpp>

#include "harness/targets/native/probe/gl/textures.hpp"

namespace framegate::probe {

/// The matrix stacks of GL 1.x.
struct MatrixState {
  struct Matrix {
    glm::mat4 value{1};
    std::uint64_t digest = 0;  ///< 0 until a draw needs it.
  };
  using Stack = std::vector<Matrix>;

  GLenum mode = GL_MODELVIEW;
  Stack modelView = Stack(1);
  Stack projection = Stack(1);
  std::vector<Stack> texture;  ///< By unit, as far as the game has used them.
};

void addMatrixFacts(Context& context, Facts& facts);

}  // namespace framegate::probe

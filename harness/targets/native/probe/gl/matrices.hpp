#pragma once

#include "harness/targets/native/probe/gl/textures.hpp"

namespace framegate::probe {

/// A column fills a vector register, so that moving a sprite takes a handful of instructions. No element is
/// -0, so equal matrices have equal bits.
struct Matrix {
  using Column = float __attribute__((vector_size(16)));

  bool hasBitsOf(const Matrix& other) const {
    using Words = std::uint64_t __attribute__((vector_size(sizeof(Column))));
    const auto flipped = [&](int column) {
      return std::bit_cast<Words>(columns[column]) ^ std::bit_cast<Words>(other.columns[column]);
    };
    const Words any = flipped(0) | flipped(1) | flipped(2) | flipped(3);
    return (any[0] | any[1]) == 0;
  }

  std::array<Column, 4> columns{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
};

using MatrixStack = std::vector<Matrix>;

/// The matrices of GL 1.x. A game may change the modelview matrix for every sprite, so that one is not part
/// of the uniforms' digest, and is compared directly.
struct MatrixState {
  /// Whether it differs from that of the last draw. Only for a draw that follows one which `wereRead`.
  bool takeModelViewChange() {
    const Matrix& now = modelView.back();
    if (now.hasBitsOf(lastModelView)) return false;
    lastModelView = now;
    return true;
  }

  GLenum mode = GL_MODELVIEW;
  bool wereRead = false;      ///< By the last draw.
  bool othersChanged = true;  ///< Any but the modelview matrix, since a draw last read them.
  Matrix lastModelView;
  MatrixStack modelView = MatrixStack(1);
  MatrixStack projection = MatrixStack(1);
  Facts projectionFacts;
  std::vector<MatrixStack> texture;     ///< By unit, as far as the game has used them.
  MatrixStack unread = MatrixStack(1);  ///< Takes the changes of every other mode.
};

void addMatrixFacts(Context& context, Facts& facts);

}  // namespace framegate::probe

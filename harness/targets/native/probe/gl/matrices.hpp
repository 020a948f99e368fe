#pragma once

#include <map>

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

/// As deep as Mesa's modelview stack. A push or pop past either end does nothing, as in GL.
class MatrixStack {
 public:
  MatrixStack() { top_ = matrices_.data(); }
  MatrixStack(const MatrixStack&) = delete;
  MatrixStack& operator=(const MatrixStack&) = delete;

  Matrix& top() { return *top_; }

  void push() {
    if (top_ == &matrices_.back()) [[unlikely]]
      return;
    top_[1] = top_[0];
    ++top_;
  }

  void pop() {
    if (top_ != &matrices_.front()) [[likely]]
      --top_;
  }

 private:
  Matrix* top_;  ///< First, to lie beside the few matrices that games use.
  std::array<Matrix, 32> matrices_;
};

/// The matrices of GL 1.x. A game may change the modelview matrix for every sprite, so that one is not part
/// of the uniforms' digest, and is compared directly.
struct MatrixState {
  /// Whether it differs from that of the last draw. Only for a draw that follows one which `wereRead`.
  bool takeModelViewChange() {
    const Matrix& now = modelView.top();
    if (now.hasBitsOf(lastModelView)) return false;
    lastModelView = now;
    return true;
  }

  GLenum mode = GL_MODELVIEW;
  bool wereRead = false;      ///< By the last draw.
  bool othersChanged = true;  ///< Any but the modelview matrix, since a draw last read them.
  Matrix lastModelView;
  MatrixStack modelView;
  MatrixStack projection;
  Facts projectionFacts;
  std::map<std::size_t, MatrixStack> texture;  ///< Of the units on which the game has used one.
  MatrixStack unread;                          ///< Takes the changes of every other mode.
};

void addMatrixFacts(Context& context, Facts& facts);

}  // namespace framegate::probe

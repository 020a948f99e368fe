#include "harness/targets/native/probe/gl/matrices.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

constexpr std::size_t kStackDepth = 32;

[[gnu::noinline]] MatrixState::Stack& textureStack(Context& context) {
  auto& stacks = context.matrices.texture;
  const std::size_t unit = context.textures.active % kFixedFunctionUnits;
  if (unit >= stacks.size()) stacks.resize(unit + 1, MatrixState::Stack(1));
  return stacks[unit];
}

MatrixState::Stack& stackToChange(Context& context) {
  MatrixState& state = context.matrices;
  invalidate(BreakReason::Uniforms);
  if (state.mode == GL_TEXTURE) return textureStack(context);
  return state.mode == GL_PROJECTION ? state.projection : state.modelView;
}

glm::mat4& matrixToChange(Context& context) {
  MatrixState::Matrix& matrix = stackToChange(context).back();
  matrix.digest = 0;
  return matrix.value;
}

template <bool Multiplies, bool Transposed, typename Number>
void observeMatrixArgument(const std::string& family) {
  on({family}, [](Context& context, const Number* numbers) {
    glm::mat4 matrix;
    for (int index = 0; index < 16; ++index)
      matrix[index / 4][index % 4] = static_cast<float>(numbers[index]);
    if (Transposed) matrix = glm::transpose(matrix);
    applyOrCompile(context, [matrix](Context& later) {
      glm::mat4& current = matrixToChange(later);
      current = Multiplies ? current * matrix : matrix;
    });
  });
}

template <typename Number>
void observeMatrixFunctions(const std::string& type, const std::string& projectionType) {
  onListable({"glTranslate" + type}, [](Context& context, Number x, Number y, Number z) {
    glm::mat4& matrix = matrixToChange(context);
    matrix[3] += matrix[0] * static_cast<float>(x) + matrix[1] * static_cast<float>(y) +
                 matrix[2] * static_cast<float>(z);
  });
  onListable({"glScale" + type}, [](Context& context, Number x, Number y, Number z) {
    glm::mat4& matrix = matrixToChange(context);
    matrix = glm::scale(matrix, glm::vec3(x, y, z));
  });
  onListable({"glRotate" + type}, [](Context& context, Number degrees, Number x, Number y, Number z) {
    if (degrees == 0 || (x == 0 && y == 0 && z == 0)) return;
    const float angle = glm::radians(static_cast<float>(degrees));
    glm::mat4& matrix = matrixToChange(context);
    matrix = glm::rotate(matrix, angle, glm::vec3(x, y, z));
  });
  onListable({"glOrtho" + projectionType}, [](Context& context, Number left, Number right, Number bottom,
                                              Number top, Number near, Number far) {
    matrixToChange(context) *= glm::mat4(glm::ortho(left, right, bottom, top, near, far));
  });
  onListable({"glFrustum" + projectionType}, [](Context& context, Number left, Number right, Number bottom,
                                                Number top, Number near, Number far) {
    matrixToChange(context) *= glm::mat4(glm::frustum(left, right, bottom, top, near, far));
  });
  observeMatrixArgument<false, false, Number>("glLoadMatrix" + type);
  observeMatrixArgument<true, false, Number>("glMultMatrix" + type);
  observeMatrixArgument<false, true, Number>("glLoadTransposeMatrix" + type);
  observeMatrixArgument<true, true, Number>("glMultTransposeMatrix" + type);
}

std::string matrixWords(const Fact& fact) {
  return "origin " + valueWords(fact, "nnn") + " " + digestWords(fact);
}

void addMatrix(const char* label, int index, MatrixState::Matrix& matrix, Facts& facts) {
  if (matrix.digest == 0) {
    // A sum, so that no column waits for another.
    std::uint64_t sum = 0;
    for (int column = 0; column < 4; ++column) {
      const auto words =
          std::bit_cast<std::array<std::uint64_t, 2>>(matrix.value[column] + 0.0F);  // -0 becomes 0.
      sum += mix(0, mix(0, words[0], words[1]), column);
    }
    matrix.digest = sum;
  }
  facts.addSummed(matrix.digest + index, [&](std::vector<Fact>& list) {
    const glm::vec4 origin = matrix.value[3] + 0.0F;
    list.push_back({matrixWords, label, index, valuesOf(origin.x, origin.y, origin.z), matrix.digest});
  });
}

}  // namespace

void addMatrixFacts(Context& context, Facts& facts) {
  MatrixState& state = context.matrices;
  addMatrix("modelview matrix", -1, state.modelView.back(), facts);
  addMatrix("projection matrix", -1, state.projection.back(), facts);
  for (std::size_t unit = 0; unit < state.texture.size(); ++unit) {
    MatrixState::Matrix& matrix = state.texture[unit].back();
    const bool isRead = context.textures.units[unit].enabledTargets != 0 || !drawingPrograms(context).empty();
    if (isRead && matrix.value != glm::mat4(1))
      addMatrix("texture matrix", static_cast<int>(unit), matrix, facts);
  }
}

void observeMatrices() {
  observeMatrixFunctions<float>("f", "f");
  observeMatrixFunctions<double>("d", "");
  onListable({"glMatrixMode"}, [](Context& context, GLenum mode) { context.matrices.mode = mode; });
  onListable({"glLoadIdentity"}, [](Context& context) { matrixToChange(context) = glm::mat4(1); });
  onListable({"glPushMatrix"}, [](Context& context) {
    if (auto& stack = stackToChange(context); stack.size() < kStackDepth) stack.push_back(stack.back());
  });
  onListable({"glPopMatrix"}, [](Context& context) {
    if (auto& stack = stackToChange(context); stack.size() > 1) stack.pop_back();
  });
}

}  // namespace framegate::probe

#include "harness/targets/native/probe/gl/matrices.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

constexpr Manner kListedUnlocked{.isListable = true, .needsLock = false};

[[gnu::noinline]] MatrixStack& otherStackToChange(Context& context) {
  MatrixState& state = context.matrices;
  state.othersChanged = true;
  if (state.mode == GL_PROJECTION) return state.projection;
  if (state.mode != GL_TEXTURE) return state.unread;
  return state.texture[context.textures.active % kFixedFunctionUnits];
}

MatrixStack& stackToChange(Context& context) {
  if (context.matrices.mode == GL_MODELVIEW) [[likely]]
    return context.matrices.modelView;
  return otherStackToChange(context);
}

void load(Matrix& matrix, const glm::mat4& value) {
  matrix = std::bit_cast<Matrix>(value);
  for (Matrix::Column& column : matrix.columns) column += 0;
}

void multiply(Context& context, const glm::mat4& right) {
  Matrix& matrix = stackToChange(context).top();
  load(matrix, std::bit_cast<glm::mat4>(matrix) * right);
}

template <bool Multiplies, bool Transposed, typename Number>
void observeMatrixArgument(const std::string& family) {
  on<Manner{.needsLock = false}>({family}, [](Context& context, const Number* numbers) {
    glm::mat4 matrix;
    for (int index = 0; index < 16; ++index)
      matrix[index / 4][index % 4] = static_cast<float>(numbers[index]);
    if (Transposed) matrix = glm::transpose(matrix);
    applyOrCompile(context, [matrix](Context& later) {
      Multiplies ? multiply(later, matrix) : load(stackToChange(later).top(), matrix);
    });
  });
}

template <typename Number>
void observeMatrixFunctions(const std::string& type, const std::string& projectionType) {
  on<kListedUnlocked>({"glTranslate" + type}, [](Context& context, Number x, Number y, Number z) {
    auto& columns = stackToChange(context).top().columns;
    columns[3] += columns[0] * static_cast<float>(x) + columns[1] * static_cast<float>(y) +
                  columns[2] * static_cast<float>(z);
  });
  on<kListedUnlocked>({"glScale" + type}, [](Context& context, Number x, Number y, Number z) {
    auto& columns = stackToChange(context).top().columns;
    columns[0] = columns[0] * static_cast<float>(x) + 0;
    columns[1] = columns[1] * static_cast<float>(y) + 0;
    columns[2] = columns[2] * static_cast<float>(z) + 0;
  });
  on<kListedUnlocked>(
      {"glRotate" + type}, [](Context& context, Number degrees, Number x, Number y, Number z) {
        if (degrees == 0 || (x == 0 && y == 0 && z == 0)) return;
        multiply(context,
                 glm::rotate(glm::mat4(1), glm::radians(static_cast<float>(degrees)), glm::vec3(x, y, z)));
      });
  on<kListedUnlocked>({"glOrtho" + projectionType},
                      [](Context& context, Number left, Number right, Number bottom, Number top, Number near,
                         Number far) { multiply(context, glm::ortho(left, right, bottom, top, near, far)); });
  on<kListedUnlocked>({"glFrustum" + projectionType}, [](Context& context, Number left, Number right,
                                                         Number bottom, Number top, Number near, Number far) {
    multiply(context, glm::frustum(left, right, bottom, top, near, far));
  });
  observeMatrixArgument<false, false, Number>("glLoadMatrix" + type);
  observeMatrixArgument<true, false, Number>("glMultMatrix" + type);
  observeMatrixArgument<false, true, Number>("glLoadTransposeMatrix" + type);
  observeMatrixArgument<true, true, Number>("glMultTransposeMatrix" + type);
}

std::string matrixWords(const Fact& fact) {
  return "origin " + valueWords(fact, "nnn") + " " + digestWords(fact);
}

Fact factOf(const char* label, int index, const Matrix& matrix) {
  const Matrix::Column& origin = matrix.columns[3];
  return {matrixWords, label, index, valuesOf(origin[0], origin[1], origin[2]), digestOf(matrix.columns)};
}

}  // namespace

void addMatrixFacts(Context& context, Facts& facts) {
  MatrixState& state = context.matrices;
  state.wereRead = true;
  if (std::exchange(state.othersChanged, false)) {
    state.projectionFacts.clear(true);
    state.projectionFacts.add(factOf("projection matrix", -1, state.projection.top()));
  }
  state.lastModelView = state.modelView.top();
  facts.addSummed(0, [&](std::vector<Fact>& list) {
    list.push_back(factOf("modelview matrix", -1, state.lastModelView));
  });
  facts.add(state.projectionFacts);
  for (auto& [unit, stack] : state.texture) {
    const Matrix& matrix = stack.top();
    const bool isRead = context.textures.units[unit].enabledTargets != 0 || !drawingPrograms(context).empty();
    if (isRead && !matrix.hasBitsOf({})) facts.add(factOf("texture matrix", static_cast<int>(unit), matrix));
  }
}

void observeMatrices() {
  observeMatrixFunctions<float>("f", "f");
  observeMatrixFunctions<double>("d", "");
  on<kListedUnlocked>({"glMatrixMode"}, [](Context& context, GLenum mode) { context.matrices.mode = mode; });
  on<kListedUnlocked>({"glLoadIdentity"}, [](Context& context) { stackToChange(context).top() = {}; });
  on<kListedUnlocked>({"glPushMatrix"}, [](Context& context) { stackToChange(context).push(); });
  on<kListedUnlocked>({"glPopMatrix"}, [](Context& context) { stackToChange(context).pop(); });
}

}  // namespace framegate::probe

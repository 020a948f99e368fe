// The values that a draw's programs read.

#include <algorithm>

#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

/// Stands for the program that glUniform changes.
constexpr GLuint kActiveProgram = 0;
constexpr std::size_t kValuesInWords = 4;

[[gnu::noinline]] Program* programToSet(Context& context, GLuint name) {
  ProgramState& state = context.programs;
  if (name == kActiveProgram) name = state.pipelines[state.boundPipeline].active;
  return name != 0 ? &programNamed(context, name) : nullptr;
}

/// `rows` is set if the numbers are transposed matrices.
template <typename Number>
[[gnu::always_inline]] inline void setUniform(Context& context, GLuint name, GLint location,
                                              std::span<const Number> numbers, std::size_t rows) {
  const bool isInUse = name == kActiveProgram && context.programs.used != 0;
  Program* program = isInUse ? drawingPrograms(context).front() : programToSet(context, name);
  if (program == nullptr || location < 0 || location >= std::ssize(program->locations)) return;
  const Program::Location place = program->locations[location];
  const std::size_t components = place.components;
  const std::size_t count = std::min<std::size_t>(numbers.size(), place.room);
  if (rows != 0 && (count % components != 0 || components % rows != 0)) return;

  double* values = program->values.data();
  std::uint64_t change = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t inner = rows == 0 ? 0 : index % components;
    const std::size_t source =
        rows == 0 ? index : index - inner + inner % rows * (components / rows) + inner / rows;
    // Adding zero makes -0 equal 0 in the digest.
    const double value = place.isBoolean ? numbers[source] != 0 : numbers[source] + 0.0;
    const std::size_t position = place.first + index;
    if (values[position] == value) continue;
    change += Program::termOf(position, value) - Program::termOf(position, values[position]);
    values[position] = value;
    invalidate(place.isSampler ? BreakReason::Textures : BreakReason::Uniforms);
  }
  if (change == 0 || place.isSampler) return;
  program->digest += change;
  program->uniforms[place.uniform].digest += change;
}

template <typename Number>
[[gnu::noinline, gnu::cold]] void compileUniform(Context& context, GLuint program, GLint location,
                                                 std::span<const Number> numbers, std::size_t rows) {
  applyOrCompile(context, [=, copy = std::vector(numbers.begin(), numbers.end())](Context& later) {
    setUniform<Number>(later, program, location, copy, rows);
  });
}

template <typename Number>
[[gnu::noinline]] void setOrCompile(Context& context, GLuint program, GLint location, const Number* numbers,
                                    GLsizei count, std::size_t rows = 0) {
  if (numbers == nullptr || count <= 0) return;
  if (context.compiling) return compileUniform(context, program, location, std::span(numbers, count), rows);
  setUniform(context, program, location, std::span(numbers, count), rows);
}

template <typename Number, typename... Components>
void observeVector(const std::string& type) {
  constexpr GLsizei kSize = sizeof...(Components);
  const std::string ending = "Uniform" + std::to_string(kSize) + type;
  on({"gl" + ending}, [](Context& context, GLint location, Components... numbers) {
    setOrCompile(context, kActiveProgram, location, std::array{numbers...}.data(), kSize);
  });
  on({"glProgram" + ending}, [](Context& context, GLuint program, GLint location, Components... numbers) {
    setOrCompile(context, program, location, std::array{numbers...}.data(), kSize);
  });
  on({"gl" + ending + "v"}, [](Context& context, GLint location, GLsizei count, const Number* numbers) {
    setOrCompile(context, kActiveProgram, location, numbers, count * kSize);
  });
  on({"glProgram" + ending + "v"},
     [](Context& context, GLuint program, GLint location, GLsizei count, const Number* numbers) {
       setOrCompile(context, program, location, numbers, count * kSize);
     });
}

template <typename Number>
void observeVectors(const std::string& type) {
  observeVector<Number, Number>(type);
  observeVector<Number, Number, Number>(type);
  observeVector<Number, Number, Number, Number>(type);
  observeVector<Number, Number, Number, Number, Number>(type);
}

template <typename Number, int Columns, int Rows>
void observeMatrix(const std::string& type) {
  const std::string ending = "UniformMatrix" + std::to_string(Columns) +
                             (Columns == Rows ? "" : "x" + std::to_string(Rows)) + type + "v";
  on({"gl" + ending},
     [](Context& context, GLint location, GLsizei count, GLboolean transpose, const Number* numbers) {
       setOrCompile(context, kActiveProgram, location, numbers, count * Columns * Rows, transpose ? Rows : 0);
     });
  on({"glProgram" + ending}, [](Context& context, GLuint program, GLint location, GLsizei count,
                                GLboolean transpose, const Number* numbers) {
    setOrCompile(context, program, location, numbers, count * Columns * Rows, transpose ? Rows : 0);
  });
}

template <typename Number, int... Columns>
void observeMatrixColumns(const std::string& type) {
  ((observeMatrix<Number, Columns, 2>(type), observeMatrix<Number, Columns, 3>(type),
    observeMatrix<Number, Columns, 4>(type)),
   ...);
}

std::string uniformWords(const Fact& fact) {
  const auto count = static_cast<std::size_t>(fact.integer(kValuesInWords));
  if (count <= kValuesInWords) return valueWords(fact, std::string(count, 'n'));
  return std::to_string(count) + " values " + digestWords(fact);
}

void listUniforms(const Program& program, std::vector<Fact>& list) {
  for (const Uniform& uniform : program.uniforms) {
    const auto values = std::span(program.values).subspan(uniform.first, uniform.count);
    Fact& fact = list.emplace_back();
    fact = {.words = uniformWords, .label = uniform.label, .digest = uniform.digest};
    std::copy_n(values.begin(), std::min(uniform.count, kValuesInWords), fact.values.begin());
    fact.values[kValuesInWords] = static_cast<float>(uniform.count);
  }
}

/// The value of an attribute without an array is a uniform in effect. There are hundreds of ways to set one,
/// so the driver is asked at each such draw.
template <typename Read>
[[gnu::noinline]] void addConstantAttribute(const char* label, Facts& facts, Read read) {
  Fact fact{listWords<'n', 'n', 'n', 'n'>, label};
  read(fact.values.data());
  facts.add(fact);
  invalidate(BreakReason::Uniforms);
}

void addProgramUniforms(Context& context, const Program& program, const Draw& draw, Facts& facts) {
  facts.addSummed(program.digest, [&](std::vector<Fact>& list) { listUniforms(program, list); });
  for (const UniformBlock& block : program.blocks) {
    const std::uint64_t digest = digestOfUniformBlock(context, block.binding, block.bytes);
    facts.addSummed(
        digest, [&](std::vector<Fact>& list) { list.push_back({digestWords, block.label, -1, {}, digest}); });
  }
  if (!draw.usesArrays || (program.attributesRead & ~context.vertices.bound->enabled) == 0) return;
  for (const auto& attribute : program.attributes) {
    // Beside the fixed-function pipeline, location 0 is the position and has no constant value.
    if (context.vertices.bound->isEnabled(attribute.first) ||
        (attribute.first == 0 && context.hasFixedFunction))
      continue;
    addConstantAttribute(attribute.second, facts, [&](float* value) {
      glGetVertexAttribfv(attribute.first, GL_CURRENT_VERTEX_ATTRIB, value);
    });
  }
}

}  // namespace

void addUniformFacts(Context& context, const Draw& draw, Facts& facts) {
  const auto programs = drawingPrograms(context);
  bool readsFixedUniforms = programs.empty() && context.hasFixedFunction;
  bool readsFixedColor = readsFixedUniforms;
  for (const Program* program : programs) {
    addProgramUniforms(context, *program, draw, facts);
    readsFixedUniforms |= program->readsFixedUniforms;
    readsFixedColor |= program->readsFixedColor;
  }
  context.matrices.wereRead = false;
  if (readsFixedUniforms) addFixedFunctionUniforms(context, facts);
  if (readsFixedColor && draw.usesArrays && !context.vertices.bound->isEnabled(kColors)) {
    addConstantAttribute("current color", facts, [](float* value) { glGetFloatv(GL_CURRENT_COLOR, value); });
  }
}

void observeUniforms() {
  on({"glUniformBlockBinding"}, [](Context& context, GLuint name, GLuint block, GLuint binding) {
    auto& blocks = programNamed(context, name).blocks;
    if (block < blocks.size()) blocks[block].binding = binding;
    invalidate(BreakReason::Uniforms);
  });
  observeVectors<GLfloat>("f");
  observeVectors<GLint>("i");
  observeVectors<GLuint>("ui");
  observeVectors<GLdouble>("d");
  observeMatrixColumns<GLfloat, 2, 3, 4>("f");
  observeMatrixColumns<GLdouble, 2, 3, 4>("d");
}

}  // namespace framegate::probe

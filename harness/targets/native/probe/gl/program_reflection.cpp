#include <algorithm>

#include "harness/targets/native/probe/gl/context.hpp"

namespace framegate::probe {
namespace {

using Name = std::array<char, 256>;
constexpr std::size_t kMostComponents = 16;

std::uint8_t componentsOf(GLenum type) {
  // clang-format off
  switch (type) {
    case GL_FLOAT_VEC2: case GL_INT_VEC2: case GL_UNSIGNED_INT_VEC2: case GL_BOOL_VEC2: case GL_DOUBLE_VEC2:
      return 2;
    case GL_FLOAT_VEC3: case GL_INT_VEC3: case GL_UNSIGNED_INT_VEC3: case GL_BOOL_VEC3: case GL_DOUBLE_VEC3:
      return 3;
    case GL_FLOAT_VEC4: case GL_INT_VEC4: case GL_UNSIGNED_INT_VEC4: case GL_BOOL_VEC4: case GL_DOUBLE_VEC4:
    case GL_FLOAT_MAT2: case GL_DOUBLE_MAT2:
      return 4;
    case GL_FLOAT_MAT2x3: case GL_FLOAT_MAT3x2: case GL_DOUBLE_MAT2x3: case GL_DOUBLE_MAT3x2: return 6;
    case GL_FLOAT_MAT2x4: case GL_FLOAT_MAT4x2: case GL_DOUBLE_MAT2x4: case GL_DOUBLE_MAT4x2: return 8;
    case GL_FLOAT_MAT3: case GL_DOUBLE_MAT3: return 9;
    case GL_FLOAT_MAT3x4: case GL_FLOAT_MAT4x3: case GL_DOUBLE_MAT3x4: case GL_DOUBLE_MAT4x3: return 12;
    case GL_FLOAT_MAT4: case GL_DOUBLE_MAT4: return 16;
    default: return 1;
  }
  // clang-format on
}

/// 0 for a type that is no sampler.
GLenum targetOf(GLenum type) {
  // clang-format off
  switch (type) {
    case GL_SAMPLER_2D: case GL_SAMPLER_2D_SHADOW: case GL_INT_SAMPLER_2D: case GL_UNSIGNED_INT_SAMPLER_2D:
      return GL_TEXTURE_2D;
    case GL_SAMPLER_1D: case GL_SAMPLER_1D_SHADOW: case GL_INT_SAMPLER_1D: case GL_UNSIGNED_INT_SAMPLER_1D:
      return GL_TEXTURE_1D;
    case GL_SAMPLER_3D: case GL_INT_SAMPLER_3D: case GL_UNSIGNED_INT_SAMPLER_3D:
      return GL_TEXTURE_3D;
    case GL_SAMPLER_CUBE: case GL_SAMPLER_CUBE_SHADOW: case GL_INT_SAMPLER_CUBE:
    case GL_UNSIGNED_INT_SAMPLER_CUBE:
      return GL_TEXTURE_CUBE_MAP;
    case GL_SAMPLER_2D_RECT: case GL_SAMPLER_2D_RECT_SHADOW: case GL_INT_SAMPLER_2D_RECT:
    case GL_UNSIGNED_INT_SAMPLER_2D_RECT:
      return GL_TEXTURE_RECTANGLE;
    case GL_SAMPLER_2D_ARRAY: case GL_SAMPLER_2D_ARRAY_SHADOW: case GL_INT_SAMPLER_2D_ARRAY:
    case GL_UNSIGNED_INT_SAMPLER_2D_ARRAY:
      return GL_TEXTURE_2D_ARRAY;
    case GL_SAMPLER_1D_ARRAY: case GL_SAMPLER_1D_ARRAY_SHADOW: case GL_INT_SAMPLER_1D_ARRAY:
    case GL_UNSIGNED_INT_SAMPLER_1D_ARRAY:
      return GL_TEXTURE_1D_ARRAY;
    case GL_SAMPLER_CUBE_MAP_ARRAY: case GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW:
      return GL_TEXTURE_CUBE_MAP_ARRAY;
    case GL_SAMPLER_BUFFER: case GL_INT_SAMPLER_BUFFER: case GL_UNSIGNED_INT_SAMPLER_BUFFER:
      return GL_TEXTURE_BUFFER;
    case GL_SAMPLER_2D_MULTISAMPLE: return GL_TEXTURE_2D_MULTISAMPLE;
    case GL_SAMPLER_2D_MULTISAMPLE_ARRAY: return GL_TEXTURE_2D_MULTISAMPLE_ARRAY;
    default: return 0;
  }
  // clang-format on
}

GLuint countOf(GLuint program, GLenum what) {
  GLint count = 0;
  glGetProgramiv(program, what, &count);
  return count;
}

/// `elementsLeft` includes this one.
void addElement(Program& program, const std::string& name, GLenum type, GLint elementsLeft) {
  const Program::Location place{.first = static_cast<std::uint32_t>(program.values.size()),
                                .room = static_cast<std::uint32_t>(elementsLeft * componentsOf(type)),
                                .uniform = static_cast<std::uint32_t>(program.uniforms.size()),
                                .components = componentsOf(type),
                                .isBoolean = type >= GL_BOOL && type <= GL_BOOL_VEC4,
                                .isSampler = targetOf(type) != 0};
  std::array<float, kMostComponents> initial{};
  if (const GLint location = glGetUniformLocation(program.name, name.c_str()); location >= 0) {
    glGetUniformfv(program.name, location, initial.data());
    program.locations.resize(std::max<std::size_t>(program.locations.size(), location + 1));
    program.locations[location] = place;
  }
  if (place.isSampler) {
    program.samplers.push_back({.target = indexOfTarget(targetOf(type)), .value = place.first});
    program.samplers.back().setName(name);
  }
  // Adding zero makes -0 equal 0 in the digest.
  for (const float value : std::span(initial).first(place.components)) program.values.push_back(value + 0.0);
}

void addUniform(Program& program, GLuint index) {
  Name text{};
  GLint elements = 0;
  GLenum type = 0;
  glGetActiveUniform(program.name, index, text.size(), nullptr, &elements, &type, text.data());
  std::string name = text.data();
  program.readsFixedUniforms |= name.starts_with("gl_");
  if (glGetUniformLocation(program.name, name.c_str()) < 0) return;  // Built in, or in a block.
  const bool isArray = name.ends_with("[0]");
  if (isArray) name.resize(name.rfind('['));

  const std::size_t first = program.values.size();
  for (GLint element = 0; element < elements; ++element) {
    addElement(program, isArray ? name + "[" + std::to_string(element) + "]" : name, type,
               elements - element);
  }
  if (targetOf(type) != 0) return;
  Uniform uniform{intern("uniform " + name), first, program.values.size() - first};
  for (std::size_t position = first; position < program.values.size(); ++position) {
    uniform.digest += Program::termOf(position, program.values[position]);
  }
  program.digest += uniform.digest;
  program.uniforms.push_back(uniform);
}

void addBlock(Program& program, GLuint index) {
  Name name{};
  GLint binding = 0;
  GLint bytes = 0;
  glGetActiveUniformBlockName(program.name, index, name.size(), nullptr, name.data());
  glGetActiveUniformBlockiv(program.name, index, GL_UNIFORM_BLOCK_BINDING, &binding);
  glGetActiveUniformBlockiv(program.name, index, GL_UNIFORM_BLOCK_DATA_SIZE, &bytes);
  program.blocks.push_back(
      {intern(std::string("uniform block ") + name.data()), static_cast<GLuint>(binding), bytes});
}

void addAttribute(Program& program, GLuint index) {
  Name name{};
  GLint elements = 0;
  GLenum type = 0;
  glGetActiveAttrib(program.name, index, name.size(), nullptr, &elements, &type, name.data());
  program.readsFixedColor |= std::string_view(name.data()) == "gl_Color";
  if (const GLint location = glGetAttribLocation(program.name, name.data()); location >= 0) {
    program.attributesRead |= std::uint64_t{1} << location;
    program.attributes.emplace_back(location, intern(std::string("constant attribute ") + name.data()));
  }
}

}  // namespace

Program Program::reflect(const Context& context, GLuint name) {
  static constinit int links = 0;
  Program program{.name = name, .link = ++links};
  if (glIsProgram(name) == GL_FALSE || countOf(name, GL_LINK_STATUS) == GL_FALSE) return program;
  const auto addEach = [&](GLenum what, void (*add)(Program&, GLuint)) {
    for (GLuint index = 0, count = countOf(name, what); index < count; ++index) add(program, index);
  };
  addEach(GL_ACTIVE_UNIFORMS, addUniform);
  addEach(GL_ACTIVE_ATTRIBUTES, addAttribute);
  if (context.supports(31, 30)) addEach(GL_ACTIVE_UNIFORM_BLOCKS, addBlock);
  if (program.samplers.size() == 1) {
    program.samplers[0] = {.target = program.samplers[0].target, .value = program.samplers[0].value};
  }
  return program;
}

}  // namespace framegate::probe

#include "harness/targets/native/probe/gl/vertex_formats.hpp"

#include <bit>

#include "harness/targets/classify/state_words.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

GLsizei packedBytes(GLint components, GLenum type) {
  switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE: return components == GL_BGRA ? 4 : components;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT: return components * 2;
    case GL_DOUBLE: return components * 8;
    case GL_INT_2_10_10_10_REV:
    case GL_UNSIGNED_INT_2_10_10_10_REV: return 4;
    default: return components * 4;
  }
}

template <typename T>
void change(T& field, T value) {
  if (std::exchange(field, value) != value) invalidate(BreakReason::Batcher);
}

void setFormat(VertexArray& array, std::size_t slot, GLint components, GLenum type, bool normalized) {
  if (slot >= kAttributeSlots) return;
  change(array.attributes[slot].components, components);
  change(array.attributes[slot].type, type);
  change(array.attributes[slot].normalized, normalized && type < GL_FLOAT);
}

void setBinding(VertexArray& array, std::size_t slot, std::size_t binding) {
  if (slot < kAttributeSlots && binding < kAttributeSlots) change(array.attributes[slot].binding, binding);
}

void setStride(VertexArray& array, std::size_t binding, GLsizei stride) {
  if (binding < kAttributeSlots) change(array.bindings[binding].stride, stride);
}

void setDivisor(VertexArray& array, std::size_t binding, GLuint divisor) {
  if (binding < kAttributeSlots) change(array.bindings[binding].divisor, divisor);
}

void setPointer(Context& context, std::size_t slot, GLint components, GLenum type, bool normalized,
                GLsizei stride) {
  VertexArray& array = *context.vertices.bound;
  setFormat(array, slot, components, type, normalized);
  setBinding(array, slot, slot);
  setStride(array, slot, stride != 0 ? stride : packedBytes(components, type));
}

void setEnabled(VertexArray& array, std::size_t slot, bool on) {
  if (slot >= kAttributeSlots || array.isEnabled(slot) == on) return;
  array.enabled ^= std::uint64_t{1} << slot;
  invalidate(BreakReason::Batcher, BreakReason::Uniforms);
}

std::size_t slotOf(const Context& context, GLenum fixedArray) {
  switch (fixedArray) {
    case GL_VERTEX_ARRAY: return kPositions;
    case GL_NORMAL_ARRAY: return kNormals;
    case GL_COLOR_ARRAY: return kColors;
    case GL_TEXTURE_COORD_ARRAY: return kTextureCoordinates + context.vertices.clientTextureUnit;
    default: return kAttributeSlots;
  }
}

/// glInterleavedArrays sets several arrays by a table that the driver already has.
void readFixedArrays(Context& context) {
  const auto read = [&](GLenum array, GLenum components, GLenum type, GLenum stride) {
    const std::size_t slot = slotOf(context, array);
    setEnabled(*context.vertices.bound, slot, glIsEnabled(array) != GL_FALSE);
    setPointer(context, slot, components != 0 ? queryInteger(components) : 3, queryInteger(type), false,
               queryInteger(stride));
  };
  read(GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE);
  read(GL_NORMAL_ARRAY, 0, GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE);
  read(GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_STRIDE);
  read(GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE,
       GL_TEXTURE_COORD_ARRAY_STRIDE);
}

void observeFixedArrays() {
  on({"glEnableClientState"}, [](Context& context, GLenum array) {
    setEnabled(*context.vertices.bound, slotOf(context, array), true);
  });
  on({"glDisableClientState"}, [](Context& context, GLenum array) {
    setEnabled(*context.vertices.bound, slotOf(context, array), false);
  });
  on({"glClientActiveTexture"},
     [](Context& context, GLenum unit) { context.vertices.clientTextureUnit = unit - GL_TEXTURE0; });
  on({"glVertexPointer"}, [](Context& context, GLint components, GLenum type, GLsizei stride, const void*) {
    setPointer(context, kPositions, components, type, false, stride);
  });
  on({"glColorPointer"}, [](Context& context, GLint components, GLenum type, GLsizei stride, const void*) {
    setPointer(context, kColors, components, type, false, stride);
  });
  on({"glNormalPointer"}, [](Context& context, GLenum type, GLsizei stride, const void*) {
    setPointer(context, kNormals, 3, type, false, stride);
  });
  on({"glTexCoordPointer"}, [](Context& context, GLint components, GLenum type, GLsizei stride, const void*) {
    setPointer(context, slotOf(context, GL_TEXTURE_COORD_ARRAY), components, type, false, stride);
  });
  on({"glInterleavedArrays"}, [](Context& context) { readFixedArrays(context); });
  on({"glPushClientAttrib"}, [](Context& context, GLbitfield groups) {
    if (context.vertices.saved.size() < kAttributeStackDepth) {
      context.vertices.saved.emplace_back(groups, *context.vertices.bound);
    }
  });
  on({"glPopClientAttrib"}, [](Context& context) {
    auto& saved = context.vertices.saved;
    if (saved.empty()) return;
    if ((saved.back().first & GL_CLIENT_VERTEX_ARRAY_BIT) != 0) *context.vertices.bound = saved.back().second;
    saved.pop_back();
    invalidate(BreakReason::Batcher, BreakReason::Uniforms);
  });
}

/// For a function that changes the bound array, and its form that names one.
template <auto Change, typename... Arguments>
void observeBoth(std::string_view bound, std::string_view named) {
  on({bound},
     [](Context& context, Arguments... arguments) { Change(*context.vertices.bound, arguments...); });
  on({named}, [](Context& context, GLuint name, Arguments... arguments) {
    Change(context.vertices.objects[name], arguments...);
  });
}

void enable(VertexArray& array, GLuint slot) {
  setEnabled(array, slot, true);
}

void disable(VertexArray& array, GLuint slot) {
  setEnabled(array, slot, false);
}

void setIntegerFormat(VertexArray& array, GLuint slot, GLint components, GLenum type) {
  setFormat(array, slot, components, type, false);
}

void bindBuffer(VertexArray& array, GLuint binding, GLuint, GLintptr, GLsizei stride) {
  setStride(array, binding, stride);
}

void bindBuffers(VertexArray& array, GLuint first, GLsizei count, const GLuint* buffers, const GLintptr*,
                 const GLsizei* strides) {
  for (GLsizei index = 0; buffers != nullptr && index < count; ++index)
    setStride(array, first + index, strides[index]);
}

std::string attributeWords(const Fact& fact) {
  std::string words = std::to_string(fact.integer(0)) + " x " + (fact.integer(2) != 0 ? "normalized " : "") +
                      enumerantWords(fact.integer(1)) + " every " + std::to_string(fact.integer(3)) +
                      " bytes";
  return fact.integer(4) == 0 ? words : words + " per " + std::to_string(fact.integer(4)) + " instance";
}

std::pair<const char*, int> labelOf(std::size_t slot) {
  switch (slot) {
    case kPositions: return {"positions", -1};
    case kNormals: return {"normals", -1};
    case kColors: return {"colors", -1};
    default:
      if (slot < kGenericAttributes) return {"attribute", slot};
      return {"texture coordinates", slot - kTextureCoordinates};
  }
}

}  // namespace

void addBatcherFacts(const Context& context, const Draw& draw, Facts& facts) {
  const auto words = [](const Fact& fact) { return std::string(primitiveWords(fact.integer(0))); };
  facts.add(Fact{words, "", -1, valuesOf(draw.mode)});
  if (!draw.usesArrays) return;
  const VertexArray& array = *context.vertices.bound;
  for (std::uint64_t left = array.enabled; left != 0; left &= left - 1) {
    const auto slot = static_cast<std::size_t>(std::countr_zero(left));
    const VertexArray::Attribute& attribute = array.attributes[slot];
    const VertexArray::Binding& binding = array.bindings[attribute.binding];
    const auto [label, index] = labelOf(slot);
    facts.add(Fact{attributeWords, label, index,
                   valuesOf(attribute.components, attribute.type, attribute.normalized, binding.stride,
                            binding.divisor)});
  }
}

void observeVertexFormats() {
  observeFixedArrays();
  on({"glBindVertexArray"}, [](Context& context, GLuint name) {
    VertexArray* array = &context.vertices.objects[name];
    if (array->enabled != context.vertices.bound->enabled) invalidate(BreakReason::Uniforms);
    change(context.vertices.bound, array);
  });
  on({"glDeleteVertexArrays"}, [](Context& context, GLsizei count, const GLuint* names) {
    VertexState& state = context.vertices;
    for (GLsizei index = 0; index < count; ++index) {
      if (names[index] == 0) continue;
      if (state.bound == &state.objects[names[index]]) change(state.bound, &state.objects[0]);
      state.objects.erase(names[index]);
    }
  });
  on({"glVertexAttribPointer"},
     [](Context& context, GLuint slot, GLint components, GLenum type, GLboolean normalized, GLsizei stride,
        const void*) { setPointer(context, slot, components, type, normalized != GL_FALSE, stride); });
  on({"glVertexAttribIPointer", "glVertexAttribLPointer"},
     [](Context& context, GLuint slot, GLint components, GLenum type, GLsizei stride, const void*) {
       setPointer(context, slot, components, type, false, stride);
     });
  on({"glVertexAttribDivisor"}, [](Context& context, GLuint slot, GLuint divisor) {
    setBinding(*context.vertices.bound, slot, slot);
    setDivisor(*context.vertices.bound, slot, divisor);
  });
  observeBoth<enable, GLuint>("glEnableVertexAttribArray", "glEnableVertexArrayAttrib");
  observeBoth<disable, GLuint>("glDisableVertexAttribArray", "glDisableVertexArrayAttrib");
  observeBoth<setFormat, GLuint, GLint, GLenum, GLboolean>("glVertexAttribFormat",
                                                           "glVertexArrayAttribFormat");
  observeBoth<setIntegerFormat, GLuint, GLint, GLenum>("glVertexAttribIFormat", "glVertexArrayAttribIFormat");
  observeBoth<setBinding, GLuint, GLuint>("glVertexAttribBinding", "glVertexArrayAttribBinding");
  observeBoth<setDivisor, GLuint, GLuint>("glVertexBindingDivisor", "glVertexArrayBindingDivisor");
  observeBoth<bindBuffer, GLuint, GLuint, GLintptr, GLsizei>("glBindVertexBuffer",
                                                             "glVertexArrayVertexBuffer");
  observeBoth<bindBuffers, GLuint, GLsizei, const GLuint*, const GLintptr*, const GLsizei*>(
      "glBindVertexBuffers", "glVertexArrayVertexBuffers");
}

}  // namespace framegate::probe

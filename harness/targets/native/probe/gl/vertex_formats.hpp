#pragma once

#include "harness/targets/native/probe/gl/draw.hpp"
#include "harness/targets/native/probe/gl/name_table.hpp"

namespace framegate::probe {

/// Generic attributes come first, then the fixed-function arrays.
inline constexpr std::size_t kGenericAttributes = 32;
enum FixedArray : std::size_t { kPositions = kGenericAttributes, kNormals, kColors, kTextureCoordinates };
inline constexpr std::size_t kAttributeSlots = kTextureCoordinates + 8;

/// Which buffer an array lies in, and where, is left out: a batcher could have copied the vertices together.
struct VertexArray {
  struct Attribute {
    GLint components = 4;
    GLenum type = GL_FLOAT;
    bool normalized = false;
    std::size_t binding = 0;
  };
  struct Binding {
    GLsizei stride = 0;
    GLuint divisor = 0;
  };

  VertexArray() {
    for (std::size_t slot = 0; slot < kAttributeSlots; ++slot) attributes[slot].binding = slot;
  }
  bool isEnabled(std::size_t slot) const { return (enabled >> slot & 1) != 0; }

  std::uint64_t enabled = 0;
  std::array<Attribute, kAttributeSlots> attributes;
  std::array<Binding, kAttributeSlots> bindings;
};

struct VertexState {
  VertexState() { bound = &objects[0]; }
  VertexState(const VertexState&) = delete;
  VertexState& operator=(const VertexState&) = delete;

  VertexArray* bound = nullptr;
  std::size_t clientTextureUnit = 0;
  std::vector<std::pair<GLbitfield, VertexArray>> saved;  ///< By glPushClientAttrib.
  NameTable<VertexArray> objects;
};

void addBatcherFacts(const Context& context, const Draw& draw, Facts& facts);

}  // namespace framegate::probe

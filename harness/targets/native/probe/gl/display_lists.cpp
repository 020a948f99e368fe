// A display list is kept as the changes that its calls would have made to the probe's state.

#include <numeric>

#include "harness/targets/native/probe/gl/observers.hpp"

namespace framegate::probe {
namespace {

constexpr int kListNesting = 64;

void callList(Context& context, GLuint name) {
  const auto list = context.shared->lists.find(name);
  if (list == context.shared->lists.end() || context.listDepth == kListNesting) return;
  ++context.listDepth;
  for (const auto& command : list->second) command(context);
  --context.listDepth;
}

GLuint listOffsetAt(GLenum type, const void* offsets, GLsizei index) {
  switch (type) {
    case GL_BYTE: return static_cast<GLuint>(static_cast<const GLbyte*>(offsets)[index]);
    case GL_UNSIGNED_BYTE: return static_cast<const GLubyte*>(offsets)[index];
    case GL_SHORT: return static_cast<const GLshort*>(offsets)[index];
    case GL_UNSIGNED_SHORT: return static_cast<const GLushort*>(offsets)[index];
    case GL_INT:
    case GL_UNSIGNED_INT: return static_cast<const GLuint*>(offsets)[index];
    case GL_FLOAT: return static_cast<GLint>(static_cast<const GLfloat*>(offsets)[index]);
    default: break;
  }
  const GLenum width = type >= GL_2_BYTES && type <= GL_4_BYTES ? type - GL_2_BYTES + 2 : 0;
  const GLubyte* bytes = static_cast<const GLubyte*>(offsets) + std::size_t{width} * index;
  return std::accumulate(bytes, bytes + width, 0U, [](GLuint high, GLubyte low) { return high << 8 | low; });
}

}  // namespace

void observeDisplayLists() {
  on({"glNewList"}, [](Context& context, GLuint name, GLenum mode) {
    if (name == 0) return;
    context.compiling =
        std::make_unique<Context::Compilation>(Context::Compilation{name, mode == GL_COMPILE_AND_EXECUTE});
  });
  on({"glEndList"}, [](Context& context) {
    if (context.compiling)
      context.shared->lists[context.compiling->list] = std::move(context.compiling->commands);
    context.compiling.reset();
  });
  on({"glDeleteLists"}, [](Context& context, GLuint first, GLsizei count) {
    for (GLsizei index = 0; index < count; ++index) context.shared->lists.erase(first + index);
  });
  onListable({"glListBase"}, [](Context& context, GLuint base) { context.listBase = base; });
  onListable({"glCallList"}, [](Context& context, GLuint name) { callList(context, name); });
  on({"glCallLists"}, [](Context& context, GLsizei count, GLenum type, const void* offsets) {
    for (GLsizei index = 0; offsets != nullptr && index < count; ++index) {
      const GLuint offset = listOffsetAt(type, offsets, index);
      applyOrCompile(context, [offset](Context& later) { callList(later, later.listBase + offset); });
    }
  });
}

}  // namespace framegate::probe

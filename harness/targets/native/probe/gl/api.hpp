#pragma once

// The probe's own GL calls bind to its wrappers, which pass them on unobserved.
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <cstddef>
#include <string_view>

namespace framegate::probe {

/// How deep glPushAttrib and glPushClientAttrib nest in Mesa.
inline constexpr std::size_t kAttributeStackDepth = 16;

inline GLint queryInteger(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

inline std::string_view queryText(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text != nullptr ? text : "";
}

}  // namespace framegate::probe

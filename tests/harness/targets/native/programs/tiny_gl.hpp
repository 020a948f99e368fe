#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include <string>

/// Just enough to draw with no display.
namespace tiny {

/// A pbuffer and a context, current on the thread that made it.
class Window {
 public:
  explicit Window(EGLenum api = EGL_OPENGL_API, const Window* sharesWith = nullptr, int side = 32);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  void makeCurrent() const;
  /// Ends the program if the frame has left a GL error, which the probe must never cause.
  void swap() const;
  /// That many rectangles, and a swap.
  void drawFrame(int draws = 1) const;

 private:
  EGLDisplay display_;
  EGLSurface surface_;
  EGLContext context_;
};

/// Attribute 0 is `position`, and 1 is `shade`.
GLuint linkProgram(const std::string& vertexShader, const std::string& fragmentShader);

/// 2x2 RGBA, left bound.
GLuint makeTexture();

/// Left bound to `target`.
GLuint makeBuffer(GLenum target, GLsizeiptr bytes, const void* data);

/// Left bound, drawing into `texture`.
GLuint makeFramebuffer(GLuint texture);

}  // namespace tiny

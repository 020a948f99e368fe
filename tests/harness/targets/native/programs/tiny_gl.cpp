#include "tests/harness/targets/native/programs/tiny_gl.hpp"

#include <EGL/eglext.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace tiny {
namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

Window::Window(EGLenum api, const Window* sharesWith, int side)
    : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
  require(eglInitialize(display_, nullptr, nullptr) && eglBindAPI(api), "starting EGL");
  const std::array wanted{
      EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_NONE};
  std::array<EGLConfig, 64> configs{};
  EGLint count = 0;
  eglChooseConfig(display_, wanted.data(), configs.data(), configs.size(), &count);
  // Deeper formats sort first.
  EGLConfig config = nullptr;
  for (EGLint index = 0, bits = 0; index < count && bits != 8; ++index) {
    eglGetConfigAttrib(display_, config = configs[index], EGL_RED_SIZE, &bits);
  }
  surface_ = eglCreatePbufferSurface(display_, config,
                                     std::array{EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE}.data());
  const std::array version{EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
  context_ = eglCreateContext(display_, config, sharesWith != nullptr ? sharesWith->context_ : nullptr,
                              version.data());
  makeCurrent();
}

Window::~Window() {
  if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, nullptr, nullptr, nullptr);
  eglDestroyContext(display_, context_);
  eglDestroySurface(display_, surface_);
}

void Window::makeCurrent() const {
  require(eglMakeCurrent(display_, surface_, surface_, context_), "making a context current");
}

void Window::swap() const {
  require(glGetError() == GL_NO_ERROR, "a GL error before the swap");
  eglSwapBuffers(display_, surface_);
  require(glGetError() == GL_NO_ERROR, "a GL error in the swap");
}

void Window::drawFrame(int draws) const {
  for (int draw = 0; draw < draws; ++draw) glRectf(0, 0, 1, 1);
  swap();
}

GLuint linkProgram(const std::string& vertexShader, const std::string& fragmentShader) {
  const GLuint program = glCreateProgram();
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const char* source = (stage == GL_VERTEX_SHADER ? vertexShader : fragmentShader).c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glBindAttribLocation(program, 0, "position");
  glBindAttribLocation(program, 1, "shade");
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  require(linked != GL_FALSE, "linking");
  return program;
}

GLuint makeTexture() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, std::array<GLuint, 4>{}.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  return texture;
}

GLuint makeBuffer(GLenum target, GLsizeiptr bytes, const void* data) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, bytes, data, GL_DYNAMIC_DRAW);
  return buffer;
}

GLuint makeFramebuffer(GLuint texture) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  return framebuffer;
}

}  // namespace tiny

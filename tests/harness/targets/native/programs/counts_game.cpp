// Frames with known work. Usage: counts_game
// work|coherent|flushed|feedback|frame-colors|has-gles|gl-picture|gles-picture

#include <array>
#include <string_view>

#include "tests/harness/targets/native/programs/tiny_gl.hpp"

namespace {

constexpr std::array<GLubyte, 1024> kBytes{};

void triangle() {
  glBegin(GL_TRIANGLES);
  for (int corner = 0; corner < 3; ++corner) glVertex2i(0, 0);
  glEnd();
}

/// 7 draws of 3 + 6 + 3 + 30 + 12 + 9 + 24 = 87 vertices, with 10 + 2 + 4 instances.
void drawArrays() {
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_BYTE, kBytes.data());
  glDrawRangeElementsEXT(GL_TRIANGLES, 0, 0, 3, GL_UNSIGNED_BYTE, kBytes.data());
  glDrawArraysInstancedARB(GL_TRIANGLES, 0, 3, 10);
  glDrawElementsInstanced(GL_TRIANGLES, 6, GL_UNSIGNED_BYTE, kBytes.data(), 2);
  glMultiDrawArrays(GL_TRIANGLES, std::array{0, 3}.data(), std::array{3, 6}.data(), 2);
  glDrawArraysIndirect(GL_TRIANGLES, nullptr);
}

/// 1 + 1 + 2 + (2 + 2) + 1 = 9 draws, 4 vertices in the first and 3 in the others.
void drawLegacy() {
  glRectf(0, 0, 0, 0);
  triangle();
  glNewList(1, GL_COMPILE);
  triangle();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glEndList();
  glCallList(1);
  glNewList(2, GL_COMPILE);
  glCallList(1);
  glEndList();
  glListBase(1);
  glCallLists(2, GL_UNSIGNED_BYTE, std::array<GLubyte, 2>{0, 1}.data());
  glNewList(3, GL_COMPILE_AND_EXECUTE);
  triangle();
  glEndList();
}

/// 3 texture uploads of 16 + 6 + 4 bytes, 3 buffer uploads of 100 + 10 + 20, and 1 link.
void upload() {
  tiny::makeTexture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 8, 8, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 3, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, kBytes.data());
  tiny::makeBuffer(GL_PIXEL_UNPACK_BUFFER, 100, kBytes.data());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  tiny::makeBuffer(GL_ARRAY_BUFFER, 50, nullptr);
  glBufferSubData(GL_ARRAY_BUFFER, 0, 10, kBytes.data());
  glMapBufferRange(GL_ARRAY_BUFFER, 0, 20, GL_MAP_WRITE_BIT);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  tiny::linkProgram("void main() { gl_Position = vec4(0); }", "void main() {}");
}

/// 3 texture uploads of 16 + 4 + 8 bytes, 2 buffer uploads of 48 + 4, and 1 draw of 3 x 2 + 6 x 1 vertices.
void useExtensions() {
  const auto find = [](const char* name) { return eglGetProcAddress(name); };
  constexpr GLuint kTexture = 7;
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  reinterpret_cast<PFNGLTEXTUREIMAGE2DEXTPROC>(find("glTextureImage2DEXT"))(
      kTexture, GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, kBytes.data());
  reinterpret_cast<PFNGLTEXTURESUBIMAGE2DEXTPROC>(find("glTextureSubImage2DEXT"))(
      kTexture, GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, kBytes.data());
  reinterpret_cast<PFNGLMULTITEXIMAGE2DEXTPROC>(find("glMultiTexImage2DEXT"))(
      GL_TEXTURE1, GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, kBytes.data());
  tiny::makeBuffer(GL_DRAW_INDIRECT_BUFFER, 48, std::array{3, 2, 0, 0, 6, 1, 0, 0, 9, 9, 0, 0}.data());
  tiny::makeBuffer(GL_PARAMETER_BUFFER, 4, std::array{2}.data());
  reinterpret_cast<PFNGLMULTIDRAWARRAYSINDIRECTCOUNTPROC>(find("glMultiDrawArraysIndirectCountARB"))(
      GL_TRIANGLES, nullptr, 0, 3, 0);
}

/// From frame 2 it writes 8 bytes a frame through a persistent mapping.
void writeThroughMapping(bool isCoherent) {
  const tiny::Window window;
  window.swap();
  const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | (isCoherent ? GL_MAP_COHERENT_BIT : 0);
  tiny::makeBuffer(GL_ARRAY_BUFFER, 0, nullptr);
  glBufferStorage(GL_ARRAY_BUFFER, 64, nullptr, access);
  auto* values = static_cast<double*>(
      glMapBufferRange(GL_ARRAY_BUFFER, 0, 64, access | (isCoherent ? 0 : GL_MAP_FLUSH_EXPLICIT_BIT)));
  for (values[0] = 0;; window.swap()) {
    values[0] = 1;
    if (!isCoherent) glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, sizeof(double));
  }
}

/// The red of each frame is its number.
void showFrameNumbers() {
  const tiny::Window window;
  for (int frame = 1;; ++frame) {
    glClearColor(static_cast<float>(frame) / 255, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    window.swap();
  }
}

void drawFromFeedback() {
  const tiny::Window window;
  glDrawTransformFeedback(GL_POINTS, 0);
  glGetError();  // Nothing has been captured, but the call is what matters.
  window.swap();
}

void setUpArrays() {
  tiny::makeBuffer(GL_ARRAY_BUFFER, kBytes.size(), kBytes.data());
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  tiny::makeBuffer(GL_DRAW_INDIRECT_BUFFER, 16, std::array{6, 4, 0, 0}.data());
}

/// Five frames, over and over.
void work() {
  for (const tiny::Window window;;) {
    for (const auto frame : {setUpArrays, drawArrays, drawLegacy, upload, useExtensions}) {
      frame();
      window.swap();
    }
  }
}

/// A transparent blue window whose top half is drawn red, left in a state that would spoil a careless
/// read-back.
int picture(EGLenum api) {
  const tiny::Window window(api);
  glUseProgram(
      tiny::linkProgram("#version 100\nattribute vec4 position; void main() { gl_Position = position; }",
                        "#version 100\nvoid main() { gl_FragColor = vec4(1, 0, 0, 1); }"));
  constexpr std::array<float, 12> kTopHalf{-1, 0, 1, 0, -1, 1, 1, 1, 1, 0, -1, 1};
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, kTopHalf.data());
  glEnableVertexAttribArray(0);
  const GLuint framebuffer = tiny::makeFramebuffer(tiny::makeTexture());
  const GLuint buffer = tiny::makeBuffer(GL_PIXEL_PACK_BUFFER, 4, nullptr);
  glPixelStorei(GL_PACK_ROW_LENGTH, 3);
  glClearColor(0, 0, 1, 0);
  const auto holds = [](GLenum name, GLuint expected) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<GLuint>(value) == expected;
  };
  do {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 3, 3);
    glDisable(GL_BLEND);
    window.swap();
  } while (holds(GL_READ_FRAMEBUFFER_BINDING, framebuffer) && holds(GL_PIXEL_PACK_BUFFER_BINDING, buffer) &&
           holds(GL_PACK_ROW_LENGTH, 3));
  return 1;
}

}  // namespace

int main(int, char** arguments) {
  const std::string_view mode = arguments[1];
  if (mode.ends_with("picture")) return picture(mode == "gl-picture" ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
  if (mode == "has-gles") tiny::Window{EGL_OPENGL_ES_API}.swap();
  if (mode == "coherent" || mode == "flushed") writeThroughMapping(mode == "coherent");
  if (mode == "frame-colors") showFrameNumbers();
  if (mode == "feedback") drawFromFeedback();
  if (mode == "work") work();
}

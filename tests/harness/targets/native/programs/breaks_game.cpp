// One frame for each case below: a draw, a change, and another draw. It writes the right reason and the right
// words for each frame to expected.txt.

#include <array>
#include <fstream>
#include <thread>
#include <vector>

#include "tests/harness/targets/native/programs/tiny_gl.hpp"

namespace {

constexpr const char* kVertexShader = R"(#version 140
  in vec2 position; in vec4 shade; out vec4 tint;
  uniform mat2 u_turn;
  layout(std140) uniform Camera { vec4 offset; };
  void main() { gl_Position = vec4(u_turn * position, 0, 1) + offset; tint = shade; })";
constexpr const char* kFragmentShader = R"(#version 140
  in vec4 tint; out vec4 color;
  uniform sampler2D u_image; uniform vec4 u_color = vec4(1); uniform bool u_flag; uniform float u_list[3];
  void main() { color = texture(u_image, tint.xy) * u_color * (u_flag ? u_list[2] : u_list[0]); })";

constexpr std::array<float, 4096> kZeros{};
constexpr std::array<float, 4> kOnes{1, 1, 1, 1};
constexpr std::array<float, 4> kShear{1, 2, 0, 1};
constexpr std::array<float, 4> kShearByRows{1, 0, 2, 1};

/// A fresh context in which program 1 draws with texture 1 of 3, and blends normally.
struct Stage {
  Stage() {
    glUseProgram(program);
    for (int count = 0; count < 3; ++count) tiny::makeTexture();
    glBindTexture(GL_TEXTURE_2D, 1);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, tiny::makeBuffer(GL_UNIFORM_BUFFER, sizeof kZeros, kZeros.data()));
    newVertexArray(2);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }

  GLint uniform(const char* name) const { return glGetUniformLocation(program, name); }

  static void newVertexArray(GLint components) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    tiny::makeBuffer(GL_ARRAY_BUFFER, sizeof kZeros, kZeros.data());
    glVertexAttribPointer(0, components, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
  }

  tiny::Window window;
  GLuint program = tiny::linkProgram(kVertexShader, kFragmentShader);
};

void draw() {
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void immediate(float red = 1) {
  glBegin(GL_TRIANGLES);
  glColor3f(red, 0, 0);
  for (int corner = 0; corner < 3; ++corner) glVertex2f(0, 0);
  glEnd();
}

void fixedFunction() {
  glUseProgram(0);
  glEnable(GL_TEXTURE_2D);
}

void bindOnUnit(GLenum unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glActiveTexture(GL_TEXTURE0);
}

void writeUniformBuffer(GLintptr offset, const float* values) {
  glBufferSubData(GL_UNIFORM_BUFFER, offset, sizeof kOnes, values);
}

struct Case {
  const char* name;
  const char* reason;
  const char* change;
  void (*frame)(Stage&);
};

#define CASE(name, reason, change, ...) \
  {name, reason, change, []([[maybe_unused]] Stage& stage) { __VA_ARGS__; }}
/// With a plain draw on either side.
#define BETWEEN(name, reason, change, ...) CASE(name, reason, change, draw(); __VA_ARGS__; draw())

// clang-format off
const std::vector<Case> kCases{
  BETWEEN("nothing", "none", "", glFlush()),
  BETWEEN("the same values again", "none", "",
          glEnable(GL_BLEND); glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
          glUseProgram(stage.program); glBindTexture(GL_TEXTURE_2D, 1); glViewport(0, 0, 32, 32);
          glUniform4f(stage.uniform("u_color"), 1, 1, 1, 1); glUniform1i(stage.uniform("u_image"), 0);
          glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT); glColorMask(1, 1, 1, 1)),
  BETWEEN("set and restored", "none", "",
          glDisable(GL_BLEND); glEnable(GL_BLEND); glUseProgram(0); glUseProgram(stage.program);
          glBindTexture(GL_TEXTURE_2D, 2); glBindTexture(GL_TEXTURE_2D, 1);
          glUniform1f(stage.uniform("u_list[1]"), 5); glUniform1f(stage.uniform("u_list[1]"), -0.0F);
          tiny::makeFramebuffer(3); glBindFramebuffer(GL_FRAMEBUFFER, 0)),
  BETWEEN("state behind a switch that is off", "none", "",
          glScissor(1, 1, 2, 2); glDepthFunc(GL_ALWAYS); glStencilFunc(GL_EQUAL, 1, 1); glCullFace(GL_FRONT);
          glBlendColor(1, 0, 0, 0); glLineWidth(3); glTranslatef(1, 0, 0); glClearColor(1, 0, 0, 1)),
  CASE("factors while blending is off", "none", "", glDisable(GL_BLEND); draw(); glBlendFunc(GL_ONE, GL_ONE); draw()),

  BETWEEN("a render target", "target", "window -> texture 3", tiny::makeFramebuffer(3); glBlendFunc(GL_ONE, GL_ONE)),
  CASE("another attachment", "target", "texture 2 -> 3", tiny::makeFramebuffer(2); draw();
       glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 3, 0); draw()),
  CASE("another framebuffer on one texture", "none", "", tiny::makeFramebuffer(2); draw(); tiny::makeFramebuffer(2); draw()),
  BETWEEN("the read framebuffer", "none", "",
          const GLuint name = tiny::makeFramebuffer(3); glBindFramebuffer(GL_FRAMEBUFFER, 0);
          glBindFramebuffer(GL_READ_FRAMEBUFFER, name)),

  CASE("a primitive", "batcher", "triangles -> lines", draw(); glUseProgram(0); glDrawArrays(GL_LINES, 0, 2)),
  BETWEEN("a vertex format", "batcher", "attribute 0: 2 x float every 8 bytes -> 3 x float every 12 bytes",
          Stage::newVertexArray(3)),
  BETWEEN("another array and buffer of one format", "none", "", Stage::newVertexArray(2)),
  BETWEEN("an offset, and the stride spelt out", "none", "",
          glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 8, reinterpret_cast<void*>(64))),
  BETWEEN("new vertices", "none", "", glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof kOnes, kOnes.data())),
  BETWEEN("one format through direct state access", "none", "",
          GLuint array = 0; glCreateVertexArrays(1, &array); glEnableVertexArrayAttrib(array, 0);
          glVertexArrayAttribFormat(array, 0, 2, GL_FLOAT, GL_FALSE, 0); glVertexArrayAttribBinding(array, 0, 5);
          glVertexArrayVertexBuffer(array, 5, 2, 0, 8); glBindVertexArray(array)),

  BETWEEN("a program", "shader", "program 1 -> 4", glUseProgram(tiny::linkProgram(kVertexShader, kFragmentShader));
          glBindTexture(GL_TEXTURE_2D, 2)),
  BETWEEN("no program", "shader", "program 1 -> fixed function", glUseProgram(0)),
  BETWEEN("a relink", "shader", "program 1 was linked again", glLinkProgram(stage.program)),

  BETWEEN("a blend mode", "blend", "normal -> additive", glBlendFunc(GL_ONE, GL_ONE); glEnable(GL_SCISSOR_TEST)),
  BETWEEN("blending off", "blend", "normal -> off", glDisablei(GL_BLEND, 0)),
  CASE("a blend colour in use", "blend", "blend color: (0, 0, 0, 0) -> (1, 0, 0, 0)",
       glBlendFunc(GL_CONSTANT_COLOR, GL_ONE); draw(); glBlendColor(1, 0, 0, 0); draw()),

  BETWEEN("a scissor", "clip", "scissor: none -> (1, 2, 3, 4)", glScissor(1, 2, 3, 4); glEnable(GL_SCISSOR_TEST);
          glBindTexture(GL_TEXTURE_2D, 2)),
  BETWEEN("a viewport", "clip", "viewport: (0, 0, 32, 32) -> (0, 0, 16, 32)", glViewport(0, 0, 16, 32)),
  CASE("a stencil mask", "clip", "stencil test: (always, 0, 255) -> (equal, 1, 255)",
       glEnable(GL_STENCIL_TEST); draw(); glStencilFunc(GL_EQUAL, 1, ~0U); draw()),

  BETWEEN("a texture", "textures", "texture 1 -> 2", glBindTexture(GL_TEXTURE_2D, 2);
          glUniform1i(stage.uniform("u_flag"), 1)),
  BETWEEN("a texture through direct state access", "textures", "texture 1 -> 3", glBindTextureUnit(0, 3)),
  BETWEEN("a unit that is not sampled", "none", "", bindOnUnit(1, 2)),
  BETWEEN("a target that is not sampled", "none", "", glBindTexture(GL_TEXTURE_3D, 9)),
  BETWEEN("a sampler moved to another texture", "textures", "texture 1 -> 2", bindOnUnit(5, 2);
          glUniform1i(stage.uniform("u_image"), 5)),
  BETWEEN("a sampler moved with its texture", "none", "", bindOnUnit(5, 1); glUniform1i(stage.uniform("u_image"), 5)),
  BETWEEN("an upload into the sampled texture", "textures", "texture 1 -> texture 1 (rewrite 1)",
          glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, kOnes.data())),
  BETWEEN("an upload into another", "none", "", glTextureSubImage2D(2, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, kOnes.data())),
  BETWEEN("a name used again", "textures", "texture 1 -> texture 1 (rewrite 1)",
          const GLuint name = 1; glDeleteTextures(1, &name); glBindTexture(GL_TEXTURE_2D, 1)),
  BETWEEN("a filter", "textures", "sampling: (linear, linear, repeat, repeat) -> (linear, nearest, repeat, repeat)",
          glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST)),
  BETWEEN("a sampler object with the same filters", "none", "",
          GLuint sampler = 0; glGenSamplers(1, &sampler);
          glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR); glBindSampler(0, sampler)),
  CASE("a deleted sampler object", "none", "",
       GLuint sampler = 0; glGenSamplers(1, &sampler); glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
       glBindSampler(0, sampler); draw(); glDeleteSamplers(1, &sampler); draw()),

  BETWEEN("a uniform", "uniforms", "uniform u_color", glUniform4f(stage.uniform("u_color"), 1, 0, 0, 1);
          glEnable(GL_DEPTH_TEST)),
  BETWEEN("an array's element", "uniforms", "uniform u_list",
          glProgramUniform1fv(stage.program, stage.uniform("u_list[2]"), 4, kOnes.data())),
  BETWEEN("a uniform that is not there", "none", "", glUniform1f(stage.uniform("u_missing"), 1)),
  BETWEEN("another program's uniform", "none", "", const GLuint other = tiny::linkProgram(kVertexShader, kFragmentShader);
          glProgramUniform1i(other, glGetUniformLocation(other, "u_flag"), 1)),
  CASE("true spelt two ways", "none", "", glUniform1i(stage.uniform("u_flag"), 1); draw();
       glUniform1f(stage.uniform("u_flag"), 0.5F); draw()),
  CASE("a matrix by rows", "none", "", glUniformMatrix2fv(stage.uniform("u_turn"), 1, GL_FALSE, kShear.data()); draw();
       glUniformMatrix2fv(stage.uniform("u_turn"), 1, GL_TRUE, kShearByRows.data()); draw()),
  BETWEEN("a uniform buffer", "uniforms", "uniform block Camera", writeUniformBuffer(0, kOnes.data())),
  BETWEEN("a uniform buffer's own values, and bytes past the block", "none", "",
          writeUniformBuffer(0, kZeros.data()); writeUniformBuffer(256, kOnes.data())),
  BETWEEN("a range with equal values", "none", "", glBindBufferRange(GL_UNIFORM_BUFFER, 0, 1, 256, 16)),
  BETWEEN("a range with other values", "uniforms", "uniform block Camera",
          writeUniformBuffer(256, kOnes.data()); glBindBufferRange(GL_UNIFORM_BUFFER, 0, 1, 256, 16)),
  BETWEEN("part of a block written with its own value", "none", "", glBufferSubData(GL_UNIFORM_BUFFER, 4, 4, kZeros.data())),
  BETWEEN("a block written through a mapping", "uniforms", "uniform block Camera",
          static_cast<float*>(glMapBuffer(GL_UNIFORM_BUFFER, GL_WRITE_ONLY))[3] = 1; glUnmapBuffer(GL_UNIFORM_BUFFER)),
  BETWEEN("a deleted uniform buffer", "uniforms", "uniform block Camera", const GLuint name = 1; glDeleteBuffers(1, &name)),
  CASE("two uniforms that swap values", "uniforms", "uniform u_list",
       glUniform1fv(stage.uniform("u_list"), 2, kShear.data()); draw();
       glUniform1f(stage.uniform("u_list[0]"), 2); glUniform1f(stage.uniform("u_list[1]"), 1); draw()),
  CASE("a write through a persistent mapping", "uniforms", "uniform block Camera",
       const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
       glBufferStorage(GL_UNIFORM_BUFFER, 16, kZeros.data(), access);
       auto* values = static_cast<float*>(glMapBufferRange(GL_UNIFORM_BUFFER, 0, 16, access));
       draw(); values[1] = 1; draw()),
  BETWEEN("an attribute without an array", "uniforms", "constant attribute shade", glVertexAttrib4f(1, 1, 0, 0, 1)),

  CASE("a full batch", "capacity", "full at 1536 vertices", glDrawArrays(GL_TRIANGLES, 0, 1536); draw()),
  BETWEEN("a depth test", "other", "depth test: none -> less, depth writes: none -> on, depth range: none -> (0, 1)",
          glEnable(GL_DEPTH_TEST)),
  CASE("a line width for lines", "other", "line width: none -> 3",
       glDrawArrays(GL_LINES, 0, 2); glLineWidth(3); glDrawArrays(GL_LINES, 0, 2)),
  BETWEEN("a clear", "other", "clears between draws: none -> 1", glClear(GL_COLOR_BUFFER_BIT)),
  BETWEEN("a clear of another target", "none", "",
          tiny::makeFramebuffer(3); glClear(GL_COLOR_BUFFER_BIT); glBindFramebuffer(GL_FRAMEBUFFER, 0)),

  CASE("a fixed matrix", "uniforms", "modelview matrix", fixedFunction(); immediate(); glRotatef(30, 0, 0, 1); immediate()),
  CASE("a fixed matrix built twice, and vertex colours", "none", "", fixedFunction();
       glPushMatrix(); glTranslatef(1, 2, 0); immediate(0); glPopMatrix();
       glLoadIdentity(); glTranslated(1, 2, 0); immediate(1)),
  CASE("a texture matrix", "uniforms", "texture matrix 0", fixedFunction(); immediate();
       glMatrixMode(GL_TEXTURE); glScalef(2, 2, 1); immediate()),
  CASE("a mirrored matrix", "uniforms", "modelview matrix", fixedFunction(); immediate(); glScalef(-1, -1, 1); immediate()),
  CASE("fog", "uniforms", "fog", fixedFunction(); immediate(); glEnable(GL_FOG); immediate()),
  CASE("the current colour for arrays", "uniforms", "current color", fixedFunction(); draw(); glColor3f(0, 1, 0); draw()),
  CASE("texturing off", "textures", "texture 1 -> none", fixedFunction(); immediate(); glDisable(GL_TEXTURE_2D); immediate()),
  CASE("a texture while texturing is off", "none", "", glUseProgram(0); immediate(); glBindTexture(GL_TEXTURE_2D, 2); immediate()),
  CASE("a texture environment", "other", "texture environment 0: none -> replace", fixedFunction(); immediate();
       glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE); immediate()),
  CASE("a material", "uniforms", "material", fixedFunction(); glEnable(GL_LIGHTING); immediate();
       glMaterialfv(GL_FRONT, GL_DIFFUSE, kOnes.data()); immediate()),
  CASE("pushed attributes", "none", "", fixedFunction(); immediate(); glPushAttrib(GL_ALL_ATTRIB_BITS);
       glDisable(GL_TEXTURE_2D); glBindTexture(GL_TEXTURE_2D, 2); glBlendFunc(GL_ONE, GL_ONE); glPopAttrib(); immediate()),
  CASE("attributes that were not pushed", "blend", "normal -> additive", fixedFunction(); immediate();
       glPushAttrib(GL_ENABLE_BIT); glBlendFunc(GL_ONE, GL_ONE); glPopAttrib(); immediate()),

  CASE("inside a display list", "textures", "texture 1 -> 2", fixedFunction(); glNewList(1, GL_COMPILE);
       immediate(); glBindTexture(GL_TEXTURE_2D, 2); immediate(); glEndList(); glCallList(1)),
  BETWEEN("a list that is only compiled", "none", "", glNewList(1, GL_COMPILE); glDisable(GL_BLEND); immediate();
          glUniform1i(stage.uniform("u_flag"), 1); glEndList()),
  CASE("a list of state", "uniforms", "uniform u_flag", glNewList(1, GL_COMPILE);
       glUniform1i(stage.uniform("u_flag"), 1); glEndList(); draw(); glCallList(1); draw()),

  BETWEEN("state in another context", "none", "",
          { const tiny::Window other; glEnable(GL_DEPTH_TEST); glBindTexture(GL_TEXTURE_2D, 2); }
          stage.window.makeCurrent()),
  CASE("a draw in another context", "target", "window -> window 2, context: none -> 2",
       draw(); { const tiny::Window other; immediate(); } stage.window.makeCurrent()),
  BETWEEN("an upload by a sharing thread", "textures", "texture 1 -> texture 1 (rewrite 1)",
          std::thread([&] {
            const tiny::Window loader(EGL_OPENGL_API, &stage.window);
            glTextureSubImage2D(1, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, kOnes.data());
          }).join()),
};
// clang-format on

}  // namespace

int main() {
  std::ofstream expected("expected.txt");
  for (const Case& each : kCases) expected << each.name << '\n' << each.reason << '\n' << each.change << '\n';
  expected.close();
  for (const Case& each : kCases) {
    Stage stage;
    each.frame(stage);
    stage.window.swap();
  }
}

// Draws with shaders between random changes to every part of the state.

#include "tests/harness/targets/native/programs/random_play.hpp"

namespace {

using tiny::query;
using tiny::queryIfOn;

GLuint currentProgram() {
  return static_cast<GLuint>(query({GL_CURRENT_PROGRAM})[0]);
}

std::vector<float> queryUniform(const char* name) {
  std::vector<float> values(4);
  glGetUniformfv(currentProgram(), glGetUniformLocation(currentProgram(), name), values.data());
  return values;
}

tiny::State queryState(GLenum mode) {
  GLint components = 0;
  glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_SIZE, &components);
  const auto active = static_cast<GLenum>(query({GL_ACTIVE_TEXTURE})[0]);
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(queryUniform("image")[0]));
  const std::vector<float> texture = query({GL_TEXTURE_BINDING_2D});
  glActiveTexture(active);
  return {query({GL_DRAW_FRAMEBUFFER_BINDING}),
          {static_cast<float>(mode), static_cast<float>(components)},
          query({GL_CURRENT_PROGRAM}),
          queryIfOn(GL_BLEND, {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB}),
          queryIfOn(GL_SCISSOR_TEST, {GL_SCISSOR_BOX}),
          texture,
          queryUniform("tint"),
          queryIfOn(GL_DEPTH_TEST, {GL_DEPTH_FUNC})};
}

void changeSomething(framegate::Random& random, const std::array<GLuint, 2>& programs, GLenum& mode) {
  const int choice = random.between(0, 1);
  const auto toggle = choice == 0 ? glDisable : glEnable;
  switch (random.between(0, 15)) {
    case 0: return glBindFramebuffer(GL_FRAMEBUFFER, choice);
    case 1: return glVertexAttribPointer(0, 2 + choice, GL_FLOAT, GL_FALSE, 0, nullptr);
    case 2: return glUseProgram(programs[choice]);
    case 3: return toggle(GL_BLEND);
    case 4: return glBlendFunc(GL_ONE, choice == 0 ? GL_ONE : GL_ZERO);
    case 5: return toggle(GL_SCISSOR_TEST);
    case 6: return glScissor(choice, 0, 1, 1);
    case 7: return glActiveTexture(GL_TEXTURE0 + choice);
    case 8: return glBindTexture(GL_TEXTURE_2D, 1 + choice);
    case 9: return glUniform1i(glGetUniformLocation(currentProgram(), "image"), choice);
    case 10:
      return glUniform4f(glGetUniformLocation(currentProgram(), "tint"), static_cast<float>(choice), 0, 0, 0);
    case 11: return toggle(GL_DEPTH_TEST);
    case 12: return glDepthFunc(choice == 0 ? GL_LESS : GL_ALWAYS);
    case 13:
      if (query({GL_ATTRIB_STACK_DEPTH})[0] > 0) return glPopAttrib();
      return glPushAttrib(choice == 0 ? GL_ENABLE_BIT
                                      : GL_DEPTH_BUFFER_BIT | GL_SCISSOR_BIT | GL_TEXTURE_BIT);
    case 14: return glBindTextureUnit(random.between(0, 1), 1 + choice);
    default: mode = choice == 0 ? GL_TRIANGLES : GL_TRIANGLE_STRIP;
  }
}

}  // namespace

int main() {
  const tiny::Window window;
  std::array<GLuint, 2> programs{};
  for (GLuint& program : programs) {
    program = tiny::linkProgram("attribute vec4 position; void main() { gl_Position = position; }",
                                "uniform sampler2D image; uniform vec4 tint;"
                                "void main() { gl_FragColor = texture2D(image, vec2(0)) + tint; }");
    glUseProgram(program);
  }
  tiny::makeTexture();
  tiny::makeTexture();
  tiny::makeFramebuffer(tiny::makeTexture());
  glBindTexture(GL_TEXTURE_2D, 1);
  tiny::makeBuffer(GL_ARRAY_BUFFER, 64, std::array<char, 64>{}.data());
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);

  GLenum mode = GL_TRIANGLES;
  tiny::playAtRandom(
      window, [&](framegate::Random& random) { changeSomething(random, programs, mode); },
      [&] { return queryState(mode); }, [&] { glDrawArrays(mode, 0, 3); });
}

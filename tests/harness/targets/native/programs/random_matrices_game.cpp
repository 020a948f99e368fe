// Draws with glBegin between random changes to the fixed-function matrices. Every change is exact in floats,
// so the driver's arithmetic and the probe's must agree.

#include "tests/harness/targets/native/programs/random_play.hpp"

namespace {

using tiny::query;

/// The first reads no matrix. The second reads all three.
std::array<GLuint, 2> programs;

tiny::State queryState() {
  const auto program = static_cast<GLuint>(query({GL_CURRENT_PROGRAM})[0]);
  const bool isTextured = program == 0 && glIsEnabled(GL_TEXTURE_2D);
  tiny::State state;
  state[2] = query({GL_CURRENT_PROGRAM});
  if (isTextured) state[5] = query({GL_TEXTURE_BINDING_2D});
  if (program == programs[0]) return state;
  state[6] = isTextured || program != 0
                 ? query({GL_MODELVIEW_MATRIX, GL_PROJECTION_MATRIX, GL_TEXTURE_MATRIX})
                 : query({GL_MODELVIEW_MATRIX, GL_PROJECTION_MATRIX});
  return state;
}

void pushOrPop(bool pushes) {
  const auto mode = static_cast<GLenum>(query({GL_MATRIX_MODE})[0]);
  const GLenum depthName = mode == GL_MODELVIEW    ? GL_MODELVIEW_STACK_DEPTH
                           : mode == GL_PROJECTION ? GL_PROJECTION_STACK_DEPTH
                           : mode == GL_TEXTURE    ? GL_TEXTURE_STACK_DEPTH
                                                   : GL_CURRENT_MATRIX_STACK_DEPTH_ARB;
  const float depth = query({depthName})[0];
  if (pushes && depth < 3) glPushMatrix();
  if (!pushes && depth > 1) glPopMatrix();
}

void changeSomething(framegate::Random& random) {
  constexpr std::array<GLenum, 6> kModes{GL_MODELVIEW,  GL_MODELVIEW, GL_MODELVIEW,
                                         GL_PROJECTION, GL_TEXTURE,   GL_MATRIX0_ARB};
  constexpr std::array<float, 16> kQuarterTurn{-0.0F, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const auto step = static_cast<float>(random.between(-1, 1));
  switch (random.between(0, 14)) {
    case 0:
    case 1: return glMatrixMode(kModes[random.between(0, kModes.size() - 1)]);
    case 2:
    case 3: return pushOrPop(step > 0);
    case 4:
    case 5: return glLoadIdentity();
    case 6: return glTranslatef(step, 0, 0);
    case 7: return glTranslated(0, step, 0);
    case 8: return glScalef(step < 0 ? -1 : 1, 1, 1);
    case 9: return step > 0 ? glLoadMatrixf(kQuarterTurn.data()) : glMultMatrixf(kQuarterTurn.data());
    case 10: return glMultTransposeMatrixf(kQuarterTurn.data());
    case 11: return step < 0 ? glDisable(GL_TEXTURE_2D) : glEnable(GL_TEXTURE_2D);
    case 12: return glUseProgram(step > 0 ? programs[random.between(0, 1)] : 0);
    case 13:
      glNewList(1, step > 0 ? GL_COMPILE_AND_EXECUTE : GL_COMPILE);
      glTranslatef(-1, 0, 0);
      return glEndList();
    default: return glCallList(1);
  }
}

}  // namespace

int main() {
  const tiny::Window window;
  const std::string white = "void main() { gl_FragColor = vec4(1); }";
  programs = {tiny::linkProgram("void main() { gl_Position = gl_Vertex; }", white),
              tiny::linkProgram("void main() { gl_Position = gl_TextureMatrix[0] * ftransform(); }", white)};
  tiny::makeTexture();
  tiny::playAtRandom(window, changeSomething, queryState, [] {
    glBegin(GL_POINTS);
    glVertex2f(0, 0);
    glEnd();
  });
}

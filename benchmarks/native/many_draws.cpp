// Draws sprites of SIDE pixels one by one, and prints its peak memory in kB to FILE on its last frame.
// Usage: many_draws KIND SIDE DRAWS FRAMES FILE [TURNS]
// With TURNS, each frame waits for a line from the FIFO TURNS.go, and is answered with one to TURNS.done.

#include <sys/resource.h>

#include <array>
#include <fstream>
#include <map>
#include <string_view>
#include <vector>

#include "engine/core/random.hpp"
#include "tests/harness/targets/native/programs/tiny_gl.hpp"
#ifdef IN_X_WINDOW
#include "tests/harness/targets/native/programs/tiny_glx.hpp"
#endif

namespace {

constexpr int kWindowSide = 512;
constexpr int kPlaces = 5000;
constexpr int kCorners = 4;
constexpr int kTints = 64;
/// The largest alignment that GL may ask of a uniform buffer's range.
constexpr GLintptr kTintStride = 256;

using Sprite = std::array<std::array<float, 2>, kCorners>;

std::vector<Sprite> scatterSprites(int pixels) {
  const float side = static_cast<float>(pixels) * 2 / kWindowSide;
  framegate::Random random(1);
  std::vector<Sprite> sprites;
  for (int place = 0; place < kPlaces; ++place) {
    const auto x = static_cast<float>(random.uniform(-1, 1));
    const auto y = static_cast<float>(random.uniform(-1, 1));
    sprites.push_back({{{x, y}, {x + side, y}, {x, y + side}, {x + side, y + side}}});
  }
  return sprites;
}

GLuint uploadTints() {
  std::vector<float> values(kTints * kTintStride / sizeof(float));
  for (int tint = 0; tint < kTints; ++tint) values[tint * kTintStride / sizeof(float)] = 1.0F / (tint + 1);
  return tiny::makeBuffer(GL_UNIFORM_BUFFER, kTints * kTintStride, values.data());
}

/// Its functions are the kinds of draw.
class Scene {
 public:
  Scene(std::string_view kind, int side) : sprites_(scatterSprites(side)) {
    tiny::makeBuffer(GL_ARRAY_BUFFER, kPlaces * sizeof(Sprite), sprites_.data());
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    if (kind == "immediate") {
      glEnable(GL_TEXTURE_2D);
      return;
    }
    const std::string tint = kind == "blocks" ? "uniform Tint { vec4 tint; };" : "uniform vec4 tint;";
    const GLuint program = tiny::linkProgram(
        "#version 140\nin vec4 position; out vec2 uv; void main() { gl_Position = position; uv = "
        "position.xy; }",
        "#version 140\n" + tint +
            "uniform sampler2D image; in vec2 uv; out vec4 color; void main() { color = texture(image, uv) + "
            "tint; }");
    glUseProgram(program);
    tint_ = glGetUniformLocation(program, "tint");
  }

  void plain(int place) const { glDrawArrays(GL_TRIANGLE_STRIP, place * kCorners, kCorners); }

  void uniforms(int place) const {
    glUniform4f(tint_, static_cast<float>(place) / kPlaces, 0, 0, 1);
    plain(place);
  }

  void textures(int place) const {
    glBindTexture(GL_TEXTURE_2D, textures_[place % 2]);
    uniforms(place);
  }

  void blocks(int place) const {
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, tints_, place % kTints * kTintStride, 4 * sizeof(float));
    plain(place);
  }

  void streamed(int place) const {
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof(Sprite), &sprites_[place]);
    plain(0);
  }

  void immediate(int place) const {
    glPushMatrix();
    glTranslatef(sprites_[place][0][0] - sprites_[0][0][0], sprites_[place][0][1] - sprites_[0][0][1], 0);
    glBegin(GL_TRIANGLE_STRIP);
    for (const auto& corner : sprites_[0]) {
      glTexCoord2fv(corner.data());
      glVertex2fv(corner.data());
    }
    glEnd();
    glPopMatrix();
  }

 private:
  std::vector<Sprite> sprites_;
  std::array<GLuint, 2> textures_{tiny::makeTexture(), tiny::makeTexture()};
  GLuint tints_ = uploadTints();
  GLint tint_ = -1;
};

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string_view, void (Scene::*)(int) const> kinds{
      {"plain", &Scene::plain},   {"uniforms", &Scene::uniforms}, {"textures", &Scene::textures},
      {"blocks", &Scene::blocks}, {"streamed", &Scene::streamed}, {"immediate", &Scene::immediate}};
  if (count < 6 || !kinds.contains(arguments[1])) return 2;
  const auto drawSprite = kinds.at(arguments[1]);
  const int draws = std::stoi(arguments[3]);
  const int frames = std::stoi(arguments[4]);

#ifdef IN_X_WINDOW
  const tiny::GlxWindow window(kWindowSide, kWindowSide);
#else
  const tiny::Window window(EGL_OPENGL_API, nullptr, kWindowSide);
#endif
  const Scene scene(arguments[1], std::stoi(arguments[2]));
  std::ifstream go;
  std::ofstream done;
  if (count > 6) {
    go.open(arguments[6] + std::string(".go"));
    done.open(arguments[6] + std::string(".done"));
  }
  for (int frame = 1; frame <= frames; ++frame) {
    go.get();
    glClear(GL_COLOR_BUFFER_BIT);
    for (int draw = 0; draw < draws; ++draw) (scene.*drawSprite)(draw % kPlaces);
    glFinish();  // As showing a window's frame would, and as the probe does; a pbuffer's swap does not.
    if (rusage usage{}; frame == frames && ::getrusage(RUSAGE_SELF, &usage) == 0) {
      std::ofstream(arguments[5]) << usage.ru_maxrss << '\n';
    }
    window.swap();
    done << '\n' << std::flush;
  }
}

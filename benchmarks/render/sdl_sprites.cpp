// The peer: SDL2's batching renderer on the same OpenGL driver. Prints the median frame in milliseconds.

#include <SDL.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>

#include "engine/codec/image_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/random.hpp"

namespace framegate {
namespace {

constexpr Size kCanvas{800, 600};

struct Options {
  std::vector<std::string> images;
  int count = 10000;
  int frames = 21;
  int cell = 0;
  bool grid = false;
  bool tinted = false;
  bool rotated = false;
  bool linear = false;
};

struct Sprite {
  SDL_Texture* texture;
  SDL_Rect source;
  SDL_FRect place;
  double angle;
};

template <typename T>
T* checked(T* made) {
  if (!made) fail("SDL: {}", SDL_GetError());
  return made;
}

Sprite load(SDL_Renderer* renderer, const Path& file, const Options& options) {
  const Image image = readImage(file);
  const auto [width, height] = image.size;
  SDL_Texture* texture =
      checked(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
  SDL_UpdateTexture(texture, nullptr, image.pixels.data(), width * static_cast<int>(sizeof(Color)));
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture, options.linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
  if (options.tinted) SDL_SetTextureColorMod(texture, 255, 128, 64);
  const SDL_Rect source{0, 0, options.cell ? options.cell : width, options.cell ? options.cell : height};
  return {texture, source, {0, 0, static_cast<float>(source.w), static_cast<float>(source.h)}, 0};
}

std::vector<Sprite> scatter(const std::vector<Sprite>& kinds, const Options& options) {
  std::vector<Sprite> sprites;
  Random random(1);
  for (int i = 0; i < options.count; ++i) {
    Sprite& sprite = sprites.emplace_back(kinds[i % kinds.size()]);
    sprite.place.x = static_cast<float>(random.between(0, kCanvas.width - sprite.source.w - options.frames));
    sprite.place.y = static_cast<float>(random.between(0, kCanvas.height - sprite.source.h));
    if (options.grid) {
      const int columns = kCanvas.width / sprite.source.w;
      sprite.place.x = static_cast<float>(i % columns * sprite.source.w);
      const int row = i / columns % (kCanvas.height / sprite.source.h);
      sprite.place.y = static_cast<float>(row * sprite.source.h);
    }
    // On whole pixels, linear sampling would give what nearest does.
    if (options.linear) sprite.place.y += static_cast<float>(random.uniform());
    if (options.rotated) sprite.angle = random.uniform(0, 360);
  }
  return sprites;
}

double medianFrameMs(const Options& options) {
  SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window =
      checked(SDL_CreateWindow("peer", 0, 0, kCanvas.width, kCanvas.height, SDL_WINDOW_OPENGL));
  SDL_Renderer* renderer = checked(SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED));
  const auto finish = reinterpret_cast<void (*)()>(checked(SDL_GL_GetProcAddress("glFinish")));
  std::vector<Sprite> kinds;
  for (const std::string& file : options.images) kinds.push_back(load(renderer, file, options));
  std::vector<Sprite> sprites = scatter(kinds, options);

  std::vector<double> times;
  for (int frame = 0; frame < options.frames; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    SDL_RenderClear(renderer);
    for (Sprite& sprite : sprites) {
      ++sprite.place.x;
      SDL_RenderCopyExF(renderer, sprite.texture, &sprite.source, &sprite.place, sprite.angle, nullptr,
                        SDL_FLIP_NONE);
    }
    SDL_RenderFlush(renderer);
    finish();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  SDL_Quit();
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace
}  // namespace framegate

int main(int argc, char** argv) {
  framegate::Options options;
  CLI::App app("Times moving sprites in SDL2");
  app.add_option("images", options.images, "Taken in turn")->required();
  app.add_option("--count", options.count);
  app.add_option("--frames", options.frames)->check(CLI::PositiveNumber);
  app.add_option("--cell", options.cell, "Draw only a square of this side from each image");
  app.add_flag("--grid", options.grid, "Lay the sprites side by side, as tiles");
  app.add_flag("--tinted", options.tinted);
  app.add_flag("--rotated", options.rotated);
  app.add_flag("--linear", options.linear);
  CLI11_PARSE(app, argc, argv);
  try {
    fmt::print("{:.2f}\n", framegate::medianFrameMs(options));
  } catch (const framegate::Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}

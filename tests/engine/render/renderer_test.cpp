#include <algorithm>

#include "tests/engine/render/rendering.hpp"
#include "tests/support/catch.hpp"

namespace framegate::test {
namespace {

constexpr Color kRed{255, 0, 0};
constexpr Color kGreen{0, 255, 0};
constexpr Color kBlue{0, 0, 255};
constexpr int kSide = 16;
constexpr std::int64_t kImageBytes = std::int64_t{kSide} * kSide * 4;
constexpr std::int64_t kCanvasBytes = std::int64_t{96} * 72 * 4;

/// That many sprites, taking that many images in turn.
TestScene spritesInTurn(int sprites, int images) {
  Random random(1);
  TestScene scene;
  for (int i = 0; i < images; ++i) scene.images.push_back(noise(random, {kSide, kSide}, false));
  for (int i = 0; i < sprites; ++i)
    scene.items.push_back(sprite(scene, i % images, static_cast<float>(i % 80), 4));
  return scene;
}

FrameStats frameOf(Staged& staged) {
  staged.renderer.render(staged.list);
  return staged.renderer.takeStats();
}

/// Two frames side by side.
TestScene atlasOf(Color left, Color right) {
  auto atlas = std::make_shared<Image>(Size{2 * kSide, kSide}, left);
  for (int y = 0; y < kSide; ++y) std::fill_n(&atlas->at(kSide, y), kSide, right);
  return {.background = kBlack, .images = {atlas}};
}

int count(const Image& picture, bool (*matches)(Color)) {
  return static_cast<int>(std::ranges::count_if(picture.pixels, matches));
}

}  // namespace

TEST_CASE("overflowing the texture pool uploads nothing again") {
  Staged staged(spritesInTurn(512, 17), {.maxTextures = 16});
  const FrameStats first = frameOf(staged);
  CHECK(first.gpu.textureUploads == 17);
  CHECK(first.gpu.textureUploadBytes == 17 * kImageBytes);
  const FrameStats second = frameOf(staged);
  CHECK(second.gpu.drawCalls == 32);
  CHECK(second.gpu.quads == 512);
  CHECK(second.gpu.textureUploads == 0);
  CHECK(second.gpu.bufferUploads == 1);
  CHECK(second.textureBytes == 17 * kImageBytes);
  CHECK(staged.renderer.firstBreak(BreakReason::Textures)->change == "image16 does not fit in a pool of 16");
}

TEST_CASE("the profile and the setting limit the pool") {
  const TestScene scene = spritesInTurn(1, 1);
  CHECK(Staged(scene).renderer.textureUnits() == 32);
  CHECK(Staged(scene, {.maxTextures = 99}).renderer.textureUnits() == 32);
  CHECK(Staged(scene, {.profile = Profile::WebGpu, .maxTextures = 16}).renderer.textureUnits() == 8);
}

TEST_CASE("an image is uploaded once, with or without an effect, and again only when it changes") {
  auto pixels = std::make_shared<Image>(Size{kSide, kSide}, kRed);
  TestScene scene{.images = {pixels}};
  scene.items = {sprite(scene, 0, 0, 0), sprite(scene, 0, 20, 0)};
  const int inverted = GENERATE(0, 1);
  scene.items[inverted].effects = {TestEffect::Invert};
  Staged staged(scene);
  CHECK(frameOf(staged).gpu.textureUploads == 1);

  *pixels = Image(pixels->size, kBlue);
  staged.renderer.imageChanged(staged.images[0]);
  CHECK(frameOf(staged).gpu.textureUploads == 1);
  const Image picture = staged.renderer.readCanvas();
  CHECK(picture.at(20 * inverted, 0) == Color{255, 255, 0});
  CHECK(picture.at(20 - 20 * inverted, 0) == kBlue);
}

TEST_CASE("images that come and go leave nothing behind") {
  Staged staged(TestScene{}, {.maxTextures = 16});
  Random random(2);
  for (int frame = 0; frame < 60; ++frame) {
    const auto pixels = noise(random, {70, 50}, false);
    const ImageId image = staged.renderer.addImage(pixels, "made");
    staged.list.clear();
    staged.list.addQuad({image, {0, 0, 70, 50}, {0, 0, 70, 50}}, {});
    CHECK(staged.draw().at(69, 49) == pixels->at(69, 49));
    staged.renderer.removeImage(image);
    const FrameStats stats = staged.renderer.takeStats();
    CHECK((stats.gpu.drawCalls == 1 && stats.textureBytes == 0));
  }
}

TEST_CASE("an image too large for a page shares a draw with small ones") {
  TestScene scene = spritesInTurn(3, 3);
  scene.images.push_back(std::make_shared<Image>(Size{2000, 3}, kGreen));
  scene.items.push_back(sprite(scene, 3, 0, 60));
  Staged staged(scene);
  CHECK(frameOf(staged).gpu.drawCalls == 1);
  const Image picture = staged.renderer.readCanvas();
  CHECK(picture.at(95, 60) == kGreen);
  CHECK(picture.at(2, 4) == scene.images[2]->at(0, 0));
}

TEST_CASE("what was warmed links nothing when it is drawn") {
  TestScene scene = spritesInTurn(2, 1);
  scene.items[1].blend = GENERATE(BlendMode::Normal, BlendMode::Screen, BlendMode::Overlay);
  scene.items[1].effects.resize(GENERATE(0, 1, 2), TestEffect::DropRed);
  const bool warmed = GENERATE(false, true);
  Staged staged(scene);
  const DrawList::Command& item = staged.list.commands()[1];
  if (warmed) staged.renderer.warm(item.kind, {.blend = item.blend, .effects = staged.list.effectsOf(item)});
  const int targets = staged.renderer.takeStats().renderTargets;
  const FrameStats stats = frameOf(staged);
  CHECK((stats.gpu.programLinks == 0) == (warmed || (item.effectCount == 0 && !isAdvanced(item.blend))));
  CHECK(stats.renderTargets == (item.effectCount > 1 ? 2 : 0) + (isAdvanced(item.blend) ? 1 : 0));
  CHECK(targets == (warmed ? stats.renderTargets : 0));
}

TEST_CASE("without prewarming the first draw links, whatever ran before, and a tint in mid-play does not") {
  const TestScene scene = spritesInTurn(1, 1);
  Staged(scene).draw();
  Renderer renderer(sharedContext(), {});
  const Quad quad{renderer.addImage(scene.images[0], "image"), {0, 0, kSide, kSide}, {0, 0, kSide, kSide}};
  DrawList list;
  list.addQuad(quad, {});
  renderer.render(list);
  const FrameStats first = renderer.takeStats();
  CHECK(first.gpu.programLinks > 0);
  CHECK(first.gpu.programLinks == first.programs);
  CHECK(first.gpu.linkMs > 0);
  list.addQuad(quad, {.color = kRed});
  renderer.render(list);
  CHECK(renderer.takeStats().gpu.programLinks == 0);
}

TEST_CASE("a faulty effect is reported with its own file and line") {
  Staged staged(TestScene{});
  const auto warm = [&](const char* source) {
    const std::array effects{staged.renderer.addEffect(source, "glow", "art/glow.glsl")};
    staged.renderer.warm(DrawList::Kind::Quad, {.effects = effects});
  };
  CHECK_THROWS_WITH(warm("// one\r\nvec4 apply(vec4 c, vec2 uv) {\r\n  return colour;\r\n}"),
                    ContainsSubstring("art/glow.glsl: line 3: ") && ContainsSubstring("colour"));
  CHECK_THROWS_WITH(warm("vec4 shade(vec4 c) { return c; }"),
                    ContainsSubstring("art/glow.glsl: ") && ContainsSubstring("apply"));
  CHECK_THROWS_WITH(warm(""), ContainsSubstring("art/glow.glsl: "));
  CHECK_NOTHROW(warm(
      "\xEF\xBB\xBF// caf\xC3\xA9\nprecision mediump float;\nvec4 apply(vec4 c, vec2 uv) { return c; }"));
}

TEST_CASE("an effect samples its own image, wherever that is kept") {
  const TestScene scene = spritesInTurn(3, 3);
  Staged staged(scene);
  staged.draw();
  const std::array mirror{staged.renderer.addEffect(
      "vec4 apply(vec4 c, vec2 uv) { return texture2D(uSampler, vec2(1.0 - uv.x, uv.y)); }", "mirror",
      "m.glsl")};
  staged.list.addQuad({staged.images[2], {0, 0, kSide, kSide}, {0, 40, kSide, kSide}}, {.effects = mirror});
  CHECK(staged.draw().at(1, 43) == scene.images[2]->at(kSide - 2, 3));
}

TEST_CASE("a camera's pair is half-float under hdr, and multisampled under antiAlias") {
  const bool hdr = GENERATE(false, true);
  const bool antiAlias = GENERATE(false, true);
  Staged staged(TestScene{.background = kBlack}, {.antiAlias = antiAlias, .hdr = hdr});
  const std::array halve{staged.renderer.addEffect(
      "vec4 apply(vec4 c, vec2 uv) { return vec4(c.rgb * 0.4, c.a); }", "dim", "dim.glsl")};
  staged.list.fillRect({20, 0, 8, 8}, {}, {.color = kGreen});
  staged.list.beginGroup(GroupKind::Camera, {.effects = halve});
  for (int i = 0; i < 2; ++i)
    staged.list.fillRect({0, 0, 8, 8}, {}, {.color = kRed, .blend = BlendMode::Additive});
  staged.list.endGroup();
  const FrameStats stats = frameOf(staged);
  CHECK(staged.renderer.hdrGranted() == hdr);
  CHECK(stats.renderTargets == 2);
  CHECK(stats.renderTargetBytes == kCanvasBytes * (hdr ? 2 : 1) * (antiAlias ? 6 : 2));
  const Image picture = staged.renderer.readCanvas();
  CHECK(picture.at(4, 4).r == (hdr ? 204 : 102));
  CHECK(picture.at(24, 4).g == 102);

  staged.renderer.resize({48, 72});
  CHECK(frameOf(staged).renderTargetBytes == stats.renderTargetBytes / 2);
  CHECK(staged.renderer.readCanvas().size == Size{48, 72});
}

TEST_CASE("a bake gives the pixels of its items, even if its frame is not rasterized") {
  TestScene scene = randomScene(7, {.soft = false});
  scene.items.back().blend = BlendMode::Additive;
  Staged staged(scene);
  const Image direct = staged.draw();
  const ImageId bake = staged.renderer.addTargetImage(scene.canvas, "bake");
  staged.list.clear();
  staged.list.beginBake(bake, scene.canvas, 0);
  for (const TestItem& item : scene.items) {
    staged.list.addQuad({staged.images[*item.image], item.source, item.area, item.placement, item.flips},
                        {.blend = item.blend});
  }
  staged.list.endBake();
  staged.renderer.render(staged.list, {.rasterize = false});
  staged.renderer.takeStats();

  staged.list.clear();
  staged.list.addQuad({bake, {0, 0, 96, 72}, {0, 0, 96, 72}}, {});
  const FrameStats stats = frameOf(staged);
  CHECK((stats.gpu.quads == 1 && stats.renderTargets == 1 && stats.renderTargetBytes == kCanvasBytes));
  CHECK(differingPixels(staged.renderer.readCanvas(), direct) == 0);
}

TEST_CASE("nearest sampling never leaves its frame, and touching quads leave no seam") {
  const int seed = GENERATE(range(0, 40));
  CAPTURE(seed);
  Random random(seed);
  TestScene scene = atlasOf(kGreen, kRed);
  const float zoom = seed % 2 ? 1.5F : static_cast<float>(random.uniform(1, 3));
  const glm::vec2 origin = -zoom * glm::vec2{random.between(0, 8), random.between(0, 8)} / 8.0F;
  for (int cell = 0; cell < 49; ++cell) {
    const glm::vec2 corner = glm::ivec2(cell % 7, cell / 7) * kSide;
    scene.items.push_back({0,
                           {0, 0, kSide, kSide},
                           {corner.x, corner.y, kSide, kSide},
                           {origin, {zoom, 0}, {0, zoom}},
                           {(cell & 1) != 0, (cell & 2) != 0, (cell & 4) != 0}});
  }
  CHECK(count(Staged(scene).draw(), [](Color pixel) { return pixel != kGreen; }) == 0);
}

TEST_CASE("half way between two pixels, a sprite keeps every texel, flipped or not") {
  TestScene scene = spritesInTurn(1, 1);
  scene.items[0].flips = {GENERATE(false, true), GENERATE(false, true), GENERATE(false, true)};
  const Image whole = Staged(scene).draw();
  scene.items[0].placement.origin += 0.5F;
  CHECK(differingPixels(Staged(scene).draw(), whole) == 0);
}

TEST_CASE("mipmaps cost a third more, stay inside a frame, and change nothing at full size and above") {
  const RenderSettings mipmaps{.textureFilter = TextureFilter::LinearMipmap};
  TestScene scene = atlasOf(kRed, kBlue);
  const float size = GENERATE(2.0F, 4.0F, 5.5F, 11.0F);
  scene.items = {{0, {0, 0, kSide, kSide}, {10.6F, 10.3F, size, size}}};
  {
    Staged staged(scene, mipmaps);
    const Image picture = staged.draw();
    CHECK(count(picture, [](Color pixel) { return pixel.b > 0; }) == 0);
    CHECK(count(picture, [](Color pixel) { return pixel == kRed; }) >= 4);
    CHECK(staged.renderer.takeStats().textureBytes == 4 * (512 + 128 + 32 + 8 + 2 + 1));
  }
  scene = spritesInTurn(2, 1);
  scene.items[1].placement = {{30.3F, 20.6F}, {size / 2, 0}, {0, size / 2}};
  const Image linear = Staged(scene, {.textureFilter = TextureFilter::Linear}).draw();
  CHECK(differingPixels(Staged(scene, mipmaps).draw(), linear) == 0);
}

TEST_CASE("overdraw is the clipped area drawn over the canvas's") {
  Staged staged(TestScene{});
  staged.list.fillRect({-50, -50, 500, 500}, {}, {});
  staged.list.pushClip({0, 0, 48, 36});
  staged.list.fillRect({0, 0, 96, 72}, {}, {});
  staged.list.popClip();
  CHECK(frameOf(staged).overdraw == Approx(1.25));
}

TEST_CASE("the observer sees each draw with its reason, items and picture") {
  TestScene scene = spritesInTurn(3, 2);
  scene.items[2].blend = BlendMode::Additive;
  Staged staged(scene);
  std::vector<ObservedDraw> draws;
  staged.renderer.render(staged.list,
                         {.onDraw = [&](ObservedDraw draw) { draws.push_back(std::move(draw)); }});
  REQUIRE(draws.size() == 2);
  CHECK(!draws[0].reason);
  CHECK(draws[0].vertices == 8);
  CHECK(draws[0].state[static_cast<int>(BreakReason::Textures)] == "image0, image1");
  CHECK(draws[1].change == "normal -> additive");
  CHECK((draws[1].items.at(0).tag == 2 && draws[1].items[0].bounds.x == 2));
  CHECK(differingPixels(draws[0].after, draws[1].after) > 0);
  CHECK(differingPixels(draws[1].after, staged.draw()) == 0);
  CHECK(staged.renderer.firstBreak(BreakReason::Blend)->tag == 2);
}

TEST_CASE("a translucent canvas is read with straight alpha") {
  Staged staged(TestScene{.background = kTransparent});
  staged.list.fillRect({0, 0, 4, 4}, {}, {.color = {255, 0, 0, 51}});
  const Image picture = staged.draw();
  CHECK(picture.at(0, 0) == Color{255, 0, 0, 51});
  CHECK(picture.at(9, 9) == kTransparent);
}

}  // namespace framegate::test

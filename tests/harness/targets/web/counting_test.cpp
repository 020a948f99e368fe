#include "tests/harness/targets/web/page_fixture.hpp"
#include "tests/support/catch.hpp"

using namespace framegate;
using test::PageFixture;

namespace {
constexpr Color kRed{255, 0, 0, 255};
constexpr Color kGreen{0, 255, 0, 255};
}  // namespace

TEST_CASE_METHOD(PageFixture, "each kind of change between two draws has its reason") {
  const std::string kind = GENERATE("webgl", "webgl2");
  run(13, "const { gl, color, link, texture, draw } = start('" + kind + R"(');
    const first = gl.getParameter(gl.CURRENT_PROGRAM), second = link();
    const [spare, target, image] = [texture(), texture(), texture()];
    const framebuffer = gl.createFramebuffer();
    const changes = [
      () => { gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
              gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0); },
      () => gl.vertexAttribPointer(0, 2, gl.SHORT, false, 0, 0),
      () => { gl.useProgram(second); gl.enable(gl.BLEND); },
      () => gl.blendFunc(gl.ONE, gl.ONE),
      () => gl.enable(gl.SCISSOR_TEST),
      () => gl.bindTexture(gl.TEXTURE_2D, spare),
      () => gl.uniform4fv(color, [0, 1, 0, 1]),
      () => gl.drawArrays(gl.TRIANGLE_STRIP, 0, 600),
      () => gl.clear(gl.COLOR_BUFFER_BIT),
      // None of these changes what a draw does.
      () => { gl.uniform4f(color, 0, 0, 1, 1); gl.uniform4f(color, 0, 1, 0, 1); gl.blendFunc(gl.ONE, gl.ONE); },
      () => { gl.activeTexture(gl.TEXTURE3); gl.bindTexture(gl.TEXTURE_2D, image); gl.activeTexture(gl.TEXTURE0); },
      () => gl.vertexAttribPointer(0, 2, gl.SHORT, false, 0, 16),
      () => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)),
    ];
    loop((frame) => { gl.useProgram(first); if (frame !== 8) draw(); changes[frame - 1](); draw(); });)");

  using enum BreakReason;
  const std::vector expected{Target,   Batcher, Shader, Blend, Clip, Textures, Uniforms,
                             Capacity, Other,   None,   None,  None, Textures};
  CHECK(metric("drawCalls") == Series(expected.size(), 2));
  for (std::size_t index = 0; index < expected.size(); ++index) {
    INFO("frame " << index + 1);
    CHECK(recording.breaks[expected[index]].at(index) == 1);
  }
  CHECK(recording.breakExamples.at(3).change == "replace -> additive");
  CHECK(recording.breakExamples.at(6).change == "uniform color");
}

TEST_CASE_METHOD(PageFixture, "links and uploads are counted in their frame, and those of loading apart") {
  run(4, R"(
    const { gl, link, texture, draw } = start();
    loop((frame) => {
      if (frame === 2) { link(); texture(16); }
      if (frame === 3) gl.bufferSubData(gl.ARRAY_BUFFER, 64, new Float32Array(100), 10, 20);
      if (frame === 4) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 32, 32, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      draw();
    });)");
  CHECK(metric("programLinks") == Series{0, 1, 0, 0});
  CHECK(metric("programs") == Series{1, 2, 2, 2});
  CHECK(metric("textureUploads") == Series{0, 1, 0, 0});
  CHECK(metric("textureUploadBytes") == Series{0, 1024, 0, 0});
  CHECK(metric("textureBytes") == Series{4, 1028, 1028, 4100});
  CHECK(metric("bufferUploadBytes") == Series{0, 0, 80, 0});
  CHECK(recording.facts.at("loadingLinks") == Value(1.0));
  CHECK(recording.firstFrame.has_value());
  CHECK(metric("wallMs").at(1) > 0);
  CHECK_FALSE(recording.metrics.contains("allocations"));
}

TEST_CASE_METHOD(PageFixture, "draws through WebGL 1's extensions are seen") {
  run(1, R"(
    const { gl } = start("webgl");
    const instancing = gl.getExtension("ANGLE_instanced_arrays"), many = gl.getExtension("WEBGL_multi_draw");
    loop(() => {
      instancing.drawArraysInstancedANGLE(gl.TRIANGLE_STRIP, 0, 4, 10);
      many.multiDrawArraysWEBGL(gl.TRIANGLE_STRIP, [0, 0], 0, [4, 3], 0, 2);
    });)");
  CHECK(metric("drawCalls") == Series{2});
  CHECK(metric("vertices") == Series{47});
}

TEST_CASE_METHOD(PageFixture, "a canvas is wiped before each frame that draws, unless the page keeps it") {
  const bool keeps = GENERATE(false, true);
  request.pictures = {{3, Surface::Canvas}};
  run(3, std::string("const keeps = ") + (keeps ? "true" : "false") + R"(;
    const { gl, box, draw } = start("webgl2", { preserveDrawingBuffer: keeps, failIfMajorPerformanceCaveat: true });
    expectSame(gl.getContextAttributes().preserveDrawingBuffer, keeps);
    loop((frame) => { gl.uniform4f(box, 8 * frame, 0, 8, 8); if (frame < 3) draw(); });)");
  CHECK(pictures[0].at(8, 0) == (keeps ? kRed : kTransparent));
  CHECK(pictures[0].at(16, 7) == kRed);
  CHECK(pictures[0].at(16, 8) == kTransparent);
}

TEST_CASE_METHOD(PageFixture, "the display is the window at its pixel ratio") {
  display = {.width = 200, .height = 100, .pixelRatio = 2};
  request.pictures = {{1, Surface::Display}};
  run(1, "const { draw } = start(); loop(() => draw());",
      "<style>body { background: #0f0 } canvas { position: absolute; left: 10px; top: 20px; width: 32px "
      "}</style>");
  CHECK(recording.canvas == Size{64, 64});
  CHECK(recording.presented == PixelRect{20, 40, 64, 64});
  REQUIRE(pictures[0].size == Size{400, 200});
  CHECK(pictures[0].at(20, 40) == kRed);
  CHECK(pictures[0].at(19, 40) == kGreen);
}

TEST_CASE_METHOD(PageFixture, "an explained frame has a picture after each draw") {
  std::vector<DrawDetail> draws;
  request.explainFrame = 2;
  request.onDraw = [&](DrawDetail draw) { draws.push_back(std::move(draw)); };
  run(2, R"(
    const { gl, box, color, texture, draw } = start();
    const [target] = [texture(64), texture()], framebuffer = gl.createFramebuffer();
    loop(() => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.uniform4f(box, 0, 0, 8, 8); gl.uniform4f(color, 1, 0, 0, 1); draw();
      gl.uniform4f(box, 8, 0, 8, 8); draw();
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
      gl.uniform4f(color, 0, 1, 0, 1); draw();
    });)");
  REQUIRE(draws.size() == 3);
  CHECK(draws[0].after.at(8, 0) == kTransparent);
  CHECK(draws[1].after.at(8, 0) == kRed);
  CHECK(draws[1].change == "uniform box");
  CHECK(draws[2].offscreen);
  CHECK(draws[2].after.at(8, 0) == kGreen);
  CHECK(draws[2].after.at(0, 0) == kWhite);
  CHECK(metric("renderTargetBytes").back() == 64 * 64 * 4);
}

TEST_CASE_METHOD(PageFixture, "a game in a frame of the same origin is measured") {
  writeGame("const { draw } = start(); loop((frame) => draw(frame));");
  folder.write("game/outer.html",
               "<body style='margin: 0'><iframe src=index.html style='margin: 10px; border: 0'></iframe>");
  page = R"({"path": "game/outer.html", "allocations": false})";
  run(3);
  CHECK(metric("drawCalls") == Series{1, 2, 3});
  CHECK(recording.presented == PixelRect{10, 10, 64, 64});
}

TEST_CASE_METHOD(PageFixture, "a frame's game is counted once, and stops when the frame reloads or goes") {
  writeGame("const { draw } = start(); loop(() => draw()); setInterval(() => draw(10), 1000 / 60);");
  folder.write("game/outer.html", R"(<body><script type=module>
    import { loop } from "./kit.js";
    const inner = Object.assign(document.createElement("iframe"), { src: "index.html" });
    document.body.append(inner);
    inner.contentWindow.name;  // The game then takes over the window of the frame's first, blank document.
    loop((frame) => { if (frame === 2) inner.src = "index.html?again"; if (frame === 4) setTimeout(() => inner.remove()); });
    </script>)");
  page = R"({"path": "game/outer.html", "allocations": false})";
  run(6);
  CHECK(metric("drawCalls") == Series{11, 11, 11, 11, 0, 0});
}

TEST_CASE_METHOD(PageFixture, "mipmaps add a third to a texture, also after it has been replaced") {
  run(2, R"(
    const { gl, draw } = start();
    loop((frame) => {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8 * frame, 8 * frame, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.generateMipmap(gl.TEXTURE_2D);
      draw();
    });)");
  CHECK(metric("textureBytes") == Series{256 + 85, 1024 + 341});
}

TEST_CASE_METHOD(PageFixture, "the wipe between frames reaches a stencil buffer that is masked") {
  request.pictures = {{2, Surface::Canvas}};
  run(2, R"(
    const { gl, draw } = start("webgl2", { stencil: true });
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.EQUAL, 0, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
    loop((frame) => { gl.stencilMask(frame === 1 ? 255 : 0); draw(); });)");
  CHECK(pictures[0].at(0, 0) == kRed);
}

TEST_CASE_METHOD(PageFixture, "keys and clicks arrive before their frame") {
  using Kind = InputEvent::Kind;
  input = {{1, Kind::KeyDown, "ShiftLeft"},  {2, Kind::KeyDown, "KeyA"},
           {3, Kind::KeyUp, "ShiftLeft"},    {3, Kind::PointerMove, "", 5, 6},
           {4, Kind::PointerDown, "", 5, 6}, {5, Kind::PointerUp, "", 5, 6}};
  run(5, R"(
    const { canvas, draw } = start(), heard = [];
    for (const type of ["keydown", "keyup"]) addEventListener(type, (e) => heard.push(`${type} ${e.key} ${e.keyCode}`));
    for (const type of ["pointermove", "pointerdown", "click"]) canvas.addEventListener(type, (e) => heard.push(`${type} ${e.clientX},${e.clientY}`));
    loop((frame) => {
      draw(heard.length);
      if (frame === 5) expectSame(heard, ["keydown Shift 16", "keydown A 65", "keyup Shift 16", "pointermove 5,6", "pointerdown 5,6", "click 5,6"]);
    });)");
  CHECK(metric("drawCalls") == Series{1, 2, 4, 5, 6});
}

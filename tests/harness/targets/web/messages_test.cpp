#include "tests/harness/targets/web/loopback_server.hpp"
#include "tests/harness/targets/web/page_fixture.hpp"
#include "tests/support/catch.hpp"

using namespace framegate;
using test::PageFixture;

TEST_CASE_METHOD(PageFixture, "an uncaught error fails the run, and the frames before it are kept") {
  writeGame(
      "const { draw } = start();\nloop((frame) => { draw(); if (frame === 3) throw new RangeError('no "
      "\\ud800 lives'); });");
  CHECK_THROWS_WITH(run(9),
                    ContainsSubstring("uncaught error in the page: RangeError: no \uFFFD lives (game.js:2)"));
  CHECK(recording.frames == 3);
}

TEST_CASE_METHOD(PageFixture, "a rejection counts only if it is never handled") {
  const std::string game =
      "const { draw } = start(); loop(() => draw()); const lost = fetch('http://api.invalid/');";
  CHECK_NOTHROW(run(1, game + "await fetch('kit.js'); await lost.catch(() => {});"));
  CHECK_THROWS_WITH(run(1, game), ContainsSubstring("Failed to fetch") &&
                                      ContainsSubstring("blocked: http://api.invalid/"));
}

TEST_CASE_METHOD(PageFixture, "a page that draws no WebGL is told how it does draw") {
  folder.write("game/worker.js", R"(
    const gl = new OffscreenCanvas(8, 8).getContext("webgl");
    setInterval(() => gl.drawArrays(gl.POINTS, 0, 1), 10);)");
  const auto [script, message] = GENERATE(table<std::string, std::string>({
      {"const flat = document.querySelector('canvas').getContext('2d'); loop(() => flat.fillRect(0, 0, 9, "
       "9));",
       "draws with Canvas 2D"},
      {"navigator.gpu.requestAdapter();", "asks for WebGPU"},
      {"await (await navigator.gpu.requestAdapter()).requestDevice();", "asks for WebGPU"},
      {"new Worker('worker.js');", "draws in a worker"},
      {"const { draw } = start(); loop(() => draw()); new Worker('worker.js');", "draws in a worker"},
      {"document.querySelector('canvas').transferControlToOffscreen().getContext('2d');",
       "draws with Canvas 2D"},
      {"document.body.innerHTML = '<iframe sandbox src=kit.js></iframe>';", "a frame of another origin"},
      {"Promise.reject({ code: 7 });", "uncaught error in the page: Object, code: 7"},
      {"console.error('no level');", "it has no WebGL context; its console says: no level"},
      {"const { gl } = start(); loop(() => gl.clear(gl.COLOR_BUFFER_BIT));", "drew nothing in 2 frames"},
      {"start().draw(3);", "3 draws while loading"},
      {"import '../engine.js';", "not in the page's folder: engine.js"},
      {"const { draw } = start(); loop(() => { draw(); location = 'kit.js'; });", "went to kit.js"},
  }));
  CHECK_THROWS_WITH(run(2, script, "<canvas></canvas>"), ContainsSubstring(message));
}

TEST_CASE_METHOD(PageFixture, "a page that hangs times out, and the next one runs") {
  timeoutSeconds = 3;
  CHECK_THROWS(run(1, "for (;;);"));
  timeoutSeconds = 240;
  run(1, "const { draw } = start(); alert('hello'); loop(() => draw());");
  CHECK(metric("drawCalls") == Series{1});
}

TEST_CASE_METHOD(PageFixture, "a server's error page is named as one") {
  const test::LoopbackServer server(folder / "game");
  page = R"({"url": "http://)" + server.endpoint() + "/gone.html\"}";
  CHECK_THROWS_WITH(run(1), ContainsSubstring("its server answered with status 404"));
}

TEST_CASE_METHOD(PageFixture, "a bad page key is named") {
  writeGame("");
  folder.write("other/file.txt", "");
  std::filesystem::create_symlink(folder / "game/index.html", folder / "other/link.html");
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {R"({})", "page: give either"},
      {R"({"paht": "game"})", "did you mean \"path\""},
      {R"({"path": "gone.html"})", "gone.html: no such file"},
      {R"({"path": "game/kit.js"})", "not an HTML file"},
      {R"({"path": "game", "root": "other"})", "page.root: the page is not inside"},
      {R"({"path": "other/link.html"})", "page.path: link.html is a link to"},
      {R"({"url": "file:///game"})", "page.url: expected an http"},
      {R"({"path": "game", "allowOrigins": ["*"]})", "page.allowOrigins[0]"},
  }));
  page = text;
  CHECK_THROWS_WITH(run(1), ContainsSubstring(message));
}

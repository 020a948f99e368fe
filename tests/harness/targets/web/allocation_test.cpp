#include <algorithm>
#include <numeric>

#include "tests/harness/targets/web/page_fixture.hpp"
#include "tests/support/catch.hpp"

using namespace framegate;

namespace {

struct HeapFixture : test::PageFixture {
  HeapFixture() { page = R"({"path": "game/index.html"})"; }
  double sum(std::string_view name) const { return std::reduce(metric(name).begin(), metric(name).end()); }
};

}  // namespace

TEST_CASE_METHOD(HeapFixture, "a page that allocates nothing reads as nothing") {
  const int frames = GENERATE(1, 60);
  run(frames, R"(
    const { gl, box, color, draw } = start(), red = Float32Array.of(1, 0, 0, 1);
    function late() { gl.uniform4fv(color, red); gl.bufferSubData(gl.ARRAY_BUFFER, 64, red); }
    loop((frame) => {
      for (let x = 0; x < 50; x++) { gl.uniform4f(box, x, frame % 64, 1, 1); draw(); }
      if (frame >= 20) late();
    });)");
  CHECK(metric("allocatedBytes") == Series(frames, 0));
  CHECK(metric("allocations") == Series(frames, 0));
  CHECK(metric("collections") == Series(frames, 0));
  CHECK(recording.callSites.empty());
}

TEST_CASE_METHOD(HeapFixture, "one small object or number is seen, in its frame and no other") {
  run(8, R"(
    const { draw } = start(), kept = [null, null], half = [0.5, null];
    function Point(x) { this.x = x; } const point = (x) => new Point(x);
    for (let count = 0; count < 10; count++) kept[0] = point(count);
    loop((frame) => {
      if (frame === 1 || frame === 4) kept[0] = point(frame);
      if (frame === 6) kept[1] = half[0] + frame;
      draw();
    });)");
  // With V8's compressed pointers an object with one field is 16 bytes, and a boxed number 12.
  CHECK(metric("allocatedBytes") == Series{16, 0, 0, 16, 0, 12, 0, 0});
  CHECK(metric("allocations") == Series{1, 0, 0, 1, 0, 1, 0, 0});
  CHECK(recording.callSites.at(0).stack.at(0) == "point (game.js:3)");
}

TEST_CASE_METHOD(HeapFixture, "what the probe makes on the page's behalf is the page's") {
  run(3, R"(
    const { gl, draw } = start(), program = gl.getParameter(gl.CURRENT_PROGRAM);
    loop((frame) => {
      if (frame === 2) new Date();
      if (frame === 3) gl.getUniformLocation(program, "box");
      draw();
    });)");
  CHECK(metric("allocations").at(1) > 0);
  CHECK(metric("allocations").at(2) > 0);
}

TEST_CASE_METHOD(HeapFixture, "watched typed arrays look like the real ones") {
  CHECK_NOTHROW(run(1, R"(
    const { draw } = start(), TypedArray = Object.getPrototypeOf(Uint8Array);
    class Matrix extends Float32Array {}
    expectSame([new Int16Array(1) instanceof TypedArray, new Matrix(2).slice() instanceof Matrix], [true, true]);
    expectSame([Int16Array.name, Int16Array.BYTES_PER_ELEMENT, ArrayBuffer.isView(Int16Array.of(1))], ["Int16Array", 2, true]);
    loop(() => draw());)"));
}

TEST_CASE_METHOD(HeapFixture, "allocations are counted on every frame, with their call site") {
  run(40, R"(
    const { draw } = start(), kept = new Array(1000).fill(null);
    function spawn() { for (let index = 0; index < kept.length; index++) kept[index] = { x: index, y: index }; }
    loop(() => { spawn(); draw(); });)");
  // An object with two fields is 20 bytes with V8's compressed pointers.
  CHECK(metric("allocations").back() == 1000);
  CHECK(metric("allocatedBytes").back() == 20'000);
  CHECK(recording.callSites.at(0).stack.at(0) == "spawn (game.js:3)");
  CHECK(metric("cpuMs").back() > 0);
}

TEST_CASE_METHOD(HeapFixture, "each of many frames has its own count, also after a slow start") {
  constexpr int kFrames = 50;
  run(kFrames, R"(
    function Point(x) { this.x = x; }
    const kept = new Array(100).fill(null).map(() => new Point(0));
    setTimeout(() => {
      const { draw } = start();
      loop((frame) => { for (let index = 0; index < frame; index++) kept[index] = new Point(index); draw(); });
    }, 100);)");
  Series expected(kFrames);
  std::ranges::iota(expected, 1);
  expected.front() = metric("allocations").front();  // The game starts in this frame's timer.
  CHECK(metric("allocations") == expected);
}

TEST_CASE_METHOD(HeapFixture, "a page that looks at what it has drawn sees it in every pass") {
  const std::string look =
      GENERATE("gl.readPixels(0, 63, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);",
               "flat.drawImage(canvas, 0, 0); pixel.set(flat.getImageData(0, 0, 1, 1).data);");
  CHECK_NOTHROW(run(1, R"(
    const { gl, canvas, draw } = start(), pixel = new Uint8Array(4), flat = new OffscreenCanvas(1, 1).getContext("2d");
    loop(() => { draw(); )" +
                           look + "expectSame([...pixel], [255, 0, 0, 255]); });"));
}

TEST_CASE_METHOD(HeapFixture, "the storage of typed arrays is counted, but not views of it") {
  run(4, R"(
    const { draw } = start(), source = new Float32Array(25000);
    const makers = [() => {}, () => new Float32Array(25000), () => source.slice(), () => source.subarray(1)];
    loop((frame) => {
      window.kept = makers[frame - 1]();
      if (frame > 1) expectSame(kept instanceof Float32Array && kept.constructor === Float32Array, true);
      draw();
    });)");
  CHECK(metric("allocatedBytes").at(1) == Approx(100'000).margin(2000));
  CHECK(metric("allocatedBytes").at(2) == Approx(100'000).margin(2000));
  CHECK(metric("allocatedBytes").at(3) > 0);
  CHECK(metric("allocatedBytes").at(3) < 2000);
}

TEST_CASE_METHOD(HeapFixture, "collections and links land on the frames that cause them") {
  run(6, R"(
    const { link, draw } = start();
    function lateLink() { link(); }
    loop((frame) => {
      if (frame === 3) lateLink();
      if (frame === 5) for (let count = 0; count < 2000; count++) window.kept = new Array(10000).fill(0);
      draw();
    });)");
  CHECK(metric("collections").at(4) > 0);
  CHECK(metric("collections").at(4) == sum("collections"));
  CHECK(metric("collectionMs").at(4) > 0);
  const auto site = std::ranges::find(recording.callSites, "programLinks", &CallSite::metric);
  REQUIRE(site != recording.callSites.end());
  CHECK(site->stack.at(1) == "lateLink (game.js:3)");
}

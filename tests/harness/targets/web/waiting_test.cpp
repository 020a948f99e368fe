#include "engine/codec/image_file.hpp"
#include "tests/harness/targets/web/page_fixture.hpp"
#include "tests/support/catch.hpp"

using namespace framegate;
using test::PageFixture;

namespace {

/// A game that starts `job` in frame 2, and draws twice a frame once that has ended.
std::string gameAwaiting(const std::string& job) {
  return R"(
    const { draw } = start(), event = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
    const blobUrl = (type, ...parts) => URL.createObjectURL(new Blob(parts, { type }));
    const wave = () => blobUrl("audio/wav", "RIFF", Uint32Array.of(8036), "WAVEfmt ",
      Uint32Array.of(16, 0x10001, 8000, 8000, 0x80001), "data", Uint32Array.of(8000), new Uint8Array(8000));
    let draws = 1;
    async function job() {)" +
         job + R"(}
    loop((frame) => { draw(draws); if (frame === 2) job().then(() => draws++); });)";
}

}  // namespace

TEST_CASE_METHOD(PageFixture, "what a frame starts has ended before the next") {
  folder.write("game/empty.wasm", std::string_view("\0asm\1\0\0\0", 8));
  folder.write("game/dot.png", encodePng(Image({1, 1}, kWhite)));
  const std::string job = GENERATE(
      "await WebAssembly.instantiateStreaming(fetch('empty.wasm').then((r) => r.blob()).then((b) => new "
      "Response(b)));",
      "await import(blobUrl('text/javascript', 'export default 1;', ' '.repeat(2e7)));",
      "await event(new Worker(blobUrl('text/javascript', 'postMessage(1)')), 'message');",
      "const image = new Image(); image.setAttribute('src', 'dot.png'); await event(image, 'load');",
      "await event(Object.assign(document.createElement('audio'), { src: wave() }), 'canplaythrough');",
      "await new Audio(wave()).play();",
      "const sound = new AudioContext(); await sound.suspend(); await sound.resume();",
      "const big = Object.assign(document.createElement('canvas'), { width: 2000, height: 2000 });"
      "await new Promise((resolve) => big.toBlob(resolve));",
      "for (let link = 0; link < 300; link++) { postMessage(1); await event(window, 'message'); }",
      "const { port1, port2 } = new MessageChannel(); port1.start();"
      "for (let link = 0; link < 300; link++) { port2.postMessage(1); await event(port1, 'message'); }",
      "const cache = await caches.open('art'); await cache.add('dot.png'); await cache.keys();",
      "await (await navigator.storage.getDirectory()).getFileHandle('save', { create: true });");
  INFO(job);
  run(3, gameAwaiting(job));
  CHECK(metric("drawCalls") == Series{1, 1, 2});
  CHECK(observed("endless-load").empty());
}

TEST_CASE_METHOD(PageFixture, "what takes 40 ms ends with the third frame after") {
  const std::string source =
      "const sound = new AudioContext(), source = new AudioBufferSourceNode(sound, { buffer: "
      "sound.createBuffer(1, 640, 8000) });";
  const std::string job =
      GENERATE_COPY(as<std::string>{}, "await event(AbortSignal.timeout(40), 'abort');",
                    source + "source.playbackRate.value = 2; source.start(); await event(source, 'ended');",
                    source + "source.start(sound.currentTime + 0.02, 0.06); await event(source, 'ended');",
                    source +
                        "source.loop = true; source.start(); source.stop(sound.currentTime + 0.04); await "
                        "event(source, 'ended');");
  INFO(job);
  run(6, gameAwaiting(job));
  CHECK(metric("drawCalls") == Series{1, 1, 1, 1, 2, 2});
}

TEST_CASE_METHOD(PageFixture, "an endless chain of messages is given up on") {
  run(3, gameAwaiting("onmessage = () => postMessage(1); postMessage(1);"));
  CHECK(observed("endless-load") == std::set<std::string>{"a chain of messages"});
}

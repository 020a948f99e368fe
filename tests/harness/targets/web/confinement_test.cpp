#include "harness/targets/web/site.hpp"
#include "tests/harness/targets/web/loopback_server.hpp"
#include "tests/harness/targets/web/page_fixture.hpp"
#include "tests/support/catch.hpp"

using namespace framegate;
using test::PageFixture;

TEST_CASE_METHOD(PageFixture, "a page reaches no server, and what it tried is listed") {
  const test::LoopbackServer server(folder / "game");
  const std::string at = server.endpoint();
  folder.write("game/worker.js", "fetch('http://" + at +
                                     "/from-worker').catch(() => {}); new WebSocket('ws://" + at +
                                     "/worker-socket');");
  run(10, "const at = '" + at + R"(';
    fetch(`http://${at}/fetch`).catch(() => {});
    new Image().src = "https://ads.invalid/pixel.png";
    navigator.sendBeacon(`http://${at}/beacon`);
    new Worker("worker.js");
    try { new RTCPeerConnection(); } catch {}
    const socket = new WebSocket(`ws://${at}/socket`), { draw } = start();
    await new Promise((resolve) => (socket.onclose = resolve));
    loop(() => draw());)",
      "<link rel=preconnect href='http://" + at + "'>");
  CHECK(server.connections() == 0);
  CHECK(observed("blocked-request") ==
        std::set<std::string>{"http://" + at + "/fetch", "http://" + at + "/beacon",
                              "http://" + at + "/from-worker", "ws://" + at + "/socket",
                              "ws://" + at + "/worker-socket", "https://ads.invalid/pixel.png", "webrtc:"});
}

TEST_CASE_METHOD(PageFixture, "a shared worker reaches no server, and a page no file") {
  const test::LoopbackServer server(folder / "game");
  const std::string socket = "ws://" + server.endpoint() + "/";
  const std::string file = "file://" + percentEncoded(folder / "game/kit.js");
  folder.write("game/shared.js", "onconnect = ({ ports }) => (new WebSocket('" + socket +
                                     "').onclose = () => ports[0].postMessage(1));");
  run(1, "await fetch('" + file + R"(').catch(() => {});
    await new Promise((resolve) => (new SharedWorker("shared.js").port.onmessage = resolve));
    const { draw } = start();
    loop(() => draw());)");
  CHECK(server.connections() == 0);
  CHECK(observed("blocked-request") == std::set{socket, file});
}

TEST_CASE_METHOD(PageFixture, "an allowed origin is reached, and another port of its host is not") {
  const test::LoopbackServer allowed(folder / "game");
  const test::LoopbackServer other(folder / "game");
  page = R"({"path": "game", "allocations": false, "allowOrigins": ["http://)" + allowed.endpoint() + "\"]}";
  run(1, "const [allowed, other] = ['" + allowed.endpoint() + "', '" + other.endpoint() + R"('];
    const { draw } = start();
    expectSame((await fetch(`http://${allowed}/kit.js`)).status, 200);
    await new Promise((resolve) => (new WebSocket(`ws://${other}/`).onclose = resolve));
    loop(() => draw());)");
  CHECK(allowed.connections() > 0);
  CHECK(other.connections() == 0);
  CHECK(observed("blocked-request") == std::set<std::string>{"ws://" + other.endpoint() + "/"});
}

TEST_CASE_METHOD(PageFixture, "a site serves its folder and nothing outside it") {
  using Kind = Site::Answer::Kind;
  folder.write("outside.txt", "outside");
  folder.write("game/é ü/a b.txt", "inside");
  std::filesystem::create_symlink(folder / "outside.txt", folder / "game/link.txt");
  const Site site{.folders = {{"/", folder / "game"}}};
  const auto answer = [&](const std::string& path) { return site.answer(std::string(kSiteOrigin) + path); };
  CHECK(answer("/" + percentEncoded("é ü/a b.txt") + "?v=2#top").body == "inside");
  CHECK(answer("/outside.txt").kind == Kind::Missing);
  CHECK(answer("/..%2Foutside.txt").kind == Kind::Blocked);
  CHECK(answer("/link.txt").kind == Kind::Blocked);
  CHECK(answer("/" + (folder / "outside.txt").string()).kind == Kind::Missing);
  CHECK(answer(".invalid/kit.js").kind == Kind::Blocked);
}

TEST_CASE("an endpoint is a host and a port") {
  CHECK(endpointOf("HTTP://Game.invalid/a:b") == "game.invalid:80");
  CHECK(endpointOf("wss://user:word@game.invalid?x") == "game.invalid:443");
  CHECK(endpointOf("http://[::1]:8080") == "[::1]:8080");
  CHECK(endpointOf("http://[::1]") == "[::1]:80");
  for (const char* bad :
       {"game.invalid", "file:///a", "http://", "http://*", "http://a,b", "http://a:b", "http://a:70000"}) {
    CHECK_FALSE(endpointOf(bad));
  }
}

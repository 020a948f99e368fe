#include "harness/targets/native/x_requests.hpp"

#include <X11/Xproto.h>
#include <X11/extensions/shmproto.h>

#include <vector>

#include "engine/core/random.hpp"
#include "tests/support/catch.hpp"

namespace framegate::native {
namespace {

using Bytes = std::vector<std::uint8_t>;
constexpr std::uint8_t kShm = 130;

template <typename Request>
Bytes bytesOf(Request request) {
  request.length = sizeof request / 4;
  const auto* first = reinterpret_cast<const std::uint8_t*>(&request);
  return {first, first + sizeof request};
}

const std::vector<Bytes> kQuiet{bytesOf(xReq{.reqType = X_GetInputFocus}),
                                bytesOf(xResourceReq{.reqType = X_GetGeometry, .id = 7}),
                                bytesOf(xResourceReq{.reqType = X_QueryPointer, .id = 7}),
                                bytesOf(xShmPutImageReq{.reqType = kShm, .shmReqType = X_ShmPutImage})};
const std::vector<Bytes> kLoud{
    bytesOf(xResourceReq{.reqType = X_MapWindow, .id = 7}),
    bytesOf(xWarpPointerReq{.reqType = X_WarpPointer}),
    bytesOf(xShmPutImageReq{.reqType = kShm, .shmReqType = X_ShmPutImage, .sendEvent = 1}),
    bytesOf(xShmPutImageReq{.reqType = kShm + 1, .shmReqType = X_ShmPutImage}),
    bytesOf(xShmGetImageReq{.reqType = kShm, .shmReqType = X_ShmGetImage}),
    Bytes{X_GetInputFocus, 0, 0, 0}};

TEST_CASE("X requests are quiet only if each is, and the last is whole") {
  Random random(1);
  const auto anyOf = [&](const std::vector<Bytes>& some) {
    return some[random.between(0, static_cast<int>(some.size()) - 1)];
  };
  for (int trial = 0; trial < 200; ++trial) {
    Bytes bytes;
    for (int request = 0; request <= trial % 4; ++request) bytes.append_range(anyOf(kQuiet));
    REQUIRE(areQuietRequests(bytes, kShm));
    REQUIRE_FALSE(areQuietRequests(std::span(bytes).first(bytes.size() - 1 - trial % 3), kShm));
    bytes.append_range(anyOf(kLoud));
    if (trial % 2 == 0) bytes.append_range(anyOf(kQuiet));
    REQUIRE_FALSE(areQuietRequests(bytes, kShm));
  }
}

}  // namespace
}  // namespace framegate::native

#pragma once

#include <xcb/xproto.h>

#include <cstdint>
#include <cstring>
#include <span>

namespace framegate::native {

/// Whether `bytes` are whole X requests that change no window and bring no event: those with which Mesa shows
/// a frame, and with which a game asks for the pointer. The server chooses `shmOpcode`, that of MIT-SHM.
inline bool areQuietRequests(std::span<const std::uint8_t> bytes, std::uint8_t shmOpcode) {
  constexpr std::uint8_t kShmPutImage = 3;
  constexpr std::size_t kShmSendEventOffset = 30;
  struct {
    std::uint8_t opcode;
    std::uint8_t minorOpcode;
    std::uint16_t words;  ///< 0 if a longer length follows.
  } head{};

  while (bytes.size() >= sizeof head) {
    std::memcpy(&head, bytes.data(), sizeof head);
    const std::size_t size = head.words * 4UZ;
    if (size == 0 || size > bytes.size()) return false;
    const bool asks = head.opcode == XCB_GET_GEOMETRY || head.opcode == XCB_GET_INPUT_FOCUS ||
                      head.opcode == XCB_QUERY_POINTER;
    const bool shows = head.opcode == shmOpcode && head.minorOpcode == kShmPutImage &&
                       size > kShmSendEventOffset && bytes[kShmSendEventOffset] == 0;
    if (!asks && !shows) return false;
    bytes = bytes.subspan(size);
  }
  return bytes.empty();
}

}  // namespace framegate::native

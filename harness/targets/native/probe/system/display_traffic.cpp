// Notices what the game asks of its X server, so that a frame which only shows its picture needs no pause.

#include <sys/socket.h>
#include <sys/uio.h>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/interpose.hpp"
#include "harness/targets/native/x_requests.hpp"

namespace framegate::probe {
namespace {

/// Whatever is not understood counts, at the price of a pause: a write to another file, or a part of a
/// request.
ssize_t noteWrite(const iovec* parts, std::size_t count, ssize_t written) {
  if (written <= 0 || !board().hasDisplay) return written;
  bool isQuiet = true;
  std::size_t offered = 0;
  for (const iovec& part : std::span(parts, count)) {
    offered += part.iov_len;
    isQuiet = isQuiet && offered <= static_cast<std::size_t>(written) &&
              native::areQuietRequests({static_cast<const std::uint8_t*>(part.iov_base), part.iov_len},
                                       board().shmOpcode);
  }
  if (!isQuiet) board().displayNeedsCare = true;
  return written;
}

}  // namespace

// libxcb, and so Xlib, writes with these two alone.

FRAMEGATE_HOOK(ssize_t, writev, (int file, const iovec* parts, int count)) {
  return noteWrite(parts, count, FRAMEGATE_NEXT(writev)(file, parts, count));
}

FRAMEGATE_HOOK(ssize_t, sendmsg, (int socket, const msghdr* message, int flags)) {
  const ssize_t written = FRAMEGATE_NEXT(sendmsg)(socket, message, flags);
  return written < 0 ? written : noteWrite(message->msg_iov, message->msg_iovlen, written);
}

}  // namespace framegate::probe

// The game's home folder, display and output.

#include <pwd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/interpose.hpp"

namespace framegate::probe {
namespace {

/// Some games ask the user database for the home folder, and so would miss the fresh one.
passwd* withFreshHome(passwd* user) {
  char* home = std::getenv("HOME");
  if (user != nullptr && home != nullptr && user->pw_uid == ::getuid()) user->pw_dir = home;
  return user;
}

bool isPrivateDisplay(const sockaddr* address, socklen_t bytes) {
  if (address == nullptr || address->sa_family != AF_UNIX) return false;
  const OutsideGame scope;
  const std::string_view path(reinterpret_cast<const char*>(address), bytes);
  return path.contains("/.X11-unix/X" + std::to_string(board().displayNumber));
}

/// Output that a crash leaves in the buffer is what would have explained it.
[[gnu::constructor]] void flushOutputByLine() {
  board();  // The game may clear its environment later.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

}  // namespace

FRAMEGATE_HOOK(passwd*, getpwuid, (uid_t id)) {
  return withFreshHome(FRAMEGATE_NEXT(getpwuid)(id));
}

FRAMEGATE_HOOK(passwd*, getpwnam, (const char* name)) {
  return withFreshHome(FRAMEGATE_NEXT(getpwnam)(name));
}

FRAMEGATE_HOOK(int, getpwuid_r, (uid_t id, passwd* user, char* buffer, std::size_t bytes, passwd** found)) {
  const int error = FRAMEGATE_NEXT(getpwuid_r)(id, user, buffer, bytes, found);
  withFreshHome(*found);
  return error;
}

FRAMEGATE_HOOK(int, getpwnam_r,
               (const char* name, passwd* user, char* buffer, std::size_t bytes, passwd** found)) {
  const int error = FRAMEGATE_NEXT(getpwnam_r)(name, user, buffer, bytes, found);
  withFreshHome(*found);
  return error;
}

FRAMEGATE_HOOK(int, connect, (int socket, const sockaddr* address, socklen_t bytes)) {
  if (isPrivateDisplay(address, bytes)) awaitDisplay();
  return FRAMEGATE_NEXT(connect)(socket, address, bytes);
}

}  // namespace framegate::probe

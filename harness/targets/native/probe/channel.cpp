#include "harness/targets/native/probe/channel.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "harness/targets/native/local_socket.hpp"
#include "harness/targets/native/probe/interpose.hpp"

namespace framegate::probe {
namespace {

constinit std::atomic<Time> displayWait{};

/// The worker has hung up. A tracer such as apitrace saves its record on a fatal signal, and this is one that
/// games do not handle.
[[noreturn]] void endGame() {
  ::raise(SIGALRM);
  ::_exit(EXIT_FAILURE);
}

std::string pathOf(const char* name) {
  return channelFolder() != nullptr ? std::string(channelFolder()) + "/" + name : "";
}

native::Board* mapBoard() {
  const OutsideGame scope;
  const Descriptor file(::open(pathOf(native::kBoardFile).c_str(), O_RDWR | O_CLOEXEC));
  void* memory = ::mmap(nullptr, sizeof(native::Board), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  return memory != MAP_FAILED ? static_cast<native::Board*>(memory) : new native::Board{.game = -1};
}

/// A game may close descriptors that are not its own, and then get the same number for a file.
class FrameSocket {
 public:
  static const Descriptor& get() {
    static constinit std::once_flag registered;
    // The worker learns of the game's end from this socket, so no child may hold it open.
    std::call_once(registered, ::pthread_atfork, nullptr, nullptr, [] {
      if (isStillOurs()) socket->close();
    });
    if (!isStillOurs()) {
      socket = new Descriptor(native::connectTo(pathOf(native::kFrameSocket)));
      identity = identityOfSocket();
    }
    return *socket;
  }

 private:
  using Identity = std::optional<std::pair<dev_t, ino_t>>;

  static Identity identityOfSocket() {
    struct stat status{};
    return ::fstat(socket->get(), &status) == 0 ? Identity({status.st_dev, status.st_ino}) : std::nullopt;
  }

  static bool isStillOurs() { return identity && identity == identityOfSocket(); }

  static inline constinit Descriptor* socket = nullptr;
  static inline constinit Identity identity;
};

}  // namespace

const char* channelFolder() {
  static const char* const folder = [] {
    const OutsideGame scope;
    const char* value = std::getenv(native::kChannelVariable);
    return value != nullptr ? ::strdup(value) : nullptr;
  }();
  return folder;
}

native::Board& board() {
  static native::Board& shared = *mapBoard();
  return shared;
}

bool claimGame() {
  const pid_t self = ::getpid();
  pid_t game = 0;
  return board().game.compare_exchange_strong(game, self) || game == self;
}

void send(native::MessageKind kind, std::string_view bytes) {
  const native::MessageHeader header{kind, static_cast<std::uint32_t>(bytes.size())};
  if (!FrameSocket::get().writeAll(std::string(native::bytesOf(header)).append(bytes))) {
    board().lostChannel = errno == EBADF;
    endGame();
  }
}

bool addToBacklog(std::string_view frame) {
  native::MessageWriter text;
  text.putText(frame);
  native::Backlog& backlog = board().backlog;
  const std::size_t used = backlog.used;
  if (used + text.bytes().size() > backlog.texts.size()) return false;
  backlog.used = used + text.bytes().copy(&backlog.texts[used], text.bytes().size());
  return true;
}

native::Orders awaitOrders() {
  native::Orders orders;
  if (!native::receive(FrameSocket::get(), orders)) endGame();
  return orders;
}

void awaitDisplay() {
  const OutsideGame scope;
  const Time start = realNow();
  char nothing = 0;
  native::receive(native::connectTo(pathOf(native::kDisplaySocket)), nothing);
  displayWait = displayWait.load() + (realNow() - start);
}

Time timeAwaitingDisplay() {
  return displayWait;
}

}  // namespace framegate::probe

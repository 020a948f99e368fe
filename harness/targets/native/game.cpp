#include "harness/targets/native/game.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <csignal>

#include "engine/core/error.hpp"
#include "harness/targets/native/failure.hpp"
#include "harness/targets/native/local_socket.hpp"

namespace framegate::native {
namespace {

/// How often to look for the end of a game that is not connected.
constexpr int kWatchIntervalMs = 20;
/// How long a launcher gets to pass on its game's status, and a tracer to save its record.
constexpr double kPartingSeconds = 2;
/// Above the largest picture.
constexpr std::uint32_t kLargestMessage = 1100U << 20;

Descriptor acceptFrom(const Descriptor& listener) {
  return Descriptor(::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
}

/// No value if it is running, or is no child of ours.
std::optional<ExitStatus> statusOfChild(pid_t child) {
  siginfo_t info{};
  if (::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
    return std::nullopt;
  return info.si_code == CLD_EXITED ? ExitStatus{.code = info.si_status}
                                    : ExitStatus{.signal = info.si_status};
}

}  // namespace

Game::Game(const ProgramSpec& program, const Scenario& scenario, const RecordRequest& request,
           const Orders& first)
    : program_(program),
      scenario_(scenario),
      deadline_(deadlineAfter(scenario.timeoutSeconds)),
      folder_(program),
      frameListener_(folder_.listenOn(kFrameSocket)),
      displayListener_(folder_.listenOn(kDisplaySocket)) {
  Board& board = folder_.board();
  board.orders = first;
  board.refreshHz = scenario.display.refreshHz;
  board.jitterMs = scenario.display.jitterMs;
  board.explains = request.explainFrame != 0;
  board.times = !request.countersOnly;
  board.callSites = request.callSites;
  command_.emplace(output_.attachedTo(folder_.launchOf(program)));
}

Message Game::receive(int framesDone) {
  while (true) {
    if (auto frame = takeFromBacklog()) return std::move(*frame);
    if (Deadline::clock::now() >= deadline_) failWith(std::nullopt, framesDone);
    enum { kFrames, kFrameListener, kDisplayListener, kOutput, kDisplayOutput };
    auto watched = std::to_array<pollfd>({{frames_.get(), POLLIN},
                                          {frames_ ? -1 : frameListener_.get(), POLLIN},
                                          {displayListener_.get(), POLLIN},
                                          {output_.descriptor(), POLLIN},
                                          {display_ ? display_->output().descriptor() : -1, POLLIN}});
    ::poll(watched.data(), watched.size(), kWatchIntervalMs);
    if (watched[kOutput].revents != 0) output_.drain();
    if (watched[kDisplayOutput].revents != 0) display_->output().drain();
    if (watched[kDisplayListener].revents != 0) startDisplay();
    if (watched[kFrameListener].revents != 0) frames_ = acceptFrom(frameListener_);
    const auto status = frames_ ? std::nullopt : ending();
    // Only now is the backlog sure to hold all that came before the socket's next message, or the game's end.
    if (auto frame = takeFromBacklog()) return std::move(*frame);
    if (status) failWith(status, framesDone);
    if (watched[kFrames].revents != 0) {
      if (auto message = readMessage()) return std::move(*message);
      frames_.close();
    }
  }
}

std::optional<Message> Game::takeFromBacklog() {
  const Backlog& backlog = folder_.board().backlog;
  const std::size_t used = std::min<std::size_t>(backlog.used, backlog.texts.size());
  if (used <= backlogTaken_) return std::nullopt;
  MessageReader texts({&backlog.texts[backlogTaken_], used - backlogTaken_});
  Message frame{.bytes = std::string(texts.takeText()), .isFromBacklog = true};
  backlogTaken_ = used - texts.bytesLeft();
  return frame;
}

std::optional<Message> Game::readMessage() {
  MessageHeader header;
  if (!native::receive(frames_, header) || header.bytes > kLargestMessage) return std::nullopt;
  Message message{header.kind, std::string(header.bytes, '\0')};
  return frames_.readAll(message.bytes) ? std::optional(std::move(message)) : std::nullopt;
}

void Game::startDisplay() {
  // If the server cannot start, the caller is killed before it can try elsewhere.
  if (!display_) {
    display_.emplace(folder_.board().displayNumber, scenario_.display, folder_.displayAuthority(), deadline_);
    folder_.board().shmOpcode = display_->shmOpcode();
    folder_.board().hasDisplay = true;
  }
  acceptFrom(displayListener_);
}

/// How the game ended, if it has. A launcher that succeeds may have left it running.
std::optional<ExitStatus> Game::ending() {
  if (const pid_t game = id(); game != 0) {
    if (const auto status = statusOfChild(game)) return status;
    if (::kill(game, 0) == 0) return std::nullopt;
    return command_->wait(deadlineAfter(kPartingSeconds)).value_or(ExitStatus{});
  }
  std::optional<ExitStatus> status = statusOfChild(command_->id());
  if (!status || !status->succeeded()) return status;
  for (const pid_t child : ownChildren()) {
    if (display_ && child == display_->serverId()) continue;
    const auto orphan = statusOfChild(child);
    if (!orphan) return std::nullopt;
    if (!orphan->succeeded()) status = orphan;
  }
  return status;
}

void Game::failWith(std::optional<ExitStatus> ending, int framesDone) {
  const Failure failure{ending, framesDone, scenario_.frames, scenario_.timeoutSeconds};
  fail("{} {}{}", program_.name, describe(failure, folder_.board()), output_.quote());
}

void Game::deliver(std::span<const InputEvent> events) {
  if (!(display_ ? display_->deliver(events) : events.empty())) {
    fail("{} shows no X window, so the input of frame {} cannot reach it", program_.name, events[0].frame);
  }
}

void Game::stop() {
  ::shutdown(frames_.get(), SHUT_WR);
  // The kernel takes milliseconds to free a game, which is time enough for these.
  if (display_) display_->killServer();
  folder_.removeFreshFolders();
  waitReadable(frames_.get(), deadlineAfter(kPartingSeconds));
}

void Game::resume(const Orders& orders) {
  folder_.board().backlog.used = backlogTaken_ = 0;
  // If the game has died, the next `receive` says how.
  ::send(frames_.get(), &orders, sizeof orders, MSG_NOSIGNAL);
}

}  // namespace framegate::native

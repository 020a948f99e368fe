#include "harness/run/interruption.hpp"

#include <sys/signalfd.h>

#include <cstring>

#include "engine/core/error.hpp"

namespace framegate {

Interruption::Interruption() {
  sigset_t wanted;
  ::sigemptyset(&wanted);
  ::sigaddset(&wanted, SIGINT);
  ::sigaddset(&wanted, SIGTERM);
  struct sigaction onHangUp{};
  ::sigaction(SIGHUP, nullptr, &onHangUp);
  if (const bool underNohup = onHangUp.sa_handler == SIG_IGN; !underNohup) ::sigaddset(&wanted, SIGHUP);
  signals_ = Descriptor(::signalfd(-1, &wanted, SFD_CLOEXEC));
  if (!signals_) fail("cannot watch for signals: {}", std::strerror(errno));
  ::sigprocmask(SIG_BLOCK, &wanted, &previous_);
  // If whoever started us ignored SIGCHLD, the kernel would discard how each worker ended.
  ::signal(SIGCHLD, SIG_DFL);
}

Interruption::~Interruption() {
  ::sigprocmask(SIG_SETMASK, &previous_, nullptr);
}

void Interruption::raise() const {
  signalfd_siginfo pending{};
  const bool known = signals_.readAll({reinterpret_cast<char*>(&pending), sizeof pending});
  fail("interrupted by SIG{}; no report was written",
       ::sigabbrev_np(known ? static_cast<int>(pending.ssi_signo) : SIGINT));
}

}  // namespace framegate

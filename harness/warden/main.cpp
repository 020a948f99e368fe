// Usage: framegate-warden warm|cold WORKER
//
// Stands between framegate and a worker so that, however either of them ends, no process that the worker
// started and no temporary file is left. It ends as the worker did.

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "harness/process/child_process.hpp"
#include "harness/process/descendants.hpp"
#include "harness/process/software_gl.hpp"
#include "harness/process/temporary_folder.hpp"
#include "harness/worker/channel.hpp"

namespace framegate {
namespace {

/// Reaps orphans until the worker ends or we are told to stop.
ExitStatus watch(ChildProcess& worker, const sigset_t& signals) {
  while (true) {
    const int signal = ::sigwaitinfo(&signals, nullptr);
    if (signal == SIGTERM) return {.signal = signal};
    siginfo_t ended{};
    while (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0) {
      if (ended.si_pid == worker.id()) return worker.wait(deadlineAfter(1)).value();
      ::waitpid(std::exchange(ended.si_pid, 0), nullptr, 0);
    }
  }
}

ExitStatus guard(const std::string& program, bool cold, const sigset_t& signals) {
  const TemporaryFolder scratch;
  ProcessDesc desc{.command = {program},
                   .environment = {{"TMPDIR", scratch.path().string()}},
                   .descriptors = {{kChannelDescriptor, kChannelDescriptor}}};
  chooseSoftwareGl(desc);
  if (cold) desc.environment["MESA_SHADER_CACHE_DIR"] = scratch.path().string();
  ExitStatus status;
  {
    ChildProcess worker(desc);
    status = watch(worker, signals);
  }
  endDescendants();
  return status;
}

void dieOf(int signal) {
  const rlimit noCore{};
  ::setrlimit(RLIMIT_CORE, &noCore);
  ::signal(signal, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::raise(signal);
}

}  // namespace
}  // namespace framegate

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGTERM);
  ::sigaddset(&signals, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  try {
    const framegate::ExitStatus status =
        framegate::guard(argv[2], std::string_view(argv[1]) == "cold", signals);
    if (status.signal != 0) framegate::dieOf(status.signal);
    return status.code;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}

#include "harness/process/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <sstream>

#include "engine/core/error.hpp"

namespace framegate {
namespace {

std::vector<std::string> environmentOf(const ProcessDesc& desc) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!desc.environment.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : desc.environment) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// A copy above every number that the child is given, so that placing one never overwrites another. It stays
/// as low as it can: growing the table of descriptors stalls a process with threads for milliseconds.
Descriptor park(int descriptor, const ProcessDesc& desc) {
  const int highest = desc.descriptors.empty() ? 0 : desc.descriptors.rbegin()->first;
  Descriptor copy(::fcntl(descriptor, F_DUPFD_CLOEXEC, std::max(highest, STDERR_FILENO) + 1));
  if (!copy) fail("{}: cannot start: {}", desc.command.at(0), std::strerror(errno));
  return copy;
}

std::string contentOf(const Descriptor& memoryFile) {
  return readFile(fmt::format("/proc/self/fd/{}", memoryFile.get()));
}

}  // namespace

Deadline deadlineAfter(double seconds) {
  return Deadline::clock::now() +
         std::chrono::duration_cast<Deadline::duration>(std::chrono::duration<double>(seconds));
}

bool waitReadable(int descriptor, Deadline deadline) {
  pollfd entry{descriptor, POLLIN, 0};
  while (true) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now()).count();
    if (::poll(&entry, 1, static_cast<int>(std::clamp<decltype(+left)>(left, 0, 60'000))) > 0) return true;
    if (left <= 0) return false;
  }
}

Pipe makePipe() {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) fail("cannot create a pipe: {}", std::strerror(errno));
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::optional<Path> findProgram(const std::string& name) {
  const auto isProgram = [](const Path& file) {
    return ::access(file.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(file);
  };
  if (name.contains('/')) return isProgram(name) ? std::optional<Path>(name) : std::nullopt;
  const char* searchPath = std::getenv("PATH");
  std::istringstream folders(searchPath != nullptr ? searchPath : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (isProgram(Path(folder) / name)) return Path(folder) / name;
  }
  return std::nullopt;
}

std::string ExitStatus::describe() const {
  if (signal == 0) return fmt::format("exited with status {}", code);
  const char* name = ::sigabbrev_np(signal);
  return name != nullptr ? fmt::format("was killed by SIG{}", name)
                         : fmt::format("was killed by signal {}", signal);
}

ChildProcess::ChildProcess(const ProcessDesc& desc) {
  // After fork only async-signal-safe calls are allowed, so everything is prepared here.
  const std::vector<std::string> environment = environmentOf(desc);
  const std::vector<char*> environmentPointers = pointersTo(environment);
  const std::vector<char*> arguments = pointersTo(desc.command);
  const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  std::map<int, Descriptor> parked;
  parked[STDIN_FILENO] = park(nothing.get(), desc);
  for (const auto& [theirs, ours] : desc.descriptors) parked[theirs] = park(ours, desc);
  Pipe failure = makePipe();
  failure.write = park(failure.write.get(), desc);

  const pid_t parent = ::getpid();
  id_ = ::fork();
  if (id_ < 0) fail("{}: cannot start: {}", desc.command.at(0), std::strerror(errno));
  if (id_ == 0) {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) ::_exit(127);
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::signal(SIGPIPE, SIG_DFL);
    for (const auto& [theirs, ours] : parked) ::dup2(ours.get(), theirs);
    if (desc.workingFolder.empty() || ::chdir(desc.workingFolder.c_str()) == 0) {
      ::execvpe(arguments[0], arguments.data(), environmentPointers.data());
    }
    const char cause = static_cast<char>(errno);
    ::_exit(failure.write.writeAll({&cause, 1}) ? 127 : 126);
  }

  failure.write.close();
  char cause = 0;
  if (failure.read.readAll({&cause, 1})) {
    ::waitpid(id_, nullptr, 0);
    fail("{}: cannot start: {}", desc.command[0], std::strerror(static_cast<unsigned char>(cause)));
  }
  exit_ = Descriptor(static_cast<int>(::syscall(SYS_pidfd_open, id_, 0)));
  if (!exit_) fail("cannot watch a process (Linux 5.3 or later is needed): {}", std::strerror(errno));
}

ChildProcess::~ChildProcess() {
  signalGroup(SIGKILL);
  TEMP_FAILURE_RETRY(::waitpid(id_, nullptr, 0));
}

std::optional<ExitStatus> ChildProcess::wait(Deadline deadline) {
  if (!waitReadable(exit_.get(), deadline)) return std::nullopt;
  // It stays unreaped until the destructor, so that its id cannot pass to a stranger whom we then signal.
  siginfo_t info{};
  TEMP_FAILURE_RETRY(::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOWAIT));
  return info.si_code == CLD_EXITED ? ExitStatus{.code = info.si_status}
                                    : ExitStatus{.signal = info.si_status};
}

void ChildProcess::signalGroup(int signal) const {
  // A program that has left its group is still ours to end.
  if (::getpgid(id_) != id_) ::kill(id_, signal);
  ::kill(-id_, signal);
}

ProcessOutput runProcess(ProcessDesc desc, double timeoutSeconds) {
  const Descriptor out(::memfd_create("stdout", MFD_CLOEXEC));
  const Descriptor err(::memfd_create("stderr", MFD_CLOEXEC));
  // Several processes may share one of these, and must not write over each other.
  for (const Descriptor* file : {&out, &err}) ::fcntl(file->get(), F_SETFL, O_APPEND);
  desc.descriptors.try_emplace(STDOUT_FILENO, out.get());
  desc.descriptors.try_emplace(STDERR_FILENO, err.get());
  ChildProcess child(desc);
  const auto status = child.wait(deadlineAfter(timeoutSeconds));
  if (!status) fail("{}: still running after {} s", desc.command[0], timeoutSeconds);
  return {*status, contentOf(out), contentOf(err)};
}

}  // namespace framegate

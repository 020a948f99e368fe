#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "engine/core/descriptor.hpp"
#include "engine/core/error.hpp"
#include "engine/core/files.hpp"

namespace framegate {
namespace {

Path partialBeside(const Path& file, std::size_t tag) {
  return file.parent_path() / fmt::format(".framegate-{}.partial", tag);
}

/// Writes a file that has no name until it is whole, so that a kill leaves nothing of it. False if it cannot,
/// as on file systems without O_TMPFILE.
bool writeUnnamedThenLink(const Path& file, std::string_view bytes) {
  const Path folder = file.has_parent_path() ? file.parent_path() : ".";
  const Descriptor output(::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
  if (!output || !output.writeAll(bytes)) return false;
  const std::string unnamed = fmt::format("/proc/self/fd/{}", output.get());
  const auto linkAs = [&](const Path& name) {
    return ::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  if (linkAs(file)) return true;

  // A link replaces nothing, so it needs a name for an instant. That name follows from the file's, so that if
  // SIGKILL strikes just then, the next write of this file clears it away.
  const Path partial = partialBeside(file, std::filesystem::hash_value(file.filename()));
  sigset_t all;
  sigset_t previous;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_BLOCK, &all, &previous);
  ::unlink(partial.c_str());
  const bool replaced = linkAs(partial) && ::rename(partial.c_str(), file.c_str()) == 0;
  if (!replaced) ::unlink(partial.c_str());
  ::pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return replaced;
}

void writeNamedThenRename(const Path& file, std::string_view bytes) {
  const Path partial = partialBeside(file, static_cast<std::size_t>(::gettid()));
  const Descriptor output(
      ::open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
  // A network file system may tell of a full disk only as it flushes, which closing any descriptor does.
  if (output && output.writeAll(bytes) && ::close(::dup(output.get())) == 0 &&
      ::rename(partial.c_str(), file.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  ::unlink(partial.c_str());
  fail("{}: cannot write: {}", file.string(), std::strerror(cause));
}

}  // namespace

void writeFileAtomically(const Path& file, std::string_view bytes) {
  std::error_code error;
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), error);
  if (error) fail("{}: cannot create its folder: {}", file.string(), error.message());
  const auto existing = std::filesystem::status(file, error);
  // /dev/stdout may well lead to a regular file, and root could replace the link itself.
  if (std::filesystem::exists(existing) &&
      (!std::filesystem::is_regular_file(existing) || file.parent_path() == "/dev")) {
    fail("{}: cannot write: not a regular file", file.string());
  }
  if (!writeUnnamedThenLink(file, bytes)) writeNamedThenRename(file, bytes);
}

}  // namespace framegate

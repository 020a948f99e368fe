#include "engine/core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

#include <csignal>
#include <fstream>
#include "engine/core/descriptor.hpp"
#include "engine/core/error.hpp"
#include "engine/core/file_start.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {
namespace {

/// Names a neighbour that the user may have meant, such as one in another letter case.
std::string neighbourHint(const Path& missing) {
  const Path folder = missing.parent_path();
  std::error_code unreadable;
  if (!folder.empty() && !std::filesystem::exists(folder, unreadable)) return neighbourHint(folder);
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    names.push_back(entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return didYouMean(missing.filename().string(), std::vector<std::string_view>(names.begin(), names.end()));
}

struct OpenFile {
  Descriptor descriptor;
  std::size_t size;
};

OpenFile openRegularFile(const Path& file) {
  // Without O_NONBLOCK, opening a FIFO would wait for ever.
  Descriptor input(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!input || ::fstat(input.get(), &status) != 0) {
    const int cause = errno;
    fail("{}: cannot read: {}{}", file.string(), std::strerror(cause),
         cause == ENOENT ? neighbourHint(file) : "");
  }
  if (!S_ISREG(status.st_mode)) fail("{}: cannot read: not a regular file", file.string());
  return {std::move(input), static_cast<std::size_t>(status.st_size)};
}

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

void requireFile(const Path& file) {
  openRegularFile(file);
}

std::string readFile(const Path& file, std::size_t maxBytes) {
  const auto [input, size] = openRegularFile(file);
  if (size > maxBytes) fail("{}: {} bytes is past the limit of {}", file.string(), size, maxBytes);

  std::string bytes(size, '\0');
  if (!input.readAll(bytes)) fail("{}: cannot read: it changed or failed while being read", file.string());
  return bytes;
}

std::string readText(const Path& file, std::size_t maxBytes) {
  std::string text = readFile(file, maxBytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    fail("{}: the file is UTF-16; save it as UTF-8", file.string());
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::string readFileStart(const Path& file, std::size_t count) {
  if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) return {};
  std::string start(count, '\0');
  std::ifstream input(file, std::ios::binary);
  start.resize(static_cast<std::size_t>(input.read(start.data(), std::ssize(start)).gcount()));
  return start;
}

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

Path resolveBeside(const Path& referrer, std::string_view reference) {
  std::string portable(reference);
  std::replace(portable.begin(), portable.end(), '\\', '/');
  return referrer.parent_path() / portable;
}

}  // namespace framegate

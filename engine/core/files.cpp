#include "engine/core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

#include "engine/core/descriptor.hpp"
#include "engine/core/error.hpp"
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
  std::ranges::sort(names);
  return didYouMean(missing.filename().string(), std::vector<std::string_view>(names.begin(), names.end()));
}

struct OpenFile {
  Descriptor descriptor;
  std::size_t size;
};

OpenFile openRegularFile(const Path& file) {
  // Without O_NONBLOCK, opening a FIFO would wait for ever.
  Descriptor input(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!input || ::fstat(input.get(), &status) != 0) {
    const int cause = errno;
    fail("{}: cannot read: {}{}", file.string(), std::strerror(cause),
         cause == ENOENT ? neighbourHint(file) : "");
  }
  if (!S_ISREG(status.st_mode)) fail("{}: cannot read: not a regular file", file.string());
  return {std::move(input), static_cast<std::size_t>(status.st_size)};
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

Path resolveBeside(const Path& referrer, std::string_view reference) {
  std::string portable(reference);
  std::ranges::replace(portable, '\\', '/');
  return referrer.parent_path() / portable;
}

}  // namespace framegate

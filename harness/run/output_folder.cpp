#include "harness/run/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

#include "engine/core/error.hpp"
#include "engine/core/file_start.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

/// Reading a large report only to delete it would cost as much as writing the next.
bool startsAsOurReport(const Path& file) {
  const std::string opening = fmt::format("{{\"report\":{},\n \"environment\"", kReportVersion);
  return readFileStart(file, opening.size()) == opening;
}

void removeEarlierReport(const Path& file) {
  if (!std::filesystem::exists(file)) return;
  if (!std::filesystem::is_regular_file(file)) fail("{}: cannot write: not a regular file", file.string());
  if (!startsAsOurReport(file)) requireReplaceable(file);
  if (::unlink(file.c_str()) != 0) fail("{}: cannot replace: {}", file.string(), std::strerror(errno));
}

}  // namespace

Descriptor lockOutputFolder(const Path& folder) {
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || ::access(folder.c_str(), W_OK) != 0) {
    fail("{}: cannot write to the output folder: {}", folder.string(), std::strerror(errno));
  }
  // Some network file systems cannot lock a folder at all, which is no reason to refuse them.
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail("{}: another framegate is writing to this folder; wait for it, or choose another --out",
         folder.string());
  }
  return lock;
}

OutputFolder::OutputFolder(Path folder) : path_(std::move(folder)) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error) fail("{}: cannot create the output folder: {}", path_.string(), error.message());
  lock_ = lockOutputFolder(path_);
  removeEarlierReport(path_ / kReportFileName);
}

void OutputFolder::save(Report& report) const {
  report.file = path_ / kReportFileName;
  writeReport(report.file, report);
}

}  // namespace framegate

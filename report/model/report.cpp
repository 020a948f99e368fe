#include "report/model/report.hpp"

#include <algorithm>

#include "engine/core/error.hpp"

namespace framegate {

ExitCode exitCodeOf(const Run& run) {
  switch (run.status) {
    case Status::Pass: return run.known ? ExitCode::Failed : ExitCode::Passed;
    case Status::Fail: return run.known ? ExitCode::Passed : ExitCode::Failed;
    case Status::Unsupported: return ExitCode::Passed;
    case Status::Error: break;
  }
  return ExitCode::CouldNotRun;
}

ExitCode exitCodeOf(const Report& report) {
  ExitCode worst = ExitCode::Passed;
  bool anyRan = false;
  for (const Run& run : report.runs) {
    worst = std::max(worst, exitCodeOf(run));
    anyRan |= run.status != Status::Unsupported;
  }
  const bool isPart = report.shard && report.shard->count > 1;
  return anyRan || isPart ? worst : ExitCode::CouldNotRun;
}

void sortByName(std::vector<Run>& runs) {
  const auto byName = [](const Run& left, const Run& right) { return left.name < right.name; };
  if (!std::ranges::is_sorted(runs, byName)) std::ranges::sort(runs, byName);
}

const Run* findRun(const Report& report, std::string_view name) {
  const auto found =
      std::ranges::partition_point(report.runs, [&](const Run& run) { return run.name < name; });
  return found != report.runs.end() && found->name == name ? &*found : nullptr;
}

std::optional<Path> findPicture(const Report& report, std::string_view relativePath) {
  if (report.file.empty() || relativePath.empty()) return std::nullopt;
  const Path folder = report.file.has_parent_path() ? report.file.parent_path() : ".";
  std::error_code missing;
  const Path picture = std::filesystem::canonical(folder / relativePath, missing);
  if (missing) return std::nullopt;
  const Path root = std::filesystem::canonical(folder);
  if (std::mismatch(root.begin(), root.end(), picture.begin(), picture.end()).first != root.end()) {
    fail("{}: the picture \"{}\" is a link that leaves the report's folder", report.file.string(),
         relativePath);
  }
  return picture;
}

}  // namespace framegate

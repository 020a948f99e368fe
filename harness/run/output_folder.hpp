#pragma once

#include "engine/core/descriptor.hpp"
#include "report/model/report.hpp"

namespace framegate {

inline constexpr std::string_view kDefaultOutputFolder = "framegate-out";

/// Holds an existing folder against other commands that write reports, while the result lives. Throws Error
/// if it cannot be written or is in use.
[[nodiscard]] Descriptor lockOutputFolder(const Path& folder);

/// The folder that one run writes to, held against a second. From here until `save`, it has no report, so
/// whatever stops the run leaves nothing that could be read as its result.
class OutputFolder {
 public:
  /// Throws Error if the folder cannot be written, is in use, or has a report.json that is not framegate's.
  explicit OutputFolder(Path folder);

  const Path& path() const { return path_; }
  /// Also sets `report.file`.
  void save(Report& report) const;

 private:
  Path path_;
  Descriptor lock_;
};

}  // namespace framegate

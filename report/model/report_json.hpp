#pragma once

#include <string>
#include <string_view>

#include "engine/core/files.hpp"
#include "report/model/report.hpp"

namespace framegate {

inline constexpr std::string_view kReportFileName = "report.json";
inline constexpr std::size_t kMaxReportBytes = 1024 * kMebibyte;
/// Far above any count or time, and low enough that no sum of them overflows.
inline constexpr double kLargestFigure = 1e18;

/// Reads a report, or the report.json of a folder, and sorts its runs by name. Throws Error, naming the file,
/// the place and the cause, if it is truncated, foreign, newer or inconsistent. Unknown keys are passed over.
Report readReport(const Path& fileOrFolder);
Report reportFromText(std::string_view text, const Path& origin);

std::string reportToText(const Report& report);
/// Writes atomically. Throws Error for a report past the limit, which nothing could read.
void writeReport(const Path& file, const Report& report);
/// Throws Error if a file with content lies there that is not a whole report of a version that we read.
/// Returns the report that does, if any.
std::optional<Report> requireReplaceable(const Path& file);

/// One item of a report's "runs". `origin` is for messages.
std::string runToText(const Run& run);
Run runFromText(std::string_view text, const Path& origin);

}  // namespace framegate

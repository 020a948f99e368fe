#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "report/model/metrics.hpp"
#include "report/model/report.hpp"

namespace framegate {

/// The value below which `share` of the values lie, by linear interpolation. There must be at least one.
double quantile(std::vector<double> values, double share);
inline double median(std::vector<double> values) {
  return quantile(std::move(values), 0.5);
}

/// Null if it was not measured, or on no frame.
const Series* seriesOf(const Recording& recording, std::string_view metric);

/// Its place in kMetrics, which has the plainest first. Any other name comes after them all.
std::size_t rankOfMetric(std::string_view name);

/// The series of a metric in each repetition that has it, the first included.
std::vector<const Series*> repetitionsOf(const Run& run, std::string_view metric);

/// One figure for a series that is not empty.
double fold(std::span<const double> series, Fold how);
/// "per frame", "in all" or "at most".
std::string_view wordsFor(Fold how);

/// A metric's figure in each repetition. The time of a frame is that of the median frame that drew, leaving
/// out the first unless no other drew.
std::vector<double> figuresOf(const Run& run, std::string_view metric);

/// One figure for each metric that was measured: the median over the repetitions.
ByName<double> summarize(const Run& run);

}  // namespace framegate

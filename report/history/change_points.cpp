#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "report/compare/gates.hpp"
#include "report/history/trends.hpp"
#include "report/model/summary.hpp"

namespace framegate {
namespace {

using Values = std::vector<double>;

/// A noisy level counts once it has lasted this many commits.
constexpr std::size_t kShortestLevel = 3;
/// One that lasts no longer than this, and then returns, is put down to the runner.
constexpr std::size_t kLongestBusySpell = 6;
/// In standard errors. Every place of every scenario's trend is a chance for a false alarm.
constexpr double kLeastEvidence = 6;
/// As in a comparison.
constexpr double kLeastTimeShift = kDefaultTimeGate.share;
constexpr double kLeastHeapShift = 0.03;
/// The standard deviation of a normal distribution over its median absolute deviation.
constexpr double kDeviationsPerMad = 1.4826;

Values slice(const Values& values, std::size_t begin, std::size_t end) {
  return {values.begin() + static_cast<std::ptrdiff_t>(begin),
          values.begin() + static_cast<std::ptrdiff_t>(end)};
}

/// From the steps between neighbours, which a few shifts do not inflate.
double noiseOf(const Values& values) {
  Values steps;
  for (std::size_t index = 1; index < values.size(); ++index) {
    steps.push_back(std::abs(values[index] - values[index - 1]));
  }
  return kDeviationsPerMad * median(std::move(steps)) / std::numbers::sqrt2;
}

/// A running median: it keeps the edges of levels, and drops the spikes of a runner that was busy for a
/// while.
Values withoutSpikes(const Values& values) {
  constexpr std::size_t kWindow = 2 * kShortestLevel - 1;
  Values smooth;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::size_t begin = std::min(index - std::min(index, kWindow / 2), values.size() - kWindow);
    smooth.push_back(median(slice(values, begin, begin + kWindow)));
  }
  return smooth;
}

/// Seeded binary segmentation. Splits are sought in overlapping windows of every scale, so that a level which
/// comes and goes is not averaged away.
class Segmenter {
 public:
  Segmenter(const Values& values, double noise) : sums_(values.size() + 1), least_(kLeastEvidence * noise) {
    std::partial_sum(values.begin(), values.end(), sums_.begin() + 1);
  }

  /// Where each level begins, and the end.
  std::vector<std::size_t> edges() const {
    const std::size_t count = sums_.size() - 1;
    std::vector<Split> splits;
    for (std::size_t width = 4 * kShortestLevel; width < 2 * count || splits.empty(); width *= 2) {
      for (std::size_t begin = 0; begin < count; begin += width / 4) {
        splits.push_back(bestSplit(begin, std::min(count, begin + width)));
      }
    }
    std::ranges::sort(splits,
                      [](const Split& left, const Split& right) { return left.contrast > right.contrast; });
    std::vector<std::size_t> found{0, count};
    for (const Split& split : splits) {
      if (split.contrast <= least_) break;
      const auto next = std::ranges::upper_bound(found, split.begin);
      if (*next >= split.end) found.insert(next, split.at);
    }
    return found;
  }

 private:
  struct Split {
    std::size_t begin;
    std::size_t end;
    std::size_t at = 0;
    double contrast = 0;  ///< The difference of the means, scaled so that its standard error is the noise.
  };

  Split bestSplit(std::size_t begin, std::size_t end) const {
    Split best{begin, end};
    for (std::size_t at = begin + kShortestLevel; at + kShortestLevel <= end; ++at) {
      const auto left = static_cast<double>(at - begin);
      const auto right = static_cast<double>(end - at);
      const double step = (sums_[end] - sums_[at]) / right - (sums_[at] - sums_[begin]) / left;
      const double contrast = std::abs(step) * std::sqrt(left * right / (left + right));
      if (contrast > best.contrast) best = {begin, end, at, contrast};
    }
    return best;
  }

  Values sums_;
  double least_;
};

std::vector<ChangePoint> everyStep(const Values& values) {
  std::vector<ChangePoint> points;
  for (std::size_t index = 1; index < values.size(); ++index) {
    if (values[index] != values[index - 1]) points.push_back({index, values[index - 1], values[index]});
  }
  return points;
}

/// Moves an edge to where the raw values agree best with the levels on its two sides, which smoothing blurs.
std::size_t sharpen(const Values& values, std::size_t begin, std::size_t edge, std::size_t end) {
  const double before = median(slice(values, begin, edge));
  const double after = median(slice(values, edge, end));
  std::size_t best = edge;
  double gain = 0;
  double bestGain = -std::numeric_limits<double>::infinity();
  for (std::size_t at = begin + 1; at < end; ++at) {
    gain += std::abs(values[at - 1] - after) - std::abs(values[at - 1] - before);
    if (gain <= bestGain) continue;
    bestGain = gain;
    best = at;
  }
  return best;
}

std::vector<ChangePoint> pointsAt(const Values& values, const std::vector<std::size_t>& edges,
                                  double leastShift) {
  const auto alike = [&](double one, double other) {
    return std::abs(one - other) <= leastShift * std::min(one, other);
  };
  const auto levelFrom = [&](std::size_t edge) {
    return median(slice(values, edges[edge], edges[edge + 1]));
  };
  std::vector<ChangePoint> points;
  for (std::size_t edge = 1; edge + 1 < edges.size(); ++edge) {
    const double before = levelFrom(edge - 1);
    const double after = levelFrom(edge);
    if (alike(before, after)) continue;
    const bool brief = edges[edge + 1] - edges[edge] <= kLongestBusySpell;
    if (brief && edge + 2 < edges.size() && alike(before, levelFrom(edge + 1))) {
      ++edge;
      continue;
    }
    const std::size_t begin = std::max(edges[edge - 1], points.empty() ? 0 : points.back().index);
    const std::size_t at = sharpen(values, std::min(begin, edges[edge] - 1), edges[edge], edges[edge + 1]);
    if (at >= kShortestLevel && at + kShortestLevel <= values.size()) points.push_back({at, before, after});
  }
  return points;
}

std::vector<ChangePoint> lastingShifts(const Values& values, double leastShift) {
  if (values.size() < 2 * kShortestLevel) return {};
  // Noise grows with the level, so the search runs on logarithms. The offset lets a level be 0.
  const double offset = fold(values, Fold::Mean) / 100;
  if (offset == 0) return {};
  Values logs;
  for (const double value : values) logs.push_back(std::log(value + offset));
  // A few steps underestimate the noise easily.
  const double doubt = 1 + 4 / static_cast<double>(values.size());
  const double noise = std::max(doubt * noiseOf(logs), leastShift / 100);
  return pointsAt(values, Segmenter(withoutSpikes(logs), noise).edges(), leastShift);
}

}  // namespace

std::vector<ChangePoint> findChangePoints(std::span<const double> figures, MetricKind kind) {
  Values values;
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < figures.size(); ++index) {
    if (std::isnan(figures[index])) continue;
    values.push_back(figures[index]);
    indices.push_back(index);
  }
  const bool exact = kind == MetricKind::Count || kind == MetricKind::Info;
  const double leastShift = kind == MetricKind::Time ? kLeastTimeShift : kLeastHeapShift;
  std::vector<ChangePoint> points = exact ? everyStep(values) : lastingShifts(values, leastShift);
  for (ChangePoint& point : points) point.index = indices[point.index];
  return points;
}

}  // namespace framegate

#include "report/compare/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

#include "report/model/summary.hpp"

namespace framegate {
namespace {

struct Spread {
  double mean = 0;
  double squares = 0;
  double kept = 0;
};

/// The samples left out of the mean count in the squares as the highest that was kept.
Spread spreadOf(std::vector<double> samples, std::size_t leftOut) {
  const std::size_t kept = samples.size() - leftOut;
  std::ranges::sort(samples);
  std::fill(samples.begin() + static_cast<std::ptrdiff_t>(kept), samples.end(), samples[kept - 1]);
  Spread spread{.mean = fold(std::span(samples).first(kept), Fold::Mean), .kept = static_cast<double>(kept)};
  const double centre = fold(samples, Fold::Mean);
  for (const double sample : samples) spread.squares += (sample - centre) * (sample - centre);
  return spread;
}

MeanShift pool(const Spread& base, const Spread& head) {
  const int freedom = static_cast<int>(base.kept + head.kept) - 2;
  return {.base = base.mean,
          .head = head.mean,
          .variance = freedom == 0 ? 0 : (base.squares + head.squares) / freedom,
          .weight = 1 / base.kept + 1 / head.kept,
          .freedom = freedom};
}

}  // namespace

double MeanShift::margin(double probability) const {
  const boost::math::students_t distribution(freedom);
  return std::sqrt(variance * weight) *
         boost::math::quantile(boost::math::complement(distribution, probability));
}

void MeanShift::moderate(double typicalVariance, int itsFreedom) {
  variance = (variance * freedom + typicalVariance * itsFreedom) / (freedom + itsFreedom);
  freedom += itsFreedom;
}

MeanShift shiftBetween(std::vector<double> base, std::vector<double> head) {
  return pool(spreadOf(std::move(base), 0), spreadOf(std::move(head), 0));
}

MeanShift trimmedShiftBetween(std::vector<double> base, std::vector<double> head) {
  const std::size_t baseLeftOut = (base.size() - 1) / 3;
  const std::size_t headLeftOut = (head.size() - 1) / 3;
  return pool(spreadOf(std::move(base), baseLeftOut), spreadOf(std::move(head), headLeftOut));
}

}  // namespace framegate

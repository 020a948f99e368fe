#include "report/verdict/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/core/spelling.hpp"
#include "report/diagnose/diagnose.hpp"
#include "report/model/metrics.hpp"
#include "report/model/summary.hpp"
#include "report/sentences/sentences.hpp"
#include "report/verdict/demand.hpp"

namespace framegate {
namespace {

using Source = Quantity::Source;

/// Ends a judgement whose subject has no value.
struct NoValue {
  std::string cause;
  bool measured = false;
};

bool isTime(const Quantity& quantity) {
  return quantity.source == Source::Metric && findMetric(quantity.name)->kind == MetricKind::Time;
}

std::string subjectOf(const Quantity& quantity) {
  std::string text = quantity.source == Source::Node     ? watchName(quantity)
                     : quantity.source == Source::Breaks ? quantity.name + " breaks"
                                                         : quantity.name;
  if (quantity.change) text = "change in " + text;
  return quantity.over ? fmt::format("{} of {}", quantity.over->name, text) : text;
}

std::string framesOf(const Quantity& quantity) {
  return framesText(quantity.frames.first, quantity.frames.last);
}

/// Reads one quantity of a run, frame by frame.
class Samples {
 public:
  Samples(const Quantity& quantity, const Run& run) : quantity_(quantity) {
    const Recording& recording = run.recording;
    if (quantity.source == Source::Metric) {
      repetitions_ = repetitionsOf(run, quantity.name);
      if (repetitions_.empty()) {
        const auto why = whyNotMeasured(recording, quantity.name);
        throw NoValue{quantity.name + " was not measured in this run" + (why ? ": " + *why : "")};
      }
      if (!isTime(quantity)) repetitions_.resize(1);
    } else if (quantity.source == Source::Breaks) {
      if (!recording.metrics.contains("drawCalls")) throw NoValue{"breaks were not measured in this run"};
      const auto found = recording.breaks.find(quantity.reason);
      if (found != recording.breaks.end()) repetitions_ = {&found->second};
    } else {
      const auto found = recording.watched.find(watchName(quantity));
      if (found == recording.watched.end())
        throw NoValue{watchName(quantity) + " was not measured in this run"};
      watched_ = &found->second;
    }
    if (recording.frames < quantity.frames.last) {
      throw NoValue{fmt::format("only {} were recorded", counted(recording.frames, "frame")), true};
    }
  }

  Value at(int frame) const {
    return quantity_.change ? numberIn(raw(frame), frame) - numberIn(raw(frame - 1), frame - 1) : raw(frame);
  }

  /// The one figure that the range stands for.
  double figure() const {
    const FrameRange range = quantity_.frames;
    if (!quantity_.over) return numberIn(at(range.first), range.first);
    if (quantity_.over->kind == Aggregate::Kind::Distinct) return countDistinct();
    Series values;
    for (int frame = range.first; frame <= range.last; ++frame) values.push_back(numberIn(at(frame), frame));
    return aggregate(std::move(values), *quantity_.over);
  }

 private:
  Value raw(int frame) const {
    const auto index = static_cast<std::size_t>(frame - 1);
    if (watched_ != nullptr) return watched_->at(index);
    if (repetitions_.size() <= 1) return repetitions_.empty() ? 0.0 : repetitions_[0]->at(index);
    Series values;
    for (const Series* series : repetitions_) values.push_back(series->at(index));
    return median(std::move(values));
  }

  double numberIn(const Value& value, int frame) const {
    if (const double* number = std::get_if<double>(&value)) return *number;
    throw NoValue{fmt::format("{} is {} on frame {}, which is not a number", watchName(quantity_),
                              valueText(value), frame),
                  true};
  }

  double countDistinct() const {
    std::vector<Value> values;
    for (int frame = quantity_.frames.first; frame <= quantity_.frames.last; ++frame)
      values.push_back(at(frame));
    std::ranges::sort(values);
    return static_cast<double>(std::unique(values.begin(), values.end()) - values.begin());
  }

  static double aggregate(Series values, const Aggregate& how) {
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    const auto count = static_cast<double>(values.size());
    switch (how.kind) {
      case Aggregate::Kind::Sum: return sum;
      case Aggregate::Kind::Mean: return sum / count;
      case Aggregate::Kind::Min: return std::ranges::min(values);
      case Aggregate::Kind::Max: return std::ranges::max(values);
      case Aggregate::Kind::Median: return median(std::move(values));
      default: break;
    }
    // Without the allowance, 99.9% of 1,000 would round up past 999.
    constexpr double kAllowance = 1e-9;
    const double rank = std::max(1.0, std::ceil(how.percent * count / 100 - kAllowance));
    const auto nearest = values.begin() + static_cast<std::ptrdiff_t>(rank) - 1;
    std::nth_element(values.begin(), nearest, values.end());
    return *nearest;
  }

  const Quantity& quantity_;
  std::vector<const Series*> repetitions_;  ///< Empty for a break reason that never occurred.
  const std::vector<Value>* watched_ = nullptr;
};

/// What the recording knows of why a frame has its value, after a colon; or nothing.
std::string causeOf(const Quantity& quantity, const Recording& recording, int frame) {
  if (quantity.source == Source::Breaks) return firstBreakText(recording, quantity.reason, frame);
  if (quantity.source == Source::Node) return {};
  const std::string cause = quantity.name == "drawCalls" ? causeOfDraws(recording, frame)
                            : quantity.name == "allocatedBytes"
                                ? causeFromCallSites(recording, "allocations")
                                : causeFromCallSites(recording, quantity.name);
  return cause.empty() ? "" : ": " + cause;
}

std::string foundText(const Quantity& quantity, const Value& value) {
  if (quantity.source == Source::Node || quantity.change) {
    return fmt::format("{} is {}", subjectOf(quantity), valueText(value));
  }
  const double number = std::get<double>(value);
  return quantity.source == Source::Breaks ? counted(number, quantity.name + " break")
                                           : measured(number, quantity.name);
}

void judgeEachFrame(const SeriesExpectation& expectation, const Run& run, Check& check) {
  const Quantity& quantity = expectation.quantity;
  const Samples samples(quantity, run);
  int failures = 0;
  for (int frame = quantity.frames.first; frame <= quantity.frames.last; ++frame) {
    const auto index = static_cast<std::size_t>(frame - quantity.frames.first);
    const Value value = samples.at(frame);
    if (satisfies(value, expectation.demand, index) || ++failures > 1) continue;
    check.frame = frame;
    check.message = fmt::format("{}, expected {}{}", foundText(quantity, value),
                                inWords(expectation.demand, index), causeOf(quantity, run.recording, frame));
  }
  if (failures > 1)
    check.message += fmt::format(" ({} of {} frames fail)", failures, quantity.frames.count());
  check.passed = failures == 0;
}

/// Points a failed total at the frame that gave the most to it.
void blameLargestFrame(const Quantity& quantity, const Samples& samples, const Recording& recording,
                       Check& check) {
  if (quantity.source == Source::Node || quantity.change) return;
  Value largest;
  for (int frame = quantity.frames.first; frame <= quantity.frames.last; ++frame) {
    if (!(largest < samples.at(frame))) continue;
    largest = samples.at(frame);
    check.frame = frame;
  }
  check.message += fmt::format("; the most is {} on frame {}{}", foundText(quantity, largest), check.frame,
                               causeOf(quantity, recording, check.frame));
}

void judgeOneFigure(const SeriesExpectation& expectation, const Run& run, Check& check) {
  const Quantity& quantity = expectation.quantity;
  const Samples samples(quantity, run);
  double value = samples.figure();
  std::string found =
      fmt::format("{} over {} is {}", subjectOf(quantity), framesOf(quantity), figureText(value));
  if (expectation.divisor) {
    const double divisor = Samples(*expectation.divisor, run).figure();
    found = fmt::format("the ratio is {} / {}", figureText(value), figureText(divisor));
    if (divisor == 0) throw NoValue{found + ", which has no value", true};
    value /= divisor;
    found += " = " + figureText(value);
  }
  check.passed = satisfies(value, expectation.demand);
  if (check.passed) return;
  check.message = fmt::format("{}, expected {}", found, inWords(expectation.demand));
  const bool tooLow = expectation.demand.atLeast && value < *expectation.demand.atLeast;
  if (!expectation.divisor && !tooLow) blameLargestFrame(quantity, samples, run.recording, check);
}

Judgement judgeOne(const SeriesExpectation& expectation, const Run& run) {
  const Quantity& quantity = expectation.quantity;
  const std::string demand = asWritten(expectation.demand);
  Judgement judgement;
  Check& check = judgement.check;
  check.subject = expectation.divisor
                      ? fmt::format("{}, {}, divided by {}, {}, {}", subjectOf(quantity), framesOf(quantity),
                                    subjectOf(*expectation.divisor), framesOf(*expectation.divisor), demand)
                      : fmt::format("{} {}, {}", subjectOf(quantity), demand, framesOf(quantity));
  try {
    (quantity.over || expectation.divisor ? judgeOneFigure : judgeEachFrame)(expectation, run, check);
  } catch (const NoValue& absence) {
    return {{check.subject, false, 0, absence.cause}, absence.measured};
  }
  return judgement;
}

ByName<Value> allFactsOf(const Recording& recording) {
  ByName<Value> facts = recording.facts;
  const auto add = [&](const char* name, const auto& value) {
    if (value) facts[name] = *value;
  };
  const auto addNumber = [&](const char* name, double value) { facts[name] = value; };
  addNumber("canvas.width", recording.canvas.width);
  addNumber("canvas.height", recording.canvas.height);
  addNumber("presented.x", recording.presented.x);
  addNumber("presented.y", recording.presented.y);
  addNumber("presented.width", recording.presented.width);
  addNumber("presented.height", recording.presented.height);
  if (const auto& first = recording.firstFrame) {
    addNumber("firstFrame.linkMs", first->linkMs);
    addNumber("firstFrame.uploadMs", first->uploadMs);
    addNumber("firstFrame.submitMs", first->submitMs);
    add("firstFrame.buildMs", first->buildMs);
    add("firstFrame.steadyMs", first->steadyMs);
    add("firstFrame.coldShaderCache", first->coldShaderCache);
  }
  return facts;
}

Judgement judgeOne(const FactExpectation& expectation, const Run& run) {
  const std::string subject = fmt::format("{} {}", expectation.name, asWritten(expectation.demand));
  const ByName<Value> facts = allFactsOf(run.recording);
  const auto found = facts.find(expectation.name);
  if (found == facts.end()) {
    const std::string hint = didYouMean(expectation.name, keysOf(facts));
    return {{subject, false, 0, fmt::format("{} was not measured in this run{}", expectation.name, hint)},
            false};
  }
  if (satisfies(found->second, expectation.demand)) return {{subject}};
  return {{subject, false, 0,
           fmt::format("{} is {}, expected {}", expectation.name, valueText(found->second),
                       inWords(expectation.demand))}};
}

Judgement judgeOne(const DiagnosisExpectation& expectation, const Run& run) {
  const std::string subject =
      fmt::format("diagnosis {} {}", expectation.id, expectation.present ? "present" : "absent");
  const auto found = std::ranges::find_if(run.diagnoses, [&](const Diagnosis& diagnosis) {
    return expectation.id == kAnyDiagnosis || diagnosis.id == expectation.id;
  });
  if (found == run.diagnoses.end() && isBlindTo(run, expectation.id)) {
    return {{subject, false, 0,
             fmt::format("what {} is diagnosed from was not measured in this run", expectation.id)},
            false};
  }
  if ((found != run.diagnoses.end()) == expectation.present) return {{subject}};
  if (expectation.present) {
    // The counters' symptoms are told by the reference engine's ways, so another may just not show them.
    return {{subject, false, 0, fmt::format("the diagnosis {} was not made", expectation.id)},
            adapterObserves(run.recording, expectation.id)};
  }
  return {{subject, false, 0, fmt::format("diagnosed {}: {}", found->id, found->symptom)}};
}

}  // namespace

Judgement judge(const RecordedExpectation& expectation, const Run& run) {
  return std::visit([&](const auto& one) { return judgeOne(one, run); }, expectation);
}

std::string watchName(const Quantity& quantity) {
  return quantity.name + "." + quantity.property;
}

}  // namespace framegate

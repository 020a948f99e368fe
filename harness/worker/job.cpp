#include "harness/worker/job.hpp"

#include <algorithm>
#include <cstring>

#include "engine/core/error.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

// Both ends are one build, so fields cross as they lie in memory. Paths need not be UTF-8, as they would in
// JSON.

struct Packer {
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void operator()(const T& value) {
    message.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void operator()(const std::string& text) {
    (*this)(text.size());
    message += text;
  }
  void operator()(const Path& path) { (*this)(path.native()); }
  void operator()(const ByName<Series>& metrics) {
    (*this)(metrics.size());
    for (const auto& [name, series] : metrics) {
      (*this)(name);
      (*this)(series.size() * sizeof(double));
      message.append(reinterpret_cast<const char*>(series.data()), series.size() * sizeof(double));
    }
  }
  /// Only the one run crosses: parsing a whole matrix for each of its cells would take quadratic time.
  void operator()(const ScenarioSource& source) {
    (*this)(source.file);
    (*this)(source.name);
    (*this)(textOf(source));
  }

  std::string message;
};

struct Unpacker {
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void operator()(T& value) {
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
  }
  void operator()(std::string& text) { text = takeText(); }
  void operator()(Path& path) { path = takeText(); }
  void operator()(ByName<Series>& metrics) {
    std::size_t count = 0;
    for ((*this)(count); count > 0; --count) {
      Series& series = metrics[std::string(takeText())];
      const std::string_view bytes = takeText();
      series.resize(bytes.size() / sizeof(double));
      std::copy_n(bytes.data(), series.size() * sizeof(double), reinterpret_cast<char*>(series.data()));
    }
  }
  void operator()(ScenarioSource& source) {
    (*this)(source.file);
    (*this)(source.name);
    source.text = std::make_shared<std::string>(takeText());
  }

  std::string_view takeText() {
    std::size_t length = 0;
    (*this)(length);
    return take(length);
  }
  std::string_view take(std::size_t length) {
    if (length > rest.size()) fail("framegate and its worker are from different builds");
    return std::exchange(rest, rest.substr(length)).substr(0, length);
  }

  std::string_view rest;
};

void eachField(auto& job, auto& visit) {
  visit(job.source);
  visit(job.options.countersOnly);
  visit(job.options.callSites);
  visit(job.options.adapter);
  visit(job.options.engineModule);
  visit(job.outFolder);
  visit(job.goldenFolder);
  visit(job.allowances);
  visit(job.explainFrame);
}

/// What the report's reader asks of the rest of the run.
void requireReportable(const Recording& recording) {
  const auto isFigure = [](double value) { return value >= 0 && value <= kLargestFigure; };
  for (const auto& [name, series] : recording.metrics) {
    if (std::ssize(series) != recording.frames) {
      fail("the target gave {} values of {} for {} frames", series.size(), name, recording.frames);
    }
    if (const auto odd = std::ranges::find_if_not(series, isFigure); odd != series.end()) {
      fail("the target gave {} as {} on frame {}", *odd, name, odd - series.begin() + 1);
    }
  }
}

}  // namespace

std::string encodeJob(const Job& job) {
  Packer packer;
  eachField(job, packer);
  return std::move(packer.message);
}

Job decodeJob(std::string_view message) {
  Job job;
  Unpacker unpacker{message};
  eachField(job, unpacker);
  return job;
}

std::string encodeResult(JobResult result) {
  // The metrics are nearly all of a run, and as text they would cost a third of a long run's time.
  const ByName<Series> metrics = std::exchange(result.run.recording.metrics, {});
  Packer packer;
  packer(runToText(result.run));
  packer(metrics);
  packer(result.explanation);
  return std::move(packer.message);
}

JobResult decodeResult(std::string_view message) {
  Unpacker unpacker{message};
  JobResult result{runFromText(unpacker.takeText(), "the worker's result")};
  unpacker(result.run.recording.metrics);
  requireReportable(result.run.recording);
  unpacker(result.explanation);
  return result;
}

}  // namespace framegate

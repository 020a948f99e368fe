#include "harness/worker/job.hpp"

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
  void operator()(const T& value) { message.append(reinterpret_cast<const char*>(&value), sizeof value); }
  void operator()(const std::string& text) {
    (*this)(text.size());
    message += text;
  }
  void operator()(const Path& path) { (*this)(path.native()); }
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
  void operator()(T& value) { std::memcpy(&value, take(sizeof value).data(), sizeof value); }
  void operator()(std::string& text) { text = takeText(); }
  void operator()(Path& path) { path = takeText(); }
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

std::string encodeResult(const JobResult& result) {
  Packer packer;
  packer(runToText(result.run));
  packer(result.explanation);
  return std::move(packer.message);
}

JobResult decodeResult(std::string_view message) {
  Unpacker unpacker{message};
  JobResult result{runFromText(unpacker.takeText(), "the worker's result")};
  unpacker(result.explanation);
  return result;
}

}  // namespace framegate

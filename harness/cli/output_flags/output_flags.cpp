#include "harness/cli/output_flags/output_flags.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "engine/core/error.hpp"
#include "engine/core/file_start.hpp"
#include "report/console/terminal.hpp"
#include "report/outputs/outputs.hpp"

namespace framegate {
namespace {

struct Format {
  const char* flag;
  const char* help;
  std::string (*render)(const Findings&);
  std::string_view opening;  ///< Set for the formats that state a verdict.
};

constexpr std::array<Format, OutputFlags::kFormatCount> kFormats{{
    {"--junit", "Write JUnit XML", toJUnit, "<?xml"},
    {"--markdown", "Write Markdown for a pull request or job summary", toMarkdown, "### "},
    {"--trace", "Write a Chrome trace, for Perfetto", toChromeTrace},
    {"--bencher", "Write Bencher Metric Format", toBencherJson},
    {"--benchmark-json", "Write JSON for github-action-benchmark", toActionBenchmarkJson},
}};

bool isStandardOutput(const Path& file) {
  return file == "-" || file == "/dev/stdout";
}

void refuseToReplace(const Report* report, const Path& file) {
  if (std::error_code absent; report != nullptr && std::filesystem::equivalent(report->file, file, absent)) {
    fail("{}: this output would replace the report that it is made from", file.string());
  }
}

/// `--junit scenarios/*.json` takes the first scenario for the output's name.
void refuseToReplaceInput(const Path& file) {
  constexpr std::size_t kBytesLookedAt = 4096;
  std::string start = readFileStart(file, kBytesLookedAt);
  const bool isHistory = start.starts_with("SQLite format");
  std::erase_if(start, [](unsigned char letter) { return std::isspace(letter) != 0; });
  if (isHistory || start.contains(R"("scenario":1)")) {
    fail("{}: this output would replace a {}", file.string(), isHistory ? "database" : "scenario");
  }
}

}  // namespace

void OutputFlags::declare(Command& command) {
  for (std::size_t index = 0; index < kFormatCount; ++index) {
    command.option(kFormats[index].flag, files_[index], kFormats[index].help).shownAs("FILE");
  }
}

bool OutputFlags::any() const {
  return std::ranges::any_of(files_, [](const Path& file) { return !file.empty(); });
}

bool OutputFlags::usesStandardOutput() const {
  return std::ranges::any_of(files_, isStandardOutput);
}

void OutputFlags::prepare() const {
  discardEarlier();
  for (const Path& file : files_) {
    if (file.empty()) continue;
    if (std::ranges::count(files_, file) > 1) fail("{}: two outputs cannot go to one file", file.string());
    if (!isStandardOutput(file)) refuseToReplaceInput(file);
  }
}

void OutputFlags::discardEarlier() const {
  for (std::size_t index = 0; index < kFormatCount; ++index) {
    const Path& file = files_[index];
    const std::string_view opening = kFormats[index].opening;
    if (opening.empty() || isStandardOutput(file) || file.parent_path() == "/dev") continue;
    if (readFileStart(file, opening.size()) != opening) continue;
    if (std::error_code error; !std::filesystem::remove(file, error) && error) {
      fail("{}: cannot replace: {}", file.string(), error.message());
    }
  }
}

void OutputFlags::write(const Findings& findings) const {
  for (const Path& file : files_) {
    refuseToReplace(findings.base, file);
    refuseToReplace(findings.head, file);
  }
  for (std::size_t index = 0; index < kFormatCount; ++index) {
    if (files_[index].empty()) continue;
    const std::string text = kFormats[index].render(findings);
    if (!isStandardOutput(files_[index])) {
      writeFileAtomically(files_[index], text);
    } else if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
      if (errno != EPIPE) fail("cannot write to standard output: {}", std::strerror(errno));
    }
  }
}

void OutputFlags::write(const Report& report) const {
  if (any()) write(findingsOf(report));
}

ExitCode OutputFlags::conclude(const Findings& findings) const {
  Terminal(usesStandardOutput() ? stderr : stdout).write(toPlainText(findings));
  write(findings);
  return findings.exitCode;
}

}  // namespace framegate

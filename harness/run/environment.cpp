#include "harness/run/environment.hpp"

#include <sched.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <sstream>

#include "harness/process/child_process.hpp"
#include "harness/process/installation.hpp"

namespace framegate {
namespace {

std::string firstVariable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
  }
  return {};
}

void readCheckout(Environment& environment) {
  constexpr double kGitSeconds = 30;
  if (findProgram("git")) {
    const ProcessOutput git =
        runProcess({.command = {"git", "rev-parse", "HEAD", "--abbrev-ref", "HEAD"}}, kGitSeconds);
    if (git.status.succeeded()) std::istringstream(git.out) >> environment.commit >> environment.branch;
  }
  if (environment.commit.empty()) environment.commit = firstVariable({"GITHUB_SHA", "CI_COMMIT_SHA"});
  if (environment.branch.empty() || environment.branch == "HEAD") {
    environment.branch = firstVariable({"GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME"});
  }
}

std::string processorName() {
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return {};
}

}  // namespace

std::string utcNow() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, sizeof "2000-01-01T00:00:00Z"> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", ::gmtime_r(&now, &parts))};
}

int usableCores() {
  cpu_set_t allowed{};
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  return std::max(1, CPU_COUNT(&allowed));
}

Environment describeEnvironment() {
  Environment environment{.processor = processorName(),
                          .cores = usableCores(),
                          .version = std::string(version()),
                          .date = utcNow()};
  readCheckout(environment);
  return environment;
}

}  // namespace framegate

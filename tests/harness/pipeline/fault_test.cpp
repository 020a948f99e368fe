#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>

#include "tests/harness/pipeline/project.hpp"

using namespace framegate;
using test::Project;

namespace {

constexpr const char* kReport = "framegate-out/report.json";

template <typename Condition>
bool eventually(Condition holds) {
  for (const Deadline deadline = deadlineAfter(30); Deadline::clock::now() < deadline; ::usleep(2000)) {
    if (holds()) return true;
  }
  return false;
}

/// Whether the stub's daemon has ended and its worker's temporary folder is gone.
bool nothingIsLeft(const Project& project) {
  pid_t daemon = 0;
  std::string scratch;
  std::getline(std::istringstream(project.read("scenarios/daemon")) >> daemon >> std::ws, scratch);
  return ::kill(daemon, 0) != 0 && !std::filesystem::exists(scratch);
}

/// Starts a run that hangs, and returns once its worker is busy.
std::unique_ptr<ChildProcess> startHangingRun(const Project& project,
                                              std::vector<std::string> arguments = {"run", "scenarios"}) {
  project.scenario("a", R"("app": {"daemon": "daemon", "act": "hang"})");
  const Descriptor nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
  ProcessDesc desc = project.command(std::move(arguments));
  desc.descriptors = {{1, nowhere.get()}, {2, nowhere.get()}};
  // The run is then still asking for its commit, on a thread of its own, when a signal comes.
  std::filesystem::permissions(project.write("slow/git", "#!/bin/sh\nsleep 1\n"),
                               std::filesystem::perms::owner_all);
  desc.environment["PATH"] = (project / "slow").string() + ":/usr/bin:/bin";
  auto child = std::make_unique<ChildProcess>(desc);
  REQUIRE(eventually([&] { return project.has("scenarios/daemon"); }));
  return child;
}

}  // namespace

TEST_CASE("what a worker started ends with it, however it ends") {
  Project project;
  const std::string act = GENERATE(R"("none"})", R"("crash"})", R"("hang"}, "timeout": 2)");
  project.scenario("a", R"("app": {"daemon": "daemon", "act": )" + act);
  project.run();
  CHECK(nothingIsLeft(project));
}

TEST_CASE("a run that is interrupted or killed leaves no report, process or temporary file") {
  Project project;
  project.scenario("a", R"("app": {})");
  REQUIRE(project.run().status.code == 0);
  project.write("framegate-out/notes.txt", "mine");

  const int signal = GENERATE(SIGINT, SIGTERM, SIGKILL);
  const auto child = startHangingRun(project);
  child->signalGroup(signal);
  const auto status = child->wait(deadlineAfter(30));
  REQUIRE(status);
  if (signal == SIGKILL) {
    CHECK(eventually([&] { return nothingIsLeft(project); }));
  } else {
    CHECK(status->code == 2);
    CHECK(nothingIsLeft(project));
  }
  CHECK_FALSE(project.has(kReport));
  CHECK(project.read("framegate-out/notes.txt") == "mine");

  project.scenario("a", R"("app": {})");
  CHECK(project.run().status.code == 0);
}

TEST_CASE("an interrupted interleave leaves no report of this or an earlier one") {
  Project project;
  project.scenario("a", R"("app": {})");
  const std::vector<std::string> interleave{"interleave", ".", ".", "--repeat", "1"};
  REQUIRE(project.run(interleave).status.code == 0);
  const auto child = startHangingRun(project, interleave);
  child->signalGroup(SIGINT);
  const auto status = child->wait(deadlineAfter(60));
  REQUIRE(status);
  CHECK(status->code == 2);
  CHECK(nothingIsLeft(project));
  CHECK_FALSE(project.has("framegate-out/base/report.json"));
  CHECK_FALSE(project.has("framegate-out/head/report.json"));
}

TEST_CASE("an approval that is killed leaves each golden whole, and can be finished") {
  constexpr int kGoldens = 400;
  const auto nameOfGolden = [](int frame) { return fmt::format("golden/a.{}.canvas.png", frame); };
  Project project;
  const auto record = [&](std::string_view fill) {
    std::string captures;
    for (int frame = 1; frame <= kGoldens; ++frame) {
      captures += fmt::format(R"({}{{"frame": {}}})", frame == 1 ? "" : ",", frame);
    }
    project.scenario("a", fmt::format(R"("app": {{"fill": "{}"}}, "frames": {}, "capture": [{}])", fill,
                                      kGoldens, captures));
    REQUIRE(project.run().status.code == 1);
    return project.read("framegate-out/captures/a.1.canvas.png");
  };
  const std::string before = record("#000");
  REQUIRE(project.run({"approve"}).status.code == 0);
  const std::string after = record("#fff");

  // Nobody reads its output, so it cannot get to the end before it is killed.
  std::array<int, 2> ends{};
  REQUIRE(::pipe2(ends.data(), O_CLOEXEC) == 0);
  const Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  REQUIRE(::fcntl(writing.get(), F_SETPIPE_SZ, 1) > 0);
  ProcessDesc desc = project.command({"approve"});
  desc.descriptors = {{1, writing.get()}};
  ChildProcess child(desc);
  REQUIRE(eventually([&] { return project.read(nameOfGolden(1)) == after; }));
  const int signal = GENERATE(SIGINT, SIGKILL);
  child.signalGroup(signal);
  const auto status = child.wait(deadlineAfter(30));
  REQUIRE(status);
  const auto filesAmongGoldens = [&] {
    return std::distance(std::filesystem::directory_iterator(project / "golden"), {});
  };
  if (signal == SIGINT) {
    CHECK(status->code == 2);
    CHECK(filesAmongGoldens() == kGoldens);
  }

  for (int frame = 1; frame <= kGoldens; ++frame) {
    const std::string golden = project.read(nameOfGolden(frame));
    CHECK((golden == before || golden == after));
  }
  CHECK(project.run({"approve"}).status.code == 0);
  CHECK(filesAmongGoldens() == kGoldens);
  CHECK(project.run().status.code == 0);
}

TEST_CASE("a reader that has left changes no verdict") {
  Project project;
  project.scenario("a", R"("app": {})");
  std::array<int, 2> ends{};
  REQUIRE(::pipe2(ends.data(), O_CLOEXEC) == 0);
  ::close(ends[0]);
  const Descriptor writing(ends[1]);
  for (ProcessDesc desc :
       {project.command({"run", "scenarios"}), project.command({"compare", kReport, kReport}),
        project.command({"approve"}), project.command({"export", kReport, "--junit", "-"}),
        project.command({"history", "add", kReport, "--commit", "c"})}) {
    desc.descriptors = {{1, writing.get()}};
    const auto status = ChildProcess(desc).wait(deadlineAfter(30));
    REQUIRE(status);
    CHECK(status->signal == 0);
    CHECK(status->code == 0);
  }
}

TEST_CASE("a second run into a folder that is in use is refused") {
  Project project;
  const auto first = startHangingRun(project);
  const auto output = project.run({GENERATE("run", "merge"), "scenarios"});
  CHECK(output.status.code == 2);
  CHECK_THAT(output.err, ContainsSubstring("another framegate is writing"));
  first->signalGroup(SIGTERM);
  CHECK(first->wait(deadlineAfter(30)));
}

TEST_CASE("bad input leaves no earlier pass behind") {
  Project project;
  project.scenario("a", R"("app": {})");
  REQUIRE(project.run({"run", "scenarios", "--junit", "junit.xml"}).status.code == 0);
  CHECK(project.run({"run", "nowhere", "--junit", "junit.xml"}).status.code == 2);
  CHECK_FALSE(project.has(kReport));
  CHECK_FALSE(project.has("junit.xml"));
}

TEST_CASE("a refused output folder leaves no earlier pass behind") {
  Project project;
  project.scenario("a", R"("app": {})");
  REQUIRE(project.run({"run", "scenarios", "--junit", "junit.xml"}).status.code == 0);
  CHECK(project.run({"run", "scenarios", "--junit", "junit.xml", "--out", kReport}).status.code == 2);
  CHECK_FALSE(project.has("junit.xml"));
}

TEST_CASE("an output does not replace a scenario that a wildcard put in its place") {
  Project project;
  for (const char* name : {"a", "b"}) project.scenario(name, R"("app": {})");
  const std::string before = project.read("scenarios/a.json");
  CHECK(project.run({"run", GENERATE("--junit", "--trace"), "scenarios/a.json", "scenarios/b.json"})
            .status.code == 2);
  CHECK(project.read("scenarios/a.json") == before);
}

TEST_CASE("a refusal spells out the control characters of what it quotes") {
  Project project;
  project.write("r.json", R"({"report": 1, "runs": [{"name": "a", "status": "\u001b[2J\npassed"}]})");
  for (const ProcessOutput& output :
       {project.run({"compare", "r.json", "r.json"}), project.run({"run", ".", "-j", "\x1b[2J\npassed"})}) {
    CHECK_THAT(output.err, ContainsSubstring("\\x1b[2J"));
    CHECK_THAT(output.err, !ContainsSubstring("\npassed"));
  }
}

TEST_CASE("a report.json that is not ours is left alone") {
  Project project;
  project.scenario("a", R"("app": {})");
  const std::string content = GENERATE(R"({"sales": 3})", R"({"report": 2, "runs": []})", "text");
  project.write(kReport, content);
  CHECK(project.run().status.code == 2);
  CHECK(project.read(kReport) == content);
}

TEST_CASE("a disk that takes no more bytes is an error, and leaves no half file") {
  Project project;
  project.scenario("a", R"("app": {}, "capture": [{"golden": false}])");
  ProcessDesc desc = project.command({"run", "scenarios"});
  desc.command.insert(desc.command.begin(),
                      {"sh", "-c", R"(ulimit -f 0 && exec "$@" >/dev/null 2>&1)", "sh"});
  CHECK(runProcess(desc, 60).status.code == 2);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(project / "framegate-out")) {
    CHECK(entry.is_directory());
  }
}

TEST_CASE("an output folder that cannot be written is refused") {
  Project project;
  project.scenario("a", R"("app": {})");
  project.write("file", "mine");
  CHECK(project.run({"run", "scenarios", "--out", "file"}).status.code == 2);
  CHECK(project.read("file") == "mine");
  if (::geteuid() == 0) return;  // permissions do not bind root

  std::filesystem::create_directory(project / "locked");
  std::filesystem::permissions(project / "locked",
                               std::filesystem::perms::owner_read | std::filesystem::perms::owner_exec);
  CHECK_THAT(project.run({"run", "scenarios", "--out", "locked"}).err, ContainsSubstring("cannot write"));
}

TEST_CASE("a run's name cannot lead out of the output folder") {
  Project project;
  project.write("...json", R"({"scenario": 1, "app": {}, "matrix": {"app.x": ["a"]}, "capture": [{}]})");
  CHECK(project.run({"run", "...json"}).status.code == 2);
  project.scenario("m", R"("app": {}, "matrix": {"app.x": ["../../up"]}, "capture": [{}])");
  project.run();
  CHECK(project.has("framegate-out/captures/m/.._.._up.1.canvas.png"));
  CHECK_FALSE(project.has("framegate-out/a.1.canvas.png"));
}

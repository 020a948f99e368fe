#include <unistd.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "tests/harness/targets/native/probing.hpp"
#include "tests/support/paths.hpp"

namespace framegate::test {
namespace {

namespace fs = std::filesystem;

template <typename Condition>
bool eventually(Condition holds) {
  for (const Deadline end = deadlineAfter(30); !holds() && Deadline::clock::now() < end;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return holds();
}

/// Whether the two processes and the home folder that the daemon logged are gone.
bool daemonIsGone(const Probing& probing) {
  pid_t game = 0;
  pid_t helper = 0;
  std::string home;
  std::istringstream(probing.read("log.txt")) >> game >> helper >> home;
  return helper > 0 && ::kill(game, 0) != 0 && ::kill(helper, 0) != 0 && !fs::exists(home);
}

TEST_CASE_METHOD(Probing, "a game that stops is named with its cause, and keeps its frames") {
  const auto [mode, cause] = GENERATE(table<std::string, std::string>({
      {"crash", "crashed after 3 of 5 frames: it was killed by SIGSEGV"},
      {"quit", "exited early, with status 0, after 3 of 5 frames"},
      {"hang", "timed out at 3 s, after 3 of 5 frames: it hangs"},
      {"events", "timed out at 3 s, after 3 of 5 frames: it waits for events"},
  }));
  scenarioKeys = R"(, "timeout": 3)";
  const std::string message = attempt({programPath("system_game"), mode}, 5);
  CHECK_THAT(message, ContainsSubstring(cause));
  CHECK_THAT(message, ContainsSubstring("last words"));
  CHECK(metric("drawCalls") == Series{1, 1, 1});
}

TEST_CASE_METHOD(Probing, "a crash keeps every frame in order, however far the game had run ahead") {
  request.pictures = {{2}, {250}};
  CHECK_THAT(attempt({programPath("system_game"), "late-crash"}, 600),
             ContainsSubstring("crashed after 500 of 600 frames"));
  Series expected;
  for (int frame = 1; frame <= 500; ++frame) expected.push_back(frame % 7);
  CHECK(metric("drawCalls") == expected);
}

TEST_CASE_METHOD(Probing,
                 "a game that closes the probe's connection is measured, and its files stay its own") {
  run({programPath("system_game"), "close"}, 6);
  CHECK(metric("drawCalls") == Series{1, 1, 1, 1, 1, 1});
  CHECK(read("saved.txt") == "mine");
}

TEST_CASE_METHOD(Probing, "a game that can open no other connection is told so") {
  CHECK_THAT(attempt({programPath("system_game"), "forbid"}, 6),
             ContainsSubstring("closed the probe's connection after 5 frames"));
}

TEST_CASE_METHOD(Probing, "a crash behind a launcher names the signal") {
  CHECK_THAT(attempt({"sh", "-c", "\"$0\" crash; exit $?", programPath("system_game")}, 5),
             ContainsSubstring("SIGSEGV"));
  CHECK(recording.frames == 3);
}

TEST_CASE_METHOD(Probing, "a program that makes no frames is told why") {
  CHECK_THAT(attempt({"true"}, 1), ContainsSubstring("used no OpenGL"));
  CHECK_THAT(attempt({programPath("system_game"), "no-swap"}, 1),
             ContainsSubstring("drew but never swapped"));
  CHECK_THAT(attempt({programPath("static_program")}, 1), ContainsSubstring("is statically linked"));
  CHECK_THAT(attempt({"env", programPath("static_program")}, 1), ContainsSubstring("is statically linked"));
  scenarioKeys = R"(, "timeout": 0.2)";
  CHECK_THAT(attempt({"yes"}, 1),
             ContainsSubstring("timed out at 0.2 s, before its first frame: it used no OpenGL"));
}

TEST_CASE_METHOD(Probing, "a setgid program is refused") {
  const Path game = path() / "game";
  fs::copy(programPath("system_game"), game);
  if (::chown(game.c_str(), ::getuid(), ::getgid() + 1) != 0) {
    WARN("cannot change a file's group: skipped");
    return;
  }
  fs::permissions(game, fs::perms::set_gid, fs::perm_options::add);
  CHECK_THAT(attempt({"./game", "allocate"}, 1), ContainsSubstring("./game is setgid"));
}

TEST_CASE_METHOD(Probing, "a wrong program key is named with its place") {
  write("notes.txt", "");
  CHECK_THAT(attempt({}, 1), ContainsSubstring("program.command"));
  CHECK_THAT(attempt({"./missing"}, 1), ContainsSubstring("missing: no such program"));
  CHECK_THAT(attempt({"./notes.txt"}, 1), ContainsSubstring("not an executable file"));
  const auto [keys, cause] = GENERATE(table<std::string, std::string>({
      {R"(, "workingFolder": "nowhere")", "nowhere: no such folder"},
      {R"(, "environment": {"A=B": "1"})", "not a name for an environment variable"},
      {R"(, "environment": {"A": "\u0000"})", "NUL"},
      {R"(, "sead": 1)", "did you mean \"seed\""},
  }));
  programKeys = keys;
  CHECK_THAT(attempt({"true"}, 1), ContainsSubstring(cause));
}

TEST_CASE_METHOD(Probing, "input that cannot be delivered is an error") {
  scenarioKeys = R"(, "input": [{"frame": 2, "press": "Enter"}])";
  CHECK_THAT(attempt({programPath("counts_game"), "gl-picture"}, 5), ContainsSubstring("shows no X window"));
}

TEST_CASE_METHOD(Probing, "a game that daemonises is measured, and nothing of it stays") {
  run({programPath("system_game"), "daemon"}, 3);
  CHECK(daemonIsGone(*this));
}

TEST_CASE_METHOD(Probing, "nothing stays when framegate is killed") {
  write("log.txt", "");
  write("game.json", scenarioText({programPath("system_game"), "daemon"}, 1'000'000));
  {
    const ChildProcess harness(
        {.command = {buildPath("framegate"), "run", "game.json"}, .workingFolder = path()});
    REQUIRE(eventually([&] { return read("log.txt").ends_with('\n'); }));
  }
  CHECK(eventually([&] { return daemonIsGone(*this); }));
}

TEST_CASE_METHOD(Probing, "the command exits with 2 on a crash, and reports the frames before it") {
  const ProcessOutput result =
      framegate({"probe", "--frames", "5", "--out", "out", "--", programPath("system_game"), "crash"});
  CHECK(result.status.code == 2);
  CHECK_THAT(result.out + result.err, ContainsSubstring("SIGSEGV"));
  const JsonDocument report = JsonDocument::read(path() / "out/report.json");
  CHECK(report.root().at("runs").items().at(0).at("metrics").at("drawCalls").numbers() == Series{1, 1, 1});
}

TEST_CASE_METHOD(Probing, "a system that prefers another vendor's GL still draws with llvmpipe") {
  const Path vendor = write(
      "10_other.json", R"({"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_other.so.0"}})");
  write("scene.json", R"({"scenario": 1, "world": []})");
  for (const std::vector<std::string>& command : std::initializer_list<std::vector<std::string>>{
           {"run", "scene.json"},
           {"probe", "--frames", "2", "--", programPath("system_game"), "flaky"},
           {"probe", "--frames", "2", "--", programPath("meteors")}}) {
    const ProcessOutput result = framegate(
        command, {{"__EGL_VENDOR_LIBRARY_FILENAMES", vendor}, {"__GLX_VENDOR_LIBRARY_NAME", "other"}});
    CHECK(result.status.succeeded());
    CHECK_THAT(read("framegate-out/report.json"), ContainsSubstring("llvmpipe"));
  }
}

TEST_CASE_METHOD(Probing, "repetitions that differ say where") {
  const ProcessOutput result =
      framegate({"probe", "--frames", "3", "--repeat", "2", "--", programPath("system_game"), "flaky"});
  CHECK_FALSE(result.status.succeeded());
  CHECK_THAT(result.out + result.err, ContainsSubstring("frame 2"));
}

}  // namespace
}  // namespace framegate::test

#include <algorithm>
#include <set>

#include "tests/harness/targets/native/probing.hpp"
#include "tests/support/paths.hpp"

namespace framegate::test {
namespace {

using Lines = std::vector<std::string>;

TEST_CASE_METHOD(Probing, "allocations are the game's own, by every entry point") {
  run({programPath("system_game"), "allocate"}, 4);
  CHECK(Series(metric("allocations").begin() + 1, metric("allocations").end()) == Series(3, 10));
  CHECK(metric("allocatedBytes").back() == 556);
  CHECK(recording.callSites.empty());
}

TEST_CASE_METHOD(Probing, "an allocator that the probe cannot see leaves the metric absent") {
  run({programPath("own_malloc_game"), "allocate"}, 2);
  CHECK_FALSE(recording.metrics.contains("allocations"));
  CHECK(recording.observations.at(0).subject == "allocations and allocatedBytes");
}

TEST_CASE_METHOD(Probing, "call sites name the game's code, busiest first") {
  request.callSites = true;
  run({programPath("system_game"), "allocate"}, 5);
  const CallSite& busiest = recording.callSites.at(0);
  CHECK(busiest.metric == "allocations");
  CHECK(busiest.count == 4 * 3);
  CHECK(busiest.bytes == 4 * 300);
  CHECK_THAT(busiest.stack.at(0), ContainsSubstring("spawnEnemy (system_game.cpp:"));
  CHECK_THAT(busiest.stack.back(), ContainsSubstring("main (system_game.cpp:"));
  CHECK(recording.callSites.back().metric == "textureUploads");
  CHECK(recording.callSites.back().count == 4);
  CHECK_THAT(recording.callSites.back().stack.at(0), ContainsSubstring("allocate (system_game.cpp:"));
  CHECK(metric("allocations").back() == 10);
}

TEST_CASE_METHOD(Probing, "every kind of wait ends, and takes its virtual time") {
  run({programPath("system_game"), "wait"}, 10);
  CHECK(lines("log.txt") == Lines{"frames 100", "limited 17", "sleep 3600000", "spin 20", "condition 20",
                                  "calendar 20", "future 20", "absolute 20", "semaphore 20", "poll 20"});
}

TEST_CASE_METHOD(Probing, "the virtual clock follows the display's rate") {
  scenarioKeys = R"(, "display": {"refreshHz": 120})";
  run({programPath("system_game"), "wait"}, 10);
  CHECK(lines("log.txt").at(0) == "frames 50");
}

TEST_CASE_METHOD(Probing, "other threads' work lands on the frame that virtual time gives it") {
  run({programPath("threads_game"), "timers"}, 11);
  // The threads start with frame 2. The loader is waited for at its end, and 49 ms is just under 3 frames.
  CHECK(metric("drawCalls") == Series{0, 0, 1, 0, 2, 0, 0, 2, 0, 0, 2});
}

TEST_CASE_METHOD(Probing, "the main thread follows the frames when another draws them") {
  run({programPath("threads_game"), "render-thread"}, 8);
  // By the starts of frames 3 to 8, 1, 3, 5, 6, 8 and 10 ticks of 9.9 ms have passed.
  CHECK(metric("drawCalls") == Series{0, 0, 1, 2, 2, 1, 2, 2});
}

TEST_CASE_METHOD(Probing, "a thread that spins on the clock keeps pace with the frames") {
  run({programPath("threads_game"), "spin-on-clock"}, 62);
  // A second has 20 ticks of 50 ms, and each takes 3 frames.
  CHECK(std::ranges::count(metric("drawCalls"), 1) == 20);
  CHECK(std::ranges::max(metric("drawCalls")) == 1);
}

TEST_CASE_METHOD(Probing, "frames that spin until a sleeper wakes do not take a second each") {
  scenarioKeys = R"(, "timeout": 38)";
  run({programPath("threads_game"), "spin-on-sleeper"}, 40);
}

TEST_CASE_METHOD(Probing, "a thread can be cancelled in any wait") {
  run({programPath("threads_game"), "cancel"}, 6);
  CHECK(metric("drawCalls") == Series{0, 1, 1, 1, 1, 1});
}

TEST_CASE_METHOD(Probing, "no draw is lost when two threads draw at once") {
  run({programPath("threads_game"), "together"}, 6);
  CHECK(metric("drawCalls") == Series(6, 40'000));
}

TEST_CASE_METHOD(Probing, "every source of randomness follows the seed") {
  const auto observe = [&] {
    run({programPath("system_game"), "random"}, 1);
    return lines("log.txt");
  };
  const Lines first = observe();
  CHECK(observe() == first);
  programKeys = R"(, "seed": 5)";
  std::set<std::string> distinct(first.begin(), first.end());
  for (const std::string& line : observe()) distinct.insert(line);
  // All but the line of the time.
  CHECK(distinct.size() == 2 * first.size() - 1);
}

TEST_CASE_METHOD(Probing, "each run has a fresh home, which may start as a copy") {
  for (int round = 0; round < 2; ++round) {
    run({programPath("system_game"), "home"}, 1);
    const Lines log = lines("log.txt");
    CHECK(log.at(0) == "nothing");
    CHECK(log.at(2) == log.at(1) + "/.config");
    CHECK_FALSE(std::filesystem::exists(log.at(1)));
  }
  write("profile/.config/save", "level3");
  programKeys = R"(, "home": "profile")";
  run({programPath("system_game"), "home"}, 1);
  CHECK(lines("log.txt").at(0) == "level3");
  CHECK(read("profile/.config/save") == "level3");
}

TEST_CASE_METHOD(Probing, "a launcher gets its arguments, folder and variables as they were written") {
  const Path launcher = write("my game/start é.sh",
                              "#!/bin/sh\nprintf '%s\\n' \"$1\" \"$LEVEL\" \"${TZ-unset}\" > seen.txt\n"
                              "/bin/true && \"$2\" gl-picture\n");
  std::filesystem::permissions(launcher, std::filesystem::perms::owner_all);
  programKeys = R"(, "workingFolder": "my game", "environment": {"LEVEL": "2", "TZ": null})";
  run({"my game/start é.sh", "$(echo no); *", programPath("counts_game")}, 2);
  CHECK(lines("my game/seen.txt") == Lines{"$(echo no); *", "2", "unset"});
  CHECK(metric("drawCalls") == Series{2, 2});
}

TEST_CASE_METHOD(Probing, "a launcher cannot drop the probe by accident") {
  const std::string script = GENERATE("LD_PRELOAD=libm.so.6 \"$0\" gl-picture",
                                      "env -u FRAMEGATE_CHANNEL -u LD_PRELOAD \"$0\" gl-picture");
  run({"sh", "-c", script, programPath("counts_game")}, 2);
  CHECK(metric("drawCalls") == Series{2, 2});
}

TEST_CASE_METHOD(Probing, "the probe follows every way to run a program") {
  const std::string function =
      GENERATE("execl", "execlp", "execle", "execvpe", "posix_spawn", "posix_spawnp");
  run({programPath("launcher"), function, programPath("counts_game"), "gl-picture"}, 2);
  CHECK(metric("drawCalls") == Series{2, 2});
}

TEST_CASE_METHOD(Probing, "input reaches an X window at the start of its frame") {
  request.pictures = {{2}};
  scenarioKeys = R"(, "display": {"width": 200, "height": 100}, "input": [
    {"frame": 3, "press": "Enter"}, {"frame": 4, "press": "ArrowLeft", "hold": 40},
    {"frame": 50, "click": [10, 12], "button": "right"}, {"frame": 60, "keyDown": "KeyZ"}])";
  run({programPath("window_game")}, 60);
  Lines log = lines("log.txt");
  std::erase_if(log,
                [](const std::string& line) { return line.contains("move") && !line.starts_with("50"); });
  CHECK(log == Lines{"screen 200 100", "2 focus", "3 down Return", "4 down Left", "5 up Return", "44 up Left",
                     "50 move 10 12", "51 down button 3", "53 up button 3", "60 down z"});
  CHECK(pictures[0] == Image({64, 48}, {0, 255, 0}));
}

TEST_CASE_METHOD(Probing, "a window that shows in mid-play has the focus from the next frame") {
  run({programPath("window_game"), "hides"}, 30);
  Lines log = lines("log.txt");
  std::erase_if(log, [](const std::string& line) { return !line.ends_with("focus"); });
  CHECK(log == Lines{"2 focus", "21 focus"});
}

TEST_CASE_METHOD(Probing, "the example game is driven into play and keeps its budgets") {
  std::filesystem::copy(sourcePath("examples/native/meteors.json"), path());
  std::filesystem::create_symlink(programPath("meteors"), path() / "meteors");
  const ProcessOutput result = framegate({"run", "meteors.json", "--repeat", "2"});
  INFO(result.out << result.err);
  CHECK(result.status.succeeded());
}

}  // namespace
}  // namespace framegate::test

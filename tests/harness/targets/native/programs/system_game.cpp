// Uses clocks, threads, randomness and the heap, and goes wrong on request. What it observes goes to log.txt.
// Usage: system_game MODE

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pwd.h>
#include <semaphore.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <future>
#include <map>
#include <random>

#include "tests/harness/targets/native/programs/tiny_gl.hpp"

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::ofstream& logFile() {
  static std::ofstream file = std::move(std::ofstream("log.txt") << std::unitbuf);
  return file;
}

[[noreturn]] void play(const tiny::Window& window) {
  while (true) window.drawFrame();
}

[[gnu::noinline]] void spawnEnemy() {
  const std::vector<char> enemy(100);
  asm volatile("" : : "r"(enemy.data()) : "memory");
}

/// Each frame after the first: 3 x 100 + 10 + 20 + 30 + 64 + 64 + 64 + 4 = 556 bytes in 10 allocations.
void allocate() {
  const tiny::Window window;
  const GLuint texture = tiny::makeTexture();
  while (true) {
    window.drawFrame(50);
    for (int enemy = 0; enemy < 3; ++enemy) spawnEnemy();
    std::free(std::realloc(std::malloc(10), 20));
    std::free(std::calloc(3, 10));
    std::free(std::aligned_alloc(64, 64));
    std::free(::memalign(64, 64));
    if (void* block = nullptr; ::posix_memalign(&block, 64, 64) == 0) std::free(block);
    std::free(::strdup("abc"));
    glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, "rgba");
  }
}

/// Logs how many whole milliseconds each kind of wait took.
void wait() {
  const tiny::Window window;
  window.drawFrame();
  const auto timed = [](const char* name, auto action) {
    const auto start = Clock::now();
    action();
    logFile() << name << ' ' << std::chrono::round<std::chrono::milliseconds>(Clock::now() - start).count()
              << '\n';
  };
  const auto soon = [](clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    const long nanoseconds = time.tv_nsec + 20'000'000;
    return timespec{time.tv_sec + nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  };
  std::mutex mutex;
  std::unique_lock lock(mutex);
  timed("frames", [&] {
    for (int frame = 0; frame < 6; ++frame) window.drawFrame();
  });
  timed("limited", [&] { std::this_thread::sleep_for(10ms), window.drawFrame(); });
  timed("sleep", [] { ::sleep(3600); });
  timed("spin", [] {
    for (const auto end = Clock::now() + 20ms; Clock::now() < end;) continue;
  });
  timed("condition", [&] { std::condition_variable().wait_for(lock, 20ms); });
  timed("calendar",
        [&] { std::condition_variable().wait_until(lock, std::chrono::system_clock::now() + 20ms); });
  timed("future", [] {
    std::promise<void> promise;
    promise.get_future().wait_for(20ms);
  });
  timed("absolute", [&] {
    const timespec end = soon(CLOCK_MONOTONIC);
    ::clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, nullptr);
  });
  timed("semaphore", [&] {
    sem_t empty;
    ::sem_init(&empty, 0, 0);
    const timespec end = soon(CLOCK_REALTIME);
    ::sem_timedwait(&empty, &end);
  });
  timed("poll", [] { ::poll(nullptr, 0, 20); });
  std::thread([] { std::this_thread::sleep_for(20ms); }).join();
  std::thread([] {
    for (const auto end = Clock::now() + 20ms; Clock::now() < end;) continue;
  }).join();
  play(window);
}

void logSurroundings() {
  const auto logRead = [](auto read) {
    std::uint64_t value = 0;
    read(&value);
    logFile() << value << '\n';
  };
  logRead([](auto* value) { return ::getrandom(value, 8, 0); });
  logRead([](auto* value) { return ::getentropy(value, 8); });
  logRead([](auto* value) { ::syscall(SYS_getrandom, value, 8, 0); });
  logRead([](auto* value) { return ::read(::open("/dev/urandom", O_RDONLY), value, 8); });
  logRead([](auto* value) { return std::fread(value, 8, 1, std::fopen("/dev/random", "rb")); });
  logRead([](auto* value) { std::ifstream("/dev/urandom").read(reinterpret_cast<char*>(value), 8); });
  logRead([](auto* value) { *value = std::random_device()(); });
  logRead([](auto* value) { std::thread([=] { *value = std::random_device()(); }).join(); });
  logFile() << std::time(nullptr) << ' ' << std::clock() << '\n';
  play(tiny::Window());
}

/// Logs the saved game that it finds, and saves another.
void useHome() {
  const passwd* user = ::getpwuid(::getuid());
  const std::filesystem::path home = user != nullptr ? user->pw_dir : std::getenv("HOME");
  std::string saved = "nothing";
  std::ifstream(home / ".config/save") >> saved;
  logFile() << saved << '\n' << home.string() << '\n' << std::getenv("XDG_CONFIG_HOME") << '\n';
  if (home == std::getenv("HOME")) std::ofstream(home / ".config/save") << "later";
  play(tiny::Window());
}

/// Leaves its session and its parent, and logs the ids of two processes that would run for ever.
void daemonise() {
  if (::fork() != 0) return;
  ::setsid();
  ::closefrom(0);
  const pid_t helper = ::fork();
  if (helper == 0)
    while (true) ::pause();
  logFile() << ::getpid() << ' ' << helper << ' ' << std::getenv("HOME") << '\n';
  play(tiny::Window());
}

template <auto Ending>
void afterThreeFrames() {
  const tiny::Window window;
  for (int frame = 0; frame < 3; ++frame) window.drawFrame();
  std::printf("last words\n");
  Ending();
}

void crash() {
  std::raise(SIGSEGV);
}

void quit() {
  std::exit(0);
}

void hang() {
  while (true) ::pause();
}

void waitForEvents() {
  std::array<int, 2> ends{};
  pollfd entry{::pipe(ends.data()) == 0 ? ends[0] : -1, POLLIN};
  ::poll(&entry, 1, -1);
}

/// The file gets the number that the probe's connection had.
void closeEverything() {
  ::closefrom(STDERR_FILENO + 1);
  std::ofstream saved("saved.txt");
  saved << "mine" << std::flush;
  play(tiny::Window());
}

void forbidDescriptors() {
  const tiny::Window window;
  ::closefrom(STDERR_FILENO + 1);
  const rlimit none{};
  ::setrlimit(RLIMIT_NOFILE, &none);
  play(window);
}

/// Frame N has N % 7 draws.
void crashLate() {
  const tiny::Window window;
  for (int frame = 1; frame <= 500; ++frame) window.drawFrame(frame % 7);
  crash();
}

void neverSwap() {
  const tiny::Window window;
  glRectf(0, 0, 1, 1);
}

/// The number of draws depends on a file that each run extends.
void beFlaky() {
  std::ofstream("runs.txt", std::ios::app) << '.';
  const tiny::Window window;
  window.drawFrame();
  window.drawFrame(static_cast<int>(std::filesystem::file_size("runs.txt")));
  play(window);
}

}  // namespace

int main(int, char** arguments) {
  const std::map<std::string_view, void (*)()> modes{{"allocate", allocate},
                                                     {"wait", wait},
                                                     {"random", logSurroundings},
                                                     {"home", useHome},
                                                     {"daemon", daemonise},
                                                     {"crash", afterThreeFrames<crash>},
                                                     {"quit", afterThreeFrames<quit>},
                                                     {"hang", afterThreeFrames<hang>},
                                                     {"events", afterThreeFrames<waitForEvents>},
                                                     {"close", afterThreeFrames<closeEverything>},
                                                     {"forbid", afterThreeFrames<forbidDescriptors>},
                                                     {"late-crash", crashLate},
                                                     {"no-swap", neverSwap},
                                                     {"flaky", beFlaky}};
  modes.at(arguments[1])();
}

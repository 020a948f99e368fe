// Games whose draws show when their threads ran. Usage: threads_game MODE

#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <map>
#include <thread>

#include "tests/harness/targets/native/programs/tiny_gl.hpp"

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::atomic<int> due = 0;

/// Draws once for each tick of two 50 ms timers, and once more when a slow loader has finished.
void followTimers() {
  const tiny::Window window;
  window.drawFrame(0);
  std::thread([] {
    while (true) std::this_thread::sleep_for(49ms), ++due;
  }).detach();
  std::thread([] {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    for (std::condition_variable never;; ++due) never.wait_for(lock, 49ms, [] { return false; });
  }).detach();
  std::thread([] {
    for (int step = 0; step < 30'000'000; ++step) asm volatile("");
    ++due;
  }).detach();
  window.drawFrame(0);
  while (true) window.drawFrame(due.exchange(0));
}

/// The main thread ticks every 9.9 ms from the end of frame 1, and another thread draws the ticks.
void drawOnAnotherThread() {
  static std::atomic<bool> started = false;
  std::thread([] {
    const tiny::Window window;
    window.drawFrame(0);
    started = true;
    started.notify_one();
    window.drawFrame(0);
    while (true) window.drawFrame(due.exchange(0));
  }).detach();
  started.wait(false);
  for (auto next = Clock::now();; ++due) std::this_thread::sleep_until(next += 9900us);
}

/// A thread ticks every 50 ms by watching the clock.
void spinOnClock() {
  const tiny::Window window;
  window.drawFrame(0);
  std::thread([] {
    for (auto next = Clock::now() + 50ms;; next += 50ms, ++due) {
      while (Clock::now() < next) continue;
    }
  }).detach();
  window.drawFrame(0);
  while (true) window.drawFrame(due.exchange(0));
}

/// Each frame spins until a thread that sleeps has ticked.
void spinOnSleeper() {
  const tiny::Window window;
  std::thread([] {
    while (true) std::this_thread::sleep_for(20ms), due = 1;
  }).detach();
  while (true) {
    while (due.exchange(0) == 0) continue;
    window.drawFrame();
  }
}

/// Two threads make 20,000 draws each at the same time.
void drawTogether() {
  constexpr int kDraws = 20'000;
  const auto drawNothing = [] {
    for (int draw = 0; draw < kDraws; ++draw) glDrawArrays(GL_TRIANGLES, 0, 0);
  };
  const tiny::Window window;
  while (true) {
    std::atomic<bool> ready = false;
    std::thread other([&] {
      const tiny::Window own(EGL_OPENGL_API, &window);
      ready = true;
      ready.notify_one();
      drawNothing();
    });
    ready.wait(false);
    drawNothing();
    other.join();
    window.swap();
  }
}

void waitLongOnSemaphore() {
  const timespec late{std::time(nullptr) + 1000};
  sem_t semaphore;
  ::sem_init(&semaphore, 0, 0);
  ::sem_timedwait(&semaphore, &late);
}

void waitLongOnCondition() {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable().wait_for(lock, 1000s);
}

/// Each frame starts a thread that waits in another way, and the next cancels it. It draws if the thread's
/// destructors have run.
void cancelThreads() {
  using Wait = void (*)();
  const auto waitForEver = [](void* wait) -> void* {
    const std::shared_ptr<void> onUnwinding(nullptr, [](void*) { ++due; });
    while (true) reinterpret_cast<Wait>(wait)();
  };
  const tiny::Window window;
  for (const Wait wait : {+[] { ::usleep(1000); }, +[] { ::sleep(1000); },
                          +[] { ::poll(nullptr, 0, 1'000'000); }, waitLongOnSemaphore, waitLongOnCondition}) {
    pthread_t thread{};
    ::pthread_create(&thread, nullptr, waitForEver, reinterpret_cast<void*>(wait));
    window.drawFrame(due.exchange(0));
    ::pthread_cancel(thread);
    ::pthread_join(thread, nullptr);
  }
  window.drawFrame(due);
}

}  // namespace

int main(int, char** arguments) {
  const std::map<std::string_view, void (*)()> modes{
      {"timers", followTimers},       {"render-thread", drawOnAnotherThread},
      {"spin-on-clock", spinOnClock}, {"spin-on-sleeper", spinOnSleeper},
      {"cancel", cancelThreads},      {"together", drawTogether}};
  modes.at(arguments[1])();
}

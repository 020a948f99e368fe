#include "harness/run/worker_pool.hpp"

#include <poll.h>

#include <algorithm>
#include <numeric>

#include "engine/core/error.hpp"
#include "harness/run/interruption.hpp"
#include "harness/run/worker.hpp"

namespace framegate {
namespace {

/// A place for one process.
struct Slot {
  std::unique_ptr<Worker> worker;
  const Task* last = nullptr;  ///< The task that the worker has or had.
  bool busy = false;
  Deadline deadline;
};

JobResult errorResult(const Task& task, std::string_view cause) {
  const ScenarioSource& source = task.job.source;
  return {{.name = source.name,
           .status = Status::Error,
           .message = fmt::format("{}: {}", source.file.string(), cause)}};
}

class Pool {
 public:
  Pool(std::span<const Task> tasks, int workers)
      : tasks_(tasks), order_(tasks.size()), slots_(std::min<std::size_t>(workers, tasks.size())) {
    // Neighbours of one kind can share a worker.
    std::ranges::iota(order_, 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t index) {
      return std::tie(tasks[index].solitary, tasks[index].workerProgram.native(), tasks[index].coldStart);
    });
  }

  void run(const TaskDone& onDone) {
    for (Slot& slot : slots_) startNext(slot);
    while (std::ranges::any_of(slots_, &Slot::busy)) {
      const std::vector<pollfd> events = waitForEvents();
      if (events.back().revents != 0) interruption_.raise();
      // Reading one result can take long, and another that arrives meanwhile is not late.
      const Deadline polled = Deadline::clock::now();
      for (std::size_t index = 0; index < slots_.size(); ++index) {
        Slot& slot = slots_[index];
        const bool answered = events[index].revents != 0;
        if (slot.busy && (answered || polled >= slot.deadline)) finish(slot, answered, onDone);
      }
    }
  }

 private:
  void startNext(Slot& slot) {
    slot.busy = next_ < order_.size() && (!tasks_[order_[next_]].solitary || &slot == slots_.data());
    if (!slot.busy) {
      if (slot.worker) slot.worker->hangUp();
      return;
    }
    const Task& task = tasks_[order_[next_++]];
    if (!slot.worker || task.coldStart || slot.last->coldStart ||
        slot.last->workerProgram != task.workerProgram) {
      slot.worker.reset();
      slot.worker = std::make_unique<Worker>(task.workerProgram, task.coldStart);
    }
    slot.last = &task;
    slot.worker->send(encodeJob(task.job));
    slot.deadline = deadlineAfter(task.timeoutSeconds);
  }

  /// One entry for each slot, then one for signals.
  std::vector<pollfd> waitForEvents() const {
    std::vector<pollfd> events;
    Deadline soonest = deadlineAfter(1);
    for (const Slot& slot : slots_) {
      events.push_back({slot.busy ? slot.worker->channel() : -1, POLLIN, 0});
      if (slot.busy) soonest = std::min(soonest, slot.deadline);
    }
    events.push_back({interruption_.descriptor(), POLLIN, 0});
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(soonest - Deadline::clock::now());
    ::poll(events.data(), events.size(), std::max(0, static_cast<int>(wait.count())));
    return events;
  }

  void finish(Slot& slot, bool answered, const TaskDone& onDone) {
    const Task& task = *slot.last;
    const std::optional<std::string> message = answered ? slot.worker->receive() : std::nullopt;
    std::string cause;
    if (!message) {
      cause = answered
                  ? slot.worker->postMortem()
                  : fmt::format(R"(timed out after {} s; "timeout" sets the limit)", task.timeoutSeconds);
      slot.worker.reset();
    }
    // The worker gets on with its next job while this result is read.
    startNext(slot);
    onDone(static_cast<std::size_t>(&task - tasks_.data()),
           message ? read(task, *message) : errorResult(task, cause));
  }

  static JobResult read(const Task& task, std::string_view message) {
    try {
      return decodeResult(message);
    } catch (const Error& error) {
      return errorResult(task, error.what());
    }
  }

  Interruption interruption_;  ///< First, so that it outlives the workers.
  std::span<const Task> tasks_;
  std::vector<std::size_t> order_;
  std::size_t next_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace

void runTasks(std::span<const Task> tasks, int workers, const TaskDone& onDone) {
  Pool(tasks, workers).run(onDone);
}

}  // namespace framegate

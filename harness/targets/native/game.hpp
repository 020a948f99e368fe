#pragma once

#include "harness/process/descendants.hpp"
#include "harness/targets/native/run_folder.hpp"
#include "harness/targets/native/virtual_display.hpp"
#include "harness/targets/target.hpp"

namespace framegate::native {

struct Message {
  MessageKind kind = MessageKind::Frame;
  std::string bytes;
  bool isFromBacklog = false;  ///< After any other frame, the game pauses.
};

/// A running program, with all that it starts and the display that it may ask for.
class Game {
 public:
  Game(const ProgramSpec& program, const Scenario& scenario, const RecordRequest& request,
       const Orders& first);

  /// The process that ends frames, which need not be the one that was started.
  pid_t id() const { return folder_.board().game; }

  /// The probe's next message. Throws Error with the cause if the game has ended or time is up.
  Message receive(int framesDone);

  /// These three are for a pause between frames.
  void deliver(std::span<const InputEvent> events);
  void resume(const Orders& orders);
  void stop();

 private:
  struct Reaper {
    ~Reaper() { endDescendants(); }
  };

  std::optional<Message> takeFromBacklog();
  std::optional<Message> readMessage();
  void startDisplay();
  std::optional<ExitStatus> ending();
  [[noreturn]] void failWith(std::optional<ExitStatus> ending, int framesDone);

  const ProgramSpec& program_;
  const Scenario& scenario_;
  Deadline deadline_;
  RunFolder folder_;
  Reaper reaper_;  ///< Acts after the processes below have gone, and before the folder does.
  Descriptor frameListener_;
  Descriptor displayListener_;
  Descriptor frames_;
  std::size_t backlogTaken_ = 0;
  OutputTail output_;
  std::optional<VirtualDisplay> display_;
  std::optional<ChildProcess> command_;
};

}  // namespace framegate::native

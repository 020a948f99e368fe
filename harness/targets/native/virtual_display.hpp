#pragma once

#include <memory>
#include <span>

#include "harness/scenario/scenario.hpp"
#include "harness/targets/native/output_tail.hpp"

struct xcb_connection_t;

namespace framegate::native {

/// A private Xvfb, with its pointer in the far corner and no key repeat. It leaves no file behind.
class VirtualDisplay {
 public:
  /// Writes the cookie that admits clients to `authority`.
  VirtualDisplay(int number, const DisplaySpec& screen, const Path& authority, Deadline deadline);

  pid_t serverId() const { return server_->id(); }
  OutputTail& output() { return output_; }
  /// That of the MIT-SHM extension, or 0 without it.
  std::uint8_t shmOpcode() const;

  /// Gives the game's window the keyboard, as a window manager would, and plays the events. All have reached
  /// the game's connection on return. False if there are events and no window.
  bool deliver(std::span<const InputEvent> events);
  /// Does not wait for its end.
  void killServer() const;

 private:
  struct Disconnect {
    void operator()(xcb_connection_t* connection) const;
  };
  using Connection = std::unique_ptr<xcb_connection_t, Disconnect>;

  void startServer(int number, int width, int height, const Path& authority, Deadline deadline);
  bool windowsHaveChanged() const;
  std::uint32_t findWindow() const;
  void play(const InputEvent& event) const;
  void flushServer() const;

  OutputTail output_;
  std::optional<ChildProcess> server_;
  Connection input_;
  Connection witness_;
  std::uint32_t root_ = 0;
  std::uint32_t window_ = 0;
};

}  // namespace framegate::native

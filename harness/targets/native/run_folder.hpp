#pragma once

#include "harness/process/child_process.hpp"
#include "harness/process/temporary_folder.hpp"
#include "harness/targets/native/program_spec.hpp"
#include "harness/targets/native/protocol.hpp"

namespace framegate::native {

/// The files of one run: the game's fresh home, and what it talks to the worker through.
class RunFolder {
 public:
  explicit RunFolder(const ProgramSpec& program);

  Board& board() const { return *board_; }
  Descriptor listenOn(const char* socketName) const;
  Path displayAuthority() const { return folder_ / "Xauthority"; }

  /// As far as it can. What is left goes with the whole folder.
  void removeFreshFolders() const;

  /// How to start the program with the probe in it, and cut off from the user's desktop, sound and settings.
  ProcessDesc launchOf(const ProgramSpec& program) const;

 private:
  struct Unmap {
    void operator()(Board* board) const;
  };

  TemporaryFolder folder_;
  Descriptor handle_;
  /// A way into the folder that is short enough for a socket and has no space or colon to split LD_PRELOAD.
  std::string alias_;
  std::unique_ptr<Board, Unmap> board_;
};

}  // namespace framegate::native

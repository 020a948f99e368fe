#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace framegate::native {

struct SourceFrame {
  std::string function;
  /// "spawn (enemies.cpp:41)"; without debug information "spawn (game)"; without symbols "game+0x1a2b".
  std::string text;
  bool isRuntime = false;  ///< Part of the C or C++ library.
};

/// Names addresses in a running process from the symbols and DWARF on this machine.
class Symbolizer {
 public:
  Symbolizer();
  ~Symbolizer();

  /// The call that returns to `address`: innermost first, with a frame for each inlined function.
  const std::vector<SourceFrame>& callAt(std::uintptr_t address, pid_t process);

 private:
  struct Session;

  std::unique_ptr<Session> session_;
  std::map<std::uintptr_t, std::vector<SourceFrame>> known_;
};

}  // namespace framegate::native

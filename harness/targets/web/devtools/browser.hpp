#pragma once

#include <set>
#include <string>

#include "harness/process/temporary_folder.hpp"
#include "harness/targets/web/devtools/connection.hpp"

namespace framegate {

/// XDG_CACHE_HOME, or its default.
Path userCacheFolder();

/// The program named by FRAMEGATE_CHROMIUM, or else the first Chromium on PATH. Throws Error if there is
/// none.
Path findChromium();

/// How a browser runs JavaScript.
enum class Execution {
  Optimising,
  /// Compiles each script whole as it loads, and nothing later. It is slow, and boxes every number.
  Interpreting
};

/// A headless Chromium with a profile of its own. Nothing of it outlives this object.
class Browser {
 public:
  /// It can open a connection to `reachable` ("host:port") and to nothing else.
  Browser(const std::set<std::string>& reachable, Execution execution, Deadline deadline);

  Connection& connection() { return connection_; }

 private:
  Browser(const std::set<std::string>& reachable, Execution execution, Pipe commands, Pipe replies);

  TemporaryFolder home_;
  Descriptor log_;
  ChildProcess process_;
  Connection connection_;
};

}  // namespace framegate

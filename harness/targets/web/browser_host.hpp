#pragma once

#include <functional>
#include <map>
#include <optional>

#include "harness/targets/web/devtools/browser.hpp"
#include "harness/targets/web/tab.hpp"

namespace framegate {

/// A run has used up its time.
class TimedOut : public Error {
 public:
  using Error::Error;
};

/// Keeps one browser for run after run. It starts another only after a fault, or for a run that may reach
/// other hosts or that executes scripts another way, since both are fixed when a browser starts.
class BrowserHost {
 public:
  /// Calls `run`, which may ask for tabs, under a time limit. Throws TimedOut when that has passed.
  void supervise(double timeoutSeconds, const std::function<void()>& run);

  /// A tab with a process and storage of its own.
  Tab& freshTab(const std::set<std::string>& reachable, Execution execution = Execution::Optimising);
  /// A tab that reaches no host, and that earlier runs may have used: it has their scripts compiled.
  Tab& sharedTab();

 private:
  struct Running {
    Running(const std::set<std::string>& endpoints, Execution execution, Deadline deadline)
        : reachable(endpoints), browser(endpoints, execution, deadline) {}
    std::set<std::string> reachable;
    Browser browser;
  };

  Deadline deadline_;
  std::map<Execution, Running> browsers_;
  std::optional<Tab> tab_;
  bool tabIsShared_ = false;
};

}  // namespace framegate

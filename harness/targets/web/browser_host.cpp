#include "harness/targets/web/browser_host.hpp"

#include "harness/targets/target.hpp"

namespace framegate {

void BrowserHost::supervise(double timeoutSeconds, const std::function<void()>& run) {
  deadline_ = deadlineAfter(timeoutSeconds);
  for (auto& [execution, running] : browsers_) running.browser.connection().setDeadline(deadline_);
  try {
    run();
  } catch (const Unsupported&) {
    throw;
  } catch (const BrowserLost& lost) {
    tab_.reset();
    browsers_.clear();
    if (lost.cause == BrowserLost::Cause::Exited) throw;
    throw TimedOut(
        fmt::format("timed out after {} s: the page is slow or in an endless loop (the scenario's "
                    "\"timeout\" sets the limit)",
                    timeoutSeconds));
  } catch (...) {
    tab_.reset();
    throw;
  }
}

Tab& BrowserHost::freshTab(const std::set<std::string>& reachable, Execution execution) {
  tab_.reset();
  tabIsShared_ = false;
  if (browsers_.contains(execution) && browsers_.at(execution).reachable != reachable)
    browsers_.erase(execution);
  Running& running = browsers_.try_emplace(execution, reachable, execution, deadline_).first->second;
  return tab_.emplace(running.browser.connection());
}

Tab& BrowserHost::sharedTab() {
  if (!tab_ || !tabIsShared_) freshTab({});
  tabIsShared_ = true;
  return *tab_;
}

}  // namespace framegate

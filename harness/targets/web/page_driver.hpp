#pragma once

#include "engine/display/virtual_clock.hpp"
#include "harness/targets/classify/recording_builder.hpp"
#include "harness/targets/web/tab.hpp"

namespace framegate {

/// What differs between running a user's page and running a scene through an adapter.
class PageDriver {
 public:
  virtual ~PageDriver() = default;

  /// Called once for each pass, as is `open`.
  virtual Tab& tab() = 0;
  /// In place of `tab`, one whose browser is Execution::Interpreting. Without it, V8's own objects are
  /// counted.
  virtual Tab* interpretingTab() { return nullptr; }
  virtual void open(Tab& tab, bool wantsSites) = 0;
  /// Until this holds, time passes and no frame is counted.
  virtual bool isReady(Tab& tab) = 0;
  /// The start of the message for a page that never is.
  virtual std::string unreadyWords() const = 0;
  /// Whether frames without a single draw are a result, and not a sign that the probe cannot see the game.
  virtual bool mayDrawNothing() const { return false; }

  /// Whether what a frame puts off until it has ended counts in that frame, and not in the next.
  virtual bool settlesInFrame() const { return false; }

  /// Whether large allocation figures may be estimates.
  virtual bool mayEstimate() const { return false; }

  virtual Image displayPicture(Tab& tab) { return tab.screenshot(); }
  virtual void beforeFrame(Tab& /*tab*/, int /*frame*/, VirtualClock& /*clock*/) {}
  /// Called only in the pass that fills the recording.
  virtual void afterFrame(Tab& /*tab*/, ProbedFrame& /*frame*/, Recording& /*recording*/) {}
};

}  // namespace framegate

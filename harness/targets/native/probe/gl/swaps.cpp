// A swap ends a frame: it is measured, reported, and given its time on the virtual clock.

#include <cmath>

#include "engine/core/random.hpp"
#include "harness/targets/native/probe/call_sites.hpp"
#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/gl/contexts.hpp"
#include "harness/targets/native/probe/gl/frame_tally.hpp"
#include "harness/targets/native/probe/gl/observers.hpp"
#include "harness/targets/native/probe/gl/pictures.hpp"
#include "harness/targets/native/probe/system/sleeps.hpp"
#include "harness/targets/native/probe/system/stalls.hpp"
#include "harness/targets/native/probe/system/threads.hpp"

namespace framegate::probe {
namespace {

/// What the swap in progress reports about its window.
struct Swap {
  bool isMeasured = false;
  Size surface;
  std::string_view renderer;
};
constinit thread_local Swap swap;

void beforeSwap() {
  becomeFrameThread();
  swap = {.isMeasured = currentContext != nullptr && claimGame()};
  if (!swap.isMeasured) return;
  beginFramePause();
  if (board().times) glFinish();
  const GlLock lock(currentContext->claim);
  FrameTally& tally = frameTally();
  tally.stopClocks();
  if (tally.frame() == 1 || tally.orders().picture)
    swap = {true, currentSurfaceSize(), queryText(GL_RENDERER)};
  if (tally.orders().picture) {
    native::MessageWriter message;
    putWindow(*currentContext, swap.surface, message);
    send(native::MessageKind::Picture, message.bytes());
  }
}

/// Returns the orders of the next frame.
native::Orders reportFrame() {
  const GlLock lock(currentContext->claim);
  const native::Orders& done = frameTally().orders();
  const native::MessageWriter message = frameTally().report(swap.surface, swap.renderer);
  endFrameInEachContext();
  const bool displayNeedsCare = board().displayNeedsCare.exchange(false);
  if (done.frame < done.nextPause && !displayNeedsCare && addToBacklog(message.bytes()))
    return board().orders = {done.frame + 1, done.nextPause};
  sendCallSites();
  send(native::MessageKind::Frame, message.bytes());
  return board().orders = awaitOrders();
}

/// When `frame` ends on the virtual clock.
Time endOfFrame(int frame) {
  const double jitterMs = frame == 0 ? 0 : Random(frame).uniform(-board().jitterMs, board().jitterMs);
  return Time(std::llround(std::ceil(frame * 1e9 / board().refreshHz) + jitterMs * 1e6));
}

void afterSwap() {
  const int frame = frameTally().orders().frame;
  const Time period = endOfFrame(frame) - endOfFrame(frame - 1);
  if (!swap.isMeasured) return endVirtualFrame(period);
  settleThreads();
  const native::Orders orders = reportFrame();
  tracingCallSites = board().callSites;
  endVirtualFrame(period);
  settleThreads();
  forgetIdleSleeps();
  endFramePause();
  const GlLock lock(currentContext->claim);
  lock.favour(currentContext->claim);
  frameTally().beginFrame(orders);
}

}  // namespace

void observeSwaps() {
  for (const char* family : {"glXSwapBuffers", "glXSwapBuffersMscOML", "eglSwapBuffers",
                             "eglSwapBuffersWithDamageKHR", "eglSwapBuffersWithDamageEXT"}) {
    observeBefore(family, beforeSwap);
    observeAfter(family, afterSwap);
  }
}

}  // namespace framegate::probe

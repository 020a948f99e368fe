#pragma once

#include <new>

#include "harness/targets/native/probe/gl/break_tracker.hpp"
#include "harness/targets/native/probe/system/virtual_clock.hpp"
#include "harness/targets/native/protocol.hpp"

namespace framegate::probe {

/// Counts and times the frame in progress. Hold a GlLock to use it.
class FrameTally {
 public:
  /// Makes the one that `frameTally` returns, before any observer runs.
  static void create();

  int frame() const { return frame_; }
  const native::Orders& orders() const { return orders_; }

  void addDraw(Context& context, const Draw& draw) {
    native::Work& work = counts_.work;
    if (++work.drawCalls == 1) noteFirstDraw();
    work.vertices += draw.vertices;
    work.instances += draw.instances;
    context.framebuffers.lastDrawnTo = context.framebuffers.draw;
    breaks_.addDraw(context, draw, static_cast<int>(work.drawCalls));
  }

  void noteBlindSpot(native::BlindSpot spot) { counts_.blindSpots.set(static_cast<std::size_t>(spot)); }

  // Each ends the timing that startTiming began.
  void addCompile();
  void addLink();
  void addTextureUpload(std::int64_t bytes);
  void addBufferUpload(std::int64_t bytes);

  void stopClocks();
  /// The body of a Frame message.
  native::MessageWriter report(Size surface, std::string_view renderer, bool pauses);
  void beginFrame(const native::Orders& orders);

 private:
  FrameTally();
  void noteFirstDraw();
  double elapsedMs() const;
  void endBuilding();

  int frame_ = 1;  ///< Of this process, which may have replaced one that ended frames.
  native::FrameCounts counts_;
  BreakTracker breaks_;
  native::Orders orders_;
  Time wallStart_;
  Time cpuStart_{};
};

/// At a fixed address, which spares each draw a chain of loads.
alignas(FrameTally) inline constinit std::array<std::byte, sizeof(FrameTally)> frameTallyStorage{};

inline FrameTally& frameTally() {
  return *std::launder(reinterpret_cast<FrameTally*>(frameTallyStorage.data()));
}

/// Observes the start of a link or an upload. Only those of the first frame are timed.
void startTiming();

}  // namespace framegate::probe

#pragma once

#include <new>

#include "harness/targets/native/probe/call_sites.hpp"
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

  [[gnu::always_inline]] void addDraw(Context& context, const Draw& draw) {
    native::Work& work = counts_.work;
    if (++work.drawCalls == 1) noteFirstDraw();
    work.vertices += draw.vertices;
    work.instances += draw.instances;
    breaks_.addDraw(context, draw, static_cast<int>(work.drawCalls));
  }

  void noteBlindSpot(native::BlindSpot spot) { counts_.blindSpots.set(static_cast<std::size_t>(spot)); }

  // These are for the observers of timed functions.
  void addCompile() {
    if (frame_ == 1) counts_.times.linkMs += timeOfCall();
  }

  void addLink() {
    addCompile();
    ++counts_.work.programLinks;
    noteCallSite(native::SiteMetric::ProgramLinks, 0);
  }

  void addTextureUpload(std::int64_t bytes) {
    addUpload(counts_.work.textureUploads, counts_.work.textureUploadBytes, bytes,
              native::SiteMetric::TextureUploads);
  }

  void addBufferUpload(std::int64_t bytes) {
    addUpload(counts_.work.bufferUploads, counts_.work.bufferUploadBytes, bytes,
              native::SiteMetric::BufferUploads);
  }

  void stopClocks();
  /// The body of a Frame message.
  native::MessageWriter report(Size surface, std::string_view renderer);
  void beginFrame(const native::Orders& orders);

 private:
  FrameTally();
  [[gnu::cold]] void noteFirstDraw();
  static double timeOfCall();

  void addUpload(std::int64_t& uploads, std::int64_t& total, std::int64_t bytes, native::SiteMetric metric) {
    if (frame_ == 1) counts_.times.uploadMs += timeOfCall();
    ++uploads;
    total += bytes;
    noteCallSite(metric, bytes);
  }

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

}  // namespace framegate::probe

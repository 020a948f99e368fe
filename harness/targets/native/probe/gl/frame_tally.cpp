#include "harness/targets/native/probe/gl/frame_tally.hpp"

#include "harness/targets/native/probe/call_sites.hpp"
#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/system/allocations.hpp"

namespace framegate::probe {

namespace {

constinit Time processStart{};
constinit std::atomic<bool> inFirstFrame = true;
constinit thread_local std::optional<Time> timingStart;

[[gnu::constructor]] void noteProcessStart() {
  processStart = realNow();
}

double toMilliseconds(Time time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

double endTiming() {
  if (!inFirstFrame.load(std::memory_order_relaxed) || !timingStart) return 0;
  return toMilliseconds(realNow() - *std::exchange(timingStart, std::nullopt));
}

}  // namespace

void startTiming() {
  if (inFirstFrame.load(std::memory_order_relaxed)) timingStart = realNow();
}

void FrameTally::create() {
  new (frameTallyStorage.data()) FrameTally;
}

FrameTally::FrameTally()
    : orders_(board().orders), wallStart_(processStart != Time{} ? processStart : realNow()) {
  breaks_.beginFrame(orders_.explain);
}

void FrameTally::noteFirstDraw() {
  if (frame_ != 1) return;
  endBuilding();
  board().drew = true;
}

void FrameTally::addCompile() {
  counts_.times.linkMs += endTiming();
}

void FrameTally::addLink() {
  addCompile();
  ++counts_.work.programLinks;
  noteCallSite(native::SiteMetric::ProgramLinks, 0);
}

void FrameTally::addTextureUpload(std::int64_t bytes) {
  counts_.times.uploadMs += endTiming();
  ++counts_.work.textureUploads;
  counts_.work.textureUploadBytes += bytes;
  noteCallSite(native::SiteMetric::TextureUploads, bytes);
}

void FrameTally::addBufferUpload(std::int64_t bytes) {
  counts_.times.uploadMs += endTiming();
  ++counts_.work.bufferUploads;
  counts_.work.bufferUploadBytes += bytes;
  noteCallSite(native::SiteMetric::BufferUploads, bytes);
}

double FrameTally::elapsedMs() const {
  return toMilliseconds(realNow() - wallStart_ - (frame_ == 1 ? timeAwaitingDisplay() : Time{}));
}

void FrameTally::endBuilding() {
  counts_.times.buildMs = std::max(0.0, elapsedMs() - counts_.times.linkMs - counts_.times.uploadMs);
}

void FrameTally::stopClocks() {
  if (frame_ == 1 && counts_.work.drawCalls == 0) endBuilding();
  counts_.times.wallMs = elapsedMs();
  counts_.times.cpuMs = toMilliseconds(realNow(CLOCK_PROCESS_CPUTIME_ID) - cpuStart_);
}

native::MessageWriter FrameTally::report(Size surface, std::string_view renderer, bool pauses) {
  takeAllocations(counts_);
  counts_.pauses = pauses;
  counts_.surface = surface;
  native::MessageWriter message;
  message.put(counts_);
  message.putText(renderer);
  breaks_.report(message);
  counts_ = {};
  return message;
}

void FrameTally::beginFrame(const native::Orders& orders) {
  ++frame_;
  orders_ = orders;
  inFirstFrame = false;
  breaks_.beginFrame(orders.explain);
  wallStart_ = realNow();
  cpuStart_ = realNow(CLOCK_PROCESS_CPUTIME_ID);
}

}  // namespace framegate::probe

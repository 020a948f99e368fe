#include "harness/targets/native/probe/gl/frame_tally.hpp"

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/gl/entry_points.hpp"
#include "harness/targets/native/probe/system/allocations.hpp"

namespace framegate::probe {

namespace {

constinit Time processStart{};

[[gnu::constructor]] void noteProcessStart() {
  processStart = realNow();
}

double toMilliseconds(Time time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace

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

double FrameTally::timeOfCall() {
  return toMilliseconds(realNow() - timingStart);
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

native::MessageWriter FrameTally::report(Size surface, std::string_view renderer) {
  takeAllocations(counts_);
  counts_.surface = surface;
  native::MessageWriter message;
  message.put(counts_);
  message.putText(renderer);
  breaks_.report(message);
  counts_ = {};
  return message;
}

void FrameTally::beginFrame(const native::Orders& orders) {
  if (++frame_ == 2) stopTimingCalls();
  orders_ = orders;
  breaks_.beginFrame(orders.explain);
  wallStart_ = realNow();
  cpuStart_ = realNow(CLOCK_PROCESS_CPUTIME_ID);
}

}  // namespace framegate::probe

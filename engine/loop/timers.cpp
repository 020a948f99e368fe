#include "engine/loop/timers.hpp"

#include <algorithm>
#include <tuple>

namespace framegate {
namespace {

/// Thirty steps of 1000/60 must reach 500, however the sum is rounded.
constexpr double kRoundingSlack = 1e-4;

}  // namespace

bool Timers::later(const Pending& a, const Pending& b) {
  return std::tie(a.due, a.order) > std::tie(b.due, b.order);
}

void Timers::push(Pending pending) {
  heap_.push_back(std::move(pending));
  std::ranges::push_heap(heap_, later);
}

void Timers::add(Timer timer) {
  const double due = now_ + timer.delay;
  push({std::move(timer), due, due, added_++});
}

void Timers::advance(double elapsed) {
  now_ += elapsed;
  while (!heap_.empty() && heap_.front().due <= now_ + kRoundingSlack) {
    std::ranges::pop_heap(heap_, later);
    Pending pending = std::move(heap_.back());
    heap_.pop_back();
    pending.timer.fire();
    ++pending.fired;
    if (pending.timer.interval <= 0 || pending.fired == pending.timer.times) continue;
    pending.due = pending.first + static_cast<double>(pending.fired) * pending.timer.interval;
    push(std::move(pending));
  }
}

void Timers::clear() {
  std::erase_if(heap_, [](const Pending& pending) { return !pending.timer.persistent; });
  std::ranges::make_heap(heap_, later);
}

}  // namespace framegate

// poll and its kin wait for real, and move the virtual clock when they time out. With nothing to watch they
// are sleeps.

#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <unistd.h>

#include "harness/targets/native/probe/channel.hpp"
#include "harness/targets/native/probe/interpose.hpp"
#include "harness/targets/native/probe/system/sleeps.hpp"

namespace framegate::probe {
namespace {

using namespace std::chrono_literals;

/// `wait` returns 0 if the time-out passed. No time-out means for ever.
template <typename Wait>
int waitForDescriptors(bool any, std::optional<Time> timeout, Wait wait) {
  if (outsideGame || timeout == Time{}) return wait();
  if (!any && timeout) {
    sleepUntil(virtualNow() + *timeout);
    return 0;
  }
  const bool isGame = isFrameThread() && board().game == ::getpid();
  if (isGame) board().waitsForEvents = true;
  const int result = wait();
  if (result == 0 && timeout) advanceTo(virtualNow() + *timeout);
  if (isGame && result != 0) board().waitsForEvents = false;
  return result;
}

std::optional<Time> timeoutOf(int milliseconds) {
  return milliseconds < 0 ? std::nullopt : std::optional<Time>(milliseconds * 1ms);
}

std::optional<Time> timeoutOf(const timespec* time) {
  return time == nullptr ? std::nullopt : std::optional(toTime(*time));
}

}  // namespace

FRAMEGATE_HOOK(int, poll, (pollfd * entries, nfds_t count, int milliseconds)) {
  return waitForDescriptors(count > 0, timeoutOf(milliseconds),
                            [&] { return FRAMEGATE_NEXT(poll)(entries, count, milliseconds); });
}

FRAMEGATE_HOOK(int, ppoll, (pollfd * entries, nfds_t count, const timespec* time, const sigset_t* signals)) {
  return waitForDescriptors(count > 0 || signals != nullptr, timeoutOf(time),
                            [&] { return FRAMEGATE_NEXT(ppoll)(entries, count, time, signals); });
}

FRAMEGATE_HOOK(int, select, (int count, fd_set* read, fd_set* write, fd_set* errors, timeval* time)) {
  std::optional<Time> timeout;
  if (time != nullptr) timeout = toTime({time->tv_sec, 0}) + time->tv_usec * 1us;
  return waitForDescriptors(count > 0, timeout,
                            [&] { return FRAMEGATE_NEXT(select)(count, read, write, errors, time); });
}

FRAMEGATE_HOOK(int, pselect,
               (int count, fd_set* read, fd_set* write, fd_set* errors, const timespec* time,
                const sigset_t* signals)) {
  return waitForDescriptors(count > 0 || signals != nullptr, timeoutOf(time), [&] {
    return FRAMEGATE_NEXT(pselect)(count, read, write, errors, time, signals);
  });
}

FRAMEGATE_HOOK(int, epoll_wait, (int set, epoll_event* events, int count, int milliseconds)) {
  return waitForDescriptors(true, timeoutOf(milliseconds),
                            [&] { return FRAMEGATE_NEXT(epoll_wait)(set, events, count, milliseconds); });
}

FRAMEGATE_HOOK(int, epoll_pwait,
               (int set, epoll_event* events, int count, int milliseconds, const sigset_t* signals)) {
  return waitForDescriptors(true, timeoutOf(milliseconds), [&] {
    return FRAMEGATE_NEXT(epoll_pwait)(set, events, count, milliseconds, signals);
  });
}

}  // namespace framegate::probe

#include "harness/targets/native/native_target.hpp"

#include <sys/personality.h>
#include <sys/prctl.h>

#include <algorithm>
#include <cstdlib>

#include "engine/core/error.hpp"
#include "harness/targets/native/frame_reader.hpp"
#include "harness/targets/native/game.hpp"
#include "harness/targets/native/key_codes.hpp"

namespace framegate {
namespace {

using namespace native;

bool takesPicture(int frame, const RecordRequest& request) {
  return std::ranges::any_of(request.pictures,
                             [frame](const PictureRequest& due) { return due.frame == frame; });
}

/// The game is told to pause only before a frame that needs orders or input, after one that sends more than
/// its figures, and after the last.
int nextPause(int frame, const Scenario& scenario, const RecordRequest& request) {
  // After the first the game may give up the right to connect.
  if (frame == 1) return frame;
  if (request.callSites || frame == request.explainFrame || takesPicture(frame, request)) return frame;
  int pause = scenario.frames;
  const auto pauseBefore = [&](int due) {
    if (due > frame) pause = std::min(pause, due - 1);
  };
  pauseBefore(request.explainFrame);
  for (const PictureRequest& picture : request.pictures) pauseBefore(picture.frame);
  const auto input = std::ranges::upper_bound(scenario.input, frame, {}, &InputEvent::frame);
  if (input != scenario.input.end()) pauseBefore(input->frame);
  return pause;
}

Orders ordersFor(int frame, const Scenario& scenario, const RecordRequest& request) {
  return {.frame = frame,
          .nextPause = nextPause(frame, scenario, request),
          .picture = takesPicture(frame, request),
          .explain = frame == request.explainFrame};
}

void checkKeys(const Scenario& scenario) {
  for (const InputEvent& event : scenario.input) {
    if (!event.key.empty() && !keyCodeOf(event.key)) {
      scenario.document.root().at("input").fail(
          fmt::format("a program cannot be sent the key \"{}\"", event.key));
    }
  }
}

void play(Game& game, const Scenario& scenario, const RecordRequest& request, FrameReader& reader) {
  std::span<const InputEvent> pending = scenario.input;
  for (int frame = 1;; ++frame) {
    Message message;
    do {
      message = game.receive(frame - 1);
      reader.read(message.kind, message.bytes, game.id());
    } while (message.kind != MessageKind::Frame);
    if (frame == scenario.frames) return game.stop();
    if (message.isFromBacklog) continue;
    const auto isDue = [frame](const InputEvent& event) { return event.frame <= frame + 1; };
    const auto due = std::ranges::partition_point(pending, isDue) - pending.begin();
    game.deliver(pending.first(due));
    pending = pending.subspan(due);
    game.resume(ordersFor(frame + 1, scenario, request));
  }
}

}  // namespace

NativeTarget::NativeTarget() {
  // A game that daemonises stays our descendant.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  // Games order things by address and seed with addresses. Containers may forbid this, and then addresses
  // vary.
  constexpr unsigned long kQuery = 0xFFFFFFFF;
  ::personality(::personality(kQuery) | ADDR_NO_RANDOMIZE);
  // libdw would fetch symbols from these servers.
  ::unsetenv("DEBUGINFOD_URLS");
}

void NativeTarget::record(const Scenario& scenario, const RecordRequest& request, Recording& recording) {
  const ProgramSpec program = readProgram(scenario.document.root().at("program"));
  checkKeys(scenario);
  Game game(program, scenario, request, ordersFor(1, scenario, request));
  FrameReader reader(request, recording);
  try {
    play(game, scenario, request, reader);
  } catch (const Error&) {
    reader.finish();
    throw;
  }
  reader.finish();
}

}  // namespace framegate

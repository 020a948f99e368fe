#include "harness/scenario/input.hpp"

#include <algorithm>

#include "engine/core/image.hpp"
#include "harness/scenario/scenario_file.hpp"
#include "report/verdict/expectation.hpp"

namespace framegate {
namespace {

using Kind = InputEvent::Kind;

enum class Gesture { Press, KeyDown, KeyUp, Click, Move, PointerDown, PointerUp };
constexpr auto kGestureNames = std::to_array<std::string_view>(
    {"press", "keyDown", "keyUp", "click", "move", "pointerDown", "pointerUp"});
constexpr auto kButtonNames = std::to_array<std::string_view>({"left", "middle", "right"});

/// Games that poll their input once a frame would miss anything much shorter.
constexpr int kDefaultHoldFrames = 2;

Gesture readGesture(const JsonValue& item) {
  std::vector<std::string_view> keys{"frame", "hold", "button"};
  keys.append_range(kGestureNames);
  item.allowKeys(keys);
  const auto isGiven = [&](std::string_view name) { return item.find(name).has_value(); };
  if (std::ranges::count_if(kGestureNames, isGiven) != 1) {
    item.fail("give one of press, keyDown, keyUp, click, move, pointerDown and pointerUp");
  }
  return static_cast<Gesture>(std::ranges::find_if(kGestureNames, isGiven) - kGestureNames.begin());
}

void expand(const JsonValue& item, int frames, std::vector<InputEvent>& events) {
  const Gesture gesture = readGesture(item);
  const JsonValue what = item.at(kGestureNames[static_cast<std::size_t>(gesture)]);
  InputEvent event{readFrame(item.at("frame"), frames)};
  if (gesture < Gesture::Click) {
    event.key = what.string();
  } else {
    const std::vector<JsonValue> position = what.items(2);
    event.x = position[0].integer(0, kMaxImageSide);
    event.y = position[1].integer(0, kMaxImageSide);
  }
  if (const auto button = item.find("button")) event.button = button->choice<int>("button", kButtonNames);
  if (item.find("hold") && gesture != Gesture::Press && gesture != Gesture::Click) {
    item.at("hold").fail("only a press or a click is held");
  }
  const int hold = item.integerOr("hold", kDefaultHoldFrames, 0, kMaxFrames);

  const auto add = [&](Kind kind, int framesLater = 0) {
    event.kind = kind;
    event.frame += framesLater;
    if (event.frame <= frames) events.push_back(event);
  };
  if (gesture >= Gesture::Click) add(Kind::PointerMove);
  switch (gesture) {
    case Gesture::Press: add(Kind::KeyDown); return add(Kind::KeyUp, hold);
    case Gesture::Click:
      // A button must see the pointer over it before it takes a click.
      add(Kind::PointerDown, 1);
      return add(Kind::PointerUp, hold);
    case Gesture::KeyDown: return add(Kind::KeyDown);
    case Gesture::KeyUp: return add(Kind::KeyUp);
    case Gesture::PointerDown: return add(Kind::PointerDown);
    case Gesture::PointerUp: return add(Kind::PointerUp);
    case Gesture::Move: return;
  }
}

}  // namespace

std::vector<InputEvent> readInput(std::span<const JsonValue> items, int frames) {
  std::vector<InputEvent> events;
  for (const JsonValue& item : items) expand(item, frames, events);
  std::ranges::stable_sort(events, {}, &InputEvent::frame);
  return events;
}

}  // namespace framegate

#include "harness/scene/playback.hpp"

#include "engine/core/uncounted.hpp"

namespace framegate {

Playback::Playback(SceneSpec& spec, GameLoop& loop, const DisplaySpec& display)
    : spec_(spec),
      loop_(loop),
      clock_(display.refreshHz, display.jitterMs),
      log_(spec.labels),
      roster_(loop.scene(), spec.labels, log_) {}

void Playback::load(const std::function<void()>& warmUpDraw) {
  for (const PoolSettings& pool : spec_.pools) perform(sourceOf(pool.prefab), [&] { scene().addPool(pool); });
  for (const StageSpec& stage : spec_.stages) {
    loop_.setStage(stage.state, {[&] { build(stage); }, [&] { start(stage); }, stage.warmMs});
  }

  if (spec_.warmUpDraw) {
    for (const StageSpec& stage : spec_.stages) {
      build(stage);
      warmUpDraw();
      scene().clear(/*evenPersistent=*/true);
    }
    roster_.forgetEvents();
  }
  build(spec_.top);
  if (!spec_.stages.empty()) loop_.enterState(spec_.stages.front().state);
  if (spec_.warmUpDraw) warmUpDraw();
  start(spec_.top);
}

const JsonValue& Playback::sourceOf(const Prefab& prefab) const {
  return spec_.labels.labelOf(prefab.node.tag).source.value();
}

void Playback::build(const StageSpec& stage) {
  const bool top = &stage == &spec_.top;
  if (!top) stage_ = &stage;
  const NodeId camera = scene().mainCamera();
  for (const NodeProperty& property : nodeProperties(Look::Camera)) {
    scene().set(camera, property, property.get(stage.camera));
  }
  for (const Prefab& prefab : stage.world) perform(sourceOf(prefab), [&] { scene().spawn(prefab); });

  scene().follow(camera, {});
  if (!top) {
    for (const Action& follow : spec_.top.follows) follow(*this);
  }
  for (const Action& follow : stage.follows) follow(*this);
}

void Playback::start(const StageSpec& stage) {
  const Uncounted uncounted;
  const bool top = &stage == &spec_.top;
  if (!top) log_.noteEvent("stage-entered", stage.name);
  for (const ScriptEntry& entry : stage.script) {
    Timers& timers = entry.clock == ScriptClock::Frames ? loop_.frameTimers()
                     : entry.clock == ScriptClock::Game ? loop_.gameTimers()
                                                        : loop_.wallTimers();
    // Actions count their calls and hold their random numbers, so each entry to a stage gets fresh copies.
    timers.add({entry.first, entry.interval, entry.times, top, [this, actions = entry.actions] {
                  for (const Action& action : actions) action(*this);
                }});
  }
}

double Playback::tick() {
  log_.setFrame(++frame_);
  const double previousMs = std::exchange(timestampMs_, clock_.tick());
  for (const auto& entry : spec_.assets) entry.second->advance((timestampMs_ - previousMs) / 1000);
  return timestampMs_;
}

}  // namespace framegate

#pragma once

#include "engine/display/virtual_clock.hpp"
#include "engine/loop/game_loop.hpp"
#include "harness/scene/roster.hpp"
#include "harness/scene/scene_spec.hpp"

namespace framegate {

/// Hears when the work that one part of the file asks for begins and ends. These never nest.
class WorkListener {
 public:
  virtual ~WorkListener() = default;
  virtual void onBegin() = 0;
  virtual void onEnd(const JsonValue& source) = 0;
};

/// Plays a scene's stages and script on a game loop. The spec must have been read with the loop's resources.
class Playback {
 public:
  Playback(SceneSpec& spec, GameLoop& loop, const DisplaySpec& display);

  /// Fills the pools, builds the world and enters the first stage. `warmUpDraw` draws the scene unseen.
  void load(const std::function<void()>& warmUpDraw);
  /// The next frame's timestamp, to which it moves the assets on.
  double tick();

  /// Calls `work` for an action or a node of the file, which is then the place of its errors and its cost.
  template <typename Work>
  void perform(const JsonValue& source, Work work) {
    if (listener_) listener_->onBegin();
    source.attribute(work);
    if (listener_) listener_->onEnd(source);
  }
  void setListener(WorkListener* listener) { listener_ = listener; }

  SceneSpec& spec() { return spec_; }
  GameLoop& loop() { return loop_; }
  Scene& scene() { return loop_.scene(); }
  VirtualClock& clock() { return clock_; }
  Roster& roster() { return roster_; }
  ObservationLog& log() { return log_; }
  /// Null in a scenario without stages.
  const StageSpec* stage() const { return stage_; }

 private:
  const JsonValue& sourceOf(const Prefab& prefab) const;
  void build(const StageSpec& stage);
  void start(const StageSpec& stage);

  SceneSpec& spec_;
  GameLoop& loop_;
  VirtualClock clock_;
  ObservationLog log_;
  Roster roster_;
  const StageSpec* stage_ = nullptr;
  WorkListener* listener_ = nullptr;
  int frame_ = 0;
  double timestampMs_ = 0;
};

}  // namespace framegate

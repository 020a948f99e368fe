#include <algorithm>

#include "engine/content/particle_emitter.hpp"
#include "engine/core/spelling.hpp"
#include "engine/core/uncounted.hpp"
#include "harness/scene/actions.hpp"
#include "harness/scene/assigner.hpp"
#include "harness/scene/fields.hpp"
#include "harness/scene/playback.hpp"
#include "harness/scene/script_reader.hpp"

namespace framegate {
namespace {

constexpr double kMaxFactor = 1e4;
constexpr double kMaxTweenMs = 1e9;
/// A scale applied this often with no reset is taken for a mistake.
constexpr int kCompoundingCalls = 5;

/// An action that calls `change(node, playback)` for each node of a name.
template <typename Change>
Action forEachNode(const Selection& selection, Change change) {
  return [selection, change = std::move(change)](Playback& playback) mutable {
    for (const NodeId node : playback.roster().nodes(selection)) change(node, playback);
  };
}

Action readSet(const JsonValue& entry, SceneReading& reading) {
  const Selection selection = readSelection(entry.at("set"), reading);
  std::vector<Assignment> assignments =
      readAssignments(entry, reading.spec().labels[selection.group], reading);
  if (assignments.empty()) entry.fail("the entry sets no property");
  return forEachNode(
      selection, [assigner = Assigner(std::move(assignments), reading.seedOf(entry))](
                     NodeId node, Playback& playback) mutable { assigner.applyTo(node, playback.scene()); });
}

Action readMove(const JsonValue& entry, SceneReading& reading) {
  const glm::dvec2 offset = readPair(entry.at("by"), -kMaxCoordinate, kMaxCoordinate);
  return forEachNode(readSelection(entry.at("move"), reading), [offset](NodeId node, Playback& playback) {
    playback.scene().edit(node).position += offset;
  });
}

struct TransformStep {
  bool reset = false;
  std::optional<glm::vec2> scale;
  float degrees = 0;

  void applyTo(Transform& transform) const {
    if (reset) {
      transform = {};
    } else if (scale) {
      transform.scaleBy(*scale);
    } else {
      transform.rotateBy(degrees);
    }
  }
};

TransformStep readTransformStep(const JsonValue& step) {
  if (step.isString() && step.string() == "reset") return {.reset = true};
  if (!step.isObject() || step.members().size() != 1)
    step.fail(R"(expected "reset", {"scale": ...} or {"rotate": ...})");
  step.allowKeys({"scale", "rotate"});
  if (const auto scale = step.find("scale")) return {.scale = readPair(*scale, -kMaxFactor, kMaxFactor)};
  return {.degrees = static_cast<float>(step.at("rotate").number(-kMaxCoordinate, kMaxCoordinate))};
}

Action readTransform(const JsonValue& entry, SceneReading& reading) {
  const Selection selection = readSelection(entry.at("transform"), reading);
  if (reading.spec().labels[selection.group].look == Look::Camera)
    entry.at("transform").fail("a camera has a zoom instead");
  std::vector<TransformStep> steps;
  for (const JsonValue& step : entry.at("steps").items()) steps.push_back(readTransformStep(step));

  // The mistake shows as one node whose scale each call takes further from where the last left it.
  return [selection, steps, left = glm::vec2(1, 1), calls = 0](Playback& playback) mutable {
    const std::span<const NodeId> nodes = playback.roster().nodes(selection);
    if (nodes.empty()) return;
    const glm::vec2 found = playback.scene().node(nodes.front()).transform.scale();
    for (const NodeId node : nodes) {
      for (const TransformStep& step : steps) step.applyTo(playback.scene().edit(node).transform);
    }
    const Node& first = playback.scene().node(nodes.front());
    const glm::vec2 scale = first.transform.scale();
    const bool resized = std::abs(scale.x) != std::abs(found.x) || std::abs(scale.y) != std::abs(found.y);
    calls = resized && std::exchange(left, scale) == found ? calls + 1 : 0;
    if (calls != kCompoundingCalls) return;
    const Uncounted uncounted;
    playback.log().noteAbout(first.tag, "compounding-scale",
                             {{"scale", scale.x}, {"frames", static_cast<double>(calls)}});
  };
}

Action readTween(const JsonValue& entry, SceneReading& reading) {
  const Selection selection = readSelection(entry.at("tween"), reading);
  const Look look = reading.spec().labels[selection.group].look;
  std::vector<std::string_view> names;
  for (const NodeProperty& property : nodeProperties(look)) {
    if (canInterpolate(property.get({}))) names.push_back(property.name);
  }
  const JsonValue to = entry.at("to");
  std::vector<Assignment> ends;
  for (const auto& [key, value] : to.members()) {
    if (!std::ranges::contains(names, key)) to.fail(unknownWord("property to tween", key, names));
    ends.emplace_back(*findNodeProperty(look, key), value, reading);
  }

  Tween tween{.durationMs = entry.at("ms").number(0, kMaxTweenMs), .yoyo = entry.booleanOr("yoyo", false)};
  tween.legs = entry.integerOr("legs", tween.yoyo ? 2 : 1, 0);
  if (const auto easing = entry.find("ease")) tween.easing = easing->choice<Easing>("easing", kEasingNames);
  const bool onlyNew = entry.booleanOr("onlyNew", false);
  return forEachNode(selection, [=, random = Random(reading.seedOf(entry)), turn = std::size_t{0}](
                                    NodeId node, Playback& playback) mutable {
    if (onlyNew && playback.scene().updatesOf(node) > 0) return;
    for (const Assignment& end : ends) {
      tween.node = node;
      tween.property = end.property();
      tween.to = end.field(turn, random);
      playback.loop().tweens().start(tween, playback.scene());
    }
    ++turn;
  });
}

Action readEmit(const JsonValue& entry, SceneReading& reading) {
  const Selection selection = readSelection(entry.at("emit"), reading);
  if (reading.spec().labels[selection.group].type != "emitter")
    entry.at("emit").fail("the node is no emitter");
  return forEachNode(selection,
                     [count = entry.at("count").integer(1, kMaxParticles)](NodeId node, Playback& playback) {
                       static_cast<ParticleEmitter&>(playback.scene().editContent(node)).burst(count);
                     });
}

Action changeEffects(const Selection& selection, EffectId effect, void (EffectChain::*change)(EffectId)) {
  return forEachNode(selection, [=](NodeId node, Playback& playback) {
    const Node& present = playback.scene().node(node);
    EffectChain chain = present.effects;
    (chain.*change)(effect);
    playback.scene().set(node, *findNodeProperty(present.look, "effects"), chain);
  });
}

Action readAttach(const JsonValue& entry, SceneReading& reading) {
  return changeEffects(readSelection(entry.at("to"), reading), readEffect(entry.at("attach"), reading),
                       &EffectChain::attach);
}

Action readDetach(const JsonValue& entry, SceneReading& reading) {
  return changeEffects(readSelection(entry.at("from"), reading),
                       reading.asset<EffectAsset>(entry.at("detach"), "effect").id, &EffectChain::detach);
}

Action readFollowAction(const JsonValue& entry, SceneReading& reading) {
  const auto name = entry.find("camera");
  const Selection camera = name ? readSelection(*name, reading) : Selection{};
  if (reading.spec().labels[camera.group].look != Look::Camera) name->fail("the node is no camera");
  return readFollow(entry, camera, reading);
}

}  // namespace

Action readFollow(const JsonValue& keys, const Selection& camera, SceneReading& reading) {
  const JsonValue name = keys.at("follow");
  const auto target = name.isNull() ? std::nullopt : std::optional(readSelection(name, reading));
  const Follow manner{{}, keys.numberOr("damping", 1, 0, 1), keys.booleanOr("wholePixels", false)};
  return forEachNode(camera, [=](NodeId node, Playback& playback) {
    Follow follow = manner;
    if (target) follow.target = playback.roster().newest(*target).value_or(NodeId{});
    playback.scene().follow(node, follow);
  });
}

std::vector<ActionKind> nodeActionKinds() {
  return {{"set", {"seed"}, readSet, true},
          {"move", {"by"}, readMove},
          {"transform", {"steps"}, readTransform},
          {"tween", {"to", "ms", "ease", "yoyo", "legs", "onlyNew", "seed"}, readTween},
          {"emit", {"count"}, readEmit},
          {"attach", {"to"}, readAttach},
          {"detach", {"from"}, readDetach},
          {"follow", {"camera", "damping", "wholePixels"}, readFollowAction}};
}

}  // namespace framegate

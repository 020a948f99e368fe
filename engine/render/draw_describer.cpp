#include "engine/render/draw_describer.hpp"

#include <fmt/core.h>

#include "engine/batch/coverage.hpp"
#include "engine/batch/mesh_draw.hpp"

namespace framegate {
namespace {

using Kind = DrawList::Kind;

constexpr std::array<std::string_view, 4> kBatcherNames{"sprites", "primitives", "tiles", "meshes"};

}  // namespace

std::string DrawDescriber::surface(const SurfaceId& id) const {
  if (id.role == SurfaceId::Role::Canvas) return "canvas";
  if (id.role == SurfaceId::Role::Bake)
    return fmt::format("bake of {}", images_.name(static_cast<ImageId>(id.index)));
  return fmt::format("{} target {}", id.role == SurfaceId::Role::CameraPair ? "camera" : "effect",
                     2 * id.index + (id.second ? 2 : 1));
}

std::string DrawDescriber::imageNames(const Step& step) const {
  if (step.kind == Step::Kind::Pass) return surface(step.source);
  std::string names;
  for (const PooledImage& pooled : plan_.imagesOf(step)) {
    names += fmt::format("{}{}{}", names.empty() ? "" : ", ", images_.name(pooled.image),
                         pooled.repeat ? " (repeating)" : "");
  }
  return names.empty() ? "none" : names;
}

std::string DrawDescriber::state(const Step& step, BreakReason reason) const {
  const BatchState& state = step.state;
  const PixelRect& clip = state.clip;
  switch (reason) {
    case BreakReason::Target: return surface(state.target);
    case BreakReason::Batcher: return std::string(kBatcherNames[static_cast<std::size_t>(state.batcher)]);
    case BreakReason::Shader:
      if (state.batcher == Batcher::Meshes) return fmt::format("mesh variant {}", state.meshVariant);
      return state.effect == EffectId::None ? "no effect" : programs_.name(state.effect);
    case BreakReason::Blend: return std::string(nameOf(state.blend));
    case BreakReason::Clip:
      if (clip == PixelRect{0, 0, state.target.size.width, state.target.size.height}) return "none";
      return fmt::format("{}x{} at {}, {}", clip.width, clip.height, clip.x, clip.y);
    case BreakReason::Textures: return imageNames(step);
    default: return {};
  }
}

std::string DrawDescriber::change(std::size_t index) const {
  const Step& step = plan_.steps[index];
  if (!step.reason) return {};
  while (!plan_.steps[--index].draws()) continue;
  const Step& previous = plan_.steps[index];
  const BreakReason reason = *step.reason;
  if (reason == BreakReason::Capacity) return fmt::format("a batch holds {} quads", limits_.quads);
  if (reason == BreakReason::Uniforms) return "another mesh";
  if (reason == BreakReason::Textures && previous.imageCount > 1) {
    return fmt::format("{} does not fit in a pool of {}", images_.name(plan_.imagesOf(step).front().image),
                       limits_.textureUnits);
  }
  const std::string before = state(previous, reason);
  const std::string after = state(step, reason);
  if (before != after) return fmt::format("{} -> {}", before, after);
  switch (reason) {
    case BreakReason::Target: return fmt::format("back on the {} after a render target", after);
    case BreakReason::Batcher: return "another tile layer";
    case BreakReason::Blend: return fmt::format("each {} item is composited by itself", after);
    default: return fmt::format("{} -> another {}", before, after);
  }
}

std::optional<FirstBreak> DrawDescriber::firstBreak(BreakReason reason) const {
  for (std::size_t index = 0; index < plan_.steps.size(); ++index) {
    if (plan_.steps[index].reason == reason) return FirstBreak{plan_.steps[index].tag, change(index)};
  }
  return std::nullopt;
}

ObservedDraw::Item DrawDescriber::item(const DrawList& list, const DrawList::Command& command) const {
  ObservedDraw::Item item{command.tag, images_.name(command.image)};
  if (command.kind == Kind::Shape) {
    item.bounds = boundsOf(list.trianglesOf(command)).area();
  } else if (command.kind == Kind::Mesh) {
    const MeshItem& mesh = list.meshOf(command);
    item.bounds = boundsOf(cornersOf(mesh.draw->bounds, mesh.placement)).area();
  } else {
    item.corners = list.quadOf(command).corners;
    item.bounds = boundsOf(*item.corners).area();
  }
  return item;
}

ObservedDraw DrawDescriber::describe(const DrawList& list, std::size_t index) const {
  const Step& step = plan_.steps[index];
  const BatchState& shared = step.state;
  const bool mesh = shared.batcher == Batcher::Meshes;
  ObservedDraw draw{.reason = step.reason,
                    .change = change(index),
                    .call = mesh ? "glDrawElementsInstanced" : "glDrawArrays",
                    .offscreen = shared.target.role != SurfaceId::Role::Canvas,
                    .maxImages = shared.effect == EffectId::None ? limits_.textureUnits : 1,
                    .maxQuads = limits_.quads,
                    .alone = mesh || shared.batcher == Batcher::Tiles || step.kind == Step::Kind::Pass ||
                             isAdvanced(shared.blend),
                    .clip = shared.clip};
  for (std::size_t reason = 0; reason < draw.state.size(); ++reason) {
    draw.state[reason] = state(step, static_cast<BreakReason>(reason));
  }
  if (step.kind == Step::Kind::Pass)
    draw.items.push_back({step.tag, surface(step.source), areaOf(shared.clip)});
  for (std::uint32_t i = step.firstCommand; i < step.endCommand; ++i) {
    const DrawList::Command& command = list.commands()[i];
    if (command.draws()) draw.items.push_back(item(list, command));
  }
  return draw;
}

}  // namespace framegate

#include "engine/batch/planner.hpp"

#include <algorithm>

#include "engine/batch/coverage.hpp"
#include "engine/core/seeded_fault.hpp"

namespace framegate {
namespace {

using Kind = DrawList::Kind;

constexpr std::size_t kUsualNesting = 16;
constexpr std::size_t kUsualImagesPerDraw = 4;

Batcher batcherOf(Kind kind) {
  switch (kind) {
    case Kind::Shape: return Batcher::Primitives;
    case Kind::Tile: return Batcher::Tiles;
    case Kind::Mesh: return Batcher::Meshes;
    default: return Batcher::Sprites;
  }
}

std::optional<BreakReason> firstDifference(const BatchState& before, const BatchState& after) {
  if (before.target != after.target) return BreakReason::Target;
  if (before.batcher != after.batcher) return BreakReason::Batcher;
  if (before.effect != after.effect && !FRAMEGATE_FAULT("missed-effect-flush")) return BreakReason::Shader;
  if (before.meshVariant != after.meshVariant) return BreakReason::Shader;
  if (before.blend != after.blend && !FRAMEGATE_FAULT("missed-blend-flush")) return BreakReason::Blend;
  if (before.clip != after.clip && !FRAMEGATE_FAULT("missed-clip-flush")) return BreakReason::Clip;
  return std::nullopt;
}

}  // namespace

Planner::Planner(const BatchLimits& limits) : limits_(limits) {
  scopes_.reserve(kUsualNesting);
}

void Planner::reserve(std::size_t items, std::size_t draws) {
  plan_.poolIndex.reserve(items);
  plan_.steps.reserve(draws);
  plan_.images.reserve(draws * kUsualImagesPerDraw);
}

const Plan& Planner::plan(const DrawList& list, Size canvas) {
  list_ = &list;
  plan_.steps.clear();
  plan_.images.clear();
  lastDraw_.reset();
  scopes_.assign(1, {{.size = canvas}, {0, 0, canvas.width, canvas.height}});

  const auto commands = list.commands();
  plan_.poolIndex.resize(commands.size());
  for (std::uint32_t index = 0; index < commands.size(); ++index) {
    const Command& command = commands[index];
    switch (command.kind) {
      case Kind::Quad:
      case Kind::Shape:
      case Kind::Tile:
      case Kind::Mesh:
        if (!extendsBatch(index)) addItem(index);
        break;
      case Kind::BeginTileRun: runStarts_ = true; break;
      case Kind::PushClip:
        scopes_.push_back({scopes_.back().target, intersect(scopes_.back().clip, list.rectOf(command))});
        break;
      case Kind::BeginBake: {
        const PixelRect& whole = list.rectOf(command);
        const auto image = static_cast<std::uint32_t>(command.image);
        openSurface({{SurfaceId::Role::Bake, false, image, {whole.width, whole.height}}, whole},
                    Step::Kind::Clear);
        break;
      }
      case Kind::PopClip:
      case Kind::EndBake: scopes_.pop_back(); break;
      case Kind::BeginGroup: beginGroup(command); break;
      case Kind::EndGroup: endGroup(); break;
    }
  }
  return plan_;
}

/// The short way for the commonest item: a quad just like the one before it, with an image from the pool.
bool Planner::extendsBatch(std::uint32_t index) {
  if (plan_.steps.empty() || plan_.steps.back().endCommand != index) return false;
  Step& batch = plan_.steps.back();
  const Command& command = list_->commands()[index];
  const Command& previous = list_->commands()[index - 1];
  const bool hasRoom = command.kind == Kind::Tile ||
                       (command.kind == Kind::Quad && batch.vertices < limits_.quads * kQuadVertices);
  if (!hasRoom || command.kind != previous.kind || command.blend != previous.blend ||
      isAdvanced(command.blend) || command.effectCount + previous.effectCount > 0) {
    return false;
  }
  const std::uint32_t pooled = findInPool(batch, {command.image, list_->quadOf(command).repeat});
  if (pooled == batch.imageCount) return false;
  plan_.poolIndex[index] = static_cast<std::uint8_t>(pooled);
  batch.vertices += kQuadVertices;
  ++batch.endCommand;
  return true;
}

void Planner::addItem(std::uint32_t index) {
  const Command& command = list_->commands()[index];
  if (!needsGroup(command.kind, command.blend, command.effectCount)) {
    addToBatch(index, command.effectCount == 1 ? list_->effectsOf(command)[0] : EffectId::None,
               command.blend);
    return;
  }
  beginGroup(command);
  addToBatch(index, EffectId::None, BlendMode::Normal);
  endGroup();
}

void Planner::addToBatch(std::uint32_t index, EffectId effect, BlendMode blend) {
  const Command& command = list_->commands()[index];
  const Scope& scope = scopes_.back();
  Item item{{scope.target, batcherOf(command.kind), effect, 0, blend, scope.clip}, {command.image}};
  if (command.kind == Kind::Mesh) {
    item.state.meshVariant = list_->meshOf(command).variant;
  } else if (command.kind == Kind::Shape) {
    item.vertices = command.count;
  } else {
    item.vertices = kQuadVertices;
    item.image.repeat = list_->quadOf(command).repeat;
  }

  const std::optional<BreakReason> reason = lastDraw_ ? reasonToBreak(item) : std::nullopt;
  if (!lastDraw_ || reason) {
    if (reason == BreakReason::Capacity && FRAMEGATE_FAULT("full-batch-loses-blend")) {
      item.state.blend = BlendMode::Normal;
    }
    beginDraw(Step::Kind::Batch, item.state, reason, command.tag).firstCommand = index;
  }
  Step& batch = plan_.steps.back();
  batch.endCommand = index + 1;
  batch.vertices += item.vertices;
  const std::uint32_t pooled = findInPool(batch, item.image);
  plan_.poolIndex[index] = static_cast<std::uint8_t>(pooled);
  if (item.image.image != ImageId::None && pooled == batch.imageCount) {
    plan_.images.push_back(item.image);
    ++batch.imageCount;
  }
  runStarts_ = false;
}

std::optional<BreakReason> Planner::reasonToBreak(const Item& item) const {
  const Step& batch = plan_.steps[*lastDraw_];
  const BatchState& state = item.state;
  // Another surface was opened since that draw, or it was a pass, which reads one.
  if (&batch != &plan_.steps.back() || batch.kind == Step::Kind::Pass) return BreakReason::Target;
  if (const auto difference = firstDifference(batch.state, state)) {
    return isAdvanced(state.blend) ? std::min(*difference, BreakReason::Blend) : *difference;
  }
  // A run's tiles do not overlap, so they can share one copy of what is beneath them.
  const bool sameRun = state.batcher == Batcher::Tiles && !runStarts_;
  if (isAdvanced(state.blend) && !sameRun && !FRAMEGATE_FAULT("advanced-blends-share-a-backdrop")) {
    return BreakReason::Blend;
  }

  const bool newImage =
      item.image.image != ImageId::None && findInPool(batch, item.image) == batch.imageCount;
  if (state.batcher == Batcher::Meshes) {
    const bool lostImage = item.image.image == ImageId::None && batch.imageCount > 0;
    return newImage || lostImage ? BreakReason::Textures : BreakReason::Uniforms;
  }
  if (state.batcher == Batcher::Tiles) {
    if (newImage) return BreakReason::Textures;
    return sameRun ? std::nullopt : std::optional(BreakReason::Batcher);
  }

  int units = state.effect == EffectId::None ? limits_.textureUnits : 1;
  if (FRAMEGATE_FAULT("texture-pool-one-short")) units = std::max(units - 1, 1);
  if (newImage && batch.imageCount >= static_cast<std::uint32_t>(units)) return BreakReason::Textures;
  const std::uint32_t perQuad = state.batcher == Batcher::Sprites ? kQuadVertices : kRectangleVertices;
  const std::uint32_t capacity = limits_.quads + (FRAMEGATE_FAULT("batch-one-quad-too-long") ? 1 : 0);
  if (batch.vertices + item.vertices > capacity * perQuad) return BreakReason::Capacity;
  return std::nullopt;
}

std::uint32_t Planner::findInPool(const Step& batch, PooledImage image) const {
  const auto pool = plan_.imagesOf(batch);
  return static_cast<std::uint32_t>(std::ranges::find(pool, image) - pool.begin());
}

Step& Planner::beginDraw(Step::Kind kind, const BatchState& state, std::optional<BreakReason> reason,
                         NodeTag tag) {
  lastDraw_ = plan_.steps.size();
  return plan_.steps.emplace_back(Step{.kind = kind,
                                       .state = state,
                                       .reason = reason,
                                       .tag = tag,
                                       .firstImage = static_cast<std::uint32_t>(plan_.images.size())});
}

void Planner::openSurface(const Scope& scope, Step::Kind kind) {
  plan_.steps.push_back(
      {.kind = kind, .state = {.target = scope.target, .clip = scope.clip}, .source = scopes_.back().target});
  scopes_.push_back(scope);
}

void Planner::beginGroup(const Command& opener) {
  const bool camera = opener.group == GroupKind::Camera;
  const auto depth = std::ranges::count_if(
      scopes_, [&](const Scope& scope) { return scope.opener && scope.opener->group == opener.group; });
  const Scope& outer = scopes_.back();
  const SurfaceId first{camera ? SurfaceId::Role::CameraPair : SurfaceId::Role::NodePair, false,
                        static_cast<std::uint32_t>(depth), outer.target.size};
  openSurface({first, outer.clip, &opener}, camera ? Step::Kind::Inherit : Step::Kind::Clear);
}

void Planner::endGroup() {
  const Scope group = scopes_.back();
  scopes_.pop_back();
  const Command& opener = *group.opener;
  const auto effects = list_->effectsOf(opener);
  const std::size_t passes = std::max<std::size_t>(effects.size(), 1);
  SurfaceId source = group.target;
  for (std::size_t i = 0; i < passes; ++i) {
    const bool last = i + 1 == passes;
    BatchState state{.target = source, .clip = group.clip};
    if (!effects.empty())
      state.effect = effects[FRAMEGATE_FAULT("effect-chain-reversed") ? passes - 1 - i : i];
    if (last) {
      state.target = scopes_.back().target;
      state.blend = opener.blend;
    } else {
      state.target.second = !source.second;
      plan_.steps.push_back({.kind = Step::Kind::Clear, .state = state});
    }
    const auto reason = lastDraw_ ? std::optional(BreakReason::Target) : std::nullopt;
    Step& pass = beginDraw(Step::Kind::Pass, state, reason, opener.tag);
    pass.source = source;
    pass.vertices = kQuadVertices;
    // An item that is its own group was tinted when it was drawn.
    if (last && opener.kind == Kind::BeginGroup) pass.color = opener.color;
    source = state.target;
  }
}

}  // namespace framegate

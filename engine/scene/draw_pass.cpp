#include "engine/scene/draw_pass.hpp"

#include "engine/scene/node_error.hpp"

namespace framegate {
namespace {

/// Opacity is cut to a byte, not rounded, as melonJS does: 0.5 is 127.
Color faded(Color color, float alpha) {
  if (alpha < 1) color.a = static_cast<std::uint8_t>(color.a * std::max(alpha, 0.0F));
  return color;
}

/// The pixels whose centres lie inside.
PixelRect pixelsOf(const Bounds& bounds) {
  const auto edge = [](float at) {
    return static_cast<int>(std::ceil(std::fmin(std::fmax(at, -1), kMaxImageSide) - 0.5F));
  };
  const int left = edge(bounds.low.x);
  const int top = edge(bounds.low.y);
  return {left, top, edge(bounds.high.x) - left, edge(bounds.high.y) - top};
}

}  // namespace

Emission emissionOf(const Node& node, const Space& space, const Paint& paint, const View& view,
                    bool subPixel) {
  return {view.toSurface(space),
          paint,
          {node.flipX, node.flipY},
          view.surface,
          space.screen ? glm::vec2(0, 0) : view.corner,
          space.screen ? 1 : view.zoom,
          subPixel};
}

void DrawPass::run(std::span<const View> views) {
  for (const View& view : views) {
    showsFloating_ = &view == &views.front();
    if (tree_.node(view.camera).visible) drawCamera(view);
  }
}

void DrawPass::drawCamera(const View& view) {
  const Node& camera = tree_.node(view.camera);
  const bool clipped = camera.clip.z > 0;
  const bool grouped = !camera.effects.empty();
  list_.beginView();
  if (clipped) list_.pushClip(pixelsOf(boundsOf(view.surface, {})));
  if (grouped) list_.beginGroup(GroupKind::Camera, {.effects = camera.effects.view(), .tag = camera.tag});
  if (camera.color.a > 0) list_.fillRect(view.surface, {}, {.color = camera.color, .tag = camera.tag});
  drawChildren(kRootNode, {}, view);
  if (grouped) list_.endGroup();
  if (clipped) list_.popClip();
}

void DrawPass::drawChildren(NodeIndex parent, const Inherited& inherited, const View& view) {
  for (NodeIndex index = tree_.firstChildInOrder(parent); index != kNoNode; index = tree_.links(index).next) {
    const Node& node = tree_.node(index);
    if (!node.visible || node.look == Look::Camera) continue;
    if (!node.isRenderable && !FRAMEGATE_FAULT("draws-unrenderable")) continue;
    const Located located = tree_.locate(index, inherited.space, subPixel_);
    if (node.floating ? !showsFloating_ : !view.sees(located) && !FRAMEGATE_FAULT("no-draw-culling"))
      continue;

    const Inherited own{located.space, inherited.alpha * node.alpha,
                        node.blend == BlendMode::Normal ? inherited.blend : node.blend};
    if (node.look == Look::Sprite && node.clip.z <= 0) {
      // By far the commonest node, so it goes straight to the list.
      list_.addQuad(wholeImage(node.image, node.size, view.toSurface(own.space), {node.flipX, node.flipY}),
                    {faded(node.color, own.alpha), own.blend, node.effects.view(), node.tag});
    } else {
      drawNode(index, own, view);
    }
  }
}

void DrawPass::drawNode(NodeIndex index, const Inherited& own, const View& view) {
  const Node& node = tree_.node(index);
  const bool clipped = node.clip.z > 0;
  if (clipped) {
    const Area clip{node.clip.x, node.clip.y, node.clip.z, node.clip.w};
    list_.pushClip(pixelsOf(boundsOf(clip, view.toSurface(own.space))));
  }

  const bool grouped = drawsAsGroup(node);
  const Inherited inside = grouped ? Inherited{own.space} : own;
  Paint paint{faded(node.color, inside.alpha), inside.blend, node.effects.view(), node.tag};
  if (grouped) {
    list_.beginGroup(GroupKind::Node, {faded(kWhite, own.alpha), own.blend, paint.effects, node.tag});
    paint.effects = {};
  }
  if (node.bake) {
    drawBaked(index, view.toSurface(own.space), paint);
  } else {
    drawLook(index, own.space, paint, view);
    drawChildren(index, inside, view);
  }
  if (grouped) list_.endGroup();
  if (clipped) list_.popClip();
}

void DrawPass::drawLook(NodeIndex index, const Space& space, const Paint& paint, const View& view) {
  const Node& node = tree_.node(index);
  const Placement placement = view.toSurface(space);
  const Area area{0, 0, node.size.x, node.size.y};
  const bool outlined = node.stroke > 0;
  switch (node.look) {
    case Look::Sprite:
      return list_.addQuad(wholeImage(node.image, node.size, placement, {node.flipX, node.flipY}), paint);
    case Look::Rect:
      return outlined ? list_.strokeRect(area, node.stroke, placement, paint)
                      : list_.fillRect(area, placement, paint);
    case Look::Ellipse:
      return outlined ? list_.strokeEllipse(area, node.stroke, placement, paint)
                      : list_.fillEllipse(area, placement, paint);
    case Look::ColorLayer: return list_.fillRect(view.surface, {}, paint);
    case Look::Content:
      return tree_.object(index).content->emit(emissionOf(node, space, paint, view, subPixel_), list_);
    case Look::Container:
    case Look::Camera: return;
  }
}

void DrawPass::drawBaked(NodeIndex index, const Placement& placement, const Paint& paint) {
  const Node& node = tree_.node(index);
  const glm::vec2 extent(std::ceil(node.size.x), std::ceil(node.size.y));
  if (std::min(extent.x, extent.y) < 1 || std::max(extent.x, extent.y) > kMaxImageSide) {
    throw NodeError(node.tag,
                    fmt::format("a baked container needs a width and a height from 1 to {}", kMaxImageSide));
  }
  NodeObject& object = tree_.object(index);
  const Size size{static_cast<int>(extent.x), static_cast<int>(extent.y)};
  if (object.bakedSize != size) {
    if (object.baked != ImageId::None) resources_.removeImage(object.baked);
    object.baked = resources_.addTargetImage(size, "baked container");
    object.bakedSize = size;
    object.bakeStale = true;
  }
  if (std::exchange(object.bakeStale, false) || FRAMEGATE_FAULT("bakes-every-frame")) {
    const Bounds all{{0, 0}, extent};
    list_.beginBake(object.baked, size, node.tag);
    drawChildren(index, {}, {.surface = all.area(), .world = all, .screen = all});
    list_.endBake();
  }
  list_.addQuad(wholeImage(object.baked, extent, placement, {}), paint);
}

}  // namespace framegate

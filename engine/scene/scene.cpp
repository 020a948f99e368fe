// Reading and changing nodes, and the frame.

#include "engine/scene/scene.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/scene/draw_pass.hpp"
#include "engine/scene/update_pass.hpp"

namespace framegate {

Scene::Scene(Resources& resources, Size canvas, const SceneSettings& settings)
    : resources_(resources),
      canvas_(canvas),
      settings_(settings),
      mainCamera_(tree_.create(cameraNode(), nullptr)) {
  activate(mainCamera_);
}

NodeIndex Scene::indexOf(NodeId node) const {
  if (!tree_.holds(node)) fail("the node has been destroyed");
  return node.index;
}

Located Scene::locate(NodeIndex index) const {
  const NodeIndex parent = tree_.links(index).parent;
  return tree_.locate(index, parent == kNoNode ? Space{} : locate(parent).space, settings_.subPixel);
}

bool Scene::inView(NodeId node) {
  return anySees(views(), locate(indexOf(node)));
}

Node& Scene::edit(NodeId node) {
  const NodeIndex index = indexOf(node);
  changed_ |= tree_.object(index).active && !FRAMEGATE_FAULT("edits-unreported");
  tree_.touch(index);
  return tree_.node(index);
}

Content& Scene::editContent(NodeId node) {
  if (edit(node).look != Look::Content) fail("the node has no content");
  return *tree_.object(node.index).content;
}

void Scene::set(NodeId id, const NodeProperty& property, const Field& value) {
  Node changed = node(id);
  property.set(changed, value);
  if (changed == node(id)) return;
  edit(id) = changed;
  const bool reblended = std::holds_alternative<BlendMode>(value);
  if (!tree_.object(id.index).active || !(reblended || std::holds_alternative<EffectChain>(value))) return;
  warm(id.index);
  if (reblended) warmChildren(id.index);
}

void Scene::follow(NodeId camera, const Follow& follow) {
  cameras_.follow(indexOf(camera), follow, tree_);
}

/// The node's own, or else the one that the draw pass hands down to it.
BlendMode Scene::blendOf(NodeIndex index) const {
  while (tree_.node(index).blend == BlendMode::Normal) {
    index = tree_.links(index).parent;
    if (index == kNoNode || tree_.node(index).bake || drawsAsGroup(tree_.node(index)))
      return BlendMode::Normal;
  }
  return tree_.node(index).blend;
}

void Scene::warmChildren(NodeIndex parent) {
  for (NodeIndex child = tree_.links(parent).firstChild; child != kNoNode; child = tree_.links(child).next) {
    warm(child);
    warmChildren(child);
  }
}

void Scene::warm(NodeIndex index) {
  if (!warming_ || FRAMEGATE_FAULT("no-warm-on-attach")) return;
  const Node& node = tree_.node(index);
  Paint paint = paintOf(node);
  if (node.look != Look::Camera) paint.blend = blendOf(index);
  if (needsOwnPipeline(paint) || node.look == Look::Content) {
    lastWarmedIn_ = frame_;
    if (!drawingOver_) tree_.object(index).warmedIn = frame_;
  }
  if (node.look == Look::Camera) {
    if (needsOwnPipeline(paint)) resources_.warm(DrawList::Kind::BeginGroup, paint, GroupKind::Camera);
    return;
  }
  if (drawsAsGroup(node)) {
    resources_.warm(DrawList::Kind::BeginGroup, paint, GroupKind::Node);
    paint = {};
  }
  if (node.look == Look::Content) return tree_.object(index).content->warm(paint, resources_);
  if (!needsOwnPipeline(paint)) return;
  const bool quad = node.look == Look::Sprite || node.look == Look::Container;
  resources_.warm(quad ? DrawList::Kind::Quad : DrawList::Kind::Shape, paint, GroupKind::Node);
}

void Scene::beginFrame() {
  ++frame_;
  drawingOver_ = false;
  stats_ = {.culledNodes = stats_.culledNodes};
}

void Scene::update(double seconds, bool paused) {
  changed_ |=
      UpdatePass{tree_, views(), settings_, seconds, paused, stats_, collisions_, expired_, alwaysRedraws_}
          .run();
  changed_ |= cameras_.advance(seconds, paused, canvas_, tree_);
  for (const NodeId node : expired_) remove(node);
  expired_.clear();
}

void Scene::countCulled() {
  stats_.culledNodes = 0;
  survey([this](const SurveyedNode& node) { stats_.culledNodes += node.reached && !node.inView ? 1 : 0; });
}

void Scene::draw(DrawList& list) {
  retired_.clear();
  DrawPass(tree_, resources_, settings_.subPixel, list).run(views());
  changed_ = FRAMEGATE_FAULT("always-dirty");
  alwaysRedraws_.reset();
}

bool Scene::warmedAhead() {
  if (lastWarmedIn_ != frame_) return false;
  bool drawn = false;
  const auto warmedNow = [&](NodeIndex index) { return tree_.object(index).warmedIn == frame_; };
  for (const View& view : views()) drawn |= warmedNow(view.camera);
  survey([&](const SurveyedNode& node) { drawn |= node.drawn && warmedNow(node.id.index); });
  return !drawn;
}

std::size_t Scene::mostItems() {
  // Past this a scene grows to its peak instead, since few cameras see all of so large a world.
  constexpr std::size_t kMostSpareItems = 1 << 19;
  const std::size_t plain = tree_.capacity() + contentItems_;
  return std::min((plain + extraItems_) * views().size(), plain + kMostSpareItems);
}

void Scene::resize(Size canvas) {
  canvas_ = canvas;
  changed_ = true;
}

void Scene::survey(const std::function<void(const SurveyedNode&)>& visit) {
  surveyChildren(kRootNode, {}, true, true, views(), visit);
}

void Scene::surveyChildren(NodeIndex parent, const Space& space, bool reached, bool drawn,
                           std::span<const View> all, const std::function<void(const SurveyedNode&)>& visit) {
  for (NodeIndex index = tree_.links(parent).firstChild; index != kNoNode; index = tree_.links(index).next) {
    const Node& node = tree_.node(index);
    if (node.look == Look::Camera) continue;
    const Located located = tree_.locate(index, space, settings_.subPixel);
    const bool inView = anySees(all, located);
    const View& view = inView
                           ? *std::ranges::find_if(all, [&](const View& each) { return each.sees(located); })
                           : all.front();
    const SurveyedNode surveyed{tree_.idOf(index), reached, inView || !node.isRenderable,
                                drawn && inView && node.visible && node.isRenderable,
                                emissionOf(node, located.space, paintOf(node), view, settings_.subPixel)};
    visit(surveyed);
    surveyChildren(index, located.space, reached && (surveyed.inView || node.alwaysUpdate), surveyed.drawn,
                   all, visit);
  }
}

}  // namespace framegate

#include "engine/scene/node_tree.hpp"

#include <algorithm>

#include "engine/core/error.hpp"

namespace framegate {

namespace {

/// The root and the main camera.
constexpr std::size_t kBuiltInNodes = 2;

}  // namespace

NodeTree::NodeTree() {
  object(create({}, nullptr)).active = true;
}

NodeIndex NodeTree::create(const Node& node, std::unique_ptr<Content> content) {
  if (firstFree_ == kNoNode) {
    if (nodes_.size() == kMaxNodes + kBuiltInNodes)
      fail("the scene has grown past the limit of {} nodes", kMaxNodes);
    firstFree_ = static_cast<NodeIndex>(nodes_.size());
    nodes_.emplace_back();
    links_.emplace_back();
    objects_.emplace_back();
    sorting_.reserve(nodes_.capacity());
  }
  const NodeIndex index = firstFree_;
  firstFree_ = std::exchange(links_[index].next, kNoNode);
  nodes_[index] = node;
  if (content) nodes_[index].look = Look::Content;
  objects_[index] = std::make_unique<NodeObject>();
  objects_[index]->content = std::move(content);
  objects_[index]->instance = built_++;
  return index;
}

void NodeTree::erase(NodeIndex index) {
  objects_[index].reset();
  links_[index] = {.next = firstFree_, .generation = links_[index].generation + 1};
  firstFree_ = index;
}

void NodeTree::checkRoomBelow(NodeIndex parent, NodeIndex child) const {
  int depth = 0;
  for (NodeIndex above = parent; above != kNoNode; above = links_[above].parent) {
    if (above == child) fail("a node cannot be added below itself");
    if (++depth > kMaxNodeDepth) fail("nodes are nested past the limit of {} levels", kMaxNodeDepth);
  }
}

void NodeTree::attach(NodeIndex child, NodeIndex parent) {
  const NodeIndex last = links_[parent].lastChild;
  if (last != kNoNode && nodes_[child].z < nodes_[last].z) links_[parent].unsorted = true;
  links_[child].order = ++attachments_;
  append(child, parent);
  markBakesStale(parent);
}

void NodeTree::append(NodeIndex child, NodeIndex parent) {
  const NodeIndex last = std::exchange(links_[parent].lastChild, child);
  (last == kNoNode ? links_[parent].firstChild : links_[last].next) = child;
  links_[child].parent = parent;
  links_[child].previous = last;
  links_[child].next = kNoNode;
}

void NodeTree::detach(NodeIndex child) {
  NodeLinks& own = links_[child];
  if (own.parent == kNoNode) return;
  markBakesStale(own.parent);
  (own.previous == kNoNode ? links_[own.parent].firstChild : links_[own.previous].next) = own.next;
  (own.next == kNoNode ? links_[own.parent].lastChild : links_[own.next].previous) = own.previous;
  own.parent = own.previous = own.next = kNoNode;
}

void NodeTree::touch(NodeIndex index) {
  const NodeIndex parent = links_[index].parent;
  if (parent == kNoNode) return;
  links_[parent].unsorted = true;
  markBakesStale(parent);
}

void NodeTree::markBakesStale(NodeIndex from) {
  if (FRAMEGATE_FAULT("stale-bake")) return;
  for (NodeIndex above = from; above != kNoNode; above = links_[above].parent) object(above).bakeStale = true;
}

NodeIndex NodeTree::firstChildInOrder(NodeIndex parent) {
  if (!std::exchange(links_[parent].unsorted, false)) return links_[parent].firstChild;

  sorting_.clear();
  for (NodeIndex child = links_[parent].firstChild; child != kNoNode; child = links_[child].next) {
    sorting_.push_back(child);
  }
  // The order of attachment makes the key total, which spares the buffer that a stable sort allocates.
  const auto before = [&](NodeIndex a, NodeIndex b) {
    if (nodes_[a].z != nodes_[b].z) return nodes_[a].z < nodes_[b].z;
    return FRAMEGATE_FAULT("ties-reversed") ? links_[a].order > links_[b].order
                                            : links_[a].order < links_[b].order;
  };
  if (!std::ranges::is_sorted(sorting_, before)) {
    std::ranges::sort(sorting_, before);
    links_[parent].firstChild = links_[parent].lastChild = kNoNode;
    for (const NodeIndex child : sorting_) append(child, parent);
  }
  return links_[parent].firstChild;
}

Located NodeTree::locateAny(NodeIndex index, const Space& parent, bool subPixel) const {
  const Node& located = nodes_[index];
  glm::vec2 size = located.size;
  const float rim = located.stroke / 2;
  Area area{-rim, -rim, size.x + located.stroke, size.y + located.stroke};
  if (located.look == Look::Content) {
    size = objects_[index]->content->size();
    area = objects_[index]->content->bounds();
  }
  const Placement own = placementOf(located, size, subPixel);
  const Placement placement = located.floating ? own : compose(parent.placement, own);
  const bool endless =
      located.look == Look::ColorLayer || (located.look == Look::Container && (size.x == 0 || size.y == 0));
  const bool onlyMoved = (located.floating || parent.onlyMoved) && located.transform.isIdentity();
  return {{placement, parent.screen || located.floating, onlyMoved}, boundsOf(area, placement), !endless};
}

}  // namespace framegate

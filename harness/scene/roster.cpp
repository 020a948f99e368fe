#include "harness/scene/roster.hpp"

#include "engine/core/uncounted.hpp"

namespace framegate {

Roster::Roster(Scene& scene, const NodeLabels& labels, ObservationLog& log)
    : scene_(scene), labels_(labels), log_(log), groups_(labels.size()), byTag_(labels.tagCount()) {
  scene_.setListener(this);
  onActivate(scene_.mainCamera());
}

std::optional<NodeId> Roster::newest(const Selection& selection) const {
  const Group& named = groups_[selection.group];
  if (named.newest == kNoNode) return std::nullopt;
  if (!selection.copy) return members_[named.newest].id;
  if (*selection.copy >= labels_.labelOf(named.firstTag).copies) return std::nullopt;
  const NodeId copy = byTag_[named.firstTag + *selection.copy];
  return scene_.exists(copy) && scene_.object(copy).active ? std::optional(copy) : std::nullopt;
}

std::span<const NodeId> Roster::nodes(const Selection& selection, std::size_t most) {
  const Uncounted uncounted;
  selected_.clear();
  if (selection.copy) {
    if (const auto copy = newest(selection); copy && most > 0) selected_.push_back(*copy);
    return selected_;
  }
  for (NodeIndex index = group(selection).oldest; index != kNoNode && selected_.size() < most;
       index = members_[index].newer) {
    // One that is on its way out is no longer the script's to choose.
    if (!scene_.object(members_[index].id).removalQueued) selected_.push_back(members_[index].id);
  }
  return selected_;
}

void Roster::forgetEvents() {
  for (Group& each : groups_) each.events = {};
}

void Roster::onActivate(NodeId node) {
  const NodeLabel& label = labelOf(node);
  if (label.name.empty()) return;
  if (node.index >= members_.size()) {
    const Uncounted uncounted;
    members_.resize(scene_.capacity());
  }
  Group& named = groups_[label.group];
  members_[node.index] = {node, named.newest, kNoNode};
  (named.newest == kNoNode ? named.oldest : members_[named.newest].newer) = node.index;
  named.newest = node.index;
  named.firstTag = label.firstTag;
  byTag_[scene_.node(node).tag] = node;
  ++named.count;
  ++named.events.activations;
  if (label.unsubscribe != Unsubscribe::Never) ++named.events.handlers;
}

void Roster::onDeactivate(NodeId node) {
  const NodeLabel& label = labelOf(node);
  if (label.name.empty()) return;
  Group& named = groups_[label.group];
  const Member& member = members_[node.index];
  (member.older == kNoNode ? named.oldest : members_[member.older].newer) = member.newer;
  (member.newer == kNoNode ? named.newest : members_[member.newer].older) = member.older;
  --named.count;
  ++named.events.deactivations;
  if (label.unsubscribe == Unsubscribe::Deactivate) --named.events.handlers;
}

void Roster::onDestroy(NodeId node) {
  const NodeLabel& label = labelOf(node);
  Events& events = groups_[label.group].events;
  ++events.destroys;
  if (label.unsubscribe == Unsubscribe::Destroy && events.handlers > 0) --events.handlers;
}

void Roster::onLentBeforeRemoval(NodeId node) {
  const Uncounted uncounted;
  groups_[labelOf(node).group].lent.push_back(node);
  log_.noteAbout(scene_.node(node).tag, "lent-before-removal");
}

}  // namespace framegate

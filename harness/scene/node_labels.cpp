#include "harness/scene/node_labels.hpp"

#include <typeinfo>

#include "engine/core/error.hpp"
#include "engine/core/parse_number.hpp"
#include "engine/core/spelling.hpp"

namespace framegate {

std::uint32_t NodeLabels::add(NodeLabel label) {
  const auto index = static_cast<std::uint32_t>(labels_.size());
  if (label.name == kAppName) fail("the name \"{}\" is taken: it means the application", kAppName);
  if (label.name.contains('#')) fail("a name cannot hold \"#\", which numbers copies");
  label.group = label.name.empty() ? index : byName_.emplace(label.name, index).first->second;
  if (label.group != index) {
    const NodeLabel& first = labels_[label.group];
    const Content* own = label.content.get();
    const Content* other = first.content.get();
    if (label.group == 0 || first.look != label.look || (own && typeid(*own) != typeid(*other))) {
      fail("the name \"{}\" is taken by another kind of node, at {}", label.name, first.place);
    }
  }
  label.firstTag = static_cast<NodeTag>(labelOfTag_.size());
  labelOfTag_.resize(labelOfTag_.size() + label.copies, index);
  labels_.push_back(std::move(label));
  return index;
}

std::string NodeLabels::describe(NodeTag tag) const {
  const NodeLabel& label = labels_[labelOfTag_.at(tag)];
  const std::string copy = label.copies > 1 ? fmt::format("#{}", tag - label.firstTag) : "";
  if (label.name.empty() || label.name == label.place) return label.place + copy;
  return fmt::format("{}{} ({})", label.name, copy, label.place);
}

Selection NodeLabels::select(std::string_view name) const {
  const std::string_view base = name.substr(0, name.find('#'));
  const auto found = byName_.find(base);
  if (found == byName_.end()) fail("no node is named \"{}\"{}", base, didYouMean(base, keysOf(byName_)));
  if (base.size() == name.size()) return {found->second};

  const std::uint32_t copies = labels_[found->second].copies;
  const auto copy = parseNumber<std::uint32_t>(name.substr(base.size() + 1));
  if (!copy || *copy >= copies) {
    fail("\"{}\" names no copy: those of \"{}\" are numbered from 0 to {}", name, base, copies - 1);
  }
  return {found->second, copy};
}

}  // namespace framegate

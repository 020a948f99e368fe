#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/json.hpp"
#include "engine/scene/content.hpp"

namespace framegate {

/// Names that stand for the main camera and for the application.
inline constexpr std::string_view kCameraName = "camera";
inline constexpr std::string_view kAppName = "app";

/// The event on which a node drops the handler that it adds on each activation.
enum class Unsubscribe { Never, Deactivate, Destroy };

/// A node as it is written in the file. Each of its copies has a tag, counting up from `firstTag`.
struct NodeLabel {
  std::string place;  ///< "world[3]".
  std::string name;   ///< Empty if it has none.
  std::string_view type;
  Look look = Look::Container;
  std::optional<JsonValue> source;
  std::shared_ptr<const Content> content;  ///< The first copy's.
  Unsubscribe unsubscribe = Unsubscribe::Never;
  std::uint32_t group = 0;  ///< The first label of this name.
  NodeTag firstTag = 0;
  std::uint32_t copies = 1;

  std::span<const std::string_view> contentProperties() const {
    return content ? content->properties() : std::span<const std::string_view>();
  }
};

/// The nodes that a name means: all that bear it, or one copy of a repeat.
struct Selection {
  std::uint32_t group = 0;
  std::optional<std::uint32_t> copy;
};

/// Leads from tags and names back to the file.
class NodeLabels {
 public:
  /// Gives the label its tags and returns its index. Throws Error if nodes of another kind have its name.
  std::uint32_t add(NodeLabel label);

  NodeLabel& operator[](std::uint32_t index) { return labels_[index]; }
  const NodeLabel& operator[](std::uint32_t index) const { return labels_[index]; }
  std::size_t size() const { return labels_.size(); }
  std::size_t tagCount() const { return labelOfTag_.size(); }
  std::uint32_t indexOf(NodeTag tag) const { return labelOfTag_[tag]; }
  const NodeLabel& labelOf(NodeTag tag) const { return labels_[indexOf(tag)]; }

  /// "world[3]", "world[3]#17" for a copy, or "hero (world[3])".
  std::string describe(NodeTag tag) const;
  /// Reads "hero" or "crowd#17". Throws Error with the nearest right name.
  Selection select(std::string_view name) const;

 private:
  std::vector<NodeLabel> labels_;
  std::vector<std::uint32_t> labelOfTag_;
  std::map<std::string, std::uint32_t, std::less<>> byName_;
};

}  // namespace framegate

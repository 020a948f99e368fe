#pragma once

#include <vector>

#include "engine/core/random.hpp"
#include "engine/scene/node_property.hpp"
#include "harness/scene/extension.hpp"

namespace framegate {

/// The values that a file gives one property: a single one, or one for each copy, spawn or call.
class Assignment {
 public:
  /// For one of Node's own properties.
  Assignment(const NodeProperty& property, const JsonValue& value, SceneReading& reading);
  /// For a property of a node's content, tried on a copy of `prototype`.
  Assignment(std::string_view property, const Content& prototype, const JsonValue& value);

  std::string_view name() const { return name_; }
  /// Null for a property of the content.
  const NodeProperty* property() const { return property_; }
  bool varies() const { return mode_ != Mode::Constant; }

  /// The value for the `index`th use. It does not allocate.
  Field field(std::size_t index, Random& random) const;
  void applyTo(Node& node, std::size_t index, Random& random) const {
    property_->set(node, field(index, random));
  }
  void applyTo(Content& content, std::size_t index, Random& random) const;

 private:
  enum class Mode { Constant, Cycle, Pick, Random, Step };

  /// Sets the mode, and returns the values to read: the list, or the two ends.
  std::vector<JsonValue> readMode(const JsonValue& value);
  std::size_t itemFor(std::size_t index, std::size_t count, Random& random) const;
  double numberFor(double first, double second, std::size_t index, Random& random) const;

  std::string_view name_;
  const NodeProperty* property_ = nullptr;
  Mode mode_ = Mode::Constant;
  std::size_t each_ = 1;
  bool whole_ = false;
  bool even_ = false;  ///< A scale written as single numbers keeps its proportions.
  std::vector<Field> fields_;
  std::vector<PropertyValue> values_;
};

}  // namespace framegate

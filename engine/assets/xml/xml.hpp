#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/files.hpp"

namespace pugi {
struct xml_node_struct;
}

namespace framegate {

/// A checked view of an element of an XmlDocument, which must outlive it. Each getter returns what was asked
/// for or throws an Error that names the file, the line and the cause.
class XmlElement {
 public:
  struct Source;
  static constexpr double kLargest = std::numeric_limits<double>::max();
  static constexpr int kLeastInt = std::numeric_limits<int>::min();
  static constexpr int kMostInt = std::numeric_limits<int>::max();

  XmlElement(const Source& source, pugi::xml_node_struct* node) : source_(&source), node_(node) {}

  std::string_view name() const;
  /// The character data directly inside, up to the first child element.
  std::string_view text() const;

  /// All child elements, or those of one name.
  std::vector<XmlElement> children(std::string_view name = {}) const;
  std::optional<XmlElement> findChild(std::string_view name) const;

  /// Attributes that must be there.
  std::string_view string(std::string_view attribute) const;
  double number(std::string_view attribute, double lowest = -kLargest, double highest = kLargest) const;
  int integer(std::string_view attribute, int lowest = kLeastInt, int highest = kMostInt) const;
  /// Relative to the document.
  Path path(std::string_view attribute) const;

  /// Optional attributes. A boolean is 0, 1, false or true.
  std::optional<std::string_view> find(std::string_view attribute) const;
  bool booleanOr(std::string_view attribute, bool absent) const;

  const Path& file() const;
  /// Such as `line 12, <layer>`. It counts lines, so keep it for messages.
  std::string place() const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  const Source* source_;
  pugi::xml_node_struct* node_;
};

/// Parsed XML in UTF-8, or in Latin-1 if it says so. Entities that a document declares are not expanded.
/// Copies share the content.
class XmlDocument {
 public:
  static XmlDocument parse(std::string text, const Path& file);

  XmlElement root() const;

 private:
  explicit XmlDocument(std::shared_ptr<const XmlElement::Source> source) : source_(std::move(source)) {}

  std::shared_ptr<const XmlElement::Source> source_;
};

/// Whether the first character that is not white space opens a tag.
bool looksLikeXml(std::string_view text);

}  // namespace framegate

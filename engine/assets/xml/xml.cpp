#include "engine/assets/xml/xml.hpp"

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "engine/core/error.hpp"
#include "engine/core/parse_number.hpp"

namespace framegate {

struct XmlElement::Source {
  std::string text;  ///< As it was read, for counting lines.
  Path file;
  pugi::xml_document document;

  std::ptrdiff_t lineAt(std::ptrdiff_t offset) const {
    const auto end = text.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text));
    return 1 + std::count(text.begin(), end, '\n');
  }
};

namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";
constexpr std::size_t kMostQuoted = 60;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);
}

[[noreturn]] void refuse(const XmlElement& element, std::string_view attribute, std::string_view expected) {
  element.fail(fmt::format("{}: expected {}, found \"{}\"", attribute, expected,
                           element.string(attribute).substr(0, kMostQuoted)));
}

}  // namespace

std::string_view XmlElement::name() const {
  return pugi::xml_node(node_).name();
}

std::string_view XmlElement::text() const {
  return pugi::xml_node(node_).child_value();
}

std::vector<XmlElement> XmlElement::children(std::string_view name) const {
  std::vector<XmlElement> found;
  for (const pugi::xml_node node : pugi::xml_node(node_).children()) {
    if (node.type() == pugi::node_element && (name.empty() || name == node.name())) {
      found.emplace_back(*source_, node.internal_object());
    }
  }
  return found;
}

std::optional<XmlElement> XmlElement::findChild(std::string_view name) const {
  for (const pugi::xml_node node : pugi::xml_node(node_).children()) {
    if (name == node.name()) return XmlElement(*source_, node.internal_object());
  }
  return std::nullopt;
}

std::optional<std::string_view> XmlElement::find(std::string_view attribute) const {
  for (const pugi::xml_attribute candidate : pugi::xml_node(node_).attributes()) {
    if (attribute == candidate.name()) return candidate.value();
  }
  return std::nullopt;
}

std::string_view XmlElement::string(std::string_view attribute) const {
  const auto found = find(attribute);
  if (!found) fail(fmt::format("the attribute \"{}\" is missing", attribute));
  return *found;
}

double XmlElement::number(std::string_view attribute, double lowest, double highest) const {
  const auto value = parseNumber<double>(trimmed(string(attribute)));
  if (!value || !std::isfinite(*value)) refuse(*this, attribute, "a number");
  if (*value < lowest) fail(fmt::format("{}: {} is below the limit of {}", attribute, *value, lowest));
  if (*value > highest) fail(fmt::format("{}: {} is past the limit of {}", attribute, *value, highest));
  return *value;
}

int XmlElement::integer(std::string_view attribute, int lowest, int highest) const {
  const double value = number(attribute, lowest, highest);
  if (value != std::trunc(value)) refuse(*this, attribute, "a whole number");
  return static_cast<int>(value);
}

Path XmlElement::path(std::string_view attribute) const {
  if (string(attribute).empty()) refuse(*this, attribute, "a path");
  return resolveBeside(file(), string(attribute));
}

bool XmlElement::booleanOr(std::string_view attribute, bool absent) const {
  const auto value = find(attribute);
  if (!value) return absent;
  if (value == "1" || value == "true") return true;
  if (value == "0" || value == "false") return false;
  refuse(*this, attribute, "0 or 1");
}

const Path& XmlElement::file() const {
  return source_->file;
}

std::string XmlElement::place() const {
  return fmt::format("line {}, <{}>", source_->lineAt(pugi::xml_node(node_).offset_debug()), name());
}

void XmlElement::fail(std::string_view cause) const {
  framegate::fail("{}: {}: {}", file().string(), place(), cause);
}

XmlDocument XmlDocument::parse(std::string text, const Path& file) {
  auto source = std::make_shared<XmlElement::Source>();
  source->text = std::move(text);
  source->file = file;
  const pugi::xml_parse_result result =
      source->document.load_buffer(source->text.data(), source->text.size());
  if (!result) {
    const auto stoppedAt = static_cast<std::size_t>(result.offset);
    const bool endsEarly = source->text.find('>', stoppedAt + 1) == std::string::npos;
    fail("{}: line {}: not valid XML: {}{}", file.string(), source->lineAt(result.offset),
         result.description(), endsEarly ? " (the file ends early: is it truncated?)" : "");
  }
  return XmlDocument(std::move(source));
}

XmlElement XmlDocument::root() const {
  return {*source_, source_->document.document_element().internal_object()};
}

bool looksLikeXml(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhiteSpace);
  return first != std::string_view::npos && text[first] == '<';
}

}  // namespace framegate

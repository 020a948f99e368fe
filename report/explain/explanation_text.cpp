#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "engine/core/json.hpp"
#include "report/explain/explanation.hpp"
#include "report/explain/overdraw.hpp"
#include "report/model/wording.hpp"

namespace framegate {
namespace {

/// "20 items from world[0]: 3 images", or the call where the nodes are unknown.
std::string contentOf(const JsonValue& draw) {
  const std::vector<JsonValue> items = draw.itemsOf("items");
  if (items.empty()) return draw.stringOr("call");
  std::set<std::string> images;
  for (const JsonValue& item : items) images.insert(item.stringOr("image"));
  images.erase("");

  std::string text = items.front().stringOr("name");
  if (items.size() > 1) text = fmt::format("{} items from {}", items.size(), text);
  if (images.empty()) return text;
  return fmt::format("{}: {}", text, images.size() == 1 ? *images.begin() : counted(images.size(), "image"));
}

/// The reason of a draw is why the batch before it ended.
std::string endOf(std::span<const JsonValue> draws, std::size_t index) {
  if (index + 1 == draws.size()) return "the frame's end";
  const std::string reason = draws[index + 1].stringOr("reason");
  std::string change = draws[index + 1].stringOr("change");
  if (change.empty() && reason == nameOf(BreakReason::None)) change = "the next could have joined it";
  return change.empty() ? reason : fmt::format("{}: {}", reason, change);
}

std::string drawTable(std::span<const JsonValue> draws, std::span<const JsonValue> surfaces,
                      std::size_t most) {
  const std::size_t listed = std::min(draws.size(), most);
  std::vector<std::string> contents;
  std::size_t width = std::string_view("content").size();
  for (const JsonValue& draw : draws.first(listed)) {
    const JsonValue& surface = surfaces[static_cast<std::size_t>(draw.at("surface").integer())];
    const std::string into = surface.at("offscreen").boolean() ? " into " + surface.stringOr("name") : "";
    width = std::max(width, contents.emplace_back(printable(contentOf(draw) + into)).size());
  }

  constexpr std::string_view kRow = "{:>6}  {:>8}  {:>9}  {:<{}}  {}\n";
  std::string text = fmt::format(kRow, "draw", "vertices", "pixels", "content", width, "ended by");
  for (std::size_t index = 0; index < listed; ++index) {
    const JsonValue& draw = draws[index];
    text += fmt::format(kRow, index + 1, draw.at("vertices").number(), draw.at("changedPixels").number(),
                        contents[index], width, printable(endOf(draws, index)));
  }
  if (listed < draws.size())
    text += fmt::format("        and {} more; --all lists them\n", draws.size() - listed);
  return text;
}

std::string reasonsLine(std::span<const JsonValue> draws) {
  ByName<int> counts;
  for (const JsonValue& draw : draws.subspan(1)) ++counts[draw.stringOr("reason")];
  std::vector<std::pair<std::string, int>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.second > b.second; });
  std::string list;
  for (const auto& [reason, count] : ranked)
    list += fmt::format("{}{} x {}", list.empty() ? "" : ", ", count, reason);
  return list.empty() ? "" : fmt::format("breaks: {}\n", list);
}

std::string overdrawLine(const JsonValue& surface) {
  const JsonValue overdraw = surface.at("overdraw");
  constexpr std::array<std::string_view, kOverdrawBasisNames.size()> kHedges{"", "at most ", "at least "};
  const auto basis = overdraw.at("basis").choice<std::size_t>("basis", kOverdrawBasisNames);
  return fmt::format("overdraw: {}{} layers a pixel, and {} at the deepest\n", kHedges[basis],
                     figureText(overdraw.at("mean").number()), overdraw.at("most").number());
}

std::string adviceLines(const JsonValue& detail, std::size_t draws) {
  std::string text;
  for (const JsonValue& advice : detail.itemsOf("advice")) {
    const auto after = static_cast<std::size_t>(advice.at("drawsAfter").integer());
    text += fmt::format("\n{}: {} -> {}\n  {}\n", advice.stringOr("action"), draws, counted(after, "draw"),
                        advice.stringOr("effect"));
  }
  return text.empty() && draws > 1 ? "\nNo regrouping or atlas would save a draw.\n" : text;
}

}  // namespace

std::string explanationText(const Explanation& explanation, std::size_t mostDraws) {
  const JsonDocument document = JsonDocument::parse(explanation.detail, explanation.name);
  const JsonValue detail = document.root();
  const std::vector<JsonValue> draws = detail.itemsOf("draws");
  const std::vector<JsonValue> surfaces = detail.itemsOf("surfaces");

  std::string text = fmt::format("{}, frame {} on {}: {}\n", printable(explanation.name), explanation.frame,
                                 printable(explanation.target), counted(draws.size(), "draw"));
  if (draws.empty()) return text + "A scene draws only when something has changed. Try --frame 1.\n";
  text += '\n' + drawTable(draws, surfaces, mostDraws) + '\n' + reasonsLine(draws);
  for (const JsonValue& surface : surfaces) {
    if (!surface.at("offscreen").boolean()) text += overdrawLine(surface);
  }
  return text + adviceLines(detail, draws.size());
}

}  // namespace framegate

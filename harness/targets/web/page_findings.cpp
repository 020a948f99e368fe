#include "harness/targets/web/page_findings.hpp"

#include <nlohmann/json.hpp>

namespace framegate {
namespace {

constexpr int kFirstErrorStatus = 400;

Json findingsOf(Tab& tab) {
  return tab.evaluate("framegateProbe.findings()");
}

std::string listWords(std::string_view heading, const std::set<std::string>& names) {
  constexpr std::size_t kMostNamed = 3;
  std::string words;
  std::size_t count = 0;
  for (const std::string& name : names) {
    if (count == kMostNamed) return fmt::format("{} and {} more", words, names.size() - count);
    words += count++ == 0 ? fmt::format("; {}: {}", heading, name) : ", " + name;
  }
  return words;
}

}  // namespace

void storeFindings(Tab& tab, Recording& recording) {
  const Json findings = findingsOf(tab);
  recording.renderer = findings["renderer"];
  for (const std::string& load : findings["endlessLoads"].get<std::set<std::string>>()) {
    recording.observations.push_back(
        {.kind = "endless-load", .subject = tab.traffic().site().describe(load)});
  }
}

void storeRefusals(const Traffic& traffic, Recording& recording) {
  recording.facts["blockedRequests"] = static_cast<double>(traffic.blocked().size());
  for (const std::string& url : traffic.blocked())
    recording.observations.push_back({.kind = "blocked-request", .subject = url});
  for (const std::string& file : traffic.missing())
    recording.observations.push_back({.kind = "missing-file", .subject = file});
}

std::string refusalWords(const Traffic& traffic) {
  return listWords("blocked", traffic.blocked()) + listWords("not in the page's folder", traffic.missing());
}

std::string otherDrawingWords(Tab& tab) {
  const Json findings = findingsOf(tab);
  if (findings["inWorker"] == true)
    return "the page draws in a worker, and only WebGL on the main thread can be measured";
  if (findings["canvas2d"] == true) return "the page draws with Canvas 2D, and only WebGL can be measured";
  if (findings["webGpu"] == true && findings["renderer"] == "")
    return "the page asks for WebGPU, and only WebGL can be measured";
  return {};
}

std::string noDrawsMessage(Tab& tab, const std::string& span, double drawsWhileLoading) {
  if (std::string other = otherDrawingWords(tab); !other.empty()) return other;
  std::string message = fmt::format("the page drew nothing in {}: ", span);
  const Json findings = findingsOf(tab);
  if (findings["status"] >= kFirstErrorStatus) {
    message += fmt::format("its server answered with status {}", findings["status"].get<int>());
  } else if (findings["renderer"] == "") {
    message += "it has no WebGL context";
    if (findings["foreignFrame"] == true) message += ", and a frame of another origin cannot be measured";
  } else if (drawsWhileLoading > 0) {
    message += fmt::format("it made {} draws while loading, which is not a frame, and none since",
                           drawsWhileLoading);
  } else {
    message += "it has a WebGL context but made no draw call";
  }
  const std::string& complaint = tab.errors().lastComplaint();
  return complaint.empty() ? message : fmt::format("{}; its console says: {}", message, complaint);
}

}  // namespace framegate

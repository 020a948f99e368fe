#include "harness/targets/web/page_errors.hpp"

#include <nlohmann/json.hpp>

#include "engine/core/error.hpp"

namespace framegate {
namespace {

constexpr std::size_t kLongestMessage = 500;

/// A thrown or logged value in words, without its stack.
std::string wordsOf(const Json& remote) {
  const Json& value = remote.contains("description") ? remote["description"] : remote.value("value", Json());
  std::string words = value.is_string() ? value.get<std::string>() : toJsonText(value);
  if (remote.value("subtype", "") != "error") {
    // Such as {code: 404} or an Event, whose description is only the name of its class.
    for (const Json& property : remote.value(Json::json_pointer("/preview/properties"), Json::array()))
      words += fmt::format(", {}: {}", property.value("name", ""), property.value("value", ""));
  }
  return words.substr(0, std::min(words.find("\n    at "), kLongestMessage));
}

}  // namespace

std::string describeException(const Json& details, const Site& site) {
  const std::string words =
      details.contains("exception") ? wordsOf(details["exception"]) : details.value("text", "");
  Json places = details.value(Json::json_pointer("/stackTrace/callFrames"), Json::array());
  places.push_back(details);
  for (const Json& place : places) {
    const std::string url = place.value("url", "");
    if (url.empty() || url == kProbeScriptName) continue;
    return fmt::format("{} ({}:{})", words, site.describe(url), place.value("lineNumber", 0) + 1);
  }
  return words;
}

void PageErrors::handle(std::string_view event, const Json& params, const std::string& session,
                        const Site& site) {
  if (event == "Runtime.exceptionThrown") {
    const Json& details = params["exceptionDetails"];
    uncaught_.push_back({session, details["exceptionId"], describeException(details, site)});
  } else if (event == "Runtime.exceptionRevoked") {  // A rejection that was handled late.
    std::erase_if(uncaught_, [&](const Uncaught& error) {
      return error.session == session && error.id == params["exceptionId"];
    });
  } else if (event == "Runtime.consoleAPICalled" &&
             (params["type"] == "error" || params["type"] == "warning")) {
    if (!params["args"].empty()) lastComplaint_ = wordsOf(params["args"][0]);
  }
}

std::optional<std::string> PageErrors::firstUncaught() const {
  if (uncaught_.empty()) return std::nullopt;
  return uncaught_.front().words;
}

}  // namespace framegate

#include "harness/targets/web/traffic.hpp"

#include <nlohmann/json.hpp>

#include "engine/core/base64.hpp"

namespace framegate {
namespace {

/// ENDLESS_MS in page/load_queue.js is the same.
constexpr double kEndlessSeconds = 15;
constexpr int kFound = 200;
constexpr int kNotFound = 404;

/// The probe's script follows the rest. Streams never end, nor does a fetch whose body is not read.
bool isWorthWaitingFor(const Json& params) {
  static const std::set<std::string> kTypes{"Document", "Script", "Stylesheet", "Image", "Font", "Other"};
  const std::string url = params["request"].value("url", "");
  return kTypes.contains(params.value("type", "")) && (url.starts_with("http") || url.starts_with("blob:"));
}

void list(std::set<std::string>& names, std::string name) {
  if (names.size() < Traffic::kMostListed) names.insert(std::move(name));
}

}  // namespace

void Traffic::handle(Connection& connection, std::string_view event, const Json& params) {
  if (event == "Fetch.requestPaused") {
    answer(connection, params);
  } else if (event == "Network.requestWillBeSent") {
    if (isWorthWaitingFor(params)) underWay_[params["requestId"]] = deadlineAfter(kEndlessSeconds);
    ++activity_;
    // The page's own process refuses these.
    if (const std::string url = params["request"].value("url", ""); url.starts_with("file:"))
      noteBlocked(url);
  } else if (event == "Network.loadingFinished" || event == "Network.loadingFailed") {
    activity_ += static_cast<int>(underWay_.erase(params["requestId"]));
  } else if (event == "Network.webSocketCreated" || event == "Network.webTransportCreated") {
    // These are not paused like other requests. The browser's resolver rules stop them.
    const std::string url = params["url"];
    if (!site_.reachable.contains(endpointOf(url).value_or(""))) noteBlocked(url);
  }
}

void Traffic::answer(Connection& connection, const Json& params) {
  using Kind = Site::Answer::Kind;
  const std::string url = params["request"]["url"];
  const Site::Answer answer = site_.answer(url);
  const bool isBrowsersOwn = url == std::string(kSiteOrigin) + "/favicon.ico";
  Json reply{{"requestId", params["requestId"]}};
  if (answer.kind == Kind::Passed) {
    connection.post("Fetch.continueRequest", std::move(reply));
  } else if (answer.kind == Kind::Blocked) {
    if (!isBrowsersOwn) noteBlocked(url);
    reply["errorReason"] = "BlockedByClient";
    connection.post("Fetch.failRequest", std::move(reply));
  } else {
    if (answer.kind == Kind::Missing && !isBrowsersOwn) list(missing_, site_.describe(url));
    reply["responseCode"] = answer.kind == Kind::Served ? kFound : kNotFound;
    reply["responseHeaders"] = {
        {{"name", "Content-Type"},
         {"value", answer.kind == Kind::Served ? answer.contentType : "text/plain"}},
        {{"name", "Content-Length"}, {"value", std::to_string(answer.body.size())}},
        {{"name", "Cache-Control"}, {"value", answer.cached ? "max-age=86400" : "no-store"}}};
    reply["body"] = encodeBase64(answer.body);
    connection.post("Fetch.fulfillRequest", std::move(reply));
  }
}

void Traffic::waitUntilIdle(Connection& connection) {
  while (!underWay_.empty()) {
    const auto oldest = *underWay_.begin();
    connection.waitUntil([&] { return !underWay_.contains(oldest.first); }, oldest.second);
    underWay_.erase(oldest.first);
  }
}

void Traffic::noteBlocked(std::string_view url) {
  list(blocked_, site_.describe(url));
}

}  // namespace framegate

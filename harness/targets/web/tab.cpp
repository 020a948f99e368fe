#include "harness/targets/web/tab.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/codec/image_file.hpp"
#include "engine/core/base64.hpp"

namespace framegate {
namespace embedded {
extern const std::string_view probeScript;
}

namespace {

constexpr std::size_t kLongestMessage = 500;
/// A page that starts a request whenever one ends gets so many between two frames.
constexpr int kMostRounds = 1000;
constexpr int kMostRedirections = 10;

std::string probeSource(bool wantsSites) {
  return fmt::format("{}({});\n//# sourceURL={}", embedded::probeScript, wantsSites, kProbeScriptName);
}

/// A thrown or logged value in words, without its stack.
std::string wordsOf(const Json& remote) {
  const Json& value = remote.contains("description") ? remote["description"] : remote.value("value", Json());
  const std::string words = value.is_string() ? value.get<std::string>() : toJsonText(value);
  return words.substr(0, std::min(words.find("\n    at "), kLongestMessage));
}

}  // namespace

Image decodePicture(std::string_view text) {
  return decodeImage(decodeBase64(text.substr(text.find(',') + 1)).value_or(""), "the browser's picture");
}

Tab::Tab(Connection& connection) : connection_(connection) {
  context_ = connection.call("Target.createBrowserContext", {})["browserContextId"];
  connection.post("Browser.setDownloadBehavior", {{"behavior", "deny"}, {"browserContextId", context_}});
  const Json target =
      connection.call("Target.createTarget", {{"url", "about:blank"}, {"browserContextId", context_}});
  session_ = connection.call("Target.attachToTarget",
                             {{"targetId", target["targetId"]}, {"flatten", true}})["sessionId"];
  watchSession(session_);
  connection.post("Page.enable", {}, session_);
  connection.post("Inspector.enable", {}, session_);
  connection.post("Emulation.setFocusEmulationEnabled", {{"enabled", true}}, session_);
  connection.listen(
      [this](auto event, const Json& params, const auto& session) { handle(event, params, session); });
}

Tab::~Tab() {
  connection_.listen({});
  try {
    connection_.post("Target.disposeBrowserContext", {{"browserContextId", context_}});
  } catch (const BrowserLost&) {
    // The page has gone with it.
  }
}

void Tab::watchSession(const std::string& session) {
  connection_.post("Runtime.enable", {}, session);
  connection_.post("Runtime.addBinding", {{"name", "framegateTell"}}, session);
  connection_.post("Network.enable", {{"maxTotalBufferSize", 0}, {"maxResourceBufferSize", 0}}, session);
  connection_.post("Target.setAutoAttach",
                   {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}}, session);
}

void Tab::open(Site site, const std::string& url, Viewport viewport, bool wantsSites) {
  traffic_ = Traffic(std::move(site));
  documents_ = openedDocument_ = 0;
  loaded_ = false;
  setViewport(viewport);
  if (!scriptId_.empty()) call("Page.removeScriptToEvaluateOnNewDocument", {{"identifier", scriptId_}});
  scriptId_ =
      call("Page.addScriptToEvaluateOnNewDocument", {{"source", probeSource(wantsSites)}})["identifier"];
  connection_.post("Animation.setPlaybackRate", {{"playbackRate", 0}}, session_);
  if (const Json outcome = call("Page.navigate", {{"url", url}}); outcome.contains("errorText")) {
    fail("cannot load {}: {}", traffic_.site().describe(url), outcome["errorText"].get<std::string>());
  }
  // A page may send the browser on to another while it loads.
  do {
    connection_.waitUntil([this] { return loaded_; });
    openedDocument_ = documents_;
    try {
      settle();
    } catch (const BrowserLost&) {
      throw;
    } catch (const Error&) {
      if (hasUncaughtError() || documents_ > kMostRedirections) throw;
      connection_.waitUntil([this] { return documents_ != openedDocument_; }, deadlineAfter(1));
      if (documents_ == openedDocument_) throw;
    }
  } while (documents_ != openedDocument_);
}

void Tab::setViewport(Viewport viewport) {
  viewport_ = viewport;
  const auto width = static_cast<int>(std::ceil(viewport.width));
  const auto height = static_cast<int>(std::ceil(viewport.height));
  call("Emulation.setDeviceMetricsOverride", {{"width", width},
                                              {"height", height},
                                              {"screenWidth", width},
                                              {"screenHeight", height},
                                              {"deviceScaleFactor", viewport.pixelRatio},
                                              {"mobile", false}});
}

void Tab::resize(Viewport viewport) {
  setViewport(viewport);
  evaluate("framegateProbe.rendering()");
}

void Tab::settle() {
  for (int round = 0, activity = -1; activity != traffic_.activity() && round < kMostRounds; ++round) {
    traffic_.waitUntilIdle(connection_);
    activity = traffic_.activity();
    evaluate("framegateProbe.settle()");
  }
  if (hasUncaughtError()) fail("uncaught error in the page: {}", uncaught_.begin()->second);
}

Json Tab::evaluate(const std::string& expression) {
  Json outcome =
      call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  if (documents_ != openedDocument_) fail("the page went to {} in mid-run", traffic_.site().describe(url_));
  if (outcome.contains("exceptionDetails")) throw Error(describeException(outcome["exceptionDetails"]));
  return std::move(outcome["result"]["value"]);
}

Json Tab::call(std::string_view method, Json params) {
  return connection_.call(method, std::move(params), session_);
}

Image Tab::screenshot() {
  traffic_.waitUntilIdle(connection_);
  return decodePicture(
      call("Page.captureScreenshot", {{"optimizeForSpeed", true}})["data"].get<std::string>());
}

bool Tab::readTrace(const std::function<void(const Json& event)>& onEvent) {
  onTraceEvent_ = onEvent;
  traceIsWhole_.reset();
  call("Tracing.end", {});
  connection_.waitUntil([this] { return traceIsWhole_.has_value(); });
  return *traceIsWhole_;
}

void Tab::handle(std::string_view event, const Json& params, const std::string& session) {
  if (event.starts_with("Fetch.") || event.starts_with("Network.")) {
    traffic_.handle(connection_, event, params);
  } else if (event.starts_with("Runtime.")) {
    handleRuntime(event, params);
  } else if (event == "Target.attachedToTarget" && params["sessionId"] != session_) {
    adopt(params);
  } else if (event == "Debugger.paused") {
    connection_.post("Runtime.evaluate", {{"expression", probeSource(false)}, {"disableBreaks", true}},
                     session);
    connection_.post("Debugger.disable", {}, session);
  } else if (event == "Tracing.dataCollected" && session == session_) {
    for (const Json& traced : params["value"]) onTraceEvent_(traced);
  } else if (event == "Tracing.tracingComplete" && session == session_) {
    traceIsWhole_ = !params.value("dataLossOccurred", false);
  } else if (session != session_) {
    return;
  } else if (event == "Page.frameNavigated" && !params["frame"].contains("parentId")) {
    url_ = params["frame"].value("unreachableUrl", params["frame"].value("url", ""));
    if (++documents_ == 1) {  // What came before was said by the last run's page.
      uncaught_.clear();
      lastComplaint_.clear();
    }
    loaded_ = false;
    traffic_.forgetRequests();
  } else if (event == "Page.loadEventFired") {
    loaded_ = documents_ > 0;
  } else if (event == "Page.javascriptDialogOpening") {
    connection_.post("Page.handleJavaScriptDialog", {{"accept", true}}, session_);
  } else if (event == "Inspector.targetCrashed") {
    fail("the page crashed, perhaps for lack of memory");
  }
}

void Tab::handleRuntime(std::string_view event, const Json& params) {
  if (event == "Runtime.exceptionThrown") {
    const Json& details = params["exceptionDetails"];
    uncaught_.try_emplace(details["exceptionId"], describeException(details));
  } else if (event == "Runtime.exceptionRevoked") {
    uncaught_.erase(params["exceptionId"].get<int>());  // A rejection that was handled late.
  } else if (event == "Runtime.consoleAPICalled" &&
             (params["type"] == "error" || params["type"] == "warning")) {
    if (!params["args"].empty()) lastComplaint_ = wordsOf(params["args"][0]);
  } else if (event == "Runtime.bindingCalled") {
    std::string message = params["payload"];
    if (message.starts_with("data:")) {
      pictures_.push_back(std::move(message));
    } else {
      traffic_.noteBlocked(message);
    }
  }
}

/// A worker, or a frame of another origin, which waits here before its first line.
void Tab::adopt(const Json& attachment) {
  const std::string session = attachment["sessionId"];
  watchSession(session);
  if (attachment["targetInfo"]["type"] == "worker") {
    // It has few of its built-ins yet. It is stopped again when it has them all.
    connection_.post("Debugger.enable", {}, session);
    connection_.post("Debugger.setInstrumentationBreakpoint", {{"instrumentation", "beforeScriptExecution"}},
                     session);
  }
  connection_.post("Runtime.runIfWaitingForDebugger", {}, session);
}

std::string Tab::describeException(const Json& details) const {
  const std::string words =
      details.contains("exception") ? wordsOf(details["exception"]) : details.value("text", "");
  Json places = details.value(Json::json_pointer("/stackTrace/callFrames"), Json::array());
  places.push_back(details);
  for (const Json& place : places) {
    const std::string url = place.value("url", "");
    if (url.empty() || url == kProbeScriptName) continue;
    return fmt::format("{} ({}:{})", words, traffic_.site().describe(url), place.value("lineNumber", 0) + 1);
  }
  return words;
}

}  // namespace framegate

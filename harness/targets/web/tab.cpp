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

/// A page that starts a request whenever one ends gets so many between two frames.
constexpr int kMostRounds = 1000;
constexpr int kMostRedirections = 10;

std::string probeSource(bool wantsSites) {
  return fmt::format("{}({});\n//# sourceURL={}", embedded::probeScript, wantsSites, kProbeScriptName);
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
      if (errors_.firstUncaught() || documents_ > kMostRedirections) throw;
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
  if (const auto uncaught = errors_.firstUncaught()) fail("uncaught error in the page: {}", *uncaught);
}

Json Tab::evaluate(const std::string& expression) {
  Json outcome =
      call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  if (documents_ != openedDocument_) fail("the page went to {} in mid-run", traffic_.site().describe(url_));
  if (outcome.contains("exceptionDetails"))
    throw Error(describeException(outcome["exceptionDetails"], traffic_.site()));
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
  } else if (event == "Runtime.bindingCalled") {
    hearProbe(params["payload"]);
  } else if (event.starts_with("Runtime.")) {
    errors_.handle(event, params, session, traffic_.site());
  } else if (event == "Target.attachedToTarget" && params["sessionId"] != session_) {
    adopt(params);
  } else if (event == "Debugger.paused") {
    connection_.post("Runtime.evaluate", {{"expression", probeSource(false)}, {"disableBreaks", true}},
                     session);
    connection_.post("Debugger.disable", {}, session);
  } else if (session == session_) {
    handlePage(event, params);
  }
}

void Tab::handlePage(std::string_view event, const Json& params) {
  if (event == "Tracing.dataCollected") {
    for (const Json& traced : params["value"]) onTraceEvent_(traced);
  } else if (event == "Tracing.tracingComplete") {
    traceIsWhole_ = !params.value("dataLossOccurred", false);
  } else if (event == "Page.frameNavigated" && !params["frame"].contains("parentId")) {
    url_ = params["frame"].value("unreachableUrl", params["frame"].value("url", ""));
    if (++documents_ == 1) errors_ = {};  // What came before was said by the last run's page.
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

/// It sends pictures, and the addresses of what it has blocked itself.
void Tab::hearProbe(std::string message) {
  if (message.starts_with("data:")) {
    pictures_.push_back(std::move(message));
  } else {
    traffic_.noteBlocked(message);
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

}  // namespace framegate

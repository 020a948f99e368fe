#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/core/image.hpp"
#include "harness/targets/web/page_errors.hpp"
#include "harness/targets/web/traffic.hpp"

namespace framegate {

/// A window, in CSS pixels.
struct Viewport {
  double width = 0;
  double height = 0;
  double pixelRatio = 1;
  bool operator==(const Viewport&) const = default;
};

/// Decodes a PNG that came in base64, by itself or in a data URL.
Image decodePicture(std::string_view text);

/// A page with the probe in it, and with storage of its own. A connection serves one at a time.
class Tab {
 public:
  explicit Tab(Connection& connection);
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;
  ~Tab();

  /// Loads a page until it has nothing left to do. `wantsSites` makes the probe note call sites.
  void open(Site site, const std::string& url, Viewport viewport, bool wantsSites);
  void resize(Viewport viewport);
  /// Lets the page finish its loads while its clock stands still. Throws Error if it has had an uncaught
  /// error.
  void settle();

  /// The value of a JavaScript expression, or of the promise that it gives.
  Json evaluate(const std::string& expression);
  Json call(std::string_view method, Json params);
  Image screenshot();
  /// Ends the trace, and hands over its events. False if it has overflowed.
  bool readTrace(const std::function<void(const Json& event)>& onEvent);

  const Traffic& traffic() const { return traffic_; }
  Viewport viewport() const { return viewport_; }
  const PageErrors& errors() const { return errors_; }

  /// The pictures that the probe has sent since the last call, as data URLs.
  std::vector<std::string> takePictures() { return std::exchange(pictures_, {}); }

 private:
  void handle(std::string_view event, const Json& params, const std::string& session);
  void handlePage(std::string_view event, const Json& params);
  void hearProbe(std::string message);
  void adopt(const Json& attachment);
  void watchSession(const std::string& session);
  void setViewport(Viewport viewport);

  Connection& connection_;
  std::string context_;
  std::string session_;
  std::string scriptId_;
  Traffic traffic_;
  Viewport viewport_;
  std::string url_;
  int documents_ = 0;  ///< How many the main frame has shown since `open`.
  int openedDocument_ = 0;
  bool loaded_ = false;
  PageErrors errors_;
  std::vector<std::string> pictures_;
  std::function<void(const Json& event)> onTraceEvent_;
  std::optional<bool> traceIsWhole_;
};

}  // namespace framegate

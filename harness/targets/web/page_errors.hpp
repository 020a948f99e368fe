#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/json.hpp"
#include "harness/targets/web/site.hpp"

namespace framegate {

/// The name under which the probe's script runs. OWN_SCRIPT in page/sites.js is the same.
inline constexpr std::string_view kProbeScriptName = "framegate-probe.js";

/// "TypeError: ... (game.js:12)", from the protocol's ExceptionDetails.
std::string describeException(const Json& details, const Site& site);

/// What has gone wrong in a page, its frames and its workers.
class PageErrors {
 public:
  /// Takes the events of the Runtime domain.
  void handle(std::string_view event, const Json& params, const std::string& session, const Site& site);

  /// The first exception or rejection that nothing has handled.
  std::optional<std::string> firstUncaught() const;
  /// The last error or warning on the console.
  const std::string& lastComplaint() const { return lastComplaint_; }

 private:
  struct Uncaught {
    std::string session;
    int id = 0;  ///< Each session counts its own.
    std::string words;
  };

  std::vector<Uncaught> uncaught_;
  std::string lastComplaint_;
};

}  // namespace framegate

#include "harness/targets/web/page_target.hpp"

#include <nlohmann/json.hpp>

#include "harness/targets/web/page_pass.hpp"
#include "harness/targets/web/page_spec.hpp"

namespace framegate {
namespace {

constexpr Viewport kDefaultWindow{800, 600};

class UsersPage : public PageDriver {
 public:
  UsersPage(BrowserHost& host, const PageSpec& spec, const DisplaySpec& display)
      : host_(host),
        spec_(spec),
        viewport_{display.width.value_or(kDefaultWindow.width),
                  display.height.value_or(kDefaultWindow.height), display.pixelRatio} {}

  Tab& tab() override { return host_.freshTab(spec_.site.reachable); }
  Tab* interpretingTab() override { return &host_.freshTab(spec_.site.reachable, Execution::Interpreting); }
  void open(Tab& tab, bool wantsSites) override { tab.open(spec_.site, spec_.url, viewport_, wantsSites); }

  bool isReady(Tab& tab) override {
    if (spec_.ready.empty()) return true;
    // It may well throw until the game has made what it names.
    const Json outcome = tab.evaluate(fmt::format(
        "(() => {{ try {{ return Boolean({}\n); }} catch (error) {{ return String(error); }} }})()",
        spec_.ready));
    lastOutcome_ = outcome.is_string() ? "threw " + outcome.get<std::string>() : "was false";
    return outcome == true;
  }

  std::string unreadyWords() const override {
    return fmt::format("page.ready ({}) {}, and did not become true", spec_.ready, lastOutcome_);
  }

 private:
  BrowserHost& host_;
  const PageSpec& spec_;
  Viewport viewport_;
  std::string lastOutcome_;
};

}  // namespace

void PageTarget::record(const Scenario& scenario, const RecordRequest& request, Recording& recording) {
  const PageSpec spec = readPage(scenario.document.root().at("page"));
  UsersPage page(host_, spec, scenario.display);
  const bool measuresHeap = spec.measuresHeap && request.explainFrame == 0;
  try {
    host_.supervise(scenario.timeoutSeconds,
                    [&] { recordPage(page, scenario, request, measuresHeap, recording); });
  } catch (const TimedOut&) {
    if (!measuresHeap || recording.frames < scenario.frames) throw;
    fail(
        "timed out after {} s while counting allocations, in a second run through the frames: raise the "
        "scenario's "
        "\"timeout\", or set page.allocations to false",
        scenario.timeoutSeconds);
  }
}

}  // namespace framegate

#include "harness/targets/adapter/adapter_target.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "harness/process/installation.hpp"
#include "harness/scene/setting_facts.hpp"
#include "harness/targets/adapter/engines/engines.hpp"
#include "harness/targets/adapter/scene_json.hpp"
#include "harness/targets/adapter_timeout.hpp"
#include "harness/targets/web/page_pass.hpp"
#include "report/model/metrics.hpp"

namespace framegate {
namespace {

namespace fs = std::filesystem;

/// Like kFilesPrefix, for code: the browser keeps it compiled from one scenario to the next.
constexpr std::string_view kCodePrefix = "/code";

std::string importLine(std::string_view name, const Path& module) {
  if (!fs::is_regular_file(module)) fail("{}: no such file", module.string());
  return fmt::format("import * as {} from \"{}{}\";\n", name, kCodePrefix,
                     percentEncoded(fs::canonical(module)));
}

std::string hostPage(const RecordRequest& request) {
  const Path shipped = dataPath("adapters");
  const bool isShipped = !Path(request.adapter).has_parent_path();
  std::string script = importLine("host", shipped / "host/host.js");
  script += importLine("adapter", isShipped ? shipped / (request.adapter + ".js") : Path(request.adapter));
  if (!request.engineModule.empty()) {
    script += importLine("engine", engineModuleAt(request.engineModule, request.adapter));
  } else {
    script += isShipped ? importLine("engine", findEngine(request.adapter)) : "const engine = undefined;\n";
  }
  return fmt::format(R"(<!doctype html><link rel="icon" href="data:,"><script type="module">
{}import scene from "/scene.json" with {{ type: "json" }};
host.startHost(adapter, engine, scene);
</script>)",
                     script);
}

Value toValue(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? Value(value.get<std::string>()) : Value();
}

void requireSupport(const Json& answer) {
  if (answer.contains("unsupported")) throw Unsupported(answer["unsupported"].get<std::string>());
}

Observation toObservation(const Json& note, int frame) {
  Observation observation{.kind = note["kind"], .frame = frame, .subject = note["subject"]};
  for (const auto& figure : note["figures"].items())
    observation.figures[figure.key()] = toValue(figure.value());
  return observation;
}

/// The window that holds a display's container; see adapters/host/mount.js.
Viewport windowOf(const Json& display) {
  const Json& mount = display["mount"];
  const Json size = mount.value(
      "window", Json{display["width"], display["height"].get<double>() + mount.value("siblingHeight", 0.0)});
  return {size.is_array() ? size[0] : size, size.is_array() ? size[1] : size, display["pixelRatio"]};
}

class AdapterPage : public PageDriver {
 public:
  AdapterPage(BrowserHost& host, const RecordRequest& request, const Json& scene, bool inspects)
      : host_(host),
        inspects_(inspects),
        firstDisplay_(scene.at("display")),
        site_{.texts = {{"/index.html", hostPage(request)}, {"/scene.json", toJsonText(scene)}},
              .folders = {{std::string(kFilesPrefix), "/"}, {std::string(kCodePrefix), "/", true}}} {
    for (const Watch& watch : request.watches) watches_.push_back(Json::array({watch.node, watch.property}));
  }

  Tab& tab() override { return host_.sharedTab(); }

  void open(Tab& tab, bool wantsSites) override {
    display_ = firstDisplay_;
    timingChanges_ = Json::array();
    tab.open(site_, std::string(kSiteOrigin) + "/index.html", windowOf(display_), wantsSites);
  }

  bool isReady(Tab& tab) override {
    const Json state = tab.evaluate("globalThis.framegateHost?.state");
    if (state.is_null()) fail("the adapter, or a module that it imports, could not be loaded");
    requireSupport(state);
    return state.contains("built");
  }

  std::string unreadyWords() const override { return "the adapter did not finish building the scene"; }
  bool mayDrawNothing() const override { return true; }
  bool settlesInFrame() const override { return true; }
  bool mayEstimate() const override { return true; }

  void beforeFrame(Tab& tab, int /*frame*/, VirtualClock& clock) override {
    // These take effect with the timestamp after that of the frame that asked for them.
    for (const Json& change : timingChanges_) {
      if (change.contains("refreshHz")) clock.setRefreshHz(change["refreshHz"]);
      if (change.contains("jitterMs")) clock.setJitterMs(change["jitterMs"]);
      clock.delay(change.value("lateMs", 0.0));
    }
    const Json begun = tab.evaluate("framegateHost.beginFrame()");
    timingChanges_ = begun["timingChanges"];
    display_ = begun["display"];
    if (windowOf(display_) != tab.viewport()) tab.resize(windowOf(display_));
  }

  void afterFrame(Tab& tab, ProbedFrame& frame, Recording& recording) override {
    const Json seen =
        tab.evaluate(fmt::format("framegateHost.observe({}, {})", toJsonText(watches_), inspects_));
    requireSupport(seen);
    for (const auto& metric : seen["metrics"].items()) {
      if (findMetric(metric.key()) == nullptr)
        fail("the adapter reports \"{}\", which is no metric", metric.key());
      frame.metrics.try_emplace(metric.key(), metric.value());
    }
    for (const auto& watch : seen["watched"].items())
      recording.watched[watch.key()].push_back(toValue(watch.value()));
    // What the adapter could not always tell is not measured.
    std::erase_if(recording.watched,
                  [&](const auto& entry) { return std::ssize(entry.second) <= recording.frames; });
    for (const auto& fact : seen["facts"].items()) recording.facts[fact.key()] = toValue(fact.value());
    for (const Json& note : seen["notes"])
      recording.observations.push_back(toObservation(note, recording.frames + 1));
  }

  /// The container, which lies at the window's top left.
  Image displayPicture(Tab& tab) override {
    const Image window = tab.screenshot();
    const auto side = [&](const char* key) {
      return static_cast<int>(
          std::floor(display_[key].get<double>() * display_["pixelRatio"].get<double>() + 0.5));
    };
    Image picture({side("width"), side("height")}, kBlack);
    for (int y = 0; y < std::min(picture.size.height, window.size.height); ++y) {
      std::copy_n(window.row(y).begin(), std::min(picture.size.width, window.size.width),
                  picture.row(y).begin());
    }
    return picture;
  }

 private:
  BrowserHost& host_;
  bool inspects_;
  Json firstDisplay_;
  Site site_;
  Json watches_ = Json::array();
  Json display_;
  Json timingChanges_;
};

bool expectsAny(const RecordRequest& request, std::initializer_list<const char*> metrics) {
  return std::ranges::any_of(metrics,
                             [&](const char* name) { return request.expectedMetrics.contains(name); });
}

bool expectsDiagnosis(const Scenario& scenario) {
  return std::ranges::any_of(scenario.document.root().itemsOf("expect"),
                             [](const JsonValue& item) { return item.find("diagnosis").has_value(); });
}

}  // namespace

void AdapterTarget::record(const Scenario& scenario, const RecordRequest& request, Recording& recording) {
  Resources resources;
  const SceneSpec spec = readScene(scenario, resources);
  recording.facts = settingFacts(spec.app);
  AdapterPage page(host_, request, sceneJson(spec, scenario), expectsDiagnosis(scenario));
  // Each pass through a scene takes long in a browser, so only those run that something asks for.
  const bool samples = request.callSites || expectsAny(request, {"allocations", "allocatedBytes"});
  const bool traces = expectsAny(request, {"collections", "collectionMs", "cpuMs"});
  RecordRequest needed = request;
  if (samples && !traces && !expectsAny(request, {"wallMs"})) needed.countersOnly = true;
  host_.supervise(scenario.timeoutSeconds * kAdapterTimeoutFactor,
                  [&] { recordPage(page, scenario, needed, samples || traces, recording); });
}

}  // namespace framegate

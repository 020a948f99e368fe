#include "harness/worker/execute.hpp"

#include <set>

#include "engine/core/error.hpp"
#include "harness/scenario/matrix.hpp"
#include "harness/worker/picture_taker.hpp"
#include "report/explain/frame_explainer.hpp"
#include "report/verdict/judge.hpp"

namespace framegate {
namespace {

RecordRequest requestFor(const RecordOptions& options) {
  return {.countersOnly = options.countersOnly,
          .callSites = options.callSites,
          .adapter = options.adapter,
          .engineModule = options.engineModule};
}

/// Asks for what the expectations will need.
void addNeeds(const Expectations& expectations, RecordRequest& request) {
  std::set<std::string> watched;
  const auto add = [&](const Quantity& quantity) {
    if (quantity.source == Quantity::Source::Metric) request.expectedMetrics.insert(quantity.name);
    if (quantity.source == Quantity::Source::Node && watched.insert(watchName(quantity)).second) {
      request.watches.push_back({quantity.name, quantity.property});
    }
  };
  for (const RecordedExpectation& expectation : expectations.recorded) {
    const auto* series = std::get_if<SeriesExpectation>(&expectation);
    if (series != nullptr) add(series->quantity);
    if (series != nullptr && series->divisor) add(*series->divisor);
  }
}

Scenario otherScenarioOf(const LikenessExpectation& likeness, const Scenario& scenario) {
  JsonDocument document = likeness.scenario.empty()
                              ? scenario.document
                              : JsonDocument::read(likeness.scenario, kMaxScenarioBytes);
  if (likeness.settings) document = withSettings(document, *likeness.settings);
  const JsonValue root = document.root();
  if (const auto matrix = root.find("matrix"))
    matrix->fail("a scenario that is compared with must be one run");
  Scenario other = readScenario(document, scenario.name);
  if (other.subject != scenario.subject)
    root.fail("pictures are compared only between two scenes, programs or pages");
  if (likeness.other.frame > other.frames) {
    root.fail(fmt::format("frame {} is compared with, but the run has frames 1 to {}", likeness.other.frame,
                          other.frames));
  }
  return other;
}

Image pictureOf(const Scenario& scenario, Shot shot, const RecordOptions& options, Target& target) {
  std::optional<Image> taken;
  RecordRequest request = requestFor(options);
  request.pictures = {{shot.frame, shot.surface}};
  request.onPicture = [&](std::size_t, const Image& picture) { taken = picture; };
  Recording unused;
  target.record(scenario, request, unused);
  return std::move(taken.value());
}

/// A recording that broke off may have values for a frame that it did not complete.
void dropUnfinishedFrame(Recording& recording) {
  const auto frames = static_cast<std::size_t>(recording.frames);
  const auto trim = [&](auto& all) {
    std::erase_if(all, [&](const auto& entry) { return entry.second.size() < frames; });
    for (auto& entry : all) entry.second.resize(frames);
  };
  trim(recording.metrics);
  trim(recording.breaks);
  trim(recording.watched);
}

void record(const Job& job, Target& target, bool coldShaderCache, JobResult& result) {
  Run& run = result.run;
  const Scenario scenario = loadScenario(job.source);
  const Criteria criteria = readCriteria(scenario);
  RecordRequest request = requestFor(job.options);
  addNeeds(criteria.expectations, request);
  PictureTaker pictures(job, criteria);
  pictures.addTo(request);
  FrameExplainer explainer;
  request.explainFrame = job.explainFrame;
  request.onDraw = [&](DrawDetail draw) { explainer.add(std::move(draw)); };
  if (job.explainFrame > scenario.frames) {
    fail("{}: frame {} is outside the run, which has frames 1 to {}", job.source.file.string(),
         job.explainFrame, scenario.frames);
  }

  try {
    target.record(scenario, request, run.recording);
  } catch (const std::exception&) {
    pictures.moveInto(run);
    throw;
  }
  pictures.moveInto(run);
  if (run.recording.frames != scenario.frames) {
    fail("{}: only {} of {} frames were recorded", job.source.file.string(), run.recording.frames,
         scenario.frames);
  }
  pictures.requireAll();
  pictures.judgeLikenesses(
      [&](const LikenessExpectation& likeness) {
        return pictureOf(otherScenarioOf(likeness, scenario), likeness.other, job.options, target);
      },
      run);
  if (job.explainFrame > 0) result.explanation = explainer.finish();
  // A program or browser may have a cache of its own, which only its target knows of.
  const bool drawsHere = scenario.subject == Subject::Scene && job.options.adapter.empty();
  if (drawsHere && run.recording.firstFrame) run.recording.firstFrame->coldShaderCache = coldShaderCache;
}

}  // namespace

JobResult execute(const Job& job, Target& target, bool coldShaderCache) {
  JobResult result{{.name = job.source.name}};
  Run& run = result.run;
  const auto stop = [&](Status status, std::string message) {
    run.status = status;
    run.message = std::move(message);
    dropUnfinishedFrame(run.recording);
  };
  try {
    record(job, target, coldShaderCache, result);
  } catch (const Unsupported& lack) {
    stop(Status::Unsupported, lack.what());
  } catch (const std::bad_alloc&) {
    stop(Status::Error, job.source.file.string() + ": out of memory");
  } catch (const std::exception& error) {
    stop(Status::Error, error.what());
  }
  return result;
}

}  // namespace framegate

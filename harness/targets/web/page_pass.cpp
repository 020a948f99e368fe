#include "harness/targets/web/page_pass.hpp"

#include "harness/targets/web/pass.hpp"

namespace framegate {
namespace {

/// The interpreter may box millions of numbers a frame for a page that allocates next to nothing.
constexpr double kMostInterpretedNumbers = 300'000;

void leaveOutV8sObjects(const PageRun& run, bool rasterizes, AllocationLog& log) {
  const std::vector<int> inDoubt = log.framesInDoubt();
  Tab* tab = inDoubt.empty() ? nullptr : run.driver.interpretingTab();
  if (tab == nullptr) return;
  AllocationLog lowered = log;
  PassPlan plan{
      .frames = inDoubt.back(), .records = false, .rasterizes = rasterizes, .sampledFrames = inDoubt};
  double numbers = 0;
  plan.onSampled = [&](int frame, const FrameAllocations& allocations) {
    lowered.lowerTo(frame, allocations);
    for (const CallSite& site : allocations.numbers) numbers += site.count;
  };
  plan.endsEarly = [&] { return numbers > kMostInterpretedNumbers; };
  Pass pass(run, *tab, std::move(plan));
  pass.run();
  if (!pass.firstDifference()) log = std::move(lowered);  // Another game's figures say nothing of this one.
}

/// Only an allocation starts a collection, so one in a frame where the page made none was the probe's.
void dropProbesCollections(Recording& recording) {
  if (!recording.metrics.contains("collections")) return;
  const Series& bytes = recording.metrics.at("allocatedBytes");
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    if (bytes[index] == 0)
      recording.metrics["collections"][index] = recording.metrics["collectionMs"][index] = 0;
  }
}

void recordAllocations(const PageRun& run, PassPlan plan) {
  AllocationLog log;
  plan.estimates = run.driver.mayEstimate();
  for (int frame = 1; frame <= plan.frames; ++frame) plan.sampledFrames.push_back(frame);
  plan.onSampled = [&](int, const FrameAllocations& allocations) { log.add(allocations); };
  Pass pass(run, run.driver.tab(), plan);
  pass.run();
  const std::optional<int> differs = pass.firstDifference();
  if (differs) run.recording.observations.push_back({.kind = "runs-differ", .frame = *differs});
  if (!pass.hasSoundAllocations()) {
    log = {};
    plan.records = plan.estimates = false;
    Pass(run, run.driver.tab(), plan).run();
  }
  if (!differs) leaveOutV8sObjects(run, plan.rasterizes, log);
  log.store(run.recording);
  dropProbesCollections(run.recording);
}

}  // namespace

void recordPage(PageDriver& driver, const Scenario& scenario, const RecordRequest& request, bool measuresHeap,
                Recording& recording) {
  const PageRun run{driver, scenario, request, recording};
  if (measuresHeap && request.countersOnly) {
    recordAllocations(run, {.frames = scenario.frames});  // With no times to spoil, one pass does both.
    return;
  }
  Pass timed(run, driver.tab(), {.frames = scenario.frames, .traces = measuresHeap});
  timed.run();
  if (measuresHeap)
    recordAllocations(run, {.frames = scenario.frames, .records = false, .rasterizes = timed.readsBack()});
}

}  // namespace framegate

#pragma once

#include <optional>
#include <vector>

#include "harness/targets/target.hpp"
#include "harness/targets/web/allocation_sampler.hpp"
#include "harness/targets/web/input.hpp"
#include "harness/targets/web/page_driver.hpp"

namespace framegate {

/// What the passes of one run share.
struct PageRun {
  PageDriver& driver;
  const Scenario& scenario;
  const RecordRequest& request;
  Recording& recording;
};

struct PassPlan {
  int frames = 0;
  bool records = true;     ///< Off for a pass that only adds allocations.
  bool rasterizes = true;  ///< Off leaves out the frames' draws and clears.
  bool traces = false;
  std::vector<int> sampledFrames;  ///< In order.
  bool estimates = false;
  AllocationSampler::Listener onSampled;
  std::function<bool()> endsEarly = [] { return false; };  ///< Asked between frames.
};

/// One run through the frames, from a newly loaded page.
class Pass {
 public:
  Pass(const PageRun& run, Tab& tab, PassPlan plan);

  void run();
  bool hasSoundAllocations() const { return sampler_.isSound(); }
  /// Whether the page has looked at what it drew.
  bool readsBack();
  /// The first frame whose draws are not those of the recording.
  std::optional<int> firstDifference() const;

 private:
  void load();
  void runFrames();
  bool tryFrame(int frame);
  bool isSampled(int frame) const;
  void addToLoading(const Json& report);
  void recordFrame(int frame, const Json& report, double wallMs);
  void recordLayout(const Json& layout);
  void takePictures(int frame);
  void finishRecording();

  PageDriver& driver_;
  const Scenario& scenario_;
  const RecordRequest& request_;
  PassPlan plan_;
  Recording& recording_;
  RecordingBuilder builder_;
  BreakClassifier classifier_;
  VirtualClock clock_;
  InputPlayer input_;
  Tab& tab_;
  AllocationSampler sampler_;

  double originMs_;  ///< The page's time before frame 1.
  double nowMs_;
  bool hasContext_ = false;
  ByName<double> loading_;
  FirstFrame firstFrame_;
  Series drawCalls_;
};

}  // namespace framegate

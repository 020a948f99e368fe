#pragma once

#include <functional>
#include <set>
#include <stdexcept>

#include "harness/scenario/scenario.hpp"
#include "report/model/frame_detail.hpp"
#include "report/model/recording.hpp"

namespace framegate {

/// The target's engine lacks something that the scenario uses. The message says what.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct PictureRequest {
  int frame = 1;
  Surface surface = Surface::Canvas;
};

/// A node's property or event count to record after each frame, as `Recording::watched["node.property"]`.
struct Watch {
  std::string node;
  std::string property;
};

/// What to take from a run, beyond the metrics.
struct RecordRequest {
  std::vector<PictureRequest> pictures;
  /// Called as each picture is taken, with its index in `pictures`, so that none has to be kept.
  std::function<void(std::size_t index, const Image& picture)> onPicture;
  std::vector<Watch> watches;
  bool countersOnly = false;  ///< Skip rasterizing what no picture needs, and report no times.
  bool callSites = false;
  /// The metrics that expectations name. A target may skip a costly measurement that is not here, and that
  /// nothing else in the request needs.
  std::set<std::string> expectedMetrics;

  int explainFrame = 0;  ///< If set, `onDraw` is called after each draw of this frame.
  std::function<void(DrawDetail draw)> onDraw;

  std::string adapter;  ///< For a scene in another engine: "melonjs", "pixijs" or a module's path.
  Path engineModule;    ///< The user's own copy of that engine.
};

/// Something that can run scenarios. One instance serves many in turn, inside a worker process.
class Target {
 public:
  virtual ~Target() = default;

  /// Runs the scenario once. Throws Unsupported, or Error with the frames done so far left in `recording`.
  virtual void record(const Scenario& scenario, const RecordRequest& request, Recording& recording) = 0;
};

}  // namespace framegate

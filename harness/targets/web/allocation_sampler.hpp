#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/targets/web/allocation_log.hpp"
#include "harness/targets/web/tab.hpp"

namespace framegate {

/// Finds what is allocated in each frame while the page's own code is on top of the stack.
///
/// V8 collects its whole heap each time that sampling stops. So it runs through a batch of frames, and the
/// probe marks where each begins.
class AllocationSampler {
 public:
  static constexpr std::size_t kStackDepth = 4;
  using Listener = std::function<void(int frame, const FrameAllocations& allocations)>;

  /// With `mayEstimate` it takes only a sample of the objects while there are very many, which is much
  /// quicker.
  AllocationSampler(Tab& tab, bool mayEstimate, Listener listener)
      : tab_(tab), mayEstimate_(mayEstimate), listener_(std::move(listener)) {}

  void beginFrame();
  /// `endsBatch` must hold for the last frame, and for one after which the probe has much to do.
  void endFrame(bool endsBatch);
  /// Names the frame that has just ended, for the listener. `notedSites` are what page/sites.js saw in it.
  void keepFrame(int frame, const Json& notedSites);
  /// Instead, for one that was part of loading.
  void dropFrame();

  /// False if some estimate rests on too few objects to be trusted.
  bool isSound() const { return isSound_; }

 private:
  using Stack = std::vector<std::string>;
  struct Frame {
    int number = 0;  ///< 0 if it is dropped.
    FrameAllocations allocations;
  };
  /// By the id of a node of the profile's call tree.
  struct Callers {
    std::map<int, Stack> pages;
    std::set<int> marks;
  };

  void readProfile(const Json& profile);
  void findCallers(const Json& node, Stack stack, bool isPages, Callers& callers) const;
  void deliverBatch();
  void chooseInterval(const FrameAllocations& frame);
  std::string frameWords(const std::string& function, const std::string& url, int line) const;

  Tab& tab_;
  bool mayEstimate_;
  Listener listener_;
  std::string probeScriptId_;

  bool isSampling_ = false;
  std::vector<Frame> batch_;
  std::size_t batchLength_ = 1;

  bool isSound_ = true;
  int busyFrames_ = 0;          ///< In a row.
  double interval_ = 1;         ///< Bytes between samples. One byte samples every object.
  double meanObjectBytes_ = 1;  ///< In the last frame that was counted in full.
};

}  // namespace framegate

#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "harness/targets/web/allocation_log.hpp"
#include "harness/targets/web/tab.hpp"

namespace framegate {

/// Finds what is allocated in a frame while the page's own code is on top of the stack.
class AllocationSampler {
 public:
  static constexpr std::size_t kStackDepth = 4;

  /// With `mayEstimate` it takes only a sample of the objects while there are very many, which is much
  /// quicker.
  AllocationSampler(Tab& tab, bool mayEstimate) : tab_(tab), mayEstimate_(mayEstimate) {}

  void beginFrame();
  void endFrame();
  /// The frame that has just ended. `notedSites` are those that page/sites.js saw in it.
  FrameAllocations takeFrame(const Json& notedSites);

  /// False if some estimate rests on too few objects to be trusted.
  bool isSound() const { return isSound_; }

 private:
  using Stack = std::vector<std::string>;
  struct NodeSamples {
    double all = 0;
    double numbers = 0;
  };

  void addNode(const Json& node, Stack stack, bool isPages, FrameAllocations& frame) const;
  void chooseInterval(const FrameAllocations& frame);
  std::string frameWords(const std::string& function, const std::string& url, int line) const;

  Tab& tab_;
  bool mayEstimate_;
  bool isSound_ = true;
  int busyFrames_ = 0;          ///< In a row.
  double interval_ = 1;         ///< Bytes between samples. One byte samples every object.
  double meanObjectBytes_ = 1;  ///< In the last frame that was counted in full.
  std::string probeScriptId_;
  std::shared_ptr<const Json> callTree_;
  std::map<int, NodeSamples> samples_;  ///< By the id of a node of `callTree_`.
};

}  // namespace framegate

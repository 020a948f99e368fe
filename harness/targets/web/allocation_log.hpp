#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/model/recording.hpp"

namespace framegate {

inline constexpr std::string_view kAllocationsMetric = "allocations";

/// What a page's code made in one frame, by call site.
struct FrameAllocations {
  std::vector<CallSite> objects;
  std::vector<CallSite> numbers;  ///< Boxed, which optimised code mostly avoids.
  std::vector<CallSite> noted;    ///< By page/sites.js: the storage of typed arrays, links and uploads.
};

/// The allocations of a run's frames.
///
/// V8's sampler cannot tell a page's objects from the bytecode, inline caches and optimised code that V8
/// makes while the page is on the stack. A V8 that only interprets makes none of those, but boxes every
/// number. So each errs upwards, and where a frame has been run in both, the lower figure of each kind holds.
class AllocationLog {
 public:
  static constexpr std::size_t kMostSites = 20;  ///< For each metric.

  void add(const FrameAllocations& frame);
  /// The frames, from 1, that are worth running in the interpreter because V8 may be all that allocated.
  std::vector<int> framesInDoubt() const;
  void lowerTo(int frame, const FrameAllocations& interpreted);

  /// Stores `allocations`, `allocatedBytes` and the call sites of the frames after the first.
  void store(Recording& recording) const;

 private:
  struct Amount {
    double count = 0;
    double bytes = 0;
    bool operator==(const Amount&) const = default;
    void operator+=(const Amount& other) {
      count += other.count;
      bytes += other.bytes;
    }
  };
  /// Site numbers and their amounts.
  using Amounts = std::vector<std::pair<std::size_t, Amount>>;
  struct Frame {
    Amounts objects;
    Amounts numbers;
    Amounts noted;
  };

  static Amount totalOf(const Amounts& amounts);
  Amounts numbered(const std::vector<CallSite>& sites);

  std::map<std::pair<std::string, std::vector<std::string>>, std::size_t>
      siteNumbers_;  ///< By metric and stack.
  std::vector<Frame> frames_;
};

}  // namespace framegate

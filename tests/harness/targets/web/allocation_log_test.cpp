#include "harness/targets/web/allocation_log.hpp"

#include "tests/support/catch.hpp"

using namespace framegate;

namespace {

FrameAllocations frameOf(double objects, double numbers = 0) {
  return {.objects = {{"allocations", {"make"}, objects, 16 * objects}},
          .numbers = {{"allocations", {"move"}, numbers, 12 * numbers}}};
}

std::vector<int> inDoubtAmong(const Series& counts) {
  AllocationLog log;
  for (const double count : counts) log.add(frameOf(count));
  return log.framesInDoubt();
}

}  // namespace

TEST_CASE("only frames that V8 may have filled are run again") {
  CHECK(inDoubtAmong({0, 0}).empty());
  CHECK(inDoubtAmong({5000, 0, 2, 0, 5000}) == std::vector{1, 3});
  CHECK(inDoubtAmong({50}) == std::vector{1});
  CHECK(inDoubtAmong({50, 3, 3, 3, 3, 4}) == std::vector{1, 2, 3, 6});
  CHECK(inDoubtAmong({900, 200, 201}).empty());
}

TEST_CASE("the interpreter's figures lower a frame's, and never raise them") {
  AllocationLog log;
  log.add(frameOf(7, 1));
  log.add(frameOf(1, 2));
  log.lowerTo(1, frameOf(0, 500));
  log.lowerTo(2, frameOf(9, 0));
  Recording recording;
  log.store(recording);
  CHECK(recording.metrics.at("allocatedBytes") == Series{12, 16});
  REQUIRE(recording.callSites.size() == 1);
  CHECK(recording.callSites[0].stack == std::vector<std::string>{"make"});
}

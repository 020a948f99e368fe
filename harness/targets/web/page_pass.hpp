#pragma once

#include "harness/targets/target.hpp"
#include "harness/targets/web/page_driver.hpp"

namespace framegate {

/// Runs a page's frames. With `measuresHeap` it runs them a second time for allocations, because sampling
/// them slows a frame about tenfold, and perhaps a third time as AllocationLog asks.
void recordPage(PageDriver& driver, const Scenario& scenario, const RecordRequest& request, bool measuresHeap,
                Recording& recording);

}  // namespace framegate

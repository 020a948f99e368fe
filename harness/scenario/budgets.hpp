#pragma once

#include "engine/core/json.hpp"
#include "report/model/report.hpp"

namespace framegate {

/// An `expect` list that holds a game to what `run` measured. Counts get no slack. Heap figures get twice the
/// spread that the repetitions showed, since a few repetitions show only part of the band.
Json budgetsFrom(const Run& run);

}  // namespace framegate

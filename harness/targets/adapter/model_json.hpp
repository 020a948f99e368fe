#pragma once

#include "engine/core/files.hpp"
#include "engine/core/json.hpp"

namespace framegate {

/// What a model's file says beside its geometry, which engines' own readers leave out or read differently:
/// `Staging` in adapters/host/types.js.
Json stagingJson(const Path& modelFile);

}  // namespace framegate

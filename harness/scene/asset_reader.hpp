#pragma once

#include "harness/scene/extension.hpp"

namespace framegate {

/// Reads the `assets` object into the spec.
void readAssets(const JsonValue& assets, SceneReading& reading);

}  // namespace framegate

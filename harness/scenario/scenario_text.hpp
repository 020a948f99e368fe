#pragma once

#include "engine/core/json.hpp"

namespace framegate {

/// A scenario as a person would lay it out: a line for each key, and for each item of a list.
std::string scenarioText(const Json& scenario);

}  // namespace framegate

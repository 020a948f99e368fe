#pragma once

#include <functional>

#include "engine/core/json.hpp"

namespace framegate {

/// Parses as JsonDocument does, but hands over each item of the top-level list `key` as soon as it is whole,
/// so that a long list is never one tree. The item lasts for the call, and is null in the result.
JsonDocument parseJsonByItem(std::string_view text, const Path& file, std::string_view key,
                             const std::function<void(const JsonValue& item)>& takeItem);

}  // namespace framegate

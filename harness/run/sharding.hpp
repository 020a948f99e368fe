#pragma once

#include "harness/run/runner.hpp"

namespace framegate {

/// Keeps shard `text`, which is "I/N", of the entries.
Shard keepShard(std::vector<Entry>& entries, std::string_view text, const RecordOptions& options);

}  // namespace framegate

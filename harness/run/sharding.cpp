#include "harness/run/sharding.hpp"

#include <cstdio>

#include "engine/core/error.hpp"
#include "report/model/content_hash.hpp"

namespace framegate {

Shard keepShard(std::vector<Entry>& entries, std::string_view text, const RecordOptions& options) {
  Shard shard;
  char extra = 0;
  if (std::sscanf(std::string(text).c_str(), "%9d/%9d%c", &shard.index, &shard.count, &extra) != 2 ||
      shard.index < 1 || shard.index > shard.count) {
    fail("--shard {}: expected I/N with I from 1 to N, such as 2/4", text);
  }
  std::string everything = options.countersOnly ? "counters only" : "";
  std::vector<Entry> kept;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    everything += fmt::format("\n{} {}", targetOf(entries[index], options), entries[index].name());
    if (static_cast<int>(index % shard.count) == shard.index - 1) kept.push_back(std::move(entries[index]));
  }
  entries = std::move(kept);
  shard.selection = contentHash(everything);
  return shard;
}

}  // namespace framegate

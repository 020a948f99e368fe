#include "report/merge/merge.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

namespace fs = std::filesystem;

constexpr int kMostShardsNamed = 10;

void requireSameRun(const Report& first, const Report& other) {
  const auto require = [&](std::string_view what, const auto& expected, const auto& found) {
    if (expected == found) return;
    fail("{} and {} are not shards of one run: their {} differ ({} and {})", first.file.string(),
         other.file.string(), what, expected, found);
  };
  require("numbers of shards", first.shard->count, other.shard->count);
  require("commits", first.environment.commit, other.environment.commit);
  require("selections of scenarios", first.shard->selection, other.shard->selection);
  require("versions of framegate", first.environment.version, other.environment.version);
}

/// The shards must be distinct and in order.
void requireNoneMissing(const std::vector<Report>& shards) {
  const int count = shards.front().shard->count;
  const int missing = count - static_cast<int>(shards.size());
  if (missing == 0) return;
  std::string numbers;
  auto next = shards.begin();
  for (int index = 1, named = 0; named < std::min(missing, kMostShardsNamed); ++index) {
    if (next != shards.end() && next->shard->index == index) {
      ++next;
    } else {
      numbers += fmt::format("{}{}/{}", named++ == 0 ? "" : ", ", index, count);
    }
  }
  fail("missing shard{} {}{}", missing == 1 ? "" : "s", numbers, missing > kMostShardsNamed ? ", ..." : "");
}

void orderAndCheck(std::vector<Report>& shards) {
  for (const Report& report : shards) {
    if (!report.shard) fail("{}: not a shard: it was not made by `run --shard I/N`", report.file.string());
    requireSameRun(shards.front(), report);
  }
  std::ranges::stable_sort(
      shards, [](const Report& left, const Report& right) { return left.shard->index < right.shard->index; });
  for (std::size_t index = 1; index < shards.size(); ++index) {
    const Shard& shard = *shards[index].shard;
    if (shard.index != shards[index - 1].shard->index) continue;
    fail("shard {}/{} is given twice: {} and {}", shard.index, shard.count, shards[index - 1].file.string(),
         shards[index].file.string());
  }
  requireNoneMissing(shards);
}

/// Where each picture of the merged report comes from.
ByName<Path> gatherPictures(const std::vector<Report>& shards) {
  ByName<Path> sources;
  for (const Report& shard : shards) {
    const auto gather = [&](const std::string& path) {
      if (path.empty()) return;
      const auto source = findPicture(shard, path);
      if (!source) {
        fail("{}: the picture \"{}\" is missing; merge needs each shard's whole folder", shard.file.string(),
             path);
      }
      const Path& kept = sources.try_emplace(path, *source).first->second;
      if (kept != *source) fail("{}: another shard has a picture \"{}\" too", shard.file.string(), path);
    };
    for (const Run& run : shard.runs) {
      for (const Capture& capture : run.captures) {
        for (const std::string* path : {&capture.path, &capture.expectedPath, &capture.diffPath})
          gather(*path);
      }
    }
  }
  return sources;
}

/// A shard's folder may have been moved on its way here, and then the path as written is the better guess.
std::string rebaseGoldenFolder(const std::string& written, const Path& shardFile, const Path& folder) {
  if (written.empty() || Path(written).is_absolute()) return written;
  const Path fromShard = fs::weakly_canonical(fs::absolute(shardFile).parent_path() / written);
  const Path merged = fs::weakly_canonical(fs::absolute(folder));
  if (!fs::exists(fromShard) && fs::exists((merged / written).lexically_normal())) return written;
  return fromShard.lexically_relative(merged).string();
}

Environment sharedEnvironment(const std::vector<Report>& shards) {
  const auto hasRuns = [](const Report& shard) { return !shard.runs.empty(); };
  const auto first = std::ranges::find_if(shards, hasRuns);
  Environment shared = first == shards.end() ? shards.front().environment : first->environment;
  for (const Report& shard : shards) {
    const Environment& own = shard.environment;
    if (!hasRuns(shard)) continue;
    if (shared.renderer.empty()) shared.renderer = own.renderer;
    if (own.processor != shared.processor || own.cores != shared.cores) shared.processor = kMixedProcessors;
    shared.jobs = std::max(shared.jobs, own.jobs);
  }
  return shared;
}

}  // namespace

Report mergeShards(std::vector<Report> shards, const Path& folder) {
  orderAndCheck(shards);
  const ByName<Path> pictures = gatherPictures(shards);
  Report merged{.environment = sharedEnvironment(shards), .file = folder / kReportFileName};
  for (Report& shard : shards) {
    if (std::error_code absent; fs::equivalent(shard.file, merged.file, absent)) {
      fail("{}: merging would replace this shard; choose another --out", shard.file.string());
    }
    ByName<std::string> rebased;
    for (Run& run : shard.runs) {
      const auto [entry, isNew] = rebased.try_emplace(run.goldenFolder);
      if (isNew) entry->second = rebaseGoldenFolder(run.goldenFolder, shard.file, folder);
      run.goldenFolder = entry->second;
      merged.runs.push_back(std::move(run));
    }
  }
  sortByName(merged.runs);
  const auto doubled = std::ranges::adjacent_find(
      merged.runs, [](const Run& left, const Run& right) { return left.name == right.name; });
  if (doubled != merged.runs.end()) fail("two shards have a run named \"{}\"", doubled->name);

  requireReplaceable(merged.file);
  for (const auto& [path, source] : pictures) writeFileAtomically(folder / path, readFile(source));
  writeReport(merged.file, merged);
  return merged;
}

}  // namespace framegate

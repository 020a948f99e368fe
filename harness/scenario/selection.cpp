#include "harness/scenario/selection.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"
#include "harness/level/level_scenario.hpp"
#include "harness/scenario/matrix.hpp"
#include "harness/scenario/naming.hpp"

namespace framegate {
namespace {

namespace fs = std::filesystem;

void describe(const Scenario& scenario, Entry& entry) {
  Criteria criteria = readCriteria(scenario);
  const auto otherRuns =
      std::ranges::count_if(criteria.expectations.likenesses, &LikenessExpectation::needsOtherRun);
  entry.description = scenario.description;
  entry.rules = scenario.rules;
  entry.subject = scenario.subject;
  entry.coldStart = scenario.coldStart;
  entry.timeoutSeconds = scenario.timeoutSeconds * static_cast<double>(1 + otherRuns);
  entry.expectations = std::move(criteria.expectations.recorded);
  entry.captures = std::move(criteria.captures);
  for (const LikenessExpectation& likeness : criteria.expectations.likenesses) {
    if (!likeness.image.empty()) entry.comparedImages.push_back(likeness.image);
  }
}

/// Adds a copy of `whole`, which stands for the file, for each cell of the document's matrix.
void addCells(const Entry& whole, const JsonDocument& document, std::vector<Entry>& entries) {
  const auto matrix = std::make_shared<const Matrix>(document);
  std::vector<Entry> cells(matrix->size(), whole);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    ScenarioSource& source = cells[index].source;
    if (const std::string label = matrix->label(index); !label.empty()) {
      source = {.file = source.file, .name = source.name + '/' + label, .matrix = matrix, .cell = index};
    }
    checkRunName(source.name, source.file);
    try {
      describe(readScenario(matrix->cell(index), source.name), cells[index]);
    } catch (const Error& error) {
      cells[index].error = error.what();
    }
  }
  entries.append_range(cells | std::views::as_rvalue);
}

Entry entryFor(const Path& file, const Path& canonicalFolder) {
  ScenarioPlace place = placeScenario(canonicalFolder, file.filename());
  return {{file, place.name}, place.name, std::move(place.goldenFolder)};
}

Path canonicalFolderOf(const Path& file) {
  return fs::weakly_canonical(fs::absolute(file).parent_path());
}

/// A scenario is held to limits and to unique keys, which a map or an atlas beside it need not keep.
bool isOtherValidJson(const Path& file) {
  try {
    const std::string text = readText(file);
    return !text.contains(R"("scenario")") && Json::accept(text, /*ignore_comments=*/true);
  } catch (const Error&) {
    return false;
  }
}

class Search {
 public:
  void addPath(const Path& path, NonScenarios others) {
    std::error_code error;
    if (fs::is_directory(path, error)) return addFolder(path);
    if (error) requireFile(path);
    addFile(path, canonicalFolderOf(path), others);
  }

  std::vector<Entry> take() { return std::move(entries_); }

 private:
  void addFolder(const Path& folder) {
    const Path canonical = fs::canonical(folder);
    if (!seen_.insert(canonical.string()).second) return;
    std::error_code error;
    const fs::directory_iterator listing(folder, error);
    if (error) fail("{}: cannot read: {}", folder.string(), error.message());
    for (const fs::directory_entry& child : listing) {
      const Path& path = child.path();
      if (path.filename().string().starts_with('.') || path.filename() == "node_modules") continue;
      if (child.is_directory(error)) {
        addFolder(path);
      } else if (lowerCase(path.extension().string()) == ".json") {
        addFile(path, canonical, NonScenarios::PassOver);
      }
    }
  }

  void addFile(const Path& file, const Path& canonicalFolder, NonScenarios others) {
    const std::string identity = (canonicalFolder / file.filename()).string();
    if (seen_.contains(identity)) return;
    Entry whole = entryFor(file, canonicalFolder);
    try {
      if (hasMapExtension(file)) return addLevel(whole, identity);
      whole.source.text = std::make_shared<const std::string>(readText(file, kMaxScenarioBytes));
      const JsonDocument document = JsonDocument::parse(*whole.source.text, file);
      if (!document.root().isObject() || !document.root().find("scenario")) {
        if (others == NonScenarios::PassOver) return;
        if (isTiledMap(document.root())) return addLevel(whole, identity);
        fail(R"({}: not a scenario: it has no "scenario" key)", file.string());
      }
      addCells(whole, document, entries_);
    } catch (const Error& error) {
      if (others == NonScenarios::PassOver && isOtherValidJson(file)) return;
      whole.error = error.what();
      entries_.push_back(std::move(whole));
    }
    seen_.insert(identity);
  }

  void addLevel(Entry whole, const std::string& identity) {
    const JsonDocument tour = levelScenario(whole.source.file);
    whole.source.text = std::make_shared<const std::string>(toJsonText(tour.root().raw()));
    whole.isLevel = true;
    addCells(whole, tour, entries_);
    seen_.insert(identity);
  }

  std::set<std::string> seen_;
  std::vector<Entry> entries_;
};

std::vector<Entry> sortedByName(std::vector<Entry> entries) {
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
    return std::tie(a.name(), a.source.file) < std::tie(b.name(), b.source.file);
  });
  const auto twin = std::ranges::adjacent_find(entries, {}, &Entry::name);
  if (twin != entries.end()) {
    fail("{} and {}: two runs are named \"{}\"", twin->source.file.string(), twin[1].source.file.string(),
         twin->name());
  }
  return entries;
}

}  // namespace

std::vector<Entry> findScenarios(std::span<const Path> paths, NonScenarios others) {
  Search search;
  for (const Path& path : paths) search.addPath(path, others);
  return sortedByName(search.take());
}

std::vector<Entry> entriesOf(const Json& document, const Path& file) {
  Entry whole = entryFor(file, canonicalFolderOf(file));
  whole.source.text = std::make_shared<const std::string>(toJsonText(document));
  std::vector<Entry> entries;
  addCells(whole, JsonDocument::parse(*whole.source.text, file), entries);
  return sortedByName(std::move(entries));
}

void keepNamed(std::vector<Entry>& entries, std::span<const std::string> patterns) {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries) names.push_back(entry.name());
  const std::vector<bool> wanted = whichAreNamed(names, patterns);
  std::vector<Entry> kept;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (wanted[index]) kept.push_back(std::move(entries[index]));
  }
  entries = std::move(kept);
}

Entry findOneScenario(const Path& path, const std::string& name) {
  std::vector<Entry> entries = findScenarios({&path, 1});
  if (!name.empty()) keepNamed(entries, {&name, 1});
  if (entries.empty()) fail("{}: no scenario was found", path.string());
  if (entries.size() > 1 && entries[0].name() != name) {
    fail("{}: there are {} runs; name one, such as \"{}\"", path.string(), entries.size(), entries[0].name());
  }
  if (!entries[0].error.empty()) throw Error(entries[0].error);
  return std::move(entries[0]);
}

}  // namespace framegate

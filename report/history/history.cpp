#include "report/history/history.hpp"

#include "engine/core/error.hpp"
#include "engine/core/spelling.hpp"
#include "report/compare/pictures.hpp"
#include "report/history/history_file.hpp"
#include "report/history/stored_figures.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

/// A report is kept under its commit, and with hashes in place of files.
void prepareForKeeping(Report& report, const Commit& commit) {
  report.environment.commit = commit.id;
  report.environment.branch = commit.branch;
  report.shard.reset();
  for (Run& run : report.runs) {
    run.goldenFolder.clear();
    for (Capture& capture : run.captures) {
      capture.hash = hashOf(report, capture);
      capture.path.clear();
      capture.expectedPath.clear();
      capture.diffPath.clear();
    }
  }
}

}  // namespace

History::History(const Path& file, Access access)
    : database_(openHistoryFile(file, access == Access::Write)) {}

History::~History() = default;

bool History::isDatabase(const Path& file) {
  return startsAsDatabase(file);
}

void History::add(Report report, const Commit& commit, int depth) {
  prepareForKeeping(report, commit);
  const std::string json = compressBlob(reportToText(report));
  const Database& database = *database_;
  const Transaction transaction(database, Transaction::Kind::Write);
  Statement(database,
            "INSERT OR IGNORE INTO commits (branch, name, date, depth, subject) VALUES (?, ?, ?, ?, ?)")
      .with(commit.branch, commit.id, commit.date, depth, commit.subject)
      .next();
  Statement find(database, "SELECT id FROM commits WHERE name = ? AND branch = ?");
  find.with(commit.id, commit.branch).next();
  const std::int64_t row = find.integer(0);
  Statement(database, "DELETE FROM reports WHERE commit_id = ? AND json = ?")
      .with(row, Statement::Blob{json})
      .next();
  Statement(database, "INSERT INTO reports (commit_id, figures, json) VALUES (?, ?, ?)")
      .with(row, Statement::Blob{packFigures(database, report)}, Statement::Blob{json})
      .next();
  transaction.commit();
}

std::vector<std::string> History::branches() const {
  std::vector<std::string> names;
  Statement query(*database_, "SELECT branch FROM commits GROUP BY branch ORDER BY count(*) DESC, min(id)");
  while (query.next()) names.push_back(query.text(0));
  return names;
}

std::vector<Commit> History::commits(const std::string& branch) const {
  const std::vector<std::string> known = branches();
  if (known.empty()) return {};
  const std::string& chosen = branch.empty() ? known.front() : branch;
  std::vector<Commit> all;
  Statement query(*database_,
                  "SELECT name, date, subject FROM commits WHERE branch = ? ORDER BY date, depth, id");
  for (query.with(chosen); query.next();)
    all.push_back({query.text(0), chosen, query.text(1), query.text(2)});
  if (all.empty()) {
    fail("{}: {}", database_->file().string(),
         unknownWord("branch", branch, std::vector<std::string_view>(known.begin(), known.end())));
  }
  return all;
}

Trends History::trends(const std::string& branch, std::size_t mostCommits) const {
  const Transaction transaction(*database_, Transaction::Kind::Read);
  std::vector<Commit> chosen = commits(branch);
  if (mostCommits != 0 && chosen.size() > mostCommits) {
    chosen.erase(chosen.begin(), chosen.end() - static_cast<std::ptrdiff_t>(mostCommits));
  }
  TrendsBuilder builder(chosen);
  FigureUnpacker unpacker(*database_, builder);
  Statement query(*database_,
                  "SELECT figures FROM reports JOIN commits ON commits.id = commit_id "
                  "WHERE name = ? AND branch = ? ORDER BY reports.id");
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    for (query.with(chosen[index].id, chosen[index].branch); query.next();)
      unpacker.unpack(query.bytes(0), index);
  }
  return builder.finish();
}

std::vector<std::string> History::commitsStartingWith(const std::string& prefix) const {
  std::vector<std::string> names;
  Statement query(*database_, "SELECT DISTINCT name FROM commits WHERE name >= ? ORDER BY name");
  for (query.with(prefix); query.next() && query.bytes(0).starts_with(prefix);)
    names.push_back(query.text(0));
  return names;
}

std::vector<Report> History::reports(const std::string& commit) const {
  std::vector<Report> all;
  Statement query(
      *database_,
      "SELECT json FROM reports JOIN commits ON commits.id = commit_id WHERE name = ? ORDER BY reports.id");
  for (query.with(commit); query.next();) {
    all.push_back(reportFromText(expandBlob(query.bytes(0), database_->file()), database_->file()));
    all.back().file.clear();
  }
  return all;
}

Report History::report(const std::string& commit, const std::string& target) const {
  Report whole;
  ByName<Run> latest;
  for (Report& part : reports(commit)) {
    for (Run& run : part.runs) {
      if (!target.empty() && run.target != target) continue;
      whole.environment = part.environment;
      Run& place = latest[run.name];
      place = std::move(run);
    }
  }
  if (latest.empty()) {
    fail("{}: no runs {}of commit {}", database_->file().string(),
         target.empty() ? "" : fmt::format("on the target \"{}\" ", target), commit);
  }
  for (auto& entry : latest) whole.runs.push_back(std::move(entry.second));
  return whole;
}

}  // namespace framegate

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "report/history/trends.hpp"

namespace framegate {

class Database;

/// Reports by commit and branch, in one SQLite file. Any number of processes may read and write it at once.
class History {
 public:
  enum class Access { Read, Write };

  /// Writing creates a missing file. Throws Error, leaving the file as it is, if it is damaged, foreign or
  /// newer.
  explicit History(const Path& file, Access access = Access::Read);
  ~History();

  /// Whether the file begins as an SQLite database does, as against a report.
  static bool isDatabase(const Path& file);

  /// Keeps a report beside any others of that commit; of two runs with one name and target the later counts.
  /// Pictures are kept as hashes. `depth`, its number of ancestors, orders commits of the same second.
  void add(Report report, const Commit& commit, int depth = 0);

  /// The one with most commits first.
  std::vector<std::string> branches() const;
  /// Oldest first. An empty branch stands for the first of `branches`; an unknown one throws Error.
  std::vector<Commit> commits(const std::string& branch = {}) const;
  /// Of the last `mostCommits` commits, or of all if it is 0. It reads no whole report.
  Trends trends(const std::string& branch = {}, std::size_t mostCommits = 0) const;

  /// On any branch, in the order of their names.
  std::vector<std::string> commitsStartingWith(const std::string& prefix) const;
  /// All that was added for a commit, oldest first; none if it is unknown.
  std::vector<Report> reports(const std::string& commit) const;
  /// The same as one report, in which the later of two runs of a name counts. A target that is not empty
  /// selects its runs. Throws Error if there are none.
  Report report(const std::string& commit, const std::string& target = {}) const;

 private:
  std::unique_ptr<Database> database_;
};

}  // namespace framegate

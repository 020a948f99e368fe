#include "report/history/history_file.hpp"

#include <zstd.h>

#include "engine/core/error.hpp"
#include "engine/core/file_start.hpp"
#include "report/model/report_json.hpp"

namespace framegate {
namespace {

constexpr int kHistoryVersion = 1;

// From SQLite's file header.
constexpr std::string_view kDatabaseMagic{"SQLite format 3\0", 16};
constexpr std::size_t kApplicationIdOffset = 68;
constexpr std::string_view kApplicationIdBytes = "FGAT";
constexpr int kApplicationId = 0x46474154;

// The blobs have a table of their own, so that listing commits reads none of their pages.
constexpr const char* kTables = R"(
  CREATE TABLE commits (
    id INTEGER PRIMARY KEY, branch TEXT NOT NULL, name TEXT NOT NULL, date TEXT NOT NULL,
    depth INTEGER NOT NULL, subject TEXT NOT NULL, UNIQUE (name, branch));
  CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT, commit_id INTEGER NOT NULL REFERENCES commits,
    figures BLOB NOT NULL, json BLOB NOT NULL);
  CREATE INDEX reports_by_commit ON reports (commit_id);
  CREATE TABLE series (
    id INTEGER PRIMARY KEY, run TEXT NOT NULL, target TEXT NOT NULL, metric TEXT NOT NULL,
    UNIQUE (run, target, metric));
)";

/// Looks before SQLite does, which would replay another program's journal or make files beside it.
void refuseForeignFile(const Path& file) {
  if (!std::filesystem::is_regular_file(file)) fail("{}: not a framegate history: not a file", file.string());
  const std::string header = readFileStart(file, kApplicationIdOffset + kApplicationIdBytes.size());
  if (header.empty() || (header.starts_with(kDatabaseMagic) && header.ends_with(kApplicationIdBytes))) return;
  fail("{}: not a framegate history: {}", file.string(),
       !header.starts_with(kDatabaseMagic)     ? "it is no SQLite database"
       : header.size() <= kApplicationIdOffset ? "it is truncated"
                                               : "it is another program's database");
}

void createTablesIfEmpty(const Database& database) {
  const Transaction transaction(database, Transaction::Kind::Write);
  if (database.integer("PRAGMA application_id") == kApplicationId) return;
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", kApplicationId,
                               kHistoryVersion, kTables));
  transaction.commit();
}

void requireWholeAndKnown(const Database& database) {
  const Transaction transaction(database, Transaction::Kind::Read);
  const Path& file = database.file();
  const std::int64_t version = database.integer("PRAGMA user_version");
  if (version > kHistoryVersion) {
    fail("{}: history version {} is newer than this framegate, which reads version {}; update framegate",
         file.string(), version, kHistoryVersion);
  }
  if (version != kHistoryVersion) fail("{}: not a framegate history: it is empty", file.string());
  // SQLite would fill up a cut last page with zeros.
  const std::int64_t bytes = database.integer("PRAGMA page_count") * database.integer("PRAGMA page_size");
  if (std::filesystem::file_size(file) < static_cast<std::uintmax_t>(bytes)) {
    fail("{}: the history is truncated: it should have {} bytes", file.string(), bytes);
  }
}

}  // namespace

std::unique_ptr<Database> openHistoryFile(const Path& file, bool create) {
  if (std::error_code error; std::filesystem::exists(file, error)) {
    refuseForeignFile(file);
  } else if (!create) {
    fail("{}: no such history; `framegate history add` makes one", file.string());
  } else if (file.has_parent_path()) {
    std::filesystem::create_directories(file.parent_path(), error);
    if (error) fail("{}: cannot create its folder: {}", file.string(), error.message());
  }
  auto database = std::make_unique<Database>(file, create);
  if (create) createTablesIfEmpty(*database);
  requireWholeAndKnown(*database);
  return database;
}

bool startsAsDatabase(const Path& file) {
  return readFileStart(file, kDatabaseMagic.size()) == kDatabaseMagic;
}

std::string compressBlob(std::string_view bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  // What could not be expanded again must not be kept.
  if (bytes.size() > kMaxReportBytes) fail("a report to keep is past the limit of {} bytes", kMaxReportBytes);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string blob(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), blob.data(), blob.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) fail("cannot compress a report: {}", ZSTD_getErrorName(size));
  blob.resize(size);
  return blob;
}

std::string expandBlob(std::string_view blob, const Path& origin) {
  // The codes for a bad or unknown size are past the limit too.
  const auto size = ZSTD_getFrameContentSize(blob.data(), blob.size());
  std::string bytes(size <= kMaxReportBytes ? size : 0, '\0');
  if (size > kMaxReportBytes ||
      ZSTD_decompress(bytes.data(), bytes.size(), blob.data(), blob.size()) != size) {
    fail("{}: the history is damaged: a stored report fails its checksum", origin.string());
  }
  return bytes;
}

}  // namespace framegate

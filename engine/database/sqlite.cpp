#include "engine/database/sqlite.h"

#include <filesystem>
#include <unordered_map>

#include <sqlite3.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"

namespace kinrow::database {
namespace {

/// No transaction of ours is longer than a batch of an import.
constexpr int kPatienceMilliseconds = 120'000;

class StatementRow final : public SqlRow {
 public:
  explicit StatementRow(sqlite3_stmt* statement) : statement_(statement) {}

  bool isNull(int column) const override {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
  }
  int64_t integer(int column) const override { return sqlite3_column_int64(statement_, column); }
  double real(int column) const override { return sqlite3_column_double(statement_, column); }
  std::string_view bytes(int column) const override {
    const auto* const data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
  }

 private:
  sqlite3_stmt* statement_;
};

int bindValue(sqlite3_stmt* statement, int index, const SqlValue& value) {
  if (const auto* const number = std::get_if<int64_t>(&value))
    return sqlite3_bind_int64(statement, index, *number);
  if (const auto* const number = std::get_if<double>(&value))
    return sqlite3_bind_double(statement, index, *number);
  // A null pointer would bind NULL. The bytes outlast the statement's run, so none is copied.
  const auto dataOf = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  if (const auto* const text = std::get_if<std::string_view>(&value))
    return sqlite3_bind_text64(statement, index, dataOf(*text), text->size(), nullptr, SQLITE_UTF8);
  if (const auto* const blob = std::get_if<Blob>(&value))
    return sqlite3_bind_blob64(statement, index, dataOf(blob->bytes), blob->bytes.size(), nullptr);
  return sqlite3_bind_null(statement, index);
}

}  // namespace

struct Sqlite::Connection {
  ~Connection() {
    for (const auto& [sql, statement] : statements) sqlite3_finalize(statement);
    sqlite3_close(handle);
  }

  void check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    if (status == SQLITE_NOTADB) throw Error(quotePath(path) + " is not a Kinrow database");
    throw Error("the database " + quotePath(path) + " cannot be used: " + sqlite3_errmsg(handle));
  }

  std::string path;
  sqlite3* handle = nullptr;
  std::unordered_map<const char*, sqlite3_stmt*> statements;
};

Sqlite::Sqlite(const std::string& path, bool mayCreate)
    : connection_(std::make_unique<Connection>()) {
  connection_->path = path;
  // To SQLite, some relative names are addresses or no file at all.
  std::error_code ignored;
  const std::string absolute = fromPath(std::filesystem::absolute(toPath(path), ignored));
  if (absolute.empty()) throw Error("a database needs the name of a file");
  const int flags =
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (mayCreate ? SQLITE_OPEN_CREATE : 0);
  connection_->check(sqlite3_open_v2(absolute.c_str(), &connection_->handle, flags, nullptr));
  sqlite3_busy_timeout(connection_->handle, kPatienceMilliseconds);
  // The file may come from anyone.
  sqlite3_db_config(connection_->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  sqlite3_db_config(connection_->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
}

Sqlite::~Sqlite() = default;

int64_t Sqlite::run(const char* sql, std::initializer_list<SqlValue> values,
                    const RowVisitor& visit) {
  sqlite3_stmt*& statement = connection_->statements[sql];
  if (statement == nullptr)
    connection_->check(sqlite3_prepare_v2(connection_->handle, sql, -1, &statement, nullptr));
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(statement, sqlite3_reset);
  int index = 0;
  for (const SqlValue& value : values) connection_->check(bindValue(statement, ++index, value));
  int status = SQLITE_OK;
  while ((status = sqlite3_step(running.get())) == SQLITE_ROW) {
    if (visit) visit(StatementRow(running.get()));
  }
  connection_->check(status);
  return sqlite3_changes(connection_->handle);
}

/// Of two processes that ask at once, SQLite refuses one instead of letting it wait.
void Sqlite::useWriteAheadLog() {
  constexpr int kPauseMilliseconds = 10;
  int status = SQLITE_BUSY;
  for (int waited = 0; waited < kPatienceMilliseconds;
       waited += sqlite3_sleep(kPauseMilliseconds)) {
    status =
        sqlite3_exec(connection_->handle, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (status != SQLITE_BUSY) break;
  }
  connection_->check(status);
}

bool Sqlite::isInTransaction() const {
  return sqlite3_get_autocommit(connection_->handle) == 0;
}

}  // namespace kinrow::database

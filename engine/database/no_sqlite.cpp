// For WebAssembly, which has no files to keep a database in.

#include "engine/base/error.h"
#include "engine/database/sqlite.h"

namespace kinrow::database {
namespace {

[[noreturn]] void refuseDatabase() {
  throw Error("this build of Kinrow has no database");
}

}  // namespace

struct Sqlite::Connection {};

Sqlite::Sqlite(const std::string&, bool) {
  refuseDatabase();
}

Sqlite::~Sqlite() = default;

int64_t Sqlite::run(const char*, std::initializer_list<SqlValue>, const RowVisitor&) {
  refuseDatabase();
}

void Sqlite::useWriteAheadLog() {
  refuseDatabase();
}

bool Sqlite::isInTransaction() const {
  refuseDatabase();
}

}  // namespace kinrow::database

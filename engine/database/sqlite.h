#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

namespace kinrow::database {

struct Blob {
  std::string_view bytes;
};

/// What a `?` stands for. No value is ever part of a statement's text.
using SqlValue = std::variant<std::monostate, int64_t, double, std::string_view, Blob>;

/// Lasts only while it is being visited.
class SqlRow {
 public:
  virtual ~SqlRow() = default;
  virtual bool isNull(int column) const = 0;
  virtual int64_t integer(int column) const = 0;
  virtual double real(int column) const = 0;

  /// Of a text or a blob.
  virtual std::string_view bytes(int column) const = 0;
};

/// One connection, for one thread at a time. The methods throw Error, which names the file.
class Sqlite {
 public:
  using RowVisitor = std::function<void(const SqlRow&)>;

  Sqlite(const std::string& path, bool mayCreate);
  ~Sqlite();
  Sqlite(const Sqlite&) = delete;
  Sqlite& operator=(const Sqlite&) = delete;

  /// One statement, which is prepared once and so must be a literal. Returns the rows it changed.
  /// While another process writes, it waits.
  int64_t run(const char* sql, std::initializer_list<SqlValue> values = {},
              const RowVisitor& visit = {});

  /// Lets readers and one writer work at once. It lasts in the file.
  void useWriteAheadLog();
  bool isInTransaction() const;

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace kinrow::database

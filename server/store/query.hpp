// Running SQL: one use of a statement, and taking turns at the database's two connections.
#pragma once

#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "store/database.hpp"
#include "store/store.hpp"

namespace starshell {

// Strings are bound without a copy, and must outlive the Query.
struct Text {
  const std::string* value;
};

// One use of a prepared statement. It is reset afterwards, since an unfinished statement holds its transaction open.
class Query {
 public:
  template <class... Values>
  explicit Query(SQLite::Statement& statement, const Values&... values) : statement_(&statement) {
    [[maybe_unused]] int position = 0;
    (bind(++position, values), ...);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { statement_->tryReset(); }

  int run() { return statement_->exec(); }
  bool next() { return statement_->executeStep(); }
  SQLite::Column operator[](int column) const { return statement_->getColumn(column); }

 private:
  void bind(int position, const std::string& blob) {
    statement_->bindNoCopy(position, blob.data(), static_cast<int>(blob.size()));
  }
  void bind(int position, Text text) { statement_->bindNoCopy(position, *text.value); }
  void bind(int position, const std::string* blob_or_null) {
    blob_or_null ? bind(position, *blob_or_null) : statement_->bind(position);
  }
  template <class T>
  void bind(int position, const std::optional<T>& value) {
    value ? bind(position, *value) : statement_->bind(position);
  }
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void bind(int position, T number) {
    statement_->bind(position, static_cast<std::int64_t>(number));
  }

  SQLite::Statement* statement_;
};

// Each connection is used by one thread at a time.
class Turns {
 public:
  explicit Turns(Database& database) : database_(&database) {}

  template <class Read>
  std::invoke_result_t<Read> read(Read what) {
    const std::lock_guard turn(reading_);
    try {
      return what();
    } catch (const SQLite::Exception& failure) {
      throw StoreError(failure.what());
    }
  }

  // In a transaction of its own.
  template <class Change>
  void change(Change what) {
    const auto turn = to_write();
    try {
      SQLite::Transaction transaction(database_->writer(), SQLite::TransactionBehavior::IMMEDIATE);
      what();
      transaction.commit();
    } catch (const SQLite::Exception& failure) {
      throw StoreError(failure.what());
    }
  }

  std::unique_lock<std::mutex> to_write() { return std::unique_lock(writing_); }

  // A statement, prepared on first use. For whoever has that connection's turn.
  SQLite::Statement& reader(std::string_view sql) { return prepared(reads_, database_->reader(), sql); }
  SQLite::Statement& writer(std::string_view sql) { return prepared(writes_, database_->writer(), sql); }

 private:
  using Statements = std::map<std::string, SQLite::Statement, std::less<>>;

  static SQLite::Statement& prepared(Statements& known, SQLite::Database& connection, std::string_view sql) {
    const auto found = known.find(sql);
    if (found != known.end()) return found->second;
    return known.try_emplace(std::string(sql), connection, std::string(sql)).first->second;
  }

  Database* database_;
  std::mutex reading_;
  std::mutex writing_;
  Statements reads_;
  Statements writes_;
};

}  // namespace starshell

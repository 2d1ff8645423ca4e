#include "store/postbag.hpp"

#include "store/sqlite_outbox.hpp"

namespace starshell {
namespace {

TakenReply reply_in(const Query& row) {
  return {row[0].getString(), SubscriptionId{row[1].getInt64()}, row[2].getString(), row[3].getInt64(),
          static_cast<TakenReply::Outcome>(row[4].getInt())};
}

class SqlitePostbag final : public Postbag {
 public:
  SqlitePostbag(Turns& turns, SqliteOutbox& outbox) : turns_(&turns), outbox_(&outbox) {}

  bool write(const SentLetter& mail) override {
    int added = 0;
    turns_->change([&] {
      added =
          run(R"(
          INSERT INTO letters (token_hash, subscription, occasion, go, sequence, told, written_at)
          SELECT ?, id, ?, ?, ?, ?, ? FROM subscriptions WHERE id = ?)",
              mail.token_hash, mail.occasion, mail.go, mail.sequence, mail.told, mail.written_at, mail.subscription);
    });
    return added > 0;
  }

  void sent(const SentLetter& mail, const QueuedNotice& notice) override {
    turns_->change([&] {
      run("UPDATE letters SET sent = 1 WHERE token_hash = ?", mail.token_hash);
      run("DELETE FROM outbox WHERE id = ? OR (subscription = ? AND occasion = ? AND sequence <= ?)", notice.id,
          mail.subscription, Occasion::news, mail.told);
    });
  }

  std::optional<AnsweredLetter> letter(const std::string& token_hash) override {
    static const auto select = fmt::format(R"(
        SELECT subscription, occasion, go, sequence, told, written_at, game, name, spent,
               EXISTS (SELECT 1 FROM letters AS later
                       WHERE later.subscription = letters.subscription AND later.id > letters.id AND later.sent), {}
        FROM letters JOIN subscriptions ON subscription = subscriptions.id JOIN games ON game = games.id
        WHERE token_hash = ?)",
                                           subscription_columns);
    return turns_->read([&]() -> std::optional<AnsweredLetter> {
      Query row(turns_->reader(select), token_hash);
      if (!row.next()) return std::nullopt;
      const SentLetter mail{token_hash,
                            SubscriptionId{row[0].getInt64()},
                            static_cast<Occasion>(row[1].getInt()),
                            row[2].getUInt(),
                            static_cast<std::uint64_t>(row[3].getInt64()),
                            static_cast<std::uint64_t>(row[4].getInt64()),
                            row[5].getInt64()};
      return AnsweredLetter{mail,
                            GameId{row[6].getInt64()},
                            row[7].getString(),
                            subscription_at(row, 10),
                            row[8].getInt() != 0,
                            row[9].getInt() != 0};
    });
  }

  MailThread thread(SubscriptionId subscription) override {
    return turns_->read([&] {
      Query row(turns_->reader(
                    "SELECT told, written_at, occasion FROM letters WHERE subscription = ? AND sent ORDER BY id DESC"),
                subscription);
      if (!row.next()) return MailThread{};
      MailThread found{static_cast<std::uint64_t>(row[0].getInt64()), row[1].getInt64()};
      for (bool more = true; more && static_cast<Occasion>(row[2].getInt()) == Occasion::news; more = row.next()) {
        ++found.news_in_a_row;
      }
      return found;
    });
  }

  bool has_written() override {
    return turns_->read([&] { return Query(turns_->reader("SELECT 1 FROM letters LIMIT 1")).next(); });
  }

  std::optional<TakenReply> reply(const std::string& digest) override {
    return turns_->read([&]() -> std::optional<TakenReply> {
      Query row(turns_->reader("SELECT digest, subscription, sheet, at, outcome FROM replies WHERE digest = ?"),
                digest);
      if (!row.next()) return std::nullopt;
      return reply_in(row);
    });
  }

  std::vector<TakenReply> answered(SubscriptionId subscription, std::int64_t since) override {
    return turns_->read([&] {
      auto& select = turns_->reader(R"(
          SELECT digest, subscription, sheet, at, outcome FROM replies
          WHERE subscription = ? AND at >= ? AND outcome IN (?, ?) ORDER BY rowid DESC)");
      std::vector<TakenReply> found;
      for (Query row(select, subscription, since, Outcome::understood, Outcome::not_understood); row.next();) {
        found.push_back(reply_in(row));
      }
      return found;
    });
  }

  bool has_played(SubscriptionId subscription, const std::string& sheet) override {
    return turns_->read([&] {
      return Query(turns_->reader("SELECT 1 FROM replies WHERE subscription = ? AND sheet = ? AND outcome = ?"),
                   subscription, sheet, Outcome::understood)
          .next();
    });
  }

  void note(const TakenReply& taken, GameId game, const std::optional<Notice>& answer,
            const std::optional<Spending>& spending) override {
    turns_->change([&] {
      run(R"(
          INSERT OR REPLACE INTO replies (digest, subscription, sheet, at, outcome)
          SELECT ?, id, ?, ?, ? FROM subscriptions WHERE id = ?)",
          taken.digest, taken.sheet, taken.at, taken.outcome, taken.subscription);
      if (answer) outbox_->add({.game = game, .notices = {*answer}});
      if (spending) {
        run("UPDATE letters SET spent = 1 WHERE subscription = ? AND NOT spent AND (token_hash = ? OR sequence < ?)",
            taken.subscription, spending->token_hash, spending->sequence);
      }
    });
  }

  std::optional<Bookmark> bookmark(const std::string& mailbox) override {
    return turns_->read([&]() -> std::optional<Bookmark> {
      Query row(turns_->reader("SELECT uid_validity, uid FROM bookmarks WHERE mailbox = ?"), Text{&mailbox});
      if (!row.next()) return std::nullopt;
      return Bookmark{row[0].getUInt(), row[1].getUInt()};
    });
  }

  void mark(const std::string& mailbox, Bookmark place) override {
    turns_->change([&] {
      run("INSERT OR REPLACE INTO bookmarks (mailbox, uid_validity, uid) VALUES (?, ?, ?)", Text{&mailbox},
          place.uid_validity, place.uid);
    });
  }

  std::vector<Approach> approaches(const Approach& like) override {
    return turns_->read([&] {
      auto& select = turns_->reader(R"(
          SELECT address_hash, game, seat, at, response FROM approaches
          WHERE address_hash = ? OR (game = ? AND seat = ?))");
      std::vector<Approach> found;
      for (Query row(select, like.address_hash, like.game, like.seat); row.next();) {
        found.push_back({row[0].getString(), GameId{row[1].getInt64()}, row[2].getUInt(), row[3].getInt64(),
                         static_cast<Approach::Response>(row[4].getInt())});
      }
      return found;
    });
  }

  void add(const Approach& approach, std::int64_t forget_before) override {
    turns_->change([&] {
      run("DELETE FROM approaches WHERE at < ?", forget_before);
      run("INSERT INTO approaches (address_hash, game, seat, at) VALUES (?, ?, ?, ?)", approach.address_hash,
          approach.game, approach.seat, approach.at);
    });
  }

  void respond(const Approach& approach) override {
    turns_->change([&] {
      run("UPDATE approaches SET response = ? WHERE address_hash = ? AND game = ? AND seat = ?", approach.response,
          approach.address_hash, approach.game, approach.seat);
    });
  }

 private:
  using Outcome = TakenReply::Outcome;

  // Gives the number of rows changed.
  template <class... Values>
  int run(std::string_view sql, const Values&... values) {
    return Query(turns_->writer(sql), values...).run();
  }

  Turns* turns_;
  SqliteOutbox* outbox_;
};

}  // namespace

std::unique_ptr<Postbag> open_postbag(Turns& turns, SqliteOutbox& outbox) {
  return std::make_unique<SqlitePostbag>(turns, outbox);
}

}  // namespace starshell

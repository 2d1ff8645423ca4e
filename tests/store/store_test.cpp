#include "store/store.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <unordered_map>

#include "scratch_folder.hpp"
#include "store/database.hpp"
#include "store/entry_index.hpp"

namespace starshell {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using Outcome = Commit::Outcome;

std::string contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

class StoreTest : public testing::Test {
 protected:
  void reopen() {
    store.reset();
    store = std::move(open_store(path).value());
  }

  Outcome commit(Write& write) { return store->commit({&write, 1}).outcome; }

  GameId begin(const std::string& name) {
    Write write{.new_game = NewGame{.name = name, .scenario_digest = "digest", .files = {"text\0\xff"s, "tables"}},
                .invitations = {{.seat = 1, .secret_hash = "b"}, {.seat = 0, .secret_hash = "a"}},
                .entry = Entry{.number = 1, .kind = "begin", .sequences = {0, 0}, .state = "first"}};
    EXPECT_EQ(commit(write), Outcome::saved);
    return write.game;
  }

  static Write order(GameId game, std::optional<std::int64_t> number, std::size_t seat, const std::string& id,
                     const std::string& result) {
    return {.game = game,
            .entry = Entry{
                .number = number, .kind = "order", .seat = seat, .order_id = id, .answer = result, .state = result}};
  }

  int count(const std::string& table) const {
    return SQLite::Database(path).execAndGet("SELECT count(*) FROM " + table).getInt();
  }

  ScratchFolder folder;
  std::string path = folder / "games.db";
  std::unique_ptr<Store> store = std::move(open_store(path).value());
};

TEST_F(StoreTest, AGameComesBackAsItsLastEntryLeftIt) {
  const auto game = begin("mill");
  const Invitation claimed{.seat = 1, .secret_hash = "b", .key_hash = "\0key"s, .claimed_at = 7, .address = "::1"};
  auto write = order(game, 2, 0, "id", "\0second\xff"s);
  write.invitations = {claimed};
  write.entry->told = {{0, 300, std::string(70000, '\0')}, {9, 1, ""}};
  auto refused = order(game, std::nullopt, 0, "other id", "no");
  ASSERT_EQ(commit(write), Outcome::saved);
  ASSERT_EQ(commit(refused), Outcome::saved);

  reopen();
  const auto stored = store->game("mill").value();
  EXPECT_EQ(stored.id, game);
  EXPECT_EQ(stored.last_number, 2);
  EXPECT_EQ(stored.state, "\0second\xff"s);
  EXPECT_EQ(stored.last_told, write.entry->told);
  EXPECT_THAT(stored.invitations, testing::ElementsAre(claimed, Invitation{.seat = 0, .secret_hash = "a"}));
  EXPECT_EQ(store->scenario(stored.scenario_digest).scenario, "text\0\xff"s);
  EXPECT_FALSE(store->game("mill' OR '1'='1"));
}

TEST_F(StoreTest, GamesOfOneScenarioShareItsText) {
  EXPECT_NE(begin("one"), begin("two"));
  EXPECT_EQ(count("scenarios"), 1);
}

TEST_F(StoreTest, ARepeatedOrderIdGetsItsFirstAnswerAndAddsNothing) {
  const auto game = begin("mill");
  auto first = order(game, 2, 0, "id", "first answer");
  auto again = order(game, 3, 0, "id", "second answer");
  commit(first);
  reopen();
  EXPECT_EQ(commit(again), Outcome::saved);
  EXPECT_EQ(first.earlier_answer, std::nullopt);
  EXPECT_EQ(again.earlier_answer, "first answer");
  EXPECT_EQ(store->answer(game, 0, "id"), "first answer");
  EXPECT_EQ(store->game("mill")->last_number, 2);
}

TEST_F(StoreTest, AnOrderIdBelongsToOneSeatOfOneGame) {
  const auto game = begin("one");
  std::vector writes{order(game, 2, 0, "id", "a"), order(game, 3, 1, "id", "b"), order(begin("two"), 2, 0, "id", "c")};
  ASSERT_EQ(store->commit(writes).outcome, Outcome::saved);
  for (const auto& write : writes) EXPECT_EQ(store->answer(write.game, *write.entry->seat, "id"), write.entry->answer);
}

TEST_F(StoreTest, OneBadWriteFailsItsWholeGroupAndTheNextGroupIsSaved) {
  std::vector writes{order(begin("one"), 2, 0, "id", "sound"), order(begin("two"), 1, 0, "id", "its number is taken")};
  EXPECT_EQ(store->commit(writes).outcome, Outcome::not_saved);
  EXPECT_EQ(store->game("one")->state, "first");
  EXPECT_EQ(commit(writes[0]), Outcome::saved);
  EXPECT_EQ(store->game("one")->state, "sound");
}

TEST_F(StoreTest, APageHoldsTheViewersNextUpdatesWhereverItStarts) {
  const auto game = begin("mill");
  std::mt19937 random(1);
  std::vector<std::uint64_t> sequences(2);
  std::vector<std::vector<StoredUpdate>> told(2);
  std::vector<Write> writes;
  for (int number = 2; number <= 400; ++number) {
    auto& entry = *writes.emplace_back(order(game, number, 0, std::to_string(number), "")).entry;
    for (std::size_t viewer = 0; viewer < 2; ++viewer) {
      if (random() % (viewer == 0 ? 2 : 9) != 0) continue;
      entry.told.push_back({viewer, ++sequences[viewer], fmt::format("{:10}", number)});
      told[viewer].push_back(entry.told.back());
    }
    entry.sequences = sequences;
  }
  ASSERT_EQ(store->commit(writes).outcome, Outcome::saved);

  for (std::size_t viewer = 0; viewer < 2; ++viewer) {
    ASSERT_GT(told[viewer].size(), 20);
    const auto slice = [&](std::size_t from, std::size_t size) {
      const auto rest = std::span(told[viewer]).subspan(std::min(from, told[viewer].size()));
      return std::vector(rest.begin(), rest.first(std::min(size, rest.size())).end());
    };
    for (std::size_t after = 0; after <= told[viewer].size() + 1; ++after) {
      EXPECT_EQ(store->updates({game, viewer, after, 400, 5, 1000}), slice(after, 5));
      EXPECT_EQ(store->updates({game, viewer, after, 400, 5, 25}), slice(after, 3));  // ten bytes each
    }
    const int third_entry = std::stoi(told[viewer][2].response);
    EXPECT_EQ(store->updates({game, viewer, 0, third_entry, 100, 1000}), slice(0, 3));
  }
}

TEST_F(StoreTest, AStateIsTheLastWholeOneAndThePatchesSince) {
  const auto game = begin("mill");
  std::vector writes{order(game, 2, 0, "a", "+2"), order(game, std::nullopt, 0, "b", "no"),
                     order(game, 3, 0, "c", "whole"), order(game, 4, 0, "d", "+4"), order(game, 5, 0, "e", "+5")};
  for (auto& write : writes) write.entry->patch = write.entry->state.starts_with('+');
  ASSERT_EQ(store->commit(writes).outcome, Outcome::saved);
  EXPECT_EQ(store->step(game, 2).state, "first+2");
  EXPECT_EQ(store->step(game, 3).state, "whole");
  EXPECT_EQ(store->game("mill")->state, "whole+4+5");
  EXPECT_EQ(store->game("mill")->patches, 2);
  EXPECT_THROW(store->step(game, 6), StoreError);
}

// Entries are listed 16,384 at a time, and a game that has had none since the time before is forgotten by the writer.
TEST_F(StoreTest, EntriesAreFoundAndRepeatsKnownWhetherOrNotTheyAreListed) {
  constexpr int rounds = 7;
  constexpr int each_round = 6000;
  const auto busy = begin("busy");
  const auto slow = begin("slow");
  const auto asleep = begin("asleep");
  auto only = order(asleep, 2, 0, "only", "the only one");
  ASSERT_EQ(commit(only), Outcome::saved);
  for (int round = 0; round < rounds; ++round) {
    std::vector writes{order(slow, round + 2, 1, fmt::format("id {}", round), fmt::format("slow {}", round)),
                       order(slow, std::nullopt, 0, fmt::format("id {}", round), "refused")};
    for (int i = round * each_round; i < (round + 1) * each_round; ++i)
      writes.push_back(order(busy, i + 2, 0, std::to_string(i), std::to_string(i)));
    ASSERT_EQ(store->commit(writes).outcome, Outcome::saved);
    EXPECT_EQ(store->game("slow")->state, fmt::format("slow {}", round));
  }
  EXPECT_EQ(count("entry_lists"), 3 + 2);

  for (int start = 0; start < 2; ++start, reopen()) {
    std::vector repeats{order(asleep, 3, 0, "only", ""), order(slow, rounds + 2, 1, "id 0", ""),
                        order(slow, rounds + 2, 0, "id 4", "")};
    ASSERT_EQ(store->commit(repeats).outcome, Outcome::saved);
    EXPECT_EQ(repeats[0].earlier_answer, "the only one");
    EXPECT_EQ(repeats[1].earlier_answer, "slow 0");
    EXPECT_EQ(repeats[2].earlier_answer, "refused");
    EXPECT_EQ(store->game("busy")->last_number, rounds * each_round + 1);
    for (int i = 0; i < rounds * each_round; i += 4999) {
      EXPECT_EQ(store->step(busy, i + 2).state, std::to_string(i));
      EXPECT_EQ(store->answer(busy, 0, std::to_string(i)), std::to_string(i));
    }
    EXPECT_EQ(store->entries(slow, 1, 100).size(), rounds);
  }
}

TEST_F(StoreTest, TwoIdsWithOneFingerprintAreTwoOrders) {
  // Of 32 bits, two are alike after about 80,000 tries.
  std::unordered_map<std::uint32_t, int> seen;
  int second = 0;
  while (seen.emplace(fingerprint_of(0, std::to_string(second)), second).second) ++second;
  const int first = seen.at(fingerprint_of(0, std::to_string(second)));
  const auto game = begin("mill");
  std::vector writes{order(game, 2, 0, std::to_string(first), "one"), order(game, 3, 0, std::to_string(second), "two"),
                     order(game, 4, 0, std::to_string(second), "again")};
  ASSERT_EQ(store->commit(writes).outcome, Outcome::saved);
  EXPECT_EQ(writes[1].earlier_answer, std::nullopt);
  EXPECT_EQ(writes[2].earlier_answer, "two");
}

TEST_F(StoreTest, ADamagedEntryIsAnErrorAndNotACrash) {
  begin("mill");
  SQLite::Database(path, SQLite::OPEN_READWRITE).exec("UPDATE entries SET told = x'0001ffffffff0f41'");
  EXPECT_THROW(store->game("mill"), StoreError);
}

TEST_F(StoreTest, OnlyTheOwnerCanReadItsFiles) {
  store.reset();
  fs::permissions(path, fs::perms::all);
  reopen();
  begin("mill");
  for (const char* ending : {"", "-wal", "-shm"}) {
    EXPECT_EQ(fs::status(path + ending).permissions(), fs::perms::owner_read | fs::perms::owner_write) << ending;
  }
}

TEST_F(StoreTest, ASecondServerIsRefusedByAnyPathToTheFile) {
  fs::create_symlink(path, folder / "alias.db");
  EXPECT_THAT(open_store(path).error().reason, HasSubstr("Another server"));
  EXPECT_THAT(open_store(folder / "alias.db").error().reason, HasSubstr("Another server"));
}

TEST_F(StoreTest, ANewerDatabaseIsRefusedUntouchedEvenWithALogPending) {
  SQLite::Database(path, SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 999");
  // Copied while open, as a crash would leave it.
  const auto copy = folder / "copy.db";
  fs::copy_file(path, copy);
  fs::copy_file(path + "-wal", copy + "-wal");
  const auto before = std::pair(contents(copy), contents(copy + "-wal"));
  EXPECT_THAT(open_store(copy).error().reason, HasSubstr("newer Starshell"));
  EXPECT_TRUE(before == std::pair(contents(copy), contents(copy + "-wal")));
}

TEST_F(StoreTest, OtherFilesAreRefusedUntouched) {
  const auto theirs = folder / "theirs.db";
  const auto letter = folder / "letter.txt";
  SQLite::Database(theirs, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec("CREATE TABLE recipes (name)");
  std::ofstream(letter) << std::string(200, 'x');
  const auto before = std::pair(contents(theirs), contents(letter));
  EXPECT_THAT(open_store(theirs).error().reason, HasSubstr("another program's"));
  EXPECT_THAT(open_store(letter).error().reason, HasSubstr("not a database"));
  EXPECT_TRUE(before == std::pair(contents(theirs), contents(letter)));
  EXPECT_THAT(open_store(folder / "missing/games.db").error().reason, HasSubstr("No such file or directory"));
}

TEST_F(StoreTest, EveryCommitIsSynced) {
  const auto database = std::move(Database::open(folder / "other.db", migrations()).value());
  EXPECT_EQ(database->writer().execAndGet("PRAGMA synchronous").getInt(), 2);  // FULL
  EXPECT_EQ(database->writer().execAndGet("PRAGMA journal_mode").getString(), "wal");
}

TEST_F(StoreTest, MigrationsRunOnceAndAllOrNone) {
  const auto file = folder / "other.db";
  const std::vector<EmbeddedFile> steps{
      {"001", "CREATE TABLE games (name)"}, {"002", "CREATE TABLE b (x)"}, {"003", "CREATE TABLE c (x); nonsense"}};
  ASSERT_TRUE(Database::open(file, std::span(steps).first(1)));
  EXPECT_FALSE(Database::open(file, steps));
  EXPECT_FALSE(SQLite::Database(file).tableExists("b"));
  EXPECT_TRUE(Database::open(file, std::span(steps).first(2)));
  EXPECT_TRUE(SQLite::Database(file).tableExists("b"));
}

TEST(Migrations, AreNumberedFromOneWithNoGap) {
  int number = 0;
  for (const auto& step : migrations()) EXPECT_TRUE(step.name.starts_with(fmt::format("{:03}-", ++number)));
  EXPECT_GT(number, 0);
}

}  // namespace
}  // namespace starshell

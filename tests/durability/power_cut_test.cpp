// The real host, rules and store on a disk that fails.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "drill.hpp"
#include "frail_disk.hpp"
#include "store/catalogue.hpp"

namespace starshell {
namespace {

using Fault = FrailDisk::Fault;

// What is thrown when a promise is found broken.
class Broken : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void promise(bool kept, const char* otherwise) {
  if (!kept) throw Broken(otherwise);
}

// Each game's players send its orders one at a time, and each again until it is acknowledged.
class Trial {
 public:
  Trial(std::uint64_t seed, int games, std::string pragmas = "")
      : disk(seed), random_(seed + 1000), pragmas_(std::move(pragmas)) {
    for (int i = 0; i < games; ++i) tables_.push_back({rig_.ask(create(drill_scenario)).created()});
    sit_down();
  }

  // Until the disk halts, or so many orders have been answered.
  void play(int answers) {
    for (int left = answers; left > 0 && !disk.halted();) {
      for (auto& table : tables_) {
        if (!std::exchange(table.waiting, true))
          rig_.send(*table.lines.at(drill_side(table.done)), drill_order(table.done));
      }
      Rig::run_one(*std::array{&rig_.home, &rig_.pool, &rig_.writer}.at(static_cast<std::size_t>(random_.below(3))));
      for (auto& table : tables_) left -= listen(table);
    }
  }

  void await_answers() {
    rig_.settle();
    for (auto& table : tables_) listen(table);
  }

  // A removal also rewrites the lists of the other games' entries, which a few orders alone would not.
  void start_and_remove_a_game() {
    const auto answer = rig_.ask(create(drill_scenario));
    if (!answer.has_created()) return;
    const std::string name = answer.created().game();
    try {
      rig_.store.catalogue().remove(rig_.store.game(name).value().id);
      removed_.push_back(name);
    } catch (const StoreError&) {
      half_removed_.push_back(name);
    }
  }

  void restart(bool power_cut) {
    disk.arrange(Fault::halt);
    rig_.home.clear();
    rig_.pool.clear();
    rig_.writer.clear();
    rig_.host.reset();
    rig_.store.real.reset();
    if (power_cut) disk.cut_power();
    disk.arrange(Fault::none);
    auto store = open_store(rig_.database);
    promise(store.has_value(), "the database cannot be opened");
    rig_.start_on(std::move(*store));
    sit_down();
  }

  void check_that_all_that_was_heard_is_stored() {
    for (const auto& name : removed_) promise(!rig_.store.catalogue().find(name), "a removed game is back");
    for (const auto& name : half_removed_) {
      promise(!rig_.store.catalogue().find(name) || rig_.store.game(name), "a game is neither whole nor gone");
    }
    for (auto& table : tables_) {
      for (std::size_t side = 0; side < 2; ++side) {
        auto unstored = table.heard.at(side);
        const auto answer = rig_.ask(*table.lines.at(side), history(0));
        for (const auto& update : answer.updates().updates()) unstored.erase(update.SerializeAsString());
        promise(unstored.empty(), "a seat was told something that is not stored");
      }
    }
  }

  int orders_done() const { return tables_.front().done; }

  FrailDisk disk;
  int turned_away = 0;
  int found_done = 0;  // orders that, when sent again, had been played

 private:
  struct Table {
    wire::Created game;
    std::array<Line*, 2> lines{};
    std::array<std::set<std::string>, 2> heard;
    int done = 0;
    bool waiting = false;

    std::uint64_t acknowledged() const { return updates_before_drill + static_cast<std::uint64_t>(done); }
  };

  // Checkpoints are made frequent, so that faults fall in them too.
  void sit_down() {
    disk.tell_new_connections("PRAGMA wal_autocheckpoint = 12; " + pragmas_);
    for (auto& table : tables_) {
      std::uint64_t sequence = 0;
      for (int side = 0; side < 2; ++side) {
        Line& line = rig_.connect();
        const auto key = static_cast<char>('a' + side);
        const auto answer = rig_.ask(line, join(table.game.game(), table.game.invitations(side).secret(), key));
        promise(answer.has_view(), "a game cannot be opened");
        sequence = answer.view().sequence();
        table.lines.at(static_cast<std::size_t>(side)) = &line;
      }
      promise(sequence >= table.acknowledged(), "an acknowledged order is lost");
      promise(sequence <= table.acknowledged() + 1, "an order was played twice");
      for (auto* const line : table.lines) line->got.clear();
      table.waiting = false;
    }
  }

  // Gives the number of answers.
  int listen(Table& table) {
    int answers = 0;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const auto& response : std::exchange(table.lines.at(side)->got, {})) {
        if (response.has_update()) table.heard.at(side).insert(response.update().SerializeAsString());
        if (!response.has_accepted() && !response.has_failure()) continue;
        ++answers;
        table.waiting = false;
        if (response.has_failure()) {
          promise(response.failure().code() == wire::Failure::NOT_SAVED, "a sound order is refused");
          ++turned_away;
          continue;
        }
        ++table.done;
        promise(response.accepted().sequence() == table.acknowledged(), "an order is lost, or was played twice");
        if (!response.has_update()) ++found_done;
      }
    }
    return answers;
  }

  Random random_;
  std::string pragmas_;
  Rig rig_{&library()};
  std::vector<Table> tables_;
  std::vector<std::string> removed_;
  std::vector<std::string> half_removed_;  // the disk failed meanwhile
};

// The disk halts at some write or sync. Three times in four that is a power cut, and otherwise only the process dies.
void suffer_power_cuts(Trial& trial, std::uint64_t seed) {
  Random random(seed + 2000);
  for (int round = 0; round < 15; ++round) {
    trial.disk.arrange(Fault::halt, random.below(60));
    if (random.percent(30)) trial.start_and_remove_a_game();
    trial.play(10);
    trial.restart(random.percent(75));
  }
  trial.check_that_all_that_was_heard_is_stored();
}

// STARSHELL_SEEDS asks for a longer run.
std::uint64_t seeds() {
  const char* const asked = std::getenv("STARSHELL_SEEDS");
  return asked != nullptr ? std::stoull(asked) : 8;
}

int games_for(std::uint64_t seed) { return static_cast<int>(1 + seed % 3); }

TEST(PowerCuts, LoseNoAcknowledgedOrderPlayNoneTwiceAndTakeBackNothingThatWasTold) {
  int dropped = 0;
  int torn = 0;
  int checkpoints = 0;
  int found_done = 0;
  for (std::uint64_t seed = 1; seed <= seeds(); ++seed) {
    Trial trial(seed, games_for(seed));
    ASSERT_NO_THROW(suffer_power_cuts(trial, seed)) << "seed " << seed;
    EXPECT_GT(trial.orders_done(), 0) << "seed " << seed;
    dropped += trial.disk.writes_dropped;
    torn += trial.disk.writes_torn;
    checkpoints += trial.disk.database_syncs;
    found_done += trial.found_done;
  }
  EXPECT_GT(std::min({dropped, torn, checkpoints, found_done}), 0)
      << dropped << " dropped, " << torn << " torn, " << checkpoints << " checkpoints, " << found_done << " found done";
}

TEST(PowerCuts, AreCaughtLosingOrdersIfCommitsAreNotSynced) {
  for (const char* setting : {"OFF", "NORMAL"}) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      Trial trial(seed, 1, fmt::format("PRAGMA synchronous = {}", setting));
      EXPECT_THROW(suffer_power_cuts(trial, seed), Broken) << setting << ", seed " << seed;
    }
  }
}

// The next server finds that order in the system's cache, and answers its repeat without writing anything.
TEST(PowerCuts, SpareAnOrderThatAKilledServerHadWrittenButNotSynced) {
  int found_done = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Trial trial(seed, 1, "PRAGMA wal_autocheckpoint = 0");
    trial.play(2);
    trial.disk.halt_at_next_sync();
    trial.play(1);
    trial.restart(false);
    trial.play(1);
    found_done += trial.found_done;
    EXPECT_NO_THROW(trial.restart(true)) << "seed " << seed;
  }
  EXPECT_EQ(found_done, 6);
}

TEST(AFailingDisk, HasOrdersTurnedAwayUntilItMendsAndThenPlayGoesOnWithNothingLost) {
  for (std::uint64_t seed = 1; seed <= seeds(); ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(seed, games_for(seed));
    Random random(seed + 2000);
    for (int round = 0; round < 8; ++round) {
      trial.disk.arrange(random.percent(50) ? Fault::full : Fault::sync_fails, random.below(20));
      trial.play(8);
      if (random.percent(25)) trial.restart(random.percent(50));
      // What was under way may still fail, but nothing after it.
      trial.disk.arrange(Fault::none);
      trial.await_answers();
      const int turned_away = trial.turned_away;
      trial.play(3);
      EXPECT_EQ(trial.turned_away, turned_away);
    }
    trial.restart(true);
    trial.check_that_all_that_was_heard_is_stored();
    EXPECT_GT(trial.turned_away, 10);
  }
}

}  // namespace
}  // namespace starshell

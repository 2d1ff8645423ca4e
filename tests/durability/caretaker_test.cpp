// Taking a game out of a host that is in the middle of playing it.
#include "host/caretaker.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "drill.hpp"

namespace starshell {
namespace {

using testing::HasSubstr;

class TakingAGameOut : public testing::Test {
 protected:
  Rig rig{&library()};
  wire::Created game = rig.ask(create(drill_scenario)).created();
  Line& red = rig.seat(game, 0);
  Line& blue = rig.seat(game, 1);
  std::unique_ptr<Store> archive = std::move(open_store(rig.folder / "archive.db").value());
  // The host gets on with its work while the caretaker waits.
  Caretaker caretaker = rig.host->caretaker([this](const Task& task) {
    task();
    rig.settle();
  });

  wire::Response rejoin() { return rig.ask(join(game.game(), game.invitations(0).secret(), 'a')); }
};

TEST_F(TakingAGameOut, WaitsForTheOrderThatIsBeingSavedAndFailsNoOtherGamesOrder) {
  const auto other = rig.ask(create(drill_scenario)).created();
  Line& elsewhere = rig.seat(other, 0);
  rig.send(red, drill_order(0));
  rig.send(blue, order("say Behind it", "1"));
  rig.send(elsewhere, drill_order(0));
  EXPECT_EQ(caretaker.remove(game.game()).value(), true);
  EXPECT_TRUE(red.closed && blue.closed);
  EXPECT_TRUE(elsewhere.got.back().has_accepted());
  EXPECT_EQ(rig.host->games_in_memory(), 1);
  EXPECT_THAT(rejoin().failure().reason(), HasSubstr("no such game"));
}

TEST_F(TakingAGameOut, LeavesOneThatWasPlayedAfterItWasCopiedWithoutTroublingItsSeats) {
  ASSERT_TRUE(caretaker.copy_out(game.game(), *archive));
  ASSERT_TRUE(rig.ask(red, drill_order(0)).has_accepted());
  EXPECT_EQ(caretaker.remove(game.game()).value(), false);
  EXPECT_TRUE(rig.ask(red, drill_order(1)).has_accepted());
}

TEST_F(TakingAGameOut, LeavesOneWhoseOrderIsSavedAtTheLastMomentAndItsSeatsCanComeBack) {
  ASSERT_TRUE(caretaker.copy_out(game.game(), *archive));
  rig.send(red, drill_order(0));
  EXPECT_EQ(caretaker.remove(game.game()).value(), false);
  EXPECT_EQ(red.got.back().failure().code(), wire::Failure::NOT_SAVED);
  Line& again = rig.seat(game, 0);
  EXPECT_EQ(rig.ask(again, drill_order(0)).accepted().sequence(), updates_before_drill + 1);
  EXPECT_EQ(rig.ask(again, drill_order(1)).accepted().sequence(), updates_before_drill + 2);
}

TEST_F(TakingAGameOut, NeverGivesItsIdToAnother) {
  const auto id = caretaker.game(game.game()).value().id;
  ASSERT_TRUE(caretaker.remove(game.game()));
  rig.restart();
  const auto next = rig.ask(create(drill_scenario)).created();
  EXPECT_EQ(rig.store.game(next.game()).value().id, GameId{id + 1});
}

TEST_F(TakingAGameOut, AndBackLeavesNoHalfGameIfTheDiskFails) {
  ASSERT_TRUE(caretaker.copy_out(game.game(), *archive));
  ASSERT_TRUE(caretaker.remove(game.game()));
  rig.store.says = Commit::Outcome::in_doubt;
  rig.store.writes_anyway = true;
  EXPECT_THROW(caretaker.bring_back(*archive, ""), StoreError);
  EXPECT_FALSE(rig.store.catalogue().find("#incoming"));
  EXPECT_TRUE(rejoin().has_failure());

  rig.store.says = Commit::Outcome::saved;
  ASSERT_TRUE(caretaker.bring_back(*archive, ""));
  EXPECT_EQ(rejoin().view().sequence(), updates_before_drill + 1);
}

TEST_F(TakingAGameOut, AndBackHoursLaterGivesTheSideToPlayAWholeTurnsTime) {
  constexpr std::uint32_t hour = 3600;
  auto timed = create(drill_scenario);
  timed.mutable_create()->set_turn_seconds(hour);
  game = rig.ask(timed).created();
  rig.seat(game, 0);
  rig.seat(game, 1);
  rig.now += hour / 2;
  ASSERT_TRUE(caretaker.copy_out(game.game(), *archive));
  ASSERT_TRUE(caretaker.remove(game.game()));
  rig.now += std::int64_t{5} * hour;
  ASSERT_TRUE(caretaker.bring_back(*archive, ""));
  EXPECT_EQ(rejoin().view().clock().deadline(), rig.now + hour);

  rig.now += hour * 3 / 4;
  rig.host->keep_time();
  rig.settle();
  const auto told = rig.ask(rig.seat(game, 0), history(updates_before_drill + 1));
  EXPECT_THAT(told.DebugString(), HasSubstr("Time runs out for Red"));
}

}  // namespace
}  // namespace starshell

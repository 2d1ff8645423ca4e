#include <gtest/gtest.h>

#include "scratch_folder.hpp"
#include "store/store.hpp"

namespace starshell {
namespace {

class OutboxTest : public testing::Test {
 protected:
  OutboxTest() {
    Write write{.new_game = NewGame{.name = "mill", .scenario_digest = "digest"},
                .entry = Entry{.number = 1, .kind = "begin"},
                .subscriptions = {ann, hook}};
    store->commit({&write, 1});
    game = write.game;
  }

  Write order_with_notice(std::int64_t number, const std::string& id, const Subscription& to) const {
    return {.game = game,
            .entry = Entry{.number = number, .kind = "order", .seat = 0, .order_id = id},
            .notices = {{.to = to, .occasion = Occasion::result, .sequence = 9, .detail = id, .queued_at = 100}}};
  }

  void save(Write write) { ASSERT_EQ(store->commit({&write, 1}).outcome, Commit::Outcome::saved); }
  std::vector<QueuedNotice> due(std::int64_t now) { return store->outbox().due(Channel::mail, now, 10); }

  ScratchFolder folder;
  std::unique_ptr<Store> store = std::move(open_store(folder / "games.db").value());
  Subscription ann{1, Channel::mail, "ann@example.org", Wants::reports, "way", 50};
  Subscription hook{1, Channel::webhook, "https://example.org/hook", Wants::notices, "way", 60};
  GameId game{};
};

TEST_F(OutboxTest, ANoticeComesBackOnItsOwnChannelWithItsSubscription) {
  save(order_with_notice(2, "first", ann));
  save(order_with_notice(3, "second", hook));
  EXPECT_EQ(store->game("mill")->subscriptions, (std::vector{ann, hook}));
  EXPECT_TRUE(due(99).empty());
  const auto found = due(100);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(std::tie(found[0].to, found[0].game_name, found[0].detail), std::tuple(ann, "mill", "first"));
  EXPECT_EQ(std::tie(found[0].occasion, found[0].sequence), std::tuple(Occasion::result, 9U));
  store->outbox().remove(found[0]);
  EXPECT_TRUE(due(1000).empty());
  EXPECT_EQ(store->outbox().due(Channel::webhook, 100, 10).size(), 1U);
}

TEST_F(OutboxTest, ANoticeIsSavedOnlyIfItsOrderIs) {
  save(order_with_notice(2, "first", ann));
  save(order_with_notice(3, "first", ann));
  std::array group{order_with_notice(3, "second", ann), order_with_notice(3, "same number", ann)};
  EXPECT_EQ(store->commit(group).outcome, Commit::Outcome::not_saved);
  EXPECT_EQ(due(100).size(), 1U);
}

TEST_F(OutboxTest, NoticesLeaveWithTheirSubscription) {
  save(order_with_notice(2, "first", ann));
  auto ending = order_with_notice(3, "second", ann);
  ending.unsubscribed = {ann};
  save(ending);
  EXPECT_TRUE(due(100).empty());
  EXPECT_EQ(store->game("mill")->subscriptions, std::vector{hook});
}

TEST_F(OutboxTest, ThePauseDoublesUpToAQuarterOfAnHourAndANoticeIsGivenUpAfterAWeek) {
  save(order_with_notice(2, "first", ann));
  std::int64_t now = 100;
  for (const int pause : {5, 10, 20, 40, 80, 160, 320, 640, 900, 900}) {
    EXPECT_TRUE(store->outbox().retry(due(now).at(0), now));
    now += pause;
    EXPECT_TRUE(due(now - 1).empty());
  }
  EXPECT_TRUE(store->outbox().retry(due(now).at(0), 100 + 604'799));
  EXPECT_FALSE(store->outbox().retry(due(1'000'000).at(0), 1'000'000));
  EXPECT_TRUE(due(2'000'000).empty());
}

}  // namespace
}  // namespace starshell

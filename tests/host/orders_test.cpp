// The path of an order: commit, adopt, deliver; repeats; failures; and what one seat can learn of another.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "engine/random.hpp"
#include "host/limits.hpp"
#include "rig.hpp"

namespace starshell {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using wire::Failure;
using Outcome = Commit::Outcome;

std::optional<Failure::Code> code(const wire::Response& response) {
  return response.has_failure() ? std::optional(response.failure().code()) : std::nullopt;
}

// Both sides are seated, and have been told of the start and of two claims.
class Orders : public testing::Test, public Rig {
 protected:
  Orders() {
    red.got.clear();
    blue.got.clear();
  }

  std::string said() { return seat(game, 2).got.front().view().briefing(); }

  wire::Created game = ask(create()).created();
  Line& red = seat(game, 0);
  Line& blue = seat(game, 1);
};

TEST_F(Orders, TheOrdererGetsUpdateAndAnswerInOneMessage) {
  const auto answer = ask(red, order("say boo", "1"));
  EXPECT_EQ(red.got.size(), 1);
  EXPECT_EQ(answer.update().sequence(), 4);
  EXPECT_EQ(answer.accepted().after(), 3);
  EXPECT_EQ(answer.accepted().sequence(), 4);
  EXPECT_THAT(blue.heard(), ElementsAre("boo"));
  EXPECT_EQ(blue.got.at(0).tag(), 0);
}

TEST_F(Orders, NobodyLearnsOfAnOrderUntilItIsCommitted) {
  send(red, order("say boo", "1"));
  Line& late = connect();
  send(late, join(game.game(), "", 'a'));
  send(late, history(3));
  settle_without(writer);
  EXPECT_THAT(red.got, IsEmpty());
  EXPECT_THAT(blue.got, IsEmpty());
  EXPECT_EQ(late.got.at(0).view().briefing(), "0");
  EXPECT_THAT(late.got.at(1).updates().updates(), IsEmpty());
  EXPECT_TRUE(host->saving());
  settle();
  EXPECT_THAT(late.heard(), ElementsAre("boo"));
  EXPECT_FALSE(host->saving());
}

TEST_F(Orders, NewsThatComesWhileAViewIsDrawnUpFollowsTheView) {
  Line& late = connect();
  send(late, join(game.game(), "", 'b'));
  send(red, order("say boo", "1"));
  settle_without(pool);
  EXPECT_THAT(late.got, IsEmpty());
  settle();
  EXPECT_EQ(late.got.at(0).view().sequence(), 3);
  EXPECT_EQ(late.got.at(1).update().sequence(), 4);
}

TEST_F(Orders, ARepeatGetsTheFirstAnswerEvenAfterARestart) {
  ask(red, order("say boo", "1"));
  ask(red, order("nonsense", "2"));
  ask(red, order("say more", "3"));
  restart();
  Line& again = seat(game, 0);
  const auto accepted = ask(again, order("say boo", "1"));
  EXPECT_EQ(accepted.accepted().sequence(), 4);
  EXPECT_FALSE(accepted.has_update());
  EXPECT_EQ(ask(again, order("say something else", "2")).failure().reason(), "Not an order, after 1 were said.");
  EXPECT_EQ(said(), "2");
}

TEST_F(Orders, ARepeatOfAnOrderStillInFlightIsAppliedOnce) {
  Line& again = seat(game, 0);
  send(red, order("say boo", "1"));
  host->disconnect(red);
  EXPECT_EQ(ask(again, order("say boo", "1")).accepted().sequence(), 4);
  EXPECT_THAT(again.heard(), ElementsAre("boo"));
  EXPECT_THAT(red.got, IsEmpty());
  EXPECT_EQ(said(), "1");
}

TEST_F(Orders, AnotherSeatMayUseTheSameId) {
  ask(red, order("say boo", "1"));
  ask(blue, order("say hush", "1"));
  EXPECT_THAT(red.heard(), ElementsAre("boo", "hush"));
}

TEST_F(Orders, TheGoThatAnOrderNamesReachesTheRules) {
  auto stale = order("say boo", "1");
  stale.mutable_order()->set_go(0);
  EXPECT_EQ(ask(red, stale).failure().reason(), "That turn is over.");
}

TEST_F(Orders, ABadIdOrAnOverlongTextIsABadRequest) {
  auto short_id = order("say boo", "");
  short_id.mutable_order()->set_id("1234567");
  EXPECT_EQ(code(ask(red, short_id)), Failure::BAD_REQUEST);
  EXPECT_EQ(code(ask(red, order("say boo", std::string(33, 'x')))), Failure::BAD_REQUEST);
  EXPECT_THAT(ask(red, order("say " + std::string(1997, 'x'), "1")).failure().reason(), HasSubstr("2000"));
  EXPECT_TRUE(ask(red, order("say " + std::string(1996, 'x'), std::string(32, 'x'))).has_accepted());
}

TEST_F(Orders, RequestsAreAnsweredInTurnButAPingGoesAhead) {
  send(red, order("say boo", "1"));
  send(red, request([](auto& made) { made.mutable_offers(); }));
  ask(red, request([](auto& made) { made.mutable_ping(); }));
  EXPECT_TRUE(red.got.at(0).has_pong());
  EXPECT_TRUE(red.got.at(1).has_accepted());
  EXPECT_EQ(red.got.at(2).offers().sequence(), 4);
}

TEST_F(Orders, GamesShareACommit) {
  std::vector<Line*> lines{&red};
  for (int i = 0; i < 4; ++i) lines.push_back(&seat(ask(create()).created(), 0));
  store.groups.clear();
  for (auto* line : lines) send(*line, order("say boo", "1"));
  send(blue, order("say hush", "1"));  // waits for its own game's order
  settle();
  EXPECT_THAT(store.groups, ElementsAre(5, 1));
}

TEST_F(Orders, AFullQueueTurnsAwayOnlyTheSeatThatFilledIt) {
  std::vector<Line*> lines;
  lines.reserve(limits::waiting_changes);
  for (std::size_t i = 0; i < limits::waiting_changes; ++i) lines.push_back(&seat(game, 0));
  for (std::size_t i = 0; i < lines.size(); ++i) send(*lines[i], order("note x", std::to_string(i)));
  send(red, order("note x", "one more"));
  EXPECT_EQ(code(red.got.at(0)), Failure::NOT_SAVED);
  EXPECT_TRUE(ask(blue, order("note y", "1")).has_accepted());
}

TEST_F(Orders, AFailedCommitChangesNothingAndTheOrderCanBeSentAgain) {
  for (const auto outcome : {Outcome::not_saved, Outcome::in_doubt}) {
    store.says = outcome;
    EXPECT_EQ(code(ask(red, order("say boo", "1"))), Failure::NOT_SAVED);
    EXPECT_EQ(code(ask(red, order("nonsense", "2"))), Failure::NOT_SAVED);
    EXPECT_EQ(code(ask(create())), Failure::NOT_SAVED);
    EXPECT_THAT(blue.got, IsEmpty());
    EXPECT_EQ(said(), "0");
  }
  store.says = Outcome::saved;
  EXPECT_TRUE(ask(red, order("say boo", "1")).has_accepted());
  EXPECT_THAT(blue.heard(), ElementsAre("boo"));
}

TEST_F(Orders, ACommitThatFailedYetWentThroughIsFoundAndDeliveredOnce) {
  store.says = Outcome::in_doubt;
  store.writes_anyway = store.reads_fail = true;
  EXPECT_EQ(code(ask(red, order("say boo", "1"))), Failure::NOT_SAVED);
  store.says = Outcome::saved;
  EXPECT_EQ(code(ask(blue, order("say hush", "1"))), Failure::NOT_SAVED);  // it still cannot read back
  store.reads_fail = false;
  EXPECT_EQ(ask(red, order("say boo", "1")).accepted().sequence(), 4);
  EXPECT_THAT(red.heard(), ElementsAre("boo"));
  EXPECT_THAT(blue.heard(), ElementsAre("boo"));
  EXPECT_EQ(said(), "1");
}

TEST_F(Orders, ABrokenInvariantFreezesOneGameAndTellsItsSeats) {
  Line& elsewhere = seat(ask(create()).created(), 0);
  ask(red, order("say boo", "1"));
  EXPECT_EQ(code(ask(red, order("break", "2"))), Failure::FROZEN);
  EXPECT_EQ(code(blue.got.back()), Failure::FROZEN);
  EXPECT_EQ(blue.got.back().tag(), 0);
  EXPECT_EQ(code(ask(blue, order("say hush", "1"))), Failure::FROZEN);
  EXPECT_TRUE(ask(red, order("say boo", "1")).has_accepted());
  EXPECT_TRUE(ask(elsewhere, order("say boo", "1")).has_accepted());

  const Line& late = seat(game, 2);
  EXPECT_EQ(late.got.at(0).view().briefing(), "1");
  EXPECT_EQ(code(late.got.at(1)), Failure::FROZEN);
  restart();
  EXPECT_TRUE(ask(seat(game, 1), order("say hush", "1")).has_accepted());
}

TEST_F(Orders, NeitherARepeatNorAQuestionCanFreezeAGame) {
  ask(red, order("once", "1"));
  EXPECT_TRUE(ask(red, order("once", "1")).has_accepted());
  EXPECT_EQ(code(ask(red, request([](auto& made) { made.set_odds("break"); }))), Failure::REFUSED);
  EXPECT_TRUE(ask(red, order("say boo", "2")).has_accepted());
  EXPECT_EQ(blue.got.size(), 2);
}

TEST_F(Orders, HistoryComesInPagesOfTheSeatsOwnUpdates) {
  for (int i = 0; i < 247; ++i) ask(red, order(i % 2 == 0 ? "say boo" : "note x", std::to_string(i)));
  const auto first = ask(red, history(0)).updates();
  const auto second = ask(red, history(200)).updates();
  EXPECT_EQ(first.updates_size(), 200);
  EXPECT_TRUE(first.more());
  EXPECT_EQ(second.updates_size(), 50);
  EXPECT_EQ(second.updates(0).sequence(), 201);
  EXPECT_FALSE(second.more());
  EXPECT_FALSE(ask(red, history(50)).updates().more());
  EXPECT_EQ(ask(blue, history(0)).updates().updates_size(), 3 + 124);
  EXPECT_THAT(ask(blue, history(UINT64_MAX)).updates().updates(), IsEmpty());
}

// What blue and a spectator are sent, in a world where red does `secrets` private things between public ones.
std::vector<std::string> seen_by_others(int secrets) {
  Rig rig;
  const auto game = rig.ask(create()).created();
  Line& red = rig.seat(game, 0);
  Line& blue = rig.seat(game, 1);
  Line& spectator = rig.seat(game, 2);
  const auto advice = request([](auto& made) { made.mutable_advice(); });
  const auto invite = request([](auto& made) { made.mutable_invite(); });
  for (int round = 0; round < 3; ++round) {
    for (int i = 0; i < secrets; ++i) {
      rig.ask(red, order("note x", fmt::format("{}-{}", round, i)));
      rig.ask(red, order("nonsense", fmt::format("{}={}", round, i)));
      rig.ask(red, advice);
    }
    if (secrets > 0) {
      const auto secret = rig.ask(red, invite).invitation().secret();
      EXPECT_TRUE(rig.ask(join(game.game(), secret, static_cast<char>('x' + round))).has_view());
    }
    rig.ask(red, order("say boo", std::to_string(round)));
    for (const auto& made :
         {order("say hush", fmt::format("{}-0", round)), order("nonsense", fmt::format("{}=0", round)), advice, invite,
          history(0), request([](auto& keys) { keys.mutable_keys(); })}) {
      rig.ask(blue, made);
    }
  }
  auto bytes = blue.bytes;
  rig.restart();
  for (const Line* line : {&spectator, &rig.seat(game, 1)}) {
    bytes.insert(bytes.end(), line->bytes.begin(), line->bytes.end());
  }
  return bytes;
}

TEST(TwinHosts, WhatASeatDoesInPrivateChangesNoByteSentToAnother) {
  const auto quiet = seen_by_others(0);
  EXPECT_EQ(quiet.size(), 1 + 3 * 7 + 1 + 3 * 2 + 1);
  EXPECT_EQ(quiet, seen_by_others(80));
}

// Two seats each send 40 orders, again and again until acknowledged, while threads interleave at random, commits
// fail in every way, and the host crashes.
TEST(FailingHost, LosesNoAcknowledgedOrderAppliesNoneTwiceAndDeliversOnlyWhatIsStored) {
  constexpr int orders = 40;
  int crashes = 0;
  int turned_away = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Random random(seed);
    Rig rig;
    const auto game = rig.ask(create()).created();
    struct Player {
      Line* line;
      int done = 0;
      bool waiting = false;
    };
    std::array players{Player{&rig.seat(game, 0)}, Player{&rig.seat(game, 1)}};
    std::set<std::pair<std::uint64_t, std::string>> delivered;

    while (players[0].done < orders || players[1].done < orders) {
      rig.store.says = random.percent(75)   ? Outcome::saved
                       : random.percent(50) ? Outcome::not_saved
                                            : Outcome::in_doubt;
      rig.store.writes_anyway = rig.store.says == Outcome::in_doubt && random.percent(50);
      rig.store.reads_fail = random.percent(20);
      Rig::run_one(*std::array{&rig.home, &rig.pool, &rig.writer}.at(static_cast<std::size_t>(random.below(3))));
      for (std::size_t side = 0; side < 2; ++side) {
        auto& player = players.at(side);
        for (const auto& response : std::exchange(player.line->got, {})) {
          if (response.has_update())
            delivered.emplace(response.update().sequence(), response.update().reports(0).text());
          if (response.has_accepted()) ++player.done;
          if (response.has_failure()) ++turned_away;
          if (response.has_accepted() || response.has_failure()) player.waiting = false;
        }
        if (player.done < orders && !std::exchange(player.waiting, true)) {
          rig.send(*player.line, order(fmt::format("say {}:{}", side, player.done), std::to_string(player.done)));
        }
      }
      if (random.below(150) == 0) {
        ++crashes;
        rig.store.reads_fail = false;
        rig.restart();
        for (int side = 0; side < 2; ++side) {
          auto& player = players.at(static_cast<std::size_t>(side));
          player = {&rig.seat(game, side), player.done};
        }
      }
    }

    rig.store.reads_fail = false;
    rig.restart();
    const auto stored = rig.ask(rig.seat(game, 0), history(0)).updates().updates();
    ASSERT_EQ(stored.size(), 3 + 2 * orders) << "seed " << seed;
    std::set<std::string> distinct;
    for (const auto& update : stored) {
      distinct.insert(update.reports(0).text());
      delivered.erase({update.sequence(), update.reports(0).text()});
    }
    EXPECT_EQ(distinct.size(), 3 + 2 * orders) << "seed " << seed;
    EXPECT_THAT(delivered, IsEmpty()) << "seed " << seed;
  }
  EXPECT_GT(crashes, 10);
  EXPECT_GT(turned_away, 50);
}

}  // namespace
}  // namespace starshell

// Seats that change hands, the computer in a seat, the umpire's borrowed eyes, and orders that read the past.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "rig.hpp"

namespace starshell {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using wire::Failure;

constexpr std::int64_t three_days = std::int64_t{72} * 3600;

MATCHER_P2(IsTurnedDown, code, words, "") {
  *result_listener << arg.ShortDebugString();
  return arg.has_failure() && arg.failure().code() == code && arg.failure().reason().find(words) != std::string::npos;
}

class ChangingHands : public testing::Test, public Rig {
 protected:
  explicit ChangingHands(bool umpire = false) : game(ask(create("Hush", umpire)).created()) {}

  wire::Request reissue(const std::string& seat_id, const std::string& host_key = "host key") const {
    return request([&](auto& made) {
      made.mutable_reissue()->set_host_key(host_key);
      made.mutable_reissue()->set_game(game.game());
      made.mutable_reissue()->set_seat(seat_id);
    });
  }

  wire::Response enter(const std::string& secret, char key) { return ask(join(game.game(), secret, key)); }
  int said() { return std::stoi(enter(game.invitations(2).secret(), 0).view().briefing()); }

  wire::Created game;
  Line& red = seat(game, 0);
  Line& blue = seat(game, 1);
};

class UnderAnUmpire : public ChangingHands {
 protected:
  UnderAnUmpire() : ChangingHands(true) {}

  Line& umpire = seat(game, 3);
};

TEST_F(ChangingHands, AnOrderThatNeedsThePastReadsTheStoredEntriesByNumber) {
  ask(red, order("say one", "1"));  // step 4, after the beginning and two claims
  ask(red, order("nonsense", "2"));
  ask(red, order("say two", "3"));
  restart();
  Line& again = seat(game, 1);
  EXPECT_EQ(ask(again, order("recall 4", "4")).update().reports(0).text(), "one after 1");
  EXPECT_EQ(ask(again, order("recall 5", "5")).update().reports(0).text(), "two after 2");
  EXPECT_THAT(ask(again, order("recall then", "6")), IsTurnedDown(Failure::REFUSED, "No such step"));
  store.reads_fail = true;
  EXPECT_THAT(ask(again, order("recall 1", "7")), IsTurnedDown(Failure::NOT_SAVED, ""));
  store.reads_fail = false;
  EXPECT_EQ(ask(again, order("recall 1", "7")).update().reports(0).text(), "begun after 0");
}

TEST_F(UnderAnUmpire, ReissuingRevokesEveryKeyAndInvitationOfTheSeatAtOnce) {
  const auto spare = ask(red, request([](auto& made) { made.mutable_invite(); })).invitation().secret();
  const auto fresh = ask(umpire, order(" REISSUE Red because it was lost", "1")).accepted().invitation();
  EXPECT_EQ(fresh.seat(), "red");
  EXPECT_TRUE(red.closed);
  EXPECT_THAT(red.got.back(), IsTurnedDown(Failure::NOT_ALLOWED, "no longer opens"));
  EXPECT_FALSE(blue.closed);
  EXPECT_THAT(blue.heard().back(), HasSubstr("seat of Red, and revoked its old keys. Reason: it was lost"));

  restart();
  for (const auto& refused : {enter("", 'a'), enter(game.invitations(0).secret(), 'a'), enter(spare, 'x')}) {
    EXPECT_THAT(refused, IsTurnedDown(Failure::NOT_ALLOWED, "no longer opens"));
  }
  const Line& watching = seat(game, 1);
  EXPECT_EQ(enter(fresh.secret(), 'n').view().seat().side(), 0U);
  EXPECT_EQ(watching.heard().back(), "The seat of Red has changed hands.");
}

TEST_F(UnderAnUmpire, AnOrderWaitingBehindTheReissueOfItsSeatIsNotPlayed) {
  send(umpire, order("reissue red", "1"));
  send(red, order("say too late", "1"));
  settle();
  EXPECT_EQ(said(), 0);
}

TEST_F(UnderAnUmpire, ARepeatedReissueGivesTheSameLinkThoughItIsNotStored) {
  const auto first = ask(umpire, order("reissue red", "1")).accepted();
  ASSERT_TRUE(enter(first.invitation().secret(), 'n').has_view());
  restart();
  EXPECT_EQ(ask(seat(game, 3), order("reissue red", "1")).accepted().SerializeAsString(), first.SerializeAsString());
  EXPECT_TRUE(enter("", 'n').has_view());
  for (const char* ending : {"", "-wal"}) {
    std::ifstream file(database + ending, std::ios::binary);
    EXPECT_THAT(std::string(std::istreambuf_iterator<char>(file), {}), Not(HasSubstr(first.invitation().secret())));
  }
}

TEST_F(UnderAnUmpire, AReissueWhoseCommitWasInDoubtStillTurnsTheOldKeyOut) {
  store.says = Commit::Outcome::in_doubt;
  store.writes_anyway = true;
  EXPECT_THAT(ask(umpire, order("reissue red", "1")), IsTurnedDown(Failure::NOT_SAVED, ""));
  EXPECT_TRUE(red.closed);
  store.says = Commit::Outcome::saved;
  EXPECT_TRUE(enter(ask(umpire, order("reissue red", "1")).accepted().invitation().secret(), 'n').has_view());
}

TEST_F(UnderAnUmpire, NeitherAPlayerNorTheHostMayReissueASideButTheHostMayTheUmpire) {
  EXPECT_THAT(ask(blue, order("reissue red", "1")), IsTurnedDown(Failure::REFUSED, "Only an umpire"));
  EXPECT_THAT(ask(reissue("red")), IsTurnedDown(Failure::REFUSED, "has an umpire"));
  EXPECT_THAT(ask(umpire, order("reissue umpire", "1")), IsTurnedDown(Failure::REFUSED, "red or blue"));
  EXPECT_EQ(ask(reissue("umpire")).invitation().opens_at(), now + three_days);
  EXPECT_TRUE(ask(umpire, order("veto", "2")).has_accepted());
}

TEST_F(UnderAnUmpire, HeAloneMayLookThroughAnotherSeat) {
  ask(red, order("note psst", "1"));
  const auto view_as = request([](auto& made) { made.set_view_as("Red"); });
  auto history_as = history(0);
  history_as.mutable_history()->set_as_seat("red");
  EXPECT_EQ(ask(umpire, view_as).view().SerializeAsString(), enter("", 'a').view().SerializeAsString());
  EXPECT_EQ(ask(umpire, history_as).updates().SerializeAsString(), ask(red, history(0)).updates().SerializeAsString());
  for (Line* other : {&blue, &seat(game, 2)}) {
    EXPECT_THAT(ask(*other, view_as), IsTurnedDown(Failure::NOT_ALLOWED, ""));
    EXPECT_THAT(ask(*other, history_as), IsTurnedDown(Failure::NOT_ALLOWED, "Only the umpire"));
  }
}

TEST_F(ChangingHands, TheHostsNewLinkOpensAfterThreeDaysAndThenRevokesTheOldKey) {
  EXPECT_THAT(ask(reissue("red", "a guess")), IsTurnedDown(Failure::NOT_ALLOWED, "host link"));
  const auto secret = ask(reissue("red")).invitation().secret();
  for (const Line* line : {&red, &blue}) EXPECT_THAT(line->heard().back(), HasSubstr("2001-09-12 at 01:46 UTC"));

  restart();
  now += three_days - 1;
  EXPECT_THAT(enter(secret, 'n'), IsTurnedDown(Failure::NOT_ALLOWED, "opens the seat on 2001-09-12"));
  const Line& old = seat(game, 0);
  ++now;
  EXPECT_TRUE(enter(secret, 'n').has_view());
  EXPECT_TRUE(old.closed);
  EXPECT_THAT(enter("", 'a'), IsTurnedDown(Failure::NOT_ALLOWED, "no longer opens"));
}

TEST_F(ChangingHands, OnlyTheSeatsOwnKeyCanVetoAndAVetoIsForGood) {
  const auto secret = ask(reissue("red")).invitation().secret();
  EXPECT_THAT(ask(blue, order("veto", "1")), IsTurnedDown(Failure::REFUSED, "nothing to veto"));
  EXPECT_TRUE(ask(red, order("veto", "1")).has_accepted());
  EXPECT_THAT(blue.heard().back(), HasSubstr("vetoed"));
  restart();
  now += three_days;
  EXPECT_THAT(enter(secret, 'n'), IsTurnedDown(Failure::NOT_ALLOWED, "no longer opens"));
  EXPECT_TRUE(enter("", 'a').has_view());
}

TEST_F(ChangingHands, ReissuingAgainWithdrawsTheEarlierLinkAndStartsTheDaysAfresh) {
  const auto first = ask(reissue("red")).invitation().secret();
  now += three_days;
  const auto second = ask(reissue("red")).invitation().secret();
  EXPECT_THAT(enter(first, 'n'), IsTurnedDown(Failure::NOT_ALLOWED, "no longer opens"));
  EXPECT_THAT(enter(second, 'n'), IsTurnedDown(Failure::NOT_ALLOWED, "2001-09-15"));
}

TEST_F(ChangingHands, ALinkThatWasNeverUsedIsReplacedAtOnce) {
  game = ask(create()).created();
  const auto secret = ask(reissue("red")).invitation().secret();
  EXPECT_THAT(enter(game.invitations(0).secret(), 'a'), IsTurnedDown(Failure::NOT_ALLOWED, "no longer opens"));
  const Line& watching = seat(game, 2);
  EXPECT_TRUE(enter(secret, 'n').has_view());
  EXPECT_THAT(watching.heard(), Contains("0 sits with n"));
}

TEST_F(ChangingHands, APlayersKeyLapsesOnlyWhenHisFriendClaimsTheSeat) {
  const auto withdrawn = ask(red, order("hand over to a friend", "1")).accepted().invitation().secret();
  EXPECT_TRUE(ask(red, order("reclaim", "2")).has_accepted());
  EXPECT_THAT(enter(withdrawn, 'n'), IsTurnedDown(Failure::NOT_ALLOWED, "no longer opens"));
  EXPECT_THAT(ask(red, order("reclaim", "3")), IsTurnedDown(Failure::REFUSED, "not been handed over"));

  const auto secret = ask(red, order("hand over to friend", "4")).accepted().invitation().secret();
  EXPECT_TRUE(ask(red, order("note still here", "5")).has_accepted());
  EXPECT_TRUE(blue.heard().empty());
  EXPECT_TRUE(enter(secret, 'n').has_view());
  EXPECT_TRUE(red.closed);
  EXPECT_THAT(blue.heard(), testing::ElementsAre("The seat of Red has changed hands."));
}

TEST_F(ChangingHands, TheComputerPlaysASeatWhileItIsAwaitedUntilItIsReclaimed) {
  ask(red, order("hand over to the computer", "1"));
  EXPECT_EQ(blue.heard().back(), "The computer now plays Red.");
  EXPECT_EQ(said(), 0);
  ask(blue, order("await 3", "1"));
  EXPECT_EQ(said(), 3);

  send(blue, order("await 1000", "2"));
  while (blue.heard().size() < 10) run_one(home) || run_one(pool) || run_one(writer);
  EXPECT_TRUE(ask(red, order("reclaim", "2")).has_accepted());
  EXPECT_EQ(blue.heard().back(), "The computer no longer plays Red.");
  EXPECT_LT(said(), 12);
}

TEST_F(ChangingHands, TheComputerPlaysOnAfterARestartWithNobodyConnected) {
  ask(red, order("hand over to computer", "1"));
  send(blue, order("await 5", "1"));
  settle_without(pool);
  restart();
  settle();
  EXPECT_THAT(store.game(game.game())->state, testing::StartsWith("5 "));
  EXPECT_TRUE(store.games_awaiting_computer().empty());
}

TEST_F(ChangingHands, TheComputerTriesAgainLaterIfItsOrderIsNotSaved) {
  ask(red, order("hand over to computer", "1"));
  send(blue, order("await 2", "1"));
  settle_without(pool);
  store.says = Commit::Outcome::not_saved;
  settle();
  store.says = Commit::Outcome::saved;
  EXPECT_EQ(said(), 0);
  host->put_away_idle_games();
  settle();
  EXPECT_EQ(said(), 2);
}

TEST_F(UnderAnUmpire, EachSeatsViewListsTheSeatOrdersThatItMayGive) {
  const auto verbs = [](const Line& line) {
    std::string names;
    for (const auto& verb : line.got.front().view().verbs()) names += verb.name() + " ";
    return names;
  };
  EXPECT_THAT(verbs(red), testing::StartsWith("hand reclaim "));
  EXPECT_EQ(verbs(umpire), "reissue veto ");
  EXPECT_EQ(verbs(seat(game, 2)), "");
}

}  // namespace
}  // namespace starshell

// The limits that whoever runs a server may set. Ten seconds' worth of each rate may be used at once.
#include <gtest/gtest.h>

#include "ford.hpp"

namespace starshell {
namespace {

using testing::HasSubstr;
using wire::Failure;

class Limited : public testing::Test, public Ford {
 protected:
  Limited() : Ford({.umpired = true}) {}

  void serve_with(const HostLimits& most) {
    rig.host_limits = most;
    restart();
  }

  wire::Response say(Line& from, const std::string& id) { return rig.ask(from, order("say " + id, id)); }

  // How many are taken before one is too fast.
  int orders_taken(Line& from) {
    int taken = 0;
    while (taken < 100 && say(from, fmt::format("o{}", ++ids_)).failure().wait_seconds() == 0) ++taken;
    return taken;
  }

  int times_answered(Line& from, const wire::Request& made) {
    int answered = 0;
    while (answered < 100 && rig.ask(from, made).failure().wait_seconds() == 0) ++answered;
    return answered;
  }

  Line& line_from(const std::string& address) {
    Line& fresh = rig.connect();
    fresh.from = address;
    return fresh;
  }

  std::string refusals(std::string_view limit) const {
    const std::string text = rig.host->metrics();
    const std::string name = fmt::format("starshell_limit_refusals_total{{limit=\"{}\"}} ", limit);
    return std::string(split(std::string_view(text).substr(text.find(name) + name.size()), "\n").at(0));
  }

  const wire::Request offers = request([](auto& made) { made.mutable_offers(); });

 private:
  int ids_ = 0;
};

TEST_F(Limited, ASeatMayGiveTenSecondsOfOrdersAtOnceAndThenItsRate) {
  serve_with({.orders_a_second = 2});
  EXPECT_EQ(orders_taken(line(red)), 20);
  rig.now += 1;
  EXPECT_EQ(orders_taken(line(red)), 2);
  rig.now += 3600;
  EXPECT_EQ(orders_taken(line(red)), 20);
  EXPECT_EQ(refusals("orders_per_second"), "3");
}

TEST_F(Limited, AnOrderThatIsTooFastTouchesNeitherDiskNorPoolAndKeepsItsId) {
  serve_with({.orders_a_second = 2});
  orders_taken(line(red));
  rig.send(line(red), order("say late", "late"));
  EXPECT_TRUE(rig.home.empty() && rig.pool.empty() && rig.writer.empty());
  const Failure refusal = line(red).got.back().failure();
  EXPECT_EQ(refusal.code(), Failure::NOT_SAVED);
  EXPECT_THAT(refusal.reason(), HasSubstr("orders a second from one seat is 2"));
  EXPECT_EQ(refusal.wait_seconds(), 1U);

  rig.now += refusal.wait_seconds();
  EXPECT_TRUE(say(line(red), "late").has_accepted());
  EXPECT_EQ(times_told(blue, "late"), 1);
}

TEST_F(Limited, WhateverElseIsWrittenToDiskCountsAsAnOrder) {
  serve_with({.orders_a_second = 1});
  for (const auto& made : {order("nonsense", "refused"), request([](auto& one) { one.mutable_invite(); }),
                           request([](auto& one) { one.set_webhook(""); }), sheet("# empty", "empty"),
                           request([](auto& one) { one.mutable_mail(); })}) {
    rig.now += 10;
    EXPECT_EQ(times_answered(line(red), made), 10) << made.ShortDebugString();
    EXPECT_EQ(orders_taken(line(red)), 0);
  }
}

TEST_F(Limited, NeitherAnotherConnectionNorAnotherKeyNorComingBackGivesASeatMore) {
  serve_with({.orders_a_second = 1});
  const auto further = ask(red, request([](auto& made) { made.mutable_invite(); })).invitation().secret();
  EXPECT_EQ(orders_taken(line(red)), 9);
  hang_up();
  rig.host->put_away_idle_games();
  EXPECT_EQ(orders_taken(line(red)), 0);
  Line& mate = line_from("198.51.100.1");
  ASSERT_TRUE(rig.ask(mate, join(game.game(), further, 'm')).has_view());
  EXPECT_EQ(orders_taken(mate), 0);
}

TEST_F(Limited, OneSeatsFloodLeavesEveryOtherItsWholeShare) {
  serve_with({.orders_a_second = 1, .questions_a_second = 1});
  const auto other_game = rig.ask(create(ford_scenario)).created();
  for (Line* one : {&line(red), &line(blue), &line(umpire), &rig.seat(other_game, red)}) {
    EXPECT_EQ(orders_taken(*one), 10);
    EXPECT_EQ(times_answered(*one, offers), 9);  // the view was one
  }
}

TEST_F(Limited, AClockThatIsSetBackDoesNotShutASeatOut) {
  serve_with({.orders_a_second = 2});
  orders_taken(line(red));
  rig.now -= 3600;
  EXPECT_EQ(orders_taken(line(red)), 0);
  rig.now += 1;
  EXPECT_EQ(orders_taken(line(red)), 2);
}

TEST_F(Limited, ASheetIsPlayedWholeAndPaidForByTheLine) {
  serve_with({.orders_a_second = 1});
  std::string text;
  for (int i = 0; i < 14; ++i) text += "say from the sheet\n";
  ASSERT_TRUE(ask(red, sheet(text, "long")).has_sheet_outcome());
  EXPECT_EQ(times_told(blue, "from the sheet"), 14);

  // The sheet and its lines make 15, and there is room again at 9.
  EXPECT_EQ(say(line(red), "next").failure().wait_seconds(), 6U);
  rig.now += 5;
  EXPECT_EQ(orders_taken(line(red)), 0);
  rig.now += 1;
  EXPECT_EQ(orders_taken(line(red)), 1);
}

TEST_F(Limited, EveryQuestionCountsAndLeavesOrdersAlone) {
  serve_with({.questions_a_second = 1});
  sit_down();
  for (const auto& made :
       {offers, history(0), request([](auto& one) { one.set_odds("move 2 to 15,90"); }),
        request([](auto& one) { one.mutable_advice(); }), request([](auto& one) { one.mutable_survey(); }),
        request([](auto& one) { one.mutable_backdrop(); }), request([](auto& one) { one.mutable_record(); })}) {
    rig.now += 10;
    EXPECT_EQ(times_answered(line(red), made), 10) << made.ShortDebugString();
  }
  EXPECT_THAT(ask(red, offers).failure().reason(), HasSubstr("odds and other questions a second from one seat is 1"));
  EXPECT_EQ(rig.ask(join(game.game(), "", 'a')).failure().wait_seconds(), 1U);
  EXPECT_TRUE(say(line(red), "still").has_accepted());
  EXPECT_TRUE(ask(red, request([](auto& made) { made.mutable_ping(); })).has_pong());
}

TEST_F(Limited, ASeatHasOneQuestionOnThePoolAtATimeAndNoneForAConnectionThatHasGone) {
  const std::array reds{&rig.seat(game, red), &rig.seat(game, red), &rig.seat(game, red)};
  line(blue);
  for (Line* one : reds) rig.send(*one, offers);
  EXPECT_EQ(rig.pool.size(), 1U);
  rig.send(line(blue), offers);
  EXPECT_EQ(rig.pool.size(), 2U);

  rig.host->disconnect(*reds[1]);
  int worked = 0;
  while (Rig::run_one(rig.home) || (Rig::run_one(rig.pool) && ++worked > 0)) {
  }
  EXPECT_EQ(worked, 3);
  for (const Line* one : {reds[0], reds[2], &line(blue)}) EXPECT_TRUE(one->got.back().has_offers());
}

TEST_F(Limited, SpectatorsAreCountedByAddress) {
  serve_with({.questions_a_second = 1});
  const auto watching = join(game.game(), game.invitations(spectator).secret(), 0);
  for (const char* address : {"198.51.100.1", "198.51.100.2"}) {
    Line& one = line_from(address);
    ASSERT_TRUE(rig.ask(one, watching).has_view());
    EXPECT_EQ(times_answered(one, offers), 9);
    EXPECT_EQ(rig.ask(line_from(address), watching).failure().wait_seconds(), 1U);
  }
}

TEST_F(Limited, SignalsAreCountedForTheSeat) {
  const auto signal = request([](auto& made) { made.mutable_signal()->add_points(); });
  for (int i = 0; i < 5; ++i) EXPECT_TRUE(ask(red, signal).has_pong());
  EXPECT_THAT(rig.ask(rig.seat(game, red), signal).failure().reason(), HasSubstr("5 signals a second"));
  EXPECT_TRUE(ask(blue, signal).has_pong());
  rig.now += 1;
  EXPECT_TRUE(ask(red, signal).has_pong());
}

TEST_F(Limited, WrongKeysOfEveryKindAreCountedByAddress) {
  serve_with({.wrong_keys_a_second = 1});
  line(red);
  for (const auto& made :
       {join(game.game(), "", 'x'), join(game.game(), "guess", 'x'), join("nosuchgame00", "guess", 'x'),
        request([&](auto& one) { one.mutable_peek()->set_game(game.game()); }),
        request([&](auto& one) { one.mutable_mail_invitation()->set_game(game.game()); }),
        request([](auto& one) { one.mutable_create(); }), request([](auto& one) { one.mutable_draft(); }),
        request([](auto& one) { one.mutable_import_map(); }), request([](auto& one) { one.mutable_reissue(); })}) {
    rig.now += 10;
    EXPECT_EQ(times_answered(rig.connect(), made), 10) << made.ShortDebugString();
  }
  // A right key is not told from a wrong one until the wait is over, and no game is looked for.
  Line& guesser = rig.connect();
  rig.send(guesser, join(game.game(), "", 'a'));
  EXPECT_TRUE(rig.pool.empty());
  EXPECT_THAT(guesser.got.back().failure().reason(), HasSubstr("wrong keys or links a second from one address is 1"));

  EXPECT_TRUE(rig.ask(line_from("198.51.100.1"), join(game.game(), "", 'a')).has_view());
  EXPECT_TRUE(say(line(red), "seated").has_accepted());
  rig.now += 1;
  EXPECT_TRUE(rig.ask(guesser, join(game.game(), "", 'a')).has_view());
}

TEST_F(Limited, RightKeysAreNotCountedAgainstAnAddress) {
  serve_with({.wrong_keys_a_second = 1});
  for (int i = 0; i < 12; ++i) EXPECT_EQ(view(red).seat().name(), "Red");
  EXPECT_EQ(times_answered(rig.connect(), join(game.game(), "", 'x')), 10);
}

TEST_F(Limited, HangingUpOrChangingAddressWithinANetworkDoesNotEscapeTheCount) {
  serve_with({.wrong_keys_a_second = 1});
  const auto guess = join(game.game(), "guess", 'x');
  for (int i = 0; i < 10; ++i) {
    Line& one = line_from(fmt::format("2001:db8:0:1::{}", i + 1));
    rig.send(one, guess);
    rig.host->disconnect(one);
    rig.settle();
  }
  EXPECT_EQ(times_answered(line_from("2001:db8:0:1:ffff::"), guess), 0);
  EXPECT_EQ(times_answered(line_from("2001:db8:0:2::1"), guess), 10);
}

TEST_F(Limited, GamesAreCountedInTheDatabaseWithThoseOnTheirWay) {
  serve_with({.games = 3});
  const std::array lines{&rig.connect(), &rig.connect(), &rig.connect()};
  for (Line* one : lines) rig.send(*one, create(ford_scenario));
  rig.settle();
  EXPECT_TRUE(lines[0]->got.back().has_created());
  EXPECT_TRUE(lines[1]->got.back().has_created());
  EXPECT_THAT(lines[2]->got.back().failure().reason(), HasSubstr("at most 3 games"));
  EXPECT_EQ(refusals("games"), "1");
  EXPECT_TRUE(say(line(red), "playing").has_accepted());

  serve_with({.games = 4});
  EXPECT_TRUE(rig.ask(create("not a scenario")).has_failure());
  EXPECT_TRUE(rig.ask(create(ford_scenario)).has_created());
  EXPECT_TRUE(rig.ask(create(ford_scenario)).has_failure());
}

TEST_F(Limited, TalkIsMeasuredInCharactersHoweverItIsSent) {
  serve_with({.chat_characters = 5});
  give(red, "say éééé!");
  give(red, "  say   12345  ");
  give(umpire, "tell blue 12345");
  int id = 0;
  for (const auto& [seat, text] : std::vector<std::pair<Seat, std::string>>{{red, "say 123456"},
                                                                            {red, " SAY\t123 56"},
                                                                            {red, "team\u00a0123456"},
                                                                            {red, "ask 123456"},
                                                                            {umpire, "say 123456"},
                                                                            {umpire, "tell red 123456"}}) {
    const Failure refusal = ask(seat, order(text, fmt::format("talk{}", ++id))).failure();
    EXPECT_THAT(refusal.reason(), HasSubstr("5 characters long; that one is 6")) << text;
  }
  const auto outcome = ask(red, sheet("say 123456\nmove 2 to 15,90", "sheet")).sheet_outcome();
  EXPECT_EQ(outcome.lines(0).fate(), wire::SheetOutcome::Line::SKIPPED);
  EXPECT_EQ(outcome.lines(1).fate(), wire::SheetOutcome::Line::DONE);
  EXPECT_EQ(times_told(umpire, "123456"), 0);
}

TEST_F(Limited, TheSizesOfRequestsCanBeSet) {
  serve_with({.request_bytes = 20'000, .upload_bytes = 30'000});
  EXPECT_TRUE(ask(red, sheet("say hello\n#" + std::string(19'000, '-'), "fits")).has_sheet_outcome());
  rig.send(line(red), sheet(std::string(20'000, '#'), "too long"));
  EXPECT_THAT(line(red).got.back().failure().reason(), HasSubstr("at most 20000 bytes"));
  EXPECT_TRUE(rig.ask(create(ford_scenario + std::string(25'000, ' '))).has_created());
  rig.send(line(blue), create(ford_scenario + std::string(30'000, ' ')));
  EXPECT_THAT(line(blue).got.back().failure().reason(), HasSubstr("at most 30000 bytes"));
  EXPECT_EQ(refusals("request_bytes"), "2");
}

}  // namespace
}  // namespace starshell

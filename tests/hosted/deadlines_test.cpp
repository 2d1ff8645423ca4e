// Time limits, on a real host whose clock the test moves.
#include "ford.hpp"
#include "host/correspondence.hpp"

namespace starshell {
namespace {

constexpr std::int64_t hour = 3600;
constexpr std::uint32_t a_day = 24 * hour;

void pass(Ford& ford, std::int64_t seconds) {
  ford.rig.now += seconds;
  ford.rig.host->keep_time();
  ford.rig.settle();
}

void pass_hours(Ford& ford, int hours) {
  for (int i = 0; i < hours; ++i) pass(ford, hour);
}

std::int64_t time_left(Ford& ford, Ford::Seat seat) {
  const auto deadline = ford.view(seat).clock().deadline();
  return deadline == 0 ? 0 : deadline - ford.rig.now;
}

std::uint32_t go_of(Ford& ford) { return ford.view(Ford::spectator).status().go(); }

long time_outs(Ford& ford) { return ford.times_told(Ford::spectator, "The server finishes the turn"); }

std::vector<Occasion> queued(Ford& ford, Channel channel) {
  std::vector<Occasion> occasions;
  for (const auto& notice : ford.rig.store.outbox().due(channel, ford.rig.now, 100)) {
    occasions.push_back(notice.occasion);
  }
  return occasions;
}

void open_mail(Ford& ford) {
  ford.rig.host->correspondence().open_mail(
      {.read_address = [](std::string_view typed) -> OrRefusal<std::string> { return std::string(typed); },
       .approach = [](GameId, const Subscription&) -> OrRefusal<void> { return {}; }});
}

TEST(Deadline, TheClockStartsWhenTheLastSideIsSeatedAndIsShownToItsSideAlone) {
  Ford ford({.umpired = true, .turn_seconds = a_day});
  Line& red = ford.line(Ford::red);
  pass_hours(ford, 30);
  EXPECT_EQ(time_left(ford, Ford::red), 0);
  ford.line(Ford::blue);
  EXPECT_EQ(red.got.back().update().clock().deadline(), ford.rig.now + a_day);
  EXPECT_EQ(time_left(ford, Ford::umpire), a_day);
  for (const auto seat : {Ford::blue, Ford::spectator}) {
    EXPECT_EQ(time_left(ford, seat), 0);
    EXPECT_EQ(ford.view(seat).clock().turn_seconds(), a_day);
  }
}

TEST(Deadline, OneReminderComesWithAQuarterLeftAndThenTheTurnIsEnded) {
  Ford ford({.turn_seconds = a_day});
  ford.sit_down();
  const auto go = go_of(ford);
  pass(ford, 18 * hour - 1);
  ford.give(Ford::red, "move 2 to 15,90");
  EXPECT_EQ(ford.times_told(Ford::red, "Time runs out"), 0);
  pass(ford, 1);
  EXPECT_EQ(ford.times_told(Ford::red, "Time runs out for Red on Mon 10 Sep 2001, 01:46 UTC"), 1);
  pass(ford, 6 * hour - 1);
  EXPECT_EQ(go_of(ford), go);
  pass(ford, 1);
  EXPECT_EQ(go_of(ford), go + 1);
  EXPECT_EQ(time_left(ford, Ford::blue), a_day);
  EXPECT_EQ(ford.times_told(Ford::red, "Time runs out"), 1);
  EXPECT_EQ(ford.times_told(Ford::blue, "Time runs out"), 0);
  for (const auto seat : {Ford::red, Ford::blue, Ford::spectator}) {
    EXPECT_EQ(ford.times_told(seat, "Time ran out for Red"), 1);
  }
}

TEST(Deadline, EveryShippedGameIsDeployedByDefaultThoughItIsNotInMemory) {
  for (const auto& name : library().shipped_names()) {
    SCOPED_TRACE(name);
    Ford ford({.turn_seconds = a_day, .shipped = name});
    // A side's clock starts when its seat is taken, and a game may have more than two.
    for (int seat = 0; seat + 1 < ford.game.invitations_size(); ++seat) ford.line(static_cast<Ford::Seat>(seat));
    ford.hang_up();
    for (int quarter = 0; quarter < 12; ++quarter) {
      ford.rig.now += 6 * hour;
      ford.rig.host->put_away_idle_games();
      ASSERT_EQ(ford.rig.host->games_in_memory(), 0U);
      pass(ford, 0);
    }
    EXPECT_GT(ford.view(Ford::spectator).status().turn(), 0U);
    EXPECT_GE(time_outs(ford), 3);
  }
}

TEST(Deadline, TheClockStandsStillWhileTheServerIsDown) {
  Ford ford({.turn_seconds = a_day});
  ford.sit_down();
  pass_hours(ford, 20);
  for (int outages = 0; outages < 2; ++outages) {
    ford.rig.now += 100 * hour;
    ford.restart();
    pass_hours(ford, 1);
  }
  EXPECT_EQ(time_left(ford, Ford::red), 2 * hour);
  pass_hours(ford, 2);
  EXPECT_EQ(time_outs(ford), 1);
  EXPECT_EQ(ford.times_told(Ford::red, "Time runs out"), 1);
}

TEST(Deadline, ACrashWhileTheTurnIsBeingEndedLosesAndRepeatsNothing) {
  for (int tasks = 0; tasks < 14; ++tasks) {
    Ford ford({.turn_seconds = a_day});
    ford.sit_down();
    const auto go = go_of(ford);
    pass(ford, 18 * hour);
    ford.rig.now += 6 * hour;
    ford.rig.host->keep_time();
    for (int i = 0; i < tasks; ++i) {
      if (!Rig::run_one(ford.rig.home) && !Rig::run_one(ford.rig.pool)) Rig::run_one(ford.rig.writer);
    }
    ford.restart();
    pass_hours(ford, 6);
    EXPECT_EQ(go_of(ford), go + 1) << tasks;
    EXPECT_EQ(time_outs(ford), 1) << tasks;
  }
}

TEST(Deadline, APauseStopsTheClockAndLeavesAQuarterAtLeast) {
  Ford ford({.umpired = true, .turn_seconds = a_day});
  ford.sit_down();
  for (const auto& [spent, left] : {std::pair{10, 14}, {13, 6}}) {
    pass_hours(ford, spent);
    ford.give(Ford::umpire, "pause");
    pass_hours(ford, 50);
    EXPECT_EQ(time_left(ford, Ford::red), 0);
    ford.give(Ford::umpire, "resume");
    EXPECT_EQ(time_left(ford, Ford::red), left * hour);
  }
  EXPECT_EQ(time_outs(ford), 0);
}

TEST(Deadline, AHeldOrderStopsItsSidesClockUnseenByTheOthers) {
  Ford held({.umpired = true, .turn_seconds = a_day});
  Ford idle({.umpired = true, .turn_seconds = a_day});
  for (Ford* ford : {&held, &idle}) {
    ford->sit_down();
    ford->line(Ford::spectator);
    ford->give(Ford::umpire, "hold orders");
    pass_hours(*ford, 2);
    if (ford == &held) ford->give(Ford::red, "move 2 to 15,90");
    pass_hours(*ford, 21);
    ford->give(Ford::blue, "say Are you there?");
  }
  for (const auto seat : {Ford::blue, Ford::spectator}) {
    EXPECT_EQ(held.line(seat).bytes, idle.line(seat).bytes);
    EXPECT_EQ(held.view(seat).DebugString(), idle.view(seat).DebugString());
  }
  pass_hours(held, 50);
  held.give(Ford::umpire, "accept");
  EXPECT_EQ(time_left(held, Ford::red), 22 * hour);
}

TEST(Deadline, AnAbandonedGameStopsItsClockUntilSomeoneEndsATurn) {
  Ford ford({.turn_seconds = a_day});
  ford.sit_down();
  const auto go = go_of(ford);
  pass_hours(ford, 24 * 8);
  EXPECT_EQ(go_of(ford), go + 3);
  EXPECT_EQ(ford.times_told(Ford::red, "The clock is stopped"), 1);
  EXPECT_TRUE(ford.view(Ford::blue).clock().stopped());
  ford.rig.host->keep_time();
  EXPECT_TRUE(ford.rig.pool.empty());

  ford.give(Ford::blue, "end");
  EXPECT_EQ(time_left(ford, Ford::red), a_day);
  pass_hours(ford, 24);
  EXPECT_EQ(time_outs(ford), 4);
}

TEST(Deadline, APlayerWhoStaysCanPlayOnAgainstOneWhoHasGone) {
  Ford ford({.turn_seconds = a_day});
  ford.sit_down();
  for (int turn = 0; turn < 6; ++turn) {
    ford.give(Ford::red, "end");
    pass_hours(ford, 24);
  }
  EXPECT_EQ(time_outs(ford), 6);
}

TEST(Deadline, TheComputerKeepsNoAbandonedGameGoing) {
  Ford ford({.turn_seconds = a_day, .shipped = "old-mill"});
  ford.sit_down();
  ford.give(Ford::blue, "hand over to the computer");
  pass_hours(ford, 24 * 6);
  EXPECT_EQ(time_outs(ford), 3);
  EXPECT_TRUE(ford.view(Ford::red).clock().stopped());
}

TEST(Deadline, ItPassesOnlyOnceTheMailHasBeenReadBeyondIt) {
  Ford ford({.turn_seconds = a_day});
  open_mail(ford);
  ford.sit_down();
  const std::int64_t deadline = ford.rig.now + a_day;
  pass_hours(ford, 100);
  EXPECT_EQ(ford.times_told(Ford::red, "Time runs out"), 1);
  ford.rig.host->correspondence().read_until(deadline);
  pass(ford, 1);
  EXPECT_EQ(time_outs(ford), 0);
  ford.rig.host->correspondence().read_until(deadline + 1);
  pass(ford, 1);
  EXPECT_EQ(time_outs(ford), 1);
  EXPECT_EQ(time_left(ford, Ford::blue), a_day);
}

TEST(Deadline, ItWaitsForASeatWhoseTurnCouldNotBeMailed) {
  Ford ford({.turn_seconds = a_day});
  open_mail(ford);
  Correspondence& post = ford.rig.host->correspondence();
  Outbox& outbox = ford.rig.store.outbox();
  const auto send_the_mail = [&] {
    for (const auto& notice : outbox.due(Channel::mail, ford.rig.now, 100)) outbox.remove(notice);
  };
  ford.sit_down();
  ford.ask(Ford::blue, request([](auto& made) {
             made.mutable_mail()->set_action(wire::MailChoice::JOIN);
             made.mutable_mail()->set_address("blue@example.org");
           }));
  post.choose({ford.game.game(), {.seat = 1, .address = "blue@example.org"}}, Wants::reports, [](const auto&) {});
  ford.rig.settle();
  send_the_mail();
  ford.give(Ford::red, "end");
  post.read_until(ford.rig.now + 1000 * hour);

  pass_hours(ford, 60);
  EXPECT_THAT(queued(ford, Channel::mail), testing::ElementsAre(Occasion::turn));
  send_the_mail();
  pass_hours(ford, 6);
  EXPECT_THAT(queued(ford, Channel::mail), testing::ElementsAre(Occasion::reminder));
  EXPECT_EQ(time_outs(ford), 0);
  pass_hours(ford, 1);
  EXPECT_EQ(time_outs(ford), 1);
}

TEST(Deadline, AWebhookIsQueuedTheTurnAndTheReminder) {
  Ford ford({.turn_seconds = a_day});
  ford.rig.host->correspondence().open_webhooks([](std::string_view url) { return std::string(url); });
  ford.sit_down();
  ford.ask(Ford::blue, request([](auto& made) { made.set_webhook("https://ntfy.example/blue"); }));
  ford.give(Ford::red, "say A word");
  ford.give(Ford::red, "end");
  pass_hours(ford, 20);
  EXPECT_THAT(queued(ford, Channel::webhook),
              testing::ElementsAre(Occasion::confirmation, Occasion::turn, Occasion::reminder));
}

TEST(Deadline, AGameWithoutOneIsNotLookedAtAndShowsNoClock) {
  Ford ford({});
  ford.sit_down();
  ford.give(Ford::red, "end");
  ford.rig.host->keep_time();
  EXPECT_TRUE(ford.rig.pool.empty());
  EXPECT_FALSE(ford.view(Ford::blue).has_clock());
  EXPECT_FALSE(ford.line(Ford::blue).got.back().update().has_clock());
}

TEST(Deadline, ATimeOutsideTheLimitsIsRefused) {
  for (const std::uint32_t seconds : {59U, 30 * a_day + 1}) {
    Rig rig;
    auto creating = create();
    creating.mutable_create()->set_turn_seconds(seconds);
    EXPECT_EQ(rig.ask(creating).failure().reason(), "The time for a turn may be from 1 minute to 30 days.");
  }
}

}  // namespace
}  // namespace starshell

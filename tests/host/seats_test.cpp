// Starting games, taking seats, and what each kind of caller may ask.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "host/limits.hpp"
#include "rig.hpp"

namespace starshell {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using wire::Failure;

MATCHER_P2(Fails, code, words, "") {
  *result_listener << arg.ShortDebugString();
  return arg.has_failure() && arg.failure().code() == code && arg.failure().reason().find(words) != std::string::npos;
}

class Seats : public testing::Test, public Rig {
 protected:
  std::string secret(int number) const { return game.invitations(number).secret(); }

  wire::Request peek(const std::string& invitation) const {
    return request([&](auto& made) {
      made.mutable_peek()->set_game(game.game());
      made.mutable_peek()->set_invitation(invitation);
    });
  }

  wire::Created game = ask(create()).created();
  wire::Request invite = request([](auto& made) { made.mutable_invite(); });
  wire::Request keys = request([](auto& made) { made.mutable_keys(); });
};

TEST_F(Seats, ANewGameHasAnUmpireOnlyIfAskedFor) {
  const auto seats = [](const wire::Created& created) {
    std::string ids;
    for (const auto& invitation : created.invitations()) ids += invitation.seat() + " ";
    return ids;
  };
  const auto umpired = ask(create("Hush", true)).created();
  EXPECT_EQ(seats(game), "red blue spectator ");
  EXPECT_EQ(seats(umpired), "red blue spectator umpire ");
  const Line& umpire = seat(umpired, 3);
  ask(seat(umpired, 0), order("note psst", "1"));
  EXPECT_THAT(umpire.heard(), ElementsAre("0 sits with a", "psst"));
}

TEST_F(Seats, StartingAGameNeedsTheHostKeyAndASoundScenario) {
  auto stranger = create();
  stranger.mutable_create()->set_host_key(secret(0));
  EXPECT_THAT(ask(stranger), Fails(Failure::NOT_ALLOWED, "host link"));

  auto unsound = create("!caf\xe9");
  unsound.mutable_create()->set_file_name("mine\x1b.toml");
  EXPECT_THAT(ask(unsound), Fails(Failure::REFUSED, "mine .toml:1: !caf\uFFFD"));
  EXPECT_THAT(ask(create(std::string(max_scenario_bytes + 1, 'x'))), Fails(Failure::BAD_REQUEST, "2097152"));

  auto shipped = create();
  shipped.mutable_create()->set_shipped("hush");
  EXPECT_EQ(ask(shipped).created().title(), "Hush");
  shipped.mutable_create()->set_shipped("roar");
  EXPECT_THAT(ask(shipped), Fails(Failure::REFUSED, "No such scenario"));
  shipped.mutable_create()->clear_scenario();
  EXPECT_THAT(ask(shipped), Fails(Failure::BAD_REQUEST, "needs a scenario"));
}

TEST_F(Seats, AnyoneMayListTheShippedScenarios) {
  const auto listed = ask(request([](auto& made) { made.mutable_scenarios(); })).scenarios().scenarios();
  ASSERT_EQ(listed.size(), 1);
  EXPECT_EQ(listed[0].name(), "hush");
  EXPECT_EQ(listed[0].sides(1).name(), "Blue");
}

TEST_F(Seats, PeekingShowsTheSeatAndCommitmentAndClaimsNothing) {
  const auto peeked = ask(peek(secret(1))).peeked();
  EXPECT_EQ(peeked.seat().name(), "Blue");
  EXPECT_EQ(peeked.seat().role(), wire::Seat::PLAYER);
  EXPECT_EQ(peeked.dice_commitment(), "commitment");
  EXPECT_FALSE(ask(peek(secret(1))).peeked().claimed());
  seat(game, 1);
  EXPECT_TRUE(ask(peek(secret(1))).peeked().claimed());
  EXPECT_THAT(ask(peek("guess")), Fails(Failure::NOT_ALLOWED, "not an invitation"));
}

TEST_F(Seats, AnInvitationIsClaimedOnceAndThenTheKeyIsEnough) {
  const Line& spectator = seat(game, 2);
  seat(game, 0);
  seat(game, 0);
  EXPECT_THAT(spectator.heard(), ElementsAre("0 sits with a"));
  restart();
  EXPECT_THAT(ask(join(game.game(), secret(0), 'z')), Fails(Failure::NOT_ALLOWED, "2001-09-09 at 01:46 UTC"));
  EXPECT_EQ(ask(join(game.game(), secret(0), 'a')).view().sequence(), 2);
  EXPECT_EQ(ask(join(game.game(), "", 'a')).view().sequence(), 2);
}

TEST_F(Seats, OfTwoClaimsAtOnceOnlyTheFirstKeyGetsIn) {
  Line& first = connect();
  Line& rival = connect();
  Line& same_key = connect();
  send(first, join(game.game(), secret(0), 'a'));
  send(rival, join(game.game(), secret(0), 'z'));
  EXPECT_EQ(ask(same_key, join(game.game(), secret(0), 'a')).view().sequence(), 2);
  EXPECT_TRUE(first.got.at(0).has_view());
  EXPECT_THAT(rival.got, ElementsAre(Fails(Failure::NOT_ALLOWED, "was claimed")));
}

TEST_F(Seats, AClaimThatIsNotSavedLeavesTheInvitationOpen) {
  store.says = Commit::Outcome::not_saved;
  EXPECT_THAT(ask(join(game.game(), secret(0), 'z')), Fails(Failure::NOT_SAVED, ""));
  store.says = Commit::Outcome::saved;
  EXPECT_FALSE(ask(join(game.game(), "", 'z')).has_view());
  EXPECT_TRUE(ask(join(game.game(), secret(0), 'a')).has_view());
}

TEST_F(Seats, WrongKeysInvitationsAndGamesOpenNothing) {
  seat(game, 0);
  const auto other = ask(create()).created();
  for (const auto& attempt :
       {join(game.game(), "", 'z'), join(game.game(), "", 0), join(game.game(), "guess", 'a'),
        join(game.game(), "host key", 'z'), join(game.game(), secret(1), 'a'), join(other.game(), secret(1), 'z'),
        join(other.game(), "", 'a'), join("nowhere", secret(1), 'z'), join("../x", secret(1), 'z')}) {
    EXPECT_THAT(ask(attempt), Fails(Failure::NOT_ALLOWED, "")) << attempt.ShortDebugString();
  }
  EXPECT_THAT(ask(join(game.game(), secret(1), 0)), Fails(Failure::BAD_REQUEST, "32 bytes"));
  EXPECT_FALSE(ask(peek(secret(1))).peeked().claimed());
  EXPECT_EQ(host->games_in_memory(), 2);
}

TEST_F(Seats, SpectatorsNeedNoKeyAndCanOnlyWatch) {
  Line& spectator = connect();
  Line& stranger = connect();
  ASSERT_TRUE(ask(spectator, join(game.game(), secret(2), 0)).has_view());
  for (const auto& made :
       {order("say boo", "1"), invite, keys, request([](auto& odds) { odds.set_odds("say boo"); })}) {
    EXPECT_THAT(ask(spectator, made), Fails(Failure::NOT_ALLOWED, "spectator"));
    EXPECT_THAT(ask(stranger, made), Fails(Failure::NOT_ALLOWED, "Join"));
  }
  EXPECT_THAT(ask(stranger, history(0)), Fails(Failure::NOT_ALLOWED, "Join"));
  EXPECT_THAT(ask(spectator, join(game.game(), secret(0), 'a')), Fails(Failure::NOT_ALLOWED, "has a seat"));
  EXPECT_EQ(ask(spectator, history(0)).updates().updates_size(), 1);
  EXPECT_FALSE(ask(peek(secret(2))).peeked().claimed());
}

TEST_F(Seats, AFurtherKeyIsAnnouncedToItsSeatAloneAndListed) {
  Line& red = seat(game, 0);
  const Line& blue = seat(game, 1);
  const auto further = ask(red, invite).invitation();
  EXPECT_EQ(further.seat(), "red");
  EXPECT_EQ(ask(red, keys).keys().open_invitations(), 1);

  now += 60;
  Line& laptop = connect();
  EXPECT_EQ(ask(laptop, join(game.game(), further.secret(), 'z')).view().seat().side(), 0);
  EXPECT_THAT(red.heard().back(), HasSubstr("192.0.2.7"));
  EXPECT_THAT(blue.heard(), IsEmpty());

  const auto listed = ask(laptop, keys).keys();
  ASSERT_EQ(listed.keys_size(), 2);
  EXPECT_EQ(listed.open_invitations(), 0);
  EXPECT_FALSE(listed.keys(0).mine());
  EXPECT_TRUE(listed.keys(1).mine());
  EXPECT_EQ(listed.keys(1).claimed_at() - listed.keys(0).claimed_at(), 60);
}

TEST_F(Seats, ASeatHasAtMostSixteenInvitationsAndThirtyTwoConnections) {
  Line& red = seat(game, 0);
  for (int i = 1; i < 16; ++i) ASSERT_TRUE(ask(red, invite).has_invitation());
  EXPECT_THAT(ask(red, invite), Fails(Failure::REFUSED, "16"));
  for (int i = 1; i < 32; ++i) seat(game, 0);
  EXPECT_THAT(ask(join(game.game(), "", 'a')), Fails(Failure::NOT_SAVED, "32"));
  EXPECT_TRUE(ask(seat(game, 1), invite).has_invitation());
  host->disconnect(red);
  EXPECT_TRUE(ask(join(game.game(), "", 'a')).has_view());
}

TEST_F(Seats, NoKeyOrInvitationIsOnDisk) {
  const std::string key = "this key is thirty-two bytes lon";
  auto claim = join(game.game(), secret(0), 'a');
  claim.mutable_join()->set_key(key);
  ASSERT_TRUE(ask(claim).has_view());
  std::string disk;
  for (const char* ending : {"", "-wal"}) {
    std::ifstream file(database + ending, std::ios::binary);
    disk.append(std::istreambuf_iterator<char>(file), {});
  }
  EXPECT_TRUE(disk.find(game.game()) != std::string::npos);
  for (const auto& hidden : {key, secret(0), secret(1), secret(2), std::string("host key")}) {
    EXPECT_TRUE(disk.find(hidden) == std::string::npos) << hidden;
  }
}

TEST_F(Seats, AnIdleGameLeavesMemoryAndComesBackAsItWas) {
  Line& red = seat(game, 0);
  ask(red, order("say boo", "1"));
  const auto after = [&](std::int64_t seconds) {
    now += seconds;
    host->put_away_idle_games();
    return host->games_in_memory();
  };
  EXPECT_EQ(after(1000), 1);  // it is being watched
  host->disconnect(red);
  EXPECT_EQ(after(299), 1);
  EXPECT_EQ(after(1), 0);
  EXPECT_EQ(seat(game, 0).got.at(0).view().briefing(), "1");
  EXPECT_EQ(rules.loads, 2);  // its scenario left with it
}

TEST_F(Seats, GamesOfOneScenarioShareOneLoadedCopy) {
  const auto second = ask(create()).created();
  seat(game, 0);
  seat(second, 0);
  EXPECT_EQ(rules.loads, 1);
  restart();
  seat(game, 0);
  seat(second, 0);
  EXPECT_EQ(rules.loads, 2);
}

TEST_F(Seats, AGameWhoseScenarioNoLongerLoadsSaysSoWithoutQuotingIt) {
  restart();
  rules.refuses_all = true;
  const auto answer = ask(peek(secret(0)));
  EXPECT_THAT(answer, Fails(Failure::FROZEN, "cannot open"));
  EXPECT_THAT(answer.failure().reason(), testing::Not(HasSubstr("Hush")));
}

TEST_F(Seats, ABreachOfProtocolIsNamedAndEndsThatConnection) {
  const auto ping = [](std::uint32_t protocol, std::uint32_t tag) {
    return request([&](auto& made) {
             made.set_protocol(protocol);
             made.set_tag(tag);
             made.mutable_ping();
           })
        .SerializeAsString();
  };
  const std::vector<std::pair<std::string, std::string>> breaches{
      {"\xff\xff\xff", "not a Starshell request"},
      {ping(2, 1), "speaks protocol 1"},
      {"", "speaks protocol 1"},
      {ping(1, 0), "tag"},
      {ping(1, 1) + order(std::string(17000, 'x'), "1").SerializeAsString(), "16384"}};
  for (const auto& [message, words] : breaches) {
    Line& line = connect();
    host->receive(line, message);
    host->receive(line, ping(1, 2));
    EXPECT_THAT(line.got, ElementsAre(Fails(Failure::BAD_REQUEST, words)));
    EXPECT_TRUE(line.closed);
  }
}

TEST_F(Seats, AConnectionMayHaveSixtyFourRequestsWaiting) {
  Line& red = seat(game, 0);
  for (int i = 0; i < 64; ++i) send(red, history(0));
  EXPECT_FALSE(red.closed);
  send(red, history(0));
  settle();
  EXPECT_THAT(red.got.back(), Fails(Failure::BAD_REQUEST, "64"));
  EXPECT_TRUE(red.closed);
}

TEST_F(Seats, ARequestFromALaterVersionIsRefusedAndTheConnectionGoesOn) {
  Line& line = connect();
  EXPECT_THAT(ask(line, wire::Request()), Fails(Failure::BAD_REQUEST, "does not know"));
  EXPECT_TRUE(ask(line, peek(secret(0))).has_peeked());
}

}  // namespace
}  // namespace starshell

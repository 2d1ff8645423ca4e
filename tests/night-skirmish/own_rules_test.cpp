// Manual combat and a free sequence, and what players declare for themselves.
#include "skirmish.hpp"

namespace starshell {
namespace {

using testing::AllOf;

constexpr const char* manual = "combat = \"manual\"\n";
constexpr const char* free_sequence = "sequence = \"free\"\n";

// Under a campfire, Blue's 11 is spotted from the start.
Skirmish platoons(std::string conditions = std::string(manual) + free_sequence, bool blind = false) {
  return {.markers = {man(1, 20, 50, "name = \"Young Pike\", weapon = \"Bren gun\""), man(2, 20, 70, "men = 8"),
                      dummy(3, 20, 90), man(11, 120, 50, "men = 10"), man(12, 180, 10)},
          .ground = light("campfire", 120, 52),
          .conditions = std::move(conditions),
          .blind = blind};
}

std::string side_stat(const TestGame& game, Viewer side, std::string_view name) {
  const auto view = game.view(side);
  const auto& stats = std::ranges::find(view.status().sides(), index(side), &wire::SideStats::side)->stats();
  return std::ranges::find(stats, name, &wire::Stat::name)->value();
}

std::vector<SideId> awaited_in(const TestGame& game) { return game.match().standing(spectator).awaited; }

TEST(ManualCombat, AShotAtAnyRangeGivesTheShooterAwayAndRollsNothing) {
  TestGame game = start(platoons(manual));
  EXPECT_THAT(game.odds(red, "shoot 11 with Pike").summary(), HasSubstr("The target is in the open, lit."));
  game.play(red, "shoot 11 with Pike");
  EXPECT_THAT(game.told(blue), AllOf(HasSubstr("it is Young Pike, regular, with Bren gun."),
                                     HasSubstr("shoots at Man11 (11): 100 cm away, in the open, lit.")));
  EXPECT_THAT(game.refusal(red, "shoot 11 with 1"), HasSubstr("has acted"));
  EXPECT_THAT(game.refusal(red, "shoot 12 with 2"), HasSubstr("has not been spotted"));
  next_turn(game);
  EXPECT_EQ(game.refusal(red, "shoot 11 with 1"), "");
}

TEST(ManualCombat, AChargeEndsInContactWithNoDice) {
  TestGame game = start({.markers = {man(1, 20, 50), man(11, 40, 50)}, .conditions = manual});
  EXPECT_THAT(game.play(red, "charge 11 with 1"), HasSubstr("Man1 (1) fights Man11 (11)."));
  EXPECT_TRUE(spotted(game, 1) && spotted(game, 11));
}

TEST(ManualCombat, EitherSideRecordsLossesAtAnyTimeAndNobodyIsBeatenByThem) {
  TestGame game = start(platoons());
  EXPECT_TRUE(game.has_badge(red, "11", "10 men"));
  EXPECT_THAT(game.play(blue, "kill 3 of 11"), HasSubstr("loses 3 and has 7 left, as recorded by Blue."));
  EXPECT_THAT(game.refusal(red, "kill 8 of 11"), HasSubstr("from 1 to 7"));
  game.play(red, "wound 11 heavily");
  EXPECT_TRUE(badged(game, 11, "heavy wound"));
  EXPECT_THAT(game.play(red, "kill 11"), HasSubstr("wiped out"));
  EXPECT_EQ(side_stat(game, blue, "lost"), "10 of 11");
  EXPECT_EQ(side_stat(game, red, "kills"), "10");
  EXPECT_FALSE(game.match().standing(red).over);
}

TEST(ManualCombat, AMarkersWoundIsASecretButItsLossesTurnItOver) {
  TestGame game = start(platoons());
  game.play(red, "wound 2 light");
  EXPECT_EQ(game.bytes(blue), "");
  EXPECT_EQ(game.refusal(blue, "kill 2"), "Marker 2 has not been spotted.");
  EXPECT_EQ(game.refusal(blue, "kill 3"), "Marker 3 has not been spotted.");
  game.play(red, "kill 1 of 2");
  EXPECT_THAT(game.told(blue), AllOf(HasSubstr("it is Man2, 8 men, regular."), HasSubstr("has 7 left")));
}

TEST(ManualCombat, ASideWithNothingLeftCanStillTakeItsGo) {
  TestGame game = start(platoons());
  for (const auto* order : {"kill 11", "kill 12", "go blue"}) game.play(blue, order);
  for (const auto* order : {"move all by 1,1", "move 1-20 to 5,5", "hide 11"}) EXPECT_NE(game.refusal(blue, order), "");
  EXPECT_THAT(game.view(blue).offers(), Contains(testing::Property(&wire::Offer::verb, "end")));
  EXPECT_THAT(game.play(blue, "end"), HasSubstr("Turn 2"));
}

TEST(ManualCombat, UnitsNeedIt) {
  EXPECT_THAT(mistakes_in(platoons(free_sequence).text()), HasSubstr("needs combat = \"manual\""));
}

TEST(Rolls, AreOpenOrPrivateAndTakeModifiersAndALabel) {
  TestGame game = start(platoons());
  game.play(blue, "roll 2D6 + 2 -1 for Private Pike's nerve", {3, 4});
  EXPECT_THAT(game.told(spectator),
              AllOf(HasSubstr("Blue: 2d6+1 for Private Pike's nerve, scoring 8."), HasSubstr("rolled 3 4")));
  EXPECT_THAT(game.play(red, "roll 4d6-1 hitting on 4+ rifles", {4, 5, 6, 1}), HasSubstr("for rifles, 2 hits."));
  for (const auto* order : {"roll d6 privately", "roll secretly d6", "roll secret d6", "roll d6 in secret for mines",
                            "roll d6 for mines, privately", "roll d6 private"}) {
    EXPECT_THAT(game.play(red, order, {5}), HasSubstr("in private")) << order;
    EXPECT_EQ(game.bytes(blue) + game.bytes(spectator), "") << order;
  }
  EXPECT_EQ(game.chances(red, "roll 2d6").at("7"), "1/6");
}

TEST(Rolls, WhatCouldBeMisreadIsRefused) {
  const TestGame game = start(platoons());
  const std::vector<std::pair<std::string, std::string>> cases{
      {"roll d66", "a d6 for the tens"},
      {"roll 51d6", "1 to 50 dice"},
      {"roll d101", "2 to 100 sides"},
      {"roll 2d6+d4", "one kind of dice"},
      {"roll 3", "roll 3d6"},
      {"roll morale", "is not dice"},
      {"roll 2d6 7+", "is not dice"},
      {"roll d6+1001", "1000 added"},
      {"roll 2d6 +1 cover -2 range", "would not be counted"},
      {"roll 6d6 hitting 4", "hitting on 4"},
      {"roll d6 for " + std::string(81, 'x'), "80 characters"},
  };
  for (const auto& [order, reason] : cases) EXPECT_THAT(game.refusal(red, order), HasSubstr(reason)) << order;
}

TEST(FreeSequence, APieceMovesAsFarAndAsOftenAsItLikesAndIsToldHowFar) {
  TestGame game = start(platoons());
  game.play(red, "move 1 to 50,10");
  EXPECT_THAT(game.told(blue), HasSubstr("Marker 1 moves 50 cm to 50,10."));
  EXPECT_THAT(game.play(red, "move 1 to 20,68 via 20,10"), HasSubstr("moves 88 cm"));
  EXPECT_THAT(game.refusal(blue, "move 12 to 170,10"), HasSubstr("not your turn"));
}

TEST(FreeSequence, AnySideOrTheUmpireSaysWhoseGoItIs) {
  TestGame game(platoons().text(), {.umpire = true});
  EXPECT_THAT(game.play(blue, "go blue"), HasSubstr("Turn 1 of 20: Blue."));
  EXPECT_THAT(game.refusal(red, "go Blue"), HasSubstr("already with Blue"));
  game.play(the_umpire, "go red");
  EXPECT_THAT(game.told(blue), HasSubstr("given to Red by the umpire"));
  EXPECT_THAT(game.play(the_umpire, "new turn"), HasSubstr("Turn 2 of 20: Red."));
  game.play(the_umpire, "rewind");
  EXPECT_EQ(game.view(red).status().turn(), 1);
  pass(game);
  EXPECT_THAT(awaited_in(game), ElementsAre(side_of(blue)));
  EXPECT_THAT(game.play(blue, "end"), HasSubstr("Turn 2 of 20: Red."));
}

TEST(FreeSequence, SneakingOutlastsAnyNumberOfGoesButNotAnIdleTurn) {
  TestGame game = start(platoons());
  game.play(red, "sneak 1 to 50,10", {10});
  for (const auto* order : {"go blue", "go red", "go blue", "new turn", "go blue"}) game.play(red, order);
  EXPECT_TRUE(evading(game, 1));
  game.play(red, "new turn");
  EXPECT_FALSE(evading(game, 1));
}

TEST(FreeSequence, EveryOfferIsAcceptedInTurnAndOut) {
  TestGame game(platoons().text(), {.umpire = true});
  game.play(blue, "badge 11 pinned");
  std::vector<std::string> out_of_turn;
  for (const auto seat : {red, blue}) {
    const auto view = game.view(seat);
    for (const auto& offer : view.offers()) {
      EXPECT_EQ(game.refusal(seat, offer.example()), "") << offer.example();
      if (seat == blue) out_of_turn.push_back(offer.verb());
    }
  }
  EXPECT_THAT(out_of_turn,
              AllOf(testing::IsSupersetOf({"roll", "kill", "unbadge", "note", "go", "agree"}), Not(Contains("move"))));
}

TEST(Badges, AreShownWithTheFigureAndNotWithItsMarker) {
  TestGame game = start(platoons());
  game.play(red, "badge Young Pike out of ammo");
  EXPECT_EQ(game.bytes(blue), "");
  game.play(red, "reveal 1");
  EXPECT_TRUE(game.has_badge(blue, "1", "out of ammo"));
  game.play(blue, "badge 1 Pinned");
  game.play(red, "unbadge pike OUT OF AMMO");
  EXPECT_THAT(game.piece(spectator, "1")->badges(), ElementsAre("Pinned"));
  EXPECT_THAT(game.refusal(red, "badge 1 " + std::string(25, 'x')), HasSubstr("24 characters"));
}

TEST(Notes, ArePrivateAndDoNotFollowAManUnderANewMarker) {
  Skirmish skirmish = platoons();
  skirmish.ground = line_at("hedge", 121);
  TestGame game = start(skirmish);
  game.play(blue, "reveal 11");
  game.play(red, "note 11: has the {} map");
  EXPECT_EQ(game.bytes(blue) + game.bytes(spectator), "");
  EXPECT_THAT(game.piece(red, "11")->DebugString(), HasSubstr("\"has the {} map\""));
  pass(game);
  game.play(blue, "hide 11", {10});
  EXPECT_THAT(game.view(red).DebugString(), Not(HasSubstr("{} map")));
}

TEST(Notes, DoNotShowInTheEnemysRefusalToUndo) {
  TestGame quiet = after(start(platoons()), "move 1 to 22,50");
  TestGame noted = quiet;
  noted.play(blue, "note 1 looks false");
  EXPECT_EQ(quiet.refusal(red, "undo"), noted.refusal(red, "undo"));
  noted.play(red, "undo request");
  noted.play(blue, "allow");
  EXPECT_EQ(where(noted, 1), cm(20, 50));
}

TEST(AgreedResults, EndTheGameOnceEverySideHasSaidTheSame) {
  std::string text = platoons().text();
  TestGame game(text.erase(text.find("turns = 20"), 10));
  EXPECT_EQ(game.view(red).status().turns(), 0);
  game.play(red, "agree red wins");
  game.play(blue, "agree blue wins");
  EXPECT_FALSE(game.match().standing(red).over);
  EXPECT_THAT(game.play(red, "agree Blue wins"), HasSubstr("Victory for Blue, by agreement."));
  EXPECT_THAT(game.match().standing(red).winners, ElementsAre(side_of(blue)));
}

TEST(OwnRules, AreNotOrdersOfAnOrdinaryGame) {
  EXPECT_THAT(duel(12).refusal(red, "kill 11"), HasSubstr("There is no order \"kill\""));
}

}  // namespace
}  // namespace starshell

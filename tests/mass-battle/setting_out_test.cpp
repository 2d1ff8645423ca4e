// Scenario files, deployment and the umpire's rulings.
#include <gtest/gtest.h>

#include "field.hpp"
#include "rules/library.hpp"

namespace starshell::mass {
namespace {

using testing::HasSubstr;

std::string harrow() { return library().shipped("last-light-at-harrow").value(); }

std::string harrow_with(std::string_view old, std::string_view words) {
  std::string text = harrow();
  return text.replace(text.find(old), old.size(), words);
}

TEST(ScenarioFile, EachMistakeIsNamedWithWhatWouldWork) {
  for (const auto& [old, words, cause] : std::vector<std::array<const char*, 3>>{
           {"\"twilight\"", "\"twilite\"", "twilight"},
           {"[\"cannon\"]", "[\"canon\"]", "cannon"},
           {"rank = \"hero\"", "rank = \"general\"", "one general, and only one"},
           {"[135, 122], [135, 140]", "[20, 122], [20, 140]", "no room for the whole army"},
           {"[135, 18], [15, 18]", "[135, 125], [15, 125]", "clear of the enemy's zone"},
           {"zone = [[15, 122], [135, 122], [135, 140], [15, 140]]", "", "needs a \"zone\""},
           {"[\"cannon\"]", "[{ troops = \"cannon\", at = [15, 65] }]", "only foot may enter"},
           {"[\"cannon\"]", "[{ troops = \"cannon\", at = [1, 100] }]", "partly off the table"},
           {"[conditions]", "[conditions]\ntroops.ogres = { arm = \"foot\", hits = 4, points = 3 }", "attacks"}}) {
    EXPECT_THAT(mistakes_in(harrow_with(old, words)), HasSubstr(cause)) << words;
  }
}

TEST(ScenarioFile, ItMayOverrideFiguresAndAddTroops) {
  Battle battle(
      {.southern = {unit("War Mammoths", "100, 120")},
       .weather = "Thick-Snowfall",
       .more = "conditions.visibility.night.sight = 12\nconditions.pace.horse = 25\n"
               "conditions.troops.war_mammoths = { arm = \"horse\", stands = 1, attacks = 8, hits = 6, points = 9 }"});
  EXPECT_EQ(battle.condition("sight"), "12 cm");
  battle.play(south, "move mammoths forward", obeyed);
  EXPECT_EQ(battle.place(south, "War mammoths"), (Point{1000, 950}));
}

TEST(Deployment, IsSecretEvenByDayUntilBothHaveFinished) {
  Battle battle(harrow());
  battle.roll(south, "deploy draft");
  EXPECT_EQ(battle.bytes(north), "");
  battle.play(south, "end");
  EXPECT_EQ(battle.enemies_seen(north), 0);
  battle.roll(north, "deploy auto");
  EXPECT_GT(battle.enemies_seen(north), 0);
  EXPECT_EQ(battle.view(south).status().turn(), 1U);
}

TEST(Deployment, PiecesStandSideBySideInTheZone) {
  Battle battle(harrow());
  battle.play(south, "deploy horse at 40,130");
  EXPECT_EQ(battle.place(south, "4"), (Point{340, 1300}));
  EXPECT_EQ(battle.place(south, "5"), (Point{460, 1300}));
  EXPECT_THAT(battle.refusal(south, "deploy 6 at 40,131"), HasSubstr("on top of another unit"));
  EXPECT_THAT(battle.refusal(south, "deploy 6 at 40,122"),
              HasSubstr("outside your zone, which lies between 15,122 and 135,140"));
  EXPECT_THAT(battle.refusal(south, "end"), HasSubstr("10 pieces still to place"));
  battle.play(south, "form 4 in column");
  battle.roll(south, "deploy auto");
  EXPECT_EQ(battle.place(south, "4"), (Point{340, 1300}));
  EXPECT_TRUE(battle.has_badge(south, "4", "column"));
}

TEST(Deployment, AutoDrawsEachBrigadeUpSoThatItCanTakeOneOrder) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Battle battle(harrow(), {}, seed);
    battle.roll(south, "deploy auto");
    battle.roll(north, "deploy auto");
    for (const auto* order : {"move Horse forward", "move the centre forward", "move HOUSEHOLD forward"})
      EXPECT_EQ(battle.refusal(south, order), "") << seed;
  }
}

TEST(Deployment, ABrigadeCalledByNameGoesOnWithoutAUnitThatCannotMove) {
  Battle battle(harrow(), {.umpire = true});
  battle.roll(south, "deploy auto");
  battle.roll(north, "deploy auto");
  battle.play(the_umpire, "set 9 confused yes");
  EXPECT_THAT(battle.summary(south, "move centre forward"), HasSubstr("Spearmen 6, bowmen 7 and spearmen 8: 20 cm"));
  EXPECT_THAT(battle.refusal(south, "move 6-9 forward"), HasSubstr("cannot move while confused"));
}

Battle umpired() {
  return Battle(
      {.southern = {unit("bowmen", "100, 120")}, .northern = {unit("knights", "100, 60")}, .weather = "night"},
      {.umpire = true});
}

TEST(Rulings, PlacingAndChangingTheConditionsChangeWhatIsSeen) {
  Battle battle = umpired();
  battle.play(the_umpire, "place 52 at 100,100");
  EXPECT_EQ(battle.enemies_seen(south), 0);
  battle.play(the_umpire, "conditions light rain");
  EXPECT_EQ(battle.enemies_seen(south), 1);
  battle.play(the_umpire, "terrain village at 80,105 120,105 120,112 80,112");
  EXPECT_EQ(battle.enemies_seen(south), 0);
  battle.play(the_umpire, "clear 100,110");
  EXPECT_EQ(battle.enemies_seen(south), 1);
  EXPECT_THAT(battle.refusal(the_umpire, "place 52 at 100,121"), HasSubstr("on top of another"));
  EXPECT_THAT(battle.refusal(the_umpire, "terrain wood at 90,90 110,90 100,110"),
              HasSubstr("Place knights 52 elsewhere"));
}

TEST(Rulings, ALightBurnsUntilItIsDoused) {
  Battle battle = umpired();
  battle.play(the_umpire, "light 100,65");
  battle.next_turn(south);
  EXPECT_EQ(battle.enemies_seen(south), 1);
  battle.play(the_umpire, "douse 100,65");
  EXPECT_EQ(battle.enemies_seen(south), 0);
}

TEST(Rulings, RevealingLeavesAMarkAndConcealingTakesItAway) {
  Battle battle = umpired();
  const int own = battle.view(south).pieces_size();
  battle.play(the_umpire, "reveal 52");
  EXPECT_EQ(from_wire(battle.view(south).pieces(own).at()), (Point{1000, 600}));
  battle.play(the_umpire, "conceal 52");
  EXPECT_EQ(battle.view(south).pieces_size(), own);
}

TEST(Rulings, PiecesAreAddedSetAndRemovedWithoutScoring) {
  Battle battle = umpired();
  battle.play(the_umpire, "add eagles for south at 50,150");
  for (const auto* change : {"stands 2", "formation column", "facing east", "confused yes"})
    battle.play(the_umpire, std::string("set eagles ") + change);
  EXPECT_EQ(battle.piece(south, "6")->footprint().depth(), 40U);
  EXPECT_EQ(battle.piece(south, "6")->facing(), 90U);
  EXPECT_TRUE(battle.has_badge(south, "6", "confused"));
  battle.play(the_umpire, "remove 6");
  EXPECT_EQ(battle.score(north, "points"), "0");
  EXPECT_THAT(battle.refusal(the_umpire, "remove 1"), HasSubstr("\"declare\" a result"));
}

TEST(Rulings, APhantomIsSeenByOneSideAloneAndMeltsWhenShotAtOrCharged) {
  Battle battle = umpired();
  battle.play(the_umpire, "phantom for south at 100,112");
  EXPECT_EQ(battle.bytes(north), "");
  for (const auto* order : {"shoot A with 2", "charge A with 2"}) {
    Battle fooled = battle;
    EXPECT_THAT(fooled.play(south, order), HasSubstr("there is nothing where enemy spearmen A seemed to be")) << order;
    EXPECT_EQ(fooled.bytes(north), "");
  }
}

TEST(TakingBack, AStanceMayBeAndAMoveMayNot) {
  Battle battle({.southern = {unit("bowmen", "100, 120")}});
  battle.play(south, "stance 2 stand");
  battle.play(south, "undo");
  EXPECT_EQ(battle.stat(south, "2", "stance"), "pursue");
  battle.play(south, "move 1 to 100,130");
  EXPECT_THAT(battle.refusal(south, "undo"), HasSubstr("shown you something"));
}

}  // namespace
}  // namespace starshell::mass

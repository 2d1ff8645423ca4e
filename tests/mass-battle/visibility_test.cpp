// Every row and example of Helluva Night, and what sight does to knowledge.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "field.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::mass {
namespace {

using testing::HasSubstr;
using testing::Not;

// The spearmen's rear edge is at y = 101, and the commander stands that far behind it.
std::string distance_penalty(const std::string& weather, std::string_view rank, int millimetres) {
  Table table{.southern = {unit("spearmen", "100, 100")}, .weather = weather};
  table.southern_staff = {character("general", "20, 150"),
                          character(rank, fmt::format("100, {}.{}", 101 + millimetres / 10, millimetres % 10))};
  const std::string summary = Battle(table).summary(south, "move 3 forward by 2");
  const auto end = summary.find(" distance");
  return end == std::string::npos ? "0" : summary.substr(end - 2, 2);
}

struct Row {
  std::string weather;
  int sight = 0;  // in centimetres
  int band = 0;

  friend void PrintTo(const Row& row, std::ostream* out) { *out << row.weather; }
};

class EachCondition : public testing::TestWithParam<Row> {};

TEST_P(EachCondition, SightReachesItsRangeAndNoFarther) {
  const auto& [weather, sight, band] = GetParam();
  const auto seen_at = [&, &in = weather](const std::string& y) {
    const Battle battle(
        {.southern = {unit("spearmen", "100, 100")}, .northern = {unit("knights", "100, " + y)}, .weather = in});
    EXPECT_EQ(battle.piece(south, "Knights").has_value(), battle.piece(north, "A").has_value());
    return battle.piece(south, "Knights").has_value();
  };
  EXPECT_TRUE(seen_at(std::to_string(98 - sight)));
  EXPECT_EQ(seen_at(fmt::format("{}.9", 97 - sight)), weather == "daylight");
}

TEST_P(EachCondition, AnOrderIsOneHarderForEachBandBeyondTheFirst) {
  const auto& [weather, sight, band] = GetParam();
  EXPECT_EQ(distance_penalty(weather, "hero", band * 10), "0");
  EXPECT_EQ(distance_penalty(weather, "hero", band * 10 + 1), "-1");
  EXPECT_EQ(distance_penalty(weather, "hero", band * 20), "-1");
  EXPECT_EQ(distance_penalty(weather, "hero", band * 20 + 1), "-2");
  EXPECT_EQ(distance_penalty(weather, "hero", band * 30), "-2");
}

TEST_P(EachCondition, TroopsMoveAsFarAsEver) {
  Battle battle({.southern = {unit("spearmen", "100, 120")}, .weather = GetParam().weather});
  battle.play(south, "move 2 forward", obeyed);
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1000}));
}

INSTANTIATE_TEST_SUITE_P(HelluvaNight, EachCondition,
                         testing::Values(Row{"daylight", 95, 20}, Row{"twilight", 30, 15}, Row{"light rain", 30, 15},
                                         Row{"snowfall", 30, 15}, Row{"night", 10, 10}, Row{"heavy rain", 10, 10},
                                         Row{"thick snowfall", 10, 10}, Row{"torrential rain", 5, 5},
                                         Row{"blizzard", 5, 5}));

TEST(HelluvaNight, InThickSnowAHeroStillReachesSixtyCentimetresAtMinusFive) {
  EXPECT_EQ(distance_penalty("thick snowfall", "hero", 600), "-5");
  Table table{.southern = {unit("spearmen", "100, 100")}, .weather = "thick snowfall"};
  table.southern_staff = {character("general", "20, 150"), character("hero", "100, 161"),
                          character("hero", "100, 161.1")};
  const Battle battle(table);
  EXPECT_EQ(battle.chances(south, "move 4 forward by 2").at("obeyed"), "1/12");
  EXPECT_EQ(battle.refusal(south, "move 4 forward by 3"),
            "Hero 3 can give orders up to 60 cm away, and this is 60.1 cm.");
}

TEST(HelluvaNight, FlyersChargeFromAHundredCentimetresByDayButNotAtNight) {
  Table table{.southern = {unit("eagles", "100, 122"), unit("spearmen", "114, 28")},
              .northern = {unit("bowmen", "100, 20")}};
  EXPECT_EQ(Battle(table).refusal(south, "charge bowmen with eagles"), "");
  table.weather = "night";
  EXPECT_THAT(Battle(table).refusal(south, "charge bowmen with eagles"), HasSubstr("a unit must see what it charges"));
}

TEST(HelluvaNight, AtNightArtilleryShootsOnlyTenCentimetres) {
  Table table{.southern = {unit("cannon", "100, 100")}, .northern = {unit("bowmen", "100, 38")}};
  EXPECT_EQ(Battle(table).refusal(south, "shoot with cannon"), "");
  table.weather = "night";
  table.northern = {unit("bowmen", "100, 87.9")};
  EXPECT_EQ(Battle(table).refusal(south, "shoot with cannon"), "Cannons 2 can see no enemy unit within 10 cm.");
  table.northern = {unit("bowmen", "100, 88")};
  EXPECT_EQ(Battle(table).refusal(south, "shoot with cannon"), "");
}

TEST(HelluvaNight, InitiativeAndBoltsNeedSight) {
  Table table{.southern = {unit("knights", "100, 100"), unit("spearmen", "114, 86")},
              .northern = {unit("bowmen", "100, 83")}};
  table.southern_staff.push_back(character("wizard", "100, 104"));
  EXPECT_EQ(Battle(table).refusal(south, "evade knights"), "");
  EXPECT_EQ(Battle(table).refusal(south, "cast bolt at bowmen"), "");
  table.weather = "night";
  EXPECT_THAT(Battle(table).refusal(south, "evade knights"), HasSubstr("sees an enemy within 20 cm"));
  EXPECT_THAT(Battle(table).refusal(south, "cast bolt at bowmen"), HasSubstr("the wizard himself sees"));
}

TEST(Weather, ChangesOnItsTurnAndTakesTheEnemyFromSight) {
  Battle battle({.southern = {unit("spearmen", "100, 100")},
                 .northern = {unit("knights", "100, 80")},
                 .more = "changes = [{ turn = 2, weather = \"night\" }]"});
  EXPECT_EQ(battle.condition("to come"), "night on turn 2");
  battle.next_turn(south);
  EXPECT_EQ(battle.condition("sight"), "10 cm");
  EXPECT_EQ(battle.condition("command band"), "10 cm");
  EXPECT_EQ(battle.enemies_seen(south), 0);
}

TEST(Weather, ADicedChangeIsTriedEachTurnUntilItComes) {
  Battle battle(
      {.more = "changes = [{ turn = 2, weather = \"blizzard\", roll = 4 }, { turn = 2, weather = \"snowfall\" }]"});
  for (const auto& [faces, weather] : {std::pair{std::vector{3}, "daylight"}, {{4}, "blizzard"}, {{}, "snowfall"}}) {
    battle.play(south, "end");
    battle.play(north, "end", faces);
    EXPECT_EQ(battle.condition("conditions"), weather);
  }
}

TEST(Sight, WoodsAndVillagesBlockItBeyondTwoCentimetresAndHillsDoNot) {
  const auto seen = [](const std::string& terrain) {
    return Battle({.southern = {unit("spearmen", "100, 100")},
                   .northern = {unit("bowmen", "100, 80")},
                   .weather = "twilight",
                   .terrain = {terrain}})
        .piece(south, "Bowmen")
        .has_value();
  };
  EXPECT_TRUE(seen(area("wood", 80, 60, 120, 83)));
  EXPECT_FALSE(seen(area("wood", 80, 60, 120, 84)));
  EXPECT_FALSE(seen(area("village", 80, 88, 120, 91)));
  EXPECT_TRUE(seen(area("hill", 80, 84, 120, 96)));
}

TEST(Sight, AMoveHaltsAtAnUnseenEnemyAndMayGoOnAsAChargeWithNoRoll) {
  Battle battle(
      {.southern = {unit("knights", "100, 120")}, .northern = {unit("bowmen", "100, 93")}, .weather = "night"});
  EXPECT_THAT(battle.play(south, "move 2 forward", obeyed), HasSubstr("may go on as a charge of up to 15 cm"));
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1050}));
  battle.play(south, "charge A with 2");
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 950}));
}

TEST(Sight, AHaltedUnitWithTooLittlePaceLeftNeedsAFreshOrder) {
  Battle battle(
      {.southern = {unit("spearmen", "100, 120")}, .northern = {unit("bowmen", "100, 93")}, .weather = "night"});
  battle.play(south, "move 2 forward", obeyed);
  EXPECT_THAT(battle.summary(south, "charge A with 2"), HasSubstr("needs 6 or less"));
}

TEST(Sight, AUnitThatSightsTheEnemyWhilePassingThroughFriendsHaltsClearOfThem) {
  Battle battle({.southern = {unit("spearmen", "100, 120"), unit("bowmen", "96, 105", "stands = 1")},
                 .northern = {unit("bowmen", "111, 93")},
                 .weather = "night"});
  ASSERT_EQ(battle.enemies_seen(south), 0);
  battle.play(south, "move 2 forward", obeyed);
  EXPECT_EQ(battle.place(south, "2"), (Point{1000, 1030}));
}

TEST(Sight, AMarkKeepsThePlaceAndLookOfWhatWasLastSeenAndTheLetterComesBack) {
  Battle battle(
      {.southern = {unit("knights", "100, 110")}, .northern = {unit("bowmen", "100, 100")}, .weather = "night"});
  battle.play(south, "evade 2 for 15");
  const auto view = battle.view(north);
  const auto& mark = *view.pieces().rbegin();
  EXPECT_TRUE(mark.has_last_seen());
  EXPECT_EQ(from_wire(mark.at()), (Point{1000, 1120}));
  battle.next_turn(south);
  battle.play(south, "move 2 forward", obeyed);
  EXPECT_EQ(battle.enemy_at(north, {1000, 1120}), "A");
  EXPECT_EQ(battle.view(north).pieces_size(), view.pieces_size());
}

TEST(Secrecy, OrdersGivenOutOfSightSendTheEnemyAndSpectatorsNothing) {
  Battle battle({.southern = {unit("knights", "100, 120")}, .weather = "night"});
  for (const auto& [order, faces] :
       {std::pair{"move 2 forward", obeyed}, {"move 2 back", {6, 6}}, {"stance 2 stand", {}}, {"move 1 to 2", {}}}) {
    battle.play(south, order, faces);
    EXPECT_EQ(battle.bytes(north), "") << order;
    EXPECT_EQ(battle.bytes(Viewer::spectator), "") << order;
  }
}

TEST(Secrecy, AnEnemyInSightShowsNoNumberNameOrOrders) {
  Table table{.southern = {unit("knights", "100, 120")}};
  table.southern_staff = {R"({ rank = "general", name = "Aldric", at = [100, 125] })"};
  Battle battle(table);
  battle.play(south, "move 2 forward", obeyed);
  EXPECT_THAT(battle.view(north).DebugString(), Not(HasSubstr("Aldric")));
  EXPECT_THAT(battle.told(north), testing::MatchesRegex("Enemy knights [A-Z] move to 100,90.\n"));
  EXPECT_EQ(battle.piece(north, "Knights")->badges_size(), 0);
  EXPECT_EQ(battle.stat(north, "Knights", "stance"), "");
  EXPECT_EQ(battle.view(Viewer::spectator).pieces_size(), 0);
}

TEST(Secrecy, AnUnseenEnemyMakesNoOrderHarder) {
  Table table{.southern = {unit("spearmen", "100, 120")}, .northern = {unit("bowmen", "100, 103")}};
  EXPECT_EQ(Battle(table).chances(south, "move 2 back").at("obeyed"), "13/18");
  table.weather = "night";
  EXPECT_EQ(Battle(table).chances(south, "move 2 back").at("obeyed"), "5/6");
}

TEST(Light, ShowsWhatIsWithinTenCentimetresToAllUntilTheWizardsNextTurn) {
  Table table{.southern = {unit("cannon", "100, 120")},
              .northern = {unit("bowmen", "100, 84"), unit("knights", "116.1, 95")},
              .weather = "blizzard"};
  table.southern_staff.push_back(character("wizard", "100, 124"));
  Battle battle(table);
  EXPECT_EQ(battle.chances(south, "cast light at 100,95").at("cast"), "1/3");
  EXPECT_THAT(battle.refusal(south, "cast light at 100,93"), HasSubstr("A spell reaches 30 cm"));
  battle.play(south, "cast light at 100,95", {5});
  EXPECT_EQ(battle.enemies_seen(south), 1);
  EXPECT_THAT(battle.refusal(south, "cast light at 100,110"), HasSubstr("has tried a spell"));
  battle.play(south, "shoot all", pool(4, 0));
  EXPECT_THAT(battle.told(north), HasSubstr("Shooting from someone unseen at bowmen 52: no hits."));
  battle.play(south, "end");
  EXPECT_EQ(battle.view(north).features_size(), 1);
  battle.play(north, "end");
  EXPECT_EQ(battle.enemies_seen(south), 0);
}

TEST(Areas, APieceSeesItsRangeFromItsEdgesAndReachesItsPace) {
  const Battle battle({.southern = {unit("knights", "100, 100")}, .weather = "night"});
  wire::Areas areas;
  battle.match().areas(south, battle.piece(south, "2")->id(), areas);
  ASSERT_EQ(areas.areas_size(), 2);
  EXPECT_EQ(areas.areas(0).look(), wire::Feature::SIGHT);
  EXPECT_NEAR(areas.areas(0).points(0).y(), 890, 2);
  EXPECT_NEAR(areas.areas(0).points(areas.areas(0).points_size() / 4).x(), 1160, 2);
  EXPECT_EQ(areas.areas(1).radius(), 300U);
}

}  // namespace
}  // namespace starshell::mass

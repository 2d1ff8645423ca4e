// The two published sets of night rules, sentence by sentence and in their order.
#include "field.hpp"

namespace starshell::company {
namespace {

// The visual range that follows each face of the die, gathered over enough games to meet them all.
std::map<int, std::string> visual_ranges(const std::string& night) {
  std::map<int, std::string> ranges;
  for (std::uint64_t seed = 1; ranges.size() < 6 && seed < 200; ++seed) {
    const TestGame game(Field{fmt::format("night = \"{}\"", night)}.file(), {}, seed);
    const auto face = game.update(north).reports(0).rolls(0).faces(0);
    const auto status = game.view(south).status();
    EXPECT_EQ(status.conditions(1).value(), game.view(north).status().conditions(1).value());
    ranges[static_cast<int>(face)] = status.conditions(1).value();
  }
  return ranges;
}

TEST(AdvancedNight, OneDieGivesAVisualRangeOfOneToFour) {
  EXPECT_EQ(visual_ranges("advanced"),
            (std::map<int, std::string>{{1, "1"}, {2, "2"}, {3, "2"}, {4, "3"}, {5, "3"}, {6, "4"}}));
}

TEST(AdvancedNight, DirectFireStopsAtVisualRange) {
  const auto game = Field{advanced(2), {"D6: MMG"}, {"B4: rifle", "D3: rifle"}}.acting("D6");
  EXPECT_EQ(game.refusal(south, "shoot B4"), "");
  EXPECT_EQ(game.refusal(south, "shoot D3"),
            "D3 is 3 squares from D6, and visual range is 2. Get closer, or light it.");
}

TEST(AdvancedNight, BeyondVisualRangeMortarsAndArtilleryFireIlluminationOnly) {
  const Field field{advanced(2), {"D6: medium mortar"}, {"D3: rifle"}, {}, "barrages = 1"};
  for (const auto& [verb, game] : {std::pair{"mortar", field.acting("D6")}, {"artillery", field.game()}}) {
    for (const auto* round : {"HE", "smoke"}) {
      EXPECT_THAT(game.refusal(south, fmt::format("{} {} at D3", verb, round)), HasSubstr("only starshell"));
    }
    EXPECT_EQ(game.refusal(south, fmt::format("{} smoke at D4", verb)), "");
    EXPECT_EQ(game.refusal(south, fmt::format("{} starshell at D3", verb)), "");
  }
}

TEST(AdvancedNight, AnyFriendlySquareMayObserveForAMortar) {
  const auto game = Field{advanced(2), {"D8: medium mortar", "B4: rifle"}, {"D3: rifle"}}.acting("D8");
  EXPECT_EQ(game.refusal(south, "mortar D3"), "");
}

TEST(AdvancedNight, WithinVisualRangeAllGoesAsByDay) {
  std::vector<std::string> accounts;
  for (const auto& conditions : {std::string(by_day), advanced(3)}) {
    auto game = Field{conditions, {"D6: command, 2 rifles"}, {"D3: command, 2 rifles"}}.game();
    std::string account = game.play(south, "motivate D6", {2, 6});
    account += game.play(south, "move to D5", {4, 6, 1, 1, 1});
    account += game.play(south, "shoot D3", {6, 1, 1, 4, 1, 1});
    account += game.play(south, "end", {1});
    accounts.push_back(account);
  }
  EXPECT_EQ(accounts[0], accounts[1]);
  for (const auto* part : {"opportunity fire", "returns fire", "pinned"}) EXPECT_THAT(accounts[1], HasSubstr(part));
}

TEST(AdvancedNight, EnemyBeyondVisualRangeAreKnownToBeThereButNotWhatTheyAre) {
  auto game = Field{advanced(1), {"D6: LMG, rifle"}, {"D3: gun", "A1: rifle"}, {{"A2", 'w'}, {"B2", 'w'}}}.acting("D6");
  EXPECT_EQ(shown_in(game, south, "D3"), "?");
  EXPECT_EQ(shown_in(game, south, "A1"), "?");
  game.play(south, "move to C6");
  EXPECT_EQ(game.told(north), "The enemy is heard in C6.\n");
  EXPECT_EQ(shown_in(game, north, "C6"), "?");
  EXPECT_EQ(shown_in(game, north, "D6"), "");
}

TEST(AdvancedNight, ArtilleryStarshellDriftsLikeABarrageAndLightsEachSquareHit) {
  auto game = Field{advanced(1), {}, {}, {}, "barrages = 1"}.game();
  // Over, so on D3; then D3 itself and its neighbours to the north, east, south and west.
  EXPECT_THAT(game.play(south, "artillery starshell at D4", {2, 3, 2, 6, 1, 4}), HasSubstr("Fall of shot: over"));
  EXPECT_EQ(covered_by(game, north, "lit"), "C3 D3 E3");
}

TEST(AdvancedNight, MortarStarshellArrivesLikeSmokeAndTakesTheTubesWholeTurn) {
  auto game = Field{advanced(1), {"D6: medium mortar, rifle"}}.acting("D6");
  EXPECT_EQ(game.chances(south, "mortar starshell at D2"), game.chances(south, "mortar smoke at D5"));
  auto moved = game;
  moved.play(south, "move to D5");
  EXPECT_THAT(moved.refusal(south, "mortar starshell at D2"), HasSubstr("needs all its points"));

  game.play(south, "mortar starshell at D2", {3});
  EXPECT_EQ(covered_by(game, south, "lit"), "D2");
  EXPECT_THAT(game.refusal(south, "mortar starshell at E2"), HasSubstr("has not yet fired"));
  game.play(south, "move to D5");
  EXPECT_EQ(shown_in(game, south, "D6"), "medium mortar");
}

TEST(AdvancedNight, ACommandBaseFiresIlluminationFourSquaresForTwoPoints) {
  const Field field{advanced(1), {"D6: command", "A6: rifle"}};
  auto game = field.acting("D6");
  EXPECT_EQ(game.refusal(south, "flare D1"), "A flare reaches 4 squares; D1 is 5 away.");
  game.play(south, "flare D2", {4});
  EXPECT_THAT(prompt(game, south), HasSubstr("has 4 points"));
  EXPECT_THAT(field.acting("A6").refusal(south, "flare A5"), HasSubstr("Only a command base"));
}

TEST(AdvancedNight, AFlareFailsOnOneToThreeAndOtherwiseLightsItsSquare) {
  for (int face = 1; face <= 6; ++face) {
    auto game = Field{advanced(1), {"D6: command"}, {"D2: MMG"}}.acting("D6");
    game.play(south, "flare D2", {face});
    EXPECT_EQ(shown_in(game, south, "D2"), face <= 3 ? "?" : "MMG");
  }
}

TEST(AdvancedNight, EachNationsMortarsHaveTheRoundsListed) {
  for (const auto& [nation, light_has_all] : std::map<std::string, bool>{{"Britain", true},
                                                                         {"America", true},
                                                                         {"Germany", false},
                                                                         {"Russia", false},
                                                                         {"Italy", false},
                                                                         {"Japan", true}}) {
    const auto game =
        Field{advanced(3), {"D6: light mortar, medium mortar"}, {"D3: rifle"}, {}, "nation = \"" + nation + "\""}
            .acting("D6");
    for (const std::string round : {"HE", "smoke", "starshell"}) {
      EXPECT_EQ(
          game.refusal(south, fmt::format("mortar {} at D3 with 1", round)),
          light_has_all || round == "HE" ? "" : fmt::format("The light mortars of {} have no {}.", nation, round));
      EXPECT_EQ(game.refusal(south, fmt::format("mortar {} at D3 with 2", round)), "");
    }
  }
}

TEST(AdvancedNight, ALitSquareIsSeenAndFiredOnToTheFullDaylightLineOfSight) {
  auto game = Field{advanced(1), {"D8: MMG, 3 medium mortars"}, {"D1: rifle", "A5: rifle"}, {{"B6", 'w'}}}.acting("D8");
  game.play(south, "mortar starshell at D1", {6});
  game.play(south, "mortar starshell at A5", {6});
  EXPECT_EQ(shown_in(game, south, "D1"), "rifle");
  EXPECT_EQ(game.refusal(south, "shoot D1"), "");
  EXPECT_EQ(game.refusal(south, "mortar D1"), "");
  EXPECT_EQ(shown_in(game, south, "A5"), "?");
  EXPECT_THAT(game.refusal(south, "shoot A5"), HasSubstr("no line of sight"));
}

TEST(AdvancedNight, ALitSquareReturnsFireBeyondVisualRangeDicingAsUsual) {
  auto game = Field{advanced(1), {"D7: MMG, light mortar"}, {"D2: LMG, rifle"}}.acting("D7");
  game.play(south, "mortar starshell at D2", {6});
  auto slow = game;
  EXPECT_THAT(slow.play(south, "shoot D2", dice(4, 1) + Faces{3}), Not(HasSubstr("returns fire")));
  // The rifles do not reach five squares.
  EXPECT_THAT(game.play(south, "shoot D2", dice(4, 1) + Faces{4} + dice(3, 1)),
              HasSubstr("D2 returns fire on D7 with an LMG: no hits."));
  EXPECT_EQ(shown_in(game, north, "D7"), "MMG, light mortar");
  game.play(south, "end");
  EXPECT_EQ(shown_in(game, north, "D7"), "?");
}

TEST(AdvancedNight, IlluminationAndSmokeGoOnFourToSixAsTheirOwnersTurnBegins) {
  for (const auto& [round, kind] : {std::pair{"starshell", "lit"}, {"smoke", "smoke"}}) {
    for (int face = 1; face <= 6; ++face) {
      auto game = Field{advanced(2), {"D6: light mortar"}}.acting("D6");
      game.play(south, fmt::format("mortar {} at D4", round), {6});
      game.play(south, "end");
      game.play(north, "end", {1, face});
      EXPECT_EQ(covered_by(game, north, kind), face >= 4 ? "" : "D4");
    }
  }
}

TEST(AdvancedNight, EachSquareOfArtilleryStarshellIsDicedForSeparately) {
  auto game = Field{advanced(1), {}, {}, {}, "barrages = 1"}.game();
  game.play(south, "artillery starshell at D4", dice(6, 6));
  game.play(south, "end");
  game.play(north, "end", {1, 4, 3, 5, 2, 6});
  EXPECT_EQ(covered_by(game, south, "lit"), "D3 D5");
}

TEST(AdvancedNight, SmokeDirectlyBehindTheEnemyShowsHimOneSquareFarther) {
  // The sniper observes for the mortar. The LMG is four squares from C4 and five from C3.
  const auto after_smoke = [](const std::string& enemy, const std::string& smoke) {
    auto game = Field{advanced(3), {"C8: LMG, medium mortar", "E1: sniper"}, {enemy + ": rifle"}}.acting("C8");
    game.play(south, "mortar smoke at " + smoke, {6});
    return game.refusal(south, "shoot " + enemy);
  };
  EXPECT_EQ(after_smoke("C4", "C3"), "");
  EXPECT_THAT(after_smoke("C4", "D3"), HasSubstr("visual range is 3"));
  EXPECT_THAT(after_smoke("C4", "C2"), HasSubstr("visual range is 3"));
  EXPECT_THAT(after_smoke("C3", "C2"), HasSubstr("visual range is 3"));
}

TEST(AdvancedNight, ASilhouettedSquareCannotAnswerFireFromBeyondItsOwnSight) {
  auto game = Field{advanced(3), {"C8: LMG, medium mortar", "E1: sniper"}, {"C4: MMG"}}.acting("C8");
  game.play(south, "mortar smoke at C3", {6});
  game.play(south, "shoot C4", dice(3, 1));
  EXPECT_EQ(game.told(north), "C4 is fired on out of the dark: no hits.\n");
}

// A gun or tank in D7 lights a decoy in A4 and fires on it, with an enemy gun so many squares straight ahead.
std::string gun_fires(int visual_range, const std::string& firer, int range, const Faces& reply) {
  auto game = Field{advanced(visual_range),
                    {"D7: " + firer, "A8: light mortar"},
                    {"A4: light mortar", fmt::format("D{}: gun", 7 - range)}}
                  .acting("A8");
  game.play(south, "mortar starshell at A4", {6});
  game.play(south, "motivate D7", {6, 6});
  game.play(south, "shoot A4", dice(3, 1) + reply);
  return game.told(north);
}

TEST(AdvancedNight, ATankOrGunThatFiresFromBeyondVisualRangeDrawsOpportunityFireAfterItsShot) {
  EXPECT_THAT(gun_fires(2, "gun", 4, {4, 1, 1, 1}),
              testing::ContainsRegex("D7 fires on A4.*D3 takes opportunity fire at D7"));
  EXPECT_THAT(gun_fires(1, "tank", 2, {4, 1}), HasSubstr("D5 takes opportunity fire at D7"));
  EXPECT_THAT(gun_fires(2, "gun", 3, {3}), HasSubstr("D4 is too slow"));
}

TEST(AdvancedNight, GunFlashDrawsFireOnlyWithVisualRangeOneOrTwo) {
  EXPECT_THAT(gun_fires(3, "gun", 4, {}), Not(HasSubstr("opportunity")));
}

TEST(AdvancedNight, GunFlashDrawsNoFireFromBeyondGunOpportunityRangeNorDoSmallArms) {
  EXPECT_THAT(gun_fires(2, "gun", 5, {}), Not(HasSubstr("opportunity")));
  EXPECT_THAT(gun_fires(2, "LMG", 3, {}), Not(HasSubstr("opportunity")));
}

TEST(AdvancedNight, AFlamethrowerLightsItsOwnSquareForThatTurnOnly) {
  auto game = Field{advanced(1), {"D5: flamethrower"}, {"D4: light mortar", "A1: MMG"}}.acting("D5");
  game.play(south, "shoot D4", dice(6, 1));
  EXPECT_EQ(covered_by(game, north, "lit by flames"), "D5");
  game.play(south, "end");
  EXPECT_EQ(covered_by(game, north, "lit by flames"), "");
  game.play(north, "motivate A1", {6, 6});
  EXPECT_THAT(game.refusal(north, "shoot D5"), HasSubstr("visual range is 1"));
}

TEST(AdvancedNight, ItsLightLetsEachSniperWithALineOfSightFireAtTheFlamethrower) {
  auto game = Field{
      advanced(1),
      {"D5: command, flamethrower, rifle"},
      {"D4: light mortar", "A5: sniper, MMG", "D1: sniper", "H5: sniper"},
      {{"D2",
        'w'}}}.acting("D5");
  const auto told = game.play(south, "shoot D4 with flamethrower", dice(6, 1) + Faces{4, 1, 1} + Faces{4, 6, 1, 1});
  EXPECT_THAT(told, HasSubstr("D5 is fired on out of the dark: 1 hit, killing a flamethrower."));
  EXPECT_THAT(game.told(north), HasSubstr("A5 takes opportunity fire at D5 with a sniper: no hits."));
}

TEST(SimpleNight, VisualRangeIsADie) {
  EXPECT_EQ(visual_ranges("simple"),
            (std::map<int, std::string>{{1, "1"}, {2, "2"}, {3, "3"}, {4, "4"}, {5, "5"}, {6, "6"}}));
}

TEST(SimpleNight, NothingBeyondVisualRangeIsSeen) {
  auto game = Field{simple(3), {"D7: rifle"}, {"A4: rifle", "G3: rifle"}}.game();
  EXPECT_EQ(shown_in(game, south, "A4"), "rifle");
  EXPECT_EQ(shown_in(game, south, "G3"), "");
  game.play(south, "end");
  game.play(north, "motivate G3", {6, 6});
  game.play(north, "move to G2");
  EXPECT_EQ(game.bytes(south), "");
}

// South's rifles in D6 walk up to north's in D3. Each side has a machine gun far off, with a line of sight.
TestGame firefight() { return Field{simple(2), {"D6: rifle", "H8: MMG"}, {"D3: rifle", "A1: MMG"}}.acting("D6"); }

TEST(SimpleNight, OpportunityFirePutsAFireMarkerOnTheSquare) {
  auto game = firefight();
  game.play(south, "move to D5", {4, 1});
  EXPECT_EQ(covered_by(game, south, "fire marker"), "D3");
}

TEST(SimpleNight, FireAndReturnFireMarkBothSquaresAndDistantUnitsMayJoinInMarkingThemselves) {
  auto game = firefight();
  game.play(south, "move to D5", {1});
  auto unanswered = game;
  unanswered.play(south, "shoot D3", {1, 1});
  EXPECT_EQ(covered_by(unanswered, south, "fire marker"), "D5");
  unanswered.play(south, "motivate H8", {6, 6});
  EXPECT_THAT(unanswered.refusal(south, "shoot D3"), HasSubstr("visual range is 2"));

  game.play(south, "shoot D3", {1, 4, 1});
  EXPECT_EQ(covered_by(game, south, "fire marker"), "D3 D5");
  game.play(south, "motivate H8", {6, 6});
  EXPECT_EQ(shown_in(game, north, "H8"), "");
  game.play(south, "shoot D3", dice(4, 1));
  EXPECT_EQ(covered_by(game, north, "fire marker"), "D3 D5 H8");
  EXPECT_EQ(shown_in(game, north, "H8"), "MMG");
}

TEST(SimpleNight, AFireMarkerGoesWhenTheUnitLeavesTheSquare) {
  auto game = firefight();
  game.play(south, "move to D5", {1});
  game.play(south, "shoot D3", {1, 1});
  game.play(south, "move to D6");
  EXPECT_EQ(covered_by(game, south, "fire marker"), "");
  EXPECT_EQ(shown_in(game, north, "D6"), "");
}

TEST(SimpleNight, AFireMarkerGoesAfterEitherSidesTurnInWhichItsSquareDidNotFire) {
  auto game = firefight();
  game.play(south, "move to D5", {1});
  game.play(south, "shoot D3", {1, 4, 1});
  game.play(south, "end");
  EXPECT_EQ(covered_by(game, south, "fire marker"), "D3 D5");
  const auto markers_after = [&](const Faces& exchange) {
    auto next = game;
    next.play(north, "motivate D3", {6, 6});
    if (!exchange.empty()) next.play(north, "shoot D5", exchange);
    next.play(north, "end", {1});
    return covered_by(next, south, "fire marker");
  };
  EXPECT_EQ(markers_after({}), "");
  EXPECT_EQ(markers_after({1, 1}), "D3");
  EXPECT_EQ(markers_after({1, 4, 1}), "D3 D5");
}

TEST(SimpleNight, AMortarIsMarkedTooButSeenOnlyAlongALineOfSight) {
  for (const char between : {'.', 'w'}) {
    auto game = Field{simple(1), {"D8: medium mortar"}, {"D1: rifle"}, {{"D5", between}}}.acting("D8");
    game.play(south, "mortar starshell at A1", {1});
    EXPECT_EQ(covered_by(game, south, "fire marker"), "D8");
    EXPECT_EQ(game.bytes(north).empty(), between == 'w');
  }
}

TEST(SimpleNight, StarshellComesFromAnyMortarOrInPlaceOfArtillerySmoke) {
  const Field field{simple(2), {"D6: light mortar"}, {}, {}, "barrages = 1\nnation = \"Germany\""};
  EXPECT_EQ(field.acting("D6").refusal(south, "mortar starshell at D1"), "");
  EXPECT_EQ(field.game().chances(south, "artillery starshell at D4"),
            field.game().chances(south, "artillery smoke at D4"));
  EXPECT_THAT(field.acting("D6").refusal(south, "flare D4"), HasSubstr("There is no order"));
}

TEST(SimpleNight, StarshellArrivesLikeSmokeLightsItsSquareAndGoesLikeSmoke) {
  auto game = Field{simple(1), {"D8: light mortar"}, {"D2: rifle"}}.acting("D8");
  EXPECT_EQ(game.chances(south, "mortar starshell at D2"), game.chances(south, "mortar smoke at D7"));
  EXPECT_THAT(game.refusal(south, "mortar starshell at D1"), HasSubstr("reaches 6 squares"));
  game.play(south, "mortar starshell at D2", {3});
  EXPECT_EQ(shown_in(game, south, "D2"), "rifle");
  game.play(south, "end");
  for (const int face : {3, 4}) {
    auto next = game;
    next.play(north, "end", {1, face});
    EXPECT_EQ(shown_in(next, south, "D2"), face == 3 ? "rifle" : "");
  }
}

TEST(SimpleNight, UnseenTroopsAreEngagedWithStarshellOnlyAndThenTheNextMortarSendsHE) {
  const Field field{simple(1), {"D8: 2 medium mortars"}, {"D2: 2 rifles"}, {}, "barrages = 1"};
  EXPECT_THAT(field.game().refusal(south, "artillery D2"), HasSubstr("only starshell"));
  auto game = field.acting("D8");
  EXPECT_THAT(game.refusal(south, "mortar D2"), HasSubstr("only starshell"));
  game.play(south, "mortar starshell at D2", {3});
  EXPECT_THAT(game.play(south, "mortar HE at D2", {5, 4, 4, 4, 4}), HasSubstr("1 hit, killing a rifle base"));
}

TEST(Day, SightHasNoLimitAndThereIsNoStarshellOrFireMarker) {
  auto game = Field{by_day, {"A8: MMG, medium mortar"}, {"H1: rifle"}}.acting("A8");
  EXPECT_THAT(game.refusal(south, "mortar starshell at H1"), HasSubstr("no starshell by day"));
  game.play(south, "shoot H1", dice(4, 1));
  EXPECT_EQ(covered_by(game, south, "fire marker"), "");
}

}  // namespace
}  // namespace starshell::company

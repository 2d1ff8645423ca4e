// Hidden troops, tunnels and searching; deployment; and the umpire's rulings.
#include "field.hpp"

namespace starshell::indochina_test {
namespace {

Field lurking(const std::string& more = "") {
  return {stand("rifles", 10, 50), stand("rifles", 50, 50, "hidden = true" + more), patch("wood", 40, 40, 60, 60)};
}

TEST(Hiding, AStandIsRevealedWhenItFiresAndAnAmbushAddsADie) {
  Field field = lurking();
  field.they_react = true;
  auto game = field.game();
  EXPECT_FALSE(game.piece(us, "A"));
  EXPECT_THAT(game.play(us, "move 1 to 20,50", {1, 1, 1, 5}), HasSubstr("+1 ambush"));
  EXPECT_EQ(game.place(us, "A"), (Point{500, 500}));
}

TEST(Hiding, AStandIsRevealedWhenAnEnemyEntersItsFeature) {
  auto game = lurking().game();
  game.play(us, "move 1 to 39,50");
  EXPECT_FALSE(game.piece(us, "A"));
  game.play(us, "move 1 to 45,42");
  EXPECT_TRUE(game.piece(us, "A"));
}

TEST(Hiding, AStandIsRevealedByMovingInSightOfARevealedEnemyOnly) {
  auto game = lurking().game();
  game.play(us, "watch 1 hold");
  game.play(us, "end");
  game.play(them, "move 51 to 52,50");
  EXPECT_TRUE(game.piece(us, "A"));

  Field field = lurking();
  field.ours = stand("rifles", 10, 50, "hidden = true");
  game = field.game();
  game.play(us, "end");
  game.play(them, "move 51 to 52,50");
  EXPECT_THAT(game.bytes(us), IsEmpty());
}

TEST(Hiding, ReconByFireRevealsOnASixAndAnEmptyFeatureReadsLikeAFailure) {
  auto found = lurking().game();
  auto missed = found;
  found.play(us, "recon wood with 1", {6});
  EXPECT_TRUE(found.piece(us, "A") && has_initiative(found, us));
  missed.play(us, "recon wood with 1", {5});
  EXPECT_TRUE(has_initiative(missed, them));
  Field field = lurking();
  field.theirs = "";
  auto empty = field.game();
  empty.play(us, "recon wood with 1", {6});
  EXPECT_EQ(empty.bytes(us), missed.bytes(us));
}

TEST(Hiding, AHiddenStandsFailureReadsLikeAPass) {
  auto failed =
      Field{stand("rifles", 10, 50, "hidden = true"), stand("rifles", 50, 50), patch("wood", 5, 45, 15, 55)}.game(
          {.umpire = true});
  failed.play(the_umpire, "set 1 pinned yes");
  auto passed = failed;
  failed.play(us, "rally 1", {1});
  passed.play(us, "end");
  EXPECT_TRUE(has_initiative(failed, them));
  EXPECT_EQ(failed.bytes(them), passed.bytes(them));
}

TEST(Hiding, ABarrageHarmsAHiddenStandUnseen) {
  Field field = lurking();
  field.ours += stand("observer", 10, 45);
  auto game = field.game();
  EXPECT_THAT(game.play(us, "barrage 50,50", {3, 3, 5, 5}), Not(HasSubstr("ifles")));
  EXPECT_TRUE(game.has_badge(them, "51", "suppressed"));
}

// Hut holds the mouth Trap, from which the tunnel runs through Gallery to Sump, under Shed.
Field village(const std::string& ours, const std::string& theirs = "") {
  return {.ours = ours,
          .theirs = theirs,
          .terrain = R"({ kind = "building", name = "Hut", points = [[20, 40], [35, 60]] },
                        { kind = "building", name = "Shed", points = [[60, 45], [70, 55]] },
                        { kind = "wood", name = "Copse", points = [[20, 10], [26, 16]] },
                        { kind = "wood", name = "Clump", points = [[40, 10], [49, 13]] },)",
          .their_works = R"(tunnels = [{ sections = [{ name = "Trap", at = [30, 50], mouth = true },
                              { name = "Gallery", at = [45, 50] }, { name = "Sump", at = [65, 50], mouth = true }] }])"};
}

TestGame found_mouth(const std::string& others = "", const std::string& theirs = "") {
  auto game = village(stand("engineers", 24, 50) + others, theirs).game();
  game.play(us, "search hut with 1", {5});
  return game;
}

TEST(Searching, SucceedsOnThreeForDogsAndFourFiveOrSixByQuality) {
  const auto chance = [](const std::string& searcher) {
    return village(searcher).game().chances(us, "search 1").at("any mouth is found");
  };
  EXPECT_EQ(chance(stand("dog team", 24, 50)), "2/3");
  EXPECT_EQ(chance(stand("rifles", 24, 50, R"(quality = "veteran")")), "1/2");
  EXPECT_EQ(chance(stand("rifles", 24, 50)), "1/3");
  EXPECT_EQ(chance(stand("rifles", 24, 50, R"(quality = "green")")), "1/6");
  // Copse holds four squads and Clump three. Hut is larger than either, but is a building.
  EXPECT_EQ(chance(stand("rifles", 23, 13)), "1/6");
  EXPECT_EQ(chance(stand("rifles", 44, 12)), "1/3");
}

TEST(Searching, AddsTwoWhereTheEnemyWasSeenToVanish) {
  auto game = village(stand("rifles", 10, 50, "fire_within = 1"), stand("rifles", 24, 44)).game();
  game.play(us, "end");
  game.play(them, "tunnel 51 down");
  EXPECT_THAT(game.told(us), HasSubstr("vanishes in Hut"));
  EXPECT_FALSE(game.piece(us, "A"));
  EXPECT_THAT(features(game, us, "tunnel mouth"), IsEmpty());
  game.play(them, "end", {1});
  game.play(us, "move 1 to hut");
  EXPECT_EQ(game.chances(us, "search 1").at("any mouth is found"), "2/3");
}

TEST(Searching, RevealsTheMouthsThereAndNoMore) {
  const auto game = found_mouth();
  ASSERT_EQ(features(game, us, "tunnel mouth").size(), 1U);
  EXPECT_EQ(features(game, us, "tunnel mouth").front().name(), "Trap");
  EXPECT_THAT(features(game, us, "tunnel"), IsEmpty());
}

TEST(Searching, EachSquadTriesOnceAnInitiativeAndOnceAFeatureAndFailureKeepsTheInitiative) {
  auto game = village(stand("rifles", 24, 50) + stand("rifles", 24, 55)).game();
  game.play(us, "search 1", {4});
  EXPECT_THAT(features(game, us, "tunnel mouth"), IsEmpty());
  game.play(us, "search with 2", {4});
  game.play(us, "move 2 to shed");
  EXPECT_THAT(game.refusal(us, "search 2"), HasSubstr("once in this initiative"));
  game.play(us, "end");
  game.play(them, "end", {1});
  EXPECT_THAT(game.refusal(us, "search 1"), HasSubstr("has searched Hut already"));
  EXPECT_THAT(game.refusal(us, "search 2"), IsEmpty());
}

TEST(Searching, DrawsReactiveFire) {
  Field field = village(stand("rifles", 24, 50), stand("rifles", 50, 70));
  field.they_react = true;
  EXPECT_THAT(field.game().play(us, "search 1", {5, 1}), HasSubstr("is pinned"));
}

TEST(Tunnels, EngineersGoToAMouthAndBlockItOnAnythingButOne) {
  auto game = found_mouth(stand("rifles", 24, 55), R"({ type = "rifles", in = "Trap" })");
  EXPECT_THAT(game.refusal(us, "block trap with 2"), HasSubstr("Only engineers"));
  auto failed = game;
  failed.play(us, "block trap with 1", {1});
  EXPECT_TRUE(has_initiative(failed, them));
  game.play(us, "block trap with 1", {2});
  EXPECT_EQ(game.place(us, "1"), (Point{300, 500}));
  game.play(us, "end");
  EXPECT_THAT(game.refusal(them, "tunnel 51 up"), HasSubstr("no open mouth"));
}

TEST(Tunnels, OneFrenchSquadOfACompanyMayEnterAndLearnsTheWayASectionAtATime) {
  auto game = found_mouth(stand("rifles", 24, 55));
  game.play(us, "tunnel 1 down");
  EXPECT_THAT(game.refusal(us, "tunnel 2 down"), HasSubstr("Only one French squad"));
  EXPECT_THAT(game.refusal(us, "tunnel 1 to sump"), HasSubstr("There is no such"));
  EXPECT_THAT(game.refusal(us, "shoot A with 1"), Not(IsEmpty()));
  for (const auto* order : {"tunnel 1 to gallery", "tunnel 1 to sump", "tunnel 1 up", "tunnel 1 down"})
    game.play(us, order);
  EXPECT_EQ(features(game, us, "tunnel mouth").size(), 2U);
}

TestGame at_the_gallery(const std::string& theirs) {
  auto game = village(stand("rifles", 24, 50, R"(quality = "veteran", bazooka = true)"), theirs).game();
  game.play(us, "search 1", {5});
  game.play(us, "tunnel 1 down");
  return game;
}

std::string section_of(const TestGame& game, Viewer side, std::string_view label) {
  return game.piece(side, label).value().stats(0).value();
}

TEST(Tunnels, TheFrenchFightAsGreenAndTheVietMinhAsVeteransOneSquadASide) {
  auto game =
      at_the_gallery(R"({ type = "rifles", in = "Gallery", quality = "green" }, { type = "rifles", in = "Gallery" })");
  EXPECT_EQ(game.chances(us, "tunnel 1 to gallery").at("won"), "3/16");
  const auto told = game.play(us, "tunnel 1 to gallery", {5, 3, 2, 4});
  EXPECT_THAT(told, HasSubstr("-1 green below ground"));
  EXPECT_THAT(told, HasSubstr("+1 veteran below ground = 5"));
  EXPECT_TRUE(!game.piece(us, "1") && has_initiative(game, them));
  EXPECT_FALSE(game.piece(us, "A"));
}

TEST(Tunnels, ALoserWhoseBareDieIsNotTwoLowerFallsBackWithoutHeavyWeapons) {
  for (const int face : {3, 4, 5}) {
    auto game = at_the_gallery(R"({ type = "rifles", in = "Gallery" })");
    game.play(us, "tunnel 1 to gallery", {face, 4});
    EXPECT_EQ(section_of(game, us, "1"), "Trap");
    EXPECT_FALSE(game.has_badge(us, "1", "bazooka"));
  }
}

TEST(Tunnels, TheirOwnersMayFallOnAnIntruderAndAreThenHiddenAgain) {
  auto game = at_the_gallery(R"({ type = "rifles", in = "Gallery" })");
  game.play(us, "end");
  game.play(them, "tunnel 51 to trap", {3, 1});
  EXPECT_FALSE(game.piece(us, "1") || game.piece(us, "A"));
  EXPECT_TRUE(has_initiative(game, them));
}

// The French can win without killing only against a suppressed enemy.
TEST(Tunnels, ThoseBackedUpBehindALoserFallBackToo) {
  auto game =
      village(stand("rifles", 24, 50),
              R"({ type = "HMG", in = "Trap" }, { type = "leader", in = "Trap" }, { type = "rifles", in = "Gallery" })")
          .game({.umpire = true});
  game.play(us, "search 1", {5});
  game.play(the_umpire, "set 51 suppressed yes");
  game.play(us, "tunnel 1 down", {4, 3});
  EXPECT_EQ(section_of(game, them, "51"), "Gallery");
  EXPECT_EQ(section_of(game, them, "52"), "Gallery");
  EXPECT_EQ(section_of(game, them, "53"), "Sump");
  EXPECT_EQ(game.piece(them, "51")->name(), "Rifles");
}

TEST(Deployment, IsUnseenAndKeptToTheZone) {
  auto game = Field{.ours = stand("rifles", 10, 50),
                    .theirs = R"({ type = "HMG" }, { type = "leader" })",
                    .terrain = patch("wood", 70, 40, 80, 50),
                    .their_works = "zone = [[60, 0], [95, 90]]"}
                  .game();
  EXPECT_THAT(game.refusal(them, "deploy 51 at 40,50"), HasSubstr("outside your zone"));
  EXPECT_THAT(game.refusal(them, "end"), HasSubstr("yet to deploy 51,52"));
  game.play(them, "deploy 51 at 65,20");
  game.play(them, "face 51 towards 65,60");
  EXPECT_THAT(game.bytes(us), IsEmpty());
  game.roll(them, "deploy auto");
  EXPECT_EQ(game.piece(us, "A")->facing(), 180U);
  EXPECT_EQ(game.place(us, "B"), (Point{750, 450}));
}

TEST(Rulings, ChangeStandsAndTheTable) {
  auto game = lurking().game({.umpire = true});
  game.play(the_umpire, "reveal 51");
  EXPECT_TRUE(game.piece(us, "A"));
  game.play(the_umpire, "terrain hill at 20,40 30,60");
  EXPECT_THAT(game.refusal(us, "shoot A with 1"), HasSubstr("cannot see"));
  game.play(the_umpire, "clear New hill 4");
  game.play(the_umpire, "clear wood");
  game.play(the_umpire, "conditions night");
  EXPECT_THAT(game.odds(us, "shoot A with 1").summary(), HasSubstr("(3, -1 night)"));
  game.play(the_umpire, "light 50,50");
  EXPECT_THAT(game.odds(us, "shoot A with 1").summary(), HasSubstr("3 dice"));
  game.play(the_umpire, "conceal 51");
  EXPECT_FALSE(game.piece(us, "A"));
  game.play(the_umpire, "add armoured car for us at 20,20");
  game.play(the_umpire, "place 3 at 25,25");
  EXPECT_EQ(game.place(us, "3"), (Point{250, 250}));
  game.play(the_umpire, "remove 3");
  EXPECT_FALSE(game.piece(us, "3"));
  EXPECT_THAT(game.refusal(the_umpire, "add elephant for us at 20,20"), HasSubstr("may be"));
}

TEST(Rulings, APhantomIsShownToOneSideAndGoesWhenItIsAttacked) {
  auto game = lurking().game({.umpire = true});
  game.play(the_umpire, "phantom for us at 30,30");
  EXPECT_THAT(game.bytes(them), IsEmpty());
  EXPECT_THAT(game.play(us, "shoot A with 1"), HasSubstr("nobody"));
  EXPECT_THAT(game.bytes(them), IsEmpty());
}

TEST(ScenarioFiles, MistakesSayWhatIsWrong) {
  const std::string squad = stand("rifles", 10, 50);
  EXPECT_THAT(mistakes_in(Field{stand("rifels", 10, 50), squad}.file()), HasSubstr("Did you mean \"rifles\""));
  EXPECT_THAT(mistakes_in(Field{R"({ type = "rifles" })", squad}.file()), HasSubstr("needs a \"zone\""));
  EXPECT_THAT(mistakes_in(Field{squad + R"({ type = "rifles", in = "Lorry" })", squad}.file()),
              HasSubstr("neither a vehicle"));
  EXPECT_THAT(mistakes_in(Field{stand("tank", 50, 50), squad, patch("jungle", 40, 40, 60, 60)}.file()),
              HasSubstr("cannot stand in Jungle"));
  EXPECT_THAT(mistakes_in(Field{squad, squad, patch("wood", 40, 40, 40, 60)}.file()), HasSubstr("opposite corners"));
  EXPECT_THAT(
      mistakes_in(Field{.ours = squad,
                        .their_works = R"(tunnels = [{ sections = [{ name = "Pit", at = [50, 50], mouth = true }] }])"}
                      .file()),
      HasSubstr("must lie in a feature"));
}

}  // namespace
}  // namespace starshell::indochina_test

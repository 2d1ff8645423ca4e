// The hidden defence: deploying it, what turns a marker over, and what the attacker is not told.
#include "field.hpp"

namespace starshell::battalion {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Symbol = wire::Piece;

std::string minimal(std::string_view top = "", std::string_view defence = "") {
  return fmt::format(
      "title = \"Test\"\nrules = \"battalion-attack\"\n{}\n[[sides]]\nid = \"british\"\n[[sides]]\nid = "
      "\"germans\"\n{}",
      top, defence);
}

std::map<int, int> symbols_of(const wire::View& view, Viewer side) {
  std::map<int, int> counts;
  for (const auto& piece : view.pieces()) {
    if (piece.side() == index(side)) ++counts[piece.symbol()];
  }
  return counts;
}

void expect_the_attacker_cannot_tell(const Battle& one, const Battle& other) {
  for (const Viewer viewer : {british, Viewer::spectator}) {
    EXPECT_EQ(one.update(viewer).DebugString(), other.update(viewer).DebugString());
    EXPECT_EQ(one.view(viewer).DebugString(), other.view(viewer).DebugString());
  }
}

TEST(Deployment, TheUsualForcesAreThirteenPlatoonsAgainstSixAndSixFalseMarkers) {
  using Counts = std::map<int, int>;
  Battle battle(minimal());
  EXPECT_EQ(symbols_of(battle.view(germans), british), (Counts{{Symbol::FIGURE, 12}, {Symbol::GUN, 1}}));
  EXPECT_EQ(symbols_of(battle.view(germans), germans), (Counts{{Symbol::REAL_MARKER, 6}, {Symbol::FALSE_MARKER, 6}}));
  EXPECT_EQ(symbols_of(battle.view(british), germans), Counts{});
  battle.roll(germans, "deploy auto");
  const auto view = battle.view(british);
  EXPECT_EQ(symbols_of(view, germans), (Counts{{Symbol::MARKER, 12}}));
  for (const auto& piece : view.pieces()) EXPECT_LT(piece.at().y(), 4);
  EXPECT_THAT(view.status().awaited(), testing::ElementsAre(0));
}

TEST(Deployment, InTheOpenThereAreNoMarkersAndNoSecrets) {
  Battle battle(minimal("conditions = { concealment = \"open\" }"));
  battle.roll(germans, "deploy auto");
  EXPECT_EQ(battle.told(british), battle.told(Viewer::spectator));
  EXPECT_THAT(battle.told(british), HasSubstr("barrage: d6"));
  EXPECT_EQ(symbols_of(battle.view(british), germans), (std::map<int, int>{{Symbol::FIGURE, 6}}));
  EXPECT_NE(battle.stat(british, germans, "losses"), "");
}

TEST(Deployment, PiecesArePlacedInTheFarFourRowsUnseenAndMayChangePlaces) {
  Battle battle({.attackers = {"1"}, .defenders = {"1"}, .false_markers = "1"});
  EXPECT_EQ(battle.refusal(germans, "deploy 71 at A5"), "You deploy in rows 1 to 4.");
  EXPECT_THAT(battle.refusal(germans, "end"), StartsWith("Deploy first"));
  battle.play(germans, "deploy 71, 72 at A4, B1");
  battle.play(germans, "deploy 71 at B1");
  EXPECT_EQ(battle.bytes(british) + battle.bytes(Viewer::spectator), "");
  battle.play(germans, "end");
  EXPECT_EQ(battle.in(british, "A4")->label(), "72");
  EXPECT_EQ(battle.in(british, "B1")->label(), "71");
}

TEST(Deployment, ADicedMapHasARidgeOnTwoToFourAFarmOnElevenAndAWoodOnTwelve) {
  constexpr int games = 150;
  std::map<std::string, int> hexes;
  for (std::uint64_t seed = 1; seed <= games; ++seed) {
    const auto view = Battle(minimal(), {}, seed).view(british);
    for (const auto& feature : view.features()) hexes[feature.kind()] += feature.points_size();
  }
  // Of 7,200 hexes, 6, 2 and 1 in 36, to within four standard deviations.
  EXPECT_NEAR(hexes["ridge"], 1200, 127);
  EXPECT_NEAR(hexes["farm"], 400, 78);
  EXPECT_NEAR(hexes["wood"], 200, 56);
}

TEST(Barrage, EachMarkerHasADieAndOnlyTheDefenderLearnsWhatItDid) {
  Battle light({.attackers = {"1"}, .defenders = {"1"}, .false_markers = "1", .conditions = "barrage = 2"});
  light.play(germans, "deploy all at A1 B1");
  Battle heavy = light;
  light.play(germans, "end", {3, 3});
  heavy.play(germans, "end", {2, 2});
  expect_the_attacker_cannot_tell(light, heavy);
  EXPECT_EQ(light.stat(germans, germans, "losses"), "0 of 7");
  EXPECT_EQ(heavy.stat(germans, germans, "losses"), "1 of 7");
  for (const char* hex : {"A1", "B1"}) {
    const auto piece = heavy.in(germans, hex).value();
    EXPECT_EQ(heavy.has_badge(germans, piece.label(), "spent"), piece.symbol() == Symbol::REAL_MARKER);
  }
}

TEST(Markers, OneThatFiresIsTurnedOverAndAFalseOneCannotFire) {
  Battle battle({.attackers = {"C3"}, .defenders = {"C1"}, .false_markers = "D1"});
  battle.play(british, "end");
  EXPECT_THAT(battle.refusal(germans, "fire D1 at 11"), HasSubstr("hides no men"));
  battle.play(germans, "fire C1 at 11", {1});
  EXPECT_THAT(battle.told(british), HasSubstr("in C1 opens fire: it is a platoon of No. 1 Company."));
  EXPECT_EQ(battle.in(british, "C1")->symbol(), Symbol::FIGURE);
}

TEST(Markers, OneThatMovesFromOrIntoSightIsTurnedOverAndOneOutOfSightIsNot) {
  // From A1, the wood in C1 hides D1, E1 and F1 but not the second row's C2.
  Battle battle({.attackers = {"A1"}, .defenders = {"E1 C2"}, .false_markers = "D1", .woods = "C1"});
  battle.play(british, "end");
  battle.play(germans, "move E1 to F1");
  EXPECT_EQ(battle.in(british, "F1")->symbol(), Symbol::MARKER);

  Battle unseen = battle;
  unseen.play(germans, "move D1 to E1");
  EXPECT_EQ(unseen.in(british, "E1")->symbol(), Symbol::MARKER);
  unseen.play(germans, "move C2 to D1");
  EXPECT_EQ(unseen.in(british, "D1")->symbol(), Symbol::FIGURE);

  EXPECT_EQ(battle.odds(germans, "move D1 to C1").dangers(0).substr(16), "would move in sight, and be turned over.");
  battle.play(germans, "move D1 to C1");
  EXPECT_THAT(battle.told(british), HasSubstr("is seen to move: nobody is there."));
  EXPECT_FALSE(battle.in(germans, "C1"));
}

TEST(Markers, APlatoonThatComesNextToThemTurnsThemOver) {
  Battle battle({.attackers = {"C3"}, .defenders = {"C1 E1"}, .false_markers = "D1"});
  battle.play(british, "move 11 to C2");
  EXPECT_EQ(battle.in(british, "C1")->symbol(), Symbol::FIGURE);
  EXPECT_FALSE(battle.in(british, "D1"));
  EXPECT_EQ(battle.in(british, "E1")->symbol(), Symbol::MARKER);
}

TEST(Markers, AFalseOneFillsAHexButDoesNotObserve) {
  Battle battle({.attackers = {"A1"}, .defenders = {"D1"}, .false_markers = "C2", .woods = "C1"});
  battle.play(british, "end");
  EXPECT_THAT(battle.refusal(germans, "move D1 to C2"), HasSubstr("is held by false marker"));
  EXPECT_THAT(battle.refusal(germans, "mortar 11"), StartsWith("The mortar needs a fresh platoon"));
}

TEST(Secrets, AHitLooksTheSameOnAFalseMarkerAPlatoonAndAPlatoonThatItDestroys) {
  Battle empty({.attackers = {"C3"}, .defenders = {"H1"}, .false_markers = "C1"});
  Battle manned({.attackers = {"C3"}, .defenders = {"C1"}, .false_markers = "H1"});
  Battle broken({.attackers = {"C3"}, .defenders = {"C1"}, .false_markers = "H1", .german_losses = 6});
  for (Battle* battle : {&empty, &manned, &broken}) {
    EXPECT_EQ(battle->chances(british, "fire 11 at C1")["hit"], "2/3");
    EXPECT_THAT(battle->play(british, "fire 11 at C1", {5}), HasSubstr("d6 rolled 5"));
    expect_the_attacker_cannot_tell(empty, *battle);
  }
  EXPECT_EQ(empty.stat(germans, germans, "losses"), "0 of 7");
  EXPECT_EQ(manned.stat(germans, germans, "losses"), "1 of 7");
  EXPECT_EQ(broken.stat(germans, germans, "lost"), "1 of 1");
  EXPECT_EQ(broken.in(germans, "C1")->symbol(), Symbol::FALSE_MARKER);

  // With every platoon gone or spent, the turn still comes to the defender and waits for his word.
  for (Battle* battle : {&empty, &manned, &broken}) {
    battle->play(british, "end");
    expect_the_attacker_cannot_tell(empty, *battle);
    EXPECT_EQ(battle->in(germans, "C1")->ready(), battle == &empty);
  }
}

TEST(Secrets, TheDefendersMortarDoesNotSayHowWellItsObserverSaw) {
  // C1 sees C3 along the edge of the wood; A3 sees it clearly.
  Battle clear({.attackers = {"C3"}, .defenders = {"A3"}, .false_markers = "C1", .woods = "C2"});
  Battle obscured({.attackers = {"C3"}, .defenders = {"C1"}, .false_markers = "A3", .woods = "C2"});
  for (Battle* battle : {&clear, &obscured}) {
    battle->play(british, "end");
    battle->play(germans, "mortar 11", {4});
  }
  EXPECT_THAT(obscured.told(germans), HasSubstr("-1 partly obscured"));
  EXPECT_THAT(clear.told(germans), Not(HasSubstr("obscured")));
  expect_the_attacker_cannot_tell(clear, obscured);
}

TEST(Secrets, AMarkerThatTheUmpireHasRemovedIsNotTurnedOverWhereItLay) {
  Battle battle({.attackers = {"C3"}, .defenders = {"C1 H1"}}, {.umpire = true});
  battle.play(the_umpire, "remove germans " + battle.in(germans, "C1")->label());
  EXPECT_THAT(battle.play(british, "move 11 to C2"), Not(HasSubstr("turned over")));
}

TEST(Secrets, TheEndShowsEverything) {
  Battle battle({.attackers = {"C3"}, .defenders = {"C1"}, .false_markers = "H1", .german_losses = 4});
  battle.play(british, "resign");
  EXPECT_EQ(battle.in(british, "H1")->symbol(), Symbol::FALSE_MARKER);
  EXPECT_EQ(battle.stat(british, germans, "losses"), "4 of 7");
}

TEST(ScenarioFile, EachMistakeIsReportedOnItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {minimal("map = [\"..\",\n\".x\"]"),
       R"(test.toml:4: Sign 2 of this row is not "." (open), "r" (ridge), "w" (wood) or "f" (farm).)"},
      {minimal("map = [\"..\",\n\"...\"]"), "test.toml:4: This row has 3 signs, and the first has 2."},
      {minimal("map = []"), "test.toml:3: The map has no rows."},
      {minimal("map = [\"....\"]"), "test.toml:3: A map needs at least two rows."},
      {minimal("conditions = { barrage = 7 }"), "test.toml:3: \"barrage\" must be from 0 to 6."},
      {minimal("conditions = { columns = 2 }"),
       "test.toml:6: This side has 12 pieces to deploy and only 8 hexes. Raise deployment_rows or widen the map."},
      {minimal("", "false_markers = \"A1 J9\""), "test.toml:8: J9 is off the map, which runs from A1 to H6."},
      {minimal("", "companies = [{ platoons = \"A1\" }]\nfalse_markers = [\"A1\"]"),
       "test.toml:9: A1 is taken: a hex holds one piece."},
      {minimal("", "companies = [{ platoons = \"A1-H1\" }]"),
       "test.toml:8: \"platoons\" may name 1 to 6 hexes; this names 8."},
      {minimal("", "companies = []"), "test.toml:8: A side needs a company."},
      {minimal("", "losses = 7"), "test.toml:8: \"losses\" must be from 0 to 6."},
  };
  for (const auto& [file, mistake] : cases) EXPECT_EQ(mistakes_in(file), mistake);
  EXPECT_THAT(mistakes_in(minimal("", "[[sides]]\nid = \"third\"")), HasSubstr("2 at most"));
}

}  // namespace
}  // namespace starshell::battalion

// Blind games, games of three sides, and twin games that differ only in a secret.
#include "skirmish.hpp"

namespace starshell {
namespace {

using testing::SizeIs;

TestGame blind(std::vector<Marker> markers, std::string ground = "", std::string night = "half-moon") {
  return start({.markers = std::move(markers),
                .ground = std::move(ground),
                .night = std::move(night),
                .blind = true,
                .carcass = 1});
}

TEST(Blind, AnEnemyIsShownWithinTheGlimpseRangeOfARealFigure) {
  for (const auto& [night, range] :
       {std::pair{"full-moon", 60}, {"light-fog", 60}, {"half-moon", 40}, {"thick-fog", 40}, {"no-moon", 20}}) {
    EXPECT_THAT(labels_of(blind({man(1, 20, 50), man(11, 20 + range, 50)}, "", night), red, blue), ElementsAre("A"));
    EXPECT_THAT(labels_of(blind({man(1, 20, 50), man(11, 20.1 + range, 50)}, "", night), red, blue), IsEmpty());
  }
  EXPECT_THAT(labels_of(blind({man(1, 20, 50), man(11, 40, 50)}, line_at("wall", 30)), red, blue), IsEmpty());
  const auto game = blind({man(1, 0, 0), dummy(2, 100, 50), man(11, 120, 50)});
  EXPECT_THAT(labels_of(game, red, blue), IsEmpty());
  EXPECT_EQ(game.piece(blue, "A")->symbol(), wire::Piece::MARKER);
}

TEST(Blind, ALitEnemyIsShownAtAnyRangeUnderALetter) {
  const auto game = blind({man(1, 20, 50), man(11, 180, 50)}, light("campfire", 180, 50));
  EXPECT_EQ(game.piece(red, "Man11")->label(), "A");
  EXPECT_THAT(labels_of(game, blue, red), IsEmpty());
}

TEST(Blind, AShooterIsShownThisTurnAndTheNextAndThenLeavesAMark) {
  auto game = blind({man(1, 20, 50, "weapon = \"rifle\""), man(11, 75, 50)}, light("campfire", 75, 50));
  game.play(red, "shoot A with 1", {100});
  EXPECT_EQ(game.piece(blue, "A")->name(), "Man1");
  next_turn(game);
  pass(game);
  EXPECT_TRUE(game.piece(blue, "A"));
  pass(game);
  EXPECT_FALSE(game.piece(blue, "A"));
  EXPECT_EQ(marks_of(game, blue).at(0).name(), "Man1");
}

TEST(Blind, AnEvadingMarkerIsNotShown) {
  const auto game = blind({man(1, 20, 50), man(11, 40, 50)}, line_at("hedge", 18));
  EXPECT_THAT(labels_of(after(game, "hide 1", {8}), blue, red), IsEmpty());
  const auto sneaked = after(game, "sneak 1 to 25,50", {6});
  EXPECT_EQ(from_wire(marks_of(sneaked, blue).at(0).at()), cm(20, 50));
  EXPECT_THAT(sneaked.told(blue), Not(HasSubstr("25")));
}

TEST(Blind, OnlyTheStretchesOfAMoveThatCouldBeSeenAreShown) {
  // The wall hides x = 26 to 30 from Blue's man, who stands twice as far off.
  const auto game =
      after(blind({man(1, 0, 100), dummy(2, 20, 50), man(11, 28, 30)}, terrain("wall", "[27, 40], [29, 40]")),
            "move 2 to 36,50");
  std::vector<Point> ends;
  const auto update = game.update(blue);
  for (const auto& report : update.reports()) {
    for (const auto& point : report.track().points()) ends.push_back(from_wire(point));
  }
  EXPECT_THAT(ends, ElementsAre(cm(20, 50), cm(25.5, 50), cm(30.5, 50), cm(36, 50)));
  EXPECT_THAT(labels_of(game, blue, red), ElementsAre("B"));
  const auto mark = marks_of(game, blue).at(0);
  EXPECT_EQ(mark.label(), "A");
  EXPECT_EQ(mark.last_seen(), 1);
  EXPECT_EQ(from_wire(mark.at()), cm(25.5, 50));
  EXPECT_THAT(game.told(red), Not(HasSubstr("glimpse")));
}

TEST(Blind, AMoveThatNobodySeesSendsNothing) {
  const auto game = after(blind({man(1, 20, 50), man(11, 150, 50)}), "move 1 by 10,0");
  EXPECT_EQ(game.bytes(blue), "");
  EXPECT_EQ(game.bytes(spectator), "");
}

TEST(Blind, AMarkCannotBeATargetAndLastsThreeMoreTurns) {
  auto game = after(blind({man(1, 20, 50), man(11, 59, 50)}), "move 1 by -5,0");
  next_turn(game);
  EXPECT_EQ(game.refusal(red, "spot A with 1"), game.refusal(red, "spot Z with 1"));
  EXPECT_EQ(game.refusal(red, "move 1 toward A"), "");
  next_turn(game);
  next_turn(game);
  EXPECT_THAT(marks_of(game, red), SizeIs(1));
  next_turn(game);
  EXPECT_THAT(marks_of(game, red), IsEmpty());
}

TEST(Blind, LettersGoInOrderOfSightingAndTrueNumbersMeanNothing) {
  const auto game =
      after(blind({man(1, 20, 50), man(11, 70, 50), dummy(12, 65, 50), man(13, 190, 50)}), "move 1 by 16,0");
  EXPECT_EQ(game.place(red, "A"), cm(65, 50));
  EXPECT_EQ(game.place(red, "B"), cm(70, 50));
  auto later = game;
  next_turn(later);
  EXPECT_EQ(later.refusal(red, "spot b with 1"), "");
  EXPECT_NE(later.refusal(red, "spot 11 with 1"), "");
  EXPECT_EQ(later.refusal(red, "spot 11 with 1"), later.refusal(red, "spot 19 with 1"));
}

TEST(Blind, OneSpottedOutOfSightIsToldToOwnerAndSpotterAndLeavesAMark) {
  const auto game = after(blind({man(1, 20, 50), man(11, 150, 50), man(21, 20, 100)}, line_at("wall", 100)),
                          "carcass at 150,50", {8});
  EXPECT_THAT(game.told(red), HasSubstr("Man11"));
  EXPECT_THAT(game.told(blue), HasSubstr("Man11 (11) is spotted"));
  EXPECT_THAT(labels_of(game, red, blue), IsEmpty());
  EXPECT_EQ(marks_of(game, red).at(0).name(), "Man11");
  EXPECT_EQ(game.told(green), "A carcass lands at 150,50 and burns.\n");
  EXPECT_EQ(game.told(spectator), game.told(green));
}

TEST(Blind, AnEnemyThatIsNotShownCausesNoRefusalAndMeetingHimStopsTheMove) {
  auto game =
      after(blind({man(1, 20, 50), man(11, 26, 55)}, terrain("wall", "[23, 52], [23, 100]")), "carcass at 33,55", {8});
  ASSERT_TRUE(spotted(game, 11));
  ASSERT_THAT(labels_of(game, red, blue), IsEmpty());
  game.play(red, "move 1 to 26,55 via 26,50");
  EXPECT_TRUE(game.piece(red, "Man11"));
  EXPECT_LT(where(game, 1).x, 260);
}

TEST(Blind, AFigureThatIsSeenAgainIsRecognisedUnderANewLetterAndItsMarkGoes) {
  auto game = blind({man(1, 20, 50), man(11, 59, 50)});
  game.play(red, "spot A with 1", {10});
  next_turn(game);
  game.play(red, "move 1 by -5,0");
  EXPECT_EQ(marks_of(game, red).at(0).name(), "Man11");
  next_turn(game);
  game.play(red, "move 1 by 10,0");
  EXPECT_EQ(game.piece(red, "Man11")->label(), "B");
  EXPECT_THAT(marks_of(game, red), IsEmpty());
  EXPECT_EQ(where(game, 1), cm(19, 50));
}

TEST(Blind, ASpotChainReachesMarkersThatAreNotShown) {
  const auto game = after(blind({man(1, 20, 50), man(11, 59, 50), man(12, 65, 50)}), "spot A with 1", {10});
  EXPECT_TRUE(spotted(game, 12));
  EXPECT_THAT(labels_of(game, red, blue), ElementsAre("A"));
  EXPECT_EQ(marks_of(game, red).at(0).name(), "Man12");
}

TEST(Blind, SpectatorsSeeNoPiecesUntilTheEnd) {
  auto game = after(blind({man(1, 20, 50), man(11, 28, 50)}), "shoot A with 1", {1, 1});
  EXPECT_EQ(game.bytes(spectator), "");
  EXPECT_THAT(game.view(spectator).pieces(), IsEmpty());
  game.play(red, "resign");
  EXPECT_EQ(game.piece(spectator, "11")->name(), "Man11");
}

TEST(Blind, AnOnlookerSeesWhatComesOfAShotButNotItsDice) {
  const auto game = after(blind({man(1, 20, 50), man(11, 28, 50), man(21, 50, 50)}), "shoot A with 1", {1, 1});
  EXPECT_THAT(game.told(green), HasSubstr("lightly wounded"));
  EXPECT_THAT(game.told(green), Not(HasSubstr("d100")));
  EXPECT_THAT(game.told(blue), HasSubstr("d100"));
}

TEST(ThreeSides, PlayInTheOrderListedAndEachIsEnemyToBothOthers) {
  auto game = start({{man(1, 20, 50), man(11, 100, 50), man(21, 108, 50), dummy(22, 190, 50)}});
  EXPECT_TRUE(game.piece(red, "Man11"));
  EXPECT_TRUE(game.piece(red, "Man21"));
  for (const auto side : {red, blue, green, red}) game.play(side, "end");
  EXPECT_EQ(game.view(red).status().turn(), 2);
}

TEST(ThreeSides, ABeatenSideLeavesTheTableAndTheOthersPlayOn) {
  auto game = after(start({{man(1, 20, 50), man(11, 28, 50), dummy(12, 100, 0), man(21, 190, 50)}}), "shoot 11 with 1",
                    {1, 10});
  EXPECT_THAT(labels_of(game, green, blue), IsEmpty());
  EXPECT_THAT(game.refusal(blue, "draw"), HasSubstr("out of the game"));
  game.play(red, "end");
  game.play(green, "resign");
  EXPECT_THAT(game.view(blue).status().result().winners(), ElementsAre(0));
}

TEST(ThreeSides, OneThatIsBeatenOrResignsInItsOwnTurnHandsItOn) {
  const auto game = start({{man(1, 20, 50), man(11, 22, 50), man(21, 190, 50)}});
  for (const auto& gone : {after(game, "resign"), after(game, "fight 11 with 1", {1, 10, 10})}) {
    EXPECT_THAT(gone.view(green).status().awaited(), ElementsAre(1));
  }
}

TEST(ThreeSides, ADrawNeedsAllThree) {
  auto game = after(start({{man(1, 20, 50), man(11, 100, 50), man(21, 190, 50)}}), "draw");
  game.play(blue, "draw");
  EXPECT_EQ(game.view(red).status().phase(), "play");
  game.play(green, "draw");
  EXPECT_EQ(game.view(red).status().phase(), "over");
}

// Two games that Red and the spectators must not be able to tell apart.
class Twins {
 public:
  Twins(const Skirmish& one, const Skirmish& other) : one_(start(one)), other_(start(other)) { compare("the start"); }

  void both(Viewer side, std::string_view order) {
    one_.roll(side, order);
    other_.roll(side, order);
    compare(order);
  }

  TestGame& one() { return one_; }
  TestGame& other() { return other_; }

 private:
  void compare(std::string_view when) const {
    for (const auto viewer : {red, spectator}) {
      EXPECT_EQ(one_.bytes(viewer), other_.bytes(viewer)) << when;
      EXPECT_EQ(one_.view(viewer).SerializeAsString(), other_.view(viewer).SerializeAsString()) << when;
    }
  }

  TestGame one_;
  TestGame other_;
};

TEST(TwinWorlds, SwappingWhatTwoUnspottedMarkersHideChangesNoByteUntilOneIsSpotted) {
  const auto ground = line_at("hedge", 101) + line_at("door", 95, "name = \"Gate\"");
  Twins twins({{man(1, 20, 50), man(2, 20, 60), man(11, 100, 50, "evade = 3"), dummy(12, 100, 60)}, ground},
              {{man(1, 20, 50), man(2, 20, 60), dummy(11, 100, 50), man(12, 100, 60, "name = \"Owl\"")}, ground});
  twins.both(red, "move all by 16,0");
  twins.both(red, "end");
  for (const auto* order : {"hide 11", "sneak 12 to 96,60", "end"}) twins.both(blue, order);
  twins.both(red, "sneak all by 8,0");
  twins.both(red, "end");
  for (const auto* order : {"open Gate with 12", "move 11 by -8,0", "end"}) twins.both(blue, order);
  twins.both(red, "end");
  twins.both(blue, "move 11 by -16,0");
  twins.both(blue, "end");
  twins.one().play(red, "spot 11 with 1", {10});
  twins.other().play(red, "spot 11 with 1", {10});
  EXPECT_NE(twins.one().bytes(red), twins.other().bytes(red));
}

TEST(TwinWorlds, PrivateOrdersAndRollsShiftNeitherTheEnemysSequenceNorHisDice) {
  const Skirmish skirmish{{man(1, 20, 50), man(11, 150, 50), man(12, 150, 60)}, line_at("hedge", 151)};
  Twins twins(skirmish, skirmish);
  twins.both(red, "end");
  twins.one().roll(blue, "hide 11");
  twins.one().roll(blue, "spot 1 with 12");
  twins.both(blue, "end");
  twins.both(red, "sneak 1 by 5,0");
}

TEST(TwinWorlds, InABlindGameTheNumberAndPlacesOfUnseenPiecesChangeNoByte) {
  Twins twins({.markers = {man(1, 20, 50), man(11, 70, 50)}, .blind = true},
              {.markers = {man(1, 20, 50), man(11, 190, 0), dummy(12, 150, 90), dummy(17, 70, 50)}, .blind = true});
  twins.both(red, "move 1 by 16,0");
  EXPECT_THAT(labels_of(twins.one(), red, blue), ElementsAre("A"));
  twins.both(red, "end");
  twins.both(blue, "move all by 9,0");
  EXPECT_THAT(marks_of(twins.one(), red), SizeIs(1));
  twins.both(blue, "end");
}

}  // namespace
}  // namespace starshell

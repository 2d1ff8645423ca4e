#include "small_night.hpp"

namespace starshell {
namespace {

using testing::ElementsAre;

TEST(NextRoll, ReplacesTheFaceAndShowsTheNaturalOneWithTheReason) {
  auto game = small_night();
  game.play(the_umpire, "next roll 8 because the moon comes out");
  EXPECT_THAT(game.bytes(red) + game.bytes(blue), IsEmpty());
  EXPECT_THAT(game.play(red, "spot 21 with 1", {2}),
              HasSubstr("overruled by the umpire from a natural 2, because the moon comes out"));
  const auto roll = game.update(red).reports(0).rolls(0);
  EXPECT_THAT(roll.faces(), ElementsAre(8));
  EXPECT_THAT(roll.natural(), ElementsAre(2));
  EXPECT_TRUE(game.piece(red, "Xan"));
  EXPECT_THAT(game.told(blue), Not(HasSubstr("umpire")));
  EXPECT_THAT(game.told(the_umpire), HasSubstr("#1 spot: d10 rolled 8"));
  EXPECT_THAT(game.told(the_umpire), HasSubstr("(seen by Red)"));
}

TEST(NextRoll, SeveralFacesGoToSuccessiveDiceAndThenRunOut) {
  auto game = small_night();
  game.play(the_umpire, "next roll 1, 2");
  EXPECT_THAT(game.play(red, "sneak 1 to 12,40", {9}), HasSubstr("rolled 1"));
  EXPECT_THAT(game.play(red, "sneak 2 to 12,45", {9}), HasSubstr("rolled 2"));
  EXPECT_THAT(game.play(red, "sneak 3 to 12,50", {9}), Not(HasSubstr("overruled")));
}

TEST(NextRoll, WaitsForItsPurposeAndItsSide) {
  auto game = small_night();
  game.play(the_umpire, "next blue spot roll 10");
  EXPECT_THAT(game.play(red, "spot 21 with 1", {1}), Not(HasSubstr("overruled")));
  game.play(red, "end");
  EXPECT_THAT(game.play(blue, "sneak 22 to 112,10", {1}), Not(HasSubstr("overruled")));
  EXPECT_THAT(game.play(blue, "spot 1 with 21", {1}), HasSubstr("rolled 10"));
}

TEST(NextRoll, AFaceThatTheDieLacksWaitsForOneThatHasIt) {
  auto game = small_night();
  game.play(the_umpire, "next roll 55");
  EXPECT_THAT(game.play(red, "spot 21 with 1", {9}), Not(HasSubstr("overruled")));
  EXPECT_THAT(game.play(red, "shoot 21 with 2", {1}), HasSubstr("d100 rolled 55"));
  EXPECT_THAT(game.refusal(the_umpire, "next roll 0"), HasSubstr("face 0"));
  EXPECT_THAT(game.refusal(the_umpire, "next roll 101"), HasSubstr("face 101"));
}

TEST(NextRoll, CanBeListedAndCancelled) {
  auto game = small_night();
  game.play(the_umpire, "next spot roll 8");
  game.play(the_umpire, "next roll 3");
  EXPECT_THAT(game.play(the_umpire, "rulings"), HasSubstr("Ruling 1: the next spot die will show 8."));
  EXPECT_THAT(game.play(the_umpire, "cancel 1"), Not(HasSubstr("Ruling 1")));
  EXPECT_THAT(game.play(red, "spot 21 with 1", {9}), HasSubstr("rolled 3"));
  EXPECT_THAT(game.refusal(the_umpire, "next spto roll 3"), HasSubstr("Did you mean \"spot\""));
}

TEST(Hold, StopsTheOrderAndTheEnemySeesNothing) {
  auto game = small_night();
  game.play(the_umpire, "hold spot");
  const auto before = game.view(blue).SerializeAsString();
  EXPECT_EQ(game.play(red, "spot 21 with 1", {9}), "Your order \"spot 21 with 1\" is with the umpire.\n");
  EXPECT_THAT(game.told(the_umpire), HasSubstr("d10 rolled 9"));
  EXPECT_THAT(game.bytes(blue) + game.bytes(Viewer::spectator), IsEmpty());
  EXPECT_EQ(game.view(blue).SerializeAsString(), before);
  EXPECT_TRUE(game.view(red).status().held());
  EXPECT_FALSE(game.match().advise(red, 1));
  EXPECT_THAT(game.refusal(red, "end"), HasSubstr("still with the umpire"));

  game.play(the_umpire, "accept");
  EXPECT_THAT(game.told(red), HasSubstr("rolled 9"));
  EXPECT_THAT(game.told(red), Not(HasSubstr("overruled")));
  EXPECT_TRUE(game.piece(red, "Xan"));
  EXPECT_FALSE(game.update(red).status().held());
}

TEST(Hold, ARerolledOrSetRollKeepsItsFirstNaturalFace) {
  auto game = small_night();
  game.play(the_umpire, "hold all");
  game.play(red, "spot 21 with 1", {9});
  auto other = game;
  game.play(the_umpire, "reroll because it was cocked", {4});
  EXPECT_THAT(game.told(red), HasSubstr("rolled 4"));
  EXPECT_THAT(game.told(red), HasSubstr("natural 9, because it was cocked"));
  EXPECT_EQ(other.refusal(the_umpire, "set roll to 11"), "A d10 has no face 11.");
  EXPECT_THAT(other.refusal(the_umpire, "set roll to 1 2"), HasSubstr("takes 1 face"));
  other.play(the_umpire, "set roll to 1");
  EXPECT_THAT(other.told(red), HasSubstr("sees nothing"));
}

TEST(Hold, EachRollOfAnOrderIsHeldInTurnAndTheEarlierOnesAreKept) {
  auto game = small_night();
  game.play(red, "spot 21 with 1", {10});
  game.play(the_umpire, "hold all");
  game.play(red, "shoot 21 with 2", {3});
  game.play(the_umpire, "accept", {2});
  EXPECT_THAT(game.bytes(red) + game.bytes(blue), IsEmpty());
  game.play(the_umpire, "set roll 9");
  EXPECT_THAT(game.told(blue), HasSubstr("d100 rolled 3"));
  EXPECT_THAT(game.told(blue), HasSubstr("natural 2"));
  EXPECT_FALSE(game.piece(blue, "Xan"));
}

TEST(Hold, OrdersCanBeMadeToWaitForApproval) {
  auto game = small_night();
  game.play(the_umpire, "hold orders");
  EXPECT_THAT(game.refusal(red, "move 1 to 90,40"), HasSubstr("can march 16 cm"));
  game.play(red, "move 1 to 20,40");
  game.play(the_umpire, "reject because he is asleep");
  EXPECT_THAT(game.told(red), HasSubstr("because he is asleep"));
  EXPECT_THAT(game.bytes(blue), IsEmpty());
  game.play(red, "move 1 to 15,40");
  game.play(the_umpire, "accept");
  EXPECT_EQ(game.place(blue, "1"), (Point{150, 400}));
  game.play(the_umpire, "release");
  EXPECT_THAT(game.play(red, "move 2 to 15,45"), HasSubstr("moves to"));
}

TEST(Hold, AnOrderThatARulingHasMadeIllegalIsDroppedWithTheReason) {
  auto game = small_night();
  game.play(the_umpire, "hold spot");
  game.play(red, "spot 21 with 1", {9});
  game.play(the_umpire, "place 21 at 110,5");
  game.play(the_umpire, "accept");
  EXPECT_THAT(game.told(red), HasSubstr("is not played: Ash (1) has no line of sight"));
  EXPECT_TRUE(game.piece(red, "1")->ready());
}

TEST(Hold, ASideIsToldWhenTheEndOfPlayDropsItsOrder) {
  auto game = small_night();
  game.play(the_umpire, "hold orders");
  game.play(red, "end");
  game.play(the_umpire, "declare draw");
  EXPECT_THAT(game.told(red), HasSubstr("The held order \"end\" is dropped."));
  EXPECT_THAT(game.told(blue), Not(HasSubstr("held")));
}

TEST(Amend, KeepsEarlierFacesRollsLaterOnesAfreshAndUndoesLaterOrders) {
  auto game = small_night();
  game.play(red, "spot 21 with 1", {10});   // roll 1
  game.play(red, "shoot 21 with 2", {90});  // roll 2
  game.play(red, "move 3 to 20,50");
  game.play(the_umpire, "amend 2 to 1 because it was a sitter", {5});
  EXPECT_THAT(game.told(blue), HasSubstr("Everything is undone from: Marker 2 is spotted"));
  EXPECT_THAT(game.told(blue), HasSubstr("natural 90, because it was a sitter"));
  EXPECT_TRUE(game.has_badge(blue, "Xan", "heavy wound"));
  EXPECT_EQ(game.place(blue, "3"), (Point{100, 500}));

  // The shot is now roll 3 and the wound roll 4. Amending the wound keeps the shot.
  EXPECT_THAT(game.refusal(the_umpire, "amend 2 to 5"), HasSubstr("still stands"));
  game.play(the_umpire, "amend #4 to 1");
  EXPECT_THAT(game.told(red), HasSubstr("d100 rolled 1"));
  EXPECT_TRUE(game.has_badge(blue, "Xan", "light wound"));
}

TEST(Amend, EitherDieOfAMeleeCanBeChangedAlone) {
  auto game = small_night();
  game.play(the_umpire, "place 21 at 25,40");
  game.play(red, "charge 21 with 1", {5, 5});
  game.play(the_umpire, "amend 2 to 1", {1});
  const auto update = game.update(blue);
  const auto fight = std::ranges::find_if(update.reports(), [](const auto& report) { return report.rolls_size() > 0; });
  EXPECT_THAT(fight->rolls(0).natural(), IsEmpty());
  EXPECT_THAT(fight->rolls(1).natural(), ElementsAre(5));
  EXPECT_TRUE(game.has_badge(red, "Xan", "light wound"));
}

TEST(Amend, APrivateRollThatStaysPrivateTellsTheEnemyNothing) {
  auto game = small_night();
  game.play(red, "spot 21 with 1", {2});
  game.play(the_umpire, "amend 1 to 3");
  EXPECT_THAT(game.told(red), HasSubstr("rolled 3"));
  EXPECT_THAT(game.bytes(blue) + game.bytes(Viewer::spectator), IsEmpty());
}

}  // namespace
}  // namespace starshell

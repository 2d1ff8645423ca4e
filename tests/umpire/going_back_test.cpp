#include <set>

#include "small_night.hpp"

namespace starshell {
namespace {

TEST(Rewind, RestoresTheTableAndTellsEachSeatInItsOwnTerms) {
  auto game = small_night();
  auto blues_view = game.view(blue);
  const auto follow = [&] { apply_update(game.update(blue), blues_view); };
  game.play(red, "spot 21 with 1", {2});
  const std::string first = last_order_number(game);
  game.play(red, "move 2 to 20,45");
  follow();
  const auto first_seen = game.update(blue).sequence();
  game.play(red, "end");
  follow();
  game.play(the_umpire, "rewind " + first + " because of a slip");
  follow();
  EXPECT_THAT(game.told(red), HasSubstr("because of a slip. Everything is undone from: Ash (1) looks toward"));
  EXPECT_THAT(game.told(blue), HasSubstr("Everything is undone from: Marker 2 moves to 20,45."));
  EXPECT_EQ(game.update(blue).undone_from(), first_seen);
  EXPECT_TRUE(game.piece(red, "1")->ready());
  EXPECT_EQ(game.place(blue, "2"), (Point{100, 450}));
  auto whole = game.view(blue);
  whole.clear_offers();
  EXPECT_EQ(blues_view.SerializeAsString(), whole.SerializeAsString());
  EXPECT_THAT(game.refusal(the_umpire, "rewind " + first), HasSubstr("has been undone"));
}

TEST(Rewind, NeverReplaysTheSameDice) {
  auto game = small_night();
  std::set<std::uint32_t> faces;
  for (int i = 0; i < 12; ++i) {
    game.roll(red, "spot 21 with 1");
    faces.insert(game.update(red).reports(0).rolls(0).faces(0));
    game.roll(the_umpire, "rewind");
  }
  EXPECT_GT(faces.size(), 3);
}

TEST(Rewind, UndoesARulingThatChangedTheScenario) {
  auto game = small_night();
  const auto terrain = game.view(red).board().terrain_size();
  game.play(the_umpire, "terrain wall at 25,30 25,60");
  game.play(the_umpire, "rewind");
  EXPECT_EQ(game.update(red).board().terrain_size(), terrain);
  EXPECT_THAT(game.refusal(red, "spot 21 with 1"), IsEmpty());
}

TEST(Finish, AResultStandsAndSecretsOpenOnlyWhenTheUmpireSaysSo) {
  auto game = small_night();
  for (const auto side : {red, blue, red, blue}) game.play(side, "end");
  EXPECT_THAT(game.told(red), HasSubstr("Subject to the umpire: A draw"));
  EXPECT_EQ(game.view(red).status().phase(), "judgement");
  EXPECT_FALSE(game.view(the_umpire).status().has_result());
  EXPECT_FALSE(game.match().standing(red).over);
  EXPECT_FALSE(game.piece(red, "Yew"));
  EXPECT_THAT(game.refusal(blue, "end"), HasSubstr("with the umpire"));

  game.play(the_umpire, "declare blue wins because they held the line");
  EXPECT_FALSE(game.piece(red, "Yew"));
  game.play(the_umpire, "finish");
  EXPECT_EQ(game.match().standing(red).winners, std::vector{side_at(1)});
  EXPECT_EQ(game.view(red).status().result().dice_seed().size(), 32);
  EXPECT_TRUE(game.piece(red, "Yew"));
  EXPECT_THAT(game.refusal(the_umpire, "rewind"), HasSubstr("over"));
}

TEST(Finish, AResignationOrALastCasualtyCanBeTakenBack) {
  auto game = small_night();
  EXPECT_THAT(game.refusal(the_umpire, "finish"), HasSubstr("no result yet"));
  game.play(blue, "resign");
  EXPECT_FALSE(game.piece(red, "Yew"));
  game.play(the_umpire, "rewind");
  game.play(the_umpire, "set Xan wound killed");
  game.play(the_umpire, "set Yew wound to killed");
  EXPECT_THAT(game.told(red), HasSubstr("Subject to the umpire: Victory for Red"));
  EXPECT_FALSE(game.piece(red, "Zed"));
  game.play(the_umpire, "rewind");
  EXPECT_EQ(game.view(red).status().phase(), "play");
  EXPECT_THAT(game.refusal(red, "end"), IsEmpty());
}

TEST(TakeBack, AMoveThatCouldShowNothingNeedsNoConsent) {
  auto game = small_night(false);
  game.play(red, "move 1 to 20,40");
  game.play(red, "move 4 to 20,55");
  game.play(red, "undo");
  EXPECT_THAT(game.told(blue), HasSubstr("Everything is undone from: Marker 4 moves"));
  game.play(red, "undo");
  EXPECT_EQ(game.place(blue, "1"), (Point{100, 400}));
  EXPECT_TRUE(game.piece(red, "1")->ready());
  EXPECT_THAT(game.refusal(red, "undo"), HasSubstr("no order"));
}

TEST(TakeBack, ThatNothingHappenedIsNewsToo) {
  // Two false markers meet. Neither is turned over, and so each side knows what the other's is.
  auto met = small_night(false, "markers", {300, 650});
  met.play(red, "move 4 to 22,62");
  EXPECT_THAT(met.told(red), Not(HasSubstr("spotted")));
  EXPECT_THAT(met.refusal(red, "undo"), HasSubstr("undo request"));
}

TEST(TakeBack, ARollABlindMoveAndTheEndOfATurnAllNeedConsent) {
  auto rolled = small_night(false);
  rolled.play(red, "spot 21 with 1", {1});
  EXPECT_THAT(rolled.refusal(red, "undo"), HasSubstr("undo request"));
  auto blind = small_night(false, "blind");
  blind.play(red, "move 1 to 8,40");
  EXPECT_THAT(blind.refusal(red, "undo"), HasSubstr("undo request"));
  auto ended = small_night(false);
  ended.play(red, "end");
  EXPECT_THAT(ended.refusal(red, "undo"), HasSubstr("undo request"));
}

TEST(TakeBack, EverySideMustAllowIt) {
  auto game = small_night(false);
  game.play(red, "spot 21 with 1", {10});
  game.play(red, "undo request");
  EXPECT_THAT(game.refusal(red, "allow"), HasSubstr("other sides"));
  auto denied = game;
  denied.play(blue, "deny");
  EXPECT_TRUE(denied.piece(red, "Xan"));
  EXPECT_THAT(denied.refusal(blue, "allow"), HasSubstr("Nobody is asking"));
  game.play(blue, "allow");
  EXPECT_FALSE(game.piece(red, "Xan"));
  EXPECT_TRUE(game.piece(red, "1")->ready());
}

TEST(TakeBack, ARequestLapsesWithTheTurnAndIsTheUmpiresAffairIfThereIsOne) {
  auto game = small_night(false);
  game.play(red, "spot 21 with 1", {1});
  game.play(red, "undo request");
  game.play(red, "end");
  EXPECT_THAT(game.refusal(blue, "allow"), HasSubstr("Nobody is asking"));
  auto umpired = small_night();
  umpired.play(red, "move 1 to 20,40");
  EXPECT_THAT(umpired.refusal(red, "undo"), HasSubstr("\"ask\" him"));
}

}  // namespace
}  // namespace starshell

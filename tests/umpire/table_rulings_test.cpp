#include "rules/library.hpp"
#include "small_night.hpp"

namespace starshell {
namespace {

TEST(Rulings, APlayerIsRefusedEveryOneAndASpectatorEverything) {
  const auto game = small_night();
  for (const auto* order :
       {"next roll 8", "hold all", "accept", "amend 1 to 2", "rewind", "place 21 at 5,5", "reveal 21", "pause",
        "for blue end", "declare red wins", "finish", "tell blue hello", "set 1 wound none"}) {
    EXPECT_EQ(game.refusal(red, order), "Only an umpire can give that order.") << order;
    EXPECT_THAT(game.refusal(Viewer::spectator, order), HasSubstr("spectator")) << order;
  }
}

TEST(Rulings, APlacedPieceMeetsTheSameTriggersAsAMovedOne) {
  auto game = small_night();
  game.play(the_umpire, "place blue Yew at 15,40 because he lost his way");
  EXPECT_THAT(game.told(red), HasSubstr("The umpire rules, because he lost his way."));
  EXPECT_THAT(game.told(red), HasSubstr("Yew (22) is now at 15,40."));
  EXPECT_TRUE(game.piece(blue, "Ash"));
  EXPECT_THAT(game.refusal(the_umpire, "place 21 at 100,10"), HasSubstr("Long wall"));
  EXPECT_THAT(game.refusal(the_umpire, "place 21 at 200,10"), HasSubstr("off the table"));
}

TEST(Rulings, OneOnASecretIsToldToItsOwnerAlone) {
  auto game = small_night();
  for (const auto* order : {"set Young Birch wound heavy because he had to jump", "set 2 loaded no",
                            "set 4 evading yes", "set 1 acted yes"}) {
    game.play(the_umpire, order);
    EXPECT_THAT(game.told(red), HasSubstr("The umpire rules")) << order;
    EXPECT_THAT(game.bytes(blue) + game.bytes(Viewer::spectator), IsEmpty()) << order;
  }
  EXPECT_TRUE(game.has_badge(red, "2", "heavy wound"));
  EXPECT_TRUE(game.has_badge(red, "2", "unloaded"));
  EXPECT_THAT(game.refusal(red, "move 1 to 12,40"), HasSubstr("has acted"));
  game.play(the_umpire, "set 2 wound none");
  EXPECT_FALSE(game.has_badge(red, "2", "heavy wound"));
  EXPECT_THAT(game.refusal(the_umpire, "set Young Birch wound grave"), HasSubstr("none, light, heavy or killed"));
}

TEST(Rulings, AnAddedManAndAnAddedFalseMarkerLookAlikeToTheEnemy) {
  auto real = small_night();
  auto decoy = real;
  real.play(the_umpire, "add Old Oak with rifle for red at 10,10");
  decoy.play(the_umpire, "add false marker for red at 10,10");
  EXPECT_EQ(real.bytes(blue), decoy.bytes(blue));
  EXPECT_THAT(real.told(blue), HasSubstr("is now at 10,10"));
  EXPECT_EQ(real.piece(red, "Old Oak")->stats(0).value(), "rifle");
  auto blind = small_night(true, "blind");
  blind.play(the_umpire, "add Oak for red at 5,5");
  EXPECT_THAT(blind.bytes(blue), IsEmpty());
}

TEST(Rulings, AMarkerThatWasEvadingIsRevealedInTheSameWordsAsOneThatWasNot) {
  auto plain = small_night(true, "blind");
  plain.play(the_umpire, "place 23 at 110,60");
  auto evading = plain;
  evading.play(the_umpire, "set 23 evading yes");
  for (auto* game : {&plain, &evading}) game->play(the_umpire, "place 23 at 10,38");
  EXPECT_THAT(plain.told(red), HasSubstr("it is Zed"));
  EXPECT_EQ(evading.bytes(red), plain.bytes(red));
}

TEST(Rulings, RevealConcealAndRemove) {
  auto game = small_night();
  game.play(the_umpire, "reveal 22");
  EXPECT_TRUE(game.piece(red, "Yew"));
  game.play(the_umpire, "conceal Yew");
  EXPECT_FALSE(game.piece(red, "Yew"));
  EXPECT_FALSE(game.piece(red, "22"));
  game.play(the_umpire, "remove 23");
  game.play(the_umpire, "remove 21");
  EXPECT_THAT(game.told(red), HasSubstr("Marker 21 is no longer to be seen."));
  EXPECT_EQ(game.view(red).status().phase(), "play");  // they are not losses
  EXPECT_THAT(game.refusal(the_umpire, "remove Yew"), HasSubstr("last figure"));
}

TEST(Rulings, LightsAndConditionsChangeWhatIsSeen) {
  auto game = small_night();
  game.play(the_umpire, "light torch at 41,40");
  EXPECT_TRUE(game.piece(red, "Xan"));
  EXPECT_EQ(game.chances(red, "shoot 21 with 1").at("hit"), "9/20");
  game.play(the_umpire, "douse torch");
  game.play(the_umpire, "conditions No-Moon because the moon sets");
  EXPECT_THAT(game.told(blue), HasSubstr("Night: no moon."));
  EXPECT_EQ(game.chances(red, "shoot 21 with 1").at("hit"), "3/20");
  game.play(the_umpire, "light torch");
  EXPECT_EQ(game.chances(red, "shoot 21 with 1").at("hit"), "9/20");
}

TEST(Rulings, TerrainComesAndGoes) {
  auto game = small_night();
  game.play(the_umpire, "terrain door at 25,30 25,60");
  EXPECT_THAT(game.refusal(red, "spot 21 with 1"), HasSubstr("no line of sight"));
  game.play(the_umpire, "clear 25,45");
  EXPECT_THAT(game.refusal(red, "spot 21 with 1"), IsEmpty());
  game.play(the_umpire, "clear long wall");
  EXPECT_EQ(game.update(blue).board().terrain_size(), 0);
  EXPECT_THAT(game.refusal(red, "spot 22 with 1"), IsEmpty());
  EXPECT_THAT(game.refusal(the_umpire, "terrain water at 5,35 15,35 15,42 5,42"), HasSubstr("Marker 1 stands there"));
}

TEST(Rulings, APhantomIsAnEnemyToOneSideAndNothingToAnyOther) {
  auto game = small_night(true, "blind");
  game.play(the_umpire, "phantom for red at 30,55");
  EXPECT_THAT(game.told(red), HasSubstr("Marker B is glimpsed at 30,55."));
  EXPECT_TRUE(game.has_badge(the_umpire, "51", "phantom"));
  EXPECT_THAT(game.bytes(blue), IsEmpty());
  EXPECT_THAT(game.play(red, "spot B with 3", {10}), HasSubstr("it is false"));
  EXPECT_THAT(game.bytes(blue), IsEmpty());

  auto markers = small_night();
  auto real = markers;
  real.play(the_umpire, "add Oak for blue at 30,55");
  markers.play(the_umpire, "phantom for red at 30,55 because it will draw them off");
  EXPECT_EQ(markers.bytes(red), real.bytes(red));
  EXPECT_THAT(markers.bytes(blue) + markers.bytes(Viewer::spectator), IsEmpty());
}

TEST(Rulings, AGameWhoseScenarioWasChangedIsSavedWhole) {
  const auto scenario = library().load({library().shipped("old-mill").value(), {}}, "old-mill").value();
  auto match = scenario->begin({.umpire = true}, {}).next;
  for (const auto* order : {"for raiders deploy auto", "add Oak for picket at 110,10", "light at 30,30",
                            "terrain wall at 60,80 70,80", "clear mill door", "next roll 3", "hold spot", "pause"}) {
    match = match->order(the_umpire, order, {}).value().next;
  }
  const auto reloaded = scenario->resume(match->save());
  EXPECT_EQ(reloaded->save(), match->save());
  wire::View was;
  wire::View now;
  match->view(the_umpire, was);
  reloaded->view(the_umpire, now);
  EXPECT_EQ(now.SerializeAsString(), was.SerializeAsString());
  EXPECT_THAT(now.SerializeAsString(), HasSubstr("Oak"));
}

TEST(Umpire, CanPauseAndActForASide) {
  auto game = small_night();
  game.play(the_umpire, "pause because tea is ready");
  EXPECT_THAT(game.refusal(red, "end"), HasSubstr("paused"));
  EXPECT_THAT(game.match().standing(red).awaited, IsEmpty());
  game.play(the_umpire, "for red move 1 to 15,40");
  EXPECT_THAT(game.told(red), HasSubstr("The umpire gives an order for Red."));
  EXPECT_EQ(game.told(blue), "Marker 1 moves to 15,40.\n");
  EXPECT_THAT(game.refusal(the_umpire, "for blue end"), HasSubstr("waiting for Red"));
  EXPECT_THAT(game.refusal(the_umpire, "for red resign"), HasSubstr("Only the side itself"));
  EXPECT_EQ(game.chances(the_umpire, "for red spot 21 with 2").at("spotted"), "1/5");
  game.play(the_umpire, "resume");
  EXPECT_THAT(game.refusal(red, "end"), IsEmpty());
}

TEST(Umpire, WritesAndIsWrittenToInPrivate) {
  auto game = small_night();
  game.play(red, "ask Is the wall climbable?");
  EXPECT_EQ(game.told(the_umpire), "Red, to the umpire: Is the wall climbable?\n");
  EXPECT_THAT(game.bytes(blue), IsEmpty());
  game.play(the_umpire, "tell RED No, because it is wet");
  EXPECT_EQ(game.told(red), "Umpire, to Red: No, because it is wet\n");
  EXPECT_THAT(game.bytes(blue), IsEmpty());
}

}  // namespace
}  // namespace starshell

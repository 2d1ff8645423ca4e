// The tutorial, for a pupil who does things out of turn.
#include "rules/library.hpp"
#include "skirmish.hpp"

namespace starshell {
namespace {

TEST(Tutorial, ALessonForAManWhoHasActedSaysToEndTheTurnAndThenWorks) {
  TestGame game(library().shipped("tutorial").value());
  game.roll(red, "move 2 to 18.5,35");
  game.roll(red, "move 4 to 30,14");
  EXPECT_THAT(game.roll(red, "spot 11 with 3"),
              HasSubstr(R"(if he has acted, "end" the turn and then do so: sneak 2)"));
  EXPECT_THAT(game.refusal(red, "sneak 2 to 26,35"), HasSubstr("has acted"));
  game.roll(red, "end");
  game.roll(blue, "end");
  EXPECT_THAT(game.roll(red, "sneak 2 to 26,35"), HasSubstr("When he is next free to act"));
  game.roll(red, "end");
  game.roll(blue, "end");
  EXPECT_THAT(game.roll(red, "sneak 2 to 33,33"), HasSubstr("Lesson 5"));
}

}  // namespace
}  // namespace starshell

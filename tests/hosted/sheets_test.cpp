// Order sheets, played by a real host.
#include "ford.hpp"

namespace starshell {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Row = wire::SheetOutcome::Line;

wire::SheetOutcome outcome_of(Ford& ford, Ford::Seat seat, const std::string& text, const std::string& id = "first") {
  const auto answer = ford.ask(seat, sheet(text, id));
  EXPECT_TRUE(answer.has_sheet_outcome()) << answer.DebugString();
  return answer.sheet_outcome();
}

std::vector<Row::Fate> fates(const wire::SheetOutcome& outcome) {
  std::vector<Row::Fate> all;
  for (const auto& line : outcome.lines()) all.push_back(line.fate());
  return all;
}

bool is_reds_turn(Ford& ford) { return ford.view(Ford::red).status().awaited(0) == 0; }

// Red's dice come out as the umpire says.
void fix_next_roll(Ford& ford, int face) { ford.give(Ford::umpire, fmt::format("next spot roll {}", face)); }

TEST(Sheet, PlaysEachLineAndEndsTheTurn) {
  Ford ford({});
  const auto outcome = outcome_of(ford, Ford::red, "# Turn 1\n\nmove 2 to 15,90\nmove 3 by 0,5  # a feint\nend\n");
  EXPECT_THAT(fates(outcome), ElementsAre(Row::DONE, Row::DONE, Row::DONE));
  EXPECT_EQ(outcome.lines(1).number(), 4U);
  EXPECT_EQ(outcome.lines(1).text(), "move 3 by 0,5");
  EXPECT_EQ(outcome.lines(1).after(), outcome.lines(0).sequence());
  EXPECT_EQ(ford.times_told(Ford::red, "moves to 10,55"), 1);
  EXPECT_FALSE(is_reds_turn(ford));
}

TEST(Sheet, AMistakeOnAnyLineStopsAllOfItAndSaysWhatWasMeant) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"mvoe 2 to 15,90", "Did you mean \"move\"?"},
      {"move 2 too 15,90", "Did you mean \"to\"?"},
      {"move Runer to 15,90", "Did you mean \"Runner\"?"},
      {"move 21 to 15,90", "no such piece of yours"},
      {"move 2 to 15,9o", "coordinates"},
      {"move 2 toward Lng wall", "Did you mean \"Long wall\"?"},
      {"shoot 21 with 1 else relaod 1", "Did you mean \"reload\"?"},
      {"shoot 21 with 1 else", "needs an order after it"},
      {"else end", "needs an order before it"},
      {"end anywya", "end anyway"},
      {"> end", "no order \">\""},
      {"hand over to a friend", "makes a link"},
      {"end else end else end else end else end", "3 fallbacks"},
      {"end else end else end else end else end else end else end", "3 fallbacks"},
  };
  Ford ford({});
  const auto before = ford.view(Ford::red).sequence();
  for (const auto& [line, advice] : mistakes) {
    SCOPED_TRACE(line);
    const auto outcome = outcome_of(ford, Ford::red, "spot 21 with 1\nsay hello\n" + line, hash_of(line));
    ASSERT_THAT(fates(outcome), ElementsAre(Row::NOT_PLAYED, Row::NOT_PLAYED, Row::MISTAKE));
    EXPECT_THAT(outcome.lines(2).reason(), HasSubstr(advice));
  }
  EXPECT_EQ(ford.view(Ford::red).sequence(), before);
}

TEST(Sheet, SentencesOnOneLineAreNamedAsSuchAndAWordyEndIsTaken) {
  Ford ford({});
  EXPECT_EQ(outcome_of(ford, Ford::red, "Move 2 to 15,90. End.").lines(0).reason(), "Write one order to a line.");
  EXPECT_THAT(fates(outcome_of(ford, Ford::red, "say Enough. End it.\nEnd my turn", "second")),
              ElementsAre(Row::DONE, Row::DONE));
  EXPECT_FALSE(is_reds_turn(ford));
}

TEST(Sheet, ARefusedLineIsSkippedAndHoldsBackTheEnd) {
  Ford ford({});
  const auto outcome =
      outcome_of(ford, Ford::red, "shoot 21 with 1\nmove 2 to 15,90\nend\nmove 3 by 0,5\nsay Over to you");
  EXPECT_THAT(fates(outcome), ElementsAre(Row::SKIPPED, Row::DONE, Row::HELD_BACK, Row::NOT_PLAYED, Row::DONE));
  EXPECT_THAT(outcome.lines(0).reason(), HasSubstr("has not been spotted"));
  EXPECT_THAT(outcome.lines(2).reason(), HasSubstr("\"shoot 21 with 1\" was skipped"));
  EXPECT_TRUE(is_reds_turn(ford));

  EXPECT_THAT(fates(outcome_of(ford, Ford::red, "shoot 21 with 1\nEnd turn anyway.", "second")),
              ElementsAre(Row::SKIPPED, Row::DONE));
  EXPECT_FALSE(is_reds_turn(ford));
}

TEST(Sheet, AFallbackIsPlayedOnlyIfItsOrderIsRefusedAndMayRunOverALine) {
  for (const std::string joint : {" else ", ", or ELSE ", "\nelse ", " else\n", " # or\n  or else: "}) {
    SCOPED_TRACE(joint);
    Ford ford({});
    const auto outcome = outcome_of(
        ford, Ford::red, fmt::format("shoot 21 with 1{0}move 1 by -5,0\nmove 2 to 15,90{0}move 3 by 0,5\nend", joint));
    ASSERT_THAT(fates(outcome), ElementsAre(Row::FALLBACK, Row::DONE, Row::DONE));
    EXPECT_EQ(outcome.lines(0).text(), "shoot 21 with 1 else move 1 by -5,0");
    EXPECT_EQ(ford.times_told(Ford::red, "moves to 15,20"), 1);
    EXPECT_EQ(ford.times_told(Ford::red, "moves to 10,55"), 0);
  }
}

TEST(Sheet, TheEndWaitsIfSomethingIsSpottedAndNotIfTheSpotFails) {
  for (const auto& [face, end] : {std::pair{10, Row::HELD_BACK}, {1, Row::DONE}}) {
    Ford ford({.umpired = true});
    fix_next_roll(ford, face);
    EXPECT_THAT(fates(outcome_of(ford, Ford::red, "spot 21 with 1\nend")), ElementsAre(Row::DONE, end));
  }
}

TEST(Sheet, ChatIsLeftAsItIsAndNeedsNoTurn) {
  Ford ford({});
  ford.sit_down();
  const auto outcome = outcome_of(ford, Ford::blue, "move 22 by -5,0 else end\nsay Yield, or else end # 1.\nend");
  EXPECT_THAT(fates(outcome), ElementsAre(Row::NOT_PLAYED, Row::DONE, Row::NOT_PLAYED));
  EXPECT_THAT(outcome.lines(0).reason(), HasSubstr("not your turn"));
  EXPECT_EQ(ford.log(Ford::red).back(), "Blue: Yield, or else end # 1.");
}

TEST(Sheet, ItStopsWhenItsGoEndsEvenIfTheSameSideIsAwaitedAgain) {
  Ford ford({.shipped = "old-mill"});
  ford.give(Ford::red, "deploy auto");
  if (ford.view(Ford::blue).status().turn() == 0) ford.give(Ford::blue, "deploy auto");
  auto stale = sheet("move 1 by 1,0 else move 2 by 1,0\nend", "stale");
  stale.mutable_sheet()->set_go(ford.view(Ford::red).status().go() - 1);
  const auto outcome = ford.ask(Ford::red, stale).sheet_outcome();
  EXPECT_THAT(fates(outcome), ElementsAre(Row::NOT_PLAYED, Row::NOT_PLAYED));
  EXPECT_THAT(outcome.lines(1).reason(), HasSubstr("turn that has ended"));
  EXPECT_TRUE(is_reds_turn(ford));
}

TEST(Sheet, ItStopsForGoodAtAnOrderThatTheUmpireHolds) {
  Ford ford({.umpired = true});
  ford.give(Ford::umpire, "hold orders");
  const std::string text = "move 2 to 15,90\nmove 3 by 0,5\nend";
  const auto outcome = outcome_of(ford, Ford::red, text);
  EXPECT_THAT(fates(outcome), ElementsAre(Row::DONE, Row::NOT_PLAYED, Row::NOT_PLAYED));
  EXPECT_THAT(outcome.lines(1).reason(), HasSubstr("with the umpire"));
  ford.give(Ford::umpire, "accept");
  EXPECT_EQ(outcome_of(ford, Ford::red, text).DebugString(), outcome.DebugString());
  EXPECT_FALSE(ford.view(Ford::red).status().held());
}

TEST(Sheet, ItStopsAtTheEndOfTheGame) {
  Ford ford({});
  const auto outcome = outcome_of(ford, Ford::red, "resign\nmove 2 to 15,90\nsay Well played");
  EXPECT_THAT(fates(outcome), ElementsAre(Row::DONE, Row::NOT_PLAYED, Row::DONE));
  EXPECT_THAT(outcome.lines(1).reason(), HasSubstr("game is over"));
}

constexpr const char* eventful_sheet = "spot 21 with 1\nshoot 22 with 2 else sneak 2 to 12,90\nhide 3\nsay Done\nend";

TEST(Sheet, ARepeatGetsTheFirstOutcomeWhateverItsTextAndHoweverTheGameHasGoneOn) {
  Ford ford({.umpired = true});
  const auto first = outcome_of(ford, Ford::red, eventful_sheet);
  ford.give(Ford::umpire, "remove 2");
  ford.restart();
  const auto before = ford.view(Ford::umpire).sequence();
  for (const auto* text : {eventful_sheet, "resign", ""}) {
    EXPECT_EQ(outcome_of(ford, Ford::red, text).DebugString(), first.DebugString());
  }
  EXPECT_EQ(ford.view(Ford::umpire).sequence(), before);
}

TEST(Sheet, ACrashAtAnyMomentLeadsToTheSameOutcomeAndTheSameDice) {
  Ford steady({});
  steady.sit_down();
  const auto outcome = outcome_of(steady, Ford::red, eventful_sheet);
  const auto story = steady.ask(Ford::red, history(0)).updates().DebugString();
  ASSERT_THAT(story, HasSubstr("faces"));

  int crashes = 0;
  for (bool cut_short = true; cut_short; ++crashes) {
    Ford ford({});
    ford.sit_down();
    ford.rig.send(ford.line(Ford::red), sheet(eventful_sheet, "first"));
    for (int task = 0; task < crashes && cut_short; ++task) {
      cut_short = Rig::run_one(ford.rig.home) || Rig::run_one(ford.rig.pool) || Rig::run_one(ford.rig.writer);
    }
    ford.restart();
    ASSERT_EQ(outcome_of(ford, Ford::red, eventful_sheet).DebugString(), outcome.DebugString()) << crashes;
    ASSERT_EQ(ford.ask(Ford::red, history(0)).updates().DebugString(), story) << crashes;
  }
  EXPECT_GT(crashes, 20);
}

TEST(Sheet, TwoCopiesAtOnceArePlayedOnce) {
  Ford ford({});
  Line& other = ford.rig.seat(ford.game, Ford::red);
  ford.rig.send(other, sheet(eventful_sheet, "first"));
  const auto outcome = outcome_of(ford, Ford::red, eventful_sheet);
  const auto answer = std::ranges::find(other.got, other.tag, &wire::Response::tag);
  ASSERT_NE(answer, other.got.end());
  EXPECT_EQ(answer->sheet_outcome().DebugString(), outcome.DebugString());
  EXPECT_EQ(ford.times_told(Ford::blue, "Red: Done"), 1);
}

TEST(Sheet, ALineThatIsNotSavedIsNeitherSkippedNorLost) {
  Ford ford({});
  Line& line = ford.line(Ford::red);
  const std::string text = "move 2 to 15,90\nmove 3 by 0,5 else hide 3\nend";
  const auto commits = ford.rig.store.groups.size();
  ford.rig.send(line, sheet(text, "first"));
  while (ford.rig.store.groups.size() < commits + 2) {
    ASSERT_TRUE(Rig::run_one(ford.rig.home) || Rig::run_one(ford.rig.pool) || Rig::run_one(ford.rig.writer));
  }
  ford.rig.store.says = Commit::Outcome::not_saved;
  ford.rig.settle();
  EXPECT_EQ(line.got.back().failure().code(), wire::Failure::NOT_SAVED);
  ford.rig.store.says = Commit::Outcome::saved;
  EXPECT_THAT(fates(outcome_of(ford, Ford::red, text)), ElementsAre(Row::DONE, Row::DONE, Row::DONE));
  EXPECT_EQ(ford.times_told(Ford::red, "moves to 15,90"), 1);
}

TEST(Sheet, ARuleSetsOwnWordsForPiecesAreNoMistake) {
  Ford ford({.shipped = "farm-at-le-mesnil"});
  const auto outcome =
      outcome_of(ford, Ford::red, "move rifles to C4\nshoot D4 with all\nreact A1, B2 never\nmove 999 to C4");
  EXPECT_THAT(fates(outcome), ElementsAre(Row::NOT_PLAYED, Row::NOT_PLAYED, Row::NOT_PLAYED, Row::MISTAKE));
}

TEST(Sheet, OnlyASideMayGiveOneAndItNeedsAnIdAndAnOrder) {
  Ford ford({.umpired = true});
  EXPECT_EQ(ford.ask(Ford::spectator, sheet("say hello", "a")).failure().code(), wire::Failure::NOT_ALLOWED);
  EXPECT_EQ(ford.ask(Ford::umpire, sheet("pause", "a")).failure().code(), wire::Failure::NOT_ALLOWED);
  EXPECT_THAT(ford.ask(Ford::red, sheet("# nothing\n", "a")).failure().reason(), HasSubstr("no orders"));
  auto nameless = sheet("end", "");
  nameless.mutable_sheet()->clear_id();
  EXPECT_EQ(ford.ask(Ford::red, nameless).failure().code(), wire::Failure::BAD_REQUEST);
}

}  // namespace
}  // namespace starshell

#include "common/grammar.hpp"

#include <gmock/gmock.h>

namespace starshell {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Grammar grammar() {
  return Grammar({{"move", {"move PIECES to PLACE [via PLACES]", "move PIECES toward|towards PLACE"}, ""},
                  {"spot", {"spot TARGET with PIECE"}, ""},
                  {"say", {"say TEXT"}, ""}});
}

TEST(Grammar, SlotsTakeTheWordsBetweenKeywords) {
  const auto phrase = grammar().read("\ufeff MOVE  Young Pike\tTo 30, 40 VIA 25,30\r\n").value().front();
  EXPECT_EQ(phrase.verb, "move");
  EXPECT_EQ(phrase["PIECES"], "Young Pike");
  EXPECT_EQ(phrase["PLACE"], "30, 40");
  EXPECT_EQ(phrase["PLACES"], "25,30");
}

TEST(Grammar, AKeywordMayHaveSeveralSpellings) {
  EXPECT_EQ(grammar().read("move 7 towards mill").value().front().pattern, 1);
}

TEST(Grammar, ANameThatHoldsAKeywordGivesEachReading) {
  const auto readings = grammar().read("spot Man with hat with 7").value();
  ASSERT_EQ(readings.size(), 2);
  EXPECT_EQ(readings[1]["TARGET"], "Man with hat");
}

TEST(Grammar, ARefusalSaysWhatWouldBeUnderstood) {
  EXPECT_EQ(grammar().read("mvoe 7").error().reason, "There is no order \"mvoe\". Did you mean \"move\"?");
  EXPECT_EQ(grammar().read("spot 21").error().reason, "Write that as \"spot TARGET with PIECE\".");
  EXPECT_THAT(grammar().read("dance").error().reason, HasSubstr("move, spot and say"));
  EXPECT_THAT(grammar().read("say " + std::string(2000, 'a')).error().reason, HasSubstr("2000 bytes"));
}

TEST(Grammar, ItKnowsWhatMayComeNext) {
  EXPECT_THAT(grammar().expected_after(""), ElementsAre("move", "spot", "say"));
  EXPECT_THAT(grammar().expected_after("spot"), ElementsAre("TARGET"));
  EXPECT_THAT(grammar().expected_after("move 7"), ElementsAre("to", "PIECES", "toward"));
}

}  // namespace
}  // namespace starshell

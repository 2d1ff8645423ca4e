#include "common/choosing.hpp"

#include <gmock/gmock.h>

namespace starshell {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

std::vector<Choice> pieces() {
  return {{"1", "Sergeant Brack"}, {"2", ""},           {"3", "Young Pike"},
          {"5", "Old Pike"},       {"9", "Ren\u00e9e"}, {"12", "Rifleman 4"}};
}

std::vector<std::string> labels(std::string_view words) {
  const auto chosen = choose_several(words, pieces(), "piece").value();
  std::vector<std::string> all;
  all.reserve(chosen.size());
  for (const auto& one : chosen) all.push_back(pieces()[one.index].label);
  return all;
}

TEST(Choosing, APieceAnswersToItsLabelItsNameAndPartOfIt) {
  for (const auto* words :
       {"1", "#1", "Marker 1", "SERGEANT  brack", "brack", "\"Sergeant Brack\"", "Sergeant Brack (1)"}) {
    EXPECT_EQ(choose(words, pieces(), "piece").value(), 0) << words;
  }
  EXPECT_EQ(choose("renee", pieces(), "piece").value(), 4);
}

TEST(Choosing, AListCanKeepTheOrderInWhichItWasTyped) {
  const auto chosen = choose_in_order("9, 2-3 and 1 3", pieces(), "piece").value();
  EXPECT_THAT(chosen, ElementsAre(FieldsAre(4, true), FieldsAre(1, false), FieldsAre(2, true), FieldsAre(0, true)));
}

TEST(Choosing, ANumberInANameIsNotALabel) { EXPECT_FALSE(choose("4", pieces(), "piece")); }

TEST(Choosing, AHyphenAndASpaceAreAlikeWhereNothingFitsBetter) {
  const std::vector<Choice> lights{{"", "burning-building"}, {"", "oil lamp"}};
  EXPECT_EQ(choose("Burning building", lights, "light").value(), 0);
  EXPECT_EQ(choose("oil-lamp", lights, "light").value(), 1);
}

TEST(Choosing, ASharedNameAsksWhich) {
  EXPECT_EQ(choose("pike", pieces(), "piece").error().reason,
            "That could be Young Pike (3) or Old Pike (5). Say which.");
}

TEST(Choosing, AMistypedNameGetsASuggestion) {
  EXPECT_EQ(choose("brak", pieces(), "piece").error().reason,
            "There is no such piece. Did you mean \"Sergeant Brack\"?");
}

TEST(Choosing, AListReadsTheSameHoweverItIsWritten) {
  for (const auto* words :
       {"1-3,9", "1 - 3, 9", "9 1 2 3", "1\u20133 and Renee", "markers 3-1 9", "Brack, 2, Young Pike & 9,"}) {
    EXPECT_THAT(labels(words), ElementsAre("1", "2", "3", "9")) << words;
  }
  EXPECT_EQ(labels("ALL").size(), 6);
}

TEST(Choosing, ARangeMayHaveGapsButANamedPieceMustExist) {
  EXPECT_THAT(labels("3-9"), ElementsAre("3", "5", "9"));
  EXPECT_FALSE(choose_several("3,4,5", pieces(), "piece"));
  EXPECT_FALSE(choose_several("20-30", pieces(), "piece"));
}

}  // namespace
}  // namespace starshell

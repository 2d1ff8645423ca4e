#include "common/text.hpp"

#include <gtest/gtest.h>

namespace starshell {
namespace {

TEST(Text, FoldingForgivesCaseSpacingAndAccents) {
  EXPECT_EQ(fold("  Sergeant \t BRACK\r\n"), "sergeant brack");
  EXPECT_EQ(fold("Ren\u00e9e"), "renee");
  EXPECT_EQ(fold("Rene\u0301e"), "renee");
  EXPECT_EQ(fold("\ufeffS\u00d8REN\u00a0O\u2019Neil"), "soren o'neil");
  EXPECT_EQ(fold("Stra\u00dfe 1\u20136"), "strasse 1-6");
  EXPECT_EQ(fold("   "), "");
}

TEST(Text, PrintableTextCannotDriveATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\nc\u009bd"), "a [2Jb c d");
  EXPECT_EQ(printable("caf\xe9"), "caf\ufffd");
  EXPECT_EQ(printable("Ren\u00e9e"), "Ren\u00e9e");
  EXPECT_EQ(printable("a\u200fb"), "ab");
}

TEST(Text, WideCharactersTakeTwoColumns) {
  EXPECT_EQ(display_width("\u591c a"), 4);
  EXPECT_EQ(display_width("e\u0301"), 1);
}

TEST(Text, ANearMissGetsASuggestionAndAFarOneDoesNot) {
  const std::vector<std::string> choices{"move", "shoot", "Sergeant Brack"};
  EXPECT_EQ(closest("mvoe", choices), "move");
  EXPECT_EQ(closest("SHOT", choices), "shoot");
  EXPECT_EQ(closest("brak", choices), "Sergeant Brack");
  EXPECT_EQ(closest("dance", choices), std::nullopt);
}

TEST(Text, AQuoteIsCutShort) { EXPECT_EQ(quote(std::string(100, 'a')), '"' + std::string(60, 'a') + "...\""); }

}  // namespace
}  // namespace starshell

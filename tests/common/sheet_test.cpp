#include "common/sheet.hpp"

#include <gmock/gmock.h>

#include <tuple>

#include "common/blank_sheet.hpp"
#include "starshell/v1/view.pb.h"

namespace starshell {
namespace {

using SheetLines = std::vector<SheetLine>;

std::string as_utf16(std::u16string_view text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const std::string halves{static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    bytes += little_endian ? halves : std::string{halves[1], halves[0]};
  }
  return bytes;
}

TEST(SheetLines, ASheetReadsTheSameHoweverItWasSaved) {
  const SheetLines wanted{{2, "move René to 30,40"}, {4, "say “€5”"}};
  for (const std::string& saved : {
           std::string("# Turn 1\nmove René to 30,40\n\nsay “€5”"),
           std::string("\ufeff# Turn 1\r\nmove René to 30,40\r\n \t\r\nsay “€5”\r\n\r\n"),
           std::string("// Turn 1\r\tmove\u00a0René to 30,40 \r-----\rsay “€5”\r"),
           std::string("# Turn 1\nmove Ren\xE9\xA0to 30,40\n\nsay \x93\x80"
                       "5\x94\n"),
           std::string("# Turn 1\nmove Ren\xE9 to 30,40\n\n\x1B[1;32msay\x1B[0m “€5”\n"),
           as_utf16(u"\ufeff# Turn 1\r\nmove René to 30,40\r\n\r\nsay “€5”\r\n", true),
           as_utf16(u"\ufeff# Turn 1\nmove René to 30,40\n\nsay “€5”", false),
           as_utf16(u"# Turn 1\nmove René to 30,40\n\nsay “€5”", true),
       }) {
    EXPECT_EQ(read_sheet(saved).value(), wanted) << saved;
  }
  EXPECT_EQ(read_sheet(bare_sheet(wanted)).value(), wanted);
}

TEST(SheetLines, BulletsNumbersAndQuotationMarksAreLeftOut) {
  for (const auto* line : {"- hide 7", "* hide 7", "•\thide 7", "– hide 7", "1. hide 7", "1.hide 7", "12) hide 7",
                           "(3) hide 7", "3: hide 7", "3 - hide 7", "2.1 hide 7", "c) hide 7", "- [ ] hide 7",
                           "\"hide 7\"", "1. “hide 7”", "`hide 7`"}) {
    EXPECT_EQ(read_sheet(line).value(), (SheetLines{{1, "hide 7"}})) << line;
  }
}

TEST(SheetLines, AQuotedLineOfAMailKeepsItsMark) { EXPECT_EQ(read_sheet("> end").value(), (SheetLines{{1, "> end"}})); }

TEST(SheetLines, EachLimitIsReachedButNotPassed) {
  const auto repeated = [](const std::string& line, std::size_t times) {
    std::string text;
    for (std::size_t i = 0; i < times; ++i) text += line;
    return text;
  };
  for (const auto& [line, most, complaint] : {std::tuple{std::string("end\n"), 200U, "200 orders"},
                                              {"\n", 2000U, "2000 lines"},
                                              {std::string(1000, 'x') + "\n", 12U, "12000 bytes"},
                                              {"#", 128U << 10, "128 KiB"}}) {
    EXPECT_TRUE(read_sheet(repeated(line, most)));
    EXPECT_THAT(read_sheet(repeated(line, most + 1)).error().reason, testing::HasSubstr(complaint));
  }
}

TEST(SheetLines, AWordProcessorsFileIsRefusedAsSuch) {
  for (const std::string& saved : {std::string("{\\rtf1 end}"), std::string("PK\3\4\x14\0\0", 7)}) {
    EXPECT_THAT(read_sheet(saved).error().reason, testing::HasSubstr("not plain text"));
  }
}

TEST(BlankSheet, NoNameOrTitleCanPutAnOrderInIt) {
  wire::View view;
  view.set_title("The Ford\nresign\n");
  view.mutable_seat()->set_side(0);
  view.add_sides()->set_name("Red");
  view.mutable_status()->set_prompt(std::string(95, 'x') + " resign");
  auto& piece = *view.add_pieces();
  piece.set_label("7");
  piece.set_name("Scout\rend\u2028end");
  view.add_offers()->set_example("hide 7\nend");
  const std::string blank = blank_sheet(view);
  EXPECT_THAT(blank, testing::HasSubstr("Scout end end"));
  EXPECT_EQ(read_sheet(blank).value(), SheetLines{});
}

}  // namespace
}  // namespace starshell

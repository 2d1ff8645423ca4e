#include "common/duration.hpp"

#include <gmock/gmock.h>

namespace starshell {
namespace {

TEST(TurnTime, ItIsReadAsPeopleWriteIt) {
  for (const auto* text : {"36h", "36 H", " 36\u00a0hours ", "1d12h", "1 day, 12 hrs", "a day and 12 hours", "1.5d",
                           "1,5 days", "2160 min."}) {
    EXPECT_EQ(read_turn_time(text).value_or(0), 36 * 3600) << text;
  }
  EXPECT_EQ(read_turn_time("1 week").value(), 7 * 86400);
}

TEST(TurnTime, WhatCouldMeanTwoThingsIsRefused) {
  for (const auto* text : {"", "2", "2 months", "1,440 min", "1:30", "1h30", "-2d", "days", "99999999999d"}) {
    EXPECT_THAT(read_turn_time(text).error().reason, testing::HasSubstr("a number and its unit")) << text;
  }
}

TEST(TurnTime, ItRunsFromAMinuteToThirtyDays) {
  for (const auto* text : {"60s", "30d"}) EXPECT_TRUE(read_turn_time(text));
  for (const auto* text : {"0d", "59s", "30d 1s", "2000000000 weeks"}) {
    EXPECT_THAT(read_turn_time(text).error().reason, testing::HasSubstr("from 1 minute to 30 days")) << text;
  }
}

TEST(TurnTime, ItIsShownInTwoUnitsAtMost) {
  EXPECT_EQ(duration_text(1'209'600), "14 days");
  EXPECT_EQ(duration_text(129'601), "1 day 12 hours");
  EXPECT_EQ(duration_text(90), "1 minute 30 seconds");
}

}  // namespace
}  // namespace starshell

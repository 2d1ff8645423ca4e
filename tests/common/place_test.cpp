#include "common/place.hpp"

#include <gmock/gmock.h>

namespace starshell {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Place, APointReadsTheSameHoweverItIsSpaced) {
  for (const auto* typed : {"30,40", "30, 40", "30 ,40", "30 40", "(30,40)", "[30, 40]", "30;40", "30cm, 40 CM"}) {
    EXPECT_EQ(read_point(typed).value(), (Point{300, 400})) << typed;
  }
}

TEST(Place, DecimalCommasAreReadWhereTheyHaveOneMeaning) {
  for (const auto* typed : {"30.5,40.5", "30,5 40,5", "30,5;40,5", "30,5; 40,5", "30,5, 40,5", "30.46,40.54"}) {
    EXPECT_EQ(read_point(typed).value(), (Point{305, 405})) << typed;
  }
  EXPECT_EQ(read_point("-0.5,+.5").value(), (Point{-5, 5}));
}

TEST(Place, ThreeNumbersAreRefusedWithAWayToWriteThem) {
  EXPECT_THAT(read_point("30,5,40").error().reason, HasSubstr("30.5,40"));
  EXPECT_THAT(read_points("25,5 30 28,5 35").error().reason, HasSubstr("30.5,40"));
}

TEST(Place, NonsenseIsNotAPoint) {
  for (const auto* typed : {"", "30", "a,b", "1e3,4", "99999999999,1", "1.2.3,4", "-,-", ".,."}) {
    EXPECT_FALSE(read_point(typed)) << typed;
  }
}

TEST(Place, WaypointsPairUp) {
  for (const auto* typed : {"25,30 28,35", "25, 30 28, 35", "25,30, 28,35", "(25,30) (28,35)", "25,30; 28,35"}) {
    EXPECT_THAT(read_points(typed).value(), ElementsAre(Point{250, 300}, Point{280, 350})) << typed;
  }
  EXPECT_THAT(read_points("25,5;30 28;35,5").value(), ElementsAre(Point{255, 300}, Point{280, 355}));
}

TEST(Place, APlaceIsInTheGamesUnitUnlessItNamesAnother) {
  for (const auto* typed : {"12,6", "12 in, 6 in", "12\",6\"", "12”, 6”", "(12 6) inches", "30,15 cm"}) {
    EXPECT_EQ(read_point(typed, Unit::inch).value(), (Point{300, 150})) << typed;
  }
  EXPECT_EQ(read_point("12,6in").value(), (Point{300, 150}));
  EXPECT_THAT(read_point("12 in, 6 cm").error().reason, HasSubstr("mixes"));
  EXPECT_FALSE(looks_like_point("Inch 2 3"));
}

TEST(Place, InchesAreWrittenAsTheyWereTypedAndReadBackExactly) {
  for (const auto* typed : {"6.5,0.25", "47.1,-3.75", "0,48"}) {
    EXPECT_EQ(to_text(read_point(typed, Unit::inch).value(), Unit::inch), typed);
  }
  for (int mm = -60; mm <= 60; ++mm) {
    EXPECT_EQ(read_point(to_text(Point{mm, 1000 + mm}, Unit::inch), Unit::inch).value(), (Point{mm, 1000 + mm}));
  }
}

TEST(Place, DistanceIsRoundedUpSoThatItAgreesWithWithin) {
  EXPECT_EQ(distance({0, 0}, {30, 40}).mm, 50);
  EXPECT_EQ(distance({0, 0}, {150, 1}).mm, 151);
  EXPECT_TRUE(within({0, 0}, {30, 40}, {50}));
  EXPECT_FALSE(within({0, 0}, {150, 1}, {150}));
}

TEST(Place, CellsAreNamedAsOnAPrintedMap) {
  EXPECT_EQ(cell_name({2, 3}), "C4");
  EXPECT_EQ(cell_name({26, 0}), "AA1");
  EXPECT_EQ(read_cell("c 4"), (Point{2, 3}));
  EXPECT_EQ(read_cell("AA1"), (Point{26, 0}));
  EXPECT_EQ(read_cell("C0"), std::nullopt);
  EXPECT_EQ(read_cell("mill"), std::nullopt);
}

}  // namespace
}  // namespace starshell

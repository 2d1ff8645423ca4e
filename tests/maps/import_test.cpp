// Universal VTT maps, written here a square at a time. A square is 5 cm unless a test says otherwise.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "engine/random.hpp"
#include "maps/plan.hpp"
#include "rules/library.hpp"
#include "scenario/backdrop.hpp"

namespace starshell {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

using Squares = std::vector<std::pair<double, double>>;

std::string point(double x, double y) { return fmt::format(R"({{"x": {}, "y": {}}})", x, y); }

std::string line(const Squares& points) {
  std::string text;
  for (const auto& [x, y] : points) text += (text.empty() ? "[" : ",") + point(x, y);
  return text + "]";
}

std::string portal(const Squares& ends, bool closed) {
  return fmt::format(R"({{"bounds": {}, "closed": {}}})", line(ends), closed);
}

std::string map_with(std::string_view rest, std::pair<double, double> origin = {}) {
  return fmt::format(R"({{"format": 0.3, "resolution": {{"map_origin": {}, "map_size": {}}}, {}}})",
                     point(origin.first, origin.second), point(20, 12), rest);
}

std::string walls(std::string_view lines) { return fmt::format(R"("line_of_sight": [{}])", lines); }

Plan plan_of(std::string_view map) { return read_universal_vtt(map, Length{50}).value(); }

std::string refusal_of(std::string_view map, const std::string& scale = "5") {
  const auto imported = library().import_map({map, "test.uvtt", scale, nullptr});
  return imported ? "" : imported.error().reason;
}

// Of lines from the point to every 5 mm of the table's edge, those that get there.
int ways_out(const Plan& plan, Point from) {
  const Ground ground(plan.far_corner, plan.terrain);
  const Doors shut(ground.door_count(), false);
  const auto [right, bottom] = plan.far_corner;
  int ways = 0;
  for (int x = 0; x <= right; x += 5)
    ways += ground.sight(from, {x, 0}, shut, {}) + ground.sight(from, {x, bottom}, shut, {});
  for (int y = 0; y <= bottom; y += 5)
    ways += ground.sight(from, {0, y}, shut, {}) + ground.sight(from, {right, y}, shut, {});
  return ways;
}

TEST(MapImport, TheOriginIsTakenFromWallsObjectsPortalsAndLightsAlike) {
  const Plan plan = plan_of(map_with(
      fmt::format(
          R"({}, "objects_line_of_sight": [{}], "portals": [{}, {}], "lights": [{{"position": {}, "range": 2.5}}])",
          walls(line({{3, 2}, {5, 2}})), line({{3, 4}, {5, 4}}), portal({{3, 6}, {4, 6}}, true),
          portal({{3, 8}, {4, 8}}, false), point(12, 7)),
      {2, 1}));
  EXPECT_EQ(plan.far_corner, (Point{1000, 600}));
  ASSERT_EQ(plan.terrain.size(), 4U);
  const std::array kinds{TerrainKind::wall, TerrainKind::wall, TerrainKind::door, TerrainKind::window};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    EXPECT_EQ(plan.terrain[i].kind, kinds.at(i));
    EXPECT_EQ(plan.terrain[i].points.front(), (Point{50, 50 + 100 * static_cast<int>(i)}));
  }
  EXPECT_THAT(plan.lights, ElementsAre(Pool{{500, 300}, {125}, {}}));
}

TEST(MapImport, WhatLiesOffTheTableIsCutOrLeftOutAndSaidSo) {
  const Plan plan = plan_of(map_with(fmt::format(
      R"({}, "lights": [{{"position": {}, "range": 2}}])",
      walls(line({{18, 2}, {22, 4}, {22, 6}, {18, 8}}) + "," + line({{30, 1}, {31, 1}}) + "," + line({{1, 1}, {1, 1}})),
      point(-1, 3))));
  ASSERT_EQ(plan.terrain.size(), 2U);
  EXPECT_THAT(plan.terrain[0].points, ElementsAre(Point{900, 100}, Point{1000, 150}));
  EXPECT_THAT(plan.terrain[1].points, ElementsAre(Point{1000, 350}, Point{900, 400}));
  for (const auto* note : {"Cut 1 line", "Left out 1 line beyond", "Left out 1 segment", "Left out 1 light beyond"})
    EXPECT_THAT(plan.notes, Contains(HasSubstr(note)));
}

TEST(MapImport, ADoorThatIsNarrowerThanItsGapIsWeldedIn) {
  const auto room = [](double gap) {
    return plan_of(map_with(fmt::format(R"({}, "portals": [{}])",
                                        walls(line({{8, 5 - gap}, {8, 3}, {12, 3}, {12, 8}, {8, 8}, {8, 6 + gap}})),
                                        portal({{8, 5}, {8, 6}}, true))));
  };
  EXPECT_EQ(ways_out(room(0.04), {410, 249}), 0);
  EXPECT_THAT(room(0.04).notes, Contains("Welded 2 gaps of up to 0.5 cm."));
  EXPECT_GT(ways_out(room(0.3), {410, 240}), 0) << "A slit that can be seen is meant.";
  EXPECT_THAT(room(0).notes, Not(Contains(HasSubstr("Welded"))));
}

// Each wall runs to within 0.04 of a square of the next one's end or, past its end, of its side.
TEST(MapImport, NoSightLeavesARoomWhoseWallsNearlyMeetAtAnyAngle) {
  Random random(1);
  const auto wobble = [&] { return random.between(-28, 28) / 1000.0; };
  for (int room = 0; room < 100; ++room) {
    const int sides = random.between(3, 9);
    const double turned = random.between(0, 628) / 100.0;
    const double overhang = room % 2 == 0 ? 0 : 0.2;
    const auto corner = [&](int i) {
      const double angle = turned + 2 * std::numbers::pi * i / sides;
      return std::pair(10 + 3 * std::cos(angle), 6 + 3 * std::sin(angle));
    };
    std::string lines;
    for (int i = 0; i < sides; ++i) {
      const auto [from, to] = std::pair(corner(i), corner(i + 1));
      Squares ends{
          {from.first + (from.first - to.first) * overhang, from.second + (from.second - to.second) * overhang}, to};
      ends[1].first += wobble();
      ends[1].second += wobble();
      lines += (i == 0 ? "" : ",") + line(ends);
    }
    const Plan plan = plan_of(map_with(walls(lines)));
    for (int i = 0; i < sides; ++i) {
      const Point near_corner{static_cast<int>(500 + (corner(i).first - 10) * 46),
                              static_cast<int>(300 + (corner(i).second - 6) * 46)};
      ASSERT_EQ(ways_out(plan, near_corner), 0) << lines;
    }
  }
}

TEST(MapImport, AnOutlineThatMissesClosingIsClosed) {
  const Plan plan = plan_of(map_with(walls(line({{8, 5}, {8, 3}, {12, 3}, {12, 8}, {8, 8}, {8, 5.04}}))));
  EXPECT_EQ(ways_out(plan, {405, 251}), 0);
}

TEST(MapImport, ALightOnAWallIsMovedOffIt) {
  const std::string map = map_with(
      fmt::format(R"({}, "lights": [{{"position": {}, "range": 2}}])", walls(line({{8, 3}, {8, 8}})), point(8, 5)));
  EXPECT_THAT(plan_of(map).notes, Contains(HasSubstr("Moved 1 light off a wall")));
  EXPECT_EQ(refusal_of(map), "");
}

TEST(MapImport, TheSidesStartInADungeonsRoomsAndNotInTheRockAroundIt) {
  const Plan plan = plan_of(map_with(fmt::format(R"({}, "portals": [{}])",
                                                 walls(line({{2, 4}, {18, 4}, {18, 8}, {2, 8}, {2, 4}}) + "," +
                                                       line({{10, 4}, {10, 5}}) + "," + line({{10, 6}, {10, 8}})),
                                                 portal({{10, 5}, {10, 6}}, true))));
  const Sites sites = choose_sites(plan, {120}).value();
  const Polygon rooms{{100, 200}, {900, 200}, {900, 400}, {100, 400}};
  for (const Point at : {sites.attack.top_left, sites.attack.bottom_right, sites.defence.top_left,
                         sites.defence.bottom_right, sites.objective})
    EXPECT_TRUE(contains(rooms, at)) << to_text(at);
  EXPECT_GT(std::abs(sites.attack.top_left.x - sites.defence.top_left.x), 600);
  EXPECT_NEAR(sites.objective.x, 500, 100);
}

TEST(MapImport, ThePictureIsKeptAndAPathIsNot) {
  const auto imported =
      library().import_map({map_with(R"("image": "iVBORw0KGgoAAAAN")"), "old_\"mill\\.dd2vtt", "", nullptr}).value();
  const auto scenario = library().load({.scenario = imported.scenario}, "test").value();
  EXPECT_EQ(scenario->billing().backdrop, std::string("\x89PNG\r\n\x1a\n\0\0\0\r", 12));
  EXPECT_EQ(scenario->billing().title, "Old mill");
  const Plan plan = plan_of(map_with(R"("image": "maps/cave.png")"));
  EXPECT_EQ(plan.picture, "");
  EXPECT_THAT(plan.notes, Contains(HasSubstr("never opened")));
  EXPECT_THAT(library()
                  .load({.scenario = library().shipped("old-mill").value() + "[picture]\ndata = \"mill.png\""}, "test")
                  .error()
                  .reason,
              HasSubstr("never opened"));
}

TEST(MapImport, AScaleIsReadAsPeopleWriteIt) {
  const auto width_at = [](const std::string& scale) {
    const auto text = library().import_map({map_with(walls("")), "a", scale, nullptr}).value().scenario;
    return std::stod(text.substr(text.find("width = ") + 8));
  };
  for (const auto* scale : {"2.5", "2,5", " 2.5 CM ", "25mm"}) EXPECT_EQ(width_at(scale), 50) << scale;
  EXPECT_EQ(width_at("5 in"), 254);
  EXPECT_EQ(width_at(""), 120);
  for (const auto* scale : {"5 ft", "0", "-3", "big", "nan", "1:56"})
    EXPECT_THAT(refusal_of(map_with(walls("")), scale), HasSubstr("length of one square")) << scale;
}

TEST(MapImport, ABadFileIsRefusedWithItsCause) {
  const std::string good = map_with(walls(line({{1, 1}, {2, 2}})));
  EXPECT_EQ(refusal_of("\ufeff" + good + "\r\n"), "");
  EXPECT_THAT(refusal_of(good.substr(0, good.size() - 9)), HasSubstr("stops short"));
  EXPECT_THAT(refusal_of("\x89PNG"), HasSubstr("not a Universal VTT map"));
  EXPECT_THAT(refusal_of("/**/ [1]"), HasSubstr("not a Universal VTT map"));
  EXPECT_THAT(plan_of("// exported today\n" + good).terrain.at(0).points, ElementsAre(Point{50, 50}, Point{100, 100}));
  for (const auto* blank : {"", "\ufeff\r\n"}) EXPECT_THAT(refusal_of(blank), HasSubstr("is empty"));
  EXPECT_THAT(refusal_of("```json\n" + good + "\n```"), HasSubstr("backticks"));
  for (const std::string word : {"NaN", "Infinity", "-Infinity"})
    EXPECT_THAT(refusal_of(map_with("\"a\": " + word)), HasSubstr("are not numbers")) << word;
  EXPECT_THAT(refusal_of("{}"), HasSubstr("no \"resolution\""));
  EXPECT_THAT(refusal_of("{\n\"format\": 0,3}"), HasSubstr("line 2"));
  EXPECT_THAT(refusal_of(map_with(walls(R"([{"x": 1, "y": 1}, {"x": "2", "y": 2}])"))),
              HasSubstr("\"line_of_sight[0][1].x\" must be a number"));
  EXPECT_THAT(refusal_of(map_with(walls(line({{1, 1}, {1e300, 2}})))), HasSubstr("at most a million"));
  EXPECT_THAT(refusal_of(R"({"a":{"b":4,"":/9j/,"c":"ground.png"}})"), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal_of(map_with("\"a\": " + std::string(100, '['))), HasSubstr("nested 16 deep"));
  EXPECT_THAT(refusal_of(map_with("\"a\": " + std::string(500'000, ','))), HasSubstr("500000 values"));
  EXPECT_THAT(refusal_of(good, "0.5"), HasSubstr("Give another scale"));
  std::string knot = line({{1, 1}, {1.05, 1.05}});
  while (knot.size() < 300'000) knot += "," + knot;
  EXPECT_THAT(refusal_of(map_with(walls(knot))), HasSubstr("too many walls in one place"));
}

}  // namespace
}  // namespace starshell

// Scenario files, deployment, the ways in which an order may be written, and the computer player.
#include <set>

#include "field.hpp"
#include "rules/library.hpp"

namespace starshell::company {
namespace {

std::string with(std::string text, std::string_view old_words, std::string_view new_words) {
  return text.replace(text.find(old_words), old_words.size(), new_words);
}

constexpr const char* meeting = R"(title = "Meeting"
rules = "company-grid"
conditions = { night = "advanced", visual_range = 2 }
[[sides]]
id = "south"
edge = "south"
zone = "A8-C8"
platoons = [{ name = "Foot", groups = ["command, 2 rifles", "LMG"] }, { name = "Armour", groups = ["tank"] }]
[[sides]]
id = "north"
edge = "north"
zone = "A1-H2"
platoons = [{ name = "Guard", groups = ["command", { bases = "MMG", at = "D3" }] }]
)";

TEST(Scenario, EachMistakeIsNamedWithItsLine) {
  EXPECT_EQ(mistakes_in(meeting), "");
  for (const auto& [was, now, mistake] : std::vector<std::array<std::string, 3>>{
           {"2 rifles", "2 riffles", R"(test.toml:8: "riffles" is not a kind of base)"},
           {"2 rifles", "8 rifles", "test.toml:8: A square holds 8 bases at most."},
           {"2 rifles", "999999 rifles", "A square holds 8 bases at most."},
           {"command, 2", "2", "needs exactly one command base"},
           {"\"tank\"", "\"tank, rifle\"", "A platoon with tanks has nothing else."},
           {"\"LMG\"", "\"\"", "A group needs a base"},
           {"A8-C8", "A8-B8", "test.toml:7: The side's \"zone\" needs a free square for each group"},
           {"A1-H2", "A1-H8", "A8 is in both sides' zones."},
           {"D3", "B8", "B8 is in the enemy's zone."},
           {"D3", "K3", "K3 is off the map"},
           {"Guard", "B2", "an order would take it for a square"},
           {"edge = \"north\"", "edge = \"north\"\nnation = \"Finland\"", "it may be Britain, America"},
           {"visual_range = 2", "hit = 9", "\"hit\" must be from 1 to 7."},
           {"visual_range = 2", "simple_visual_ranges = [1, 2]", "each of the six faces"},
       }) {
    EXPECT_THAT(mistakes_in(with(meeting, was, now)), HasSubstr(mistake));
  }
}

TEST(Scenario, ConditionsOverrideTheTables) {
  const std::string conditions = advanced(3) + "\nhit = 4\ncover.open.save = 7\nbases.rifle.dice = 2\n" +
                                 "nations.Finland.light_mortar = [\"smoke\"]";
  const auto game =
      Field{conditions, {"D6: rifle, light mortar"}, {"D3: rifle"}, {}, "nation = \"finland\""}.acting("D6");
  EXPECT_EQ(game.chances(south, "shoot D3").at("no loss"), "1/4");
  EXPECT_EQ(game.refusal(south, "mortar D3"), "The light mortars of Finland have no HE.");
}

TEST(Deployment, IsSecretUntilBothSidesHaveFinished) {
  TestGame game(meeting);
  game.play(south, "deploy Foot at A8");
  EXPECT_EQ(game.bytes(north), "");
  EXPECT_THAT(game.refusal(south, "end"), HasSubstr("1 base still to place"));
  EXPECT_THAT(game.refusal(south, "deploy tank at A8"), HasSubstr("one platoon only"));
  EXPECT_THAT(game.refusal(south, "deploy tank at A7"), HasSubstr("outside your zone"));
  EXPECT_THAT(game.refusal(north, "deploy MMG at A1"), HasSubstr("The scenario fixes"));
  game.roll(south, "deploy auto");
  EXPECT_EQ(game.told(north), "Deployed: South.\n");
  EXPECT_EQ(shown_in(game, north, "A8"), "");
  game.roll(north, "deploy auto");
  EXPECT_EQ(shown_in(game, north, "A8"), "?");
}

TEST(Deployment, AutoBeginsAfreshWhenNoSquareIsLeft) {
  TestGame game(meeting);
  for (const auto* order : {"deploy 1 at A8", "deploy 2 at B8", "deploy 3 at C8"}) game.play(south, order);
  EXPECT_THAT(game.roll(south, "deploy draft"), HasSubstr("placed afresh"));
  EXPECT_EQ(game.refusal(south, "end"), "");
}

TEST(Deployment, AutoDiffersFromGameToGame) {
  std::set<std::string> layouts;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    layouts.insert(TestGame(library().shipped("henderson-ridge").value(), {}, seed).roll(north, "deploy auto"));
  }
  EXPECT_GE(layouts.size(), 12U);
}

TEST(Orders, BasesAndSquaresMayBeNamedInSeveralWays) {
  const auto game = Field{by_day, {"H6: 2 rifles", "A8: rifle"}, {"H4: rifle"}}.acting("H6");
  const auto plain = game.odds(south, "shoot H4").summary();
  for (const auto* order : {"FIRE at h 4", "shoot the cross", "shoot A", "shoot H4 with 1-2", "shoot H4 with 1 and 2",
                            "shoot H4 with rifles", "shoot H4 with all", "shoot H4 with H6", "shoot H4 with foot"}) {
    EXPECT_EQ(game.odds(south, order).summary(), plain) << order;
  }
}

TEST(Secrecy, AnOrderAboutAnUnseenSquareReadsAsIfItWereEmpty) {
  const auto held = Field{simple(1), {"D6: MMG, light mortar"}, {"D4: gun"}}.acting("D6");
  const auto empty = Field{simple(1), {"D6: MMG, light mortar"}, {"A1: gun"}}.acting("D6");
  for (const auto* order : {"shoot D4", "mortar D4", "assault D4", "move to D4", "motivate D4"}) {
    EXPECT_EQ(held.refusal(south, order), empty.refusal(south, order));
  }
  EXPECT_EQ(held.odds(south, "move to D3").DebugString(), empty.odds(south, "move to D3").DebugString());
}

// The kinds of order that the computer gives on one side or both, and how many games that side wins.
struct Record {
  std::set<std::string> orders;
  int wins = 0;
};

Record computer_plays(std::string_view scenario, Viewer side, bool against_itself, int games) {
  Record record;
  for (int number = 1; number <= games; ++number) {
    auto seed = static_cast<std::uint64_t>(number);
    TestGame game(library().shipped(scenario).value(), {.silent = true}, seed);
    for (Standing now = game.match().standing(side); !now.over; now = game.match().standing(side)) {
      const Viewer next = viewer_of(now.awaited.front());
      const bool idle = next != side && !against_itself && now.go > 0;
      const std::string order = idle ? "end" : game.match().advise(next, ++seed).value();
      record.orders.insert(order.substr(0, order.rfind(' ')));
      game.roll(next, order);
    }
    if (game.match().standing(side).winners == std::vector{side_of(side)}) ++record.wins;
  }
  return record;
}

TEST(Computer, UsesEveryArm) {
  auto orders = computer_plays("farm-at-le-mesnil", south, true, 8).orders;
  orders.merge(computer_plays("henderson-ridge", south, true, 8).orders);
  EXPECT_THAT(orders, testing::IsSupersetOf({"move to", "shoot", "assault", "flare", "mortar HE at", "mortar smoke at",
                                             "mortar starshell at", "artillery HE at", "artillery starshell at"}));
}

TEST(Computer, DefeatsAnAttackerWhoStandsStillAndMostlyADefenderWhoDoes) {
  EXPECT_EQ(computer_plays("henderson-ridge", north, false, 4).wins, 4);
  EXPECT_GE(computer_plays("farm-at-le-mesnil", south, false, 10).wins, 7);
}

}  // namespace
}  // namespace starshell::company

// A club's own figures: house rules, skills and qualities, and inches.
#include "rules/library.hpp"
#include "skirmish.hpp"

namespace starshell {
namespace {

using testing::AllOf;

const Skirmish two_men{.markers = {man(1, 20, 50), man(11, 32, 50)}};

TestGame under(std::string_view house_rules, const Skirmish& skirmish = two_men) {
  return TestGame(skirmish.text(), {}, 1, house_rules);
}

// The skirmish's numbers are then inches.
TestGame in_inches(const Skirmish& skirmish, GameOptions options = {}) {
  return TestGame("units = \"inches\"\n" + skirmish.text(), options);
}

TEST(HouseRules, BeatTheTablesAndYieldToTheScenario) {
  constexpr std::string_view house = "[conditions]\nmarch = 12\nspot_factor = 3\nnight = \"no-moon\"\n";
  Skirmish skirmish = two_men;
  skirmish.conditions = "spot_factor = 9";
  const TestGame game = under(house, skirmish);
  EXPECT_THAT(game.refusal(red, "move 1 to 20,63"), HasSubstr("can march 12 cm"));
  EXPECT_EQ(game.chances(red, "spot 11 with 1").at("spotted"), "1/5");
}

TEST(HouseRules, YieldToTheScenarioEvenWhereTheyNameTheNight) {
  constexpr std::string_view house = "[conditions.half-moon]\nspot_factor = 3\n";
  EXPECT_EQ(under(house, two_men).chances(red, "spot 11 with 1").at("spotted"), "4/5");
  Skirmish skirmish = two_men;
  skirmish.conditions = "spot_factor = 9";
  EXPECT_EQ(under(house, skirmish).chances(red, "spot 11 with 1").at("spotted"), "1/5");
}

TEST(HouseRules, AWeaponMayBeBegunThereAndChangedByTheScenario) {
  const Skirmish skirmish{.markers = {man(1, 20, 50, "weapon = \"sten\""), man(11, 29, 50)},
                          .conditions = "weapons.sten = { short = [10, 80] }"};
  TestGame game =
      under("[conditions.weapons]\nSten = { short = [10, 70], medium = [20, 40], long = [30, 10] }", skirmish);
  EXPECT_THAT(game.play(red, "shoot 11 with 1", {100}), HasSubstr("needs 60 or less"));
}

TEST(HouseRules, MistakesNameTheFileAndLineThatTheyAreIn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[conditions]\n\nmarhc = 12\n", "club.toml:3: Unknown key \"marhc\". Did you mean \"march\"?"},
      {"[conditions]\nmarch = 900\n", "club.toml:2: \"march\" must be from 1 cm to 200 cm."},
      {"units = \"in\"\n[conditions]\nmarch = 900\n", "club.toml:3: \"march\" must be from 0.4 in to 80 in."},
      {"[conditions]\n\nheavy_wound = 2\n", "club.toml:3: light_wound is above heavy_wound."},
      {"[conditions.skills]\nsly = { sneek = 1 }\n", "club.toml:2: Unknown key \"sneek\"."},
      {"march = 12\n", "club.toml:1: Unknown key \"march\"."},
      {"\n[conditions\n", "club.toml:2: "},
      {"units = \"feet\"\n", "club.toml:1: \"units\" cannot be \"feet\""},
      {"rules = \"company-grid\"\n", "club.toml:1: These are house rules for \"company-grid\""},
  };
  for (const auto& [house, mistake] : cases)
    EXPECT_THAT(mistakes_in(two_men.text(), house), testing::StartsWith(mistake));
  Skirmish wrong = two_men;
  wrong.conditions = "march = 0";
  EXPECT_THAT(mistakes_in(wrong.text(), "[conditions]\ndouble = 0\n"),
              AllOf(testing::StartsWith("test.toml:10: \"march\""), HasSubstr("\nclub.toml:2: \"double\"")));
}

TEST(HouseRules, AreNeverFetchedByName) {
  EXPECT_EQ(mistakes_in("house_rules = \"CMakeLists.toml\"\n" + two_men.text()),
            "test.toml:1: This scenario needs the house rules \"CMakeLists.toml\", which did not come with it.");
  for (const std::string name : {"../club.toml", "/club.toml", ".hidden.toml", "club.txt"}) {
    EXPECT_THAT(mistakes_in("house_rules = \"" + name + "\"\n" + two_men.text(), "[conditions]"),
                HasSubstr("in the scenario's own folder"));
  }
}

TEST(HouseRules, AreReadByEveryRuleSet) {
  for (const auto& name : library().shipped_names()) {
    const std::string scenario = library().shipped(name).value();
    EXPECT_EQ(mistakes_in(scenario, "title = \"Ours\"\n[conditions]\n"), "") << name;
    EXPECT_THAT(mistakes_in(scenario, "[conditions]\nflavour = 1\n"), testing::StartsWith("club.toml:2: Unknown key"))
        << name;
  }
  EXPECT_THAT(mistakes_in(library().shipped("orchard-ridge").value(), "units = \"inches\""),
              HasSubstr("is not played in inches"));
}

constexpr const char* talents = R"([conditions.skills]
night_eyes = { spot = 2 }
marksman = { shoot = 10 }
brawler = { melee = 3 }
poacher = { hide = 1, sneak = 2 }
evade = { sneak = 0 }
[conditions.qualities]
elite = { shoot = 20, spot = 1 }
veteran = { melee = 2 }
)";

TEST(Skills, AddToTheRollsThatTheyNameOnceForEachLevel) {
  const TestGame game = start({.markers = {man(1, 20, 50, "skills = { \"Night eyes\" = 2, poacher = 1 }"),
                                           man(2, 20, 60, "evade = 3"), man(11, 34, 50)},
                               .conditions = talents});
  EXPECT_EQ(game.chances(red, "spot 11 with 1").at("spotted"), "4/5");
  EXPECT_EQ(game.chances(red, "sneak 1 to 15,50").at("moves, evading"), "7/10");
  EXPECT_EQ(game.chances(red, "sneak 2 to 15,60").at("moves, evading"), "1/2");
  EXPECT_THAT(after(game, "spot 11 with 1", {3}).told(red), HasSubstr("+4 night eyes"));
  EXPECT_THAT(game.view(blue).DebugString(), Not(HasSubstr("night eyes")));
}

TEST(Skills, AQualityOfOnesOwnHasItsOwnFiguresAndAChangedOneKeepsTheRest) {
  const auto needs = [](const std::string& keys) {
    TestGame game = start({.markers = {man(1, 20, 50, keys), man(11, 29, 50)}, .conditions = talents});
    return game.play(red, "shoot 11 with 1", {100});
  };
  EXPECT_THAT(needs("quality = \"elite\", skills = [\"marksman\"]"), HasSubstr("needs 70 or less"));
  EXPECT_THAT(needs("quality = \"veteran\""), HasSubstr("needs 50 or less"));
}

TEST(Skills, AnEnemysTellInMeleeButNotInTheOdds) {
  const auto brawl = [](const std::string& keys) {
    return start({.markers = {man(1, 20, 50, "quality = \"veteran\""), man(11, 22, 50, keys)}, .conditions = talents});
  };
  TestGame game = brawl("skills = \"brawler\"");
  EXPECT_EQ(game.odds(red, "fight 11 with 1").DebugString(), brawl("").odds(red, "fight 11 with 1").DebugString());
  EXPECT_THAT(game.play(red, "fight 11 with 1", {6, 5}),
              AllOf(HasSubstr("+2 veteran"), HasSubstr("+3 brawler"), HasSubstr("neither")));
}

TEST(Skills, OneThatIsNotDefinedIsAMistake) {
  for (const auto* keys : {"skills = [\"marksmen\"]", "skills = { marksmen = 1 }"}) {
    const Skirmish skirmish{.markers = {man(1, 20, 50, keys), man(11, 40, 50)}, .conditions = talents};
    EXPECT_THAT(mistakes_in(skirmish.text()), HasSubstr("Did you mean \"marksman\"?"));
  }
}

TEST(Inches, AMoveOfExactlyThePaceIsAllowedFromAnyTenth) {
  for (int tenths = 0; tenths < 10; ++tenths) {
    const double x = 20 + tenths / 10.0;
    TestGame game = in_inches({.markers = {man(1, x, 50), man(11, 90, 50)}, .conditions = "march = 6.5"});
    EXPECT_THAT(game.refusal(red, fmt::format("move 1 to {:.1f},50", x + 6.7)),
                HasSubstr("can march 6.5 in; that path is 6.7 in"));
    const std::string end = fmt::format("{:g},50", x + 6.5);
    EXPECT_THAT(game.play(red, "move 1 to " + end), HasSubstr("moves to " + end + "."));
  }
}

TEST(Inches, AreInTheBoardStatusReportsOddsAndRulings) {
  TestGame game = in_inches({.markers = {man(1, 20, 50), man(11, 26, 50)}, .carcass = 1}, {.umpire = true});
  const auto view = game.view(red);
  EXPECT_EQ(view.board().unit(), wire::Board::INCHES);
  EXPECT_EQ(view.board().width(), 200 * 25);
  EXPECT_THAT(view.DebugString(), AllOf(HasSubstr("\"4 in\""), Not(HasSubstr(" cm"))));
  for (const auto& offer : view.offers()) EXPECT_EQ(game.refusal(red, offer.example()), "");
  EXPECT_THAT(game.odds(red, "spot 11 with 1").summary(), HasSubstr("6 in away"));
  EXPECT_THAT(game.play(red, "spot 11 with 1", {10}), HasSubstr("spotted at 26,50"));
  game.play(the_umpire, "place 11 at 40.25,3");
  EXPECT_THAT(game.told(red), HasSubstr("is now at 40.25,3."));
  EXPECT_THAT(game.play(red, "carcass at 100,50 cm", {10}), HasSubstr("lands at 40,20"));
}

TEST(Inches, EachFileIsReadInItsOwnUnit) {
  const TestGame game = under("units = \"Inches\"\n[conditions]\nmarch = 5\n");
  EXPECT_EQ(where(game, 1), cm(20, 50));
  EXPECT_THAT(game.refusal(red, "move 1 to 8,26"), HasSubstr("can march 5 in; that path is 6 in"));
}

TEST(Inches, AScenarioThatNamesHouseRulesInThemMustSayWhatItIsIn) {
  const std::string scenario = "house_rules = \"club.toml\"\n" + two_men.text();
  EXPECT_THAT(mistakes_in(scenario, "units = \"inches\""),
              testing::StartsWith("test.toml:1: These house rules are in"));
  EXPECT_EQ(mistakes_in("units = \"cm\"\n" + scenario, "units = \"inches\""), "");
}

TEST(Inches, TheComputerGivesItsOrdersInThemAtEitherLevel) {
  TestGame game(library().shipped("old-mill").value(), {}, 1, "units = \"inches\"");
  int moves = 0;
  for (std::uint64_t order = 0; game.view(spectator).status().turn() < 3; ++order) {
    const Viewer side = viewer_of(game.match().standing(spectator).awaited.at(0));
    const auto advice = game.match().advise_as({side == red ? Level::hard : Level::easy}, side, order).value();
    moves += advice.starts_with("move") ? 1 : 0;
    game.roll(side, advice);
  }
  EXPECT_GT(moves, 5);
}

}  // namespace
}  // namespace starshell

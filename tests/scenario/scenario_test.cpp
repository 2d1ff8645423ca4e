// Scenario files as people write them: what is forgiven, and how each mistake is reported.
#include <fstream>
#include <functional>
#include <sstream>

#include "common/text.hpp"
#include "engine/random.hpp"
#include "rules/library.hpp"
#include "support/test_game.hpp"

namespace starshell {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// The tests count on these line numbers.
constexpr std::string_view clean = R"(title = "The Ford"
rules = "night-skirmish"
turns = 6
[conditions]
night = "half-moon"
[table]
width = 100
height = 60
[[terrain]]
kind = "water"
points = [[45, 0], [55, 0], [55, 25], [45, 25]]
[[terrain]]
kind = "door"
name = "Gate"
points = [[70, 20], [70, 40]]
[[lights]]
kind = "campfire"
at = [80, 50]
[[objectives]]
at = [50, 40]
radius = 8
points = 3
[[sides]]
id = "red"
zone = [[0, 0], [20, 0], [20, 60], [0, 60]]
[[sides.sections]]
figures = [{ name = "Renée", weapon = "rifle" }]
[[sides]]
id = "blue"
false_markers = [{ marker = 21, at = [90, 10] }]
[[sides.sections]]
figures = [
  { name = "Hob", leader = true, marker = 22, at = [90, 20] },
  { name = "Owl", marker = 23, at = [90, 30] },
]
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  EXPECT_NE(text.find(from), std::string_view::npos) << from;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string with(std::string_view from, std::string_view to) { return replaced(clean, from, to); }

std::string with_conditions(std::string_view line) {
  return with("[conditions]\n", fmt::format("[conditions]\n{}\n", line));
}

// Each "#" becomes the count so far.
std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) {
    for (const char c : text) result += c == '#' ? std::to_string(i) : std::string(1, c);
  }
  return result;
}

// The file has this mistake and no other.
void expect_only(const std::string& file, int line, const std::string& cause) {
  const std::string mistakes = mistakes_in(file);
  EXPECT_THAT(split(mistakes, "\n"),
              ElementsAre(AllOf(StartsWith(fmt::format("test.toml:{}: ", line)), HasSubstr(cause))));
}

void expect_cause(const std::string& file, const std::string& cause) {
  const std::string mistakes = mistakes_in(file);
  EXPECT_THAT(split(mistakes, "\n"), ElementsAre(HasSubstr(cause)));
}

TEST(Mistakes, BadSyntaxGetsAHint) {
  expect_only(with("turns = 6", "turns 6"), 3, "expected '='");
  expect_only(with("\"half-moon\"", "half-moon"), 5, "needs quotes");
  expect_only(with("\"half-moon\"", "“half-moon”"), 5, "straight quotes");
  expect_only(with("width = 100", "width = 100,5"), 7, "decimal with a point");
  expect_only(with("width = 100", "width = 100 cm"), 7, "no unit");
  expect_only(with("height = 60", "width = 60"), 8, "width");
  expect_only("```toml\n" + std::string(clean) + "```\n", 1, "backticks");
  expect_only(with("Renée",
                   "Ren\xE9"
                   "e"),
              27, "UTF-8");
}

TEST(Mistakes, AMisspeltKeyIsOneMistakeWithASuggestion) {
  expect_only(with("radius = 8", "raduis = 8"), 21, "Unknown key \"raduis\". Did you mean \"radius\"?");
  expect_only(with("turns", "turn"), 3, "Did you mean \"turns\"?");
  expect_only(with("[table]", "[tabel]"), 6, "Did you mean \"table\"?");
  expect_only(with("weapon =", "wepon ="), 27, "Did you mean \"weapon\"?");
  expect_only(with_conditions("spot_raduis = 5"), 5, "Did you mean \"spot_radius\"?");
  expect_only(with("height = 60", "height = 60\ncolour = 1"), 9, "The keys here are width and height.");
}

TEST(Mistakes, AKeyGivenTwiceInDifferentCaseIsNotSilentlyDropped) {
  expect_only(with("turns = 6", "turns = 6\nTurns = 7"), 4, "given twice");
  expect_only(with_conditions("light_radius.torch = 3\nlight_radius.Torch = 4"), 6, "given twice");
}

TEST(Mistakes, AMissingKeyIsReportedWhereItBelongs) {
  expect_only(with("rules = \"night-skirmish\"", ""), 1, "\"rules\" is missing");
  expect_only(with("turns = 6", ""), 1, "\"turns\" is missing");
  expect_only(with("height = 60", ""), 6, "\"height\" is missing");
  expect_only(with("name = \"Owl\", ", ""), 34, "\"name\" is missing");
  expect_only(with("kind = \"campfire\"", ""), 16, "needs a \"kind\" or a \"radius\"");
  expect_only(with("\"campfire\"", "\"window\""), 16, "\"facing\" is missing");
  expect_only(with(", at = [90, 30]", ""), 28, "needs a \"zone\"");
}

TEST(Mistakes, AValueOfTheWrongTypeIsOneMistake) {
  expect_only(with("width = 100", "width = \"100\""), 7, "must be a number");
  expect_only(with("turns = 6", "turns = 6.5"), 3, "whole number");
  expect_only(with("turns = 6", "turns = nan"), 3, "must be a number");
  expect_only(with("\"The Ford\"", "1815-06-18"), 1, "text in quotes");
  expect_only(with("\"The Ford\"", "\" \""), 1, "is empty");
  expect_only(with("leader = true", "leader = \"yes\""), 33, "true or false");
  expect_only(with("[80, 50]", "\"80,50\""), 18, "a place such as");
  expect_only(with("[80, 50]", "[80,5, 50]"), 18, "decimal with a point");
  expect_only(with("[[lights]]", "[lights]"), 16, "double brackets");
  expect_only(with("[table]", "[[table]]"), 6, "a table of keys");
  expect_only(with("[{ name = \"Renée\", weapon = \"rifle\" }]", "[\"Renée\"]"), 27, "Each item of \"figures\"");
  expect_only(with("[{ marker = 21, at = [90, 10] }]", "[21]"), 30, "Each item of \"false_markers\"");
  expect_only(with_conditions("weapons.sling = 5"), 5, "a table of keys");
  expect_only(with_conditions("weapons.musket.short = [15, 60, 1]"), 5, "A band is");
}

TEST(Mistakes, AnUnknownChoiceListsTheChoices) {
  expect_only(with("night-skirmish", "night-skirmsh"), 2, "Did you mean \"night-skirmish\"?");
  expect_only(with("half-moon", "dusk"), 5, "full-moon, half-moon, no-moon, light-fog, thick-fog or roll");
  expect_only(with("\"rifle\"", "\"bow\""), 27, "musket, rifle or pistol");
  expect_only(with("kind = \"door\"", "kind = \"dor\"\nopen = true"), 13, "Did you mean \"door\"?");
}

TEST(Mistakes, APointOffTheTableIsOneMistakeWhereverItIs) {
  expect_only(with("[55, 0]", "[55, -1]"), 11, "55,-1 is off the table, which runs from 0,0 to 100,60.");
  expect_only(with("[80, 50]", "[80, 60.1]"), 18, "off the table");
  expect_only(with("[50, 40]", "[1e300, 40]"), 20, "off the table");
  expect_only(with("[20, 60]", "[20, 61]"), 25, "off the table");
  expect_only(with("[90, 30]", "[101, 30]"), 34, "off the table");
}

TEST(Mistakes, NothingMayStandInWaterOrOnADoor) {
  expect_only(with("[90, 30]", "[50, 10]"), 34, "Owl cannot stand at 50,10: that is in water.");
  expect_only(with("[90, 10]", "[70, 30]"), 30, "A false marker cannot stand at 70,30: that is in Gate");
  expect_only(with("[80, 50]", "[70, 30]"), 18, "in a wall");
}

TEST(Mistakes, NumbersNamesIdsAndLeadersMayNotRepeat) {
  expect_only(with("marker = 23", "marker = 22"), 34, "Marker number 22 is used twice; the other is on line 33.");
  expect_only(with("weapon = \"rifle\"", "marker = 21"), 30, "the other is on line 27");
  expect_only(with("\"Owl\"", "\"HÖB\""), 34, "used twice");
  expect_only(with("kind = \"campfire\"", "kind = \"campfire\"\nname = \"gate\""), 18, "used twice");
  expect_only(with("\"blue\"", "\"RED\""), 29, "Two sides have the id");
  expect_only(with("id = \"red\"", "id = \"red\"\nname = \"Blue\""), 29, "Two sides are called");
  expect_only(with("\"Owl\",", "\"Owl\", leader = true,"), 34, "one leader");
}

TEST(Mistakes, NamesAndIdsMustBeUsableInOrdersAndLinks) {
  expect_only(with("\"Owl\"", "\"7\""), 34, "cannot be a name");
  expect_only(with("\"Owl\"", "\"All\""), 34, "cannot be a name");
  expect_only(with("\"blue\"", "\"umpire\""), 29, "seat of its own");
  expect_only(with("\"blue\"", "\"the blues\""), 29, "only the letters");
}

TEST(Mistakes, ShapesAndForcesMustAmountToSomething) {
  expect_only(with("[70, 40]", "[70, 20]"), 15, "two different points");
  expect_only(with("[55, 25], [45, 25]", "[60, 0]"), 11, "three points");
  expect_only(with("kind = \"water\"", "kind = \"water\"\nopen = true"), 11, "Only a door");
  expect_only(with("[20, 0], [20, 60], [0, 60]", "[2, 0], [2, 2], [0, 2]"), 25, "room for 1");
  expect_only(with("{ name = \"Renée\", weapon = \"rifle\" }", ""), 27, "at least one figure");
  expect_only(std::string(clean.substr(0, clean.rfind("[[sides]]"))), 23, "at least two sides");
}

TEST(Mistakes, OverriddenTablesMustHangTogether) {
  expect_only(with_conditions("march = 30"), 5, "no less than the last");
  expect_only(with_conditions("lowest_chance = 96"), 5, "above highest_chance");
  expect_only(with_conditions("light_wound = 9"), 5, "above heavy_wound");
  expect_only(with_conditions("full_moon_roll = 8"), 5, "above half_moon_roll");
  expect_only(with_conditions("weapons.musket.short = [31, 60]"), 5, "no less than the last");
  expect_only(with_conditions("weapons.sling = { short = [5, 50], long = [9, 9] }"), 5, "\"medium\" is missing");
}

TEST(Mistakes, AllAreReportedInOrderOfLineUpToFifty) {
  const auto three = mistakes_in(
      replaced(replaced(with("[90, 30]", "[50, 10]"), "= 6\n", "= 0\n"), "at = [80, 50]", "at = [80, 50]\nlit = 1"));
  EXPECT_THAT(split(three, "\n"),
              ElementsAre(StartsWith("test.toml:3:"), StartsWith("test.toml:19:"), StartsWith("test.toml:35:")));
  const auto many = mistakes_in(repeated("key# = 1\n", 5000) + std::string(clean));
  EXPECT_EQ(split(many, "\n").size(), 51);
  EXPECT_THAT(many, testing::EndsWith("these are the first 50."));
}

TEST(Mistakes, WhatTheFileSaysCannotDriveATerminal) {
  EXPECT_THAT(mistakes_in(with("half-moon", "\\u001b[2J")), AllOf(HasSubstr("[2J"), testing::Not(HasSubstr("\x1b"))));
  EXPECT_EQ(TestGame(with("The Ford", "The\\u001bFord")).view(first_side).title(), "The Ford");
}

// The file that `make` gives is sound at the limit, and refused for one cause just past it.
void expect_limit(int limit, const std::function<std::string(int)>& make) {
  EXPECT_EQ(mistakes_in(make(limit)), "") << limit;
  expect_cause(make(limit + 1), std::to_string(limit));
}

TEST(Limits, OnNumbersAndText) {
  const auto number = [](std::string_view from, std::string_view to) {
    return [=](int n) { return with(from, replaced(to, "#", std::to_string(n))); };
  };
  const auto letters = [](std::string_view from, std::string_view to) {
    return [=](int n) { return with(from, replaced(to, "#", repeated("é", n))); };
  };
  expect_limit(500, number("turns = 6", "turns = #"));
  expect_limit(2000, number("width = 100", "width = #"));
  expect_limit(999, number("marker = 23", "marker = #"));
  expect_limit(1000, number("points = 3", "points = #"));
  expect_limit(1000, number("id = \"red\"", "id = \"red\"\ncarcass = #"));
  expect_limit(10, number("weapon = \"rifle\"", "evade = #"));
  expect_limit(5, number("[conditions]", "[conditions]\nmarker_factor = #"));
  expect_limit(120, letters("The Ford", "#"));
  expect_limit(60, letters("Owl", "#"));
  expect_limit(4000, letters("id = \"red\"", "id = \"red\"\nbriefing = \"#\""));
  expect_only(with("width = 100", "width = 9.9"), 7, "from 10 cm to 2000 cm");
}

TEST(Limits, OnCounts) {
  // The clean file has `already` of them.
  const auto more = [](std::string_view entry, int already) {
    return [=](int n) { return std::string(clean) + repeated(entry, n - already); };
  };
  expect_limit(8, more("[[sides]]\nid = \"s#\"\nsections = [{ figures = [{ name = \"A\", at = [1, #] }] }]\n", 2));
  expect_limit(10'000, more("[[terrain]]\nkind = \"hedge\"\npoints = [[30, 1], [30, 2]]\n", 2));
  expect_limit(500, more("[[lights]]\nradius = 1\nat = [30, 1]\n", 1));
  expect_limit(50, more("[[objectives]]\nradius = 1\nat = [30, 1]\npoints = 1\n", 1));
  expect_limit(100, more("[[sides.sections]]\nfigures = [{ name = \"Man #\", at = [99, 1] }]\n", 1));
  expect_limit(200, [](int n) {
    return fmt::format("{}[[sides.sections]]\nfigures = [{}]", clean,
                       repeated("{ name = \"Man #\", at = [99, 1] },", n - 2));
  });
  expect_limit(800, [](int n) { return with("{ marker = 21, at = [90, 10] }", repeated("{ at = [99, 1] },", n)); });
  expect_limit(100, [](int n) { return with_conditions(repeated("light_radius.lamp# = 1\n", n)); });
}

TEST(Limits, OnPoints) {
  const auto zigzag = [](int n) { return repeated("[30, 1], [31, 2],", n / 2) + repeated("[30, 3],", n % 2); };
  const auto piece = [&](std::string_view kind, int n) {
    return fmt::format("{}[[terrain]]\nkind = \"{}\"\npoints = [[39, 9], {}]", clean, kind, zigzag(n - 1));
  };
  expect_limit(40'000, [&](int n) { return piece("hedge", n - 2); });
  expect_limit(2'000, [&](int n) { return piece("wood", n - 4); });
  expect_limit(200, [&](int n) { return with("[20, 0], ", zigzag(n - 3)); });
}

TEST(Limits, AFileOverTwoMebibytesIsRefusedUnread) {
  std::string file = std::string(clean) + "#";
  file.resize(std::size_t{2} << 20, ' ');
  EXPECT_EQ(mistakes_in(file), "");
  expect_only(file + " ", 1, "2 MiB at most");
}

TEST(Limits, DeepNestingOfEveryKindIsRefused) {
  const std::string key = repeated("1.", 390) + "1";
  for (const auto& file :
       {"a = " + repeated("[", 20) + repeated("]", 20), "a = " + repeated("[", 500'000),
        "a = " + repeated("{a=", 400'000), repeated("a.", 500'000) + "a = 1", "[" + repeated("1.", 500'000) + "a]",
        "\ufeff[" + repeated("1.", 500'000) + "a]", repeated("\",\".", 400'000) + "a = 1",
        repeated(key + " = {x = '''\n''', ", 250) + "y = 1" + repeated("}", 250)}) {
    expect_cause(file, "nested");
  }
}

TEST(Limits, FullStopsInProseAreNotNesting) {
  const auto prose = repeated("Go. ", 999);
  EXPECT_EQ(mistakes_in(fmt::format("# {}\n{}", prose,
                                    with("id = \"red\"", fmt::format("id = \"red\"\nbriefing = \"{}\"", prose)))),
            "");
}

// All that both sides see of a game's first moves.
std::string as_played(const std::string& file) {
  TestGame game(file);
  game.roll(first_side, "deploy auto");
  return game.view(first_side).DebugString() + game.view(second_side).DebugString();
}

std::string in_utf16(std::string_view latin1, bool little_endian) {
  std::string bytes;
  for (const char c : latin1) bytes += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
  return bytes;
}

TEST(Forgiving, EncodingsAndLineEndsReadAsTheCleanForm) {
  const auto latin1 = replaced(with("é", "\xE9"), "\n", "\r\n");
  const auto expected = as_played(std::string(clean));
  EXPECT_THAT(expected, HasSubstr("Ren\\303\\251e"));
  for (const auto& file : {"\ufeff" + std::string(clean), with("\n", "\r\n"), with("\n", "\r"),
                           with(" = ", "\u00a0=\t"), "\xFF\xFE" + in_utf16(latin1, true),
                           "\xFE\xFF" + in_utf16(latin1, false), in_utf16(latin1, true), in_utf16(latin1, false)}) {
    EXPECT_EQ(mistakes_in(file), "");
    EXPECT_EQ(as_played(file), expected);
  }
  expect_only("\xFF\xFE" + in_utf16(replaced(latin1, "width = 100", "width = 1"), true), 7, "width");
}

TEST(Forgiving, CaseAccentsSpacingAndHyphensReadAsTheCleanForm) {
  const auto expected = as_played(std::string(clean));
  for (const auto& [from, to] : {std::pair{"half-moon", "Half Moon"},
                                 {"night-skirmish", "NIGHT_SKIRMISH"},
                                 {"\"rifle\"", "\" Rífle \""},
                                 {"[table]\nwidth", "[Table]\nWIDTH"},
                                 {"false_markers", "False-Markers"},
                                 {"The Ford", "  The   Ford "},
                                 {"radius = 8", "radius = 8.04"},
                                 {"turns = 6", "turns = 6.0"}}) {
    EXPECT_EQ(as_played(with(from, to)), expected) << to;
  }
}

TEST(Damage, AFileWithAByteChangedIsPlayableOrRefusedWithALine) {
  constexpr std::string_view bytes = "[]{}=,.\"'#\n -019ae\xC3";
  Random random(1);
  int refused = 0;
  for (int i = 0; i < 300; ++i) {
    std::string file(clean);
    file[random.next() % file.size()] = bytes[random.next() % bytes.size()];
    const auto mistakes = mistakes_in(file);
    if (mistakes.empty()) {
      EXPECT_NO_THROW(TestGame{file}) << file;
    } else {
      ++refused;
      EXPECT_THAT(mistakes, testing::ContainsRegex("^test.toml:[0-9]+: .")) << file;
    }
  }
  EXPECT_GT(refused, 150);
}

TEST(OtherFiles, AreSaidToBeWhatTheyAre) {
  for (const auto* blank : {"", "\ufeff\r\n", "# to do\n"})
    EXPECT_THAT(mistakes_in(blank), StartsWith("test.toml:1: There is nothing in this file."));
  EXPECT_THAT(mistakes_in("{\n  \"format\": 0.3\n}"), HasSubstr("import-map"));
  EXPECT_THAT(mistakes_in("[conditions]\nmarch = 20\n"), StartsWith("test.toml:1: This looks like house rules"));
}

TEST(Shipped, EveryScenarioIsSoundAndIsFoundByALooseName) {
  for (const auto& name : library().shipped_names()) EXPECT_EQ(mistakes_in(*library().shipped(name)), "") << name;
  EXPECT_EQ(library().shipped("The Old Mill").value(), library().shipped("old-mill.toml").value());
  EXPECT_THAT(library().shipped("new-mill").error().reason, HasSubstr("old-mill"));
}

TEST(Shipped, EachIsFoundByItsTitleHoweverThatIsTyped) {
  for (const auto& name : library().shipped_names()) {
    const std::string text = library().shipped(name).value();
    const std::string title = library().load({.scenario = text}, name).value()->billing().title;
    std::string hyphenated = fold(title);
    std::ranges::replace(hyphenated, ' ', '-');
    for (const auto& typed : {title, hyphenated, " " + title + " "})
      EXPECT_EQ(library().shipped(typed).value_or(""), text) << typed;
  }
  EXPECT_EQ(library().shipped("toll bridge").value(), library().shipped("tutorial").value());
  for (const auto* typed : {"", "the", "-"}) EXPECT_FALSE(library().shipped(typed)) << typed;
}

TEST(Manual, ItsCompleteExampleIsSoundAndSoIsItsExampleOfOverrides) {
  std::stringstream page;
  page << std::ifstream(STARSHELL_SOURCE_DIR "/docs/scenarios.md").rdbuf();
  const auto example_after = [text = page.str()](std::string_view heading) {
    constexpr std::string_view fence = "```toml\n";
    const auto start = text.find(fence, text.find(heading)) + fence.size();
    return text.substr(start, text.find("```", start) - start);
  };
  TestGame game(example_after("## A complete example"));
  game.roll(first_side, "deploy auto");
  EXPECT_EQ(game.view(first_side).status().phase(), "play");
  EXPECT_EQ(mistakes_in(with("[conditions]\nnight = \"half-moon\"\n", example_after("## Overriding the tables"))), "");
}

}  // namespace
}  // namespace starshell

// Timed events, messages that wait on a cue, and the secret last turn.
#include <set>

#include "skirmish.hpp"

namespace starshell {
namespace {

Skirmish with_events(const std::string& events, bool blind = false) {
  return {.markers = {man(1, 20, 50), man(2, 20, 60), dummy(3, 20, 70), man(11, 180, 50), dummy(12, 180, 70)},
          .ground = light("campfire", 100, 50, "name = \"Beacon\"\nlit = false") +
                    light("torch", 30, 50, "name = \"Lantern\"") + line_at("hedge", 18) + events,
          .blind = blind};
}

constexpr const char* relief = R"([[events]]
turn = 2
side = "blue"
zone = [[150, 0], [200, 0], [200, 30], [150, 30]]
sections = [{ name = "Relief", figures = [{ name = "Oake" }, { name = "Pim" }] }]
)";

std::string lasting(const std::string& turns, const Skirmish& skirmish) {
  std::string text = skirmish.text();
  return text.replace(text.find("turns = 20"), 10, "turns = " + turns);
}

int turn_of(const TestGame& game) { return static_cast<int>(game.view(spectator).status().turn()); }

// With the game's own dice, since reinforcements are dealt their numbers and places.
void play_out_turn(TestGame& game) {
  game.roll(red, "end");
  game.roll(blue, "end");
}

std::string stat_of(const TestGame& game, Viewer side, std::string_view name) {
  const auto view = game.view(side);
  for (const auto& stat : view.status().sides(static_cast<int>(index(side))).stats()) {
    if (stat.name() == name) return stat.value();
  }
  return "";
}

TEST(Events, AMessageGoesToItsSideAloneOrToAll) {
  TestGame game =
      start(with_events("[[events]]\nturn = 2\nside = \"Red\"\nmessage = \"Fall {} back.\"\n[[events]]\nturn = "
                        "2\nmessage = \"A bell.\"\n"));
  play_out_turn(game);
  EXPECT_THAT(game.told(red), testing::AllOf(HasSubstr("Fall {} back."), HasSubstr("A bell.")));
  EXPECT_THAT(game.told(blue), testing::AllOf(Not(HasSubstr("Fall")), HasSubstr("A bell.")));
  play_out_turn(game);
  EXPECT_THAT(game.told(red), Not(HasSubstr("A bell.")));
}

TEST(Events, TheLightChangesAndWhatItShowsIsSpotted) {
  Skirmish skirmish =
      with_events("[[events]]\nturn = 2\nnight = \"no moon\"\nlight = \"beacon\"\ndouse = [\"Lantern\"]\n");
  skirmish.markers.push_back(man(4, 100, 53));
  TestGame game = start(skirmish);
  EXPECT_FALSE(spotted(game, 4));
  play_out_turn(game);
  EXPECT_THAT(game.told(spectator), HasSubstr("Conditions change: no moon.\nBeacon is lit.\nLantern goes out."));
  EXPECT_TRUE(spotted(game, 4));
  EXPECT_THAT(game.refusal(red, "move 2 to 32,60"), HasSubstr("slow march 8 cm"));
}

TEST(Events, ReinforcementsComeWithTheNightsFalseMarkersAndMayActAtOnce) {
  TestGame game = start(with_events(relief));
  EXPECT_EQ(stat_of(game, blue, "lost"), "0 of 1");
  play_out_turn(game);
  EXPECT_THAT(game.told(red), HasSubstr("Reinforcements for Blue: markers 51, 52, 53 and 54."));
  EXPECT_EQ(stat_of(game, blue, "lost"), "0 of 3");
  for (const auto* label : {"51", "52", "53", "54"}) {
    EXPECT_EQ(game.piece(red, label)->symbol(), wire::Piece::MARKER);
    EXPECT_TRUE(game.place(red, label).x >= 1500 && game.place(red, label).y <= 300);
  }
  pass(game);
  EXPECT_TRUE(game.has_badge(blue, "Oake", "leader"));
  EXPECT_TRUE(game.piece(blue, "Pim")->ready());
}

TEST(Events, AnyOfTheNewNumbersMayHideAMan) {
  std::set<std::string> numbers;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    TestGame game(with_events(relief).text(), {}, seed);
    play_out_turn(game);
    numbers.insert(game.piece(blue, "Oake")->label());
  }
  EXPECT_THAT(numbers, ElementsAre("51", "52", "53", "54"));
}

TEST(Events, InABlindGameTheEnemyIsSentTheSameWhetherOrNotTheyCome) {
  TestGame with = start(with_events(relief, true));
  TestGame without = start(with_events("", true));
  play_out_turn(with);
  play_out_turn(without);
  EXPECT_EQ(with.bytes(red), without.bytes(red));
  EXPECT_NE(with.bytes(blue), without.bytes(blue));
}

TEST(Events, MenWhoHaveYetToArriveDoNotSaveASideFromDefeat) {
  std::string late = relief;
  TestGame game = duel(12, {.ground = late.replace(late.find("turn = 2"), 8, "turn = 9")});
  game.play(red, "shoot 11 with 1", {1, 10});
  EXPECT_THAT(game.told(blue), HasSubstr("Victory for Red"));
}

TEST(Events, ReinforcementsStandClearOfTheUmpiresWaterAndComeOnceAfterARewind) {
  TestGame game(with_events("[[events]]\nturn = 2\nside = \"blue\"\n"
                            "sections = [{ figures = [{ name = \"Oake\", at = [150, 10] }] }]\n")
                    .text(),
                {.umpire = true});
  game.roll(the_umpire, "terrain water at 145,5 155,5 155,15 145,15");
  game.roll(the_umpire, "add Hob for blue at 170,90");
  EXPECT_EQ(game.piece(blue, "Hob")->group(), "Section 1");
  play_out_turn(game);
  EXPECT_FALSE(within(game.place(blue, "Oake"), cm(150, 10), {49}));
  game.roll(the_umpire, "rewind");
  EXPECT_FALSE(game.piece(blue, "Oake"));
  game.roll(blue, "end");
  EXPECT_EQ(labels_of(game, blue, blue).size(), 4);
}

TEST(Events, ADicedTurnTakesEveryValueOfItsDice) {
  std::set<int> turns;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    TestGame game(with_events("[[events]]\nturn = \"d3 + 1\"\nmessage = \"A bell.\"\n").text(), {}, seed);
    while (game.told(red).find("A bell.") == std::string::npos) play_out_turn(game);
    turns.insert(turn_of(game));
  }
  EXPECT_THAT(turns, ElementsAre(2, 3, 4));
}

TEST(Events, ASecretLastTurnIsKnownOnlyByItsLimits) {
  std::set<int> turns;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    TestGame game(lasting("\"2 + D3\"", with_events("")), {}, seed);
    EXPECT_THAT(game.told(red), testing::AllOf(HasSubstr("from 3 to 5 turns"), Not(HasSubstr("timing"))));
    EXPECT_EQ(game.view(red).status().turns(), 0);
    while (!game.match().standing(red).over) play_out_turn(game);
    turns.insert(turn_of(game));
  }
  EXPECT_THAT(turns, ElementsAre(3, 4, 5));
}

TEST(Events, AMessageWaitsForItsCueAndComesOnce) {
  const auto cued = [](std::string_view cue) {
    return start(with_events(fmt::format("[[events]]\nwhen = \"{}\"\nside = \"red\"\nmessage = \"Now.\"\n", cue)));
  };
  const std::vector<std::tuple<std::string, std::string, std::vector<int>>> cases{
      {"acted", "move 2 to 25,60", {}},    {"hiding", "hide 2", {10}},         {"sneaking", "sneak 2 to 25,60", {10}},
      {"in light", "move 1 to 29,50", {}}, {"spotted", "move 1 to 29,50", {}},
  };
  for (const auto& [cue, order, faces] : cases) {
    TestGame game = cued(cue);
    EXPECT_THAT(game.told(red), Not(HasSubstr("Now."))) << cue;
    EXPECT_THAT(game.play(red, order, faces), HasSubstr("Now.")) << cue;
    EXPECT_THAT(game.told(blue), Not(HasSubstr("Now."))) << cue;
    EXPECT_THAT(game.play(red, "move 3 to 25,70"), Not(HasSubstr("Now."))) << cue;
  }
}

TEST(Events, FindingAManAndFindingAFalseMarkerAreDifferentCues) {
  const TestGame game =
      start({.markers = {man(1, 20, 50), man(11, 35, 50), dummy(12, 20, 64)},
             .ground = "[[events]]\nwhen = \"enemy spotted\"\nside = \"red\"\nmessage = \"A man.\"\n"
                       "[[events]]\nwhen = \"false marker found\"\nside = \"red\"\nmessage = \"Nobody.\"\n"
                       "[[events]]\nwhen = \"false marker lost\"\nside = \"blue\"\nmessage = \"Seen through.\"\n"});
  EXPECT_THAT(after(game, "spot 11 with 1", {10}).told(red),
              testing::AllOf(HasSubstr("A man."), Not(HasSubstr("Nobody."))));
  const TestGame fooled = after(game, "spot 12 with 1", {10});
  EXPECT_THAT(fooled.told(red), testing::AllOf(HasSubstr("Nobody."), Not(HasSubstr("A man."))));
  EXPECT_THAT(fooled.told(blue), HasSubstr("Seen through."));
}

TEST(Events, MistakesSayWhatWouldWork) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"message = \"Hm\"", "needs a \"turn\" or a \"when\""},
      {"turn = 21\nmessage = \"Hm\"", "the game lasts 20 turns at most"},
      {"turn = \"d6-1\"\nmessage = \"Hm\"", "from 1 to 500, whatever the dice say"},
      {"turn = \"soon\"\nmessage = \"Hm\"", "is not dice"},
      {"turn = 2", "This event does nothing"},
      {"turn = 2\nlight = \"Bacon\"", "Did you mean \"Beacon\"?"},
      {"turn = 2\nfalse_markers = [{ at = [5, 5] }]", "need a \"side\""},
      {"turn = 2\nside = \"red\"\nfalse_markers = [{}]", "needs a \"zone\""},
      {"turn = 2\nside = \"red\"\nfalse_markers = [{ marker = 9, at = [5, 5] }]", "numbered as they arrive"},
      {"when = \"hiding\"\nside = \"red\"\nnight = \"no-moon\"", "and nothing more"},
  };
  for (const auto& [event, mistake] : cases) {
    EXPECT_THAT(mistakes_in(with_events("[[events]]\n" + event + "\n").text()), HasSubstr(mistake));
  }
}

}  // namespace
}  // namespace starshell

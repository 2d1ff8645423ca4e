// Before the first move: markers, numbers, deployment, the moon and a scenario's own tables. And how orders are read.
#include <set>

#include "skirmish.hpp"

namespace starshell {
namespace {

using testing::AllOf;
using testing::SizeIs;

// Two sides that deploy themselves, Red on the left and Blue on the right.
std::string muster(std::string_view night, int red_figures, int blue_figures = 2, std::string_view ground = "") {
  std::string file = Skirmish{.ground = std::string(ground), .night = std::string(night), .turns = 12}.text();
  for (const auto& [id, left, figures] : {std::tuple{"red", 0, red_figures}, {"blue", 170, blue_figures}}) {
    file += fmt::format("[[sides]]\nid = \"{0}\"\nzone = [[{1}, 0], [{2}, 0], [{2}, 100], [{1}, 100]]\n", id, left,
                        left + 30);
    file += "[[sides.sections]]\nfigures = [";
    for (int i = 0; i < figures; ++i) file += fmt::format("{{ name = \"{}man{}\" }},", id, i);
    file += "]\n";
  }
  return file;
}

std::vector<wire::Piece> own_pieces(const TestGame& game, wire::Piece::Symbol symbol) {
  std::vector<wire::Piece> pieces;
  const auto view = game.view(red);
  for (const auto& piece : view.pieces()) {
    if (piece.side() == 0 && piece.symbol() == symbol) pieces.push_back(piece);
  }
  return pieces;
}

TEST(Markers, AreTheFiguresTimesTheNightsFactorRoundedUp) {
  for (const auto& [night, surplus] :
       {std::pair{"full-moon", 4U}, {"light-fog", 4U}, {"half-moon", 7U}, {"thick-fog", 7U}, {"no-moon", 14U}}) {
    const TestGame game(muster(night, 7));
    EXPECT_THAT(own_pieces(game, wire::Piece::REAL_MARKER), SizeIs(7)) << night;
    EXPECT_THAT(own_pieces(game, wire::Piece::FALSE_MARKER), SizeIs(surplus)) << night;
  }
}

TEST(Markers, AListOfFalseOnesReplacesTheFactor) {
  auto file = muster("no-moon", 3);
  file.insert(file.find("zone"), "false_markers = [{ marker = 9 }]\n");
  EXPECT_THAT(labels_of(TestGame(file), red, red), AllOf(SizeIs(4), Contains("9")));
}

TEST(Markers, EachSideNumbersFromItsOwnBlockWhateverTheOtherUses) {
  const auto few = labels_of(TestGame(muster("half-moon", 1, 30)), blue, blue);
  const TestGame game(muster("half-moon", 60, 30));
  EXPECT_EQ(labels_of(game, blue, blue), few);
  const auto reds = labels_of(game, red, red);
  std::set<std::string> numbers(reds.begin(), reds.end());
  numbers.insert(few.begin(), few.end());
  EXPECT_THAT(numbers, SizeIs(180));
}

TEST(Markers, DefaultNumbersAndAutomaticPlacesDoNotFavourTheRealOne) {
  // One man and one false marker, 100 times: a fair coin lands from 35 to 65 heads in all but 2 runs of 1,000.
  int lower_number = 0;
  int farther_forward = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    TestGame game(muster("half-moon", 1), {}, seed);
    game.roll(red, "deploy auto");
    const auto real = own_pieces(game, wire::Piece::REAL_MARKER).at(0);
    const auto other = own_pieces(game, wire::Piece::FALSE_MARKER).at(0);
    lower_number += real.label() == "1" ? 1 : 0;
    farther_forward += from_wire(real.at()) > from_wire(other.at()) ? 1 : 0;
  }
  EXPECT_NEAR(lower_number, 50, 15);
  EXPECT_NEAR(farther_forward, 50, 15);
}

TEST(Markers, ShufflingDealsAPlacedSidesFiguresAmongItsMarkers) {
  const auto file = Skirmish{{man(1, 10, 10), dummy(2, 10, 20), dummy(3, 10, 30), man(11, 190, 50)}}.text();
  std::set<std::string> labels;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const TestGame game(file, {.shuffle = true}, seed);
    labels.insert(game.piece(red, "Man1")->label());
    EXPECT_EQ(where(game, 2), cm(10, 20));
    EXPECT_TRUE(game.has_badge(red, "Man1", "leader"));
  }
  EXPECT_THAT(labels, ElementsAre("1", "2", "3"));
}

TEST(Deployment, IsSecretAndSimultaneousAndPlayStartsWhenBothAreDone) {
  TestGame game(muster("half-moon", 1));
  game.roll(blue, "deploy draft");
  EXPECT_EQ(game.bytes(red), "");
  game.play(red, "deploy 1 at 10,10");
  EXPECT_EQ(game.bytes(blue), "");
  EXPECT_THAT(game.refusal(red, "end"), HasSubstr("Still to deploy: 2"));
  EXPECT_THAT(game.refusal(red, "move 1 by 1,0"), HasSubstr("deploy auto"));
  game.play(blue, "end");
  EXPECT_THAT(labels_of(game, red, blue), IsEmpty());
  EXPECT_THAT(labels_of(game, spectator, blue), IsEmpty());
  game.roll(red, "deploy auto");
  EXPECT_EQ(game.view(red).status().turn(), 1);
  EXPECT_EQ(game.place(blue, "1"), cm(10, 10));
  EXPECT_THAT(labels_of(game, red, blue), SizeIs(4));
  EXPECT_THAT(game.refusal(red, "deploy 1 at 20,20"), HasSubstr("Deployment is over"));
}

TEST(Deployment, IsInsideTheZoneOnStandingGroundAndClearOfFriends) {
  TestGame game(muster("half-moon", 1, 1, strip("water", 10, 12)));
  EXPECT_THAT(game.refusal(red, "deploy 1 at 30.1,10"), HasSubstr("outside your zone"));
  EXPECT_THAT(game.refusal(red, "deploy 1 at 11,10"), HasSubstr("water"));
  game.play(red, "deploy 1 at 30,10");
  EXPECT_THAT(game.refusal(red, "deploy 2 at 30,12.5"), HasSubstr("Leave more room"));
  EXPECT_EQ(game.refusal(red, "deploy 1 at 30,11"), "");
}

TEST(Deployment, SeveralAtOnceStandApartInsideTheZone) {
  const TestGame undeployed(muster("no-moon", 3, 1, strip("water", 10, 12)));
  for (const auto* order : {"deploy all at 15,50", "deploy draft"}) {
    auto game = undeployed;
    game.roll(red, order);
    for (int marker = 1; marker <= 9; ++marker) {
      const Point at = where(game, marker);
      EXPECT_TRUE(at.x <= 300 && (at.x < 100 || at.x > 120)) << order;
      for (int other = 1; other < marker; ++other) EXPECT_FALSE(within(at, where(game, other), {25})) << order;
    }
  }
}

TEST(Deployment, ThePlayerChoosesWhichFigureStandsUnderWhichMarker) {
  TestGame game(muster("half-moon", 1));
  const auto empty = own_pieces(game, wire::Piece::FALSE_MARKER).at(0).label();
  game.play(red, "put redman0 under " + empty);
  EXPECT_EQ(game.piece(red, "redman0")->label(), empty);
  EXPECT_TRUE(game.has_badge(red, empty, "leader"));
  EXPECT_EQ(game.bytes(blue), "");
}

TEST(Deployment, WhatTheScenarioPlacesStays) {
  auto file = muster("half-moon", 2);
  file.insert(file.find("name = \"redman0\""), "at = [60, 50], ");
  const TestGame game(file);
  EXPECT_THAT(game.refusal(red, "deploy redman0 at 10,10"), HasSubstr("placed by the scenario"));
  EXPECT_THAT(game.refusal(red, "put redman0 under redman1"), HasSubstr("scenario fixes"));
}

TEST(Deployment, TriggersAreCheckedWhenPlayStartsAndNotBefore) {
  TestGame game(muster("half-moon", 1, 1, light("campfire", 10, 10)));
  game.roll(blue, "deploy auto");
  game.play(red, "deploy redman0 at 10,10");
  game.roll(red, "deploy draft");
  EXPECT_THAT(own_pieces(game, wire::Piece::FIGURE), IsEmpty());
  game.play(red, "end");
  EXPECT_TRUE(game.piece(blue, "redman0"));
}

TEST(Moon, IsDicedInTheOpenAndADicedMoonlessNightIsAThirdLonger) {
  std::set<std::uint32_t> faces;
  for (std::uint64_t seed = 1; seed <= 200 && faces.size() < 10; ++seed) {
    const TestGame game(muster("roll", 2), {}, seed);
    const auto face = game.update(spectator).reports(0).rolls(0).faces(0);
    faces.insert(face);
    const auto status = game.view(red).status();
    EXPECT_EQ(status.conditions(0).value(), face <= 3 ? "full moon" : face <= 7 ? "half moon" : "no moon");
    EXPECT_THAT(labels_of(game, red, red), SizeIs(face <= 3 ? 3 : face <= 7 ? 4 : 6));
    EXPECT_EQ(status.turns(), face <= 7 ? 12 : 16);
  }
  EXPECT_THAT(faces, SizeIs(10));
  EXPECT_EQ(TestGame(muster("no-moon", 2)).view(red).status().turns(), 12);
}

TEST(Overrides, ApplyToEveryNightOrToOneAndFogFollowsItsMoon) {
  const auto odds = [](const char* night, const char* conditions) {
    return start({{man(1, 20, 50), man(11, 50, 50)}, "", night, conditions}).chances(red, "spot 11 with 1")["spotted"];
  };
  EXPECT_EQ(odds("no-moon", "spot_factor = 3"), "7/10");
  EXPECT_EQ(odds("half-moon", "spot_factor = 1\nhalf-moon.spot_factor = 3"), "7/10");
  EXPECT_EQ(odds("thick-fog", "half-moon.spot_factor = 3"), "7/10");
  EXPECT_EQ(odds("half-moon", "thick-fog.spot_factor = 3"), "3/10");
  EXPECT_EQ(odds("full-moon", "half-moon.spot_factor = 3"), "1/2");
  EXPECT_EQ(odds("half-moon", "spot_band = 10"), "1/5");
}

TEST(Overrides, MayAddWeaponsAndLights) {
  const auto game = duel(20,
                         {.ground = light("lantern", 44, 50),
                          .conditions = "weapons.bow = { short = [5, 90], medium = [20, 70], long = [25, 9] }\n"
                                        "light_radius.lantern = 4"},
                         "weapon = \"bow\"");
  EXPECT_EQ(game.chances(red, "shoot 11 with 1")["hit"], "7/10");
}

TEST(Overrides, ChangeTheFiguresOfEachKindOfRoll) {
  const auto odds = [](double range, const char* conditions, std::string_view order, const char* outcome) {
    const Skirmish skirmish{.markers = {man(2, 0, 0, "leader = true")},
                            .ground = line_at("hedge", 18),
                            .conditions = conditions,
                            .one_section = true,
                            .carcass = 1};
    return duel(range, skirmish).chances(red, order)[outcome];
  };
  EXPECT_EQ(odds(45, "hide_target = 4", "hide 1", "hides"), "7/10");
  EXPECT_EQ(odds(45, "sneak_target = 2", "sneak 1 by 1,0", "moves, evading"), "9/10");
  EXPECT_EQ(odds(45, "carcass_target = 2", "carcass at 9,9", "lands on the point"), "9/10");
  EXPECT_EQ(odds(8, "command_target = 10", "move 1 by 0,1", "moves"), "1/10");
  EXPECT_EQ(odds(20, "command_cut = 0\ncommand_radius = 60\nheavy_wound = 4", "shoot 11 with 1", "hit: killed"),
            "3/20");
  EXPECT_EQ(odds(20, "command_target = 1\nsurprise_bonus = 0\ncharge_bonus = 0", "charge 11 with 1", "wins"), "9/20");
}

TEST(Overrides, ChangeMovement) {
  const auto reached = [](const char* conditions) {
    const auto ground = line_at("hedge", 21) + strip("rough", 22, 24);
    return where(after(start({{man(1, 20, 50), man(11, 190, 50)}, ground, "half-moon", conditions}), "move 1 by 99,0"),
                 1);
  };
  EXPECT_EQ(reached(""), cm(29, 50));
  EXPECT_EQ(reached("march = 20\nhedge_cost = 1\nslow_going = 3"), cm(35, 50));
  EXPECT_EQ(reached("top_pace = \"double\""), cm(37, 50));
}

TestGame named() {
  return start({{man(1, 20, 50, "name = \"Sergeant Émile Brack\""), man(2, 20, 60, "name = \"Young Pike\""),
                 man(3, 20, 70, "name = \"Old Pike\""), man(11, 190, 50, "name = \"Owl\"")},
                line_at("door", 18, "name = \"Porte d'été\"")});
}

TEST(OrderText, ForgivesCaseSpacingAccentsAndWaysOfNamingAPieceOrAPlace) {
  const auto game = named();
  for (const auto* order :
       {"move 1 to 30.5,50", "  MOVE   1\tTo 30.5 , 50\r\n", "move sergeant emile brack to (30.5 50)",
        "move ÉMILE to 30,5;50", "move marker 1 to 30,5 50", "move #1 by +10.5,0", "Move Brack towards 30.5cm, 50cm"}) {
    EXPECT_EQ(where(after(game, order), 1), cm(30.5, 50)) << order;
  }
  EXPECT_EQ(game.refusal(red, "open PORTE D’ETE with brack"), "");
  EXPECT_EQ(where(after(game, "move Brack and Old Pike by 1,0"), 3), cm(21, 70));
}

TEST(OrderText, AMistakeIsAnsweredWithWhatWouldWork) {
  const auto game = named();
  EXPECT_THAT(game.refusal(red, "mvoe 1 to 30,50"), HasSubstr("Did you mean \"move\"?"));
  EXPECT_THAT(game.refusal(red, "move Brak to 30,50"), HasSubstr("Did you mean \"Sergeant Émile Brack\"?"));
  EXPECT_THAT(game.refusal(red, "move Pike to 30,50"), HasSubstr("Young Pike (2) or Old Pike (3)"));
  EXPECT_THAT(game.refusal(red, "spot 11"), HasSubstr("spot TARGET with PIECE"));
  EXPECT_THAT(game.refusal(red, "move 1 to 30,5,50"), HasSubstr("30.5,40"));
  EXPECT_THAT(game.refusal(red, "move 1 to nowhere"), HasSubstr("such as 30,40"));
  EXPECT_THAT(game.refusal(red, "move 1 by 0,0"), HasSubstr("already at 20,50"));
  EXPECT_THAT(game.refusal(red, "move 1,2 to 30,50 via 25,50"), HasSubstr("one piece at a time"));
  EXPECT_THAT(game.refusal(red, "move 11 by 1,0"), HasSubstr("piece of yours"));
}

TEST(OrderText, AnOrderThatARefusalSuggestsIsAccepted) {
  const auto game = named();
  for (const auto* order : {"move 1 to 60,50", "sneak 2 to 60,50", "move 1 to 15,50", "shoot 11 with 1"}) {
    const auto reason = game.refusal(red, order);
    const auto open = reason.find('"') + 1;
    EXPECT_EQ(game.refusal(red, reason.substr(open, reason.find('"', open) - open)), "") << reason;
  }
}

TEST(OrderText, AnUnspottedEnemysNameIsRefusedLikeOneThatDoesNotExist) {
  const auto game = named();
  EXPECT_NE(game.refusal(red, "spot Owl with 1"), "");
  EXPECT_EQ(game.refusal(red, "spot Owl with 1"), game.refusal(red, "spot Elk with 1"));
  EXPECT_EQ(game.refusal(red, "move 1 toward Owl"), game.refusal(red, "move 1 toward Elk"));
}

TEST(TableTalk, SayReachesEveryoneAndTeamOnlyOnesOwnSideAtAnyTime) {
  auto game = named();
  game.play(blue, "say Who goes {} there?\x1b[2J");
  EXPECT_EQ(game.told(red), "Blue: Who goes {} there? [2J\n");
  EXPECT_EQ(game.told(spectator), game.told(red));
  EXPECT_THAT(game.play(blue, "team Hold still"), HasSubstr("Hold still"));
  EXPECT_EQ(game.bytes(red), "");
  EXPECT_EQ(game.bytes(spectator), "");
  EXPECT_THAT(game.refusal(spectator, "say 11 is real"), HasSubstr("spectator"));
}

TEST(TableTalk, ASideMayResignOutOfTurnOrWhileDeploying) {
  for (auto game : {named(), TestGame(muster("half-moon", 2))}) {
    game.play(blue, "resign");
    EXPECT_THAT(game.view(spectator).status().result().winners(), ElementsAre(0));
    EXPECT_THAT(game.refusal(red, "resign"), HasSubstr("game is over"));
  }
}

TEST(TableTalk, ADrawNeedsBothSidesAndAnOfferLapsesWhenItsMakersNextTurnBegins) {
  auto game = after(named(), "draw");
  EXPECT_THAT(game.view(blue).status().draw_offers(), ElementsAre(0));
  pass(game);
  const auto agreed = after(game, "draw").view(red).status();
  EXPECT_EQ(agreed.phase(), "over");
  EXPECT_THAT(agreed.result().winners(), IsEmpty());
  pass(game);
  game.play(blue, "draw");
  EXPECT_EQ(game.view(red).status().phase(), "play");
}

}  // namespace
}  // namespace starshell

// Lines, pages, help, completion and measuring.
#include "client/help.hpp"
#include "client/keyring.hpp"
#include "client/pages.hpp"
#include "client/sitting.hpp"
#include "client/survey.hpp"
#include "views.hpp"

namespace starshell::cli {
namespace {

std::vector<std::string> choices(const std::string& line) { return complete(mill_view(), line).choices; }

std::string completed(const std::string& line) {
  const Completion completion = complete(mill_view(), line);
  return line.substr(0, completion.from) + completion.shared();
}

TEST(Line, WrapsAtSpacesAndKeepsAnIndentedLineIndented) {
  EXPECT_THAT(plain(wrap(Line("one two three four"), 9)), ElementsAre("one two", "three", "four"));
  EXPECT_THAT(plain(wrap(Line("one two six ten"), 7)), ElementsAre("one two", "six ten"));
  EXPECT_THAT(plain(wrap(Line("  d10 rolled 8: a hit"), 14)), ElementsAre("  d10 rolled", "    8: a hit"));
  EXPECT_THAT(plain(wrap(Line("a bcdefghij"), 4)), ElementsAre("a", "bcde", "fghi", "j"));
  EXPECT_THAT(plain(wrap(Line("夜戦夜戦夜"), 5)), ElementsAre("夜戦", "夜戦", "夜"));
}

TEST(Line, ColourIsPaintedOnlyWhereItIsWanted) {
  const Line line = Line("a ").add("b", style::bad);
  EXPECT_EQ(Display{.colour = true}.paint(line), "a \x1b[0;1;31mb\x1b[0m");
  EXPECT_EQ(Display{}.paint(line), "a b");
}

TEST(Line, WithoutUnicodeTheWholeViewIsAsciiButForPeoplesNames) {
  for (const auto& line : view_page(mill_view(), {.columns = 120, .rows = 40})) {
    const std::string painted = Display{}.paint(line);
    const bool ascii = std::ranges::all_of(painted, [](char c) { return c >= ' ' && c <= '~'; });
    EXPECT_NE(ascii, painted.find("Tüll") != std::string::npos) << painted;
  }
}

TEST(Pages, NothingThatTheServerSendsReachesTheTerminalAsACommand) {
  const std::string sly = "\x1b]0;x\a\x1b[2J\r\xC2\x9B";
  auto view = mill_view();
  view.set_title(sly);
  view.set_briefing(sly);
  view.mutable_sides(1)->set_name(sly);
  view.mutable_status()->set_prompt(sly);
  view.mutable_status()->add_conditions()->set_value(sly);
  view.mutable_verbs(0)->set_help(sly);
  add_piece(view, 1, sly, Piece::FIGURE, {50, 50}, sly).add_badges(sly);
  add_feature(view, Feature::MARK, Feature::SPOT, {{600, 100}}, sly).set_kind(sly);
  wire::Report report;
  report.set_text(sly);
  report.add_rolls()->set_text(sly);
  const std::string text = text_of(view_page(view, {.columns = 120, .rows = 40})) + text_of(briefing_page(view)) +
                           text_of(report_lines(report)) + text_of(*help_on(view, {}, "move"));
  EXPECT_EQ(text.find_first_of("\x1b\a\r"), std::string::npos);
  EXPECT_THAT(text, Not(HasSubstr("\xC2\x9B")));
}

TEST(Pages, AReportIsItsTextAndThenEachRollIndented) {
  wire::Report report;
  report.set_text("Odo hits.");
  report.add_rolls()->set_text("shoot: d100 rolled 12");
  report.add_rolls()->set_text("wound: d10 rolled 3");
  EXPECT_THAT(plain(report_lines(report)),
              ElementsAre("Odo hits.", "  shoot: d100 rolled 12", "  wound: d10 rolled 3"));
}

TEST(Pages, ChatCannotForgeAReportOnALineOfItsOwn) {
  wire::Report report;
  report.set_kind(wire::Report::CHAT);
  report.set_text("Picket: hello\nOdo is killed.");
  EXPECT_THAT(plain(report_lines(report)), ElementsAre("Picket: hello Odo is killed."));
}

TEST(Pages, TheRosterFlagsThoseWhoHaveYetToAct) {
  auto view = empty_view(wire::Board::SQUARES, 8, 8);
  add_piece(view, 0, "10", Piece::FIGURE, {2, 3}, "Odo").set_ready(false);
  add_piece(view, 0, "9", Piece::FALSE_MARKER, {0, 0});
  add_piece(view, 1, "C", Piece::MARKER, {7, 7}).set_last_seen(2);
  EXPECT_THAT(plain(roster(view)), ElementsAre("Raiders  ▸ 1 yet to act", "▸○9        A1", " @10  Odo  C4", "Picket",
                                               " ×C  H8  last seen in turn 2"));
}

TEST(Dice, TheSeedIsCheckedAgainstTheCommitmentThatWasSaved) {
  // From `printf abc | b2sum -l 256`.
  ASSERT_EQ(to_hex(blake2b_256("abc")), "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
  const std::string saved = blake2b_256("abc");
  auto view = mill_view();
  view.set_dice_commitment(saved);
  EXPECT_EQ(text_of(dice_check(view, saved)), "");
  view.mutable_status()->mutable_result()->set_dice_seed("abc");
  EXPECT_THAT(text_of(dice_check(view, saved)), HasSubstr("seed matches"));
  view.mutable_status()->mutable_result()->set_dice_seed("abd");
  EXPECT_THAT(text_of(dice_check(view, saved)), HasSubstr("WARNING"));
  view.set_dice_commitment(blake2b_256("abd"));
  EXPECT_THAT(text_of(dice_check(view, saved)), HasSubstr("WARNING"));
}

TEST(Help, OffersGiveTheirExamplesAndOtherVerbsAreNamed) {
  wire::Offers offers;
  auto& offer = *offers.add_offers();
  offer.set_verb("shoot");
  offer.set_example("shoot 21 with 2");
  offer.add_pieces("2");
  const std::string page = text_of(help_page(mill_view(), offers));
  EXPECT_THAT(page, testing::ContainsRegex("shoot 21 with 2 +Fire a loaded weapon"));
  EXPECT_THAT(page, HasSubstr("move, open and say"));
  EXPECT_THAT(plain(*help_on(mill_view(), offers, "FIRE")),
              ElementsAre("shoot TARGET with PIECE", "Fire a loaded weapon.", "For example: shoot 21 with 2",
                          "Able to now: 2"));
  EXPECT_THAT(help_on(mill_view(), offers, "shot").error().reason, HasSubstr("Did you mean \"shoot\"?"));
}

TEST(Completion, FinishesOrdersAndLocalCommands) {
  EXPECT_EQ(completed("sh"), "shoot ");
  EXPECT_THAT(choices("m"), ElementsAre("move", "measure", "map"));
  EXPECT_EQ(completed("help mo"), "help move ");
  EXPECT_EQ(completed("odds sh"), "odds shoot ");
}

TEST(Completion, OffersWhatThePatternTakesNext) {
  EXPECT_THAT(choices("move 7 "), ElementsAre("to", "toward"));
  EXPECT_THAT(choices("move 7 toward "), testing::UnorderedElementsAre("Mill door", "Picket fire", "The mill"));
  EXPECT_EQ(completed("move 7 to 30,40 "), "move 7 to 30,40 via ");
  EXPECT_THAT(choices("shoot 3"), ElementsAre("30", "31", "32"));
  EXPECT_THAT(choices("shoot 21 with 1"), ElementsAre("1", "10", "11", "12"));
  EXPECT_THAT(choices("say Fer"), ElementsAre());
}

TEST(Completion, FinishesNamesWhateverTheirCaseAccentsOrLength) {
  EXPECT_EQ(completed("open mill d"), "open Mill door ");
  EXPECT_EQ(completed("shoot 21 with tul"), "shoot 21 with Tüll ");
  EXPECT_EQ(completed("move 3,fer"), "move 3,Ferret ");
  EXPECT_EQ(completed("look brack"), "look Sergeant Brack ");
}

TEST(Measure, TakesPiecesFeaturesAndCoordinates) {
  const auto view = mill_view();
  EXPECT_EQ(text_of(*measure(view, "0,0", "30, 40")), "0,0 to 30,40: 50 cm.\n");
  EXPECT_EQ(text_of(*measure(view, "picket FIRE", "27")), "Picket fire (70,45) to 27 (94,45): 24 cm.\n");
  EXPECT_EQ(text_of(*measure(view, "tull", "13,30.5")), "4 (13,28) to 13,30.5: 2.5 cm.\n");
}

TEST(Measure, SaysWhatItCannotFind) {
  const auto view = mill_view();
  EXPECT_THAT(measure(view, "Feret", "1").error().reason, HasSubstr("Did you mean \"Ferret\"?"));
  EXPECT_THAT(measure(view, "mill", "1").error().reason, HasSubstr("The mill or Mill door"));
  EXPECT_THAT(measure(view, "1", "121,0").error().reason, HasSubstr("off the board"));
}

TEST(Measure, ADiagonalSquareCountsAsOne) {
  EXPECT_THAT(text_of(*measure(empty_view(wire::Board::SQUARES, 8, 8), "a1", "D3")), HasSubstr("3 squares"));
}

TEST(Measure, HexRangeIsTheFewestStepsBetweenNeighbours) {
  const auto board = empty_view(wire::Board::HEXES, 9, 9).board();
  for (const Point start : {Point{4, 4}, Point{4, 3}}) {
    std::map<Point, int> steps{{start, 0}};
    for (std::vector<Point> queue{start}; !queue.empty(); queue.erase(queue.begin())) {
      const Point hex = queue.front();
      const int lean = hex.y % 2 == 1 ? 1 : -1;
      for (const Point step : {Point{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {lean, -1}, {lean, 1}}) {
        const Point next = hex + step;
        if (next.x < 0 || next.y < 0 || next.x > 8 || next.y > 8) continue;
        if (steps.emplace(next, steps[hex] + 1).second) queue.push_back(next);
      }
    }
    ASSERT_EQ(steps.size(), 81);
    for (const auto& [hex, count] : steps) EXPECT_EQ(range_between(board, start, hex), count) << cell_name(hex);
  }
}

TEST(Look, ACellListsItsGroundAndEveryPieceInIt) {
  auto view = empty_view(wire::Board::SQUARES, 8, 8);
  add_feature(view, Feature::WOOD, Feature::CELLS, {{2, 3}}).set_kind("closed");
  add_piece(view, 0, "1", Piece::FIGURE, {2, 3}, "Rifles");
  add_piece(view, 0, "2", Piece::GUN, {2, 3}, "Mortar").add_badges("pinned");
  add_piece(view, 0, "3", Piece::FIGURE, {2, 4}, "Sniper");
  EXPECT_THAT(plain(*look(view, {}, "c4")), ElementsAre("C4: closed", "  @1  Rifles", "  ▲2  Mortar  pinned"));
}

TEST(Roster, StackedPiecesShareALineForTheirCell) {
  auto view = empty_view(wire::Board::SQUARES, 8, 8);
  add_piece(view, 0, "1", Piece::FIGURE, {2, 6}, "LMG").set_ready(true);
  for (const auto* label : {"2", "3", "4", "7"}) add_piece(view, 0, label, Piece::FIGURE, {2, 6}, "rifle");
  for (const auto* label : {"A", "C"}) add_piece(view, 1, label, Piece::FIGURE, {2, 3}, "rifle").add_badges("pinned");
  add_piece(view, 1, "B", Piece::GUN, {2, 3}, "gun");
  add_piece(view, 1, "D", Piece::MARKER, {0, 0});
  EXPECT_THAT(plain(short_roster(view, 60, 5)),
              ElementsAre(testing::_, "▸C7 1 LMG, 2-4 rifle, 7 rifle", testing::_, " C4 gun, rifle ×2 pinned", " ?A1"));
}

TEST(OrderFiles, MarksEndingsBlanksAndCommentsAreDropped) {
  EXPECT_EQ(order_in("\xEF\xBB\xBF"
                     "end\r"),
            "end");
  EXPECT_EQ(order_in("\xEF\xBB\xBF # turn 3\r"), "");
  EXPECT_EQ(order_in(" \t\r"), "");
  EXPECT_EQ(order_in("say we are #1"), "say we are #1");
  EXPECT_THROW(order_in("say caf\xE9"), Stop);
}

}  // namespace
}  // namespace starshell::cli

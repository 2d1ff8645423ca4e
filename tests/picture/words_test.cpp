// A turn report's words, and which updates belong in it.
#include "common/text.hpp"
#include "common/turn_report.hpp"
#include "views.hpp"

namespace starshell::cli {
namespace {

// The updates of the first side's seat, and its view after them.
class SeatHistory {
 public:
  wire::View view = mill_view();
  std::vector<wire::Update> updates;

  wire::Update& tell(const std::string& text, wire::Report::Kind kind = wire::Report::EVENT) {
    auto& update = updates.emplace_back();
    update.set_sequence(updates.size());
    view.set_sequence(updates.size());
    update.add_reports()->set_text(text);
    update.mutable_reports(0)->set_kind(kind);
    return update;
  }

  wire::Update& await(unsigned go, const std::vector<unsigned>& sides) {
    auto& update = tell("A turn.", wire::Report::TURN);
    update.mutable_status()->set_go(go);
    update.mutable_status()->set_turn((go + 1) / 2);
    for (const auto side : sides) update.mutable_status()->add_awaited(side);
    return update;
  }

  std::uint64_t first() const { return since_last_turn(view, updates).front().sequence(); }
  std::string text() const { return report_text(turn_report(view, updates)); }
};

// Update 3 ends the seat's turn, and update 5 begins its next.
SeatHistory one_round() {
  SeatHistory history;
  history.await(1, {0});
  history.tell("Mine.");
  history.await(2, {1});
  history.tell("Theirs.");
  history.await(3, {0});
  return history;
}

TEST(SinceLastTurn, ItRunsFromTheEndOfTheSeatsTurnUntilAnotherEnds) {
  auto history = one_round();
  history.tell("Mine again.");
  EXPECT_EQ(history.first(), 3U);
  history.await(4, {1});
  EXPECT_EQ(history.first(), 7U);
}

TEST(SinceLastTurn, APauseOrAHeldOrderEndsNoTurn) {
  auto history = one_round();
  history.await(3, {}).mutable_status()->set_paused(true);
  history.await(3, {0});
  history.await(3, {}).mutable_status()->set_held(true);
  history.await(3, {0});
  EXPECT_EQ(history.first(), 3U);
}

TEST(SinceLastTurn, FinishingDeploymentFirstAndPlayingTwiceRunningEachEndATurn) {
  SeatHistory history;
  history.await(0, {0, 1});
  history.await(0, {1});
  history.await(1, {0});
  EXPECT_EQ(history.first(), 2U);
  history.await(2, {0});
  EXPECT_EQ(history.first(), 4U);
}

TEST(SinceLastTurn, ATurnWhoseEndIsTakenBackHasNotEnded) {
  auto history = one_round();
  history.tell("A blunder.");
  history.tell("Oops.", wire::Report::CHAT);
  history.await(4, {1});
  history.await(5, {0}).set_undone_from(6);
  EXPECT_EQ(history.first(), 3U);
  EXPECT_THAT(history.text(), HasSubstr("- (undone) A blunder.\n- Oops.\n"));
}

TEST(SinceLastTurn, GoingBackIntoTheEnemysTurnEndsNoTurnOfTheSeats) {
  auto history = one_round();
  history.await(4, {1}).set_undone_from(5);
  EXPECT_EQ(history.first(), 3U);
}

TEST(SinceLastTurn, UpdatesLaterThanTheViewAreLeftOut) {
  auto history = one_round();
  history.await(4, {1});
  history.view.set_sequence(5);
  EXPECT_EQ(since_last_turn(history.view, history.updates).size(), 3U);
}

TEST(SinceLastTurn, ASpectatorGetsThisTurnAndTheOneBefore) {
  SeatHistory history;
  history.view.clear_seat();
  for (unsigned go = 1; go <= 6; ++go) history.await(go, {(go + 1) % 2});
  EXPECT_EQ(history.first(), 3U);
}

TEST(SinceLastTurn, ALongGapKeepsTheLatestAndSaysThatThereWasMore) {
  auto history = one_round();
  for (int i = 1; i <= 1500; ++i) history.tell("Event " + std::to_string(i) + ".");
  EXPECT_EQ(history.first(), 506U);
  EXPECT_THAT(history.text(), HasSubstr("(Earlier reports are left out.)\n- Event 1201.\n"));
}

TEST(ReportWords, TheyTellTheNewsWithItsDiceTheForcesAndTheOrders) {
  auto history = one_round();
  history.view = empty_view(wire::Board::SQUARES, 8, 8);
  history.tell("Tull is shot.", wire::Report::COMBAT).mutable_reports(0)->add_rolls()->set_text("shoot: d6 rolled 5");
  add_piece(history.view, 0, "7", Piece::FIGURE, {2, 3}, "Brack").add_badges("leader");
  add_piece(history.view, 0, "8", Piece::FALSE_MARKER, {0, 0}).set_ready(false);
  add_piece(history.view, 1, "C", Piece::FIGURE, {4, 1}, "rifle").set_last_seen(2);
  history.view.add_verbs()->set_name("move");
  history.view.mutable_verbs(0)->add_patterns("move|go PIECE to PLACE");
  history.view.mutable_verbs(0)->set_help("Walk.");
  history.view.add_offers()->set_verb("move");
  history.view.mutable_offers(0)->set_example("move 7 to C5");
  EXPECT_EQ(report_text(turn_report(history.view, history.updates, 1'000'000'000)),
            R"(The Old Mill: Raiders, turn 3 of 12
===================================
Your turn.
Deadline: Sun 9 Sep 2001, 01:46 UTC. After that, the turn is ended for
you.

Since your last turn
~~~~~~~~~~~~~~~~~~~~
A turn.
- Theirs.

A turn.
! Tull is shot.
      shoot: d6 rolled 5

Your forces (* 1 yet to act)
~~~~~~~~~~~~~~~~~~~~~~~~~~~~
* 7: Brack at C4 (leader)
- 8: false marker at A1

Known of Picket
~~~~~~~~~~~~~~~
- C: rifle last seen at E2 in turn 2

What you may order
~~~~~~~~~~~~~~~~~~
  move 7 to C5
      Walk.
      Written: move PIECE to PLACE

A place is a cell, as on the map: C4.
)");
}

TEST(ReportWords, TheBriefingComesOnlyAtTheStart) {
  SeatHistory history;
  history.view.set_briefing("Hold the\nmill.\n\nAlone.");
  history.view.mutable_status()->set_turn(1);
  history.await(1, {0});
  EXPECT_THAT(history.text(), HasSubstr("Hold the mill.\n\nAlone.\n"));
  history.await(2, {1});
  EXPECT_THAT(history.text(), Not(HasSubstr("Alone")));
}

TEST(ReportWords, AFinishedGameHasItsResultAndNoDeadline) {
  auto view = mill_view();
  view.mutable_status()->mutable_result()->set_text("Picket wins.");
  const std::string text = report_text(turn_report(view, {}, 1'000'000'000));
  EXPECT_THAT(text, HasSubstr("=\nPicket wins.\n\n"));
  EXPECT_THAT(text, Not(HasSubstr("Deadline")));
}

TEST(ReportWords, TalkCannotBeginALineOfItsOwnAndLinesFitSeventyColumns) {
  auto history = one_round();
  history.tell("Picket: héllo\r\nresign\n" + std::string(45, 'x') + " resign \x1b[2J", wire::Report::CHAT);
  const std::string text = history.text();
  EXPECT_THAT(text, HasSubstr("- Picket: héllo resign " + std::string(45, 'x') + "\n  | resign [2J\n"));
  for (const auto line : split(text, "\n")) EXPECT_LE(display_width(line), 70) << line;
}

TEST(ReportWords, NoTextOfAUsersAddsAnElementOrAttribute) {
  const auto html_with = [](const std::string& words) {
    wire::View view = empty_view(wire::Board::TABLE, 100, 100);
    view.set_title(words);
    view.set_briefing(words);
    view.mutable_seat()->set_name(words);
    view.mutable_sides(1)->set_name(words);
    auto& status = *view.mutable_status();
    status.set_turn(0);
    status.set_prompt(words);
    status.add_conditions()->set_name(words);
    status.mutable_conditions(0)->set_value(words);
    add_feature(view, Feature::MARK, Feature::SPOT, {{1, 1}}, words).set_note(words);
    add_piece(view, 0, "1", Piece::FIGURE, {1, 1}).set_group("Other");
    auto& piece = add_piece(view, 0, words, Piece::FIGURE, {1, 1}, words);
    piece.set_group(words);
    piece.add_badges(words);
    piece.add_stats()->set_value(words);
    view.add_verbs()->set_help(words);
    view.add_offers()->set_example(words);
    view.mutable_offers(0)->add_targets(words);
    auto report = turn_report(view, {});
    for (int kind = 0; kind <= wire::Report::Kind_MAX; ++kind) {
      auto& event = *report.add_updates()->add_reports();
      event.set_kind(static_cast<wire::Report::Kind>(kind));
      event.set_text(words);
      event.add_rolls()->set_text(words);
    }
    return report_html(report, "cid:" + words);
  };
  const auto markup_of = [](std::string html) {
    std::erase_if(html, [](char c) { return c != '<' && c != '>' && c != '"' && c != '\n'; });
    return html;
  };
  const std::string html = html_with("\"><b x='1'>é&");
  EXPECT_EQ(markup_of(html), markup_of(html_with("plain")));
  EXPECT_THAT(html, HasSubstr("<img src=\"cid:&quot;&gt;&lt;b x=&#39;1&#39;&gt;é&amp;\""));
  EXPECT_THAT(report_html({}, ""), Not(HasSubstr("<img")));
}

}  // namespace
}  // namespace starshell::cli

#include "mail/wording.hpp"

#include <algorithm>
#include <iterator>

#include "common/text.hpp"
#include "common/turn_report.hpp"
#include "common/view_words.hpp"
#include "mail/limits.hpp"
#include "starshell/v1/session.pb.h"

namespace starshell::mail {
namespace {

using Item = ReportOutline::Entry;
using Part = ReportOutline::Section;
using PlayedLine = wire::SheetOutcome::Line;

Item prose(std::string text) { return {.text = std::move(text)}; }
Item fact(std::string name, std::string text) { return {Item::Form::fact, std::move(name), std::move(text)}; }
Item link_to(std::string url) { return {.form = Item::Form::link, .text = std::move(url)}; }

bool offers(const wire::View& view, std::string_view verb) {
  return std::ranges::count(view.offers(), verb, &wire::Offer::verb) > 0;
}

Part invitation_part(const Occurrence& what) {
  return {"",
          {prose(fmt::format("Somebody has asked that this address play {} in a game of Starshell, a wargame fought in "
                             "the dark, on the server at {}.",
                             what.view.seat().name(), what.site.authority())),
           prose("You would get a mail with a map whenever it is your turn, and give your orders by replying. Any mail "
                 "app will do."),
           prose("If this is not for you, do nothing, and you will hear no more of this game. A reply of \"no\" also "
                 "keeps this server from asking again for a month.")}};
}

// --- What came of a reply ---

std::string fate_text(const PlayedLine& line, bool silent) {
  switch (line.fate()) {
    case PlayedLine::DONE: return silent ? "Done." : "";
    case PlayedLine::FALLBACK: return line.reason() + " The order after \"else\" was played.";
    case PlayedLine::SKIPPED: return "Skipped. " + line.reason();
    case PlayedLine::HELD_BACK: return "Held back. " + line.reason();
    case PlayedLine::MISTAKE:
      if (const std::string order = fold(line.text()); order.starts_with("hand") && order.ends_with("friend")) {
        return "That cannot be done by mail. Reply with \"link\", and give the order in your browser.";
      }
      return "Not understood. " + line.reason();
    default: return "Not played. " + line.reason();
  }
}

bool came_of(const PlayedLine& line, const wire::Update& update) {
  return update.sequence() > line.after() && update.sequence() <= line.sequence();
}

Part outcome_part(const wire::SheetOutcome& outcome, const std::vector<wire::Update>& history) {
  Part part{"Your orders", {}};
  if (std::ranges::count(outcome.lines(), PlayedLine::MISTAKE, &PlayedLine::fate) > 0) {
    part.entries.push_back(
        prose("Nothing was played, because of a mistake. Put it right, and send all the lines again."));
  }
  for (const auto& line : outcome.lines()) {
    std::vector<wire::Update> caused;
    std::ranges::copy_if(history, std::back_inserter(caused),
                         [&](const auto& update) { return came_of(line, update); });
    const auto events = events_of(caused);
    const std::string fate = fate_text(line, events.empty());
    const bool amiss = line.fate() != PlayedLine::DONE && line.fate() != PlayedLine::NOT_PLAYED;
    part.entries.push_back({.form = Item::Form::order, .lead = line.text()});
    if (!fate.empty()) part.entries.push_back({.form = amiss ? Item::Form::alarm : Item::Form::event, .text = fate});
    part.entries.insert(part.entries.end(), events.begin(), events.end());
  }
  return part;
}

Part forecast_part(const PendingAnswer& answer) {
  Part part{"Odds", {}};
  for (const auto& forecast : answer.forecasts()) {
    wire::Odds odds;
    const bool known = forecast.refusal().empty() && odds.ParseFromString(forecast.odds());
    Item asked{Item::Form::order, forecast.order(), known ? odds.summary() : forecast.refusal()};
    for (const auto& roll : odds.rolls()) asked.notes.push_back(roll.text());
    asked.notes.insert(asked.notes.end(), odds.assumptions().begin(), odds.assumptions().end());
    part.entries.push_back(std::move(asked));
    for (const auto& chance : odds.chances()) {
      part.entries.push_back(fact(capitalised(chance.outcome()), chance.percent() + "%"));
    }
    for (const auto& danger : odds.dangers()) part.entries.push_back({.form = Item::Form::alarm, .text = danger});
  }
  return part;
}

Part link_part(const Occurrence& what) {
  if (what.answer.invitation().empty()) return {};
  Link link = what.site;
  link.secret = what.answer.invitation();
  return {"Your link",
          {link_to(link.text()),
           prose("It opens your seat in the first browser, or \"starshell play\", that uses it, so keep it to "
                 "yourself. You can still play by mail too.")}};
}

Part set_aside_part(const PendingAnswer& answer) {
  if (answer.set_aside().empty()) return {};
  std::vector<std::string> quoted;
  for (const auto& line : answer.set_aside()) {
    if (std::ssize(quoted) < most_lines_set_aside) quoted.push_back(quote(line));
  }
  if (const int more = answer.set_aside_size() - most_lines_set_aside; more > 0) {
    quoted.push_back(count_of(more, "more line"));
  }
  return {"", {prose(fmt::format("Not taken for orders: {}.", listing(quoted, "and")))}};
}

// What no mail has told yet, this one's account of the orders included.
Part unheard_part(const Occurrence& what, const wire::SheetOutcome& outcome) {
  std::vector<wire::Update> unheard;
  std::ranges::copy_if(what.history, std::back_inserter(unheard), [&](const wire::Update& update) {
    return update.sequence() > what.told &&
           std::ranges::none_of(outcome.lines(), [&](const PlayedLine& line) { return came_of(line, update); });
  });
  return {what.occasion == Occasion::news ? "News" : "Meanwhile", events_of(unheard)};
}

// The talk and notices that no mail has told, and that came before the report begins.
Part earlier_part(const Occurrence& what, const wire::TurnReport& report) {
  std::vector<wire::Update> earlier;
  for (const auto& update : what.history) {
    if (update.sequence() <= what.told) continue;
    if (!report.updates().empty() && update.sequence() >= report.updates(0).sequence()) break;
    auto& kept = earlier.emplace_back();
    for (const auto& event : update.reports()) {
      if (!can_be_undone(event)) *kept.add_reports() = event;
    }
  }
  return {"Earlier", events_of(earlier)};
}

// --- How to reply ---

Part next_step_part(const wire::View& view, bool whole) {
  if (view.status().has_result()) return {};
  if (!is_awaited(view)) return {"", {prose("You will get a mail when it is your turn.")}};
  if (!whole) return {"", {prose("For the map and what has happened, reply with the word \"report\".")}};
  return {"",
          {prose(fmt::format("To play, reply to this mail with your orders at the top, one to a line{}. There are "
                             "orders to copy under \"What you may order\".",
                             offers(view, "end") ? ", and \"end\" on the last to finish your turn" : ""))}};
}

Part help_part() {
  return {"How to play by mail",
          {prose("Reply to the latest mail, from this address. Write your orders above the quoted text, one to a line. "
                 "Capitals, a greeting and a signature do no harm. The answer comes within a minute or so."),
           prose("The lines are played in turn, and the dice are rolled at once. If one is misspelt, none is played. "
                 "If one has become impossible, it is skipped, unless it goes on with \"else\" and another order."),
           prose("Your turn lasts until you send \"end\", so you can send a few orders, see what comes of them, and "
                 "send more. \"end\" is held back if a line was skipped or you spotted something new; \"end anyway\" "
                 "never is.")}};
}

// `listed` if the mail lists the game's own orders.
Part words_part(const Occurrence& what, bool listed) {
  Part part{"Other things to reply", {}};
  const auto add = [&](const std::string& name, std::string text) {
    if (!listed || !offers(what.view, name)) part.entries.push_back(fact(name, std::move(text)));
  };
  add("say", "talk to everyone, as in \"say Good luck\"");
  if (!what.view.status().has_result()) {
    add("draw", "offer a draw, or accept one");
    add("resign", "give up the game");
    add("odds", "put it before an order to see its chances, without playing it");
  }
  add("report", "get the map and the report afresh");
  add("link", "get a link that opens your seat in a browser");
  add("help", "how orders by mail work");
  what.to.wants == Wants::reports ? add("notices", "be told only that it is your turn")
                                  : add("start", "get the whole report each turn");
  add("stop", "no more mail about this game");
  return part;
}

// All that is said to one who wants notices alone. Even the prompt could say more.
ReportOutline notice_outline(const Occurrence& what) {
  const wire::View& view = what.view;
  ReportOutline outline{.title = fmt::format("{}: {}", view.title(), view.seat().name())};
  if (view.status().has_result()) {
    outline.call = {"The game is over."};
  } else {
    outline.call = {is_awaited(view) ? "It is your turn." : "It is not your turn."};
    if (is_awaited(view) && what.deadline > 0) outline.call.push_back("Deadline: " + utc_text(what.deadline) + ".");
  }
  return outline;
}

}  // namespace

Wording word(const Occurrence& what) {
  const wire::View& view = what.view;
  const PendingAnswer& answer = what.answer;
  Wording words{.subject = printable(fmt::format("{}: {} [Starshell {}]", view.title(), view.seat().name(),
                                                 what.site.game.substr(0, 4)))};
  ReportOutline& outline = words.outline;
  Part remarks;
  for (const auto& remark : answer.remarks()) remarks.entries.push_back({.form = Item::Form::alarm, .text = remark});

  if (what.to.wants == Wants::unconfirmed || answer.bare()) {
    outline.title = fmt::format("{}: {}", view.title(), view.seat().name());
    outline.call.assign(answer.remarks().begin(), answer.remarks().end());
    if (what.occasion == Occasion::confirmation) {
      outline.call = {"To play, reply to this mail with the word \"yes\"."};
      outline.opening = {invitation_part(what)};
    } else {
      outline.opening = {forecast_part(answer), link_part(what)};
    }
    std::erase_if(outline.opening, [](const Part& part) { return part.entries.empty(); });
    return words;
  }

  wire::SheetOutcome outcome;
  if (!outcome.ParseFromString(answer.outcome())) outcome.Clear();
  const bool afresh = answer.report() || (what.occasion != Occasion::answer && what.occasion != Occasion::news);
  words.tells_all = what.to.wants == Wants::reports || answer.report();
  words.with_map = words.tells_all && (afresh || is_awaited(view) || view.status().has_result());
  if (words.tells_all) {
    words.report = turn_report(view, what.history, what.deadline);
    outline = outline_of(*words.report, afresh);
    if (!words.with_map) outline.sections.clear();
  } else {
    outline = notice_outline(what);
  }
  if (what.occasion == Occasion::reminder)
    outline.call.insert(outline.call.begin(), "A reminder: time is running out.");

  outline.opening = {remarks, outcome_part(outcome, what.history), forecast_part(answer), link_part(what),
                     set_aside_part(answer)};
  if (words.tells_all) {
    outline.opening.push_back(afresh ? earlier_part(what, *words.report) : unheard_part(what, outcome));
  }
  if (answer.help()) outline.opening.push_back(help_part());
  if (what.to.wants != Wants::nothing) outline.opening.push_back(next_step_part(view, words.with_map));
  if (!words.tells_all) outline.opening.push_back({"", {link_to(what.site.origin() + what.site.path())}});
  std::erase_if(outline.opening, [](const Part& part) { return part.entries.empty(); });
  outline.sections.push_back(words_part(what, words.with_map && !view.status().has_result()));
  return words;
}

}  // namespace starshell::mail

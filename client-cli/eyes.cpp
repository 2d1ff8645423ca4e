#include "client/eyes.hpp"

#include <algorithm>

#include "client/help.hpp"
#include "client/pages.hpp"
#include "client/survey.hpp"
#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

Framing printed_framing() {
  const Display display = Display::of(stdout);
  return {.columns = display.columns, .rows = std::max(display.rows - 6, 20)};
}

OrRefusal<Page> printed_map(const wire::View& view, std::string_view words) {
  Framing framing = printed_framing();
  if (!words.empty() && fold(words) != "all") {
    const auto place = find_place(view, words);
    if (!place) return refuse(place);
    framing.centre = *place;
    framing.zoom = usual_zoom(view.board());
  }
  Map map = draw_map(view, framing);
  append(map.picture, flow(map.legend, framing.columns));
  return map.picture;
}

OrRefusal<Page> printed_answer(Sitting& sitting, Eyes& eyes, const Phrase& phrase) {
  if (auto page = eyes.page_for(phrase)) return *page;
  if (phrase.verb == "map") return printed_map(eyes.view(), phrase["THING"]);
  if (phrase.verb == "log") return log_page(eyes.history());
  if (phrase.verb == "as") {
    eyes.borrow(phrase["SIDE"]);
    return view_page(eyes.view(), printed_framing());
  }
  wire::Request request;
  if (phrase.verb == "odds") {
    request.set_odds(std::string(phrase["ORDER"]));
    return odds_page(sitting.ask(request).odds());
  }
  if (phrase.verb == "hint") {
    request.mutable_advice()->set_hard(sitting.view().status().phase() != "deployment");
    const std::string advice = sitting.ask(request).advice().order();
    if (advice.empty()) return refuse("{}", why_no_hint(sitting.view()));
    return Page{Line(advice, style::typed)};
  }
  if (phrase.verb == "wait") await_turn(sitting);
  return Page{};
}

}  // namespace

void Eyes::borrow(std::string_view seat) {
  wire::Request request;
  request.set_view_as(std::string(seat));
  const auto sequence = seat_.view().sequence();
  borrowed_ = ask_(request).view();
  whose_ = request.view_as();
  as_of_ = sequence;
  if (is_umpire(*borrowed_)) borrowed_.reset();
}

// The umpire hears of whatever any seat does, so his own sequence number says when to ask again.
bool Eyes::refresh() {
  if (!borrowed_ || as_of_ == seat_.view().sequence()) return false;
  borrow(whose_);
  return true;
}

std::vector<wire::Update> Eyes::history() const {
  std::vector<wire::Update> updates;
  wire::Request request;
  request.mutable_history()->set_as_seat(borrowed_ ? whose_ : "");
  for (;;) {
    const wire::Updates page = ask_(request).updates();
    updates.insert(updates.end(), page.updates().begin(), page.updates().end());
    if (!page.more() || page.updates().empty()) return updates;
    request.mutable_history()->set_after(updates.back().sequence());
  }
}

std::optional<OrRefusal<Page>> Eyes::page_for(const Phrase& phrase) const {
  const std::string& verb = phrase.verb;
  if (verb == "measure") return measure(view(), phrase["A"], phrase["B"]);
  if (verb == "roster") return roster(view());
  if (verb == "status") return status_page(view());
  if (verb == "briefing") return briefing_page(view());
  if (verb == "look") {
    if (!borrowed_) return look(view(), offers(), phrase["THING"]);
    wire::Offers theirs;
    *theirs.mutable_offers() = borrowed_->offers();
    return look(view(), theirs, phrase["THING"]);
  }
  if (verb != "help") return std::nullopt;
  if (phrase["VERB"].empty()) return help_page(seat_.view(), offers());
  return help_on(seat_.view(), offers(), phrase["VERB"]);
}

// Help without examples is better than none.
wire::Offers Eyes::offers() const {
  wire::Request request;
  request.mutable_offers();
  try {
    return ask_(request).offers();
  } catch (const Stop&) {
    return {};
  }
}

bool is_local(const wire::View& view, std::string_view line) {
  return verb_of(verbs_of(view), line) == nullptr && verb_of(local_verbs(), line) != nullptr;
}

OrRefusal<bool> print_local(Sitting& sitting, Eyes& eyes, std::string_view line) {
  const auto readings = Grammar(local_verbs()).read(line);
  if (!readings) return refuse(readings);
  eyes.refresh();
  std::optional<Refusal> first;
  for (const auto& phrase : *readings) {
    const auto page = printed_answer(sitting, eyes, phrase);
    if (page) {
      Display::of(stdout).print(*page);
      return phrase.verb != "quit";
    }
    if (!first) first = page.error();
  }
  return tl::unexpected(first.value_or(Refusal{}));
}

void await_turn(Sitting& sitting) {
  const Display display = Display::of(stdout);
  display.print(log_page(sitting.missed()));
  while (!is_wanted(sitting.view()) && !sitting.view().status().has_result()) {
    sitting.listen(Time::max());
    display.print(log_page(sitting.missed()));
  }
  display.print({prompt_line(sitting.view())});
}

}  // namespace starshell::cli

#include "client/console.hpp"

#include <algorithm>
#include <cstdlib>

#include "client/help.hpp"
#include "client/invitations.hpp"
#include "client/pages.hpp"
#include "client/survey.hpp"
#include "client/symbols.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

constexpr auto notable = Screen::Weight::notable;

// It changes when the player has something new to do, or nothing more.
std::string standing_of(const wire::View& view) {
  return fmt::format("{} {} {}", view.status().go(), turn_text(view.status()), standing_text(view));
}

// The local command that a mistyped first word is closer to than to any order.
std::optional<std::string> meant_command(const std::vector<Verb>& orders, std::string_view word) {
  std::vector<std::string> names;
  for (const auto* verbs : {&orders, &local_verbs()}) {
    for (const auto& verb : *verbs) names.push_back(verb.name);
  }
  auto meant = closest(word, names);
  if (meant && verb_of(orders, *meant) != nullptr) meant.reset();
  return meant;
}

}  // namespace

Console::Console(Sitting& sitting, Screen& screen, Input input)
    : seat_(sitting.seat()), screen_(screen), input_(input), wait_limit_(sitting.patience().limit) {
  scene_.view = &view();
  for (const auto& update : sitting.whole_history()) note(update);
  frame_tracks();
  screen_.recall(log_page(updates_));
  // They have been printed, but a whole screen covers that.
  if (input_ == Input::edited && Display::of(stdout).colour) {
    for (const auto& settled : sitting.settled()) {
      screen_.tell({settled.lines().front()}, notable);
      screen_.tell(link_lines(settled.answer), notable);
    }
  }
  screen_.show_map(scene_);
  if (!seat_.saved().briefed) {
    Page page = briefing_page(view());
    append(page, how_to_start(view()));
    screen_.show(page);
    seat_.keyring().amend(seat_.link(), [](SavedSeat& saved) { saved.briefed = true; });
  }
  screen_.tell(dice_check(view(), seat_.saved().commitment), notable);
  if (const char* link = std::getenv("STARSHELL_BROWSER_LINK"); link != nullptr && *link != '\0')
    screen_.tell({Line("This game in your browser (or scripts/play --web):"), Line(link, style::typed)}, notable);
  screen_.show_prompt(scene_);
  standing_ = standing_of(view());
}

void Console::enter(std::string_view line) {
  screen_.echo(scene_, line);
  frame_tracks();
  try {
    obey(order_text(line));
  } catch (const Stop& stop) {
    if (stop.status != Exit::unreached) {
      complain(stop.what());
    } else {
      if (scene_.trouble.empty()) lose_touch(stop);
      complain(unsent_ ? fmt::format("{} is saved, and will be sent when the server is back.", quote(unsent_->text))
                       : "That needs the server. Try again when it is back.");
    }
  }
  tell_news();
}

void Console::obey(std::string_view line) {
  if (const auto text = std::exchange(unconfirmed_, std::nullopt)) {
    scene_.prompt = Scene().prompt;
    if (fold(line) == "yes" || fold(line) == "y") return order(*text);
    return screen_.tell({Line("You play on.")}, notable);
  }
  if (line.empty()) return;
  const auto orders = verbs_of(view());
  if (const Verb* verb = verb_of(orders, line)) {
    if (verb->name != "resign" || input_ == Input::script || view().status().has_result()) return order(line);
    unconfirmed_ = line;
    scene_.prompt = "Resign, and lose the game? (yes/no) ";
    return;
  }
  if (verb_of(local_verbs(), line) == nullptr) {
    const auto word = line.substr(0, line.find(' '));
    const auto meant = meant_command(orders, word);
    if (!meant) return order(line);
    return complain(fmt::format("There is no order {}. Did you mean {}?", quote(word), quote(*meant)));
  }
  const auto readings = Grammar(local_verbs()).read(line);
  if (!readings) return complain(readings.error().reason);
  std::optional<Refusal> first;
  for (const auto& phrase : *readings) {
    const auto done = run_local(phrase);
    if (done) return;
    if (!first) first = done.error();
  }
  complain(first->reason);
}

OrRefusal<void> Console::run_local(const Phrase& phrase) {
  if (const auto page = eyes_.page_for(phrase)) {
    if (!*page) return refuse(*page);
    screen_.show(**page);
  }
  const std::string& verb = phrase.verb;
  if (verb == "map") return zoom_to(phrase["THING"], scene_).map([&] { screen_.show_map(scene_); });
  if (verb == "as") look_as(phrase["SIDE"]);
  if (verb == "odds") show_odds(phrase["ORDER"]);
  if (verb == "hint") show_hint();
  if (verb == "log") screen_.show_log(eyes_.borrowed() ? log_page(eyes_.history()) : log_page(updates_));
  if (verb == "wait") waiting_ = true;
  if (verb == "quit") quit_ = true;
  return {};
}

OrRefusal<void> zoom_to(std::string_view words, Scene& scene) {
  Framing& framing = scene.framing;
  const std::string word = fold(words);
  if (word == "+" || word == "in") {
    framing.zoom = std::min(framing.zoom + 1, closest_zoom);
  } else if (word == "-" || word == "out") {
    framing.zoom = std::max(framing.zoom - 1, 0);
  } else if (word.empty() || word == "all") {
    framing.zoom = 0;
    framing.centre.reset();
  } else {
    const auto place = find_place(*scene.view, words);
    if (!place) return refuse(place);
    framing.centre = *place;
    if (framing.zoom == 0) framing.zoom = usual_zoom(scene.view->board());
  }
  ++scene.revision;
  return {};
}

void Console::show_odds(std::string_view order) {
  wire::Request request;
  request.set_odds(std::string(order));
  const wire::Odds odds = ask(request).odds();
  frame_tracks({odds.tracks().begin(), odds.tracks().end()});
  screen_.show(odds_page(odds));
}

void Console::show_hint() {
  wire::Request request;
  request.mutable_advice()->set_hard(view().status().phase() != "deployment");
  const std::string advice = is_awaited(view()) ? ask(request).advice().order() : "";
  if (advice.empty()) return screen_.tell({Line(why_no_hint(view()))}, notable);
  hint_ = printable(advice);
  Line line = Line("The computer would play: ").add(advice, style::typed);
  if (input_ == Input::edited) line.add("  (↑ fetches it)", style::faint);
  screen_.tell({line}, notable);
}

wire::Response Console::ask(const wire::Request& request) {
  if (!seat_.connected()) throw Stop(Exit::unreached, "The connection is broken.");
  return seat_.ask(request);
}

void Console::look_as(std::string_view seat) {
  eyes_.borrow(seat);
  follow_eyes();
  screen_.show_map(scene_);
}

void Console::follow_eyes() {
  scene_.view = &eyes_.view();
  scene_.umpires = eyes_.borrowed() ? &view() : nullptr;
  scene_.prompt = eyes_.borrowed() ? fmt::format("as {}> ", printable(eyes_.view().seat().name())) : Scene().prompt;
  frame_tracks();
}

void Console::order(std::string_view text) {
  if (unsent_) {
    return complain(fmt::format("Not sent: {} is still waiting for the server.", quote(unsent_->text)));
  }
  unsent_ = seat_.save(text, view().status().go());
  if (!scene_.trouble.empty()) throw Stop(Exit::unreached, "{}", scene_.trouble);
  send_unsent();
}

// An order's reports come as news, like any other.
void Console::send_unsent() {
  const Answer answer = seat_.send(*unsent_);
  unsent_.reset();
  if (answer.refusal) complain(*answer.refusal);
  if (answer.link.empty()) return;
  tell_news();
  Page page = link_lines(answer);
  append(page, local_link_warning(seat_.link()));
  screen_.tell(page, notable);
  append(links_, link_lines(answer));
}

void Console::lose_touch(const Stop& stop) {
  if (scene_.trouble.empty()) {
    lost_at_ = Clock::now();
    back_off_ = {};
    complain(fmt::format("{} Trying again until it answers.", stop.what()));
  }
  scene_.trouble = stop.what();
  try_again_at_ = Clock::now() + back_off_.next();
}

void Console::attend() {
  const bool away = !scene_.trouble.empty();
  try {
    if (seat_.connected()) seat_.listen({});
    if ((!away || Clock::now() >= try_again_at_) && seat_.dial()) {
      const bool rejoined = !seat_.connected();
      seat_.join();
      if (rejoined) ++scene_.revision;
      tell_news();  // first, since news of a restore wipes the screen
      if (unsent_) send_unsent();
      if (away) screen_.tell({Line("The server is back.", style::good)}, notable);
      scene_.trouble.clear();
      seat_.listen({});
      if (eyes_.refresh()) follow_eyes();
    }
  } catch (const Stop& stop) {
    // Being turned away at the door is final; anything else may pass.
    if (stop.status != Exit::unreached && away) throw;
    if (away && wait_limit_ && Clock::now() > lost_at_ + *wait_limit_) throw;
    lose_touch(stop);
  }
  tell_news();
}

void Console::note(const wire::Update& update) {
  wire::Update& kept = updates_.emplace_back();
  kept.set_sequence(update.sequence());
  *kept.mutable_reports() = update.reports();
  if (update.has_undone_from()) {
    kept.set_undone_from(update.undone_from());
    tracks_.clear();
  }
  for (const auto& report : update.reports()) {
    if (report.has_track()) tracks_.emplace_back(go_, report.track());
  }
  if (update.has_status()) go_ = update.status().go();
  // A move stays on the map until its side's next turn.
  std::erase_if(tracks_,
                [&](const auto& entry) { return entry.first + static_cast<unsigned>(view().sides_size()) <= go_; });
}

void Console::tell_news() {
  const auto news = seat_.take_news();
  for (const auto& update : news) {
    // After a restore, numbers come again.
    const bool lost = !updates_.empty() && updates_.back().sequence() >= update.sequence();
    if (lost) {
      std::erase_if(updates_, [&](const auto& kept) { return kept.sequence() >= update.sequence(); });
      tracks_.clear();
    }
    note(update);
    if (update.has_undone_from() || lost) {
      // Its own reports come next, as news.
      Page earlier = log_page(updates_);
      earlier.resize(earlier.size() - log_page({&update, 1}).size());
      screen_.rewrite(earlier);
    }
    for (const auto& report : update.reports()) {
      const auto unrolled = report.kind() == wire::Report::MOVE ? Screen::Weight::routine : notable;
      screen_.tell(report_lines(report), report.rolls().empty() ? unrolled : Screen::Weight::rolled);
    }
  }
  if (!news.empty()) frame_tracks();
  const bool over = view().status().has_result();
  if (is_wanted(view()) || over) waiting_ = false;
  if (std::exchange(standing_, standing_of(view())) == standing_of(view())) return;
  const bool new_go = std::exchange(mapped_go_, view().status().go()) != view().status().go();
  if (is_awaited(view()) || over || (new_go && !view().seat().has_side())) screen_.show_map(scene_);
  screen_.show_prompt(scene_);
  if (over) screen_.tell(dice_check(view(), seat_.saved().commitment), notable);
}

// A player needs no reminder of his own moves.
void Console::frame_tracks(const std::vector<wire::Track>& proposed) {
  scene_.framing.tracks = proposed;
  for (const auto& entry : tracks_) {
    if (eyes_.borrowed()) break;  // these are moves as the umpire saw them
    const auto piece = std::ranges::find(view().pieces(), entry.second.piece(), &wire::Piece::id);
    if (piece == view().pieces().end() || !is_own(view(), piece->side())) scene_.framing.tracks.push_back(entry.second);
  }
  ++scene_.revision;
}

Page Console::farewell() const {
  Page page;
  if (unsent_) {
    page.emplace_back(
        fmt::format("{} is saved, and your next command for this seat will settle it.", quote(unsent_->text)),
        style::alert);
  }
  if (input_ == Input::script) return page;
  append(page, links_);
  if (view().status().has_result()) {
    page.push_back(prompt_line(view()));
    append(page, dice_check(view(), seat_.saved().commitment));
  } else {
    const char* wrapper = std::getenv("STARSHELL_RESUME");
    const std::string command = wrapper != nullptr ? wrapper : "starshell play " + seat_.saved().handle;
    page.push_back(Line("The game is kept. To come back: ").add(command, style::typed));
  }
  return page;
}

}  // namespace starshell::cli

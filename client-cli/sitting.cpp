#include "client/sitting.hpp"

#include <algorithm>

#include "client/pages.hpp"
#include "client/sheet_page.hpp"
#include "common/text.hpp"
#include "common/turn_report.hpp"

namespace starshell::cli {

Page Settled::lines() const {
  if (is_sheet) {
    Page page{
        Line("A sheet saved by an earlier run " +
                 (answer.refusal ? "was refused: " + *answer.refusal : "has been settled. " + shortfall(*answer.sheet)),
             style::alert)};
    if (answer.sheet) append(page, sheet_page(answer));
    return page;
  }
  if (answer.refusal) {
    return {Line(fmt::format("The order {}, saved by an earlier run, was refused: {}", quote(text), *answer.refusal),
                 style::alert)};
  }
  Page page{Line(fmt::format("The order {}, saved by an earlier run, has been played.", quote(text)), style::alert)};
  for (const auto& report : answer.reports) append(page, report_lines(report));
  append(page, link_lines(answer));
  return page;
}

Page link_lines(const Answer& answer) {
  if (answer.link.empty()) return {};
  return {Line(fmt::format("The new link for {}, which belongs to the first person who opens it:", answer.seat)),
          Line(answer.link, style::typed)};
}

Patience brief_patience(const Options& options) {
  return {std::chrono::seconds(options.wait_seconds.value_or(usual_wait_seconds))};
}

wire::Peeked peek_at(const Options& options, const Link& link) {
  wire::Request request;
  request.mutable_peek()->set_game(link.game);
  request.mutable_peek()->set_invitation(link.secret);
  wire::Peeked peeked;
  brief_patience(options).run([&] { peeked = granted(Connection(link).ask(request)).peeked(); });
  return peeked;
}

Sitting::Sitting(const Options& options, Length length)
    : seat_(Keyring::of_user(), Keyring::of_user().link_for(options.link)), patience_(brief_patience(options)) {
  const bool stays = length == Length::stay && !options.wait_seconds;
  if (stays && seat_.saved().joined()) patience_ = {};
  patience_.run([&] { seat_.join(); });
  if (stays) patience_ = {};
  for (auto& order : seat_.keyring().abandoned_orders(seat_.link())) {
    settled_.push_back({order.text, order.before, send(order), order.is_sheet});
    Display::of(stderr).print(settled_.back().lines());
  }
  seat_.take_news();
}

wire::Response Sitting::ask(const wire::Request& request) {
  wire::Response response;
  patience_.run([&] { response = seat_.ask(request); });
  return response;
}

Answer Sitting::order(std::string_view text, std::uint32_t go, Trail before) {
  SavedOrder saved = seat_.save(text, go, std::move(before));
  return send(saved);
}

Answer Sitting::sheet(std::string text, std::uint32_t go) {
  SavedOrder saved = seat_.keyring().save_sheet(seat_.link(), std::move(text), go);
  return send(saved);
}

Answer Sitting::send(SavedOrder& order) {
  Answer answer;
  try {
    patience_.run([&] { answer = seat_.send(order); });
  } catch (const Stop& stop) {
    throw Stop(stop.status,
               "{}\nThe {} may or may not have been played. It is saved here, and your next command for this "
               "seat will settle it. Running this same command again is safe.",
               stop.what(), order.is_sheet ? "sheet" : "order " + quote(order.text));
  }
  given_ = std::max(given_, answer.sequence);
  caught_up_ = false;
  return answer;
}

void Sitting::listen(Time deadline) {
  patience_.run([&] { seat_.listen(deadline); });
}

void Sitting::catch_up() {
  try {
    seat_.listen({});
  } catch (const Stop& stop) {
    if (stop.status != Exit::unreached) throw;
  }
}

std::vector<wire::Update> Sitting::whole_history() {
  std::vector<wire::Update> updates;
  const auto last = view().sequence();
  patience_.run([&] { updates = seat_.history(0, last); });
  return updates;
}

std::vector<wire::Update> Sitting::recent_history(std::uint64_t last) {
  std::vector<wire::Update> updates;
  patience_.run([&] { updates = seat_.history(last - std::min<std::uint64_t>(last, most_updates_in_report), last); });
  return updates;
}

// More may arrive while the history is fetched, and is then among the news.
std::vector<wire::Update> Sitting::missed() {
  std::vector<wire::Update> updates;
  if (view().seat().has_side() && !caught_up_) {
    const auto history = recent_history(view().sequence());
    std::ranges::copy(since_last_turn(view(), history), std::back_inserter(updates));
  }
  caught_up_ = true;
  std::ranges::move(seat_.take_news(), std::back_inserter(updates));
  std::vector<wire::Update> fresh;
  for (auto& update : updates) {
    if (update.sequence() <= given_) continue;
    given_ = update.sequence();
    fresh.push_back(std::move(update));
  }
  return fresh;
}

std::string order_in(std::string_view line) {
  if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
    throw Stop(Exit::refused, "The orders are in UTF-16. Save them as UTF-8.");
  }
  const std::string clean(trim(printable(line)));
  return clean.starts_with('#') ? "" : order_text(line);
}

}  // namespace starshell::cli

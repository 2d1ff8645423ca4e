// The commands that scripts use.
#include "client/commands.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <deque>
#include <iostream>
#include <map>
#include <thread>

#include "client/eyes.hpp"
#include "client/invitations.hpp"
#include "client/mail_addresses.hpp"
#include "client/pages.hpp"
#include "client/printing.hpp"
#include "client/shipped.hpp"
#include "client/sitting.hpp"
#include "client/symbols.hpp"
#include "common/duration.hpp"
#include "common/file.hpp"
#include "common/house_rules.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr int most_refusals_in_a_row = 20;
constexpr std::string_view needs_a_side = "The computer needs a side's link; this seat only watches.";

// A file that is not there is a mistake in the command; one that is too long is refused.
std::string contents_of(const std::string& path, std::size_t most_bytes) {
  auto bytes = read_file(path, most_bytes);
  if (bytes) return std::move(*bytes);
  std::error_code unknown;
  const auto size = std::filesystem::file_size(path, unknown);
  throw Stop(!unknown && size > most_bytes ? Exit::refused : Exit::bad_usage, "{}", bytes.error().reason);
}

Link host_link(const Options& options) {
  const bool is_link = options.host.find("://") != std::string::npos;
  if (!is_link && ::access(options.host.c_str(), F_OK) != 0 && errno != EACCES) {
    throw Stop(Exit::bad_usage,
               "--host needs a host link, or the FILE.host that the server wrote beside its database.");
  }
  const auto link = read_link(is_link ? options.host : contents_of(options.host, 4096));
  if (!link) throw Stop(Exit::bad_usage, "--host: {}", link.error().reason);
  if (!link->game.empty()) {
    throw Stop(Exit::bad_usage, "--host: that is the link to a seat. The host link is in the server's FILE.host.");
  }
  return *link;
}

wire::Response ask_host(const Options& options, const Link& host, const wire::Request& request) {
  wire::Response response;
  brief_patience(options).run([&] { response = granted(Connection(host).ask(request)); });
  return response;
}

void choose_scenario(const Options& options, wire::Create& create) {
  const std::string& name = options.scenario;
  std::error_code ignored;
  const bool is_file = fs::exists(name, ignored) && !fs::is_directory(name, ignored);
  if (is_file || name.find('/') != std::string::npos) {
    create.set_file(contents_of(name, max_scenario_bytes));
    create.set_file_name(printable(fs::path(name).filename().string()));
  } else {
    create.set_shipped(printable(name));
  }
  const auto house = find_house_rules(options.house_rules, name, create.file());
  if (!house) throw Stop(options.house_rules.empty() ? Exit::refused : Exit::bad_usage, "{}", house.error().reason);
  create.set_house_rules(house->text);
  create.set_house_rules_name(fs::path(house->file_name).filename().string());
}

// The server says so straight after the view, and so before it answers this.
void warn_if_frozen(Sitting& sitting) {
  wire::Request request;
  request.mutable_ping();
  sitting.ask(request);
  Display::of(stderr).print(lines_of(sitting.seat().frozen(), style::alert));
}

// A link or a handle names its game, and anything else is taken for the name itself.
std::string game_named(const std::string& words) {
  const std::string name = fold(words);
  const auto seats = Keyring::of_user().seats();
  const bool handle = std::ranges::any_of(seats, [&](const SavedSeat& seat) { return seat.handle.starts_with(name); });
  return is_token(name) && !handle ? name : Keyring::of_user().link_for(words).game;
}

// A seat that the computer cannot play is left unclaimed, for the person who can.
void check_fit_for_computer(const Options& options) {
  const Keyring keyring = Keyring::of_user();
  const Link link = keyring.link_for(options.link);
  if (keyring.seat(link).value_or(SavedSeat{}).joined()) return;
  const wire::Peeked peeked = peek_at(options, link);
  if (!peeked.seat().has_side()) throw Stop(Exit::refused, "{}", needs_a_side);
  if (!peeked.no_computer().empty()) throw Stop(Exit::refused, "{} The link has not been used.", peeked.no_computer());
}

// The orders on a command line, where "-" stands for those on the standard input.
class OrderList {
 public:
  explicit OrderList(const std::vector<std::string>& arguments) : arguments_(arguments.begin(), arguments.end()) {}

  // Null past the end.
  const std::string* peek(std::size_t ahead) {
    while (read_.size() <= ahead && !arguments_.empty()) {
      std::string line;
      if (arguments_.front() != "-") {
        read_.push_back(order_text(arguments_.front()));
        arguments_.pop_front();
      } else if (!std::getline(std::cin, line)) {
        arguments_.pop_front();
      } else if (std::string order = order_in(line); !order.empty()) {
        read_.push_back(std::move(order));
      }
    }
    return ahead < read_.size() ? &read_[ahead] : nullptr;
  }

  // Takes the next order as played.
  void pass() {
    trail_.add(read_.front());
    read_.pop_front();
  }

  const Trail& trail() const { return trail_; }

  // How many orders at the head of the list were played by the run that left this one saved. The list may be that
  // run's own again, or begin at the saved order.
  std::size_t played_by(const Settled& settled) {
    if (settled.is_sheet) return 0;
    const auto is_saved_order = [&](std::size_t index) {
      return peek(index) && fold(*peek(index)) == fold(settled.text);
    };
    const std::size_t itself = settled.answer.refusal ? 0 : 1;
    Trail trail;
    while (trail.count < settled.before.count && peek(trail.count)) trail.add(*peek(trail.count));
    if (trail == settled.before) return trail.count + (is_saved_order(trail.count) ? itself : 0);
    return is_saved_order(0) ? itself : 0;
  }

 private:
  std::deque<std::string> arguments_;
  std::deque<std::string> read_;
  Trail trail_;
};

// One line of the list of games.
struct Glance {
  SavedSeat seat;
  std::optional<wire::View> view;
  std::string trouble;
  std::size_t unsent = 0;

  std::string json() const {
    const std::string state = view ? fmt::format(R"("yourTurn":{},"deadline":{},"status":{})", is_wanted(*view),
                                                 view->clock().deadline(), json_of(view->status()))
                                   : fmt::format(R"("error":{})", json_of(trouble));
    return fmt::format(R"({{"handle":{},"game":{},"title":{},"seat":{},"server":{},"unsentOrders":{},{}}})",
                       json_of(seat.handle), json_of(seat.link.game), json_of(seat.title), json_of(seat.name),
                       json_of(seat.link.origin()), unsent, state);
  }

  Page row() const {
    Line state =
        view ? Line(standing_text(*view), is_wanted(*view) ? style::good : Style{}) : Line(trouble, style::bad);
    if (view && view->clock().deadline() != 0) state.add(" until " + date_text(view->clock().deadline()));
    if (unsent > 0)
      state.add(fmt::format(" ({} to settle)", count_of(static_cast<int>(unsent), "order")), style::alert);
    return {Line(seat.handle, style::typed), Line(seat.title), Line(view ? turn_text(view->status()) : ""), state};
  }
};

}  // namespace

Exit new_game(const Options& options) {
  const Link host = host_link(options);
  wire::Request request;
  auto& create = *request.mutable_create();
  create.set_host_key(host.secret);
  create.set_umpire(options.umpire);
  create.set_shuffle(options.shuffle);
  if (options.turn_time) {
    const auto seconds = read_turn_time(*options.turn_time);
    if (!seconds) throw Stop(Exit::bad_usage, "--turn-time: {}", seconds.error().reason);
    create.set_turn_seconds(static_cast<std::uint32_t>(*seconds));
  }
  create.set_hard(options.level == "hard");
  for (const auto& side : options.computers) create.add_computer(printable(side));
  choose_scenario(options, create);
  const wire::Created created = ask_host(options, host, request).created();

  const auto link_of = [&](const wire::Invitation& invitation) {
    return Link{host.tls, host.host, host.port, created.game(), invitation.secret()}.text();
  };
  if (options.json) {
    warn_if_local(host);
    std::vector<std::string> links;
    for (const auto& invitation : created.invitations()) {
      links.push_back(json_of(invitation.seat()) + ":" + json_of(link_of(invitation)));
    }
    return print_json(fmt::format(R"({{"game":{},"links":{{{}}}}})", json_of(created.game()), joined(links)));
  }
  print({Line(created.title(), style::strong).add(" is ready.")});
  for (const auto& side : create.computer()) print({Line("The computer plays " + side + ".")});
  if (options.turn_time) {
    print(
        {Line(fmt::format("Once every side is seated, each has {} for a turn. After that the server ends it for them.",
                          duration_text(create.turn_seconds())))});
  }
  for (const auto& invitation : created.invitations()) {
    const std::string& seat = invitation.seat();
    const std::string whom = seat == "spectator" ? "anyone who wants to watch"
                             : seat == "umpire"  ? "the umpire alone, who sees everything"
                                                 : "whoever plays " + seat;
    print({Line(), Line("For " + whom + ":")});
    print_unbroken(Line("  " + link_of(invitation), style::typed));
    if (options.qr) print_qr_code(link_of(invitation));
  }
  print({Line(), Line("A side's link belongs to the first person who opens it, so open only your own."),
         Line("To take a seat:               ").add("starshell play LINK", style::typed),
         Line("To give one to the computer:  ").add("starshell bot LINK", style::typed)});
  if (options.umpire) print({Line("To umpire:                    ").add("starshell umpire LINK", style::typed)});
  warn_if_local(host);
  return Exit::done;
}

Exit reissue(const Options& options) {
  Link link = host_link(options);
  wire::Request request;
  request.mutable_reissue()->set_host_key(link.secret);
  request.mutable_reissue()->set_game(game_named(options.link));
  request.mutable_reissue()->set_seat(printable(options.seat));
  const wire::Invitation invitation = ask_host(options, link, request).invitation();
  link.game = request.reissue().game();
  link.secret = invitation.secret();
  warn_if_local(link);
  if (options.json) {
    return print_json(fmt::format(R"({{"link":{},"opensAt":{}}})", json_of(link.text()), invitation.opens_at()));
  }
  print({Line(invitation.opens_at() == 0
                  ? fmt::format("The old link for {} was never used. This one replaces it:", invitation.seat())
                  : fmt::format("Every seat has been told. Unless the old key vetoes it, this link opens {} from {}:",
                                invitation.seat(), date_text(invitation.opens_at())))});
  print_unbroken(Line(link.text(), style::typed));
  if (options.qr) print_qr_code(link.text());
  return Exit::done;
}

Exit list_scenarios(const Options& options) {
  wire::Request request;
  request.mutable_scenarios();
  const wire::Scenarios scenarios =
      options.host.empty() ? shipped_list() : ask_host(options, host_link(options), request).scenarios();
  if (options.json) return print_json(json_of(scenarios));
  std::vector<Page> rows;
  for (const auto& entry : scenarios.scenarios()) {
    std::vector<std::string> sides;
    for (const auto& side : entry.sides()) sides.push_back(side.id());
    rows.push_back({Line(entry.name(), style::typed), Line(entry.title()), Line(entry.rules(), style::faint),
                    Line(listing(sides, "and"))});
  }
  print(tabulate(rows));
  return Exit::done;
}

Exit show_view(const Options& options) {
  Sitting sitting(options, Sitting::Length::visit);
  warn_if_frozen(sitting);
  if (options.json) return print_json(json_of(sitting.view()));
  const Display display = Display::of(stdout);
  print(view_page(sitting.view(), {.columns = display.columns, .rows = std::max(display.rows - 6, 20)}));
  print(dice_check(sitting.view(), sitting.seat().saved().commitment));
  return Exit::done;
}

Exit show_log(const Options& options) {
  Sitting sitting(options, Sitting::Length::visit);
  warn_if_frozen(sitting);
  const auto updates = sitting.whole_history();
  if (!options.json) {
    print(log_page(updates));
    return Exit::done;
  }
  std::vector<std::string> reports;
  const auto undone = undone_among(updates);
  for (std::size_t i = 0; i < updates.size(); ++i) {
    for (const auto& report : updates[i].reports()) {
      reports.push_back(json_of(report));
      if (undone[i] && can_be_undone(report)) reports.back().insert(1, R"("undone":true,)");
    }
  }
  return print_json(fmt::format(R"({{"reports":[{}]}})", joined(reports)));
}

// Its exit status speaks of the orders alone, and they are all sent even if nobody reads their reports.
Exit send_orders(const Options& options) {
  if (!options.sheet.empty()) return send_sheet(options);
  if (options.orders.empty())
    throw Stop(Exit::bad_usage, "ORDER or --sheet is required. See \"starshell order --help\".");
  std::signal(SIGPIPE, SIG_IGN);
  Sitting sitting(options, Sitting::Length::visit);
  OrderList orders(options.orders);
  Eyes eyes(sitting.seat(), [&](const wire::Request& request) { return sitting.ask(request); });
  std::size_t played = 0;
  for (const auto& settled : sitting.settled()) played = std::max(played, orders.played_by(settled));
  for (; played > 0; --played) {
    Display::of(stderr).print(
        {Line(fmt::format("{} is not sent again: the earlier run has played it.", quote(*orders.peek(0))))});
    orders.pass();
  }
  while (const std::string* text = orders.peek(0)) {
    sitting.catch_up();  // the turn may have changed while the next line was awaited
    if (is_local(sitting.view(), *text)) {
      const auto goes_on = print_local(sitting, eyes, *text);
      if (!goes_on) throw Stop(Exit::refused, "{} was refused: {}", quote(*text), goes_on.error().reason);
      if (!*goes_on) break;
      orders.pass();
      continue;
    }
    const Answer answer = sitting.order(*text, sitting.view().status().go(), orders.trail());
    if (answer.refusal) throw Stop(Exit::refused, "{} was refused: {}", quote(*text), *answer.refusal);
    for (const auto& report : answer.reports) print(report_lines(report));
    for (const auto& line : link_lines(answer)) print_unbroken(line);
    if (!answer.link.empty()) warn_if_local(sitting.seat().link());
    sitting.seat().take_news();
    orders.pass();
  }
  std::clearerr(stdout);
  return Exit::done;
}

Exit show_odds(const Options& options) {
  std::string words;
  for (const auto& word : options.orders) words += word + " ";
  wire::Request request;
  request.set_odds(order_text(words));
  const wire::Odds odds = Sitting(options, Sitting::Length::visit).ask(request).odds();
  if (options.json) return print_json(json_of(odds));
  print(odds_page(odds));
  return Exit::done;
}

Exit wait_for_turn(const Options& options) {
  Sitting sitting(options, Sitting::Length::stay);
  await_turn(sitting);
  return Exit::done;
}

Exit run_bot(const Options& options) {
  check_fit_for_computer(options);
  Sitting sitting(options, Sitting::Length::stay);
  const wire::View& view = sitting.view();
  if (!view.seat().has_side()) throw Stop(Exit::refused, "{}", needs_a_side);
  const auto tell = [&](const Page& page) {
    if (!options.quiet) print(page);
  };
  tell({heading(view)});
  wire::Request request;
  request.mutable_advice()->set_hard(options.level == "hard");
  sitting.ask(request);  // if the computer cannot play this game, that is said now and not at its first turn
  for (int refusals = 0; !view.status().has_result();) {
    if (!is_awaited(view)) {
      sitting.listen(Time::max());
    } else if (const wire::Advice advice = sitting.ask(request).advice(); advice.order().empty()) {
      sitting.listen(Clock::now() + 1s);
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(options.pause_ms));
      tell({Line("> " + advice.order(), style::typed)});
      // A team-mate may have got in first, so one refusal is no fault.
      const auto refusal = sitting.order(advice.order(), advice.go()).refusal;
      refusals = refusal ? refusals + 1 : 0;
      if (refusals == most_refusals_in_a_row) {
        throw Stop(Exit::refused, "The computer's orders keep being refused: {}", *refusal);
      }
      if (refusal) tell({Line(*refusal, style::bad)});
    }
    tell(log_page(sitting.seat().take_news()));
  }
  tell(dice_check(view, sitting.seat().saved().commitment));
  return Exit::done;
}

Exit invite(const Options& options) {
  Sitting sitting(options, Sitting::Length::visit);
  wire::Request request;
  request.mutable_invite();
  Link link = sitting.seat().link();
  link.secret = sitting.ask(request).invitation().secret();
  warn_if_local(link);
  if (options.json) return print_json(fmt::format(R"({{"link":{}}})", json_of(link.text())));
  print_unbroken(Line(link.text(), style::typed));
  if (options.qr) print_qr_code(link.text());
  if (Display::of(stdout).terminal) {
    print({Line(fmt::format("Whoever opens this link first shares your seat, {}.", sitting.view().seat().name()))});
  }
  return Exit::done;
}

Exit set_webhook(const Options& options) {
  std::string url = options.webhook;
  if (url == "-") std::getline(std::cin, url);
  const bool off = fold(url) == "off";
  url = trim(printable(url));
  if (url.empty()) throw Stop(Exit::bad_usage, "Give the webhook's address, or \"off\".");
  wire::Request request;
  request.set_webhook(off ? "" : url);
  Sitting(options, Sitting::Length::visit).ask(request);
  print({Line(off ? "This seat now has no webhook."
                  : "This seat will be told of its turn there. A first notice is on its way, so that you can check.")});
  return Exit::done;
}

Exit list_keys(const Options& options) {
  wire::Request request;
  request.mutable_keys();
  const wire::Keys keys = Sitting(options, Sitting::Length::visit).ask(request).keys();
  if (options.json) return print_json(json_of(keys));
  std::vector<Page> rows;
  for (const auto& key : keys.keys()) {
    rows.push_back({Line("claimed " + date_text(key.claimed_at())), Line("from " + key.address()),
                    Line(key.mine() ? "this key" : "", style::good)});
  }
  print(tabulate(rows));
  print(address_lines(keys));
  print({Line(fmt::format("{}, {}.", count_of(keys.keys_size(), "key"),
                          count_of(static_cast<int>(keys.open_invitations()), "unused invitation")))});
  return Exit::done;
}

Exit list_games(const Options& options) {
  const Keyring keyring = Keyring::of_user();
  std::map<std::string, std::string> unreached;  // with the reason; each server is waited for once
  std::vector<std::string> json;
  std::vector<Page> rows;
  for (const auto& saved : keyring.seats()) {
    Glance glance{.seat = saved, .unsent = keyring.abandoned_orders(saved.link).size()};
    try {
      if (const auto known = unreached.find(saved.link.origin()); known != unreached.end()) {
        glance.trouble = known->second;
      } else {
        Seat seat(keyring, saved.link);
        seat.join();
        glance.view = seat.view();
      }
    } catch (const Stop& stop) {
      const bool down = stop.status == Exit::unreached && !stop.lasting;
      glance.trouble = down ? "cannot reach " + saved.link.authority() : stop.what();
      if (stop.status == Exit::unreached) unreached[saved.link.origin()] = glance.trouble;
    }
    json.push_back(glance.json());
    rows.push_back(glance.row());
  }
  if (options.json) return print_json(fmt::format(R"({{"games":[{}]}})", joined(json)));
  print(rows.empty() ? Page{Line("You have no seats yet. \"starshell play LINK\" takes one.")} : tabulate(rows));
  return Exit::done;
}

}  // namespace starshell::cli

// The command line of `starshell`.
#include <CLI/CLI.hpp>

#include "client/commands.hpp"
#include "client/line.hpp"
#include "client/mail_addresses.hpp"
#include "client/trust.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "starshell " STARSHELL_VERSION);
    app_.require_subcommand(0, 1);
    app_.add_option_function<std::string>("--ca-file", trust_also,
                                          "For https links, certificates to trust besides the system's")
        ->type_name("FILE");
    app_.fallthrough();
    app_.footer(
        "LINK is a seat's link, or the handle that \"starshell games\" shows for it.\n"
        "Exit status: 0 done, 1 refused, 2 bad usage, 3 server not reached or order not saved.");

    auto& create = with_qr(with_json(host_command("new", "Start a game and print a link for each seat", new_game)));
    create.add_option("SCENARIO", options_.scenario, "A scenario file, or a shipped scenario's name")->required();
    create.add_option("--house-rules", options_.house_rules, "Your club's figures, in place of any that it names")
        ->type_name("FILE");
    create.add_flag("--umpire", options_.umpire, "Make a seat for an umpire");
    create.add_option("--turn-time", options_.turn_time, "A time limit for each turn, such as 2d or 36h")
        ->type_name("TIME");
    create.add_flag("--shuffle", options_.shuffle, "Deal placed figures among their markers afresh");
    add_level(create);
    create.add_option("--computer", options_.computers, "Have the server's computer play this side")
        ->type_name("SIDE")
        ->allow_extra_args(false);

    seat_command("play", "Take a seat and play", play);
    seat_command("umpire", "Take the umpire's seat: see everything, and rule on it", umpire);
    with_json(command("games", "List your seats, and whose turn it is", list_games));
    with_json(seat_command("view", "Print what a seat sees now", show_view));
    with_json(seat_command("log", "Print every report that a seat has had", show_log));
    with_json(
        seat_command("report", "Print what has happened since your last turn, and what you may order", show_report))
        .add_option("--map", options_.map, "Draw the map too, in a file whose name ends in .png or .svg")
        ->type_name("FILE");
    auto& order = seat_command("order", "Send orders in turn, stopping at the first refusal; or a sheet", send_orders);
    auto* const typed =
        order.add_option("ORDER", options_.orders, "Each in quotes; - reads lines from the standard input");
    auto* const sheet = order.add_option("--sheet", options_.sheet, "An order sheet; - is the standard input");
    sheet->type_name("FILE")->excludes(typed);
    order.add_flag("--json", options_.json, "Print what came of the sheet as JSON")->needs(sheet);
    seat_command("orders", "Write an order sheet in your editor, and send it", write_orders)
        .add_option("-o,--output", options_.output, "Only write the blank sheet; - is the standard output")
        ->type_name("FILE");
    with_json(seat_command("odds", "Print an order's exact chances without sending it", show_odds))
        .add_option("ORDER", options_.orders, "The order")
        ->required();
    seat_command("wait", "Wait for a seat's turn, or the end of the game", wait_for_turn);

    auto& bot = seat_command("bot", "Let the computer play a seat to the end", run_bot);
    bot.add_option("--pause", options_.pause_ms, "Milliseconds before each order, so that a person can follow")
        ->type_name("MS")
        ->check(CLI::Range(0, 60'000).description(""));
    add_level(bot);
    bot.add_flag("--quiet", options_.quiet, "Print nothing but errors");

    seat_command("export", "Save a finished game's record, and compare it with what you saw", export_record)
        .add_option("-o,--output", options_.output, "The file to write; - is the standard output")
        ->type_name("RECORD")
        ->required();
    auto& again = with_wait(command("replay", "Step through a finished game", replay));
    again.add_option("LINK-or-RECORD", options_.link, "A seat's link or handle, or an exported file")->required();
    again.add_option("--as", options_.eyes, "Through whose eyes: a side's, spectator, or truth (the default)")
        ->type_name("SIDE");

    with_qr(with_json(
        seat_command("invite", "Print a further link to a seat, for a second device or a team-mate", invite)));
    seat_command("webhook", "Have a seat told of its turn on Discord, Slack or ntfy", set_webhook)
        .add_option("URL", options_.webhook, "The webhook's address; off takes it away; - reads the standard input")
        ->required();
    with_json(seat_command("keys", "List every way into a seat", list_keys));
    auto& lost = with_qr(with_json(host_command("reissue", "Make a new link for a seat whose key is lost", reissue)));
    lost.add_option("GAME", options_.link, "The game's name, or any link or handle to it")->required();
    lost.add_option("SEAT", options_.seat, "A side, or \"umpire\"")->required();
    with_json(host_command("scenarios", "List the shipped scenarios, or with --host a server's", list_scenarios))
        .get_option("--host")
        ->required(false);
    add_mail_commands();
  }

  Exit run(int count, char** words) {
    if (count > 1) check_name(words[1]);
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& asked) {
      app_.exit(asked);
      return Exit::done;
    } catch (const CLI::ExtrasError&) {
      // CLI11 would repeat them, and one may be a link.
      throw Stop(Exit::bad_usage, "There is an unknown option or a word too many. {}", see_help());
    } catch (const CLI::ParseError& error) {
      throw Stop(Exit::bad_usage, "{}. {}", error.what(), see_help());
    }
    // With no command, this is the help of the group that was named, if any was.
    if (chosen_ == nullptr) throw Stop(Exit::bad_usage, "{}", app_.help());
    return chosen_(options_);
  }

 private:
  void add_level(CLI::App& command) {
    command.add_option("--level", options_.level, "How well the computer plays: easy (the default) or hard")
        ->transform(CLI::IsMember({"easy", "hard"}, CLI::ignore_case).description(""))
        ->type_name("LEVEL");
  }

  using Command = Exit (*)(const Options&);

  void add_mail_commands() {
    names_.emplace_back("mail");
    auto& group = *app_.add_subcommand("mail", "Play by e-mail")->require_subcommand(0, 1);
    const auto mail_command = [&](const std::string& name, const std::string& purpose, Command action) -> CLI::App& {
      return *group.add_subcommand(name, purpose)->callback([this, action] { chosen_ = action; });
    };

    const auto seat_mail_command = [&](const std::string& name, const std::string& purpose,
                                       Command action) -> CLI::App& {
      auto& app = with_json(with_wait(mail_command(name, purpose, action)));
      app.add_option("LINK", options_.link, "The seat's link or handle")->required();
      return app;
    };

    seat_mail_command("join", "Have a seat's turns mailed to you, and play them by reply", mail_join)
        .add_option("ADDRESS", options_.address, "It is sent one mail, which you confirm by replying")
        ->required();
    auto& offer =
        with_json(with_wait(mail_command("invite", "Offer a seat to a friend, to play by mail", mail_invite)));
    offer.add_option("INVITATION", options_.link, "A link that nobody has opened")->required();
    offer.add_option("ADDRESS", options_.address, "The friend's")->required();
    seat_mail_command("list", "List a seat's addresses", mail_list);
    const std::string which = "One of the seat's; without it, all of them";
    seat_mail_command("notices", "Send only word that it is your turn", mail_notices)
        .add_option("ADDRESS", options_.address, which);
    seat_mail_command("reports", "Send whole reports again", mail_reports)
        .add_option("ADDRESS", options_.address, which);
    seat_mail_command("stop", "Take an address off a seat", mail_stop).add_option("ADDRESS", options_.address, which);

    auto& open = with_json(mail_command("open", "Show a saved report, with no connection to the server", open_mail));
    open.add_option("REPORT", options_.mail, "A saved mail (.eml), or its attachment turn.starshell")->required();
    open.add_option("--map", options_.map, "Draw the map too, in a file whose name ends in .png or .svg")
        ->type_name("FILE");
    open.add_option("--sheet", options_.sheet, "Write a blank order sheet too; - prints that alone")->type_name("FILE");
    open.add_flag("--text", options_.mail_text, "Print the mail's own text instead")
        ->excludes("--json", "--map", "--sheet");

    auto& reply = mail_command("reply", "Answer a saved report with an order sheet", reply_to_mail);
    reply.add_option("REPORT", options_.mail, "The saved mail (.eml) to answer")->required();
    reply.add_option("SHEET", options_.sheet, "An order sheet; - is the standard input")->required();
    reply.add_option("-o,--output", options_.output, "The .eml file to write, in place of the standard output")
        ->type_name("FILE");
    reply.add_option("--smtp", options_.smtp, "Send it by the account in this mail configuration file")
        ->type_name("CONFIG")
        ->excludes("--output");
    reply.add_option("--sendmail", options_.sendmail, "Send it by sendmail, or a program that works like it")
        ->type_name("[PROGRAM]")
        ->expected(0, 1)
        ->default_str("sendmail")
        ->excludes("--output", "--smtp");
  }

  CLI::App& command(const std::string& name, const std::string& purpose, Command action) {
    names_.push_back(name);
    return *app_.add_subcommand(name, purpose)->callback([this, action] { chosen_ = action; });
  }

  CLI::App& seat_command(const std::string& name, const std::string& purpose, Command action) {
    auto& app = with_wait(command(name, purpose, action));
    app.add_option("LINK", options_.link, "The seat's link or handle")->required();
    return app;
  }

  CLI::App& host_command(const std::string& name, const std::string& purpose, Command action) {
    auto& app = with_wait(command(name, purpose, action));
    app.add_option("--host", options_.host, "The host link, or the server's FILE.host")
        ->type_name("HOSTLINK")
        ->required();
    return app;
  }

  CLI::App& with_wait(CLI::App& app) {
    app.add_option("--wait", options_.wait_seconds, "How long to keep trying a server that does not answer")
        ->type_name("SECONDS")
        ->check(CLI::Range(0, 86'400).description(""));
    return app;
  }

  CLI::App& with_json(CLI::App& app) {
    app.add_flag("--json", options_.json, "Print JSON");
    return app;
  }

  CLI::App& with_qr(CLI::App& app) {
    app.add_flag("--qr", options_.qr, "Print each link as a QR code too, for a phone")->excludes("--json");
    return app;
  }

  void check_name(std::string_view word) const {
    if (word.starts_with('-') || std::ranges::find(names_, word) != names_.end()) return;
    if (word.find("://") != std::string_view::npos) {
      throw Stop(Exit::bad_usage, "A command comes before the link, as in: starshell play LINK");
    }
    throw Stop(Exit::bad_usage, "There is no command {}.{} {}", quote(word), suggestion(word, names_), see_help());
  }

  std::string see_help() const {
    std::string command;
    for (auto given = app_.get_subcommands(); !given.empty(); given = given.front()->get_subcommands()) {
      command += given.front()->get_name() + ' ';
    }
    return fmt::format("See \"starshell {}--help\".", command);
  }

  CLI::App app_{"Starshell: tabletop wargames fought in the dark.", "starshell"};
  std::vector<std::string> names_;
  Options options_;
  Command chosen_ = nullptr;
};

Exit run(int count, char** words) {
  try {
    const Exit status = CommandLine().run(count, words);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Stop(Exit::refused, "Cannot write the output.");
    return status;
  } catch (const Stop& stop) {
    Display::of(stderr).print(lines_of(stop.what()));
    return stop.status;
  }
}

}  // namespace
}  // namespace starshell::cli

int main(int count, char** words) {
  try {
    return static_cast<int>(starshell::cli::run(count, words));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "starshell: %s\n", error.what());
    return static_cast<int>(starshell::cli::Exit::refused);
  }
}

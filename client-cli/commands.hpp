// The program's commands. Each gives its exit status, or throws Stop.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/stop.hpp"

namespace starshell::cli {

inline constexpr int usual_wait_seconds = 5;

// The command line. Each command reads the fields that it has options for.
struct Options {
  std::string link;  // or a handle
  std::string host;  // a host link, or a file that holds one
  std::string scenario;
  std::string house_rules;  // a file
  std::string seat;
  std::string webhook;  // a URL, "off", or "-"
  std::optional<std::string> turn_time;
  std::string sheet;  // a file, or "-"
  std::string output;
  std::optional<std::string> map;  // a picture to write
  std::string mail;                // a saved one, or "-"
  std::string smtp;                // a mail configuration file
  std::string sendmail;
  std::string address;  // for mail
  std::string eyes = "truth";
  std::string level = "easy";
  std::vector<std::string> orders;
  std::vector<std::string> computers;  // sides
  std::optional<int> wait_seconds;
  int pause_ms = 0;
  bool json = false;
  bool umpire = false;
  bool shuffle = false;
  bool quiet = false;
  bool qr = false;
  bool mail_text = false;
};

// With a host link.
Exit new_game(const Options& options);
Exit list_scenarios(const Options& options);
Exit reissue(const Options& options);

// With a seat.
Exit play(const Options& options);
Exit umpire(const Options& options);
Exit show_view(const Options& options);
Exit show_log(const Options& options);
Exit show_report(const Options& options);
Exit send_orders(const Options& options);
Exit send_sheet(const Options& options);
Exit write_orders(const Options& options);
Exit show_odds(const Options& options);
Exit wait_for_turn(const Options& options);
Exit run_bot(const Options& options);
Exit invite(const Options& options);
Exit set_webhook(const Options& options);
Exit list_keys(const Options& options);

// With a saved mail.
Exit open_mail(const Options& options);
Exit reply_to_mail(const Options& options);

// Of a finished game.
Exit export_record(const Options& options);
Exit replay(const Options& options);

Exit list_games(const Options& options);

}  // namespace starshell::cli

#include "app/upkeep_commands.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <csignal>

#include "app/serve.hpp"

namespace starshell {
namespace {

std::string unless_empty(const std::string& name) { return name.empty() ? "A name cannot be empty" : ""; }

}  // namespace

CLI::App& UpkeepCommands::add(CLI::App& parent, const std::string& name, const std::string& help, Command command) {
  auto& added = *parent.add_subcommand(name, help);
  added.add_option("--db", options_.database, "Where games are kept")
      ->check(unless_empty)
      ->type_name("FILE")
      ->capture_default_str();
  commands_.emplace_back(&added, command);
  return added;
}

UpkeepCommands::UpkeepCommands(CLI::App& app) {
  const auto add_file = [this](CLI::App& command, const std::string& name, const std::string& help) {
    return command.add_option(name, options_.file, help)->required()->check(unless_empty)->type_name("");
  };
  const auto add_games = [this](CLI::App& command) {
    command.add_option("GAME", options_.games, "Names, or links")->required()->type_name("");
    command.add_flag("--force", options_.force, "Even if a game is not over");
  };

  auto& backup = add(app, "backup", "Copy the database, even while it is being served", make_backup);
  add_file(backup, "COPY", "The file to write, or a folder in which to write one named for the time");
  backup.add_flag("--force", options_.force, "Replace the file if it is there");

  add_file(add(app, "restore", "Put a backup in the database's place; the server must be stopped", restore_backup),
           "BACKUP", "A file that \"backup\" wrote");

  auto& games = add(app, "games", "List, archive, bring back or delete games", list_games);
  games.require_subcommand(0, 1);
  games.add_flag("--json", options_.json, "Print the list as JSON");
  add(games, "list", "List them, as \"games\" alone does", list_games).add_flag("--json", options_.json, "Print JSON");
  auto& archive = add(games, "archive", "Move games out of the database, each to a file of its own", archive_games);
  add_games(archive);
  add_file(archive, "--to", "The folder for the files")->type_name("DIR");
  auto& back = add(games, "bring-back", "Put an archived game back, or one game out of a backup", bring_game_back);
  add_file(back, "FILE", "An archive or a backup");
  back.add_option("GAME", options_.games, "Which, if the file holds several")->expected(0, 1)->type_name("");
  add_games(add(games, "delete", "Remove games for good, with their mail addresses and webhooks", delete_games));
  add(games, "compact", "Write the database afresh, without spare room or traces of removed games", compact_games);

  add(app, "new-host-key", "Replace the key that starts games", make_host_key);
}

std::optional<int> UpkeepCommands::run(const Library& library) const {
  const auto named =
      std::find_if(commands_.rbegin(), commands_.rend(), [](const auto& command) { return command.first->parsed(); });
  if (named == commands_.rend()) return std::nullopt;
  // A limit on the size of files must fail a write, so that its draft is cleared away.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto done = named->second(library, options_);
  if (done) return 0;
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", done.error().reason);
  return exit_refused;
}

}  // namespace starshell

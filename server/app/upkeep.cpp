#include "app/upkeep.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <filesystem>

#include "app/hatch.hpp"
#include "common/file.hpp"
#include "common/link.hpp"
#include "common/text.hpp"
#include "host/secrets.hpp"
#include "store/backup.hpp"

namespace starshell {
namespace {

namespace fs = std::filesystem;

using ChoreKind = Chore::Kind;

// A host that serves nobody: whatever it would do on another thread is left undone.
class ClosedHost {
 public:
  ClosedHost(const Library& library, std::unique_ptr<Store> store)
      : store_(std::move(store)), host_(library, *store_, real_surroundings({ignore, ignore, ignore}), "") {}

  Caretaker caretaker() {
    return host_.caretaker([](const Task& task) { task(); });
  }
  Catalogue& catalogue() { return store_->catalogue(); }

 private:
  static void ignore(const Task& /*task*/) {}

  std::unique_ptr<Store> store_;
  Host host_;
};

OrRefusal<void> find_database(const std::string& path) {
  if (std::error_code error; fs::exists(path, error) || error) return {};
  return refuse("There is no database {}. Say where it is with --db.", printable(path));
}

// The games of one database: through its server if that is running, and otherwise directly.
class Counter {
 public:
  static OrRefusal<std::unique_ptr<Counter>> open(const Library& library, const std::string& database) {
    if (const auto found = find_database(database); !found) return refuse(found);
    auto line = HatchLine::to_server_of(database);
    if (!line) return refuse(line);
    auto counter = std::make_unique<Counter>();
    std::error_code error;
    counter->file_ = fs::canonical(database, error);
    if (*line) {
      counter->line_.emplace(std::move(**line));
      return counter;
    }
    const auto up_to_date = is_up_to_date(database);
    if (!up_to_date) return refuse(up_to_date);
    if (!*up_to_date) {
      return refuse("{} is from an earlier Starshell. Serving it or restoring it brings it up to date.",
                    printable(database));
    }
    auto store = open_store(database);
    if (!store) return refuse(store);
    auto& host = counter->host_.emplace(library, std::move(*store));
    counter->chores_.emplace(host.caretaker(), host.catalogue(), counter->file_.parent_path(), false);
    return counter;
  }

  OrRefusal<ChoreDone> ask(const Chore& chore) {
    ChoreDone done = line_ ? line_->ask(chore) : chores_->run(chore);
    if (!done.refusal.empty()) return refuse("{}", done.refusal);
    std::fflush(stdout);
    if (!done.warning.empty()) fmt::print(stderr, "{}\n", done.warning);
    return done;
  }

  // A file that both sides can open.
  OrRefusal<DraftFile> draft() const {
    auto made = DraftFile::beside(file_);
    if (made) made->take_owner_of(file_);
    return made;
  }

 private:
  fs::path file_;
  std::optional<HatchLine> line_;
  std::optional<ClosedHost> host_;
  std::optional<Chores> chores_;
};

std::string file_size_text(std::uintmax_t bytes) {
  constexpr double kib = 1024;
  const double in_kib = static_cast<double>(bytes) / kib;
  return in_kib < kib ? fmt::format("{:.0f} KiB", in_kib) : fmt::format("{:.1f} MiB", in_kib / kib);
}

std::string day_text(std::int64_t seconds) { return fmt::format("{:%Y-%m-%d}", fmt::gmtime(seconds)); }

std::string game_text(const GameSummary& game) {
  return game.title.empty() ? game.name : fmt::format("{} ({})", game.name, printable(game.title));
}

// Printable text has nothing else that JSON must escape.
std::string json_string(std::string_view text) {
  std::string out = "\"";
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter;
  }
  return out + '"';
}

std::string json_row(const GameSummary& game) {
  return fmt::format(
      R"({{"game":{},"id":{},"title":{},"rules":{},"state":{},"turn":{},"created":"{}","active":"{}","entries":{}}})",
      json_string(game.name), game.id, json_string(game.title), json_string(game.rules), json_string(game.state),
      game.turn, day_text(game.created_at), day_text(game.active_at), game.entries);
}

constexpr std::string_view game_columns = "{:<12}  {:>6}  {:<10}  {:<10}  {:<10}  {:>7}  {}\n";

std::string text_row(const GameSummary& game) {
  return fmt::format(game_columns, game.name, game.id,
                     game.state == "play" ? fmt::format("turn {}", game.turn) : game.state, day_text(game.created_at),
                     day_text(game.active_at), game.entries, printable(game.title));
}

// A refusal never repeats a link, which holds a secret.
OrRefusal<std::string> game_name_in(const std::string& typed) {
  if (std::string name = fold(typed); is_token(name)) return name;
  const auto link = read_link(typed.find('#') == std::string::npos ? fmt::format("{}#any", trim(typed)) : typed);
  if (link && !link->game.empty()) return fold(link->game);
  return refuse("A game is given by its name, as \"starshell-server games\" lists it, or by a link to it.");
}

// A backup, or an earlier version's file, is left as it is: a copy is read.
OrRefusal<std::vector<GameSummary>> games_in(const Library& library, const std::string& database) {
  std::optional<DraftFile> copy;
  if (!opens_unchanged(database).value_or(true)) {
    auto draft = DraftFile::beside(fs::temp_directory_path() / "starshell");
    if (!draft) return refuse(draft);
    copy.emplace(std::move(*draft));
    const auto ready = copy_database(database, *copy).and_then([&](Copied) { return open_store(copy->path()); });
    if (!ready) return refuse(ready);
  }
  const auto counter = Counter::open(library, copy ? copy->path() : database);
  if (!counter) return refuse(counter);
  for (std::vector<GameSummary> games;;) {
    auto page = (*counter)->ask({.kind = ChoreKind::list, .after = games.empty() ? 0 : games.back().id});
    if (!page) return refuse(page);
    if (page->games.empty()) return games;
    std::ranges::move(page->games, std::back_inserter(games));
  }
}

// All are looked up before any is touched.
OrRefusal<std::vector<GameSummary>> games_to_remove(Counter& counter, const UpkeepOptions& options) {
  std::vector<GameSummary> games;
  for (const auto& typed : options.games) {
    const auto found = game_name_in(typed).and_then(
        [&](const std::string& name) { return counter.ask({.kind = ChoreKind::describe, .name = name}); });
    if (!found) return refuse(found);
    const GameSummary& game = found->games.at(0);
    if (!game.over() && !options.force) {
      return refuse("The game {} is not over. Add --force to take it from its players.", game_text(game));
    }
    if (std::ranges::count(games, game.id, &GameSummary::id) == 0) games.push_back(game);
  }
  return games;
}

// Stops at the first that fails. If any has gone, the file is then rid of its traces.
OrRefusal<void> remove_each(const Library& library, const UpkeepOptions& options,
                            const std::function<OrRefusal<void>(Counter&, const GameSummary&)>& remove) {
  const auto counter = Counter::open(library, options.database);
  if (!counter) return refuse(counter);
  const auto games = games_to_remove(**counter, options);
  if (!games) return refuse(games);
  OrRefusal<void> outcome;
  bool any = false;
  for (const auto& game : *games) {
    outcome = remove(**counter, game);
    if (!outcome) break;
    any = true;
  }
  if (!any) return outcome;
  const auto tidied = (*counter)->ask({.kind = ChoreKind::tidy});
  return outcome && !tidied ? refuse(tidied) : outcome;
}

OrRefusal<void> archive_game(Counter& counter, const GameSummary& game, const fs::path& folder) {
  const std::string path = dated_name(folder / game.name, ".db");
  const auto draft = counter.draft();
  if (!draft) return refuse(draft);
  const auto copied =
      counter.ask({.kind = ChoreKind::copy_out, .name = game.name, .file = fs::path(draft->path()).filename()});
  if (!copied) return refuse(copied);
  const auto saved = back_up(draft->path(), path, DraftFile::Existing::refuse);
  if (!saved) return refuse(saved);
  const auto removed = counter.ask({.kind = ChoreKind::remove, .name = game.name});
  if (!removed) return refuse("{} A copy of the game is in {}.", removed.error().reason, printable(path));
  if (removed->changed_meanwhile) {
    remove_database_files(path);
    return refuse("The game {} was played while it was being copied, so it has not been archived.", game_text(game));
  }
  fmt::print("Archived {} in {}, {}.\n", game_text(game), printable(path), file_size_text(saved->bytes));
  return {};
}

bool is_part_of(const std::string& database, const std::string& path) {
  std::error_code error;
  const std::string file = fs::weakly_canonical(fs::absolute(database, error), error);
  const std::string other = fs::weakly_canonical(fs::absolute(path, error), error);
  return fs::equivalent(database + ".host", path, error) ||
         std::ranges::any_of(std::array{"", "-wal", "-shm", "-journal", ".host", ".socket"},
                             [&](const char* ending) { return other == file + ending; });
}

}  // namespace

OrRefusal<void> make_backup(const Library& /*library*/, const UpkeepOptions& options) {
  if (const auto found = find_database(options.database); !found) return refuse(found);
  std::error_code error;
  std::string path = options.file;
  if (fs::is_directory(path, error)) {
    path = dated_name(fs::path(path) / fs::path(options.database).stem(), ".db");
  } else if (const auto folder = fs::path(path).parent_path(); !folder.empty() && !fs::is_directory(folder, error)) {
    return refuse("There is no folder {}.", printable(folder.string()));
  } else if (is_part_of(options.database, path)) {
    return refuse("{} is one of the database's own files.", printable(path));
  } else if (const auto there = fs::symlink_status(path, error); fs::exists(there)) {
    if (!options.force) return refuse("{} is there already. Choose another name, or add --force.", printable(path));
    if (!fs::is_regular_file(there)) return refuse("{} is not an ordinary file.", printable(path));
  }
  // SQLite would take that log for the backup's own. A database that is being served always has one.
  if (fs::exists(path + "-wal", error)) {
    return refuse("{0}-wal is there, so {0} is in use or was not closed. Choose another name.", printable(path));
  }
  const auto saved =
      back_up(options.database, path, options.force ? DraftFile::Existing::replace : DraftFile::Existing::refuse);
  if (!saved) return refuse(saved);
  fmt::print("Backed up {} in {}, {}.\n", count_of(static_cast<int>(saved->games), "game"), printable(path),
             file_size_text(saved->bytes));
  return {};
}

OrRefusal<void> restore_backup(const Library& library, const UpkeepOptions& options) {
  Caretaker::Renewed renewed;
  const auto kept = replace_database(options.database, options.file, [&](const std::string& copy) -> OrRefusal<void> {
    auto store = open_store(copy);
    if (!store) return refuse(store);
    try {
      renewed = ClosedHost(library, std::move(*store)).caretaker().renew_games();
    } catch (const StoreError& error) {
      return refuse("Cannot restore {}: {}. Nothing has been changed.", printable(options.file), error.what());
    }
    return {};
  });
  if (!kept) return refuse(kept);
  fmt::print("Restored {} from {}: {} and {}.\n", printable(options.database), printable(options.file),
             count_of(renewed.finished, "finished game"), count_of(renewed.games, "unfinished game"));
  if (renewed.games > 0) fmt::print("Each unfinished game has fresh dice, and its seats are told.\n");
  if (std::error_code error; kept->empty()) {
    fmt::print(
        "{} is a new file. If your server keeps its games in another, delete this and restore again with --db.\n",
        printable(fs::absolute(options.database, error).string()));
  } else {
    fmt::print("What it replaced is kept in {}.\nAny game that the backup lacks is there, for \"games bring-back\".\n",
               printable(*kept));
  }
  if (!renewed.unreadable.empty()) {
    fmt::print(stderr, "This version cannot open {}, whose dice and seats are as in the backup.\n",
               printable(listing(renewed.unreadable, "or")));
  }
  return {};
}

OrRefusal<void> list_games(const Library& library, const UpkeepOptions& options) {
  const auto listed = games_in(library, options.database);
  if (!listed) return refuse(listed);
  const auto& games = *listed;
  if (options.json) {
    fmt::print(R"({{"games":[)");
    for (const auto& game : games) fmt::print("{}\n{}", &game == games.data() ? "" : ",", json_row(game));
    fmt::print("\n]}}\n");
  } else if (games.empty()) {
    fmt::print("{} holds no games.\n", printable(options.database));
  } else {
    fmt::print(game_columns, "game", "id", "state", "created", "active", "entries", "title");
    for (const auto& game : games) fmt::print("{}", text_row(game));
  }
  return {};
}

OrRefusal<void> archive_games(const Library& library, const UpkeepOptions& options) {
  if (std::error_code error; !fs::is_directory(options.file, error)) {
    return refuse("There is no folder {}.", printable(options.file));
  }
  return remove_each(library, options, [&](Counter& counter, const GameSummary& game) {
    return archive_game(counter, game, options.file);
  });
}

OrRefusal<void> delete_games(const Library& library, const UpkeepOptions& options) {
  return remove_each(library, options, [](Counter& counter, const GameSummary& game) {
    return counter.ask({.kind = ChoreKind::remove, .name = game.name}).map([&](const ChoreDone&) {
      fmt::print("Deleted {}.\n", game_text(game));
    });
  });
}

OrRefusal<void> bring_game_back(const Library& library, const UpkeepOptions& options) {
  const auto name = options.games.empty() ? "" : game_name_in(options.games.front());
  if (!name) return refuse(name);
  if (is_part_of(options.database, options.file)) return refuse("{} is the database itself.", printable(options.file));
  if (const auto known = is_up_to_date(options.file); !known) return refuse(known);
  const auto counter = Counter::open(library, options.database);
  if (!counter) return refuse(counter);
  const auto draft = (*counter)->draft();
  if (!draft) return refuse(draft);
  if (const auto copied = copy_database(options.file, *draft); !copied) return refuse(copied);
  const auto back =
      (*counter)->ask({.kind = ChoreKind::bring_back, .name = *name, .file = fs::path(draft->path()).filename()});
  if (!back) return refuse(back);
  const GameSummary& game = back->games.at(0);
  fmt::print("Brought back {}{}. Its links work again.\n", game_text(game), game.over() ? "" : ", with fresh dice");
  return {};
}

OrRefusal<void> compact_games(const Library& library, const UpkeepOptions& options) {
  const auto counter = Counter::open(library, options.database);
  if (!counter) return refuse(counter);
  return (*counter)->ask({.kind = ChoreKind::compact}).map([&](const ChoreDone&) {
    fmt::print("{} is now {}.\n", printable(options.database), file_size_text(fs::file_size(options.database)));
  });
}

OrRefusal<void> make_host_key(const Library& library, const UpkeepOptions& options) {
  constexpr std::size_t longest_host_file = 4096;
  const auto counter = Counter::open(library, options.database);
  if (!counter) return refuse(counter);
  const std::string path = options.database + ".host";
  auto link = read_file(path, longest_host_file).and_then(read_link);
  if (!link || !link->game.empty()) {
    return refuse("{} holds no host link to change. Without that file, the server makes a new key when it starts.",
                  printable(path));
  }
  link->secret = secret_from(real_surroundings({}).random("host key"));
  auto draft = DraftFile::beside(path);
  if (!draft) return refuse(draft);
  draft->take_owner_of(path);
  const auto saved =
      draft->write(link->text() + "\n").and_then([&] { return draft->put_in_place(DraftFile::Existing::replace); });
  if (!saved) return refuse(saved);
  // A server that stops before it hears of the key reads it from the file when it starts.
  if (const auto told = (*counter)->ask({.kind = ChoreKind::change_host_key, .name = link->secret}); !told)
    return refuse(told);
  fmt::print("The new host link is in {}. The old one no longer works; every game's own links still do.\n",
             printable(path));
  return {};
}

}  // namespace starshell

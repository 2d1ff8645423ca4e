#include "app/chores.hpp"

#include "common/text.hpp"
#include "store/draft_file.hpp"

namespace starshell {
namespace {

constexpr std::size_t games_in_a_page = 200;
// Orders wait while the file is written afresh, so above this a server does it only when it is asked to.
constexpr std::int64_t most_mib_compacted_unasked = 128;

ChoreDone done_with(GameSummary game) { return {.games = {std::move(game)}}; }

}  // namespace

ChoreDone Chores::run(const Chore& chore) {
  try {
    auto done = attempt(chore);
    return done ? std::move(*done) : ChoreDone{.refusal = done.error().reason};
  } catch (const std::exception& error) {
    return {.refusal = fmt::format("That could not be done: {}.", printable(error.what()))};
  }
}

OrRefusal<ChoreDone> Chores::attempt(const Chore& chore) {
  switch (chore.kind) {
    case Chore::Kind::list: return ChoreDone{.games = caretaker_.games(GameId{chore.after}, games_in_a_page)};
    case Chore::Kind::describe: return caretaker_.game(chore.name).map(done_with);
    case Chore::Kind::copy_out: {
      const auto archive = open_draft(chore.file);
      if (!archive) return refuse(archive);
      return caretaker_.copy_out(chore.name, **archive).map([] { return ChoreDone{}; });
    }
    case Chore::Kind::remove:
      return caretaker_.remove(chore.name).map([](bool removed) { return ChoreDone{.changed_meanwhile = !removed}; });
    case Chore::Kind::bring_back: {
      const auto archive = open_draft(chore.file);
      if (!archive) return refuse(archive);
      return caretaker_.bring_back(**archive, chore.name).map(done_with);
    }
    case Chore::Kind::tidy: return ChoreDone{.warning = tidy()};
    case Chore::Kind::compact: compact(); return ChoreDone{.warning = empty_log()};
    case Chore::Kind::change_host_key: caretaker_.change_host_key(chore.name); return ChoreDone{};
  }
  return refuse("The server does not know that command.");
}

OrRefusal<std::unique_ptr<Store>> Chores::open_draft(const std::string& file) const {
  if (file.find('/') != std::string::npos || !DraftFile::is_one(file)) return refuse("{} is no draft.", quote(file));
  return open_store(folder_ + "/" + file);
}

void Chores::compact() {
  caretaker_.remove_half_game();
  catalogue_->compact();
}

// Removing a game overwrites its rows, but SQLite may have left copies of them where it once moved them from.
std::string Chores::tidy() {
  std::string why_not;
  try {
    if (serving_ && catalogue_->bytes() > most_mib_compacted_unasked << 20) {
      why_not = fmt::format("it is over {} MiB, and orders would have to wait", most_mib_compacted_unasked);
    } else {
      compact();
    }
  } catch (const StoreError& error) {
    why_not = error.what();
  }
  std::string left_in_log = empty_log();
  if (why_not.empty()) return left_in_log;
  return fmt::format(
      "The database has not been compacted ({}), so it is no smaller and may hold scraps of what was removed. Run "
      "\"starshell-server games compact\" when it suits.",
      why_not);
}

std::string Chores::empty_log() {
  if (catalogue_->empty_log()) return "";
  return "Another program is reading the database, perhaps for a backup, so what was removed is still in its files. "
         "Run "
         "\"starshell-server games compact\" when that has finished.";
}

}  // namespace starshell

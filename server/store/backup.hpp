// Copying a whole database while it may be in use, and putting a copy in its place.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "common/refusal.hpp"
#include "store/draft_file.hpp"

namespace starshell {

struct Copied {
  std::int64_t games = 0;
  std::uintmax_t bytes = 0;
};

// The database as it stood at one moment, with nothing in it that had been deleted. The copy is read back and checked.
// The source may be of any version, and a server may be using it.
OrRefusal<Copied> copy_database(const std::string& source, const DraftFile& copy);

// The same, put in place.
OrRefusal<Copied> back_up(const std::string& source, const std::string& destination, DraftFile::Existing existing);

// Whether it has had every migration that this version knows, and no other. It is not changed.
OrRefusal<bool> is_up_to_date(const std::string& path);

// Whether `open_store` would leave it as it is. It would not an earlier version's file, or a backup, which has no log.
OrRefusal<bool> opens_unchanged(const std::string& path);

// Puts a copy of the backup in the database's place, once `prepare` has had its way with that copy. No server may be
// using the database. Gives the name under which what was there is kept; empty if nothing was.
OrRefusal<std::string> replace_database(const std::string& path, const std::string& backup,
                                        const std::function<OrRefusal<void>(const std::string& copy)>& prepare);

}  // namespace starshell

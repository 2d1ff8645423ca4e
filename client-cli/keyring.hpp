// What this user keeps on disk: the key to each seat, and orders that the server has not yet answered.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/link.hpp"

namespace starshell::cli {

std::string random_bytes(std::size_t count);
std::string blake2b_256(std::string_view bytes);
std::string to_hex(std::string_view bytes);

// An open file descriptor. Closing it gives up any lock on the file.
class OpenFile {
 public:
  OpenFile() = default;
  explicit OpenFile(int descriptor) : descriptor_(descriptor) {}
  OpenFile(OpenFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  OpenFile& operator=(OpenFile&& other) noexcept;
  ~OpenFile();

  int get() const { return descriptor_; }

 private:
  int descriptor_ = -1;
};

struct SavedSeat {
  Link link;        // with the address that last worked
  std::string key;  // empty for a spectator
  std::string contribution;
  std::string commitment;  // as shown before the contribution was sent
  std::string title;
  std::string name;
  std::string handle;  // empty until the seat has been joined
  bool briefed = false;

  bool joined() const { return !handle.empty(); }
};

// The orders that one command has had played so far, by which the same command is known if it is run again.
struct Trail {
  std::uint32_t count = 0;
  std::string digest;

  void add(std::string_view order);
  bool operator==(const Trail&) const = default;
};

// An order on disk. It stays locked while this object lives, so that no other process takes it for abandoned.
struct SavedOrder {
  std::string id;
  std::string text;
  std::uint32_t go = 0;
  Trail before;
  bool is_sheet = false;  // the text is that of a whole sheet

  std::filesystem::path path;
  OpenFile lock;

  void discard();
};

// A seat is filed under its game and invitation, so it outlives a change of the server's address. Any number of
// processes may use one keyring. A failure to read or write throws Stop.
class Keyring {
 public:
  explicit Keyring(std::filesystem::path folder) : folder_(std::move(folder)) {}
  // Under $XDG_STATE_HOME, or ~/.local/state.
  static Keyring of_user();

  // A link, or the beginning of one seat's handle.
  Link link_for(std::string_view typed) const;
  std::string handle_for(const Link& link, std::string_view seat_id) const;

  std::optional<SavedSeat> seat(const Link& link) const;
  // The joined ones, in order of title.
  std::vector<SavedSeat> seats() const;
  // Changes a seat's record, a blank one if it has none, while other processes wait. Gives what is now on disk.
  SavedSeat amend(const Link& link, const std::function<void(SavedSeat&)>& change) const;

  std::filesystem::path rolls_file(const Link& link) const { return folder_of(link) / "rolls"; }
  // Where the sheet for that go lies while it is being written.
  std::filesystem::path draft_file(const Link& link, std::uint32_t go) const {
    return folder_of(link) / ("sheet-" + std::to_string(go) + ".txt");
  }

  SavedOrder save_order(const Link& link, std::string text, std::uint32_t go, Trail before = {}) const;
  SavedOrder save_sheet(const Link& link, std::string text, std::uint32_t go) const;
  // The saved orders that no running process holds, oldest first.
  std::vector<SavedOrder> abandoned_orders(const Link& link) const;

 private:
  std::filesystem::path folder_of(const Link& link) const;
  SavedOrder save(const Link& link, SavedOrder order) const;

  std::filesystem::path folder_;
};

}  // namespace starshell::cli

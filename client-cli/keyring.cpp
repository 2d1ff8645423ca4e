#include "client/keyring.hpp"

#include <fcntl.h>
#include <sodium.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <tuple>

#include "client/stop.hpp"
#include "common/protocol.hpp"
#include "common/text.hpp"

namespace starshell::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t order_id_bytes = 16;
constexpr std::string_view order_prefix = "order-";

// A file holds a line for each field: its name, a space, its value.
using Fields = std::map<std::string, std::string>;

void start_sodium() {
  if (sodium_init() < 0) throw Stop(Exit::refused, "libsodium cannot start on this machine.");
}

unsigned char* bytes_of(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }
const unsigned char* bytes_of(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

// Empty if it is not hexadecimal.
std::string from_hex(std::string_view hex) {
  std::string bytes(hex.size() / 2, '\0');
  if (sodium_hex2bin(bytes_of(bytes), bytes.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr) != 0) return {};
  return bytes;
}

void must(bool succeeded, const fs::path& path) {
  if (succeeded) return;
  throw Stop(Exit::refused, "Cannot use {}: {}. Seat keys and unsent orders are kept there; XDG_STATE_HOME moves them.",
             path.string(), std::strerror(errno));
}

Stop damaged(const fs::path& path) {
  return Stop(Exit::refused, "{} is damaged. Restore it from a backup, or move it away.", path.string());
}

OpenFile open_file(const fs::path& path, int flags) {
  OpenFile file(::open(path.c_str(), flags | O_CLOEXEC, 0600));
  must(file.get() >= 0, path);
  return file;
}

void sync_folder(const fs::path& folder) { must(::fsync(open_file(folder, O_RDONLY).get()) == 0, folder); }

void make_folder(const fs::path& folder) {
  if (::access(folder.c_str(), F_OK) == 0) return;
  make_folder(folder.parent_path());
  must(::mkdir(folder.c_str(), 0700) == 0 || errno == EEXIST, folder);
  sync_folder(folder.parent_path());
}

// The file appears whole, on disk and already locked, or not at all.
OpenFile write_fields(const fs::path& path, const Fields& fields) {
  std::string text;
  for (const auto& [name, value] : fields) text += fmt::format("{} {}\n", name, printable(value));
  const fs::path draft = path.parent_path() / ("draft-" + to_hex(random_bytes(8)));
  OpenFile file = open_file(draft, O_WRONLY | O_CREAT | O_EXCL);
  errno = ENOSPC;  // a short write sets none
  const bool written = ::write(file.get(), text.data(), text.size()) == std::ssize(text) && ::fsync(file.get()) == 0 &&
                       ::flock(file.get(), LOCK_EX) == 0 && ::rename(draft.c_str(), path.c_str()) == 0;
  if (!written) {
    const int cause = errno;
    ::unlink(draft.c_str());
    errno = cause;
  }
  must(written, path);
  sync_folder(path.parent_path());
  return file;
}

std::optional<Fields> read_fields(const fs::path& path) {
  std::ifstream file(path);
  if (!file && errno == ENOENT) return std::nullopt;
  must(file.is_open(), path);
  Fields fields;
  for (std::string name, value; std::getline(file, name, ' ') && std::getline(file, value);) fields[name] = value;
  return fields;
}

std::optional<SavedSeat> read_seat(const fs::path& folder) {
  auto read = read_fields(folder / "seat");
  if (!read) return std::nullopt;
  Fields& fields = *read;
  const auto link = read_link(fields["link"]);
  const std::string key = from_hex(fields["key"]);
  if (!link || (!fields["key"].empty() && key.size() != key_bytes)) throw damaged(folder / "seat");
  return SavedSeat{.link = *link,
                   .key = key,
                   .contribution = from_hex(fields["contribution"]),
                   .commitment = from_hex(fields["commitment"]),
                   .title = fields["title"],
                   .name = fields["name"],
                   .handle = fields["handle"],
                   .briefed = fields["briefed"] == "yes"};
}

Fields fields_of(const SavedSeat& seat) {
  return {{"link", seat.link.text()},
          {"key", to_hex(seat.key)},
          {"contribution", to_hex(seat.contribution)},
          {"commitment", to_hex(seat.commitment)},
          {"title", seat.title},
          {"name", seat.name},
          {"handle", seat.handle},
          {"briefed", seat.briefed ? "yes" : "no"}};
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code missing;
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator(folder, missing)) paths.push_back(entry.path());
  std::ranges::sort(paths);
  return paths;
}

std::string fingerprint(const Link& link) { return to_hex(blake2b_256(link.game + "#" + link.secret)).substr(0, 24); }

}  // namespace

std::string random_bytes(std::size_t count) {
  start_sodium();
  std::string bytes(count, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  return bytes;
}

std::string blake2b_256(std::string_view bytes) {
  start_sodium();
  std::string hash(32, '\0');
  crypto_generichash_blake2b(bytes_of(hash), hash.size(), bytes_of(bytes), bytes.size(), nullptr, 0);
  return hash;
}

std::string to_hex(std::string_view bytes) {
  std::string hex(bytes.size() * 2 + 1, '\0');
  sodium_bin2hex(hex.data(), hex.size(), bytes_of(bytes), bytes.size());
  hex.pop_back();
  return hex;
}

OpenFile& OpenFile::operator=(OpenFile&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void Trail::add(std::string_view order) {
  ++count;
  digest = to_hex(blake2b_256(digest + fold(order)));
}

void SavedOrder::discard() {
  must(::unlink(path.c_str()) == 0 || errno == ENOENT, path);
  sync_folder(path.parent_path());
}

Keyring Keyring::of_user() {
  // The XDG specification has a relative path ignored.
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && state[0] == '/') return Keyring(fs::path(state) / "starshell");
  const char* home = std::getenv("HOME");
  if (home != nullptr && home[0] == '/') return Keyring(fs::path(home) / ".local/state/starshell");
  throw Stop(Exit::bad_usage, "Set HOME or XDG_STATE_HOME to a full path, so that seat keys have somewhere to live.");
}

fs::path Keyring::folder_of(const Link& link) const { return folder_ / "seats" / fingerprint(link); }

std::string Keyring::handle_for(const Link& link, std::string_view seat_id) const {
  const std::string word = fold(seat_id);
  const bool typable = is_token(word) && !word.starts_with('-');
  return fmt::format("{}-{}", typable ? word : "seat", folder_of(link).filename().string().substr(0, 6));
}

Link Keyring::link_for(std::string_view typed) const {
  const std::string word = fold(typed);
  if (!is_token(word)) {
    const auto link = read_link(typed);
    if (!link) throw Stop(Exit::bad_usage, "{}", link.error().reason);
    if (link->game.empty()) {
      throw Stop(Exit::bad_usage, "That is a host link. Start a game with it: starshell new SCENARIO --host HOSTLINK");
    }
    return *link;
  }
  auto matches = seats();
  std::erase_if(matches, [&](const SavedSeat& seat) { return !seat.handle.starts_with(word); });
  if (matches.size() == 1) return matches.front().link;
  // What was typed is not repeated: it may be a secret without its link.
  if (matches.empty()) {
    throw Stop(Exit::bad_usage, "That is neither a link nor one of the seats that \"starshell games\" lists.");
  }
  std::vector<std::string> handles(matches.size());
  std::ranges::transform(matches, handles.begin(), &SavedSeat::handle);
  throw Stop(Exit::bad_usage, "That could be {}.", listing(handles, "or"));
}

std::optional<SavedSeat> Keyring::seat(const Link& link) const { return read_seat(folder_of(link)); }

std::vector<SavedSeat> Keyring::seats() const {
  std::vector<SavedSeat> seats;
  for (const auto& folder : entries_of(folder_ / "seats")) {
    try {
      if (auto seat = read_seat(folder); seat && seat->joined()) seats.push_back(std::move(*seat));
    } catch (const Stop& stop) {
      fmt::print(stderr, "{}\n", printable(stop.what()));
    }
  }
  std::ranges::sort(seats, {}, [](const SavedSeat& seat) { return std::tie(seat.title, seat.link.game, seat.handle); });
  return seats;
}

SavedSeat Keyring::amend(const Link& link, const std::function<void(SavedSeat&)>& change) const {
  const fs::path folder = folder_of(link);
  make_folder(folder);
  const OpenFile lock = open_file(folder / "lock", O_RDWR | O_CREAT);
  must(::flock(lock.get(), LOCK_EX) == 0, folder);
  const auto before = read_seat(folder);
  SavedSeat seat = before.value_or(SavedSeat{.link = link});
  change(seat);
  if (!before || fields_of(*before) != fields_of(seat)) write_fields(folder / "seat", fields_of(seat));
  return seat;
}

SavedOrder Keyring::save_order(const Link& link, std::string text, std::uint32_t go, Trail before) const {
  return save(link, {.text = std::move(text), .go = go, .before = std::move(before)});
}

SavedOrder Keyring::save_sheet(const Link& link, std::string text, std::uint32_t go) const {
  return save(link, {.text = std::move(text), .go = go, .is_sheet = true});
}

SavedOrder Keyring::save(const Link& link, SavedOrder order) const {
  order.id = random_bytes(order_id_bytes);
  const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
  order.path = folder_of(link) / fmt::format("{}{:020}-{}", order_prefix, now.count(), to_hex(order.id));
  make_folder(order.path.parent_path());
  order.lock =
      write_fields(order.path, {{"id", to_hex(order.id)},
                                {order.is_sheet ? "sheet" : "text", order.is_sheet ? to_hex(order.text) : order.text},
                                {"go", std::to_string(order.go)},
                                {"after", std::to_string(order.before.count)},
                                {"trail", order.before.digest}});
  return order;
}

std::vector<SavedOrder> Keyring::abandoned_orders(const Link& link) const {
  std::vector<SavedOrder> orders;
  for (const auto& path : entries_of(folder_of(link))) {
    if (!path.filename().string().starts_with(order_prefix)) continue;
    OpenFile lock(::open(path.c_str(), O_RDWR | O_CLOEXEC));
    if (lock.get() < 0 || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) continue;
    auto read = read_fields(path);
    if (!read) continue;  // its owner settled it in the meantime
    Fields& fields = *read;
    const auto go = read_whole_number(fields["go"]);
    const auto after = read_whole_number(fields["after"]);
    const std::string id = from_hex(fields["id"]);
    if (!go || !after || id.size() != order_id_bytes) throw damaged(path);
    const bool is_sheet = fields.contains("sheet");
    orders.push_back({.id = id,
                      .text = is_sheet ? from_hex(fields["sheet"]) : fields["text"],
                      .go = static_cast<std::uint32_t>(*go),
                      .before = {static_cast<std::uint32_t>(*after), fields["trail"]},
                      .is_sheet = is_sheet,
                      .path = path,
                      .lock = std::move(lock)});
  }
  return orders;
}

}  // namespace starshell::cli

#include "app/hatch.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <future>

#include "common/text.hpp"
#include "engine/codec.hpp"
#include "host/log.hpp"
#include "store/draft_file.hpp"

namespace starshell {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t longest_hatch_message = 16 << 20;
constexpr int look_for_stop_ms = 50;
constexpr std::string_view hatch_greeting = "Starshell " STARSHELL_VERSION;

std::string socket_path(const std::string& database) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(database, error), error).string() + ".socket";
}

// `use` is bind or connect. An address holds about a hundred bytes, so a long path is reached through its folder.
bool use_address(int (*use)(int, const sockaddr*, socklen_t), int socket, const fs::path& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  const bool fits = path.native().size() < sizeof address.sun_path;
  const int folder = fits ? -1 : open(path.parent_path().c_str(), O_PATH | O_CLOEXEC);
  if (!fits && folder < 0) return false;
  const std::string name = fits ? path.string() : fmt::format("/proc/self/fd/{}/{}", folder, path.filename().string());
  name.copy(address.sun_path, sizeof address.sun_path);
  errno = ENAMETOOLONG;
  const bool used =
      name.size() < sizeof address.sun_path && use(socket, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
  const int cause = errno;
  if (folder >= 0) close(folder);
  errno = cause;
  return used;
}

bool is_from_owner(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && (peer.uid == 0 || peer.uid == geteuid());
}

template <class Message>
std::string to_hatch(const Message& message) {
  Encoder out;
  codec::write(out, message);
  return std::move(out).finish();
}

template <class Message>
std::optional<Message> from_hatch(const std::optional<std::string>& bytes) try {
  if (!bytes) return std::nullopt;
  Message message;
  Decoder in(*bytes);
  codec::read(in, message);
  return message;
} catch (const BrokenInvariant&) {
  return std::nullopt;
}

}  // namespace

// --- A connection ---

OrRefusal<std::optional<HatchLine>> HatchLine::to_server_of(const std::string& database) {
  const std::string path = socket_path(database);
  HatchLine line(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!use_address(connect, line.socket(), path)) {
    if (errno == ENOENT || errno == ECONNREFUSED || errno == ENAMETOOLONG) return std::nullopt;
    return refuse("Cannot reach the server through {}: {}.", printable(path), system_error_text());
  }
  const auto greeting = line.receive();
  if (!greeting) return refuse("The server hung up. Run this as the user that runs the server, or as root.");
  if (*greeting != hatch_greeting) {
    return refuse("The server is {}, and this is {}. Restart the server first.", printable(*greeting), hatch_greeting);
  }
  return line;
}

HatchLine::HatchLine(HatchLine&& other) noexcept
    : socket_(std::exchange(other.socket_, -1)), stop_(std::move(other.stop_)) {}

HatchLine::~HatchLine() {
  if (socket_ >= 0) close(socket_);
}

ChoreDone HatchLine::ask(const Chore& chore) const {
  auto done = send(to_hatch(chore)) ? from_hatch<ChoreDone>(receive()) : std::nullopt;
  if (done) return std::move(*done);
  return {.refusal = "The server stopped before it answered. \"starshell-server games\" shows how things stand."};
}

bool HatchLine::await(short events) const {
  pollfd wanted{.fd = socket_, .events = events};
  while (!stop_.stop_requested()) {
    if (poll(&wanted, 1, look_for_stop_ms) > 0) return true;
  }
  return false;
}

// Both ends are on one machine, so the length goes in its own byte order.
bool HatchLine::send(std::string_view message) const {
  const auto size = static_cast<std::uint32_t>(message.size());
  const std::string whole = std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message);
  for (std::string_view rest = whole; !rest.empty();) {
    const auto sent = await(POLLOUT) ? ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT) : 0;
    if (sent <= 0) return false;
    rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool HatchLine::fill(std::string& bytes) const {
  for (std::size_t had = 0; had < bytes.size();) {
    const auto got = await(POLLIN) ? recv(socket_, &bytes[had], bytes.size() - had, MSG_DONTWAIT) : 0;
    if (got <= 0) return false;
    had += static_cast<std::size_t>(got);
  }
  return true;
}

std::optional<std::string> HatchLine::receive() const {
  std::uint32_t size = 0;
  std::string bytes(sizeof size, '\0');
  if (!fill(bytes)) return std::nullopt;
  std::memcpy(&size, bytes.data(), sizeof size);
  if (size > longest_hatch_message) return std::nullopt;
  bytes.resize(size);
  if (!fill(bytes)) return std::nullopt;
  return bytes;
}

// --- The server's side ---

Hatch::Hatch(Host& host, Store& store, const std::string& database, const Threads& threads)
    : host_(&host), store_(&store), path_(socket_path(database)), home_(threads.home) {
  if (const std::string backup = store.catalogue().backup_before_upgrade(); !backup.empty()) {
    log(LogLevel::warning, "the database has been brought up to date, and is kept as it was in {}", printable(backup));
  }
  // This server holds the database's lock, so a socket that is there already is a dead one's.
  std::error_code error;
  if (fs::is_socket(path_, error)) unlink(path_.c_str());
  listener_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  // The socket's file takes its mode from the descriptor, so it is private from the start.
  if (fchmod(listener_, S_IRUSR | S_IWUSR) == 0 && use_address(bind, listener_, path_) &&
      listen(listener_, SOMAXCONN) == 0) {
    thread_ = std::jthread([this](const std::stop_token& stop) { take_calls(stop); });
  } else {
    log(LogLevel::warning,
        "cannot make {} ({}), so the commands \"games\" and \"new-host-key\" need the server stopped", printable(path_),
        system_error_text());
  }
}

Hatch::~Hatch() {
  if (thread_.joinable()) {
    unlink(path_.c_str());
    thread_.request_stop();
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
  }
  if (listener_ >= 0) close(listener_);
}

void Hatch::take_calls(const std::stop_token& stop) {
  for (pollfd call{.fd = listener_, .events = POLLIN}; !stop.stop_requested(); poll(&call, 1, -1)) {
    const HatchLine line(accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC), stop);
    // With no descriptor to spare, the call stays waiting and would be found again at once.
    if (line.socket() < 0 && errno != EAGAIN) poll(nullptr, 0, look_for_stop_ms);
    if (line.socket() >= 0 && is_from_owner(line.socket())) converse(line, stop);
  }
}

void Hatch::converse(const HatchLine& line, const std::stop_token& stop) {
  const auto at_home = [&](Task task) {
    const auto errand = std::make_shared<std::packaged_task<void()>>(std::move(task));
    auto done = errand->get_future();
    home_([errand] { (*errand)(); });
    while (done.wait_for(std::chrono::milliseconds(look_for_stop_ms)) != std::future_status::ready) {
      if (stop.stop_requested()) throw StoreError("the server is stopping");
    }
    done.get();
  };
  Chores chores(host_->caretaker(at_home), store_->catalogue(), fs::path(path_).parent_path(), true);
  for (bool open = line.send(hatch_greeting); open;) {
    const auto chore = from_hatch<Chore>(line.receive());
    open = chore && line.send(to_hatch(chores.run(*chore)));
  }
}

}  // namespace starshell

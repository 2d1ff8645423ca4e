// `starshell play` and `umpire`: joins a console to a screen, and to a keyboard or a script.
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "client/commands.hpp"
#include "client/console.hpp"
#include "client/keyboard.hpp"

namespace starshell::cli {
namespace {

constexpr int tick_ms = 200;  // how often pings, retries and signals are seen to
constexpr std::size_t longest_line = std::size_t{1} << 20;

// Waits a moment for the server, or for input if it is wanted. True if there is input.
bool await(const Seat& seat, bool wants_input) {
  std::array<pollfd, 2> files{{{wants_input ? STDIN_FILENO : -1, POLLIN, 0}, {seat.descriptor(), POLLIN, 0}}};
  return ::poll(files.data(), files.size(), tick_ms) > 0 && files[0].revents != 0;
}

void play_by_keyboard(Console& console, Screen& screen, const Seat& seat) {
  const auto idle = [&](const Typing& typing) {
    console.attend();
    screen.draw(console.scene(), typing);
    return await(seat, true);
  };
  Keyboard keyboard(screen, {idle, [&](std::string_view line) { return complete(seat.view(), line); }});
  while (!console.has_quit()) {
    const auto line = keyboard.read_line();
    if (!line) return;
    console.enter(*line);
    if (const auto hint = console.take_hint()) keyboard.remember(*hint);
  }
}

void play_by_lines(Console& console, Screen& screen, const Seat& seat, Input input) {
  std::string pending;
  for (bool more = true; !console.has_quit();) {
    console.attend();
    const bool held = input == Input::script && console.is_busy();
    const auto end = pending.find('\n');
    if (!held && end != std::string::npos) {
      const std::string line = order_in(pending.substr(0, end));
      pending.erase(0, end + 1);
      if (!line.empty() || input != Input::script) console.enter(line);
      continue;
    }
    if (!held && !more) return;
    screen.draw(console.scene(), {});
    if (!await(seat, !held)) continue;
    std::array<char, 4096> bytes{};
    const auto count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    more = count > 0;
    if (more) pending.append(bytes.data(), static_cast<std::size_t>(count));
    if (!more && !pending.empty()) pending += '\n';
    if (pending.size() > longest_line) throw Stop(Exit::refused, "The input has a line of over a megabyte.");
  }
}

}  // namespace

Exit play(const Options& options) {
  Sitting sitting(options, Sitting::Length::stay);
  const Display display = Display::of(stdout);
  const Input input = ::isatty(STDIN_FILENO) == 0 ? Input::script : display.terminal ? Input::edited : Input::typed;
  const auto screen = input == Input::edited && display.colour ? full_screen(stdout) : line_screen(stdout, input);
  Console console(sitting, *screen, input);
  if (input == Input::edited) {
    play_by_keyboard(console, *screen, sitting.seat());
  } else {
    play_by_lines(console, *screen, sitting.seat(), input);
  }
  screen->leave();
  Display::of(stdout).print(console.farewell());
  return Exit::done;
}

// A side's link that reached the umpire by mistake must still work for its player, so it is looked at unclaimed.
Exit umpire(const Options& options) {
  const wire::Seat seat = peek_at(options, Keyring::of_user().link_for(options.link)).seat();
  if (seat.role() != wire::Seat::UMPIRE) {
    throw Stop(Exit::refused, "That is the link for {}, not for the umpire. \"starshell play\" opens it.", seat.name());
  }
  return play(options);
}

}  // namespace starshell::cli

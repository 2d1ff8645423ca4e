// Messages to a host that has two games under way, one of them umpired. An input is a run of frames: a byte that says
// who sends it and what happens next, a length in two bytes, and the message.
#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/text_format.h>

#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "fuzzing/desk.hpp"
#include "fuzzing/mutation.hpp"

namespace starshell::fuzz {
namespace {

// The low bits of a frame's first byte: the umpired game's two sides, spectator and umpire, the other game's two
// sides, and two callers with no seat.
constexpr unsigned callers = 8;
constexpr unsigned seated_callers = 6;
constexpr unsigned without_waiting = 8;
constexpr unsigned then_hang_up = 16;
constexpr unsigned then_days_pass = 32;
constexpr std::size_t most_frames = 12;

struct Frame {
  unsigned manner = 0;
  std::string message;
};

std::vector<Frame> frames_in(std::string_view input) {
  std::vector<Frame> frames;
  while (input.size() >= 3 && frames.size() < most_frames) {
    const auto byte = [&](std::size_t at) -> unsigned { return static_cast<unsigned char>(input[at]); };
    frames.push_back({byte(0), std::string(input.substr(3, byte(1) << 8 | byte(2)))});
    input.remove_prefix(3 + frames.back().message.size());
  }
  return frames;
}

std::string bytes_of(const std::vector<Frame>& frames) {
  std::string bytes;
  for (const auto& [manner, message] : frames) {
    bytes += {static_cast<char>(manner), static_cast<char>(message.size() >> 8), static_cast<char>(message.size())};
    bytes += message;
  }
  return bytes;
}

struct Club {
  std::array<wire::Created, 2> games;
  std::string database;

  wire::Request seat_of(unsigned caller) const { return joining(games.at(caller / 4), static_cast<int>(caller % 4)); }
};

// The second side of the second game is left unclaimed.
const Club& club() {
  static const Club made = [] {
    Club club;
    Desk desk;
    for (const bool umpired : {true, false}) {
      wire::Request request;
      auto& create = *request.mutable_create();
      create.set_host_key(desk_key);
      create.set_file(project_file("fuzz/seeds/scenario/ford.toml"));
      create.set_umpire(umpired);
      create.set_turn_seconds(umpired ? 0 : 86400);
      club.games.at(umpired ? 0 : 1) = desk.ask(desk.connect(), request).created();
    }
    for (unsigned caller = 0; caller + 1 < seated_callers; ++caller) desk.ask(desk.connect(), club.seat_of(caller));
    club.database = std::move(desk).shut();
    return club;
  }();
  return made;
}

// Returns whether every request was granted.
bool read_frames(std::string_view input) {
  const google::protobuf::LogSilencer quiet;
  Desk desk(club().database, 1);
  struct Line {
    Caller* caller = nullptr;
    std::size_t sent = 0;
  };
  std::array<Line, callers> lines;
  for (const auto& [manner, message] : frames_in(input)) {
    auto& [caller, sent] = lines.at(manner % callers);
    if (caller == nullptr) {
      caller = &desk.connect();
      sent = manner % callers < seated_callers ? 1 : 0;
      if (sent > 0) desk.ask(*caller, club().seat_of(manner % callers));
    }
    desk.host().receive(*caller, message);
    ++sent;
    if ((manner & without_waiting) == 0) desk.settle();
    if ((manner & then_hang_up) != 0) desk.host().disconnect(*std::exchange(caller, nullptr));
    if ((manner & then_days_pass) != 0) {
      desk.now += std::int64_t{4} * 86400;
      desk.host().keep_time();
      desk.host().put_away_idle_games();
    }
  }
  desk.settle();
  bool all_granted = true;
  for (const auto& [caller, sent] : lines) {
    if (caller == nullptr) continue;
    ensure(caller->closed || !desk.settled() || caller->answers.size() == sent, "a request was not answered once");
    for (const auto& answer : caller->answers) {
      if (answer.has_failure()) check_reason({answer.failure().reason()});
    }
    all_granted = all_granted && !caller->closed && std::ranges::none_of(caller->answers, &wire::Response::has_failure);
  }
  return all_granted;
}

std::string filled_in(std::string text) {
  const std::vector<std::pair<std::string, std::string>> blanks{{"$HOST", desk_key},
                                                                {"$GAME", club().games[1].game()},
                                                                {"$UNCLAIMED", club().games[1].invitations(1).secret()},
                                                                {"$KEY", std::string(key_bytes, 'k')}};
  for (const auto& [blank, value] : blanks) {
    for (auto at = text.find(blank); at != text.npos; at = text.find(blank)) text.replace(at, blank.size(), value);
  }
  return text;
}

Texts wire_seeds() {
  Texts seeds;
  const std::string file = project_file("fuzz/seeds/wire.txt");
  for (std::string_view rest = file; !rest.empty();) {
    std::vector<Frame> frames;
    for (auto line : split(take_until(rest, "\n\n"), "\n")) {
      if (line.starts_with('#')) continue;
      const auto manner = static_cast<unsigned>(read_whole_number(take_until(line, " ")).value());
      wire::Request request;
      ensure(google::protobuf::TextFormat::ParseFromString(filled_in(std::string(line)), &request), "a bad seed");
      request.set_protocol(protocol_version);
      request.set_tag(static_cast<std::uint32_t>(frames.size() + 2));
      frames.push_back({manner, request.SerializeAsString()});
    }
    if (!frames.empty()) seeds.push_back(bytes_of(frames));
  }
  return seeds;
}

Texts wire_dictionary() {
  Texts words = words_in({filled_in(project_file("fuzz/seeds/wire.txt"))});
  for (const auto& game : club().games) {
    words.push_back(game.game());
    for (const auto& invitation : game.invitations()) words.push_back(invitation.secret());
  }
  return words;
}

void mutate_frames(std::string& input, const Chance& chance) {
  static const auto seeds = wire_seeds();
  const google::protobuf::LogSilencer quiet;
  auto frames = frames_in(input);
  const auto change = frames.empty() ? 0 : chance.below(10);
  const auto frame =
      frames.begin() + static_cast<std::ptrdiff_t>(chance.below(std::max(frames.size(), std::size_t{1})));
  wire::Request request;
  if (change <= 1) {
    const auto others = frames_in(seeds[chance.below(seeds.size())]);
    frames.insert(frame, others[chance.below(others.size())]);
  } else if (change == 2) {
    frames.erase(frame);
  } else if (change == 3) {
    frame->manner ^= 1U << chance.below(6);
  } else if (change == 4 || !request.ParseFromString(frame->message)) {
    chance.scramble(frame->message);
  } else {
    mutate_message(request, chance);
    // Otherwise most changes would only end the connection.
    request.set_protocol(protocol_version);
    request.set_tag(std::max(request.tag(), 1U));
    frame->message = request.SerializeAsString();
  }
  input = bytes_of(frames);
}

}  // namespace

const Target wire_target{"wire", read_frames, wire_seeds, wire_dictionary, mutate_frames};

}  // namespace starshell::fuzz

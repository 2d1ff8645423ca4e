// Twin worlds and resuming again, through the real host and an SQLite file, with a fixed clock and randomness.
#include <gtest/gtest.h>

#include "../host/rig.hpp"
#include "game.hpp"
#include "rules/library.hpp"
#include "twins.hpp"

namespace starshell::conformance {
namespace {

// One game on a host of its own. Every side is shared by two players, each with a key and a line.
class HostedGame {
 public:
  static Seed dice() { return Rig::nth_draw("seed", 1); }

  HostedGame(const std::string& scenario, bool umpire, std::uint32_t turn_seconds = 0) : rig_(&library()) {
    auto creating = create(scenario, umpire);
    creating.mutable_create()->set_turn_seconds(turn_seconds);
    const auto answer = rig_.ask(creating);
    if (!answer.has_created()) throw std::runtime_error(answer.DebugString());
    game_ = answer.created();
    const auto sides = static_cast<std::size_t>(game_.invitations_size() - (umpire ? 2 : 1));
    for (std::size_t side = 0; side < sides; ++side) {
      const Viewer seat = viewer_of(side_at(side));
      sit(seat, game_.invitations(static_cast<int>(side)).secret());
      add_a_key(seat);
    }
    sit(Viewer::spectator, game_.invitations(static_cast<int>(sides)).secret());
  }

  void add_a_key(Viewer seat) {
    sit(seat, ask(seat, request([](auto& made) { made.mutable_invite(); })).invitation().secret());
  }

  // A seat's first two players take turns to ask.
  wire::Response ask(Viewer seat, wire::Request made) {
    Seat& asking = seats_[seat];
    Line& line = *asking.players[asking.requests++ % std::min<std::size_t>(asking.players.size(), 2)].line;
    rig_.send(line, std::move(made));
    rig_.settle();
    ensure(line.got.back().tag() == line.tag, "a request was not answered");
    return line.got.back();
  }

  wire::Response give(Viewer seat, const std::string& text) {
    return ask(seat, order(text, std::to_string(++seats_[seat].orders)));
  }

  wire::SheetOutcome give_sheet(Viewer seat, const std::string& text) {
    return ask(seat, sheet(text, std::to_string(++seats_[seat].orders))).sheet_outcome();
  }

  wire::Response repeat(Viewer seat, const std::string& text) {
    return ask(seat, order(text, std::to_string(seats_[seat].orders)));
  }

  // The seat's players hang up and come back with nothing but their keys.
  void rejoin(Viewer seat) {
    for (auto& player : seats_[seat].players) {
      if (player.line != nullptr) rig_.host->disconnect(*player.line);
      connect(seat, player);
    }
  }

  // All that was in memory is lost.
  void restart() {
    rig_.restart();
    for (auto& [viewer, seat] : seats_) {
      for (auto& player : seat.players) player.line = nullptr;
      rejoin(viewer);
    }
  }

  void ask_everything(Viewer seat) {
    rejoin(seat);
    ask(seat, history(0));
    ask(seat, request([](auto& made) { made.mutable_offers(); }));
    ask(seat, request([](auto& made) { made.mutable_advice(); }));
    ask(seat, request([](auto& made) { made.mutable_keys(); }));
  }

  void let_time_pass() { rig_.now += 7; }

  // Every byte that each of the seat's players has been sent since this was last asked.
  std::vector<std::string> take_bytes(Viewer seat) {
    std::vector<std::string> all;
    for (auto& player : seats_[seat].players) {
      for (auto& bytes : player.line->bytes) all.push_back(std::move(bytes));
      all.emplace_back();
      player.line->bytes.clear();
      player.line->got.clear();
    }
    return all;
  }

 private:
  struct Device {
    std::string invitation;
    char key = 0;
    Line* line = nullptr;
  };

  struct Seat {
    std::vector<Device> players;
    std::size_t requests = 0;
    int orders = 0;
  };

  void sit(Viewer seat, const std::string& invitation) {
    auto& players = seats_[seat].players;
    players.push_back({invitation, is_side(seat) ? static_cast<char>(1 + index(seat) * 8 + players.size()) : '\0'});
    connect(seat, players.back());
    if (is_side(seat)) players.back().invitation.clear();
  }

  void connect(Viewer seat, Device& player) {
    player.line = &rig_.connect();
    auto joining = starshell::join(game_.game(), player.invitation, player.key);
    joining.mutable_join()->set_contribution(contribution_of(seat));
    const auto answer = rig_.ask(*player.line, joining);
    if (!answer.has_view()) throw std::runtime_error(answer.DebugString());
  }

  Rig rig_;
  wire::Created game_;
  std::map<Viewer, Seat> seats_;
};

std::string readable(const std::vector<std::string>& messages) {
  std::string text;
  for (const auto& bytes : messages) {
    wire::Response response;
    text += response.ParseFromString(bytes) ? response.DebugString() + "--\n" : "malformed\n";
  }
  return text;
}

// Returns how many messages were compared.
int expect_the_same_bytes(HostedGame& first, HostedGame& second, const std::vector<Viewer>& seats) {
  int messages = 0;
  for (const auto seat : seats) {
    const auto one = first.take_bytes(seat);
    const auto other = second.take_bytes(seat);
    EXPECT_TRUE(one == other) << "Seat " << index(seat) << " is sent\n" << readable(one) << "or\n" << readable(other);
    messages += static_cast<int>(one.size()) - static_cast<int>(std::ranges::count(one, ""));
  }
  return messages;
}

// The pair is first played without a host, which settles what is sent and who is compared. Besides its secret, the
// keeper has a key more in the second world, and there repeats its orders and asks for advice.
int expect_hosted_twins_alike(const Comparison& pair, Random& random) {
  HostedGame first(pair.twins.scenarios[0], pair.umpired);
  HostedGame second(pair.twins.scenarios[1], pair.umpired);
  const Viewer keeper = viewer_of(pair.twins.keeper);
  second.add_a_key(keeper);
  int messages = expect_the_same_bytes(first, second, pair.compared_at_first);
  for (const auto& act : std::span(pair.acts).first(std::min<std::size_t>(pair.acts.size(), 100))) {
    SCOPED_TRACE(act.orders[0] + " | " + act.orders[1]);
    const bool with_questions = random.percent(4);
    for (auto [game, text] : {std::pair{&first, act.orders[0]}, {&second, act.orders[1]}}) {
      game->let_time_pass();
      if (!text.empty()) {
        EXPECT_EQ(game->give(act.by, text).has_accepted(), act.accepted);
      }
      if (!with_questions) continue;
      for (const auto seat : act.compared) game->ask_everything(seat);
    }
    if (act.by == keeper && !act.orders[1].empty() && random.percent(20)) {
      second.repeat(keeper, act.orders[1]);
      second.ask(keeper, request([](auto& made) { made.mutable_advice(); }));
    }
    messages += expect_the_same_bytes(first, second, act.compared);
    if (testing::Test::HasFailure()) break;
  }
  return messages;
}

// Gives orders that are known to be accepted in one sheet. Any at which that stops are then given singly.
void play_as_a_sheet(HostedGame& game, Viewer seat, const std::vector<std::string>& orders) {
  using Row = wire::SheetOutcome::Line;
  if (orders.empty()) return;
  std::string text;
  for (const auto& one : orders) text += one + "\n";
  const auto outcome = game.give_sheet(seat, text);
  ASSERT_EQ(outcome.lines_size(), std::ssize(orders)) << text;
  for (const auto& line : outcome.lines()) {
    ASSERT_TRUE(line.fate() != Row::MISTAKE && line.fate() != Row::SKIPPED) << outcome.DebugString();
    if (line.fate() == Row::DONE) continue;
    EXPECT_TRUE(game.give(seat, orders[line.number() - 1]).has_accepted());
  }
}

// The same pair, with each run of a side's accepted orders in one sheet and each refused order in its own, against
// the clock. Whoever could not tell the worlds apart by the orders must not by the sheets.
int expect_sheets_alike(const Comparison& pair) {
  constexpr std::uint32_t a_day = 86'400;
  std::array<HostedGame, 2> games{HostedGame(pair.twins.scenarios[0], pair.umpired, a_day),
                                  HostedGame(pair.twins.scenarios[1], pair.umpired, a_day)};
  const auto acts = std::span(pair.acts).first(std::min<std::size_t>(pair.acts.size(), 60));
  int messages = expect_the_same_bytes(games[0], games[1], pair.compared_at_first);
  for (auto run = acts.begin(); run != acts.end() && !testing::Test::HasFailure();) {
    const auto joins_in = [&](const Act& act) { return act.accepted && act.by == run->by && is_side(act.by); };
    const auto end = joins_in(*run) ? std::find_if_not(run, acts.end(), joins_in) : run + 1;
    for (std::size_t world = 0; world < games.size(); ++world) {
      std::vector<std::string> orders;
      for (const auto& act : std::span(run, end)) {
        if (!act.orders.at(world).empty()) orders.push_back(act.orders.at(world));
      }
      games.at(world).let_time_pass();
      if (joins_in(*run)) {
        play_as_a_sheet(games.at(world), run->by, orders);
      } else if (!orders.empty()) {
        // A sheet repeats its lines, so only the same words can be expected to get the same answer.
        if (!run->accepted && run->orders[0] == run->orders[1]) games.at(world).give_sheet(run->by, orders.front());
        games.at(world).give(run->by, orders.front());
      }
    }
    messages += expect_the_same_bytes(games[0], games[1], end[-1].compared);
    run = end;
  }
  return messages;
}

class ThroughTheHost : public testing::TestWithParam<std::string> {};

TEST_P(ThroughTheHost, TwinWorldsSendOtherSeatsTheSameBytesOnEveryLine) {
  const RuleSet& rules = rule_set(GetParam());
  const auto kinds = rules.twins();
  // Evenly through the kinds, so that the last is among them.
  const std::size_t pairs = 2 * static_cast<std::size_t>(games_to_play());
  int messages = 0;
  int messages_of_sheets = 0;
  for (std::size_t number = 1; number <= pairs && !HasFailure(); ++number) {
    const TwinKind& kind = kinds[(number * kinds.size() - 1) / pairs];
    SCOPED_TRACE(kind.name);
    Random random = random_for("hosted twins", static_cast<int>(number));
    const auto pair = compare_twins(rules, kind, HostedGame::dice(), random);
    ASSERT_FALSE(pair.difference) << pair.difference->account;
    messages += expect_hosted_twins_alike(pair, random);
    messages_of_sheets += expect_sheets_alike(pair);
  }
  fmt::print("{}: {} messages of twin hosts compared, and {} more with sheets\n", rules.name, messages,
             messages_of_sheets);
  EXPECT_GE(messages_of_sheets, 10 * static_cast<int>(pairs));
  EXPECT_GE(messages, 20 * static_cast<int>(pairs));
}

// One host runs on. The other is stopped, and its game read from the store, before every order or so many of them.
void expect_a_restarted_host_to_go_on_alike(const Fixture& fixture, int percent_restarts) {
  Random random = random_for("hosted resume " + fixture.name, 0);
  const std::string file = fixture.scenario(random);
  Game game(load(file), {}, HostedGame::dice(), random);
  const auto seats = seats_at(game.scenario());
  HostedGame steady(file, false);
  HostedGame stopped(file, false);
  const auto restart = [&] {
    stopped.restart();
    for (const auto seat : seats) steady.rejoin(seat);
  };
  for (int orders = 0; orders < 300 && !game.over() && !testing::Test::HasFailure(); ++orders) {
    const Turn turn = game.play_one();
    SCOPED_TRACE(turn.order);
    for (auto* host : {&steady, &stopped}) EXPECT_TRUE(host->give(turn.by, turn.order).has_accepted());
    expect_the_same_bytes(steady, stopped, seats);
    if (!random.percent(percent_restarts)) continue;
    restart();
    for (auto* host : {&steady, &stopped}) EXPECT_TRUE(host->repeat(turn.by, turn.order).has_accepted());
    expect_the_same_bytes(steady, stopped, seats);
  }
  restart();
  for (const auto seat : seats) {
    steady.ask_everything(seat);
    stopped.ask_everything(seat);
  }
  EXPECT_GE(expect_the_same_bytes(steady, stopped, seats), 5 * std::ssize(seats));
}

TEST_P(ThroughTheHost, AGameReloadedFromTheStoreAtAnyPointGoesOnAlike) {
  auto own = fixtures();
  std::erase_if(own, [](const Fixture& fixture) { return fixture.rules != GetParam(); });
  ASSERT_FALSE(own.empty());
  for (const auto& fixture : own) {
    SCOPED_TRACE(fixture.name);
    const bool is_last = &fixture == &own.back();
    if (fixture.shipped || is_last) expect_a_restarted_host_to_go_on_alike(fixture, is_last ? 100 : 10);
  }
}

INSTANTIATE_TEST_SUITE_P(Every, ThroughTheHost, testing::ValuesIn(rule_set_names()),
                         [](const auto& one) { return test_name(one.param); });

}  // namespace
}  // namespace starshell::conformance

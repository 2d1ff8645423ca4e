// Every rule set under an umpire: holds, rewinds and rulings in twin worlds, and games that he meddles in at random.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "game.hpp"
#include "twins.hpp"

namespace starshell::conformance {
namespace {

constexpr Viewer umpire = Viewer::umpire;

// A game with its past. A copy is a branch.
class Umpired : public Past {
 public:
  Umpired(const std::string& text, const Seed& dice) : scenario_(load(text)) {
    steps_.push_back(std::make_shared<const Step>(scenario_->begin({.umpire = true}, dice)));
    for (const auto seat : seats_at(*scenario_)) {
      if (is_side(seat)) steps_.push_back(std::make_shared<const Step>(match().claim(seat, contribution_of(seat))));
    }
  }

  Recalled step(std::uint64_t number) const override {
    const Step& stored = *steps_.at(number - 1);
    return {stored.next->save(), stored.told};
  }

  const Scenario& scenario() const { return *scenario_; }
  const Match& match() const { return *last().next; }
  const Step& last() const { return *steps_.back(); }
  std::size_t steps() const { return steps_.size(); }
  std::string side_id(Viewer side) const { return scenario_->billing().sides.at(index(side)).id; }

  bool give(Viewer by, const std::string& order) {
    auto next = match().order_with(*this, by, order, {});
    if (next) steps_.push_back(std::make_shared<const Step>(std::move(*next)));
    return next.has_value();
  }

  // All that a viewer has been sent after that many steps.
  std::string sent_since(std::size_t steps, Viewer viewer) const {
    std::string bytes;
    for (const auto& next : std::span(steps_).subspan(steps)) bytes += bytes_for(*next, viewer);
    return bytes;
  }

 private:
  std::shared_ptr<const Scenario> scenario_;
  std::vector<std::shared_ptr<const Step>> steps_;
};

using Worlds = std::array<Umpired, 2>;
using Orders = std::array<std::string, 2>;

std::string some_place(const wire::Board& board, Random& random) {
  const Point point{random.below(static_cast<int>(board.width())), random.below(static_cast<int>(board.height()))};
  return board.kind() == wire::Board::TABLE ? to_text(point) : cell_name(point);
}

// Each rule set takes the words that it knows, and refuses the rest.
std::string filled(std::string pattern, const Umpired& game, Random& random) {
  const auto truth = view_of(game.match(), umpire);
  const auto one_of = [&](std::initializer_list<const char*> words) { return any_of(words, random); };
  if (!truth.pieces().empty()) pattern = replaced(pattern, "PIECE", any_of(truth.pieces(), random).label());
  pattern = replaced(pattern, "SIDE", any_of(truth.sides(), random).id());
  for (const auto* slot : {"HERE", "THERE", "YONDER"})
    pattern = replaced(pattern, slot, some_place(truth.board(), random));
  pattern = replaced(pattern, "FACE", std::to_string(random.between(1, 6)));
  pattern = replaced(pattern, "TROOPS", one_of({"false marker", "platoon", "rifle", "tank", "Hob with rifle"}));
  pattern = replaced(pattern, "GROUND", one_of({"wall", "door", "wood", "water", "smoke", "farm", "building"}));
  pattern = replaced(pattern, "WEATHER", one_of({"no moon", "light fog", "visual range 1", "visual range 5"}));
  return replaced(pattern, "STATE",
                  one_of({"wound heavy", "wound none", "wound killed", "evading yes", "loaded no", "acted no",
                          "pinned yes", "killed yes", "spent no", "spent yes", "hit yes", "losses 6"}));
}

std::vector<wire::Roll> rolls_in(const Step& step, Viewer viewer) {
  std::vector<wire::Roll> rolls;
  const auto update = update_for(step, viewer);
  for (const auto& report : update.reports()) rolls.insert(rolls.end(), report.rolls().begin(), report.rolls().end());
  return rolls;
}

// Plays a pair's orders again with every one held, and tries other things on branches. None of those can disclose a
// secret, so whoever was compared without the umpire must be none the wiser with him.
class UmpiredPair {
 public:
  UmpiredPair(const Comparison& pair, const Seed& dice, Random& random, std::map<std::string, int>& counts)
      : worlds_{Umpired(pair.twins.scenarios[0], dice), Umpired(pair.twins.scenarios[1], dice)},
        keeper_(viewer_of(pair.twins.keeper)),
        random_(random),
        counts_(counts) {}

  void follow(const Act& act) {
    compared_ = act.compared;
    // Secret shuffles are drawn afresh after a hold, which would part this game from the one that it follows.
    if (!holding_ && worlds_[0].match().standing(umpire).go > 0) {
      for (auto& world : worlds_) holding_ = world.give(umpire, "hold all") && world.give(umpire, "hold orders");
    }
    const std::array before{worlds_[0].steps(), worlds_[1].steps()};
    for (std::size_t w = 0; w < 2; ++w) {
      if (act.orders[w].empty()) continue;
      ASSERT_TRUE(worlds_[w].give(act.by, act.orders[w])) << act.orders[w];
      while (worlds_[w].give(umpire, "accept")) ++counts_["holds"];
    }
    compare(worlds_, before, act.orders[0]);
    if (compared_.empty() || act.orders[0].empty() || act.orders[1].empty()) return;
    orders_.push_back({std::to_string(worlds_[0].steps()), std::to_string(worlds_[1].steps())});
    if (random_.percent(15)) rewind();
    if (random_.percent(30)) amend();
    if (random_.percent(30)) rule();
  }

 private:
  void compare(const Worlds& worlds, std::array<std::size_t, 2> since, const std::string& what) const {
    for (const auto seat : compared_) {
      ASSERT_EQ(worlds[0].sent_since(since[0], seat), worlds[1].sent_since(since[1], seat))
          << "seat " << index(seat) << ", " << what;
    }
  }

  void branch(const char* kind, const Orders& orders) {
    Worlds worlds = worlds_;
    for (std::size_t w = 0; w < 2; ++w) {
      if (!orders[w].empty() && !worlds[w].give(umpire, orders[w])) return;
      if (view_of(worlds[w].match(), umpire).status().phase() == "judgement") return;
    }
    compare(worlds, {worlds_[0].steps(), worlds_[1].steps()}, orders[0]);
    for (const auto seat : compared_) {
      ASSERT_EQ(view_of(worlds[0].match(), seat).DebugString(), view_of(worlds[1].match(), seat).DebugString())
          << orders[0];
    }
    ++counts_[kind];
  }

  void rewind() {
    const auto& numbers = any_of(std::span(orders_).last(std::min<std::size_t>(orders_.size(), 6)), random_);
    branch("rewinds", {"rewind " + numbers[0], "rewind " + numbers[1]});
  }

  // To the faces that it had, so that the outcome stands, though everything is undone and told again.
  void amend() {
    Orders orders;
    std::array<std::vector<bool>, 2> witnessed;
    for (std::size_t w = 0; w < 2; ++w) {
      const auto rolls = rolls_in(worlds_[w].last(), umpire);
      if (rolls.empty()) return;
      orders[w] = fmt::format("amend {} to {}", rolls.back().number(), fmt::join(rolls.back().faces(), " "));
      for (const auto seat : compared_) {
        const auto seen = rolls_in(worlds_[w].last(), seat);
        witnessed[w].push_back(!seen.empty() && rolls.back().text().find(seen.back().text()) != std::string::npos);
      }
    }
    if (witnessed[0] == witnessed[1]) branch("amendments", orders);
  }

  void rule() {
    const std::string keeper = worlds_[0].side_id(keeper_);
    if (random_.percent(40)) {
      const auto* secret =
          any_of(std::array{"phantom for KEEPER at HERE", "tell KEEPER a word", "next KEEPER roll FACE"}, random_);
      branch("rulings in one world", {filled(replaced(secret, "KEEPER", keeper), worlds_[0], random_), ""});
      return;
    }
    const auto truth = view_of(worlds_[0].match(), umpire);
    if (truth.pieces().empty()) return;
    const auto& piece = any_of(truth.pieces(), random_);
    if (piece.side() == index(keeper_)) {
      const auto* state = any_of(std::array{"loaded no", "acted yes", "spent yes", "shaken yes"}, random_);
      const bool hidden = piece.symbol() == wire::Piece::REAL_MARKER || std::string_view(state) == "shaken yes";
      if (hidden) branch("rulings in one world", {fmt::format("set {} {}", piece.label(), state), ""});
      return;
    }
    const auto* shared =
        any_of(std::array{"remove OWN", "phantom for SIDE at HERE", "terrain wall at HERE THERE", "pause"}, random_);
    const std::string order = filled(replaced(shared, "OWN", piece.label()), worlds_[0], random_);
    branch("rulings in both", {order, order});
  }

  Worlds worlds_;
  Viewer keeper_;
  Random& random_;
  std::map<std::string, int>& counts_;
  std::vector<Viewer> compared_;
  std::vector<Orders> orders_;  // each order's number in the two worlds
  bool holding_ = false;
};

class UmpiredTwins : public testing::TestWithParam<std::string> {};

TEST_P(UmpiredTwins, HoldsRewindsAndRulingsTellNobodyASecret) {
  const RuleSet& rules = rule_set(GetParam());
  const auto kinds = rules.twins();
  const int wanted = std::max(twin_orders() / 1000, 5);
  std::map<std::string, int> counts{
      {"holds", 0}, {"rewinds", 0}, {"amendments", 0}, {"rulings in both", 0}, {"rulings in one world", 0}};
  const auto enough = [&] {
    return std::ranges::all_of(counts, [&](const auto& count) { return count.second >= wanted; });
  };
  for (int pairs = 0; pairs < 20 * wanted && (pairs < std::ssize(kinds) || !enough()); ++pairs) {
    Random random = random_for("umpired " + rules.name, pairs);
    const Seed dice = seed_from(random);
    const TwinKind& kind = kinds[static_cast<std::size_t>(pairs) % kinds.size()];
    const auto pair = compare_twins(rules, kind, dice, random);
    SCOPED_TRACE(kind.name);
    UmpiredPair umpired(pair, dice, random, counts);
    for (const auto& act : pair.acts) {
      if (act.accepted) umpired.follow(act);
      if (HasFailure()) return;
    }
  }
  for (const auto& [what, count] : counts) {
    fmt::print("{}, umpired: {} {}\n", rules.name, count, what);
    EXPECT_GE(count, wanted) << what;
  }
}

INSTANTIATE_TEST_SUITE_P(Every, UmpiredTwins, testing::ValuesIn(rule_set_names()),
                         [](const auto& one) { return test_name(one.param); });

constexpr std::array meddling{"place PIECE at HERE",
                              "place PIECE at HERE",
                              "add TROOPS for SIDE at HERE",
                              "remove PIECE",
                              "reveal PIECE",
                              "conceal PIECE",
                              "set PIECE STATE",
                              "set PIECE STATE",
                              "light HERE",
                              "douse HERE",
                              "conditions WEATHER",
                              "terrain GROUND at HERE THERE YONDER",
                              "clear HERE",
                              "phantom for SIDE at HERE",
                              "next roll FACE FACE",
                              "hold all",
                              "release",
                              "release",
                              "rewind"};

class Meddling : public testing::TestWithParam<Fixture> {};

TEST_P(Meddling, AnyRulingsLeaveASoundGameThatEverySeatCanFollow) {
  Random random = random_for("meddling " + GetParam().name, 0);
  Umpired game(GetParam().scenario(random), seed_from(random));
  std::vector<Player> players;
  for (const auto seat : seats_at(game.scenario())) players.emplace_back(game.match(), seat);
  std::set<std::string> purposes;
  int rulings = 0;
  const auto give = [&](Viewer by, const std::string& order) {
    SCOPED_TRACE(order);
    if (!game.give(by, order)) return false;
    for (const auto& roll : rolls_in(game.last(), umpire)) purposes.insert(roll.purpose());
    for (auto& player : players) player.hear(game.last());
    return true;
  };
  const auto expect_all_in_step = [&] {
    const auto reloaded = game.scenario().resume(game.match().save());
    for (const auto& player : players) {
      auto followed = player.view();
      auto whole = view_of(*reloaded, player.seat());
      followed.clear_offers();
      whole.clear_offers();
      ASSERT_EQ(followed.DebugString(), whole.DebugString());
    }
  };

  for (int orders = 0; orders < 400 && !HasFailure(); ++orders) {
    if (random.percent(30) && give(umpire, filled(any_of(meddling, random), game, random)) && ++rulings % 8 == 0)
      expect_all_in_step();
    while (give(umpire, random.percent(80) ? "accept" : "reroll")) {
    }
    const auto awaited = game.match().standing(umpire).awaited;
    // A small game may be over before the umpire has had his say.
    if (awaited.empty() && rulings < 3) continue;
    if (awaited.empty()) break;
    const Viewer side = viewer_of(awaited.front());
    const std::string order = game.match().advise(side, random.next()).value();
    ASSERT_TRUE(give(side, order)) << order << ": " << game.match().order(side, order, {}).error().reason;
  }
  for (const auto& purpose : purposes) EXPECT_TRUE(game.match().order(umpire, "hold " + purpose, {})) << purpose;
  EXPECT_GE(rulings, 3);
  ASSERT_TRUE(give(umpire, "declare draw") && give(umpire, "finish"));
  expect_all_in_step();
}

INSTANTIATE_TEST_SUITE_P(Every, Meddling, testing::ValuesIn(fixtures()),
                         [](const auto& one) { return test_name(one.param.rules + " " + one.param.name); });

}  // namespace
}  // namespace starshell::conformance

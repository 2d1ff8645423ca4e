// Whole games by random players that see only the wire, on every shipped scenario and one of each kind of twin.
#include <gtest/gtest.h>

#include <algorithm>

#include "common/text.hpp"
#include "engine/patch.hpp"
#include "game.hpp"
#include "rules/library.hpp"

namespace starshell::conformance {
namespace {

class EveryScenario : public testing::TestWithParam<Fixture> {
 protected:
  // Calls `before` ahead of each order of each game, and `after` with each step. Stops at the first failure.
  template <class Before, class After>
  static void play_games(std::string_view purpose, Before before, After after) {
    const Fixture& fixture = GetParam();
    for (int number = 0; number < fixture.games() && !HasFailure(); ++number) {
      Random random = random_for(fixture.name + std::string(purpose), number);
      const auto scenario = load(fixture.scenario(random));
      Game game(scenario, {.umpire = true, .shuffle = random.percent(50)}, seed_from(random), random);
      while (!game.over() && !HasFailure()) {
        SCOPED_TRACE(fmt::format("game {}, after \"{}\"", number, game.last_order()));
        before(game);
        const Turn turn = game.play_one();
        SCOPED_TRACE(turn.order);
        after(game, turn);
      }
    }
  }
};

void expect_offers_to_be_legal(const Match& match, Viewer seat, Random& random) {
  wire::Offers offers;
  match.offers(seat, offers);
  bool can_play = false;
  for (const auto& offer : offers.offers()) {
    can_play = can_play || !is_table_talk(offer.verb());
    if (is_table_talk(offer.verb()) && !random.percent(10)) continue;
    const auto step = match.order(seat, offer.example(), {});
    EXPECT_TRUE(step) << "The example \"" << offer.example() << "\" is refused: " << step.error().reason;
  }
  const auto seed = random.next();
  const auto advice = match.advise_as({seed % 2 == 0 ? Level::easy : Level::hard}, seat, seed);
  const auto awaited = match.standing(seat).awaited;
  const bool is_awaited = is_side(seat) && std::ranges::count(awaited, side_of(seat)) > 0;
  EXPECT_EQ(advice.has_value(), is_awaited);
  if (!is_awaited || !advice) return;
  EXPECT_TRUE(can_play) << "Seat " << index(seat) << " is awaited and has nothing on offer.";
  const auto step = match.order(seat, *advice, {});
  EXPECT_TRUE(step) << "The advice \"" << *advice << "\" is refused: " << step.error().reason;
}

void expect_a_sound_view(const Player& player) {
  const auto& view = player.view();
  const bool over = view.status().has_result();
  EXPECT_EQ(view.status().awaited().empty(), over || view.status().phase() == "judgement");
  EXPECT_FALSE(view.status().prompt().empty());
  if (over || player.seat() == Viewer::umpire) return;
  for (const auto& piece : view.pieces()) {
    if (piece.side() == index(player.seat())) continue;
    const bool secret = piece.symbol() == wire::Piece::FALSE_MARKER || piece.symbol() == wire::Piece::REAL_MARKER;
    if (secret || piece.ready())
      ADD_FAILURE() << "Seat " << index(player.seat()) << " is shown " << piece.DebugString();
  }
}

TEST_P(EveryScenario, ASideThatRunsOutOfTimeCanAlwaysBeMovedOn) {
  static constexpr int most_orders = 10;
  const auto before = [](Game& game) {
    if (game.in_judgement() || !game.random().percent(5)) return;
    const Standing standing = game.match().standing(Viewer::umpire);
    const Viewer side = viewer_of(any_of(standing.awaited, game.random()));
    std::shared_ptr<const Match> later;
    const Match* match = &game.match();
    for (int given = 0; match->standing(side).go == standing.go && match->idle_order(side); ++given) {
      ASSERT_LT(given, most_orders);
      const auto step = match->order(side, *match->idle_order(side), {});
      ASSERT_TRUE(step) << step.error().reason;
      later = step->next;
      match = later.get();
    }
    EXPECT_TRUE(later) << "An awaited side has no idle order.";
  };
  play_games("idle", before, [](const Game&, const Turn&) {});
}

TEST_P(EveryScenario, RandomPlayersFinishAndEveryOfferIsAccepted) {
  const auto before = [](Game& game) {
    if (game.in_judgement()) return;
    const auto awaited = game.match().standing(Viewer::umpire).awaited;
    expect_offers_to_be_legal(game.match(), viewer_of(any_of(awaited, game.random())), game.random());
    if (game.random().percent(10)) {
      expect_offers_to_be_legal(game.match(), any_of(seats_at(game.scenario()), game.random()), game.random());
    }
  };
  play_games("offers", before, [](const Game& game, const Turn& turn) {
    for (const auto& player : game.players()) expect_a_sound_view(player);
    wire::Odds odds;
    if (!turn.before->odds(turn.by, turn.order, odds) || odds.chances().empty()) return;
    double percent = 0;
    for (const auto& chance : odds.chances()) percent += std::stod(chance.percent());
    EXPECT_NEAR(percent, 100, 0.01 * odds.chances_size());
  });
}

void expect_the_same_news(const Step& step, const Step& other, const std::vector<Viewer>& seats) {
  for (const auto seat : seats) {
    if (bytes_for(step, seat) == bytes_for(other, seat)) continue;
    ADD_FAILURE() << "Seat " << index(seat) << " is told\n"
                  << update_for(step, seat).DebugString() << "or else\n"
                  << update_for(other, seat).DebugString();
  }
}

// A patch that changes nothing but to say that the state is not settled. The rules are then spared no piece.
std::string unsettling_patch() {
  Encoder out;
  for (const int number : {codec::end_of_patch, 0, codec::end_of_patch, 0, codec::end_of_patch}) out.number(number);
  return std::move(out).finish();
}

// The whole view comes from the reloaded game and the changes from the one that was never stored.
TEST_P(EveryScenario, ChangesAddUpToTheWholeViewAndAReloadedGameGoesOnAlike) {
  constexpr int most_patches = 5;
  std::shared_ptr<const Match> last;
  std::string stored;
  int patches = 0;
  const auto after = [&](Game& game, const Turn& turn) {
    if (turn.before != last || ++patches > most_patches) {
      stored = turn.before->save();
      patches = 0;
    }
    const bool thorough =
        patches % 2 == 0 && is_side(turn.by) && !is_table_talk(fold(turn.order.substr(0, turn.order.find(' '))));
    const auto reloaded = game.scenario().resume(stored);
    EXPECT_TRUE(reloaded->save() == turn.before->save());
    const auto again =
        (thorough ? game.scenario().resume(stored + unsettling_patch()) : reloaded)->order(turn.by, turn.order, {});
    ASSERT_TRUE(again) << again.error().reason;
    expect_the_same_news(turn.step, *again, seats_at(game.scenario()));
    EXPECT_TRUE(again->dice == turn.step.dice && again->next->save() == game.match().save());
    last = turn.step.next;
    stored += last->save_since(*turn.before);

    const Player* const rejoining = &any_of(game.players(), game.random());
    for (const auto& player : game.players()) {
      const Viewer seat = player.seat();
      EXPECT_EQ(game.match().sequence(seat),
                turn.before->sequence(seat) + (bytes_for(turn.step, seat).empty() ? 0 : 1));
      if (&player != rejoining && !game.over()) continue;
      auto whole = view_of(*again->next, seat);
      auto kept = player.view();
      whole.clear_offers();
      kept.clear_offers();
      if (kept.SerializeAsString() != whole.SerializeAsString()) {
        EXPECT_EQ(kept.DebugString(), whole.DebugString());
      }
    }
  };
  play_games("resume", [](const Game&) {}, after);
}

// Until play ends, when the result goes to him first.
TEST_P(EveryScenario, AnUmpireChangesNothingThatTheOthersAreTold) {
  std::shared_ptr<const Match> unwatched;
  const auto before = [&](const Game& game) {
    if (game.last_order().empty()) unwatched = game.begun_without_umpire();
  };
  play_games("umpire", before, [&](const Game& game, const Turn& turn) {
    if (game.over() || game.in_judgement()) return;
    const auto step = unwatched->order(turn.by, turn.order, {});
    ASSERT_TRUE(step) << step.error().reason;
    expect_the_same_news(turn.step, *step, seats_at(game.scenario()));
    unwatched = step->next;
  });
}

INSTANTIATE_TEST_SUITE_P(Play, EveryScenario, testing::ValuesIn(fixtures()),
                         [](const auto& one) { return test_name(one.param.rules + " " + one.param.name); });

// Names and labels that the umpire has and that occur nowhere among a player's pieces and features.
std::vector<std::string> hidden_from(const Player& player, const wire::View& truth) {
  std::string known;
  for (const auto& piece : player.view().pieces()) known += fmt::format(" {} {} ", piece.label(), piece.name());
  for (const auto& feature : player.view().features()) known += fmt::format(" {} ", feature.name());
  for (const auto& feature : player.view().board().terrain()) known += fmt::format(" {} ", feature.name());
  known = " " + fold(known) + " ";
  std::vector<std::string> hidden;
  for (const auto& piece : truth.pieces()) {
    for (const auto& word : {piece.label(), piece.name()}) {
      if (!word.empty() && !read_cell(word) && known.find(" " + fold(word) + " ") == std::string::npos) {
        hidden.push_back(word);
      }
    }
  }
  return hidden;
}

// False if the order says nothing on the matter.
bool expect_the_same_refusal(const Match& match, Viewer seat, const std::string& order, const std::string& hidden) {
  // There a number is read as dice, and is refused for its size.
  if (order.starts_with("roll ")) return false;
  // Word for word, since a refusal may repeat what was typed, or a part of it.
  std::vector<std::pair<std::string, std::string_view>> stand_ins;
  std::string nobody;
  for (const auto word : split(hidden)) {
    stand_ins.emplace_back((read_whole_number(word) ? "987" : "Zzyzx") + std::to_string(stand_ins.size()), word);
    nobody += (nobody.empty() ? "" : " ") + stand_ins.back().first;
  }
  const auto for_nobody = match.order(seat, replaced(order, "{}", nobody), {});
  const auto for_hidden = match.order(seat, replaced(order, "{}", hidden), {});
  if (for_nobody || order.find("{}") == std::string::npos) return false;
  // A spelling hint depends on the letters typed. Twins with different names show that it depends on nothing secret.
  const std::string refusal = for_hidden ? "accepted" : for_hidden.error().reason;
  if (refusal.find("Did you mean") != std::string::npos) return false;
  std::string expected = for_nobody.error().reason;
  for (const auto& [stand_in, word] : stand_ins) expected = replaced(expected, stand_in, word);
  EXPECT_EQ(refusal, expected) << replaced(order, "{}", hidden);
  return true;
}

class EveryRuleSet : public testing::TestWithParam<std::string> {};

TEST_P(EveryRuleSet, NamingAnUnseenPieceIsRefusedLikeNamingOneThatDoesNotExist) {
  int compared = 0;
  for (const auto& fixture : fixtures()) {
    if (fixture.rules != GetParam()) continue;
    Random random = random_for(fixture.name, 0);
    const auto scenario = load(fixture.scenario(random));
    Game game(scenario, {.umpire = true}, seed_from(random), random);
    for (int orders = 0; orders < 60 && !game.over() && !game.in_judgement() && !HasFailure();
         ++orders, game.play_one()) {
      if (orders % 4 != 0) continue;
      const Player& player = game.players()[index(game.match().standing(Viewer::umpire).awaited.front())];
      const auto hidden = hidden_from(player, game.players().back().view());
      for (int tries = 0; tries < 8 && !hidden.empty(); ++tries) {
        const auto order = player.order_with_gap(random);
        compared += expect_the_same_refusal(game.match(), player.seat(), order, any_of(hidden, random)) ? 1 : 0;
      }
    }
  }
  fmt::print("{}: {} refusals of unseen pieces compared\n", GetParam(), compared);
  EXPECT_GE(compared, 20);
}

INSTANTIATE_TEST_SUITE_P(Play, EveryRuleSet, testing::ValuesIn(rule_set_names()),
                         [](const auto& one) { return test_name(one.param); });

TEST(Suite, TheRulesOfEveryShippedScenarioHaveJoined) {
  ASSERT_FALSE(library().shipped_names().empty());
  for (const auto& name : library().shipped_names()) {
    EXPECT_FALSE(rule_set(load(shipped(name))->billing().rules).twins().empty()) << name;
  }
}

}  // namespace
}  // namespace starshell::conformance

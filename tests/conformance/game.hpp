// One game between random players, and the scenarios on which such games are played.
#pragma once

#include <ostream>

#include "player.hpp"

namespace starshell::conformance {

struct Fixture {
  std::string rules;
  std::string name;
  std::function<std::string(Random&)> scenario;
  bool shipped = false;

  // The made-up scenarios are many, so each is played a third as often.
  int games() const { return shipped ? games_to_play() : (games_to_play() + 2) / 3; }

  friend void PrintTo(const Fixture& fixture, std::ostream* out) { *out << fixture.name; }
};

// Every shipped scenario, and a first world of each kind of twin.
std::vector<Fixture> fixtures();

// One accepted order.
struct Turn {
  std::shared_ptr<const Match> before;
  Viewer by{};
  std::string order;
  Step step;
};

class Game {
 public:
  // Each side claims its seat, in order, with `contribution_of`.
  Game(std::shared_ptr<const Scenario> scenario, GameOptions options, const Seed& dice, Random& random);

  const Scenario& scenario() const { return *scenario_; }
  const Match& match() const { return *match_; }
  const std::vector<Player>& players() const { return players_; }  // the sides, the spectators, any umpire
  Random& random() { return random_; }
  const std::string& last_order() const { return last_order_; }
  bool over() const { return match_->standing(Viewer::spectator).over; }
  bool in_judgement() const { return players_.front().view().status().phase() == "judgement"; }

  // In judgement, the umpire lets the result stand. Throws if nobody finds a legal order, or the game will not end.
  Turn play_one();

  std::shared_ptr<const Match> begun_without_umpire() const { return begun({.shuffle = options_.shuffle}); }

 private:
  std::shared_ptr<const Match> begun(GameOptions options) const;

  std::shared_ptr<const Scenario> scenario_;
  GameOptions options_;
  Seed dice_;
  Random& random_;
  std::shared_ptr<const Match> match_;
  std::vector<Player> players_;
  std::string last_order_;
  int orders_ = 0;
};

}  // namespace starshell::conformance

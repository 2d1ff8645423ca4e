// The battle itself: what each order does to the truth, and who is told.
#include "battalion/state.hpp"
#include "common/text.hpp"
#include "engine/overloaded.hpp"
#include "engine/turns.hpp"

namespace starshell::battalion {
namespace {

constexpr Audience everyone = Audience::everyone();

class Battle {
 public:
  Battle(const Setting& setting, State& state, Referee& referee)
      : setting_(setting), state_(state), referee_(referee) {}

  void obey(SideId side, const Order& order) {
    const auto piece = [&](ContactId id) -> Piece& {
      return state_.pieces[index(state_.contacts[viewer_of(side)].piece_with(id))];
    };
    std::visit(Overloaded{
                   [&](const Deploy& placing) {
                     deploy(setting_, state_, referee_, placing);
                     if (placing.finish) begin();
                   },
                   [&](const Move& moves) {
                     for (const auto& [id, to] : moves.steps) move(piece(id), to);
                   },
                   [&](const Fire& shot) {
                     shot.firer ? fire(piece(*shot.firer), piece(shot.target), shot.aim)
                                : mortar(side, piece(shot.target), shot.aim);
                   },
                   [&](const Assault& rush) { assault(piece(rush.piece), piece(rush.target)); },
                   [&](const End&) { end_turn(side); },
               },
               order);
  }

  void begin() {
    state_.progress.turn = 1;
    bring_contacts_up_to_date(state_);
    referee_.tell(everyone, News::event, "Deployed: {}.", {setting_[defender].name});
    if (rules_.barrage > 0) barrage();
    turn_over_neighbours();
    hand_turn_to(state_.progress, referee_, attacker, setting_[attacker].name);
  }

  // This counts markers and not platoons, or the game's going on would say that a platoon is left.
  void end_if_swept_away() {
    const auto has_pieces = [&](SideId side) {
      return std::ranges::any_of(state_.pieces, [&](const Piece& piece) {
        return piece.counter.side == side && !piece.gone && !piece.phantom;
      });
    };
    if (has_pieces(attacker) == has_pieces(defender)) {
      if (!has_pieces(attacker)) count_points();
      return;
    }
    const SideId winner = has_pieces(attacker) ? attacker : defender;
    referee_.finish(state_.progress, {{winner},
                                      fmt::format("Victory for {}: {} have nothing left.", setting_[winner].name,
                                                  setting_[enemy_of(winner)].name)});
  }

  void turn_over(Piece& piece, std::string_view why) {
    Counter& counter = piece.counter;
    const std::string marker = fmt::format("Marker {} in {} {}", counter.label, cell_name(*piece.at), why);
    counter.hidden = false;
    if (counter.platoon()) {
      referee_.tell(
          everyone, News::sighting, "{}: it is {}.",
          {marker, counter.kind == Kind::rifles ? "a platoon of " + setting_[defender].companies[counter.company]
                                                : "a machine gun"});
    } else {
      referee_.tell(piece.phantom ? Audience::only(attacker) : everyone, News::sighting, "{}: nobody is there.",
                    {marker});
      take_off(piece);
    }
    bring_contacts_up_to_date(state_);
  }

  void turn_over_neighbours() {
    for (auto& piece : state_.pieces) {
      const auto next_to_it = [&](const Piece& other) {
        return other.counter.side == attacker && other.at && hexes::range(*other.at, *piece.at) == 1;
      };
      if (piece.at && piece.counter.hidden && std::ranges::any_of(state_.pieces, next_to_it))
        turn_over(piece, "is turned over at close quarters");
    }
  }

 private:
  // Who may know a side's track, and whatever depends on what its markers hide.
  Audience privy_to(SideId side) const { return side == defender && rules_.hidden ? Audience::only(side) : everyone; }
  PieceId id(const Piece& piece) const { return state_.id_of(piece); }

  void barrage() {
    referee_.tell(everyone, News::combat, "The opening barrage falls along the whole position.");
    const Audience audience = privy_to(defender);
    for (auto& piece : state_.pieces) {
      if (piece.counter.side != defender) continue;
      const bool hit = referee_.dice().test_under({{"barrage", audience}, {{"barrage", rules_.barrage}}, 0, 6});
      referee_.tell_with_rolls(audience, News::combat, "Shells {} {} in {}.",
                               {hit ? "hit" : "miss", id(piece), cell_name(*piece.at)});
      if (hit) suffer(piece, rules_.hit_losses);
    }
  }

  void move(Piece& piece, Point to) {
    piece.counter.spent = true;
    const bool seen = piece.counter.hidden && std::ranges::any_of(state_.pieces, [&](const Piece& other) {
                        return other.counter.side == attacker && other.at &&
                               (state_.map.sees(*other.at, *piece.at) || state_.map.sees(*other.at, to));
                      });
    walk(piece, to, "moves");
    if (seen) turn_over(piece, "is seen to move");
    turn_over_neighbours();
  }

  void walk(Piece& piece, Point to, std::string_view verb) {
    const auto step = [&](Point hex) {
      piece.at = hex;
      bring_contacts_up_to_date(state_);
      return true;
    };
    if (piece.at) {
      referee_.walk({id(piece), piece.counter.side, *piece.at, {{to}}, verb, verb, cell_name}, step);
    } else {
      step(to);
      referee_.tell(everyone, News::move, "{} enters at {}.", {id(piece), cell_name(to)});
    }
  }

  void fire(Piece& firer, Piece& target, const Aim& aim) {
    if (firer.counter.hidden) turn_over(firer, "opens fire");
    firer.counter.spent = true;
    const int range = hexes::range(*firer.at, *target.at);
    const bool hit = referee_.dice().test(aim.test("fire", everyone));
    referee_.tell_with_rolls(everyone, News::combat, "{} fires on {} in {} at range {}, and {}.",
                             {id(firer), id(target), cell_name(*target.at), range, hit ? "hits" : "misses"});
    if (hit) strike(target, rules_.losses_at(range));

    if (firer.counter.side != attacker || firer.counter.kind != Kind::rifles) return;
    if (++state_[attacker].shots < rules_.ammunition_track) return;
    state_[attacker].shots = 0;
    lose(firer, "is out of ammunition, and is withdrawn");
  }

  // The defender's die is his own: its penalty would say which markers had been able to observe.
  void mortar(SideId side, Piece& target, const Aim& aim) {
    state_[side].mortar_this_turn = target.at;
    const bool hit = referee_.dice().test(aim.test("mortar", privy_to(side)));
    referee_.tell_with_rolls(everyone, News::combat, "Mortar bombs fall {} {} in {}{}.",
                             {hit ? "on" : "wide of", id(target), cell_name(*target.at), hit ? ": a hit" : ""});
    if (hit) strike(target, rules_.hit_losses);
  }

  void assault(Piece& piece, Piece& target) {
    piece.counter.spent = true;
    const Point hex = *target.at;
    const bool carried = referee_.dice().test(assault_test(rules_));
    referee_.tell_with_rolls(
        everyone, News::combat, "{} assaults {} in {}, and {}.",
        {id(piece), id(target), cell_name(hex), carried ? "carries the position" : "is thrown back"});
    if (carried) {
      lose(target, "is overrun");
      walk(piece, hex, "advances");
      turn_over_neighbours();
    } else {
      strike(piece, rules_.losses_at(1));
    }
  }

  // A hit that everyone saw. A false marker is marked like any other.
  void strike(Piece& piece, int losses) {
    piece.counter.hit = true;
    suffer(piece, losses);
  }

  void suffer(Piece& piece, int losses) {
    const SideId side = piece.counter.side;
    if (!piece.counter.platoon()) return;
    piece.counter.spent = true;
    int& track = *state_[side].track;
    track += losses;
    referee_.tell(privy_to(side), News::combat, "{} is pinned down. {}: losses {} of {}.",
                  {id(piece), setting_[side].name, track, rules_.loss_track});
    if (track < rules_.loss_track) return;
    track %= rules_.loss_track;
    lose(piece, "breaks, and is removed");
  }

  void lose(Piece& piece, std::string_view how) {
    Counter& counter = piece.counter;
    ++state_[counter.side].lost;
    if (!counter.hidden) {
      referee_.tell(everyone, News::combat, "{} {}.", {id(piece), how});
      take_off(piece);
      return;
    }
    referee_.tell(privy_to(defender), News::combat, "{} breaks, unknown to the enemy. Its marker stays, now false.",
                  {id(piece)});
    ++state_[defender].lost_unseen;
    counter.kind = Kind::nothing;
    counter.company = 0;
  }

  static void take_off(Piece& piece) {
    piece.at.reset();
    piece.gone = true;
  }

  void end_turn(SideId side) {
    for (auto& piece : state_.pieces) {
      if (piece.counter.side == side) piece.counter.spent = piece.counter.hit = false;
    }
    state_[side].mortar_last_turn = std::exchange(state_[side].mortar_this_turn, std::nullopt);
    const auto next = next_to_play(state_.progress, side);
    next ? hand_turn_to(state_.progress, referee_, *next, setting_[*next].name) : count_points();
  }

  void count_points() {
    const Situation truth = situation_of(setting_, state_, Viewer::umpire);
    const auto score = [&](SideId side, int own, std::string_view where, std::string_view fate) {
      return Score{side,
                   setting_[side].name,
                   points_of(setting_, truth, side),
                   {fmt::format("{} {}", count_of(own, "platoon"), where),
                    fmt::format("{} of the enemy's {}", truth[enemy_of(side)].lost, fate)}};
    };
    finish_on_points(state_.progress, referee_,
                     {score(attacker, truth.in_far_row, "in the far row", "removed"),
                      score(defender, setting_[defender].platoons + truth[defender].added - truth[defender].lost,
                            "left", "lost or withdrawn")});
  }

  const Setting& setting_;
  const Conditions& rules_ = setting_.rules;
  State& state_;
  Referee& referee_;
};

}  // namespace

void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& options) {
  state.progress.turns = setup.setting.rules.turns;
  muster(setup, state, referee, options.shuffle);
  bring_contacts_up_to_date(state);
  referee.tell(everyone, News::event, "{}{} attack from row {}, and have {} to reach row 1.",
               {setup.setting.map ? "" : "The map has been diced. ", setup.setting[attacker].name,
                setup.setting.board.rows, count_of(state.progress.turns, "turn")});
  state.progress.awaited = {defender};
  const auto posted = [](const Piece& piece) { return piece.counter.side == attacker || piece.at; };
  if (std::ranges::all_of(state.pieces, posted)) Battle(setup.setting, state, referee).begin();
}

void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order) {
  Battle(setup.setting, state, referee).obey(side, order);
}

void turn_over(const Setting& setting, State& state, Referee& referee, Piece& piece) {
  Battle(setting, state, referee).turn_over(piece, "is turned over");
}

// With two sides the engine ends the game when one resigns, and so never calls this.
void withdraw(const Setup& /*setup*/, State& /*state*/, Referee& /*referee*/, SideId /*side*/) {
  throw BrokenInvariant("a side withdrew from a game of two");
}

void settle(const Setup& setup, State& state, Referee& referee) {
  // The defender cannot know to keep out of a phantom's hex.
  for (auto& piece : state.pieces) {
    if (!piece.phantom || !piece.at || std::ranges::count(state.pieces, piece.at, &Piece::at) == 1) continue;
    piece.at.reset();
    piece.gone = true;
  }
  if (!state.progress.result && !state.progress.deploying()) {
    bring_contacts_up_to_date(state);
    Battle battle(setup.setting, state, referee);
    battle.turn_over_neighbours();
    battle.end_if_swept_away();
  }
  bring_contacts_up_to_date(state);
}

}  // namespace starshell::battalion

// Orders carried out, and the course of the turns.
#include "common/text.hpp"
#include "engine/turns.hpp"
#include "mass/battle.hpp"
#include "mass/deployment.hpp"

namespace starshell::mass {
namespace {

// In strides to either side: an automatic deployment is not the same twice.
constexpr int most_offset = 12;

std::string conditions_in_words(const Conditions& rules, Weather weather) {
  const auto [sight, band] = rules.in(weather);
  return fmt::format("{}. Sight is {}, and an order is one harder for each {} beyond the first", in_words(weather),
                     sight == unlimited ? "unlimited" : to_text(sight), to_text(band));
}

void change_weather(Battle& battle) {
  State& state = battle.state;
  if (state.changes == battle.setting.changes.size()) return;
  const Change& change = battle.setting.changes[state.changes];
  if (state.progress.turn < change.turn) return;
  if (change.roll && !battle.referee.dice().test({{"weather", Audience::everyone()}, *change.roll, {}}))
    return battle.referee.tell_with_rolls(Audience::everyone(), News::event, "No change: {}.",
                                          {in_words(state.sky.weather)});
  ++state.changes;
  state.sky.weather = change.weather;
  battle.referee.tell_with_rolls(Audience::everyone(), News::event, "The conditions change: {}.",
                                 {conditions_in_words(battle.rules, change.weather)});
}

void begin_turn(Battle& battle, SideId side) {
  State& state = battle.state;
  state.phase = Phase::command;
  state.orders_over = false;
  hand_turn_to(state.progress, battle.referee, side, battle.setting[side].name);
  if (side == side_at(0)) change_weather(battle);
  if (std::erase_if(state.sky.lights, [&](const Light& light) { return light.caster == side; }) > 0)
    battle.referee.tell(Audience::everyone(), News::event, "The wizard's light goes out.");
  state.contacts[viewer_of(side)].drop_marks_before(state.progress.turn - 2);
}

void begin_battle(Battle& battle) {
  battle.state.progress.turn = 1;
  begin_turn(battle, side_at(0));
}

void count_points(Battle& battle) {
  std::vector<Score> scores;
  for (const SideId side : {side_at(0), side_at(1)}) {
    const Army& enemy = battle.state[enemy_of(side)];
    scores.push_back({side,
                      battle.setting[side].name,
                      enemy.points_lost,
                      {fmt::format("the enemy's losses, {} among them", count_of(enemy.units_lost, "whole unit"))}});
  }
  finish_on_points(battle.state.progress, battle.referee, std::move(scores));
}

// Ends the game if an army must withdraw.
void see_who_stands(Battle& battle) {
  State& state = battle.state;
  const bool first = state.armies[0].broken();
  const bool second = state.armies[1].broken();
  if (first && second) return count_points(battle);
  if (!first && !second) return;
  const SideId loser = side_at(first ? 0 : 1);
  battle.referee.finish(state.progress, {{enemy_of(loser)},
                                         fmt::format("Victory for {}: the army of {} withdraws, having lost {}.",
                                                     battle.setting[enemy_of(loser)].name, battle.setting[loser].name,
                                                     state[loser].general_lost ? "its general" : "half its units")});
}

class Obedience {
 public:
  Obedience(Battle& battle, std::span<const Recruit> roll, SideId side, const Order& order)
      : battle_(battle), state_(battle.state), referee_(battle.referee), roll_(roll), side_(side), order_(order) {}

  void operator()(const Deploy& order) {
    for (const auto& body : order.placings) put(truly(body));
    if (!order.placings.empty()) {
      referee_.tell(own(), News::event, "Deployed at {}: {}.",
                    {to_text(middle_of(order.placings)), battle_.names(truly(order.placings))});
    }
    if (order.the_rest) deploy_the_rest();
    if (!order.finish) return;
    referee_.tell(Audience::everyone(), News::event, "Deployed: {}.", {battle_.setting[side_].name});
    std::erase(state_.progress.awaited, side_);
    if (state_.progress.awaited.empty()) begin_battle(battle_);
  }

  void operator()(const March& order) {
    const auto units = truly(order.from);
    const auto to = truly(order.to);
    if (order.command && !obeys(*order.command, units)) return;
    if (order.evades) battle_[units.front().key].papers.duty.finished = true;
    if (!order.target)
      return battle_.move(to, order.evades ? Battle::Gait::evade : Battle::Gait::march,
                          order.evades ? "evade" : "move");

    const PieceId target = piece_at(key_of(*order.target));
    referee_.tell(own(), News::event, "{} charge {}.", {battle_.names(units), target});
    for (const auto& unit : to) battle_.move({&unit, 1}, Battle::Gait::charge, "move");
    const Battlefield truth = battle_.field();
    for (const auto& unit : units) {
      Piece& piece = battle_[unit.key];
      piece.look.charging = !truth.foes_of(truth[unit.key]).empty();
      // One whose way was barred may charge what barred it.
      piece.papers.duty.finished = piece.papers.duty.pace_left == Length{} || !has_key(to, unit.key);
      piece.papers.duty.orders = battle_.rules.most_orders;
    }
    for (const auto& unit : truth.bodies) {
      if (!has_key(to, unit.key) || !battle_[unit.key].look.charging) continue;
      referee_.tell(both_sides().without(own()), News::combat, "{} charge {}.",
                    {piece_at(unit.key), piece_at(truth.foes_of(unit).front()->key)});
    }
  }

  void operator()(const Ride& order) {
    come_to(Phase::characters);
    const std::size_t key = key_of(order.to.key);
    battle_[key].papers.duty.finished = true;
    battle_.ride(key, order.to.at());
    const Battlefield truth = battle_.field();
    if (const Body* escort = truth.escort_of(truth[key]))
      referee_.tell(own(), News::event, "He is with {}, and shares their fate.", {piece_at(escort->key)});
  }

  void operator()(const Shoot& order) {
    if (order.volleys.empty()) return referee_.tell(own(), News::event, "No unit has a shot.");
    // Named before any is destroyed.
    auto volleys = order.volleys;
    for (auto& [by, attack] : volleys) {
      by = key_of(by);
      attack.target = key_of(attack.target);
    }
    // The enemy learns nothing from the order in which they shoot.
    std::ranges::sort(volleys, {}, [&](const Shoot::Volley& volley) { return battle_[volley.by].at; });
    come_to(Phase::shooting);
    for (const auto& [by, attack] : volleys) {
      battle_[by].papers.duty.shot = true;
      pelt(battle_, by, attack, false);
    }
  }

  void operator()(const Cast& order) {
    come_to(Phase::shooting);
    const std::size_t wizard = key_of(order.wizard);
    battle_[wizard].papers.duty.shot = true;
    const bool cast = cast_spell(referee_.dice(), battle_.rules, own());
    referee_.tell_with_rolls(own(), News::event, cast ? "{} casts his spell." : "{} fails to cast his spell.",
                             {piece_at(wizard)});
    if (!cast) return;
    if (const auto* at = std::get_if<Point>(&order.spell)) {
      state_.sky.lights.push_back({*at, side_});
      return referee_.tell(Audience::everyone(), News::event, "A wizard's light flares at {}.", {to_text(*at)});
    }
    Attack bolt = std::get<Attack>(order.spell);
    bolt.target = key_of(bolt.target);
    pelt(battle_, wizard, bolt, true);
  }

  void operator()(const Fight& order) {
    const std::size_t unit = key_of(order.unit);
    come_to(Phase::combat);
    fight(battle_, unit);
  }

  void operator()(const SetStance& order) {
    std::vector<Body> units;
    for (const auto key : order.units) {
      Piece& piece = battle_[key_of(key)];
      piece.papers.stance = order.stance;
      units.push_back({key_of(key), piece.look, Rectangle()});
    }
    referee_.tell(own(), News::event, "{} will {} on winning a round.", {battle_.names(units), in_words(order.stance)});
  }

  void operator()(const End& /*order*/) {
    come_to(Phase::combat);
    const auto stands = [&] { return std::ranges::none_of(state_.armies, &Army::broken); };
    for (const auto& unit : battle_.field().bodies) {
      const Piece& piece = battle_[unit.key];
      if (stands() && unit.look.side == side_ && !piece.gone && piece.look.fighting && !piece.papers.duty.fought)
        fight(battle_, unit.key);
    }
    if (!stands()) return;
    for (auto& piece : state_.pieces) piece.papers.duty = {};
    if (const auto next = next_to_play(state_.progress, side_)) return begin_turn(battle_, *next);
    count_points(battle_);
  }

 private:
  Audience own() const { return Audience::only(side_); }

  std::size_t key_of(std::size_t known) const {
    return index(state_.contacts[viewer_of(side_)].piece_with(order_.ids[known]));
  }

  Body truly(Body body) const {
    body.key = key_of(body.key);
    return body;
  }

  std::vector<Body> truly(std::vector<Body> bodies) const {
    for (auto& body : bodies) body.key = key_of(body.key);
    return bodies;
  }

  void put(const Body& body) {
    battle_[body.key].look = body.look;
    battle_[body.key].at = body.at();
  }

  void deploy_the_rest() {
    std::vector<Enlisted> army;
    for (std::size_t key = 0; key < state_.pieces.size(); ++key) {
      const Piece& piece = state_.pieces[key];
      if (piece.look.side != side_) continue;
      army.push_back({{key, piece.look, piece.look.shape(piece.at.value_or(Point{}))},
                      piece.papers.brigade,
                      piece.at.has_value()});
    }
    const int offset = static_cast<int>(referee_.pick(own(), 2 * most_offset + 1)) - most_offset;
    auto places = draw_up(battle_.setting, army, stride * offset, referee_.pick(own(), 2) == 1);
    if (places.empty()) {
      // This much was tried when the scenario was read.
      for (std::size_t i = 0; i < army.size(); ++i) {
        army[i].placed = false;
        army[i].body.look = roll_[i].look;
      }
      places = draw_up(battle_.setting, army, {}, false);
    }
    ensure(!places.empty(), "an army has no room to deploy");
    for (const auto& body : places) put(body);
    referee_.tell(own(), News::event, "Your army is drawn up.");
  }

  // Closes the phases before this one.
  void come_to(Phase phase) {
    if (state_.phase == Phase::command) {
      for (auto& piece : state_.pieces) {
        if (piece.look.side == side_) piece.look.confused = false;
        piece.papers.duty.pace_left = {};
      }
    }
    if (state_.phase < Phase::combat && phase == Phase::combat) {
      drive_back(battle_);
      battle_.scatter_characters();
      battle_.look_around();
    }
    state_.phase = phase;
  }

  bool obeys(const Command& command, std::span<const Body> units) {
    const std::size_t commander = key_of(command.commander);
    for (const auto& unit : units) {
      Duty& duty = battle_[unit.key].papers.duty;
      ++duty.orders;
      duty.pace_left = {};
    }
    const Answer answer = give_order(referee_.dice(), command, own());
    const bool general = command.rank == Rank::general;
    const std::string_view outcome = answer == Answer::obeyed  ? "they obey"
                                     : answer != Answer::fails ? "a blunder! He gives no more orders this turn"
                                     : general                 ? "it fails, and there are no more orders this turn"
                                                               : "it fails, and he gives no more this turn";
    referee_.tell_with_rolls(own(), News::event, "{} orders {}, needing {}: {}.",
                             {piece_at(commander), battle_.names(units), command.reckoning(), outcome});
    if (answer == Answer::obeyed) return true;
    battle_[commander].papers.duty.silenced = true;
    state_.orders_over = general;
    if (answer != Answer::fails) blunder(answer, units);
    return false;
  }

  void blunder(Answer answer, std::span<const Body> units) {
    for (const auto& unit : units) battle_[unit.key].papers.duty.finished = true;
    const Battlefield known = battle_.field_known_to(side_);
    const Length pace = pace_of(known, units);
    const bool back = answer == Answer::falls_back;
    const Arrival arrival = answer == Answer::halts
                                ? Arrival{{}, Bar::pace}
                                : go_straight(known, units, units.front().shape.facing(back ? Face::rear : Face::front),
                                              {back ? pace.mm / 2 : pace.mm});
    if (arrival.bar != Bar::none)
      return referee_.tell(own(), News::event, "{} halt for this turn.", {battle_.names(units)});
    battle_.move(arrival.units, Battle::Gait::evade, back ? "fall back" : "rush forward");
  }

  Battle& battle_;
  State& state_;
  Referee& referee_;
  std::span<const Recruit> roll_;  // the army as the scenario gives it
  SideId side_;
  const Order& order_;
};

}  // namespace

void enrol(const Conditions& rules, State& state, const Recruit& recruit, int number, bool phantom) {
  const Look& look = recruit.look;
  const bool guns = look.unit() && rules.troops[look.troops].arm == Arm::guns;
  state.pieces.push_back(
      {.look = look,
       .papers = {number, recruit.name, recruit.brigade, guns ? Stance::stand : Stance::pursue, {}, phantom},
       .at = recruit.at,
       .last_look = look});
  if (look.unit() && !phantom) ++state[look.side].units;
  state.contacts.resize(state.pieces.size());
  for (auto& contacts : state.contacts.viewers) {
    if ((phantom ? Audience::umpire_alone() : Audience::only(look.side)).includes(contacts.viewer))
      contacts.see(piece_at(state.pieces.size() - 1), Grade::open, recruit.at.value_or(Point{}));
  }
}

void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& /*options*/) {
  const Setting& setting = setup.setting;
  state.progress.turns = setting.turns;
  state.sky.weather = setting.rules.weather;
  state.armies.resize(setup.armies.size());
  referee.tell(Audience::everyone(), News::event, "Conditions: {}.",
               {conditions_in_words(setting.rules, state.sky.weather)});
  for (const SideId side : state.progress.playing) {
    const auto& army = setup.armies[index(side)];
    int number = static_cast<int>(index(side)) * numbers_to_a_side;
    std::vector<std::string> brigades;
    std::string_view last;
    for (const auto& recruit : army) {
      enrol(setting.rules, state, recruit, ++number, false);
      if (recruit.brigade.empty()) continue;
      if (recruit.brigade != last) brigades.push_back(recruit.brigade);
      brigades.back() += fmt::format("{}{}", recruit.brigade != last ? " " : ",", number);
      last = recruit.brigade;
    }
    if (!brigades.empty()) referee.tell(Audience::only(side), News::event, "Brigades: {}.", {listing(brigades, "and")});
    if (std::ranges::any_of(army, [](const Recruit& recruit) { return !recruit.at; }))
      state.progress.awaited.push_back(side);
  }
  Battle battle(setting, state, referee);
  if (state.progress.awaited.empty()) begin_battle(battle);
}

void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order) {
  Battle battle(setup.setting, state, referee);
  std::visit(Obedience(battle, setup.armies[index(side)], side, order), order.what);
}

// With two sides, the engine ends the game when one resigns.
void withdraw(const Setup& /*setup*/, State& /*state*/, Referee& /*referee*/, SideId /*side*/) {}

void settle(const Setup& setup, State& state, Referee& referee) {
  Battle battle(setup.setting, state, referee);
  if (!state.progress.result && !state.progress.deploying()) {
    battle.scatter_characters();
    battle.look_around();
    see_who_stands(battle);
  }
  if (!state.progress.result) return;
  for (auto& contacts : state.contacts.viewers) {
    contacts.marks.clear();
    for (std::size_t key = 0; key < state.pieces.size(); ++key) {
      const Piece& piece = state.pieces[key];
      if (!piece.gone) contacts.see(piece_at(key), Grade::open, piece.at.value_or(Point{}));
    }
  }
}

}  // namespace starshell::mass

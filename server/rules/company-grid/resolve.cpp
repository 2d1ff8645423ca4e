// Carries out a legal order.
#include "common/text.hpp"
#include "company/battle.hpp"

namespace starshell::company {
namespace {

class Resolution {
 public:
  Resolution(Battle& battle, SideId side)
      : battle_(battle), state_(battle.state), referee_(battle.referee), side_(side), owner_(Audience::only(side)) {}

  void operator()(const Deploy& order) {
    const Troops troops = true_ids(order.bases);
    battle_.put(troops, order.at);
    referee_.tell(owner_, News::event, "Placed in {}: {}.", {cell_name(order.at), in_words(battle_.profiles(troops))});
  }

  void operator()(const DeployRest& order) {
    deploy_rest(battle_, side_);
    referee_.tell(owner_, News::event, "Your bases are in {}.{}",
                  {in_words(battle_.squares_of(side_)), order.finish ? "" : " Adjust them if you wish, then \"end\"."});
    if (order.finish) close_turn(battle_, side_);
  }

  void operator()(const React& order) {
    const Troops troops = true_ids(order.bases);
    for (const auto base : troops) state_[base].reacting = order.reacting;
    referee_.tell(owner_, News::event, "Standing orders for {}: {}.",
                  {in_words(battle_.profiles(troops)), in_words(order.reacting)});
  }

  void operator()(const Artillery& order) {
    --state_.barrages[index(side_)];
    state_.artillery_phase = false;
    call_barrage(battle_, side_, order.round, order.at);
  }

  void operator()(const Motivate& order) {
    end_motivation();
    state_.artillery_phase = false;
    const Troops square = battle_.in(order.at);
    const Platoon& platoon = platoon_of(battle_.setup, square.front());
    const int points = motivate(referee_.dice(), battle_.tables, side_, order.square);
    if (points == 0) {
      for (const auto base : battle_.all([&](PieceId id) { return &platoon_of(battle_.setup, id) == &platoon; })) {
        state_[base].spent = true;
      }
      referee_.tell_with_rolls(owner_, News::event, "{} will not stir, and that ends the turn of {}.",
                               {cell_name(order.at), platoon.name});
      return;
    }
    for (const auto id : square) {
      Base& base = state_[id];
      base.acting = !base.spent && !base.pinned;
      base.spent = true;
    }
    state_.motivation = {order.at, points};
    referee_.tell_with_rolls(
        owner_, News::event, "{} has {} for {}.",
        {cell_name(order.at), count_of(points, "action point"), in_words(battle_.profiles(acting()))});
  }

  void operator()(const Move& order) {
    const Troops movers = among_acting(order.bases);
    for (const auto base : acting()) state_[base].acting = std::ranges::count(movers, base) > 0;
    state_.motivation->moved = true;
    if (battle_.march(movers, order.path, "move", "", [&](Point square) { return enter(movers, square); })) return;
    if (acting().empty()) return;
    referee_.tell(owner_, News::event, "The move halts in {}, with {} left.",
                  {cell_name(state_.motivation->at), count_of(state_.motivation->points, "point")});
  }

  void operator()(const Shoot& order) {
    state_.motivation->points -= battle_.tables.shoot_cost;
    open_fire(battle_, among_acting(order.bases), order.at);
  }

  void operator()(const Assault& order) {
    Motivation& motivation = *state_.motivation;
    motivation.points -= battle_.tables.assault_cost;
    motivation.moved = true;
    const bool won = fight(order.at);
    const Troops losers = won ? battle_.in(order.at) : acting();
    if (!losers.empty() && !battle_.fall_back(losers)) {
      referee_.tell(
          both_sides, News::combat, "There is no way back from {}: {} lost.",
          {cell_name(won ? order.at : motivation.at), count_of(static_cast<int>(losers.size()), "more base")});
      battle_.remove(losers);
    }
    if (!won) return end_motivation();
    battle_.shift(acting(), order.at, "move", " in");
    motivation.at = order.at;
  }

  void operator()(const Mortar& order) {
    const PieceId tube = state_.contacts[viewer_of(side_)].piece_with(order.tube);
    state_[tube].acting = false;
    fire_mortar(battle_, tube, order.round, order.at);
  }

  void operator()(const Flare& order) {
    state_.motivation->points -= battle_.tables.flare_cost;
    fire_flare(battle_, side_, order.at);
  }

  void operator()(const End& /*order*/) {
    end_motivation();
    close_turn(battle_, side_);
  }

  // A mortar that has not moved keeps its own points, whatever the rest of its square has spent.
  void end_motivation_if_spent() {
    if (!state_.motivation) return;
    const auto left = battle_.profiles(acting());
    const bool tube_waits = !state_.motivation->moved && std::ranges::any_of(left, is_mortar, &Profile::kind);
    if (left.empty() || (state_.motivation->points == 0 && !tube_waits)) end_motivation();
  }

 private:
  Troops true_ids(std::span<const ContactId> ids) const {
    Troops troops(ids.size());
    std::ranges::transform(ids, troops.begin(),
                           [&](ContactId id) { return state_.contacts[viewer_of(side_)].piece_with(id); });
    return troops;
  }

  // In the order of their square.
  Troops acting() const {
    Troops troops = battle_.in(state_.motivation->at);
    std::erase_if(troops, [&](PieceId base) { return !state_[base].acting; });
    return troops;
  }

  Troops among_acting(std::span<const ContactId> ids) const {
    const Troops named = true_ids(ids);
    Troops troops = acting();
    std::erase_if(troops, [&](PieceId base) { return std::ranges::count(named, base) == 0; });
    return troops;
  }

  void end_motivation() {
    for (auto& base : state_.bases) base.acting = false;
    state_.motivation.reset();
  }

  // Movers go on unless they meet the enemy, sight more of him or are fired on.
  bool enter(const Troops& movers, Point square) {
    if (battle_.holder(square) == enemy_of(side_)) {
      referee_.tell(owner_, News::sighting, "{} proves to be held, and the move stops short of it.",
                    {cell_name(square)});
      add_once(state_.revealed, square);
      battle_.look();
      return false;
    }
    Motivation& motivation = *state_.motivation;
    motivation.points -= battle_.setting.cost_of_step(motivation.at, square);
    motivation.at = square;
    const Contacts& contacts = state_.contacts[viewer_of(side_)];
    const auto sighted_before = contacts.letters;
    battle_.put(movers, square);
    battle_.look();
    return !draw_opportunity_fire(battle_, side_, square) && contacts.letters == sighted_before;
  }

  // The melee and its dead. True if the attackers have won.
  bool fight(Point at) {
    const Point from = state_.motivation->at;
    for (const Point square : {from, at}) mark_as_firing(battle_, square);
    const Troops attackers = acting();
    const Melee melee =
        assault(referee_.dice(), battle_.tables, static_cast<int>(attackers.size()), battle_.target(at));
    const Troops fallen(attackers.end() - melee.attackers_killed, attackers.end());
    const Troops slain = battle_.casualties(at, melee.defenders_killed);
    const auto named = [&](const Troops& dead) { return dead.empty() ? "nobody" : in_words(battle_.profiles(dead)); };
    referee_.tell_with_rolls(
        both_sides, News::combat, "{} assaults {} and {}. The attackers lose {}; the defenders, {}.",
        {cell_name(from), cell_name(at), melee.won ? "carries it" : "is thrown back", named(fallen), named(slain)});
    battle_.kill(fallen);
    battle_.kill(slain);
    battle_.look();
    return melee.won;
  }

  Battle& battle_;
  State& state_;
  Referee& referee_;
  SideId side_;
  Audience owner_;
};

}  // namespace

void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order) {
  Battle battle(setup, state, referee);
  Resolution resolution(battle, side);
  std::visit(resolution, order);
  resolution.end_motivation_if_spent();
}

}  // namespace starshell::company

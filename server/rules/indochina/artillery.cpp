// Indirect fire, smoke and flares.
#include "indochina/battle.hpp"

namespace starshell::indochina {

// The enemy learns nothing of a call but where the fire comes down.
void Battle::call(SideId side, const Call& order) {
  Piece& observer = piece(side, order.observer);
  Stand& stand = observer.stand;
  const Audience own = Audience::only(side);
  stand.called = true;
  if (!order.registered && !dice().test({{"call", own}, rules.call, {}})) {
    referee_.tell_with_rolls(own, News::event, "{} cannot get through to the guns.", {id(observer)});
    spend_order(true);
    return;
  }
  Point at = order.at;
  std::string_view fall = order.registered ? "on its registered target" : "on target";
  if (!order.registered && !dice().test({{"deviation", own}, rules.deviation + 1, {}})) {
    constexpr std::array<std::string_view, 4> ways{"short", "to the left", "long", "to the right"};
    const auto way = dice().table({{"deviation", own, 4}, {{1, "short"}, {2, "left"}, {3, "long"}, {4, "right"}}, {}});
    // Short is towards the guns or, for smoke alone, the way that the wind blows.
    const int falls_short = order.explosive ? setting[side].edge : scene.wind;
    at = table.nearest_on(at + step_towards(falls_short + static_cast<int>(way), rules.base));
    fall = ways.at(way);
  }
  stand.missions -= order.explosive && order.smoke ? 2 : 1;
  referee_.tell_with_rolls(own, News::event, "The fire that {} called falls {}.", {id(observer), fall});
  if (order.explosive) bombard(side, stand.battery, at);
  if (order.smoke) lay_smoke(side, stand.battery, at);
  spend_order(true);
}

// It falls on friend and foe. A hidden stand suffers unseen, and stays hidden.
void Battle::bombard(SideId side, std::size_t battery, Point at) {
  const Box area = sheaf(side, battery, at, false);
  referee_.tell(Audience::everyone(), News::combat, "A {} barrage falls at {}.",
                {rules.batteries[battery].name, to_text(at)});
  for (auto* one : pieces_where([&](const Piece& other) { return other.on_surface() && under(area, *other.at); })) {
    const Shot shot = blast(*this, rules.batteries[battery].dice, one->posted(), cover_of(one->posted(), true));
    const Damage damage = roll_shot(dice(), rules, shot, "barrage", witnesses(*one));
    referee_.tell_with_rolls(witnesses(*one), News::combat, "{} is under it: {}.", {id(*one), shot.in_words()});
    suffer(*one, damage, at);
  }
}

void Battle::lay_smoke(SideId side, std::size_t battery, Point at) {
  state_.scene.clouds.push_back({sheaf(side, battery, at, true), side});
  referee_.tell(Audience::everyone(), News::event, "Smoke comes down at {}.", {to_text(at)});
}

void Battle::lift_smoke() {
  std::vector<Cloud> staying;
  for (const auto& cloud : scene.clouds) {
    const bool lifts = cloud.side && dice().test({{"smoke", Audience::everyone()}, rules.smoke_lifts, {}});
    if (cloud.side)
      referee_.tell_with_rolls(Audience::everyone(), News::event, "The smoke at {} {}.",
                               {to_text(cloud.box.middle()), lifts ? "lifts" : "stays"});
    if (!lifts) staying.push_back(cloud);
  }
  state_.scene.clouds = std::move(staying);
}

void Battle::drop_planned_fire(SideId side) {
  const auto due = [&](const PlannedFire& planned) {
    return planned.side == side && planned.turn <= state_.progress.turn;
  };
  for (const auto& planned : scene.planned) {
    if (!due(planned)) continue;
    referee_.tell(Audience::only(side), News::event, "Your planned fire is due.");
    bombard(side, planned.battery, planned.at);
    if (planned.smoke) lay_smoke(side, planned.battery, planned.at);
  }
  std::erase_if(state_.scene.planned, due);
}

void Battle::send_up(SideId side, const Flare& order) {
  Stand& leader = piece(side, order.leader).stand;
  --leader.flares;
  leader.called = true;
  state_.scene.flares.push_back(order.at);
  referee_.tell(Audience::everyone(), News::event, "A flare lights the ground round {}.", {to_text(order.at)});
  spend_order(true);
}

}  // namespace starshell::indochina

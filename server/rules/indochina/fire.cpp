// Direct and reactive fire, what it does to stands and vehicles, and rallying from it.
#include "indochina/battle.hpp"

namespace starshell::indochina {

Damage Battle::shoot(Piece& firer, Piece& target, const Shot& shot, std::string_view verb) {
  reveal({&firer});
  firer.stand.fired_main = firer.stand.fired_main || shot.main;
  target.stand.fired_at = true;
  const Damage damage = roll_shot(dice(), rules, shot, "fire", Audience::everyone());
  referee_.tell_with_rolls(Audience::everyone(), News::combat, "{} {} {}: {}.",
                           {id(firer), verb, id(target), shot.in_words()});
  return damage;
}

void Battle::fire(SideId side, const Fire& order) {
  Piece& target = piece(side, order.target);
  if (dispel(target)) return;
  if (order.reacting_at) {
    Action& action = *state_.question;
    const auto which =
        static_cast<std::size_t>(std::ranges::find(action.trails, id(target), &Trail::piece) - action.trails.begin());
    for (const auto& [firer, shot] : order.volleys) {
      if (!target.gone && !(action.trails[which].caught && target.stand.morale == Morale::suppressed)) {
        react(action, which, piece(side, firer), shot, *order.reacting_at);
      }
    }
    const auto settled = [&](const Trail& trail) {
      return trail.caught || trail.seen.empty() || state_[trail.piece].gone;
    };
    if (std::ranges::all_of(action.trails, settled)) close_question();
    return;
  }
  bool kept = false;
  for (const auto& [contact, shot] : order.volleys) {
    if (target.gone) break;
    Piece& firer = piece(side, contact);
    const Damage damage = shoot(firer, target, shot, "fires at");
    kept =
        (shot.at_bunker ? strike_bunker(target, damage.effect, *firer.at) : suffer(target, damage, *firer.at)) || kept;
  }
  spend_order(kept);
}

void Battle::react_by_standing_orders(Action& action, std::size_t which, Point at) {
  Trail& trail = action.trails[which];
  Piece& mover = state_[trail.piece];
  auto watchers = pieces_where([&](const Piece& other) {
    const Stand& stand = other.stand;
    if (stand.side == mover.stand.side || stand.underground || stand.no_fire || (stand.reacted_to >> which & 1U) != 0)
      return false;
    switch (stand.watch.when) {
      case Watch::When::hold: return false;
      case Watch::When::within:
        if (!rules.within_bases(*other.at, at, stand.watch.which)) return false;
        break;
      case Watch::When::feature:
        if (!table.features[static_cast<std::size_t>(stand.watch.which)].holds(at)) return false;
        break;
      case Watch::When::at_will: break;
    }
    return static_cast<bool>(aim(*this, other.posted(), {mover.stand, at}, Manner::reactive));
  });
  std::ranges::stable_sort(watchers, {}, [&](const Piece* other) { return distance_squared(*other->at, at); });
  for (auto* firer : watchers) {
    if (mover.gone || (trail.caught && mover.stand.morale == Morale::suppressed)) break;
    react(action, which, *firer, aim(*this, firer->posted(), {mover.stand, at}, Manner::reactive), at);
  }
}

// A mover that is stopped is put back to the point at which it was fired on.
void Battle::react(Action& action, std::size_t which, Piece& firer, const Shot& shot, Point at) {
  Trail& trail = action.trails[which];
  Piece& mover = state_[trail.piece];
  const Point reached = *mover.at;
  put(mover, at);
  firer.stand.reacted_to |= 1U << which;
  Damage damage = shoot(firer, mover, shot, "reacts to");
  const bool failed = shot.arm == Shot::Arm::flechette ? damage.effect < Morale::suppressed : !damage.hit;
  if (failed) {
    firer.stand.no_fire = true;
    referee_.tell(Audience::everyone(), News::combat, "{} is No Fire.", {id(firer)});
  }
  if (action.purpose == Purpose::charge && type(mover.stand).regulars) {
    if (damage.effect == Morale::pinned)
      referee_.tell(Audience::everyone(), News::combat, "{} ignores the pin, and charges on.", {id(mover)});
    const bool dies =
        damage.effect == Morale::killed || (damage.effect == Morale::suppressed && !inspire(action, mover));
    damage = {dies, dies ? Morale::killed : Morale::fit};
  }
  const bool checked = damage.hit && (shot.at_bunker ? strike_bunker(mover, damage.effect, *firer.at)
                                                     : suffer(mover, damage, *firer.at));
  action.checked = action.checked || checked;
  trail.caught = trail.caught || checked || mover.stand.morale == Morale::pinned || mover.stand.immobilised;
  if (!trail.caught) put(mover, reached);
}

// Whether a cadre keeps going a squad that two hits would have killed. One who charges with it counts as beside it.
bool Battle::inspire(const Action& action, Piece& squad) {
  const auto cadres = pieces_where([&](const Piece& other) {
    const auto trail = std::ranges::find(action.trails, id(other), &Trail::piece);
    const bool charging = trail != action.trails.end() && !trail->caught && !trail->halted;
    return other.stand.side == squad.stand.side && type(other.stand).role == Role::cadre && other.on_surface() &&
           other.stand.morale < Morale::suppressed && (charging || rules.within_bases(*other.at, *squad.at, 1));
  });
  if (cadres.empty()) return false;
  Piece& cadre = *cadres.front();
  reveal({&cadre});
  const auto row = dice().table({{"cadre", Audience::everyone()},
                                 {{1, "both die"}, {3, "the squad dies"}, {5, "both go on"}, {6, "the cadre dies"}},
                                 {}});
  referee_.tell_with_rolls(Audience::everyone(), News::combat,
                           row >= 2 ? "{} inspires {} to charge on." : "{} fails to inspire {}.",
                           {id(cadre), id(squad)});
  if (row == 0 || row == 3) kill(cadre);
  return row >= 2;
}

bool Battle::suffer(Piece& target, const Damage& damage, Point from) {
  Stand& stand = target.stand;
  const Type& kind = type(stand);
  const Morale morale = after(stand.morale, damage.effect, kind);
  const auto report = [&](std::string_view what) {
    referee_.tell(witnesses(target), News::combat, "{} {}.", {id(target), what});
  };
  if (morale == Morale::killed) {
    kill(target);
    return true;
  }
  if (damage.track_hits > 0) {
    stand.immobilised = stand.immobilised || kind.four_wheels;
    if (!kind.four_wheels) stand.track_hits += damage.track_hits;
    report(kind.four_wheels ? "is hit in the wheels, and immobilised" : "is hit in the tracks");
  }
  if (morale != stand.morale) {
    stand.morale = morale;
    report(morale == Morale::pinned ? "is pinned" : "is suppressed");
    target.shot_from = from;
  } else if (damage.track_hits == 0) {
    report(damage.effect == Morale::pinned && kind.vehicle() ? "ignores the pin"
           : damage.effect == Morale::fit                    ? "is unharmed"
                                                             : "is no worse off");
  }
  if (stand.immobilised && morale == Morale::suppressed) bail_out(target, passengers_of(target));
  return damage.effect >= Morale::suppressed;
}

// What gets into a bunker falls on all who are in it.
bool Battle::strike_bunker(const Piece& target, Morale effect, Point from) {
  const Feature* bunker = target.stand.spider_hole || effect == Morale::fit ? nullptr : table.feature_at(*target.at);
  const auto inside = pieces_where([&](const Piece& other) {
    return &other == &target || (bunker != nullptr && other.on_surface() && other.stand.side == target.stand.side &&
                                 bunker->holds(*other.at));
  });
  for (auto* one : inside) suffer(*one, {true, effect}, from);
  return effect >= Morale::suppressed;
}

void Battle::kill(Piece& one) {
  const Type& kind = type(one.stand);
  if (kind.vehicle()) reveal({&one});
  (one.stand.hidden ? state_[one.stand.side].lost_unseen : state_[one.stand.side].lost) += kind.worth;
  referee_.tell(witnesses(one), News::combat, kind.vehicle() ? "{} is destroyed." : "{} is killed.", {id(one)});
  const Point at = *one.at;
  const auto passengers = passengers_of(one);
  one.stand.morale = Morale::killed;
  take_off(one);
  if (!kind.vehicle()) return;

  state_.scene.wrecks.push_back({at, one.stand.type});
  const bool burns =
      dice().test({{"burning", Audience::everyone()}, kind.armoured() ? rules.armour_burns : rules.softskin_burns, {}});
  referee_.tell_with_rolls(Audience::everyone(), News::combat, burns ? "The wreck burns." : "The wreck does not burn.");
  if (burns)
    state_.scene.clouds.push_back(
        {box_round(std::array{at, at + step_towards(scene.wind, rules.base)}).grown(rules.half_base())});
  set_down(passengers, at + along(one.stand.facing + 180, rules.base), false);
  for (auto* passenger : passengers) {
    const Damage damage = roll_shot(dice(), rules, {.dice = rules.passenger_dice, .needs = rules.hit}, "passengers",
                                    Audience::everyone());
    referee_.tell_with_rolls(Audience::everyone(), News::combat, "{} is thrown from the wreck.", {id(*passenger)});
    suffer(*passenger, damage, at);
  }
}

// Where they are put owes nothing to any hidden stand.
void Battle::set_down(const std::vector<Piece*>& passengers, Point near, bool hidden) {
  std::vector<Point> taken;
  for (const auto& other : state_.pieces) {
    if (other.on_surface() && !other.stand.hidden && std::ranges::count(passengers, &other) == 0)
      taken.push_back(*other.at);
  }
  for (auto* one : passengers) {
    one->stand.aboard.clear();
    taken.push_back(free_place(near, taken));
    put(*one, taken.back());
  }
  if (!hidden) reveal(passengers);
}

void Battle::bail_out(Piece& vehicle, const std::vector<Piece*>& passengers) {
  const Point away = vehicle.shot_from == *vehicle.at ? along(vehicle.stand.facing + 180, rules.base)
                                                      : along(bearing_of(*vehicle.at - vehicle.shot_from), rules.base);
  set_down(passengers, *vehicle.at + away, vehicle.stand.hidden);
  for (auto* one : passengers) {
    const auto leads_it = [&](const Piece& other) {
      return &other != one && other.on_surface() && type(other.stand).leads() && other.stand.side == one->stand.side &&
             other.stand.platoon == one->stand.platoon && other.stand.morale < Morale::suppressed &&
             rules.within_bases(*other.at, *one->at, 1);
    };
    const auto in_sight = [&](const Piece& other) {
      return other.on_surface() && other.stand.side != one->stand.side && !other.stand.hidden &&
             sees(*one->at, *other.at);
    };
    const bool passes =
        dice().test(rally_test(rules, one->stand, Morale::suppressed, std::ranges::any_of(state_.pieces, leads_it),
                               std::ranges::any_of(state_.pieces, in_sight)));
    one->stand.morale = passes ? Morale::pinned : Morale::suppressed;
    referee_.tell_with_rolls(witnesses(*one), News::combat, "{} bails out, and is {}.",
                             {id(*one), passes ? "pinned" : "suppressed"});
  }
}

bool Battle::blow_up(Piece& placer, Piece& target) {
  reveal({&placer});
  --placer.stand.satchels;
  const int count = satchel_dice(dice(), rules, placer.stand.fired_at, Audience::everyone());
  const Damage damage =
      roll_shot(dice(), rules, satchel_blast(*this, count, target.posted()), "fire", Audience::everyone());
  referee_.tell_with_rolls(Audience::everyone(), News::combat, "{} sets off a satchel charge against {}.",
                           {id(placer), id(target)});
  const bool kept = type(target.stand).vehicle() ? suffer(target, damage, *placer.at)
                                                 : strike_bunker(target, damage.effect, *placer.at);
  if (type(placer.stand).role == Role::volunteer) kill(placer);
  return kept;
}

// The firers never see the dice: a 6 that found nobody would tell them that the feature was empty.
void Battle::recon(SideId side, const Recon& order) {
  const Feature& feature = table.features[order.feature];
  std::vector<Piece*> firers;
  firers.reserve(order.firers.size());
  for (const auto contact : order.firers) firers.push_back(&piece(side, contact));
  reveal(firers);
  const bool strikes =
      dice().hits({{"recon", Audience::only(enemy_of(side)), 6, static_cast<int>(firers.size())}, rules.recon, {}}) > 0;
  const auto found = pieces_where([&](const Piece& other) {
    return strikes && other.stand.side != side && other.stand.hidden && other.on_surface() &&
           table.feature_at(*other.at) == &feature;
  });
  referee_.tell_with_rolls(Audience::everyone(), News::combat, "Recon by fire into {}, led by {}, finds {}.",
                           {feature.name, id(*firers.front()), found.empty() ? "nobody" : "the enemy"});
  reveal(found);
  spend_order(!found.empty());
}

void Battle::rally(SideId side, const Rally& order) {
  Piece& one = piece(side, order.piece);
  const bool rallies = dice().test(order.test);
  if (rallies) one.stand.morale = Morale::fit;
  referee_.tell_with_rolls(witnesses(one), News::event, rallies ? "{} rallies." : "{} fails to rally.", {id(one)});
  spend_order(rallies);
}

}  // namespace starshell::indochina

// Moves: what a stand runs into on the way, and what it does when it gets there.
#include "indochina/battle.hpp"

namespace starshell::indochina {

void Battle::move(SideId side, const Move& order) {
  Action action{.purpose = order.purpose, .section = order.section};
  if (order.target) {
    Piece& target = piece(side, *order.target);
    if (dispel(target)) return;
    action.target = id(target);
  }
  for (const auto& leg : order.legs) {
    Piece& mover = piece(side, leg.piece);
    action.trails.push_back({id(mover), mover.at.value_or(leg.to), leg.to});
  }
  for (std::size_t i = 0; i < order.legs.size(); ++i) {
    Piece& mover = state_[action.trails[i].piece];
    if (order.purpose == Purpose::face) mover.stand.facing = order.facing;
    if (mover.gone) {
      action.trails[i].halted = true;
    } else {
      travel(action, i);
    }
  }
  // Whether the question is put depends on what the enemy was shown, and on nothing that he has hidden.
  const bool shown = std::ranges::any_of(
      action.trails, [&](const Trail& trail) { return !trail.seen.empty() && !state_[trail.piece].gone; });
  if (!state_[enemy_of(side)].asks || !shown || action.checked) {
    conclude(action);
    return;
  }
  state_.question = std::move(action);
  state_.progress.hand_to(enemy_of(side));
  referee_.tell(Audience::everyone(), News::turn, "{} may react.", {setting[enemy_of(side)].name});
}

// Damaged tracks and wire can each keep a stand where it is.
bool Battle::gets_going(Piece& mover) {
  Stand& stand = mover.stand;
  const Audience audience = witnesses(mover);
  if (stand.track_hits > 0) {
    stand.stuck = dice().hits({{"tracks", audience, 6, stand.track_hits}, rules.tracks_hold, {}}) < stand.track_hits;
    referee_.tell_with_rolls(audience, News::move,
                             stand.stuck ? "{} is held by its damaged tracks." : "{} gets going on its damaged tracks.",
                             {id(mover)});
  }
  const bool in_wire = std::ranges::any_of(scene.hazards, [&](const Hazard& hazard) {
    return hazard.found && hazard.kind != Hazard::Kind::mines && hazard.threatens(stand.side) &&
           contains(hazard.outline, *mover.at);
  });
  if (in_wire && !stand.through_wire && !type(stand).vehicle()) {
    stand.through_wire = dice().test(wire_test(rules, stand, audience));
    stand.stuck = !stand.through_wire;
    referee_.tell_with_rolls(audience, News::move, stand.stuck ? "{} is hung up." : "{} gets through the obstacle.",
                             {id(mover)});
  }
  return !stand.stuck;
}

void Battle::travel(Action& action, std::size_t which) {
  const Point to = action.trails[which].to;
  using enum Purpose;
  Trail& trail = action.trails[which];
  Piece& mover = state_[trail.piece];
  Stand& stand = mover.stand;
  if (action.purpose == dismount || action.purpose == surface) {
    const bool unseen = action.purpose == dismount ? state_[*action.target].stand.hidden : stand.hidden;
    stand.moved = true;
    stand.underground = false;
    stand.section.clear();
    set_down({&mover}, trail.from = to, unseen);
    referee_.tell(witnesses(mover), News::move,
                  action.purpose == dismount ? "{} dismounts at {}." : "{} comes out of the tunnel at {}.",
                  {id(mover), to_text(to)});
  }
  if (action.purpose == face) {
    referee_.tell(witnesses(mover), News::move, "{} turns to face {} degrees.", {id(mover), stand.facing});
    stand.moved = stand.moved || type(stand).vehicle();
  }
  const bool rises = std::exchange(stand.hugging, false);
  if (rises) referee_.tell(witnesses(mover), News::move, "{} rises.", {id(mover)});
  const Point from = *mover.at;
  if (rises || to == from) trail.halted = !arrive_at(action, which, from, from);
  if (trail.halted || to == from) return;
  if (!gets_going(mover)) {
    trail.halted = true;
    return;
  }

  stand.moved = true;
  stand.spider_hole = false;
  stand.facing = bearing_of(to - from);
  const std::string_view verb = action.purpose == charge ? "charges" : action.purpose == retreat ? "retreats" : "moves";
  // To the enemy a retreat is a move like another, though he may notice that he was given no shot.
  Walk walk{trail.piece, stand.side, from, {}, verb, action.purpose == charge ? verb : "moves"};
  for (const Point at : strides_along({from, to}, rules.half_base())) walk.strides.push_back({at});
  Point last = from;
  referee_.walk(walk, [&](Point at) {
    trail.halted = !arrive_at(action, which, at, std::exchange(last, at));
    return !trail.halted;
  });
}

// One point of a move. False if the stand goes no farther.
bool Battle::arrive_at(Action& action, std::size_t which, Point at, Point last) {
  Trail& trail = action.trails[which];
  Piece& mover = state_[trail.piece];
  put(mover, at);
  const bool bumped = show_if_seen(mover);
  const bool goes_on = run_hazards(action, trail, last);
  if (mover.gone) return false;

  const bool screened = action.purpose == Purpose::retreat && screens_retreat(trail.from, at);
  if (!mover.stand.hidden && !screened) {
    trail.seen.push_back(at);
    if (!state_[enemy_of(mover.stand.side)].asks) react_by_standing_orders(action, which, at);
  }
  if (mover.gone) return false;
  const bool found = discover(mover);
  const bool wary = action.purpose <= Purpose::retreat;
  const auto in_the_way = [&](const Piece& other) {
    return other.on_surface() && other.stand.side != mover.stand.side && within(at, *other.at, rules.base) &&
           distance_squared(at, *other.at) < distance_squared(last, *other.at);
  };
  return goes_on && !trail.caught && !(wary && (found || bumped || std::ranges::any_of(state_.pieces, in_the_way)));
}

// A hidden stand is given away by moving in sight of a revealed enemy, or by walking in on a hidden one. True for that.
bool Battle::show_if_seen(Piece& mover) {
  if (!mover.stand.hidden) return false;
  const Feature* ground = table.feature_at(*mover.at);
  bool seen = false;
  bool bumped = false;
  for (const auto& other : state_.pieces) {
    if (!other.on_surface() || other.stand.side == mover.stand.side) continue;
    const bool meets =
        rules.within_bases(*other.at, *mover.at, 1) || (ground != nullptr && table.feature_at(*other.at) == ground);
    bumped = bumped || (meets && other.stand.hidden);
    seen = seen || meets || (!other.stand.hidden && sees(*other.at, *mover.at));
  }
  if (seen) reveal({&mover});
  return bumped;
}

// Reveals the enemies in the feature that it has entered, at point blank, or in plain view on open ground.
bool Battle::discover(Piece& mover) {
  if (mover.stand.hidden) return false;
  const Feature* ground = table.feature_at(*mover.at);
  const auto found = pieces_where([&](const Piece& other) {
    if (!other.stand.hidden || !other.on_surface() || other.stand.side == mover.stand.side) return false;
    const Feature* theirs = table.feature_at(*other.at);
    const bool exposed = (theirs == nullptr || !theirs->gives_cover()) && !other.stand.spider_hole;
    return rules.within_bases(*other.at, *mover.at, 1) || (ground != nullptr && theirs == ground) ||
           (exposed && sees(*mover.at, *other.at));
  });
  reveal(found);
  return !found.empty();
}

// False if the stand has entered something that stops it.
bool Battle::run_hazards(Action& action, const Trail& trail, Point last) {
  Piece& mover = state_[trail.piece];
  Stand& stand = mover.stand;
  const Point at = *mover.at;
  for (auto& hazard : state_.scene.hazards) {
    const bool mines = hazard.kind == Hazard::Kind::mines;
    if (!hazard.threatens(stand.side) || (!mines && type(stand).vehicle()) || !contains(hazard.outline, at) ||
        contains(hazard.outline, last))
      continue;
    const bool known = std::exchange(hazard.found, true);
    stand.through_wire = false;
    if (!mines && known) {
      // A move that was planned to end in it goes on to that end.
      if (!contains(hazard.outline, trail.to)) return false;
      continue;
    }
    reveal({&mover});
    if (mines) {
      const Shot shot = blast(*this, rules.mine_dice, mover.posted(),
                              type(stand).vehicle() ? cover_of(mover.posted(), true) : Cover::open);
      const Damage damage = roll_shot(dice(), rules, shot, "mines", Audience::everyone());
      referee_.tell_with_rolls(Audience::everyone(), News::combat, "{} runs onto mines at {}.",
                               {id(mover), to_text(at)});
      action.checked = suffer(mover, damage, at + (at - last)) || action.checked;
      return false;
    }
    stand.through_wire = dice().test(wire_test(rules, stand, Audience::everyone()));
    stand.stuck = !stand.through_wire;
    referee_.tell_with_rolls(Audience::everyone(), News::sighting, "{} finds punji stakes at {}, and {}.",
                             {id(mover), to_text(at), stand.stuck ? "is hung up" : "gets through"});
    if (stand.stuck) return false;
  }
  return true;
}

void Battle::delegate() {
  Action& action = *state_.question;
  for (std::size_t i = 0; i < action.trails.size(); ++i) {
    const Piece& mover = state_[action.trails[i].piece];
    for (const Point at : action.trails[i].seen) {
      if (!action.trails[i].caught && mover.on_surface() && !mover.stand.hidden)
        react_by_standing_orders(action, i, at);
    }
  }
  close_question();
}

void Battle::close_question() {
  const Action action = *std::exchange(state_.question, std::nullopt);
  conclude(action);
}

// Stands that are stopped short at one point are spread out, so that each can be seen and picked up.
void Battle::make_room(Piece& mover) {
  std::vector<Point> taken;
  for (const auto& other : state_.pieces) {
    if (&other != &mover && other.on_surface() && !other.stand.hidden) taken.push_back(*other.at);
  }
  const Point at = *mover.at;
  if (std::ranges::none_of(taken, [&](Point other) { return within(at, other, rules.half_base()); })) return;
  for (const Point place : places_round(at)) {
    const auto differs = [&](const Hazard& hazard) {
      return hazard.found && contains(hazard.outline, place) != contains(hazard.outline, at);
    };
    const bool alike = table.feature_at(place) == table.feature_at(at) && in_smoke(place) == in_smoke(at) &&
                       std::ranges::none_of(scene.hazards, differs);
    if (!alike || !rules.within_bases(at, place, 1) || !is_free(place, taken)) continue;
    put(mover, place);
    return;
  }
}

void Battle::conclude(const Action& action) {
  for (auto& one : state_.pieces) one.stand.reacted_to = 0;
  std::vector<Piece*> arrived;
  for (const auto& trail : action.trails) {
    Piece& mover = state_[trail.piece];
    if (!mover.on_surface()) continue;
    if (!trail.halted && !trail.caught) {
      arrived.push_back(&mover);
    } else if (*mover.at != trail.from && !mover.stand.hidden) {
      make_room(mover);
    }
  }
  const bool target_left = action.target && !state_[*action.target].on_surface();
  const bool kept = arrived.empty() || target_left || follow_up(action, arrived);
  spend_order(kept && !action.checked);
}

// False if the initiative is lost by it.
bool Battle::follow_up(const Action& action, const std::vector<Piece*>& arrived) {
  Piece& first = *arrived.front();
  switch (action.purpose) {
    case Purpose::charge: return fight(action, arrived, state_[*action.target]);
    case Purpose::satchel: return blow_up(first, state_[*action.target]);
    case Purpose::block: return block(first, section(action.section));
    case Purpose::descend: return go_under(first, section(action.section));
    case Purpose::search: search(first); break;
    case Purpose::mount:
      for (auto* one : arrived) {
        // Those who are seen to get in give the vehicle away.
        if (!one->stand.hidden) reveal({&state_[*action.target]});
        referee_.tell(witnesses(*one), News::move, "{} mounts {}.", {id(*one), *action.target});
        one->stand.aboard = state_[*action.target].stand.label;
        one->stand.hidden = one->stand.moved = true;
        one->stand.spider_hole = false;
        one->at.reset();
        bring_contacts_up_to_date(state_);
      }
      break;
    case Purpose::move:
    case Purpose::retreat:
      for (auto* one : arrived) leave_by_exit(*one);
      break;
    default: break;
  }
  return true;
}

void Battle::leave_by_exit(Piece& vehicle) {
  if (vehicle.stand.side != attacker || !type(vehicle.stand).vehicle()) return;
  const auto exit = std::ranges::find_if(
      setting.objectives, [&](const Objective& one) { return one.exit && within(*vehicle.at, one.at, one.radius); });
  if (exit == setting.objectives.end()) return;
  reveal({&vehicle});
  if (!type(vehicle.stand).armoured()) state_[attacker].exits += exit->points;
  referee_.tell(Audience::everyone(), News::event, "{} leaves the table by {}.", {id(vehicle), exit->name});
  for (auto* one : passengers_of(vehicle)) take_off(*one);
  take_off(vehicle);
}

void Battle::hug(SideId side, const Hug& order) {
  for (const auto contact : order.pieces) {
    Piece& one = piece(side, contact);
    one.stand.hugging = true;
    referee_.tell(witnesses(one), News::move, "{} hugs the ground.", {id(one)});
  }
  spend_order(true);
}

}  // namespace starshell::indochina

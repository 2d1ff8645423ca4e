// The initiative and the clock, revealing what was hidden, and the result.
#include "indochina/battle.hpp"

#include "common/text.hpp"
#include "engine/turns.hpp"

namespace starshell::indochina {

Section& Battle::section(std::string_view name) {
  const auto found = std::ranges::find(state_.scene.sections, name, &Section::name);
  ensure(found != state_.scene.sections.end(), "there is no such section of tunnel");
  return *found;
}

std::vector<Piece*> Battle::passengers_of(const Piece& vehicle) {
  std::vector<Piece*> aboard;
  for (auto& one : state_.pieces) {
    if (!one.gone && one.stand.aboard == vehicle.stand.label) aboard.push_back(&one);
  }
  std::ranges::stable_sort(aboard, {}, [](const Piece* one) { return one->stand.type; });
  return aboard;
}

void Battle::put(Piece& one, Point at) {
  one.at = at;
  for (auto& contacts : state_.contacts.viewers) {
    if (contacts[id(one)].shown()) contacts.see(id(one), contacts[id(one)].grade, at);
  }
}

void Battle::reveal(const std::vector<Piece*>& pieces) {
  auto found = pieces;
  std::erase_if(found, [](const Piece* one) { return !one->stand.hidden; });
  if (found.empty()) return;
  for (auto* one : found) one->stand.hidden = false;
  bring_contacts_up_to_date(state_);
  std::ranges::stable_sort(found, {}, [](const Piece* one) { return std::pair(*one->at, one->stand.type); });
  for (const auto* one : found) {
    const Feature* ground = one->stand.underground ? nullptr : table.feature_at(*one->at);
    referee_.tell(Audience::everyone(), News::sighting, "{} is revealed at {}{}.",
                  {id(*one), to_text(*one->at),
                   one->stand.underground ? ", in the tunnel"
                   : ground != nullptr    ? ", in " + ground->name
                                          : ""});
  }
}

void Battle::take_off(Piece& one) {
  one.gone = true;
  one.at.reset();
  state_.contacts.forget(id(one));
}

bool Battle::dispel(Piece& one) {
  if (!one.stand.phantom) return false;
  referee_.tell(Audience::only(enemy_of(one.stand.side)), News::sighting, "There is nobody where {} seemed to be.",
                {id(one)});
  take_off(one);
  return true;
}

void Battle::begin_play() {
  state_.progress.turn = 1;
  bring_contacts_up_to_date(state_);
  if (!rules.wind) {
    state_.scene.wind = static_cast<int>(
        dice().table({{"wind", Audience::everyone(), 4}, {{1, "north"}, {2, "east"}, {3, "south"}, {4, "west"}}, {}}));
  }
  referee_.tell_with_rolls(Audience::everyone(), News::event, "The wind blows to the {}.", {quarter_name(scene.wind)});
  begin_initiative(attacker);
}

void Battle::begin_initiative(SideId side) {
  state_.initiative = side;
  state_.orders = 0;
  state_.progress.hand_to(side);
  referee_.tell(Audience::everyone(), News::turn, "{}. Initiative: {}.",
                {setting.time_of(state_.progress.turn), setting[side].name});
  drop_planned_fire(side);
}

void Battle::spend_order(bool kept) {
  if (++state_.orders >= rules.most_orders && kept) {
    referee_.tell(Audience::only(state_.initiative), News::event, "That is {} in one initiative, which is the limit.",
                  {count_of(rules.most_orders, "order")});
    kept = false;
  }
  if (!kept) {
    pass_initiative();
  } else if (!state_.progress.awaits(viewer_of(state_.initiative))) {
    state_.progress.hand_to(state_.initiative);
  }
}

// The enemy is told the same whatever the cause, so a hidden stand's failure reads like a pass.
void Battle::pass_initiative() {
  if (beaten(attacker) || beaten(defender)) return;
  for (auto& one : state_.pieces) {
    Stand& stand = one.stand;
    stand.no_fire = stand.moved = stand.stuck = stand.fired_main = stand.fired_at = stand.called = stand.has_searched =
        false;
  }
  state_.scene.flares.clear();
  lift_smoke();
  if (state_.initiative == defender) {
    const bool ticks = dice().test({{"clock", Audience::everyone()}, rules.clock, {}});
    referee_.tell_with_rolls(Audience::everyone(), News::event,
                             ticks ? "The clock moves on to {}." : "The clock stays at {}.",
                             {setting.time_of(state_.progress.turn + (ticks ? 1 : 0))});
    if (ticks && state_.progress.turn == state_.progress.turns) {
      finish();
      return;
    }
    if (ticks) ++state_.progress.turn;
  }
  begin_initiative(enemy_of(state_.initiative));
}

bool Battle::beaten(SideId side) const {
  return std::ranges::none_of(state_.pieces, [&](const Piece& one) {
    return one.in_play() && one.stand.side == side && type(one.stand).fights();
  });
}

void Battle::finish_if_beaten() {
  if (state_.progress.result || state_.progress.deploying()) return;
  for (const SideId side : {attacker, defender}) {
    if (!beaten(side)) continue;
    referee_.tell(Audience::everyone(), News::event, "{}: no stand that can fight is left on the table.",
                  {setting[side].name});
    finish();
    return;
  }
}

void Battle::finish() {
  state_.question.reset();
  std::vector<Score> scores{{attacker, setting[attacker].name}, {defender, setting[defender].name}};
  const auto award = [&](SideId side, int points, const std::string& reason) {
    if (points == 0) return;
    scores[index(side)].points += points;
    scores[index(side)].reasons.push_back(fmt::format("{} ({})", reason, points));
  };
  const bool unopposed = beaten(defender);
  int through = state_[attacker].exits;
  for (const auto& objective : setting.objectives) {
    const auto holds = [&](SideId side) {
      return std::ranges::any_of(state_.pieces, [&](const Piece& one) {
        return one.on_surface() && one.stand.side == side && type(one.stand).fights() &&
               one.stand.morale < Morale::suppressed && within(*one.at, objective.at, objective.radius);
      });
    };
    if (!objective.exit)
      award(unopposed || (holds(attacker) && !holds(defender)) ? attacker : defender, objective.points, objective.name);
  }
  // With nobody left to stop them, the softskins that can still move get through.
  const auto exit = std::ranges::find_if(setting.objectives, &Objective::exit);
  for (const auto& one : state_.pieces) {
    const bool softskin = type(one.stand).vehicle() && !type(one.stand).armoured();
    if (unopposed && exit != setting.objectives.end() && one.in_play() && softskin && !one.stand.immobilised)
      through += exit->points;
  }
  award(attacker, through, "vehicles through");
  for (const SideId side : {attacker, defender}) {
    int blocked = 0;
    int open = 0;
    for (const auto& one : scene.sections) {
      if (one.side == side && one.mouth) ++(one.blocked ? blocked : open);
    }
    award(enemy_of(side), state_[side].lost + state_[side].lost_unseen, "kills");
    award(enemy_of(side), blocked * rules.blocked_mouth_points, "tunnel mouths blocked");
    award(side, open * rules.open_mouth_points, "tunnel mouths still open");
  }
  for (auto& score : scores) {
    if (score.reasons.empty()) score.reasons.emplace_back("nothing");
  }
  finish_on_points(state_.progress, referee_, std::move(scores));
}

}  // namespace starshell::indochina

// Close combat above ground, and all that happens in and about tunnels.
#include "indochina/battle.hpp"

namespace starshell::indochina {

bool Battle::fight(const Action& action, const std::vector<Piece*>& attackers, Piece& target) {
  if (std::ranges::none_of(attackers, [&](const Piece* one) { return type(one->stand).fights(); })) return true;
  auto defenders = pieces_where([&](const Piece& other) {
    return &other != &target && other.on_surface() && stands_by(*this, other.posted(), target.posted());
  });
  defenders.insert(defenders.begin(), &target);
  reveal(attackers);
  reveal(defenders);
  std::vector<Posted> charging;
  std::vector<Posted> holding;
  charging.reserve(attackers.size());
  holding.reserve(defenders.size());
  for (const auto* one : attackers)
    charging.push_back({one->stand, std::ranges::find(action.trails, id(*one), &Trail::piece)->from});
  for (const auto* one : defenders) holding.push_back(one->posted());
  const Combat combat = close_combat(*this, charging, holding);
  Winner winner = Winner::nobody;
  while (winner == Winner::nobody)
    winner = dice().opposed({{"combat", Audience::everyone()}, combat.attacker, combat.defender});
  const bool won = winner == Winner::attacker;
  referee_.tell_with_rolls(Audience::everyone(), News::combat, "{} {} the close combat with {}.",
                           {id(*attackers.front()), won ? "wins" : "loses", id(target)});
  for (auto* one : won ? defenders : attackers) kill(*one);
  return won;
}

void Battle::search(Piece& searcher) {
  const Feature* feature = table.feature_at(*searcher.at);
  if (feature == nullptr) return;
  const std::size_t which = table.index_of(*feature);
  reveal({&searcher});
  discover(searcher);
  searcher.stand.has_searched = true;
  searcher.stand.searched.push_back(which);
  const bool succeeds = dice().test(search_test(*this, searcher.stand, *feature));
  referee_.tell_with_rolls(Audience::everyone(), News::event, "{} searches {}{}.",
                           {id(searcher), feature->name, succeeds ? " thoroughly" : ", but cannot be sure of it"});
  if (!succeeds) return;
  if (std::ranges::count(scene.combed, which) == 0) state_.scene.combed.push_back(which);
  bool any = false;
  for (auto& one : state_.scene.sections) {
    if (!one.mouth || one.side == searcher.stand.side || table.feature_at(one.at) != feature) continue;
    any = one.found = true;
    referee_.tell(Audience::everyone(), News::sighting, "A tunnel mouth is found at {}: {}.",
                  {to_text(one.at), one.name});
  }
  if (!any) referee_.tell(Audience::everyone(), News::event, "There is no enemy tunnel mouth in {}.", {feature->name});
}

bool Battle::block(Piece& engineers, Section& mouth) {
  reveal({&engineers});
  mouth.blocked = dice().test({{"block", Audience::everyone()}, rules.block, {}});
  referee_.tell_with_rolls(Audience::everyone(), News::event, mouth.blocked ? "{} blocks {}." : "{} fails to block {}.",
                           {id(engineers), mouth.name});
  return mouth.blocked;
}

// Below ground a tunnel's owners are hidden, and intruders are not.
void Battle::put_in(Piece& one, Section& to) {
  std::vector<Point> taken;
  for (const auto& other : state_.pieces) {
    if (&other != &one && other.at && other.stand.side == one.stand.side && other.stand.section == to.name)
      taken.push_back(*other.at);
  }
  one.stand.underground = true;
  one.stand.spider_hole = false;
  one.stand.section = to.name;
  one.stand.hidden = one.stand.side == to.side;
  one.at = free_place(to.at, taken);
  if (one.stand.side != to.side) to.found = to.entered = true;
}

void Battle::crawl(SideId side, const Crawl& order) {
  spend_order(go_under(piece(side, order.piece), section(order.section)));
}

// The next section away from the pressure that holds no enemy; empty if there is none.
std::string Battle::way_back(SideId side, const Section& from, const std::string& pressed_from) {
  for (const auto& name : from.next) {
    const auto holds_it = [&](const Piece& other) {
      return other.in_play() && other.stand.side != side && other.stand.section == name;
    };
    if (name != pressed_from && std::ranges::none_of(state_.pieces, holds_it)) return name;
  }
  return "";
}

// All of a side in a section go back to another, or up by its mouth if `to` is empty. Those behind give way in turn.
void Battle::fall_back(SideId side, Section& from, const std::string& to) {
  const auto stands =
      pieces_where([&](const Piece& one) { return one.stand.side == side && one.stand.section == from.name; });
  if (stands.empty()) return;
  if (const std::string beyond = to.empty() ? "" : way_back(side, section(to), from.name); !beyond.empty())
    fall_back(side, section(to), beyond);
  for (auto* one : stands) {
    Stand& stand = one->stand;
    const bool heavy = std::exchange(stand.bazooka, false) || type(stand).role == Role::machine_gun;
    referee_.tell(witnesses(*one), News::combat, "{} falls back{}.",
                  {id(*one), heavy ? ", abandoning its heavy weapon" : ""});
    if (type(stand).role == Role::machine_gun) stand.type = rules.rifles;
    if (to.empty()) {
      stand.underground = false;
      stand.section.clear();
      set_down({one}, from.at, stand.hidden);
      show_if_seen(*one);
      discover(*one);
    } else {
      put_in(*one, section(to));
    }
    bring_contacts_up_to_date(state_);
  }
}

bool Battle::go_under(Piece& one, Section& to) {
  Stand& stand = one.stand;
  const SideId side = stand.side;
  const std::string came_from = stand.section;
  stand.moved = true;
  if (side != to.side) reveal({&one});
  if (!setting[side].viet_minh && !std::exchange(stand.tunnel_squad, true))
    state_[side].companies_below.push_back(stand.company);
  const Feature* ground = table.feature_at(*one.at);
  if (side == to.side && !stand.hidden && !stand.underground && ground != nullptr) {
    referee_.tell(Audience::everyone().without(Audience::only(side)), News::sighting, "{} vanishes in {}.",
                  {id(one), ground->name});
    if (std::ranges::count(scene.vanished, table.index_of(*ground)) == 0)
      state_.scene.vanished.push_back(table.index_of(*ground));
  }
  put_in(one, to);
  bring_contacts_up_to_date(state_);
  referee_.tell(witnesses(one), News::move, came_from.empty() ? "{} goes down into {}." : "{} crawls to {}.",
                {id(one), to.name});

  bool won = true;
  while (won) {
    auto foes =
        pieces_where([&](const Piece& other) { return other.stand.side != side && other.stand.section == to.name; });
    if (foes.empty()) break;
    std::ranges::stable_partition(foes, [&](const Piece* other) { return type(other->stand).fights(); });
    Piece& foe = *foes.front();
    reveal({&one, &foe});
    const Combat combat = tunnel_combat(*this, stand, foe.stand);
    int attack = 0;
    int defence = 0;
    while (attack == defence) {
      attack = dice().sum({{"combat", Audience::everyone()}, combat.attacker});
      defence = dice().sum({{"combat", Audience::everyone()}, combat.defender});
    }
    won = attack > defence;
    referee_.tell_with_rolls(Audience::everyone(), News::combat, "{} {} the fight in the tunnel with {}.",
                             {id(one), won ? "wins" : "loses", id(foe)});
    const int bare_lead = (attack - total_of(combat.attacker) - defence + total_of(combat.defender)) * (won ? 1 : -1);
    const std::string way = won ? way_back(foe.stand.side, to, came_from) : came_from;
    const bool cornered = won && way.empty() && (!to.open() || came_from.empty());
    if (bare_lead >= rules.tunnel_margin || cornered) {
      kill(won ? foe : one);
    } else {
      fall_back(won ? foe.stand.side : side, to, way);
    }
  }
  for (auto& other : state_.pieces)
    other.stand.hidden = other.stand.hidden || (other.stand.underground && other.stand.side == to.side);
  bring_contacts_up_to_date(state_);
  return won;
}

}  // namespace starshell::indochina

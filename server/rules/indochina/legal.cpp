// Which orders a side may give, other than moves across the table.
#include <algorithm>

#include "common/text.hpp"
#include "indochina/orders.hpp"

namespace starshell::indochina {
namespace {

tl::unexpected<Refusal> because(const Outlook& outlook, const Shown& piece, std::string_view why) {
  return refuse("{} {}.", capitalised(outlook.name_of(piece)), why);
}

tl::unexpected<Refusal> cannot_fire(const Outlook& outlook, const Shown& piece, const Shown& target, Shot::Bar bar) {
  using enum Shot::Bar;
  const std::string name = outlook.name_of(target);
  switch (bar) {
    case main_spent: return because(outlook, piece, "has fired its main gun in this initiative");
    case moved: return because(outlook, piece, "has moved, and cannot fire its main gun in this initiative");
    case out_of_arc:
      return because(outlook, piece,
                     fmt::format("does not have {} in its arc{}", name,
                                 piece.details.spider_hole ? ""
                                                           : fmt::format(": \"face {} towards {}\"",
                                                                         piece.details.label, to_text(*target.at))));
    case out_of_sight: return because(outlook, piece, "cannot see " + name);
    case impervious: return because(outlook, piece, "has nothing that can harm " + name);
    case no_dice: return because(outlook, piece, "would have no dice left to throw at " + name);
    default: return because(outlook, piece, "has nothing to fire");
  }
}

// What it takes to move about on the spot.
OrRefusal<void> may_stir(const Outlook& outlook, const Shown& piece) {
  if (auto able = may_act(outlook, piece); !able) return able;
  if (piece.details.morale == Morale::pinned) return because(outlook, piece, "is pinned, and must rally first");
  return {};
}

OrRefusal<void> may_crawl(const Outlook& outlook, const Shown& piece) {
  if (!piece.details.underground)
    return because(outlook, piece,
                   fmt::format("is not in a tunnel. \"tunnel {} down\" enters one", piece.details.label));
  Shown above = piece;
  above.details.underground = false;
  return may_move(outlook, above);
}

Move on_the_spot(Purpose purpose, const Stands& stands) {
  Move move{purpose};
  for (const auto* piece : stands) move.legs.push_back({piece->id, *piece->at});
  return move;
}

int chance_of_two(int dice, int needs) {
  const int misses = std::clamp(needs - 1, 0, 6);
  int none = 1000;
  int one = 0;
  for (int die = 0; die < dice; ++die) {
    one = (one * misses + none * (6 - misses)) / 6;
    none = none * misses / 6;
  }
  return 1000 - none - one;
}

}  // namespace

std::string labels_of(const Stands& stands) {
  std::string labels;
  for (const auto* piece : stands) labels += (labels.empty() ? "" : ",") + piece->details.label;
  return labels;
}

int chance_to_suppress(const Shot& shot) {
  if (!shot) return 0;
  if (shot.arm != Shot::Arm::anti_tank) return chance_of_two(shot.dice + (shot.bazooka_die ? 2 : 0), shot.needs);
  const auto sixths = [](int needs) { return std::clamp(7 - needs, 0, 6); };
  const int each = 800 * sixths(shot.needs - shot.weapon->accuracy) * sixths(shot.hull - shot.weapon->penetration) / 36;
  return shot.dice > 1 ? 1000 - (1000 - each) * (1000 - each) / 1000 : each;
}

OrRefusal<void> may_act(const Outlook& outlook, const Shown& piece) {
  const Stand& stand = piece.details;
  if (!stand.aboard.empty())
    return because(outlook, piece, fmt::format("is in a vehicle: \"dismount {}\"", stand.label));
  if (!piece.at) return because(outlook, piece, "has not been deployed");
  if (stand.underground)
    return because(outlook, piece, fmt::format("is in a tunnel: \"tunnel {} up\" leaves it by a mouth", stand.label));
  if (stand.morale == Morale::suppressed)
    return because(outlook, piece, fmt::format("is suppressed, and may only rally: \"rally {}\"", stand.label));
  return {};
}

OrRefusal<void> one_group(const Outlook& outlook, const Stands& stands, bool to_fire) {
  if (stands.size() == 1) return {};
  const auto group = outlook.group_of(*stands.front());
  for (const auto* piece : stands) {
    const bool vehicle = outlook.type_of(*piece).vehicle();
    if (vehicle && to_fire) return because(outlook, *piece, "is a vehicle, and never joins a fire group");
    if (std::ranges::count(group, piece) > 0) continue;
    return refuse("{} and {} cannot act together: {}. Order them one at a time.",
                  capitalised(outlook.name_of(*stands.front())), outlook.name_of(*piece),
                  vehicle ? "a column is vehicles of one platoon, each within a base of the next"
                          : "a group is stands of one platoon, each within a base of its unsuppressed leader");
  }
  return {};
}

OrRefusal<Fire> plan_fire(const Outlook& outlook, const Stands& stands, const Shown& target, Manner manner) {
  Fire fire{target.id};
  for (const auto* piece : stands) {
    if (auto able = may_act(outlook, *piece); !able) return refuse(able);
    const Shot shot = aim(outlook, posted(*piece), posted(target), manner);
    if (!shot) return cannot_fire(outlook, *piece, target, shot.bar);
    fire.volleys.push_back({piece->id, shot});
  }
  return one_group(outlook, stands, true).map([&] { return std::move(fire); });
}

Stands best_firers(const Outlook& outlook, const Shown& target, bool hidden_too) {
  std::vector<std::pair<const Shown*, int>> able;
  for (const auto* piece : outlook.friends) {
    if (!on_surface(*piece) || (piece->details.hidden && !hidden_too)) continue;
    if (const Shot shot = aim(outlook, posted(*piece), posted(target), Manner::any))
      able.emplace_back(piece, chance_to_suppress(shot));
  }
  Stands best;
  int least_failure = 1001;
  for (const auto& one : able) {
    const Shown* leader = outlook.leader_beside(*one.first);
    Stands firers;
    int failure = 1000;
    for (const auto& [other, chance] : able) {
      if (other != one.first && (leader == nullptr || outlook.leader_beside(*other) != leader)) continue;
      firers.push_back(other);
      failure = failure * (1000 - chance) / 1000;
    }
    if (failure >= least_failure) continue;
    least_failure = failure;
    best = std::move(firers);
  }
  return best;
}

OrRefusal<Fire> plan_reaction(const Outlook& outlook, const Stands& stands, const Shown& target,
                              std::optional<Point> near) {
  const auto& passages = outlook.known.situation.passages;
  const auto passage = std::ranges::find(passages, target.id, &Passage::piece);
  if (passage == passages.end()) return because(outlook, target, "is not making a move that can be fired at");
  for (const auto* piece : stands) {
    if (auto able = may_act(outlook, *piece); !able) return refuse(able);
    if (piece->details.no_fire) return because(outlook, *piece, "is No Fire until the initiative changes");
    if ((piece->details.reacted_to & passage->bit) != 0)
      return because(outlook, *piece, "has already fired at that move");
  }
  auto points = passage->points;
  if (near) points = {std::ranges::min(points, {}, [&](Point point) { return distance_squared(point, *near); })};
  for (const Point point : points) {
    Fire fire{target.id, {}, point};
    for (const auto* piece : stands) {
      const Shot shot = aim(outlook, posted(*piece), {target.details, point}, Manner::reactive);
      if (!shot && point == points.back()) return cannot_fire(outlook, *piece, target, shot.bar);
      if (shot) fire.volleys.push_back({piece->id, shot});
    }
    if (fire.volleys.size() == stands.size()) return fire;
  }
  return because(outlook, target, "cannot be fired at by all of those at one point");
}

OrRefusal<Recon> plan_recon(const Outlook& outlook, const Stands& stands, const Feature& feature) {
  Recon recon{outlook.table.index_of(feature)};
  for (const auto* piece : stands) {
    if (auto able = may_act(outlook, *piece); !able) return refuse(able);
    if (!outlook.type_of(*piece).has_small_arms()) return because(outlook, *piece, "has no small arms");
    if (!outlook.sees(*piece->at, feature)) return because(outlook, *piece, "cannot see " + feature.name);
    if (!outlook.covers(posted(*piece), feature.middle))
      return because(outlook, *piece, "does not have " + feature.name + " in its arc");
    recon.firers.push_back(piece->id);
  }
  return one_group(outlook, stands, true).map([&] { return std::move(recon); });
}

OrRefusal<Call> plan_call(const Outlook& outlook, const Shown& observer, Point at, bool explosive, bool smoke) {
  const Stand& stand = observer.details;
  if (outlook.type(stand).role != Role::observer) return because(outlook, observer, "is not an observer");
  if (auto able = may_act(outlook, observer); !able) return refuse(able);
  if (stand.called) return because(outlook, observer, "has called once in this initiative");
  if (stand.missions < (explosive && smoke ? 2 : 1))
    return because(outlook, observer, fmt::format("has {} left", count_of(stand.missions, "mission")));
  const auto mark =
      std::ranges::find_if(stand.registered, [&](Point point) { return within(point, at, outlook.rules.base); });
  const bool registered = mark != stand.registered.end();
  if (!registered && !outlook.sees(*observer.at, at)) return because(outlook, observer, "cannot see " + to_text(at));
  const Box cloud = outlook.sheaf(outlook.side, stand.battery, at, true);
  for (const auto* piece : outlook.friends) {
    if (!smoke || !on_surface(*piece) || !outlook.under(cloud, *piece->at) || piece->details.spider_hole) continue;
    const Feature* ground = outlook.table.feature_at(*piece->at);
    if (ground == nullptr || !ground->hard_cover())
      return because(outlook, *piece, "would be under the smoke, and is not in field works or hard cover");
  }
  return Call{observer.id, at, explosive, smoke, registered};
}

OrRefusal<Rally> plan_rally(const Outlook& outlook, const Shown& piece) {
  const Stand& stand = piece.details;
  if (stand.morale == Morale::fit || !piece.at) return because(outlook, piece, "is neither pinned nor suppressed");
  const Shown* leader = outlook.leader_beside(piece);
  return Rally{piece.id, rally_test(outlook.rules, stand, stand.morale, leader != nullptr && leader != &piece,
                                    !stand.underground && outlook.enemy_in_sight(*piece.at))};
}

OrRefusal<Move> plan_search(const Outlook& outlook, const Shown& piece) {
  const Role role = outlook.type_of(piece).role;
  if (role != Role::squad && role != Role::dog_team)
    return because(outlook, piece, "cannot search: only a squad or a dog team can");
  if (auto able = may_stir(outlook, piece); !able) return refuse(able);
  const Feature* ground = outlook.table.feature_at(*piece.at);
  if (ground == nullptr) return because(outlook, piece, "must be in the feature that it is to search");
  if (piece.details.has_searched) return because(outlook, piece, "has searched once in this initiative");
  if (std::ranges::count(piece.details.searched, outlook.table.index_of(*ground)) > 0) {
    return because(outlook, piece, fmt::format("has searched {} already. Another squad may try", ground->name));
  }
  return on_the_spot(Purpose::search, {&piece});
}

OrRefusal<Move> plan_descent(const Outlook& outlook, const Shown& piece) {
  if (auto able = may_move(outlook, piece); !able) return refuse(able);
  const Type& type = outlook.type_of(piece);
  if (!type.on_foot()) return because(outlook, piece, "cannot enter a tunnel");
  const Feature* ground = outlook.table.feature_at(*piece.at);
  const Section* nearest = nullptr;
  for (const auto& section : outlook.scene.sections) {
    if (!section.open() || ground == nullptr || outlook.table.feature_at(section.at) != ground) continue;
    if (nearest == nullptr || distance_squared(section.at, *piece.at) < distance_squared(nearest->at, *piece.at))
      nearest = &section;
  }
  if (nearest == nullptr)
    return because(outlook, piece, "is not in a feature that has an open tunnel mouth, so far as you know");
  if (!outlook.setting[outlook.side].viet_minh && !piece.details.tunnel_squad) {
    if (type.role != Role::squad) return because(outlook, piece, "is not a squad");
    if (std::ranges::count(outlook.known.situation[outlook.side].companies_below, piece.details.company) > 0) {
      return refuse("Only one French squad of a company may enter tunnels, and this company has sent its one.");
    }
  }
  Move move = on_the_spot(Purpose::descend, {&piece});
  move.section = nearest->name;
  return move;
}

OrRefusal<Move> plan_ascent(const Outlook& outlook, const Shown& piece) {
  if (auto able = may_crawl(outlook, piece); !able) return refuse(able);
  const Section& section = *outlook.scene.section(piece.details.section);
  if (!section.open()) return refuse("{} has no open mouth.", section.name);
  std::vector<Point> taken;
  for (const auto& other : outlook.known.pieces) {
    if (on_surface(other)) taken.push_back(*other.at);
  }
  return Move{Purpose::surface, {{piece.id, outlook.free_place(section.at, taken)}}};
}

OrRefusal<Crawl> plan_crawl(const Outlook& outlook, const Shown& piece, const Section& section) {
  if (auto able = may_crawl(outlook, piece); !able) return refuse(able);
  const Section& here = *outlook.scene.section(piece.details.section);
  if (std::ranges::count(here.next, section.name) > 0) return Crawl{piece.id, section.name};
  return refuse("{} leads {}.", here.name, here.next.empty() ? "nowhere else" : "only to " + listing(here.next, "and"));
}

OrRefusal<Hug> plan_hug(const Outlook& outlook, const Stands& stands) {
  Hug hug;
  for (const auto* piece : stands) {
    if (auto able = may_act(outlook, *piece); !able) return refuse(able);
    if (!outlook.type_of(*piece).on_foot()) return because(outlook, *piece, "cannot hug the ground");
    if (piece->details.hugging) return because(outlook, *piece, "is hugging the ground already");
    hug.pieces.push_back(piece->id);
  }
  return one_group(outlook, stands, false).map([&] { return std::move(hug); });
}

OrRefusal<Move> plan_rise(const Outlook& outlook, const Stands& stands) {
  for (const auto* piece : stands) {
    if (!piece->details.hugging) return because(outlook, *piece, "is not hugging the ground");
    if (auto able = may_stir(outlook, *piece); !able) return refuse(able);
  }
  return one_group(outlook, stands, false).map([&] { return on_the_spot(Purpose::rise, stands); });
}

OrRefusal<Move> plan_facing(const Outlook& outlook, const Shown& piece, Point towards) {
  const Type& type = outlook.type_of(piece);
  const bool deploying = outlook.known.progress.deploying();
  if (auto able = type.vehicle() && !deploying ? may_move(outlook, piece) : OrRefusal<void>(); !able)
    return refuse(able);
  if (auto able = may_stir(outlook, piece); !able) return refuse(able);
  if (piece.details.spider_hole && !deploying) return because(outlook, piece, "cannot turn its spider hole");
  if (!has_front(outlook.setting, piece.details))
    return because(outlook, piece, "fires all round, and has no need to turn");
  if (towards == *piece.at) return because(outlook, piece, "is at that place, and cannot face it");
  Move move = on_the_spot(Purpose::face, {&piece});
  move.facing = bearing_of(towards - *piece.at);
  return move;
}

OrRefusal<Flare> plan_flare(const Outlook& outlook, const Shown& leader, Point at) {
  if (!outlook.scene.night) return refuse("Flares are for the night.");
  if (leader.details.flares == 0) return because(outlook, leader, "has no flare");
  if (auto able = may_act(outlook, leader); !able) return refuse(able);
  if (leader.details.called) return because(outlook, leader, "has sent up one flare in this initiative");
  if (within(*leader.at, at, outlook.rules.flare_reach)) return Flare{leader.id, at};
  return refuse("A flare reaches {}; that place is {} from {}.", to_text(outlook.rules.flare_reach),
                to_text(distance(*leader.at, at)), outlook.name_of(leader));
}

}  // namespace starshell::indochina

// The computer player. It does whatever cannot lose the initiative, then the best of what can, and passes last.
#include <algorithm>

#include "indochina/march.hpp"

namespace starshell::indochina {
namespace {

class Commander {
 public:
  Commander(const Outlook& outlook, Random& random) : outlook_(outlook), random_(random) {}

  std::string order() {
    const Known& known = outlook_.known;
    if (known.progress.deploying()) return "deploy auto";
    if (known.situation.asking) return answer();
    for (const auto* piece : outlook_.friends) {
      if (auto free = free_order(*piece); !free.empty()) return free;
    }
    for (const auto* enemy : outlook_.enemies) weigh_fire(*enemy);
    for (const auto* piece : outlook_.friends) {
      weigh_rally(*piece);
      weigh_assaults(*piece);
      weigh_escape(*piece);
    }
    weigh_marches();
    if (best_worth_ == 0) weigh_parting_recon();
    return best_;
  }

 private:
  // Worth is about the chance in a thousand of keeping the initiative, shaded by what is gained.
  template <class... Args>
  void consider(int worth, fmt::format_string<Args...> text, Args&&... args) {
    if (worth <= 0) return;
    worth += random_.below(60);
    if (worth <= best_worth_) return;
    best_worth_ = worth;
    best_ = fmt::format(text, std::forward<Args>(args)...);
  }

  bool near(const Shown& a, const Shown& b, int bases) const { return rules_.within_bases(*a.at, *b.at, bases); }
  bool last_hour() const { return outlook_.known.progress.turn + 1 >= outlook_.known.progress.turns; }

  // Cover in which the enemy could have deployed, and that has not been cleared.
  bool suspect(const Feature& feature) const {
    return feature.gives_cover() && contains(outlook_.setting[enemy_of(outlook_.side)].zone, feature.middle) &&
           std::ranges::count(outlook_.scene.combed, outlook_.table.index_of(feature)) == 0;
  }

  int enemies_seeing(const Shown& piece, int bases) const {
    return static_cast<int>(std::ranges::count_if(outlook_.enemies, [&](const Shown* enemy) {
      return outlook_.type_of(*enemy).fights() && near(piece, *enemy, bases) && outlook_.sees(*enemy->at, *piece.at);
    }));
  }

  std::string answer() {
    for (const auto& passage : outlook_.known.situation.passages) {
      const Shown& target = outlook_[passage.piece];
      for (const auto* piece : outlook_.friends) {
        if (!piece->details.hidden && plan_reaction(outlook_, {piece}, target, {}))
          return fmt::format("react {} with {}", target.details.label, piece->details.label);
      }
    }
    return "react auto";
  }

  std::string free_order(const Shown& piece) {
    if (!piece.details.aboard.empty()) return "";
    if (piece.details.underground) return below_ground(piece);
    for (const auto step : {&Commander::standing_orders, &Commander::call, &Commander::passengers, &Commander::posture,
                            &Commander::hunt}) {
      if (auto text = (this->*step)(piece); !text.empty()) return text;
    }
    return "";
  }

  // Hidden stands wait for a close shot, and those with a charge to place give nothing away.
  std::string standing_orders(const Shown& piece) {
    const Stand& stand = piece.details;
    const Type& type = outlook_.type(stand);
    if (!type.has_small_arms() && !type.weapon) return "";
    const bool at_will = stand.watch.when == Watch::When::at_will;
    if (type.weapon && rules_.weapons[*type.weapon].flechette)
      return at_will ? fmt::format("watch {} within {}", stand.label, rules_.flechette_range) : "";
    if (!stand.hidden) return at_will ? "" : fmt::format("watch {} at will", stand.label);
    if (!at_will) return "";
    if (stand.satchels > 0) return fmt::format("watch {} hold", stand.label);
    for (const auto& feature : outlook_.table.features) {
      const bool watched =
          type.role == Role::sniper && feature.land == Land::paddy && outlook_.covers(posted(piece), feature.middle);
      if (watched && outlook_.sees(*piece.at, feature.middle))
        return fmt::format("watch {} only {}", stand.label, feature.name);
    }
    return fmt::format("watch {} within {}", stand.label,
                       type.role == Role::squad ? random_.between(4, 7) : random_.between(7, 11));
  }

  // High explosive on the thickest knot of enemies that is clear of friends; smoke on what it is no use shelling.
  std::string call(const Shown& observer) {
    if (observer.details.missions == 0 || observer.details.called) return "";
    const Shown* best = nullptr;
    std::ptrdiff_t most = 0;
    for (const auto* enemy : outlook_.enemies) {
      const Box area = outlook_.sheaf(outlook_.side, observer.details.battery, *enemy->at, false);
      const auto endangered = [&](const Shown* own) {
        return on_surface(*own) && outlook_.under(area.grown(rules_.base), *own->at);
      };
      const auto caught =
          std::ranges::count_if(outlook_.enemies, [&](const Shown* other) { return outlook_.under(area, *other->at); });
      if (caught <= most || std::ranges::any_of(outlook_.friends, endangered) ||
          !plan_call(outlook_, observer, *enemy->at, true, false))
        continue;
      most = caught;
      best = enemy;
    }
    if (best == nullptr) return "";
    const std::string where = fmt::format("{} with {}", to_text(*best->at), observer.details.label);
    const bool blind_it = outlook_.side == attacker && outlook_.type_of(*best).arc < 360;
    const bool dug_in = outlook_.cover_of(posted(*best), true) == Cover::bunker;
    if (dug_in && outlook_.side == attacker && plan_call(outlook_, observer, *best->at, false, true))
      return "smoke " + where;
    if (blind_it && plan_call(outlook_, observer, *best->at, true, true)) return "barrage " + where + " then smoke";
    return "barrage " + where;
  }

  // Troops get out when the enemy is at hand, and back in when he is not.
  std::string passengers(const Shown& vehicle) {
    const Stand& stand = vehicle.details;
    if (outlook_.type(stand).seats == 0) return "";
    const bool stranded = stand.immobilised || stand.morale == Morale::suppressed;
    const bool convoy = outlook_.side == attacker && std::ranges::any_of(outlook_.setting.objectives, &Objective::exit);
    if (stranded || !convoy || enemies_seeing(vehicle, 12) > 0) {
      const auto aboard = outlook_.passengers_of(vehicle);
      return !aboard.empty() && plan_dismount(outlook_, aboard) ? "dismount " + stand.label : "";
    }
    for (const auto* piece : outlook_.friends) {
      const bool idle = on_surface(*piece) && outlook_.type_of(*piece).on_foot() && near(*piece, vehicle, 4) &&
                        !outlook_.enemy_in_sight(*piece->at);
      if (idle && plan_mount(outlook_, {piece}, vehicle))
        return fmt::format("mount {} in {}", piece->details.label, stand.label);
    }
    return "";
  }

  std::string posture(const Shown& piece) {
    const Stand& stand = piece.details;
    if (stand.hidden) return "";
    if (stand.hugging && stand.morale == Morale::fit && !outlook_.enemy_in_sight(*piece.at) &&
        plan_rise(outlook_, {&piece}))
      return "rise " + stand.label;
    const bool caught_out =
        stand.morale == Morale::pinned && !stand.hugging && outlook_.cover_of(posted(piece), false) == Cover::open;
    if (caught_out && enemies_seeing(piece, 3) == 0 && outlook_.enemy_in_sight(*piece.at) &&
        plan_hug(outlook_, {&piece}))
      return "hug " + stand.label;
    if (outlook_.type(stand).arc == 360) return "";
    const Shown* nearest = nullptr;
    for (const auto* enemy : outlook_.enemies) {
      if (!outlook_.sees(*piece.at, *enemy->at) || !outlook_.type_of(*enemy).fights()) continue;
      if (outlook_.covers(posted(piece), *enemy->at)) return "";
      if (nearest == nullptr || distance_squared(*piece.at, *enemy->at) < distance_squared(*piece.at, *nearest->at))
        nearest = enemy;
    }
    if (nearest == nullptr || !plan_facing(outlook_, piece, *nearest->at)) return "";
    return fmt::format("face {} towards {}", stand.label, to_text(*nearest->at));
  }

  // Searches for the enemy's tunnels, and blocks or enters those that are found.
  std::string hunt(const Shown& piece) {
    if (!hunts_tunnels(outlook_)) return "";
    const Stand& stand = piece.details;
    const Feature* ground = outlook_.table.feature_at(*piece.at);
    for (const auto& section : outlook_.scene.sections) {
      if (!section.open() || outlook_.table.feature_at(section.at) != ground) continue;
      if (outlook_.type(stand).engineers && plan_block(outlook_, piece, section))
        consider(900, "block {} with {}", section.name, stand.label);
      if (!outlook_.type(stand).engineers && !section.entered && random_.percent(10) && plan_descent(outlook_, piece))
        return fmt::format("tunnel {} down", stand.label);
    }
    const bool worthwhile =
        ground != nullptr && (worth_searching(outlook_, *ground) || suspect(*ground)) && enemies_seeing(piece, 12) == 0;
    return worthwhile && plan_search(outlook_, piece) ? "search " + stand.label : "";
  }

  // Intruders press on into the unknown. Owners fall on intruders, and come up where an enemy is close or at the end.
  std::string below_ground(const Shown& piece) {
    const std::string& label = piece.details.label;
    const Section& here = *outlook_.scene.section(piece.details.section);
    const bool intruding = here.side != outlook_.side;
    const auto enemy_by = [&](const Section& section, bool underground, int bases) {
      return std::ranges::any_of(outlook_.known.pieces, [&](const Shown& other) {
        return other.details.side != outlook_.side && other.at && other.details.underground == underground &&
               rules_.within_bases(*other.at, section.at, bases);
      });
    };
    for (const auto& name : here.next) {
      const Section& next = *outlook_.scene.section(name);
      const bool inviting = intruding ? !next.entered : outlook_.type_of(piece).fights() && enemy_by(next, true, 0);
      if ((inviting || (!here.open() && random_.percent(30))) && plan_crawl(outlook_, piece, next))
        return fmt::format("tunnel {} to {}", label, name);
    }
    const bool needed = intruding || last_hour() || (here.found && enemy_by(here, false, 3));
    return needed && plan_ascent(outlook_, piece) ? fmt::format("tunnel {} up", label) : "";
  }

  void weigh_fire(const Shown& enemy) {
    const auto firers = best_firers(outlook_, enemy, true);
    if (firers.empty()) return;
    int failure = 1000;
    bool dark = false;
    for (const auto* piece : firers) {
      const Shot shot = aim(outlook_, posted(*piece), posted(enemy), Manner::any);
      failure = failure * (1000 - chance_to_suppress(shot)) / 1000;
      dark = dark || shot.dark;
    }
    const Type& type = outlook_.type_of(enemy);
    const bool from_hiding = std::ranges::all_of(firers, [](const Shown* piece) { return piece->details.hidden; });
    // An ambush is sprung at close quarters.
    if (from_hiding && !last_hour() && (failure > 750 || !near(*firers.front(), enemy, type.vehicle() ? 14 : 10)))
      return;
    const int worth =
        (1000 - failure) * (enemy.details.morale == Morale::suppressed ? 13 : 10) / (type.fights() ? 10 : 13) + 1;
    for (const auto* leader : outlook_.friends) {
      if (!dark || leader->details.flares == 0 || !plan_flare(outlook_, *leader, *enemy.at)) continue;
      consider(worth + 300, "flare {} with {}", to_text(*enemy.at), leader->details.label);
    }
    consider(worth, "shoot {} with {}", enemy.details.label, labels_of(firers));
  }

  void weigh_rally(const Shown& piece) {
    if (piece.details.morale == Morale::fit) return;
    if (const auto rally = plan_rally(outlook_, piece)) {
      const int sixths = std::clamp(7 - rally->test.target + total_of(rally->test.modifiers), 0, 6);
      consider(sixths * (piece.details.morale == Morale::suppressed ? 160 : 120), "rally {}", piece.details.label);
    }
  }

  void weigh_assaults(const Shown& piece) {
    const Type& type = outlook_.type_of(piece);
    if (!on_surface(piece) || piece.details.morale != Morale::fit ||
        (type.role != Role::squad && piece.details.satchels == 0))
      return;
    for (const auto* enemy : outlook_.enemies) {
      if (!near(piece, *enemy, 9)) continue;
      if (piece.details.satchels > 0) {
        const bool small = outlook_.type_of(*enemy).vehicle() && outlook_.type_of(*enemy).worth < 2;
        if (const auto move = plan_satchel(outlook_, piece, *enemy); move && !small) {
          consider(250 + safety_of(outlook_, *move) / 2, "satchel {} with {}", enemy->details.label,
                   piece.details.label);
        }
      }
      if (type.role == Role::squad) weigh_charge(piece, *enemy);
    }
  }

  void weigh_charge(const Shown& piece, const Shown& enemy) {
    auto group = outlook_.group_of(piece);
    std::erase_if(group, [&](const Shown* one) {
      const Role role = outlook_.type_of(*one).role;
      return (role != Role::squad && role != Role::leader && role != Role::cadre) || one->details.morale != Morale::fit;
    });
    const auto first_squad =
        std::ranges::find_if(group, [&](const Shown* one) { return outlook_.type_of(*one).role == Role::squad; });
    if (*first_squad != &piece) return;
    std::erase_if(group, [&](const Shown* one) {
      return !may_move(outlook_, *one) || !reaches(outlook_, *one, *enemy.at, &enemy);
    });
    const auto move = group.empty() ? refuse("") : plan_charge(outlook_, group, enemy);
    if (!move) return;
    std::vector<Posted> attackers;
    attackers.reserve(group.size());
    for (const auto* one : group) attackers.push_back(posted(*one));
    const Combat combat = expected_combat(outlook_, attackers, enemy);
    const int lead = total_of(combat.attacker) - total_of(combat.defender);
    const int safety = safety_of(outlook_, *move);
    const bool regulars = outlook_.type_of(piece).regulars;
    if (lead < (regulars && outlook_.side == attacker ? 1 : 2)) return;
    consider(std::min(550 + 100 * lead, 1000) * (regulars ? 500 + safety / 2 : safety) / 1000, "charge {} with {}",
             enemy.details.label, labels_of(group));
  }

  // A defender who is outgunned slips away, and a suppressed vehicle may back out of sight.
  void weigh_escape(const Shown& piece) {
    const Stand& stand = piece.details;
    const bool vehicle = outlook_.type(stand).vehicle();
    if (!on_surface(piece) || stand.hidden ||
        (vehicle ? stand.morale != Morale::suppressed : outlook_.side == attacker))
      return;
    if (!random_.percent(25) || enemies_seeing(piece, 8) < 2 || !may_move(outlook_, piece)) return;
    if (!vehicle && outlook_.setting[outlook_.side].viet_minh && !last_hour() && plan_descent(outlook_, piece))
      consider(600, "tunnel {} down", stand.label);
    const Point back =
        outlook_.table.nearest_on(*piece.at + step_towards(outlook_.setting[outlook_.side].edge, rules_.base * 6));
    const auto move = plan_move(outlook_, {&piece}, back, !vehicle);
    if (!move) return;
    const int safety = safety_of(outlook_, *move);
    if (vehicle || safety > 900)
      consider(safety / 2, "{} {} to {}", vehicle ? "move" : "retreat", stand.label, to_text(back));
  }

  Stands revealed_squads(Stands stands) const {
    std::erase_if(stands,
                  [&](const Shown* one) { return outlook_.type_of(*one).role != Role::squad || one->details.hidden; });
    return stands;
  }

  bool worth_recon(const Stands& firers, const Feature& feature) const {
    const auto there = [&](const Shown& piece) { return on_surface(piece) && feature.holds(*piece.at); };
    return suspect(feature) && std::ranges::none_of(outlook_.known.pieces, there) &&
           plan_recon(outlook_, firers, feature);
  }

  // With nothing else to do, it costs no more than passing.
  void weigh_parting_recon() {
    for (const auto* piece : outlook_.friends) {
      if (!on_surface(*piece) || piece->details.hidden || !outlook_.type_of(*piece).has_small_arms()) continue;
      const auto firers =
          outlook_.type_of(*piece).role == Role::squad ? revealed_squads(outlook_.group_of(*piece)) : Stands{piece};
      for (const auto& feature : outlook_.table.features) {
        if (worth_recon(firers, feature))
          consider(20 * static_cast<int>(firers.size()), "recon {} with {}", feature.name, labels_of(firers));
      }
    }
  }

  void weigh_marches() {
    auto waiting = outlook_.friends;
    while (!waiting.empty() && best_worth_ < safe_march) {
      const Shown& piece = *waiting[static_cast<std::size_t>(random_.below(static_cast<int>(waiting.size())))];
      const auto group = marching_with(outlook_, piece);
      std::erase_if(waiting, [&](const Shown* one) { return one == &piece || std::ranges::count(group, one) > 0; });
      const auto march = group.empty() ? std::nullopt : next_march(outlook_, group);
      if (!march) continue;
      const Feature* ground = outlook_.table.feature_at(march->ends);
      const auto firers = revealed_squads(group);
      if (ground != nullptr && firers.size() >= 2 && random_.percent(30) && worth_recon(firers, *ground)) {
        consider(march->worth, "recon {} with {}", ground->name, labels_of(firers));
      } else {
        consider(march->worth, "move {} to {}", labels_of(group), to_text(march->to));
      }
    }
  }

  const Outlook& outlook_;
  const Tables& rules_ = outlook_.rules;
  Random& random_;
  std::string best_ = "end";
  int best_worth_ = 0;
};

}  // namespace

std::string advise(const Setting& setting, const Known& known, Random& random) {
  const Outlook outlook(setting, known);
  return Commander(outlook, random).order();
}

}  // namespace starshell::indochina

// What an order would come to: where it goes, what it risks, and the contest from which its odds are worked out.
#include <algorithm>

#include "common/text.hpp"
#include "indochina/orders.hpp"

namespace starshell::indochina {
namespace {

using Contest = std::function<std::string(Dice&)>;

// Nobody is shown the dice of a forecast.
constexpr Audience nobody = Audience::umpire_alone();

Contest either(Test test, std::string success, std::string failure) {
  return [test = std::move(test), success = std::move(success), failure = std::move(failure)](Dice& dice) {
    return dice.test(test) ? success : failure;
  };
}

// What shots come to on one target, as they are added up.
struct Toll {
  const Type* type = nullptr;
  Morale morale = Morale::fit;
  Morale worst = Morale::fit;
  bool tracks = false;

  void add(const Damage& damage) {
    morale = after(morale, damage.effect, *type);
    worst = morale == Morale::killed ? morale : std::max(worst, damage.effect);
    tracks = tracks || damage.track_hits > 0;
  }

  std::string effect() const {
    if (worst >= Morale::suppressed) return worst == Morale::killed ? "killed" : "suppressed";
    if (tracks) return type->four_wheels ? "immobilised" : "hit in the tracks";
    return worst == Morale::pinned && !type->vehicle() ? "pinned" : "no effect";
  }

  std::string outcome() const {
    return (worst >= Morale::suppressed ? "suppressed or worse: " : "not suppressed: ") + effect();
  }
};

std::string modifiers_in_words(const Modifiers& modifiers) {
  std::string text;
  for (const auto& [name, value] : modifiers) {
    if (value != 0) text += fmt::format("{}{:+} {}", text.empty() ? "" : ", ", value, name);
  }
  return text.empty() ? "nothing" : text;
}

// Ties are thrown again, so the odds are those of one die with a face for each throw that is not a tie.
Contest decided(const Combat& combat, bool in_tunnel, int margin) {
  const int lead = total_of(combat.attacker) - total_of(combat.defender);
  std::array<int, 4> ways{};
  for (int own = 1; own <= 6; ++own) {
    for (int other = 1; other <= 6; ++other) {
      const bool wins = own + lead > other;
      const bool fatal = !in_tunnel || (wins ? own - other : other - own) >= margin;
      if (own + lead != other) ++ways.at((wins ? 0U : 2U) + (fatal ? 0U : 1U));
    }
  }
  const std::array<const char*, 4> names{in_tunnel ? "won: enemy killed" : "won", "won: enemy falls back",
                                         in_tunnel ? "lost: killed" : "lost", "lost: falls back"};
  DiceTable table{{"combat", nobody, 0}};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    if (ways.at(i) > 0) table.rows.push_back({table.dice.sides += ways.at(i), names.at(i)});
  }
  return [table](Dice& dice) { return table.rows[dice.table(table)].name; };
}

class Forecaster {
 public:
  explicit Forecaster(const Outlook& outlook) : outlook_(outlook) {}

  Forecast operator()(const Move& move) {
    for (const auto& leg : move.legs) follow(move.purpose, outlook_[leg.piece], leg.to);
    const Shown& first = outlook_[move.legs.front().piece];
    switch (move.purpose) {
      case Purpose::charge: charge(move); break;
      case Purpose::satchel: satchel(first, outlook_[*move.target]); break;
      case Purpose::block:
        attempt(first, "tries to block " + move.section,
                either({{"block", nobody}, rules_.block, {}}, "blocked", "fails; initiative lost"));
        break;
      case Purpose::search: {
        const Feature& ground = *outlook_.table.feature_at(*first.at);
        attempt(first, "searches " + ground.name,
                either(search_test(outlook_, first.details, ground), "any mouth is found", "nothing is learnt"));
        break;
      }
      case Purpose::descend: below(first, move.section); break;
      case Purpose::mount: say(first, "then mounts " + outlook_.name_of(outlook_[*move.target])); break;
      case Purpose::rise: say(first, move.legs.size() > 1 ? "and its group rise" : "rises"); break;
      case Purpose::face: say(first, fmt::format("turns to face {} degrees", move.facing)); break;
      default: break;
    }
    return std::move(forecast_);
  }

  Forecast operator()(const Fire& fire) {
    const Shown& target = outlook_[fire.target];
    for (const auto& [firer, shot] : fire.volleys) {
      say(outlook_[firer], fmt::format("fires at {}: {}", outlook_.name_of(target), shot.in_words()));
      warn_if_hidden(outlook_[firer]);
    }
    if (fire.reacting_at)
      forecast_.assumptions.push_back(fmt::format("if it is fired at as it passes {}, and is not a charge by regulars",
                                                  to_text(*fire.reacting_at)));
    if (!fire.reacting_at)
      forecast_.dangers.emplace_back("Unless it is suppressed or killed, you lose the initiative.");
    forecast_.contest = [&rules = rules_, volleys = fire.volleys, reacting = fire.reacting_at.has_value(),
                         untouched = toll_on(target)](Dice& dice) {
      Toll toll = untouched;
      for (const auto& volley : volleys) {
        if (toll.worst < (reacting ? Morale::suppressed : Morale::killed))
          toll.add(roll_shot(dice, rules, volley.shot, "fire", nobody));
      }
      return toll.outcome();
    };
    return std::move(forecast_);
  }

  Forecast operator()(const Recon& recon) {
    for (const auto firer : recon.firers) warn_if_hidden(outlook_[firer]);
    forecast_.summary = fmt::format("Recon by fire into {}, by {}.", outlook_.table.features[recon.feature].name,
                                    count_of(static_cast<int>(recon.firers.size()), "stand"));
    forecast_.assumptions.emplace_back("if somebody is hidden there");
    forecast_.contest =
        [pool = DicePool{{"recon", nobody, 6, static_cast<int>(recon.firers.size())}, rules_.recon, {}}](Dice& dice) {
          return std::string(dice.hits(pool) > 0 ? "revealed" : "nobody found; initiative lost");
        };
    return std::move(forecast_);
  }

  Forecast operator()(const Call& call) {
    const Shown& observer = outlook_[call.observer];
    const Battery& battery = rules_.batteries[observer.details.battery];
    say(observer, fmt::format("calls {} {} on {}{}", battery.name,
                              !call.explosive ? "smoke"
                              : call.smoke    ? "high explosive, then smoke,"
                                              : "high explosive",
                              to_text(call.at), call.registered ? ", a registered target" : ""));
    const Box area = outlook_.sheaf(outlook_.side, observer.details.battery, call.at, false);
    for (const auto& piece : outlook_.known.pieces) {
      if (!call.explosive || !on_surface(piece)) continue;
      if (outlook_.under(area, *piece.at)) {
        say(piece, "is under it: " +
                       blast(outlook_, battery.dice, posted(piece), outlook_.cover_of(posted(piece), true)).in_words());
      }
      if (piece.details.side == outlook_.side &&
          outlook_.under(area.grown(call.registered ? Length{} : rules_.base), *piece.at)) {
        forecast_.dangers.push_back(fmt::format("It may fall on your own {}.", outlook_.name_of(piece)));
      }
    }
    if (call.registered) return std::move(forecast_);
    forecast_.contest = [&rules = rules_](Dice& dice) -> std::string {
      if (!dice.test({{"call", nobody}, rules.call, {}})) return "no answer";
      return dice.test({{"deviation", nobody}, rules.deviation + 1, {}}) ? "arrives: on target" : "arrives: a base off";
    };
    return std::move(forecast_);
  }

  Forecast operator()(const Rally& rally) {
    say(outlook_[rally.piece], "tries to rally");
    forecast_.contest = either(rally.test, "rallies", "fails; initiative lost");
    return std::move(forecast_);
  }

  Forecast operator()(const Crawl& crawl) {
    below(outlook_[crawl.piece], crawl.section);
    return std::move(forecast_);
  }

  Forecast operator()(const Deploy&) { return {"You deploy, unseen by the enemy."}; }
  Forecast operator()(const Bail&) {
    return {"They bail out, and each throws to rally as if suppressed: pinned if it passes, suppressed if not."};
  }
  Forecast operator()(const Hug&) { return {"They hug the ground."}; }
  Forecast operator()(const Flare& flare) {
    return {fmt::format("A flare lights {} round {} for this initiative.", count_of(rules_.flare_light, "base"),
                        to_text(flare.at))};
  }
  Forecast operator()(const SetWatch& set) {
    return {fmt::format("Standing orders: {}.", watch_in_words(outlook_.setting, set.watch))};
  }
  Forecast operator()(const SetAsking& set) {
    return {set.asks ? "You will be asked about each reaction." : "Standing orders will settle reactions."};
  }
  Forecast operator()(const Delegate&) { return {"Your standing orders answer for you."}; }
  Forecast operator()(const End&) {
    return {outlook_.known.situation.asking ? "You hold your fire." : "The initiative passes to the enemy."};
  }

 private:
  void say(const Shown& piece, const std::string& what) {
    forecast_.summary +=
        fmt::format("{}{} {}.", forecast_.summary.empty() ? "" : " ", capitalised(outlook_.name_of(piece)), what);
  }

  void warn_if_hidden(const Shown& piece) {
    if (piece.details.hidden) forecast_.dangers.push_back(capitalised(outlook_.name_of(piece)) + " would be revealed.");
  }

  Toll toll_on(const Shown& target) const { return {&outlook_.type_of(target), target.details.morale}; }

  void attempt(const Shown& piece, const std::string& what, Contest contest) {
    say(piece, what);
    forecast_.assumptions.emplace_back("if reactive fire does not stop it");
    forecast_.contest = std::move(contest);
  }

  void follow(Purpose purpose, const Shown& piece, Point to) {
    const bool emerges = purpose == Purpose::dismount || purpose == Purpose::surface;
    const Point from = emerges ? to : *piece.at;
    const Feature* ground = outlook_.table.feature_at(to);
    if (from != to || emerges)
      say(piece, fmt::format("{} {} ({})", emerges ? "comes out at" : "moves to", to_text(to),
                             ground != nullptr ? ground->name : "in the open"));
    if (from != to) forecast_.tracks.push_back({piece.id, {from, to}});
    if (outlook_.known.progress.deploying()) return;
    const std::string name = capitalised(outlook_.name_of(piece));
    const auto points = exposed_points(outlook_, purpose == Purpose::retreat, from, to, rules_.half_base());
    Stand risen = piece.details;
    risen.hugging = false;
    std::vector<std::string> threats;
    for (const auto* enemy : outlook_.enemies) {
      if (const Shot shot = first_reaction(outlook_, *enemy, risen, points))
        threats.push_back(fmt::format("{} ({})", outlook_.name_of(*enemy), shot.in_words()));
    }
    if (!threats.empty())
      forecast_.dangers.push_back(fmt::format("{} could be fired at by {}.", name, listing(threats, "and")));
    if (std::ranges::any_of(points, [&](Point at) { return outlook_.enemy_in_sight(at); })) warn_if_hidden(piece);
    for (const auto& hazard : outlook_.scene.hazards) {
      const bool mines = hazard.kind == Hazard::Kind::mines;
      if (!hazard.threatens(outlook_.side) || from == to) continue;
      if (mines && contains(hazard.outline, to) && !contains(hazard.outline, from))
        forecast_.dangers.push_back(name + " would enter a minefield.");
      if (!mines && contains(hazard.outline, from) && !piece.details.through_wire &&
          !outlook_.type_of(piece).vehicle()) {
        forecast_.dangers.push_back(fmt::format("{} must throw {} to get through the obstacle.", name,
                                                rules_.wire - (piece.details.ladders ? rules_.ladders : 0)));
      }
    }
  }

  void charge(const Move& move) {
    const Shown& target = outlook_[*move.target];
    std::vector<Posted> attackers;
    attackers.reserve(move.legs.size());
    for (const auto& leg : move.legs) attackers.push_back(posted(outlook_[leg.piece]));
    const Combat combat = expected_combat(outlook_, attackers, target);
    forecast_.summary += fmt::format(" Close combat with {}: you add {}; he adds {}.", outlook_.name_of(target),
                                     modifiers_in_words(combat.attacker), modifiers_in_words(combat.defender));
    forecast_.assumptions = {"if all of them get there", "if no hidden stand is beside it", "ties are thrown again"};
    forecast_.contest = decided(combat, false, 0);
  }

  void satchel(const Shown& piece, const Shown& target) {
    std::vector<Shot> blasts;
    for (int count = 0; count <= 6; ++count) blasts.push_back(satchel_blast(outlook_, count, posted(target)));
    say(piece, "places a charge against " + outlook_.name_of(target));
    forecast_.assumptions.emplace_back("if it is not fired at on the way");
    forecast_.contest = [&rules = rules_, blasts, fired_at = piece.details.fired_at,
                         untouched = toll_on(target)](Dice& dice) {
      Toll toll = untouched;
      const int count = satchel_dice(dice, rules, fired_at, nobody);
      toll.add(roll_shot(dice, rules, blasts[static_cast<std::size_t>(count)], "fire", nobody));
      return toll.outcome();
    };
  }

  // The owners of a tunnel know who has come into it. Intruders can only suppose a squad.
  void below(const Shown& piece, const std::string& name) {
    say(piece, "goes into " + name);
    const Section& section = *outlook_.scene.section(name);
    const auto& pieces = outlook_.known.pieces;
    const auto intruder = std::ranges::find_if(pieces, [&](const Shown& other) {
      return other.details.side != outlook_.side && other.details.underground && *other.at == section.at;
    });
    if (section.side == outlook_.side && intruder == pieces.end()) return;
    if (section.side != outlook_.side)
      forecast_.assumptions.emplace_back("if an unsuppressed squad is waiting there, with room to fall back");
    const Stand squad{.side = enemy_of(outlook_.side), .type = rules_.rifles};
    forecast_.contest =
        decided(tunnel_combat(outlook_, piece.details, intruder == pieces.end() ? squad : intruder->details), true,
                rules_.tunnel_margin);
  }

  const Outlook& outlook_;
  const Tables& rules_ = outlook_.rules;
  Forecast forecast_;
};

}  // namespace

std::vector<Point> exposed_points(const Battlefield& field, bool retreat, Point from, Point to, Length stride) {
  auto points = from == to ? std::vector{to} : strides_along({from, to}, stride);
  std::erase_if(points, [&](Point at) { return retreat && field.screens_retreat(from, at); });
  return points;
}

Shot first_reaction(const Battlefield& field, const Shown& enemy, const Stand& mover, std::span<const Point> points) {
  Shot shot{.bar = Shot::Bar::out_of_sight};
  for (auto at = points.begin(); at != points.end() && !shot && !enemy.details.no_fire; ++at) {
    shot = aim(field, posted(enemy), {mover, *at}, Manner::reactive);
  }
  return shot;
}

Combat expected_combat(const Outlook& outlook, std::span<const Posted> attackers, const Shown& target) {
  std::vector<Posted> defenders{posted(target)};
  for (const auto* other : outlook.enemies) {
    if (other != &target && stands_by(outlook, posted(*other), posted(target))) defenders.push_back(posted(*other));
  }
  return close_combat(outlook, attackers, defenders);
}

Forecast forecast(const Setting& setting, const Known& known, const Order& order) {
  const Outlook outlook(setting, known);
  return std::visit(Forecaster(outlook), order);
}

}  // namespace starshell::indochina

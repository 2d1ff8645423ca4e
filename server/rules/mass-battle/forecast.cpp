// What an order would come to, from what its giver knows.
#include <cstdlib>
#include <map>

#include "common/text.hpp"
#include "mass/orders.hpp"
#include "mass/wording.hpp"

namespace starshell::mass {
namespace {

// The first round of a combat, reduced to its dice.
struct Exchange {
  std::vector<Attack> ours;
  std::vector<Attack> theirs;
  int support = 0;  // ours less theirs

  int lead(Dice& dice) const {
    const int dealt = unsaved_hits_in_all(dice, ours);
    return dealt - unsaved_hits_in_all(dice, theirs) + support;
  }
};

std::string_view verdict_on(int lead) { return lead > 0 ? "wins" : lead == 0 ? "draws" : "loses"; }

// Shots or a bolt at one unit, with what has already hit it in this turn.
struct Pelting {
  std::vector<Attack> attacks;
  int stands = 0, hits_to_a_stand = 1, spare = 0, stung = 0;
  bool defended = false;

  std::string outcome(Dice& dice) const {
    const int hits =
        attacks.size() == 1 ? unsaved_hits(dice, "shoot", attacks.front()) : unsaved_hits_in_all(dice, attacks);
    if (hits == 0) return "no hits";
    const int lost = (spare + hits) / hits_to_a_stand;
    if (lost >= stands) return count_of(hits, "hit") + ": destroyed";
    const bool confused = dice.hits({{"drive", both_sides(), 6, drive_back_dice(stung + hits, defended)}, 6, {}}) > 0;
    return fmt::format("{}: {} lost{}", count_of(hits, "hit"), lost == 0 ? "no stand" : count_of(lost, "stand"),
                       confused ? ", confused" : "");
  }
};

class Foresight {
 public:
  explicit Foresight(const Outlook& outlook) : outlook_(outlook), field_(outlook.field) {}

  Forecast operator()(const Deploy& order) {
    out_.summary = order.the_rest ? "The rest of your army is placed for you."
                   : order.finish ? "Your deployment ends."
                                  : fmt::format("{}: placed at {}.", capitalised(outlook_.names(order.placings)),
                                                to_text(middle_of(order.placings)));
    return out_;
  }

  Forecast operator()(const March& order) {
    for (const auto& unit : order.to) out_.tracks.push_back({outlook_[unit].id, {field_[unit.key].at(), unit.at()}});
    out_.summary =
        fmt::format("{}: {}. {}", capitalised(outlook_.names(order.from)), deed_of(order), authority_for(order));
    std::optional<Exchange> round;
    if (order.target) {
      const Battlefield after = after_charging(field_, order);
      round = round_of(after, after[*order.target]);
    } else {
      out_.assumptions.emplace_back("if no unseen enemy comes into sight, which would halt the move");
      warn_of_charges(order.to);
    }
    if (order.command && order.command->rank == Rank::general)
      out_.dangers.emplace_back("If the general fails, there are no more orders this turn.");
    if (!order.command && !round) return out_;
    out_.contest = [command = order.command, round, side = outlook_.side](Dice& dice) {
      const Answer answer = command ? give_order(dice, *command, Audience::only(side)) : Answer::obeyed;
      if (answer != Answer::obeyed || !round) return std::string(in_words(answer));
      return fmt::format("{}{} the first round", command ? "obeyed: " : "", verdict_on(round->lead(dice)));
    };
    return out_;
  }

  Forecast operator()(const Ride& order) {
    const Point from = field_[order.to.key].at();
    out_.summary = fmt::format("{} moves {} to {}.", capitalised(outlook_.name(order.to)),
                               to_text(distance(from, order.to.at())), to_text(order.to.at()));
    out_.tracks.push_back({outlook_[order.to].id, {from, order.to.at()}});
    if (const Body* escort = field_.escort_of(order.to))
      out_.dangers.push_back(fmt::format("He will touch {}, and be lost if they are.", outlook_.name(*escort)));
    warn_of_closing();
    return out_;
  }

  Forecast operator()(const Shoot& order) {
    if (order.volleys.empty()) return {"No unit has a shot."};
    std::map<std::size_t, std::vector<Attack>> by_target;
    for (const auto& [by, attack] : order.volleys) {
      by_target[attack.target].push_back(attack);
      out_.summary +=
          fmt::format("{}{} at {}: {}.", out_.summary.empty() ? "" : " ", capitalised(outlook_.name(field_[by])),
                      outlook_.name(field_[attack.target]), attack.in_words());
    }
    if (by_target.size() == 1) {
      out_.contest = [pelting = pelting_by(by_target.begin()->second)](Dice& dice) { return pelting.outcome(dice); };
    } else {
      std::vector<Attack> all;
      all.reserve(order.volleys.size());
      for (const auto& volley : order.volleys) all.push_back(volley.attack);
      out_.contest = [all](Dice& dice) { return count_of(unsaved_hits_in_all(dice, all), "hit") + " in all"; };
    }
    warn_of_closing();
    return out_;
  }

  Forecast operator()(const Cast& order) {
    const std::string wizard = capitalised(outlook_.name(field_[order.wizard]));
    std::optional<Pelting> bolt;
    if (const auto* attack = std::get_if<Attack>(&order.spell)) {
      out_.summary =
          fmt::format("{} tries a bolt at {}: {}.", wizard, outlook_.name(field_[attack->target]), attack->in_words());
      bolt = pelting_by({*attack});
    } else {
      out_.summary = fmt::format("{} tries a light at {}.", wizard, to_text(std::get<Point>(order.spell)));
      out_.dangers.emplace_back("The enemy will see the light, and whatever it shows.");
    }
    out_.contest = [bolt, &rules = outlook_.rules, side = outlook_.side](Dice& dice) -> std::string {
      if (!cast_spell(dice, rules, Audience::only(side))) return "fails";
      if (!bolt) return "cast";
      std::string outcome = bolt->outcome(dice);
      std::ranges::replace(outcome, ':', ',');
      return "cast: " + outcome;
    };
    warn_of_closing();
    return out_;
  }

  Forecast operator()(const Fight& order) {
    out_.summary = fmt::format("The first round of the combat of {}.", outlook_.name(field_[order.unit]));
    out_.contest = [round = round_of(field_, field_[order.unit])](Dice& dice) {
      const int lead = round.lead(dice);
      const int margin = std::abs(lead);
      return lead == 0 ? "draws"
                       : fmt::format("{}: by {}", verdict_on(lead),
                                     margin <= 2   ? "1 or 2"
                                     : margin <= 5 ? "3 to 5"
                                                   : "6 or more");
    };
    warn_of_closing();
    return out_;
  }

  Forecast operator()(const SetStance& order) {
    out_.summary = fmt::format("{} will {} on winning a round.", count_of(static_cast<int>(order.units.size()), "unit"),
                               in_words(order.stance));
    return out_;
  }

  Forecast operator()(const End& /*order*/) {
    out_.summary = "Your turn ends.";
    for (const Body* unit : outlook_.units) {
      if (marks_for(outlook_, *unit)) out_.dangers.push_back(capitalised(outlook_.name(*unit)) + " could still shoot.");
      if (may_fight(outlook_, *unit)) {
        out_.dangers.push_back(fmt::format("{} will fight: \"odds fight {}\" gives the chances.",
                                           capitalised(outlook_.name(*unit)), outlook_.label(*unit)));
      }
    }
    return out_;
  }

 private:
  std::string deed_of(const March& order) const {
    const Body& first = order.to.front();
    if (order.target) {
      const Body& target = field_[*order.target];
      constexpr std::array faces{"front", "right flank", "rear", "left flank"};
      return fmt::format("a charge of {} against the {} of {}",
                         to_text(distance(field_[first.key].shape, target.shape)),
                         faces.at(static_cast<std::size_t>(face_toward(target.shape, first.shape, contact_gap))),
                         outlook_.name(target));
    }
    const Point to = middle_of(order.to);
    return fmt::format("{} to {}, facing {}{}", to_text(distance(middle_of(order.from), to)), to_text(to),
                       facing_in_words(first.look.facing), first.look.column ? " in column" : "");
  }

  std::string authority_for(const March& order) const {
    if (!order.command) return "No order is needed.";
    return fmt::format("{} needs {}.", capitalised(outlook_.name(field_[order.command->commander])),
                       order.command->reckoning());
  }

  Exchange round_of(const Battlefield& field, const Body& unit) {
    const Melee melee = melee_around(field, unit);
    const Melee::Party& ours = melee[outlook_.side];
    const Melee::Party& theirs = melee[enemy_of(outlook_.side)];
    for (const auto* party : {&ours, &theirs}) {
      for (const auto& [by, attack] : party->blows) {
        const bool plain = ours.units.size() + theirs.units.size() == 2;
        out_.summary += fmt::format(" {}{}: {}.", capitalised(outlook_.name(field[by])),
                                    plain ? "" : " at " + outlook_.label(field[attack.target]), attack.in_words());
      }
    }
    if (ours.support + theirs.support > 0)
      out_.summary += fmt::format(" Support: {} to {}.", ours.support, theirs.support);
    out_.assumptions.emplace_back("if no unseen foot support the enemy");
    return {ours.attacks(), theirs.attacks(), ours.support - theirs.support};
  }

  Pelting pelting_by(std::vector<Attack> attacks) {
    const Body& target = field_[attacks.front().target];
    out_.assumptions.emplace_back("if nothing else hits it this turn");
    return {std::move(attacks),
            target.look.stands,
            field_.troops(target).hits,
            target.look.hits,
            outlook_[target].details.stung,
            field_.defended(target)};
  }

  void warn_of_charges(std::span<const Body> units) {
    for (const Body* enemy : outlook_.enemies) {
      const auto exposed = [&](const Body& unit) {
        return within(enemy->shape, unit.shape, field_.pace(*enemy)) && field_.sees(enemy->shape, unit.shape);
      };
      if (!enemy->look.fighting && std::ranges::any_of(units, exposed))
        out_.dangers.push_back(capitalised(outlook_.name(*enemy)) + " will be near enough to charge.");
    }
  }

  void warn_of_closing() {
    if (outlook_.phase == Phase::command)
      out_.dangers.emplace_back("No unit can move after this, until your next turn.");
  }

  const Outlook& outlook_;
  const Battlefield& field_;
  Forecast out_;
};

}  // namespace

Forecast forecast(const Setting& setting, const Known& known, const Order& order) {
  const Outlook outlook(setting, known);
  return std::visit(Foresight(outlook), order.what);
}

}  // namespace starshell::mass

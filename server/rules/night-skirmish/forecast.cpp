// What an order would come to: its contest for the odds, and the known dangers on its way.
#include "common/text.hpp"
#include "night/actions.hpp"
#include "night/contests.hpp"
#include "night/paths.hpp"

namespace starshell::night {
namespace {

// Each roll of a move doubles the ways that it can go.
constexpr std::size_t most_rolls_counted = 10;

constexpr std::string_view fails_command = "out of command, and does nothing";

void add_once(std::vector<std::string>& lines, std::string line) {
  if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
}

std::string melee_in_words(const MeleeOutcome& outcome) {
  if (outcome.winner == Winner::nobody) return "a tie";
  return fmt::format("{} {}", outcome.winner == Winner::attacker ? "wins: the enemy is" : "loses: he is",
                     in_words(outcome.wound));
}

// A contest keeps references to the setting and to what is known, which outlive the forecast.
class Forecaster {
 public:
  Forecaster(const Setting& setting, const Known& known) : outlook_(setting, known) {}

  Forecast operator()(const Move& order) const {
    Forecast forecast;
    Known after = outlook_.known();
    std::vector<Details> rolling;
    for (const auto id : order.pieces) {
      const Outlook outlook(outlook_.setting(), after);
      const Shown& piece = outlook.piece(id);
      if (!forecast.summary.empty()) forecast.summary += ' ';
      const auto path = path_for(outlook, piece, order.course, order.sneak);
      if (!path) {
        forecast.summary += path.error().reason;
        continue;
      }
      const Length cost = outlook.cost(*path);
      const Pace pace = pace_for(outlook.night(), cost);
      forecast.summary +=
          fmt::format("{} goes {} to {}", capitalised(name_of(piece)), outlook.text(cost), outlook.text(path->back()));
      forecast.summary += outlook.setting().free        ? "."
                          : pace == Pace::at_the_double ? ", at the double."
                                                        : fmt::format(", at a {}.", in_words(pace));
      if (piece.details.secrets->evading && !order.sneak && pace != Pace::slow_march) {
        forecast.dangers.push_back(
            fmt::format("{} is evading, and more than a slow march gives it away.", capitalised(name_of(piece))));
      }
      add_dangers(piece, *path, order.sneak, forecast.dangers);
      if (order.sneak || (piece.details.spotted && !piece.details.secrets->in_command))
        rolling.push_back(piece.details);
      forecast.tracks.push_back({id, *path});
      std::ranges::find(after.pieces, id, &Shown::id)->at = path->back();
    }
    forecast.assumptions.emplace_back("if nothing unknown stops it on the way");
    if (rolling.size() > most_rolls_counted) {
      forecast.assumptions.push_back(
          fmt::format("ask about {} pieces or fewer to see the chances", most_rolls_counted));
    } else if (!rolling.empty()) {
      forecast.contest = [rolling, sneak = order.sneak, &night = outlook_.night()](Dice& dice) -> std::string {
        const auto passed = std::ranges::count_if(rolling, [&](const Details& piece) {
          return sneak ? dice.test(sneak_test(night, piece)) : obeys(dice, night, piece);
        });
        if (rolling.size() > 1)
          return fmt::format("{} of {} {}", passed, rolling.size(), sneak ? "evading" : "out of command move");
        if (sneak) return passed > 0 ? "moves, evading" : "moves, not evading";
        return std::string(passed > 0 ? "moves" : fails_command);
      };
    }
    return forecast;
  }

  Forecast operator()(const Spot& order) const {
    const Shown& piece = outlook_.piece(order.piece);
    const Shown& target = outlook_.piece(order.target);
    Forecast forecast = aimed("{} looks for {}, {} away.", piece, target);
    forecast.assumptions.push_back(fmt::format("if {} is not evading", name_of(target)));
    forecast.contest = [test = spot_test(outlook_.night(), piece.details, distance(*piece.at, *target.at))](
                           Dice& dice) { return dice.test(test) ? "spotted" : "sees nothing"; };
    return forecast;
  }

  Forecast operator()(const Hide& order) const {
    const Shown& piece = outlook_.piece(order.piece);
    Forecast forecast{capitalised(name_of(piece)) + " tries to hide."};
    forecast.contest = [test = hide_test(outlook_.night(), piece.details)](Dice& dice) {
      return dice.test(test) ? "hides" : "fails to hide";
    };
    return forecast;
  }

  Forecast operator()(const Shoot& order) const {
    const Shown& piece = outlook_.piece(order.piece);
    const Shown& target = outlook_.piece(order.target);
    Forecast forecast = aimed("{} shoots at {}, {} away.", piece, target);
    if (!piece.details.spotted) forecast.dangers.push_back(fmt::format("The shot gives {} away.", name_of(piece)));
    if (outlook_.setting().manual) {
      forecast.summary +=
          fmt::format(" The target is {}, {}.", outlook_.has_cover(*target.at, *piece.at) ? "in cover" : "in the open",
                      outlook_.lit(*target.at) ? "lit" : "in the dark");
      return forecast;
    }
    forecast.contest = [table = table(), &piece, &target](Dice& dice) -> std::string {
      if (!obeys(dice, table.night(), piece.details)) return std::string(fails_command);
      const auto wound = fire(dice, table, piece, target);
      return wound ? fmt::format("hit: {}", in_words(*wound)) : "miss";
    };
    return forecast;
  }

  Forecast operator()(const Charge& order) const {
    const Shown& piece = outlook_.piece(order.piece);
    const Shown* met = &outlook_.piece(order.target);
    Forecast forecast = aimed("{} charges {}, {} away.", piece, *met);
    Point end = order.to;
    for (const auto at : outlook_.ground().strides({*piece.at, *met->at}, stride, outlook_.scene().open)) {
      if (outlook_.in_contact(at, *met->at)) break;
      if (const auto* other = outlook_.enemy_touching(at)) {
        forecast.dangers.push_back(
            fmt::format("{} is in the way, and would be fought instead.", capitalised(name_of(*other))));
        met = other;
        end = at;
        break;
      }
    }
    forecast.tracks.push_back({piece.id, {*piece.at, end}});
    if (!piece.details.spotted) forecast.dangers.push_back(fmt::format("The charge gives {} away.", name_of(piece)));
    if (outlook_.setting().manual) return forecast;
    allow_for_skills(forecast);
    if (!met->details.spotted)
      forecast.assumptions.push_back(fmt::format("if {} is real, regular and unhurt", name_of(*met)));
    forecast.assumptions.emplace_back("if no unspotted enemy is touched first");

    Fighter attacker = fighter(piece);
    Fighter defender = fighter(*met);
    attacker.charging = met->details.spotted;
    attacker.surprise = !piece.details.spotted;
    defender.surprise = !met->details.spotted;
    forecast.contest = [table = table(), &piece, attacker, defender](Dice& dice) {
      if (!obeys(dice, table.night(), piece.details)) return std::string(fails_command);
      return melee_in_words(melee(dice, table, attacker, defender));
    };
    return forecast;
  }

  Forecast operator()(const Fight& order) const {
    const Shown& piece = outlook_.piece(order.piece);
    const Shown& target = outlook_.piece(order.target);
    Forecast forecast = aimed("{} fights {}, {} away.", piece, target);
    if (outlook_.setting().manual) return forecast;
    allow_for_skills(forecast);
    forecast.contest = [table = table(), attacker = fighter(piece), defender = fighter(target)](Dice& dice) {
      return melee_in_words(melee(dice, table, attacker, defender));
    };
    return forecast;
  }

  Forecast operator()(const Reload& order) const {
    const Shown& piece = outlook_.piece(order.piece);
    const int left = std::max(order.turns - piece.details.secrets->reloading, 1);
    return {fmt::format("{} needs {} of reloading, this one included.", capitalised(name_of(piece)),
                        count_of(left, "turn"))};
  }

  Forecast operator()(const FireCarcass& order) const {
    const Length radius = outlook_.night().carcass_radius;
    Forecast forecast{fmt::format("A carcass aimed at {} lights {} around where it lands.", outlook_.text(order.at),
                                  outlook_.text(radius))};
    for (const auto* piece : outlook_.friends()) {
      if (!piece->details.spotted && outlook_.shines({order.at, radius, {}}, *piece->at)) {
        forecast.dangers.push_back(fmt::format("On the point, it would turn over your own {}.", name_of(*piece)));
      }
    }
    forecast.contest = [&night = outlook_.night(), side = outlook_.side(), radius](Dice& dice) {
      const Point drift = carcass_drift(dice, night, side);
      if (drift == Point{}) return "lands on the point";
      return within(drift, Point{}, radius) ? "scatters: its light still reaches the point" : "scatters: wide";
    };
    return forecast;
  }

  Forecast operator()(const Declaration& order) const { return forecast_of(outlook_, order); }

  template <class Certain>
  Forecast operator()(const Certain& /*order*/) const {
    return {"That order is allowed, and rolls no dice."};
  }

 private:
  Fighter fighter(const Shown& piece) const { return fighter_from(outlook_.setting(), piece.details); }
  Table table() const { return {outlook_.setting(), outlook_.scene()}; }

  Forecast aimed(fmt::format_string<std::string, std::string, std::string> summary, const Shown& piece,
                 const Shown& target) const {
    return {fmt::format(summary, capitalised(name_of(piece)), name_of(target),
                        outlook_.text(distance(*piece.at, *target.at)))};
  }

  void allow_for_skills(Forecast& melee_forecast) const {
    const auto tells = [](const Trait& skill) { return skill.on(Trial::melee).has_value(); };
    if (std::ranges::any_of(outlook_.setting().tables.skills, tells))
      melee_forecast.assumptions.emplace_back("if the enemy has no skill in melee");
  }

  void add_dangers(const Shown& piece, std::span<const Point> path, bool sneak,
                   std::vector<std::string>& dangers) const {
    const std::string who = capitalised(name_of(piece));
    const std::string_view unless = sneak ? ", unless it is evading" : "";
    const bool marker = !piece.details.spotted;
    if (!marker) {
      if (outlook_.lit(path.back()))
        dangers.push_back(fmt::format("{} ends in light, and is as easy to hit as by day.", who));
      return;
    }
    for (std::size_t end = 1; end < path.size(); ++end) {
      for (const auto at : outlook_.ground().strides({path[end - 1], path[end]}, stride, outlook_.scene().open)) {
        if (outlook_.under_carcass(at))
          add_once(dangers, fmt::format("{} crosses the light of a carcass, and will be spotted.", who));
        if (const auto* lamp = outlook_.lamp_over(at)) {
          add_once(dangers,
                   fmt::format("{} crosses the light of {}, where any enemy figure with a line of sight spots it{}.",
                               who, lamp->name, unless));
        }
        for (const auto* enemy : outlook_.enemies()) {
          if (!within(*enemy->at, at, outlook_.night().spot_radius) || !outlook_.sight(*enemy->at, at)) continue;
          add_once(dangers, fmt::format("{} comes within the spot radius of {}, and will be spotted{}{}.", who,
                                        name_of(*enemy), enemy->details.spotted ? "" : " if that is real", unless));
        }
      }
    }
  }

  Outlook outlook_;
};

}  // namespace

Forecast forecast(const Setting& setting, const Known& known, const Order& order) {
  return std::visit(Forecaster(setting, known), order);
}

// Whether the mover is real is left out of it, so a false marker is judged as if it could spot.
bool is_harmless(const Setting& setting, const Known& known, const Order& order) {
  // Whether it could be taken back would say whether another side had since made a private note or roll.
  if (setting.own_rules()) return false;
  if (std::holds_alternative<Reload>(order)) return true;
  const auto* move = std::get_if<Move>(&order);
  if (move == nullptr || move->sneak || setting.blind) return false;
  const Outlook outlook(setting, known);
  const Forecast foreseen = forecast(setting, known, order);
  const auto could_spot_from = [&](Point at) {
    return std::ranges::any_of(outlook.enemies(), [&](const Shown* enemy) {
      const bool exposed = within(at, *enemy->at, std::max(outlook.night().spot_radius, outlook.night().contact)) ||
                           outlook.lit(*enemy->at);
      return !enemy->details.spotted && exposed &&
             (outlook.sight(at, *enemy->at) || outlook.in_contact(at, *enemy->at));
    });
  };
  for (const auto& track : foreseen.tracks) {
    for (std::size_t end = 1; end < track.points.size(); ++end) {
      const Segment leg{track.points[end - 1], track.points[end]};
      if (std::ranges::any_of(outlook.ground().strides(leg, stride, outlook.scene().open), could_spot_from))
        return false;
    }
  }
  return !foreseen.contest && foreseen.dangers.empty();
}

}  // namespace starshell::night

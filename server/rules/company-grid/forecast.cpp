// What an order would come to: its contest, and the fire that it may draw from the enemy who are in sight.
#include "common/text.hpp"
#include "company/orders.hpp"
#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

std::string toll(const Harm& harm) {
  return harm.killed == 0 ? "no loss" : fmt::format("losses: {}", count_of(harm.killed, "base"));
}

// The contests refer to the setting, which outlives them, and copy all else.
class Forecaster {
 public:
  explicit Forecaster(const Outlook& outlook) : outlook_(outlook), tables_(&outlook.tables()), side_(outlook.side()) {}

  Forecast operator()(const Deploy& order) const {
    return {capitalised(fmt::format("{} would begin in {}.", troops(order.bases), cell_name(order.at)))};
  }

  Forecast operator()(const DeployRest& /*order*/) const { return {"Your remaining groups are placed in your zone."}; }

  Forecast operator()(const React& order) const {
    return {fmt::format("Standing orders for {}: {}.", troops(order.bases), in_words(order.reacting))};
  }

  Forecast operator()(const Artillery& order) const {
    const std::string square = cell_name(order.at);
    Forecast forecast{fmt::format("A barrage of {} is aimed at {}.", in_words(order.round), square)};
    std::optional<Target> target;
    if (order.round == Round::he) {
      if (const Stack* enemy = outlook_.enemy_at(order.at)) target = outlook_.target(*enemy);
      forecast.assumptions.push_back(fmt::format("counting {} alone; the squares round it may be hit too", square));
      for (const auto& stack : outlook_.friends()) {
        if (std::abs(stack.at.x - order.at.x) + std::abs(stack.at.y - order.at.y) > 2) continue;
        forecast.dangers.push_back(fmt::format("It may fall on your own bases in {}.", cell_name(stack.at)));
      }
    }
    forecast.contest = [setting = &outlook_.setting(), side = side_, order, square, target](Dice& dice) {
      if (std::ranges::count(lay_barrage(dice, *setting, side, order.at).hit, order.at) == 0) return square + " missed";
      if (!target) return square + " hit";
      return fmt::format("{} hit: {} killed", square, shell(dice, setting->tables, enemy_of(side), *target).killed);
    };
    return forecast;
  }

  Forecast operator()(const Motivate& order) const {
    Forecast forecast{fmt::format("{} is motivated on {} or more.", cell_name(order.at), order.square.needs)};
    forecast.dangers.push_back(
        fmt::format("Failure ends the turn of {}.", outlook_.friend_at(order.at)->platoon->name));
    forecast.contest = [tables = tables_, side = side_, order](Dice& dice) {
      const int points = motivate(dice, *tables, side, order.square);
      return points == 0 ? "fails" : "motivated: " + count_of(points, "point");
    };
    return forecast;
  }

  Forecast operator()(const Move& order) const {
    Forecast forecast;
    Track track{order.bases.front(), {from()}};
    int cost = 0;
    for (const Point square : order.path) {
      cost += outlook_.setting().cost_of_step(track.points.back(), square);
      track.points.push_back(square);
    }
    for (const auto& enemy : outlook_.enemies()) {
      const auto first = std::ranges::find_if(order.path, [&](Point square) {
        return outlook_.sight().sees(enemy.at, square) && may_answer(enemy, square, [&](Kind kind) {
                 return squares_apart(enemy.at, square) <= tables_->opportunity_range_of(kind);
               });
      });
      if (first == order.path.end()) continue;
      forecast.dangers.push_back(
          fmt::format("{} may take opportunity fire at {}.", cell_name(enemy.at), cell_name(*first)));
    }
    forecast.summary = fmt::format("The move takes {} through {}, for {}.", troops(order.bases), in_words(order.path),
                                   count_of(cost, "point"));
    forecast.tracks.push_back(std::move(track));
    return forecast;
  }

  Forecast operator()(const Shoot& order) const {
    const auto firers = profiles_of(outlook_.bases(order.bases));
    const Target target = target_at(order.at);
    const int range = squares_apart(from(), order.at);
    Forecast forecast{fmt::format("{} fires on {} with {}: range {}, {} ground.", cell_name(from()),
                                  cell_name(order.at), in_words(firers), range, in_words(target.cover))};
    forecast.dangers = dangers_of_firing(firers, order.at);
    forecast.contest = [tables = tables_, side = side_, firers, range, target](Dice& dice) {
      return toll(shoot(dice, *tables, side, firers, range, target));
    };
    return forecast;
  }

  Forecast operator()(const Assault& order) const {
    const auto attackers = static_cast<int>(outlook_.acting().size());
    const Target target = target_at(order.at);
    Forecast forecast{fmt::format("{} assaults {}: {} against {}, in {} ground.", cell_name(from()),
                                  cell_name(order.at), count_of(attackers, "base"), target.bases,
                                  in_words(target.cover))};
    forecast.dangers.emplace_back("The loser falls back a square, and is lost if it cannot.");
    forecast.contest = [tables = tables_, attackers, target](Dice& dice) {
      const Melee melee = assault(dice, *tables, attackers, target);
      return fmt::format("{}: {} of yours killed", melee.won ? "taken" : "repulsed", melee.attackers_killed);
    };
    return forecast;
  }

  Forecast operator()(const Mortar& order) const {
    const Details& tube = piece_with(outlook_.known().pieces, order.tube).details;
    Forecast forecast{
        capitalised(fmt::format("{} fires {} at {}.", name_of(tube), in_words(order.round), cell_name(order.at)))};
    if (outlook_.setting().night == Night::simple) forecast.dangers.push_back(fire_marker());
    if (order.round == Round::he) {
      forecast.contest = [tables = tables_, side = side_, kind = tube.profile->kind, target = target_at(order.at)](
                             Dice& dice) { return toll(bombard(dice, *tables, side, kind, target)); };
    } else {
      forecast.contest = [tables = tables_, side = side_, order](Dice& dice) {
        return round_arrives(dice, *tables, side, order.round) ? "arrives" : "fails";
      };
    }
    return forecast;
  }

  Forecast operator()(const Flare& order) const {
    return {.summary = fmt::format("A flare is fired at {}.", cell_name(order.at)),
            .contest = [tables = tables_, side = side_](Dice& dice) {
              return flare_lights(dice, *tables, side) ? "lit" : "fails";
            }};
  }

  Forecast operator()(const End& /*order*/) const {
    if (outlook_.known().progress.deploying()) return {"You finish deploying."};
    if (side_ == attacker) return {"Your turn ends."};
    const int left = outlook_.known().situation.countdown;
    return {.summary = fmt::format("Your turn ends, and a die is taken from the countdown of {}.", left),
            .contest = [left](Dice& dice) { return count_down(dice) >= left ? "the game ends" : "play goes on"; }};
  }

 private:
  Point from() const { return outlook_.motivation()->at; }
  Target target_at(Point square) const { return outlook_.target(*outlook_.enemy_at(square)); }
  std::string troops(std::span<const ContactId> ids) const { return in_words(profiles_of(outlook_.bases(ids))); }
  std::string fire_marker() const { return fmt::format("A fire marker will show {} as by day.", cell_name(from())); }

  // Whether the enemy has a base of a kind that `wanted` allows, and that could hurt the acting bases in a square.
  template <class Wanted>
  bool may_answer(const Stack& enemy, Point square, Wanted wanted) const {
    const Target ours = outlook_.target(*outlook_.friend_at(from()));
    return std::ranges::any_of(enemy.bases, [&](const Shown* base) {
      return !base->details.pinned && wanted(kind_of(base)) &&
             can_shoot(*tables_, *base->details.profile, squares_apart(enemy.at, square), ours);
    });
  }

  std::vector<std::string> dangers_of_firing(std::span<const Profile> firers, Point at) const {
    const Sight sight = outlook_.sight();
    const Night night = outlook_.setting().night;
    const bool flames = night == Night::advanced && std::ranges::count(firers, Kind::flamethrower, &Profile::kind) > 0;
    std::vector<std::string> dangers;
    if (night == Night::simple) dangers.push_back(fire_marker());
    if (flames) dangers.push_back(fmt::format("The flames will light {} for snipers.", cell_name(from())));
    if ((night == Night::simple || sight.sees(at, from()) || sight.sees_gunfire(at)) &&
        may_answer(*outlook_.enemy_at(at), from(), [](Kind) { return true; })) {
      dangers.push_back(fmt::format("{} may return fire.", cell_name(at)));
    }
    if (std::ranges::none_of(firers, is_tank_or_gun, &Profile::kind)) return dangers;
    for (const auto& enemy : outlook_.enemies()) {
      if (!sight.sees_gun_flash(enemy.at, from())) continue;
      dangers.push_back(fmt::format("{} will see the flash, and may take opportunity fire.", cell_name(enemy.at)));
    }
    return dangers;
  }

  const Outlook& outlook_;
  const Tables* tables_;
  SideId side_;
};

}  // namespace

Forecast forecast(const Setting& setting, const Known& known, const Order& order) {
  const Outlook outlook(setting, known);
  return std::visit(Forecaster(outlook), order);
}

}  // namespace starshell::company

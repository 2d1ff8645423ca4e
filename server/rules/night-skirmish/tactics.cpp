#include "night/tactics.hpp"

#include "engine/random.hpp"
#include "night/actions.hpp"
#include "night/contests.hpp"
#include "night/ways.hpp"
#include "night/weights.hpp"

namespace starshell::night {
namespace {

// So that an answer comes quickly however large the forces are.
constexpr int most_blows_weighed = 40;
constexpr std::size_t most_carcass_marks = 24;

// An order, and how much better it is than doing nothing.
struct Deed {
  int gain = 0;
  std::string order;  // empty for doing nothing
  const Shown* piece = nullptr;
};

int chance_to_pass(const Test& test) { return std::clamp(11 - test.target + total_of(test.modifiers), 0, 10) * 10; }

// Weighs what one piece could do, and keeps the best.
class Deliberation {
 public:
  Deliberation(const Outlook& outlook, const Opponent& opponent, const Shown& piece, const Prospects& prospects)
      : outlook_(outlook),
        night_(outlook.night()),
        opponent_(opponent),
        piece_(piece),
        own_(*piece.details.secrets),
        real_(piece.details.figure != nullptr),
        prospects_(prospects),
        here_(prospects.at(*piece.at)),
        idle_(piece.details.spotted ? here_.spotted
              : own_.hiding         ? here_.evading
                                    : here_.marker) {
    if (real_ && !own_.in_command) {
      const int quality = aptitude_for(Trial::command, night_, piece.details);
      obedience_ = std::clamp(11 - night_.command_target + quality, 0, 10) * 10;
    }
  }

  Deed best() && { return std::move(best_); }

  void weigh_blows() {
    if (!real_) return;
    const bool engaged = outlook_.enemy_touching(*piece_.at) != nullptr;
    const Length reach = charge_reach(outlook_, piece_);
    for (const auto& enemy : prospects_.neighbours()) {
      if (!enemy.shown()) continue;
      const Shown& target = *enemy.piece;
      if (enemy.spotted() && own_.loaded && opponent_.may("shoot") && outlook_.sight(*piece_.at, enemy.at) &&
          shoot(outlook_, piece_, target)) {
        const int powder = outlook_.turns_left() > 0 ? weight::powder : 0;
        const int surprise = piece_.details.spotted ? 0 : weight::hold_fire;
        const int gain = prospects_.shot_at(enemy) - powder - surprise + here_.spotted - idle_;
        consider(gain * obedience_ / 100, [&] { return against("shoot", target, piece_); });
      }
      if (outlook_.in_contact(*piece_.at, enemy.at)) {
        if (opponent_.may("fight") && fight(outlook_, piece_, target))
          consider(prospects_.melee_with(enemy, false) - weight::even_fight,
                   [&] { return against("fight", target, piece_); });
      } else if (!engaged && within(*piece_.at, enemy.at, reach) && opponent_.may("charge")) {
        weigh_charge(enemy);
      }
    }
  }

  void weigh_standing_still() {
    if (real_ && !own_.loaded && outlook_.turns_left() > 0 && opponent_.may("reload")) {
      if (const auto order = reload(outlook_, piece_)) {
        const int turns = std::max(std::get<Reload>(*order).turns - own_.reloading, 1);
        if (turns <= outlook_.turns_left())
          consider(weight::loading / turns, [&] { return "reload " + label_of(piece_); });
      }
    }
    if (!own_.hiding && outlook_.turns_left() > 1 && opponent_.may("hide") && outlook_.hiding_place(*piece_.at) &&
        !outlook_.under_carcass(*piece_.at) && hide(outlook_, piece_)) {
      // A hider starts slowly, so it loses part of a march.
      const Length lost = night_.reach(night_.top_pace) - night_.reach(Pace::slow_march);
      const int lasting = weight::lying_low + weight::each_turn_hidden * std::min(outlook_.turns_left(), 8);
      const int gain = here_.evading - idle_ + lasting - prospects_.worth_of_getting_nearer(lost);
      consider(gain * chance_to_pass(hide_test(night_, piece_.details)) / 100,
               [&] { return "hide " + label_of(piece_); });
    }
    for (const auto& enemy : prospects_.neighbours()) {
      if (enemy.spotted() || !enemy.shown() || !opponent_.may("spot")) continue;
      const int gain = prospects_.spotting(enemy);
      // A false marker halts where a man would halt to look, or only false ones would be seen to keep moving.
      if (gain > best_.gain && outlook_.sight(*piece_.at, enemy.at) && (!real_ || spot(outlook_, piece_, *enemy.piece)))
        consider(gain, [&] { return real_ ? against("spot", *enemy.piece, piece_) : ""; });
    }
    const auto& lamps = outlook_.setting().lamps;
    for (std::size_t i = 0; i < lamps.size() && opponent_.may("douse"); ++i) {
      if (within(*piece_.at, lamps[i].pool.at, night_.contact) && douse(outlook_, piece_, i))
        consider(weight::dousing, [&] { return fmt::format("douse {} with {}", lamps[i].name, label_of(piece_)); });
    }
  }

  void weigh_moves(Random& random) {
    const Ways ways = ways_for(outlook_, piece_, prospects_, random);
    if (ways.door && opponent_.may("open") && work_door(outlook_, piece_, *ways.door, true)) {
      consider(prospects_.worth_of_opening_the_door(), [&] {
        return fmt::format("open {} with {}", outlook_.ground().door(*ways.door).name, label_of(piece_));
      });
    }
    const bool sneaks = !piece_.details.spotted && opponent_.may("sneak") && may_sneak(outlook_, piece_);
    const int silent = sneaks ? chance_to_pass(sneak_test(night_, piece_.details)) : 0;
    for (const auto& way : ways.open) {
      const bool breaks_cover = own_.evading && !way.slow;
      if (breaks_cover && !real_) continue;
      const Prospect there = prospects_.at(way.path.back());
      const Encounter met = prospects_.along(way.path);
      const int openly = blend(piece_.details.spotted || breaks_cover ? 100 : met.found, there.spotted, there.marker);
      if (way.slow && sneaks) {
        const int stealthily = blend(silent, blend(met.found_evading, there.spotted, there.evading), openly);
        if (stealthily > openly || !opponent_.may("move"))
          consider(stealthily + met.gain - met.shortfall - idle_, [&] { return order_to("sneak", way); });
      }
      const int gain = (openly + met.gain - met.shortfall - idle_) * (piece_.details.spotted ? obedience_ : 100) / 100;
      if (opponent_.may("move")) consider(gain, [&] { return order_to("move", way); });
    }
  }

 private:
  template <class Words>
  void consider(int gain, Words words) {
    if (gain > best_.gain) best_ = {gain, words(), &piece_};
  }

  // The first man to show himself draws every blow, so he waits for those who could not yet follow him.
  int concert(const Suspect& enemy) const {
    if (piece_.details.spotted || outlook_.turns_left() <= 1) return 0;
    int worth = 0;
    for (const auto* own : outlook_.friends()) {
      if (own == &piece_ || own->details.figure == nullptr) continue;
      if (own->details.spotted) {
        if (within(*own->at, enemy.at, night_.reach(Pace::at_the_double))) return 0;
        continue;
      }
      const Length reach = charge_reach(outlook_, *own);
      const auto in_reach = [&](const Shown* other) { return within(*own->at, *other->at, reach); };
      worth +=
          own->ready && std::ranges::any_of(outlook_.spotted_enemies(), in_reach) ? weight::together : -weight::alone;
    }
    return worth;
  }

  void weigh_charge(const Prospects::Neighbour& enemy) {
    const auto order = charge(outlook_, piece_, *enemy.piece);
    if (!order) return;
    const auto [melee, to] = prospects_.charge_at(enemy, std::get<Charge>(*order).to);
    if (melee < 0 && outlook_.turns_left() > 1) return;
    // The charge is over as soon as its target proves false.
    const Length short_by = std::min(night_.spot_radius, distance(*piece_.at, enemy.at));
    const int after = blend(enemy.real, prospects_.at(to).spotted,
                            enemy.spotted() ? 0 : prospects_.at(point_along({enemy.at, *piece_.at}, short_by)).spotted);
    const int rashness = !enemy.spotted() ? weight::blind_charge : piece_.details.spotted ? weight::open_charge : 0;
    const int found = prospects_.along(std::array{*piece_.at, to}, true).gain;
    const int gain = melee + after + found + concert(enemy) - rashness - idle_;
    consider(gain * obedience_ / 100, [&] { return against("charge", *enemy.piece, piece_); });
  }

  std::string order_to(std::string_view verb, const Way& way) const {
    std::string order = fmt::format("{} {} to {}", verb, label_of(piece_), outlook_.text(way.path.back()));
    for (std::size_t i = 1; i + 1 < way.path.size(); ++i)
      order += (i == 1 ? " via " : " ") + outlook_.text(way.path[i]);
    return order;
  }

  const Outlook& outlook_;
  const Conditions& night_;
  const Opponent& opponent_;
  const Shown& piece_;
  const Secrets& own_;
  bool real_;
  const Prospects& prospects_;
  Prospect here_;
  int idle_;             // the worth of doing nothing
  int obedience_ = 100;  // the chance of passing a command test
  Deed best_;
};

class Tactician {
 public:
  Tactician(const Outlook& outlook, const Opponent& opponent, Random& random)
      : outlook_(outlook),
        night_(outlook.night()),
        opponent_(opponent),
        random_(random),
        suspects_(suspects_in(outlook)),
        aims_(outlook, suspects_) {}

  std::string next_order() const {
    if (const auto aim = carcass_mark()) return "carcass at " + outlook_.text(*aim);
    if (Deed blow = best_blow(); blow.gain >= weight::eagerness && !blow.order.empty()) {
      // He may be wanted elsewhere: on an objective, or finding the enemy for others.
      Deed deed = best_deed(*blow.piece);
      return deed.gain > blow.gain + weight::second_thoughts ? std::move(deed.order) : std::move(blow.order);
    }
    for (const auto* piece : order_of_march()) {
      if (Deed deed = best_deed(*piece); !deed.order.empty()) return std::move(deed.order);
    }
    return "end";
  }

 private:
  Deed best_deed(const Shown& piece) const {
    const Prospects prospects(outlook_, suspects_, piece, aims_.of(piece));
    Deliberation deliberation(outlook_, opponent_, piece, prospects);
    deliberation.weigh_blows();
    deliberation.weigh_standing_still();
    deliberation.weigh_moves(random_);
    return std::move(deliberation).best();
  }

  // Roughly the chance in 100 that a round lights something so far from where it is aimed.
  int chance_to_light(Point aim, Point place) const {
    const int on_target = std::clamp(11 - night_.carcass_target, 0, 10) * 10;
    const Length scatter{night_.carcass_scatter_dice * 100};
    if (within(aim, place, night_.carcass_radius)) return blend(on_target, 100, 25);
    if (within(aim, place, night_.carcass_radius + Length{scatter.mm / 2})) return blend(on_target, 0, 13);
    return within(aim, place, night_.carcass_radius + scatter) ? blend(on_target, 0, 3) : 0;
  }

  // Before anyone acts, so that all can use the light.
  std::optional<Point> carcass_mark() const {
    const auto is_ready = [](const Shown* piece) { return piece->ready; };
    if (outlook_.tally().carcass == 0 || !std::ranges::all_of(outlook_.friends(), is_ready) ||
        !opponent_.may("carcass") || !fire_carcass(outlook_, {})) {
      return std::nullopt;
    }
    std::vector<std::pair<int, Point>> prizes;
    for (const auto& suspect : suspects_) {
      const int if_real = suspect.spotted() ? weight::volley / 2 : worth_of_unmasking(outlook_, suspect, nullptr);
      prizes.emplace_back(blend(suspect.real, if_real, weight::unmasking_false), suspect.at);
    }
    std::ranges::sort(prizes, std::greater{});
    const int spare_turns = std::max(outlook_.turns_left() + 1 - outlook_.tally().carcass, 0);
    int most = weight::unmasking_false + weight::carcass * std::min(spare_turns, 5) / 5;
    std::optional<Point> best;
    for (const auto& mark : std::span(prizes).first(std::min(prizes.size(), most_carcass_marks))) {
      const Point aim = mark.second;
      int gain = 0;
      for (const auto& [worth, at] : prizes) gain += worth * chance_to_light(aim, at) / 100;
      for (const auto* own : outlook_.friends()) {
        const int loss = own->details.figure != nullptr ? weight::concealment + weight::pounce : weight::decoy;
        gain -= (own->details.spotted ? weight::volley : loss) * chance_to_light(aim, *own->at) / 100;
      }
      if (gain > most) {
        most = gain;
        best = aim;
      }
    }
    return best;
  }

  Deed best_blow() const {
    Deed best;
    int weighed = 0;
    for (const auto* piece : outlook_.friends()) {
      if (!piece->ready || piece->details.figure == nullptr) continue;
      const Length reach = piece->details.secrets->loaded ? outlook_.weapon(*piece->details.figure).bands.back().range
                                                          : night_.reach(Pace::at_the_double);
      const bool has_a_target = std::ranges::any_of(outlook_.spotted_enemies(), [&](const Shown* enemy) {
        return within(*piece->at, *enemy->at, std::max(reach, night_.reach(Pace::at_the_double))) &&
               outlook_.sight(*piece->at, *enemy->at);
      });
      if (!has_a_target) continue;
      const Prospects prospects(outlook_, suspects_, *piece, aims_.of(*piece));
      Deliberation deliberation(outlook_, opponent_, *piece, prospects);
      deliberation.weigh_blows();
      Deed blow = std::move(deliberation).best();
      // A leader strikes last, lest he leave the others out of command.
      if (piece->details.leads) blow.gain = std::min(blow.gain, weight::eagerness);
      if (blow.gain > best.gain) best = std::move(blow);
      if (++weighed == most_blows_weighed) break;
    }
    return best;
  }

  // Spotted men go first, having nothing to hide. Markers within a charge of the enemy go last, to profit by whatever
  // the others find. Real and false are not told apart, since the enemy sees the order in which they move.
  std::vector<const Shown*> order_of_march() const {
    std::array<std::vector<const Shown*>, 3> ranks;
    for (const auto* piece : outlook_.friends()) {
      const bool poised = men_near(suspects_, *piece->at, night_.reach(Pace::at_the_double)) > 0;
      ranks[piece->details.spotted ? 0 : poised ? 2 : 1].push_back(piece);
    }
    std::vector<const Shown*> pieces;
    for (auto& rank : ranks) {
      // Those who let their chance pass are asked again only after the rest.
      const auto last_to_act =
          std::find_if(rank.rbegin(), rank.rend(), [](const Shown* piece) { return !piece->ready; });
      std::rotate(rank.begin(), last_to_act.base(), rank.end());
      std::ranges::copy_if(rank, std::back_inserter(pieces), [](const Shown* piece) { return piece->ready; });
    }
    return pieces;
  }

  const Outlook& outlook_;
  const Conditions& night_;
  const Opponent& opponent_;
  Random& random_;
  std::vector<Suspect> suspects_;
  Aims aims_;
};

}  // namespace

std::string against(std::string_view verb, const Shown& target, const Shown& piece) {
  return fmt::format("{} {} with {}", verb, label_of(target), label_of(piece));
}

std::string best_order(const Outlook& outlook, const Opponent& opponent, Random& random) {
  return Tactician(outlook, opponent, random).next_order();
}

}  // namespace starshell::night

#include "night/stakes.hpp"

#include "night/weights.hpp"

namespace starshell::night {
namespace {

// What the objectives should add to the side's lead, in hundredths of a point, if everyone made for them.
int lead_on_the_ground(const Outlook& outlook, std::span<const Suspect> suspects) {
  const Length pace = outlook.night().reach(outlook.night().top_pace);
  const int enemy_moves = outlook.turns_left() + (outlook.progress().after(outlook.side()) ? 1 : 0);
  int lead = 0;
  for (const auto& objective : outlook.setting().objectives) {
    const bool reached = std::ranges::any_of(outlook.friends(), [&](const Shown* own) {
      const int moves = outlook.turns_left() + (own->ready ? 1 : 0);
      return own->details.figure != nullptr && within(*own->at, objective.at, objective.radius + pace * moves);
    });
    int uncontested = 100;
    for (const auto& suspect : suspects) {
      if (within(suspect.at, objective.at, objective.radius + pace * enemy_moves))
        uncontested = uncontested * (100 - suspect.real) / 100;
    }
    lead += std::min(objective.points, 20) * (reached ? uncontested : uncontested - 100);
  }
  return lead;
}

}  // namespace

Stakes::Stakes(const Outlook& outlook, std::span<const Suspect> suspects)
    : night_(outlook.night()),
      tally_(outlook.tally()),
      kills_(std::ranges::find(outlook.known().situation.tallies, outlook.side(), &Tally::side)->kills),
      last_turn_(outlook.turns_left() == 0 && outlook.progress().turn >= outlook.known().situation.may_end.latest),
      wounds_count_(last_turn_                  ? weight::last_wounds
                    : outlook.turns_left() <= 1 ? weight::waning
                                                : 100),
      ferocity_(weight::ferocity) {
  if (outlook.turns_left() > weight::endgame) return;
  // A draw is no win, so level is half a point behind.
  const int lead = (kills_ - tally_.lost) * night_.kill_points * 100 + lead_on_the_ground(outlook, suspects) - 50;
  const int swing = 100 + std::min(std::abs(lead), 200) * (last_turn_ ? weight::last_daring : weight::daring) / 100;
  ferocity_ = lead < 0 ? ferocity_ * swing / 100 : ferocity_ * 100 / swing;
}

int Stakes::harm_of_a_hit(Wound wound, int bounty) const {
  const int light = 1000 - weight::light_wound * wounds_count_ / 100;
  const int heavy = 1000 - weight::heavy_wound * wounds_count_ / 100;
  if (wound == Wound::heavy) return heavy + bounty;
  const int now = wound == Wound::light ? light : 1000;
  const int at_least = wound == Wound::light ? heavy : light;
  return (night_.light_wound * (now - at_least) + (night_.heavy_wound - night_.light_wound) * (now - heavy) +
          (10 - night_.heavy_wound) * (now + bounty)) /
         10;
}

// The enemy's strength is a secret, so it is taken to be the side's own.
int Stakes::harm_to(const Details& enemy, int bounty) const {
  bounty += (kills_ >= tally_.figures / 2 ? weight::rout : 0) + (enemy.leads ? weight::enemy_leader : 0);
  return (harm_of_a_hit(enemy.wound, bounty) + (enemy.wound == Wound::light ? weight::second_wound : 0)) * ferocity_ /
         100;
}

int Stakes::harm_to_own(const Details& man) const {
  const int bounty = (tally_.lost >= tally_.figures / 2 ? weight::rout : 0) + (man.leads ? weight::own_leader : 0);
  return harm_of_a_hit(man.wound, bounty) + (man.wound == Wound::light ? weight::second_wound : 0);
}

}  // namespace starshell::night

// What places, moves and blows are worth to one piece, looking as far as the enemy's reply. See weights.hpp for units.
#pragma once

#include "night/aims.hpp"
#include "night/reckoning.hpp"
#include "night/stakes.hpp"

namespace starshell::night {

// The worth of ending the turn somewhere, in each of three guises.
struct Prospect {
  int spotted = 0;
  int marker = 0;
  int evading = 0;
};

// What a walk would turn up.
struct Encounter {
  int gain = 0;           // from enemy markers that are turned over
  int found = 0;          // the chance in 100 that the walker is, if it is a marker
  int found_evading = 0;  // and if it is an evading one
  int shortfall = 0;      // the ground that a man would lose by halting for a marker that proves real
};

// Of turning over a marker that proves real, given who could then strike at him. `busy` could not.
int worth_of_unmasking(const Outlook& outlook, const Suspect& suspect, const Shown* busy);

// A false marker is judged as if it were a man, so that it behaves like one; but it has only itself to lose.
class Prospects {
 public:
  struct Neighbour : Suspect {
    int unmasking = 0;
    int other_threat = 0;  // the most harm that he could do to another figure
    bool pinned = false;   // in contact with one
    int attention = 100;   // how much of it this piece would get, in 100, with other figures to strike at
    // From him to the side's other markers, the nearest few in order, and to its nearest hidden man.
    std::array<Length, 4> screen{};
    Length nearest_man{max_coordinate};
    Point bound_for{};            // if he made for the same ground as this piece
    std::optional<Point> prey{};  // the nearest spotted friend that he could charge
  };

  Prospects(const Outlook& outlook, std::span<const Suspect> suspects, const Shown& piece, Aim aim);

  const Aim& aim() const { return aim_; }
  const Route& route() const { return route_; }
  std::span<const Neighbour> neighbours() const { return neighbours_; }  // the nearest few enemies

  Prospect at(Point place) const;
  Encounter along(std::span<const Point> path, bool charging = false) const;
  int worth_of_getting_nearer(Length by) const;
  int worth_of_opening_the_door() const;  // that bars its route

  // The gain that is to be expected, leaving aside where the piece then stands and that it is seen.
  int shot_at(const Suspect& enemy) const;
  int melee_with(const Suspect& enemy, bool charging) const;
  // The same for a charge that would reach him at that point, and where it ends if a figure is in the way.
  std::pair<int, Point> charge_at(const Neighbour& target, Point to) const;
  int spotting(const Neighbour& marker) const;

 private:
  struct Exposure {
    int harm = 0;   // to a spotted man
    int found = 0;  // the chance in 100 that a marker is turned over
    int screening = 0;
    int ambush = 0;        // a charge from hiding next turn
    int blow = 0;          // or a shot, or a charge in the open
    int vantage = 0;       // or a Spot
    bool watched = false;  // by a figure, so that it could not hide
  };

  void size_up(Neighbour& enemy) const;
  Exposure exposure_at(Point place) const;
  int threat_from(const Neighbour& enemy, const Details& victim, Point place, Length range, bool lit) const;
  int added_threat(const Neighbour& enemy, Point place, Length range, bool lit) const;
  int rough_chance_to_hit(const Details& shooter, Length range, bool lit, bool cover) const;
  int harm_to(const Suspect& enemy) const;
  int cost_of_distance(Length remaining) const;
  int company_at(Point place, int found) const;
  int holding_at(Point place) const;
  int ground_at(Point place) const;
  Point halt_for(const Suspect& marker, std::span<const Point> path) const;
  int chance_of_light(Segment leg, bool carcass) const;

  const Outlook& outlook_;
  const Conditions& night_;
  const Shown& piece_;
  Aim aim_;
  bool real_;
  int turns_left_;
  Stakes stakes_;
  bool last_turn_;  // for certain
  bool last_word_;  // no enemy moves again
  int own_harm_;
  int men_on_aim_ = 0;  // the enemy's, in hundredths
  Length remaining_;
  Route route_;
  bool opposed_ = false;  // the enemy is probably on the ground that it is making for
  Length door_delay_;     // the march that a closed door on the route is equal to
  std::vector<Neighbour> neighbours_;
  std::vector<Pool> lamps_;  // that burn near enough to matter
  const Shown* leader_ = nullptr;
};

}  // namespace starshell::night

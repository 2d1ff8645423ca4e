// Fire, close combat and the other throws, as pure functions of a few figures and the dice. Play and odds share them.
#pragma once

#include "engine/dice.hpp"
#include "indochina/known.hpp"

namespace starshell::indochina {

// One stand's fire at another, or why it cannot be.
struct Shot {
  enum class Bar { none, unarmed, suppressed, main_spent, moved, out_of_arc, out_of_sight, impervious, no_dice };
  enum class Arm { small_arms, shell, flechette, anti_tank };

  Bar bar = Bar::none;
  Arm arm = Arm::small_arms;
  bool main = false;  // it uses up the main armament
  int dice = 0;       // to hit, of any arm
  int needs = 0;
  bool bazooka_die = false;  // thrown apart, at a bunker

  // Why `dice` is not the weapon's own number.
  int usual_dice = 0;
  bool ambush = false, sheltered = false, hugged = false, dark = false, on_the_move = false, bazooka = false;

  // For anti-tank fire.
  const Weapon* weapon = nullptr;
  bool at_bunker = false, from_side = false, hull_down = false;
  int hull = 0, turret = 0;

  explicit operator bool() const { return bar == Bar::none; }
  std::string in_words() const;  // "3 dice on 5+ (3, -1 cover, +1 ambush)"
};

enum class Manner { any, small_arms, reactive };

Shot aim(const Battlefield& field, const Posted& firer, const Posted& target, Manner manner);

// So many dice of high explosive, mines or a satchel charge.
Shot blast(const Battlefield& field, int dice, const Posted& target, Cover cover);

struct Damage {
  bool hit = false;
  Morale effect = Morale::fit;
  int track_hits = 0;
};

Damage roll_shot(Dice& dice, const Tables& rules, const Shot& shot, std::string_view purpose, Audience audience);

// A second suppression kills, and vehicles ignore pins.
Morale after(Morale before, Morale effect, const Type& type);

int satchel_dice(Dice& dice, const Tables& rules, bool fired_at, Audience audience);
// On a vehicle it counts as artillery; on a structure nothing shelters those inside.
Shot satchel_blast(const Battlefield& field, int dice, const Posted& target);

struct Combat {
  Modifiers attacker;
  Modifiers defender;
};

// The attackers are given where they came from. The first defender is the one that was charged.
Combat close_combat(const Battlefield& field, std::span<const Posted> attackers, std::span<const Posted> defenders);
Combat tunnel_combat(const Battlefield& field, const Stand& attacking, const Stand& defending);

// Whether a stand takes part in the defence of the one that was charged.
bool stands_by(const Battlefield& field, const Posted& other, const Posted& target);

Test rally_test(const Tables& rules, const Stand& stand, Morale from, bool leader, bool enemy_in_sight);
Test wire_test(const Tables& rules, const Stand& stand, Audience audience);
Test search_test(const Battlefield& field, const Stand& searcher, const Feature& feature);

}  // namespace starshell::indochina

// Everything that is settled by dice: an order, a volley and a round of combat. Play and odds ask the same questions.
#pragma once

#include "engine/dice.hpp"
#include "mass/battlefield.hpp"

namespace starshell::mass {

constexpr Audience both_sides() { return Audience::only(side_at(0)) | Audience::only(side_at(1)); }

// An order is one harder for each band beyond the first, and a band includes its upper end.
constexpr int bands_beyond_first(Length range, Length band) { return std::max(range.mm - 1, 0) / band.mm; }

struct Command {
  std::size_t commander = 0;  // his key
  Rank rank = Rank::general;
  int value = 0;
  Modifiers penalties;

  int needs() const { return value + total_of(penalties); }
  std::string reckoning() const;  // "5 or less (command 9, -3 distance, -1 earlier orders)"
};

enum class Answer { obeyed, fails, falls_back, halts, rushes };

std::string_view in_words(Answer answer);
Answer give_order(Dice& dice, const Command& command, Audience audience);

bool cast_spell(Dice& dice, const Conditions& rules, Audience audience);

// Dice thrown at one unit, whether shots, a bolt or blows.
struct Attack {
  std::size_t target = 0;  // its key
  int dice = 0;
  int to_hit = 0;
  int save = 0;  // 0 for none

  // The chance that one die gives an unsaved hit, in thirty-sixths.
  int chance() const { return (7 - to_hit) * (save == 0 ? 6 : save - 1); }
  std::string in_words() const;  // "9 dice at 4+, saved on 6+"
};

Attack attack_on(const Battlefield& field, const Body& target, int dice, bool allows_saves);
Attack shots_of(const Battlefield& field, const Body& unit, const Body& target);
inline Attack bolt_at(const Battlefield& field, const Body& target) {
  return attack_on(field, target, field.rules.bolt_dice, false);
}

int unsaved_hits(Dice& dice, std::string_view purpose, const Attack& attack);

// For odds: the total from several attacks. It has exactly the chances of `unsaved_hits`, but asks for a hit and its
// save as one question, since a combat could otherwise go too many ways to count.
int unsaved_hits_in_all(Dice& dice, std::span<const Attack> attacks);

inline int drive_back_dice(int unsaved, bool defended) { return std::max(unsaved - (defended ? 1 : 0), 0); }

struct Blow {
  std::size_t by = 0;  // the striker's key
  Attack attack;
};

// One round of one combat: every unit that is joined to another by touching an enemy.
struct Melee {
  struct Party {
    Bodies units;
    std::vector<Blow> blows;
    int support = 0;

    std::vector<Attack> attacks() const;
  };
  std::array<Party, 2> parties;

  const Party& operator[](SideId side) const { return parties.at(index(side)); }
  bool holds(std::size_t key) const;
  // What the side can expect to win by, in thirty-sixths.
  int expected_lead(SideId side) const;
};

bool struck_in_flank_or_rear(const Battlefield& field, const Body& unit);
Melee melee_around(const Battlefield& field, const Body& unit);

}  // namespace starshell::mass

// What players declare when they play by rules of their own: rolls, losses, notes, badges, whose go it is and who has
// won. All of it may be said out of turn.
#pragma once

#include <variant>

#include "common/grammar.hpp"
#include "night/known.hpp"

namespace starshell::night {

struct RollDice {
  Formula dice;
  std::optional<int> hitting_on;  // each die is then a hit or a miss
  std::string label;
  bool in_private = false;

  // The total, or the hits.
  int thrown(Dice& with, Audience audience) const;
};
struct RecordWound {
  ContactId piece{};
  Wound wound = Wound::none;
};
struct RecordDeaths {
  ContactId piece{};
  int men = 1;
};
struct Reveal {
  ContactId piece{};
};
struct WriteNote {
  ContactId piece{};
  std::string text;  // empty to rub it out
};
struct ChangeBadges {
  ContactId piece{};
  std::vector<std::string> badges;  // all that it is to have
};
struct GiveGo {
  std::optional<SideId> side;  // none for a new turn
  bool by_umpire = false;
};
struct Agree {
  SideId winner{};
};

using Declaration = std::variant<RollDice, RecordWound, RecordDeaths, Reveal, WriteNote, ChangeBadges, GiveGo, Agree>;

// None unless the scenario has manual combat or a free sequence.
std::vector<Verb> declaration_verbs(const Setting& setting);
bool is_declaration(std::string_view verb);

OrRefusal<Declaration> read_declaration(const Outlook& outlook, const Phrase& phrase);
std::vector<Offer> declaration_offers(const Outlook& outlook);
Forecast forecast_of(const Outlook& outlook, const Declaration& declaration);

// The words after "roll".
OrRefusal<RollDice> read_roll(std::string_view dice_words, std::string_view label);

}  // namespace starshell::night

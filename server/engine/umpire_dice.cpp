// Overruling rolls: before (next), during (hold) and after (amend).
#include <fmt/format.h>

#include "common/text.hpp"
#include "engine/act.hpp"

namespace starshell {
namespace {

constexpr std::size_t most_fixes = 50;
constexpr std::size_t most_faces = 100;
constexpr int highest_face = 100;

void tell_umpire(Act& act, const std::string& text) { act.tell(Audience::umpire_alone(), News::notice, text); }

OrRefusal<std::vector<int>> read_faces(std::string_view words, int sides) {
  std::vector<int> faces;
  for (const auto word : split(words, " ,+")) {
    const auto face = read_whole_number(word);
    if (!face) return refuse("{} is not a face. Give whole numbers, one for each die.", quote(word));
    if (*face < 1 || *face > sides) {
      return sides == highest_face ? refuse("No die here has a face {}.", *face)
                                   : refuse("A d{} has no face {}.", sides, *face);
    }
    faces.push_back(*face);
  }
  if (faces.empty() || faces.size() > most_faces) return refuse("Give from 1 to {} faces.", most_faces);
  return faces;
}

OrRefusal<std::string> read_purpose(Act& act, std::string_view words, std::vector<std::string> also) {
  auto purposes = act.scenario().opening().purposes();
  purposes.insert(purposes.end(), also.begin(), also.end());
  std::string purpose = fold(words);
  if (std::ranges::count(purposes, purpose) > 0) return purpose;
  return refuse("There is no roll called {}. It may be {}.{}", quote(words), listing(purposes, "or"),
                suggestion(words, purposes));
}

std::string fix_in_words(Act& act, const Fix& fix) {
  return fmt::format("Ruling {}: the next {}{}{} will show {}.", fix.number,
                     fix.purpose.empty() ? "" : fix.purpose + " ", fix.faces.size() == 1 ? "die" : "dice",
                     fix.side ? " in orders of " + act.scenario().name_of(*fix.side) : "", fmt::join(fix.faces, " "));
}

// A purpose, a side, or both in either order.
OrRefusal<void> narrow(Act& act, std::string_view words, Fix& fix) {
  std::string side_words;
  for (const auto word : split(words)) {
    const auto purpose = read_purpose(act, word, {});
    if (purpose && fix.purpose.empty()) {
      fix.purpose = *purpose;
    } else {
      side_words.append(side_words.empty() ? "" : " ").append(word);
    }
  }
  if (side_words.empty()) return {};
  const auto side = act.scenario().side_called(side_words);
  if (!side)
    return fix.purpose.empty() ? refuse("{} Or name a side.", read_purpose(act, side_words, {}).error().reason)
                               : refuse(side);
  fix.side = *side;
  return {};
}

OrRefusal<void> fix_next(Act& act, const Phrase& phrase) {
  DiceRulings& rulings = act.ledger().rulings;
  if (rulings.fixes.size() == most_fixes)
    return refuse("{} rulings are waiting, which is the limit. \"cancel\" some.", most_fixes);
  const auto faces = read_faces(phrase["FACES"], highest_face);
  if (!faces) return refuse(faces);
  Fix fix{++rulings.fixes_made, {}, {}, *faces, std::string(phrase["REASON"])};
  if (auto narrowed = narrow(act, phrase["WHICH"], fix); !narrowed) return narrowed;
  const bool may_wait = std::ranges::max(*faces) > 6;
  tell_umpire(act, fix_in_words(act, fix) + (may_wait ? " A face waits for a die that has it." : ""));
  rulings.fixes.push_back(std::move(fix));
  return {};
}

void list_holds(Act& act) {
  const auto& holds = act.ledger().rulings.holds;
  tell_umpire(act,
              holds.empty() ? "You are holding nothing." : fmt::format("You are holding: {}.", listing(holds, "and")));
}

void list_rulings(Act& act) {
  const Ledger& ledger = act.ledger();
  for (const auto& fix : ledger.rulings.fixes) tell_umpire(act, fix_in_words(act, fix));
  if (ledger.rulings.fixes.empty()) tell_umpire(act, "No faces are fixed.");
  list_holds(act);
  for (const auto& order : ledger.held) {
    tell_umpire(act, fmt::format("Waiting for you: {}, {}. {}", act.scenario().name_of(order.side),
                                 quote(trim(order.text)), order.roll_text));
  }
}

OrRefusal<void> cancel(Act& act, const Phrase& phrase) {
  const std::string which = fold(phrase["NUMBER"]);
  const auto cancelled = std::erase_if(act.ledger().rulings.fixes, [&](const Fix& fix) {
    return which.empty() || which == "all" || read_whole_number(which) == fix.number;
  });
  if (cancelled == 0) return refuse("There is no such ruling waiting. \"rulings\" lists them.");
  list_rulings(act);
  return {};
}

OrRefusal<void> set_hold(Act& act, const Phrase& phrase) {
  auto& holds = act.ledger().rulings.holds;
  if (phrase["PURPOSE"].empty()) {
    holds.clear();
  } else {
    const auto purpose = read_purpose(act, phrase["PURPOSE"], {"all", "orders"});
    if (!purpose) return refuse(purpose);
    std::erase_if(holds,
                  [&](const std::string& held) { return held == *purpose || (*purpose == "all" && held != "orders"); });
    if (phrase.verb == "hold") holds.push_back(*purpose);
  }
  list_holds(act);
  return {};
}

// Gives new faces to `count` dice of a roll, from its die `first` on.
OrRefusal<void> set_faces(Thrown& roll, std::size_t first, std::size_t count, const Phrase& phrase) {
  const auto faces = read_faces(phrase["FACES"], roll.sides);
  if (!faces) return refuse(faces);
  if (faces->size() != count)
    return refuse("That roll takes {}, one for each die.", count_of(static_cast<int>(count), "face"));
  roll.overrule(first, *faces, phrase["REASON"]);
  return {};
}

// Deals with the oldest order that is held.
OrRefusal<void> settle_hold(Act& act, const Phrase& phrase) {
  auto& held = act.ledger().held;
  if (held.empty())
    return refuse("Nothing is held. \"amend\" changes a roll that has been made, and \"next roll\" one to come.");
  HeldOrder order = std::move(held.front());
  held.erase(held.begin());
  const auto drop = [&](const std::string& why) {
    act.tell(Audience::only(order.side), News::notice,
             fmt::format("The order {} is not played: {}", quote(trim(order.text)), why));
  };
  if (phrase.verb == "reject") {
    drop(fmt::format("the umpire rejects it{}.", because(phrase)));
    return {};
  }
  if (phrase.verb != "accept") {
    if (order.rolls.empty()) return refuse("That order has not rolled yet. \"accept\" or \"reject\" it.");
    Thrown& roll = order.rolls.back();
    if (phrase.verb == "reroll") {
      roll.overrule(0, act.throw_again(roll), phrase["REASON"].empty() ? "it was rolled again" : phrase["REASON"]);
    } else if (auto set = set_faces(roll, 0, roll.faces.size(), phrase); !set) {
      return set;
    }
  }
  // A ruling on the table may have made it illegal while it waited.
  if (const auto played = act.play(order.side, order.text, {.kept = order.rolls, .may_hold = true}); !played)
    drop(played.error().reason);
  return {};
}

OrRefusal<void> amend(Act& act, const Phrase& phrase) {
  std::string_view words = phrase["NUMBER"];
  if (words.starts_with('#')) words.remove_prefix(1);
  const auto number = read_whole_number(words);
  if (!number) return refuse("Give the roll's number, as in your reports: \"amend 12 to 8\".");
  const auto found = act.look_back([&](const Played& order) { return std::cmp_less_equal(order.first_roll, *number); });
  if (!found) return refuse(found);
  if (*found && is_side((*found)->orders.back().by)) {
    Played order = (*found)->orders.back();
    auto offset = static_cast<std::size_t>(*number) - order.first_roll;
    for (auto roll = order.rolls.begin(); roll != order.rolls.end(); offset -= (roll++)->parts) {
      if (offset >= roll->parts) continue;
      const std::size_t dice = roll->faces.size() / roll->parts;
      if (auto set = set_faces(*roll, offset * dice, dice, phrase); !set) return set;
      order.rolls.erase(roll + 1, order.rolls.end());
      act.rewind(**found, "The umpire takes the game back.");
      return act.play(side_of(order.by), order.text, {.kept = order.rolls, .may_hold = true});
    }
  }
  return refuse("Roll {} is not part of any side's order that still stands.", *number);
}

}  // namespace

std::optional<OrRefusal<void>> rule_on_dice(Act& act, const Phrase& phrase) {
  const std::string& verb = phrase.verb;
  if (verb == "next") return fix_next(act, phrase);
  if (verb == "cancel") return cancel(act, phrase);
  if (verb == "hold" || verb == "release") return set_hold(act, phrase);
  if (verb == "amend") return amend(act, phrase);
  if (verb == "accept" || verb == "reroll" || verb == "reject" || (verb == "set" && phrase.pattern == 0))
    return settle_hold(act, phrase);
  if (verb != "rulings") return std::nullopt;
  list_rulings(act);
  return OrRefusal<void>{};
}

}  // namespace starshell

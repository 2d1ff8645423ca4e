// The umpire's orders: their verbs, and those that run the game itself.
#include "common/text.hpp"
#include "engine/act.hpp"

namespace starshell {
namespace {

OrRefusal<void> in_play(Act& act) {
  if (!act.ledger().timeline.verdict) return {};
  return refuse("Play has ended. \"finish\" lets the result stand; \"declare\", \"rewind\" and \"amend\" change it.");
}

OrRefusal<void> pause(Act& act, const Phrase& phrase) {
  const bool pausing = phrase.verb == "pause";
  if (act.ledger().paused == pausing) return refuse("The game is {} paused.", pausing ? "already" : "not");
  act.ledger().paused = pausing;
  act.tell(Audience::everyone(), News::notice,
           fmt::format("The umpire {} the game{}.", pausing ? "pauses" : "resumes", because(phrase)));
  return {};
}

OrRefusal<void> act_for(Act& act, const Phrase& phrase) {
  const auto side = act.scenario().side_called(phrase["SIDE"]);
  if (!side) return refuse(side);
  if (act.ledger().holds_for(viewer_of(*side)))
    return refuse("An order of theirs is held. \"accept\" or \"reject\" it first.");
  // Its words are not passed on: he may have named things that the side cannot see.
  act.tell(Audience::only(*side), News::notice,
           fmt::format("The umpire gives an order for {}{}.", act.scenario().name_of(*side), because(phrase)));
  return act.play(*side, phrase["ORDER"], {});
}

// One of the rule set's verbs that is `umpire_too`. It does the same whichever side gives it.
OrRefusal<void> order_as_umpire(Act& act, std::string_view text, Phrase phrase) {
  phrase.slots.emplace_back("UMPIRE", "the umpire");
  const SideId any = act.progress().playing.front();
  return act.change(Viewer::umpire, text,
                    [&](Referee& referee) { return act.position().play(any, {&phrase, 1}, referee); }, {});
}

OrRefusal<void> go_back(Act& act, const Phrase& phrase) {
  const auto number = read_whole_number(phrase["NUMBER"]);
  if (!number && !phrase["NUMBER"].empty())
    return refuse("Give the number of the first order to undo, as in your reports: \"rewind 12\".");
  const auto found =
      act.look_back([&](const Played& order) { return !number || std::cmp_less_equal(order.number, *number); });
  if (!found) return refuse(found);
  if (!number && !*found) return refuse("No order has been given yet.");
  if (number && (!*found || std::cmp_not_equal((*found)->orders.back().number, *number))) {
    return refuse("There is no order {}, or it has been undone. Your reports give each order's number.", *number);
  }
  act.rewind(**found, fmt::format("The umpire takes the game back{}.", because(phrase)));
  return {};
}

OrRefusal<void> declare(Act& act, std::string_view text, const Phrase& phrase) {
  Result result{{}, fmt::format("A draw, by the umpire's ruling{}.", because(phrase))};
  if (phrase.pattern != 0) {
    const auto side = act.scenario().side_called(phrase["SIDE"]);
    if (!side) return refuse(side);
    result = {{*side},
              fmt::format("Victory for {}, by the umpire's ruling{}.", act.scenario().name_of(*side), because(phrase))};
  }
  return act.change(Viewer::umpire, text, [&](Referee& referee) { return act.position().ended(result, referee); }, {});
}

OrRefusal<void> finish_game(Act& act, std::string_view text) {
  const auto verdict = act.ledger().timeline.verdict;
  if (!verdict) return refuse("There is no result yet. \"declare draw\" or \"declare SIDE wins\" makes one.");
  act.ledger().paused = false;
  return act.change(Viewer::umpire, text, [&](Referee& referee) { return act.position().ended(*verdict, referee); },
                    {.is_final = true});
}

}  // namespace

std::string because(const Phrase& phrase) {
  std::string_view reason = phrase["REASON"];
  while (reason.ends_with('.')) reason.remove_suffix(1);
  return reason.empty() ? "" : fmt::format(", because {}", reason);
}

std::vector<Verb> umpires_verbs() {
  std::vector<Verb> verbs{
      {"next",
       {"next [WHICH] roll|rolls FACES"},
       "Fix the faces of coming dice. WHICH may be a side, a purpose or both: \"next raiders spot roll 8\"."},
      {"hold",
       {"hold PURPOSE"},
       "Stop each order at a roll of that purpose, or \"all\", for you to rule on. \"hold orders\" stops them before "
       "they start."},
      {"release", {"release [PURPOSE]"}, "Stop holding that purpose, or anything."},
      {"cancel", {"cancel [NUMBER]"}, "Withdraw fixed faces: one ruling by its number, or all."},
      {"accept", {"accept|approve"}, "Let the held roll or order stand."},
      {"reroll", {"reroll"}, "Throw the held roll again."},
      {"reject", {"reject"}, "Turn down the held order. The side may give another."},
      {"set",
       {"set roll [to] FACES", "set PIECE FIELD to VALUE", "set PIECE FIELD VALUE"},
       "Give the held roll its faces, or change a piece: \"set 7 wound heavy\"."},
      {"amend",
       {"amend [roll] NUMBER to FACES"},
       "Go back to a roll and change it. Later orders are undone, and later dice rolled afresh."},
      {"rewind", {"rewind [to] [order] [NUMBER]"}, "Undo that order and every later one; with no number, the last."},
      {"place", {"place PIECE at|to PLACE"}, "Move a piece anywhere. Put its side first if two sides use one label."},
      {"add", {"add WHAT for SIDE at PLACE"}, "Bring on a new piece."},
      {"remove", {"remove PIECE"}, "Take a piece off the table. It does not count as a loss."},
      {"reveal", {"reveal PIECE"}, "Show the enemy what a piece is."},
      {"conceal", {"conceal PIECE"}, "Hide a piece from the enemy again."},
      {"phantom",
       {"phantom [of OWNER] for SIDE at PLACE"},
       "Show one side an enemy that is not there. To that side it is like any piece that you add."},
      {"light", {"light WHAT at PLACE", "light [at] PLACE"}, "Add a light, or relight one."},
      {"douse", {"douse PLACE"}, "Put out a light, by its name or place."},
      {"conditions", {"conditions WHAT"}, "Change the night or the weather."},
      {"terrain", {"terrain WHAT at PLACES"}, "Add terrain."},
      {"clear", {"clear PLACE"}, "Take terrain away, by its name or a place in it."},
      {"for", {"for SIDE ORDER"}, "Give an order as that side, from what it knows."},
      {"pause", {"pause"}, "Stop play."},
      {"resume", {"resume"}, "Let play go on."},
      {"declare",
       {"declare [a] draw", "declare SIDE wins|win", "declare victory for SIDE"},
       "End play with a result of your own."},
  };
  for (auto& verb : verbs) {
    for (auto& pattern : verb.patterns) pattern += " [because REASON]";
  }
  verbs.push_back({"finish", {"finish"}, "Let the result stand, and lay every secret open. This cannot be undone."});
  verbs.push_back({"rulings", {"rulings"}, "List the faces that you have fixed, and what you are holding."});
  verbs.push_back({"say", {"say TEXT"}, "Speak to everyone at the table."});
  verbs.push_back({"tell", {"tell SIDE TEXT"}, "Write to one side."});
  return verbs;
}

OrRefusal<void> obey_umpire(Act& act, std::string_view text, const Phrase& phrase) {
  const std::string& verb = phrase.verb;
  if (verb == "say") {
    act.tell(Audience::everyone(), News::chat, fmt::format("Umpire: {}", phrase["TEXT"]));
    return {};
  }
  if (verb == "tell") {
    return act.scenario().side_called(phrase["SIDE"]).map([&](SideId side) {
      act.tell(Audience::only(side), News::chat,
               fmt::format("Umpire, to {}: {}", act.scenario().name_of(side), phrase["TEXT"]));
    });
  }
  if (act.progress().result) return refuse("The game is over. {}", act.progress().result->text);
  if (verb == "pause" || verb == "resume") return pause(act, phrase);
  if (verb == "rewind") return go_back(act, phrase);
  if (verb == "declare") return declare(act, text, phrase);
  if (verb == "finish") return finish_game(act, text);
  if (auto outcome = rule_on_dice(act, phrase)) return *outcome;
  if (auto playing = in_play(act); !playing) return playing;
  if (verb == "for") return act_for(act, phrase);
  if (act.scenario().is_any_time(verb)) return order_as_umpire(act, text, phrase);
  return rule_on_the_table(act, text, phrase);
}

}  // namespace starshell

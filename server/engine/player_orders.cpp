// What a player may say in any game: talk, draws, resigning and taking an order back.
#include "common/text.hpp"
#include "engine/act.hpp"

namespace starshell {
namespace {

OrRefusal<void> resign(Act& act, SideId side) {
  const std::string name = act.scenario().name_of(side);
  auto others = act.progress().playing;
  std::erase(others, side);
  return act.change(
      viewer_of(side), "resign",
      [&](Referee& referee) {
        if (others.size() == 1) {
          return act.position().ended(
              {others, fmt::format("Victory for {}: {} resigned.", act.scenario().names_of(others), name)}, referee);
        }
        referee.tell(Audience::everyone(), News::notice, "{} resigned.", {name});
        return act.position().without(side, referee);
      },
      {});
}

bool all_are_among(const std::vector<SideId>& sides, const std::vector<SideId>& among) {
  return std::ranges::all_of(sides, [&](SideId side) { return std::ranges::count(among, side) > 0; });
}

OrRefusal<void> offer_draw(Act& act, SideId side) {
  auto& offered = act.ledger().draw_offers;
  const bool again = std::ranges::binary_search(offered, side);
  if (!again) offered.insert(std::ranges::upper_bound(offered, side), side);
  if (all_are_among(act.progress().playing, offered)) {
    return act.change(viewer_of(side), "draw",
                      [&](Referee& referee) { return act.position().ended({{}, "A draw, by agreement."}, referee); },
                      {});
  }
  if (again) return refuse("Your offer of a draw already stands.");
  act.tell(Audience::everyone(), News::notice,
           fmt::format("A draw is offered by {}. Every other side must answer \"draw\" to accept.",
                       act.scenario().name_of(side)));
  return {};
}

// Whether the side can have learnt nothing from the order, judged from what it knew before giving it.
bool was_harmless(Act& act, SideId side, const Act::Undoing& undoing) {
  const Played& order = undoing.orders.back();
  if (undoing.orders.size() > 1 || !order.rolls.empty() || undoing.before->position()->progress() != act.progress())
    return false;
  const auto readings = act.scenario().grammar(viewer_of(side), false).read(order.text);
  return readings && undoing.before->position()->harmless(side, *readings);
}

OrRefusal<void> undo(Act& act, SideId side, bool asking) {
  // Sides deploy at the same time, so going back could undo, and so betray, what another has done in secret.
  if (act.progress().deploying()) return refuse("During deployment, just place it again.");
  const auto found = act.look_back([&](const Played& order) { return order.by == viewer_of(side); });
  if (!found) return refuse(found);
  if (!*found || (*found)->before->position()->progress().deploying())
    return refuse("You have given no order that can be taken back.");
  const Act::Undoing& undoing = **found;
  if (undoing.before->position()->progress().playing != act.progress().playing)
    return refuse("A side has left the game since your last order.");

  const std::string name = act.scenario().name_of(side);
  if (was_harmless(act, side, undoing)) {
    act.rewind(undoing, fmt::format("An order is taken back by {}.", name));
    return {};
  }
  if (!asking) {
    return refuse(
        "{} could have rolled a die or shown you something, even if it did not. \"undo request\" asks the others to "
        "allow it.",
        quote(trim(undoing.orders.back().text)));
  }
  if (act.ledger().take_back) return refuse("A request to take an order back is already waiting for an answer.");
  act.ledger().take_back = TakeBack{side, undoing.orders.back().number, {side}};
  act.tell(Audience::everyone(), News::notice,
           fmt::format("A request from {} to take back their last order, and all that has followed it. Answer "
                       "\"allow\" or \"deny\".",
                       name));
  return {};
}

OrRefusal<void> answer_request(Act& act, SideId side, bool allows) {
  auto& request = act.ledger().take_back;
  if (!request) return refuse("Nobody is asking to take an order back.");
  const std::string name = act.scenario().name_of(side);
  if (!allows) {
    act.tell(Audience::everyone(), News::notice,
             fmt::format("The take-back is {} by {}.", side == request->side ? "withdrawn" : "denied", name));
    request.reset();
    return {};
  }
  if (std::ranges::count(request->allowed_by, side) > 0) return refuse("The request is waiting for the other sides.");
  request->allowed_by.push_back(side);
  if (!all_are_among(act.progress().playing, request->allowed_by)) {
    act.tell(Audience::everyone(), News::notice, fmt::format("The take-back is allowed by {}.", name));
    return {};
  }
  const auto found = act.look_back([&](const Played& order) { return order.number == request->order; });
  if (!found) return refuse(found);
  ensure(found->has_value(), "the order to be taken back is not in the game");
  act.rewind(**found, "By consent, the game is taken back.");
  act.tell(Audience::everyone(), News::notice,
           "The take-back is allowed by every side. Any dice will be rolled afresh.");
  return {};
}

OrRefusal<void> give_order(Act& act, SideId side, std::string_view text, std::span<const Phrase> readings,
                           std::optional<std::uint32_t> go) {
  Ledger& ledger = act.ledger();
  if (ledger.paused) return refuse("The umpire has paused the game.");
  if (ledger.holds_for(viewer_of(side))) return refuse("Your last order is still with the umpire.");
  const bool awaited = act.progress().awaits(viewer_of(side));
  // Only a side that is awaited can have an order held.
  if (!awaited && act.scenario().is_any_time(readings.front().verb)) return act.play(side, text, readings, {});
  if (!awaited) {
    return refuse("It is not your turn: the game is waiting for {}.", act.scenario().names_of(act.progress().awaited));
  }
  if (go && *go != act.progress().go) return refuse("That order was written for a turn that has ended.");
  if (!ledger.rulings.holding("orders")) return act.play(side, text, readings, {.may_hold = true});
  if (const auto legal = act.position().foresee(side, readings); !legal) return refuse(legal);
  act.hold({side, std::string(text), {}, {}});
  return {};
}

}  // namespace

std::vector<Verb> table_talk_verbs(bool umpired) {
  std::vector<Verb> verbs{
      {"say", {"say TEXT"}, "Speak to everyone at the table."},
      {"team", {"team TEXT"}, umpired ? "Speak to your own side, and the umpire." : "Speak to your own side alone."},
      {"draw", {"draw"}, "Offer a draw, or accept one. An offer lapses when your next turn begins."},
      {"resign", {"resign"}, "Give up the game."},
  };
  if (umpired) {
    verbs.push_back({"ask", {"ask TEXT"}, "Write to the umpire in private. Only he can take an order back."});
  } else {
    verbs.push_back({"undo",
                     {"undo", "undo request"},
                     "Take back your last order, if it could roll no die and show you nothing. \"request\" asks the "
                     "others to allow any other."});
    verbs.push_back({"allow", {"allow"}, "Agree to another side's request to take an order back."});
    verbs.push_back({"deny", {"deny"}, "Turn down a request to take an order back, or withdraw your own."});
  }
  return verbs;
}

bool is_table_talk(std::string_view verb) {
  constexpr std::array<std::string_view, 8> verbs{"say", "team", "draw", "resign", "ask", "undo", "allow", "deny"};
  return std::ranges::find(verbs, verb) != verbs.end();
}

OrRefusal<void> may_play(const LoadedScenario& scenario, const Ledger& ledger, const Progress& progress, SideId side) {
  if (progress.result) return refuse("The game is over. {}", progress.result->text);
  if (ledger.timeline.verdict) return refuse("Play has ended, and the result is with the umpire.");
  if (!progress.plays(side)) return refuse("The side {} is out of the game.", quote(scenario.name_of(side)));
  return {};
}

OrRefusal<void> obey_player(Act& act, SideId side, std::string_view text, std::span<const Phrase> readings,
                            std::optional<std::uint32_t> go) {
  const Phrase& phrase = readings.front();
  const std::string& verb = phrase.verb;
  if (verb == "say" || verb == "team" || verb == "ask") {
    const std::string_view to = verb == "say" ? "" : verb == "team" ? ", among themselves" : ", to the umpire";
    act.tell(verb == "say" ? Audience::everyone() : Audience::only(side), News::chat,
             fmt::format("{}{}: {}", act.scenario().name_of(side), to, phrase["TEXT"]));
    return {};
  }
  if (auto playing = may_play(act.scenario(), act.ledger(), act.progress(), side); !playing) return playing;
  if (verb == "resign") return resign(act, side);
  if (verb == "draw") return offer_draw(act, side);
  if (verb == "undo") return undo(act, side, phrase.pattern == 1);
  if (verb == "allow" || verb == "deny") return answer_request(act, side, verb == "allow");
  return give_order(act, side, text, readings, go);
}

}  // namespace starshell

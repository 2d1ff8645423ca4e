// From the umpire's words to a Ruling, which the rule set then makes.
#include "common/choosing.hpp"
#include "common/text.hpp"
#include "common/wire.hpp"
#include "engine/act.hpp"

namespace starshell {
namespace {

// In the order of Ruling::Kind.
constexpr std::array<std::string_view, 12> ruling_verbs{"place",      "add",     "remove", "reveal",
                                                        "conceal",    "set",     "light",  "douse",
                                                        "conditions", "terrain", "clear",  "phantom"};

// Any piece on the table, after the name of its side if need be.
OrRefusal<ContactId> piece_called(Act& act, std::string_view words) {
  wire::View truth;
  act.position().show(Viewer::umpire, truth);
  const auto among = [&](std::optional<SideId> side, std::string_view called) {
    std::vector<Choice> choices;
    std::vector<ContactId> ids;
    for (const auto& piece : truth.pieces()) {
      if (piece.has_last_seen() || (side && piece.side() != index(*side))) continue;
      choices.push_back({piece.label(), piece.name()});
      ids.push_back(ContactId{piece.id()});
    }
    return choose(called, choices, "piece").map([&](std::size_t i) { return ids[i]; });
  };
  auto piece = among(std::nullopt, words);
  const auto space = words.find(' ');
  if (piece || space == std::string_view::npos) return piece;
  const auto side = act.scenario().side_called(words.substr(0, space));
  return side ? among(*side, words.substr(space + 1)) : piece;
}

OrRefusal<void> read_sides(Act& act, const Phrase& phrase, Ruling& ruling) {
  const auto side = act.scenario().side_called(phrase["SIDE"]);
  if (!side) return refuse(side);
  ruling.side = *side;
  if (ruling.kind == Ruling::Kind::phantom) {
    const auto& playing = act.progress().playing;
    const auto owner = phrase["OWNER"].empty() ? playing[playing.front() == *side ? 1 : 0]
                                               : act.scenario().side_called(phrase["OWNER"]);
    if (!owner) return refuse(owner);
    if (*owner == *side) return refuse("A side knows its own pieces. A phantom must seem to be an enemy.");
    ruling.deceived = *side;
    ruling.side = *owner;
  }
  return may_play(act.scenario(), act.ledger(), act.progress(), ruling.side);
}

}  // namespace

OrRefusal<void> rule_on_the_table(Act& act, std::string_view text, const Phrase& phrase) {
  const auto either = [&](std::string_view one, std::string_view other) {
    return std::string(phrase[one]) + std::string(phrase[other]);
  };
  Ruling ruling{.kind = static_cast<Ruling::Kind>(std::ranges::find(ruling_verbs, phrase.verb) - ruling_verbs.begin()),
                .what = either("WHAT", "FIELD"),
                .value = std::string(phrase["VALUE"]),
                .where = either("PLACE", "PLACES")};
  if (!phrase["PIECE"].empty()) {
    const auto piece = piece_called(act, phrase["PIECE"]);
    if (!piece) return refuse(piece);
    ruling.piece = act.position().true_id(*piece);
  }
  if (!phrase["SIDE"].empty()) {
    if (auto sides = read_sides(act, phrase, ruling); !sides) return sides;
  }
  // A phantom is announced exactly as an added piece is, but for the reason, which would give it away.
  act.mark_as_ruling(ruling.kind == Ruling::Kind::phantom ? "" : because(phrase));
  return act.change(Viewer::umpire, text, [&](Referee& referee) { return act.position().ruled(ruling, referee); }, {});
}

}  // namespace starshell

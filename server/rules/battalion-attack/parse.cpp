// From the words of an order to a legal order, or to a refusal that says what would work.
#include "battalion/orders.hpp"
#include "common/choosing.hpp"
#include "common/text.hpp"

namespace starshell::battalion {
namespace {

using Pieces = std::vector<const Shown*>;

// In the order in which verbs_of lists them.
enum DeployPattern : std::size_t { automatically, as_a_draft, at_places };

// In the order of hexes::neighbours.
constexpr std::array<std::string_view, 6> directions{"ne", "e", "se", "sw", "w", "nw"};
constexpr std::array<std::string_view, 6> long_directions{"northeast", "east", "southeast",
                                                          "southwest", "west", "northwest"};

std::optional<std::size_t> read_direction(std::string_view words) {
  std::string word = fold(words);
  std::erase_if(word, [](char c) { return c == '-' || c == ' '; });
  for (std::size_t i = 0; i < directions.size(); ++i) {
    if (word == directions.at(i) || word == long_directions.at(i)) return i;
  }
  return std::nullopt;
}

std::vector<Choice> choices_of(const Pieces& pieces) {
  std::vector<Choice> choices;
  for (const auto* piece : pieces) {
    choices.push_back({piece->details.label, piece->details.kind == Kind::machine_gun ? "machine gun" : ""});
  }
  return choices;
}

// Reports say "platoon 12", so people type it.
std::string bare(std::string_view words) {
  std::string text = fold(words);
  for (const std::string_view noun : {"platoons ", "platoon "}) {
    if (text.starts_with(noun)) text.erase(0, noun.size());
  }
  return text;
}

std::string title(const Shown& piece) { return capitalised(name_of(piece.details)); }

class Reader : private Outlook {
 public:
  Reader(const Outlook& outlook, const Phrase& phrase) : Outlook(outlook), phrase_(phrase) {}

  OrRefusal<Order> order() const {
    const std::string& verb = phrase_.verb;
    if (known.progress.deploying()) {
      if (side == attacker) return refuse("The battle has not begun: the defence is deploying.");
      if (verb == "deploy") return deploy();
      if (verb == "end" && std::ranges::all_of(friends, [](const Shown* piece) { return piece->at.has_value(); })) {
        return Deploy{.finish = true};
      }
      return refuse(R"(Deploy first: "deploy auto" does it all, or place each piece, as in "deploy {} at C3".)",
                    friends.front()->details.label);
    }
    if (verb == "deploy") return refuse("Deployment is over. Use \"move\".");
    if (verb == "end") return End{};
    if (verb == "move") return move();

    const auto target = one_of(enemies, phrase_["TARGET"], "enemy on the map");
    if (!target) return refuse(target);
    if (verb == "mortar" || fold(phrase_["PIECE"]) == "mortar") return mortar(**target);
    const auto piece = one_of(friends, phrase_["PIECE"], "piece of yours");
    if (!piece) return refuse(piece);
    if (const auto able = may_fight(**piece); !able) return refuse(able);
    return verb == "fire" ? fire(**piece, **target) : assault(**piece, **target);
  }

 private:
  // By its label, or by its hex.
  OrRefusal<const Shown*> one_of(const Pieces& pieces, std::string_view words, std::string_view what) const {
    const auto chosen = choose(bare(words), choices_of(pieces), what);
    if (chosen) return pieces[*chosen];
    const auto hex = read_cell(words);
    const auto found = std::ranges::find(pieces, hex, &Shown::at);
    if (hex && found != pieces.end()) return *found;
    return refuse(chosen);
  }

  // In the order typed, so that they pair with the hexes typed. A range or "all" passes over spent pieces.
  OrRefusal<Pieces> several() const {
    const std::string words = bare(phrase_["PIECES"]);
    if (const auto one = one_of(friends, words, "piece of yours")) return Pieces{*one};
    const auto chosen = choose_in_order(words, choices_of(friends), "piece of yours");
    if (!chosen) return refuse(chosen);
    Pieces pieces;
    for (const auto& [i, named] : *chosen) {
      if (named || !friends[i]->details.spent) pieces.push_back(friends[i]);
    }
    if (pieces.empty()) return refuse("Those are all spent. They recover when you \"end\" your turn.");
    return pieces;
  }

  OrRefusal<std::vector<Placing>> placings() const {
    const auto pieces = several();
    if (!pieces) return refuse(pieces);
    std::vector<Placing> placed;
    if (const auto direction = read_direction(phrase_["PLACES"])) {
      for (const auto* piece : *pieces) {
        if (!piece->at) return refuse("{} is not on the map yet: name a hex for it.", title(*piece));
        placed.push_back({piece->id, hexes::neighbours(*piece->at).at(*direction)});
        if (!setting.board.holds(placed.back().to)) return refuse("{} would leave the map.", title(*piece));
      }
      return placed;
    }
    const auto places = setting.board.read_several(phrase_["PLACES"]);
    if (!places) return refuse("{} A direction is NW, NE, E, SE, SW or W.", places.error().reason);
    if (places->size() != pieces->size()) {
      return refuse("A hex holds one piece, and that is {} for {} different {}.",
                    count_of(static_cast<int>(pieces->size()), "piece"), places->size(),
                    places->size() == 1 ? "hex" : "hexes");
    }
    for (const auto* piece : *pieces) placed.push_back({piece->id, (*places)[placed.size()]});
    return placed;
  }

  OrRefusal<Order> deploy() const {
    if (phrase_.pattern != at_places) return Deploy{.the_rest = true, .finish = phrase_.pattern == automatically};
    auto placed = placings();
    if (!placed) return refuse(placed);
    for (const auto& [id, to] : *placed) {
      if (to.y >= rules.deployment_rows) return refuse("You deploy in rows 1 to {}.", rules.deployment_rows);
      const Shown* other = occupant(to);
      if (other != nullptr && other->details.side != side) return refuse("The enemy holds {}.", cell_name(to));
    }
    return Deploy{std::move(*placed)};
  }

  std::string where_it_can_go(const Shown& piece) const {
    std::vector<std::string> names;
    for (const Point hex : moves_of(piece)) names.push_back(cell_name(hex));
    if (names.empty()) return title(piece) + " has no empty hex to go to.";
    return fmt::format("{} can {} {}.", title(piece), piece.at ? "move to" : "enter at", listing(names, "or"));
  }

  OrRefusal<Order> move() const {
    auto waiting = placings();
    if (!waiting) return refuse(waiting);
    for (const auto& [id, to] : *waiting) {
      const Shown& piece = (*this)[id];
      if (const auto able = fresh(piece); !able) return refuse(able);
      if (piece.at ? hexes::range(*piece.at, to) != 1 : to.y != setting.entry_row())
        return refuse("{}", where_it_can_go(piece));
    }
    // Pieces move one at a time, so whoever is in another's way goes first.
    Move move;
    const auto has_room = [&](const Placing& step) {
      const Shown* other = occupant(step.to);
      return other == nullptr || std::ranges::count(move.steps, other->id, &Placing::piece) > 0;
    };
    while (!waiting->empty()) {
      const auto next = std::ranges::find_if(*waiting, has_room);
      if (next == waiting->end()) return in_the_way(*waiting);
      move.steps.push_back(*next);
      waiting->erase(next);
    }
    return move;
  }

  // Blames the head of the queue: the step that waits for a piece which is not moving.
  OrRefusal<Order> in_the_way(const std::vector<Placing>& stuck) const {
    const auto head = std::ranges::find_if(stuck, [&](const Placing& step) {
      return std::ranges::count(stuck, occupant(step.to)->id, &Placing::piece) == 0;
    });
    const auto& [id, to] = head == stuck.end() ? stuck.front() : *head;
    const Counter& other = occupant(to)->details;
    return refuse("{} is held by {}. {}{}", cell_name(to), name_of(other), where_it_can_go((*this)[id]),
                  other.side == side ? "" : " To take a hex, hit the enemy in it and then \"assault\".");
  }

  static OrRefusal<void> fresh(const Shown& piece) {
    if (!piece.details.spent) return {};
    return refuse("{} is spent{}. It recovers when you \"end\" your turn.", title(piece),
                  piece.details.hit ? ", having been hit" : "");
  }

  OrRefusal<void> may_fight(const Shown& piece) const {
    if (!piece.details.platoon()) return refuse("{} hides no men: all it can do is move.", title(piece));
    if (!piece.at) return refuse("It must enter the map first. {}", where_it_can_go(piece));
    return fresh(piece);
  }

  std::string other_targets(const Shown* firer) const {
    std::vector<std::string> labels;
    for (const auto& option : options_of(*this)) {
      if (option.piece == firer && option.sixths > 0) labels.push_back(option.target->details.label);
    }
    return labels.empty() ? "It has no target." : fmt::format("It can fire at {}.", listing(labels, "or"));
  }

  OrRefusal<Order> shot(const Shown* firer, const Shown& target, const Aim& aim) const {
    if (aim.sixths() > 0) return Fire{firer == nullptr ? std::nullopt : std::optional(firer->id), target.id, aim};
    const std::string who = firer == nullptr ? "The mortar" : title(*firer);
    const std::string hex = cell_name(*target.at);
    std::string why = fmt::format("{} cannot hit {}: it would need {} on one die.", who, hex, aim.needs());
    if (aim.bar == Aim::Bar::check_fire)
      why = fmt::format("Check fire! The mortar may not fire at {}: it is next to your own men.", hex);
    if (aim.bar == Aim::Bar::out_of_range)
      why = fmt::format("{} cannot reach {}, at range {}.", who, hex, hexes::range(*firer->at, *target.at));
    if (aim.bar == Aim::Bar::out_of_sight) {
      why = firer == nullptr ? fmt::format("The mortar needs a fresh platoon that can see {}.", hex)
                             : fmt::format("{} cannot see {}.", who, hex);
    }
    return refuse("{} {}", why, other_targets(firer));
  }

  OrRefusal<Order> fire(const Shown& piece, const Shown& target) const {
    return shot(&piece, target, aim(piece.details, *piece.at, *target.at));
  }

  OrRefusal<Order> mortar(const Shown& target) const {
    if (!setting[side].mortar) return refuse("You have no mortar.");
    if (!mortar_ready()) return refuse("The mortar fires once a turn, and has fired.");
    return shot(nullptr, target, aim_mortar(*target.at));
  }

  OrRefusal<Order> assault(const Shown& piece, const Shown& target) const {
    if (hexes::range(*piece.at, *target.at) != 1)
      return refuse("{} must be next to {} to assault it.", title(piece), cell_name(*target.at));
    if (!target.details.hit)
      return refuse("{} has not been hit this turn. Hit it with another platoon first.", title(target));
    return Assault{piece.id, target.id};
  }

  const Phrase& phrase_;
};

}  // namespace

std::vector<Verb> verbs_of(const Setting& /*setting*/) {
  return {
      {"deploy",
       {"deploy auto", "deploy draft", "deploy PIECES at|to|in PLACES"},
       "Place the defence in secret, a hex for each piece; two pieces may change places. \"auto\" places the rest and "
       "finishes; \"draft\" places the rest and lets you adjust them."},
      {"move",
       {"move|enter PIECES [to|at] PLACES"},
       "Move one hex, or enter by the bottom row. Give a hex for each piece (\"move 11-13 to A6-C6\") or a direction "
       "for all: NW, NE, E, SE, SW or W (\"move 11-13 ne\")."},
      {"fire",
       {"fire|shoot [at] TARGET with PIECE", "fire|shoot PIECE [at|on] TARGET"},
       "Fire at an enemy, by its label or its hex. Rifles hit on the range + 1 and a machine gun on 2; add 1 each for "
       "terrain, a partly obscured line, and another company next to the target."},
      {"mortar",
       {"mortar [at|on] TARGET"},
       "Once a turn, at an enemy that a fresh platoon of yours sees and that none is next to. It hits on 2, whatever "
       "the terrain."},
      {"assault",
       {"assault TARGET with PIECE"},
       "Rush a neighbouring enemy that was hit this turn. Success removes it; failure is a hit on you."},
      {"end", {"end [turn]"}, "Finish your turn, or your deployment. Your spent platoons recover."},
  };
}

OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase) {
  return Reader({setting, known}, phrase).order();
}

}  // namespace starshell::battalion

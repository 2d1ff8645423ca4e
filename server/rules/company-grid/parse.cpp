// The verbs, and the reading of a typed order's bases and squares.
#include "common/choosing.hpp"
#include "common/text.hpp"
#include "company/orders.hpp"

namespace starshell::company {
namespace {

// In the order in which verbs_of lists the patterns.
enum DeployPattern : std::size_t { automatically, as_a_draft, in_square };
constexpr std::array round_of_pattern{Round::starshell, Round::smoke, Round::he};

class Reading {
 public:
  Reading(const Outlook& outlook, const Phrase& phrase) : outlook_(outlook), phrase_(phrase) {}

  OrRefusal<Order> order() const {
    const std::string& verb = phrase_.verb;
    if (verb == "end") return order_end(outlook_);
    const bool deploying = outlook_.known().progress.deploying();
    if (verb == "deploy" && !deploying) return refuse("Deployment is over. Motivate a square, and then move it.");
    if (verb == "deploy" && phrase_.pattern != in_square) return DeployRest{phrase_.pattern == automatically};
    if (verb != "deploy" && verb != "react" && deploying) {
      return refuse("Deploy first: \"deploy auto\" does it all, or place bases with \"deploy\" and then \"end\".");
    }
    const auto bases = own(phrase_[verb == "mortar" ? "PIECE" : "PIECES"]);
    if (!bases) return refuse(bases);
    if (verb == "react") return React{ids_of(*bases), static_cast<Reacting>(phrase_.pattern)};
    const auto at = square();
    if (!at) return refuse(at);
    if (verb == "deploy") return order_deployment(outlook_, *bases, *at);
    if (verb == "motivate") return order_motivation(outlook_, *at);
    if (verb == "move") return move(*bases, *at);
    if (verb == "shoot") return order_shot(outlook_, *bases, *at);
    if (verb == "assault") return order_assault(outlook_, *at);
    if (verb == "flare") return order_flare(outlook_, *at);
    const Round round = round_of_pattern.at(phrase_.pattern);
    return verb == "mortar" ? order_mortar(outlook_, *bases, round, *at) : order_artillery(outlook_, round, *at);
  }

 private:
  const CellBoard& board() const { return outlook_.setting().board; }

  // A square by its own name, that of an objective, or the label of a piece in it.
  OrRefusal<Point> square() const {
    const std::string_view words = phrase_["PLACE"];
    if (read_cell(words)) return board().read(words);
    std::vector<Choice> choices;
    std::vector<Point> squares;
    for (const auto& objective : outlook_.setting().objectives) {
      choices.push_back({"", objective.name});
      squares.push_back(objective.at);
    }
    for (const auto& piece : outlook_.known().pieces) {
      if (!piece.at) continue;
      choices.push_back({piece.details.label, ""});
      squares.push_back(*piece.at);
    }
    const auto chosen = choose(words, choices, "square");
    return chosen ? squares[*chosen] : board().read(words);
  }

  // Bases by their numbers or kinds, their squares, or their platoon. None if there are no words.
  OrRefusal<Bases> own(std::string_view words) const {
    if (words.empty()) return Bases{};
    const std::string folded = fold(words);
    // In an action, "all" or "rifles" means those of the square that is acting.
    const bool action = phrase_.verb != "react" && phrase_.verb != "deploy" && outlook_.motivation();
    const auto squares = board().read_several(words);
    Bases bases;
    for (const auto* base : action ? outlook_.acting() : outlook_.own()) {
      const std::string kind = fold(in_words(kind_of(base)));
      if (folded == "all" || folded == kind || folded == kind + "s" ||
          folded == fold(base->details.secrets->platoon->name) ||
          (squares && std::ranges::count(*squares, base->at) > 0)) {
        bases.push_back(base);
      }
    }
    if (!bases.empty()) return bases;
    if (squares) return refuse("You have no bases {}in {}.", action ? "acting " : "", in_words(*squares));

    std::vector<Choice> choices;
    for (const auto* base : outlook_.own()) choices.push_back({base->details.label, ""});
    return choose_several(words, choices, "base of yours").map([&](const std::vector<Chosen>& chosen) {
      for (const auto& one : chosen) bases.push_back(outlook_.own()[one.index]);
      return bases;
    });
  }

  OrRefusal<Order> move(const Bases& bases, Point to) const {
    auto stages = phrase_["PLACES"].empty() ? std::vector<Point>{} : board().read_several(phrase_["PLACES"]);
    if (!stages) return refuse(stages);
    stages->push_back(to);
    return order_move(outlook_, bases, *stages);
  }

  const Outlook& outlook_;
  const Phrase& phrase_;
};

std::vector<std::string> with_each_round(std::string_view verb, std::string_view ending) {
  std::vector<std::string> patterns;
  for (const auto* round : {"starshell|star|illumination", "smoke", "[he]"}) {
    patterns.push_back(fmt::format("{} {} [at|on] PLACE{}", verb, round, ending));
  }
  return patterns;
}

}  // namespace

std::vector<Verb> verbs_of(const Setting& setting) {
  const Tables& tables = setting.tables;
  std::vector<Verb> verbs{
      {"deploy",
       {"deploy auto", "deploy draft", "deploy PIECES at|in|to PLACE"},
       "Place bases in your zone, in secret. \"auto\" places the rest and finishes; \"draft\" lets you adjust first."},
      {"artillery", with_each_round("artillery|barrage", ""),
       "Call one barrage, before you motivate any square. It may drift, and falls on up to five squares."},
      {"motivate",
       {"motivate|go PLACE"},
       "Dice for a square to act, and for its action points. Failure ends the turn of its whole platoon."},
      {"move",
       {"move [PIECES] to PLACE [via PLACES]", "move PLACE [via PLACES]"},
       fmt::format("Move the acting bases, or some of them. Leaving open, partial or closed ground costs {}, {} or {}, "
                   "and a diagonal {} more.",
                   tables[Cover::open].leave, tables[Cover::partial].leave, tables[Cover::closed].leave,
                   tables.diagonal_cost)},
      {"shoot",
       {"shoot|fire [at|on] PLACE [with PIECES]"},
       fmt::format("For {}, the acting bases fire on a square that they can see.",
                   count_of(tables.shoot_cost, "point"))},
      {"assault",
       {"assault|charge PLACE"},
       fmt::format("For {}, the acting bases storm a square next to them.", count_of(tables.assault_cost, "point"))},
      {"mortar", with_each_round("mortar", " [with PIECE]"),
       "An acting mortar that has not moved spends its turn on one square."},
      {"flare",
       {"flare|illuminate [at|on] PLACE"},
       fmt::format("For {}, an acting command base tries to light a square within {}.",
                   count_of(tables.flare_cost, "point"), tables.flare_range)},
      {"react",
       {"react PIECES always", "react PIECES return", "react PIECES opportunity", "react PIECES never"},
       "Standing orders for the enemy's turn: return fire, opportunity fire, both or neither. Name bases, squares, a "
       "platoon or \"all\"."},
      {"end", {"end|done|ready [turn]"}, "Close your turn, or finish deploying."},
  };
  if (setting.night != Night::advanced) std::erase_if(verbs, [](const Verb& verb) { return verb.name == "flare"; });
  return verbs;
}

OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase) {
  return Reading(Outlook(setting, known), phrase).order();
}

}  // namespace starshell::company

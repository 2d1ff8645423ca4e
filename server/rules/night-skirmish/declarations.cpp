#include "night/declarations.hpp"

#include "common/choosing.hpp"
#include "common/text.hpp"
#include "engine/overloaded.hpp"

namespace starshell::night {
namespace {

// docs/own-rules.md lists these.
constexpr int longest_note = 200;
constexpr int longest_badge = 24;
constexpr std::size_t most_badges = 6;
constexpr int most_totals_forecast = 100;

constexpr std::size_t most_words_in_a_name = 30;

// In the order of the patterns of "wound".
constexpr std::array recorded_wounds{Wound::light, Wound::heavy, Wound::none};

bool fits_in(std::string_view text, int characters) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }) <= characters;
}

class DeclarationReader {
 public:
  DeclarationReader(const Outlook& outlook, const Phrase& phrase) : outlook_(outlook), phrase_(phrase) {
    for (const auto& piece : outlook.known().pieces) {
      const auto* figure = piece.details.figure;
      choices_.push_back({label_of(piece), figure != nullptr ? figure->name : std::string_view{}});
    }
  }

  OrRefusal<Declaration> read() const {
    const std::string& verb = phrase_.verb;
    if (verb == "roll") {
      return read_roll(phrase_["DICE"], phrase_["TEXT"]).map([&](RollDice roll) {
        roll.in_private = roll.in_private || phrase_.pattern == 1;
        return Declaration(std::move(roll));
      });
    }
    if (outlook_.progress().deploying()) return refuse("That must wait until every side has deployed.");
    if (verb == "new") return GiveGo{{}, by_umpire()};
    if (verb == "go" || verb == "agree") return about_a_side(side_at(phrase_.pattern));
    if (verb == "note" || verb == "badge" || verb == "unbadge") return writing();
    const auto piece = piece_called(phrase_["PIECE"]);
    if (!piece) return refuse(piece);
    if (verb == "reveal") return reveal(**piece);
    if (const auto figure = is_a_figure(**piece); !figure) return refuse(figure);
    return verb == "wound" ? wound(**piece) : kill(**piece);
  }

 private:
  bool by_umpire() const { return !phrase_["UMPIRE"].empty(); }

  OrRefusal<const Shown*> piece_called(std::string_view words) const {
    return choose(words, choices_, "piece in view").map([&](std::size_t i) { return &outlook_.known().pieces[i]; });
  }

  static OrRefusal<void> is_a_figure(const Shown& piece) {
    const std::string name = capitalised(name_of(piece));
    if (piece.last_seen) return refuse("{} is no longer in view.", name);
    if (piece.details.figure != nullptr) return {};
    if (piece.details.secrets) return refuse("{} hides nobody. \"reveal {}\" takes it off.", name, label_of(piece));
    return refuse("{} has not been spotted.", name);
  }

  OrRefusal<Declaration> about_a_side(SideId side) const {
    const std::string& name = outlook_.setting().side(side).name;
    if (!outlook_.progress().plays(side)) return refuse("The side {} is out of the game.", quote(name));
    if (phrase_.verb == "go") {
      if (outlook_.progress().awaits(viewer_of(side))) return refuse("The go is already with {}.", name);
      return GiveGo{side, by_umpire()};
    }
    const auto& proposal = outlook_.known().situation.proposal;
    if (proposal && proposal->winner == side && std::ranges::count(proposal->agreed, outlook_.side()) > 0)
      return refuse("You have agreed to that. It is waiting for the other sides.");
    return Agree{side};
  }

  static OrRefusal<Declaration> reveal(const Shown& piece) {
    if (!piece.details.secrets) return refuse("You can reveal only your own markers.");
    if (piece.details.spotted) return refuse("{} is already spotted.", capitalised(name_of(piece)));
    return Reveal{piece.id};
  }

  OrRefusal<Declaration> wound(const Shown& piece) const {
    const Wound wound = recorded_wounds.at(phrase_.pattern);
    if (wound == piece.details.wound) return refuse("{} is already {}.", capitalised(name_of(piece)), in_words(wound));
    return RecordWound{piece.id, wound};
  }

  OrRefusal<Declaration> kill(const Shown& piece) const {
    const int left = std::max(piece.details.men, 1);
    const auto men = phrase_["NUMBER"].empty() ? left : read_whole_number(phrase_["NUMBER"]);
    if (men && *men >= 1 && *men <= left) return RecordDeaths{piece.id, *men};
    if (left == 1) return refuse("{} is one man. Write \"kill {}\".", capitalised(name_of(piece)), label_of(piece));
    return refuse("{} has {} men. Give a number from 1 to {}, as in \"kill 1 of {}\".", capitalised(name_of(piece)),
                  left, left, label_of(piece));
  }

  // No keyword parts the piece from the text, so the piece is as many words as are words of somebody's name.
  OrRefusal<Declaration> writing() const {
    const std::string line = fmt::format("{} {}", phrase_["PIECE"], phrase_["TEXT"]);
    const auto words = split(line);
    const auto opening = [&](std::size_t count) {
      std::string_view name(line.data(), words[count - 1].end());
      while (name.size() > 1 && (name.ends_with(':') || name.ends_with(','))) name.remove_suffix(1);
      return name;
    };
    const auto is_in_a_name = [&](std::string_view part) {
      const std::string wanted = " " + fold(part) + " ";
      return std::ranges::any_of(choices_, [&](const Choice& choice) {
        return (" " + fold(choice.name) + " ").find(wanted) != std::string::npos;
      });
    };
    std::size_t count = 1;
    while (count < std::min(words.size(), most_words_in_a_name) && is_in_a_name(opening(count + 1))) ++count;
    const auto piece = piece_called(opening(count));
    if (!piece) return refuse(piece);
    std::string text;
    for (const auto word : std::span(words).subspan(count)) text.append(text.empty() ? "" : " ").append(word);
    if (text.size() > 2 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
    if (phrase_.verb == "note") return note(**piece, std::move(text));
    if (const auto figure = is_a_figure(**piece); !figure) return refuse(figure);
    return phrase_.verb == "badge" ? badge(**piece, std::move(text)) : unbadge(**piece, text);
  }

  static OrRefusal<Declaration> note(const Shown& piece, std::string text) {
    if (!fits_in(text, longest_note)) return refuse("A note may be {} characters long.", longest_note);
    if (text.empty() && piece.details.note.empty())
      return refuse("Say what to note, as in \"note {} has the map\".", label_of(piece));
    return WriteNote{piece.id, std::move(text)};
  }

  static OrRefusal<Declaration> badge(const Shown& piece, std::string text) {
    Badges badges(piece.details.badges.begin(), piece.details.badges.end());
    if (fold(text).empty()) return refuse("Say what the badge is, as in \"badge {} pinned\".", label_of(piece));
    if (!fits_in(text, longest_badge)) return refuse("A badge may be {} characters long.", longest_badge);
    if (std::ranges::count(badges, fold(text), fold) > 0)
      return refuse("{} has that badge already.", capitalised(name_of(piece)));
    if (badges.size() == most_badges)
      return refuse("A piece may have {} badges. \"unbadge {} {}\" makes room.", most_badges, label_of(piece),
                    badges[0]);
    badges.push_back(std::move(text));
    return ChangeBadges{piece.id, std::move(badges)};
  }

  static OrRefusal<Declaration> unbadge(const Shown& piece, const std::string& text) {
    Badges badges(piece.details.badges.begin(), piece.details.badges.end());
    if (badges.empty()) return refuse("{} has been given no badge.", capitalised(name_of(piece)));
    if (std::erase_if(badges, [&](const std::string& one) { return text.empty() || fold(one) == fold(text); }) == 0)
      return refuse("{} has no such badge, only {}.", capitalised(name_of(piece)), listing(badges, "and"));
    return ChangeBadges{piece.id, std::move(badges)};
  }

  const Outlook& outlook_;
  const Phrase& phrase_;
  std::vector<Choice> choices_;  // one for each piece that is known, marks included
};

// One for each side, so that a client can offer each as a button.
std::vector<std::string> for_each_side(const Setting& setting, std::string_view verb, std::string_view ending) {
  std::vector<std::string> patterns;
  for (const auto& side : setting.sides) {
    const std::string id = fold(side.id);
    const std::string name = fold(side.name);
    const auto is_taken = [&](const Camp& other) { return fold(other.id) == name; };
    const bool name_too = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos &&
                          std::ranges::none_of(setting.sides, is_taken);
    patterns.push_back(fmt::format("{} {}{}{}", verb, id, name_too ? "|" + name : "", ending));
  }
  return patterns;
}

}  // namespace

std::vector<Verb> declaration_verbs(const Setting& setting) {
  if (!setting.own_rules()) return {};
  std::vector<Verb> verbs{
      {"roll",
       {"roll DICE [for TEXT]", "roll DICE privately [for TEXT]"},
       "Roll dice of your own, such as 2d6+1, for all to see or privately. \"6d6 hitting on 4\" counts the hits."}};
  if (setting.manual) {
    verbs.push_back({"wound",
                     {"wound PIECE light|lightly", "wound PIECE heavy|heavily", "wound PIECE none"},
                     "Record a wound to a figure of yours, or to a spotted enemy."});
    verbs.push_back({"kill",
                     {"kill NUMBER of|from|in PIECE", "kill PIECE"},
                     "Record a death, or so many of a unit's men. It gives a marker away."});
  }
  verbs.push_back(
      {"badge", {"badge PIECE TEXT"}, "Label a figure, for whoever is shown it: pinned, prone, out of ammo."});
  verbs.push_back({"unbadge", {"unbadge PIECE [TEXT]"}, "Take off a badge, or all of them."});
  verbs.push_back({"note", {"note PIECE [TEXT]"}, "Keep a private note on any piece. With no text, rub it out."});
  verbs.push_back(
      {"reveal", {"reveal PIECE"}, "Turn over a marker of your own, when your rules say that it is found."});
  if (setting.free) {
    verbs.push_back({.name = "go",
                     .patterns = for_each_side(setting, "go", ""),
                     .help = "Say whose go it is. The turn stays the same.",
                     .umpire_too = true});
    verbs.push_back({.name = "new",
                     .patterns = {"new turn"},
                     .help = "Close the turn for all sides, and begin the next with the first.",
                     .umpire_too = true});
  }
  verbs.push_back({"agree", for_each_side(setting, "agree", " wins|win"),
                   "Propose a winner, or accept one. The game ends when every side has said the same."});
  for (auto& verb : verbs) verb.any_time = true;
  return verbs;
}

bool is_declaration(std::string_view verb) {
  constexpr std::array<std::string_view, 10> verbs{"roll", "wound",  "kill", "badge", "unbadge",
                                                   "note", "reveal", "go",   "new",   "agree"};
  return std::ranges::find(verbs, verb) != verbs.end();
}

OrRefusal<Declaration> read_declaration(const Outlook& outlook, const Phrase& phrase) {
  return DeclarationReader(outlook, phrase).read();
}

std::vector<Offer> declaration_offers(const Outlook& outlook) {
  const Setting& setting = outlook.setting();
  if (!setting.own_rules()) return {};
  std::vector<Offer> offers{{"roll", "roll 2d6+1 for morale"}};
  if (outlook.progress().deploying()) return offers;
  // `ending` gives the words that follow a piece's label, or nothing if the piece cannot be the subject.
  const auto offer = [&](std::string_view verb, auto ending) {
    Offer made{std::string(verb)};
    for (const auto* piece : outlook.friends()) {
      const char* words = ending(piece->details);
      if (words == nullptr) continue;
      made.pieces.push_back(label_of(*piece));
      if (made.example.empty()) made.example = fmt::format("{} {}{}", verb, label_of(*piece), words);
    }
    if (!made.example.empty()) offers.push_back(std::move(made));
  };
  if (setting.manual) {
    offer("wound", [](const Details& own) {
      return own.figure == nullptr ? nullptr : own.wound == Wound::light ? " heavy" : " light";
    });
    offer("kill", [](const Details& own) { return own.figure == nullptr ? nullptr : ""; });
  }
  offer("badge", [](const Details& own) -> const char* {
    if (own.figure == nullptr || own.badges.size() == most_badges) return nullptr;
    constexpr std::array<const char*, most_badges> samples{" pinned", " prone", " shaken", " dug in", " down", " slow"};
    return *std::ranges::find_if(
        samples, [&](const char* sample) { return std::ranges::count(own.badges, fold(sample), fold) == 0; });
  });
  offer("unbadge", [](const Details& own) { return own.badges.empty() ? nullptr : ""; });
  offer("note", [](const Details& /*own*/) { return " has the map"; });
  offer("reveal", [](const Details& own) { return own.spotted ? nullptr : ""; });

  const Progress& progress = outlook.progress();
  if (setting.free) {
    const SideId idle = progress.playing[progress.awaits(viewer_of(progress.playing.front())) ? 1 : 0];
    offers.push_back({"go", "go " + fold(setting.side(idle).id)});
    offers.push_back({"new", "new turn"});
  }
  const auto& proposal = outlook.known().situation.proposal;
  if (!proposal || std::ranges::count(proposal->agreed, outlook.side()) == 0) {
    const SideId winner = proposal && progress.plays(proposal->winner) ? proposal->winner : outlook.side();
    offers.push_back({"agree", fmt::format("agree {} wins", fold(setting.side(winner).id))});
  }
  return offers;
}

Forecast forecast_of(const Outlook& outlook, const Declaration& declaration) {
  const auto name = [&](ContactId piece) { return name_of(outlook.piece(piece)); };
  // A danger makes a client ask before it sends the order.
  const auto grave = [](std::string summary, std::string danger) {
    return Forecast{.summary = std::move(summary), .dangers = {std::move(danger)}};
  };
  return std::visit(
      Overloaded{
          [&](const RollDice& roll) {
            Forecast forecast{fmt::format("You roll {}{}.", to_text(roll.dice), roll.in_private ? " privately" : "")};
            if (roll.dice.most() - roll.dice.least() > most_totals_forecast) return forecast;
            forecast.contest = [roll, side = outlook.side()](Dice& dice) {
              const int result = roll.thrown(dice, Audience::only(side));
              return roll.hitting_on ? count_of(result, "hit") : std::to_string(result);
            };
            return forecast;
          },
          [&](const RecordWound& order) {
            return Forecast{fmt::format("{} will be {}.", capitalised(name(order.piece)), in_words(order.wound))};
          },
          [&](const RecordDeaths& order) {
            const int left = outlook.piece(order.piece).details.men - order.men;
            return grave(left > 0 ? fmt::format("{} will be down to {}.", capitalised(name(order.piece)), left)
                                  : fmt::format("{} will leave the table.", capitalised(name(order.piece))),
                         "That can be taken back only by consent.");
          },
          [&](const Reveal& order) {
            return grave(fmt::format("You turn over {}.", name(order.piece)), "The enemy learns what it is.");
          },
          [&](const WriteNote& order) { return Forecast{fmt::format("Your private note on {}.", name(order.piece))}; },
          [&](const ChangeBadges& order) {
            return Forecast{fmt::format("Whoever is shown the figure of {} sees its badges.", name(order.piece))};
          },
          [&](const GiveGo& order) {
            if (order.side)
              return Forecast{fmt::format("The go passes to {}.", outlook.setting().side(*order.side).name)};
            return grave("The turn ends for every side.", "That can be taken back only by consent.");
          },
          [&](const Agree& order) {
            return grave(fmt::format("You agree to victory for {}.", outlook.setting().side(order.winner).name),
                         "The game ends once every side has.");
          },
      },
      declaration);
}

}  // namespace starshell::night

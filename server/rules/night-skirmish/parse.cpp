// From the words of an order to the pieces and places that they mean.
#include "common/choosing.hpp"
#include "common/text.hpp"
#include "night/actions.hpp"
#include "night/paths.hpp"

namespace starshell::night {
namespace {

constexpr std::size_t most_waypoints = 20;

// The patterns of "move" and "sneak", and of "deploy", in the order in which verbs_of lists them.
enum MovePattern : std::size_t { to_place, by_offset, toward_place };
enum DeployPattern : std::size_t { automatically, as_a_draft, at_place };

std::vector<std::string> move_patterns(std::string_view verb) {
  return {fmt::format("{} PIECES to PLACE [via PLACES]", verb), fmt::format("{} PIECES by OFFSET", verb),
          fmt::format("{} PIECES toward|towards PLACE", verb)};
}

std::vector<Choice> choices_of(std::span<const Shown* const> pieces) {
  std::vector<Choice> choices;
  choices.reserve(pieces.size());
  for (const auto* piece : pieces) {
    choices.push_back(
        {label_of(*piece), piece->details.figure != nullptr ? piece->details.figure->name : std::string_view{}});
  }
  return choices;
}

class Reader {
 public:
  Reader(const Outlook& outlook, const Phrase& phrase) : outlook_(outlook), phrase_(phrase) {}

  OrRefusal<Order> order() const {
    const std::string& verb = phrase_.verb;
    if (is_declaration(verb))
      return read_declaration(outlook_, phrase_).map([](Declaration said) { return Order(std::move(said)); });
    if (verb == "end") return end_turn(outlook_);
    const bool for_deployment = verb == "deploy" || verb == "put";
    if (outlook_.progress().deploying() && !for_deployment) {
      return refuse(
          "Deploy first: \"deploy auto\" does it all, or place markers with \"deploy {} at X,Y\" and then \"end\".",
          label_of(*outlook_.friends().front()));
    }
    if (for_deployment && !outlook_.progress().deploying()) return refuse("Deployment is over. Use \"move\".");
    if (verb == "deploy") return deployment();
    if (verb == "put") return swap();
    if (verb == "move" || verb == "sneak") return move(verb == "sneak");
    if (verb == "carcass")
      return place(phrase_["PLACE"]).and_then([&](Point at) { return fire_carcass(outlook_, at); });

    const auto piece = own(phrase_["PIECE"]);
    if (!piece) return refuse(piece);
    if (const auto fresh = may_act(outlook_, **piece); !fresh) return refuse(fresh);
    if (verb == "hide") return hide(outlook_, **piece);
    if (verb == "reload") return reload(outlook_, **piece);
    if (verb == "open" || verb == "close") return door(**piece, verb == "open");
    if (verb == "douse") return lamp(**piece);

    const auto target = choose(phrase_["TARGET"], choices_of(outlook_.enemies()), "enemy in view");
    if (!target) return refuse(target);
    const auto action = verb == "spot" ? spot : verb == "shoot" ? shoot : verb == "charge" ? charge : fight;
    return action(outlook_, **piece, *outlook_.enemies()[*target]);
  }

 private:
  // Most orders name a piece by its number alone, and need no list of what else it might be called.
  const Shown* numbered(std::string_view words) const {
    const auto number = words.starts_with('0') ? std::nullopt : read_whole_number(words);
    if (!number) return nullptr;
    const auto& friends = outlook_.friends();
    const auto found =
        std::ranges::lower_bound(friends, *number, {}, [](const Shown* piece) { return piece->details.number; });
    return found != friends.end() && (*found)->details.number == *number ? *found : nullptr;
  }

  OrRefusal<const Shown*> own(std::string_view words) const {
    if (const auto* piece = numbered(words)) return piece;
    const auto choices = choices_of(outlook_.friends());
    const auto one = choose(words, choices, "piece of yours");
    if (one) return outlook_.friends()[*one];
    const bool several = choose_several(words, choices, "").has_value();
    return several ? refuse("\"{}\" takes one piece at a time.", phrase_.verb) : refuse(one);
  }

  // A piece that was named must pass the test. One that a range or "all" took in is passed over if it does not.
  template <class Test>
  OrRefusal<std::vector<const Shown*>> several(Test test) const {
    if (const auto* piece = numbered(phrase_["PIECES"])) return test(*piece).map([&] { return std::vector{piece}; });
    const auto chosen = choose_several(phrase_["PIECES"], choices_of(outlook_.friends()), "piece of yours");
    if (!chosen) return refuse(chosen);
    std::vector<const Shown*> pieces;
    std::optional<Refusal> first_refusal;
    for (const auto& [i, named] : *chosen) {
      const Shown& piece = *outlook_.friends()[i];
      const OrRefusal<void> passed = test(piece);
      if (passed) pieces.push_back(&piece);
      if (!passed && named) return refuse(passed);
      if (!passed && !first_refusal) first_refusal = passed.error();
    }
    if (pieces.empty()) return tl::unexpected(*first_refusal);
    return pieces;
  }

  // Coordinates, or where something that the side knows of stands.
  OrRefusal<Point> place(std::string_view words) const {
    if (looks_like_point(words)) return read_point(words, outlook_.setting().unit);
    std::vector<Choice> choices;
    std::vector<Point> places;
    const auto add = [&](std::string label, std::string_view name, Point at) {
      choices.push_back({std::move(label), name});
      places.push_back(at);
    };
    const Setting& setting = outlook_.setting();
    for (const auto& objective : setting.objectives) add("", objective.name, objective.at);
    for (const auto& terrain : setting.ground.terrain()) {
      if (!terrain.name.empty()) add("", terrain.name, middle_of(terrain));
    }
    for (const auto& light : setting.lamps) add("", light.name, light.pool.at);
    for (const auto& piece : outlook_.known().pieces) {
      const auto* figure = piece.details.figure;
      if (piece.at) add(label_of(piece), figure != nullptr ? figure->name : std::string_view{}, *piece.at);
    }
    const auto chosen = choose(words, choices, "place");
    if (!chosen) return refuse("{} A place may also be coordinates, such as 30,40.", chosen.error().reason);
    return places[*chosen];
  }

  OrRefusal<Course> exact_course(const Shown& piece, Point end, bool sneak) const {
    Path path;
    path.points.reserve(2);
    path.points.push_back(*piece.at);
    if (!phrase_["PLACES"].empty()) {
      const auto words = phrase_["PLACES"];
      const auto waypoints = looks_like_point(words) ? read_points(words, outlook_.setting().unit)
                                                     : place(words).map([](Point at) { return std::vector{at}; });
      if (!waypoints) return refuse(waypoints);
      if (waypoints->size() > most_waypoints) return refuse("A move may have {} waypoints at most.", most_waypoints);
      path.points.insert(path.points.end(), waypoints->begin(), waypoints->end());
    }
    path.points.push_back(end);
    path.points.erase(std::unique(path.points.begin(), path.points.end()), path.points.end());
    // Nobody means to stand on the very line of an open door.
    const auto snag = outlook_.ground().obstacle_at(end) == nullptr
                          ? std::nullopt
                          : snag_on(outlook_, piece, path.points, top_pace(outlook_, piece, sneak));
    if (snag && snag->kind == Snag::Kind::doorway_at_end) {
      path.points.back() = point_along({end, path.points[path.points.size() - 2]}, stride);
    }
    return path;
  }

  OrRefusal<Course> course(std::span<const Shown* const> pieces, bool sneak) const {
    if (phrase_.pattern == by_offset)
      return read_point(phrase_["OFFSET"], outlook_.setting().unit).map([](Point offset) {
        return Course(By{offset});
      });
    const auto end = place(phrase_["PLACE"]);
    if (!end) return refuse(end);
    const bool has_waypoints = !phrase_["PLACES"].empty();
    if (has_waypoints && pieces.size() > 1) return refuse("Waypoints are for one piece at a time.");
    const bool exact = phrase_.pattern == to_place && pieces.size() == 1 && looks_like_point(phrase_["PLACE"]);
    if (exact || has_waypoints) return exact_course(*pieces.front(), *end, sneak);
    return Toward{*end};
  }

  OrRefusal<Order> move(bool sneak) const {
    const auto pieces = several([&](const Shown& piece) {
      auto fresh = may_act(outlook_, piece);
      return fresh && sneak ? may_sneak(outlook_, piece) : fresh;
    });
    if (!pieces) return refuse(pieces);
    auto way = course(*pieces, sneak);
    if (!way) return refuse(way);
    const auto can_go = [&](const Shown* piece) { return path_for(outlook_, *piece, *way, sneak).has_value(); };
    if (std::ranges::none_of(*pieces, can_go)) return refuse(path_for(outlook_, *pieces->front(), *way, sneak));
    Move order{{}, std::move(*way), sneak};
    for (const auto* piece : *pieces) order.pieces.push_back(piece->id);
    return order;
  }

  OrRefusal<Order> deployment() const {
    if (phrase_.pattern != at_place) return DeployRest{phrase_.pattern == automatically};
    const auto pieces = several([&](const Shown& piece) -> OrRefusal<void> {
      if (!piece.details.secrets->fixed_place) return {};
      return refuse("{} is placed by the scenario and must stay there.", capitalised(name_of(piece)));
    });
    if (!pieces) return refuse(pieces);
    return place(phrase_["PLACE"]).and_then([&](Point at) { return deploy(outlook_, *pieces, at); });
  }

  OrRefusal<Order> swap() const {
    const auto first = own(phrase_["PIECE"]);
    if (!first) return refuse(first);
    return own(phrase_["MARKER"]).and_then([&](const Shown* second) { return swap_contents(**first, *second); });
  }

  OrRefusal<Order> door(const Shown& piece, bool open) const {
    std::vector<Choice> doors;
    doors.reserve(outlook_.ground().door_count());
    for (std::size_t i = 0; i < outlook_.ground().door_count(); ++i)
      doors.push_back({"", outlook_.ground().door(i).name});
    return choose(phrase_["NAME"], doors, "door").and_then([&](std::size_t i) {
      return work_door(outlook_, piece, i, open);
    });
  }

  OrRefusal<Order> lamp(const Shown& piece) const {
    std::vector<Choice> lamps;
    for (const auto& light : outlook_.setting().lamps) lamps.push_back({"", light.name});
    return choose(phrase_["NAME"], lamps, "light").and_then([&](std::size_t i) { return douse(outlook_, piece, i); });
  }

  const Outlook& outlook_;
  const Phrase& phrase_;
};

}  // namespace

std::vector<Verb> verbs_of(const Setting& setting) {
  std::vector<Verb> verbs{
      {"deploy",
       {"deploy auto", "deploy draft", "deploy PIECES at|to PLACE"},
       "Place markers in your zone, in secret. \"auto\" places the rest and finishes; \"draft\" places the rest and "
       "lets you "
       "adjust them."},
      {"put", {"put PIECE under MARKER"}, "During deployment, change which marker a figure stands under."},
      {"move", move_patterns("move"),
       "Move at any pace that the night allows. With several pieces (1-6,9 or all), \"by\" or \"toward\", each goes "
       "straight, "
       "as far as it may."},
      {"sneak", move_patterns("sneak"),
       "Move Silently at slow march. On a good roll the marker is evading, and only a touch or a carcass can find it."},
      {"spot", {"spot TARGET with PIECE"}, "Try to turn over an enemy marker in the figure's line of sight."},
      {"hide",
       {"hide PIECE"},
       "Hide in Shadows by a wall, hedge or wood. On a good roll it is evading until it moves."},
      {"shoot", {"shoot|fire [at] TARGET with PIECE"}, "Fire at a spotted figure. The shot gives the shooter away."},
      {"charge",
       {"charge TARGET with PIECE"},
       "Run straight at a figure or marker and fight. A marker that charges has surprise."},
      {"fight", {"fight TARGET with PIECE"}, "Melee with a figure in contact."},
      {"reload", {"reload PIECE"}, "Spend the turn reloading. It takes longer in the dark."},
      {"open", {"open NAME with PIECE"}, "Open a door that the piece is touching."},
      {"close", {"close|shut NAME with PIECE"}, "Close a door that the piece is touching."},
      {"douse", {"douse NAME with PIECE"}, "Put out a light that the piece is touching."},
      {"carcass", {"carcass [at] PLACE"}, "Fire a light shell, which turns over every marker in its light, yours too."},
      {"end", {"end|done|ready [turn]"}, "Close your turn, or finish deploying."},
  };
  const auto help = [&](std::string_view verb) -> std::string& {
    return std::ranges::find(verbs, verb, &Verb::name)->help;
  };
  if (setting.manual) {
    std::erase_if(verbs, [](const Verb& verb) { return verb.name == "reload"; });
    help("shoot") = "Declare a shot at a spotted figure, which gives the shooter away. Roll for it yourself.";
    help("charge") = "Run straight at a figure or marker, which gives the charger away. Roll for the fight yourself.";
    help("fight") = "Declare a melee with a figure in contact. Roll for it yourself.";
  }
  if (setting.free) {
    help("move") = "Move any distance, and be told how far. With several pieces (1-6,9 or all), each goes straight.";
    help("sneak") = "Move Silently. On a good roll the marker is evading, and only a touch or a carcass can find it.";
    help("end") = "Hand the go to the next side, or finish deploying. After the last side a new turn begins.";
  }
  std::ranges::move(declaration_verbs(setting), std::back_inserter(verbs));
  return verbs;
}

OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase) {
  const Outlook outlook(setting, known);
  return Reader(outlook, phrase).order();
}

}  // namespace starshell::night

#include "mass/wording.hpp"

#include "common/choosing.hpp"
#include "common/text.hpp"

namespace starshell::mass {
namespace {

constexpr std::array<std::string_view, 8> compass_points{"north", "north-east", "east", "south-east",
                                                         "south", "south-west", "west", "north-west"};

// The known pieces for which something holds, as choices.
class Roster {
 public:
  template <class Test>
  Roster(const Outlook& outlook, Test belongs) {
    titles_.reserve(outlook.known.pieces.size());
    for (std::size_t key = 0; key < outlook.known.pieces.size(); ++key) {
      const Shown& piece = outlook.known.pieces[key];
      if (!belongs(piece)) continue;
      keys.push_back(key);
      choices.push_back({label_of(piece.details), titles_.emplace_back(title_of(outlook.rules, piece.details))});
    }
  }
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;

  std::vector<std::size_t> keys;
  std::vector<Choice> choices;

 private:
  std::vector<std::string> titles_;
};

bool is_own(const Shown& piece) { return piece.details.papers.has_value(); }

Body body_of(const Outlook& outlook, std::size_t key) {
  const Shown& piece = outlook.known.pieces[key];
  return {key, piece.details.look, piece.details.look.shape(piece.at.value_or(Point{}))};
}

// Reports say "spearmen 4" and "enemy knights C", so orders may.
std::string as_labelled(const Outlook& outlook, std::string_view words) {
  if (words.find(' ') == std::string_view::npos) return std::string(words);
  const std::string folded = fold(words);
  for (const auto& piece : outlook.known.pieces) {
    const Look& look = piece.details.look;
    for (const auto& kind : {kind_of(outlook.rules, look), reported_kind_of(outlook.rules, look)}) {
      const std::string plain = fold(kind + " " + label_of(piece.details));
      if (folded == plain || (!is_own(piece) && folded == "enemy " + plain)) return label_of(piece.details);
    }
  }
  return std::string(words);
}

}  // namespace

OrRefusal<std::vector<Body>> own_pieces(const Outlook& outlook, std::string_view words) {
  const Roster own(outlook, is_own);
  std::vector<Body> bodies;
  if (words.find_first_not_of("0123456789,- ") != std::string_view::npos) {
    const std::string folded = fold(words);
    for (const auto key : own.keys) {
      const std::string brigade = fold(outlook.known.pieces[key].details.papers->brigade);
      if (!brigade.empty() && (folded == brigade || folded == "the " + brigade))
        bodies.push_back(body_of(outlook, key));
    }
    if (!bodies.empty()) return bodies;
    // "Hero Ansa" is one name, and not a list of a hero and Ansa.
    const bool list = folded == "all" || folded.find_first_of("0123456789,;&") != std::string::npos ||
                      folded.find(" and ") != std::string::npos;
    if (!list) return own_piece(outlook, words).map([](const Body& one) { return std::vector{one}; });
  }
  const auto chosen = choose_in_order(as_labelled(outlook, words), own.choices, "piece of yours");
  if (!chosen) return refuse(chosen);
  for (const auto& one : *chosen) bodies.push_back(body_of(outlook, own.keys[one.index]));
  return bodies;
}

OrRefusal<Body> own_piece(const Outlook& outlook, std::string_view words) {
  const Roster own(outlook, is_own);
  return choose(as_labelled(outlook, words), own.choices, "piece of yours").map([&](std::size_t i) {
    return body_of(outlook, own.keys[i]);
  });
}

OrRefusal<Body> enemy_unit(const Outlook& outlook, std::string_view words) {
  const std::string called = as_labelled(outlook, words);
  for (const auto& piece : outlook.known.pieces) {
    if (is_own(piece) || fold(label_of(piece.details)) != fold(called)) continue;
    const std::string label = label_of(piece.details);
    if (piece.last_seen) return refuse("{} is out of sight; the mark shows only where it was last seen.", label);
    if (piece.details.look.rank)
      return refuse("{} is a character, who cannot be attacked. Move a unit on to him to put him to flight.", label);
  }
  const Roster seen(outlook,
                    [](const Shown& piece) { return !is_own(piece) && !piece.last_seen && piece.details.look.unit(); });
  return choose(called, seen.choices, "enemy unit in sight").map([&](std::size_t i) {
    return body_of(outlook, seen.keys[i]);
  });
}

OrRefusal<Point> point_on_table(const Land& land, std::string_view words) {
  auto point = read_point(words);
  if (!point || land.screens().on_table(*point)) return point;
  return refuse("{} is off the table, which runs from 0,0 to {}.", to_text(*point), to_text(land.far_corner()));
}

OrRefusal<Place> place_called(const Outlook& outlook, std::string_view words) {
  const Land& land = outlook.setting.land;
  if (looks_like_point(words)) return point_on_table(land, words).map([](Point at) { return Place{at}; });
  Roster things(outlook, [](const Shown& piece) { return piece.at.has_value(); });
  for (const auto& landmark : land.landmarks()) things.choices.push_back({"", landmark.name});
  const auto chosen = choose(as_labelled(outlook, words), things.choices, "place");
  if (!chosen && chosen.error().reason.starts_with("That could be")) return refuse(chosen);
  if (!chosen) {
    return refuse(
        "There is no such place. Give centimetres across and down, such as 30,40, or a label or name from the map.");
  }
  if (*chosen >= things.keys.size()) return Place{land.landmarks()[*chosen - things.keys.size()].bounds.centre()};
  const Shown& piece = outlook.known.pieces[things.keys[*chosen]];
  return Place{*piece.at, &piece};
}

std::optional<int> read_compass(std::string_view words) {
  constexpr std::array<std::string_view, 8> initials{"n", "ne", "e", "se", "s", "sw", "w", "nw"};
  const auto bare = [](std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '-'; });
    return text;
  };
  const std::string typed = bare(fold(words));
  for (std::size_t i = 0; i < initials.size(); ++i) {
    if (typed == initials.at(i) || typed == bare(std::string(compass_points.at(i)))) return static_cast<int>(i) * 45;
  }
  return std::nullopt;
}

// An enemy's letter comes before the compass's initials.
OrRefusal<int> facing_called(const Outlook& outlook, std::string_view words, Point from) {
  const auto point = read_compass(words);
  if (point && words.size() > 2) return *point;
  const auto place = looks_like_point(words) ? read_point(words).map([](Point at) { return Place{at}; })
                                             : place_called(outlook, words);
  if (!place && point) return *point;
  if (!place) return refuse("{} To face a way, name it: north, south-east.", place.error().reason);
  if (place->at == from)
    return refuse("A unit cannot face its own middle. Give a place beyond it, or a way such as north.");
  return bearing_of(place->at - from);
}

OrRefusal<Length> read_distance(std::string_view words) {
  if (words.empty()) return unlimited;
  const auto point = read_point(fmt::format("{};0", words));
  if (!point || point->x <= 0) return refuse("Give the distance in centimetres, such as 12 or 7.5.");
  return std::min(Length{point->x}, unlimited);
}

std::string_view facing_in_words(int facing) {
  return compass_points.at(static_cast<std::size_t>(compass(facing + 22) / 45));
}

}  // namespace starshell::mass

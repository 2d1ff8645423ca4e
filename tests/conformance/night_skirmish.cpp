// The night-skirmish rules in the conformance suite: random skirmishes at a farm, and twins of them for each secret.
#include <algorithm>

#include "night_disclosures.hpp"
#include "player.hpp"

namespace starshell::conformance {
namespace {

// A figure, or without a name a false marker.
struct Marker {
  Point at;
  std::string name;
  std::string weapon;
  std::string quality;
  int listen_and_observe = 0;
  int evade = 0;
  int men = 1;
};

struct Force {
  std::vector<Marker> markers;
  bool numbered = false;  // by the file
  bool deploys = false;
  std::string section = "First";
  std::string briefing = "Take the barn.";
  int carcass = 1;
  bool last_leads = false;
};

struct Skirmish {
  bool blind = false;
  std::string night;
  std::vector<Force> forces;
  std::string turns = "8";
  bool own_rules = false;  // manual combat and a free sequence
  std::string events;
};

constexpr std::string_view farm = R"(
table = { width = 80, height = 56 }
terrain = [
  { kind = "wall", points = [[34, 18], [34, 12], [46, 12], [46, 16]] },
  { kind = "window", points = [[46, 16], [46, 20]] },
  { kind = "wall", points = [[46, 20], [46, 26], [34, 26], [34, 22]] },
  { kind = "door", name = "Barn door", points = [[34, 18], [34, 22]] },
  { kind = "wall", points = [[12, 4], [12, 16]] },
  { kind = "wall", points = [[68, 14], [68, 28]] },
  { kind = "wall", points = [[30, 48], [42, 48]] },
  { kind = "hedge", points = [[20, 2], [20, 30]] },
  { kind = "hedge", points = [[60, 2], [60, 30]] },
  { kind = "hedge", points = [[28, 42], [54, 42]] },
  { kind = "wood", points = [[4, 20], [16, 20], [18, 34], [4, 36]] },
  { kind = "wood", points = [[62, 2], [78, 2], [78, 12], [64, 12]] },
  { kind = "rough", points = [[50, 30], [58, 32], [56, 38]] },
  { kind = "water", points = [[2, 46], [12, 46], [8, 54]] },
]
lights = [
  { kind = "campfire", name = "Fire", at = [40, 33] },
  { kind = "torch", name = "Torch", at = [29, 20] },
]
objectives = [{ name = "Yard", at = [40, 30], radius = 8, points = 3 }]
)";

// The corners of each side's ground, in centimetres.
constexpr std::array<std::array<Point, 2>, 3> homes{
    {{{{2, 2}, {25, 34}}}, {{{55, 2}, {77, 34}}}, {{{24, 43}, {56, 54}}}}};

// On the half centimetre, so never in a wall, and clear of the side's other markers.
Point free_place(const Force& force, std::size_t side, Random& random) {
  const auto& [low, high] = homes.at(side);
  while (true) {
    const Point at{random.between(low.x, high.x) * 10 + 5, random.between(low.y, high.y) * 10 + 5};
    if (std::ranges::none_of(force.markers, [&](const Marker& other) { return within(at, other.at, {30}); })) return at;
  }
}

void arm(Marker& marker, std::string name, Random& random) {
  marker.name = std::move(name);
  marker.weapon = any_of(std::array{"musket", "musket", "rifle", "pistol"}, random);
  marker.quality = any_of(std::array{"green", "regular", "veteran"}, random);
}

void train(Marker& marker, Random& random) {
  marker.listen_and_observe = random.below(4);
  marker.evade = random.below(6);
}

Skirmish some_skirmish(bool blind, std::size_t sides, Random& random) {
  constexpr std::array names{"Abel", "Brack",  "Crow", "Dunn",  "Eames",  "Ferret", "Garrity", "Hob",
                             "Ives", "Jessop", "Kemp", "Lisle", "Marlow", "Nye",    "Odo"};
  Skirmish skirmish{blind, any_of(std::array{"full-moon", "half-moon", "no-moon", "thick-fog", "roll"}, random)};
  for (std::size_t side = 0; side < sides; ++side) {
    Force force{.numbered = random.percent(50)};
    const auto figures = static_cast<std::size_t>(random.between(3, 5));
    for (std::size_t i = 0; i < figures + 2; ++i) {
      Marker marker{free_place(force, side, random)};
      if (i < figures) arm(marker, names.at(side * 5 + i), random);
      train(marker, random);
      force.markers.push_back(marker);
    }
    skirmish.forces.push_back(force);
  }
  return skirmish;
}

std::string file_of(const Force& force, std::size_t side) {
  std::vector<std::string> figures;
  std::string false_markers;
  for (std::size_t i = 0; i < force.markers.size(); ++i) {
    const Marker& marker = force.markers[i];
    std::string placing = fmt::format("at = [{}]", to_text(marker.at));
    if (force.numbered) placing += fmt::format(", marker = {}", side * 50 + i + 1);
    if (marker.name.empty()) {
      false_markers += fmt::format("  {{ {} }},\n", placing);
      continue;
    }
    figures.push_back(fmt::format(R"(name = "{}", weapon = "{}", quality = "{}", listen_and_observe = {}, evade = {})",
                                  marker.name, marker.weapon, marker.quality, marker.listen_and_observe, marker.evade));
    if (marker.men > 1) figures.back() += fmt::format(", men = {}", marker.men);
    if (!force.deploys) figures.back() += ", " + placing;
  }
  if (force.last_leads) figures.back() += ", leader = true";

  const auto* name = std::array{"West", "East", "South"}.at(side);
  const auto& [low, high] = homes.at(side);
  std::string text = fmt::format("[[sides]]\nid = \"side{}\"\nname = \"{}\"\nbriefing = \"{}\"\ncarcass = {}\n", side,
                                 name, force.briefing, force.carcass);
  text += force.deploys
              ? fmt::format("zone = [[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]]\n", low.x, low.y, high.x, high.y)
              : fmt::format("false_markers = [\n{}]\n", false_markers);
  text += fmt::format("[[sides.sections]]\nname = \"{}\"\nfigures = [\n", force.section);
  for (const auto& figure : figures) text += fmt::format("  {{ {} }},\n", figure);
  return text + "]\n";
}

std::string file_of(const Skirmish& skirmish) {
  std::string text = fmt::format(
      "title = \"The Farm\"\nrules = \"night-skirmish\"\nturns = {}\n"
      "conditions = {{ night = \"{}\", concealment = \"{}\"{} }}{}",
      skirmish.turns, skirmish.night, skirmish.blind ? "blind" : "markers",
      skirmish.own_rules ? R"(, combat = "manual", sequence = "free")" : "", farm);
  for (std::size_t side = 0; side < skirmish.forces.size(); ++side) text += file_of(skirmish.forces[side], side);
  return text + skirmish.events;
}

// --- The secrets. Each changes the keeper's force, whose figures come first and whose last two markers are false. ---

Marker& some_figure(Force& force, Random& random) {
  return force.markers[static_cast<std::size_t>(random.below(static_cast<int>(force.markers.size()) - 2))];
}

void leave_alone(Force& /*force*/, std::size_t /*side*/, Random& /*random*/) {}

void change_which_are_real(Force& force, std::size_t /*side*/, Random& random) {
  Marker& figure = some_figure(force, random);
  std::swap(figure, force.markers.back());
  std::swap(figure.at, force.markers.back().at);
}

void make_a_false_marker_real(Force& force, std::size_t /*side*/, Random& random) {
  arm(force.markers.back(), "Quill", random);
}

void add_markers(Force& force, std::size_t side, Random& random) {
  for (const char* name : {"", "Quill", "Rook"}) {
    force.markers.push_back({free_place(force, side, random)});
    arm(force.markers.back(), name, random);
    if (random.percent(50)) return;
  }
}

void change_who_they_are(Force& force, std::size_t /*side*/, Random& random) {
  arm(some_figure(force, random), "Sir Tobias Underhill", random);
  force.section = "Forlorn hope";
  force.briefing = "Burn the barn and be gone by dawn.";
  force.carcass = 3;
  force.last_leads = random.percent(30);
}

void change_skills(Force& force, std::size_t /*side*/, Random& random) {
  for (auto& marker : force.markers) train(marker, random);
}

void change_places(Force& force, std::size_t side, Random& random) {
  some_figure(force, random).at = free_place(force, side, random);
  force.markers.back().at = free_place(force, side, random);
}

struct Secret {
  std::string name;
  void (*change)(Force&, std::size_t side, Random&) = leave_alone;
  std::vector<Aside> asides;
  bool deploys = false;
};

std::vector<Secret> secrets(bool blind) {
  std::vector<Secret> all{
      {"which markers are real", change_which_are_real},
      {"how many figures", make_a_false_marker_real},
      {"names and orders", change_who_they_are},
      {"skills", change_skills},
      {"who is evading", leave_alone, {{"hide"}, {"sneak", "move"}}},
      {"who is loaded", leave_alone, {{"reload"}}},
      {"private orders and rolls", leave_alone, {{"team"}, {"spot"}, {"spot"}, {"hide"}}},
      {"deployment", leave_alone, {{"put"}}, true},
  };
  if (!blind) return all;
  all.back().asides.push_back({"deploy"});
  all.push_back({"where unseen pieces stand", change_places, {{"move"}, {"sneak"}}});
  all.push_back({"how many unseen pieces", add_markers});
  all.push_back({"unseen doings", leave_alone, {{"move"}, {"shoot"}, {"charge"}, {"fight"}}});
  return all;
}

// --- Secrets that lie outside a force. Each makes two skirmishes of one. ---

using Skirmishes = std::array<Skirmish, 2>;

// Two ways of dicing the same limits.
void change_the_last_turn(Skirmishes& pair, std::size_t /*keeper*/, Random& /*random*/) {
  pair[0].turns = R"("d7 + 2")";
  pair[1].turns = R"("6d2 - 3")";
}

std::string reinforcements(std::size_t side, std::string_view turn, Point man, Point dummy) {
  return fmt::format(
      "[[events]]\nturn = {}\nside = \"side{}\"\nmessage = \"Help is here.\"\nfalse_markers = [{{ at = [{}] }}]\n"
      "sections = [{{ figures = [{{ name = \"Quill\", at = [{}] }}] }}]\n",
      turn, side, to_text(dummy), to_text(man));
}

void add_events(Skirmishes& pair, std::size_t keeper, Random& random) {
  const Point man = free_place(pair[1].forces[keeper], keeper, random);
  const Point dummy = free_place(pair[1].forces[keeper], keeper, random);
  std::string& events = pair[1].events;
  events = reinforcements(keeper, R"("d4 + 1")", man, dummy);
  events += "[[events]]\nturn = \"d4 + 4\"\nnight = \"light-fog\"\ndouse = \"Fire\"\n";
  for (const auto* cue : {"acted", "enemy spotted", "spotted", "hiding", "sneaking", "in light"})
    events += fmt::format("[[events]]\nwhen = \"{}\"\nside = \"side{}\"\nmessage = \"Take care.\"\n", cue, keeper);
}

void change_which_arrivals_are_real(Skirmishes& pair, std::size_t keeper, Random& random) {
  const Point one = free_place(pair[0].forces[keeper], keeper, random);
  const Point other = one + Point{0, one.y > 200 ? -30 : 30};
  const auto* turn = any_of(std::array{"1", "2"}, random);
  pair[0].events = reinforcements(keeper, turn, one, other);
  pair[1].events = reinforcements(keeper, turn, other, one);
}

void play_by_own_rules(Skirmishes& pair, std::size_t /*keeper*/, Random& /*random*/) {
  for (auto& skirmish : pair) skirmish.own_rules = true;
}

void change_the_size_of_units(Skirmishes& pair, std::size_t keeper, Random& random) {
  play_by_own_rules(pair, keeper, random);
  some_figure(pair[0].forces[keeper], random).men = 4;
  some_figure(pair[1].forces[keeper], random).men = 12;
}

struct WiderSecret {
  std::string name;
  void (*change)(Skirmishes&, std::size_t keeper, Random&) = nullptr;
  std::vector<Aside> asides;
};

std::vector<TwinKind> wider_twins() {
  const std::vector<WiderSecret> all{
      {"the last turn", change_the_last_turn},
      {"events to come", add_events},
      {"which reinforcements are real", change_which_arrivals_are_real},
      {"units under markers", change_the_size_of_units},
      {"notes badges and private rolls", play_by_own_rules, {{"note"}, {"badge"}, {"roll"}, {"wound"}}},
  };
  std::vector<TwinKind> kinds;
  for (const bool blind : {false, true}) {
    for (const auto& secret : all) {
      const auto make = [=](Random& random) {
        const int sides = random.between(2, 3);
        const auto keeper = static_cast<std::size_t>(random.below(sides));
        const Skirmish skirmish = some_skirmish(blind, static_cast<std::size_t>(sides), random);
        Skirmishes pair{skirmish, skirmish};
        secret.change(pair, keeper, random);
        return Twins{{file_of(pair[0]), file_of(pair[1])}, side_at(keeper)};
      };
      kinds.push_back({fmt::format("{}, {}", blind ? "blind" : "markers", secret.name), make, secret.asides});
    }
  }
  return kinds;
}

std::vector<TwinKind> twins() {
  std::vector<TwinKind> kinds;
  for (const bool blind : {false, true}) {
    for (const std::size_t sides : {2U, 3U}) {
      for (const auto& secret : secrets(blind)) {
        const auto make = [=](Random& random) {
          const auto keeper = static_cast<std::size_t>(random.below(static_cast<int>(sides)));
          Skirmish first = some_skirmish(blind, sides, random);
          for (auto& force : first.forces) force.deploys = secret.deploys;
          Skirmish second = first;
          secret.change(second.forces[keeper], keeper, random);
          return Twins{{file_of(first), file_of(second)}, side_at(keeper)};
        };
        kinds.push_back(
            {fmt::format("{}, {} sides, {}", blind ? "blind" : "markers", sides, secret.name), make, secret.asides});
      }
    }
  }
  std::ranges::move(wider_twins(), std::back_inserter(kinds));
  return kinds;
}

std::vector<Deal> deals() {
  const std::string mill = shipped("old-mill");
  std::string unnumbered = mill;
  for (int number = 21; number <= 32; ++number)
    unnumbered = replaced(unnumbered, fmt::format("marker = {},", number), "");
  constexpr SideId raiders = side_at(0);
  constexpr SideId picket = side_at(1);
  return {
      {"deploy auto", mill, {}, {{raiders, "deploy auto"}}, raiders},
      {"deploy all at one place", mill, {}, {{raiders, "deploy all at 10,40"}, {raiders, "end"}}, raiders},
      {"default numbers", unnumbered, {}, {{raiders, "deploy auto"}}, picket, true},
      {"shuffle", mill, {.shuffle = true}, {{raiders, "deploy auto"}}, picket},
  };
}

const bool joined = join({"night-skirmish", twins, night_disclosures(), deals});

}  // namespace
}  // namespace starshell::conformance

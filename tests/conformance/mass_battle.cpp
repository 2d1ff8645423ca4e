// The mass-battle rules in the conformance suite: random skirmishes of small armies, and twins of them for each secret.
#include <fmt/format.h>

#include <algorithm>

#include "mass_disclosures.hpp"
#include "player.hpp"

namespace starshell::conformance {
namespace {

struct Regiment {
  std::string troops;
  int slot = 0;
  int facing = 0;
  int stands = 2;
  bool column = false;
};

struct Host {
  std::vector<Regiment> units;
  std::vector<std::string> ranks{"general", "wizard"};
  std::string general = "Aldric";
  std::string brigade = "Van";
  std::string briefing = "Advance.";
  int characters_at = 30;
};

struct Meeting {
  std::array<Host, 2> hosts;
  std::string weather;
  std::string later;
  bool deploys = false;
};

// Each side has two ranks of five places, 14 cm apart, clear of the wood on the flank.
constexpr int slots = 10;

std::string some_troops(Random& random) {
  return any_of(std::array{"spearmen", "spearmen", "bowmen", "bowmen", "knights", "riders", "cannon", "eagles"},
                random);
}

Regiment some_regiment(const Host& host, Random& random, int first_slot = 0) {
  Regiment regiment{.troops = some_troops(random)};
  do {
    regiment.slot = random.between(first_slot, slots - 1);
  } while (std::ranges::count(host.units, regiment.slot, &Regiment::slot) > 0);
  regiment.facing = random.percent(50) ? 0 : random.between(-90, 90);
  regiment.stands = regiment.troops == "cannon" ? 2 : random.between(2, 3);
  regiment.column = random.percent(25);
  return regiment;
}

Meeting some_meeting(Random& random) {
  Meeting meeting;
  meeting.weather = any_of(std::array{"night", "night", "blizzard", "heavy rain", "twilight"}, random);
  meeting.later = any_of(std::array{"night", "blizzard", "snowfall"}, random);
  for (auto& host : meeting.hosts) {
    for (int i = 0; i < 4; ++i) host.units.push_back(some_regiment(host, random, i == 3 ? slots / 2 : 0));
    host.characters_at = random.between(20, 45);
  }
  return meeting;
}

std::string side_entry(const Meeting& meeting, std::size_t side) {
  const Host& host = meeting.hosts.at(side);
  const auto at = [&](int x, int from_edge) {
    return meeting.deploys ? "" : fmt::format(", at = [{}, {}]", x, side == 0 ? 58 - from_edge : from_edge);
  };
  std::vector<std::string> characters;
  characters.reserve(host.ranks.size());
  for (const auto& rank : host.ranks) {
    characters.push_back(fmt::format("{{ rank = \"{}\"{}{} }}", rank,
                                     characters.empty() ? fmt::format(", name = \"{}\"", host.general) : "",
                                     at(host.characters_at + 8 * static_cast<int>(characters.size()), 15)));
  }
  std::vector<std::string> units;
  units.reserve(host.units.size());
  for (const auto& unit : host.units) {
    units.push_back(fmt::format(R"({{ troops = "{}", facing = {}, stands = {}, formation = "{}"{} }})", unit.troops,
                                unit.facing + (side == 0 ? 0 : 180), unit.stands, unit.column ? "column" : "line",
                                at(8 + unit.slot % 5 * 14, unit.slot < 5 ? 22 : 8)));
  }
  return fmt::format(R"([[sides]]
id = "{}"
briefing = "{}"
zone = {}
characters = [{}]
brigades = [{{ name = "{}", units = [{}] }}]
units = [{}]
)",
                     side == 0 ? "south" : "north", host.briefing,
                     side == 0 ? "[[0, 42], [72, 42], [72, 58], [0, 58]]" : "[[0, 0], [72, 0], [72, 16], [0, 16]]",
                     fmt::join(characters, ", "), host.brigade, units.front(),
                     fmt::join(std::span(units).subspan(1), ", "));
}

// Few attacks keep the odds of a charge quick to count.
std::string file_of(const Meeting& meeting) {
  return fmt::format(R"(title = "The Meeting"
rules = "mass-battle"
turns = 5
table = {{ width = 86, height = 58 }}
changes = [{{ turn = 2, weather = "{}", roll = 4 }}]
terrain = [
  {{ kind = "wood", points = [[71, 16], [84, 16], [84, 42], [71, 42]] }},
  {{ kind = "village", points = [[44, 14], [58, 14], [58, 30], [44, 30]] }},
  {{ kind = "hill", points = [[24, 24], [42, 24], [34, 40]] }},
]
[conditions]
weather = "{}"
spell_roll = 3
[conditions.troops]
spearmen = {{ attacks = 1, hits = 2 }}
bowmen = {{ attacks = 1, hits = 2 }}
knights = {{ attacks = 1, hits = 2 }}
riders = {{ attacks = 1, hits = 2 }}
eagles = {{ attacks = 1, hits = 2 }}
{}{})",
                     meeting.later, meeting.weather, side_entry(meeting, 0), side_entry(meeting, 1));
}

// `change` is given the keeper's army in the second world, which is the same as in the first until then.
template <class Change>
TwinKind twins_of(std::string name, Change change, std::vector<Aside> asides = {}, bool deploys = false) {
  const auto make = [=](Random& random) {
    Meeting first = some_meeting(random);
    first.deploys = deploys;
    Meeting second = first;
    const auto keeper = static_cast<std::size_t>(random.below(2));
    change(second.hosts.at(keeper), random);
    return Twins{{file_of(first), file_of(second)}, side_at(keeper)};
  };
  return {std::move(name), make, std::move(asides)};
}

std::vector<TwinKind> meeting_twins() {
  const auto alike = [](Host&, Random&) {};
  return {
      twins_of("where unseen regiments stand",
               [](Host& host, Random& random) {
                 const Regiment elsewhere = some_regiment(host, random, slots / 2);
                 host.units.back().slot = elsewhere.slot;
                 host.units.back().facing = elsewhere.facing;
               }),
      twins_of("what unseen regiments are",
               [](Host& host, Random& random) {
                 Regiment& regiment = host.units.back();
                 regiment = {some_troops(random), regiment.slot, regiment.facing, 1, !regiment.column};
               }),
      twins_of("how many regiments there are",
               [](Host& host, Random& random) { host.units.push_back(some_regiment(host, random, slots / 2)); }),
      twins_of("unseen characters",
               [](Host& host, Random& random) {
                 host.ranks.back() = "hero";
                 host.characters_at += random.between(1, 10);
               }),
      twins_of("names and briefing",
               [](Host& host, Random&) {
                 host.general = "Corvin the Black";
                 host.brigade = "Forlorn Hope";
                 host.briefing = "Hold at all costs.";
               }),
      twins_of(
          "deployment", [](Host& host, Random&) { host.units.back().column = !host.units.back().column; }, {{"deploy"}},
          true),
      twins_of("private orders and rolls", alike, {{"move"}, {"turn"}, {"form"}, {"stance"}, {"cast"}, {"team"}}),
  };
}

const bool meeting_joined = join({"mass-battle", meeting_twins, mass_disclosures(), {}});

}  // namespace
}  // namespace starshell::conformance

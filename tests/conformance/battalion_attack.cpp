// The battalion-attack rules in the conformance suite: random attacks, and twins of them for each secret.
#include <algorithm>

#include "common/cells.hpp"
#include "player.hpp"

namespace starshell::conformance {
namespace {

constexpr SideId attacker = side_at(0);
constexpr SideId defender = side_at(1);

struct Attack {
  // The defender's hexes: two companies of three, a machine gun, and then false markers.
  std::vector<std::string> posts;
  std::string map;  // empty for a diced one
  std::string concealment = "markers";
  std::string company = "Fifth";
  std::string briefing = "Hold.";
  int barrage = 0;
  int losses = 0;
  int machine_guns = 0;  // the attacker's
  bool deploys = false;
};

Attack some_attack(Random& random) {
  Attack attack{.barrage = random.between(1, 3), .losses = random.below(7), .machine_guns = random.below(2)};
  auto zone = CellBoard{8, 4}.cells();
  while (attack.posts.size() < 13) {
    const Point hex = any_of(zone, random);
    std::erase(zone, hex);
    attack.posts.push_back(cell_name(hex));
  }
  if (random.percent(30)) return attack;
  for (int row = 0; row < 6; ++row) {
    attack.map += '"';
    for (int column = 0; column < 8; ++column) attack.map += any_of(std::string_view("......rwf"), random);
    attack.map += "\", ";
  }
  return attack;
}

std::string file_of(const Attack& attack) {
  const auto posts = [&](std::size_t first, std::size_t count) {
    if (attack.deploys) return std::to_string(count);
    std::string hexes;
    for (const auto& hex : std::span(attack.posts).subspan(first, count)) hexes += hex + " ";
    return '"' + hexes + '"';
  };
  return fmt::format(R"(title = "The Attack"
rules = "battalion-attack"
conditions = {{ turns = 8, attacking_companies = 3, concealment = "{}", barrage = {} }}
{}
[[sides]]
id = "british"
machine_guns = {}
[[sides]]
id = "germans"
briefing = "{}"
losses = {}
companies = [{{ name = "{}", platoons = {} }}, {{ platoons = {} }}]
machine_guns = {}
false_markers = {}
)",
                     attack.concealment, attack.barrage, attack.map.empty() ? "" : "map = [" + attack.map + "]",
                     attack.machine_guns, attack.briefing, attack.losses, attack.company, posts(0, 3), posts(3, 3),
                     posts(6, 1), posts(7, 6));
}

// `change` is given the attack of each world, which are the same until then.
template <class Change>
TwinKind twins_of(std::string name, Change change, std::vector<Aside> asides = {}, SideId keeper = defender) {
  const auto make = [=](Random& random) {
    Attack first = some_attack(random);
    Attack second = first;
    change(first, second, random);
    return Twins{{file_of(first), file_of(second)}, keeper};
  };
  return {std::move(name), make, std::move(asides)};
}

std::vector<TwinKind> attack_twins() {
  const auto alike = [](Attack&, Attack&, Random&) {};
  return {
      twins_of("which markers are real",
               [](Attack&, Attack& second, Random& random) {
                 std::iter_swap(second.posts.begin() + random.below(7), second.posts.begin() + random.between(7, 12));
               }),
      twins_of("companies and weapons",
               [](Attack&, Attack& second, Random& random) {
                 std::iter_swap(second.posts.begin() + random.below(3), second.posts.begin() + random.between(3, 6));
                 second.company = "Battle group Adler";
                 second.briefing = "Hold at all costs.";
               }),
      twins_of("which markers are spent", [](Attack&, Attack& second, Random&) { second.barrage += 3; }),
      twins_of("the secret track", [](Attack&, Attack& second,
                                      Random& random) { second.losses = (second.losses + random.between(1, 6)) % 7; }),
      twins_of("deployment", [](Attack& first, Attack& second, Random&) { first.deploys = second.deploys = true; },
               {{"deploy"}}),
      twins_of("private orders and rolls", alike, {{"team"}}),
      twins_of(
          "in the open, the attacker's talk",
          [](Attack& first, Attack& second, Random&) { first.concealment = second.concealment = "open"; }, {{"team"}},
          attacker),
  };
}

// The Disclosures section of docs/battalion-attack.md. Everything that happens in the open leaves its trace on the
// table, so it is enough to write down the table as an onlooker sees it.
std::string attack_disclosures(const Moment& moment, Viewer /*viewer*/) {
  const auto& status = moment.after.status();
  std::string text = fmt::format("turn {}, go {}\n", status.turn(), status.go());
  for (const auto& piece : moment.after.pieces()) {
    if (piece.side() == index(defender) && status.turn() == 0) continue;
    text += fmt::format("{} at {}", piece.label(), piece.has_at() ? cell_name(from_wire(piece.at())) : "no place");
    const bool marker = piece.symbol() == wire::Piece::REAL_MARKER || piece.symbol() == wire::Piece::FALSE_MARKER;
    if (!marker) text += fmt::format(", {} of {}", piece.name(), piece.group());
    for (const auto& badge : piece.badges()) {
      if (!marker || badge == "hit") text += ", " + badge;
    }
    text += "\n";
  }
  for (const auto& side : status.sides()) {
    for (const auto& stat : side.stats()) {
      const bool open = stat.name() == "mortar" || (side.side() == index(attacker) && stat.name() != "points");
      if (open) text += fmt::format("{} {}\n", stat.name(), stat.value());
    }
  }
  return text;
}

std::vector<Deal> attack_deals() {
  Random random = random_for("an attack to deal", 0);
  const std::string placed = file_of(some_attack(random));
  return {
      {"deploy auto", shipped("orchard-ridge"), {}, {{defender, "deploy auto"}}, defender},
      {"deploy auto on a diced map", shipped("unknown-ground"), {}, {{defender, "deploy auto"}}, defender},
      {"default numbers", placed, {}, {}, defender, true},
      {"shuffle", placed, {.shuffle = true}, {}, defender},
  };
}

const bool attack_joined = join({"battalion-attack", attack_twins, attack_disclosures, attack_deals});

}  // namespace
}  // namespace starshell::conformance

// The indochina rules in the conformance suite: random fights for a hamlet, and twins of them for each secret.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/text.hpp"
#include "player.hpp"

namespace starshell::conformance {
namespace {

constexpr SideId french = side_at(0);
constexpr SideId viet_minh = side_at(1);

// The middles of six features, each 10 cm square.
constexpr std::array<Point, 6> posts{Point{30, 9}, {30, 39}, {44, 24}, {48, 7}, {48, 41}, {62, 24}};

struct Hamlet {
  std::array<std::size_t, 6> post{0, 1, 2, 3, 4, 5};  // of two platoons and a sniper; then three for other things
  std::array<std::size_t, 2> mouths{};
  std::string dug = "Gallery";
  std::string hazards;
  std::string reserve;
  std::string kit;
  std::string passengers = R"({ type = "rifles", in = "Lorry" })";
  std::string battery = R"(battery = "light")";
  std::string briefing = "Hold.";
  int reach = 3;  // of standing orders
  bool night = false;
  bool deploys = false;
};

std::string hazard_at(std::string_view kind, Random& random) {
  const int x = random.between(16, 50);
  const int y = random.between(2, 34);
  return fmt::format(R"({{ kind = "{}", points = [[{}, {}], [{}, {}]] }},)", kind, x, y, x + 4, y + 12);
}

Hamlet some_hamlet(Random& random) {
  Hamlet hamlet;
  for (std::size_t left = posts.size(); left > 1; --left) {
    std::swap(hamlet.post.at(left - 1), hamlet.post.at(static_cast<std::size_t>(random.below(static_cast<int>(left)))));
  }
  hamlet.mouths = {hamlet.post[0], hamlet.post[3]};
  hamlet.hazards = hazard_at("mines", random);
  hamlet.hazards += hazard_at("punji", random);
  hamlet.reach = random.between(1, 6);
  hamlet.night = random.percent(20);
  return hamlet;
}

std::string at_post(std::size_t post, int across = 0, int down = 0) {
  return fmt::format("at = [{}, {}]", posts.at(post).x + across, posts.at(post).y + down);
}

std::string file_of(const Hamlet& hamlet) {
  constexpr std::array kinds{"building", "jungle", "building", "crops", "bunker", "building"};
  std::string terrain;
  for (std::size_t i = 0; i < posts.size(); ++i) {
    const auto [x, y] = posts.at(i);
    terrain +=
        fmt::format(R"({{ kind = "{}", points = [[{}, {}], [{}, {}]] }},)", kinds.at(i), x - 5, y - 5, x + 5, y + 5);
  }
  const auto& post = hamlet.post;
  return fmt::format(R"(title = "The Hamlet"
rules = "indochina"
start = "06:00"
end = "07:30"
table = {{ width = 70, height = 48 }}
terrain = [{} {{ kind = "wire", points = [[36, 18], [38, 30]] }}, {{ kind = "rough", points = [[8, 2], [18, 14]] }}]
objectives = [{{ name = "Shrine", at = [62, 24], radius = 6, points = 3 }}]
conditions = {{ night = {}, blocked_mouth_points = 2 }}
[[sides]]
id = "french"
army = "french"
edge = "west"
platoons = [
  {{ stands = [{{ type = "leader", at = [12, 24] }}, {{ type = "rifles", at = [15, 22], bazooka = true }},
              {{ type = "engineers", at = [15, 26], quality = "veteran" }}, {{ type = "dog team", at = [12, 27] }}] }},
  {{ stands = [{{ type = "observer", at = [12, 8], hidden = true }},
              {{ type = "half-track", name = "Lorry", at = [8, 36] }}, {}] }},
]
[[sides]]
id = "viet-minh"
army = "viet-minh"
edge = "east"
hidden = true
briefing = "{}"
{}
hazards = [{}]
tunnels = [{{ sections = [{{ name = "Trapdoor", {}, mouth = true }}, {{ name = "{}", at = [54, 16] }},
                         {{ name = "Sump", {}, mouth = true }}] }}]
platoons = [
  {{ fire_within = {}, stands = [{{ type = "leader", {} }}, {{ type = "regulars", {}{} }}, {{ type = "cadre", {} }}] }},
  {{ fire_within = 2, stands = [{{ type = "HMG", {} }}, {{ type = "observer", {}, {} }}] }},
  {{ fire_within = 2, stands = [{{ type = "sniper", {}, spider_hole = true }}, {{ type = "rifles", in = "Trapdoor" }}] }},
  {}
]
)",
                     terrain, hamlet.night, hamlet.passengers, hamlet.briefing,
                     hamlet.deploys ? "zone = [[24, 0], [70, 48]]" : "", hamlet.hazards,
                     at_post(hamlet.mouths[0], 2, -2), hamlet.dug, at_post(hamlet.mouths[1], 2, -2), hamlet.reach,
                     at_post(post[0]), at_post(post[0], -3), hamlet.kit, at_post(post[0], 0, 3), at_post(post[1]),
                     at_post(post[1], 3, 3), hamlet.battery, at_post(post[2]), hamlet.reserve);
}

// `change` makes the second world from a copy of the first.
template <class Change>
TwinKind twins_of(std::string name, Change change, std::vector<Aside> asides = {}, SideId keeper = viet_minh,
                  bool deploys = false) {
  const auto make = [=](Random& random) {
    Hamlet first = some_hamlet(random);
    first.deploys = deploys;
    Hamlet second = first;
    change(second, random);
    return Twins{{file_of(first), file_of(second)}, keeper};
  };
  return {std::move(name), make, std::move(asides)};
}

std::vector<TwinKind> hamlet_twins() {
  return {
      twins_of("where hidden stands are",
               [](Hamlet& hamlet, Random& random) {
                 std::swap(hamlet.post.at(static_cast<std::size_t>(random.below(3))), hamlet.post[4]);
               }),
      twins_of("how many hidden stands, and their kit",
               [](Hamlet& hamlet, Random&) {
                 hamlet.reserve =
                     fmt::format(R"({{ name = "Reserve", fire_within = 1, stands = [{{ type = "recoilless", {} }}] }})",
                                 at_post(hamlet.post[5]));
                 hamlet.kit = R"(, name = "Tiger", satchels = 2, ladders = true)";
                 hamlet.briefing = "Hold at all costs.";
               }),
      twins_of("mines and punji",
               [](Hamlet& hamlet, Random& random) {
                 hamlet.hazards = hazard_at(random.percent(50) ? "mines" : "punji", random) +
                                  (random.percent(50) ? hamlet.hazards : "");
               }),
      twins_of("tunnels and their mouths",
               [](Hamlet& hamlet, Random& random) {
                 hamlet.mouths.at(static_cast<std::size_t>(random.below(2))) = hamlet.post[4];
                 hamlet.dug = "Cavern";
               },
               {{"tunnel"}}),
      twins_of(
          "standing orders and guns",
          [](Hamlet& hamlet, Random&) {
            hamlet.reach += 2;
            hamlet.battery =
                R"(battery = "heavy", missions = 2, registered = [[20, 24]], planned = [{ at = [20, 24], time = "07:00" }])";
          },
          {{"watch"}, {"hug"}, {"team"}}),
      twins_of(
          "deployment", [](Hamlet&, Random&) {}, {{"deploy"}, {"face"}, {"move"}}, viet_minh, true),
      twins_of(
          "passengers", [](Hamlet& hamlet, Random&) { hamlet.passengers += R"(, { type = "HMG", in = "Lorry" })"; },
          {{"watch"}, {"barrage"}}, french),
  };
}

bool has_badge(const wire::Piece& piece, std::string_view start) {
  return std::ranges::any_of(piece.badges(), [&](const std::string& badge) { return badge.starts_with(start); });
}

bool revealed(const wire::Piece& piece) {
  return piece.has_at() && !has_badge(piece, "hidden") && !has_badge(piece, "phantom");
}

std::string stat_of(const wire::Piece& piece, std::string_view name) {
  const auto found = std::ranges::find(piece.stats(), name, &wire::Stat::name);
  return found == piece.stats().end() ? "" : found->value();
}

std::string type_of(const wire::Piece& piece) {
  return fold(stat_of(piece, "type").empty() ? piece.name() : stat_of(piece, "type"));
}

std::string stands_in_view(const wire::View& truth) {
  static const std::set<std::string> outward{"pinned",      "suppressed",  "hugging", "no fire",
                                             "immobilised", "spider hole", "bazooka", "in tunnel"};
  std::multiset<std::string> lines;
  for (const auto& piece : truth.pieces()) {
    if (!revealed(piece)) continue;
    std::string line = fmt::format("{} {} {} at {} facing {}", piece.side(), stat_of(piece, "quality"), type_of(piece),
                                   to_text(from_wire(piece.at())), piece.facing());
    for (const auto& badge : piece.badges())
      line += outward.contains(badge) || badge.find("track") != std::string::npos ? ", " + badge : "";
    lines.insert(line + "\n");
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

// Of a tunnel: what has been found, and the name and place of whatever lies next to a section that has been entered.
std::string works_in_view(const wire::View& truth) {
  std::set<Point> entered;
  std::set<Point> next_door;
  for (const auto& feature : truth.features()) {
    if (feature.note() == "entered") entered.insert(from_wire(feature.at()));
  }
  std::string text;
  for (const auto& feature : truth.features()) {
    if (feature.shape() != wire::Feature::LINE) continue;
    const std::array ends{from_wire(feature.points(0)), from_wire(feature.points(1))};
    if (entered.contains(ends[0]) || entered.contains(ends[1])) next_door.insert(ends.begin(), ends.end());
  }
  for (const auto& feature : truth.features()) {
    const bool burrow = feature.look() == wire::Feature::BURROW;
    const bool secret =
        burrow ? feature.note().empty() : feature.note() == "concealed" || feature.kind() == "planned fire";
    const std::string place = to_text(from_wire(feature.at()));
    if (!secret) text += fmt::format("{} {} {} at {}\n", feature.kind(), feature.name(), feature.note(), place);
    if (!secret && !feature.points().empty()) text += to_text(from_wire(feature.points(0))) + "\n";
    if (secret && !feature.name().empty() && next_door.contains(from_wire(feature.at())))
      text += fmt::format("{} at {}\n", feature.name(), place);
  }
  return text;
}

// What revealed stands are seen to do, each called by its type and place; and whatever falls from the sky.
std::string deeds_in_view(const Moment& moment) {
  std::map<std::string, std::string> called;
  for (const auto* view : {&moment.after, &moment.before}) {
    for (const auto& piece : view->pieces()) {
      if (revealed(piece))
        called[type_of(piece) + " " + piece.label()] = type_of(piece) + "@" + to_text(from_wire(piece.at()));
    }
  }
  std::string text;
  for (const auto& report : moment.update.reports()) {
    std::string words = fold(report.text());
    const auto says = [&](std::string_view part) { return words.find(part) != std::string::npos; };
    if (says(" is revealed at ")) {
      const std::string name = words.substr(0, words.find(" is revealed"));
      called[name] = name.substr(0, name.rfind(' ')) + words.substr(name.size());
    }
    bool seen = says("barrage falls") || says("smoke comes down") || says("a flare lights") || says("recon by fire") ||
                says("tunnel mouth");
    for (const auto& [name, in_view] : called) {
      if (!says(name)) continue;
      seen = seen || words.starts_with(name + " ");
      for (const auto* after : {" ", ".", ",", ":"})
        words = replaced(words, fmt::format("{}{}", name, after), fmt::format("{}{}", in_view, after));
    }
    if (!seen || says("through to the guns") || says(" goes down into ") || says(" crawls to ")) continue;
    text += replaced(words, " retreats ", " moves ") + "\n";
    for (const auto& roll : report.rolls()) {
      if (roll.purpose() == "rally") continue;
      text += fmt::format("{} {}", roll.purpose(), roll.faces_size());
      for (const auto& modifier : roll.modifiers()) text += " " + modifier.name();
    }
  }
  return text;
}

// The Disclosures section of docs/indochina.md. What one side learns of the other, every seat learns.
std::string hamlet_disclosures(const Moment& moment, Viewer /*viewer*/) {
  const auto& status = moment.after.status();
  const std::string text =
      fmt::format("turn {}, go {}, awaiting {}\n", status.turn(), status.go(), fmt::join(status.awaited(), " "));
  return status.turn() == 0 ? text
                            : text + stands_in_view(moment.after) + works_in_view(moment.after) + deeds_in_view(moment);
}

const bool hamlet_joined = join({"indochina", hamlet_twins, hamlet_disclosures});

}  // namespace
}  // namespace starshell::conformance

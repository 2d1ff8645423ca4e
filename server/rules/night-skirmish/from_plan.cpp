// Writes a scenario for an imported map, as a person would, with forces that fit it.
#include <fmt/format.h>

#include "common/text.hpp"
#include "maps/plan.hpp"
#include "night/rules.hpp"
#include "night/setup.hpp"

namespace starshell::night {
namespace {

// These follow the shipped tables under a half moon: two markers a man, 3 cm apart, marching 16 cm a turn.
constexpr Length wanted_zone{120};
constexpr Length usual_contact{25};
constexpr int usual_march = 160;
constexpr int markers_a_man = 2;

constexpr std::size_t men_a_side = 6;
using Roll = std::array<std::string_view, men_a_side>;
constexpr Roll raiders{R"("Sergeant Ash", weapon = "pistol", quality = "veteran")",
                       R"("Birch", weapon = "rifle", evade = 2)",
                       R"("Cole")",
                       R"("Dace")",
                       R"("Ember")",
                       R"("Flint")"};
constexpr Roll guards{R"("Sergeant Moor", weapon = "pistol", quality = "veteran")",
                      R"("Noon", weapon = "rifle", listen_and_observe = 2)",
                      R"("Oake")",
                      R"("Pell")",
                      R"("Quill")",
                      R"("Rook")"};

std::string in_centimetres(int millimetres) { return fmt::format("{:g}", millimetres / 10.0); }

std::string in_toml(Point point) { return fmt::format("[{}, {}]", in_centimetres(point.x), in_centimetres(point.y)); }

std::string in_toml(std::span<const Point> points) {
  constexpr std::size_t to_a_line = 7;
  const bool folded = points.size() > to_a_line;
  std::string text = "[";
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool new_line = folded && i % to_a_line == 0;
    text += fmt::format("{}{}{}", i == 0 ? "" : ",", new_line ? "\n  " : i == 0 ? "" : " ", in_toml(points[i]));
  }
  return text + (folded ? ",\n]" : "]");
}

Polygon corners_of(const Sites::Zone& zone) {
  const auto [from, to] = zone;
  return {from, {to.x, from.y}, to, {from.x, to.y}};
}

std::string side_table(std::string_view id, const Polygon& zone, std::span<const std::string_view> men) {
  std::string text = fmt::format(
      "\n[[sides]]\nid = \"{}\"\nbriefing = \"Be holding the prize, alone, at dawn.\"\nzone = {}\n\n"
      "[[sides.sections]]\nfigures = [\n",
      id, in_toml(zone));
  for (const auto man : men) text += fmt::format("  {{ name = {} }},\n", man);
  return text + "]\n";
}

}  // namespace

OrRefusal<std::string> scenario_for(Plan& plan) {
  const Ground ground(plan.far_corner, plan.terrain);
  const auto sites = choose_sites(plan, wanted_zone);
  const auto men_in = [&](const Sites::Zone& zone) {
    return places_in(corners_of(zone), ground, usual_contact).size() / markers_a_man;
  };
  const std::size_t men = sites ? std::min({men_a_side, men_in(sites->attack), men_in(sites->defence)}) : 0;
  if (men == 0) return refuse("The map has no room for two sides to start apart. Give a larger scale.");
  // Half as long again as the march to the objective, and time to fight for it.
  const int turns = std::min(sites->approach.mm * 3 / 2 / usual_march + 6, 60);
  plan.notes.push_back(fmt::format("Gave each side {} and a zone, with an objective between them at {}, and {}.",
                                   count_of(static_cast<int>(men), "figure"), to_text(sites->objective),
                                   count_of(turns, "turn")));

  std::string text = fmt::format(
      "turns = {}\n\n[conditions]\nnight = \"half-moon\"\n\n[table]\nwidth = {}\nheight = {}\n\n"
      "[[objectives]]\nname = \"The prize\"\nat = {}\nradius = 8\npoints = 5\n",
      turns, in_centimetres(plan.far_corner.x), in_centimetres(plan.far_corner.y), in_toml(sites->objective));
  text += side_table("raiders", corners_of(sites->attack), std::span(raiders).first(men));
  text += side_table("guard", corners_of(sites->defence), std::span(guards).first(men));
  for (const auto& light : plan.lights)
    text += fmt::format("\n[[lights]]\nat = {}\nradius = {}\n", in_toml(light.at), in_centimetres(light.radius.mm));
  for (const auto& terrain : plan.terrain)
    text += fmt::format("\n[[terrain]]\nkind = \"{}\"\npoints = {}\n", word_for(terrain.kind), in_toml(terrain.points));
  return text;
}

}  // namespace starshell::night

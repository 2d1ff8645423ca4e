#include "town.hpp"

#include <fmt/format.h>

#include <array>

#include "engine/random.hpp"

namespace starshell::bench {
namespace {

constexpr int block = 200;
constexpr int blocks_across = town_corner.x / block;
constexpr int half_street = 20;
constexpr int walls_joined = 5;
constexpr std::size_t markers_a_side = 300;
constexpr std::size_t campfires = 100;

}  // namespace

std::vector<Terrain> town_walls(int count) {
  Random random(1);
  std::vector<Terrain> walls(static_cast<std::size_t>(count / walls_joined));
  for (auto& wall : walls) {
    const Point corner{block * random.below(blocks_across), block * random.below(blocks_across)};
    const auto inside = [&] { return random.between(half_street, block - half_street); };
    while (std::ssize(wall.points) <= walls_joined) {
      const Point next = corner + Point{inside(), inside()};
      if (wall.points.empty() || next != wall.points.back()) wall.points.push_back(next);
    }
  }
  return walls;
}

const std::vector<Point>& town_crossings() {
  static const auto crossings = [] {
    Random random(2);
    std::vector<Point> all;
    for (int x = block; x < town_corner.x; x += block) {
      for (int y = block; y < town_corner.y; y += block) {
        all.push_back({x, y});
        std::swap(all.back(), all[random.next() % all.size()]);
      }
    }
    return all;
  }();
  return crossings;
}

std::string town_scenario(int walls, bool blind) {
  std::string text = fmt::format(
      "title = \"Town\"\nrules = \"night-skirmish\"\nturns = 10\ntable = {{ width = {}, height = {} }}\n"
      "conditions = {{ night = \"half-moon\", concealment = \"{}\" }}\nterrain = [\n",
      town_corner.x / 10, town_corner.y / 10, blind ? "blind" : "markers");
  for (const auto& wall : town_walls(walls)) {
    text += "{ kind = \"wall\", points = [";
    for (const auto point : wall.points) text += fmt::format("[{}],", to_text(point));
    text += "] },\n";
  }
  text += "]\nlights = [\n";
  for (std::size_t fire = 0; fire < campfires; ++fire) {
    text +=
        fmt::format("{{ kind = \"campfire\", at = [{}] }},\n", to_text(town_crossings()[2 * markers_a_side + fire]));
  }
  text += "]\n";
  for (const std::size_t side : {0U, 1U}) {
    std::string figures;
    std::string false_markers;
    for (std::size_t marker = side * markers_a_side; marker < (side + 1) * markers_a_side; ++marker) {
      const auto placing = fmt::format("marker = {}, at = [{}]", marker + 1, to_text(town_crossings()[marker]));
      if (marker % 5 < 2) {
        figures += fmt::format("{{ name = \"Man {}x\", weapon = \"musket\", {} }},\n", marker, placing);
      } else {
        false_markers += fmt::format("{{ {} }},\n", placing);
      }
    }
    text += fmt::format("[[sides]]\nid = \"side{}\"\nfalse_markers = [{}]\n[[sides.sections]]\nfigures = [{}]\n", side,
                        false_markers, figures);
  }
  return text;
}

std::vector<std::string> town_moves(std::size_t count) {
  Random random(3);
  std::vector<std::string> moves(count);
  for (std::size_t marker = 0; marker < count; ++marker) {
    const int far = random.between(80, 160);
    const std::array<Point, 4> ways{{{far, 0}, {-far, 0}, {0, far}, {0, -far}}};
    moves[marker] =
        fmt::format("move {} to {}", marker + 1, to_text(town_crossings()[marker] + ways[random.next() % 4]));
  }
  return moves;
}

}  // namespace starshell::bench

#include "skirmish.hpp"

#include <cmath>

namespace starshell {
namespace {

Viewer owner_of(int marker) { return viewer_of(side_at(static_cast<std::size_t>(marker / 10))); }

Viewer awaited(const TestGame& game) { return viewer_of(game.match().standing(spectator).awaited.at(0)); }

std::string entry_for(const Marker& marker) {
  std::string keys = fmt::format("marker = {}, at = [{}, {}]", marker.number, marker.x, marker.y);
  if (marker.real && marker.keys.find("name") == std::string::npos)
    keys += fmt::format(", name = \"Man{}\"", marker.number);
  return fmt::format("{{ {}{}{} }},", keys, marker.keys.empty() ? "" : ", ", marker.keys);
}

}  // namespace

Marker man(int number, double x, double y, std::string keys) { return {number, x, y, std::move(keys)}; }

Marker dummy(int number, double x, double y) { return {number, x, y, "", false}; }

std::string Skirmish::text() const {
  std::string file = fmt::format(
      "title = \"Test\"\nrules = \"night-skirmish\"\nturns = {}\n[table]\nwidth = 200\nheight = 100\n"
      "[conditions]\nnight = \"{}\"\nconcealment = \"{}\"\n{}\n{}",
      turns, night, blind ? "blind" : "markers", conditions, ground);
  for (const auto& [side, id] : {std::pair{red, "red"}, {blue, "blue"}, {green, "green"}}) {
    std::string dummies;
    std::vector<std::string> sections;
    for (const auto& marker : markers) {
      if (owner_of(marker.number) != side) continue;
      if (marker.real && (sections.empty() || !one_section)) sections.emplace_back();
      (marker.real ? sections.back() : dummies) += entry_for(marker);
    }
    if (sections.empty()) continue;
    file += fmt::format("[[sides]]\nid = \"{}\"\ncarcass = {}\nfalse_markers = [{}]\n", id, carcass, dummies);
    for (const auto& figures : sections) file += fmt::format("[[sides.sections]]\nfigures = [{}]\n", figures);
  }
  return file;
}

TestGame start(const Skirmish& skirmish) { return TestGame(skirmish.text()); }

std::string terrain(std::string_view kind, std::string_view points, std::string_view keys) {
  return fmt::format("[[terrain]]\nkind = \"{}\"\npoints = [{}]\n{}\n", kind, points, keys);
}

std::string line_at(std::string_view kind, double x, std::string_view keys) {
  return terrain(kind, fmt::format("[{0}, 0], [{0}, 100]", x), keys);
}

std::string strip(std::string_view kind, double left, double right) {
  return terrain(kind, fmt::format("[{0}, 0], [{1}, 0], [{1}, 100], [{0}, 100]", left, right));
}

std::string light(std::string_view kind, double x, double y, std::string_view keys) {
  return fmt::format("[[lights]]\nkind = \"{}\"\nat = [{}, {}]\n{}\n", kind, x, y, keys);
}

std::string objective(double x, double y, int points) {
  return fmt::format("[[objectives]]\nat = [{}, {}]\nradius = 10\npoints = {}\n", x, y, points);
}

Point cm(double x, double y) { return {static_cast<int>(std::lround(x * 10)), static_cast<int>(std::lround(y * 10))}; }

void PrintTo(Point point, std::ostream* out) { *out << to_text(point); }

bool on_table(const TestGame& game, int marker) {
  return game.piece(owner_of(marker), std::to_string(marker)).has_value();
}

bool spotted(const TestGame& game, int marker) {
  return game.piece(owner_of(marker), std::to_string(marker)).value().symbol() == wire::Piece::FIGURE;
}

bool badged(const TestGame& game, int marker, std::string_view badge) {
  return game.has_badge(owner_of(marker), std::to_string(marker), badge);
}

bool evading(const TestGame& game, int marker) {
  return badged(game, marker, "hiding") || badged(game, marker, "sneaking");
}

Point where(const TestGame& game, int marker) { return game.place(owner_of(marker), std::to_string(marker)); }

void pass(TestGame& game) { game.play(awaited(game), "end"); }

void next_turn(TestGame& game) {
  const Viewer side = awaited(game);
  do {
    pass(game);
  } while (awaited(game) != side);
}

TestGame after(TestGame game, std::string_view order, const std::vector<int>& faces) {
  game.play(awaited(game), order, faces);
  return game;
}

TestGame duel(double range, Skirmish skirmish, const std::string& red_keys, const std::string& blue_keys) {
  const auto keen = [](const std::string& keys) {
    return "listen_and_observe = 10" + (keys.empty() ? "" : ", " + keys);
  };
  skirmish.markers.insert(skirmish.markers.begin(),
                          {man(1, 20, 50, keen(red_keys)), man(11, 20 + range, 50, keen(blue_keys))});
  TestGame game = start(skirmish);
  if (!spotted(game, 11)) {
    game.play(red, "spot 11 with 1", {10});
    next_turn(game);
  }
  return game;
}

TestGame heavily_wounded(Skirmish skirmish) {
  TestGame game = duel(45, std::move(skirmish));
  pass(game);
  game.play(blue, "spot 1 with 11", {10});
  next_turn(game);
  game.play(blue, "shoot 1 with 11", {1, 5});
  pass(game);
  return game;
}

std::vector<std::string> labels_of(const TestGame& game, Viewer viewer, Viewer owner) {
  std::vector<std::string> labels;
  const auto view = game.view(viewer);
  for (const auto& piece : view.pieces()) {
    if (piece.side() == index(owner) && !piece.has_last_seen()) labels.push_back(piece.label());
  }
  return labels;
}

std::vector<wire::Piece> marks_of(const TestGame& game, Viewer viewer) {
  std::vector<wire::Piece> marks;
  const auto view = game.view(viewer);
  for (const auto& piece : view.pieces()) {
    if (piece.has_last_seen()) marks.push_back(piece);
  }
  return marks;
}

}  // namespace starshell

// The umpire's changes to a night game.
#include "common/choosing.hpp"
#include "common/text.hpp"
#include "night/deployment.hpp"
#include "night/routes.hpp"
#include "night/watch.hpp"

namespace starshell::night {
namespace {

using Kind = Ruling::Kind;

constexpr std::size_t longest_name = 60;
constexpr std::size_t most_points_ruled = 100;
constexpr std::size_t most_pieces = 8000;

OrRefusal<Point> on_the_table(const Setting& setting, OrRefusal<Point> point) {
  const Ground& ground = setting.ground;
  if (!point || ground.on_table(*point)) return point;
  return refuse("{} is off the table, which runs from 0,0 to {}.", setting.text(*point),
                setting.text(ground.far_corner()));
}

OrRefusal<Point> standing_place(const Setting& setting, std::string_view words) {
  auto point = on_the_table(setting, read_point(words, setting.unit));
  const auto* obstacle = point ? setting.ground.obstacle_at(*point) : nullptr;
  if (obstacle != nullptr)
    return refuse("Nothing can stand at {}: that is in {}.", setting.text(*point), in_words(*obstacle));
  return point;
}

bool is_false_marker(std::string_view what) {
  return read_one_of(what, {"false", "marker", "false marker", "a marker", "a false marker"}, "").has_value();
}

template <class Named>
OrRefusal<std::size_t> named(std::string_view words, const std::vector<Named>& things, std::string_view what) {
  std::vector<Choice> choices;
  choices.reserve(things.size());
  for (const auto& thing : things) choices.push_back({"", thing.name});
  return choose(words, choices, what);
}

// "Door", or "Door 2" if that is taken.
std::string unused_name(const Setting& setting, std::string_view kind) {
  for (int count = 1;; ++count) {
    std::string name = capitalised(count == 1 ? std::string(kind) : fmt::format("{} {}", kind, count));
    const auto has_it = [&](const auto& thing) { return fold(thing.name) == fold(name); };
    if (std::ranges::none_of(setting.lamps, has_it) && std::ranges::none_of(setting.ground.terrain(), has_it))
      return name;
  }
}

// "Hob", or "Hob with rifle". He joins the last section that the side started with.
OrRefusal<void> add_figure(Setup& setup, const Ruling& ruling) {
  Force& force = setup.forces[index(ruling.side)];
  Figure figure{.likeness = {.quality = setup.setting.tables.regular()},
                .section = force.figures[static_cast<std::size_t>(force.first.figures.back())].section};
  for (const auto word : split(ruling.what)) {
    if (fold(word) == "with") {
      std::string_view weapon_words = trim(std::string_view(word.end(), std::string_view(ruling.what).end()));
      if (weapon_words.starts_with("a ")) weapon_words.remove_prefix(2);
      const auto weapon = named(weapon_words, setup.setting.tables.weapons, "weapon");
      if (!weapon) return refuse(weapon);
      figure.likeness.weapon = *weapon;
      break;
    }
    figure.likeness.name.append(figure.likeness.name.empty() ? "" : " ").append(word);
  }
  const std::string name = fold(figure.likeness.name);
  const bool taken =
      std::ranges::any_of(force.figures, [&](const Figure& other) { return fold(other.likeness.name) == name; });
  if (taken || name.size() > longest_name || name == "all" ||
      name.find_first_not_of("0123456789.,;+- ") == std::string::npos) {
    return refuse(
        "Give him a name of his own, as in \"add Hob with rifle for SIDE at 30,40\", or add a \"false marker\".");
  }
  force.figures.push_back(std::move(figure));
  return {};
}

OrRefusal<void> add_lamp(Setting& setting, const Ruling& ruling) {
  const auto at = standing_place(setting, ruling.where);
  if (!at) return refuse(at);
  const auto kind = named(ruling.what.empty() ? "campfire" : ruling.what, setting.tables.lights, "kind of light");
  if (!kind) return refuse(kind);
  const auto& [name, radius] = setting.tables.lights[*kind];
  if (name == "window")
    return refuse("A window's light needs a facing, which only a scenario can give. Use another kind.");
  setting.lamps.push_back({unused_name(setting, name), name, {*at, radius, {}}});
  return {};
}

OrRefusal<void> add_terrain(Setting& setting, const Ruling& ruling) {
  const auto kind = read_one_of(ruling.what, {"wall", "door", "window", "hedge", "wood", "rough", "water"}, "Terrain");
  if (!kind) return refuse(kind);
  const auto points = read_points(ruling.where, setting.unit);
  if (!points) return refuse(points);
  Terrain added{static_cast<TerrainKind>(*kind), "", *points};
  added.points.erase(std::unique(added.points.begin(), added.points.end()), added.points.end());
  const std::size_t fewest = is_line(added.kind) ? 2 : 3;
  if (added.points.size() < fewest || added.points.size() > most_points_ruled) {
    return refuse("That terrain takes from {} to {} points, such as 30,40 30,50 40,50.", fewest, most_points_ruled);
  }
  for (const auto point : added.points) {
    if (const auto fits = on_the_table(setting, point); !fits) return refuse(fits);
  }
  if (added.kind == TerrainKind::door) {
    added.name = unused_name(setting, "door");
    setting.doors.push_back(false);
  }
  auto terrain = setting.ground.terrain();
  terrain.push_back(std::move(added));
  setting.ground = Ground(setting.ground.far_corner(), std::move(terrain));
  return {};
}

// It stays in the list with no points and no name, so that the doors keep their numbers.
OrRefusal<void> clear_terrain(Setting& setting, const Ruling& ruling) {
  auto terrain = setting.ground.terrain();
  OrRefusal<std::size_t> which = refuse("There is no terrain at {}.", ruling.where);
  if (!looks_like_point(ruling.where)) {
    which = named(ruling.where, terrain, "terrain");
    if (!which) return refuse("No terrain has that name. Give a place in it instead, such as 30,40.");
  } else if (const auto point = read_point(ruling.where, setting.unit)) {
    // The nearest line within reach, or else an area.
    constexpr Length reach{25};
    Length nearest = reach + Length{1};
    for (std::size_t i = 0; i < terrain.size(); ++i) {
      const auto& points = terrain[i].points;
      if (!is_line(terrain[i].kind) && nearest > reach && contains(points, *point)) which = i;
      for (std::size_t end = 1; is_line(terrain[i].kind) && end < points.size(); ++end) {
        const Length gap = distance(*point, nearest_point({points[end - 1], points[end]}, *point));
        if (gap < nearest) which = i;
        nearest = std::min(nearest, gap);
      }
    }
  }
  if (!which) return refuse(which);
  terrain[*which] = {terrain[*which].kind, "", {}};
  setting.ground = Ground(setting.ground.far_corner(), std::move(terrain));
  return {};
}

class Editor {
 public:
  Editor(const Setup& setup, State& state, Referee& referee, const Ruling& ruling)
      : setup_(setup), state_(state), ruling_(ruling), watch_(setup, state, referee) {}

  OrRefusal<void> edit() {
    state_.scene.open.resize(setup_.setting.doors.size(), false);
    state_.scene.burning.resize(setup_.setting.lamps.size(), true);
    const bool before_play = ruling_.kind != Kind::place && ruling_.kind != Kind::light && ruling_.kind != Kind::douse;
    if (state_.progress.deploying() && before_play && ruling_.kind != Kind::add && ruling_.kind != Kind::conditions) {
      return refuse("That must wait until every side has deployed.");
    }
    switch (ruling_.kind) {
      case Kind::place: return standing_place(setup_.setting, ruling_.where).map([&](Point at) { piece().at = at; });
      case Kind::add:
      case Kind::phantom: return add();
      case Kind::remove: return remove();
      case Kind::reveal: return reveal();
      case Kind::conceal: return conceal();
      case Kind::set: return set();
      case Kind::light: return looks_like_point(ruling_.where) ? OrRefusal<void>{} : switch_light(true);
      case Kind::douse: return switch_light(false);
      case Kind::conditions: return change_night();
      case Kind::terrain: return nobody_is_buried();
      case Kind::clear: break;
    }
    return {};
  }

 private:
  Piece& piece() { return state_[ruling_.piece]; }

  OrRefusal<void> add() {
    const auto at = standing_place(setup_.setting, ruling_.where);
    if (!at) return refuse(at);
    if (state_.pieces.size() >= most_pieces)
      return refuse("A game may have {} pieces, which is the limit.", most_pieces);
    Piece added{.side = ruling_.side, .number = draw_number(setup_, state_, ruling_.side), .at = *at};
    if (ruling_.kind == Kind::phantom) {
      added.phantom_for = ruling_.deceived;
    } else if (!is_false_marker(ruling_.what)) {
      added.figure = static_cast<int>(setup_.force(ruling_.side).figures.size()) - 1;
    }
    state_.pieces.push_back(added);
    state_.contacts.resize(state_.pieces.size());
    return {};
  }

  OrRefusal<void> remove() {
    const auto is_comrade = [&](const Piece& other) {
      return &other != &piece() && other.side == piece().side && other.real() && !other.gone;
    };
    if (std::ranges::none_of(state_.pieces, is_comrade))
      return refuse("That is the side's last figure. \"declare\" a result instead.");
    watch_.take_off(ruling_.piece);
    return {};
  }

  OrRefusal<void> reveal() {
    if (piece().spotted) return refuse("It is already spotted.");
    Audience sides = Audience::umpire_alone();
    for (const auto side : state_.progress.playing) sides = sides | Audience::only(side);
    watch_.turn_over({{ruling_.piece, sides}});
    return {};
  }

  OrRefusal<void> conceal() {
    if (!piece().spotted)
      return refuse("It is already a marker. \"set {} evading yes\" hides it better.", piece().number);
    watch_.conceal(ruling_.piece, draw_number(setup_, state_, piece().side));
    return {};
  }

  OrRefusal<void> set() {
    enum Field : std::size_t { evading, acted, loaded, wound };
    const auto field = read_one_of(ruling_.what, {"evading", "acted", "loaded", "wound"}, "What is set");
    if (!field) return refuse(field);
    if (*field >= loaded && !piece().real()) return refuse("A false marker has no weapon and takes no wound.");
    if (*field == wound) {
      return read_one_of(ruling_.value, {"none", "light", "heavy", "killed"}, "A wound").map([&](std::size_t level) {
        piece().wound = static_cast<Wound>(level);
        if (piece().wound == Wound::killed) watch_.take_off(ruling_.piece);
      });
    }
    const auto yes = read_yes_or_no(ruling_);
    if (!yes) return refuse(yes);
    if (*field == evading && *yes && piece().spotted) return refuse("A spotted figure cannot evade. \"conceal\" it.");
    if (*field == evading) piece().evasion = *yes ? Evasion::hiding : Evasion::none;
    if (*field == acted) piece().acted = *yes;
    if (*field == loaded) {
      piece().loaded = *yes;
      piece().reloading = 0;
    }
    return {};
  }

  OrRefusal<void> switch_light(bool burning) {
    const auto& lamps = setup_.setting.lamps;
    if (!looks_like_point(ruling_.where)) {
      return named(ruling_.where, lamps, "light").map([&](std::size_t lamp) { state_.scene.burning[lamp] = burning; });
    }
    const auto point = read_point(ruling_.where, setup_.setting.unit);
    if (!point) return refuse(point);
    const Table table(setup_.setting, state_.scene);
    auto put_out = std::erase_if(state_.scene.carcasses,
                                 [&](const Carcass& carcass) { return table.shines(table.pool_of(carcass), *point); });
    for (std::size_t lamp = 0; lamp < lamps.size(); ++lamp) {
      if (!state_.scene.burning[lamp] || !table.shines(lamps[lamp].pool, *point)) continue;
      state_.scene.burning[lamp] = false;
      ++put_out;
    }
    if (put_out == 0) return refuse("No light shines on {}.", setup_.setting.text(*point));
    return {};
  }

  OrRefusal<void> change_night() {
    const auto night =
        read_one_of(ruling_.what, {"full moon", "half moon", "no moon", "light fog", "thick fog"}, "The conditions");
    if (!night) return refuse(night);
    const auto& tables = setup_.setting.tables;
    // The zones were measured for the spacing of the night that the game began with.
    if (state_.progress.deploying() && tables.nights[*night].contact != tables.on(state_.scene.night).contact) {
      return refuse("That must wait until every side has deployed.");
    }
    state_.scene.night = static_cast<Night>(*night);
    return {};
  }

  OrRefusal<void> nobody_is_buried() const {
    for (const auto& other : state_.pieces) {
      if (other.at && setup_.setting.ground.obstacle_at(*other.at) != nullptr) {
        return refuse("Marker {} stands there, at {}. Place it elsewhere first.", other.number,
                      setup_.setting.text(*other.at));
      }
    }
    return {};
  }

  const Setup& setup_;
  State& state_;
  const Ruling& ruling_;
  Watch watch_;
};

}  // namespace

OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling) {
  const bool adds_figure = ruling.kind == Kind::add && !is_false_marker(ruling.what);
  const bool adds_lamp = ruling.kind == Kind::light && looks_like_point(ruling.where);
  if (!adds_figure && !adds_lamp && ruling.kind != Kind::terrain && ruling.kind != Kind::clear) return std::nullopt;
  Setup next = setup;
  const auto made = adds_figure                    ? add_figure(next, ruling)
                    : adds_lamp                    ? add_lamp(next.setting, ruling)
                    : ruling.kind == Kind::terrain ? add_terrain(next.setting, ruling)
                                                   : clear_terrain(next.setting, ruling);
  if (!made) return refuse(made);
  next.setting.routes = std::make_shared<const Routes>(next.setting.objectives.size());
  return next;
}

OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling) {
  return Editor(setup, state, referee, ruling).edit();
}

}  // namespace starshell::night

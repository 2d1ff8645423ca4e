// The umpire's changes to a battle.
#include "common/text.hpp"
#include "indochina/battle.hpp"

namespace starshell::indochina {
namespace {

constexpr std::size_t most_pieces = 200;
constexpr std::size_t most_things = 200;  // of each kind that the umpire can add to the scene

OrRefusal<std::vector<Point>> on_the_table(const Table& table, std::vector<Point> points) {
  for (const Point at : points) {
    if (!table.holds(at))
      return refuse("{} is off the table, which runs from 0,0 to {}.", to_text(at), to_text(table.far_corner));
  }
  return points;
}

const Feature* feature_called(const Table& table, std::string_view words) {
  const auto found = std::ranges::find_if(
      table.features, [&](const Feature& one) { return !one.outline.empty() && fold(one.name) == fold(words); });
  return found == table.features.end() ? nullptr : &*found;
}

OrRefusal<Point> ruled_place(const Table& table, std::string_view words) {
  if (const Feature* feature = feature_called(table, words)) return feature->middle;
  return read_point(words).and_then(
      [&](Point at) { return on_the_table(table, {at}).map([&](const auto&) { return at; }); });
}

// Two places are the opposite corners of a rectangle.
OrRefusal<Polygon> ruled_area(const Table& table, std::string_view words) {
  auto points =
      read_points(words).and_then([&](std::vector<Point> all) { return on_the_table(table, std::move(all)); });
  if (!points) return points;
  if (points->size() == 2) {
    const auto corners = box_round(*points).corners();
    points->assign(corners.begin(), corners.end());
  }
  const auto [low, high] = box_round(*points);
  if (low.x < high.x && low.y < high.y && points->size() <= most_corners) return points;
  return refuse("Give two opposite corners of a rectangle, or from 3 to {} corners of an area.", most_corners);
}

OrRefusal<std::size_t> terrain_kind(const Ruling& ruling) {
  return read_one_of(ruling.what,
                     {"wood", "jungle", "building", "bunker", "hill", "crops", "rough", "entrenchment", "paddy", "road",
                      "wire", "punji", "mines", "smoke"},
                     "Terrain");
}

// Features are added to the setting; this adds the other kinds.
OrRefusal<void> add_to_scene(const Table& table, Scene& scene, const Ruling& ruling) {
  const std::size_t kind = *terrain_kind(ruling);
  if (kind < land_words.size()) return {};
  if (scene.hazards.size() >= most_things || scene.clouds.size() >= most_things)
    return refuse("The table has {} such things, which is the limit.", most_things);
  return ruled_area(table, ruling.where).map([&](Polygon area) {
    if (kind - land_words.size() < hazard_words.size()) {
      scene.hazards.push_back({static_cast<Hazard::Kind>(kind - land_words.size()), {}, std::move(area)});
    } else {
      scene.clouds.push_back({box_round(area)});
    }
  });
}

OrRefusal<void> add_stand(const Setting& setting, State& state, const Ruling& ruling) {
  const bool phantom = ruling.kind == Ruling::Kind::phantom;
  const auto names = names_of(setting.rules.types);
  const auto kind = std::ranges::find(names, fold_key(phantom ? "rifles" : ruling.what), fold_key);
  if (kind == names.end()) return refuse("A new stand may be {}.", listing(names, "or"));
  const auto at = ruled_place(setting.table, ruling.where);
  if (!at) return refuse(at);
  // Phantoms are numbered apart, so that a side never finds a gap in its own numbers.
  const int earlier = static_cast<int>(std::ranges::count_if(state.pieces, [&](const Piece& one) {
    return phantom ? one.stand.phantom : !one.stand.phantom && one.stand.side == ruling.side;
  }));
  if (earlier >= most_stands || state.pieces.size() >= most_pieces)
    return refuse("There have been {} such stands, which is the limit.", most_stands);
  Stand stand = make_stand(setting.rules, ruling.side, (phantom ? 101 : first_number(ruling.side)) + earlier,
                           static_cast<std::size_t>(kind - names.begin()));
  stand.phantom = phantom;
  stand.platoon = "Reinforcements";
  stand.facing = 90 * setting[enemy_of(ruling.side)].edge;
  state.pieces.push_back({std::move(stand), *at});
  state.contacts.resize(state.pieces.size());
  return {};
}

OrRefusal<void> set_field(const Setting& setting, Piece& piece, const Ruling& ruling) {
  Stand& stand = piece.stand;
  const Type& type = setting.type_of(stand);
  const auto field = read_one_of(
      ruling.what,
      {"pinned", "suppressed", "hugging", "no-fire", "immobilised", "quality", "facing", "missions", "satchels"},
      "What is set");
  if (!field) return refuse(field);
  if (*field == 5) {
    return read_one_of(ruling.value, {"green", "average", "veteran"}, "Quality").map([&](std::size_t i) {
      stand.quality = static_cast<Quality>(i);
    });
  }
  if (*field > 5) {
    const int most = *field == 6 ? 359 : 30;
    const auto number = read_whole_number(ruling.value);
    if (!number || *number > most) return refuse("Give a number from 0 to {}.", most);
    (*field == 6 ? stand.facing : *field == 7 ? stand.missions : stand.satchels) = *number;
    return {};
  }
  if (!stand.aboard.empty()) return refuse("It is in a vehicle. Place it on the table first.");
  if (type.vehicle() ? *field == 0 || *field == 2 : *field == 4)
    return refuse("That does not apply to this kind of stand.");
  return read_yes_or_no(ruling).map([&](bool yes) {
    if (*field >= 2) {
      (*field == 2 ? stand.hugging : *field == 3 ? stand.no_fire : stand.immobilised) = yes;
    } else if (const Morale morale = *field == 0 ? Morale::pinned : Morale::suppressed; yes || stand.morale == morale) {
      stand.morale = yes ? morale : Morale::fit;
      piece.shot_from = *piece.at;
    }
  });
}

OrRefusal<void> set_conditions(Scene& scene, const Ruling& ruling) {
  return read_one_of(ruling.what, {"wind north", "wind east", "wind south", "wind west", "day", "night"},
                     "The conditions")
      .map([&](std::size_t which) {
        if (which < 4) scene.wind = static_cast<int>(which);
        if (which >= 4) scene.night = which == 5;
      });
}

OrRefusal<void> change_scene(const Setting& setting, Scene& scene, const Ruling& ruling) {
  using enum Ruling::Kind;
  if (ruling.kind == conditions) return set_conditions(scene, ruling);
  if (ruling.kind == terrain) return add_to_scene(setting.table, scene, ruling);
  // By now a feature that was named has been cleared from the setting.
  if (ruling.kind == clear && !looks_like_point(ruling.where)) return {};
  const auto at = ruled_place(setting.table, ruling.where);
  if (!at) return refuse(at);
  if (ruling.kind == light) {
    if (scene.flares.size() >= most_things) return refuse("There are {} flares, which is the limit.", most_things);
    scene.flares.push_back(*at);
    return {};
  }
  if (ruling.kind == douse) {
    const auto lights_it = [&](Point flare) {
      return within(flare, *at, setting.rules.base * setting.rules.flare_light);
    };
    if (std::erase_if(scene.flares, lights_it) == 0) return refuse("No flare lights {}.", to_text(*at));
    return {};
  }
  const auto hazards =
      std::erase_if(scene.hazards, [&](const Hazard& hazard) { return contains(hazard.outline, *at); });
  const auto clouds = std::erase_if(scene.clouds, [&](const Cloud& cloud) { return cloud.box.holds(*at); });
  if (hazards + clouds == 0)
    return refuse("There is no wire, punji, minefield or smoke at {}. To clear a feature, give its name.",
                  to_text(*at));
  return {};
}

}  // namespace

std::vector<std::string> purposes_of(const Setting& /*setting*/) {
  return {"fire",   "bazooka",   "anti-tank", "location", "penetration", "kill",  "burning", "passengers",
          "tracks", "satchel",   "mines",     "wire",     "rally",       "recon", "combat",  "cadre",
          "call",   "deviation", "barrage",   "smoke",    "search",      "block", "wind",    "clock"};
}

OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling) {
  const Table& table = setup.setting.table;
  if (ruling.kind == Ruling::Kind::clear && !looks_like_point(ruling.where)) {
    const Feature* feature = feature_called(table, ruling.where);
    if (feature == nullptr)
      return refuse("There is no such feature.{}", suggestion(ruling.where, names_of(table.features)));
    // It keeps its place in the list, to which standing orders and searches refer.
    Setup next = setup;
    Feature& cleared = next.setting.table.features[table.index_of(*feature)];
    cleared = {Land::road, cleared.name, {}, {{-1, -1}, {-1, -1}}};
    return next;
  }
  if (ruling.kind != Ruling::Kind::terrain) return std::nullopt;
  const auto kind = terrain_kind(ruling);
  if (!kind) return refuse(kind);
  if (*kind >= land_words.size()) return std::nullopt;
  auto area = ruled_area(table, ruling.where);
  if (!area) return refuse(area);
  // A name that no section of tunnel is likely to have, and that owes nothing to whether one has.
  const std::string name = fmt::format("New {} {}", land_words.at(*kind), table.features.size() + 1);
  Setup next = setup;
  next.setting.table.features.push_back(
      make_feature(static_cast<Land>(*kind), name, std::move(*area), setup.setting.rules.base));
  return next;
}

OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling) {
  using enum Ruling::Kind;
  const Setting& setting = setup.setting;
  if (ruling.kind >= light && ruling.kind <= clear) return change_scene(setting, state.scene, ruling);
  if (state.progress.deploying()) return refuse("That must wait until both sides have deployed.");
  if (ruling.kind == add || ruling.kind == phantom) return add_stand(setting, state, ruling);
  Battle battle(setup, state, referee);
  Piece& piece = state[ruling.piece];
  Stand& stand = piece.stand;
  if (ruling.kind == set) return set_field(setting, piece, ruling);
  if (ruling.kind == Ruling::Kind::remove) {
    for (auto* passenger : battle.passengers_of(piece)) battle.take_off(*passenger);
    battle.take_off(piece);
    return {};
  }
  if (ruling.kind == place) {
    return ruled_place(setting.table, ruling.where).map([&](Point at) {
      piece.at = at;
      stand.aboard.clear();
      stand.section.clear();
      stand.underground = false;
    });
  }
  if (!piece.on_surface()) return refuse("It is in a vehicle or a tunnel, or is a phantom.");
  if (stand.hidden == (ruling.kind == conceal))
    return refuse("It is {} already.", stand.hidden ? "hidden" : "revealed");
  if (ruling.kind == conceal) stand.hidden = true;
  if (ruling.kind == Ruling::Kind::reveal) battle.reveal({&piece});
  return {};
}

}  // namespace starshell::indochina

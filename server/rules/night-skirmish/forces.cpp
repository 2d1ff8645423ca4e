#include "night/forces.hpp"

#include "common/text.hpp"
#include "scenario/open_table.hpp"

namespace starshell::night {
namespace {

// docs/scenarios.md lists these.
constexpr std::size_t most_zone_points = 200;
constexpr std::size_t most_sections = 100;
constexpr std::size_t most_figures = 200;
constexpr std::size_t most_false_markers = 800;
constexpr int highest_number_in_a_file = 999;
constexpr int most_men_in_a_unit = 1000;
constexpr int highest_level = 10;

// A list of names, or a table of levels. The two skills of the rules also have keys of their own.
Skills read_skills(const Field& figure, Skills skills) {
  skills[0].level = figure["listen_and_observe"].whole(0, highest_level).value_or(0);
  skills[1].level = figure["evade"].whole(0, highest_level).value_or(0);
  const Field given = figure["skills"];
  const auto names = names_of(skills);
  const auto learn = [&](const Field& entry, std::size_t skill, int level) {
    if (skills[skill].level > 0) entry.mistake("The skill {} is given twice.", quote(names[skill]));
    skills[skill].level = level;
  };
  if (given.is_table()) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (const auto level = given[names[i]].whole(0, highest_level)) learn(given[names[i]], i, *level);
    }
  } else {
    for (const auto& item : given.is_text() ? std::vector{given} : given.items(names.size())) {
      if (const auto skill = item.choice(names)) learn(item, *skill, 1);
    }
  }
  std::erase_if(skills, [](const Trait& skill) { return skill.level == 0; });
  return skills;
}

// Where the players settle their own shots a weapon is only a name, and any will do.
std::optional<std::size_t> read_weapon_of(const Field& figure, Setting& setting) {
  auto& weapons = setting.tables.weapons;
  if (!setting.manual) return figure["weapon"].choice(names_of(weapons));
  const auto name = figure["weapon"].label();
  if (!name) return std::nullopt;
  const auto known = static_cast<std::size_t>(std::ranges::find(weapons, *name, &Weapon::name) - weapons.begin());
  if (known == weapons.size()) weapons.push_back({.name = *name});
  return known;
}

}  // namespace

void ForceReader::read_side(const SideHeading& side) {
  const Field& entry = side.entry;
  const SideId id = side_at(setup_.forces.size());
  setup_.forces.push_back({.carcass = entry["carcass"].whole(0, 1000).value_or(0)});
  names_.emplace_back();
  arrives_later_ = false;
  const Field sections = entry["sections"].required();
  Party party = read_party(entry, id, {});
  if (party.figures.empty() && sections.sound()) sections.mistake("A side needs at least one section.");
  setup_.setting.sides.push_back({side.name, party.zone, side.id});
  setup_.forces.back().first = std::move(party);
}

Party ForceReader::read_reinforcements(const Field& entry, SideId side) {
  arrives_later_ = true;
  Party party = read_party(entry, side, setup_.setting.side(side).zone);
  Force& force = setup_.forces[index(side)];
  force.false_markers_to_come += party.false_markers ? party.false_markers->size() : 0;
  if (force.false_markers_to_come > most_false_markers) {
    entry.mistake("A side's events may list {} false markers in all.", most_false_markers);
  }
  return party;
}

Party ForceReader::read_party(const Field& entry, SideId side, Polygon zone) {
  unplaced_ = 0;
  Party party;
  for (const auto& section : entry["sections"].tables(most_sections)) read_section(section, side, party);
  if (setup_.force(side).figures.size() > most_figures) {
    entry.mistake("A side may have {} figures at most.", most_figures);
  }
  if (entry["false_markers"]) party.false_markers.emplace();
  for (const auto& item : entry["false_markers"].tables(most_false_markers)) {
    party.false_markers->push_back(read_placing(item, "A false marker"));
  }
  if (entry["zone"]) {
    party.zone = read_outline(entry["zone"], setup_.setting.ground.far_corner(), true, most_zone_points);
  } else if (unplaced_ > 0 && !zone.empty()) {
    party.zone = std::move(zone);
  } else if (unplaced_ > 0) {
    entry.mistake("This {} has {} with no \"at\", so it needs a \"zone\" to deploy in.",
                  arrives_later_ ? "event" : "side", count_of(unplaced_, "marker"));
  }
  // A party that has nowhere to deploy has no false markers but those that it lists.
  if (party.zone.empty() && !party.false_markers) party.false_markers.emplace();
  check_room(entry, party);
  return party;
}

void ForceReader::read_section(const Field& entry, SideId side, Party& party) {
  Force& force = setup_.forces[index(side)];
  const std::size_t section = force.sections.size();
  force.sections.push_back(entry["name"].label().value_or(fmt::format("Section {}", section + 1)));
  const std::size_t first = force.figures.size();
  bool led = false;
  const Field figures = entry["figures"].required();
  for (const auto& item : figures.tables(most_figures)) {
    Figure figure = read_figure(item, side);
    figure.section = section;
    if (figure.leader && led) item["leader"].mistake("A section has one leader, and this is its second.");
    led = led || figure.leader;
    party.figures.push_back(static_cast<int>(force.figures.size()));
    force.figures.push_back(std::move(figure));
  }
  if (force.figures.size() == first) {
    if (figures.sound()) figures.mistake("A section needs at least one figure.");
  } else if (!led) {
    force.figures[first].leader = true;
  }
}

Figure ForceReader::read_figure(const Field& entry, SideId side) {
  Figure figure;
  figure.likeness.name = names_[index(side)].read(entry["name"].required()).value_or("A figure");
  const Tables& tables = setup_.setting.tables;
  override_with(figure.likeness.weapon, read_weapon_of(entry, setup_.setting));
  const auto quality = entry["quality"].choice(names_of(tables.qualities));
  figure.likeness.quality = quality ? tables.qualities[*quality] : tables.regular();
  figure.skills = read_skills(entry, tables.skills);
  override_with(figure.men, entry["men"].whole(1, most_men_in_a_unit));
  if (figure.men > 1 && !setup_.setting.manual) {
    entry["men"].mistake(
        "A unit under one marker needs combat = \"manual\": Starshell's own combat is man against man.");
  }
  figure.leader = entry["leader"].flag().value_or(false);
  figure.placing = read_placing(entry, figure.likeness.name);
  return figure;
}

Placing ForceReader::read_placing(const Field& entry, std::string_view who) {
  const Ground& ground = setup_.setting.ground;
  const Placing placing{entry["marker"].whole(1, highest_number_in_a_file),
                        read_place(entry["at"], ground.far_corner())};
  if (placing.number && arrives_later_) {
    entry["marker"].mistake("Reinforcements are numbered as they arrive: a number kept for them would give them away.");
  } else if (placing.number) {
    const auto [first, is_new] = numbers_.emplace(*placing.number, entry["marker"].line());
    if (!is_new)
      entry["marker"].mistake("Marker number {} is used twice; the other is on line {}.", first->first, first->second);
  }
  if (const auto* obstacle = placing.at ? ground.obstacle_at(*placing.at) : nullptr) {
    entry["at"].mistake("{} cannot stand at {}: that is in {}{}.", who, to_text(*placing.at, entry["at"].unit()),
                        in_words(*obstacle),
                        obstacle->name.empty() ? "" : fmt::format(" ({})", word_for(obstacle->kind)));
  }
  if (!entry["at"]) ++unplaced_;
  return placing;
}

void ForceReader::check_room(const Field& entry, const Party& party) const {
  if (party.zone.empty() || !entry.sound()) return;
  const Setting& setting = setup_.setting;
  const int figures = static_cast<int>(party.figures.size());
  for (const auto& night : setting.tables.nights) {
    if (setting.night ? night.night != *setting.night : night.fog()) continue;
    const int needed = unplaced_ + (party.false_markers ? 0 : night.markers_for(figures) - figures);
    const auto room = std::ssize(places_in(party.zone, setting.ground, night.contact));
    if (room < needed) {
      entry["zone"].mistake("This zone has room for {} markers, and the side may have {} to deploy.", room, needed);
      return;
    }
  }
}

}  // namespace starshell::night

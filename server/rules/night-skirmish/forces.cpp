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
  setup_.setting.sides.push_back({side.name, party.zone});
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
  override_with(figure.likeness.weapon, entry["weapon"].choice(names_of(setup_.setting.tables.weapons)));
  const auto quality = entry["quality"].one_of<int>({"green", "regular", "veteran"});
  figure.likeness.quality = static_cast<Quality>(quality.value_or(1) - 1);
  figure.skills = {entry["listen_and_observe"].whole(0, 10).value_or(0), entry["evade"].whole(0, 10).value_or(0)};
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
    entry["at"].mistake("{} cannot stand at {}: that is in {}{}.", who, to_text(*placing.at), in_words(*obstacle),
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

#include "indochina/setup.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "scenario/open_table.hpp"

namespace starshell::indochina {
namespace {

// docs/indochina.md lists these.
constexpr std::size_t most_objectives = 20;
constexpr std::size_t most_hazards = 60;
constexpr std::size_t most_tunnels = 12;
constexpr std::size_t most_sections = 12;
constexpr std::size_t most_targets = 8;
constexpr int minutes_in_a_day = 24 * 60;

// "06:30", "6.30" or "0630", in minutes.
std::optional<int> read_time(const Field& field) {
  const auto text = field.text(20);
  if (!text) return std::nullopt;
  const std::string folded = fold(*text);
  auto parts = split(folded, ":.h ");
  if (parts.size() == 1 && parts[0].size() == 4) parts = {parts[0].substr(0, 2), parts[0].substr(2)};
  const int hours = parts.size() == 2 ? read_whole_number(parts[0]).value_or(-1) : -1;
  if (hours >= 0 && hours <= 24 && (parts[1] == "00" || parts[1] == "30")) {
    return (hours * 60 + (parts[1] == "30" ? 30 : 0)) % minutes_in_a_day;
  }
  field.mistake("{} must be a time on the hour or half hour, such as \"06:30\".", quote(field.name()));
  return std::nullopt;
}

class SetupReader {
 public:
  SetupReader(const Field& scenario, const Field& tables, const Heading& heading) {
    setting_.rules = read_tables(tables["conditions"], scenario["conditions"]);
    setting_.start = read_time(scenario["start"].required()).value_or(0);
    setting_.half_hours = half_hours_to(read_time(scenario["end"].required()).value_or(setting_.start + 30));
    if (setting_.half_hours == 0) scenario["end"].mistake("The game must end later than it starts.");
    setting_.table.far_corner = read_far_corner(scenario);
    for (const auto& entry : scenario["terrain"].tables(most_features)) read_terrain(entry);
    for (const auto& entry : scenario["objectives"].tables(most_objectives)) read_objective(entry);
    for (auto& feature : setting_.table.features) {
      if (feature.name.empty() && feature.land != Land::road)
        feature.name = names_.invent(land_words.at(static_cast<std::size_t>(feature.land)));
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(heading.sides.size(), 2); ++i)
      read_side(heading.sides[i], side_at(i));
  }

  Setup finish() && { return std::move(setup_); }

 private:
  int half_hours_to(int time) const { return (time - setting_.start + minutes_in_a_day) % minutes_in_a_day / 30; }
  std::optional<Point> place(const Field& field) const { return read_place(field, setting_.table.far_corner); }

  // Two points are the opposite corners of a rectangle.
  Polygon area(const Field& field) const {
    const Point far_corner = setting_.table.far_corner;
    if (!field.is_list() || field.items(most_corners).size() != 2)
      return read_outline(field, far_corner, true, most_corners);
    const auto ends = read_outline(field, far_corner, false, 2);
    if (ends.empty()) return {};
    const auto corners = box_round(ends).corners();
    if (ends[0].x != ends[1].x && ends[0].y != ends[1].y) return {corners.begin(), corners.end()};
    field.mistake("Two points are the opposite corners of a rectangle, so they must differ both across and down.");
    return {};
  }

  void read_terrain(const Field& entry) {
    std::vector<std::string> words(land_words.begin(), land_words.end());
    words.insert(words.end(), {"wire", "punji"});
    const auto kind = entry["kind"].required().choice(words);
    auto name = names_.read(entry["name"]).value_or("");
    auto outline = area(entry["points"].required());
    if (!kind || outline.empty()) return;
    if (*kind >= land_words.size()) {
      setup_.hazards.push_back({{static_cast<Hazard::Kind>(*kind - land_words.size()), {}, std::move(outline)}, {}});
    } else {
      setting_.table.features.push_back(
          make_feature(static_cast<Land>(*kind), std::move(name), std::move(outline), rules_.base));
    }
  }

  void read_objective(const Field& entry) {
    setting_.objectives.push_back(
        {names_.read(entry["name"].required()).value_or(""), place(entry["at"].required()).value_or(Point{}),
         entry["radius"].required().length({10}, largest_table).value_or(Length{}),
         entry["points"].required().whole(0, 1000).value_or(0), entry["exit"].flag().value_or(false)});
  }

  void read_side(const SideHeading& heading, SideId side) {
    const Field& entry = heading.entry;
    Army& army = setting_.armies.at(index(side));
    army = {heading.name, entry["army"].required().one_of<bool>({"french", "viet-minh"}).value_or(false),
            read_quarter(entry["edge"].required()).value_or(0), area(entry["zone"])};
    first_ = setup_.postings.size();
    stand_names_ = {};
    companies_.clear();
    for (const auto& tunnel : entry["tunnels"].tables(most_tunnels)) read_tunnel(tunnel, side);
    for (const auto& hazard : entry["hazards"].tables(most_hazards)) {
      const bool mines = hazard["kind"].required().one_of<bool>({"punji", "mines"}).value_or(false);
      setup_.hazards.push_back(
          {{mines ? Hazard::Kind::mines : Hazard::Kind::punji, side, area(hazard["points"].required()), false},
           lot_of(hazard, side)});
    }
    const bool hidden = entry["hidden"].flag().value_or(false);
    int count = 0;
    for (const auto& platoon : entry["platoons"].required().tables(most_stands))
      read_platoon(platoon, side, hidden, ++count);
    const auto own = std::span(setup_.postings).subspan(first_);
    if (!entry.sound()) return;
    if (own.size() > most_stands) entry.mistake("A side may have {} stands at most.", most_stands);
    if (std::ranges::none_of(own, [&](const Posting& one) { return setting_.type_of(one.stand).fights(); })) {
      entry.mistake("A side needs at least one stand that can fight.");
    }
  }

  static std::string lot_of(const Field& entry, SideId side) {
    const auto lot = entry["one_of"].label();
    return lot ? fmt::format("{} {}", index(side), fold(*lot)) : "";
  }

  void read_tunnel(const Field& entry, SideId side) {
    if (!setting_[side].viet_minh || (side == defender && setting_[attacker].viet_minh)) {
      entry.mistake("Only the Viet Minh dig tunnels, and only against the French.");
    }
    std::vector<Section> chain;
    for (const auto& item : entry["sections"].required().tables(most_sections)) {
      Section section{side, names_.read(item["name"].required()).value_or(""),
                      place(item["at"].required()).value_or(Point{}), item["mouth"].flag().value_or(false)};
      if (section.mouth && item.sound() && setting_.table.feature_at(section.at) == nullptr) {
        item["at"].mistake("A mouth must lie in a feature, where it can be searched for. {} is open ground.",
                           to_text(section.at));
      }
      if (!chain.empty()) {
        section.next.push_back(chain.back().name);
        chain.back().next.push_back(section.name);
      }
      chain.push_back(std::move(section));
    }
    if (entry.sound() && std::ranges::none_of(chain, &Section::mouth))
      entry.mistake("A tunnel needs a section with \"mouth = true\".");
    setup_.tunnels.push_back({std::move(chain), lot_of(entry, side)});
  }

  // What a platoon says for all its stands, and each may say again for itself.
  void read_bearing(const Field& entry, Posting& posting) const {
    override_with(posting.stand.quality, entry["quality"].one_of<Quality>({"green", "average", "veteran"}));
    override_with(posting.stand.hidden, entry["hidden"].flag());
    override_with(posting.stand.ladders, entry["ladders"].flag());
    if (const Field facing = entry["facing"]) {
      posting.faces = facing.is_list() ? place(facing) : std::nullopt;
      posting.facing = facing.is_list() ? std::nullopt : read_facing(facing);
    }
    if (const auto bases = entry["fire_within"].whole(1, 99)) posting.stand.watch = {Watch::When::within, *bases};
  }

  void read_platoon(const Field& entry, SideId side, bool hidden, int count) {
    Posting usual;
    usual.stand.hidden = hidden;
    usual.stand.platoon = stand_names_.read(entry["name"]).value_or(fmt::format("Platoon {}", count));
    const std::string company = fold(entry["company"].label().value_or(""));
    if (std::ranges::count(companies_, company) == 0) companies_.push_back(company);
    usual.stand.company = static_cast<int>(std::ranges::find(companies_, company) - companies_.begin());
    read_bearing(entry, usual);
    for (const auto& post : entry["posts"].items(most_features)) {
      const auto feature = post.choice(names_of(setting_.table.features));
      if (!feature) continue;
      usual.posts.push_back(*feature);
      const Polygon& zone = setting_[side].zone;
      if (post.sound() && !contains(zone, setting_.table.features[*feature].middle))
        post.mistake("A post must lie in the side's \"zone\".");
    }
    for (const auto& item : entry["stands"].required().tables(most_in_a_platoon)) read_stand(item, side, usual);
  }

  void read_stand(const Field& entry, SideId side, const Posting& usual) {
    const auto kind = entry["type"].required().choice(names_of(rules_.types));
    if (rules_.types.empty()) return;
    Posting posting = usual;
    Stand& stand = posting.stand;
    stand = make_stand(rules_, side, first_number(side) + static_cast<int>(setup_.postings.size() - first_),
                       kind.value_or(0));
    stand.hidden = usual.stand.hidden;
    stand.quality = usual.stand.quality;
    stand.ladders = usual.stand.ladders;
    stand.watch = usual.stand.watch;
    stand.platoon = usual.stand.platoon;
    stand.company = usual.stand.company;
    stand.name = stand_names_.read(entry["name"]).value_or("");
    read_bearing(entry, posting);
    read_kit(entry, stand, kind.has_value());
    read_battery(entry, stand);
    posting.at = place(entry["at"]);
    read_berth(entry, posting);
    setup_.postings.push_back(std::move(posting));
  }

  void read_kit(const Field& entry, Stand& stand, bool typed) const {
    const Role role = setting_.type_of(stand).role;
    const auto only_for = [&](std::string_view key, bool allowed, std::string_view whom) {
      Field field = entry[key];
      if (field && typed && !allowed) field.mistake("{} is only for {}.", quote(key), whom);
      return field;
    };
    override_with(stand.bazooka, only_for("bazooka", role == Role::squad, "a squad").flag());
    override_with(
        stand.satchels,
        only_for("satchels", role == Role::squad || role == Role::volunteer, "a squad or a volunteer").whole(0, 9));
    override_with(stand.spider_hole, only_for("spider_hole", role == Role::sniper, "a sniper").flag());
    for (const auto* key : {"battery", "missions", "registered", "planned"})
      only_for(key, role == Role::observer, "an observer");
  }

  void read_battery(const Field& entry, Stand& stand) {
    override_with(stand.battery, entry["battery"].choice(names_of(rules_.batteries)));
    override_with(stand.missions, entry["missions"].whole(0, 30));
    for (const auto& item : entry["registered"].items(most_targets))
      stand.registered.push_back(place(item).value_or(Point{}));
    for (const auto& item : entry["planned"].tables(most_targets)) {
      const int turn = half_hours_to(read_time(item["time"].required()).value_or(setting_.start)) + 1;
      if (turn > setting_.half_hours && item.sound()) item["time"].mistake("The game is over by then.");
      setup_.planned.push_back({stand.side, stand.battery, place(item["at"].required()).value_or(Point{}), turn,
                                item["smoke"].flag().value_or(false)});
    }
  }

  // Where it starts: at a place, in a vehicle, in a tunnel, or wherever its side deploys it.
  void read_berth(const Field& entry, Posting& posting) {
    const Type& type = setting_.type_of(posting.stand);
    const auto within_what = entry["in"].label();
    if (within_what && (entry["at"] || !type.on_foot())) {
      entry["in"].mistake("\"in\" is for a stand on foot that has no \"at\".");
    } else if (within_what) {
      if (!board(*within_what, posting) && !burrow(*within_what, posting) && entry.sound()) {
        entry["in"].mistake(
            "{} is neither a vehicle listed above with a seat to spare, nor a section of a tunnel that is sure to be "
            "there.",
            quote(*within_what));
      }
    } else if (!entry["at"] && setting_[posting.stand.side].zone.empty() && entry.sound()) {
      entry.mistake("This stand has no \"at\", so its side needs a \"zone\" to deploy in.");
    }
    const Feature* ground = posting.at ? setting_.table.feature_at(*posting.at) : nullptr;
    if (type.vehicle() && ground != nullptr && ground->bars_vehicles())
      entry["at"].mistake("A vehicle cannot stand in {}.", ground->name);
  }

  bool board(const std::string& name, Posting& posting) const {
    const auto own = std::span(setup_.postings).subspan(first_);
    for (const auto& vehicle : own) {
      const auto taken =
          std::ranges::count_if(own, [&](const Posting& one) { return one.stand.aboard == vehicle.stand.label; });
      if (fold(vehicle.stand.name) == fold(name) && setting_.type_of(vehicle.stand).vehicle() &&
          taken < setting_.type_of(vehicle.stand).seats) {
        posting.stand.aboard = vehicle.stand.label;
      }
    }
    posting.stand.hidden = posting.stand.hidden || !posting.stand.aboard.empty();
    return !posting.stand.aboard.empty();
  }

  bool burrow(const std::string& name, Posting& posting) const {
    for (const auto& [chain, one_of] : setup_.tunnels) {
      for (const auto& section : chain) {
        if (!one_of.empty() || section.side != posting.stand.side || fold(section.name) != fold(name)) continue;
        posting.stand.section = section.name;
        posting.stand.underground = posting.stand.hidden = true;
        posting.stand.spider_hole = false;
        posting.at = section.at;
      }
    }
    return posting.stand.underground;
  }

  Setup setup_;
  Setting& setting_ = setup_.setting;
  const Tables& rules_ = setting_.rules;
  Names names_;  // of features, objectives and sections
  // Of the side being read:
  Names stand_names_;
  std::size_t first_ = 0;
  std::vector<std::string> companies_;
};

}  // namespace

std::string Setting::time_of(int turn) const {
  const int minutes = (start + 30 * std::max(turn - 1, 0)) % minutes_in_a_day;
  return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

Setup read_setup(const Field& scenario, const Field& tables, const Heading& heading) {
  return SetupReader(scenario, tables, heading).finish();
}

Stand make_stand(const Tables& rules, SideId side, int number, std::size_t type) {
  constexpr int usual_missions = 4;
  const Role role = rules.types[type].role;
  return {.side = side,
          .label = std::to_string(number),
          .type = type,
          .satchels = role == Role::volunteer ? 1 : 0,
          .flares = role == Role::leader ? rules.flares : 0,
          .missions = role == Role::observer ? usual_missions : 0};
}

}  // namespace starshell::indochina

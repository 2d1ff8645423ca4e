// The umpire's changes to a battle.
#include "common/text.hpp"
#include "mass/battle.hpp"
#include "mass/wording.hpp"

namespace starshell::mass {
namespace {

constexpr std::size_t most_lights = 50;
constexpr int most_phantoms = 100;

OrRefusal<std::size_t> choose_word(std::string_view typed, std::span<const std::string> words, std::string_view what) {
  const auto found = std::ranges::find(words, fold_key(typed), [](const std::string& word) { return fold_key(word); });
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  return refuse("{} may be {}.{}", what, listing(words, "or"), suggestion(typed, words));
}

OrRefusal<void> add_landmark(const Land& land, std::vector<Landmark>& landmarks, const Ruling& ruling) {
  const auto cover = read_one_of(ruling.what, {"wood", "village", "hill"}, "Terrain");
  if (!cover) return refuse(cover);
  auto points = read_points(ruling.where);
  if (!points) return refuse(points);
  const auto on_table = [&](Point point) { return land.screens().on_table(point); };
  if (points->size() < 3 || points->size() > most_landmark_points || !std::ranges::all_of(*points, on_table))
    return refuse("Terrain takes from 3 to {} points on the table, such as 30,40 30,50 40,50.", most_landmark_points);
  if (landmarks.size() == most_landmarks) return refuse("A table may have {} pieces of terrain.", most_landmarks);
  landmarks.emplace_back(static_cast<Cover>(*cover), "", std::move(*points));
  return {};
}

OrRefusal<void> clear_landmark(std::vector<Landmark>& landmarks, std::string_view words) {
  const auto point = read_point(words);
  const auto meant = [&](const Landmark& landmark) {
    return point ? contains(landmark.outline, *point) : fold(landmark.name) == fold(words);
  };
  if (std::erase_if(landmarks, meant) > 0) return {};
  return refuse("There is no terrain there. Give its name, or a place in it such as 30,40.");
}

class Umpire {
 public:
  Umpire(Battle& battle, const Ruling& ruling) : battle_(battle), state_(battle.state), ruling_(ruling) {}

  OrRefusal<void> rule() {
    using Kind = Ruling::Kind;
    if (ruling_.kind == Kind::conditions) {
      return choose_word(ruling_.what, weather_names(), "The conditions").map([&](std::size_t weather) {
        state_.sky.weather = static_cast<Weather>(weather);
      });
    }
    if (state_.progress.deploying()) return refuse("That must wait until both armies have deployed.");
    switch (ruling_.kind) {
      case Kind::place:
        return point_on_table(land(), ruling_.where).and_then([&](Point at) {
          return put(battle_.body(key()).moved_to(at));
        });
      case Kind::add:
      case Kind::phantom: return add();
      case Kind::remove: return remove();
      case Kind::set: return set();
      case Kind::light: return light();
      case Kind::douse: return douse();
      case Kind::reveal: return reveal();
      case Kind::conceal: return conceal();
      default: return nobody_is_trapped();
    }
  }

 private:
  std::size_t key() const { return index(ruling_.piece); }
  const Land& land() const { return battle_.setting.land; }

  OrRefusal<void> room_for(const Body& body) const {
    const Bar bar = body.look.rank ? Bar::none : battle_.field().bar_to_standing(body, {}, true);
    if (bar == Bar::none) return {};
    return refuse("The unit would be {}.", bar == Bar::edge   ? "partly off the table"
                                           : bar == Bar::wood ? "in a wood, which only foot may enter"
                                                              : "on top of another");
  }

  OrRefusal<void> put(const Body& body) {
    return room_for(body).map([&] {
      battle_[body.key].at = body.at();
      battle_[body.key].look = body.look;
    });
  }

  OrRefusal<void> add() {
    const bool phantom = ruling_.kind == Ruling::Kind::phantom;
    auto kinds = battle_.rules.troop_names();
    const std::size_t troops = kinds.size();
    kinds.insert(kinds.end(), {"hero", "wizard"});
    const auto kind = phantom ? 0 : choose_word(ruling_.what, kinds, "A new piece");
    if (!kind) return refuse(kind);
    const auto at = point_on_table(land(), ruling_.where);
    if (!at) return refuse(at);
    Look look{.side = ruling_.side};
    if (*kind < troops) {
      look = {ruling_.side, {}, *kind, battle_.rules.troops[*kind].stands, false, battle_.setting[ruling_.side].facing};
    } else {
      look.rank = *kind == troops ? Rank::hero : Rank::wizard;
    }
    if (auto room = room_for({state_.pieces.size(), look, look.shape(*at)}); !room) return room;

    // Phantoms are numbered apart, or a side would find a gap in its own numbers.
    const auto count = static_cast<int>(std::ranges::count_if(state_.pieces, [&](const Piece& piece) {
      return phantom ? piece.papers.phantom : !piece.papers.phantom && piece.look.side == ruling_.side;
    }));
    const int most = phantom ? most_phantoms : numbers_to_a_side;
    if (count == most) return refuse("There may be {} of those in a game, which is the limit.", most);
    const int block = phantom ? 2 : static_cast<int>(index(ruling_.side));
    enrol(battle_.rules, state_, {look, "", "", *at}, block * numbers_to_a_side + count + 1, phantom);
    return {};
  }

  OrRefusal<void> remove() {
    const Piece& piece = battle_[key()];
    Army& army = state_[piece.look.side];
    const bool counts = piece.look.unit() && !piece.papers.phantom;
    if (piece.look.rank == Rank::general || (counts && army.units_lost * 2 >= army.units - 1))
      return refuse("Without it the army would withdraw. \"declare\" a result instead.");
    if (counts) --army.units;
    battle_.take_off(key());
    return {};
  }

  OrRefusal<void> set() {
    enum Field : std::size_t { acted, confused, stands, formation, facing };
    const auto field = read_one_of(ruling_.what, {"acted", "confused", "stands", "formation", "facing"}, "What is set");
    if (!field) return refuse(field);
    Piece& piece = battle_[key()];
    if (*field == acted) {
      return read_yes_or_no(ruling_).map(
          [&](bool yes) { piece.papers.duty = {.finished = yes, .silenced = yes, .shot = yes}; });
    }
    if (piece.look.rank) return refuse("Of a character, only \"acted\" can be set.");
    if (*field == confused) return read_yes_or_no(ruling_).map([&](bool yes) { piece.look.confused = yes; });
    Body body = battle_.body(key());
    if (*field == stands) {
      const int full = battle_.rules.troops[piece.look.troops].stands;
      body.look.stands = read_whole_number(ruling_.value).value_or(0);
      if (body.look.stands < 1 || body.look.stands > full) return refuse("It may have from 1 to {} stands.", full);
    } else if (*field == formation) {
      const auto column = read_one_of(ruling_.value, {"line", "column"}, "A formation");
      if (!column) return refuse(column);
      body.look.column = *column == 1;
    } else {
      const auto degrees = read_compass(ruling_.value) ? read_compass(ruling_.value) : read_whole_number(ruling_.value);
      if (!degrees) return refuse("A facing is degrees clockwise from north, or a way such as south-east.");
      body.look.facing = compass(*degrees);
    }
    return put(body.moved_to(body.at()));
  }

  OrRefusal<void> light() {
    if (state_.sky.lights.size() >= most_lights)
      return refuse("There may be {} lights, which is the limit.", most_lights);
    return point_on_table(land(), ruling_.where).map([&](Point at) { state_.sky.lights.push_back({at, {}}); });
  }

  OrRefusal<void> douse() {
    return read_point(ruling_.where).and_then([&](Point at) -> OrRefusal<void> {
      const auto shines = [&](const Light& light) { return within(light.at, at, battle_.rules.light_radius); };
      if (std::erase_if(state_.sky.lights, shines) == 0) return refuse("No light shines on {}.", to_text(at));
      return {};
    });
  }

  // Sight follows from the table, so all that can be given or taken away is a mark.
  OrRefusal<void> reveal() {
    if (enemy_contacts()[ruling_.piece].shown()) return refuse("The enemy can see it already.");
    battle_.glimpse(key());
    return {};
  }

  OrRefusal<void> conceal() {
    if (enemy_contacts()[ruling_.piece].shown())
      return refuse("The enemy can see it. \"place\" it elsewhere, or change the \"conditions\".");
    if (std::erase_if(enemy_contacts().marks, [&](const LastSeen& mark) { return mark.piece == ruling_.piece; }) == 0)
      return refuse("The enemy has no mark of it.");
    return {};
  }

  Contacts& enemy_contacts() { return state_.contacts[viewer_of(enemy_of(battle_[key()].look.side))]; }

  OrRefusal<void> nobody_is_trapped() const {
    const Battlefield truth = battle_.field();
    for (const auto& body : truth.bodies) {
      if (body.look.unit() && !truth.is(Arm::foot, body) && land().wood_under(body.shape))
        return refuse("Only foot may be in a wood. Place {} elsewhere first.", battle_.names({&body, 1}));
    }
    return {};
  }

  Battle& battle_;
  State& state_;
  const Ruling& ruling_;
};

}  // namespace

std::vector<std::string> purposes_of(const Setting& /*setting*/) {
  return {"order", "blunder", "shoot", "spell", "bolt", "save", "drive", "attack", "weather"};
}

OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling) {
  if (ruling.kind != Ruling::Kind::terrain && ruling.kind != Ruling::Kind::clear) return std::nullopt;
  const Land& land = setup.setting.land;
  auto landmarks = land.landmarks();
  const auto made = ruling.kind == Ruling::Kind::terrain ? add_landmark(land, landmarks, ruling)
                                                         : clear_landmark(landmarks, ruling.where);
  if (!made) return refuse(made);
  Setup next = setup;
  next.setting.land = Land(land.far_corner(), std::move(landmarks));
  return next;
}

OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling) {
  Battle battle(setup.setting, state, referee);
  return Umpire(battle, ruling).rule();
}

}  // namespace starshell::mass

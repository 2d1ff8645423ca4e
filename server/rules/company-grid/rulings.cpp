// The umpire's changes to a company's battle, and which orders may be taken back.
#include "common/text.hpp"
#include "company/battle.hpp"

namespace starshell::company {
namespace {

OrRefusal<void> enlist(Setup& setup, const Ruling& ruling) {
  const auto chosen = read_one_of(
      ruling.what,
      {"command", "tank", "gun", "medium mortar", "light mortar", "flamethrower", "MMG", "sniper", "LMG", "rifle"},
      "A new base");
  if (!chosen) return refuse(chosen);
  const auto kind = static_cast<Kind>(*chosen);
  int number = ruling.side == attacker ? 0 : most_bases;
  for (const auto& base : setup.bases) {
    if (setup.platoons[base.platoon].side == ruling.side) number = std::max(number, base.number);
  }
  if (number == (ruling.side == attacker ? most_bases : 2 * most_bases))
    return refuse("A side may have {} bases, which is the limit.", most_bases);

  // It joins the side's first platoon of its own sort.
  const bool tank = kind == Kind::tank;
  auto platoon = std::ranges::find_if(
      setup.platoons, [&](const Platoon& next) { return next.side == ruling.side && next.tanks == tank; });
  if (platoon == setup.platoons.end())
    platoon = setup.platoons.insert(platoon, {ruling.side, "Reinforcements", Quality::average, tank});
  ++platoon->strength;
  const Arms& arms = setup.setting.tables[kind];
  setup.bases.push_back(
      {{kind, arms.gun, arms.armour}, number + 1, static_cast<std::size_t>(platoon - setup.platoons.begin())});
  return {};
}

bool is_smoke(const Ruling& ruling) { return fold(ruling.what) == "smoke"; }

OrRefusal<void> reshape(Setting& setting, const Ruling& ruling) {
  const auto kind = read_one_of(ruling.kind == Ruling::Kind::clear ? "open" : ruling.what,
                                {"open", "rough", "wood", "building", "smoke"}, "Terrain");
  if (!kind) return refuse(kind);
  return setting.board.read_several(ruling.where).map([&](const std::vector<Point>& squares) {
    for (const Point square : squares) setting.terrain[setting.board.index(square)] = static_cast<Terrain>(*kind);
  });
}

class Editor {
 public:
  Editor(Battle& battle, const Ruling& ruling) : battle_(battle), state_(battle.state), ruling_(ruling) {}

  OrRefusal<void> edit() {
    switch (ruling_.kind) {
      case Ruling::Kind::place: return place(ruling_.piece);
      case Ruling::Kind::add: return add();
      case Ruling::Kind::remove:
        battle_.remove({stopped(ruling_.piece)});
        state_[ruling_.piece].excused = true;
        return {};
      case Ruling::Kind::reveal: add_once(state_.revealed, *state_[ruling_.piece].at); return {};
      case Ruling::Kind::conceal: return conceal();
      case Ruling::Kind::set: return set();
      case Ruling::Kind::conditions: return change_visual_range();
      case Ruling::Kind::phantom: return add_phantom();
      default: return change_squares();
    }
  }

 private:
  // A ruling on a base that is acting ends its square's motivation.
  PieceId stopped(PieceId id) {
    if (state_[id].acting) {
      for (auto& base : state_.bases) base.acting = false;
      state_.motivation.reset();
    }
    return id;
  }

  OrRefusal<void> place(PieceId id) {
    const auto square = battle_.setting.board.read(ruling_.where);
    if (!square) return refuse(square);
    if (battle_.holder(*square) == enemy_of(battle_.owner(id)))
      return refuse("{} is held by its enemy.", cell_name(*square));
    if (!battle_.has_room({id}, *square)) {
      return refuse("{} cannot take it. A square holds {} bases, all of one platoon ({}), and a closed one no tanks.",
                    cell_name(*square), battle_.tables.stacking, platoon_of(battle_.setup, id).name);
    }
    battle_.put({stopped(id)}, *square);
    return {};
  }

  OrRefusal<void> add() {
    state_.bases.emplace_back();
    state_.contacts.resize(state_.bases.size());
    return place(piece_at(state_.bases.size() - 1));
  }

  OrRefusal<void> conceal() {
    const Point square = *state_[ruling_.piece].at;
    for (auto* squares : {&state_.revealed, &state_.fired, &state_.sky.fire_markers}) std::erase(*squares, square);
    const SideId enemy = enemy_of(battle_.owner(ruling_.piece));
    for (const Point from : battle_.squares_of(enemy)) {
      if (battle_.sight().sees(from, square))
        return refuse("It is in plain sight from {}. Place it elsewhere, or lay smoke.", cell_name(from));
    }
    return {};
  }

  OrRefusal<void> set() {
    enum Field : std::size_t { pinned, spent, shaken, killed };
    const auto field = read_one_of(ruling_.what, {"pinned", "spent", "shaken", "killed"}, "What is set");
    if (!field) return refuse(field);
    return read_yes_or_no(ruling_).map([&](bool yes) {
      Base& base = state_[stopped(ruling_.piece)];
      if (*field == pinned) base.pinned = yes;
      if (*field == spent) base.spent = yes;
      if (*field == shaken) base.shaken = yes ? 1 : 0;
      if (*field == killed && yes) battle_.kill({ruling_.piece});
    });
  }

  OrRefusal<void> change_visual_range() {
    if (battle_.setting.night == Night::day) return refuse("This battle is fought by day.");
    const auto range = read_whole_number(split(ruling_.what).back());
    if (!range || *range < 1 || *range > longest_range)
      return refuse("Give a visual range from 1 to {}: \"conditions visual range 2\".", longest_range);
    state_.sky.visual_range = *range;
    return {};
  }

  // Troops that are heard, or under the other rules a mark where some were seen. It lasts until the square is seen.
  OrRefusal<void> add_phantom() {
    const auto square = battle_.setting.board.read(ruling_.where);
    if (!square) return refuse(square);
    const Viewer deceived = viewer_of(ruling_.deceived);
    const auto sees_it = [&](Point from) { return from == *square || battle_.sight().sees(from, *square); };
    const auto marks_it = [&](const Trace& trace) { return trace.viewer == deceived && trace.at == *square; };
    if (battle_.holder(*square) || std::ranges::any_of(battle_.squares_of(ruling_.deceived), sees_it) ||
        std::ranges::any_of(state_.traces, marks_it)) {
      return refuse("A phantom needs an empty square that the side cannot see and has not marked.");
    }
    const bool heard = battle_.setting.night == Night::advanced;
    const auto last_seen = heard ? std::nullopt : std::optional(state_.progress.turn);
    state_.traces.push_back(
        {deceived, ContactId{++state_.contacts[deceived].ids}, ruling_.side, *square, last_seen, true});
    battle_.referee.tell(alone(deceived), News::sighting,
                         heard ? "The enemy is heard in {}." : "Movement is reported in {}.", {cell_name(*square)});
    return {};
  }

  // The side whose turn it is dices for the going of the umpire's light and smoke.
  OrRefusal<void> change_squares() {
    const auto squares = battle_.setting.board.read_several(ruling_.where);
    if (!squares) return refuse(squares);
    const bool of_light = ruling_.kind == Ruling::Kind::light || ruling_.kind == Ruling::Kind::douse;
    auto& clouds = of_light ? state_.sky.lights : state_.sky.smoke;
    for (const Point square : *squares) {
      if (ruling_.kind == Ruling::Kind::light || is_smoke(ruling_)) {
        add_once(clouds, Cloud{square, state_.progress.awaited.front()});
      } else if (ruling_.kind != Ruling::Kind::terrain) {
        std::erase_if(clouds, [&](const Cloud& cloud) { return cloud.at == square; });
        if (of_light) std::erase(state_.sky.flames, square);
      }
      const Troops troops = battle_.in(square);
      if (!troops.empty() && platoon_of(battle_.setup, troops.front()).tanks &&
          battle_.setting.cover(square) == Cover::closed) {
        return refuse("A tank stands in {}. Place it elsewhere first.", cell_name(square));
      }
    }
    return {};
  }

  Battle& battle_;
  State& state_;
  const Ruling& ruling_;
};

}  // namespace

std::vector<std::string> purposes_of(const Setting& /*setting*/) {
  return {"motivate",    "points",  "shoot",  "flame",   "save",   "penetrate", "return",
          "opportunity", "assault", "defend", "mortar",  "smoke",  "starshell", "flare",
          "drift",       "barrage", "shell",  "burnout", "morale", "platoon",   "countdown"};
}

OrRefusal<std::optional<Setup>> amended(const Setup& setup, const Ruling& ruling) {
  const bool reshapes =
      (ruling.kind == Ruling::Kind::terrain && !is_smoke(ruling)) || ruling.kind == Ruling::Kind::clear;
  if (ruling.kind != Ruling::Kind::add && !reshapes) return std::nullopt;
  Setup next = setup;
  const auto made = reshapes ? reshape(next.setting, ruling) : enlist(next, ruling);
  if (!made) return refuse(made);
  return next;
}

OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling) {
  const bool of_the_sky = ruling.kind == Ruling::Kind::light || ruling.kind == Ruling::Kind::douse ||
                          ruling.kind == Ruling::Kind::conditions;
  if (state.progress.deploying() && !of_the_sky) return refuse("That must wait until both sides have deployed.");
  Battle battle(setup, state, referee);
  return Editor(battle, ruling).edit();
}

// Any move may bring the unseen into sight.
bool is_harmless(const Setting& /*setting*/, const Known& /*known*/, const Order& order) {
  return std::holds_alternative<React>(order);
}

}  // namespace starshell::company

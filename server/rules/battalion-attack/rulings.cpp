// The umpire's changes to a battle, and which orders may be taken back.
#include "battalion/state.hpp"
#include "common/text.hpp"

namespace starshell::battalion {
namespace {

OrRefusal<Point> empty_hex(const Setting& setting, const State& state, std::string_view words) {
  auto hex = setting.board.read(words);
  if (hex && std::ranges::count(state.pieces, *hex, &Piece::at) > 0) return refuse("{} is occupied.", cell_name(*hex));
  return hex;
}

std::string unused_label(const State& state) {
  int highest = 0;
  for (const auto& piece : state.pieces)
    highest = std::max(highest, read_whole_number(piece.counter.label).value_or(0));
  return std::to_string(highest + 1);
}

OrRefusal<void> add(const Setting& setting, State& state, const Ruling& ruling) {
  constexpr std::array kinds{Kind::rifles, Kind::rifles, Kind::machine_gun, Kind::nothing, Kind::nothing};
  const bool phantom = ruling.kind == Ruling::Kind::phantom;
  const auto kind = read_one_of(phantom ? "false" : ruling.what,
                                {"platoon", "rifles", "machine gun", "false marker", "false"}, "A new piece");
  if (!kind) return refuse(kind);
  const auto hex = empty_hex(setting, state, ruling.where);
  if (!hex) return refuse(hex);
  Counter counter{.side = ruling.side,
                  .label = unused_label(state),
                  .hidden = ruling.side == defender && setting.rules.hidden,
                  .kind = kinds.at(*kind)};
  if (!counter.platoon() && !counter.hidden)
    return refuse("Only a hidden defence has markers, so nothing else can be false.");
  if (counter.platoon()) ++state[ruling.side].added;
  state.pieces.push_back({counter, *hex, false, phantom});
  state.contacts.resize(state.pieces.size());
  return {};
}

OrRefusal<void> set(const Setting& setting, State& state, Counter& counter, const Ruling& ruling) {
  const auto field = read_one_of(ruling.what, {"spent", "hit", "losses"}, "What is set");
  if (!field) return refuse(field);
  if (*field < 2)
    return read_yes_or_no(ruling).map([&](bool yes) { (*field == 0 ? counter.spent : counter.hit) = yes; });
  const auto losses = read_whole_number(ruling.value);
  if (!losses || *losses >= setting.rules.loss_track)
    return refuse("Its side's losses may be from 0 to {}.", setting.rules.loss_track - 1);
  state[counter.side].track = losses;
  return {};
}

OrRefusal<void> change_terrain(const Setting& setting, State& state, const Ruling& ruling) {
  const auto kind = read_one_of(ruling.kind == Ruling::Kind::clear ? "open" : ruling.what,
                                {"open", "ridge", "wood", "farm"}, "Terrain");
  if (!kind) return refuse(kind);
  return setting.board.read_several(ruling.where).map([&](const std::vector<Point>& hexes) {
    Map map;
    for (const Point hex : setting.board.cells())
      map.add(hex, std::ranges::count(hexes, hex) > 0 ? static_cast<Terrain>(*kind) : state.map[hex]);
    state.map = std::move(map);
  });
}

}  // namespace

std::vector<std::string> purposes_of(const Setting& /*setting*/) { return {"barrage", "fire", "mortar", "assault"}; }

// Everything that a ruling can change is in the state.
OrRefusal<std::optional<Setup>> amended(const Setup& /*setup*/, const Ruling& /*ruling*/) { return std::nullopt; }

OrRefusal<void> edit(const Setup& setup, State& state, Referee& referee, const Ruling& ruling) {
  using enum Ruling::Kind;
  const Setting& setting = setup.setting;
  if (ruling.kind == terrain || ruling.kind == clear) return change_terrain(setting, state, ruling);
  if (state.progress.deploying()) return refuse("That must wait until the defence has deployed.");
  Piece& piece = state.pieces[index(ruling.piece)];
  Counter& counter = piece.counter;
  switch (ruling.kind) {
    case place: return empty_hex(setting, state, ruling.where).map([&](Point hex) { piece.at = hex; });
    case Ruling::Kind::add:
    case phantom: return battalion::add(setting, state, ruling);
    case Ruling::Kind::set: return battalion::set(setting, state, counter, ruling);
    case Ruling::Kind::remove:
      if (counter.platoon()) --state[counter.side].added;
      piece.at.reset();
      piece.gone = true;
      return {};
    case reveal:
      if (!counter.hidden) return refuse("It is not hidden.");
      turn_over(setting, state, referee, piece);
      return {};
    case conceal:
      if (counter.hidden || counter.side != defender || !setting.rules.hidden)
        return refuse("Only a platoon of a hidden defence that has been turned over can be concealed.");
      counter.hidden = true;
      return {};
    default: return refuse("This battle is fought by day, and has no lights or weather.");
  }
}

// An attacker's step can turn over a marker beside it. A defender's can give its own away.
bool is_harmless(const Setting& setting, const Known& known, const Order& order) {
  const auto* move = std::get_if<Move>(&order);
  if (move == nullptr) return false;
  const Outlook outlook(setting, known);
  return std::ranges::none_of(move->steps, [&](const Placing& step) {
    const auto beside = [&](const Shown* enemy) {
      return enemy->details.hidden && hexes::range(*enemy->at, step.to) == 1;
    };
    return outlook[step.piece].details.hidden || std::ranges::any_of(outlook.enemies, beside);
  });
}

}  // namespace starshell::battalion

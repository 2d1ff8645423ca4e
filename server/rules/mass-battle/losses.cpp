// Stands, units and characters that are lost, and the shooting that drives units back.
#include <utility>

#include "common/text.hpp"
#include "mass/battle.hpp"

namespace starshell::mass {

void Battle::take_off(std::size_t key) {
  Piece& piece = state.pieces[key];
  piece.at.reset();
  piece.gone = true;
  state.contacts.forget(piece_at(key));
}

void Battle::lose_character(std::size_t key, std::string_view why) {
  const Look& look = state.pieces[key].look;
  const Audience own = Audience::only(look.side);
  referee.tell(own, News::combat, "{} is lost {}.", {piece_at(key), why});
  referee.tell(Audience::only(enemy_of(look.side)).without(own), News::combat, "An enemy {} is lost.",
               {in_words(*look.rank)});
  Army& army = state[look.side];
  army.points_lost += rules.office(*look.rank).points;
  army.general_lost = army.general_lost || look.rank == Rank::general;
  take_off(key);
}

// From whichever end leaves more of the enemy still in contact; otherwise from the rear, or the right.
void Battle::remove_stand(std::size_t key) {
  const Battlefield truth = field();
  const Body& unit = truth[key];
  Body smaller = unit;
  --smaller.look.stands;
  const Point half = unit.look.column ? Point{0, stand_depth.mm / 2} : Point{stand_width.mm / 2, 0};
  const auto contact = [&](const Body& left) {
    const Bodies foes = truth.foes_of(left);
    int stands = 0;
    for (const Body* foe : foes) {
      for (int number = 0; number < left.look.stands; ++number)
        stands += within(left.look.stand(left.shape, number), foe->shape, contact_gap) ? 1 : 0;
    }
    return std::pair(foes.size(), stands);
  };
  const std::array choices{smaller.moved_to(unit.shape.to_table(Point{} - half)),
                           smaller.moved_to(unit.shape.to_table(half))};
  const Body kept = std::ranges::max(choices, {}, contact);
  for (const auto rider : riders_of(key)) state.pieces[rider].at = field().place_with(kept, rider);
  state.pieces[key].look = kept.look;
  state.pieces[key].at = kept.at();
}

int Battle::wound(std::size_t key, int hits) {
  Look& look = state.pieces[key].look;
  const Troops& troops = rules.troops[look.troops];
  const int lost = std::min((look.hits + hits) / troops.hits, look.stands);
  look.hits = (look.hits + hits) % troops.hits;
  if (lost == look.stands) {
    destroy(key, "");
  } else if (lost > 0) {
    for (int i = 0; i < lost; ++i) remove_stand(key);
    state[look.side].points_lost += lost * troops.points;
    referee.tell(both_sides(), News::combat, "{} lose {}.", {piece_at(key), count_of(lost, "stand")});
  }
  return lost;
}

void Battle::destroy(std::size_t key, std::string_view why) {
  const Look& look = state.pieces[key].look;
  referee.tell(both_sides(), News::combat, "{} are destroyed{}.", {piece_at(key), why});
  for (const auto rider : riders_of(key)) lose_character(rider, "with them");
  Army& army = state[look.side];
  army.points_lost += look.stands * rules.troops[look.troops].points;
  ++army.units_lost;
  take_off(key);
}

void pelt(Battle& battle, std::size_t by, const Attack& attack, bool bolt) {
  Piece& target = battle[attack.target];
  // An earlier volley of the same order may have left nothing to shoot at.
  if (target.gone || battle.dispel(attack.target)) return;
  const int hits = unsaved_hits(battle.referee.dice(), bolt ? "bolt" : "shoot", attack);
  battle.referee.tell_with_rolls(both_sides(), News::combat, "{} from {} at {}: {}.",
                                 {bolt ? "A bolt" : "Shooting", piece_at(by), piece_at(attack.target),
                                  hits == 0 ? "no hits" : count_of(hits, "hit")});
  if (target.stung == 0) target.driven = away_from(battle.body(by).shape, battle.body(attack.target).shape);
  target.stung += hits;
  battle.wound(attack.target, hits);
}

void drive_back(Battle& battle) {
  for (const auto& was : battle.field().bodies) {
    Piece& piece = battle[was.key];
    const int stung = std::exchange(piece.stung, 0);
    piece.look.hits = 0;
    if (stung == 0) continue;
    const Battlefield truth = battle.field();
    const Body& unit = truth[was.key];
    const int dice = drive_back_dice(stung, truth.defended(unit));
    if (dice == 0) continue;
    int centimetres = 0;
    bool confused = false;
    for (int die = 0; die < dice; ++die) {
      const int face = battle.referee.dice().sum({{"drive", both_sides()}, {}});
      centimetres += face;
      confused = confused || face == 6;
    }
    piece.look.confused = piece.look.confused || confused;
    const bool held = !truth.foes_of(unit).empty();
    battle.referee.tell_with_rolls(
        both_sides(), News::combat, "{} {}{}.",
        {piece_at(unit.key), held ? "are held in combat" : fmt::format("must give {} cm of ground", centimetres),
         confused ? ", and are confused" : ""});
    if (held) continue;
    const Arrival arrival = go_straight(truth, {&unit, 1}, piece.driven, {centimetres * 10});
    if (arrival.bar == Bar::none) battle.move(arrival.units, Battle::Gait::forced, "are driven back");
  }
}

}  // namespace starshell::mass

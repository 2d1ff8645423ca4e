// Shooting and the reactions that standing orders make to it; mortars, flares and artillery.
#include "common/text.hpp"
#include "company/battle.hpp"
#include "geometry/squares.hpp"

namespace starshell::company {
namespace {

// "3 hits, killing 2 rifle bases".
std::string outcome(const Battle& battle, const Harm& harm, const Troops& fallen, const Target& target) {
  if (harm.hits == 0) return "no hits";
  const std::string hits = count_of(harm.hits, "hit");
  if (fallen.empty()) return hits + (target.armour > 0 ? ", and the armour holds" : ", but no loss");
  return fmt::format("{}, {} {}{}", hits, target.armour > 0 ? "knocking out" : "killing",
                     in_words(battle.profiles(fallen)), harm.killed == target.bases ? ". Nobody is left" : "");
}

bool has(const Battle& battle, const Troops& troops, Kind kind) {
  return std::ranges::any_of(troops, [&](PieceId base) { return battle.profile(base).kind == kind; });
}

// One square's fire at another. Those who cannot see the firers learn only what it did.
void volley(Battle& battle, const Troops& firers, Point at, std::string_view manner) {
  const Point from = *battle.state[firers.front()].at;
  mark_as_firing(battle, from);
  if (battle.setting.night == Night::advanced && has(battle, firers, Kind::flamethrower)) {
    add_once(battle.state.sky.flames, from);
    battle.referee.tell(Audience::everyone(), News::event, "A jet of flame lights up {}.", {cell_name(from)});
  }
  battle.look();

  const auto weapons = battle.profiles(firers);
  const Target target = battle.target(at);
  const Harm harm = shoot(battle.referee.dice(), battle.tables, battle.owner(firers.front()), weapons,
                          squares_apart(from, at), target);
  const bool sniped = std::ranges::count(weapons, Kind::sniper, &Profile::kind) == std::ssize(weapons);
  const Troops fallen = battle.casualties(at, harm.killed, sniped);
  const std::string result = outcome(battle, harm, fallen, target);
  const Audience seeing = battle.watching(from);
  battle.referee.tell_with_rolls(seeing, News::combat, "{} {} {} with {}: {}.",
                                 {cell_name(from), manner, cell_name(at), in_words(weapons), result});
  battle.referee.tell_with_rolls(both_sides.without(seeing), News::combat, "{} is fired on out of the dark: {}.",
                                 {cell_name(at), result});
  battle.kill(fallen);
  battle.look();
}

struct Reaction {
  Reacting standing_order;
  bool Base::* tried;
  std::string_view purpose;
  std::string_view manner;
};

constexpr Reaction return_fire{Reacting::return_fire, &Base::tried_return_fire, "return", "returns fire on"};
constexpr Reaction opportunity_fire{Reacting::opportunity, &Base::tried_opportunity_fire, "opportunity",
                                    "takes opportunity fire at"};

// A square reacts with those of its bases that are willing, able and of a kind that is `allowed`. Whether it tries
// depends on its standing orders, so only its own side hears of a failure.
template <class Allowed>
bool react(Battle& battle, const Reaction& reaction, Point from, Point at, Allowed allowed) {
  const Troops square = battle.in(from);
  if (square.empty() || !battle.holder(at)) return false;
  if (std::ranges::any_of(square, [&](PieceId base) { return battle.state[base].*reaction.tried; })) return false;
  const Target target = battle.target(at);
  Troops firers = square;
  std::erase_if(firers, [&](PieceId id) {
    const Base& base = battle.state[id];
    const bool willing = base.reacting == Reacting::always || base.reacting == reaction.standing_order;
    return !willing || base.pinned || !allowed(battle.profile(id).kind) ||
           !can_shoot(battle.tables, battle.profile(id), squares_apart(from, at), target);
  });
  if (firers.empty()) return false;

  for (const auto base : square) battle.state[base].*reaction.tried = true;
  const Audience owner = Audience::only(battle.owner(square.front()));
  if (!battle.referee.dice().test({{reaction.purpose, owner}, battle.tables.react})) {
    battle.referee.tell_with_rolls(owner, News::event, "{} is too slow with its {} fire at {}.",
                                   {cell_name(from), reaction.purpose, cell_name(at)});
    return false;
  }
  volley(battle, firers, at, reaction.manner);
  return true;
}

bool within_opportunity_range(const Battle& battle, Kind kind, Point from, Point at) {
  return squares_apart(from, at) <= battle.tables.opportunity_range_of(kind);
}

void reveal(Battle& battle, Point square) {
  if (!battle.holder(square)) return;
  add_once(battle.state.revealed, square);
  battle.look();
}

// After a shot, a flamethrower's own light draws snipers, and on the darkest nights a gun's flash draws anyone near.
void answer_flash(Battle& battle, SideId enemy, Point flash, bool flames, bool gun) {
  for (const Point from : battle.squares_of(enemy)) {
    const bool sees_gun = gun && battle.sight().sees_gun_flash(from, flash);
    const bool sees_flames = flames && battle.setting.night == Night::advanced && battle.sight().clear(from, flash);
    if (sees_gun) reveal(battle, flash);
    react(battle, opportunity_fire, from, flash, [&](Kind kind) {
      return (sees_flames && kind == Kind::sniper) || (sees_gun && within_opportunity_range(battle, kind, from, flash));
    });
  }
}

void spread(Battle& battle, SideId side, Round round, std::span<const Point> squares) {
  Sky& sky = battle.state.sky;
  for (const Point square : squares) add_once(round == Round::smoke ? sky.smoke : sky.lights, Cloud{square, side});
  battle.look();
}

std::string_view arrival_of(Round round) {
  return round == Round::he      ? "Shells crash down on {}."
         : round == Round::smoke ? "Smoke billows over {}."
                                 : "Starshell bursts over {}.";
}

// The side that called the barrage learns what it did only where it can see.
void suffer_barrage(Battle& battle, Point square) {
  const auto owner = battle.holder(square);
  if (!owner) return;
  const Target target = battle.target(square);
  const Harm harm = shell(battle.referee.dice(), battle.tables, *owner, target);
  const Troops fallen = battle.casualties(square, harm.killed);
  battle.referee.tell_with_rolls(battle.watching(square), News::combat, "{} is under the barrage: {}.",
                                 {cell_name(square), outcome(battle, harm, fallen, target)});
  battle.kill(fallen);
}

}  // namespace

void mark_as_firing(Battle& battle, Point square) {
  if (battle.setting.night != Night::simple) return;
  add_once(battle.state.fired, square);
  add_once(battle.state.sky.fire_markers, square);
}

void open_fire(Battle& battle, const Troops& firers, Point at) {
  const Point from = *battle.state[firers.front()].at;
  const SideId enemy = enemy_of(battle.owner(firers.front()));
  const bool sees_gunfire = battle.sight().sees_gunfire(at);
  if (sees_gunfire) reveal(battle, from);
  volley(battle, firers, at, "fires on");
  if (sees_gunfire || battle.sight().sees(at, from)) react(battle, return_fire, at, from, [](Kind) { return true; });
  answer_flash(battle, enemy, from, has(battle, firers, Kind::flamethrower),
               has(battle, firers, Kind::tank) || has(battle, firers, Kind::gun));
}

bool draw_opportunity_fire(Battle& battle, SideId moving, Point at) {
  bool fired = false;
  for (const Point from : battle.squares_of(enemy_of(moving))) {
    if (!battle.sight().sees(from, at)) continue;
    fired |= react(battle, opportunity_fire, from, at,
                   [&](Kind kind) { return within_opportunity_range(battle, kind, from, at); });
  }
  return fired;
}

void fire_mortar(Battle& battle, PieceId tube, Round round, Point at) {
  Referee& referee = battle.referee;
  const SideId side = battle.owner(tube);
  mark_as_firing(battle, *battle.state[tube].at);
  battle.look();
  referee.tell(Audience::only(side), News::event, "{} fires {} at {}.", {tube, in_words(round), cell_name(at)});
  if (round == Round::he) {
    const Target target = battle.target(at);
    const Harm harm = bombard(referee.dice(), battle.tables, side, battle.profile(tube).kind, target);
    const Troops fallen = battle.casualties(at, harm.killed);
    referee.tell_with_rolls(both_sides, News::combat, "Mortar bombs fall on {}: {}.",
                            {cell_name(at), outcome(battle, harm, fallen, target)});
    battle.kill(fallen);
  } else if (round_arrives(referee.dice(), battle.tables, side, round)) {
    referee.tell_with_rolls(Audience::everyone(), News::event, arrival_of(round), {cell_name(at)});
    spread(battle, side, round, std::array{at});
  } else {
    referee.tell_with_rolls(Audience::only(side), News::event, "The rounds go astray.");
  }
}

void fire_flare(Battle& battle, SideId side, Point at) {
  if (flare_lights(battle.referee.dice(), battle.tables, side)) {
    battle.referee.tell_with_rolls(Audience::everyone(), News::event, "A flare hangs over {}.", {cell_name(at)});
    spread(battle, side, Round::starshell, std::array{at});
  } else {
    battle.referee.tell_with_rolls(Audience::only(side), News::event, "The flare fizzles out short of {}.",
                                   {cell_name(at)});
  }
}

void call_barrage(Battle& battle, SideId side, Round round, Point at) {
  Referee& referee = battle.referee;
  const Barrage barrage = lay_barrage(referee.dice(), battle.setting, side, at);
  referee.tell_with_rolls(Audience::only(side), News::event, "The guns fire {} at {}. Fall of shot: {}{}.",
                          {in_words(round), cell_name(at), barrage.drift.empty() ? "on target" : barrage.drift,
                           barrage.hit.empty() ? ", to no effect" : ""});
  if (barrage.hit.empty()) return;
  referee.tell(Audience::everyone(), round == Round::he ? News::combat : News::event, arrival_of(round),
               {in_words(barrage.hit)});
  if (round != Round::he) return spread(battle, side, round, barrage.hit);
  for (const Point square : barrage.hit) suffer_barrage(battle, square);
}

}  // namespace starshell::company

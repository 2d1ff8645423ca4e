// From a legal order to the part of the battle that carries it out.
#include "engine/overloaded.hpp"
#include "indochina/battle.hpp"

namespace starshell::indochina {

void begin_game(const Setup& setup, State& state, Referee& referee, const GameOptions& /*options*/) {
  Battle(setup, state, referee).muster();
}

void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order) {
  Battle battle(setup, state, referee);
  const Audience own = Audience::only(side);
  std::visit(Overloaded{
                 [&](const Deploy& deploy) { battle.deploy(side, deploy); },
                 [&](const Move& move) {
                   if (!state.progress.deploying()) {
                     battle.move(side, move);
                     return;
                   }
                   Piece& piece = battle.piece(side, move.legs.front().piece);
                   piece.stand.facing = move.facing;
                   referee.tell(own, News::move, "{} faces {} degrees.", {battle.id(piece), move.facing});
                 },
                 [&](const Fire& fire) { battle.fire(side, fire); },
                 [&](const Recon& recon) { battle.recon(side, recon); },
                 [&](const Call& call) { battle.call(side, call); },
                 [&](const Rally& rally) { battle.rally(side, rally); },
                 [&](const Crawl& crawl) { battle.crawl(side, crawl); },
                 [&](const Bail& bail) {
                   std::vector<Piece*> passengers;
                   passengers.reserve(bail.pieces.size());
                   for (const auto contact : bail.pieces) passengers.push_back(&battle.piece(side, contact));
                   battle.bail_out(battle.piece(side, bail.vehicle), passengers);
                   battle.spend_order(true);
                 },
                 [&](const Hug& hug) { battle.hug(side, hug); },
                 [&](const Flare& flare) { battle.send_up(side, flare); },
                 [&](const SetWatch& set) {
                   for (const auto contact : set.pieces) battle.piece(side, contact).stand.watch = set.watch;
                   const std::size_t others = set.pieces.size() - 1;
                   referee.tell(own, News::event, "Standing orders for {}{}: {}.",
                                {state.contacts[viewer_of(side)].piece_with(set.pieces.front()),
                                 others == 0 ? "" : fmt::format(" and {} more", others),
                                 watch_in_words(setup.setting, set.watch)});
                 },
                 [&](const SetAsking& set) {
                   state[side].asks = set.asks;
                   referee.tell(own, News::event,
                                set.asks ? "You will be asked after every enemy move that you are shown."
                                         : "Your standing orders will settle reactive fire.");
                 },
                 [&](const Delegate&) { battle.delegate(); },
                 [&](const End&) { state.question ? battle.close_question() : battle.pass_initiative(); },
             },
             order);
}

// With two sides, the engine ends the game when one resigns.
void withdraw(const Setup& /*setup*/, State& /*state*/, Referee& /*referee*/, SideId /*side*/) {
  ensure(false, "a side has left a game of two that goes on");
}

void settle(const Setup& setup, State& state, Referee& referee) {
  bring_contacts_up_to_date(state);
  Battle(setup, state, referee).finish_if_beaten();
  if (!state.progress.result) return;
  state.question.reset();
  bring_contacts_up_to_date(state);
}

}  // namespace starshell::indochina

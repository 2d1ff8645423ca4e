// One order's work on the truth. The rules are spread over the files named below.
#pragma once

#include "indochina/state.hpp"

namespace starshell::indochina {

class Battle : public Battlefield {
 public:
  Battle(const Setup& setup, State& state, Referee& referee)
      : Battlefield{setup.setting, state.scene}, setup_(setup), state_(state), referee_(referee) {}

  // deployment.cpp
  void muster();
  void deploy(SideId side, const Deploy& order);

  // battle.cpp: the initiative, hiding, and the result.
  void begin_play();
  // Counts an order against the initiative, and passes that unless it is `kept`.
  void spend_order(bool kept);
  void pass_initiative();
  void finish_if_beaten();
  void reveal(const std::vector<Piece*>& pieces);
  void take_off(Piece& piece);
  // True if the piece was the umpire's phantom, which is then gone.
  bool dispel(Piece& piece);

  // movement.cpp
  void move(SideId side, const Move& order);
  void close_question();
  void delegate();
  void hug(SideId side, const Hug& order);

  // fire.cpp
  void fire(SideId side, const Fire& order);
  void recon(SideId side, const Recon& order);
  void rally(SideId side, const Rally& order);
  void bail_out(Piece& vehicle, const std::vector<Piece*>& passengers);
  void set_down(const std::vector<Piece*>& passengers, Point near, bool hidden);

  // artillery.cpp
  void call(SideId side, const Call& order);
  void send_up(SideId side, const Flare& order);

  // close_combat.cpp
  void crawl(SideId side, const Crawl& order);

  Piece& piece(SideId side, ContactId id) { return state_[state_.contacts[viewer_of(side)].piece_with(id)]; }
  PieceId id(const Piece& one) const { return state_.id_of(one); }
  std::vector<Piece*> passengers_of(const Piece& vehicle);

 private:
  // In order of place, which gives away nothing of the order of the true state.
  template <class Holds>
  std::vector<Piece*> pieces_where(Holds holds) {
    std::vector<Piece*> found;
    for (auto& one : state_.pieces) {
      if (one.in_play() && one.at && holds(one)) found.push_back(&one);
    }
    std::ranges::stable_sort(found, {}, [](const Piece* one) { return std::pair(*one->at, one->stand.type); });
    return found;
  }

  static Audience witnesses(const Piece& one) {
    return one.stand.hidden ? Audience::only(one.stand.side) : Audience::everyone();
  }
  Dice& dice() { return referee_.dice(); }
  Section& section(std::string_view name);
  void put(Piece& one, Point at);

  void place_the_rest(SideId side);
  Point choose_post(SideId side, const Posting& posting);
  void set_out(Piece& one, Point at);

  void begin_initiative(SideId side);
  bool beaten(SideId side) const;
  void finish();
  void lift_smoke();
  void drop_planned_fire(SideId side);
  void bombard(SideId side, std::size_t battery, Point at);
  void lay_smoke(SideId side, std::size_t battery, Point at);

  void travel(Action& action, std::size_t which);
  bool gets_going(Piece& mover);
  bool arrive_at(Action& action, std::size_t which, Point at, Point last);
  bool show_if_seen(Piece& mover);
  bool discover(Piece& mover);
  bool run_hazards(Action& action, const Trail& trail, Point last);
  void make_room(Piece& mover);
  void conclude(const Action& action);
  bool follow_up(const Action& action, const std::vector<Piece*>& arrived);
  void leave_by_exit(Piece& vehicle);

  void react_by_standing_orders(Action& action, std::size_t which, Point at);
  void react(Action& action, std::size_t which, Piece& firer, const Shot& shot, Point at);
  Damage shoot(Piece& firer, Piece& target, const Shot& shot, std::string_view verb);
  bool inspire(const Action& action, Piece& squad);
  // Each returns whether the target was suppressed or killed.
  bool suffer(Piece& target, const Damage& damage, Point from);
  bool blow_up(Piece& placer, Piece& target);
  bool strike_bunker(const Piece& target, Morale effect, Point from);
  void kill(Piece& one);

  // Each returns whether the initiative is kept.
  bool fight(const Action& action, const std::vector<Piece*>& attackers, Piece& target);
  bool go_under(Piece& one, Section& to);
  bool block(Piece& engineers, Section& mouth);
  void search(Piece& searcher);
  void put_in(Piece& one, Section& to);
  void fall_back(SideId side, Section& from, const std::string& to);
  std::string way_back(SideId side, const Section& from, const std::string& pressed_from);

  const Setup& setup_;
  State& state_;
  Referee& referee_;
};

}  // namespace starshell::indochina

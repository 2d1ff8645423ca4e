// Carrying out a legal order on the true state.
#include "common/text.hpp"
#include "night/actions.hpp"
#include "night/contests.hpp"
#include "night/deployment.hpp"
#include "night/paths.hpp"
#include "night/recording.hpp"
#include "night/turns.hpp"
#include "night/watch.hpp"

namespace starshell::night {
namespace {

class Resolution {
 public:
  Resolution(const Setup& setup, State& state, Referee& referee, SideId side, const Known& known)
      : setup_(setup),
        state_(state),
        referee_(referee),
        side_(side),
        owner_(Audience::only(side)),
        table_(setup.setting, state.scene),
        watch_(setup, state, referee),
        known_(&known) {}

  void operator()(const Deploy& order) {
    for (const auto& [piece, at] : order.places) {
      state_[true_id(piece)].at = at;
      referee_.tell(owner_, News::event, "{} stands at {}.", {true_id(piece), table_.text(at)});
    }
  }

  void operator()(const DeployRest& order) {
    deploy_rest(setup_, state_, referee_, side_);
    referee_.tell(
        owner_, News::event,
        order.finish ? "Your markers are placed." : "Your markers are placed. Adjust them if you wish, then \"end\".");
    if (order.finish) close_turn(setup_, state_, referee_, side_);
  }

  void operator()(const Swap& order) {
    Piece& first = state_[true_id(order.first)];
    Piece& second = state_[true_id(order.second)];
    std::swap(first.figure, second.figure);
    std::swap(first.leads, second.leads);
    referee_.tell(owner_, News::event, "You now have {} and {}.", {state_.id_of(second), state_.id_of(first)});
  }

  void operator()(const End& /*order*/) { close_turn(setup_, state_, referee_, side_); }

  void operator()(const Move& order) {
    for (const auto& piece : order.pieces) {
      // Each piece goes by what the moves before it have shown.
      if (&piece != order.pieces.data()) known_ = &later_.emplace(observe(setup_, state_, viewer_of(side_)));
      move(piece, order);
    }
  }

  void operator()(const Spot& order) {
    const PieceId spotter = spend(order.piece);
    const Piece& target = state_[true_id(order.target)];
    const Length range = distance(*state_[spotter].at, *target.at);
    const bool found = dice().test(spot_test(night(), shown(order.piece).details, range)) && !target.evading();
    referee_.tell_with_rolls(owner_, News::event,
                             found ? "{} looks toward {} and makes it out." : "{} looks toward {} and sees nothing.",
                             {spotter, state_.id_of(target)});
    if (!found) return;
    std::vector<Spotting> spottings{{state_.id_of(target), owner_}};
    for (const auto& other : state_.pieces) {
      const bool may_be_found =
          other.side == target.side && &other != &target && other.at && !other.spotted && !other.evading();
      if (target.real() && may_be_found && within(*other.at, *target.at, night().spot_radius) &&
          table_.sight(*other.at, *target.at)) {
        spottings.push_back({state_.id_of(other), owner_});
      }
    }
    watch_.turn_over(std::move(spottings));
  }

  void operator()(const Hide& order) {
    const PieceId id = spend(order.piece);
    Piece& piece = state_[id];
    if (!dice().test(hide_test(night(), shown(order.piece).details))) {
      referee_.tell_with_rolls(
          owner_, News::event,
          piece.evasion == Evasion::hiding ? "{} finds no better place, and stays hidden." : "{} fails to hide.", {id});
    } else if (piece.spotted) {
      const int number = draw_number(setup_, state_, side_);
      referee_.tell_with_rolls(owner_, News::event, "{} hides, and is now under marker {}.", {id, number});
      watch_.conceal(id, number);
    } else {
      referee_.tell_with_rolls(owner_, News::event, "{} hides.", {id});
      piece.evasion = Evasion::hiding;
    }
  }

  void operator()(const Shoot& order) {
    const PieceId shooter = spend(order.piece);
    const PieceId target = true_id(order.target);
    if (!obeys_order(order.piece, "shoot")) return;
    state_[shooter].shot_in_turn = state_.progress.turn;
    give_away(shooter);
    if (setup_.setting.manual) return declare_shot(shooter, target);
    state_[shooter].loaded = false;
    const auto wound = fire(dice(), table_, shown(order.piece), shown(order.target));
    referee_.tell_with_rolls(state_.contacts.shown(shooter), News::combat, "{} shoots at {}.", {shooter, target});
    if (wound) {
      hurt(target, *wound, side_);
    } else {
      referee_.tell(state_.contacts.shown(target), News::combat, "The shot misses {}.", {target});
    }
  }

  void operator()(const Charge& order) {
    const PieceId charger = spend(order.piece);
    const PieceId target = true_id(order.target);
    if (!obeys_order(order.piece, "charge")) return;
    std::vector<bool> was_marker;
    was_marker.reserve(state_.pieces.size());
    for (const auto& piece : state_.pieces) was_marker.push_back(!piece.spotted);
    give_away(charger);

    const Point from = *state_[charger].at;
    const std::array path{from, *state_[target].at};
    Walk walk = walk_along(charger, path);
    Vicinity near = watch_.vicinity(charger, path);
    walk.own_verb = walk.seen_verb = "charges";
    std::optional<PieceId> met;
    referee_.walk(walk, [&](Point at) {
      watch_.step(charger, at, near);
      met = figure_touching(charger, target);
      return !met && !state_[target].gone;
    });
    if (!met) return;
    Fighter attacker = fighter(charger);
    Fighter defender = fighter(*met);
    attacker.charging = !was_marker[index(*met)];
    attacker.surprise = was_marker[index(charger)];
    defender.surprise = was_marker[index(*met)];
    fight_out(charger, attacker, *met, defender);
  }

  void operator()(const Fight& order) {
    const PieceId attacker = spend(order.piece);
    const PieceId defender = true_id(order.target);
    fight_out(attacker, fighter(attacker), defender, fighter(defender));
  }

  void operator()(const Reload& order) {
    const PieceId id = spend(order.piece);
    Piece& piece = state_[id];
    if (++piece.reloading < order.turns) {
      referee_.tell(owner_, News::event, "{} is reloading: {} to go.",
                    {id, count_of(order.turns - piece.reloading, "turn")});
      return;
    }
    piece.loaded = true;
    piece.reloading = 0;
    referee_.tell(owner_, News::event, "{} is loaded.", {id});
  }

  void operator()(const WorkDoor& order) {
    state_.scene.open[order.door] = order.open;
    announce_change(spend(order.piece), table_.ground().door(order.door).name, order.open ? "opens" : "closes",
                    order.open ? "opens" : "closes");
  }

  void operator()(const Douse& order) {
    state_.scene.burning[order.lamp] = false;
    announce_change(spend(order.piece), setup_.setting.lamps[order.lamp].name, "puts out", "goes out");
  }

  void operator()(const FireCarcass& order) {
    --state_[side_].carcass;
    state_[side_].carcass_fired = true;
    Point at = order.at + carcass_drift(dice(), night(), side_);
    // One that lands on a wall falls beside it.
    for (int nudge = 0; nudge < 8 && !table_.sight(at, at); ++nudge)
      at = at + (nudge % 2 == 0 ? Point{-1, 0} : Point{0, -1});
    state_.scene.carcasses.push_back({at, side_, state_.progress.turn});
    referee_.tell_with_rolls(Audience::everyone(), News::event, "A carcass lands at {}{} and burns.",
                             {table_.text(at), table_.ground().on_table(at) ? "" : ", off the table,"});
  }

  void operator()(const Declaration& order) { record(setup_, state_, referee_, side_, order); }

 private:
  Dice& dice() { return referee_.dice(); }
  const Conditions& night() const { return table_.night(); }
  const Shown& shown(ContactId id) const { return piece_with(known_->pieces, id); }
  PieceId true_id(ContactId id) const { return state_.contacts[viewer_of(side_)].piece_with(id); }

  PieceId spend(ContactId piece) {
    const PieceId id = true_id(piece);
    state_[id].acted = true;
    return id;
  }

  bool obeys_order(ContactId piece, std::string_view verb) {
    const Details& details = shown(piece).details;
    if (details.secrets->in_command) return true;
    const bool passed = obeys(dice(), night(), details);
    referee_.tell_with_rolls(owner_, News::event,
                             passed ? "{} is out of command, but will {}." : "{} is out of command, and does not {}.",
                             {true_id(piece), verb});
    return passed;
  }

  // It is spotted by its own doing.
  void give_away(PieceId piece) {
    if (state_[piece].spotted) {
      watch_.glimpse(piece);
    } else {
      watch_.turn_over({{piece, Audience::umpire_alone()}});
    }
  }

  Walk walk_along(PieceId piece, std::span<const Point> path, bool quiet = false) const {
    Walk walk{piece, side_, path.front(), {}};
    if (setup_.setting.unit == Unit::inch) walk.name_of_place = [](Point at) { return to_text(at, Unit::inch); };
    if (setup_.setting.own_rules()) walk.measured = setup_.setting.unit;
    auto& strides = walk.strides;
    for (std::size_t end = 1; end < path.size(); ++end) {
      if (quiet && table_.ground().obstacle_at(path[end]) == nullptr) {
        strides.push_back({path[end], true});
        continue;
      }
      const auto points = table_.ground().strides({path[end - 1], path[end]}, stride, state_.scene.open);
      strides.reserve(strides.size() + points.size());
      for (const auto at : points) strides.push_back({at});
      if (!strides.empty()) strides.back().corner = true;
    }
    return walk;
  }

  // The real enemy in contact with a piece: the preferred one, or else the nearest.
  std::optional<PieceId> figure_touching(PieceId id, std::optional<PieceId> preferred = {}) const {
    const Point at = *state_[id].at;
    const Piece* best = nullptr;
    const auto rank = [&](const Piece& piece) {
      return std::tuple(state_.id_of(piece) != preferred, distance_squared(at, *piece.at), *piece.at);
    };
    for (const auto& other : state_.pieces) {
      if (other.side == side_ || !other.at || !other.real() || !table_.in_contact(at, *other.at)) continue;
      if (best == nullptr || rank(other) < rank(*best)) best = &other;
    }
    return best == nullptr ? std::nullopt : std::optional(state_.id_of(*best));
  }

  // Settles whether the piece is evading as it sets off, which may be the end of a false marker.
  void set_off(ContactId contact, Pace pace, bool sneak, Vicinity& near) {
    const PieceId id = true_id(contact);
    Piece& piece = state_[id];
    if (sneak) {
      const bool silent = dice().test(sneak_test(night(), shown(contact).details));
      piece.evasion = silent ? Evasion::sneaking : Evasion::none;
      referee_.tell_with_rolls(owner_, News::event,
                               silent ? "{} moves silently, and is evading." : "{} makes a noise, and is not evading.",
                               {id});
    } else if (piece.evading() && pace != Pace::slow_march) {
      referee_.tell(owner_, News::event, "{} breaks cover at more than a slow march.", {id});
      give_away(id);
      return;
    } else if (piece.evading()) {
      piece.evasion = Evasion::none;
    } else {
      return;
    }
    watch_.step(id, *piece.at, near);
  }

  OrRefusal<std::vector<Point>> path_of(ContactId contact, const Move& order) const {
    // A lone piece's path was found legal when the order was read.
    if (const auto* exact = std::get_if<Path>(&order.course); exact != nullptr && order.pieces.size() == 1)
      return exact->points;
    const Outlook outlook(setup_.setting, *known_);
    const auto allowed = order.sneak ? may_sneak(outlook, shown(contact)) : OrRefusal<void>{};
    return allowed ? path_for(outlook, shown(contact), order.course, order.sneak) : refuse(allowed);
  }

  void move(ContactId contact, const Move& order) {
    const PieceId id = true_id(contact);
    const auto path = path_of(contact, order);
    if (!path) {
      referee_.tell(owner_, News::event, "{} stays, and may still act. {}", {id, path.error().reason});
      return;
    }
    spend(contact);
    if (state_[id].spotted && !obeys_order(contact, "move")) return;
    Vicinity near = watch_.vicinity(id, *path);
    set_off(contact, pace_for(night(), table_.cost(*path)), order.sneak, near);
    if (state_[id].gone) return;

    bool breaking_off = setup_.setting.blind && figure_touching(id);
    const bool arrived = referee_.walk(walk_along(id, *path, near.quiet), [&](Point at) {
      const bool found_a_figure = watch_.step(id, at, near);
      if (state_[id].gone || found_a_figure) return false;
      // Only in a blind game can a legal path run into a figure that is already spotted.
      const bool touching = setup_.setting.blind && figure_touching(id);
      breaking_off = breaking_off && touching;
      return !touching || breaking_off;
    });
    if (!arrived && !state_[id].gone) referee_.tell(owner_, News::event, "{} halts, having found the enemy.", {id});
  }

  Fighter fighter(PieceId id) const {
    const Figure& figure = figure_of(setup_, state_[id]);
    return {.side = state_[id].side,
            .quality = &figure.likeness.quality,
            .wound = state_[id].wound,
            .skills = &figure.skills};
  }

  // Whoever is shown both ends of the shot is told what their own rules will want to know of it.
  void declare_shot(PieceId shooter, PieceId target) {
    const Point from = *state_[shooter].at;
    const Point to = *state_[target].at;
    state_[target].attacked_by = side_;
    const Audience sees_both = state_.contacts.shown(shooter) & state_.contacts.shown(target);
    const Audience sees_either = state_.contacts.shown(shooter) | state_.contacts.shown(target);
    referee_.tell(sees_both, News::combat, "{} shoots at {}: {} away, {}, {}.",
                  {shooter, target, table_.text(distance(from, to)),
                   table_.has_cover(to, from) ? "in cover" : "in the open", table_.lit(to) ? "lit" : "in the dark"});
    referee_.tell(sees_either.without(sees_both), News::combat, "{} shoots at {}.", {shooter, target});
  }

  void fight_out(PieceId attacker, const Fighter& attack, PieceId defender, const Fighter& defence) {
    const Audience onlookers = state_.contacts.shown(attacker) | state_.contacts.shown(defender);
    if (setup_.setting.manual) {
      state_[attacker].attacked_by = defence.side;
      state_[defender].attacked_by = attack.side;
      referee_.tell(onlookers, News::combat, "{} fights {}.", {attacker, defender});
      return;
    }
    const auto [winner, wound] = melee(dice(), table_, attack, defence);
    referee_.tell_with_rolls(onlookers, News::combat,
                             winner == Winner::nobody ? "{} fights {}; neither is hurt." : "{} fights {}.",
                             {attacker, defender});
    if (winner == Winner::attacker) hurt(defender, wound, attack.side);
    if (winner == Winner::defender) hurt(attacker, wound, defence.side);
  }

  void hurt(PieceId piece, Wound wound, SideId by) {
    referee_.tell(state_.contacts.shown(piece), News::combat, "{} is {}.", {piece, in_words(wound)});
    state_[piece].wound = wound;
    if (wound != Wound::killed) return;
    ++state_[by].kills;
    watch_.take_off(piece);
  }

  // Everyone learns of the change, but not who made it.
  void announce_change(PieceId piece, const std::string& name, std::string_view doing, std::string_view happening) {
    referee_.tell(owner_, News::event, "{} {} {}.", {piece, doing, name});
    referee_.tell(Audience::everyone().without(owner_), News::event, "{} {}.", {name, happening});
  }

  const Setup& setup_;
  State& state_;
  Referee& referee_;
  SideId side_;
  Audience owner_;
  Table table_;
  Watch watch_;
  const Known* known_;  // as the order was given
  std::optional<Known> later_;
};

}  // namespace

void resolve(const Setup& setup, State& state, Referee& referee, SideId side, const Order& order, const Known* known) {
  std::optional<Known> observed;
  if (known == nullptr) known = &observed.emplace(observe(setup, state, viewer_of(side)));
  std::visit(Resolution(setup, state, referee, side, *known), order);
}

}  // namespace starshell::night

// From the words of an order to an order that is legal.
#include "common/text.hpp"
#include "mass/deployment.hpp"
#include "mass/orders.hpp"
#include "mass/wording.hpp"

namespace starshell::mass {
namespace {

using Deed = decltype(Order::what);

template <class T>
OrRefusal<Deed> as_deed(OrRefusal<T> planned) {
  if (!planned) return refuse(planned);
  return Deed(std::move(*planned));
}

class OrderReader {
 public:
  OrderReader(const Outlook& outlook, const Phrase& phrase) : outlook_(outlook), phrase_(phrase) {}

  OrRefusal<Deed> read() {
    const std::string& verb = phrase_.verb;
    const bool deploying = outlook_.known.progress.deploying();
    if (!phrase_["PIECES"].empty()) {
      auto pieces = own_pieces(outlook_, phrase_["PIECES"]);
      if (!pieces) return refuse(pieces);
      pieces_ = std::move(*pieces);
    }
    if (!phrase_["PIECE"].empty()) {
      const auto piece = own_piece(outlook_, phrase_["PIECE"]);
      const bool may_mean_distance = verb == "move" && phrase_.pattern >= 2 && !(piece && piece->look.rank);
      if (may_mean_distance)
        return refuse("\"by\" names the character who gives the order. A distance needs no word: \"forward 10\".");
      if (!piece) return refuse(piece);
      piece_ = *piece;
    }
    if (verb == "stance") return stance();
    if (verb == "end") return deploying ? finish_deploying() : Deed(End{});
    if (verb == "deploy") return deploying ? deploy() : refuse("The armies have deployed. Use \"move\".");
    if (verb == "form" && deploying) return form_in_zone();
    if (deploying) return refuse("The battle has not begun. \"deploy auto\" sets your army out.");
    if (verb == "shoot") return shoot();
    if (verb == "cast") return cast();
    if (verb == "fight") return may_fight(outlook_, *piece_).map([&] { return Deed(Fight{piece_->key}); });
    if (verb == "move" && pieces_.size() == 1 && pieces_.front().look.rank) return ride();
    if (verb == "evade") return evade();
    if (auto units = only_units(); !units) return refuse(units);
    if (piece_ && piece_->look.unit()) return refuse("Only a general, hero or wizard gives orders.");
    leave_out_the_busy();
    return verb == "charge" ? charge() : verb == "move" ? move() : verb == "turn" ? turn() : form();
  }

 private:
  const Body* commander() const { return piece_ ? &*piece_ : nullptr; }

  // The words after "facing", which are the second PLACE.
  std::string_view facing_words() const {
    const auto places = std::ranges::count(phrase_.slots, "PLACE", [](const auto& slot) { return slot.first; });
    const auto last = std::find_if(phrase_.slots.rbegin(), phrase_.slots.rend(),
                                   [](const auto& slot) { return slot.first == "PLACE"; });
    return places > 1 ? std::string_view(last->second) : std::string_view();
  }

  OrRefusal<void> only_units() {
    if (fold(phrase_["PIECES"]) == "all") std::erase_if(pieces_, [](const Body& body) { return body.look.rank; });
    const auto character = std::ranges::find_if(pieces_, [](const Body& body) { return body.look.rank.has_value(); });
    if (character == pieces_.end() && !pieces_.empty()) return {};
    return refuse("That is for units. A character moves by himself, after the orders: \"move {} to PLACE\".",
                  pieces_.empty() ? "PIECE" : outlook_.label(*character));
  }

  // A brigade that is called by name goes on without those of its units that cannot move.
  void leave_out_the_busy() {
    const auto busy = [&](const Body& unit) { return !may_move(outlook_, unit); };
    const std::string& brigade = outlook_.papers(pieces_.front()).brigade;
    if (!brigade.empty() && fold(phrase_["PIECES"]).ends_with(fold(brigade)) && !std::ranges::all_of(pieces_, busy))
      std::erase_if(pieces_, busy);
  }

  OrRefusal<Deed> stance() {
    if (auto units = only_units(); !units) return refuse(units);
    SetStance order{{}, static_cast<Stance>(phrase_.pattern)};
    for (const auto& unit : pieces_) order.units.push_back(unit.key);
    return order;
  }

  OrRefusal<Deed> finish_deploying() const {
    const auto waiting = std::ranges::count_if(outlook_.known.pieces, [](const Shown& piece) { return !piece.at; });
    if (waiting == 0) return Deploy{.finish = true};
    return refuse("You have {} still to place. \"deploy auto\" places the rest and begins.",
                  count_of(static_cast<int>(waiting), "piece"));
  }

  OrRefusal<Deed> placed(std::vector<Body> bodies) const {
    for (const auto& body : bodies) {
      if (fits_in_zone(outlook_.field, body, bodies)) continue;
      const Bar bar = body.look.rank ? Bar::none : outlook_.field.bar_to_standing(body, bodies, false);
      const Rectangle zone = bounds_of(outlook_.setting[outlook_.side].zone);
      return refuse("{} would be {}.", capitalised(outlook_.name(body)),
                    bar == Bar::comrade ? "on top of another unit. A line is 12 cm by 2, and a column 4 by 6"
                    : bar == Bar::wood  ? "in a wood, which only foot may enter"
                                        : fmt::format("partly outside your zone, which lies between {} and {}",
                                                      to_text(zone.corners()[0]), to_text(zone.corners()[2])));
    }
    return Deploy{std::move(bodies)};
  }

  OrRefusal<Deed> deploy() const {
    if (phrase_.pattern < 2) return Deploy{.the_rest = true, .finish = phrase_.pattern == 0};
    const auto place = place_called(outlook_, phrase_["PLACE"]);
    if (!place) return refuse(place);
    const auto facing = facing_words().empty() ? outlook_.setting[outlook_.side].facing
                                               : facing_called(outlook_, facing_words(), place->at);
    if (!facing) return refuse(facing);
    return placed(abreast(pieces_, place->at, *facing));
  }

  OrRefusal<Deed> form_in_zone() {
    if (auto units = only_units(); !units) return refuse(units);
    Body unit = pieces_.front();
    if (pieces_.size() > 1 || !outlook_[unit].at || !phrase_["PLACE"].empty())
      return refuse("Before the battle, deploy a unit and then form it where it stands, one at a time.");
    unit.look.column = phrase_.pattern == 1;
    return placed({unit.moved_to(unit.at())});
  }

  OrRefusal<Deed> ride() const {
    if (phrase_.pattern > 1 || !facing_words().empty() || piece_)
      return refuse("A character has no facing and needs no order: \"move {} to PLACE\".", outlook_.labels(pieces_));
    auto place = place_called(outlook_, phrase_["PLACE"]);
    if (!place) return refuse(place);
    if (place->piece != nullptr && place->piece->details.papers && place->piece->details.look.unit()) {
      const Look& look = place->piece->details.look;
      place->at = outlook_.field.place_with({0, look, look.shape(place->at)}, pieces_.front().key);
    }
    return as_deed(plan_ride(outlook_, pieces_.front(), place->at, phrase_.pattern == 1));
  }

  OrRefusal<Deed> march_to(std::optional<bool> column, bool part_way) const {
    const auto place = phrase_["PLACE"].empty() ? Place{middle_of(pieces_)} : place_called(outlook_, phrase_["PLACE"]);
    if (!place) return refuse(place);
    Course course = course_to(pieces_, place->at);
    course.column = column;
    part_way = part_way || place->piece != nullptr;
    if (!facing_words().empty()) {
      // It faces the place from where it will stop, which may be short of where it is sent.
      const Point from = middle_of(pieces_);
      const Length pace = pace_of(outlook_.field, pieces_);
      const bool short_of_it = part_way && !within(from, course.to, pace);
      const auto same_place = fold(facing_words()) == fold(phrase_["PLACE"]);
      const Point stop = same_place ? from : short_of_it ? point_along({from, course.to}, pace) : course.to;
      const auto facing = facing_called(outlook_, facing_words(), stop);
      if (!facing) return refuse(facing);
      course.facing = *facing;
    }
    return as_deed(plan_march(outlook_, pieces_, course, part_way, commander()));
  }

  OrRefusal<Deed> move() const {
    if (phrase_.pattern < 2) return march_to({}, phrase_.pattern == 1);
    const auto how_far = read_distance(phrase_["DISTANCE"]);
    if (!how_far) return refuse(how_far);
    const int bearing = pieces_.front().shape.facing(phrase_.pattern % 2 == 0 ? Face::front : Face::rear);
    const Point to = middle_of(pieces_) + along(bearing, std::min(*how_far, pace_of(outlook_.field, pieces_)));
    return as_deed(plan_march(outlook_, pieces_, {to, {}, {}}, true, commander()));
  }

  OrRefusal<Deed> turn() const {
    const Point middle = middle_of(pieces_);
    return facing_called(outlook_, phrase_["PLACE"], middle).and_then([&](int facing) {
      return as_deed(plan_march(outlook_, pieces_, {middle, facing, {}}, false, commander()));
    });
  }

  OrRefusal<Deed> form() const {
    if (pieces_.size() > 1) return refuse("Units change formation one at a time.");
    return march_to(phrase_.pattern == 1, true);
  }

  OrRefusal<Deed> charge() const {
    if (!phrase_["TARGET"].empty()) {
      return enemy_unit(outlook_, phrase_["TARGET"]).and_then([&](const Body& target) {
        return as_deed(plan_charge(outlook_, pieces_, target, commander()));
      });
    }
    const Body* target = nullptr;
    Length least = unlimited;
    for (const auto& unit : pieces_) {
      for (const Body* enemy : outlook_.field.nearest_seen(unit, least)) {
        target = enemy;
        least = distance(unit.shape, enemy->shape);
      }
    }
    if (target == nullptr) return refuse("{} can see no enemy unit to charge.", capitalised(outlook_.names(pieces_)));
    return as_deed(plan_charge(outlook_, pieces_, *target, commander()));
  }

  OrRefusal<Deed> evade() const {
    if (piece_->look.rank) return refuse("Only a unit can evade.");
    return read_distance(phrase_["DISTANCE"]).and_then([&](Length how_far) {
      return as_deed(plan_evasion(outlook_, *piece_, how_far));
    });
  }

  OrRefusal<Deed> shoot() const {
    std::optional<Body> target;
    if (!phrase_["TARGET"].empty()) {
      const auto named = enemy_unit(outlook_, phrase_["TARGET"]);
      if (!named) return refuse(named);
      target = *named;
    }
    const bool all = pieces_.empty() || fold(phrase_["PIECES"]) == "all";
    Shoot order;
    for (const auto& unit : all ? copies_of(outlook_.units) : pieces_) {
      const auto marks = marks_for(outlook_, unit);
      const bool can = marks && (!target || has_key(*marks, target->key));
      if (can) order.volleys.push_back({unit.key, shots_of(outlook_.field, unit, target.value_or(*marks->front()))});
      if (can || all) continue;
      if (!marks) return refuse(marks);
      return refuse("{} must shoot at the nearest enemy in sight: \"shoot {} with {}\".",
                    capitalised(outlook_.name(unit)), outlook_.label(*marks->front()), outlook_.label(unit));
    }
    // A sheet may say "shoot all" on the chance of a shot, without being held up if there is none.
    if (!order.volleys.empty() || !target) return order;
    return refuse(
        "No unit of yours can shoot at that. One shoots once a turn, at the nearest enemy that it sees in range.");
  }

  OrRefusal<Deed> cast() const {
    std::vector<Body> wizards;
    for (const Body* character : outlook_.characters) {
      if (character->look.rank == Rank::wizard) wizards.push_back(*character);
    }
    if (piece_) wizards = {*piece_};
    std::optional<OrRefusal<Deed>> first;
    for (const auto& wizard : wizards) {
      auto spell = phrase_.pattern == 0 ? enemy_unit(outlook_, phrase_["TARGET"]).and_then([&](const Body& target) {
        return as_deed(plan_bolt(outlook_, wizard, target));
      })
                                        : place_called(outlook_, phrase_["PLACE"]).and_then([&](const Place& place) {
                                            return as_deed(plan_light(outlook_, wizard, place.at));
                                          });
      if (spell) return spell;
      if (!first) first = std::move(spell);
    }
    return first.value_or(refuse("You have no wizard."));
  }

  const Outlook& outlook_;
  const Phrase& phrase_;
  std::vector<Body> pieces_;
  std::optional<Body> piece_;
};

}  // namespace

std::vector<Verb> verbs_of(const Setting& /*setting*/) {
  return {
      {"deploy",
       {"deploy auto", "deploy draft", "deploy PIECES at PLACE [facing PLACE]"},
       "Set your army out in secret. \"auto\" places the rest and begins; \"draft\" places the rest for you to adjust. "
       "Several pieces stand side by side, from left to right."},
      {"move",
       {"move PIECES to PLACE [facing PLACE] [by PIECE]", "move PIECES toward|towards PLACE [facing PLACE] [by PIECE]",
        "move PIECES forward|forwards|ahead [by PIECE]", "move PIECES back|backward|backwards [by PIECE]",
        "move PIECES forward|forwards|ahead DISTANCE [by PIECE]",
        "move PIECES back|backward|backwards DISTANCE [by PIECE]"},
       "Order a unit, or a brigade of touching units, to move. \"toward\" goes as far as it can. A commander is "
       "chosen for you, unless \"by\" names one. Characters move last, with no roll: moving one ends "
       "your orders."},
      {"turn",
       {"turn|face PIECES to|toward|towards PLACE [by PIECE]"},
       "Order units to wheel on the spot and face a place, an enemy, or a way such as north."},
      {"form",
       {"form PIECES in|into line [toward PLACE] [by PIECE]", "form PIECES in|into column [toward PLACE] [by PIECE]"},
       "Order one unit to change formation, and perhaps to move as well."},
      {"charge",
       {"charge [TARGET] with PIECES [by PIECE]"},
       "Charge an enemy that the unit sees within its pace; the nearest, if you name none. The wheel and the contact "
       "are worked out for you. No roll is needed on initiative, or to go on after halting at the sight of an enemy."},
      {"evade",
       {"evade PIECE [for DISTANCE]"},
       "On initiative, move straight away from the nearest enemy. The unit then takes no orders this turn."},
      {"shoot",
       {"shoot|fire all", "shoot|fire [TARGET] with PIECES"},
       "Shoot at the nearest enemy in sight. This ends your orders and your characters' moves."},
      {"cast",
       {"cast bolt at TARGET [with PIECE]", "cast light at PLACE [with PIECE]"},
       "Try your wizard's one spell of the turn. It counts as shooting, so give your orders first."},
      {"fight", {"fight PIECE"}, "Fight this unit's combat now. \"end\" fights all that are left."},
      {"stance",
       {"stance PIECES pursue", "stance PIECES stand", "stance PIECES fall back"},
       "Say what units do when they win a round of combat. It is free, and stands until you change it."},
      {"end", {"end"}, "Drive back those who were shot, fight every combat, and end your turn."},
  };
}

OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase) {
  const Outlook outlook(setting, known);
  return OrderReader(outlook, phrase).read().map([&](Deed deed) {
    Order order{std::move(deed), {}};
    order.ids.reserve(known.pieces.size());
    for (const auto& piece : known.pieces) order.ids.push_back(piece.id);
    return order;
  });
}

}  // namespace starshell::mass

// The verbs that a side may use now, each with an order that would be accepted.
#include "night/actions.hpp"
#include "night/paths.hpp"

namespace starshell::night {
namespace {

class Offering {
 public:
  explicit Offering(const Outlook& outlook) : outlook_(outlook) {
    for (const auto* piece : outlook.friends()) {
      if (piece->ready) ready_.push_back(piece);
    }
  }

  std::vector<Offer> during_deployment() && {
    Offer deploy{"deploy", "deploy auto"};
    Offer put{"put"};
    const Shown* figure = nullptr;
    for (const auto* piece : outlook_.friends()) {
      if (!piece->details.secrets->fixed_place) deploy.pieces.push_back(label_of(*piece));
      if (piece->details.secrets->fixed_contents) continue;
      put.pieces.push_back(label_of(*piece));
      if (piece->details.figure != nullptr) figure = piece;
    }
    if (figure != nullptr && put.pieces.size() > 1) {
      const std::string own = label_of(*figure);
      put.example = fmt::format("put {} under {}", own, put.pieces[put.pieces[0] == own ? 1 : 0]);
    }
    add(std::move(deploy));
    add(std::move(put));
    if (end_turn(outlook_)) add({"end", "end"});
    return std::move(offers_);
  }

  std::vector<Offer> during_play() && {
    movement("move", false);
    movement("sneak", true);
    against_enemies("spot", spot);
    alone("hide", hide);
    against_enemies("shoot", shoot);
    against_enemies("charge", charge);
    against_enemies("fight", fight);
    if (!outlook_.setting().manual) alone("reload", reload);
    for (const bool open : {true, false}) {
      upon(
          open ? "open" : "close", outlook_.ground().door_count(),
          [&](std::size_t door) { return outlook_.ground().door(door).name; },
          [&](const Shown& piece, std::size_t door) {
            return outlook_.at_door(*piece.at, door) && work_door(outlook_, piece, door, open);
          });
    }
    const auto& lamps = outlook_.setting().lamps;
    upon(
        "douse", lamps.size(), [&](std::size_t lamp) { return lamps[lamp].name; },
        [&](const Shown& piece, std::size_t lamp) {
          return within(*piece.at, lamps[lamp].pool.at, outlook_.night().contact) && douse(outlook_, piece, lamp);
        });
    if (fire_carcass(outlook_, toward_the_enemy())) add({"carcass", "carcass at " + outlook_.text(toward_the_enemy())});
    add({"end", "end"});
    return std::move(offers_);
  }

 private:
  void add(Offer offer) {
    if (!offer.example.empty()) offers_.push_back(std::move(offer));
  }

  Point toward_the_enemy() const {
    const Point corner = outlook_.ground().far_corner();
    const int unit = millimetres_in(outlook_.setting().unit);
    return outlook_.enemies().empty() ? Point{corner.x / 2 / unit * unit, corner.y / 2 / unit * unit}
                                      : *outlook_.enemies().front()->at;
  }

  // A place that the piece can reach, in whole centimetres or inches, and forward if possible.
  std::optional<Point> somewhere_for(const Shown& piece, bool sneak) const {
    const Pace pace = top_pace(outlook_, piece, sneak);
    const auto& objectives = outlook_.setting().objectives;
    const Point goal = objectives.empty() ? toward_the_enemy() : objectives.front().at;
    const int unit = millimetres_in(outlook_.setting().unit);
    for (const int how_far : {60, 30, 10}) {
      for (int turn = -1; turn < 8; ++turn) {
        const Point to = point_along({*piece.at, turn < 0 ? goal : *piece.at + heading(turn * 45)}, {how_far});
        const Point rounded{(to.x + unit / 2) / unit * unit, (to.y + unit / 2) / unit * unit};
        if (!snag_on(outlook_, piece, std::array{*piece.at, rounded}, pace)) return rounded;
      }
    }
    return std::nullopt;
  }

  void movement(std::string_view verb, bool sneak) {
    Offer offer{std::string(verb)};
    for (const auto* piece : ready_) {
      if (sneak && !may_sneak(outlook_, *piece)) continue;
      offer.pieces.push_back(label_of(*piece));
      if (!offer.example.empty()) continue;
      if (const auto to = somewhere_for(*piece, sneak))
        offer.example = fmt::format("{} {} to {}", verb, label_of(*piece), outlook_.text(*to));
    }
    add(std::move(offer));
  }

  template <class Action>
  void alone(std::string_view verb, Action action) {
    Offer offer{std::string(verb)};
    for (const auto* piece : ready_) {
      if (action(outlook_, *piece)) offer.pieces.push_back(label_of(*piece));
    }
    if (!offer.pieces.empty()) offer.example = fmt::format("{} {}", verb, offer.pieces.front());
    add(std::move(offer));
  }

  // An offer of the form "verb TARGET with PIECE", over `count` possible targets.
  template <class Name, class Allowed>
  void upon(std::string_view verb, std::size_t count, Name name, Allowed allowed) {
    Offer offer{std::string(verb)};
    std::vector<bool> reachable(count);
    for (const auto* piece : ready_) {
      bool can = false;
      for (std::size_t target = 0; target < count; ++target) {
        if ((can && reachable[target]) || !allowed(*piece, target)) continue;
        if (offer.example.empty()) offer.example = fmt::format("{} {} with {}", verb, name(target), label_of(*piece));
        reachable[target] = can = true;
      }
      if (can) offer.pieces.push_back(label_of(*piece));
    }
    for (std::size_t target = 0; target < count; ++target) {
      if (reachable[target]) offer.targets.push_back(name(target));
    }
    add(std::move(offer));
  }

  template <class Action>
  void against_enemies(std::string_view verb, Action action) {
    const auto& enemies = outlook_.enemies();
    upon(
        verb, enemies.size(), [&](std::size_t enemy) { return label_of(*enemies[enemy]); },
        [&](const Shown& piece, std::size_t enemy) {
          return piece.details.figure != nullptr && action(outlook_, piece, *enemies[enemy]);
        });
  }

  const Outlook& outlook_;
  std::vector<const Shown*> ready_;
  std::vector<Offer> offers_;
};

}  // namespace

std::vector<Offer> offers(const Setting& setting, const Known& known) {
  const Outlook outlook(setting, known);
  std::vector<Offer> all;
  if (known.progress.awaits(known.viewer)) {
    all = known.progress.deploying() ? Offering(outlook).during_deployment() : Offering(outlook).during_play();
  }
  std::ranges::move(declaration_offers(outlook), std::back_inserter(all));
  return all;
}

}  // namespace starshell::night

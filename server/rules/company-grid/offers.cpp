// The verbs that a side may use now, each with an order that would be accepted.
#include "company/orders.hpp"
#include "company/routes.hpp"

namespace starshell::company {
namespace {

class Offering {
 public:
  explicit Offering(const Outlook& outlook) : outlook_(outlook) {
    for (const auto& enemy : outlook.enemies()) aims_.push_back(enemy.at);
  }

  std::vector<Offer> all() && {
    if (outlook_.known().progress.deploying()) {
      add({"deploy", "deploy auto"}, outlook_.own(), [](const Shown* base) { return !base->details.secrets->fixed; });
    } else {
      if (outlook_.known().situation.artillery_phase) {
        add(indirect("artillery", [&](Round round, Point at) { return order_artillery(outlook_, round, at); }));
      }
      add(upon("motivate", outlook_.known().situation.waiting,
               [&](Point at) { return order_motivation(outlook_, at); }),
          outlook_.own(), [](const Shown* base) { return base->ready && !base->details.secrets->acting; });
      if (outlook_.motivation()) actions();
    }
    add({"react", "react all return"}, outlook_.own(), anyone);
    if (order_end(outlook_)) add({"end", "end"});
    return std::move(offers_);
  }

 private:
  static bool anyone(const Shown* /*base*/) { return true; }

  void actions() {
    const Bases& acting = outlook_.acting();
    auto reach = Routes(outlook_, acting, outlook_.motivation()->at, outlook_.motivation()->points).reached();
    reach.erase(reach.begin());
    const Point back = outlook_.setting().side(outlook_.side()).rearward;
    std::ranges::stable_sort(reach, {}, [&](Point square) { return square.x * back.x + square.y * back.y; });
    Offer move = upon("move to", reach, [](Point) { return true; });
    move.verb = "move";
    add(std::move(move), acting, anyone);

    add(upon("shoot", aims_, [&](Point at) { return order_shot(outlook_, {}, at); }), acting, [&](const Shown* base) {
      return std::ranges::any_of(aims_, [&](Point at) { return order_shot(outlook_, {base}, at).has_value(); });
    });
    add(upon("assault", aims_, [&](Point at) { return order_assault(outlook_, at); }), acting, anyone);
    if (std::ranges::any_of(acting, is_mortar, kind_of)) {
      add(indirect("mortar", [&](Round round, Point at) { return order_mortar(outlook_, {}, round, at); }), acting,
          [](const Shown* base) { return is_mortar(kind_of(base)); });
    }
    if (outlook_.setting().night == Night::advanced) {
      add(upon_enemy_or_ground("flare", [&](Point at) { return order_flare(outlook_, at); }), acting,
          [](const Shown* base) { return base->details.leads; });
    }
  }

  // An offer of the form "verb SQUARE", with each square that is allowed as a target.
  template <class Allowed>
  static Offer upon(std::string_view verb, std::span<const Point> squares, Allowed allowed) {
    Offer offer{std::string(verb)};
    for (const Point square : squares) {
      if (allowed(square)) offer.targets.push_back(cell_name(square));
    }
    if (!offer.targets.empty()) offer.example = fmt::format("{} {}", verb, offer.targets.front());
    return offer;
  }

  // Where no enemy will do, the example is the allowed square nearest the middle of the board, and no target is listed.
  template <class Allowed>
  Offer upon_enemy_or_ground(std::string_view verb, Allowed allowed) const {
    Offer offer = upon(verb, aims_, allowed);
    if (!offer.example.empty()) return offer;
    const CellBoard& board = outlook_.setting().board;
    auto squares = board.cells();
    std::ranges::stable_sort(squares, {},
                             [&](Point at) { return distance_squared(at, {board.columns / 2, board.rows / 2}); });
    const auto first = std::ranges::find_if(squares, [&](Point at) { return allowed(at).has_value(); });
    if (first != squares.end()) offer.example = fmt::format("{} {}", verb, cell_name(*first));
    return offer;
  }

  template <class Allowed>
  Offer indirect(std::string_view verb, Allowed allowed) const {
    for (const Round round : {Round::he, Round::starshell, Round::smoke}) {
      const std::string words = fmt::format("{} {} at", verb, in_words(round));
      const auto with_round = [&](Point at) { return allowed(round, at); };
      Offer offer = round == Round::he ? upon(words, aims_, with_round) : upon_enemy_or_ground(words, with_round);
      offer.verb = verb;
      if (!offer.example.empty()) return offer;
    }
    return {};
  }

  void add(Offer offer, const Bases& bases = {}, const std::function<bool(const Shown*)>& can = {}) {
    if (offer.example.empty()) return;
    for (const auto* base : bases) {
      if (can(base)) offer.pieces.push_back(base->details.label);
    }
    offers_.push_back(std::move(offer));
  }

  const Outlook& outlook_;
  std::vector<Point> aims_;
  std::vector<Offer> offers_;
};

}  // namespace

std::vector<Offer> offers(const Setting& setting, const Known& known) {
  const Outlook outlook(setting, known);
  return Offering(outlook).all();
}

}  // namespace starshell::company

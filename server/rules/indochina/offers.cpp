// What a side could do now.
#include <algorithm>

#include "common/text.hpp"
#include "indochina/orders.hpp"

namespace starshell::indochina {
namespace {

class Menu {
 public:
  explicit Menu(const Outlook& outlook) : outlook_(outlook) {}

  std::vector<Offer> list() && {
    const Known& known = outlook_.known;
    if (known.progress.deploying()) {
      deployment();
    } else if (known.situation.asking) {
      reactions();
    } else {
      for (const auto* piece : outlook_.friends) {
        moves(*piece);
        attacks(*piece);
        calls(*piece);
        tunnels(*piece);
        on_the_spot(*piece);
      }
    }
    for (const auto* piece : outlook_.friends) {
      const Type& type = outlook_.type_of(*piece);
      if (type.has_small_arms() || type.weapon) add("watch", "watch {0} within 6", *piece);
    }
    offers_.push_back({"reactions", known.situation[outlook_.side].asks ? "reactions standing" : "reactions ask"});
    if (parse(outlook_.setting, known, {"end"})) offers_.push_back({"end", "end"});
    static const auto verbs = names_of(verbs_of(outlook_.setting));
    std::ranges::stable_sort(offers_, {}, [&](const Offer& offer) { return std::ranges::find(verbs, offer.verb); });
    return std::move(offers_);
  }

 private:
  // In the example, {0} is the piece and {1} is the target, or else the place.
  void add(std::string_view verb, std::string_view example, const Shown& piece, const std::string& target = "",
           std::optional<Point> place = {}) {
    auto offer = std::ranges::find(offers_, verb, &Offer::verb);
    if (offer == offers_.end()) {
      offer = offers_.insert(offer, {std::string(verb), fmt::format(fmt::runtime(example), piece.details.label,
                                                                    place ? to_text(*place) : target)});
    }
    const auto once = [](std::vector<std::string>& labels, const std::string& label) {
      if (!label.empty() && std::ranges::count(labels, label) == 0) labels.push_back(label);
    };
    once(offer->pieces, piece.details.label);
    once(offer->targets, target);
  }

  bool has_target(std::string_view verb, const std::string& target) const {
    const auto offer = std::ranges::find(offers_, verb, &Offer::verb);
    return offer != offers_.end() && std::ranges::count(offer->targets, target) > 0;
  }

  Point beside(const Shown& piece, int quarter, int bases) const {
    return outlook_.table.nearest_on(*piece.at + step_towards(quarter, outlook_.rules.base * bases));
  }

  int ahead() const { return outlook_.setting[enemy_of(outlook_.side)].edge; }

  void deployment() {
    for (const auto* piece : outlook_.friends) {
      add("deploy", "deploy auto", *piece);
      if (piece->at) turn(*piece);
    }
  }

  void reactions() {
    for (const auto& passage : outlook_.known.situation.passages) {
      const Shown& target = outlook_[passage.piece];
      for (const auto* piece : outlook_.friends) {
        if (plan_reaction(outlook_, {piece}, target, {}))
          add("react", "react {1} with {0}", *piece, target.details.label);
      }
    }
  }

  void moves(const Shown& piece) {
    if (!piece.details.aboard.empty() && plan_dismount(outlook_, {&piece})) add("dismount", "dismount {0}", piece);
    if (const auto aboard = outlook_.passengers_of(piece); !aboard.empty() && plan_dismount(outlook_, aboard))
      add("dismount", "dismount {0}", piece);
    if (!may_move(outlook_, piece)) return;
    for (int turned = 0; turned < 4; ++turned) {
      const Point to = beside(piece, ahead() + turned, 3);
      if (!plan_move(outlook_, {&piece}, to, false)) continue;
      add("move", "move {0} to {1}", piece, "", to);
      break;
    }
    for (const int bases : {3, 8}) {
      const Point to = beside(piece, outlook_.setting[outlook_.side].edge, bases);
      if (plan_move(outlook_, {&piece}, to, true)) add("retreat", "retreat {0} to {1}", piece, "", to);
    }
    for (const auto* vehicle : outlook_.friends) {
      if (outlook_.type_of(*vehicle).seats > 0 && plan_mount(outlook_, {&piece}, *vehicle))
        add("mount", "mount {0} in {1}", piece, vehicle->details.label);
    }
  }

  void attacks(const Shown& piece) {
    if (!may_act(outlook_, piece)) return;
    for (const auto* enemy : outlook_.enemies) {
      const std::string& label = enemy->details.label;
      if (!outlook_.sees(*piece.at, *enemy->at) && !outlook_.in_smoke(*enemy->at) && !outlook_.in_smoke(*piece.at))
        continue;
      if (aim(outlook_, posted(piece), posted(*enemy), Manner::any)) add("shoot", "shoot {1} with {0}", piece, label);
      if (plan_charge(outlook_, {&piece}, *enemy)) add("charge", "charge {1} with {0}", piece, label);
      if (piece.details.satchels > 0 && plan_satchel(outlook_, piece, *enemy))
        add("satchel", "satchel {1} with {0}", piece, label);
    }
    bool listed = false;
    for (const auto& feature : outlook_.table.features) {
      if (!feature.gives_cover() || !outlook_.type_of(piece).has_small_arms() ||
          (listed && has_target("recon", feature.name)))
        continue;
      if (!outlook_.sees(*piece.at, feature) || !plan_recon(outlook_, {&piece}, feature)) continue;
      add("recon", "recon {1} with {0}", piece, feature.name);
      listed = true;
    }
  }

  void calls(const Shown& piece) {
    if (!may_act(outlook_, piece)) return;
    if (const Point at = beside(piece, ahead(), 6); plan_flare(outlook_, piece, at))
      add("flare", "flare {1} with {0}", piece, "", at);
    if (piece.details.missions == 0) return;
    std::vector<Point> places;
    places.reserve(outlook_.enemies.size());
    for (const auto* enemy : outlook_.enemies) places.push_back(*enemy->at);
    places.insert(places.end(), piece.details.registered.begin(), piece.details.registered.end());
    for (int turned = 0; turned < 4; ++turned) places.push_back(beside(piece, ahead() + turned, 6));
    for (const Point at : places) {
      if (plan_call(outlook_, piece, at, true, false)) add("barrage", "barrage {1} with {0}", piece, "", at);
      if (plan_call(outlook_, piece, at, false, true)) add("smoke", "smoke {1} with {0}", piece, "", at);
    }
  }

  void tunnels(const Shown& piece) {
    if (plan_search(outlook_, piece))
      add("search", "search {1} with {0}", piece, outlook_.table.feature_at(*piece.at)->name);
    if (outlook_.scene.sections.empty()) return;
    if (plan_descent(outlook_, piece)) add("tunnel", "tunnel {0} down", piece);
    if (plan_ascent(outlook_, piece)) add("tunnel", "tunnel {0} up", piece);
    for (const auto& section : outlook_.scene.sections) {
      if (piece.details.underground && plan_crawl(outlook_, piece, section))
        add("tunnel", "tunnel {0} to {1}", piece, section.name);
      if (outlook_.type_of(piece).engineers && plan_block(outlook_, piece, section))
        add("block", "block {1} with {0}", piece, section.name);
    }
  }

  void turn(const Shown& piece) {
    if (const Point towards = beside(piece, ahead(), 6); plan_facing(outlook_, piece, towards))
      add("face", "face {0} towards {1}", piece, "", towards);
  }

  void on_the_spot(const Shown& piece) {
    if (!piece.at) return;
    if (plan_rally(outlook_, piece)) add("rally", "rally {0}", piece);
    if (plan_hug(outlook_, {&piece})) add("hug", "hug {0}", piece);
    if (plan_rise(outlook_, {&piece})) add("rise", "rise {0}", piece);
    turn(piece);
  }

  const Outlook& outlook_;
  std::vector<Offer> offers_;
};

}  // namespace

std::vector<Offer> offers(const Setting& setting, const Known& known) {
  const Outlook outlook(setting, known);
  return Menu(outlook).list();
}

}  // namespace starshell::indochina

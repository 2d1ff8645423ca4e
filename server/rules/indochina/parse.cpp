// The verbs, and from their words to a legal order.
#include <algorithm>

#include "common/choosing.hpp"
#include "common/text.hpp"
#include "indochina/orders.hpp"

namespace starshell::indochina {
namespace {

template <class Planned>
OrRefusal<Order> as_order(OrRefusal<Planned> planned) {
  if (!planned) return refuse(planned);
  return Order(std::move(*planned));
}

class Reader {
 public:
  Reader(const Outlook& outlook, const Phrase& phrase) : outlook_(outlook), phrase_(phrase) {}

  OrRefusal<Order> read() const {
    const std::string& verb = phrase_.verb;
    if (verb == "watch") return watch();
    if (verb == "reactions") return SetAsking{phrase_.pattern == 0};
    if (verb == "end") return end();
    if (outlook_.known.progress.deploying()) {
      if (verb == "deploy") return deploy();
      if (verb == "face") return face();
      return refuse("Deploy first: \"deploy auto\" does it all.");
    }
    const Situation& situation = outlook_.known.situation;
    if (situation.asking && situation.initiative != outlook_.side) {
      if (verb == "react" || verb == "shoot") return react();
      return refuse("The enemy is moving. \"react TARGET with PIECES\" fires at him, and \"end\" lets him go on.");
    }
    if (verb == "deploy") return refuse("Deployment is over.");
    if (verb == "react")
      return refuse("You are not being asked about a move. \"reactions ask\" has you asked after each.");
    if (verb == "move" || verb == "retreat") return move();
    if (verb == "shoot") return shoot();
    if (verb == "charge") return charge();
    if (verb == "recon") return recon();
    if (verb == "barrage" || verb == "smoke" || verb == "flare") return call();
    if (verb == "face") return face();
    if (verb == "mount") return mount();
    if (verb == "dismount") return dismount();
    if (verb == "hug") return each_able([&](const Stands& stands) { return plan_hug(outlook_, stands); });
    if (verb == "rise") return each_able([&](const Stands& stands) { return plan_rise(outlook_, stands); });
    return own("PIECE").and_then([&](const Shown* piece) { return for_one(*piece); });
  }

 private:
  std::vector<Choice> choices_among(const Stands& stands) const {
    std::vector<Choice> choices;
    choices.reserve(stands.size());
    for (const auto* piece : stands) {
      const Stand& stand = piece->details;
      choices.push_back({stand.label, stand.name.empty() ? outlook_.type(stand).name : stand.name});
    }
    return choices;
  }

  // "rifles 3" is how reports name a stand, so orders may too.
  const Shown* as_reported(const Stands& stands, std::string_view words) const {
    if (words.find(' ') == std::string_view::npos) return nullptr;
    const std::string folded = fold(words);
    const auto found =
        std::ranges::find_if(stands, [&](const Shown* piece) { return fold(outlook_.name_of(*piece)) == folded; });
    return found == stands.end() ? nullptr : *found;
  }

  OrRefusal<const Shown*> one_of(const Stands& stands, std::string_view words, std::string_view what) const {
    if (const Shown* piece = as_reported(stands, words)) return piece;
    return choose(words, choices_among(stands), what).map([&](std::size_t i) { return stands[i]; });
  }

  OrRefusal<const Shown*> own(std::string_view slot) const {
    return one_of(outlook_.friends, phrase_[slot], "stand of yours");
  }
  OrRefusal<const Shown*> target() const { return one_of(outlook_.enemies, phrase_["TARGET"], "revealed enemy"); }

  // A platoon's name, a range or "all" takes in only those that `able` accepts, if it accepts any; and, if they are to
  // act `together`, only the largest group among those.
  template <class Able>
  OrRefusal<Stands> several(Able able, bool together = false) const {
    const auto words = phrase_["PIECES"];
    if (const Shown* piece = as_reported(outlook_.friends, words)) return Stands{piece};
    std::vector<Chosen> chosen;
    if (words.find_first_not_of("0123456789,") != std::string_view::npos) {
      const std::string folded = fold(words);
      for (std::size_t i = 0; i < outlook_.friends.size(); ++i) {
        if (fold(outlook_.friends[i]->details.platoon) == folded) chosen.push_back({i});
      }
    }
    if (chosen.empty()) {
      auto listed = choose_several(words, choices_among(outlook_.friends), "stand of yours");
      if (!listed) return refuse(listed);
      chosen = std::move(*listed);
    }
    Stands stands;
    for (const auto& [i, named] : chosen) {
      if (named || able(*outlook_.friends[i])) stands.push_back(outlook_.friends[i]);
    }
    if (stands.empty()) stands.push_back(outlook_.friends[chosen.front().index]);
    return together && std::ranges::none_of(chosen, &Chosen::named) ? largest_group(stands) : stands;
  }

  Stands largest_group(const Stands& stands) const {
    Stands largest;
    for (const auto* piece : stands) {
      auto group = outlook_.group_of(*piece);
      std::erase_if(group, [&](const Shown* other) { return std::ranges::count(stands, other) == 0; });
      if (group.size() > largest.size()) largest = std::move(group);
    }
    return largest;
  }

  template <class Plan>
  OrRefusal<Order> each_able(Plan plan) const {
    const auto able = [&](const Shown& piece) { return plan(Stands{&piece}).has_value(); };
    return as_order(several(able, !outlook_.known.situation.asking).and_then(plan));
  }

  OrRefusal<Stands> movers() const {
    return several([&](const Shown& piece) { return may_move(outlook_, piece).has_value(); }, true);
  }

  OrRefusal<const Feature*> feature(std::string_view words) const {
    std::vector<Choice> choices;
    std::vector<const Feature*> features;
    for (const auto& one : outlook_.table.features) {
      if (one.land == Land::road || one.outline.empty()) continue;
      choices.push_back({"", one.name});
      features.push_back(&one);
    }
    if (!looks_like_point(words))
      return choose(words, choices, "feature").map([&](std::size_t i) { return features[i]; });
    return read_point(words).and_then([&](Point at) -> OrRefusal<const Feature*> {
      if (const Feature* ground = outlook_.table.feature_at(at)) return ground;
      return refuse("{} is open ground, and not a feature.", to_text(at));
    });
  }

  OrRefusal<const Section*> section() const {
    std::vector<Choice> choices;
    choices.reserve(outlook_.scene.sections.size());
    for (const auto& one : outlook_.scene.sections) choices.push_back({"", one.name});
    return choose(phrase_["NAME"], choices, "part of a tunnel that you know of").map([&](std::size_t i) {
      return &outlook_.scene.sections[i];
    });
  }

  // Coordinates, or whatever stands there: a feature, an objective, a tunnel's mouth or a piece.
  OrRefusal<Point> place() const {
    const auto words = phrase_["PLACE"];
    if (looks_like_point(words)) {
      auto at = read_point(words);
      if (!at || outlook_.table.holds(*at)) return at;
      return refuse("{} is off the table, which runs from 0,0 to {}.", to_text(*at),
                    to_text(outlook_.table.far_corner));
    }
    std::vector<Choice> choices;
    std::vector<Point> places;
    const auto add = [&](Choice choice, Point at) {
      choices.push_back(std::move(choice));
      places.push_back(at);
    };
    for (const auto& one : outlook_.table.features) {
      if (!one.name.empty() && !one.outline.empty()) add({"", one.name}, one.middle);
    }
    for (const auto& objective : outlook_.setting.objectives) add({"", objective.name}, objective.at);
    for (const auto& one : outlook_.scene.sections) add({"", one.name}, one.at);
    for (const auto& piece : outlook_.known.pieces) {
      if (piece.at) add({piece.details.label, ""}, *piece.at);
    }
    return choose(words, choices, "place").map([&](std::size_t i) { return places[i]; });
  }

  OrRefusal<Order> deploy() const {
    if (phrase_.pattern < 2) return Deploy{{}, true, phrase_.pattern == 0};
    const auto stands =
        several([](const Shown& piece) { return piece.details.aboard.empty() && !piece.details.underground; });
    if (!stands) return refuse(stands);
    return as_order(place().and_then([&](Point at) { return plan_deployment(outlook_, *stands, at); }));
  }

  OrRefusal<Order> end() const {
    if (!outlook_.known.progress.deploying()) return End{};
    auto left = outlook_.friends;
    std::erase_if(left, [](const Shown* piece) { return piece->at || !piece->details.aboard.empty(); });
    if (left.empty()) return Deploy{{}, false, true};
    return refuse("You have yet to deploy {}. \"deploy auto\" places the rest.", labels_of(left));
  }

  OrRefusal<Order> watch() const {
    const auto stands = several([](const Shown&) { return true; });
    if (!stands) return refuse(stands);
    SetWatch order{{}, {static_cast<Watch::When>(phrase_.pattern)}};
    for (const auto* piece : *stands) order.pieces.push_back(piece->id);
    if (order.watch.when == Watch::When::within) {
      constexpr int whole_table = 3000;
      order.watch.which = std::min(read_whole_number(phrase_["NUMBER"]).value_or(0), whole_table);
      if (order.watch.which < 1)
        return refuse("Give a whole number of bases: \"watch {} within 4\".", labels_of(*stands));
    } else if (order.watch.when == Watch::When::feature) {
      const auto ground = feature(phrase_["NAME"]);
      if (!ground) return refuse(ground);
      order.watch.which = static_cast<int>(outlook_.table.index_of(**ground));
    }
    return order;
  }

  OrRefusal<Order> move() const {
    const auto stands = movers();
    if (!stands) return refuse(stands);
    return as_order(
        place().and_then([&](Point to) { return plan_move(outlook_, *stands, to, phrase_.verb == "retreat"); }));
  }

  OrRefusal<Order> shoot() const {
    const auto enemy = target();
    if (!enemy) return refuse(enemy);
    const Manner manner = phrase_.pattern == 0 ? Manner::small_arms : Manner::any;
    const auto plan = [&](const Stands& stands) { return plan_fire(outlook_, stands, **enemy, manner); };
    if (!phrase_["PIECES"].empty()) return each_able(plan);
    // Nobody is brought out of hiding unasked, if another can fire.
    auto firers = best_firers(outlook_, **enemy, false);
    if (firers.empty()) firers = best_firers(outlook_, **enemy, true);
    if (firers.empty()) return refuse("None of your stands can fire at {}.", outlook_.name_of(**enemy));
    return as_order(plan(firers));
  }

  OrRefusal<Order> react() const {
    if (phrase_["TARGET"].empty()) return Delegate{};
    const auto enemy = target();
    if (!enemy) return refuse(enemy);
    if (phrase_["PIECES"].empty()) return refuse("Say who fires: \"react {} with PIECES\".", (*enemy)->details.label);
    std::optional<Point> near;
    if (!phrase_["PLACE"].empty()) {
      const auto at = place();
      if (!at) return refuse(at);
      near = *at;
    }
    return each_able([&](const Stands& stands) { return plan_reaction(outlook_, stands, **enemy, near); });
  }

  OrRefusal<Order> charge() const {
    const auto enemy = target();
    if (!enemy) return refuse(enemy);
    return as_order(movers().and_then([&](const Stands& stands) { return plan_charge(outlook_, stands, **enemy); }));
  }

  OrRefusal<Order> recon() const {
    return feature(phrase_["NAME"]).and_then([&](const Feature* ground) {
      return each_able([&](const Stands& stands) { return plan_recon(outlook_, stands, *ground); });
    });
  }

  // With no stand named, the first observer or leader that can.
  OrRefusal<Order> call() const {
    const auto at = place();
    if (!at) return refuse(at);
    const bool flare = phrase_.verb == "flare";
    const bool explosive = phrase_.verb == "barrage";
    const auto plan = [&](const Shown* piece) {
      if (flare) return as_order(plan_flare(outlook_, *piece, *at));
      return as_order(plan_call(outlook_, *piece, *at, explosive, !explosive || phrase_.pattern == 0));
    };
    if (!phrase_["PIECE"].empty()) return own("PIECE").and_then(plan);
    OrRefusal<Order> order = refuse("You have no {}.", flare ? "leader" : "observer");
    for (const auto* piece : outlook_.friends) {
      if (!order && outlook_.type_of(*piece).role == (flare ? Role::leader : Role::observer)) order = plan(piece);
    }
    return order;
  }

  OrRefusal<Order> face() const {
    const auto piece = own("PIECE");
    if (!piece) return refuse(piece);
    return as_order(place().and_then([&](Point towards) { return plan_facing(outlook_, **piece, towards); }));
  }

  OrRefusal<Order> mount() const {
    const auto vehicle = own("PIECE");
    if (!vehicle) return refuse(vehicle);
    return as_order(movers().and_then([&](const Stands& stands) { return plan_mount(outlook_, stands, **vehicle); }));
  }

  // Naming a vehicle names its passengers.
  OrRefusal<Order> dismount() const {
    auto stands = several([](const Shown& piece) { return !piece.details.aboard.empty(); });
    if (!stands) return refuse(stands);
    if (const Shown& first = *stands->front(); stands->size() == 1 && outlook_.type_of(first).vehicle()) {
      *stands = outlook_.passengers_of(first);
      if (stands->empty()) return refuse("{} has no passengers.", capitalised(outlook_.name_of(first)));
    }
    return plan_dismount(outlook_, *stands);
  }

  OrRefusal<Order> for_one(const Shown& piece) const {
    const std::string& verb = phrase_.verb;
    if (verb == "rally") return as_order(plan_rally(outlook_, piece));
    if (verb == "satchel")
      return as_order(target().and_then([&](const Shown* enemy) { return plan_satchel(outlook_, piece, *enemy); }));
    if (verb == "block")
      return as_order(section().and_then([&](const Section* mouth) { return plan_block(outlook_, piece, *mouth); }));
    if (verb == "search") {
      if (phrase_["NAME"].empty()) return as_order(plan_search(outlook_, piece));
      const auto ground = feature(phrase_["NAME"]);
      if (!ground) return refuse(ground);
      if (!piece.at || outlook_.table.feature_at(*piece.at) == *ground) return as_order(plan_search(outlook_, piece));
      return refuse("{} must be in {} to search it.", capitalised(outlook_.name_of(piece)), (*ground)->name);
    }
    if (phrase_.pattern == 0) return as_order(plan_descent(outlook_, piece));
    if (phrase_.pattern == 1) return as_order(plan_ascent(outlook_, piece));
    return as_order(section().and_then([&](const Section* next) { return plan_crawl(outlook_, piece, *next); }));
  }

  const Outlook& outlook_;
  const Phrase& phrase_;
};

}  // namespace

// The reader tells some patterns apart by their order.
std::vector<Verb> verbs_of(const Setting& /*setting*/) {
  return {
      {"deploy",
       {"deploy auto", "deploy draft", "deploy PIECES at|in|to PLACE"},
       "Place stands in your zone. \"auto\" places the rest and finishes; \"draft\" places them for you to adjust, and "
       "\"end\" then finishes."},
      {"move",
       {"move PIECES to|into PLACE"},
       "Go in a straight line, as far as the first new feature. A platoon within a base of its leader may go together. "
       "Draws reactive fire."},
      {"shoot",
       {"shoot|fire [at] TARGET with PIECES using small arms", "shoot|fire [at] TARGET with PIECES",
        "shoot|fire PIECES at TARGET", "shoot|fire [at] TARGET"},
       "Fire, alone or as a group; with nobody named, your best revealed ones. You lose the initiative unless it "
       "suppresses or "
       "kills."},
      {"rally", {"rally PIECE"}, "Try to recover from being pinned or suppressed. Failure loses the initiative."},
      {"charge",
       {"charge|assault TARGET with PIECES"},
       "Move into contact and fight. The losers die; if they are yours, the initiative goes too."},
      {"recon",
       {"recon NAME with PIECES"},
       "Fire into a feature: a die each, and any 6 reveals whoever hides there. Finding nobody loses the initiative."},
      {"retreat",
       {"retreat PIECES to PLACE"},
       "Leave a feature or smoke towards your own edge, drawing no fire inside it."},
      {"barrage",
       {"barrage [at] PLACE [with PIECE] then|and smoke", "barrage [at] PLACE [with PIECE]"},
       "An observer calls high explosive on a place that he sees, once an initiative. \"then smoke\" continues it with "
       "smoke. Never loses the initiative."},
      {"smoke",
       {"smoke [at] PLACE [with PIECE]"},
       "An observer calls smoke, which lies along the wind. Never loses the initiative."},
      {"hug", {"hug PIECES"}, "Hug the ground: one die fewer against you in the open, but +1 to whoever charges you."},
      {"rise", {"rise PIECES"}, "Get up, which draws reactive fire. Any move does so too."},
      {"face", {"face|turn PIECE towards|toward|to PLACE"}, "Turn a machine gun, gun or vehicle. Draws reactive fire."},
      {"mount", {"mount PIECES in|on|into PIECE"}, "Move to a vehicle and get in."},
      {"dismount",
       {"dismount|bail PIECES"},
       "Get out; name the vehicle for all its passengers. From a suppressed vehicle they bail out, and are pinned or "
       "suppressed."},
      {"satchel",
       {"satchel TARGET with PIECE"},
       "Run up to a vehicle, or the building or bunker that a stand is in, and place a charge."},
      {"search",
       {"search NAME with PIECE", "search [with] PIECE"},
       "Look for tunnel mouths in the feature that a squad or dog team is in. Failure keeps the initiative."},
      {"block",
       {"block NAME with PIECE"},
       "Engineers go to a tunnel's mouth and blow it in. A 1 fails, and loses the initiative."},
      {"tunnel",
       {"tunnel PIECE down", "tunnel PIECE up", "tunnel PIECE to NAME"},
       "Go down a mouth in the feature that the stand is in, come up by one, or crawl to the next section."},
      {"flare",
       {"flare [at] PLACE [with PIECE]"},
       "At night, a leader lights the ground round a place for this initiative."},
      {"watch",
       {"watch PIECES at will", "watch PIECES within NUMBER [bases|base]", "watch PIECES only NAME",
        "watch PIECES hold [fire]"},
       "Standing orders for reactive fire: at any move, at one within so many bases, only at one in a feature, or "
       "never. Costs nothing."},
      {"reactions",
       {"reactions ask", "reactions standing"},
       "Be asked after every enemy move that you are shown, or leave reactive fire to standing orders."},
      {"react",
       {"react TARGET with PIECES [at PLACE]", "react auto"},
       "When asked: fire at a stand that has just moved, at the first point that you can or the one given. \"auto\" "
       "follows your standing orders."},
      {"end", {"end|pass"}, "Pass the initiative, finish deploying or, when asked, hold your fire."},
  };
}

OrRefusal<Order> parse(const Setting& setting, const Known& known, const Phrase& phrase) {
  const Outlook outlook(setting, known);
  return Reader(outlook, phrase).read();
}

std::string idle_order(const Setting& /*setting*/, const Known& known) {
  return known.progress.deploying() ? "deploy auto" : known.situation.asking ? "react auto" : "end";
}

bool is_harmless(const Setting& /*setting*/, const Known& /*known*/, const Order& order) {
  return std::holds_alternative<SetWatch>(order) || std::holds_alternative<Hug>(order);
}

}  // namespace starshell::indochina

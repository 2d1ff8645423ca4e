// The verbs that a side may use now, each with an example that would be accepted.
#include "mass/orders.hpp"

namespace starshell::mass {
namespace {

class OfferList {
 public:
  explicit OfferList(const Outlook& outlook) : outlook_(outlook) {}

  std::vector<Offer> for_deployment() && {
    Offer deploy{"deploy", "deploy auto"};
    for (const auto& piece : outlook_.known.pieces) deploy.pieces.push_back(label_of(piece.details));
    offers_.push_back(std::move(deploy));
    if (std::ranges::all_of(outlook_.known.pieces, [](const Shown& piece) { return piece.at.has_value(); }))
      offers_.push_back({"end", "end"});
    return std::move(offers_);
  }

  std::vector<Offer> for_battle() && {
    offers_ = {{"move"}, {"charge"}, {"evade"}, {"turn"}, {"form"}, {"shoot"}, {"cast"}, {"fight"}, {"stance"}};
    for (const Body* unit : outlook_.units) {
      const std::string label = outlook_.label(*unit);
      add_orders(*unit, label);
      add_charges(*unit, label);
      if (plan_evasion(outlook_, *unit, unlimited)) add("evade", label, "evade " + label);
      for (const Body* mark : marks_for(outlook_, *unit).value_or(Bodies{}))
        add("shoot", label, fmt::format("shoot {} with {}", outlook_.label(*mark), label), mark);
      if (may_fight(outlook_, *unit)) add("fight", label, "fight " + label);
      add("stance", label,
          fmt::format("stance {} {}", label, outlook_.papers(*unit).stance == Stance::stand ? "pursue" : "stand"));
    }
    for (const Body* character : outlook_.characters) add_character(*character, outlook_.label(*character));
    std::erase_if(offers_, [](const Offer& offer) { return offer.example.empty(); });
    offers_.push_back({"end", "end"});
    return std::move(offers_);
  }

 private:
  Offer& offer(std::string_view verb) { return *std::ranges::find(offers_, verb, &Offer::verb); }
  bool lacks_example(std::string_view verb) { return offer(verb).example.empty(); }

  void add(std::string_view verb, const std::string& piece, std::string example, const Body* target = nullptr) {
    Offer& entry = offer(verb);
    if (entry.example.empty()) entry.example = std::move(example);
    if (entry.pieces.empty() || entry.pieces.back() != piece) entry.pieces.push_back(piece);
    if (target != nullptr && std::ranges::count(entry.targets, outlook_.label(*target)) == 0)
      entry.targets.push_back(outlook_.label(*target));
  }

  void add_orders(const Body& unit, const std::string& label) {
    const std::span one(&unit, 1);
    if (!command_for(outlook_, one)) return;
    for (const auto* verb : {"move", "turn", "form"}) add(verb, label, "");
    const auto open = [&](const Course& course) { return follow(outlook_.field, one, course).bar == Bar::none; };
    const Length half = {outlook_.field.pace(unit).mm / 2};
    for (const Face face : {Face::front, Face::right, Face::left, Face::rear}) {
      const Point place = unit.at() + along(unit.shape.facing(face), half);
      const Course course = course_to(one, place);
      if (lacks_example("move") && open(course))
        add("move", label, fmt::format("move {} to {}", label, to_text(place)));
      if (lacks_example("turn") && face != Face::front && open({unit.at(), course.facing, {}}))
        add("turn", label, fmt::format("turn {} to {}", label, to_text(place)));
    }
    if (lacks_example("form") && open({unit.at(), {}, !unit.look.column}))
      add("form", label, fmt::format("form {} in {}", label, unit.look.column ? "line" : "column"));
  }

  void add_charges(const Body& unit, const std::string& label) {
    if (!may_move(outlook_, unit)) return;
    for (const Body* enemy : outlook_.enemies) {
      if (within(unit.shape, enemy->shape, outlook_.field.pace(unit)) &&
          outlook_.field.sees(unit.shape, enemy->shape) && plan_charge(outlook_, {&unit, 1}, *enemy)) {
        add("charge", label, fmt::format("charge {} with {}", outlook_.label(*enemy), label), enemy);
      }
    }
  }

  void add_character(const Body& character, const std::string& label) {
    if (may_ride(outlook_, character)) {
      add("move", label, "");
      for (const Body* unit : outlook_.units) {
        const Point place = outlook_.field.place_with(*unit, character.key);
        if (lacks_example("move") && plan_ride(outlook_, character, place, false))
          add("move", label, fmt::format("move {} to {}", label, to_text(place)));
      }
    }
    if (!may_cast(outlook_, character)) return;
    for (const Body* enemy : outlook_.enemies) {
      if (plan_bolt(outlook_, character, *enemy))
        add("cast", label, fmt::format("cast bolt at {} with {}", outlook_.label(*enemy), label), enemy);
    }
    const Point ahead = along(outlook_.setting[outlook_.side].facing, outlook_.rules.spell_range - Length{2});
    const Point place = outlook_.setting.land.nearest_on_table(character.at() + ahead);
    add("cast", label, fmt::format("cast light at {} with {}", to_text(place), label));
  }

  const Outlook& outlook_;
  std::vector<Offer> offers_;
};

}  // namespace

std::vector<Offer> offers(const Setting& setting, const Known& known) {
  const Outlook outlook(setting, known);
  return known.progress.deploying() ? OfferList(outlook).for_deployment() : OfferList(outlook).for_battle();
}

}  // namespace starshell::mass

#include "engine/ruled_faces.hpp"

#include <algorithm>

namespace starshell {

bool DiceRulings::holding(std::string_view what) const { return std::ranges::find(holds, what) != holds.end(); }

// A face that the die lacks is left waiting for one that has it.
void RuledFaces::apply_fixes(Thrown& thrown) {
  for (std::size_t die = 0; die < thrown.faces.size(); ++die) {
    const auto fix = std::ranges::find_if(rulings_.fixes, [&](const Fix& next) {
      return (!next.side || next.side == side_) && (next.purpose.empty() || next.purpose == thrown.purpose) &&
             next.faces.front() <= thrown.sides;
    });
    if (fix == rulings_.fixes.end()) return;
    thrown.overrule(die, std::span(fix->faces).first(1), fix->reason);
    fix->faces.erase(fix->faces.begin());
    if (fix->faces.empty()) rulings_.fixes.erase(fix);
  }
}

Thrown RuledFaces::roll(const Question& question) {
  const Throw& dice = throw_of(question);
  // If the table has been changed since they were kept, the order may now ask for other dice.
  const bool settled = !kept_.empty() && kept_.front().purpose == dice.purpose && kept_.front().sides == dice.sides &&
                       std::ssize(kept_.front().faces) == faces_needed(question);
  if (settled) {
    thrown_.push_back(kept_.front());
    kept_ = kept_.subspan(1);
    return thrown_.back();
  }
  kept_ = {};
  apply_fixes(thrown_.emplace_back(natural_.roll(question)));

  // To stop at a roll that the side may not see would tell it that there was one.
  if (may_hold_ && side_ && dice.audience.includes(viewer_of(*side_)) &&
      (rulings_.holding("all") || rulings_.holding(dice.purpose))) {
    for (const auto& shown : rolls_of(question, thrown_.back()))
      held_text_ += (held_text_.empty() ? "" : "; ") + shown.text;
    throw HeldAtRoll();
  }
  return thrown_.back();
}

}  // namespace starshell

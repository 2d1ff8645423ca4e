#include "night/suspects.hpp"

namespace starshell::night {
namespace {

constexpr int strong_suspicion = 95;
constexpr int evading_in_the_open = 15;
constexpr int evading_by_cover = 40;

bool among(const std::vector<int>& numbers, const Shown& piece) {
  return std::ranges::count(numbers, piece.details.number) > 0;
}

// The men who are not accounted for, shared among the markers that are not.
int odds_on_any_marker(const Outlook& outlook) {
  const int factor = outlook.night().marker_factor;
  if (outlook.setting().blind) return 100'000 / factor;
  const Situation& situation = outlook.known().situation;
  int dead = -outlook.tally().lost;
  for (const auto& tally : situation.tallies) dead += tally.kills;
  dead = std::max(dead, 0);
  int accounted_for = dead;
  int open_questions = 0;
  for (const auto* enemy : outlook.enemies()) {
    if (among(situation.clues.proved_false, *enemy)) continue;
    ++(enemy->details.spotted || among(situation.clues.thought_real, *enemy) ? accounted_for : open_questions);
  }
  // A scenario may list more or fewer false markers than the night gives, so its own strength is a second guess.
  const int markers = static_cast<int>(outlook.enemies().size()) + situation.clues.false_markers_found + dead;
  const int enemy_sides = static_cast<int>(outlook.setting().sides.size()) - 1;
  const int men = (markers * 100'000 / factor + std::min(markers, outlook.tally().figures * enemy_sides) * 100) / 2;
  return std::clamp((men - accounted_for * 100) / std::max(open_questions, 1), 8, 90);
}

// A marker that one of the side's men should have turned over, and has not, is evading.
int odds_on_evading(const Outlook& outlook, Point at) {
  if (outlook.setting().blind) return 0;
  const bool lit = outlook.lit(at);
  const Length radius = outlook.night().spot_radius;
  const bool overlooked = std::ranges::any_of(outlook.friends(), [&](const Shown* own) {
    return own->details.figure != nullptr && (lit || within(*own->at, at, radius)) && outlook.sight(*own->at, at);
  });
  return overlooked ? 100 : outlook.hiding_place(at) ? evading_by_cover : evading_in_the_open;
}

}  // namespace

std::vector<Suspect> suspects_in(const Outlook& outlook) {
  const Clues& clues = outlook.known().situation.clues;
  const int any_marker = odds_on_any_marker(outlook);
  std::vector<Suspect> suspects;
  for (const auto& piece : outlook.known().pieces) {
    if (piece.details.side == outlook.side() || !piece.at) continue;
    Suspect suspect{&piece, *piece.at, piece.details.spotted ? 100 : any_marker};
    if (piece.last_seen) {
      // He is less likely to be there with each turn.
      suspect.real /= 2 + outlook.progress().turn - std::min(*piece.last_seen, outlook.progress().turn);
      suspect.evading = evading_by_cover;
    } else if (!piece.details.spotted) {
      if (among(clues.proved_false, piece)) continue;
      if (among(clues.thought_real, piece)) suspect.real = strong_suspicion;
      suspect.evading = odds_on_evading(outlook, suspect.at);
    }
    suspects.push_back(suspect);
  }
  return suspects;
}

int men_near(std::span<const Suspect> suspects, Point point, Length radius) {
  int men = 0;
  for (const auto& suspect : suspects) men += within(suspect.at, point, radius) ? suspect.real : 0;
  return men;
}

}  // namespace starshell::night

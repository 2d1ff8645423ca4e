#include "night/aims.hpp"

#include "engine/random.hpp"
#include "night/weights.hpp"

namespace starshell::night {
namespace {

constexpr Length approaches{250};  // an enemy this near an objective will fight for it
constexpr Length striking_distance{40};
constexpr int turns_to_a_search = 3;

// The likeliest enemy near the side's men or, if it knows of none, somewhere new every few turns.
Point quarry_of(const Outlook& outlook, std::span<const Suspect> suspects) {
  std::optional<std::pair<int, Point>> best;
  for (const auto& suspect : suspects) {
    std::int64_t nearest = std::int64_t{max_coordinate} * max_coordinate;
    for (const auto* own : outlook.friends()) {
      if (own->at && own->details.figure != nullptr)
        nearest = std::min(nearest, distance_squared(*own->at, suspect.at));
    }
    const int range = static_cast<int>(square_root(nearest));
    if (!suspect.shown() && range <= outlook.night().spot_radius.mm) continue;
    const std::pair remoteness((range + 200) * 100 / (suspect.real + 50), suspect.at);
    if (!best || remoteness < *best) best = remoteness;
  }
  if (best) return best->second;
  const Point corner = outlook.ground().far_corner();
  const int search = outlook.progress().turn / turns_to_a_search;
  if (search < 2) return {corner.x / 2, corner.y / 2};
  Random guess(static_cast<std::uint64_t>(search));
  const int across = guess.between(corner.x / 6, corner.x * 5 / 6);
  return {across, guess.between(corner.y / 6, corner.y * 5 / 6)};
}

}  // namespace

Length Aim::remaining(const Setting& setting, Point from) const {
  if (within(from, at, radius) && (points > 0 || setting.ground.barrier({from, at}, setting.doors) == nullptr))
    return {};
  const Length whole = setting.routes->cost_from(setting, *slope, from).value_or(distance(from, at) * 3);
  return std::max(whole - radius, Length{10});
}

Aims::Aims(const Outlook& outlook, std::span<const Suspect> suspects) : outlook_(outlook) {
  if (outlook.setting().objectives.empty()) {
    quarry_ = quarry_of(outlook, suspects);
    return;
  }
  share_out(suspects, true);
  share_out(suspects, false);
}

// The nearest pieces choose first, and an objective loses its appeal once it has enough of them. False markers are
// shared out apart from the men, and more thinly, so that some make for ground that no man does.
void Aims::share_out(std::span<const Suspect> suspects, bool men) {
  const auto& objectives = outlook_.setting().objectives;
  std::vector<int> wanted;  // in hundredths of a piece
  wanted.reserve(objectives.size());
  for (const auto& objective : objectives)
    wanted.push_back(men ? 100 + men_near(suspects, objective.at, objective.radius + approaches) * 3 / 2 : 100);

  const auto range = [](const Shown& piece, const Objective& objective) {
    return piece.at ? std::max(distance(*piece.at, objective.at) - objective.radius, Length{}).mm : 0;
  };
  std::vector<std::pair<int, const Shown*>> pieces;
  for (const auto* piece : outlook_.friends()) {
    if ((piece->details.figure != nullptr) != men) continue;
    int nearest = max_coordinate;
    for (const auto& objective : objectives) nearest = std::min(nearest, range(*piece, objective));
    if (piece->details.wound == Wound::heavy) nearest *= 2;
    pieces.emplace_back(piece->at ? nearest : max_coordinate, piece);
  }
  std::ranges::stable_sort(pieces, {}, &std::pair<int, const Shown*>::first);

  const Conditions& night = outlook_.night();
  const int spread = men ? weight::spread : weight::false_spread;
  std::vector<int> sent(objectives.size());
  for (const auto& [nearest, piece] : pieces) {
    const Pace pace = piece->details.wound == Wound::heavy ? Pace::slow_march : night.top_pace;
    const int march = night.reach(pace).mm * (outlook_.turns_left() + 1);
    std::pair<int, std::size_t> best{-1, 0};
    for (std::size_t i = 0; i < objectives.size(); ++i) {
      const int away = range(*piece, objectives[i]);
      const int surplus = std::max(sent[i] + 100 - wanted[i], 0);
      const int appeal = (objectives[i].points * 10 + 1) * 100'000 / (away + weight::remoteness) * 100 /
                         (100 + surplus * spread / 100);
      best = std::max(best, {away > march ? appeal / 10 : appeal, i});
    }
    sent[best.second] += 100;
    objectives_[piece->id] = {best.second, sent[best.second] == 100};
  }
}

Aim Aims::of(const Shown& piece) const {
  const Setting& setting = outlook_.setting();
  if (setting.objectives.empty()) return {quarry_, striking_distance, 0, setting.routes->slope_to(setting, quarry_)};
  const auto [which, first] = objectives_.at(piece.id);
  const Objective& objective = setting.objectives[which];
  return {objective.at, objective.radius, std::max(objective.points, 1),
          setting.routes->slope_to(setting, objective.at), first};
}

}  // namespace starshell::night

// How the `hard` computer player deploys: near what it is fighting for, in the dark, in command and well spread.
#include "engine/random.hpp"
#include "night/actions.hpp"
#include "night/aims.hpp"
#include "night/tactics.hpp"
#include "night/weights.hpp"

namespace starshell::night {
namespace {

constexpr int posts_to_compare = 30;
constexpr int most_posts_tried = 600;

int worth_of_a_post(const Outlook& outlook, const Shown& piece, const Aim& aim, Point post) {
  const Conditions& night = outlook.night();
  int worth = -aim.remaining(outlook.setting(), post).mm * weight::drift / 100;
  if (outlook.lit(post)) worth -= weight::concealment + weight::pounce;
  if (outlook.hiding_place(post)) worth += weight::shelter;
  for (const auto* own : outlook.friends()) {
    if (!own->at) continue;
    const bool both_men = own->details.figure != nullptr && piece.details.figure != nullptr;
    if (within(*own->at, post, night.spot_radius))
      worth -= both_men ? weight::post_crowding : weight::post_crowding / 3;
    const bool its_leader = own->details.leads && own->details.secrets->section == piece.details.secrets->section;
    if (its_leader && !within(*own->at, post, night.command_reach())) worth -= weight::straying;
  }
  return worth;
}

}  // namespace

std::string next_posting(const Outlook& outlook, Random& random) {
  const Shown* piece = nullptr;
  const auto precedence = [](const Shown& one) { return std::pair(one.details.leads, one.details.figure != nullptr); };
  for (const auto* own : outlook.friends()) {
    if (!own->at && (piece == nullptr || precedence(*own) > precedence(*piece))) piece = own;
  }
  if (piece == nullptr) return "end";

  const Polygon& zone = outlook.setting().side(outlook.side()).zone;
  const auto [left, right] = std::ranges::minmax(zone, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(zone, {}, &Point::y);
  const Aim aim = Aims(outlook, {}).of(*piece);
  std::optional<std::pair<int, Point>> best;
  for (int tried = 0, compared = 0; tried < most_posts_tried && compared < posts_to_compare; ++tried) {
    const int across = random.between(left.x, right.x);
    const Point post{across, random.between(top.y, bottom.y)};
    if (!contains(zone, post) || !deploy(outlook, std::array{piece}, post)) continue;
    ++compared;
    const std::pair candidate(worth_of_a_post(outlook, *piece, aim, post), post);
    if (!best || candidate > *best) best = candidate;
  }
  return best ? fmt::format("deploy {} at {}", label_of(*piece), outlook.text(best->second)) : "deploy auto";
}

}  // namespace starshell::night

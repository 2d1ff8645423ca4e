// Mustering both forces, and setting them out.
#include <map>

#include "indochina/battle.hpp"

namespace starshell::indochina {
namespace {

// Which of the works are really there: all that stand alone, and one of each lot, by its owner's secret draw.
template <class Works, class Owner>
std::vector<Works> really_laid(const std::vector<Laid<Works>>& laid, Referee& referee, Owner owner_of) {
  std::vector<Works> real;
  std::map<std::string, std::vector<const Works*>> lots;
  for (const auto& [works, one_of] : laid) {
    if (one_of.empty()) {
      real.push_back(works);
    } else {
      lots[one_of].push_back(&works);
    }
  }
  for (const auto& [name, lot] : lots)
    real.push_back(*lot[referee.pick(Audience::only(owner_of(*lot.front())), lot.size())]);
  return real;
}

}  // namespace

void Battle::muster() {
  Scene& laid = state_.scene;
  laid.hazards = really_laid(setup_.hazards, referee_, [](const Hazard& hazard) { return *hazard.side; });
  for (const auto& chain :
       really_laid(setup_.tunnels, referee_, [](const std::vector<Section>& one) { return one.front().side; })) {
    laid.sections.insert(laid.sections.end(), chain.begin(), chain.end());
  }
  // In order of place, so that those which are found say nothing of the rest.
  std::ranges::stable_sort(laid.hazards, {}, &Hazard::outline);
  std::ranges::stable_sort(laid.sections, {}, &Section::at);
  laid.planned = setup_.planned;
  laid.night = rules.night;
  laid.wind = rules.wind.value_or(0);

  for (const auto& posting : setup_.postings) state_.pieces.push_back({posting.stand});
  state_.contacts.resize(state_.pieces.size());
  for (auto& one : state_.pieces) {
    const auto& at = setup_.postings[index(id(one))].at;
    if (one.stand.underground) {
      put_in(one, section(one.stand.section));
    } else if (at) {
      set_out(one, *at);
    }
  }
  state_.progress.turns = setting.half_hours;
  for (const SideId side : {attacker, defender}) {
    if (!setting[side].zone.empty()) state_.progress.awaited.push_back(side);
  }
  if (state_.progress.awaited.empty()) begin_play();
}

// Unless the scenario says otherwise, it faces the enemy's edge.
void Battle::set_out(Piece& one, Point at) {
  const Posting& posting = setup_.postings[index(id(one))];
  one.at = at;
  one.stand.facing = posting.faces ? bearing_of(*posting.faces - at)
                                   : compass(posting.facing.value_or(90 * setting[enemy_of(one.stand.side)].edge));
}

void Battle::deploy(SideId side, const Deploy& order) {
  for (const auto& [contact, to] : order.placings) {
    Piece& one = piece(side, contact);
    one.stand.aboard.clear();
    one.stand.section.clear();
    one.stand.underground = false;
    set_out(one, to);
    referee_.tell(Audience::only(side), News::move, "{} is deployed at {}.", {id(one), to_text(to)});
  }
  if (order.the_rest) {
    place_the_rest(side);
    referee_.tell(Audience::only(side), News::move, "Your stands are deployed.");
  }
  if (!order.finish) return;
  std::erase(state_.progress.awaited, side);
  if (state_.progress.awaited.empty()) begin_play();
}

// One of the platoon's posts, or else any cover in the zone; for choice, one that is empty.
Point Battle::choose_post(SideId side, const Posting& posting) {
  const Polygon& zone = setting[side].zone;
  const bool vehicle = type(posting.stand).vehicle();
  std::vector<Point> posts;
  std::vector<Point> empty;
  for (const auto& feature : table.features) {
    const bool listed =
        posting.posts.empty() ? feature.gives_cover() : std::ranges::count(posting.posts, table.index_of(feature)) > 0;
    if (!listed || feature.outline.empty() || !contains(zone, feature.middle) || (vehicle && feature.bars_vehicles()))
      continue;
    posts.push_back(feature.middle);
    const auto holds = [&](const Piece& one) {
      return one.stand.side == side && one.on_surface() && feature.holds(*one.at);
    };
    if (std::ranges::none_of(state_.pieces, holds)) empty.push_back(feature.middle);
  }
  if (!empty.empty()) posts = std::move(empty);
  return posts.empty() ? middle_of(zone) : posts[referee_.pick(Audience::only(side), posts.size())];
}

void Battle::place_the_rest(SideId side) {
  std::vector<Point> taken;
  std::vector<Piece*> waiting;
  for (auto& one : state_.pieces) {
    if (one.stand.side != side || !one.stand.aboard.empty()) continue;
    if (one.on_surface()) taken.push_back(*one.at);
    if (!one.at) waiting.push_back(&one);
  }
  std::ranges::stable_partition(waiting, [&](const Piece* one) { return type(one->stand).leads(); });
  std::map<std::string, Point> posts;
  for (auto* one : waiting) {
    if (!posts.contains(one->stand.platoon))
      posts[one->stand.platoon] = choose_post(side, setup_.postings[index(id(*one))]);
    const Point post = posts[one->stand.platoon];
    const auto round = places_round(post);
    const auto place =
        std::ranges::find_if(round, [&](Point at) { return contains(setting[side].zone, at) && is_free(at, taken); });
    taken.push_back(place == round.end() ? post : *place);
    set_out(*one, taken.back());
  }
}

}  // namespace starshell::indochina

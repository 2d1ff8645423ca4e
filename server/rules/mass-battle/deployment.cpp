#include "mass/deployment.hpp"

namespace starshell::mass {
namespace {

constexpr Length between_brigades{30};
constexpr int most_places_along_a_side = 150;

// The zone as its army sees it, with the front at the top.
struct Parade {
  Rectangle frame;
  Rectangle bounds;

  explicit Parade(const Camp& camp) : frame({}, camp.facing) {
    Polygon local;
    local.reserve(camp.zone.size());
    for (const Point corner : camp.zone) local.push_back(frame.to_local(corner));
    bounds = bounds_of(local);
  }

  Point place(int right, int back) const {
    return frame.to_table(bounds.centre() + Point{right, back - bounds.depth().mm / 2});
  }
};

std::optional<Body> nearest_room(const Battlefield& field, const Parade& parade, const Body& body, Point wanted) {
  std::optional<Body> best;
  const auto consider = [&](Point place) {
    if (best && distance_squared(place, wanted) >= distance_squared(best->at(), wanted)) return;
    if (const Body there = body.moved_to(place); fits_in_zone(field, there)) best = there;
  };
  consider(wanted);
  if (best) return best;
  const int width = parade.bounds.width().mm;
  const int depth = parade.bounds.depth().mm;
  const int step = std::max(stride.mm, std::max(width, depth) / most_places_along_a_side);
  for (int back = 0; back <= depth; back += step) {
    for (int right = -width / 2; right <= width / 2; right += step) consider(parade.place(right, back));
  }
  return best;
}

// The units that are yet to be placed, by brigade.
std::vector<std::vector<Body>> blocks_of(std::span<const Enlisted> army) {
  std::vector<std::vector<Body>> blocks;
  std::string_view last;
  for (const auto& [body, brigade, placed] : army) {
    if (placed || body.look.rank) continue;
    if (brigade.empty() || brigade != last) blocks.emplace_back();
    blocks.back().push_back(body);
    last = brigade;
  }
  return blocks;
}

// Two units stand one behind the other, and more stand two abreast.
int files_in(const std::vector<Body>& block) { return block.size() > 2 ? 2 : 1; }

}  // namespace

bool fits_in_zone(const Battlefield& field, const Body& body, std::span<const Body> movers) {
  const Polygon& zone = field.setting[body.look.side].zone;
  return std::ranges::all_of(body.shape.corners(), [&](Point corner) { return contains(zone, corner); }) &&
         (body.look.rank || field.bar_to_standing(body, movers, false) == Bar::none);
}

std::vector<Body> abreast(std::span<const Body> bodies, Point middle, int facing) {
  const auto room_for = [](const Body& body) { return std::max(body.shape.width(), stand_depth).mm; };
  int left = 0;
  for (const auto& body : bodies) left -= room_for(body) / 2;
  const Rectangle frame(middle, facing);
  std::vector<Body> line;
  for (const auto& body : bodies) {
    const int back = (body.shape.depth() - bodies.front().shape.depth()).mm / 2;
    line.push_back(body.moved_to(frame.to_table({left + room_for(body) / 2, back}), body.look.rank ? 0 : facing));
    left += room_for(body);
  }
  return line;
}

std::vector<Body> draw_up(const Setting& setting, std::span<const Enlisted> army, Length offset, bool mirrored) {
  const Sky sky;
  Battlefield field(setting, sky);
  for (const auto& piece : army) {
    if (piece.placed) field.bodies.push_back(piece.body);
  }
  if (field.bodies.size() == army.size()) return field.bodies;
  const Camp& camp = setting[army.front().body.look.side];
  const Parade parade(camp);
  const auto place = [&](const Body& body, int right, int back) {
    const Point wanted = parade.place((mirrored ? -right : right) + offset.mm, back);
    const auto there = nearest_room(field, parade, body.moved_to(wanted, body.look.rank ? 0 : camp.facing), wanted);
    if (there) field.bodies.push_back(*there);
  };

  const auto blocks = blocks_of(army);
  const int file_width = stand_width.mm * 3;
  int frontage = -between_brigades.mm;
  for (const auto& block : blocks) frontage += files_in(block) * file_width + between_brigades.mm;
  int left = -frontage / 2;
  for (const auto& block : blocks) {
    std::array<int, 2> backs{};
    for (std::size_t i = 0; i < block.size(); ++i) {
      const int file = static_cast<int>(i) % files_in(block);
      int& back = backs.at(static_cast<std::size_t>(file));
      place(block[i], left + file * file_width + file_width / 2, back + block[i].shape.depth().mm / 2);
      back += block[i].shape.depth().mm;
    }
    left += files_in(block) * file_width + between_brigades.mm;
  }

  // The general is in the centre, and the others go to right and left by turns.
  int number = 0;
  for (const auto& piece : army) {
    if (!piece.body.look.rank) continue;
    const int out = std::max(frontage, file_width) / 3 / std::max((number + 1) / 2, 1);
    if (!piece.placed) place(piece.body, number == 0 ? 0 : number % 2 == 1 ? out : -out, stand_depth.mm * 3);
    ++number;
  }
  if (field.bodies.size() < army.size()) return {};
  return field.bodies;
}

}  // namespace starshell::mass

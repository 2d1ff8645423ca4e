// Sight between pieces that stand still is traced exactly. The umpire is not shown each stride of a move, so an enemy
// counts as disclosed if a move brings him within a margin of sight.
#include "mass_disclosures.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "geometry/ground.hpp"
#include "geometry/rectangle.hpp"

namespace starshell::conformance {
namespace {

constexpr Length wood_depth{20};
constexpr Length margin_of_a_move{15};
// A unit that halts may have turned about and back. One in combat may have been pushed to and fro.
constexpr Length margin_of_a_halt{70};
constexpr Length margin_of_a_combat{150};

Rectangle shape_of(const wire::Piece& piece) {
  return Rectangle(from_wire(piece.at()), static_cast<int>(piece.facing()),
                   {static_cast<int>(piece.footprint().width())}, {static_cast<int>(piece.footprint().depth())});
}

// Its kind, and not its name.
std::string outward(const wire::Piece* piece) {
  if (piece == nullptr) return "gone";
  std::string text =
      fmt::format("{} at {} facing {}, {} by {}", split(piece->name()).front(), to_text(from_wire(piece->at())),
                  piece->facing(), piece->footprint().width(), piece->footprint().depth());
  for (const auto& badge : piece->badges()) {
    const bool plain = badge == "column" || badge == "confused" || badge == "charging" || badge == "pursuing" ||
                       badge == "in combat" || badge.ends_with(" hit") || badge.ends_with(" hits");
    if (plain) text += ", " + badge;
  }
  return text;
}

Length sight_in(const wire::View& view) {
  for (const auto& stat : view.status().conditions()) {
    if (stat.name() == "sight") return {read_whole_number(split(stat.value()).front()).value_or(3000) * 10};
  }
  return {};
}

// One piece through one moment.
struct Trail {
  const wire::Piece* before = nullptr;
  const wire::Piece* after = nullptr;
  std::vector<Rectangle> shapes;
  std::string tracks;
  bool fought = false;

  const wire::Piece& piece() const { return after != nullptr ? *after : *before; }
  bool still() const { return shapes.size() == 1 && after != nullptr; }
};

std::map<std::uint32_t, Trail> trails_in(const Moment& moment) {
  std::map<std::uint32_t, Trail> trails;
  for (const auto& piece : moment.before.pieces()) {
    if (piece.has_at()) trails[piece.id()] = {&piece, nullptr, {shape_of(piece)}};
  }
  for (const auto& piece : moment.after.pieces()) {
    if (!piece.has_at()) continue;
    Trail& trail = trails[piece.id()];
    trail.after = &piece;
    const Rectangle shape = shape_of(piece);
    if (moment.before.status().turn() == 0) trail = {nullptr, &piece};
    if (trail.shapes.empty() || trail.shapes.front().corners() != shape.corners()) trail.shapes.push_back(shape);
  }
  for (const auto& report : moment.update.reports()) {
    for (const auto id : report.pieces()) {
      if (report.kind() == wire::Report::COMBAT && trails.contains(id)) trails[id].fought = true;
    }
    if (!report.has_track()) continue;
    Trail& trail = trails.at(report.track().piece());
    const Rectangle shape = shape_of(trail.piece());
    const auto& points = report.track().points();
    for (int i = 1; i < points.size(); ++i) {
      const Segment leg{from_wire(points[i - 1]), from_wire(points[i])};
      trail.tracks += fmt::format(" {}>{}", to_text(leg.from), to_text(leg.to));
      if (!trail.piece().has_footprint()) continue;
      for (const Point at : strides_along(leg, {10})) trail.shapes.push_back(shape.at(at));
    }
  }
  return trails;
}

class Witness {
 public:
  std::string operator()(const Moment& moment, Viewer viewer) {
    std::string text = common_knowledge(moment.after);
    if (!is_side(viewer) || moment.after.status().turn() == 0) return text;
    look_at(moment);
    const auto trails = trails_in(moment);
    std::vector<std::pair<std::string, std::uint32_t>> seen;
    for (const auto& entry : trails) {
      const Trail& enemy = entry.second;
      const auto sees_it = [&](const auto& own) {
        return own.second.piece().side() == index(viewer) && may_see(own.second, enemy);
      };
      if (enemy.piece().side() == index(viewer) || !(enemy.fought || std::ranges::any_of(trails, sees_it))) continue;
      const std::string was =
          enemy.still() || enemy.before == nullptr ? "" : outward(enemy.before) + enemy.tracks + " then ";
      seen.emplace_back(was + outward(enemy.after) + (enemy.fought ? ", in action" : ""), entry.first);
    }
    // A regiment that is seen again is known for the same one.
    std::ranges::sort(seen);
    for (const auto& [words, id] : seen)
      text += fmt::format("{}: {}\n", banners_.try_emplace(id, banners_.size()).first->second, words);
    return text;
  }

 private:
  static std::string common_knowledge(const wire::View& view) {
    const auto& status = view.status();
    std::string text = fmt::format("turn {}, go {}, sight {}\n", status.turn(), status.go(), sight_in(view).mm);
    for (const auto side : status.awaited()) text += fmt::format("awaiting {}\n", side);
    for (const auto& side : status.sides()) {
      for (const auto& stat : side.stats()) {
        if (stat.name() != "withdraws at") text += fmt::format("{} {}\n", stat.name(), stat.value());
      }
    }
    for (const auto& feature : view.features()) text += fmt::format("light at {}\n", to_text(from_wire(feature.at())));
    return text;
  }

  void look_at(const Moment& moment) {
    if (!ground_) {
      std::vector<Terrain> screens;
      for (const auto& feature : moment.after.board().terrain()) {
        if (feature.look() == wire::Feature::HILL) continue;
        screens.push_back({TerrainKind::wood, "", {}});
        for (const auto& point : feature.points()) screens.back().points.push_back(from_wire(point));
      }
      const auto& board = moment.after.board();
      ground_ = std::make_shared<const Ground>(Point{static_cast<int>(board.width()), static_cast<int>(board.height())},
                                               std::move(screens));
    }
    sight_ = std::max(moment.before.status().turn() == 0 ? Length{} : sight_in(moment.before), sight_in(moment.after));
    lights_.clear();
    for (const auto* view : {&moment.before, &moment.after}) {
      for (const auto& feature : view->features())
        lights_.emplace_back(from_wire(feature.at()), Length{static_cast<int>(feature.radius())});
    }
    const auto any = [&](wire::Report::Kind kind) {
      return std::ranges::count(moment.update.reports(), kind, &wire::Report::kind) > 0;
    };
    upset_ = any(wire::Report::COMBAT) ? margin_of_a_combat : any(wire::Report::SIGHTING) ? margin_of_a_halt : Length{};
  }

  bool may_see(const Trail& own, const Trail& enemy) const {
    const bool exact = own.still() && enemy.still() && upset_ == Length{};
    const Length margin = exact ? Length{} : std::max(upset_, margin_of_a_move);
    for (const auto& target : enemy.shapes) {
      const bool lit = std::ranges::any_of(
          lights_, [&](const auto& light) { return within(Rectangle(light.first), target, light.second + margin); });
      for (const auto& watcher : own.shapes) {
        if (!lit && !within(watcher, target, sight_ + margin)) continue;
        const Segment shortest = shortest_line(watcher, target);
        if (!exact || ground_->sight(watcher.centre(), target.centre(), {}, wood_depth) ||
            ground_->sight(shortest.from, shortest.to, {}, wood_depth)) {
          return true;
        }
      }
    }
    return false;
  }

  std::shared_ptr<const Ground> ground_;
  std::map<std::uint32_t, std::size_t> banners_;
  Length sight_;
  Length upset_;
  std::vector<std::pair<Point, Length>> lights_;
};

}  // namespace

Disclosures mass_disclosures() { return Witness(); }

}  // namespace starshell::conformance

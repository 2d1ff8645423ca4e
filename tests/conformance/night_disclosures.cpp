#include "night_disclosures.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "geometry/light.hpp"

namespace starshell::conformance {
namespace {

constexpr Length contact{25};
constexpr Length wood_depth{50};
constexpr Length stride{5};

bool has(std::string_view text, std::string_view words) { return text.find(words) != std::string_view::npos; }

// The last number before the words: the umpire's reports call a piece "Odo (7)" or "false marker 7".
std::string number_before(const std::string& text, std::string_view words) {
  const auto last = text.find_last_of("0123456789", text.find(words));
  const auto first = text.find_last_not_of("0123456789", last) + 1;
  return text.substr(first, last + 1 - first);
}

struct Spotting {
  std::string number;
  Point at;
};

std::optional<Spotting> spotting_in(const wire::Report& report) {
  constexpr std::string_view words = " is spotted at ";
  const std::string& text = report.text();
  if (report.kind() != wire::Report::SIGHTING || !has(text, words)) return std::nullopt;
  const auto from = text.find(words) + words.size();
  const auto place = text.substr(from, text.find_last_of("0123456789", text.find(' ', from)) + 1 - from);
  return Spotting{number_before(text, words), read_point(place).value()};
}

// What is fixed for a whole game.
struct Table {
  explicit Table(const wire::View& view) {
    const std::map<std::string, TerrainKind> kinds{
        {"wall", TerrainKind::wall}, {"door", TerrainKind::door},   {"window", TerrainKind::window},
        {"wood", TerrainKind::wood}, {"water", TerrainKind::water},
    };
    std::vector<Terrain> terrain;
    for (const auto* features : {&view.board().terrain(), &view.features()}) {
      for (const auto& feature : *features) {
        if (!kinds.contains(feature.kind()) || feature.look() == wire::Feature::LIGHT) continue;
        terrain.push_back({kinds.at(feature.kind())});
        for (const auto& point : feature.points()) terrain.back().points.push_back(from_wire(point));
      }
    }
    ground = Ground({static_cast<int>(view.board().width()), static_cast<int>(view.board().height())}, terrain);
    for (const auto& stat : view.status().conditions()) {
      const std::string& value = stat.value();
      blind = blind || has(stat.name(), "blind");
      if (stat.name() != "night") continue;
      glimpse_range = {has(value, "full") || has(value, "light") ? 600 : has(value, "no moon") ? 200 : 400};
    }
  }

  Ground ground;
  bool blind = false;
  Length glimpse_range;
};

// What one viewer's account has to carry from one moment to the next.
struct Memory {
  std::shared_ptr<const Table> table;
  std::map<std::uint32_t, std::uint32_t> last_shot;  // the turn, by the umpire's id
  std::set<std::uint32_t> own_carcasses;
};

struct Man {
  const wire::Piece* piece = nullptr;
  Point at;
  bool own = false;
  bool real = false;
  bool spotted = false;
  bool evading = false;
  bool has_shot = false;  // this turn or last
  bool gone = false;
};

// Goes through the umpire's reports of one moment, moving the men as it goes, and notes what the viewer witnesses.
class Account {
 public:
  Account(Memory& memory, const Moment& moment, Viewer viewer)
      : memory_(memory), table_(*memory.table), moment_(moment), viewer_(viewer) {}

  std::string write() && {
    note_the_public_scene();
    if (moment_.after.status().turn() == 0) return std::move(text_);
    note_the_shot();
    const auto& reports = moment_.update.reports();
    // Pieces that have just come on may be turned over before the umpire's view has ever held them.
    const auto is_arrival = [](const wire::Report& report) { return report.text().starts_with("Reinforcements for "); };
    if (moment_.before.status().turn() == 0 || std::ranges::any_of(reports, is_arrival)) {
      for (const auto& report : reports) {
        if (spotting_in(report)) text_ += report.text() + "\n";
      }
    } else {
      muster(moment_.before);
      for (int i = 0; i < reports.size(); ++i) follow(i);
    }

    muster(moment_.after);
    std::vector<std::string> shown;
    for (const auto& man : men_) {
      if (man.own || is_shown(man)) shown.push_back(face_of(man));
    }
    note_all("shown", std::move(shown));
    return std::move(text_);
  }

 private:
  bool gave_the_order() const { return moment_.by && viewer_of(*moment_.by) == viewer_; }

  // Whose turn it is, which sides are still there, the night, open rolls, doors, lights and carcasses.
  void note_the_public_scene() {
    const auto& status = moment_.after.status();
    unsigned awaited = 0;
    unsigned present = 0;
    for (const auto side : status.awaited()) awaited |= 1U << side;
    for (const auto& piece : moment_.after.pieces()) present |= 1U << piece.side();
    text_ = fmt::format("turn {}, awaited {:b}, present {:b}\n", status.turn(), awaited, present);
    text_ += status.conditions(0).value() + "\n";
    for (const auto& report : moment_.update.reports()) {
      const bool own_roll = report.rolls_size() > 0 && report.rolls(0).purpose() == "dice";
      if (own_roll && !has(report.text(), " in private")) text_ += "a roll in the open\n";
    }
    for (const auto& feature : moment_.after.features()) {
      const Point at = from_wire(feature.at());
      text_ += fmt::format("{} {} at {},{}\n", feature.kind(), static_cast<int>(feature.look()), at.x, at.y);
      if (feature.kind() == "door") doors_.push_back(feature.look() == wire::Feature::OPEN_DOOR);
      if (feature.look() != wire::Feature::LIGHT) continue;
      lights_.push_back({at, {static_cast<int>(feature.radius())}, {}});
      if (feature.kind() != "carcass") continue;
      const bool is_new = std::ranges::count(moment_.before.features(), feature.id(), &wire::Feature::id) == 0;
      if (is_new && gave_the_order()) memory_.own_carcasses.insert(feature.id());
      if (memory_.own_carcasses.contains(feature.id())) own_carcasses_.push_back(lights_.back());
    }
  }

  void note_the_shot() {
    for (const auto& report : moment_.update.reports()) {
      if (report.kind() != wire::Report::COMBAT || !has(report.text(), " shoots at ")) continue;
      const auto number = number_before(report.text(), " shoots at ");
      const auto shooter = std::ranges::find(moment_.before.pieces(), number, &wire::Piece::label);
      memory_.last_shot[shooter->id()] = moment_.before.status().turn();
    }
  }

  void muster(const wire::View& view) {
    men_.clear();
    men_.reserve(static_cast<std::size_t>(view.pieces_size()));
    for (const auto& piece : view.pieces()) {
      Man man{&piece, from_wire(piece.at()), piece.side() == index(viewer_),
              piece.symbol() != wire::Piece::FALSE_MARKER, piece.symbol() == wire::Piece::FIGURE};
      for (const auto& badge : piece.badges()) man.evading |= badge == "hiding" || badge == "sneaking";
      const auto shot = memory_.last_shot.find(piece.id());
      man.has_shot = shot != memory_.last_shot.end() && shot->second + 1 >= view.status().turn();
      men_.push_back(man);
    }
    eyes_.clear();
    for (const auto& man : men_) {
      if (man.own && man.real) eyes_.push_back(&man);
    }
  }

  Man& numbered(const std::string& number) {
    if (renumbered_ != nullptr) return *renumbered_;
    const auto found = std::ranges::find_if(men_, [&](const Man& man) { return man.piece->label() == number; });
    if (found == men_.end()) throw std::runtime_error("No piece is " + number + " in\n" + moment_.update.DebugString());
    return *found;
  }

  // All that an enemy may learn of a piece by being shown it.
  std::string face_of(const Man& man) const {
    const auto& piece = *man.piece;
    std::string face = fmt::format("side {} at {},{}", piece.side(), man.at.x, man.at.y);
    if (!table_.blind) face += " number " + piece.label();
    if (!man.spotted) return face;
    face += " " + piece.name();
    for (const auto& stat : piece.stats()) {
      if (stat.name() == "weapon" || stat.name() == "quality") face += " " + stat.value();
    }
    for (const auto& badge : piece.badges()) {
      if (badge != "unloaded" && badge != "reloading" && badge != "out of command") face += " " + badge;
    }
    return face;
  }

  void note_all(std::string_view how, std::vector<std::string> faces) {
    std::ranges::sort(faces);
    for (const auto& face : faces) text_.append(how).append(" ").append(face).append("\n");
  }

  bool in_any(const std::vector<Pool>& pools, Point point) const {
    for (const auto& pool : pools) {
      if (shines_on(pool, point, table_.ground, doors_, wood_depth)) return true;
    }
    return false;
  }

  bool stands_out(const Man& man, Point at) const { return man.has_shot || in_any(lights_, at); }

  bool sees(Point eye, Point at, bool at_any_range) const {
    if (!at_any_range && !within(eye, at, table_.glimpse_range)) return false;
    return table_.ground.sight(eye, at, doors_, wood_depth) ||
           (within(eye, at, contact) && table_.ground.barrier({eye, at}, doors_) == nullptr);
  }

  bool is_shown(const Man& man, Point at) const {
    if (!table_.blind) return true;
    if (man.evading || eyes_.empty()) return false;
    const bool at_any_range = stands_out(man, at);
    for (const auto* eye : eyes_) {
      if (sees(eye->at, at, at_any_range)) return true;
    }
    return false;
  }
  bool is_shown(const Man& man) const { return is_shown(man, man.at); }

  void follow(int i) {
    const auto& report = moment_.update.reports(i);
    if (report.has_track()) return walk(i);
    if (const auto spotting = spotting_in(report)) return turn_over(*spotting);
    if (report.kind() == wire::Report::COMBAT) return combat(report.text());
    if (has(report.text(), " is now under marker ")) return go_to_ground(numbered(number_before(report.text(), ",")));
    for (const auto& roll : report.rolls()) {
      if (roll.purpose() != "sneak") continue;
      Man& man = numbered(number_before(report.text(), ","));
      const bool was_shown = is_shown(man);
      man.evading = has(roll.text(), ": success");
      sneaking_ = &man;
      if (!man.own && was_shown != is_shown(man)) text_ += "comes or goes " + face_of(man) + "\n";
    }
  }

  // A figure that becomes a marker again. Under a carcass it is spotted at once, and no other piece can be.
  void go_to_ground(Man& man) {
    if (!man.own && is_shown(man)) text_ += "hides " + face_of(man) + "\n";
    man.spotted = false;
    man.evading = true;
    renumbered_ = &man;
  }

  // It is told to the owner, the spotter and whoever is shown the piece.
  void turn_over(const Spotting& spotting) {
    Man& man = numbered(spotting.number);
    if (man.spotted) return;
    man.evading = false;
    man.spotted = true;
    man.gone = !man.real;
    const bool looked = gave_the_order() && (has_walked_ || moment_.order.starts_with("spot"));
    if (man.own || looked || is_shown(man) || in_any(own_carcasses_, man.at)) text_ += "spotted " + face_of(man) + "\n";
  }

  // Each onlooker learns what befalls those that it is shown, and whether a melee that it sees was drawn.
  void combat(const std::string& text) {
    for (auto close = text.find(')'); close != std::string::npos; close = text.find(')', close + 1)) {
      const auto open = text.rfind('(', close);
      const Man& man = numbered(text.substr(open + 1, close - open - 1));
      if (!man.own && !(man.spotted && is_shown(man))) continue;
      const char* const what = has(text, " shoots ")   ? "shot"
                               : has(text, "neither")  ? "drawn melee"
                               : has(text, " fights ") ? "melee"
                               : has(text, "killed")   ? "killed"
                                                       : "missed or hurt";
      text_ += fmt::format("{}, {} {}\n", what, open < text.find('(') + 1 ? "first" : "second", face_of(man));
    }
  }

  // A move that stopped short no longer shows where it was going, so its strides may be a millimetre out.
  template <class Test>
  static bool at_or_beside(Point point, bool stopped_short, Test test) {
    if (test(point)) return true;
    for (int i = 0; stopped_short && i < 9; ++i) {
      if (test(point + Point{i % 3 - 1, i / 3 - 1})) return true;
    }
    return false;
  }

  void walk(int first) {
    const auto& reports = moment_.update.reports();
    const auto& track = reports[first].track();
    Man& mover = *std::ranges::find_if(men_, [&](const Man& man) { return man.piece->id() == track.piece(); });
    if (&mover != sneaking_) mover.evading = false;
    has_walked_ = true;

    std::optional<Spotting> on_the_way;
    int next = first + 1;
    for (; next < reports.size() && reports[next].kind() == wire::Report::SIGHTING; ++next) {
      const auto spotting = spotting_in(reports[next]);
      if (spotting && spotting->number == mover.piece->label()) on_the_way = spotting;
    }
    const bool stopped_short = moment_.order.starts_with("charge") || (on_the_way && !mover.real) ||
                               (next < reports.size() && has(reports[next].text(), " halts"));

    if (mover.own || !table_.blind) {
      text_ += "moves " + face_of(mover);
      for (const auto& point : track.points()) text_ += fmt::format(" {},{}", point.x(), point.y());
      text_ += "\n";
    }
    std::vector<Point> strides{mover.at};
    for (int end = 1; table_.blind && !eyes_.empty() && end < track.points_size(); ++end) {
      const Segment leg{from_wire(track.points(end - 1)), from_wire(track.points(end))};
      for (const auto at : table_.ground.strides(leg, stride, doors_)) strides.push_back(at);
    }
    if (table_.blind && mover.own && mover.real) look_about(strides, stopped_short);
    if (table_.blind && !mover.own) watch(mover, strides, stopped_short, on_the_way);
    if (on_the_way) {
      mover.at = on_the_way->at;
      turn_over(*on_the_way);
    }
    mover.at = from_wire(*track.points().rbegin());
  }

  // Whom one of the viewer's figures could see along its way, and for how long.
  void look_about(const std::vector<Point>& strides, bool stopped_short) {
    std::vector<std::string> glimpsed;
    for (const auto& man : men_) {
      if (man.own || man.evading || man.gone) continue;
      const bool at_any_range = stands_out(man, man.at);
      int times = 0;
      for (const auto eye : strides) {
        times += at_or_beside(eye, stopped_short, [&](Point from) { return sees(from, man.at, at_any_range); }) ? 1 : 0;
      }
      if (times > 0) glimpsed.push_back(fmt::format("{} for {} strides", face_of(man), times));
    }
    note_all("glimpsed", std::move(glimpsed));
  }

  // The stretches of an enemy's move that the viewer could see.
  void watch(Man& mover, const std::vector<Point>& strides, bool stopped_short,
             const std::optional<Spotting>& spotted) {
    bool in_view = false;
    for (const auto at : strides) {
      if (spotted && !mover.spotted && within(at, spotted->at, {2})) {
        mover.at = spotted->at;
        turn_over(*spotted);
      }
      mover.at = at;
      const bool seen = at_or_beside(at, stopped_short, [&](Point place) { return is_shown(mover, place); });
      if (seen) text_ += in_view ? fmt::format(" {},{}", at.x, at.y) : "seen " + face_of(mover);
      if (in_view && !seen) text_ += " and lost\n";
      in_view = seen;
    }
    if (in_view) text_ += "\n";
  }

  Memory& memory_;
  const Table& table_;
  const Moment& moment_;
  Viewer viewer_;
  Doors doors_;
  std::vector<Pool> lights_;
  std::vector<Pool> own_carcasses_;
  std::vector<Man> men_;
  std::vector<const Man*> eyes_;  // the viewer's real figures
  const Man* sneaking_ = nullptr;
  Man* renumbered_ = nullptr;
  bool has_walked_ = false;
  std::string text_;
};

}  // namespace

Disclosures night_disclosures() {
  return [memory = Memory{}](const Moment& moment, Viewer viewer) mutable {
    if (!memory.table) memory.table = std::make_shared<const Table>(moment.after);
    return Account(memory, moment, viewer).write();
  };
}

}  // namespace starshell::conformance

#include "company_disclosures.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/text.hpp"
#include "geometry/squares.hpp"

namespace starshell::conformance {
namespace {

using Squares = std::set<Point>;

bool says(std::string_view text, std::string_view words) { return text.find(words) != std::string_view::npos; }

std::vector<Point> squares_named(std::string_view text) {
  std::vector<Point> squares;
  for (const auto word : split(text, " .,:")) {
    if (const auto square = read_cell(word)) squares.push_back(*square);
  }
  return squares;
}

template <class Features>
Squares squares_with(const Features& features, std::initializer_list<wire::Feature::Look> looks) {
  Squares squares;
  for (const auto& feature : features) {
    if (std::ranges::count(looks, feature.look()) == 0) continue;
    for (const auto& point : feature.points()) squares.insert(from_wire(point));
  }
  return squares;
}

// Follows the umpire's reports with a model of the board, since one order may show a square and hide it again.
class Onlooker {
 public:
  std::string operator()(const Moment& moment, Viewer viewer) {
    if (moment.after.status().awaited().empty()) return {};
    viewer_ = viewer;
    account_.clear();
    after_ = {};
    for (const auto& piece : moment.after.pieces()) {
      if (piece.has_at()) after_[piece.label()] = &piece;
    }
    if (moment.before.status().turn() == 0) set_out(moment.after);
    for (const auto& report : moment.update.reports()) follow(report, moment);
    if (moment.after.status().turn() == 0) return account_;

    show_gun_flash();
    remove_fallen([](Point) { return true; });
    read_sky(moment.after);
    look();
    for (const auto& [square, bases] : board_) {
      const bool enemy = bases.front().side != index(viewer);
      if (enemy && night_ == "advanced")
        account_ += fmt::format("{} holds {}\n", bases.front().side, cell_name(square));
      if (!enemy || !seen_.contains(square)) continue;
      for (const auto& base : bases) {
        for (const auto& badge : after_.at(base.number)->badges()) {
          if (badge == "pinned" || badge == "in command") account_ += fmt::format("{} is {}\n", base.letter, badge);
        }
      }
    }
    return account_ + picture_;
  }

 private:
  struct Base {
    std::string number;
    std::size_t side = 0;
    std::string looks;
    bool leads = false;
    int letter = 0;  // while it is in sight
  };

  // The bases of a square stay in the order in which they came, which decides how like ones are told apart.
  void set_out(const wire::View& view) {
    closed_ = squares_with(view.board().terrain(), {wire::Feature::WOOD, wire::Feature::BUILDING});
    night_ = view.status().conditions(0).value();
    visual_range_ = read_whole_number(view.status().conditions(1).value()).value_or(0);
    for (auto& [square, bases] : board_) {
      std::erase_if(bases,
                    [&, at = square](const Base& base) { return from_wire(after_.at(base.number)->at()) != at; });
    }
    for (const auto& piece : view.pieces()) {
      if (!piece.has_at()) continue;
      auto& bases = board_[from_wire(piece.at())];
      if (std::ranges::count(bases, piece.label(), &Base::number) > 0) continue;
      bases.push_back({piece.label(), piece.side(), piece.name(), piece.name() == "command"});
      for (const auto& stat : piece.stats()) bases.back().looks += " " + stat.value();
    }
    tidy();
  }

  void read_sky(const wire::View& view) {
    smoke_ = squares_with(view.features(), {wire::Feature::SMOKE});
    lit_ = squares_with(view.features(), {wire::Feature::LIGHT});
  }

  void tidy() {
    std::erase_if(board_, [](const auto& square) { return square.second.empty(); });
    for (auto* marks : {&marked_, &fired_, &given_away_}) {
      std::erase_if(*marks, [&](Point square) { return !board_.contains(square); });
    }
  }

  template <class Where>
  void remove_fallen(Where where) {
    for (auto& [square, bases] : board_) {
      if (where(square)) std::erase_if(bases, [&](const Base& base) { return !after_.contains(base.number); });
    }
    tidy();
  }

  bool is_ours(Point square) const {
    return board_.contains(square) && board_.at(square).front().side == index(viewer_);
  }
  bool is_shown(Point square) const { return is_ours(square) || seen_.contains(square); }

  bool clear(Point from, Point to) const {
    return clear_between(from, to, [&](Point square) { return closed_.contains(square) || smoke_.contains(square); });
  }

  bool sees(Point from, Point to) const {
    const int range = squares_apart(from, to);
    const bool silhouetted =
        night_ == "advanced" && range == visual_range_ + 1 && smoke_.contains(square_behind(from, to));
    return (night_ == "day" || range <= visual_range_ || lit_.contains(to) || marked_.contains(to) || silhouetted) &&
           clear(from, to);
  }

  // Writes down the enemy in sight, if that has changed.
  void look() {
    if (!is_side(viewer_)) return;
    seen_.clear();
    std::string picture;
    for (auto& [square, bases] : board_) {
      if (is_ours(square)) continue;
      const bool seen = given_away_.contains(square) || std::ranges::any_of(board_, [&, to = square](const auto& from) {
                          return is_ours(from.first) && sees(from.first, to);
                        });
      std::vector<Base*> in_order;
      for (auto& base : bases) in_order.push_back(&base);
      std::ranges::stable_sort(in_order, {}, [](const Base* base) { return std::pair(!base->leads, base->looks); });
      for (auto* base : in_order) {
        if (!seen || base->letter == 0) base->letter = seen ? ++letters_ : 0;
        if (seen) picture += fmt::format("{} {} {}, ", cell_name(square), base->looks, base->letter);
      }
      if (seen) seen_.insert(square);
      if (seen && marked_.contains(square)) picture += "firing; ";
    }
    if (picture != picture_) account_ += "sees " + picture + "\n";
    picture_ = picture;
  }

  void mark(Point square) {
    if (night_ != "simple") return;
    marked_.insert(square);
    fired_.insert(square);
  }

  void march(const wire::Track& track) {
    Point at = from_wire(track.points(0));
    const Point end = from_wire(*track.points().rbegin());
    std::set<std::string> movers;
    for (const auto& base : board_.at(at)) {
      if (!after_.contains(base.number) || from_wire(after_.at(base.number)->at()) == end) movers.insert(base.number);
    }
    const auto moves = [&](const Base& base) { return movers.contains(base.number); };
    for (int step = 1; step < track.points_size(); ++step) {
      const Point next = from_wire(track.points(step));
      std::ranges::copy_if(board_[at], std::back_inserter(board_[next]), moves);
      std::erase_if(board_[std::exchange(at, next)], moves);
      tidy();
      look();
    }
  }

  void show_gun_flash() {
    const auto gun = std::exchange(gun_, std::nullopt);
    if (!gun || !board_.contains(*gun) || night_ != "advanced" || visual_range_ > 2) return;
    for (const auto& [from, bases] : board_) {
      const int range = squares_apart(from, *gun);
      if (is_ours(from) && range > visual_range_ && range <= 4 && clear(from, *gun)) given_away_.insert(*gun);
    }
    look();
  }

  // "C4 fires on D5 with a tank: 1 hit, killing an LMG."
  void volley(const std::string& text, Point from, Point at) {
    const std::string weapons = text.substr(0, text.find(':'));
    if (says(text, "opportunity")) show_gun_flash();
    if (says(text, " fires on ")) {
      if (night_ == "advanced" && lit_.contains(at)) given_away_.insert(from);
      if (says(weapons, "tank") || says(weapons, "gun")) gun_ = from;
    }
    mark(from);
    look();
    if (is_side(viewer_)) account_ += (is_shown(from) ? weapons : cell_name(at)) + text.substr(weapons.size()) + "\n";
    if (says(text, "Nobody is left")) remove_fallen([&](Point square) { return square == at; });
    look();
  }

  // "Light mortar 7 fires smoke at C4.", "Rifle 7 takes command of Foot."
  void follow_base(const std::string& text) {
    const auto words = split(text);
    for (auto& [square, bases] : board_) {
      for (auto& base : bases) {
        if (std::ranges::count(words, base.number) == 0) continue;
        if (says(text, " takes command ")) {
          base.leads = true;
        } else {
          mark(square);
        }
      }
    }
    if (!says(text, " takes command ")) look();
  }

  void follow(const wire::Report& report, const Moment& moment) {
    const std::string& text = report.text();
    const auto named = squares_named(text);
    const auto begins = [&](std::initializer_list<std::string_view> openings) {
      return std::ranges::any_of(openings, [&](std::string_view opening) { return text.starts_with(opening); });
    };
    const auto tell_if = [&](bool told) { account_ += told ? text + "\n" : ""; };
    if (report.kind() == wire::Report::CHAT) return;
    if (report.has_track()) return march(report.track());
    if (report.kind() == wire::Report::TURN) {
      tell_if(true);
      marked_ = std::exchange(fired_, {});
      given_away_.clear();
      read_sky(moment.after);
      look();
    } else if (begins({"Deployed", "Night", "The countdown", "The smoke", "The light", "Smoke billows", "Starshell",
                       "Shells crash", "A flare hangs", "A jet of flame"})) {
      tell_if(true);
      if (begins({"A jet of flame"})) lit_.insert(named[0]);
    } else if (says(text, " assaults ")) {
      tell_if(is_side(viewer_));
      for (const Point square : named) mark(square);
      remove_fallen([&](Point square) { return std::ranges::count(named, square) > 0; });
      look();
    } else if (begins({"Mortar bombs", "There is no way back"})) {
      tell_if(is_side(viewer_));
    } else if (says(text, " is pinned") || says(text, " is under the barrage")) {
      tell_if(is_shown(named[0]));
    } else if (says(text, " proves to be held")) {
      tell_if(viewer_of(*moment.by) == viewer_);
      given_away_.insert(named[0]);
    } else if (says(text, " quit the field")) {
      for (const auto& piece : moment.before.pieces()) {
        if (!says(text, " of " + piece.group() + " quit")) continue;
        for (const Point square : seen_) {
          if (std::ranges::count(board_.at(square), piece.label(), &Base::number) > 0)
            account_ += cell_name(square) + " runs\n";
        }
      }
    } else if (report.kind() == wire::Report::COMBAT) {
      // Those who are hit learn how many of the hits may be saved, since flames allow no save.
      for (const auto& roll : report.rolls()) {
        if (roll.purpose() == "save" && is_ours(named.at(1))) account_ += fmt::format("saves {}\n", roll.faces_size());
      }
      volley(text, named.at(0), named.at(1));
    } else if (says(text, " takes command ") || (says(text, " mortar ") && says(text, " fires "))) {
      follow_base(text);
    }
  }

  Viewer viewer_{};
  std::string night_;
  int visual_range_ = 0;
  std::map<Point, std::vector<Base>> board_;
  std::map<std::string, const wire::Piece*> after_;  // for the present moment only
  Squares closed_, smoke_, lit_, marked_, fired_, given_away_, seen_;
  std::optional<Point> gun_;  // it has fired, and its flash is yet to be answered
  int letters_ = 0;
  std::string picture_;
  std::string account_;
};

}  // namespace

Disclosures company_disclosures() { return Onlooker{}; }

}  // namespace starshell::conformance

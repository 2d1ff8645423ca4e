#include "common/view_words.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "common/text.hpp"

namespace starshell {
namespace {

std::string word_for_look(wire::Feature::Look look) {
  switch (look) {
    case wire::Feature::OPEN_DOOR: return "open door";
    case wire::Feature::UNLIT: return "light";
    case wire::Feature::ZONE: return "deployment zone";
    default: return wire::Feature::Look_IsValid(look) ? fold(wire::Feature::Look_Name(look)) : "mark";
  }
}

}  // namespace

bool is_own(const wire::View& view, std::uint32_t side) { return view.seat().has_side() && view.seat().side() == side; }

bool is_awaited(const wire::View& view) {
  return std::ranges::any_of(view.status().awaited(), [&](std::uint32_t side) { return is_own(view, side); });
}

bool is_umpire(const wire::View& view) { return view.seat().role() == wire::Seat::UMPIRE; }

bool is_wanted(const wire::View& view) {
  return is_umpire(view) ? view.status().held() || view.status().phase() == "judgement" : is_awaited(view);
}

std::string side_name(const wire::View& view, std::uint32_t side) {
  return std::cmp_less(side, view.sides_size()) ? view.sides(static_cast<int>(side)).name() : "another side";
}

std::string place_name(const wire::Board& board, Point point) {
  return board.kind() == wire::Board::TABLE ? to_text(point, unit_of(board)) : cell_name(point);
}

std::string turn_text(const wire::Status& status) {
  if (status.has_result()) return "over";
  std::string text = status.phase();
  if (status.turn() > 0) {
    text = fmt::format("turn {}{}{}", status.turn(), status.turns() > 0 ? fmt::format(" of {}", status.turns()) : "",
                       text.empty() || text == "play" ? "" : ", " + text);
  }
  return text + (status.paused() ? ", paused" : "") + (status.held() ? ", order held" : "");
}

std::string standing_text(const wire::View& view) {
  if (view.status().has_result()) return view.status().result().text();
  if (is_awaited(view)) return "your turn";
  if (is_wanted(view)) return view.status().held() ? "an order awaits your ruling" : "the result awaits your ruling";
  if (view.status().held() || view.status().phase() == "judgement") return "waiting for the umpire";
  if (view.status().paused()) return "paused by the umpire";
  std::vector<std::string> names;
  for (const auto side : view.status().awaited()) names.push_back(side_name(view, side));
  return names.empty() ? "waiting" : "waiting for " + listing(names, "and");
}

std::vector<KnownForce> forces_of(const wire::View& view) {
  std::vector<KnownForce> forces;
  for (std::uint32_t side = 0; std::cmp_less(side, view.sides_size()); ++side) {
    KnownForce force{side, {}};
    for (const auto& piece : view.pieces()) {
      if (piece.side() == side) force.pieces.push_back(&piece);
    }
    std::ranges::sort(force.pieces, {}, [](const wire::Piece* piece) {
      return std::tuple(piece->has_last_seen(), read_whole_number(piece->label()).value_or(0), piece->label());
    });
    forces.insert(is_own(view, side) ? forces.begin() : forces.end(), force);
  }
  return forces;
}

// Where the players say whose go it is, every piece may always act, and none is marked.
bool may_act(const wire::View& view, const wire::Piece& piece) {
  if (!piece.ready() || !is_awaited(view)) return false;
  return view.status().turn() == 0 ||
         std::ranges::none_of(view.verbs(), [](const wire::Verb& verb) { return verb.name() == "go"; });
}

bool is_anonymous(const wire::Piece& piece) {
  return (piece.symbol() == wire::Piece::MARKER || piece.symbol() == wire::Piece::FALSE_MARKER) &&
         piece.badges().empty() && piece.stats().empty() && !piece.has_last_seen();
}

std::vector<bool> undone_among(std::span<const wire::Update> updates) {
  std::vector<bool> undone(updates.size());
  auto from = std::numeric_limits<std::uint64_t>::max();
  for (std::size_t i = updates.size(); i-- > 0;) {
    undone[i] = updates[i].sequence() >= from;
    if (updates[i].has_undone_from()) from = std::min(from, updates[i].undone_from());
  }
  return undone;
}

bool can_be_undone(const wire::Report& report) {
  return report.kind() != wire::Report::CHAT && report.kind() != wire::Report::NOTICE;
}

std::vector<std::string> usages_of(const Verb& verb) {
  std::vector<std::string> usages;
  for (const auto& pattern : verb.patterns) {
    std::string usage;
    for (const auto word : split(pattern)) {
      const auto first = word.substr(0, word.find('|'));
      usage += fmt::format("{}{}{}", usage.empty() ? "" : " ", first, first != word && word.ends_with(']') ? "]" : "");
    }
    usages.push_back(usage);
  }
  return usages;
}

std::vector<std::pair<std::string, std::string>> conditions_of(const wire::View& view, const std::string& own) {
  std::vector<std::pair<std::string, std::string>> conditions;
  for (const auto& stat : view.status().conditions()) conditions.emplace_back(stat.name(), stat.value());
  for (const auto& side : view.status().sides()) {
    const std::string whose = is_own(view, side.side()) ? own : side_name(view, side.side()) + " ";
    for (const auto& stat : side.stats()) conditions.emplace_back(whose + stat.name(), stat.value());
  }
  return conditions;
}

std::string kind_of(const wire::Feature& feature) {
  const std::string kind = feature.kind().empty() ? word_for_look(feature.look()) : feature.kind();
  if (feature.look() == wire::Feature::OPEN_DOOR && !kind.starts_with("open")) return "open " + kind;
  return feature.look() == wire::Feature::UNLIT ? kind + ", out" : kind;
}

}  // namespace starshell

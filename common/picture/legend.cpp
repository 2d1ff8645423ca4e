#include "picture/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "common/text.hpp"
#include "common/view_words.hpp"
#include "picture/counters.hpp"
#include "picture/looks.hpp"

namespace starshell::picture {
namespace {

constexpr double key_margin = 24;
constexpr double key_line = 38;
constexpr std::size_t most_keys = 48;
constexpr Type key_type{21};

// Sets items side by side, as many to a line as fit.
class Keys {
 public:
  Keys(Pen& pen, double top) : pen_(pen), next_{key_margin, top + key_line / 2} {}

  void add(const std::string& meaning, const std::function<void(Spot)>& sample) {
    if (!is_new(meaning)) return;
    const std::string text = pen_.cut_to(meaning, key_type, 420);
    const Spot at = room_for(44 + pen_.width_of(text, key_type));
    sample(at + Spot{18, 0});
    pen_.write_from(text, key_type, at + Spot{44, 0});
  }

  void note(const std::string& words, Ink colour) {
    if (!is_new(words)) return;
    const Type type{key_type.size, colour};
    const std::string text = pen_.cut_to(words, type, page_width - 2 * key_margin);
    pen_.write_from(text, type, room_for(pen_.width_of(text, type)));
  }

  void new_line() {
    if (next_.x > key_margin) next_ = {key_margin, next_.y + key_line};
  }

  double foot() {
    new_line();
    return next_.y - key_line / 2;
  }

 private:
  bool is_new(const std::string& words) { return given_.size() < most_keys && given_.insert(words).second; }

  Spot room_for(double width) {
    if (next_.x + width > page_width - key_margin) new_line();
    const Spot at = next_;
    next_.x += width + 26;
    return at;
  }

  Pen& pen_;
  Spot next_;
  std::set<std::string> given_;
};

void key_pieces(Pen& pen, Keys& keys, const wire::View& view, const Muster& muster) {
  auto pieces = muster.pieces();
  std::ranges::stable_sort(pieces, {}, [&](const wire::Piece* piece) {
    return std::tuple(!is_own(view, piece->side()), piece->side(), piece->has_last_seen(), -piece->symbol());
  });
  for (const auto* piece : pieces) {
    wire::Piece sample;
    sample.set_side(piece->side());
    sample.set_symbol(piece->symbol());
    if (piece->has_last_seen()) sample.set_last_seen(0);
    keys.add(meaning_of(view, sample), [&](Spot at) { draw_counter(pen, view, sample, {at, 29, 29}); });
  }
  if (std::ranges::any_of(pieces, [&](const auto* piece) { return may_act(view, *piece); })) {
    keys.add("yet to act", [&](Spot at) { draw_ready_pip(pen, at, 7); });
  }
  if (muster.has_pins()) {
    keys.add("exact place", [&](Spot at) { Muster::draw_pin(pen, at + Spot{-8, 6}, at + Spot{12, -8}, ink::quiet); });
  }
}

// "pinned: 11, 14", in the side's colour.
void note_badges(Keys& keys, const wire::View& view, const Muster& muster) {
  std::map<std::tuple<bool, std::uint32_t, std::string>, std::vector<std::string>> wearers;
  for (const auto* piece : muster.pieces()) {
    if (piece->has_last_seen()) continue;
    for (const auto& badge : piece->badges()) {
      wearers[{!is_own(view, piece->side()), piece->side(), badge}].push_back(piece->label());
    }
  }
  for (const auto& [worn, labels] : wearers) {
    keys.note(fmt::format("{}: {}", std::get<2>(worn), fmt::join(labels, " ")), side_ink(view, std::get<1>(worn)));
  }
}

}  // namespace

void draw_move(Pen& pen, std::span<const Spot> way, Ink colour) {
  if (way.size() < 2) return;
  pen.line(way).stroke({colour.faded(0.75), 2.5, 7});
  pen.circle(way.front(), 3.5).paint(ink::ground, {colour.faded(0.75), 1.8});
  // The head goes half way along, since a counter covers the end.
  double left = 0;
  for (std::size_t i = 1; i < way.size(); ++i) left += length(way[i] - way[i - 1]) / 2;
  for (std::size_t i = 1; i < way.size() && left > 0; ++i) {
    const double stretch = length(way[i] - way[i - 1]);
    if (stretch >= left) {
      const Spot forward = (way[i] - way[i - 1]) * (1 / stretch);
      const Spot aside{-forward.y * 6, forward.x * 6};
      const Spot at = way[i - 1] + forward * left;
      pen.polygon(std::array{at + forward * 7, at - forward * 6 + aside, at - forward * 6 - aside}).paint(colour);
    }
    left -= stretch;
  }
}

double draw_legend(Pen& pen, const wire::View& view, const Scenery& scenery, const Muster& muster, Extras extras,
                   double top) {
  Keys keys(pen, top);
  if (muster.unlabelled() > 0) {
    keys.note(fmt::format("No room to label {}: see the list of forces.", count_of(muster.unlabelled(), "piece")),
              ink::alert);
  }
  if (!scenery.is_whole()) keys.note("There is more terrain than can be drawn.", ink::alert);
  keys.new_line();
  key_pieces(pen, keys, view, muster);
  if (extras.moves) {
    keys.add("recent move",
             [&](Spot at) { draw_move(pen, std::array{at - Spot{15, 0}, at + Spot{18, 0}}, ink::quiet); });
  }
  if (extras.hottest > 0) {
    keys.add(fmt::format("count, up to {}", extras.hottest),
             [&](Spot at) { pen.circle(at, 13).paint(heat_ink.faded(0.8)); });
  }
  keys.new_line();
  for (const auto* feature : scenery.features()) {
    if (feature->points().empty() && !feature->has_at()) continue;
    keys.add(kind_of(*feature), [&](Spot at) { draw_sample(pen, look_of(*feature), feature->shape(), at); });
  }
  keys.new_line();
  note_badges(keys, view, muster);
  return keys.foot();
}

}  // namespace starshell::picture

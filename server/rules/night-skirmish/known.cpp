#include "night/known.hpp"

namespace starshell::night {
namespace {

void sort_by_label(std::vector<const Shown*>& pieces) {
  const auto before = [](const Shown* a, const Shown* b) {
    return a->details.number != b->details.number ? a->details.number < b->details.number
                                                  : a->details.letter < b->details.letter;
  };
  if (!std::ranges::is_sorted(pieces, before)) std::ranges::sort(pieces, before);
}

}  // namespace

std::string_view in_words(Wound wound) {
  constexpr std::array<std::string_view, 4> words{"unhurt", "lightly wounded", "heavily wounded", "killed"};
  return words.at(static_cast<std::size_t>(wound));
}

std::string label_of(const Details& piece) {
  return piece.letter != 0 ? letter_label(piece.letter) : std::to_string(piece.number);
}

std::string name_of(const Details& piece) {
  if (piece.figure != nullptr) return piece.figure->name + " (" + label_of(piece) + ')';
  return (piece.secrets ? "false marker " : "marker ") + label_of(piece);
}

Outlook::Outlook(const Setting& setting, const Known& known) : Table(setting, known.scene.scene), known_(known) {
  friends_.reserve(known.pieces.size());
  const SideId own = side();
  for (const auto& piece : known.pieces) {
    if (piece.last_seen) continue;
    if (piece.details.side == own) {
      friends_.push_back(&piece);
    } else if (piece.details.spotted) {
      spotted_enemies_.push_back(&piece);
    }
  }
  sort_by_label(friends_);
  sort_by_label(spotted_enemies_);
}

const std::vector<const Shown*>& Outlook::enemies() const {
  if (enemies_) return *enemies_;
  enemies_.emplace().reserve(known_.pieces.size());
  for (const auto& piece : known_.pieces) {
    if (!piece.last_seen && piece.details.side != side()) enemies_->push_back(&piece);
  }
  sort_by_label(*enemies_);
  return *enemies_;
}

const Tally::Own& Outlook::tally() const {
  return *std::ranges::find(known_.situation.tallies, side(), &Tally::side)->own;
}

const Shown* Outlook::watcher_of(Point point) const {
  const auto found = std::ranges::find_if(spotted_enemies_, [&](const Shown* enemy) {
    return within(*enemy->at, point, night().glimpse_range) && sight(*enemy->at, point);
  });
  return found == spotted_enemies_.end() ? nullptr : *found;
}

const Shown* Outlook::enemy_touching(Point point) const {
  const auto found =
      std::ranges::find_if(spotted_enemies_, [&](const Shown* enemy) { return in_contact(*enemy->at, point); });
  return found == spotted_enemies_.end() ? nullptr : *found;
}

}  // namespace starshell::night

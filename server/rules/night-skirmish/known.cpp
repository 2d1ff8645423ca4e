#include "night/known.hpp"

namespace starshell::night {

std::string_view in_words(Wound wound) {
  constexpr std::array<std::string_view, 4> words{"unhurt", "lightly wounded", "heavily wounded", "killed"};
  return words.at(static_cast<std::size_t>(wound));
}

std::string label_of(const Details& piece) {
  return piece.letter != 0 ? letter_label(piece.letter) : std::to_string(piece.number);
}

std::string name_of(const Details& piece) {
  if (piece.figure != nullptr) return fmt::format("{} ({})", piece.figure->name, label_of(piece));
  return (piece.secrets ? "false marker " : "marker ") + label_of(piece);
}

Outlook::Outlook(const Setting& setting, const Known& known) : Table(setting, known.scene.scene), known_(known) {
  for (const auto& piece : known.pieces) {
    if (piece.last_seen) continue;
    (piece.details.side == side() ? friends_ : enemies_).push_back(&piece);
  }
  const auto by_label = [](const Shown* piece) { return std::pair(piece->details.number, piece->details.letter); };
  std::ranges::sort(friends_, {}, by_label);
  std::ranges::sort(enemies_, {}, by_label);
  for (const auto* enemy : enemies_) {
    if (enemy->details.spotted) spotted_enemies_.push_back(enemy);
  }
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
